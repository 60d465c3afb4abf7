package odds

import "context"

// ShareSpent gives the share of the allowance that the first approach to a question takes, and how it ends.
func ShareSpent(ctx context.Context, q Question) (float64, error) {
	moves := newBrancher(ctx, &q, allowance)
	_, err := newChain(moves, approach{}).answer()
	return 1 - float64(moves.budget)/allowance, err
}
