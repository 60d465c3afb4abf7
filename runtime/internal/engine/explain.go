package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

const mostReadings = 12

// An explainer takes apart an expression that has just been worked out. It finds the value of each part by running
// that part again, with rolls and calls answering as they did, so play itself keeps no notes.
type explainer struct {
	x         *Execution // a Reader's
	answers   map[*formula.Node]formula.Value
	vars      formula.Vars
	inFormula bool // whose variables mean nothing to the reader

	read      []event.Named
	consulted []event.Fact
}

func explain(r *Reader, vars formula.Vars, answers map[*formula.Node]formula.Value) *explainer {
	return &explainer{x: r.x, answers: answers, vars: slices.Clone(vars)}
}

func (e *explainer) value(n *formula.Node) formula.Value {
	e.x.answers = e.answers
	defer func() { e.x.answers = nil }()
	if !e.x.Spend(8) {
		return formula.Value{}
	}
	return e.x.Eval(n, e.vars)
}

func (e *explainer) show(n *formula.Node) event.Value { return briefly(e.x, e.value(n), n.Type) }

// branch is the side that a conditional took.
func (e *explainer) branch(n *formula.Node) *formula.Node {
	if e.value(n.Args[0]).True() {
		return n.Args[1]
	}
	return n.Args[2]
}

// lookInto visits the body of a formula, with the arguments of a call.
func (e *explainer) lookInto(call *formula.Node, visit func(body *formula.Node)) {
	x, f := e.x, e.x.Program.Rules.Formulas[call.Index]
	vars, inFormula := e.vars, e.inFormula
	e.vars = x.push(f.Slots)
	e.inFormula = true
	x.answers = e.answers
	x.rules.pass(f.Params, call.Args, e.vars, vars)
	x.answers = nil
	x.descend(8)
	if x.OK() {
		e.value(f.Value) // for its lets
		visit(f.Value)
	}
	x.ascend()
	x.pop(e.vars)
	e.vars = vars
	e.inFormula = inFormula
}

// collect notes the values that an expression read, on the branches that it took.
func (e *explainer) collect(n *formula.Node) {
	if n == nil || !e.x.OK() {
		return
	}
	declared := e.x.Program.Rules
	switch n.Op {
	case formula.OpAnd, formula.OpOr:
		e.collect(n.Args[0])
		if e.value(n.Args[0]).True() == (n.Op == formula.OpAnd) {
			e.collect(n.Args[1])
		}
	case formula.OpIf:
		e.collect(n.Args[0])
		e.collect(e.branch(n))
	case formula.OpFormula:
		e.consult(declared.Formulas[n.Index].About, event.Value{})
		e.lookInto(n, e.collect)
	case formula.OpLookup:
		i := slices.IndexFunc(declared.Tables, func(t *model.Table) bool { return t.Set == n.Type.Set })
		e.consult(declared.Tables[i].About, event.Value{})
		e.collect(n.Args[0])
	case formula.OpOption:
		i := slices.IndexFunc(declared.Options, func(o *model.Option) bool { return o.Name == n.Name })
		e.consult(declared.Options[i].About, e.show(n))
	case formula.OpVar:
		if !e.inFormula {
			e.noteReading(n)
		}
	case formula.OpCell:
		if n.Args[0].Op != formula.OpVar {
			e.collect(n.Args[0])
		}
		e.noteReading(n)
	case formula.OpStat, formula.OpStatNamed, formula.OpBase, formula.OpHas, formula.OpDetail, formula.OpCarried,
		formula.OpHasFeature, formula.OpFeatureDetail:
		e.noteReading(n)
	case formula.OpActing, formula.OpRoundNumber, formula.OpInitiative, formula.OpHasInitiative:
		e.noteReading(n)
	case formula.OpCall:
	default:
		args := n.Args
		if n.Op.Folds() {
			args = args[:1]
		}
		for _, arg := range args {
			e.collect(arg)
		}
	}
}

func (e *explainer) noteReading(n *formula.Node) {
	if len(e.read) == mostReadings {
		return
	}
	reading := event.Named{Name: e.path(n), Value: e.show(n)}
	if !slices.Contains(e.read, reading) {
		e.read = append(e.read, reading)
	}
}

// consult notes an option with its value, or anything else if it carries a ruling.
func (e *explainer) consult(block *model.About, value event.Value) {
	if value.Text == "" && block.Ruling == "" {
		return
	}
	var fact event.Fact = event.Consulted{Block: SourceOf(block), Value: value}
	if !slices.Contains(e.consulted, fact) {
		e.consulted = append(e.consulted, fact)
	}
}

// path spells what a node reads as the prompt would take it: Ana.armor.
func (e *explainer) path(n *formula.Node) string {
	if n.Args == nil {
		return n.Name
	}
	path := roster.Identifier(e.show(n.Args[0]).Text)
	if n.Op == formula.OpHasFeature || n.Op == formula.OpFeatureDetail {
		path += ".features"
	}
	if len(n.Args) > 1 {
		path += "." + e.key(n.Args[1])
	}
	switch n.Op {
	case formula.OpStat, formula.OpDetail, formula.OpFeatureDetail, formula.OpCell:
		return path + "." + n.Name
	case formula.OpBase:
		return "base(" + path + ")"
	default:
		return path
	}
}

