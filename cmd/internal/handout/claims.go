package handout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// test words the claim that n is true or, if holds is false, that it is not. Negation is pushed down to the
// verbs, because nobody says "not (this and that)".
func (s *speaker) test(n *formula.Node, holds bool) string {
	if n.Op.Compares() {
		return s.comparison(n, holds)
	}
	switch n.Op {
	case formula.OpNot:
		return s.test(n.Args[0], !holds)
	case formula.OpAnd, formula.OpOr:
		joint := conjunction(n, holds)
		return statements(s.claims(n, holds, joint), joint)
	case formula.OpIn:
		return s.does(n.Args[0], either(holds, "is ", "is not ")) + s.within(n.Args[1])
	case formula.OpHas, formula.OpHasFeature:
		return s.does(n.Args[0], either(holds, "has ", "does not have ")) + s.operand(n.Args[1], single)
	case formula.OpEquipped:
		return s.does(n.Args[0], either(holds, "has ", "does not have ")) + s.value(n.Args[1]) + " equipped"
	case formula.OpHasInitiative:
		return s.does(n.Args[0], either(holds, "has an initiative", "has no initiative"))
	case formula.OpByTactics:
		return either(holds, "tactics are playing", "tactics are not playing")
	case formula.OpInFight:
		return either(holds, "a fight is on", "no fight is on")
	case formula.OpAny, formula.OpAll:
		return s.quantified(n, holds)
	case formula.OpIf:
		return "(if " + s.test(n.Args[0], true) + ", " + s.test(n.Args[1], holds) + "; otherwise " + s.test(n.Args[2], holds) + ")"
	case formula.OpLet:
		return "(" + s.test(n.Args[1], holds) + s.where(n) + ")"
	case formula.OpConst, formula.OpOption:
		return either(n.Value.True() == holds, "that is always so", "that is never so")
	default:
		return s.flag(n, holds)
	}
}

// flag words a yes or no that has a name.
func (s *speaker) flag(n *formula.Node, holds bool) string {
	marked, applies := either(holds, "is marked ", "is not marked "), either(holds, " applies", " does not apply")
	switch n.Op {
	case formula.OpStat:
		label := "“" + s.member(s.Schema.Stats, n.Index) + "”"
		if s.Stats[n.Index].Shared {
			return label + applies
		}
		return s.does(n.Args[0], marked+label)
	case formula.OpCell:
		return s.does(n.Args[0], marked+s.quoted(n.Name))
	case formula.OpFormula:
		s.formulas = append(s.formulas, n.Name)
		who, rest := arguments(s.Schema.Formulas[n.Name].Params, n.Args)
		if who != nil {
			applies += " to " + s.value(who)
		}
		return s.quoted(n.Name) + applies + s.with(rest)
	case formula.OpDetail, formula.OpFeatureDetail:
		return s.does(n.Args[0], either(holds, "has ", "does not have ")) + s.value(n.Args[1]) + " marked " + s.quoted(n.Name)
	case formula.OpVar:
		return s.quoted(n.Name) + applies
	default:
		// Any other flag is worded as the value that it would be with another type.
		plain := *n
		plain.Type = formula.Of(formula.Number)
		return s.operand(&plain, single) + either(holds, " is yes", " is no")
	}
}

var relations = map[formula.Op][2]string{
	formula.OpEq: {"", "not "}, formula.OpNe: {"not ", ""},
	formula.OpLt: {"below ", "at least "}, formula.OpGe: {"at least ", "below "},
	formula.OpGt: {"above ", "at most "}, formula.OpLe: {"at most ", "above "},
}

// relation words what follows the "is" of a comparison.
func (s *speaker) relation(n *formula.Node, holds bool) string {
	word := either(holds, relations[n.Op][0], relations[n.Op][1])
	if word == "" && !n.Args[1].Op.Fixed() {
		word = either(n.Args[1].Type.Numeric(), "equal to ", "the same as ")
	}
	return word + s.operand(n.Args[1], additive)
}

