package engine

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A branch is one box of a flowchart. Most rules do not apply most of the time, so what a command mainly does is find
// that out. In a flowchart, &&, || and ! are only arrows, and the commonest tests need no call.
type branch struct {
	kind branchKind
	// slot is the variable that is read or set, and index the stat or condition of the character in it.
	slot, index int
	// bits is the stat's bit, or those of this condition and of the others that are asked about before past.
	bits uint64
	// A number from low to high leads to yes, and any other to no. What only acts leads to yes.
	low, high     int64
	yes, no, past *branch
	// code works the number out the long way, or acts.
	code code
	rule *model.About // gets the blame if that fails
}

type branchKind uint8

const (
	ends branchKind = iota
	testsVariable
	testsCondition
	testsStat
	searchesStat // a list, which is nearly always empty
	joins        // a junction, at which nearly always nobody bears a step
	testsCode
	sets
	acts
)

// The two ends of every flowchart.
var passed, notPassed = &branch{}, &branch{}

// follow runs a flowchart, and reports whether it came to passed. It gives up once the command fails or is stopped.
func (x *Execution) follow(b *branch, vars formula.Vars) bool {
	for {
		switch b.kind {
		case ends:
			return b == passed
		case testsVariable:
			b = b.next(vars[b.slot].N)
			continue
		case testsCondition:
			c := x.Character(vars[b.slot].N)
			if c != nil && c.On&b.bits == 0 {
				b = b.past
				continue
			}
			if c != nil {
				b = b.next(formula.Bool(c.Find(b.index) >= 0).N)
				continue
			}
		case testsStat:
			c := x.Character(vars[b.slot].N)
			if c != nil && c.Modified&b.bits == 0 {
				b = b.next(c.Base[b.index].N)
				continue
			}
		case searchesStat:
			c := x.Character(vars[b.slot].N)
			if c != nil && c.Modified&b.bits == 0 && c.Base[b.index] == (formula.Value{}) {
				b = b.no
				continue
			}
		case joins:
			if x.joiners.unborne&b.bits != 0 {
				b = b.no
				continue
			}
		case testsCode, sets, acts:
		}
		v := b.code(x, vars)
		if b.kind == sets {
			vars[b.slot] = v
		}
		if x.flow != running {
			x.blame(b.rule)
			return false
		}
		b = b.next(v.N)
	}
}

func (b *branch) next(n int64) *branch {
	if b.low <= n && n <= b.high {
		return b.yes
	}
	return b.no
}

// A chart draws the flowchart of one rule. It works from the end, so each box is told where it leads.
type chart struct {
	*compiler
	rule *model.About
}

// test draws an expression that is true or false. One that was left out is true.
func (c chart) test(n *formula.Node, yes, no *branch) *branch {
	if n == nil {
		return yes
	}
	switch {
	case n.Op == formula.OpNot:
		return c.test(n.Args[0], no, yes)
	case n.Op == formula.OpAnd:
		return c.test(n.Args[0], c.test(n.Args[1], yes, no), no)
	case n.Op == formula.OpOr:
		return c.test(n.Args[0], yes, c.test(n.Args[1], yes, no))
	case n.Op == formula.OpFormula:
		declared := c.program.Rules.Formulas[n.Index]
		body := inlined(declared, n.Args)
		if body != nil {
			return chart{c.compiler, declared.About}.test(body, yes, no)
		}
	case isTagTest(n):
		for _, condition := range n.Args[0].Value.List() {
			has := []*formula.Node{n.Args[1].Args[0], {Op: formula.OpConst, Value: condition}}
			no = c.simpleTest(&formula.Node{Op: formula.OpHas, Args: has}, yes, no)
		}
		return no
	}
	return c.simpleTest(n, yes, no)
}

