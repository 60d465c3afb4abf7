package engine

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// deepestInPlace is how many calls may be compiled inside one another.
const deepestInPlace = 12

// value compiles an expression. It is the walker's Eval, done as far as it can be before play.
func (c *compiler) value(n *formula.Node) operand {
	c.workLeft--
	switch {
	case n == nil || !c.isReachable():
		return zero
	case n.Op.Fixed():
		return constant(n.Value)
	case n.Op == formula.OpVar:
		return c.read(n.Index)
	case c.workLeft < 0:
		return c.walk(n)
	case isTest(n):
		yes, no := c.test(n)
		return c.oneOf(outcome{yes, constant(formula.Bool(true))}, outcome{no, zero})
	case n.Op.Folds():
		return c.fold(n)
	case n.Op.Acts():
		return c.effect(n)
	}
	switch n.Op {
	case formula.OpLet:
		defer c.bind(n.Index, c.value(n.Args[0]))()
		return c.value(n.Args[1])
	case formula.OpIf:
		yes, no := c.test(n.Args[0])
		return c.oneOf(c.valueOn(yes, n.Args[1]), c.valueOn(no, n.Args[2]))
	case formula.OpElse:
		first := c.value(n.Args[0])
		isNil, isSome := c.compare(&formula.Node{Op: formula.OpEq, Args: []*formula.Node{n, n}}, first, constant(formula.Nil(n.Type)))
		return c.oneOf(outcome{isSome, first}, c.valueOn(isNil, n.Args[1]))
	case formula.OpFormula:
		return c.formula(n)
	case formula.OpList:
		return c.list(n)
	case formula.OpFill, formula.OpOwnRow:
		return c.text(n)
	default:
		return c.operation(n, c.values(n.Args...)...)
	}
}

// text compiles the filling in of a text, or the making of a row.
func (c *compiler) text(n *formula.Node) operand {
	mayVary := func(part *formula.Node) bool { // a name may change
		return part.Type.Kind == formula.Character || part.Type.Kind == formula.Duration || !c.isConstant(part)
	}
	if n.Op == formula.OpFill && soleText(n) != nil {
		return c.value(soleText(n))
	}
	if !slices.ContainsFunc(n.Args, mayVary) {
		if v, ok := c.workOut(c.walking(n, c.reader.x)); ok {
			return v
		}
	}
	return c.call(c.walking(n, c.x))
}

func (c *compiler) valueOn(p path, n *formula.Node) outcome {
	return c.on(p, func() operand { return c.value(n) })
}

func (c *compiler) values(nodes ...*formula.Node) []operand {
	operands := make([]operand, len(nodes))
	for i, n := range nodes {
		operands[i] = c.value(n)
	}
	return operands
}

// applying gives a function that works out an operation from up to three operands.
func (x *Execution) applying(n *formula.Node, args ...operand) func() formula.Value {
	args = append(args, zero, zero, zero)
	a, b, c := args[0].at, args[1].at, args[2].at
	return func() formula.Value { return x.apply(n, *a, *b, *c) }
}

// operation compiles one that needs all its arguments, and changes nothing.
func (c *compiler) operation(n *formula.Node, args ...operand) operand {
	if areConstant(args...) && c.isAlwaysSame(n, args) {
		if v, ok := c.workOut(c.reader.x.applying(n, args...)); ok {
			return v
		}
	}
	in := instruction{op: opCall, slow: c.x.applying(n, args...)}
	switch {
	case n.Op == formula.OpStat:
		return c.stat(args[0], n.Index, in.slow)
	case n.Op == formula.OpStatNamed && args[1].isConstant && args[1].at.Index() >= 0:
		return c.stat(args[0], args[1].at.Index(), in.slow)
	case (n.Op == formula.OpMin || n.Op == formula.OpMax) && len(args) == 2 && n.Type.Is(formula.Number):
		isLess, isNot := c.branch(instruction{op: opIsLess, a: args[0].at, b: args[1].at})
		if n.Op == formula.OpMax {
			isLess, isNot = isNot, isLess
		}
		return c.oneOf(outcome{isLess, args[0]}, outcome{isNot, args[1]})
	case n.Op == formula.OpCell:
		return operand{at: c.result(in).at, isFew: true}
	case n.Op == formula.OpNeg && n.Type.Is(formula.Number):
		in.op, in.a, in.b, in.index = opAdd, zero.at, args[0].at, -1
	case n.Op == formula.OpActing:
		in.op = opActing
	case n.Op == formula.OpLen:
		in.op, in.a = opLen, args[0].at
	case (n.Op == formula.OpAdd || n.Op == formula.OpSub) && n.Type.Is(formula.Number):
		if args[1].isSameAs(zero) {
			return args[0]
		}
		in.op, in.a, in.b, in.index = opAdd, args[0].at, args[1].at, 1
		if n.Op == formula.OpSub {
			in.index = -1
		}
	}
	return c.result(in)
}

