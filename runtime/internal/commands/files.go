package commands

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

var fileCommands = []Command{
	{Verb: command.Import, Prepare: importFile, Offer: func(s Session) []string { return s.Settings().Folder.list(".csv", ".tsv", ".xlsx", ".play") }},
	{Verb: command.Export, Looks: true, Answer: func(c Call) (Result, error) { return export(c, disk.Create) }},
	{Verb: command.Log, Looks: true, Answer: showLog},
	{Verb: command.Save, Answer: save},
}

// A Folder is where the file names in commands start from. With no Path, commands cannot use files at all.
type Folder struct {
	Path string
	// Allow, if set, may refuse a file.
	Allow func(path string) error
}

// path finds a file that was named in a command, if it may be used.
func (f Folder) path(name string) (string, error) {
	path, err := f.locate(name)
	if err == nil && f.Allow != nil {
		err = f.Allow(path)
	}
	return path, err
}

func (f Folder) locate(name string) (string, error) {
	if f.Path == "" {
		return "", errors.New("commands cannot read or write files here; the built-in games are " + words.And(rulesets.Names()))
	}
	rest, ok := strings.CutPrefix(name, "~/")
	if ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if filepath.IsAbs(name) {
		return name, nil
	}
	return filepath.Join(f.Path, name), nil
}

// list names the files that have one of some endings.
func (f Folder) list(endings ...string) (names []string) {
	entries, _ := os.ReadDir(f.Path) // with no folder there is nothing to offer
	for _, entry := range entries {
		if slices.Contains(endings, filepath.Ext(entry.Name())) {
			names = append(names, words.Line(entry.Name()))
		}
	}
	return names
}

func showLog(c Call) (Result, error) {
	steps, err := howMany(c.Arg("n"), math.MaxInt)
	if err != nil {
		return Result{}, err
	}
	entries, err := c.Session.Log(steps)
	if err != nil {
		return Result{}, err
	}
	if !c.Arg("file").Given {
		return Result{Text: render.Log(entries)}, nil
	}
	name := c.Arg("file").Words.Text()
	page := render.Recap(c.Session.Position().Rules.Title(), entries)
	return Result{Text: render.Plain("wrote the log to " + name)}, writeRecap(c.Session.Settings().Folder, name, page)
}

func save(c Call) (Result, error) {
	path, err := c.Session.Settings().Folder.path(c.Arg("file").Words.Text())
	if err != nil {
		return Result{}, err
	}
	lost, err := c.Session.Save(path)
	return Result{Text: render.Saved(path, lost)}, err
}
