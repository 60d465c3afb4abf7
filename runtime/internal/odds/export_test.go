package odds

import (
	"context"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// ShareSpent gives the share of the budget that a question takes in the cheapest mode, and how it ends.
func ShareSpent(ctx context.Context, q Question) (float64, error) {
	moves := newEnumerator(ctx, &q, exactBudget)
	_, err := newChain(moves, mode{}).answer()
	return 1 - float64(moves.budget)/exactBudget, err
}

// FightsOfASample gives a function that plays a contest's fights by their numbers, as a sample does.
func FightsOfASample(ctx context.Context, q Question) func(n int) (state.State, error) {
	q.Plan = q.Contest.Plan
	r := newRunner(ctx, &q)
	return func(n int) (state.State, error) {
		w, err := r.play(n)
		return w.State, err
	}
}
