package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"time"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// targets is the rulesets that check and test go through.
type targets struct {
	Combined sources  `name:"rules" sep:"none" placeholder:"R" help:"A house rule to combine with others. Repeat it for each."`
	Each     []string `arg:"" optional:"" sep:"none" name:"R" help:"Built-in games, rule files, or folders of them, each taken by itself."`
	Watch    bool     `help:"Do it again whenever one of the files changes, until Ctrl-C."`
}

// A job goes through the targets once.
type job func(c console, all []sources, loader lang.Loader) error

// run does a job once or, with --watch, after every change until Ctrl-C.
func (t targets) run(c console, work job) error {
	if !t.Watch {
		return t.once(c, work, lang.Loader{Tests: true})
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- t.repeat(c, work) }()
	select {
	case <-ctx.Done(): // without waiting for a long job
		return nil
	case err := <-ended:
		return err
	}
}

// once takes a chapter, or a file of tests, to stand for its ruleset.
func (t targets) once(c console, work job, loader lang.Loader) error {
	files, err := findFiles(t.Each, rulesets.Names()...)
	if err != nil {
		return err
	}
	var all []sources
	for _, file := range files {
		name := lang.RulesetOf(file, disk.Read)
		if !slices.ContainsFunc(all, func(other sources) bool { return other[0] == name }) {
			all = append(all, sources{name})
		}
	}
	if t.Combined != nil {
		all = append(all, t.Combined)
	}
	if all == nil {
		return errors.New("name a built-in game, a rule file or a folder, or combine some with --rules A --rules B")
	}
	return work(c, all, loader)
}

// repeat returns only if the first run meets a wrong name or flag, which no edit will mend.
func (t targets) repeat(c console, work job) error {
	// seen has a stamp for every file that any run has wanted, since a run that fails may stop short of one.
	seen := map[string]string{}
	t.look(seen)
	loader := lang.Loader{Tests: true, Cache: &lang.Cache{}, Read: func(path string) ([]byte, error) {
		seen[path] = cmp.Or(seen[path], stampOf(path))
		return disk.Read(path)
	}}
	err := t.once(c, work, loader)
	if err != nil && !errors.Is(err, errFinding) {
		return err
	}
	for {
		c.err.Println("Watching for changes; Ctrl-C stops.")
		changed := t.awaitChange(seen)
		c.err.Clear()
		c.err.Printf("%s  %s changed", time.Now().Format(time.TimeOnly), words.Line(filepath.Base(changed)))
		err = t.once(c, work, loader)
		if err != nil && !errors.Is(err, errFinding) {
			c.err.Printf("houserule: %v", err)
		}
	}
}

// awaitChange looks again and again, which catches every way that an editor has of saving. It then waits for all to
// be quiet, since a file may be missing or empty in the middle of a save.
func (t targets) awaitChange(seen map[string]string) (changed string) {
	for {
		time.Sleep(time.Second / 5)
		latest := t.look(seen)
		if latest == "" && changed != "" {
			return changed
		}
		changed = latest
	}
}

// look brings the stamps up to date, with any new file in the folders. It names one that has changed, or gives "".
func (t targets) look(seen map[string]string) (changed string) {
	files, _ := findFiles(t.Each, rulesets.Names()...) // the job reports what cannot be read
	for _, path := range slices.AppendSeq(files, maps.Keys(seen)) {
		if now := stampOf(path); now != seen[path] {
			seen[path], changed = now, path
		}
	}
	return changed
}

// stampOf changes whenever a file is written, made or deleted.
func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "missing"
	}
	return fmt.Sprintln(info.Size(), info.ModTime())
}
