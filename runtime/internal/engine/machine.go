// Package engine owns what rules do to a state: stats, conditions, actions, thresholds, questions and the
// clock. It reads no file, no wall clock and no random source but the Roller it is given.
package engine

import (
	"context"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Budget is the number of steps that one command may take. It is a count, so that the same command always
// succeeds or always fails, and is sized to be spent within about two seconds.
const Budget = 250_000_000

const (
	deepestCall   = 200
	checkInterval = 1 << 16 // steps between looks at whether the command was cancelled
)

// A Machine plays one ruleset, one command at a time: Begin, then any operations, then End. The first failure
// sticks and makes the remaining operations do nothing, so only End has an error to return.
//
// Rules are compiled to closures on first use, and the closures belong to this Machine.
type Machine struct {
	state.State
	Rules *model.Ruleset
	// Forcing makes a refusal a remark.
	Forcing bool

	current
	programs
	stack []formula.Value
	dirty []int64 // the characters that are Unsettled
}

// current is the command under way, which Begin resets.
type current struct {
	Setup
	flow          flow
	err           error
	steps, spare  int // the budget: up to the next look at the context, and the rest
	displayed     int // steps spent outside the budget, on replies
	top, depth    int // of the stack of variables, and of calls
	owner         *int
	ownsQuestions bool
	ownsList      bool
	tracing       bool
	// changes counts every change and every roll, which is how an idle round is recognised.
	changes, examined int
	examining         bool
	automatic         bool  // under a timer, event or threshold, where refuse acts as stop
	laterTarget       bool  // a rule marked once has had its turn
	pending           int64 // time to pass after all targets
	askAt             int   // where a new question goes, counted from the end
	atStart           []*state.Character
	waiting           map[int64][]int64
}

type flow uint8

const (
	running flow = iota
	stopped      // unwinding to the nearest action, item, hook or answer
	failed
)

// Setup is what a command runs with.
type Setup struct {
	Context context.Context //nolint:containedctx // closures cannot be handed one
	Dice    Roller
	Trace   *Trace // nil for none
	Steps   int    // the budget, if not the whole Budget
}

// New makes a Machine for a ruleset.
func New(rules *model.Ruleset) *Machine {
	m := &Machine{Rules: rules}
	m.prepare()
	return m
}

// Begin starts a command on a state, which is left as it is.
func (m *Machine) Begin(s state.State, setup Setup) {
	m.State, m.Forcing, m.dirty = s, false, m.dirty[:0]
	m.current = current{Setup: setup, atStart: s.Characters, spare: setup.Steps, owner: new(int), tracing: setup.Trace != nil}
	if setup.Steps == 0 {
		m.spare = Budget
	}
}

// Look makes a state the one that is read, with no command under way.
func (m *Machine) Look(s state.State) { m.Begin(s, Setup{}) }

// End finishes the command. On an error the state is of no use, and the caller keeps the one it had.
func (m *Machine) End() (state.State, error) {
	m.owner, m.ownsList, m.ownsQuestions, m.tracing = new(int), false, false, false
	return m.State, m.err
}

// OK reports whether the command has neither failed nor been stopped.
func (m *Machine) OK() bool { return m.flow == running }

// Left is what remains of the budget, and at least 1.
func (m *Machine) Left() int { return max(1, m.steps+m.spare) }

// Changes counts the changes and rolls so far.
func (m *Machine) Changes() int { return m.changes }

// Spend charges steps to the budget, and reports whether work may go on.
func (m *Machine) Spend(steps int) bool {
	if m.steps -= steps; m.steps < 0 {
		m.refill()
	}
	return m.flow == running
}

func (m *Machine) refill() {
	left := m.steps + m.spare
	m.steps = max(0, min(left, checkInterval))
	m.spare = left - m.steps
	if left < 0 {
		m.Fail(ErrBudget)
	} else if m.Context != nil && m.Context.Err() != nil {
		m.Abort(ErrCancelled)
	}
}

// push makes a frame of zeroed slots. Frames already in use stay valid when the stack is replaced.
func (m *Machine) push(slots int) formula.Vars {
	from := m.top
	if m.top += slots; m.top > len(m.stack) {
		m.stack = make([]formula.Value, 2*m.top+64)
	}
	frame := m.stack[from:m.top:m.top]
	clear(frame)
	return frame
}

func (m *Machine) pop(frame formula.Vars) { m.top -= len(frame) }

// about makes a frame with a character in its first slot.
func (m *Machine) about(id int64, slots int) formula.Vars {
	frame := m.push(max(1, slots))
	frame[0].N = id
	return frame
}

// own returns a character that this command may change in place.
func (m *Machine) own(c *state.Character) *state.Character {
	if c.Owner == m.owner {
		return c
	}
	m.Spend(len(c.Base) + 4*len(c.Held))
	c = c.Clone()
	c.Owner = m.owner
	m.put(c.ID, c)
	return c
}

func (m *Machine) put(id int64, c *state.Character) {
	if !m.ownsList {
		m.Spend(len(m.Characters) / 4)
		m.Characters, m.ownsList = slices.Clone(m.Characters), true
	}
	if id == int64(len(m.Characters)) {
		m.Characters = append(m.Characters, c)
	}
	m.Characters[id] = c
}

// edit is own for a change that thresholds must see.
func (m *Machine) edit(c *state.Character) *state.Character {
	m.changes++
	if c = m.own(c); !c.Unsettled {
		c.Unsettled, m.dirty = true, append(m.dirty, c.ID)
	}
	return c
}

// get returns a character, or fails the command and returns nil. An effect calls it once its arguments are
// worked out, so that it also returns nil if one of those failed.
func (m *Machine) get(id int64) *state.Character {
	c := m.Character(id)
	if c == nil {
		m.Fail(errNobody)
	}
	if m.flow != running {
		return nil
	}
	return c
}

// Name gives the name of a character, even one that this command has removed.
func (m *Machine) Name(id int64) string {
	if m.Character(id) == nil && id >= 0 && id < int64(len(m.atStart)) && m.atStart[id] != nil {
		return m.atStart[id].Name
	}
	return m.State.Name(id)
}

// ShowValue words a value.
func (m *Machine) ShowValue(v formula.Value, t formula.Type) string {
	return m.Rules.Schema.Show(v, t, m.Name)
}
