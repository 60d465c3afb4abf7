// Package odds owns the chances of a question's answers after some commands. It makes the same moves as play does,
// once from each state for every outcome of every roll, and solves the Markov chain that they form. It samples when
// the states are too many.
//
// A runner makes one move, and an enumerator makes it for every way that its dice can fall. A chain merges the worlds
// that result into nodes and edges. A timeline pushes probability along those, and a tally adds up what
// reaches the end.
//
// In a game, a command that the rules refuse changes nothing and the next one follows; a question that nobody
// answers stays open. Both are counted.
package odds

import (
	"context"
	"errors"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Question asks for the chances of some expressions after a plan from a state.
type Question struct {
	Program *engine.Program
	From    state.State
	Plan    *commands.Plan
	Of      []string
	// Contest is set, in place of Plan and Of, for Simulate.
	Contest *commands.Contest
	// Trials, if not 0, asks for that many samples instead of an exact answer.
	Trials int
	Seed   uint64
	// Progress, if set, is told how many trials are done. It is called from one goroutine at a time.
	Progress func(done, total int)
}

// mostLeftOut is the most probability that an exact answer may leave out.
const mostLeftOut = 1e-9

// Solve answers exactly if that is within reach, and by sampling otherwise.
func Solve(ctx context.Context, q Question) ([]view.Odds, error) {
	if q.Trials == 0 {
		sums, err := exactly(ctx, &q)
		if err != nil {
			return nil, err
		}
		if sums != nil {
			return sums.odds(&q, 0), nil
		}
		q.Trials, err = affordable(ctx, &q)
		if err != nil {
			return nil, err
		}
	}
	sums, err := sample(ctx, &q, q.Trials)
	if err != nil {
		return nil, err
	}
	return sums.odds(&q, q.Trials), nil
}

// exactly gives a nil tally if an exact answer is out of reach.
func exactly(ctx context.Context, q *Question) (*tally, error) {
	sums, err := explore(ctx, q)
	switch {
	case errors.Is(err, engine.ErrBudget), errors.Is(err, dice.ErrTooWide):
		return nil, nil
	case err != nil || sums.total <= 1-mostLeftOut:
		return nil, err
	}
	return sums, nil
}
