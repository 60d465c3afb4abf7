package odds

import (
	"context"
	"errors"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// exactBudget is the steps that an exact answer may take. It is more than a command's, since the forecast turns back
// most of the questions that would use it up.
const exactBudget = 2 * engine.Budget

// A mode is what a chain's keys hold, and how it is solved. Exploring starts with the cheapest that may do.
type mode struct {
	state.Keep
	// isTimed follows the games round by round, as the limit on a fight that is played out needs.
	isTimed bool
}

// timed is the mode for a fight that is played out. Few last until a timer of hours or days, so it starts without them.
func (m mode) timed() mode {
	m.isTimed = true
	m.Timers = false
	return m
}

// A restartError says that the game depends on something that the mode left out, and gives one that has it.
type restartError struct{ mode mode }

func (restartError) Error() string { return "exact odds must start again" }

// explore follows every way for the dice to fall.
func explore(ctx context.Context, q *Question) (*tally, error) {
	moves := newEnumerator(ctx, q, exactBudget)
	m := mode{Keep: state.Keep{Round: q.Program.ReadsRound(), Timers: true}}
	if q.Contest != nil { // its report has the round, even of a fight that is over before anyone acts
		m = m.timed()
	}
	for {
		moves.player.ReadRound = false
		sums, err := newChain(moves, m).answer()
		if err == nil && moves.usedScores && !m.Scores { // the question itself reads an initiative
			m.Scores = true
			continue
		}
		restart, again := errors.AsType[restartError](err)
		if !again {
			return sums, err
		}
		m = restart.mode
	}
}

// answer works out the question's expressions wherever the chain ends.
func (c *chain) answer() (*tally, error) {
	start, err := c.locate(&world{State: c.From})
	if err != nil {
		return nil, err
	}
	sums, err := c.follow(start)
	if err != nil || c.isTimed || c.Round || !c.player.ReadRound {
		return sums, err
	}
	// Only the question reads the round, so the edges still hold.
	c.player.ReadRound = false
	c.isTimed = true
	return c.follow(start)
}