func (s *speaker) comparison(n *formula.Node, holds bool) string {
	left, right := n.Args[0], n.Args[1]
	equates := n.Op == formula.OpEq || n.Op == formula.OpNe
	differ := holds == (n.Op == formula.OpNe)
	switch {
	case equates && isNothing(right):
		return s.exists(left, differ)
	case equates && isNothing(left):
		return s.exists(right, differ)
	case equates && left.Op == formula.OpActing:
		return s.whoseTurn(right, !differ)
	case equates && right.Op == formula.OpActing:
		return s.whoseTurn(left, !differ)
	case equates && differ && left.Name == "#" && right.Name == "self":
		return s.does(left, "is someone else")
	case equates && left.Op == formula.OpLen && isNumber(right, 0):
		return s.exists(left.Args[0], differ)
	case equates && left.Type.Is(formula.Flag) && right.Op.Fixed():
		return s.test(left, right.Value.True() != differ)
	case equates && left.Type.Is(formula.Flag):
		return either(differ, "exactly one", "both or neither") + " of these is so (" + s.test(left, true) + "; " + s.test(right, true) + ")"
	}
	return s.does(left, "is ") + s.relation(n, holds)
}

func (s *speaker) whoseTurn(who *formula.Node, holds bool) string {
	return either(holds, "it is ", "it is not ") + cmp.Or(s.owner(who), "the character’s ") + "turn"
}

// exists words that a character, name or list is there, or is missing.
func (s *speaker) exists(n *formula.Node, holds bool) string {
	has := either(holds, "has something under “", "has nothing under “")
	switch {
	case n.Op == formula.OpVar && n.Type.List:
		return s.value(n) + either(holds, " is not empty", " is empty")
	case n.Op == formula.OpVar:
		name := either(n.Name == "who", "character", s.spelt(n.Name))
		return "there is " + either(holds, words.A(name), "no "+name)
	case n.Op == formula.OpActing:
		return either(holds, "it is someone’s turn", "it is nobody’s turn")
	case n.Op == formula.OpStat:
		return s.does(n.Args[0], has+s.member(s.Schema.Stats, n.Index)+"”")
	case n.Op == formula.OpCell:
		return s.does(n.Args[0], has+s.spelt(n.Name)+"”")
	}
	return s.operand(n, single) + either(holds, " exists", " does not exist")
}

func (s *speaker) within(list *formula.Node) string {
	switch list.Op {
	case formula.OpRange:
		return "from " + s.operand(list.Args[0], additive) + " to " + s.operand(list.Args[1], additive)
	case formula.OpStat:
		return "on " + either(list.Args[0].Name == "self", "the ", "") + s.value(list) + " list"
	default:
		return "among " + s.operand(list, additive)
	}
}

func (s *speaker) quantified(n *formula.Node, holds bool) string {
	list, test := n.Args[0], n.Args[1]
	if n.Op == formula.OpAny && isTag(list) && test.Op == formula.OpHas && isEntry(test.Args[1], n) {
		return s.does(test.Args[0], either(holds, "has any “", "has no “")+list.Name+"” condition")
	}
	howMany := either(holds, "at least one", "none")
	if n.Op == formula.OpAll {
		howMany = either(holds, "every one", "not every one")
	}
	subject := howMany + " of " + strings.TrimPrefix(s.among(n), "all ")
	claim := s.test(test, true)
	if rest, ok := strings.CutPrefix(claim, "that "+noun(list.Type)+" "); ok && conjunction(test, true) == "" {
		return subject + " " + rest
	}
	return "(for " + subject + ", " + claim + ")"
}

// conjunction is the word that joins the halves of a test, if it has halves.
func conjunction(n *formula.Node, holds bool) string {
	switch {
	case n.Op == formula.OpNot:
		return conjunction(n.Args[0], !holds)
	case n.Op != formula.OpAnd && n.Op != formula.OpOr:
		return ""
	}
	return either((n.Op == formula.OpAnd) == holds, " and ", " or ")
}

// claims lists the parts of a test that one conjunction joins.
func (s *speaker) claims(n *formula.Node, holds bool, joint string) []string {
	own := conjunction(n, holds)
	switch {
	case own == "":
		return []string{s.test(n, holds)}
	case own != joint:
		return []string{"(" + s.test(n, holds) + ")"}
	case n.Op == formula.OpNot:
		return s.claims(n.Args[0], !holds, joint)
	}
	return slices.Concat(s.claims(n.Args[0], holds, joint), s.claims(n.Args[1], holds, joint))
}
