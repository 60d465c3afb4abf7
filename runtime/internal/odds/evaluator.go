package odds

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// An evaluator works out the uses of a roll with no game around them. It is a formula.Host.
type evaluator struct {
	call  *formula.Node
	uses  []formula.Code
	vars  formula.Vars
	total formula.Value
	// budget is small, since a use is worked out even for totals that the rules would never take to it.
	budget    int
	hasFailed bool
}

func newEvaluator(u *usage) *evaluator {
	const budget = 1_000_000
	e := &evaluator{call: u.call, vars: make(formula.Vars, u.slots), budget: budget}
	for _, use := range u.uses {
		e.uses = append(e.uses, e.Compile(use))
	}
	return e
}

// keyOf spells what the uses make of a total, and reports whether all of them could be worked out.
func (e *evaluator) keyOf(total int64) (key string, ok bool) {
	e.total = formula.Int(total)
	for slot := range e.vars { // the only variable in a use is the one that holds the roll
		e.vars[slot] = e.total
	}
	values := make([]formula.Value, len(e.uses))
	for i, use := range e.uses {
		values[i] = use(e.vars)
	}
	return string(state.AppendValues(nil, values)), !e.hasFailed
}

// Compile implements formula.Host.
func (e *evaluator) Compile(n *formula.Node) formula.Code {
	if n == e.call {
		return func(formula.Vars) formula.Value { return e.total }
	}
	return formula.Pure(e, n)
}

// Fail implements formula.Run.
func (e *evaluator) Fail(error) { e.hasFailed = true }

// Spend implements formula.Run.
func (e *evaluator) Spend(steps int) bool {
	e.budget -= steps
	e.hasFailed = e.hasFailed || e.budget < 0
	return !e.hasFailed
}