// isTagTest reports whether n is any(CONDITIONS, who[#]) of a fixed list, which is how rules ask about a tag.
func isTagTest(n *formula.Node) bool {
	if n.Op != formula.OpAny || !n.Args[0].Op.Fixed() || n.Args[1].Op != formula.OpHas {
		return false
	}
	who, which := n.Args[1].Args[0], n.Args[1].Args[1]
	return who.Op == formula.OpVar && which.Op == formula.OpVar && which.Index == n.Index
}

func (c chart) simpleTest(n *formula.Node, yes, no *branch) *branch {
	b := &branch{kind: testsCode, low: 1, high: math.MaxInt64, yes: yes, no: no, rule: c.rule}
	if isAgainstFixed(n) {
		b.limit(n.Op, n.Args[1].Value.N)
		n = n.Args[0]
	}
	b.code = c.compile(n)
	switch {
	case n.Op == formula.OpVar:
		b.kind, b.slot = testsVariable, n.Index
	case c.program.isStoredStat(n):
		b.kind, b.slot, b.bits, b.index = testsStat, n.Args[0].Index, state.Bit(n.Index), n.Index
	case n.Op == formula.OpIn && n.Args[0].Op == formula.OpVar && c.program.isStoredStat(n.Args[1]):
		list := n.Args[1]
		b.kind, b.slot, b.bits, b.index = searchesStat, list.Args[0].Index, state.Bit(list.Index), list.Index
	case n.Op == formula.OpHas && n.Args[0].Op == formula.OpVar && n.Args[1].Op == formula.OpConst:
		b.askAbout(n.Args[0].Index, n.Args[1].Value.Index())
	case n.Op == formula.OpDetail && n.Args[0].Op == formula.OpVar:
		// While its condition is off a detail is fixed, and so is where it leads.
		condition := n.Args[1].Value.Index()
		has := []*formula.Node{n.Args[0], n.Args[1]}
		return c.simpleTest(&formula.Node{Op: formula.OpHas, Args: has}, b, b.next(c.program.detailWhileOff(condition, n.Index).N))
	}
	return b
}

// isAgainstFixed reports whether n compares a plain value with a fixed one.
func isAgainstFixed(n *formula.Node) bool {
	if !n.Op.Compares() {
		return false
	}
	t, right := n.Args[0].Type, n.Args[1]
	plain := t.Is(formula.Number) || t.Is(formula.Name) || t.Is(formula.Character)
	return plain && right.Op.Fixed() && right.Value == formula.Int(right.Value.N)
}

// limit makes b a comparison with n.
func (b *branch) limit(op formula.Op, n int64) {
	b.low, b.high = n, n
	if op == formula.OpLe || op == formula.OpGt {
		b.low = math.MinInt64
	}
	if op == formula.OpGe || op == formula.OpLt {
		b.high = math.MaxInt64
	}
	if op == formula.OpNe || op == formula.OpLt || op == formula.OpGt {
		b.yes, b.no = b.no, b.yes
	}
}

// askAbout makes b the test of a condition. A run of such tests is passed at once by someone who has none of them.
func (b *branch) askAbout(slot, condition int) {
	b.kind, b.slot, b.index = testsCondition, slot, condition
	b.bits, b.past = state.Bit(condition), b.no
	if b.no.kind == testsCondition && b.no.slot == slot {
		b.bits |= b.no.bits
		b.past = b.no.past
	}
}

// effect draws an effect for a command that nobody records.
func (c chart) effect(n *formula.Node, then *branch) *branch {
	switch {
	case n.Op == formula.OpDo:
		for _, effect := range slices.Backward(n.Args) {
			then = c.effect(effect, then)
		}
		return then
	case n.Op == formula.OpIf:
		return c.test(n.Args[0], c.effect(n.Args[1], then), c.effect(n.Args[2], then))
	case n.Op == formula.OpSet && n.Args[0].Op == formula.OpVar:
		return &branch{kind: sets, slot: n.Args[0].Index, code: c.compile(n.Args[1]), yes: then, no: then, rule: c.rule}
	}
	return c.act(c.compile(n), then)
}

