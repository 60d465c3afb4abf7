package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
)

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
			return e.value(side).N == 0 && !readsStat(side)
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

func readsStat(n *formula.Node) bool {
	if roundings[n.Op] != term.Leaf || n.Op == formula.OpMul {
		return readsStat(n.Args[0])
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
		return "rolled"
	case formula.OpDetail, formula.OpFormula, formula.OpCall, formula.OpRoundNumber, formula.OpInitiative:
		return words.Spaced(n.Name)
	default:
		return ""
	}
}
