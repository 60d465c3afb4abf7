package odds

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A viewer works out a sight's views with no game around them. It is a formula.Host.
type viewer struct {
	call  *formula.Node
	views []formula.Code
	vars  formula.Vars
	total formula.Value
	// budget is small, since a view is worked out even for totals that the rules would never take to it.
	budget    int
	hasFailed bool
}

func newViewer(s *sight) *viewer {
	const budget = 1_000_000
	v := &viewer{call: s.call, vars: make(formula.Vars, s.slots), budget: budget}
	for _, view := range s.views {
		v.views = append(v.views, v.Compile(view))
	}
	return v
}

// lookOf spells what the views make of a total, and reports whether all of them could be worked out.
func (v *viewer) lookOf(total int64) (look string, ok bool) {
	v.total = formula.Int(total)
	for slot := range v.vars { // the only variable in a view is the one that holds the roll
		v.vars[slot] = v.total
	}
	values := make([]formula.Value, len(v.views))
	for i, view := range v.views {
		values[i] = view(v.vars)
	}
	return string(state.AppendValues(nil, values)), !v.hasFailed
}

// Compile implements formula.Host.
func (v *viewer) Compile(n *formula.Node) formula.Code {
	if n == v.call {
		return func(formula.Vars) formula.Value { return v.total }
	}
	return formula.Pure(v, n)
}

// Fail implements formula.Run.
func (v *viewer) Fail(error) { v.hasFailed = true }

// Spend implements formula.Run.
func (v *viewer) Spend(steps int) bool {
	v.budget -= steps
	v.hasFailed = v.hasFailed || v.budget < 0
	return !v.hasFailed
}
