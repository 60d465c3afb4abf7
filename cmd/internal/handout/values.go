package handout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
)

// value words a settled expression as a noun phrase.
func (s *speaker) value(n *formula.Node) string {
	switch {
	case n.Op.Fixed():
		return s.marked(n, s.literal(n))
	case n.Op == formula.OpVar:
		return s.variable(n)
	case n.Type.Is(formula.Flag):
		return "whether " + s.test(n, true)
	case isWrittenTime(n):
		return s.time(n.Args[0].Args[0], n.Args[0].Args[1].Value.N)
	case termOp(n) != term.Leaf:
		return s.term(n).String()
	}
	switch n.Op {
	case formula.OpNeg:
		return either(n.Args[0].Op.Fixed(), "−", "minus ") + s.operand(n.Args[0], single)
	case formula.OpLet:
		return s.value(n.Args[1]) + s.where(n)
	case formula.OpIf:
		return s.operand(n.Args[1], additive) + " if " + s.test(n.Args[0], true) + ", otherwise " + s.value(n.Args[2])
	case formula.OpElse:
		return s.operand(n.Args[0], additive) + " or, failing that, " + s.value(n.Args[1])
	case formula.OpCell:
		return s.cell(n)
	case formula.OpLookup:
		return "the row of the " + s.title(n.Type.Set.Name) + " table for " + s.key(n)
	case formula.OpFormula:
		return s.formulaValue(n)
	case formula.OpCall:
		return s.result(n)
	case formula.OpAsk:
		return "the result when " + s.ask(n)
	case formula.OpFill:
		return "“" + s.message(n) + "”"
	case formula.OpRoll, formula.OpRolls, formula.OpMaxRoll, formula.OpDoubleDice:
		return s.ofDice(n)
	case formula.OpUntil:
		edge := either(n.Index == int(formula.TurnEnds), "end", "start")
		return "until the " + edge + " of " + cmp.Or(s.owner(n.Args[0]), "the character’s ") + "next turn"
	case formula.OpStat:
		return s.owner(n.Args[0]) + s.member(s.Schema.Stats, n.Index)
	case formula.OpBase:
		return s.owner(n.Args[0]) + "unmodified " + s.value(n.Args[1])
	case formula.OpStatNamed:
		return s.chosenStat(n)
	case formula.OpRowStat:
		return s.family(n.Name) + " for " + s.operand(n.Args[0], single)
	case formula.OpOwnRow:
		return s.ownRow(n.Type.Set, n.Args[0], n.Args[1:])
	case formula.OpDice:
		return s.message(n.Args[0])
	case formula.OpActing:
		return "the acting character"
	case formula.OpRoundNumber:
		return "the number of the round"
	case formula.OpInitiative:
		return cmp.Or(s.owner(n.Args[0]), "the ") + "initiative"
	case formula.OpDetail, formula.OpFeatureDetail:
		return s.owner(n.Args[0]) + s.value(n.Args[1]) + " " + s.spelt(n.Name)
	case formula.OpCarried:
		return s.owner(n.Args[0]) + "stock of " + s.value(n.Args[1])
	default:
		return s.list(n)
	}
}

// ofDice words what is done with some dice.
func (s *speaker) ofDice(n *formula.Node) string {
	switch n.Op {
	case formula.OpRolls:
		return "the faces of " + s.dice(n.Args[0])
	case formula.OpMaxRoll:
		return "the most that " + s.bareDice(n.Args[0]) + " can roll"
	case formula.OpDoubleDice:
		return s.operand(n.Args[0], single) + " with twice as many dice"
	default:
		return s.dice(n.Args[0])
	}
}

// chosenStat words a stat that a row or a param picks.
func (s *speaker) chosenStat(n *formula.Node) string {
	if n.Args[1].Op.Fixed() || n.Args[1].Op == formula.OpRowStat {
		return s.owner(n.Args[0]) + s.value(n.Args[1])
	}
	return cmp.Or(s.owner(n.Args[0]), "the ") + "stat named by " + s.value(n.Args[1])
}

func (s *speaker) where(let *formula.Node) string {
	return ", where " + s.quoted(let.Name) + " is " + s.value(let.Args[0])
}

