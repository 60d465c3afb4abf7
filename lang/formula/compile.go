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

// Code is a compiled expression. When it fails it tells the Host and gives the zero Value, so a caller looks
// for failure once, before it acts on the result.
type Code func(Vars) Value

// A Host supplies what an expression cannot do alone.
type Host interface {
	// Compile compiles any node. For an operation on values alone it calls Pure.
	Compile(*Node) Code
	// Fail records an error.
	Fail(error)
	// Spend charges steps to the budget, and reports whether work may go on.
	Spend(steps int) bool
}

// Pure reports whether the operation needs nothing but its arguments.
func (op Op) Pure() bool { return op < OpStat }

// Pure compiles an operation on values alone.
func Pure(h Host, n *Node) Code {
	switch n.Op {
	case OpConst, OpOption:
		v := n.Value
		return func(Vars) Value { return v }
	case OpVar:
		slot := n.Index
		return func(vars Vars) Value { return vars[slot] }
	case OpLet:
		slot, value, body := n.Index, h.Compile(n.Args[0]), h.Compile(n.Args[1])
		return func(vars Vars) Value {
			vars[slot] = value(vars)
			return body(vars)
		}
	case OpNot, OpAnd, OpOr, OpIf, OpElse:
		return logic(h, n)
	case OpEq, OpNe, OpLt, OpLe, OpGt, OpGe:
		return comparison(h, n)
	case OpNeg, OpFloor, OpCeil, OpRound, OpAbs:
		apply, a := unaries[n.Op], h.Compile(n.Args[0])
		return func(vars Vars) Value { return apply(a(vars)) }
	case OpAdd, OpSub, OpMul, OpDiv, OpMod, OpPow:
		return arithmetic(h, n)
	case OpMin, OpMax:
		return extreme(h, n)
	case OpCell:
		return cell(h, n)
	case OpLookup:
		return lookup(h, n)
	}
	return overList(h, n)
}

var (
	unaries  = [...]func(Value) Value{OpNeg: negate, OpFloor: floor, OpCeil: ceil, OpRound: round, OpAbs: abs}
	binaries = [...]func(a, b Value) (Value, error){OpAdd: Plus, OpSub: minus, OpMul: Times, OpDiv: divide, OpMod: remainder, OpPow: power}
)

func logic(h Host, n *Node) Code {
	a := h.Compile(n.Args[0])
	if n.Op == OpNot {
		return func(vars Vars) Value { return Value{N: a(vars).N ^ 1} }
	}
	b := h.Compile(n.Args[1])
	switch n.Op {
	case OpAnd:
		return func(vars Vars) Value { return Bool(a(vars).True() && b(vars).True()) }
	case OpOr:
		return func(vars Vars) Value { return Bool(a(vars).True() || b(vars).True()) }
	case OpElse:
		none := Nil(n.Type)
		return func(vars Vars) Value {
			if v := a(vars); v != none {
				return v
			}
			return b(vars)
		}
	}
	c := h.Compile(n.Args[2])
	return func(vars Vars) Value {
		if a(vars).True() {
			return b(vars)
		}
		return c(vars)
	}
}

var errNotTime = errors.New(`a duration such as "until end of scene" has no length to calculate with`)

// operand compiles an argument of arithmetic or of an ordering.
func operand(h Host, n *Node) Code {
	code := h.Compile(n)
	if !n.Type.Is(Duration) {
		return code
	}
	return func(vars Vars) Value {
		v := code(vars)
		if v.Until() != TimeIsUp {
			h.Fail(errNotTime)
			return Value{}
		}
		return v
	}
}

