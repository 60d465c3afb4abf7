package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// stacksOn finds the copy that a fresh one stacks with, or gives -1.
func (cs conditions) stacksOn(c *state.Character, fresh *state.Held) int {
	declared := cs.x.Program.Rules.Conditions[fresh.Condition]
	switch {
	case declared.Stacking == model.Separate:
		return -1
	case declared.Distinct == 0:
		return c.Find(fresh.Condition)
	}
	return slices.IndexFunc(c.Held, func(h state.Held) bool { return sameKind(declared, &h, fresh) })
}

// sameKind reports whether two copies are of one condition, and are not told apart by its distinct param.
func sameKind(declared *model.Condition, a, b *state.Held) bool {
	return a.Condition == b.Condition && (declared.Distinct == 0 || a.Details[declared.Distinct].Equal(b.Details[declared.Distinct]))
}

// needless reports whether a grant would only refresh a condition that is on for good.
func (cs conditions) needless(id int64, g Grant) bool {
	declared, c := cs.x.Program.Rules.Conditions[g.Condition], cs.x.Character(id)
	if c == nil || g.Given != nil || declared.Stacking != model.Refresh || declared.Duration != nil || declared.Distinct != 0 {
		return false
	}
	at := c.Find(g.Condition)
	return at >= 0 && c.Held[at].Ends.Never
}

func (cs conditions) stacked(old, fresh state.Held, given []Given) state.Held {
	fresh.Copy = old.Copy
	level := max(old.Level(), fresh.Level())
	switch cs.x.Program.Rules.Conditions[old.Condition].Stacking {
	case model.Replace:
		return fresh
	case model.Highest:
		if fresh.Level() > old.Level() {
			return fresh
		}
		if fresh.Level() < old.Level() {
			return old
		}
	case model.AddUp:
		level = add(cs.x, old.Level(), fresh.Level())
	case model.Refresh, model.Separate:
	}
	old.Details = detailed(old.Details, given)
	old.Ends = old.Ends.Later(fresh.Ends)
	return withLevel(old, level)
}

func (cs conditions) capped(h state.Held) state.Held {
	return withLevel(h, min(h.Level(), max(1, cs.x.Program.Rules.Conditions[h.Condition].MaxLevel)))
}

func withLevel(h state.Held, level int64) state.Held {
	if h.Level() != level {
		h.Details = detailed(h.Details, []Given{{formula.DetailLevel, formula.Int(level)}})
	}
	return h
}

func detailed(details []formula.Value, given []Given) []formula.Value {
	if given != nil {
		details = slices.Clone(details)
	}
	for _, g := range given {
		details[g.Index] = g.Value
	}
	return details
}
