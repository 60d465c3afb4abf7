package engine

import (
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A branch is one box of a flowchart: it reads a value, perhaps keeps it, and goes one way or the other by it. Most rules
// do not apply most of the time, so what a command mainly does is find that out. In a flowchart, &&, ||, ! and ?: are only
// arrows, and the commonest readings need no call.
//
// It is kept to 64 bytes, one line of the processor's cache, since fetching boxes is most of what following them costs.
// A number that is too large for its field makes a box that runs code.
type branch struct {
	kind branchKind
	// slot is the variable that is read, and index the stat or column of what is in it, or else a fixed number.
	slot, index int16
	// into is the variable that keeps the value, or -1.
	into int32
	// A value that is not kept leads to yes if it is limit or, with orLess, below it. A text or a list counts as 1, unless
	// it is empty.
	limit   int16
	orLess  bool
	yes, no *branch
	// bits is the stat's bit, or those of the conditions or junctions that are asked about.
	bits  uint64
	table *formula.Set
	// code works the value out the long way, or acts.
	code code
	rule *model.About // gets the blame if that fails
}

type branchKind uint8

const (
	runsCode branchKind = iota
	readsFixed
	readsVariable
	readsBase
	readsCell
	mayHave   // leads to no if a character surely has none of some conditions
	mayJoin   // leads to no if surely nobody bears a step at some junctions
	ends      // with its fixed number
	givesLast // ends with the value that was last read
)

// The ends of flowcharts.
var (
	passed    = &branch{kind: ends, index: 1}
	notPassed = &branch{kind: ends}
	given     = &branch{kind: givesLast}
)

// follow runs a flowchart to an end. It gives up, with the zero value, once the command fails or is stopped.
//
// The kinds are tested one by one. A switch on b.kind would jump through a table, which processors foresee far less well.
func (x *Execution) follow(b *branch, vars formula.Vars) (v formula.Value) {
	for {
		switch kind := b.kind; { //nolint:staticcheck // see above
		case kind == runsCode:
		case kind == readsVariable:
			v = vars[b.slot]
			b = b.after(v, vars)
			continue
		case kind == readsBase:
			c := x.Character(vars[b.slot].N)
			if c != nil && c.Modified&b.bits == 0 {
				v = c.Base[b.index]
				b = b.after(v, vars)
				continue
			}
		case kind == ends:
			return formula.Int(int64(b.index))
		case kind == mayJoin:
			b = b.either(b.bits&^x.joiners.unborne != 0)
			continue
		case kind == mayHave:
			c := x.Character(vars[b.slot].N)
			b = b.either(c == nil || c.On&b.bits != 0)
			continue
		case kind == readsCell:
			row := vars[b.slot]
			if row.N != 0 {
				v = b.table.CellsOf(row)[b.index]
				b = b.after(v, vars)
				continue
			}
		case kind == readsFixed:
			v = formula.Int(int64(b.index))
			b = b.after(v, vars)
			continue
		case kind == givesLast:
			return v
		}
		v = b.code(x, vars)
		if x.flow != running {
			x.blame(b.rule)
			return formula.Value{}
		}
		b = b.after(v, vars)
	}
}

// after keeps what was read, if it is wanted, and gives the box that it leads to.
func (b *branch) after(v formula.Value, vars formula.Vars) *branch {
	if b.into >= 0 {
		vars[b.into] = v
		return b.yes
	}
	n := v.N
	if n == 0 && v != formula.Int(0) {
		n = 1
	}
	return b.next(n)
}

func (b *branch) next(n int64) *branch {
	return b.either(n == int64(b.limit) || b.orLess && n < int64(b.limit))
}

func (b *branch) either(yes bool) *branch {
	if yes {
		return b.yes
	}
	return b.no
}

// isSmall reports whether a number fits in a box, even if 1 is taken from it.
func isSmall[N int | int64](n N) bool { return math.MinInt16 < n && n <= math.MaxInt16 }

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
	case n.Op == formula.OpIf:
		return c.test(n.Args[0], c.test(n.Args[1], yes, no), c.test(n.Args[2], yes, no))
	case n.Op == formula.OpLet:
		return c.value(n.Args[0], n.Index, c.test(n.Args[1], yes, no))
	case n.Op == formula.OpIn && isFree(n.Args[0]) && isReading(n.Args[1]), n.Op == formula.OpAny && isReading(n.Args[0]):
		return c.unlessEmpty(n, yes, no)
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

// isFree reports whether n is a variable or a fixed value, so that working it out can neither fail nor be seen.
func isFree(n *formula.Node) bool { return n.Op == formula.OpVar || n.Op.Fixed() }

// isReading reports whether n is a variable, or a stat or a cell of one.
func isReading(n *formula.Node) bool {
	return n.Op == formula.OpVar || (n.Op == formula.OpStat || n.Op == formula.OpCell) && n.Args[0].Op == formula.OpVar
}

// unlessEmpty draws a search of a list, which is nearly always empty.
func (c chart) unlessEmpty(search *formula.Node, yes, no *branch) *branch {
	list := search.Args[0]
	if search.Op == formula.OpIn {
		list = search.Args[1]
	}
	return c.reading(list, c.reading(search, yes, no), no)
}

// reading draws the one box that works out n, and leads to yes unless that is zero or empty.
//
//nolint:gosec // isSmall has seen that they fit
func (c chart) reading(n *formula.Node, yes, no *branch) *branch {
	b := &branch{into: -1, yes: no, no: yes, rule: c.rule}
	switch {
	case n.Op.Fixed() && n.Value == formula.Int(n.Value.N) && isSmall(n.Value.N):
		b.kind, b.index = readsFixed, int16(n.Value.N)
		return b
	case n.Op == formula.OpVar && isSmall(n.Index):
		b.kind, b.slot = readsVariable, int16(n.Index)
		return b
	case !isReading(n) || !isSmall(n.Index) || !isSmall(n.Args[0].Index):
	case n.Op == formula.OpCell:
		b.kind, b.slot, b.index, b.table = readsCell, int16(n.Args[0].Index), int16(n.Index), n.Args[0].Type.Set
	case c.program.isStoredStat(n):
		b.kind, b.slot, b.index, b.bits = readsBase, int16(n.Args[0].Index), int16(n.Index), state.Bit(n.Index)
	}
	b.code = c.compile(n)
	return b
}

func (c chart) simpleTest(n *formula.Node, yes, no *branch) *branch {
	if n.Op == formula.OpHas && n.Args[1].Op == formula.OpConst {
		return c.unlessOff(n, c.reading(n, yes, no), no)
	}
	if !isAgainstFixed(n) && !isAgainstNothing(n) || !isSmall(n.Args[1].Value.N) {
		return c.reading(n, yes, no)
	}
	read, fixed := n.Args[0], int16(n.Args[1].Value.N) //nolint:gosec // it is small
	if read.Op == formula.OpLen && fixed == 0 {        // which cannot tell one entry from many
		read = read.Args[0]
	}
	b := c.reading(read, no, yes)
	b.compare(n.Op, fixed)
	if read.Op == formula.OpDetail && isAgainstFixed(n) {
		// While its condition is off a detail is fixed, and so is where it leads.
		off := c.program.detailWhileOff(read.Args[1].Value.Index(), read.Index)
		return c.unlessOff(read, b, b.next(off.N))
	}
	return b
}

// isAgainstNothing reports whether n asks if some text or dice is empty.
func isAgainstNothing(n *formula.Node) bool {
	if n.Op != formula.OpEq && n.Op != formula.OpNe {
		return false
	}
	t, right := n.Args[0].Type, n.Args[1]
	return (t.Is(formula.Text) || t.Is(formula.Dice)) && right.Op.Fixed() && right.Value == formula.Value{}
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

// compare makes b lead to yes if its value stands so to n.
func (b *branch) compare(op formula.Op, n int16) {
	b.limit, b.orLess = n, op != formula.OpEq && op != formula.OpNe
	if op == formula.OpLt || op == formula.OpGe {
		b.limit--
	}
	if op == formula.OpNe || op == formula.OpGt || op == formula.OpGe {
		b.yes, b.no = b.no, b.yes
	}
}

// unlessOff takes someone who lacks a condition past the box that asks about it, and past any run of such boxes.
func (c chart) unlessOff(n *formula.Node, ask, off *branch) *branch {
	who := n.Args[0]
	if who.Op != formula.OpVar || !isSmall(who.Index) {
		return ask
	}
	b := &branch{kind: mayHave, slot: int16(who.Index), bits: state.Bit(n.Args[1].Value.Index()), yes: ask, no: off} //nolint:gosec // it is small
	if off.kind == mayHave && off.slot == b.slot {
		b.bits |= off.bits
		b.no = off.no
	}
	return b
}

// value draws an expression whose value is kept in a variable or, if into is -1, is left for the end that follows.
func (c chart) value(n *formula.Node, into int, then *branch) *branch {
	switch n.Op { //nolint:exhaustive // the rest are one box each
	case formula.OpIf:
		return c.test(n.Args[0], c.value(n.Args[1], into, then), c.value(n.Args[2], into, then))
	case formula.OpLet:
		return c.value(n.Args[0], n.Index, c.value(n.Args[1], into, then))
	case formula.OpNot, formula.OpAnd, formula.OpOr:
		return c.test(n, c.value(truth(true), into, then), c.value(truth(false), into, then))
	case formula.OpCall:
		if c.quiet && c.program.isHollow(n) {
			return c.hollowCall(n, into, then)
		}
	}
	if n.Op == formula.OpVar && n.Index == into {
		return then
	}
	return c.keeping(n, into, then)
}

// keeping is value in one box.
func (c chart) keeping(n *formula.Node, into int, then *branch) *branch {
	b := c.reading(n, then, then)
	b.into = int32(into) //nolint:gosec // no frame is that large
	if b.kind == readsFixed && then == given {
		b.kind = ends
	}
	return b
}

func truth(is bool) *formula.Node { return &formula.Node{Op: formula.OpConst, Value: formula.Bool(is)} }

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
	case n.Op == formula.OpLet:
		return c.value(n.Args[0], n.Index, c.effect(n.Args[1], then))
	case n.Op == formula.OpSet && n.Args[0].Op == formula.OpVar:
		return c.value(n.Args[1], n.Args[0].Index, then)
	case n.Op == formula.OpTell, n.Op == formula.OpSay && riskyParts(n.Args[0]) == nil:
		return then
	}
	return c.value(n, -1, then)
}

func (c chart) act(do code, then *branch) *branch {
	return &branch{code: do, into: -1, yes: then, no: then, rule: c.rule}
}

// A flowchart is an expression of the ruleset that is wanted too often to be looked up each time.
type flowchart struct {
	start *branch
	cost  int
}

func (c *compiler) test(block *model.About, n *formula.Node) flowchart {
	return flowchart{chart{c, block}.test(n, passed, notPassed), n.Size() + 4}
}

func (x *Execution) passes(t flowchart, vars formula.Vars) bool {
	return x.Spend(t.cost) && x.follow(t.start, vars).True()
}

// charted compiles an expression that chooses among others.
func (c *compiler) charted(n *formula.Node) code {
	start := chart{compiler: c}.value(n, -1, given)
	return func(x *Execution, vars formula.Vars) formula.Value { return x.follow(start, vars) }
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
