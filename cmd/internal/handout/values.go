package handout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A speaker words the expressions of one ruleset in English.
type speaker struct {
	*model.Ruleset
	// labels holds the top layer's labels by set and name. Every layer is worded with them, so that a new label
	// does not make each rule that mentions it look changed.
	labels map[[2]string]string
	// options and formulas name what has been read since the last block was finished.
	options, formulas []string
}

func labelsOf(rules *model.Ruleset) map[[2]string]string {
	labels := map[[2]string]string{}
	for _, stat := range rules.Stats {
		labels[[2]string{rules.Schema.Stats.Name, stat.Name}] = stat.Label
	}
	for _, about := range rules.Index {
		if about.Kind == "condition" || about.Kind == "item" {
			labels[[2]string{about.Kind, about.Name}] = about.Label
		}
	}
	return labels
}

func (s *speaker) member(set *formula.Set, i int) string {
	name := set.Members[i].Name
	return cmp.Or(s.labels[[2]string{set.Name, name}], words.Spaced(name))
}

func (s *speaker) constant(v formula.Value, t formula.Type) string {
	switch {
	case t.List && v.List() != nil:
		var entries []string
		for _, entry := range v.List() {
			entries = append(entries, s.constant(entry, t.Elem()))
		}
		return strings.Join(entries, ", ")
	case t.Is(formula.Flag) && v.True():
		return "yes"
	case t.Is(formula.Flag):
		return "no"
	case t.Is(formula.Name) && v.Index() >= 0:
		return s.member(t.Set, v.Index())
	case t.Numeric():
		return strings.Replace(s.Schema.Show(v, t, nil), "-", "−", 1)
	}
	return s.Schema.Show(v, t, nil)
}

// value words an expression as a noun phrase.
func (s *speaker) value(n *formula.Node) string {
	switch n.Op {
	case formula.OpConst:
		return s.literal(n)
	case formula.OpOption:
		s.options = append(s.options, n.Name)
		return s.constant(n.Value, n.Type)
	case formula.OpVar:
		return variable(n)
	case formula.OpLet:
		return s.value(n.Args[1]) + ", where the " + words.Spaced(n.Name) + " is " + s.value(n.Args[0])
	case formula.OpIf:
		return s.operand(n.Args[1], additive) + " if " + s.test(n.Args[0], true) + ", otherwise " + s.value(n.Args[2])
	case formula.OpElse:
		return s.operand(n.Args[0], additive) + " or, failing that, " + s.value(n.Args[1])
	case formula.OpCell:
		return s.cell(n)
	case formula.OpLookup:
		return "the " + words.Spaced(n.Type.Set.Name) + " row for " + s.operand(n.Args[0], single)
	case formula.OpFormula:
		s.formulas = append(s.formulas, n.Name)
		return "“" + words.Spaced(n.Name) + "”" + s.arguments(s.Schema.Formulas[n.Name].Params, n.Args)
	case formula.OpCall:
		return "the result of (" + s.call(n) + ")"
	case formula.OpFill:
		return "“" + s.text(n) + "”"
	}
	for _, word := range []func(*formula.Node) string{s.arithmetic, s.list, s.reading} {
		if text := word(n); text != "" {
			return text
		}
	}
	return "whether " + s.test(n, true)
}

func (s *speaker) literal(n *formula.Node) string {
	switch set := n.Type.Set; {
	case n.Type.Is(formula.Text):
		return "“" + n.Value.Text() + "”"
	case n.Type.List && n.Name != "":
		return "the conditions tagged “" + n.Name + "”"
	case n.Type.List && set != nil && set == s.Schema.Tables[set.Name] && len(n.Value.List()) == len(set.Members):
		return "the " + words.Spaced(set.Name) + " table"
	}
	return s.constant(n.Value, n.Type)
}

func isSelf(n *formula.Node) bool { return n.Op == formula.OpVar && n.Name == "self" }

func variable(n *formula.Node) string {
	switch n.Name {
	case "self":
		return "the character"
	case "who":
		return "that character"
	case "#":
		return "that one"
	}
	return "the " + words.Spaced(n.Name)
}

// cell gives the value itself where the row is known, since a player wants the number and not where it is kept.
func (s *speaker) cell(n *formula.Node) string {
	row := n.Args[0]
	name := s.operand(row, single)
	if (row.Op == formula.OpConst || row.Op == formula.OpOption) && row.Value.Index() >= 0 {
		return s.constant(row.Type.Set.Members[row.Value.Index()].Cells[n.Index], n.Type)
	}
	if row.Op == formula.OpVar {
		return name + "’s “" + words.Spaced(n.Name) + "”"
	}
	return "the “" + words.Spaced(n.Name) + "” of " + name
}