// key spells the stat, condition or item that a path leads to.
func (e *explainer) key(n *formula.Node) string {
	stat := e.value(n)
	if n.Type == e.x.Program.Rules.Schema.Stats.Type() && stat.N != 0 {
		return n.Type.Set.NameOf(stat)
	}
	return strings.ReplaceAll(e.show(n).Text, " ", "_")
}

var (
	operators = map[formula.Op]term.Op{
		formula.OpAdd: term.Add, formula.OpSub: term.Subtract, formula.OpMul: term.Multiply,
		formula.OpDiv: term.Divide, formula.OpMod: term.Remainder, formula.OpPow: term.Power,
	}
	roundings = map[formula.Op]term.Op{
		formula.OpFloor: term.RoundDown, formula.OpCeil: term.RoundUp, formula.OpRound: term.Round, formula.OpAbs: term.Unsigned,
	}
)

// term gives the arithmetic of an expression. Whatever made no difference is left out: the branch not taken, a limit
// not reached, adding a bonus of 0, multiplying by 1.
func (e *explainer) term(n *formula.Node) term.Term {
	switch {
	case n.Op == formula.OpIf:
		return e.term(e.branch(n))
	case n.Op == formula.OpLet:
		e.value(n) // for its variable
		return e.term(n.Args[1])
	case operators[n.Op] != term.Leaf && !n.Args[0].Type.Is(formula.Duration):
		return e.operation(n)
	case roundings[n.Op] != term.Leaf:
		return e.rounded(n)
	case (n.Op == formula.OpMin || n.Op == formula.OpMax) && len(n.Args) == 2:
		return e.limited(n)
	case n.Op == formula.OpFormula:
		var inner term.Term
		e.lookInto(n, func(body *formula.Node) { inner = e.term(body) })
		if inner.Op != term.Leaf || inner.Caption != "" {
			return inner
		}
	}
	leaf := term.Term{Value: e.show(n).Text, Caption: e.caption(n)}
	if len(n.Args) > 0 && n.Args[0].Type.Is(formula.Character) && n.Op != formula.OpCall && n.Op != formula.OpFormula {
		leaf.Of = e.value(n.Args[0]).N
	}
	return leaf
}

func (e *explainer) operation(n *formula.Node) term.Term {
	left, right := n.Args[0], n.Args[1]
	idle := func(side *formula.Node) bool {
		if n.Op == formula.OpAdd || n.Op == formula.OpSub {
			// A stat of 0 is shown all the same: that it was counted is what the reader wants to know.
			return e.value(side).N == 0 && !isOfAStat(side)
		}
		return n.Op != formula.OpMod && e.value(side).Equal(formula.Int(1))
	}
	switch {
	case idle(right):
		return e.term(left)
	case idle(left) && (n.Op == formula.OpAdd || n.Op == formula.OpMul):
		return e.term(right)
	}
	return term.Term{Op: operators[n.Op], Parts: []term.Term{e.term(left), e.term(right)}}
}

func isOfAStat(n *formula.Node) bool {
	if roundings[n.Op] != term.Leaf || n.Op == formula.OpMul {
		return isOfAStat(n.Args[0])
	}
	return n.Op == formula.OpStat || n.Op == formula.OpStatNamed
}

func (e *explainer) rounded(n *formula.Node) term.Term {
	exact := e.term(n.Args[0])
	if e.value(n).Equal(e.value(n.Args[0])) {
		return exact
	}
	return term.Term{Op: roundings[n.Op], Parts: []term.Term{exact}}
}

func (e *explainer) limited(n *formula.Node) term.Term {
	main, limit, op := n.Args[0], n.Args[1], term.AtLeast
	if main.Op.Fixed() {
		main, limit = limit, main
	}
	if n.Op == formula.OpMin {
		op = term.AtMost
	}
	if e.value(n).Equal(e.value(main)) {
		return e.term(main)
	}
	return term.Term{Op: op, Parts: []term.Term{e.term(main), e.term(limit)}}
}

// caption is the word that follows a number.
func (e *explainer) caption(n *formula.Node) string {
	stats := e.x.Program.stats
	switch n.Op {
	case formula.OpVar:
		if n.Caption != nil {
			return e.show(n.Caption).Text
		}
		return variableLabel(n.Name)
	case formula.OpStat:
		return stats[n.Index].Label
	case formula.OpStatNamed, formula.OpBase:
		index := e.value(n.Args[1]).Index()
		if index >= 0 {
			return stats[index].Label
		}
		return ""
	case formula.OpCell:
		if n.Args[0].Op == formula.OpLookup {
			return words.Spaced(n.Args[0].Type.Set.Name)
		}
		return e.show(n.Args[0]).Text
	case formula.OpRoll:
		if !strings.ContainsAny(e.value(n.Args[0]).Text(), "dD") { // dice can be a plain number
			return ""
		}
		return "rolled"
	case formula.OpCall:
		return cmp.Or(fixedCaption(e.x.Program.Rules.Actions[n.Index].Result), words.Spaced(n.Name))
	case formula.OpDetail, formula.OpFeatureDetail, formula.OpAsk, formula.OpFormula, formula.OpRoundNumber, formula.OpInitiative:
		return words.Spaced(n.Name)
	default:
		return ""
	}
}
