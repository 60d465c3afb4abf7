package handout

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// test words the claim that n is true or, if holds is false, that it is not. Negation is pushed down to the
// verbs, because nobody says "not (this and that)".
func (s *speaker) test(n *formula.Node, holds bool) string {
	either := func(yes, no string) string {
		if holds {
			return yes
		}
		return no
	}
	between := func(yes, no string) string {
		return s.operand(n.Args[0], additive) + either(yes, no) + s.operand(n.Args[1], additive)
	}
	switch n.Op {
	case formula.OpNot:
		return s.test(n.Args[0], !holds)
	case formula.OpAnd, formula.OpOr:
		joint := conjunction(n, holds)
		return s.clause(n.Args[0], holds, joint) + joint + s.clause(n.Args[1], holds, joint)
	case formula.OpEq:
		return between(" is ", " is not ")
	case formula.OpNe:
		return between(" is not ", " is ")
	case formula.OpLt:
		return between(" is below ", " is at least ")
	case formula.OpLe:
		return between(" is at most ", " is above ")
	case formula.OpGt:
		return between(" is above ", " is at most ")
	case formula.OpGe:
		return between(" is at least ", " is below ")
	case formula.OpIn:
		return between(" is among ", " is not among ")
	case formula.OpHas:
		return between(" has ", " does not have ")
	case formula.OpEquipped:
		return between(" has equipped ", " has not equipped ")
	case formula.OpInFight:
		return either("a fight is on", "no fight is on")
	case formula.OpAny:
		return either("for any of ", "for none of ") + s.operand(n.Args[0], single) + " (" + s.test(n.Args[1], true) + ")"
	case formula.OpAll:
		return either("for all of ", "not for all of ") + s.operand(n.Args[0], single) + " (" + s.test(n.Args[1], true) + ")"
	case formula.OpIf:
		return "(if " + s.test(n.Args[0], true) + ", " + s.test(n.Args[1], holds) + "; otherwise " + s.test(n.Args[2], holds) + ")"
	case formula.OpLet:
		return "(" + s.test(n.Args[1], holds) + ", where the " + words.Spaced(n.Name) + " is " + s.value(n.Args[0]) + ")"
	case formula.OpStat:
		return s.operand(n.Args[0], single) + either(" is ", " is not ") + s.member(s.Schema.Stats, n.Index)
	case formula.OpOption:
		return "the option “" + words.Spaced(n.Name) + "” is " + either("yes", "no") + " (it is " + s.value(n) + ")"
	case formula.OpCell:
		return s.operand(n.Args[0], single) + either(" is marked “", " is not marked “") + words.Spaced(n.Name) + "”"
	case formula.OpConst:
		if n.Value.True() == holds {
			return "always"
		}
		return "never"
	case formula.OpVar:
		return "“" + words.Spaced(n.Name) + "”" + either(" applies", " does not apply")
	}
	return s.operand(n, single) + either(" applies", " does not apply")
}

// conjunction is the word that joins the halves of a test, if it has halves.
func conjunction(n *formula.Node, holds bool) string {
	switch {
	case n.Op == formula.OpNot:
		return conjunction(n.Args[0], !holds)
	case n.Op != formula.OpAnd && n.Op != formula.OpOr:
		return ""
	case (n.Op == formula.OpAnd) == holds:
		return " and "
	}
	return " or "
}

func (s *speaker) clause(n *formula.Node, holds bool, within string) string {
	if own := conjunction(n, holds); own != "" && own != within {
		return "(" + s.test(n, holds) + ")"
	}
	return s.test(n, holds)
}
