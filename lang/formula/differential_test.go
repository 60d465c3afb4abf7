package formula_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/houserule-dev/houserule/lang/formula"
)

// host runs expressions on values alone.
type host struct{ err error }

func (h *host) Compile(n *formula.Node) formula.Code { return formula.Pure(h, n) }
func (h *host) Spend(int) bool                       { return h.err == nil }
func (h *host) Fail(err error) {
	if h.err == nil {
		h.err = err
	}
}

// evaluate works out text with the numbers a and b, the flag p and the list xs.
func evaluate(text string, a, b int, p bool, xs []int) (formula.Value, formula.Type, error) {
	scope, number := &formula.Scope{}, formula.Of(formula.Number)
	scope.Declare("a", number, false)
	scope.Declare("b", number, false)
	scope.Declare("p", formula.Of(formula.Flag), false)
	scope.Declare("xs", number.ListOf(), false)
	checker := formula.Checker{Schema: &formula.Schema{Stats: &formula.Set{}, Conditions: &formula.Set{}, Units: formula.StandardUnits()}, Scope: scope}
	node, problems := checker.Check(text, formula.Type{})
	if problems != nil {
		return formula.Value{}, formula.Type{}, fmt.Errorf("check: %s", problems[0].Message)
	}
	var list []formula.Value
	for _, x := range xs {
		list = append(list, formula.Int(int64(x)))
	}
	vars := make(formula.Vars, scope.Slots)
	copy(vars, formula.Vars{formula.Int(int64(a)), formula.Int(int64(b)), formula.Bool(p), formula.List(list)})
	h := &host{}
	v := h.Compile(node)(vars)
	return v, node.Type, h.err
}

// A writer makes random well-typed expressions. Fractions stay where floating point is exact, which is all that
// expr's VM can vouch for; brackets are left out at random, so that precedence is compared too.
type writer struct {
	*rand.Rand
	inList bool
	lets   int
}

func (w *writer) of(options ...string) string { return options[w.IntN(len(options))] }

func (w *writer) number(depth int) string {
	if depth == 0 {
		if w.inList && w.IntN(2) == 0 {
			return "#"
		}
		return w.of("a", "b", strconv.Itoa(w.IntN(10)), "len(xs)")
	}
	n := func() string { return w.number(depth - 1) }
	switch w.IntN(12) {
	case 0, 1, 2:
		return n() + w.of(" + ", " - ", " * ") + n()
	case 3:
		return "(" + n() + w.of(" + ", " - ") + n() + ")"
	case 4:
		return "-(" + n() + ")"
	case 5:
		return w.of("min", "max") + "(" + n() + ", " + n() + w.of("", ", 3") + ")"
	case 6:
		return "(" + w.flag(depth-1) + " ? " + n() + " : " + n() + ")"
	case 7:
		return "(if " + w.flag(depth-1) + " { " + n() + " } else { " + n() + " })"
	case 8:
		return "abs(" + n() + ")"
	case 9:
		return "(a % " + strconv.Itoa(1+w.IntN(5)) + ")"
	case 10:
		w.lets++
		name := "v" + strconv.Itoa(w.lets)
		return "(let " + name + " = " + n() + "; " + name + " * 2 - " + n() + ")"
	}
	return w.of(w.over("count", depth, w.flag), w.over("sum", depth, w.number), "len("+w.list(depth-1)+")")
}

func (w *writer) fraction(depth int) string {
	n := func() string { return "(" + w.number(depth) + ")" }
	return w.of(
		w.of("floor", "ceil", "round")+"("+n()+" / "+w.of("1", "2", "3", "7", "-2", "-3")+")",
		w.of("floor", "ceil", "round")+"("+n()+" * "+w.of("1.5", "0.25", "2.5")+" - "+n()+" / 4)",
		n()+" / 8", "max(0, "+n()+" / 2)", "b ** "+w.of("0", "2", "3"),
	)
}

func (w *writer) flag(depth int) string {
	if depth == 0 {
		return w.of("p", "true", "false", "a < b")
	}
	f, n := func() string { return w.flag(depth - 1) }, func() string { return w.number(depth - 1) }
	switch w.IntN(8) {
	case 0, 1:
		return "(" + f() + w.of(" && ", " || ", " and ", " or ") + f() + w.of("", " || p", " and p") + ")"
	case 2:
		return w.of("!", "not ") + "(" + f() + ")"
	case 3:
		return n() + w.of(" in ", " not in ") + w.list(depth-1)
	case 4:
		return w.over(w.of("any", "all"), depth, w.flag)
	case 5:
		return w.fraction(depth-1) + w.of(" < ", " >= ", " == ") + w.fraction(depth-1)
	case 6:
		return n() + " < " + n() + " <= " + n()
	}
	return n() + w.of(" < ", " <= ", " > ", " >= ", " == ", " != ") + n()
}

func (w *writer) list(depth int) string {
	if depth == 0 {
		return w.of("xs", "(1..4)", "(b..2)", "[a, b, 3]")
	}
	return w.of(w.over("filter", depth, w.flag), w.over("map", depth, w.number))
}

func (w *writer) over(function string, depth int, body func(int) string) string {
	list, inList := w.list(depth-1), w.inList
	w.inList = true
	defer func() { w.inList = inList }()
	return function + "(" + list + ", " + body(depth-1) + ")"
}

func TestAgreesWithExpr(t *testing.T) {
	w := &writer{Rand: rand.New(rand.NewPCG(1, 2))} //nolint:gosec // a repeatable test
	for range 4000 {
		text := []func(int) string{w.number, w.flag, w.fraction}[w.IntN(3)](1 + w.IntN(3))
		a, b, p, xs := w.IntN(41)-20, w.IntN(11)-5, w.IntN(2) == 0, w.Perm(w.IntN(5))
		want, err := expr.Eval(text, map[string]any{"a": a, "b": b, "p": p, "xs": xs})
		if err != nil {
			t.Fatalf("expr rejects %s: %v", text, err)
		}
		v, typ, err := evaluate(text, a, b, p, xs)
		var got any = v.Float()
		if whole, ok := want.(int); ok {
			want = float64(whole)
		} else if typ.Is(formula.Flag) {
			got = v.True()
		}
		if err != nil || got != want {
			t.Fatalf("%s with a=%d b=%d p=%v xs=%v: got %v (%v), expr gives %v", text, a, b, p, xs, got, err, want)
		}
	}
}