// workOut gives a constant, unless working it out fails. That is then left to happen in play, if play gets so far.
func (c *compiler) workOut(f func() formula.Value) (operand, bool) {
	var v formula.Value
	c.reader.spent = 0
	err := c.reader.try(func() { v = f() })
	c.workLeft -= c.reader.spent
	return constant(v), err == nil
}

// stat compiles the reading of one that may change.
func (c *compiler) stat(who operand, index int, slow func() formula.Value) operand {
	in, stat := instruction{op: opCall, a: who.at, index: index, slow: slow}, &c.x.Program.stats[index]
	switch isPlain := c.isUnmodified(who, index); {
	case isPlain && stat.stored:
		in.op = opBase
	case stat.stored:
		in.op = opStat
	case isPlain && c.character(who) != nil && stat.Value != nil && stat.Min == nil && stat.Max == nil && c.depth < deepestInPlace:
		defer c.enter(stat.About, stat.Slots, who)()
		return c.value(stat.Value)
	}
	return c.result(in)
}

// enter begins on a formula, whose first locals are some operands. The function that it returns goes back to the caller.
func (c *compiler) enter(about *model.About, slots int, args ...operand) (leave func()) {
	locals, rule := c.locals, c.rule
	c.locals, c.rule = zeros(max(slots, len(args))), about
	copy(c.locals, args)
	c.depth++
	return func() {
		c.locals, c.rule = locals, rule
		c.depth--
	}
}

// formula compiles a call in place or, if it is long and some of its arguments are worth knowing, as a site.
func (c *compiler) formula(n *formula.Node) operand {
	f := c.x.Program.Rules.Formulas[n.Index]
	if c.depth >= deepestInPlace {
		return c.walk(n)
	}
	defer c.enterFormula(n)()
	frame := slices.Clone(c.locals)
	s := c.newCallSite(frame, slotsReadBy(f.Value), func(c *compiler, frame []operand) operand {
		c.locals, c.rule = frame, f.About
		return c.value(f.Value)
	})
	if len(s.keys) == 0 || f.Value.Size() < 30 {
		return c.value(f.Value)
	}
	return c.call(c.running(s, f.About))
}

// running gives a function that runs a site, as a call from where the compiler now is.
func (c *compiler) running(s *callSite, called *model.About) func() formula.Value {
	x, depth := c.x, c.depth
	return func() formula.Value {
		x.depth += depth
		x.descend(4)
		v := s.run()
		x.blame(called)
		x.depth -= depth + 1
		return v
	}
}

// enterFormula is enter for a call.
func (c *compiler) enterFormula(n *formula.Node) (leave func()) {
	f, args := c.x.Program.Rules.Formulas[n.Index], c.values(n.Args...)
	leave = c.enter(f.About, f.Slots)
	for i, param := range f.Params {
		if isGivenIn(n, i) {
			c.locals[param.Slot] = args[i]
		} else {
			c.locals[param.Slot] = c.value(param.Default)
		}
	}
	return leave
}

// isTest reports whether an operation is best compiled as a choice of paths.
func isTest(n *formula.Node) bool {
	tests := []formula.Op{formula.OpNot, formula.OpAnd, formula.OpOr, formula.OpAny, formula.OpAll, formula.OpHas, formula.OpIn}
	return n.Op.Compares() || slices.Contains(tests, n.Op)
}

