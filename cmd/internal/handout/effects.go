package handout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// effect words what a do does, as clauses joined by semicolons.
func (s *speaker) effect(n *formula.Node) string {
	switch n.Op {
	case formula.OpDo:
		var steps []string
		for _, step := range n.Args {
			if len(n.Args) > 1 && step.Op == formula.OpIf {
				steps = append(steps, "("+s.effect(step)+")")
			} else {
				steps = append(steps, s.effect(step))
			}
		}
		return cmp.Or(strings.Join(steps, "; "), nothing)
	case formula.OpIf:
		return s.branches(n)
	case formula.OpLet:
		return "the " + words.Spaced(n.Name) + " is " + s.value(n.Args[0]) + "; " + s.effect(n.Args[1])
	case formula.OpCall:
		return s.call(n)
	case formula.OpSet:
		return s.value(n.Args[0]) + " becomes " + s.value(n.Args[1])
	case formula.OpAddTo:
		return s.change(s.value(n.Args[0]), n.Args[1])
	case formula.OpRemove:
		return "take " + s.value(n.Args[1]) + " out of " + s.value(n.Args[0])
	case formula.OpGain:
		return s.gain(n)
	case formula.OpLose:
		if n.Args[2] != nil {
			return s.does(n.Args[0], "loses ") + s.value(n.Args[1]) + " (levels lost: " + s.value(n.Args[2]) + ")"
		}
		return s.does(n.Args[0], "loses ") + s.value(n.Args[1])
	case formula.OpGive:
		return s.does(n.Args[0], "receives ") + s.operand(n.Args[2], single) + " × " + s.value(n.Args[1])
	case formula.OpTake:
		return s.does(n.Args[0], "gives up ") + s.operand(n.Args[2], single) + " × " + s.value(n.Args[1])
	case formula.OpSay:
		return "announce " + s.value(n.Args[0])
	case formula.OpStop:
		return "nothing more happens" + s.reason(n.Args[0])
	case formula.OpRefuse:
		return "not allowed" + s.reason(n.Args[0])
	case formula.OpAsk:
		return s.does(n.Args[0], "must decide “") + words.Spaced(n.Name) + "”" + s.arguments(s.Schema.Choices[n.Name].Params, n.Args[1:])
	case formula.OpDismiss:
		if n.Index >= 0 {
			return s.does(n.Args[0], "no longer has to decide “") + words.Spaced(n.Name) + "”"
		}
		return s.whose(n.Args[0], "open questions are dropped")
	case formula.OpPass:
		return "time passes (" + s.value(n.Args[0]) + ")"
	}
	return nothing
}

const nothing = "nothing happens"

func (s *speaker) branches(n *formula.Node) string {
	test, yes, no := n.Args[0], s.effect(n.Args[1]), s.effect(n.Args[2])
	if n.Args[1].Op == formula.OpIf {
		yes = "(" + yes + ")"
	}
	switch {
	case no == nothing:
		return "if " + s.test(test, true) + ", " + yes
	case yes == nothing:
		return "if " + s.test(test, false) + ", " + no
	}
	return "if " + s.test(test, true) + ", " + yes + "; otherwise " + no
}

// does leaves out the subject when the rule is about one character throughout.
func (s *speaker) does(who *formula.Node, verb string) string {
	if isSelf(who) {
		return verb
	}
	return s.operand(who, single) + " " + verb
}

func (s *speaker) reason(message *formula.Node) string {
	if text := s.text(message); text != "" {
		return " (“" + text + "”)"
	}
	return ""
}

func (s *speaker) change(place string, by *formula.Node) string {
	switch {
	case by.Type.List:
		return "add " + s.value(by) + " to " + place
	case by.Op == formula.OpNeg:
		return place + " goes down by " + s.value(by.Args[0])
	case (by.Op == formula.OpConst || by.Op == formula.OpOption) && by.Value.N < 0:
		return place + " goes down by " + strings.TrimPrefix(s.value(by), "−")
	}
	return place + " goes up by " + s.value(by)
}

func (s *speaker) gain(n *formula.Node) string {
	text := s.does(n.Args[0], "gains ") + s.value(n.Args[1])
	if n.Args[2] != nil {
		text += " " + s.lasting(n.Args[2])
	}
	var details []string
	for _, given := range n.Args[3:] {
		details = append(details, words.Spaced(given.Name)+": "+s.operand(given.Args[0], additive))
	}
	if details != nil {
		text += " (" + strings.Join(details, ", ") + ")"
	}
	return text
}

func (s *speaker) lasting(duration *formula.Node) string {
	if duration.Op == formula.OpUntil || duration.Op == formula.OpConst && duration.Value.Until() != formula.TimeIsUp {
		return s.value(duration)
	}
	return "for " + s.value(duration)
}

// call words an action by its first phrase, which is the game's own way of saying it.
func (s *speaker) call(n *formula.Node) string {
	action, params := s.Actions[n.Index], s.Schema.Actions[n.Name].Params
	if action.Phrases == nil {
		return "follow “" + words.Spaced(n.Name) + "”" + s.arguments(params, n.Args)
	}
	position := func(slot command.Slot) int {
		return slices.IndexFunc(params, func(f formula.Field) bool { return f.Name == slot.Name })
	}
	// A flag, or a value that the phrase has no place for, is left to follow in brackets.
	unplaced := func(slot command.Slot) bool { return position(slot) >= len(n.Args) || slot.Type.Is(formula.Flag) }
	rest := slices.Clone(n.Args)
	text := action.Phrases[0].Spell(func(slot command.Slot) string {
		if unplaced(slot) {
			return "the usual " + words.Spaced(slot.Name)
		}
		rest[position(slot)] = nil
		return s.operand(n.Args[position(slot)], additive)
	}, func(slots []command.Slot) bool { return !slices.ContainsFunc(slots, unplaced) })
	return text + s.arguments(params, rest)
}
