package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// Gain puts a condition on for a rule, a template or a roster. If the character is immune, it only says so.
func (cs conditions) Gain(id int64, g Grant) {
	switch {
	case g.Condition < 0 || cs.needless(id, g):
	case cs.immune(id, g.Condition):
		cs.x.Tell(0, event.Said{Text: cs.immunityText(id, g.Condition)})
	default:
		cs.put(id, g)
	}
}

// Inflict is Gain for a typed command, which immunity refuses unless it is forced.
func (cs conditions) Inflict(id int64, g Grant) {
	if cs.immune(id, g.Condition) {
		cs.x.Refuse(cs.immunityText(id, g.Condition))
	}
	if cs.x.OK() && !cs.needless(id, g) {
		cs.put(id, g)
	}
}

func (cs conditions) immune(id int64, condition int) bool {
	x, test := cs.x, cs.x.Program.Rules.Immune
	if test == nil || x.Character(id) == nil || !x.OK() {
		return false
	}
	frame := x.frameOf(id, test.Slots)
	frame[model.SlotCondition] = formula.Nth(condition)
	answer := x.eval(test.About, test.Value, frame)
	x.pop(frame)
	return answer.True()
}

func (cs conditions) immunityText(id int64, condition int) string {
	return cs.x.Name(id) + " is immune to " + cs.x.Program.Rules.Conditions[condition].Label
}