// test compiles an expression that is true or false. One that was left out is true.
func (c *compiler) test(n *formula.Node) (yes, no path) {
	c.workLeft--
	switch {
	case n == nil || !c.isReachable():
		return c.known(true)
	case c.workLeft < 0:
		return c.isTrue(c.value(n))
	case n.Op.Compares():
		return c.compare(n, c.value(n.Args[0]), c.value(n.Args[1]))
	}
	switch n.Op {
	case formula.OpNot:
		no, yes = c.test(n.Args[0])
		return yes, no
	case formula.OpAnd:
		c.path, no = c.test(n.Args[0])
		yes, notSecond := c.test(n.Args[1])
		return yes, c.join(no, notSecond)
	case formula.OpOr:
		yes, c.path = c.test(n.Args[0])
		second, no := c.test(n.Args[1])
		return c.join(yes, second), no
	case formula.OpAny, formula.OpAll:
		return c.quantifier(n)
	case formula.OpHas:
		return c.has(n, c.value(n.Args[0]), c.value(n.Args[1]))
	case formula.OpIn:
		entry, list := c.value(n.Args[0]), c.value(n.Args[1])
		if areConstant(entry, list) || list.isSameAs(zero) {
			return c.known(list.at.Contains(*entry.at))
		}
		return c.branch(instruction{op: opIsIn, a: entry.at, b: list.at})
	case formula.OpFormula:
		if c.depth < deepestInPlace {
			defer c.enterFormula(n)()
			return c.test(c.x.Program.Rules.Formulas[n.Index].Value)
		}
	default:
	}
	return c.isTrue(c.value(n))
}

func (c *compiler) isTrue(o operand) (yes, no path) {
	if o.isConstant {
		return c.known(*o.at != formula.Value{})
	}
	return c.branch(instruction{op: opIsTrue, a: o.at})
}

func (c *compiler) has(n *formula.Node, who, condition operand) (yes, no path) {
	if !condition.isConstant || condition.at.Index() < 0 || who.isConstant && c.isAlwaysSame(n, []operand{who, condition}) {
		return c.isTrue(c.operation(n, who, condition))
	}
	return c.branch(instruction{op: opHas, a: who.at, index: condition.at.Index(), slow: c.x.applying(n, who, condition)})
}

func (c *compiler) compare(n *formula.Node, a, b operand) (yes, no path) {
	isWhole := func(t formula.Type) bool {
		return t.Is(formula.Number) || t.Is(formula.Flag) || t.Is(formula.Character) || t.Is(formula.Name) && t.Set != nil && !t.Set.Open
	}
	isEquality := n.Op == formula.OpEq || n.Op == formula.OpNe
	switch {
	case areConstant(a, b):
		return c.isTrue(c.operation(n, a, b))
	case isEquality && b.isSameAs(zero):
		no, yes = c.isTrue(a)
	case !isWhole(n.Args[0].Type) || !isWhole(n.Args[1].Type):
		return c.isTrue(c.operation(n, a, b))
	case isEquality:
		yes, no = c.branch(instruction{op: opIsEqual, a: a.at, b: b.at})
	case n.Op == formula.OpLt || n.Op == formula.OpGe:
		yes, no = c.branch(instruction{op: opIsLess, a: a.at, b: b.at})
	default:
		yes, no = c.branch(instruction{op: opIsLess, a: b.at, b: a.at})
	}
	if n.Op == formula.OpNe || n.Op == formula.OpGe || n.Op == formula.OpLe {
		return no, yes
	}
	return yes, no
}

// quantifier compiles any and all.
func (c *compiler) quantifier(n *formula.Node) (yes, no path) {
	var decided []path
	c.each(c.value(n.Args[0]), n.Index, n.Args[1:], func() {
		decides, goesOn := c.test(n.Args[1])
		if n.Op == formula.OpAll {
			decides, goesOn = goesOn, decides
		}
		c.path, decided = goesOn, append(decided, decides)
	})
	if n.Op == formula.OpAll {
		return c.path, c.join(decided...)
	}
	return c.join(decided...), c.path
}

// fold compiles the other operations that go through a list.
func (c *compiler) fold(n *formula.Node) operand {
	list := c.value(n.Args[0])
	if folded, ok := c.constantFold(n, list); ok {
		return folded
	}
	each := func(body func()) { c.each(list, n.Index, n.Args[1:], body) }
	switch n.Op {
	case formula.OpFind:
		var found []outcome
		each(func() {
			yes, no := c.test(n.Args[1])
			c.path, found = no, append(found, outcome{yes, c.read(n.Index)})
		})
		return c.oneOf(append(found, outcome{c.path, zero})...)
	case formula.OpMap:
		return c.collect(n, func(add func(operand)) { each(func() { add(c.value(n.Args[1])) }) })
	case formula.OpFilter:
		return c.collect(n, func(add func(operand)) {
			each(func() { c.when(n.Args[1], func() { add(c.read(n.Index)) }) })
		})
	case formula.OpCount, formula.OpSum:
		sum, plus := variable(), &formula.Node{Op: formula.OpAdd, Type: n.Type, Args: n.Args}
		c.copy(sum, zero)
		each(func() { c.copy(sum, c.operation(plus, sum, c.value(n.Args[1]))) })
		return sum
	default:
		return c.best(n, list, each)
	}
}