func (c chart) act(do code, then *branch) *branch {
	return &branch{kind: acts, code: do, yes: then, no: then, rule: c.rule}
}

// A test is an expression of the ruleset that is asked too often to be looked up each time.
type test struct {
	start *branch
	cost  int
}

func (c *compiler) test(block *model.About, n *formula.Node) test {
	return test{chart{c, block}.test(n, passed, notPassed), n.Size() + 4}
}

func (x *Execution) passes(t test, vars formula.Vars) bool {
	return x.Spend(t.cost) && x.follow(t.start, vars)
}

// logic compiles a test where its value is wanted.
func (c *compiler) logic(n *formula.Node) code {
	start := chart{compiler: c}.test(n, passed, notPassed)
	return func(x *Execution, vars formula.Vars) formula.Value { return formula.Bool(x.follow(start, vars)) }
}

// A routine is a block's Body, ready to run. It has one flowchart that tells a recorder what it does, and one that
// spends nothing on that. Each is drawn when it is first needed, since one command runs few of a game's blocks.
type routine struct {
	*model.Body
	block *model.About
	cost  int
	// selfSlot is where its frame has the bearer, before the details of any owner.
	selfSlot  int
	junctions []*junction
	// tested is set if whoever runs it has already looked at its when.
	tested          bool
	quiet, recorded atomic.Pointer[branch]
}

// start gives the flowchart that suits an execution. Two goroutines may both draw it, and then either will do.
func (r *routine) start(x *Execution) *branch {
	drawn := &r.quiet
	if x.recorder != nil {
		drawn = &r.recorded
	}
	start := drawn.Load()
	if start == nil {
		start = (&compiler{program: x.Program, quiet: x.recorder == nil}).routine(r)
		drawn.Store(start)
	}
	return start
}

func (c *compiler) routine(r *routine) *branch {
	start, whole := passed, chart{compiler: c}
	for i := len(r.Rules); i >= 0; i-- {
		if i < len(r.Rules) {
			start = chart{c, r.Rules[i].About}.step(r.Rules[i], start)
		}
		if at := slices.IndexFunc(r.junctions, func(j *junction) bool { return j.before == i }); at >= 0 {
			start = whole.junction(r.junctions[at], start)
		}
	}
	start = whole.gate(r, start)
	if r.tested {
		return start
	}
	return whole.test(r.When, start, notPassed)
}

// gate draws what stands between a block's when and its rules: whether it has the uses, the offer, and the spending.
func (c chart) gate(r *routine, start *branch) *branch {
	usesLeft, spends := r.selfSlot+1+formula.DetailUsesLeft, c.compile(r.Spends)
	if spends != nil {
		start = c.act(func(x *Execution, vars formula.Vars) formula.Value {
			x.hooks.spend(r.block, spends(x, vars).N, &vars[usesLeft])
			return done
		}, start)
	}
	if !c.quiet {
		start = c.act(func(x *Execution, vars formula.Vars) formula.Value {
			if x.tracing {
				x.recorder.enter(r, vars)
			}
			return done
		}, start)
	}
	if r.Offer != nil {
		start = c.check(func(x *Execution, vars formula.Vars) bool {
			eval := func(n *formula.Node) formula.Value { return x.eval(r.block, n, vars) }
			unasked := func() bool { return r.Unasked == nil || eval(r.Unasked).True() }
			return x.Decisions.offer(r.block, vars[r.selfSlot].N, r.Offer, eval, unasked)
		}, start, notPassed)
	}
	if spends != nil {
		start = c.check(func(x *Execution, vars formula.Vars) bool {
			return !x.hooks.counted || spends(x, vars).N <= vars[usesLeft].N
		}, start, notPassed)
	}
	return start
}

