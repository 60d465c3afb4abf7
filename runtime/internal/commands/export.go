package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
)

// forcedExport is export with force before it.
var forcedExport = &Command{Verb: command.Export, Looks: true, Answer: func(c Call) (Result, error) { return export(c, disk.Write) }}

func export(c Call, write func(path string, data []byte) error) (Result, error) {
	name, at := c.Arg("file").Words.Text(), c.Session.Position()
	path, err := c.Session.Settings().Folder.path(name)
	if err != nil {
		return Result{}, err
	}
	if at.State.Roster.Len() == 0 {
		return Result{}, errors.New("there is nobody to export; add some characters first")
	}
	data, err := sheetFile(name, sheet.Export(&at.State, at.Rules.Model()))
	if err != nil {
		return Result{}, err
	}
	err = write(path, data)
	if errors.Is(err, fs.ErrExist) {
		return Result{}, fmt.Errorf("%s already exists, so it was left as it is; give another name, or replace it with: force export %[1]s", name)
	}
	return Result{Text: render.Plain("exported " + words.Count(at.State.Roster.Len(), "character") + " to " + name + "\n" + notExported)}, err
}

const notExported = "a sheet leaves out the rules and their options, the clock, the fight, open questions, shared stats and the log; save keeps those"

// sheetFile writes rows in the format that a file's name asks for, unless import would refuse the result.
func sheetFile(name string, rows [][]string) ([]byte, error) {
	data, err := sheet.CSV(rows)
	if err != nil {
		return nil, err
	}
	if len(data) > words.MaxFile {
		return nil, errors.New("the sheet would be over the limit of 8 MiB, so import could not read it; keep a table this big with save")
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".csv":
		return data, nil
	case ".xlsx":
		return sheet.Workbook(rows)
	}
	return nil, fmt.Errorf("%s does not end in .csv or .xlsx; give it one of those endings", words.Quote(name))
}
