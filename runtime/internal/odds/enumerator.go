package odds

import (
	"context"
	"errors"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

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
	e.budget -= e.dice.rolls.takeWork()
	return err
}
