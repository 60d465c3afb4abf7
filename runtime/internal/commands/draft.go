package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Settings is what a table allows its commands.
type Settings struct {
	Folder Folder
	// Invariants makes a command fail if it breaks an invariant of the ruleset.
	Invariants bool
	// Steps is the budget of a command, if not the whole engine.Budget.
	Steps int
	// DryRun has a command ask nobody, and refuses odds, which can take seconds.
	DryRun bool
}

// TrialSteps is the budget of a line that is only tried: a few milliseconds, or a blow to everyone at a crowded table.
const TrialSteps = 1_000_000

// A Draft works out where lines lead, and changes nothing at the table. One command has one Draft, and so one
// budget, though it may take many lines: an import, or the replay after an amend.
type Draft struct {
	// RulesAsBefore, if set, stands in for the files that rules NAME would read, in a step that is played again.
	RulesAsBefore func(settings map[string]string) (position.Rules, error)
	// Waiting is set once a question has been put to someone, and has no answer.
	Waiting *Waiting

	ctx      context.Context //nolint:containedctx // it lives as long as the command
	settings Settings
	player   Player
	budget   int
	// executions counts those that it has played.
	executions int
	// step is the ID of the step being played, which marks the questions that it leaves open.
	step int64
	// attended is set if a question can be put to someone.
	attended bool
	answers  answers
}

// NewDraft starts the work of one command.
func NewDraft(ctx context.Context, settings Settings) *Draft {
	return &Draft{ctx: ctx, settings: settings, player: Player{recording: true}, budget: cmp.Or(settings.Steps, engine.Budget)}
}

// An Outcome is where a line led, and what there is to say and to store about it.
type Outcome struct {
	position.Position
	// Entry has what the command did and what it read. The session links it into the log.
	Entry journal.Entry
	// Rules lists the address of each rule that ran.
	Rules []string

	// reply is set if the record does not tell it all.
	reply render.Text
	// imported is the pieces of an import.
	imported []piece
}

// Text is the reply to the line.
func (o *Outcome) Text() render.Text {
	if o.reply != nil {
		return o.reply
	}
	return render.Reply(o.Entry.Record)
}

// Perform works out one line. known is what is known of its entry beforehand, which for a step that is played again is
// all that it was. After an error the outcome tells only which rules ran.
func (d *Draft) Perform(from position.Position, steps []*command.Step, known journal.Entry) (*Outcome, error) {
	o := &Outcome{Position: from, Entry: journal.Entry{Place: known.Place, Line: known.Line, Script: known.Script, Roster: known.Roster}}
	d.step = known.Place
	d.answers.earlier, d.answers.used = known.Answers, nil
	d.player.settledBefore, d.player.settled = known.Settled, nil
	line, err := d.Route(from, steps)
	if err != nil {
		return o, err
	}
	x, err := d.advance(o, line)
	if err == nil && x != nil {
		o.Entry.Record = x.Record()
		o.Entry.Forced = event.Has[event.Overruled](o.Entry.Record.Events)
	}
	o.Entry.Answers, o.Entry.Settled = d.answers.used, d.player.settled
	return o, err
}

// advance moves an outcome on by a line. One that Loads has no execution, and writes the outcome's record itself.
func (d *Draft) advance(o *Outcome, line Line) (*engine.Execution, error) {
	switch {
	case !line.Loads():
		return d.play(o, new(Plan).layLine(line))
	case line.Verb == command.Import:
		return nil, d.importFile(o, line.Binding)
	case line.Verb == command.Rules:
		return nil, d.changeRules(o, line.Binding)
	}
	return nil, d.changeOption(o, line.Binding)
}

// play moves an outcome on by a plan, with the outcome's own dice.
func (d *Draft) play(o *Outcome, plan *Plan) (*engine.Execution, error) {
	o.Dice.Recording = true
	setup := engine.Setup{Context: d.ctx, Dice: &o.Dice, Recorded: true, Steps: d.budget, Step: d.step}
	if d.attended {
		setup.Ask = func(x *engine.Execution, q state.Question) (*model.Answer, []engine.Given) { return d.ask(o, x, q) }
	}
	x := o.Position.Rules.Program.Begin(o.State, setup)
	d.player.Play(x, plan)
	if d.settings.Invariants {
		x.CheckInvariants(breached)
	}
	d.budget, o.Rules = x.Left(), x.Ran()
	d.executions++
	after, err := x.End()
	switch {
	case errors.Is(err, engine.ErrWaits):
		err = d.pause(o, x)
	case err == nil:
		o.State = after
	}
	return x, err
}

func breached(b engine.Breach) error {
	return fmt.Errorf("an invariant is broken for %s%s", b.Who.Name, render.Readings(" (", b.Read, ")"))
}
