package session

import (
	"context"
	"errors"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/suggest"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Moment is a session as it once stood. It costs a few words to take, and later play does not change it.
type Moment struct {
	at                 position.Position
	waiting            *commands.Waiting
	invariants         bool
	undoable, redoable int
}

// Moment is the session as it stands.
func (s *Session) Moment() Moment {
	m := Moment{s.Position(), s.waiting, s.settings.Invariants, s.head.Number, len(s.head.Redo)}
	if s.waiting != nil {
		m.undoable++
	}
	return m
}

// Suggest lists the commands that would have worked in place of a line that was refused.
func (m Moment) Suggest(line string, refusal error) (lines []string) {
	if !commands.IsStillWaiting(refusal) {
		lines = suggest.For(m.table(), line, refusal)
	}
	if m.waiting == nil || len(lines) > 0 {
		return lines
	}
	const most = 9
	for _, answer := range m.waiting.Question().Answers {
		_, err := m.try("choose " + answer)
		if err == nil && len(lines) < most {
			lines = append(lines, "choose "+answer)
		}
	}
	return lines
}

// Likelier is for a line that has just been played from a moment. It gives the command that was more probably meant,
// if the line only added characters by accident, and otherwise "".
func (s *Session) Likelier(from Moment, line string) string {
	if s.at.State.Roster.Len() <= from.at.State.Roster.Len() || !command.Split(line).Is(0, string(command.Add)) {
		return ""
	}
	everyone := s.at.State.Everyone()
	return suggest.InsteadOfAdding(from.table(), line, s.at.State.Name(everyone[len(everyone)-1]))
}

func (m Moment) table() *suggest.Table {
	// The dice are not the table's, so whether a line works says nothing of the next roll.
	m.at.Dice.Source = engine.NewGenerator(0, 2).Source
	return &suggest.Table{Rules: m.at.Rules.Model(), State: &m.at.State, Reader: m.at.Read(), Try: m.try}
}

// dryRunSteps is the budget of one dry run: a few milliseconds, or a blow to everyone at a crowded table.
const dryRunSteps = 1_000_000

func (m Moment) try(line string) (suggest.Trial, error) {
	settings := commands.Settings{Invariants: m.invariants, Steps: dryRunSteps, Unattended: true}
	if m.waiting != nil {
		settings.Steps = 0 // an answer plays the whole command again
	}
	r := &dryRun{&Session{at: m.at, waiting: m.waiting, settings: settings, store: &journal.Memory{}}, m}
	result, err := commands.Do(context.Background(), r, line)
	return suggest.Trial{Effect: result.Text.String(), After: r.at.Read()}, err
}

// A dryRun is a session with no log and no files, which stores nothing.
type dryRun struct {
	*Session
	from Moment
}

var errNoDryRun = errors.New("this cannot be tried out")

func (r *dryRun) Step(o *commands.Outcome, _ string, _ event.Record) error {
	r.at = o.Position
	return nil
}

func (r *dryRun) Wait(_ string, _ event.Record, w *commands.Waiting) error {
	r.at = w.SoFar
	return nil
}

func (*dryRun) Remark(position.Position, journal.Entry) error { return nil }
func (*dryRun) Queue([]int64, string, event.Record) error     { return nil }

func (r *dryRun) Undo(_ context.Context, steps int) ([]*journal.Entry, event.Record, error) {
	return dryTravel(steps, r.from.undoable)
}

func (r *dryRun) Redo(_ context.Context, steps int) ([]*journal.Entry, event.Record, error) {
	return dryTravel(steps, r.from.redoable)
}

func dryTravel(steps, most int) ([]*journal.Entry, event.Record, error) {
	if steps > most {
		return nil, event.Record{}, errNoDryRun
	}
	return nil, event.Record{}, nil
}

// Odds can take seconds, so they are never offered.
func (*dryRun) Odds(context.Context, *commands.Plan, string) (view.Odds, error) {
	return view.Odds{}, errNoDryRun
}

func (*dryRun) OddsOfDice(context.Context, string) (view.Odds, error) {
	return view.Odds{}, errNoDryRun
}

func (*dryRun) Simulate(context.Context, *commands.Contest) (view.Simulation, error) {
	return view.Simulation{}, errNoDryRun
}