// whose leaves out the owner when the rule is about one character throughout.
func (s *speaker) whose(who *formula.Node, what string) string {
	if isSelf(who) {
		return what
	}
	return s.operand(who, single) + "’s " + what
}

// reading words what reads the game or rolls dice.
func (s *speaker) reading(n *formula.Node) string {
	switch n.Op {
	case formula.OpStat:
		return s.whose(n.Args[0], s.member(s.Schema.Stats, n.Index))
	case formula.OpBase:
		return s.whose(n.Args[0], "unmodified "+s.value(n.Args[1]))
	case formula.OpStatNamed:
		return s.whose(n.Args[0], "score in "+s.value(n.Args[1]))
	case formula.OpDetail:
		return s.whose(n.Args[0], s.value(n.Args[1])+" "+words.Spaced(n.Name))
	case formula.OpCarried:
		return s.whose(n.Args[0], "stock of "+s.value(n.Args[1]))
	case formula.OpEveryone:
		return "everyone"
	case formula.OpUntil:
		if n.Index == int(formula.TurnEnds) {
			return "until the end of " + s.value(n.Args[0]) + "’s next turn"
		}
		return "until the start of " + s.value(n.Args[0]) + "’s next turn"
	case formula.OpRoll:
		return s.text(n.Args[0])
	case formula.OpRolls:
		return "the faces of " + s.text(n.Args[0])
	case formula.OpMaxRoll:
		return "the most that " + s.text(n.Args[0]) + " can roll"
	}
	return ""
}

// text words a message or dice, with whatever is filled in during play in square brackets.
func (s *speaker) text(n *formula.Node) string {
	switch {
	case n.Op == formula.OpFill:
		var out strings.Builder
		for _, part := range n.Args {
			out.WriteString(s.text(part))
		}
		return out.String()
	case n.Op == formula.OpConst && n.Type.Is(formula.Text):
		return n.Value.Text()
	case n.Op == formula.OpConst, n.Op == formula.OpOption:
		return s.value(n)
	}
	return "[" + strings.TrimPrefix(s.value(n), "the ") + "]"
}

func (s *speaker) list(n *formula.Node) string {
	among := func() string { return s.operand(n.Args[0], single) }
	switch n.Op {
	case formula.OpList:
		var entries []string
		for _, entry := range n.Args {
			entries = append(entries, s.operand(entry, additive))
		}
		return cmp.Or(series(entries), "none")
	case formula.OpRange:
		return "the numbers from " + among() + " to " + s.operand(n.Args[1], single)
	case formula.OpLen:
		return "the number of " + among()
	case formula.OpEntry:
		return "entry " + s.operand(n.Args[1], single) + " (counting from 0) of " + among()
	case formula.OpCount:
		return "the number of " + among() + " for which " + s.test(n.Args[1], true)
	case formula.OpFilter:
		return "those of " + among() + " for which " + s.test(n.Args[1], true)
	case formula.OpFind:
		return "the first of " + among() + " for which " + s.test(n.Args[1], true)
	case formula.OpMap:
		return s.operand(n.Args[1], additive) + " for each of " + among()
	case formula.OpSum:
		if each := n.Args[1]; each.Op == formula.OpVar && each.Index == n.Index {
			return "the total of " + among()
		}
		return "the total of " + s.operand(n.Args[1], single) + " over " + among()
	}
	return ""
}

// series is words.And without its limit: a handout cannot leave part of a rule out.
func series(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// arguments words the values given to a formula, action or choice. One that is nil has been worded already.
func (s *speaker) arguments(params []formula.Field, args []*formula.Node) string {
	var given []string
	for i, arg := range args {
		if arg == nil {
			continue
		}
		name, value := words.Spaced(params[i].Name), s.operand(arg, additive)
		if value == "the "+name || arg.Type.Is(formula.Character) && !slices.ContainsFunc(params[:i], isCharacter) {
			given = append(given, value)
		} else {
			given = append(given, name+": "+value)
		}
	}
	if given == nil {
		return ""
	}
	return " (" + strings.Join(given, ", ") + ")"
}

func isCharacter(f formula.Field) bool { return f.Type.Is(formula.Character) }
