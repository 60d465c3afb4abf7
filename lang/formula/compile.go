package formula

import (
	"errors"
	"fmt"
	"math"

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
		apply, a := unaries[n.Op], compile(n.Args[0])
		return func(run R, vars Vars) Value { return apply(a(run, vars)) }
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

var (
	unaries  = [...]func(Value) Value{OpNeg: negate, OpFloor: floor, OpCeil: ceil, OpRound: round, OpAbs: abs}
	binaries = [...]func(a, b Value) (Value, error){OpAdd: Plus, OpSub: minus, OpMul: Times, OpDiv: divide, OpMod: remainder, OpPow: power}
)

func (compile Compiler[R]) logic(n *Node) Closure[R] {
	a := compile(n.Args[0])
	if n.Op == OpNot {
		return func(run R, vars Vars) Value { return Value{N: a(run, vars).N ^ 1} }
	}
	b := compile(n.Args[1])
	switch n.Op {
	case OpAnd:
		return func(run R, vars Vars) Value { return Bool(a(run, vars).True() && b(run, vars).True()) }
	case OpOr:
		return func(run R, vars Vars) Value { return Bool(a(run, vars).True() || b(run, vars).True()) }
	case OpElse:
		none := Nil(n.Type)
		return func(run R, vars Vars) Value {
			if v := a(run, vars); v != none {
				return v
			}
			return b(run, vars)
		}
	default:
		c := compile(n.Args[2])
		return func(run R, vars Vars) Value {
			if a(run, vars).True() {
				return b(run, vars)
			}
			return c(run, vars)
		}
	}
}

var errNotTime = errors.New(`a duration such as "until end of scene" has no length to calculate with`)

// operand compiles an argument of arithmetic or of an ordering.
func (compile Compiler[R]) operand(n *Node) Closure[R] {
	code := compile(n)
	if !n.Type.Is(Duration) {
		return code
	}
	return func(run R, vars Vars) Value {
		v := code(run, vars)
		if v.Until() != TimeIsUp {
			run.Fail(errNotTime)
			return Value{}
		}
		return v
	}
}

func (compile Compiler[R]) comparison(n *Node) Closure[R] {
	if code := compile.againstFixed(n); code != nil {
		return code
	}
	if n.Op == OpEq || n.Op == OpNe {
		a, b, want := compile(n.Args[0]), compile(n.Args[1]), n.Op == OpEq
		if n.Args[0].Type.List {
			return func(run R, vars Vars) Value {
				x := a(run, vars)
				return Bool(run.Spend(len(x.List())) && x.Equal(b(run, vars)) == want)
			}
		}
		return func(run R, vars Vars) Value { return Bool(a(run, vars).Equal(b(run, vars)) == want) }
	}
	a, b := compile.operand(n.Args[0]), compile.operand(n.Args[1])
	// What to answer when the left side is less, equal and greater.
	answers := [3]Value{Bool(n.Op == OpLt || n.Op == OpLe), Bool(n.Op == OpLe || n.Op == OpGe), Bool(n.Op == OpGt || n.Op == OpGe)}
	return func(run R, vars Vars) Value { return answers[Compare(a(run, vars), b(run, vars))+1] }
}

// againstFixed compiles the commonest test of all, a plain value against a fixed one, as one check of a range.
func (compile Compiler[R]) againstFixed(n *Node) Closure[R] {
	left, right := n.Args[0], n.Args[1]
	if t := left.Type; !right.Op.Fixed() || right.Value.more != nil || !t.Is(Number) && !t.Is(Name) && !t.Is(Character) {
		return nil
	}
	low, high, inside := right.Value.N, right.Value.N, n.Op == OpEq || n.Op == OpLe || n.Op == OpGe
	switch n.Op {
	case OpLe, OpGt:
		low = math.MinInt64
	case OpGe, OpLt:
		high = math.MaxInt64
	default:
	}
	a := compile(left)
	return func(run R, vars Vars) Value {
		x := a(run, vars).N
		return Bool((low <= x && x <= high) == inside)
	}
}

func (compile Compiler[R]) arithmetic(n *Node) Closure[R] {
	apply, a, b := binaries[n.Op], compile.operand(n.Args[0]), compile.operand(n.Args[1])
	if n.Type.Is(Number) && (n.Op == OpAdd || n.Op == OpSub) {
		sign := 1 - 2*Bool(n.Op == OpSub).N
		return func(run R, vars Vars) Value {
			sum, fits := whole.Add(a(run, vars).N, sign*b(run, vars).N)
			if !fits {
				run.Fail(whole.ErrOverflow)
			}
			return Value{N: sum}
		}
	}
	return func(run R, vars Vars) Value {
		v, err := apply(a(run, vars), b(run, vars))
		if err != nil {
			run.Fail(err)
			return Value{}
		}
		return v
	}
}

func (compile Compiler[R]) extreme(n *Node) Closure[R] {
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
	a := compile.operand(n.Args[0])
	if len(n.Args) == 2 {
		b := compile.operand(n.Args[1])
		if n.Type.Is(Number) && n.Op == OpMin {
			return func(run R, vars Vars) Value { return Value{N: min(a(run, vars).N, b(run, vars).N)} }
		} else if n.Type.Is(Number) {
			return func(run R, vars Vars) Value { return Value{N: max(a(run, vars).N, b(run, vars).N)} }
		}
		return func(run R, vars Vars) Value { return pick(a(run, vars), b(run, vars)) }
	}
	return func(run R, vars Vars) Value {
		list := a(run, vars).List()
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

func (compile Compiler[R]) cell(n *Node) Closure[R] {
	set, row, column := n.Args[0].Type.Set, compile(n.Args[0]), n.Index
	return func(run R, vars Vars) Value {
		member := row(run, vars)
		if member.N == 0 {
			run.Fail(fmt.Errorf("there is no %s here to read %s from; test that it is not nil first", words.Spaced(set.Name), n.Name))
			return Value{}
		}
		return set.CellsOf(member)[column]
	}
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
