package commands

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// A Plan is commands laid out as a flat list of moves, a repeat being jumps among them. Play runs them all in one
// execution. Odds run them one at a time on many states, and merge those that reach the same Cursor alike.
type Plan struct {
	moves   []move
	forcing bool // while the body of a force is being laid
}

// A move either does something and goes on to the next, or jumps.
type move struct {
	do     func(*Player, *engine.Execution)
	jump   func(*Player, *engine.Execution, Cursor) Cursor
	text   string
	forced bool
	// after is the move that follows the whole command, if this one is refused.
	after int
	// lap marks the end of a pass of a repeat.
	lap bool
}

// A Cursor is how far a game has got through a Plan. The zero Cursor is the start.
type Cursor struct {
	move int
	// passes is what is left of each repeat that is under way, or uncounted. It is replaced, never changed.
	passes []int64
	wait   engine.Wait
	// playout is the fight that is being played out.
	playout *engine.Playout
}

const uncounted = -1

// PlanOf lays out some commands.
func PlanOf(steps []*command.Step) *Plan {
	plan := &Plan{}
	plan.lay(steps)
	return plan
}

func (plan *Plan) lay(steps []*command.Step) {
	for _, step := range steps {
		switch {
		case step.Form == command.Plain:
			plan.add(move{text: step.Text, do: func(p *Player, x *engine.Execution) { p.sentence(x, step) }})
		case forms[step.Form].Lay != nil:
			forms[step.Form].Lay(plan, step)
		default:
			plan.add(move{text: step.Text, do: func(_ *Player, x *engine.Execution) { x.Abort(notAloneError(step)) }})
		}
	}
}

// add appends a move, and returns its position.
func (plan *Plan) add(m move) int {
	m.forced = plan.forcing
	m.after = len(plan.moves) + 1
	plan.moves = append(plan.moves, m)
	return len(plan.moves) - 1
}

// notAloneError is the error for a command that cannot be part of another.
func notAloneError(step *command.Step) error {
	return fmt.Errorf("%s cannot be part of another command; type it on a line of its own", words.Quote(step.Text))
}

// Done reports whether a game has reached the end.
func (plan *Plan) Done(at Cursor) bool { return at.move == len(plan.moves) }

// Skip gives the cursor after a command that was refused.
func (plan *Plan) Skip(at Cursor) Cursor {
	return Cursor{move: plan.moves[at.move].after, passes: at.passes}
}

// Lap reports whether a game is about to go round a repeat again, and if so whether only its until can end it.
func (plan *Plan) Lap(at Cursor) (lap, open bool) {
	lap = plan.moves[at.move].lap
	return lap, lap && at.passes[len(at.passes)-1] == uncounted
}

// Blame names the command at which an error came about, if there is more than one.
func (plan *Plan) Blame(at Cursor, err error) error {
	if len(plan.moves) == 1 {
		return err
	}
	return fmt.Errorf("%s: %w", words.Quote(plan.moves[at.move].text), err)
}

// Counts reports whether the next move may read or change the passes that repeats have left. Any other does the same
// on every pass.
func (plan *Plan) Counts(at Cursor) bool { return plan.moves[at.move].jump != nil }

// Passes gives what is left of each repeat that is under way, which the caller must not change.
func (c Cursor) Passes() []int64 { return c.passes }

// WithPasses gives the same place in the plan, on another pass.
func (c Cursor) WithPasses(passes []int64) Cursor {
	c.passes = passes
	return c
}

// Counted reports whether a repeat that has a count is under way.
func (c Cursor) Counted() bool {
	return slices.ContainsFunc(c.passes, func(left int64) bool { return left != uncounted })
}

// InPlayout reports whether a fight is being played out.
func (c Cursor) InPlayout() bool { return c.playout != nil }

// Unlimited gives the cursor with no last round to its fight, for a caller that counts the rounds itself.
func (c Cursor) Unlimited() Cursor {
	playout := *c.playout
	playout.LastRound = math.MaxInt64
	c.playout = &playout
	return c
}

// Key appends bytes that are equal for two cursors when they are, but for their passes and for which round it is.
func (c Cursor) Key(key []byte, round int64) []byte {
	key = binary.AppendVarint(key, int64(c.move))
	key = binary.AppendVarint(key, c.wait.Left)
	if c.wait.Left > 0 {
		key = binary.AppendVarint(key, int64(cmp.Compare(round, c.wait.Round)))
		key = binary.AppendVarint(key, int64(c.wait.Turn))
	}
	if c.playout == nil {
		return append(key, 0)
	}
	return c.playout.Key(append(key, 1))
}
