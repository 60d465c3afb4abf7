package web

import (
	"context"
	"path/filepath"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/runtime"
)

// A desk is the table in play, with all that the screens show beside it. Its lock is never held while writing to a
// browser, so a stalled viewer holds up nobody.
type desk struct {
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

func newDesk(config Config) *desk {
	d := &desk{fence: config.Fence, played: config.Played, unnamed: config.Unnamed, changed: make(chan struct{})}
	d.setTable(config.Table)
	return d
}

// setTable makes a table the one in play.
func (d *desk) setTable(table *runtime.Table) {
	d.table = table
	d.transcript.restart(table)
	d.proposals.clear()
	d.edits = ruleEdits{}
	d.announce()
}

// announce wakes every viewer.
func (d *desk) announce() {
	d.drawn = map[regionKey]*region{}
	d.playersShared = nil
	close(d.changed)
	d.changed = make(chan struct{})
}

func (d *desk) close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.transcript.cancelAll()
	return d.table.Close()
}

// campaign is the name of the table's file, or "" if it has none of its own.
func (d *desk) campaign() string {
	path := d.table.Path()
	if path == "" || filepath.Dir(absolute(path)) == absolute(d.unnamed) {
		return ""
	}
	return strings.TrimSuffix(filepath.Base(path), campaignEnding)
}

// play carries out a line. by is the character whose player asked for it, if one did.
func (d *desk) play(ctx context.Context, line, by string) (runtime.Reply, error) {
	answer := d.table.Background(line)
	if answer != nil {
		return runtime.Reply{}, d.workInBackground(ctx, line, by, answer)
	}
	before := d.table.Commands()
	reply, err := d.table.Do(ctx, line)
	if err != nil {
		return reply, err
	}
	d.record(line, by, reply, before)
	return reply, nil
}

// record shows a command that has been stored. before is how many commands the table had until then.
func (d *desk) record(line, by string, reply runtime.Reply, before int) {
	if reply.Text == "" {
		return
	}
	e := &entry{Line: line, By: by, Reply: reply.Spans, Changed: reply.Events != nil}
	if reply.Quit {
		e.Reply = plainSpans("close this tab whenever you like; Ctrl-C in the terminal stops the table")
	}
	if d.table.Commands() > before {
		logged, _ := d.table.Log(1) // the command stands, even if its why cannot be read back
		if logged != nil {
			e.Number, e.Why = logged[len(logged)-1].Number, logged[len(logged)-1].Why
		}
	}
	d.transcript.add(e)
	d.noteEdits()
	d.markPlayed()
	d.announce()
}

func (d *desk) markPlayed() {
	if d.played != nil && d.table.Path() != "" && d.table.Commands() > 0 {
		d.played(d.table.Path())
	}
}

// workInBackground answers a slow line without the lock, and shows it in the transcript meanwhile.
func (d *desk) workInBackground(ctx context.Context, line, by string, answer func(context.Context) (runtime.Reply, error)) error {
	if d.transcript.running() >= mostRunning {
		return errBusy
	}
	ctx, cancel := context.WithCancel(ctx)
	e := &entry{Line: line, By: by, cancel: cancel}
	d.transcript.add(e)
	d.announce()
	go func() {
		defer cancel()
		reply, err := answer(ctx)
		d.mu.Lock()
		defer d.mu.Unlock()
		e.finish(reply, err)
		d.announce()
	}()
	return nil
}
