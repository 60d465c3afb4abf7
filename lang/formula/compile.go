package formula

import (
	"fmt"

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
