package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/whole"
	"github.com/houserule-dev/houserule/lang/words"
)

// Vars is the frame of slots that a block's variables live in.
type Vars []Value

// A Run is one evaluation in progress. It keeps the budget and the first failure.
type Run interface {
	// Fail records an error.
	Fail(error)
	// Spend charges steps to the budget, and reports whether work may go on.
	Spend(steps int) bool
}

// A Closure is a compiled expression, which any number of runs can share. When it fails it tells the run and gives
// the zero Value, so a caller looks for failure once, before it acts on the result.
type Closure[R Run] func(R, Vars) Value

// A Compiler compiles any node. For an operation on values alone it calls its own Pure.
type Compiler[R Run] func(*Node) Closure[R]

// Pure compiles an operation on values alone. Any other is the Compiler's own to know.
func (compile Compiler[R]) Pure(n *Node) Closure[R] {
	switch n.Op {
	case OpConst, OpOption:
		v := n.Value
		return func(R, Vars) Value { return v }
	case OpVar:
		slot := n.Index
		return func(_ R, vars Vars) Value { return vars[slot] }
	case OpLet:
		slot, value, body := n.Index, compile(n.Args[0]), compile(n.Args[1])
		return func(run R, vars Vars) Value {
			vars[slot] = value(run, vars)
			return body(run, vars)
		}
	case OpNot, OpAnd, OpOr, OpIf, OpElse:
		return compile.logic(n)
	case OpEq, OpNe, OpLt, OpLe, OpGt, OpGe:
		return compile.comparison(n)
	case OpNeg, OpFloor, OpCeil, OpRound, OpAbs:
		return compile.unary(n)
	case OpAdd, OpSub, OpMul, OpDiv, OpMod, OpPow:
		return compile.arithmetic(n)
	case OpMin, OpMax:
		return compile.extreme(n)
	case OpCell:
		return compile.cell(n)
	case OpLookup:
		return compile.lookup(n)
	case OpRowStat:
		return compile.rowStat(n)
	case OpOwnRow:
		return compile.ownRow(n)
	default:
		return compile.overList(n)
	}
}

// An operand is a closure or, so as to need no call, the slot of a variable.
type operand[R Run] struct {
	code Closure[R]
	slot int
}

func (compile Compiler[R]) operand(n *Node) operand[R] {
	if n.Op == OpVar {
		return operand[R]{slot: n.Index}
	}
	return operand[R]{code: compile(n)}
}

func (o operand[R]) of(run R, vars Vars) Value {
	if o.code == nil {
		return vars[o.slot]
	}
	return o.code(run, vars)
}

func (compile Compiler[R]) logic(n *Node) Closure[R] {
	a := compile.operand(n.Args[0])
	if n.Op == OpNot {
		return func(run R, vars Vars) Value { return Value{N: a.of(run, vars).N ^ 1} }
	}
	b := compile.operand(n.Args[1])
	switch n.Op {
	case OpAnd:
		return func(run R, vars Vars) Value { return Bool(a.of(run, vars).True() && b.of(run, vars).True()) }
	case OpOr:
		return func(run R, vars Vars) Value { return Bool(a.of(run, vars).True() || b.of(run, vars).True()) }
	case OpElse:
		none := Nil(n.Type)
		return func(run R, vars Vars) Value {
			v := a.of(run, vars)
			if v != none {
				return v
			}
			return b.of(run, vars)
		}
	default:
		c := compile.operand(n.Args[2])
		return func(run R, vars Vars) Value {
			if a.of(run, vars).True() {
				return b.of(run, vars)
			}
			return c.of(run, vars)
		}
	}
}

func (compile Compiler[R]) cell(n *Node) Closure[R] {
	set, row, column := n.Args[0].Type.Set, compile.operand(n.Args[0]), n.Index
	if member := n.Args[0]; member.Op.Fixed() && member.Value.N != 0 {
		v := set.CellsOf(member.Value)[column]
		return func(R, Vars) Value { return v }
	}
	return func(run R, vars Vars) Value {
		member := row.of(run, vars)
		if member.N == 0 {
			run.Fail(noRow(n))
			return Value{}
		}
		return set.CellsOf(member)[column]
	}
}

