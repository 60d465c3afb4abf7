package engine

import (
	"context"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// An Execution is one command's transaction: Begin, then any operations of its parts, then End. The first failure
// sticks and makes the remaining operations do nothing, so only End has an error to return.
type Execution struct {
	thread
	// State is the table so far. Only the parts below change it.
	state.State
	Program *Program
	// Forcing makes a refusal a remark.
	Forcing bool
	// UsedScores is set once an initiative has been read or compared, other than to keep the order that there is.
	UsedScores bool

	Cast       cast
	Stats      stats
	Conditions conditions
	Items      items
	Features   features
	Improvised improvised
	Choices    choices
	Decisions  decisions
	Turns      turns
	Tactics    tactics
	Time       clock
	Dice       rolls

	draft      draft
	rules      rules
	hooks      hooks
	joiners    joiners
	thresholds thresholds
	endings    endings

	// code is what it runs, or nil if it walks the rules. That is one of the other two, which outlast its commands.
	code, generalCode, fightCode *codeCache
	// assumed, if not nil, is told of every change to a sheet.
	assumed *assumptions

	recorder *recorder // nil if no events are wanted
	tracing  bool      // whether it is still taking all of them
	watch    *Watch    // nil if nobody asks what is read
	// answers, if not nil, is what each roll and call gave when it ran. They then give that again, and do nothing.
	answers map[*formula.Node]formula.Value
}

// Setup is what a command runs with.
type Setup struct {
	Context context.Context //nolint:containedctx // closures cannot be handed one
	Dice    Roller
	// Recorded asks for events.
	Recorded bool
	// Steps is the budget, if not the whole Budget.
	Steps int
	// Watch, if not nil, was made for the state's characters.
	Watch *Watch
	// Ask is nil if nobody is there to ask. Step marks the questions that the command leaves open.
	Ask  Asker
	Step int64
}

// Begin starts a command on a state, which is left as it is.
func (p *Program) Begin(s state.State, setup Setup) *Execution {
	x := &Execution{Program: p, draft: draft{pools: &pools{}}}
	x.Again(s, setup)
	return x
}

// Again is Begin in the memory of an Execution that has ended, for a caller that plays millions of commands.
func (x *Execution) Again(s state.State, setup Setup) {
	if setup.Steps == 0 {
		setup.Steps = Budget
	}
	*x = Execution{
		thread:  x.freshThread(setup.Context, setup.Steps),
		State:   s,
		Program: x.Program,
		code:    x.code, generalCode: x.generalCode, fightCode: x.fightCode, assumed: x.assumed,

		Cast: cast{x}, Stats: stats{x}, Conditions: conditions{x}, Items: items{x}, Features: features{x}, joiners: joiners{x: x}, Improvised: improvised{x},
		Choices: choices{x: x, step: setup.Step}, Decisions: decisions{x: x, asker: setup.Ask}, Turns: turns{x}, Tactics: tactics{x: x},
		Time: clock{x: x}, Dice: rolls{x: x, roller: setup.Dice}, rules: rules{x: x}, hooks: hooks{x: x}, thresholds: thresholds{x: x},
		endings: endings{x: x}, draft: draft{x: x, start: s.Characters, unsettled: x.draft.unsettled[:0], pools: x.draft.pools},
	}
	if setup.Watch != nil {
		x.watch = setup.Watch
		x.Characters = x.watch.proxies
	}
	if setup.Recorded {
		x.recorder = newRecorder(x)
		x.tracing = true
	}
}

// freshThread makes a thread in the memory of the last one.
func (x *Execution) freshThread(ctx context.Context, steps int) thread {
	return thread{Evaluator: formula.Evaluator{Host: x}, ctx: ctx, laterSteps: steps, stack: x.stack, lists: x.lists}
}

// End finishes the command. On an error the state is of no use, and the caller keeps the one it had.
func (x *Execution) End() (state.State, error) {
	if x.watch != nil {
		x.Characters = x.watch.lift(x.Characters)
		x.watch = nil
	}
	return x.State, x.err
}

// Record is what a recorded command did.
func (x *Execution) Record() event.Record { return x.recorder.finish() }

// Events is what a recorded command did, without the cost of working out its net effect.
func (x *Execution) Events() []event.Event { return x.recorder.events }

// Ran lists the address of each rule that a recorded command ran, even if it failed.
func (x *Execution) Ran() []string { return x.recorder.ran }

// Act runs an action for a command. later is set for each of the command's targets but the first.
func (x *Execution) Act(index int, given []Given, later bool) {
	a := &x.Program.actions[index]
	frame := x.rules.frameFor(a, given)
	x.rules.turnTo(later)
	if a.Result != nil && x.recorder != nil {
		x.rules.callRecorded(a, frame)
	} else {
		x.rules.call(a, frame)
	}
	x.rules.laterTarget, x.rules.handed = false, nil
}

// Settle fires the thresholds that the changes so far have crossed.
func (x *Execution) Settle() {
	if !x.isSettled() {
		x.thresholds.settle()
	}
}

func (x *Execution) isSettled() bool {
	return x.draft.changes == x.thresholds.examined || len(x.draft.unsettled) == 0 && !x.Program.Rules.Watchful
}

// Refuse rejects the command, unless it is being forced, or is the clock's or a threshold's doing.
func (x *Execution) Refuse(text string) {
	switch {
	case !x.OK():
	case x.rules.automatic:
		x.Tell(0, event.Refused{Text: text})
		x.rules.refusals++
		x.flow = stopped
	case x.Forcing:
		x.Tell(0, event.Overruled{Text: text})
	default:
		x.Abort(&refusal{text: text})
	}
}

// Tell records something about a character, or about nobody, that the table must hear even of a long command.
func (x *Execution) Tell(who int64, fact event.Fact) {
	if x.recorder != nil && x.OK() {
		x.recorder.tell(who, fact)
	}
}

// Progress differs between two moments of a command if anything was changed or rolled between them.
type Progress struct {
	changes, turn int
	clock         int64
}

// Progress marks this moment.
func (x *Execution) Progress() Progress { return Progress{x.draft.changes, x.Fight.Turn, x.Clock} }

// Answer works out a query.
func (x *Execution) Answer(q *Query) (v formula.Value) {
	frame := x.push(q.slots)
	v = x.eval(nil, q.Node, frame)
	x.pop(frame)
	return v
}

// eval works out an expression of the ruleset on behalf of a block, which gets the blame if it fails.
func (x *Execution) eval(block *model.About, n *formula.Node, vars formula.Vars) (v formula.Value) {
	if n.Op.Fixed() {
		return n.Value
	}
	if !x.OK() {
		return v
	}
	v = x.runExpression(n, vars)
	x.Spend(4)
	x.blame(block)
	return v
}

// evalFor is eval in a frame of its own, about one character.
func (x *Execution) evalFor(id int64, block *model.About, n *formula.Node, slots int) formula.Value {
	if n.Op.Fixed() {
		return n.Value
	}
	frame := x.frameOf(id, slots)
	v := x.eval(block, n, frame)
	x.pop(frame)
	return v
}

// need returns a character, or fails the command and returns nil. An effect calls it once its arguments are
// worked out, so that it also returns nil if one of those failed.
func (x *Execution) need(id int64) *state.Character {
	c := x.Character(id)
	if c == nil {
		x.Fail(errNobody)
	}
	if x.flow != running {
		return nil
	}
	return c
}

// Name gives the name of a character, even one that this command has removed.
func (x *Execution) Name(id int64) string {
	if x.Character(id) != nil {
		return x.State.Name(id)
	}
	before := state.State{Characters: x.draft.start}
	return before.Name(id)
}

// Show words a value as the rules language does.
func (x *Execution) Show(v formula.Value, t formula.Type) string {
	if t.List {
		return x.Program.Rules.Schema.Show(v, t, func(id int64) string { return roster.Spelt(x.Name(id)) })
	}
	return x.Program.Rules.Schema.Show(v, t, x.Name)
}

// A Breach is an invariant that is false for someone.
type Breach struct {
	Invariant *model.About
	Who       event.Person
	Read      []event.Named
}

// CheckInvariants fails the command if a stat cannot be worked out, or with the error that worded gives if an
// invariant of the ruleset is false for anyone.
func (x *Execution) CheckInvariants(worded func(Breach) error) {
	for _, id := range x.Holders() {
		for _, index := range x.Program.StatsOf(id) {
			x.Stats.Get(id, index)
		}
	}
	for _, id := range x.Everyone() {
		for _, invariant := range x.Program.Rules.Invariants {
			if x.evalFor(id, invariant.About, invariant.Value, invariant.Slots).True() || !x.OK() {
				continue
			}
			vars := make(formula.Vars, invariant.Slots)
			vars[0] = formula.Int(id)
			breach := Breach{invariant.About, person(x, id), x.Read().readings(invariant.Value, vars)}
			x.Abort(&fault{err: worded(breach), rule: invariant.About})
		}
	}
}
