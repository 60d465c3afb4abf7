package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/prompt"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/runtime"
)

// A stateFolder holds the tables that have no name, the typed history, a note of which table was the last, and
// the secret behind the browser's links.
type stateFolder string

func userStateFolder() stateFolder { return stateFolder(filepath.Join(xdg.StateHome, "houserule")) }

// campaign gives the file that --campaign or --resume asks for, if either does.
func (f stateFolder) campaign(named string, resume bool) (string, error) {
	switch {
	case resume && named != "":
		return "", errors.New("give --resume or --campaign, not both")
	case resume:
		return f.last()
	}
	return named, nil
}

func (f stateFolder) path(name string) string { return filepath.Join(string(f), name) }

func (f stateFolder) last() (string, error) {
	data, err := disk.Read(f.path("last"))
	if err != nil || len(data) == 0 {
		return "", errors.New("there is no earlier table to resume; start one with houserule")
	}
	_, err = os.Stat(string(data))
	if err != nil {
		return "", fmt.Errorf("the last table was %s, which is gone; if it has moved, open it with --campaign", data)
	}
	return string(data), nil
}

// mark notes the last table. If that fails, only --resume is the poorer for it.
func (f stateFolder) mark(path string) {
	marked, _ := f.last()
	if marked != fence.Absolute(path) {
		_ = disk.Write(f.path("last"), []byte(fence.Absolute(path)))
	}
}

// footprintOf changes whenever a table is played on or saved. Undo and redo show only in the file's time.
func footprintOf(table *runtime.Table) string {
	return fmt.Sprintln(table.Path(), table.Commands(), stampOf(table.Path()))
}

// play runs the prompt. A table becomes the last one only when something is played on it, so that starting
// houserule by mistake, or looking into an old campaign, does not cost the GM --resume.
func (f stateFolder) play(table *runtime.Table, c console) error {
	_ = os.MkdirAll(string(f), 0o700) // without it there is no history, and that is all
	before := footprintOf(table)
	markIfPlayed := func() {
		now := footprintOf(table)
		if now != before && table.Path() != "" && table.Commands() > 0 {
			f.mark(table.Path())
		}
		before = now
	}
	return (&prompt.Prompt{Table: table, Out: c.out, History: f.path("history"), Answering: markIfPlayed}).Run()
}

// keepUnnamed saves a table under a made-up name while it is played, and clears that away if nothing is played on
// it, or it is given a real one.
func (f stateFolder) keepUnnamed(table *runtime.Table, play func(table *runtime.Table, resumed bool) error) error {
	path := f.path(fmt.Sprintf("%s-%d.campaign", time.Now().Format("2006-01-02-150405"), os.Getpid()))
	err := errors.Join(os.MkdirAll(string(f), 0o700), table.Save(path))
	if err != nil {
		return fmt.Errorf("there is nowhere to save this table; give a file with --campaign FILE: %w", err)
	}
	before := table.Commands()
	err = play(table, false)
	if table.Commands() == before || table.Path() != path {
		err = errors.Join(err, table.Close())
		_ = os.Remove(path) // it may be gone already, and does no harm if it stays
	}
	return err
}

// secret is what the keys of the links are made from. It is kept so that the links outlast a restart.
func (f stateFolder) secret() ([]byte, error) {
	const shortest = 26
	secret, err := os.ReadFile(f.path("secret"))
	if len(secret) >= shortest || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return secret, err
	}
	secret = []byte(rand.Text() + rand.Text())
	return secret, errors.Join(os.MkdirAll(string(f), 0o700), os.WriteFile(f.path("secret"), secret, 0o600))
}
