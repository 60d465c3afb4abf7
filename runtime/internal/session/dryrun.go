package session

import (
	"context"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/suggest"
)

// A Moment is a session as it once stood, to try commands on. Later play does not change it.
type Moment struct {
	at         position.Position
	waiting    *commands.Waiting
	invariants bool
	head       head
	parts      state.Parts
	log        journal.Memory
}

// Moment is the session as it stands. It has the last entries of the log, so that undo, amend and why can be tried.
func (s *Session) Moment() Moment {
	const most = 24
	m := Moment{at: s.at, waiting: s.waiting, invariants: s.settings.Invariants}
	m.head, m.parts, m.log = s.head, maps.Clone(s.parts), journal.Memory{}
	for ids := []int64{s.head.At, s.head.next(command.Redo)}; len(ids) > 0 && len(m.log) < most; ids = ids[1:] {
		if ids[0] == 0 || m.log[ids[0]] != nil {
			continue
		}
		if e, err := s.store.Entry(ids[0]); err == nil { // nothing is offered that needs a damaged one
			m.log[e.ID] = e
			ids = append(ids, e.Basis, e.Previous)
		}
	}
	return m
}

// Suggest lists the commands that would have worked in place of a line that was refused.
func (m Moment) Suggest(line string, refusal error) (offers []suggest.Offer) {
	t := m.table()
	if !commands.IsStillWaiting(refusal) {
		offers = suggest.For(t, line, refusal)
	}
	if m.waiting == nil || len(offers) > 0 && !command.Split(offers[0].Line).Is(0, string(command.Help)) {
		return offers
	}
	const most = 9
	offers = nil
	for _, answer := range m.waiting.Question().Answers {
		trial, err := t.Try("choose " + answer)
		if err == nil && len(offers) < most {
			offers = append(offers, suggest.Offer{Line: "choose " + answer, Preview: trial.Preview})
		}
	}
	return offers
}

func (m Moment) table() *suggest.Table {
	// The dice are not the table's, so a trial says nothing of the next roll.
	m.at.Dice.Source = engine.NewGenerator(0, 2).Source
	at := (&Session{at: m.at, waiting: m.waiting}).Position()
	t := &suggest.Table{Rules: at.Rules.Model(), State: &at.State, Reader: at.Read(), Try: m.try}
	for e := m.log[m.head.At]; e != nil; e = m.log[e.Basis] {
		if e.Kind == journal.Step {
			t.Log = append(t.Log, suggest.Step{Number: e.Number, Line: e.Line, Record: e.Record})
		}
	}
	slices.Reverse(t.Log)
	return t
}

// dryRunSteps is the budget of one dry run: a few milliseconds, or a blow to everyone at a crowded table.
const dryRunSteps = 1_000_000

func (m Moment) try(line string) (suggest.Trial, error) {
	settings := commands.Settings{Invariants: m.invariants, Steps: dryRunSteps, DryRun: true}
	if m.waiting != nil {
		settings.Steps = 0 // an answer plays the whole command again
	}
	log := journal.Memory{}
	maps.Copy(log, m.log)
	r := &dryRun{Session: &Session{at: m.at, waiting: m.waiting, head: m.head, parts: state.Parts{}, settings: settings, store: log}}
	maps.Copy(r.parts, m.parts)
	r.head.Redo = slices.Clip(r.head.Redo)
	r.Subscribe(func(Commit) { r.changed = true })
	result, err := commands.Do(context.Background(), r, line)
	trial := suggest.Trial{After: r.Position().Read()}
	if err == nil && r.changed {
		trial.Preview = render.Preview(result.Text, result.Record, r.rolled)
	}
	return trial, err
}

// A dryRun is a session with no files, which stores nothing.
type dryRun struct {
	*Session
	changed, rolled bool
}

func (r *dryRun) Step(o *commands.Outcome, _ string, _ event.Record) error {
	r.at, r.waiting, r.changed, r.rolled = o.Position, nil, true, len(o.Dice.Thrown) > 0
	return nil
}

func (r *dryRun) Wait(_ string, _ event.Record, w *commands.Waiting) error {
	r.waiting, r.changed = w, true
	return nil
}

func (*dryRun) Remark(position.Position, journal.Entry) error { return nil }
func (*dryRun) Queue([]int64, string, event.Record) error     { return nil }
