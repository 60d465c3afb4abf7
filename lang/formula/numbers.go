package formula

import (
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/lang/internal/whole"
)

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
