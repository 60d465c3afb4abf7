package engine

import (
	"slices"
	"sync/atomic"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A folder works out in advance what it can of an expression, given what some of its variables stand for.
type folder struct {
	rules *model.Ruleset
	// known has, by slot, the fixed value or the other variable to read instead.
	known map[int]*formula.Node
	// inFormula is set within a call that is being worked out. Its own calls are left, since they might never end.
	inFormula bool
}

func fixedAt(n *formula.Node, v formula.Value) *formula.Node {
	return &formula.Node{Op: formula.OpConst, Type: n.Type, Value: v, At: n.At}
}

func isKnown(n *formula.Node) bool { return n != nil && n.Op.Fixed() }

// fold gives a copy of n that does the same, and fails where it would. n may be nil.
func (f folder) fold(n *formula.Node) *formula.Node {
	if n == nil {
		return nil
	}
	if n.Op == formula.OpVar && f.known[n.Index] != nil {
		return f.known[n.Index]
	}
	folded := *n
	folded.Args = slices.Clone(n.Args)
	for i, arg := range n.Args {
		if i == 1 && isKnown(folded.Args[0]) {
			if rest := f.afterFixed(n, folded.Args[0]); rest != nil {
				return rest
			}
		}
		folded.Args[i] = f.fold(arg)
	}
	if len(n.Args) == 0 || slices.ContainsFunc(folded.Args, func(arg *formula.Node) bool { return !isKnown(arg) }) {
		return &folded
	}
	if n.Op == formula.OpFormula {
		return f.call(&folded)
	}
	if n.Op.Pure() && !n.Op.Folds() {
		v, ok, err := formula.Constant(&folded, 0)
		if ok && err == nil {
			return fixedAt(n, v)
		}
	}
	return &folded
}

// afterFixed gives what is left of an operation that is settled by its first argument, or nil for any other.
func (f folder) afterFixed(n, first *formula.Node) *formula.Node {
	isTrue := first.Value.True()
	switch {
	case n.Op == formula.OpIf && !isTrue:
		return f.fold(n.Args[2])
	case n.Op == formula.OpIf, n.Op == formula.OpAnd && isTrue, n.Op == formula.OpOr && !isTrue:
		return f.fold(n.Args[1])
	case n.Op == formula.OpAnd, n.Op == formula.OpOr:
		return first
	case n.Op == formula.OpLet && !slices.Contains(variablesSet(n.Args[1].All()), n.Index):
		f.known[n.Index] = first
		defer delete(f.known, n.Index)
		return f.fold(n.Args[1])
	}
	return nil
}

// call works out a formula whose arguments are all fixed, if it reads nothing else.
func (f folder) call(n *formula.Node) *formula.Node {
	const largest = 200
	declared := f.rules.Formulas[n.Index]
	if f.inFormula || len(n.Args) < len(declared.Params) || declared.Value.Size() > largest {
		return n
	}
	result := withArguments(f.rules, declared, n.Args)
	if isKnown(result) {
		return fixedAt(n, result.Value)
	}
	return n
}

// withArguments gives a formula's body with its params read from some arguments.
func withArguments(rules *model.Ruleset, declared *model.Formula, args []*formula.Node) *formula.Node {
	inner := folder{rules: rules, known: map[int]*formula.Node{}, inFormula: true}
	for i, p := range declared.Params {
		inner.known[p.Slot] = args[i]
	}
	return inner.fold(declared.Value)
}

// inlined gives the body of a small formula as it would read in its caller's frame, or nil if it needs one of its own.
func inlined(rules *model.Ruleset, call *formula.Node) *formula.Node {
	const largest = 24 // its steps go uncharged
	f := rules.Formulas[call.Index]
	isComputed := func(arg *formula.Node) bool { return arg == nil || !isFree(arg) }
	if len(call.Args) < len(f.Params) || slices.ContainsFunc(call.Args, isComputed) || f.Value.Size() > largest {
		return nil
	}
	for n := range f.Value.All() {
		// Lets and folds write to slots, except for a tag test that is the whole body and so is spelt out.
		if n.Op == formula.OpFormula || n.Op == formula.OpLet || n.Op.Folds() && (n != f.Value || !isTagTest(n) || call.Args[0].Op.Fixed()) {
			return nil
		}
	}
	return withArguments(rules, f, call.Args)
}

// block folds the rules of an action. A let that comes to a fixed value is known from there on, if nothing else sets it.
func (f folder) block(r *routine) *routine {
	body := *r.Body
	body.When, body.Rules = f.fold(body.When), nil
	for _, rule := range r.Rules {
		folded := *rule
		folded.Each, folded.When, folded.Do = f.fold(rule.Each), f.fold(rule.When), f.fold(rule.Do)
		body.Rules = append(body.Rules, &folded)
		if rule.Kind == "let" && rule.When == nil && isKnown(folded.Do.Args[1]) && r.timesSet(rule.Do.Args[0].Index) == 1 {
			f.known[rule.Do.Args[0].Index] = folded.Do.Args[1]
		}
	}
	return &routine{Body: &body, block: r.block, junctions: r.junctions}
}

// rowParam gives the param, if any, that is a row of a table and has many of its cells read in some expressions.
func rowParam(params []*model.Param, roots ...*formula.Node) *model.Param {
	const fewestReadings, mostRows = 4, 2000
	readings := map[int]int{}
	for n := range (&formula.Node{Args: roots}).All() {
		if n.Op == formula.OpCell && isReading(n) {
			readings[n.Args[0].Index]++
		}
	}
	for _, p := range params {
		if readings[p.Slot] >= fewestReadings && len(p.Type.Set.Members) <= mostRows {
			return p
		}
	}
	return nil
}

// byRow gives a flowchart that goes on to one drawn for just the row that a param has, when that row is first met. A rule
// that serves a whole table mostly asks what kind of row it has, and then need not. A row of someone's own goes to general.
func (c *compiler) byRow(row *model.Param, general *branch, draw func(*compiler, folder) *branch) *branch {
	if row == nil || len(row.Type.Set.Members) == 0 {
		return general
	}
	drawn, slot := make([]atomic.Pointer[branch], len(row.Type.Set.Members)), row.Slot
	return chart{compiler: c}.act(func(x *Execution, vars formula.Vars) formula.Value {
		at := vars[slot].Index()
		if at < 0 {
			return x.follow(general, vars)
		}
		start := drawn[at].Load()
		if start == nil {
			known := map[int]*formula.Node{slot: {Op: formula.OpConst, Type: row.Type, Value: vars[slot]}}
			start = draw(&compiler{program: x.Program, quiet: true}, folder{rules: x.Program.Rules, known: known})
			drawn[at].Store(start)
		}
		return x.follow(start, vars)
	}, given)
}

// formulaChart draws the body of a formula.
func (c *compiler) formulaChart(declared *model.Formula) flowchart {
	general := chart{compiler: c}.value(declared.Value, -1, given)
	start := c.byRow(rowParam(declared.Params, declared.Value), general, func(c *compiler, f folder) *branch {
		return chart{compiler: c}.value(f.fold(declared.Value), -1, given)
	})
	return flowchart{start, declared.Value.Size() + 4}
}

// actionChart draws a block for a command that nobody records.
func (c *compiler) actionChart(r *routine) *branch {
	roots := []*formula.Node{r.When}
	for _, rule := range r.Rules {
		roots = append(roots, rule.Each, rule.When, rule.Do)
	}
	row := rowParam(r.params, roots...)
	if row != nil && (r.timesSet(row.Slot) > 0 || slices.ContainsFunc(r.Rules, func(rule *model.Rule) bool { return rule.Once })) {
		row = nil
	}
	return c.byRow(row, c.routine(r), func(c *compiler, f folder) *branch { return c.routine(f.block(r)) })
}
