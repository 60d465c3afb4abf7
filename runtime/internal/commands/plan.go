package commands

import (
	"cmp"
	"encoding/binary"
	"fmt"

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
	// bout is the fight that is being played out, a turn to each move.
	bout *engine.Bout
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
			plan.add(move{text: step.Text, do: func(_ *Player, x *engine.Execution) { x.Abort(alone(step)) }})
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

// alone is the error for a command that cannot be part of another.
func alone(step *command.Step) error {
	return fmt.Errorf("%s cannot be part of another command; type it on a line of its own", words.Quote(step.Text))
}

// Done reports whether a game has reached the end.
func (plan *Plan) Done(at Cursor) bool { return at.move == len(plan.moves) }

// Skip gives the cursor after a command that was refused.
func (plan *Plan) Skip(at Cursor) Cursor {
	return Cursor{move: plan.moves[at.move].after, passes: at.passes}
}

// Lap reports whether a game is about to go round a repeat again, or to play another turn of a fight, and if so
// whether only the state of the game can end that.
func (plan *Plan) Lap(at Cursor) (lap, open bool) {
	if at.bout != nil {
		return true, true
	}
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

// A Stage is the part of a Cursor that orders games. Always moving those at the earliest stage keeps them in step:
// the ones that have left a repeat wait for the rest.
type Stage struct {
	move int
	// A game that has yet to start its wait or its fight is behind any that has.
	waiting bool
	left    int64
}

// Stage gives the cursor's stage.
func (c Cursor) Stage() Stage { return Stage{c.move, c.wait.Left > 0 || c.bout != nil, c.wait.Left} }

// Compare orders stages, earliest first.
func (s Stage) Compare(other Stage) int {
	switch {
	case s.move != other.move || s.waiting == other.waiting:
		return cmp.Or(cmp.Compare(s.move, other.move), cmp.Compare(other.left, s.left))
	case s.waiting:
		return 1
	}
	return -1
}

// Key appends bytes that are equal for two cursors at one stage exactly when the cursors are.
func (c Cursor) Key(key []byte) []byte {
	key = binary.AppendVarint(key, c.wait.Round)
	key = binary.AppendVarint(key, int64(c.wait.Turn))
	for _, passes := range c.passes {
		key = binary.AppendVarint(key, passes)
	}
	if c.bout != nil { // its sides follow from the names at the table
		key = binary.AppendVarint(key, c.bout.LastRound)
	}
	return key
}
