package handout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/term"
)

const nothing = "nothing happens"

// effect words what a settled do does.
func (s *speaker) effect(n *formula.Node) string {
	switch n.Op {
	case formula.OpDo:
		return s.steps(n.Args)
	case formula.OpIf:
		return s.branches(n)
	case formula.OpLet:
		return s.let(n.Name, n.Args[0]) + "; " + s.effect(n.Args[1])
	case formula.OpCall:
		return s.call(n)
	case formula.OpSet:
		return s.set(n.Args[0], n.Args[1])
	case formula.OpAddTo:
		if n.Args[0].Type.List {
			return s.does(n.Args[1], "is put ") + s.within(n.Args[0])
		}
		verb, by := direction(n.Args[1])
		if termOp(by) == term.AtLeast && isNumber(mainFirst(by)[1], 0) {
			return s.does(n.Args[0], verb) + s.operand(mainFirst(by)[0], additive) + " (if that is above 0)"
		}
		return s.does(n.Args[0], verb) + s.operand(by, additive)
	case formula.OpRemove:
		return s.does(n.Args[1], "is no longer ") + s.within(n.Args[0])
	case formula.OpGain:
		return s.gain(n)
	case formula.OpLose:
		return s.lose(n.Args[0], n.Args[1], n.Args[2])
	case formula.OpLoseThis:
		return "this condition ends"
	case formula.OpSetInitiative:
		return cmp.Or(s.owner(n.Args[0]), "the character’s ") + "initiative becomes " + s.value(n.Args[1])
	case formula.OpGive:
		return s.does(n.Args[0], "receives ") + s.stock(n.Args[1], n.Args[2])
	case formula.OpGrant:
		return s.does(n.Args[0], "is granted ") + s.value(n.Args[1]) + s.given(n.Args[2:])
	case formula.OpRevoke:
		return s.does(n.Args[0], "loses ") + s.value(n.Args[1])
	case formula.OpUse, formula.OpUseFeature:
		if n.Args[2] == nil {
			return s.does(n.Args[0], "uses ") + s.value(n.Args[1])
		}
		return s.does(n.Args[0], "uses ") + s.value(n.Args[1]) + " on " + s.value(n.Args[2])
	case formula.OpTake:
		return s.does(n.Args[0], "gives up ") + s.stock(n.Args[1], n.Args[2])
	case formula.OpTell:
		return nothing
	case formula.OpSay:
		return "announce " + s.value(n.Args[0])
	case formula.OpStop:
		return "nothing more happens" + s.reason(n.Args[0])
	case formula.OpRefuse:
		return "this is not allowed" + s.reason(n.Args[0])
	case formula.OpAsk:
		return s.ask(n)
	case formula.OpDismiss:
		if n.Index >= 0 {
			return "any open “" + s.title(n.Name) + "” question for " + s.value(n.Args[0]) + " is dropped"
		}
		return "any open questions for " + s.value(n.Args[0]) + " are dropped"
	case formula.OpAnnounce:
		return "the event “" + s.Events[n.Index].Label + "” happens to " + s.value(n.Args[0])
	case formula.OpPass:
		return "time moves on by " + s.value(n.Args[0])
	default:
		return nothing
	}
}

func (s *speaker) ask(n *formula.Node) string {
	var given []argument
	for i, value := range n.Args[1:] {
		if value != nil {
			given = append(given, argument{s.Schema.Choices[n.Name].Params[i].Name, value})
		}
	}
	return s.does(n.Args[0], "is asked the “"+s.title(n.Name)+"” question") + s.with(given)
}

// steps joins effects with "and" if they are all short statements, and otherwise with semicolons.
func (s *speaker) steps(all []*formula.Node) string {
	all = slices.DeleteFunc(slices.Clone(all), isIdle)
	var steps []string
	short := true
	for i, step := range all {
		text := s.effect(step)
		if step.Op == formula.OpIf && i < len(all)-1 {
			text = "(" + text + ")"
		}
		isOrder := step.Op == formula.OpCall || step.Op == formula.OpSay
		short = short && !isOrder && !strings.ContainsAny(text, ",;:") && !strings.Contains(text, " and ")
		steps = append(steps, text)
	}
	switch {
	case steps == nil:
		return nothing
	case short:
		return statements(steps, " and ")
	}
	return strings.Join(steps, "; ")
}

func (s *speaker) branches(n *formula.Node) string {
	test, yes, no := n.Args[0], n.Args[1], n.Args[2]
	switch {
	case isIdle(no):
		return then("if "+s.test(test, true), s.effect(yes))
	case isIdle(yes):
		return then("if "+s.test(test, false), s.effect(no))
	case yes.Op == formula.OpIf:
		return "if " + s.test(test, true) + ", (" + s.effect(yes) + "); otherwise " + s.effect(no)
	}
	return then("if "+s.test(test, true), s.effect(yes)) + "; otherwise " + s.effect(no)
}

func (s *speaker) let(name string, value *formula.Node) string {
	switch value.Op {
	case formula.OpRoll, formula.OpRolls:
		return "roll " + s.bareDice(value.Args[0]) + ", and call " + either(value.Op == formula.OpRoll, "the total ", "the faces ") + s.quoted(name)
	default:
		if value.Type.Is(formula.Flag) {
			return s.quoted(name) + " applies if, at this point, " + s.test(value, true)
		}
		return "work out " + s.quoted(name) + ": " + s.value(value)
	}
}

