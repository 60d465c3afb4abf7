package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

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
		return w.of("a", "b", "who.n", strconv.Itoa(w.IntN(10)), "len(xs)")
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
		return w.of("p", "who.on", "true", "false", "a < b", "(who.n"+w.of(" < ", " <= ", " > ", " >= ", " == ", " != ")+strconv.Itoa(w.IntN(4))+")")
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

// trialRules plays two expressions in each way that the engine can: a test decides a rule and a choice of effects and
// gives a value, and a number is worked out. Fractions are in eighths.
const trialRules = `
action "trial_%d" {
  param "who" { type = "character" }
  param "a" { type = "number" }
  param "b" { type = "number" }
  param "p" { type = "flag" }
  param "xs" { type = "list of number" }

  rule "when" {
    when = %[2]q
    do   = set(who.by_when, true)
  }
  rule "choice" { do = "(%[2]s) ? set(who.by_choice, true) : []" }
  rule "value" { do = "set(who.by_value, %[2]s)" }
  rule "number" { do = "set(who.eighths, round((%[3]s) * 8))" }
}`

const trialSheet = `
ruleset "trials" {}
stat "by_when" { default = false }
stat "by_choice" { default = false }
stat "by_value" { default = false }
stat "eighths" {}
stat "n" {}
stat "on" { default = false }`

func TestPlayAgreesWithExpr(t *testing.T) {
	const trials, inputs = 400, 5
	w := &writer{Rand: rand.New(rand.NewPCG(1, 2))} //nolint:gosec // a repeatable test
	var tests, numbers [trials]string
	var text strings.Builder
	for i := range trials {
		tests[i], numbers[i] = w.flag(w.IntN(4)), []func(int) string{w.number, w.fraction}[i%2](1+w.IntN(3))
		fmt.Fprintf(&text, trialRules, i, tests[i], numbers[i])
	}
	rules, err := lang.Loader{Files: map[string][]byte{"trials.hcl": []byte(trialSheet + text.String())}}.Load("trials.hcl")
	if err != nil {
		t.Fatal(err)
	}
	program := engine.Compile(rules.Model())
	for run := range trials * inputs {
		i, a, b, n, p, on, xs := run%trials, w.IntN(41)-20, w.IntN(11)-5, w.IntN(5), w.IntN(2) == 0, w.IntN(2) == 0, w.Perm(w.IntN(5))
		env := map[string]any{"a": a, "b": b, "p": p, "xs": xs, "who": map[string]any{"n": n, "on": on}}
		want, err := expr.Eval(fmt.Sprintf("[%[1]s, %[1]s, %[1]s, int((%[2]s) * 8)]", "("+tests[i]+")", numbers[i]), env)
		if err != nil {
			t.Fatalf("expr rejects %s or %s: %v", tests[i], numbers[i], err)
		}
		var list []formula.Value
		for _, x := range xs {
			list = append(list, formula.Int(int64(x)))
		}
		var given []engine.Given
		for index, v := range []formula.Value{formula.Int(1), formula.Int(int64(a)), formula.Int(int64(b)), formula.Bool(p), formula.List(list)} {
			given = append(given, engine.Given{Index: index, Value: v})
		}
		start := after(t, program, state.New(), fmt.Sprintf("add Ana n %d; set Ana on %t", n, on), engine.Setup{})
		for _, recorded := range []bool{false, true} {
			x := program.Begin(start, engine.Setup{Recorded: recorded})
			if !recorded {
				x.Compile()
			}
			x.Act(i, given, false)
			end, err := x.End()
			sheet := end.Character(1).Base
			got := []any{sheet[0].True(), sheet[1].True(), sheet[2].True(), sheet[3].N}
			if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("%s and %s with %v, recorded %t: got %v (%v), expr gives %v", tests[i], numbers[i], env, recorded, got, err, want)
			}
		}
	}
}
