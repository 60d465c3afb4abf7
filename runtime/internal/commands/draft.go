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

// A Draft works out where lines lead, and changes nothing at the table. One command has one Draft, and so one
// budget, though it may take many lines: an import, or the replay after an amend.
type Draft struct {
	// RulesAsBefore, if set, stands in for the files that rules NAME would read, in a step that is played again.
	RulesAsBefore func(settings map[string]string) (position.Rules, error)

	ctx      context.Context //nolint:containedctx // it lives as long as the command
	settings Settings
	player   Player
	budget   int
	// executions counts those that it has played, and ran is the rules of the last.
	executions int
	ran        []string
	// step is the ID of the step being played, which marks the questions that it leaves open.
	step int64

	// attended is set if a question can be put to someone. waiting is set once one has been, and has no answer.
	attended bool
	answers  answers
	waiting  *Waiting
	// trying is set if nothing is to be stored.
	trying bool
}

// NewDraft starts the work of one command.
func NewDraft(ctx context.Context, settings Settings) *Draft {
	return &Draft{ctx: ctx, settings: settings, player: Player{recording: true}, budget: cmp.Or(settings.Steps, engine.Budget)}
}

// An Outcome is where a line led, and what there is to say and to store about it.
type Outcome struct {
	position.Position
	// Entry has what the command did and what it read. The session gives it its place.
	Entry journal.Entry
	// Rules lists the address of each rule that ran.
	Rules []string

	// reply is set if the record does not tell it all.
	reply render.Text
	// imported is the lines of an import.
	imported []line
}

// Text is the reply to the line.
func (o *Outcome) Text() render.Text {
	if o.reply != nil {
		return o.reply
	}
	return render.Reply(o.Entry.Record)
}

// Perform works out one line. If it is being played again, earlier is its entry from the first time. The outcome is
// never nil, though after an error it tells only which rules ran.
func (d *Draft) Perform(from position.Position, steps []*command.Step, earlier *journal.Entry) (*Outcome, error) {
	o := &Outcome{Position: from}
	if earlier != nil {
		o.Entry = journal.Entry{Line: earlier.Line, Script: earlier.Script, Roster: earlier.Roster}
		d.step, d.answers.earlier, d.player.settledBefore = earlier.Place, earlier.Answers, earlier.Settled
	}
	c, bound, err := d.route(from, steps)
	if err != nil {
		return o, err
	}
	return o, d.perform(o, c, steps, bound)
}

func (d *Draft) perform(o *Outcome, c *Command, steps []*command.Step, bound *command.Binding) (err error) {
	d.answers.used, d.player.settled = nil, nil
	if c.Prepare != nil {
		err = c.Prepare(d, o, bound)
	} else {
		var x *engine.Execution
		x, err = d.play(o, PlanOf(steps))
		o.Rules = d.ran
		if err == nil {
			o.Entry.Record = x.Record()
			o.Entry.Forced = event.Has[event.Overruled](o.Entry.Record.Events)
		}
	}
	o.Entry.Answers, o.Entry.Settled = d.answers.used, d.player.settled
	return err
}

// play moves an outcome on by a plan.
func (d *Draft) play(o *Outcome, plan *Plan) (*engine.Execution, error) {
	x := d.begin(&o.Position)
	d.player.Play(x, plan)
	if d.settings.Invariants {
		x.CheckInvariants(breached)
	}
	d.budget, d.ran = x.Left(), x.Ran()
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

// begin starts an execution that rolls a position's own dice.
func (d *Draft) begin(at *position.Position) *engine.Execution {
	at.Dice.Recording = true
	setup := engine.Setup{Context: d.ctx, Dice: &at.Dice, Recorded: true, Steps: d.budget, Step: d.step}
	if d.attended {
		setup.Ask = func(x *engine.Execution, q state.Question) (*model.Answer, []engine.Given) { return d.ask(at, x, q) }
	}
	return at.Rules.Program.Begin(at.State, setup)
}

func breached(b engine.Breach) error {
	return fmt.Errorf("an invariant is broken for %s%s", b.Who.Name, render.Readings(" (", b.Read, ")"))
}
