package engine

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// An explainer words an expression that has just been worked out. It finds the value of each part by running
// that part again, with rolls and calls answering as they did, so the closures of play carry no bookkeeping.
type explainer struct {
	*Machine
	vars   formula.Vars
	inside bool // within a formula, whose variables mean nothing to the reader
	read   []string
	cited  []Event // the options that were read, and the formulas and tables that carry a ruling
}

func (m *Machine) explain(vars formula.Vars, describe func(*explainer)) *explainer {
	x := &explainer{Machine: m, vars: vars}
	_ = m.try(func() { describe(x) }) // a part that fails is worded as zero; the command reports the failure itself
	return x
}

// Compile implements formula.Host.
func (x *explainer) Compile(n *formula.Node) formula.Code {
	if n != nil && n.Op.Acts() {
		return func(formula.Vars) formula.Value { return x.Trace.last[n] }
	}
	return x.compile(x, n)
}

func (x *explainer) value(n *formula.Node) formula.Value {
	if !x.Spend(8 * n.Size()) {
		return formula.Value{}
	}
	return x.Compile(n)(x.vars)
}

func (x *explainer) show(n *formula.Node) string {
	return words.Clip(x.ShowValue(x.value(n), n.Type), 200)
}

// within looks into a call of a formula.
func (x *explainer) within(call *formula.Node, look func(body *formula.Node)) {
	f, vars, inside := x.Rules.Formulas[call.Index], x.vars, x.inside
	x.vars, x.inside = x.frameFor(f.Params, f.Slots, compileAll(x, call.Args), vars), true
	if x.descend(8) {
		x.value(f.Value) // for its lets
		look(f.Value)
	}
	x.depth--
	x.pop(x.vars)
	x.vars, x.inside = vars, inside
}

// collect notes the values that an expression read, on the branches that it took.
func (x *explainer) collect(n *formula.Node) {
	if n == nil || x.flow != running {
		return
	}
	switch n.Op {
	case formula.OpAnd, formula.OpOr:
		if x.collect(n.Args[0]); x.value(n.Args[0]).True() == (n.Op == formula.OpAnd) {
			x.collect(n.Args[1])
		}
	case formula.OpIf:
		x.collect(n.Args[0])
		x.collect(x.branch(n))
	case formula.OpFormula:
		x.cite(x.Rules.Formulas[n.Index].About, "")
		x.within(n, x.collect)
	case formula.OpLookup:
		x.cite(x.Rules.Tables[slices.IndexFunc(x.Rules.Tables, func(t *model.Table) bool { return t.Set == n.Type.Set })].About, "")
		x.collect(n.Args[0])
	case formula.OpOption:
		i := slices.IndexFunc(x.Rules.Options, func(o *model.Option) bool { return o.Name == n.Name })
		x.cite(x.Rules.Options[i].About, x.show(n))
	case formula.OpVar, formula.OpStat, formula.OpStatNamed, formula.OpHas, formula.OpDetail, formula.OpCell, formula.OpCarried:
		if n.Op == formula.OpCell && n.Args[0].Op != formula.OpVar {
			x.collect(n.Args[0])
		}
		if reading := x.path(n) + " = " + x.show(n); !slices.Contains(x.read, reading) && len(x.read) < 12 && (n.Op != formula.OpVar || !x.inside) {
			x.read = append(x.read, reading)
		}
	case formula.OpAny, formula.OpAll, formula.OpCount, formula.OpSum, formula.OpFilter, formula.OpMap, formula.OpFind:
		x.collect(n.Args[0])
	case formula.OpCall:
	default:
		for _, arg := range n.Args {
			x.collect(arg)
		}
	}
}

func (x *explainer) cite(about *model.About, value string) {
	if e := (Event{Kind: Cited, About: about, Text: value}); (value != "" || about.Ruling != "") && !slices.Contains(x.cited, e) {
		x.cited = append(x.cited, e)
	}
}

func (x *explainer) branch(n *formula.Node) *formula.Node {
	if x.value(n.Args[0]).True() {
		return n.Args[1]
	}
	return n.Args[2]
}

// path names what a node reads as the prompt would: Ana.armor.
func (x *explainer) path(n *formula.Node) string {
	if n.Op == formula.OpVar {
		return n.Name
	}
	path := command.Identifier(x.show(n.Args[0]))
	if len(n.Args) > 1 {
		path += "." + command.Identifier(x.show(n.Args[1]))
	}
	if n.Op == formula.OpStat || n.Op == formula.OpDetail || n.Op == formula.OpCell {
		path += "." + n.Name
	}
	return path
}

func (x *explainer) readings(before, after string) string {
	if x.read == nil {
		return ""
	}
	return before + strings.Join(x.read, ", ") + after
}

// Readings lists the values that an expression reads, for a test that failed.
func (m *Machine) Readings(n *formula.Node, vars formula.Vars) string {
	return m.explain(vars, func(x *explainer) { x.collect(n) }).readings(" (", ")")
}

// explained compiles a value that an effect uses, such that its arithmetic goes into the trace. place is what
// receives it.
func (m *Machine) explained(n, place *formula.Node) formula.Code {
	code := m.Compile(n)
	if (n.Op == formula.OpConst || n.Op == formula.OpVar) && place.Op != formula.OpVar {
		return code
	}
	return func(vars formula.Vars) formula.Value {
		v := code(vars)
		if m.tracing && m.flow == running {
			m.noteWorking(n, place, v, vars)
		}
		return v
	}
}

func (m *Machine) noteWorking(n, place *formula.Node, v formula.Value, vars formula.Vars) {
	var t term
	x := m.explain(vars, func(x *explainer) {
		if x.collect(n); n.Type.Numeric() {
			if n.Op == formula.OpNeg { // the reply shows which way the stat went
				n, v.N = n.Args[0], -v.N
			}
			t = x.term(n)
		}
	})
	if m.noteCited(x); !t.worked {
		if place.Op == formula.OpVar {
			m.note(Event{Kind: Noted, Text: place.Name + " = " + words.Clip(m.ShowValue(v, place.Type), 200)})
		}
		return
	}
	text := t.text + " = " + m.ShowValue(v, n.Type)
	if place.Op == formula.OpStat {
		text = m.stats[place.Index].Label + ": " + text
	} else if place.Name != "amount" && place.Name != "" {
		text = words.Spaced(place.Name) + ": " + text
	}
	m.note(Event{Kind: Worked, Text: words.Clip(text, 400)})
}
