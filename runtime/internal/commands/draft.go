package commands

import (
	"cmp"
	"context"
	"fmt"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

// A Draft works out where lines lead, and changes nothing at the table. One command has one Draft, and so one
// budget, though it may take many lines: an import, or the replay after an amend.
type Draft struct {
	ctx      context.Context //nolint:containedctx // it lives as long as the command
	settings Settings
	player   Player
	budget   int
}

// NewDraft starts the work of one command.
func NewDraft(ctx context.Context, settings Settings) *Draft {
	return &Draft{ctx: ctx, settings: settings, budget: cmp.Or(settings.Steps, engine.Budget)}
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
		o.Entry = journal.Entry{Script: earlier.Script, Roster: earlier.Roster}
	}
	c, bound, err := d.route(from, steps)
	if err != nil {
		return o, err
	}
	if c.Prepare != nil {
		return o, c.Prepare(d, o, bound)
	}
	x, err := d.play(o, PlanOf(steps))
	o.Rules = x.Ran()
	if err != nil {
		return o, err
	}
	o.Entry.Record = x.Record()
	o.Entry.Forced = event.Has[event.Overruled](o.Entry.Record.Events)
	return o, nil
}

// play moves an outcome on by a plan.
func (d *Draft) play(o *Outcome, plan *Plan) (*engine.Execution, error) {
	x := d.begin(&o.Position)
	d.player.Play(x, plan)
	if d.settings.Invariants {
		x.CheckInvariants(breached)
	}
	d.budget = x.Left()
	after, err := x.End()
	if err == nil {
		o.State = after
	}
	return x, err
}

// begin starts an execution that rolls a position's own dice.
func (d *Draft) begin(at *position.Position) *engine.Execution {
	at.Dice.Recording = true
	return at.Rules.Program.Begin(at.State, engine.Setup{Context: d.ctx, Dice: &at.Dice, Recorded: true, Steps: d.budget})
}

func breached(b engine.Breach) error {
	return fmt.Errorf("an invariant is broken for %s%s", b.Who.Name, render.Readings(" (", b.Read, ")"))
}
