package commands

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

var fileCommands = []Command{
	{Verb: command.Import, Prepare: importAndAdmit, Offer: func(s Session) []string { return s.Settings().Folder.list(".csv", ".tsv", ".xlsx", ".play") }},
	{Verb: command.Export, Looks: true, Answer: func(c Call) (Result, error) { return export(c, disk.Create) }},
	{Verb: command.Log, Looks: true, Answer: showLog},
	{Verb: command.Save, Answer: save},
}

// importAndAdmit is importFile and then admit.
func importAndAdmit(d *Draft, o *Outcome, bound *command.Binding) error {
	before := o.Position
	err := importFile(d, o, bound)
	if err != nil || bound.Phrase.Text == "import {file}" {
		return err
	}
	plan := &Plan{}
	plan.add(move{text: bound.Phrase.Text, do: func(_ *Player, x *engine.Execution) { admit(x, bound, len(before.State.Characters)) }})
	_, err = d.play(o, plan)
	o.Entry.Record.Net = o.Since(before).Net
	return err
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

func writeRecap(folder Folder, name, page string) error {
	path, err := folder.path(name)
	if err != nil {
		return err
	}
	if !strings.HasSuffix(strings.ToLower(name), ".md") {
		return errors.New("the recap is Markdown; give a file name that ends in .md")
	}
	old, err := disk.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := updatedRecap(string(old), page)
	if err != nil {
		return fmt.Errorf("%s %w; give another name", name, err)
	}
	return disk.Write(path, []byte(text))
}

// recapEnd follows a page with its length and checksum, which later tell the GM's words from ours.
func recapEnd(page string) string {
	return fmt.Sprintf("<!-- end of the log: %d %08x -->", len(page), crc32.ChecksumIEEE([]byte(page)))
}

var recapEndLine = regexp.MustCompile(`(?m)^\r?\n?(<!-- end of the log: (\d+) [0-9a-f]{8} -->)`)

// updatedRecap brings the text of a file up to a new page, keeping all that the GM has written in it.
func updatedRecap(old, page string) (string, error) {
	end := "\n" + recapEnd(page)
	if len(old) > words.MaxFile {
		return "", errors.New("is over the limit of 8 MiB, so it cannot be brought up to date")
	}
	if strings.HasPrefix(page, old) { // a new file, or an untouched recap from before they had an end line
		return page + end + "\n", nil
	}
	at := recapEndLine.FindStringSubmatchIndex(old)
	if at == nil && strings.Contains(old, render.RecapTitle) {
		return "", errors.New("holds text that is not in this log, which would be lost")
	}
	if at == nil {
		return "", errors.New("already exists and is not a recap")
	}
	above, oldEnd, below := old[:at[0]], old[at[2]:at[3]], old[at[1]:]
	length, _ := strconv.Atoi(old[at[4]:at[5]]) // if it is out of range, it fits no page
	switch {
	case length <= len(page) && recapEnd(page[:length]) == oldEnd: // the log has only grown
		return above + page[length:] + end + below, nil
	case length <= len(above) && recapEnd(above[len(above)-length:]) == oldEnd: // the old page is untouched
		return above[:len(above)-length] + page + end + below, nil
	}
	return "", errors.New("has been edited, and the log is no longer the one in it, so your words would be lost")
}