func noRow(cell *Node) error {
	return fmt.Errorf("there is no %s here to read %s from; test that it is not nil first", words.Spaced(cell.Args[0].Type.Set.Name), cell.Name)
}

func (compile Compiler[R]) lookup(n *Node) Closure[R] {
	set, key := n.Type.Set, compile(n.Args[0])
	return func(run R, vars Vars) Value {
		k := key(run, vars).N
		run.Spend(len(set.Members) / 4)
		for i := range set.Members {
			if row := &set.Members[i]; row.From <= k && k <= row.To {
				return Nth(i)
			}
		}
		run.Fail(fmt.Errorf("the table %s has no row for %d; add one, or widen a from or a to", set.Name, k))
		return Value{}
	}
}

func (compile Compiler[R]) ownRow(n *Node) Closure[R] {
	name, cells := compile(n.Args[0]), make([]Closure[R], len(n.Args)-1)
	for i, cell := range n.Args[1:] {
		cells[i] = compile(cell)
	}
	return func(run R, vars Vars) Value {
		text := strings.Join(strings.Fields(words.Line(name(run, vars).Text())), " ")
		if text == "" {
			run.Fail(errUnnamedRow)
		}
		values := make([]Value, len(cells))
		for i, cell := range cells {
			values[i] = cell(run, vars)
		}
		return OwnRow(text, slices.Clip(values))
	}
}

func (compile Compiler[R]) rowStat(n *Node) Closure[R] {
	row, stats := compile(n.Args[0]), n.Value.List()
	return func(run R, vars Vars) Value {
		if i := row(run, vars).Index(); i >= 0 {
			return stats[i]
		}
		return Value{}
	}
}

// A call costs more than most arithmetic. So a closure reads an argument that is a variable for itself, has one that
// is fixed built in, and takes no notice of fractions where the types say that there are none.

var errNotTime = errors.New(`a duration such as "until end of scene" has no length to calculate with`)

// number compiles an argument of arithmetic or of an ordering.
func (compile Compiler[R]) number(n *Node) operand[R] {
	if !n.Type.Is(Duration) {
		return compile.operand(n)
	}
	code := compile(n)
	return operand[R]{code: func(run R, vars Vars) Value {
		v := code(run, vars)
		if v.Until() != TimeIsUp {
			run.Fail(errNotTime)
			return Value{}
		}
		return v
	}}
}

func (compile Compiler[R]) comparison(n *Node) Closure[R] {
	if n.Op == OpEq || n.Op == OpNe {
		return compile.equality(n)
	}
	a, b := compile.number(n.Args[0]), compile.number(n.Args[1])
	less, equal, greater := n.Op == OpLt || n.Op == OpLe, n.Op == OpLe || n.Op == OpGe, n.Op == OpGt || n.Op == OpGe
	if n.Args[0].Type.Is(Number) && n.Args[1].Type.Is(Number) && n.Args[1].Op.Fixed() {
		y := n.Args[1].Value.N
		return func(run R, vars Vars) Value {
			x := a.of(run, vars).N
			return Bool(x < y && less || x == y && equal || x > y && greater)
		}
	}
	if n.Args[0].Type.Is(Number) && n.Args[1].Type.Is(Number) {
		return func(run R, vars Vars) Value {
			x, y := a.of(run, vars).N, b.of(run, vars).N
			return Bool(x < y && less || x == y && equal || x > y && greater)
		}
	}
	answers := [3]Value{Bool(less), Bool(equal), Bool(greater)}
	return func(run R, vars Vars) Value { return answers[Compare(a.of(run, vars), b.of(run, vars))+1] }
}

func (compile Compiler[R]) equality(n *Node) Closure[R] {
	a, b, want := compile.operand(n.Args[0]), compile.operand(n.Args[1]), n.Op == OpEq
	if n.Args[0].Type.List {
		return func(run R, vars Vars) Value {
			x := a.of(run, vars)
			return Bool(run.Spend(len(x.List())) && x.Equal(b.of(run, vars)) == want)
		}
	}
	if fixed := n.Args[1].Value; n.Args[1].Op.Fixed() && fixed.more == nil {
		return func(run R, vars Vars) Value { return Bool((a.of(run, vars) == fixed) == want) }
	}
	return func(run R, vars Vars) Value { return Bool(a.of(run, vars).Equal(b.of(run, vars)) == want) }
}

