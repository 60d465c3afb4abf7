package odds

import "context"

// ShareSpent gives the share of the budget that a question takes in the cheapest mode, and how it ends.
func ShareSpent(ctx context.Context, q Question) (float64, error) {
	moves := newEnumerator(ctx, &q, exactBudget)
	_, err := newChain(moves, mode{}).answer()
	return 1 - float64(moves.budget)/exactBudget, err
}
