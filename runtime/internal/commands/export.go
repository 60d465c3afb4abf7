package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// forcedExport is export with force before it.
var forcedExport = &Command{Verb: command.Export, Looks: true, Answer: func(c Call) (Result, error) { return export(c, disk.Write) }}

func export(c Call, write func(path string, data []byte) error) (Result, error) {
	at := c.Session.Position()
	name, table, leftOut := exported(at, c.Arg("file").Words)
	path, err := c.Session.Settings().Folder.path(name)
	if err != nil {
		return Result{}, err
	}
	if table.Roster.Len() == 0 {
		return Result{}, errors.New("there is nobody to export; add some characters first")
	}
	data, err := sheetFile(name, sheet.Export(&table, at.Rules.Model()))
	if err != nil {
		return Result{}, err
	}
	err = write(path, data)
	if errors.Is(err, fs.ErrExist) {
		return Result{}, fmt.Errorf("%s already exists, so it was left as it is; give another name, or replace it with: force %s", name, c.Step.Text)
	}
	return Result{Text: render.Plain("exported " + words.Count(table.Roster.Len(), "character") + " to " + name + leftOut + "\n" + notExported)}, err
}

// exported reads export WHO to FILE, unless all the words are a file's name. Such a sheet is for handing on, so it
// has nothing of anyone else, and none of the GM's notes.
func exported(at position.Position, s command.Sentence) (file string, table state.State, leftOut string) {
	for to := len(s.Tokens) - 2; to > 0; to-- {
		if !s.Is(to, "to") {
			continue
		}
		named, err := binderAt(at.Rules.Program, &at.State).Value(severalCharacters, s.Slice(0, to))
		if err == nil {
			return s.From(to + 1).Text(), only(at, named.Who()), ", without the GM's notes or any label, marker or thing that names someone hidden"
		}
	}
	return s.Text(), at.State, ""
}

func only(at position.Position, ids []int64) state.State {
	whole, players := at.State, view.PlayersOf(at.Read())
	part := state.State{Characters: make([]*state.Character, len(whole.Characters)), Clock: whole.Clock}
	var people []roster.Person
	for _, id := range ids {
		part.Characters[id] = players.Censored(id)
		people = append(people, roster.Person{ID: id, Name: whole.Name(id)})
	}
	part.Roster = roster.New(people, whole.Roster.Groups)
	return part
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