func (s *speaker) literal(n *formula.Node) string {
	switch set := n.Type.Set; {
	case n.Type.Is(formula.Text):
		return "“" + n.Value.Text() + "”"
	case isTag(n):
		return "all “" + n.Name + "” " + set.Name + "s"
	case n.Type.List && set != nil && set == s.Schema.Tables[set.Name] && len(n.Value.List()) == len(set.Members) && !isNothing(n):
		return "the " + s.title(set.Name) + " table"
	}
	return s.constant(n.Value, n.Type)
}

func isTag(n *formula.Node) bool { return n.Op == formula.OpConst && n.Type.List && n.Name != "" }

func (s *speaker) constant(v formula.Value, t formula.Type) string {
	switch {
	case t.List && v.List() != nil:
		var entries []string
		for _, entry := range v.List() {
			entries = append(entries, s.constant(entry, t.Elem()))
		}
		return series(entries, " and ")
	case t.Is(formula.Flag):
		return either(v.True(), "yes", "no")
	case t.Is(formula.Name) && v.Index() >= 0:
		return s.member(t.Set, v.Index())
	case t.Is(formula.Name) && v.IsOwnRow():
		return s.fixedOwnRow(t.Set, v)
	case t.Is(formula.Character) && v.N == formula.Shared:
		return "the table"
	case t.Numeric():
		return strings.Replace(s.Schema.Show(v, t, nil), "-", "−", 1)
	}
	return s.Schema.Show(v, t, nil)
}

func (s *speaker) cell(n *formula.Node) string {
	row := n.Args[0]
	if row.Op == formula.OpLookup {
		what := either(n.Type.Is(formula.Name), noun(n.Type), s.quoted(n.Name))
		return "the " + what + " that the " + s.title(row.Type.Set.Name) + " table gives for " + s.key(row)
	}
	if row.Op == formula.OpVar {
		return s.value(row) + "’s " + s.quoted(n.Name)
	}
	return "the " + s.quoted(n.Name) + " of " + s.operand(row, single)
}

func (s *speaker) key(lookup *formula.Node) string {
	return either(lookup.Args[0].Op == formula.OpRoll, "a roll of ", "") + s.operand(lookup.Args[0], single)
}

// dice words notation, with whatever is filled in during play in square brackets.
func (s *speaker) dice(n *formula.Node) string {
	switch {
	case n.Op == formula.OpFill:
		return s.message(n)
	case n.Op.Fixed() && n.Type.Is(formula.Text):
		return s.marked(n, n.Value.Text())
	case n.Op.Fixed(), n.Op == formula.OpDice:
		return s.value(n)
	}
	return "a roll of " + s.value(n)
}

// bareDice is dice for a sentence that speaks of rolling already.
func (s *speaker) bareDice(n *formula.Node) string {
	return strings.TrimPrefix(s.dice(n), "a roll of ")
}

// message words a text. Characters in it are named, and any other blank is in square brackets.
func (s *speaker) message(n *formula.Node) string {
	switch {
	case n.Op == formula.OpFill:
		var out strings.Builder
		for _, part := range n.Args {
			out.WriteString(s.message(part))
		}
		return out.String()
	case n.Op.Fixed() && n.Type.Is(formula.Text):
		return n.Value.Text()
	case n.Op.Fixed(), n.Type.Is(formula.Character):
		return s.operand(n, single)
	case n.Op == formula.OpIf && n.Args[1].Op.Fixed() && n.Args[2].Op.Fixed():
		return "[" + s.message(n.Args[1]) + " or " + s.message(n.Args[2]) + "]"
	}
	if n.Op == formula.OpVar {
		return "[" + s.spelt(n.Name) + "]"
	}
	return "[" + strings.TrimPrefix(s.value(n), "the ") + "]"
}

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
		return s.marked(count, "1") + " " + words.Spaced(s.Schema.Units[i].Name)
	case count.Op.Fixed(), count.Op == formula.OpRoll:
		return s.operand(count, single) + " " + s.Schema.UnitNames()[i]
	}
	return "as many " + s.Schema.UnitNames()[i] + " as " + s.operand(count, additive)
}

