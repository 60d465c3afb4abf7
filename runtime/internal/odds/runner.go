package odds

import (
	"context"
	"errors"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A world is one way in which a game can have gone so far.
type world struct {
	state.State
	at     commands.Cursor
	weight float64
	// refused is set once the rules have refused a command, and endless once that was a fight that would not end.
	refused, endless bool
	// beforeFight is the table as a sampled contest's fight began.
	beforeFight *state.State
}

// skip takes a world past a command that was refused.
func (w *world) skip(plan *commands.Plan) {
	w.refused = true
	w.endless = w.endless || w.at.InPlayout()
	w.at = plan.Skip(w.at)
}

// A runner makes one move at a time, each in a transaction of its own, on one goroutine.
type runner struct {
	*Question
	ctx    context.Context //nolint:containedctx // handed on to the engine
	player commands.Player
	x      *engine.Execution
	budget int
	// watch, if not nil, is kept on each execution.
	watch *engine.Watch
	// usedScores is set once an execution that began in a fight has used its initiatives.
	usedScores, beganInFight bool
}

func newRunner(ctx context.Context, q *Question) *runner {
	r := &runner{Question: q, ctx: ctx, x: q.Program.Begin(q.From, engine.Setup{}), budget: engine.Budget}
	r.x.Compile()
	return r
}

// begin starts an execution on what is left of the budget.
func (r *runner) begin(s state.State, roller engine.Roller) {
	const cost = 20
	r.x.Again(s, engine.Setup{Context: r.ctx, Dice: roller, Steps: max(1, r.budget), Watch: r.watch})
	r.x.Spend(cost)
	r.beganInFight = s.Fight.Round > 0
}

func (r *runner) end() (state.State, error) {
	r.budget = r.x.Left()
	r.usedScores = r.usedScores || r.beganInFight && r.x.UsedScores
	return r.x.End()
}

// move takes a world on by one move. A refusal in the setting up of a contest is an error, since the fight would not be
// the one that was asked about.
func (r *runner) move(w *world, roller engine.Roller) error {
	r.begin(w.State, roller)
	at := r.player.Move(r.x, r.Plan, w.at)
	after, err := r.end()
	switch {
	case err == nil:
		w.State = after
		w.at = at
	case errors.Is(err, engine.ErrRefused) && (r.Contest == nil || r.Contest.Reached(w.at) && w.at.InPlayout()):
		w.skip(r.Plan)
	case errors.Is(err, engine.ErrCancelled), errors.Is(err, errNegligible), errors.Is(err, engine.ErrSurprised):
		return err
	default:
		return r.Plan.Blame(w.at, err)
	}
	return nil
}

// An enumerator is a runner that makes a move in every way that its dice can fall.
type enumerator struct {
	*runner
	dice    odometer
	reached world
}

func newEnumerator(ctx context.Context, q *Question, budget int) *enumerator {
	e := &enumerator{runner: newRunner(ctx, q)}
	e.budget = budget
	e.dice = odometer{asking: &e.x.Dice.Asking, rolls: newRolls(q.Program.Rules)}
	return e
}

// each visits every world that a move can lead to, with its chance as its weight. Some may be alike.
// watch may be nil.
func (e *enumerator) each(from *world, watch *engine.Watch, visit func(*world) error) error {
	e.watch = watch
	defer func() { e.watch = nil }()
	e.dice.start()
	for more := true; more; more = e.dice.next() {
		e.reached = *from
		err := e.takePath(&e.reached)
		if err == nil {
			err = visit(&e.reached)
		}
		if err != nil && !errors.Is(err, errNegligible) {
			return err
		}
	}
	return nil
}

// takePath makes a move along the current path.
func (e *enumerator) takePath(w *world) error {
	err := e.move(w, &e.dice)
	w.weight = e.dice.weight
	e.budget -= e.dice.rolls.work
	e.dice.rolls.work = 0
	return err
}