func (c chart) check(holds func(*Execution, formula.Vars) bool, yes, no *branch) *branch {
	code := func(x *Execution, vars formula.Vars) formula.Value { return formula.Bool(holds(x, vars)) }
	return &branch{kind: testsCode, code: code, low: 1, high: 1, yes: yes, no: no}
}

func stepCost(rule *model.Rule) int { return 1 + rule.When.Size() + rule.Do.Size() }

// step draws a rule, with its loop if it has one.
func (c chart) step(rule *model.Rule, then *branch) *branch {
	if rule.Each == nil {
		return c.test(rule.When, c.firing(rule, then), then)
	}
	list, cost := c.compile(rule.Each), stepCost(rule)
	body := c.test(rule.When, c.firing(rule, passed), passed)
	return c.act(func(x *Execution, vars formula.Vars) formula.Value {
		for _, entry := range list(x, vars).List() {
			x.Spend(cost)
			if !x.OK() {
				break
			}
			vars[rule.EachSlot] = entry
			x.follow(body, vars)
		}
		return done
	}, then)
}

// firing draws what a rule does when it applies.
func (c chart) firing(rule *model.Rule, then *branch) *branch {
	if !rule.Once {
		return c.doing(rule, then)
	}
	if rule.Kind != "let" {
		return c.check(func(x *Execution, _ formula.Vars) bool { return x.rules.laterTarget }, then, c.doing(rule, then))
	}
	// It is worked out for the first target that gets this far.
	slot := rule.Do.Args[0].Index
	keep := c.act(func(x *Execution, vars formula.Vars) formula.Value {
		x.rules.kept = slices.DeleteFunc(x.rules.kept, func(kept keptLet) bool { return kept.let == rule })
		x.rules.kept = append(x.rules.kept, keptLet{rule, vars[slot]})
		return done
	}, then)
	return c.check(func(x *Execution, vars formula.Vars) bool {
		at := slices.IndexFunc(x.rules.kept, func(kept keptLet) bool { return kept.let == rule })
		if at < 0 || !x.rules.laterTarget {
			return false
		}
		vars[slot] = x.rules.kept[at].value
		return true
	}, then, c.doing(rule, keep))
}

func (c chart) doing(rule *model.Rule, then *branch) (start *branch) {
	if c.quiet {
		start = c.effect(rule.Do, then)
	} else {
		do := c.compile(rule.Do)
		start = c.act(func(x *Execution, vars formula.Vars) formula.Value {
			caller, effects := x.recorder.rule, x.recorder.effects
			x.recorder.fire(rule, vars)
			do(x, vars)
			x.recorder.rule, x.recorder.effects = caller, effects
			return done
		}, then)
	}
	return start
}

// inlined gives the body of a small formula as it would read in its caller's frame, or nil if it needs one of its own.
func inlined(f *model.Formula, args []*formula.Node) *formula.Node {
	const largest = 24 // its steps go uncharged
	isComputed := func(arg *formula.Node) bool { return arg == nil || arg.Op != formula.OpVar }
	if len(args) < len(f.Params) || slices.ContainsFunc(args, isComputed) || f.Value.Size() > largest {
		return nil
	}
	for n := range f.Value.All() {
		// Lets and folds write to slots, except for a tag test that is the whole body and so is spelt out.
		if n.Op == formula.OpFormula || n.Op == formula.OpLet || n.Op.Folds() && (n != f.Value || !isTagTest(n)) {
			return nil
		}
	}
	return reslotted(f.Value, args)
}

// reslotted copies an expression, with each param read from the variable that was given for it.
func reslotted(n *formula.Node, args []*formula.Node) *formula.Node {
	if n == nil {
		return nil
	}
	moved := *n
	if n.Op == formula.OpVar && n.Index < len(args) {
		moved.Index = args[n.Index].Index
	}
	moved.Args = make([]*formula.Node, len(n.Args))
	for i, arg := range n.Args {
		moved.Args[i] = reslotted(arg, args)
	}
	return &moved
}
