package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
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

	mu    sync.Mutex
	table *runtime.Table
	// run differs for each table that is opened, so that what a page meant for one never reaches another.
	run       string
	log       log
	proposals proposals
	// trustsPlayers lets them act on their own turns without approval.
	trustsPlayers bool
	// picked has the characters that players have played as, by every name that they had then.
	picked   map[string]int64
	edits    ruleEdits
	receipts receipts
	handout  handoutOf
	seen     seen
	// changed is closed and replaced at each change.
	changed chan struct{}
}

// seen is what has been read and drawn since the last change, so that it is done once however many are watching.
type seen struct {
	view    *runtime.View
	players *playersPage
	regions map[regionKey]*region
}

func newHub(config Config) *hub {
	h := &hub{fence: config.Fence, played: config.Played, unnamed: config.Unnamed, changed: make(chan struct{})}
	h.setTable(config.Table)
	return h
}

// setTable makes a table the one in play.
func (h *hub) setTable(table *runtime.Table) {
	h.table, h.run = table, rand.Text()
	h.log.restart(table)
	h.proposals.all, h.picked, h.edits = nil, map[string]int64{}, ruleEdits{}
	h.announce()
}

// announce wakes every viewer.
func (h *hub) announce() {
	h.seen = seen{regions: map[regionKey]*region{}}
	close(h.changed)
	h.changed = make(chan struct{})
}

// view is the table as the GM sees it.
func (h *hub) view() runtime.View {
	if h.seen.view == nil {
		h.seen.view = new(h.table.View())
	}
	return *h.seen.view
}

// turnField is sent with a line that ends a turn, and says which.
const turnField = "turn"

func turnOf(round int64, who string) string { return fmt.Sprint(round, " ", who) }

func (h *hub) turn() string {
	round, who := h.table.Turn()
	return turnOf(int64(round), who)
}

func (h *hub) close() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.log.cancelAll()
	return h.table.Close()
}

// campaign is the name of the table's file, or "" if it has none of its own.
func (h *hub) campaign() string {
	path := h.table.Path()
	if path == "" || h.isUnnamed(path) {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(path), campaignEnding)
}

func (h *hub) isUnnamed(path string) bool {
	return h.unnamed != "" && filepath.Dir(absolute(path)) == absolute(h.unnamed)
}

// play carries out a line. by is the character whose player asked for it, if one did.
func (h *hub) play(ctx context.Context, line, by string) (runtime.Reply, error) {
	answer := h.table.Background(line)
	if answer != nil {
		return runtime.Reply{}, h.workInBackground(ctx, line, by, answer)
	}
	before := h.progress()
	reply, err := h.table.Do(ctx, line)
	if err != nil {
		return reply, err
	}
	h.record(line, by, reply, before)
	return reply, nil
}

// progress is how far a table has got, to tell afterwards what a command did.
type progress struct {
	commands int
	waits    bool
	path     string
}

func (h *hub) progress() progress {
	return progress{h.table.Commands(), h.table.Waiting() != "", h.table.Path()}
}

// record shows a command that has been stored.
func (h *hub) record(line, by string, reply runtime.Reply, before progress) {
	if reply.Text == "" {
		return
	}
	h.announce()
	e := &entry{Line: line, By: by, Reply: reply.Spans, Changed: reply.Events != nil}
	if reply.Quit {
		e.Reply = []runtime.Span{{Text: "close this tab whenever you like; Ctrl-C in the terminal stops the table"}}
	}
	h.log.addPlayed(e, h.table, before, h.progress())
	h.proposals.lapse(h.turn())
	if before.path != h.table.Path() {
		h.dropUnnamed(before.path)
	}
	h.noteEdits()
	h.markPlayed()
}

// dropUnnamed clears away the file of a table that has moved to a name of its own, or that was never played on.
func (h *hub) dropUnnamed(path string) {
	if h.isUnnamed(path) {
		_ = os.Remove(path) // it does no harm if it stays
	}
}

func (h *hub) markPlayed() {
	if h.played != nil && h.table.Path() != "" && h.table.Commands() > 0 {
		h.played(h.table.Path())
	}
}

// workInBackground answers a slow line without the lock, and shows it in the transcript meanwhile.
func (h *hub) workInBackground(ctx context.Context, line, by string, answer func(context.Context) (runtime.Reply, error)) error {
	if h.log.running() >= mostRunning {
		return errBusy
	}
	ctx, cancel := context.WithCancel(ctx)
	e := &entry{Line: line, By: by, cancel: cancel}
	h.log.add(e)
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
	// Files names those that were edited, and Problems is why they could not be reloaded. Gone names those that were deleted.
	Files, Problems, Gone string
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
	_, loader := h.table.Ruleset().Source()
	var gone []string
	for _, path := range slices.Sorted(maps.Keys(loader.Files)) {
		_, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			gone = append(gone, filepath.Base(path))
		}
	}
	edits.Gone = words.And(gone)
	if edits.stamp == h.edits.stamp && edits.Gone == h.edits.Gone {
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