// when compiles something that is done only if a test is true.
func (c *compiler) when(test *formula.Node, compile func()) {
	var no path
	if c.path, no = c.test(test); c.isReachable() {
		compile()
	}
	c.path = c.join(c.path, no)
}

// constantFold works out a fold now, if its body is constant for each entry.
func (c *compiler) constantFold(n *formula.Node, list operand) (operand, bool) {
	if !list.isConstant || !c.isReachable() {
		return zero, false
	}
	defer c.bind(n.Index, zero)()
	scores := map[formula.Value]formula.Value{}
	for _, entry := range list.at.List() {
		c.locals[n.Index] = constant(entry)
		if !c.isConstant(n.Args[1]) {
			return zero, false
		}
		scores[entry] = *c.value(n.Args[1]).at
	}
	return c.workOut(func() formula.Value {
		return c.reader.x.Fold(n, list.at.List(), func(entry formula.Value) formula.Value { return scores[entry] })
	})
}

// best compiles least and greatest. The first of those that tie wins.
func (c *compiler) best(n *formula.Node, list operand, each func(body func())) operand {
	x, best, wanted := c.x, variable(), map[formula.Op]int{formula.OpLeast: -1, formula.OpGreatest: 1}[n.Op]
	if score := n.Args[1]; score.Op == formula.OpStat && score.Type.Is(formula.Number) && score.Args[0].Op == formula.OpVar && score.Args[0].Index == n.Index {
		return c.call(func() formula.Value { return x.bestByStat(n, list.at.List(), wanted) })
	}
	var record formula.Value
	isBegun := variable()
	c.copy(isBegun, zero)
	each(func() {
		score, entry := c.value(n.Args[1]).at, c.read(n.Index).at
		c.call(func() formula.Value {
			if isBegun.at.N == 0 || formula.Compare(*score, record) == wanted {
				*best.at, record, isBegun.at.N = *entry, *score, 1
			}
			return done
		})
	})
	some, none := c.isTrue(list)
	return c.oneOf(outcome{some, best}, c.on(none, func() operand { return c.call(func() formula.Value { return x.NoEntry(n) }) }))
}

// bestByStat works out a least or greatest that goes by one stat, which is how most tactics pick their target.
func (x *Execution) bestByStat(n *formula.Node, characters []formula.Value, wanted int) (best formula.Value) {
	if len(characters) == 0 {
		return x.NoEntry(n)
	}
	x.Spend(4 * len(characters))
	var record int64
	for i, who := range characters {
		if score := x.Stats.Get(who.N, n.Args[1].Index).N; i == 0 || cmp.Compare(score, record) == wanted {
			best, record = who, score
		}
	}
	return best
}

func (c *compiler) list(n *formula.Node) operand {
	entries := c.values(n.Args...)
	if areConstant(entries...) {
		values := make([]formula.Value, len(entries))
		for i, entry := range entries {
			values[i] = *entry.at
		}
		return constant(c.x.lists.Copy(values, n.Type))
	}
	return c.collect(n, func(add func(operand)) {
		for _, entry := range entries {
			add(entry)
		}
	})
}

// collect compiles the making of a list, from the entries that fill adds. Most come out as they did last time, and need no memory.
func (c *compiler) collect(n *formula.Node, fill func(add func(operand))) operand {
	x, entries := c.x, new([]formula.Value)
	c.do(func() { *entries = (*entries)[:0] })
	fill(func(entry operand) {
		c.call(func() formula.Value {
			*entries = append(*entries, *entry.at)
			return done
		})
	})
	var last formula.Value
	return c.call(func() formula.Value {
		if !slices.Equal(*entries, last.List()) {
			last = x.lists.Copy(*entries, n.Type)
		}
		return last
	})
}
