package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// An argument is a value given to a formula, action, choice or condition.
type argument struct {
	name  string
	value *formula.Node
}

// arguments pairs the values given with their names, and sets apart the first character, whom the call is about.
func arguments(params []formula.Field, values []*formula.Node) (who *formula.Node, rest []argument) {
	for i, value := range values {
		switch {
		case value == nil:
		case who == nil && value.Type.Is(formula.Character) && !isNothing(value):
			who = value
		default:
			rest = append(rest, argument{params[i].Name, value})
		}
	}
	return who, rest
}

// with words some arguments, to follow what they are given to.
func (s *speaker) with(args []argument) string {
	var given []string
	for _, arg := range args {
		name, value := s.spelt(arg.name), arg.value
		switch {
		case value.Op == formula.OpVar && value.Name == arg.name:
			given = append(given, either(value.Type.Is(formula.Flag), "the same “"+name+"”", "the "+name))
		case value.Op.Fixed() && value.Type.Is(formula.Flag):
			given = append(given, "“"+name+"” "+either(value.Value.True(), "on", "off"))
		case value.Op.Fixed() && (value.Type.Numeric() || value.Type.Is(formula.Dice)):
			given = append(given, name+" "+s.value(value))
		default:
			given = append(given, s.operand(value, additive)+" as "+s.column(arg.name))
		}
	}
	if given == nil {
		return ""
	}
	return " (with " + series(given, " and ") + ")"
}

func (s *speaker) formulaValue(n *formula.Node) string {
	s.formulas = append(s.formulas, n.Name)
	who, rest := arguments(s.Schema.Formulas[n.Name].Params, n.Args)
	if who == nil {
		return "the " + s.quoted(n.Name) + s.with(rest)
	}
	return s.owner(who) + s.quoted(n.Name) + s.with(rest)
}

// formulaClaim words a formula that is true or false. One named like is_guarded is a sentence already.
func (s *speaker) formulaClaim(n *formula.Node, holds bool) string {
	s.formulas = append(s.formulas, n.Name)
	who, rest := arguments(s.Schema.Formulas[n.Name].Params, n.Args)
	claim, isSentence := predicate(s.spelt(n.Name), holds)
	applies := s.quoted(n.Name) + either(holds, " applies", " does not apply")
	switch {
	case who == nil:
		return applies + s.with(rest)
	case isSentence:
		return s.does(who, claim) + s.with(rest)
	}
	return applies + " to " + s.value(who) + s.with(rest)
}

// result words the value that an action gives.
func (s *speaker) result(n *formula.Node) string {
	if s.Actions[n.Index].Phrases != nil {
		return "the result of this: " + s.call(n)
	}
	s.actions = append(s.actions, n.Name)
	who, rest := arguments(s.Schema.Actions[n.Name].Params, n.Args)
	text := "the result of “" + s.title(n.Name) + "”"
	if who != nil {
		text += " for " + s.value(who)
	}
	return text + s.with(rest)
}

// call words an action being done.
func (s *speaker) call(n *formula.Node) string {
	params := s.Schema.Actions[n.Name].Params
	if phrases := s.Actions[n.Index].Phrases; phrases != nil {
		return s.command(phrases[0], params, n.Args)
	}
	s.actions = append(s.actions, n.Name)
	who, rest := arguments(params, n.Args)
	switch {
	case who == nil:
		return "apply “" + s.title(n.Name) + "”" + s.with(rest)
	case strings.HasPrefix(n.Name, "must_"):
		return s.does(who, s.spelt(n.Name)) + s.with(rest)
	}
	return "apply “" + s.title(n.Name) + "” to " + s.value(who) + s.with(rest)
}

// command words an action by its phrase, which is the game's own way of saying it. A value that would break up
// the phrase follows it instead: "apply N damage to the target, where N is the stories × 5".
func (s *speaker) command(phrase *command.Phrase, params []formula.Field, values []*formula.Node) string {
	unplaced := map[string]*formula.Node{}
	for i, value := range values {
		unplaced[params[i].Name] = value
	}
	reads := func(slots []command.Slot) bool {
		return !slices.ContainsFunc(slots, func(slot command.Slot) bool {
			value := unplaced[slot.Name]
			return value == nil || slot.Type.Is(formula.Flag) || !value.Op.Fixed() && !slot.Type.Is(formula.Character)
		})
	}
	pattern := phrase.Spell(func(slot command.Slot) string { return "{" + slot.Name + "}" }, reads)
	var number *formula.Node
	text := phrase.Spell(func(slot command.Slot) string {
		value, blank := unplaced[slot.Name], "{"+slot.Name+"}"
		delete(unplaced, slot.Name)
		switch {
		case value == nil:
			return "the usual " + s.spelt(slot.Name)
		case strings.HasPrefix(pattern, blank) && value.Op == formula.OpVar:
			s.named = false // the phrase's verb is singular
		case number == nil && value.Type.Numeric() && !value.Op.Fixed() && value.Op != formula.OpRoll && !strings.HasSuffix(pattern, blank):
			number = value
			return "N"
		}
		return s.operand(value, additive)
	}, reads)
	var rest []argument
	for _, param := range params {
		if value := unplaced[param.Name]; value != nil {
			rest = append(rest, argument{param.Name, value})
		}
	}
	text += s.with(rest)
	if number != nil {
		text += ", where N is " + s.value(number)
	}
	return text
}