var (
	unaries  = [...]func(Value) Value{OpNeg: negate, OpFloor: floor, OpCeil: ceil, OpRound: round, OpAbs: abs}
	binaries = [...]func(a, b Value) (Value, error){OpAdd: Plus, OpSub: minus, OpMul: Times, OpDiv: divide, OpMod: remainder, OpPow: power}
)

func (compile Compiler[R]) unary(n *Node) Closure[R] {
	arg := n.Args[0]
	if (n.Op == OpFloor || n.Op == OpCeil) && arg.Type.Numeric() {
		switch {
		case arg.Op == OpMul:
			return compile.scaled(n, compile.number(arg.Args[1]))
		case arg.Op == OpDiv && arg.Args[1].Op.Fixed() && arg.Args[1].Type.Is(Number) && arg.Args[1].Value.N > 0:
			share := Ratio(1, arg.Args[1].Value.N)
			return compile.scaled(n, operand[R]{code: func(R, Vars) Value { return share }})
		}
	}
	apply, a := unaries[n.Op], compile.operand(arg)
	if n.Op == OpNeg {
		return func(run R, vars Vars) Value { return negate(a.of(run, vars)) }
	}
	return func(run R, vars Vars) Value { return apply(a.of(run, vars)) }
}

// scaled compiles the floor or ceil of a product, which need never be brought to lowest terms.
func (compile Compiler[R]) scaled(n *Node, factor operand[R]) Closure[R] {
	amount, sign := compile.number(n.Args[0].Args[0]), signOf(n.Op == OpCeil)
	return func(run R, vars Vars) Value {
		a, b := amount.of(run, vars), factor.of(run, vars)
		above, aboveFits := whole.Mul(a.N, b.N)
		if aboveFits && a.more == nil && b.more == nil {
			return Value{N: above}
		}
		below, belowFits := whole.Mul(a.Denominator(), b.Denominator())
		if !aboveFits || !belowFits {
			run.Fail(whole.ErrOverflow)
			return Value{}
		}
		return Value{N: sign * whole.FloorDiv(sign*above, below)}
	}
}

func signOf(negative bool) int64 {
	if negative {
		return -1
	}
	return 1
}

func (compile Compiler[R]) arithmetic(n *Node) Closure[R] {
	apply, a, b := binaries[n.Op], compile.number(n.Args[0]), compile.number(n.Args[1])
	if n.Type.Is(Number) && (n.Op == OpAdd || n.Op == OpSub) {
		sign := signOf(n.Op == OpSub)
		return func(run R, vars Vars) Value {
			sum, fits := whole.Add(a.of(run, vars).N, sign*b.of(run, vars).N)
			if !fits {
				run.Fail(whole.ErrOverflow)
			}
			return Value{N: sum}
		}
	}
	return func(run R, vars Vars) Value {
		v, err := apply(a.of(run, vars), b.of(run, vars))
		if err != nil {
			run.Fail(err)
			return Value{}
		}
		return v
	}
}

func (compile Compiler[R]) extreme(n *Node) Closure[R] {
	if len(n.Args) == 2 && n.Type.Is(Number) {
		return compile.wholeExtreme(n.Op, n.Args[0], n.Args[1])
	}
	better := 1
	if n.Op == OpMin {
		better = -1
	}
	pick := func(x, y Value) Value {
		if Compare(y, x) == better {
			return y
		}
		return x
	}
	a := compile.number(n.Args[0])
	if len(n.Args) == 2 {
		b := compile.number(n.Args[1])
		return func(run R, vars Vars) Value { return pick(a.of(run, vars), b.of(run, vars)) }
	}
	return func(run R, vars Vars) Value {
		list := a.of(run, vars).List()
		if len(list) == 0 || !run.Spend(len(list)) {
			run.Fail(fmt.Errorf("an empty list has no %s; test len(…) > 0 first", n.Name))
			return Value{}
		}
		best := list[0]
		for _, entry := range list[1:] {
			best = pick(best, entry)
		}
		return best
	}
}

