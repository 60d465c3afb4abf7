package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A hub is the table in play, with all that the screens show beside it. Its lock is never held while writing to a
// browser, so a stalled viewer holds up nobody.
type hub struct {
	fence   *Fence
	played  func(path string)
	unnamed string

	mu         sync.Mutex
	table      *runtime.Table
	transcript transcript
	proposals  proposals
	edits      ruleEdits
	receipts   receipts
	handout    handoutOf
	// drawn has the regions as they now are, so that each is drawn once however many are watching.
	drawn map[regionKey]*region
	// playersShared is what all the players' pages now have in common, if it has been read.
	playersShared *playersPage
	// changed is closed and replaced at each change.
	changed chan struct{}
}

func newHub(config Config) *hub {
	h := &hub{fence: config.Fence, played: config.Played, unnamed: config.Unnamed, changed: make(chan struct{})}
	h.setTable(config.Table)
	return h
}

// setTable makes a table the one in play.
func (h *hub) setTable(table *runtime.Table) {
	h.table = table
	h.transcript.restart(table)
	h.proposals.clear()
	h.edits = ruleEdits{}
	h.announce()
}

// announce wakes every viewer.
func (h *hub) announce() {
	h.drawn = map[regionKey]*region{}
	h.playersShared = nil
	close(h.changed)
	h.changed = make(chan struct{})
}

func (h *hub) close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.transcript.cancelAll()
	return h.table.Close()
}

// campaign is the name of the table's file, or "" if it has none of its own.
func (h *hub) campaign() string {
	path := h.table.Path()
	if path == "" || filepath.Dir(absolute(path)) == absolute(h.unnamed) {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(path), campaignEnding)
}

// play carries out a line. by is the character whose player asked for it, if one did.
func (h *hub) play(ctx context.Context, line, by string) (runtime.Reply, error) {
	answer := h.table.Background(line)
	if answer != nil {
		return runtime.Reply{}, h.workInBackground(ctx, line, by, answer)
	}
	before := h.table.Commands()
	reply, err := h.table.Do(ctx, line)
	if err != nil {
		return reply, err
	}
	h.record(line, by, reply, before)
	return reply, nil
}

// record shows a command that has been stored. before is how many commands the table had until then.
func (h *hub) record(line, by string, reply runtime.Reply, before int) {
	if reply.Text == "" {
		return
	}
	e := &entry{Line: line, By: by, Reply: reply.Spans, Changed: reply.Events != nil}
	if reply.Quit {
		e.Reply = plainSpans("close this tab whenever you like; Ctrl-C in the terminal stops the table")
	}
	if h.table.Commands() > before {
		logged, _ := h.table.Log(1) // the command stands, even if its why cannot be read back
		if logged != nil {
			e.Number, e.Why = logged[len(logged)-1].Number, logged[len(logged)-1].Why
		}
	}
	h.transcript.add(e)
	h.noteEdits()
	h.markPlayed()
	h.announce()
}

func (h *hub) markPlayed() {
	if h.played != nil && h.table.Path() != "" && h.table.Commands() > 0 {
		h.played(h.table.Path())
	}
}

// workInBackground answers a slow line without the lock, and shows it in the transcript meanwhile.
func (h *hub) workInBackground(ctx context.Context, line, by string, answer func(context.Context) (runtime.Reply, error)) error {
	if h.transcript.running() >= mostRunning {
		return errBusy
	}
	ctx, cancel := context.WithCancel(ctx)
	e := &entry{Line: line, By: by, cancel: cancel}
	h.transcript.add(e)
	h.announce()
	go func() {
		defer cancel()
		reply, err := answer(ctx)
		h.mu.Lock()
		defer h.mu.Unlock()
		e.finish(reply, err)
		h.announce()
	}()
	return nil
}

// ruleEdits is how the rule files on disk differ from the rules in force.
type ruleEdits struct {
	// Files names those that were edited, and Problems is why they could not be reloaded.
	Files, Problems string
	// stamp changes whenever one of them is saved again.
	stamp string
}

// watchRules looks at the rule files every second. They are few and small, and editors have too many ways of saving
// for anything less plain to catch them all.
func (h *hub) watchRules(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			h.mu.Lock()
			differs := h.noteEdits()
			if differs {
				h.announce()
			}
			h.mu.Unlock()
		}
	}
}

// noteEdits brings h.edits up to date, and reports whether it had to.
func (h *hub) noteEdits() (differs bool) {
	var edits ruleEdits
	var names []string
	for _, path := range h.table.RulesEdited() {
		info, err := os.Stat(path)
		if err == nil {
			names = append(names, filepath.Base(path))
			edits.stamp += fmt.Sprintln(path, info.Size(), info.ModTime())
		}
	}
	if edits.stamp == h.edits.stamp {
		return false
	}
	if names != nil {
		edits.Files, edits.Problems = words.And(names), h.reloadProblems()
	}
	h.edits = edits
	return true
}

func (h *hub) reloadProblems() string {
	source, loader := h.table.Ruleset().Source()
	loader.Files, loader.Options, loader.Allow = nil, nil, h.fence.Allow
	_, err := loader.Load(source)
	if err != nil {
		return words.Printable(err.Error())
	}
	return ""
}
