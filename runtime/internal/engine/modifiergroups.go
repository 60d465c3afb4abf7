package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A bonus is what one modifier of a group would add.
type bonus struct {
	*model.Modifier
	amount int64
}

// beats reports whether a bonus leaves no room for another: it is of the same group and sign, and goes further.
func (b bonus) beats(other bonus, first bool) bool {
	sameSide := b.Group == other.Group && (b.amount > 0) == (other.amount > 0)
	further := b.amount > other.amount == (b.amount > 0) && b.amount != other.amount
	return sameSide && (further || b.amount == other.amount && first)
}

// addGroups adds the best bonus and the worst penalty of each group.
func (s stats) addGroups(c *state.Character, index int, v formula.Value, influences *[]Influence) formula.Value {
	var bonuses []bonus
	for m, details := range s.modifiers(c, index) {
		if m.Group == "" {
			continue
		}
		amount := s.modify(c.ID, m, details, v, formula.Of(formula.Number), false).N - v.N
		if amount != 0 {
			bonuses = append(bonuses, bonus{m, amount})
		}
	}
	s.x.Spend(len(bonuses) * len(bonuses))
	for i, b := range bonuses {
		influence := Influence{Source: b.Parent, From: v, Group: b.Group, By: b.amount}
		for j, other := range bonuses {
			influence.PassedOver = influence.PassedOver || other.beats(b, j < i)
		}
		if !influence.PassedOver {
			v.N = add(s.x, v.N, b.amount)
		}
		influence.To = v
		if influences != nil {
			*influences = append(*influences, influence)
		}
	}
	return v
}