func (s *speaker) reason(message *formula.Node) string {
	if message.Op.Fixed() && message.Value.Text() == "" {
		return ""
	}
	return " (" + s.value(message) + ")"
}

// direction words adding n, as a verb and the amount that is left to say.
func direction(n *formula.Node) (verb string, by *formula.Node) {
	switch {
	case n.Op == formula.OpNeg:
		return "goes down by ", n.Args[0]
	case n.Op.Fixed() && n.Value.N < 0:
		size := n.Value
		size.N = -size.N
		return "goes down by ", fixed(size, n.Type)
	}
	return "goes up by ", n
}

func (s *speaker) set(place, value *formula.Node) string {
	switch {
	case isNothing(value):
		return s.does(place, "is cleared")
	case place.Type.Is(formula.Flag) && value.Op.Fixed():
		return "from now on " + s.test(place, value.Value.True())
	case place.Type.Is(formula.Flag):
		return "from now on " + s.test(place, true) + " if, and only if, until now " + s.test(value, true)
	case value.Op == formula.OpIf && same(value.Args[1], place):
		return then("if "+s.test(value.Args[0], false), s.set(place, value.Args[2]))
	case value.Op == formula.OpIf && same(value.Args[2], place):
		return then("if "+s.test(value.Args[0], true), s.set(place, value.Args[1]))
	case value.Op == formula.OpRoll:
		return s.does(place, "is rolled on ") + s.bareDice(value.Args[0])
	case changes(value, place):
		return s.does(place, s.change(value, place))
	}
	return s.does(place, "becomes ") + s.value(value)
}

// changes reports whether n is one step of arithmetic on place, perhaps rounded or limited.
func changes(n, place *formula.Node) bool {
	switch termOp(n) {
	case term.Add, term.Subtract, term.Multiply, term.Divide:
		return same(n.Args[0], place)
	case term.RoundDown, term.RoundUp:
		return changes(n.Args[0], place)
	case term.AtLeast, term.AtMost:
		return same(mainFirst(n)[0], place) || changes(mainFirst(n)[0], place)
	case term.Leaf, term.Remainder, term.Power, term.Round, term.Unsigned:
	}
	return false
}

// change words such a step as what happens to the place: "is halved, rounded down".
func (s *speaker) change(n, place *formula.Node) string {
	args := mainFirst(n)
	op := termOp(n)
	switch {
	case op == term.RoundDown, op == term.RoundUp:
		return s.change(args[0], place) + either(op == term.RoundDown, ", rounded down", ", rounded up")
	case op == term.Add, op == term.Subtract:
		return either(op == term.Add, "goes up by ", "goes down by ") + s.operand(args[1], additive)
	case isNumber(args[1], 2) && (op == term.Multiply || op == term.Divide):
		return either(op == term.Multiply, "is doubled", "is halved")
	case op == term.Multiply, op == term.Divide:
		return either(op == term.Multiply, "is multiplied by ", "is divided by ") + s.operand(args[1], single)
	case same(args[0], place):
		return either(op == term.AtMost, "is capped at ", "is raised to at least ") + s.operand(args[1], additive)
	default:
		return s.change(args[0], place) + either(op == term.AtMost, ", but not above ", ", but not below ") + s.operand(args[1], additive)
	}
}

func (s *speaker) stock(item, count *formula.Node) string {
	return s.operand(count, single) + " × " + s.value(item)
}

func (s *speaker) gain(n *formula.Node) string {
	who, condition, duration := n.Args[0], n.Args[1], n.Args[2]
	text := s.does(who, "gains ") + s.operand(condition, single)
	if duration != nil {
		text += " " + s.lasting(duration)
	}
	return text + s.given(n.Args[3:])
}

// given words the details that a condition or a feature is given.
func (s *speaker) given(nodes []*formula.Node) string {
	var details []argument
	for _, detail := range nodes {
		details = append(details, argument{detail.Name, detail.Args[0]})
	}
	return s.with(details)
}

func (s *speaker) lasting(duration *formula.Node) string {
	if duration.Op == formula.OpUntil || duration.Op.Fixed() && duration.Value.Until() != formula.TimeIsUp {
		return s.value(duration)
	}
	return "for " + s.value(duration)
}

func (s *speaker) lose(who, conditions, levels *formula.Node) string {
	if levels != nil {
		return s.does(who, "loses ") + s.operand(levels, single) + either(isNumber(levels, 1), " level of ", " levels of ") + s.value(conditions)
	}
	return s.does(who, "loses ") + s.value(conditions)
}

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
			given = append(given, "the same “"+name+"”")
		case value.Op.Fixed() && value.Type.Is(formula.Flag):
			given = append(given, "“"+name+"” "+either(value.Value.True(), "on", "off"))
		case value.Op.Fixed() && (value.Type.Numeric() || value.Type.Is(formula.Dice)):
			given = append(given, name+" "+s.value(value))
		default:
			given = append(given, s.operand(value, additive)+" as "+s.quoted(arg.name))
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
	if who == nil {
		return "apply “" + s.title(n.Name) + "”" + s.with(rest)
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
		case number == nil && value.Type.Numeric() && !value.Op.Fixed() && value.Op != formula.OpRoll && value.Op != formula.OpVar && !strings.HasSuffix(pattern, blank):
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
