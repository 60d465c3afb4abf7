package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
)

// A place is how much of a value a sentence can take without brackets.
type place int

const (
	single   place = iota // one thing
	additive              // a sum or a product too
)

var termOps = map[formula.Op]term.Op{
	formula.OpAdd: term.Add, formula.OpSub: term.Subtract, formula.OpMul: term.Multiply, formula.OpDiv: term.Divide,
	formula.OpMod: term.Remainder, formula.OpPow: term.Power, formula.OpFloor: term.RoundDown, formula.OpCeil: term.RoundUp,
	formula.OpRound: term.Round, formula.OpAbs: term.Unsigned, formula.OpMax: term.AtLeast, formula.OpMin: term.AtMost,
}

// termOp is the arithmetic that n does, or a Leaf.
func termOp(n *formula.Node) term.Op {
	isExtreme := (n.Op == formula.OpMin || n.Op == formula.OpMax) && len(n.Args) == 1
	if isExtreme || isWrittenTime(n) {
		return term.Leaf
	}
	return termOps[n.Op]
}

// isWrittenTime reports whether n is a duration such as "{n} hours", which is typed as a rounded product.
func isWrittenTime(n *formula.Node) bool {
	return n.Op == formula.OpRound && n.Type.Is(formula.Duration) && len(n.Args[0].Args) == 2
}

func (s *speaker) term(n *formula.Node) term.Term {
	t := term.Term{Op: termOp(n)}
	if t.Op == term.Leaf {
		return term.Term{Value: s.operand(n, single)}
	}
	for _, arg := range mainFirst(n) {
		t.Parts = append(t.Parts, s.term(arg))
	}
	return t
}

// mainFirst gives the arguments of n, with a fixed limit after the value that it limits.
func mainFirst(n *formula.Node) []*formula.Node {
	if op := termOp(n); (op == term.AtLeast || op == term.AtMost) && n.Args[0].Op.Fixed() {
		return []*formula.Node{n.Args[1], n.Args[0]}
	}
	return n.Args
}

// operand words a value, in brackets if a reader could not otherwise tell where it ends.
func (s *speaker) operand(n *formula.Node, within place) string {
	if fits(n, within) {
		return s.value(n)
	}
	return "(" + s.value(n) + ")"
}

func fits(n *formula.Node, within place) bool {
	switch n.Op {
	case formula.OpAdd, formula.OpSub, formula.OpMul, formula.OpDiv, formula.OpMod, formula.OpPow:
		return within == additive
	case formula.OpRoll:
		return within == additive || n.Args[0].Op.Fixed() && !strings.ContainsAny(n.Args[0].Value.Text(), "+-*/x ")
	case formula.OpCount:
		return within == additive && n.Args[1].Op.Compares() && isEntry(n.Args[1].Args[0], n)
	case formula.OpIf, formula.OpLet, formula.OpElse, formula.OpRange:
		return false
	default:
		return termOp(n) == term.Leaf && !n.Op.Folds() && (!n.Type.Is(formula.Flag) || n.Op.Fixed() || n.Op == formula.OpVar)
	}
}

// time words a count of the unit that is millis long.
func (s *speaker) time(count *formula.Node, millis int64) string {
	i := slices.IndexFunc(s.Schema.Units, func(u formula.Unit) bool { return u.Millis == millis })
	switch {
	case i < 0:
		return s.operand(count, single) + " × " + s.Schema.ShowClock(millis)
	case isNumber(count, 1):
		return "1 " + words.Spaced(s.Schema.Units[i].Name)
	case count.Op.Fixed(), count.Op == formula.OpRoll:
		return s.operand(count, single) + " " + s.Schema.UnitNames()[i]
	}
	return "as many " + s.Schema.UnitNames()[i] + " as " + s.operand(count, additive)
}