func (compile Compiler[R]) wholeExtreme(op Op, left, right *Node) Closure[R] {
	b := compile.operand(right)
	if op == OpMax && left.Op.Fixed() {
		least := left.Value.N
		return func(run R, vars Vars) Value { return Value{N: max(least, b.of(run, vars).N)} }
	}
	a := compile.operand(left)
	if op == OpMax {
		return func(run R, vars Vars) Value { return Value{N: max(a.of(run, vars).N, b.of(run, vars).N)} }
	}
	return func(run R, vars Vars) Value { return Value{N: min(a.of(run, vars).N, b.of(run, vars).N)} }
}

// ErrLongList says that a list would pass MaxList.
var ErrLongList = fmt.Errorf("a list is over the limit of %d entries", MaxList)

// overList compiles the operations that make or go through lists. These are the only ones whose work is not
// bounded by the size of the expression, so they are charged as they go.
func (compile Compiler[R]) overList(n *Node) Closure[R] {
	args := make([]Closure[R], len(n.Args))
	for i, arg := range n.Args {
		args[i] = compile(arg)
	}
	switch n.Op {
	case OpList:
		if !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.Op.Fixed() }) {
			return fixedList[R](n)
		}
		return func(run R, vars Vars) Value {
			list := make([]Value, len(args))
			for i, arg := range args {
				list[i] = arg(run, vars)
			}
			return listOf(list, n.Type)
		}
	case OpRange:
		return func(run R, vars Vars) Value { return numbers(run, args[0](run, vars), args[1](run, vars)) }
	case OpLen:
		return func(run R, vars Vars) Value { return Int(int64(len(args[0](run, vars).List()))) }
	case OpIn:
		return func(run R, vars Vars) Value {
			entry, list := args[0](run, vars), args[1](run, vars)
			return Bool(run.Spend(len(list.List())) && list.Contains(entry))
		}
	case OpEntry:
		return func(run R, vars Vars) Value { return entry(run, args[0](run, vars).List(), args[1](run, vars).N) }
	case OpLeast, OpGreatest:
		return best(n, args[0], args[1])
	case OpFilter:
		return filter(n, args[0], args[1])
	default:
		return fold(n, args[0], args[1])
	}
}

func fixedList[R Run](n *Node) Closure[R] {
	entries := make([]Value, len(n.Args))
	for i, arg := range n.Args {
		entries[i] = arg.Value
	}
	list := listOf(entries, n.Type)
	return func(R, Vars) Value { return list }
}

// listOf makes a list that holds no nil.
func listOf(entries []Value, t Type) Value {
	if t.Kind == Character || t.Kind == Name {
		entries = slices.DeleteFunc(entries, func(v Value) bool { return v == Value{} })
	}
	return List(entries)
}

// counts has 1..n for each small n, since that is how rules do something n times.
var counts = func() (lists [9]Value) {
	for n := 1; n < len(lists); n++ {
		lists[n] = List(append(lists[n-1].List(), Int(int64(n))))
	}
	return lists
}()

func numbers(run Run, from, to Value) Value {
	gap, err := minus(to, from)
	if err != nil || gap.N >= MaxList {
		run.Fail(ErrLongList)
	}
	if gap.N < 0 || !run.Spend(int(gap.N)) {
		return Value{}
	}
	if from.N == 1 && to.N < int64(len(counts)) {
		return counts[to.N]
	}
	list := make([]Value, gap.N+1)
	for i := range list {
		list[i] = Int(from.N + int64(i))
	}
	return List(list)
}

func entry(run Run, list []Value, i int64) Value {
	if size := int64(len(list)); i >= -size && i < size {
		return list[(i+size)%size]
	}
	run.Fail(fmt.Errorf("a list of %d has no entry [%d]; the first is [0]", len(list), i))
	return Value{}
}