// list words the expressions that make or read a list.
func (s *speaker) list(n *formula.Node) string {
	switch n.Op {
	case formula.OpEveryone:
		return "all the characters"
	case formula.OpList:
		var entries []string
		for _, entry := range n.Args {
			entries = append(entries, s.operand(entry, additive))
		}
		return cmp.Or(series(entries, " and "), "none")
	case formula.OpRange:
		return "the numbers from " + s.operand(n.Args[0], additive) + " to " + s.operand(n.Args[1], additive)
	case formula.OpMin:
		return "the lowest of " + s.among(n)
	case formula.OpMax:
		return "the highest of " + s.among(n)
	case formula.OpLen:
		return "the number of " + s.bare(n)
	case formula.OpEntry:
		if at := n.Args[1]; at.Op.Fixed() && at.Value.N >= 0 {
			return "entry " + s.constant(formula.Int(at.Value.N+1), at.Type) + " of " + s.among(n)
		}
		return "entry " + s.operand(n.Args[1], single) + " (counting from 0) of " + s.among(n)
	case formula.OpCount:
		return "the number of " + s.bare(n) + s.suchThat(n)
	case formula.OpFilter:
		return "the " + s.bare(n) + s.suchThat(n)
	case formula.OpFind:
		return "the first " + noun(n.Type) + " in " + s.among(n) + s.suchThat(n)
	case formula.OpLeast, formula.OpGreatest:
		return "the one of " + s.among(n) + " with the " + either(n.Op == formula.OpLeast, "least ", "greatest ") + s.score(n)
	case formula.OpRandom:
		return "one of " + s.among(n) + ", at random"
	case formula.OpMap:
		if each := n.Args[1]; each.Op == formula.OpLookup && isEntry(each.Args[0], n) {
			return "the rows of the " + s.title(each.Type.Set.Name) + " table for " + s.among(n)
		}
		return s.operand(n.Args[1], additive) + ", for each of " + s.among(n)
	case formula.OpSum:
		if isEntry(n.Args[1], n) {
			return "the total of " + s.among(n)
		}
		if each := n.Args[1]; each.Op == formula.OpStat && isEntry(each.Args[0], n) {
			return "the total " + s.member(s.Schema.Stats, each.Index) + " of " + s.among(n)
		}
		return "the total of " + s.operand(n.Args[1], single) + " over " + s.among(n)
	default: // a kind of expression that has no words yet
		return "a value that the rules work out"
	}
}

// score words what least or greatest compares.
func (s *speaker) score(n *formula.Node) string {
	if each := n.Args[1]; each.Op == formula.OpStat && isEntry(each.Args[0], n) {
		return s.member(s.Schema.Stats, each.Index)
	}
	return s.operand(n.Args[1], single)
}

// among words the list that n reads.
func (s *speaker) among(n *formula.Node) string {
	if n.Args[0].Op == formula.OpRange {
		return s.value(n.Args[0])
	}
	return s.operand(n.Args[0], single)
}

// bare is among with no article, to follow "the number of".
func (s *speaker) bare(n *formula.Node) string {
	if n.Args[0].Op == formula.OpStat {
		return "entries " + s.within(n.Args[0])
	}
	return either(n.Args[0].Op == formula.OpVar, "entries of ", "") + strings.TrimPrefix(strings.TrimPrefix(s.among(n), "all "), "the ")
}

// suchThat words the test that a fold puts to each entry.
func (s *speaker) suchThat(fold *formula.Node) string {
	test := fold.Args[1]
	if test.Op.Compares() && isEntry(test.Args[0], fold) {
		return " that " + either(fold.Op == formula.OpFind, "is ", "are ") + s.relation(test, true)
	}
	claim := s.test(test, true)
	if owned, ok := strings.CutPrefix(claim, "that "+noun(fold.Args[0].Type)+"’s "); ok {
		return " whose " + owned
	}
	return " where " + claim
}

// isEntry reports whether n is the entry that a fold is looking at.
func isEntry(n, fold *formula.Node) bool { return n.Op == formula.OpVar && n.Index == fold.Index }
