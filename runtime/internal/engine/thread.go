package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// Budget is the number of steps that one command may take. It is a count, so that the same command always
// succeeds or always fails, and is sized to be spent within about two seconds.
const Budget = 250_000_000

const (
	deepestCall   = 200
	checkInterval = 1 << 16 // steps between looks at whether the command was cancelled
)

// A thread is one run of compiled code: its variables, its budget, and how it has ended, if it has. The first
// failure sticks, and makes whatever follows do nothing.
type thread struct {
	// Its Steps is the budget up to the next look at the context, and laterSteps is the rest.
	formula.Evaluator
	laterSteps int
	ctx        context.Context //nolint:containedctx // an expression cannot be handed one
	flow       flow
	err        error
	stack      []formula.Value
	top        int // of the stack
	depth      int // of calls
	lists      formula.Lists
}

type flow uint8

const (
	running flow = iota
	stopped      // unwinding to the nearest action, item, hook or answer
	failed
)

// OK reports whether the command has neither failed nor been stopped.
func (t *thread) OK() bool { return t.flow == running }

// Left is what remains of the budget, and at least 1.
func (t *thread) Left() int { return max(1, t.Steps+t.laterSteps) }

// Spend charges steps to the budget, and reports whether work may go on.
func (t *thread) Spend(steps int) bool {
	t.Steps -= steps
	if t.Steps < 0 {
		t.refill()
	}
	return t.flow == running
}

func (t *thread) refill() {
	left := t.Steps + t.laterSteps
	t.Steps = max(0, min(left, checkInterval))
	t.laterSteps = left - t.Steps
	if left < 0 {
		t.Fail(ErrBudget)
	} else if t.ctx != nil && t.ctx.Err() != nil {
		t.Abort(ErrCancelled)
	}
}

// Abort ends the command with an error, unless it has failed already.
func (t *thread) Abort(err error) {
	if t.flow != failed {
		t.flow = failed
		t.err = err
	}
}

// Fail ends the command because the rules went wrong.
func (t *thread) Fail(err error) {
	if t.flow != failed {
		t.Abort(&fault{err: err})
	}
}

// Reject refuses something that cannot be done at all, and so cannot be forced.
func (t *thread) Reject(format string, args ...any) {
	t.Abort(&refusal{text: fmt.Sprintf(format, args...)})
}

// blame records that a failure, if there is one, passed through a rule. rule may be nil.
func (t *thread) blame(rule *model.About) {
	if t.flow == failed && rule != nil {
		t.locate(rule)
	}
}

func (t *thread) locate(rule *model.About) {
	r, ok := errors.AsType[*refusal](t.err)
	if ok && r.rule == nil {
		r.rule = rule
	}
	f, ok := errors.AsType[*fault](t.err)
	if ok {
		f.passThrough(rule, t.depth)
	}
}

// descend enters a call, and fails the command if there is no room for it. The caller ascends either way.
func (t *thread) descend(cost int) {
	t.depth++
	if t.depth > deepestCall {
		t.Fail(errDeep)
	}
	t.Spend(cost)
}

func (t *thread) ascend() { t.depth-- }

// push makes a frame of zeroed slots. Frames already in use stay valid when the stack is replaced.
func (t *thread) push(slots int) formula.Vars {
	frame := t.reserve(slots)
	for i := 0; i < len(frame); i++ { //nolint:modernize // clear is a call, and frames are small
		frame[i] = formula.Value{}
	}
	return frame
}

// pushCopy is push for a frame that starts as another.
func (t *thread) pushCopy(original formula.Vars) formula.Vars {
	frame := t.reserve(len(original))
	copy(frame, original)
	return frame
}

func (t *thread) reserve(slots int) formula.Vars {
	from := t.top
	t.top += slots
	if t.top > len(t.stack) {
		t.stack = make([]formula.Value, 2*t.top+32)
	}
	return t.stack[from : from+slots : t.top]
}

func (t *thread) pop(frame formula.Vars) { t.top -= cap(frame) }

// frameOf pushes a frame with a character in its first slot.
func (t *thread) frameOf(id int64, slots int) formula.Vars {
	frame := t.push(max(1, slots))
	frame[0].N = id
	return frame
}
