package handout

import (
	"cmp"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
)

// value words a settled expression as a noun phrase.
func (s *speaker) value(n *formula.Node) string {
	switch {
	case n.Op.Fixed():
		return s.literal(n)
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
	case formula.OpDetail:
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
	if does, ok := cellVerb(n.Args[1], true); ok {
		return cmp.Or(s.owner(n.Args[0]), "the ") + "stat that " + s.does(n.Args[1].Args[0], does)
	}
	return cmp.Or(s.owner(n.Args[0]), "the ") + "stat named by " + s.value(n.Args[1])
}

func (s *speaker) where(let *formula.Node) string {
	return ", where the " + s.spelt(let.Name) + either(isPlural(let.Name), " are ", " is ") + s.value(let.Args[0])
}

func (s *speaker) literal(n *formula.Node) string {
	switch set := n.Type.Set; {
	case n.Type.Is(formula.Text):
		return "“" + n.Value.Text() + "”"
	case isTag(n):
		return "all “" + n.Name + "” conditions"
	case n.Type.List && set != nil && set == s.Schema.Tables[set.Name] && len(n.Value.List()) == len(set.Members):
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
		what := either(n.Type.Is(formula.Name), noun(n.Type), s.column(n.Name))
		return "the " + what + " that the " + s.title(row.Type.Set.Name) + " table gives for " + s.key(row)
	}
	if does, ok := cellVerb(n, true); ok {
		return "what " + s.does(row, does)
	}
	if row.Op == formula.OpVar {
		return s.value(row) + "’s " + s.column(n.Name)
	}
	return "the " + s.column(n.Name) + " of " + s.operand(row, single)
}

// cellVerb is asVerb for the column of a cell. One that holds a number or a list is more likely a plural noun.
func cellVerb(n *formula.Node, holds bool) (string, bool) {
	if n.Op != formula.OpCell || !n.Type.Is(formula.Name) && !n.Type.Is(formula.Flag) {
		return "", false
	}
	return asVerb(words.Spaced(n.Name), holds)
}

// column names a table's column. One that may not be a noun, such as "soaked by" or "uses", is in quotes.
func (s *speaker) column(name string) string {
	if strings.Contains(name, "_") || isPlural(name) {
		return s.quoted(name)
	}
	return s.spelt(name)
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
		return n.Value.Text()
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
		// The author's verbs are singular, so nobody in the text can be "they".
		only := s.only
		s.only = nil
		var out strings.Builder
		for _, part := range n.Args {
			out.WriteString(s.message(part))
		}
		s.only = only
		return out.String()
	case n.Op.Fixed() && n.Type.Is(formula.Text):
		return n.Value.Text()
	case n.Op.Fixed(), n.Type.Is(formula.Character):
		return s.operand(n, single)
	case n.Op == formula.OpIf && n.Args[1].Op.Fixed() && n.Args[2].Op.Fixed():
		return "[" + s.message(n.Args[1]) + " or " + s.message(n.Args[2]) + "]"
	}
	return "[" + strings.TrimPrefix(s.value(n), "the ") + "]"
}
