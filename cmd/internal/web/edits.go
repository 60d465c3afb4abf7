package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/houserule-dev/houserule/lang/words"
)

// ruleEdits is how the rule files on disk differ from the rules in force.
type ruleEdits struct {
	// Files names those that were edited, and Problems is why they could not be reloaded.
	Files, Problems string
	// stamp changes whenever one of them is saved again.
	stamp string
}

// watchRules looks at the rule files every second. They are few and small, and editors have too many ways of saving
// for anything less plain to catch them all.
func (d *desk) watchRules(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			d.mu.Lock()
			differs := d.noteEdits()
			if differs {
				d.announce()
			}
			d.mu.Unlock()
		}
	}
}

// noteEdits brings d.edits up to date, and reports whether it had to.
func (d *desk) noteEdits() (differs bool) {
	var edits ruleEdits
	var names []string
	for _, path := range d.table.RulesEdited() {
		info, err := os.Stat(path)
		if err == nil {
			names = append(names, filepath.Base(path))
			edits.stamp += fmt.Sprintln(path, info.Size(), info.ModTime())
		}
	}
	if edits.stamp == d.edits.stamp {
		return false
	}
	if names != nil {
		edits.Files, edits.Problems = words.And(names), d.reloadProblems()
	}
	d.edits = edits
	return true
}

func (d *desk) reloadProblems() string {
	source, loader := d.table.Ruleset().Source()
	loader.Files, loader.Options, loader.Allow = nil, nil, d.fence.Allow
	_, err := loader.Load(source)
	if err != nil {
		return words.Printable(err.Error())
	}
	return ""
}