func comparison(h Host, n *Node) Code {
	if code := againstFixed(h, n); code != nil {
		return code
	}
	if n.Op == OpEq || n.Op == OpNe {
		a, b, want := h.Compile(n.Args[0]), h.Compile(n.Args[1]), n.Op == OpEq
		if n.Args[0].Type.List {
			return func(vars Vars) Value {
				x := a(vars)
				return Bool(h.Spend(len(x.List())) && x.Equal(b(vars)) == want)
			}
		}
		return func(vars Vars) Value { return Bool(a(vars).Equal(b(vars)) == want) }
	}
	a, b := operand(h, n.Args[0]), operand(h, n.Args[1])
	// What to answer when the left side is less, equal and greater.
	answers := [3]Value{Bool(n.Op == OpLt || n.Op == OpLe), Bool(n.Op == OpLe || n.Op == OpGe), Bool(n.Op == OpGt || n.Op == OpGe)}
	return func(vars Vars) Value { return answers[Compare(a(vars), b(vars))+1] }
}

// againstFixed compiles the commonest test of all, a plain value against a fixed one, as one check of a range.
func againstFixed(h Host, n *Node) Code {
	left, right := n.Args[0], n.Args[1]
	if t := left.Type; right.Op > OpOption || right.Value.more != nil || !t.Is(Number) && !t.Is(Name) && !t.Is(Character) {
		return nil
	}
	low, high, inside := right.Value.N, right.Value.N, n.Op == OpEq || n.Op == OpLe || n.Op == OpGe
	switch n.Op {
	case OpLe, OpGt:
		low = math.MinInt64
	case OpGe, OpLt:
		high = math.MaxInt64
	}
	a := h.Compile(left)
	return func(vars Vars) Value {
		x := a(vars).N
		return Bool((low <= x && x <= high) == inside)
	}
}

func arithmetic(h Host, n *Node) Code {
	apply, a, b := binaries[n.Op], operand(h, n.Args[0]), operand(h, n.Args[1])
	if n.Type.Is(Number) && (n.Op == OpAdd || n.Op == OpSub) {
		sign := 1 - 2*Bool(n.Op == OpSub).N
		return func(vars Vars) Value {
			sum, fits := whole.Add(a(vars).N, sign*b(vars).N)
			if !fits {
				h.Fail(whole.ErrOverflow)
			}
			return Value{N: sum}
		}
	}
	return func(vars Vars) Value {
		v, err := apply(a(vars), b(vars))
		if err != nil {
			h.Fail(err)
			return Value{}
		}
		return v
	}
}

func extreme(h Host, n *Node) Code {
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
	a := operand(h, n.Args[0])
	if len(n.Args) == 2 {
		b := operand(h, n.Args[1])
		if n.Type.Is(Number) && n.Op == OpMin {
			return func(vars Vars) Value { return Value{N: min(a(vars).N, b(vars).N)} }
		} else if n.Type.Is(Number) {
			return func(vars Vars) Value { return Value{N: max(a(vars).N, b(vars).N)} }
		}
		return func(vars Vars) Value { return pick(a(vars), b(vars)) }
	}
	return func(vars Vars) Value {
		list := a(vars).List()
		if len(list) == 0 || !h.Spend(len(list)) {
			h.Fail(fmt.Errorf("an empty list has no %s; test len(…) > 0 first", n.Name))
			return Value{}
		}
		best := list[0]
		for _, entry := range list[1:] {
			best = pick(best, entry)
		}
		return best
	}
}

func cell(h Host, n *Node) Code {
	set, row, column := n.Args[0].Type.Set, h.Compile(n.Args[0]), n.Index
	return func(vars Vars) Value {
		i := row(vars).Index()
		if i < 0 {
			h.Fail(fmt.Errorf("there is no %s here to read %s from; test that it is not nil first", words.Spaced(set.Name), n.Name))
			return Value{}
		}
		return set.Members[i].Cells[column]
	}
}

func lookup(h Host, n *Node) Code {
	set, key := n.Type.Set, h.Compile(n.Args[0])
	return func(vars Vars) Value {
		k := key(vars).N
		h.Spend(len(set.Members) / 4)
		for i := range set.Members {
			if row := &set.Members[i]; row.From <= k && k <= row.To {
				return Nth(i)
			}
		}
		h.Fail(fmt.Errorf("the table %s has no row for %d; add one, or widen a from or a to", set.Name, k))
		return Value{}
	}
}