// NoEntry is what comes of picking from an empty list: nobody or nil where there is such a thing, or else a failure.
func NoEntry(run Run, pick *Node) Value {
	if !pick.Type.optional() {
		run.Fail(fmt.Errorf("%s has nothing to pick from an empty list; test len(…) > 0 first", pick.Name))
	}
	return Value{}
}

// best finds the entry with the least or the greatest score, and the first of those that tie.
func best[R Run](n *Node, list, score Closure[R]) Closure[R] {
	slot, cost, better := n.Index, n.Args[1].Size()+1, 1
	if n.Op == OpLeast {
		better = -1
	}
	return func(run R, vars Vars) Value {
		entries := list(run, vars).List()
		if len(entries) == 0 || !run.Spend(cost*len(entries)) {
			return NoEntry(run, n)
		}
		var leader, record Value
		for i, entry := range entries {
			vars[slot] = entry
			v := score(run, vars)
			if i == 0 || Compare(v, record) == better {
				leader, record = entry, v
			}
		}
		return leader
	}
}

// filter makes a new list only once it has left something out.
func filter[R Run](n *Node, list, test Closure[R]) Closure[R] {
	slot, cost := n.Index, n.Args[1].Size()+1
	return func(run R, vars Vars) Value {
		all := list(run, vars)
		entries := all.List()
		if !run.Spend(cost * len(entries)) {
			return Value{}
		}
		var kept []Value
		keptAll := true
		for i, entry := range entries {
			vars[slot] = entry
			switch passes := test(run, vars).True(); {
			case keptAll && !passes:
				kept, keptAll = entries[:i:i], false
			case !keptAll && passes:
				kept = append(slices.Grow(kept, len(entries)-i), entry)
			}
		}
		if keptAll {
			return all
		}
		return List(kept)
	}
}

func fold[R Run](n *Node, list, body Closure[R]) Closure[R] {
	op, slot, cost := n.Op, n.Index, n.Args[1].Size()+1
	return func(run R, vars Vars) Value {
		var total Value
		var kept []Value
		entries := list(run, vars).List()
		if op == OpMap {
			kept = make([]Value, 0, len(entries))
		}
		for _, entry := range entries {
			if !run.Spend(cost) {
				return Value{}
			}
			vars[slot] = entry
			v := body(run, vars)
			switch {
			case op == OpAny && v.True(), op == OpAll && !v.True():
				return v
			case op == OpFind && v.True():
				return entry
			case op == OpMap:
				kept = append(kept, v)
			case op == OpCount, op == OpSum:
				sum, err := Plus(total, v)
				if err != nil {
					run.Fail(err)
				}
				total = sum
			}
		}
		switch op {
		case OpAll:
			return Bool(true)
		case OpMap:
			return listOf(kept, n.Type)
		default:
			return total
		}
	}
}

// Constant works out an expression that reads nothing from the game. ok is false if it does read something.
func Constant(n *Node, slots int) (v Value, ok bool, err error) {
	if n.Op == OpConst {
		return n.Value, !n.Broken(), nil
	}
	bound := map[int]bool{}
	for part := range n.All() {
		if part.Op == OpLet || part.Op.Folds() {
			bound[part.Index] = true
		}
		if !part.Op.Pure() || part.Type.Kind == Invalid || part.Op == OpVar && !bound[part.Index] {
			return Value{}, false, nil
		}
	}
	run := &loadTime{steps: 1000 * n.Size()}
	v = compileConstant(n)(run, make(Vars, slots))
	return v, true, run.err
}

// loadTime is the Run of expressions that are worked out while a ruleset loads.
type loadTime struct {
	steps int
	err   error
}

func compileConstant(n *Node) Closure[*loadTime] { return Compiler[*loadTime](compileConstant).Pure(n) }

func (run *loadTime) Fail(err error) {
	if run.err == nil {
		run.err = err
	}
}

func (run *loadTime) Spend(steps int) bool {
	run.steps -= steps
	if run.steps < 0 {
		run.Fail(errors.New("this is over the step limit for a fixed value; write the result instead"))
	}
	return run.err == nil
}
