package odds

import (
	"context"
	"errors"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// allowance is the steps that an exact answer may take. It is more than a command's, since a scout turns back most
// of the questions that would use it up.
const allowance = 2 * engine.Budget

// An approach is how a chain is laid out and solved. Exploring starts with the cheapest that may do.
type approach struct {
	state.Keep
	// isTimed follows the games round by round, as the limit on a fight that is played out needs.
	isTimed bool
}

// A rethinkError says that the game depends on something that the approach left out, and gives one that has it.
type rethinkError struct{ approach approach }

func (rethinkError) Error() string { return "exact odds must start again" }

// explore follows every way for the dice to fall.
func explore(ctx context.Context, q *Question) (*tally, error) {
	moves := newBrancher(ctx, q, allowance)
	how := approach{Keep: state.Keep{Round: q.Program.ReadsRound(), Timers: true}}
	if q.Contest != nil { // its report has the round, even of a fight that is over before anyone acts
		how.isTimed = true
		how.Timers = false
	}
	for {
		moves.player.ReadRound = false
		sums, err := newChain(moves, how).answer()
		if err == nil && moves.usedScores && !how.Scores { // the question itself did
			how.Scores = true
			continue
		}
		rethink, again := errors.AsType[rethinkError](err)
		if !again {
			return sums, err
		}
		how = rethink.approach
	}
}

// answer works out the question's expressions wherever the chain ends.
func (c *chain) answer() (*tally, error) {
	start, err := c.locate(&world{State: c.From})
	if err != nil {
		return nil, err
	}
	if !c.isTimed {
		err = c.solve(start)
		if err != nil {
			return nil, err
		}
		sums, err := c.tallyEnds()
		if err != nil || !c.player.ReadRound || c.Round {
			return sums, err
		}
		// Only the question reads the round, so the edges still hold.
		c.player.ReadRound = false
	}
	return c.follow(start)
}

// tallyEnds adds up the weight that has reached the end of the plan.
func (c *chain) tallyEnds() (*tally, error) {
	sums := newTally(len(c.Of))
	for _, n := range c.nodes {
		if !n.isEnd || n.weight == 0 {
			continue
		}
		end := *n.world
		end.weight = n.weight
		err := sums.add(c.runner, &end)
		if err != nil {
			return nil, err
		}
	}
	return sums, nil
}
