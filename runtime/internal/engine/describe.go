package engine

import (
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// DescribeHeld words a condition with its level and label and, if wanted, how long it has left.
func (m *Machine) DescribeHeld(h state.Held, withTime bool) string {
	declared := m.Rules.Conditions[h.Condition]
	text := declared.Label
	if declared.MaxLevel > 0 {
		text += fmt.Sprintf(" %d", level(h))
	}
	if label := h.Details[formula.DetailLabel].Text(); label != "" {
		text += " " + words.Quote(label)
	}
	if left := m.TimeLeft(h.Ends); left != "" && withTime {
		text += " (" + left + ")"
	}
	return text
}

// TimeLeft words what a condition is waiting for, or gives "" if it lasts until it is cleared.
func (m *Machine) TimeLeft(e state.Ending) string {
	var parts []string
	if e.At != 0 {
		parts = append(parts, m.Rules.Schema.ShowTime(max(0, e.At-m.Clock)))
	}
	if e.Scene {
		parts = append(parts, "until end of scene")
	}
	for _, t := range e.Turns {
		switch {
		case t.Begun:
			parts = append(parts, "until end of this turn")
		case t.End:
			parts = append(parts, "until end of "+m.Name(t.Who)+"'s next turn")
		default:
			parts = append(parts, "until "+m.Name(t.Who)+"'s next turn")
		}
	}
	return strings.Join(parts, " and ")
}

func sameLabel(label string, h state.Held) bool {
	return words.Fold(label) == words.Fold(h.Details[formula.DetailLabel].Text())
}

// DescribeStat words a stat with its value: "Armor 2", "HP 12/30", or for a flag its name.
func (m *Machine) DescribeStat(id int64, stat int) string {
	plan := &m.stats[stat]
	v, err := m.Read(id, stat)
	switch {
	case err != nil:
		return plan.Label + " ?"
	case plan.Maximum >= 0:
		return fmt.Sprintf("%s %d/%d", plan.Label, v.N, m.Peek(id, plan.Maximum).N)
	case plan.Type.Is(formula.Flag) && v.True():
		return plan.Label
	case plan.Type.Is(formula.Flag):
		return "not " + plan.Label
	}
	return plan.Label + " " + words.Clip(m.ShowValue(v, plan.Type), 200)
}

// Blank reports whether a stat is one that a sheet leaves out: hidden, a false flag, or an empty list, link or text.
func (m *Machine) Blank(id int64, stat int) bool {
	v, err := m.Read(id, stat)
	return m.stats[stat].Hidden || err == nil && v == formula.Value{} && !m.stats[stat].Type.Is(formula.Number)
}

// introduce words a new character's values, and on a second line those that fell to defaults.
func (m *Machine) introduce(c *state.Character, given []bool) string {
	var typed, defaults []string
	for i := range m.stats {
		switch plan := &m.stats[i]; {
		case plan.IsMaximum || plan.Value != nil:
		case given[i] || plan.Maximum >= 0 && given[plan.Maximum]:
			typed = append(typed, m.DescribeStat(c.ID, i))
		case !m.Blank(c.ID, i):
			defaults = append(defaults, m.DescribeStat(c.ID, i))
		}
	}
	text := strings.TrimSpace("added " + c.Name + "  " + strings.Join(typed, ", "))
	if defaults != nil {
		text += "\nby default: " + strings.Join(defaults, ", ")
	}
	return text
}

func (m *Machine) showArguments(params []*model.Param, vars formula.Vars) string {
	var parts []string
	for _, p := range params {
		if v := vars[p.Slot]; !p.Field.Optional || v != (formula.Value{}) {
			parts = append(parts, p.Name+" "+words.Clip(m.ShowValue(v, p.Type), 100))
		}
	}
	return strings.Join(parts, ", ")
}
