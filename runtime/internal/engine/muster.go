package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A muster is who is standing and who has fallen on each side, in turn order. Every turn asks, and few change it.
type muster struct {
	standing, fallen [2]formula.Value
	// It holds for these sides and seats, until the draft counts another upset.
	sides  Sides
	seats  []state.Seat
	upsets int
}

func (m *muster) holds(x *Execution, sides Sides) bool {
	w := &x.Program.watchers
	return m.upsets == x.draft.upsets && w.ofAnything&w.defeat == 0 &&
		identical(m.seats, x.Fight.Seats) && identical(m.sides[0], sides[0]) && identical(m.sides[1], sides[1])
}

// identical reports whether two slices are the very same one, and not empty.
func identical[T any](a, b []T) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

// muster is good until something changes.
func (t *tactics) muster(sides Sides) *muster {
	x, m := t.x, &t.mustered
	if m.holds(x, sides) {
		return m
	}
	m.sides, m.seats, m.upsets = sides, x.Fight.Seats, x.draft.upsets
	for side, ids := range sides {
		const usual = 16
		standing, fallen := make([]formula.Value, 0, usual), make([]formula.Value, 0, usual)
		x.Spend(len(m.seats) * (2 + len(ids)/4))
		for i := range m.seats {
			switch seat := &m.seats[i]; {
			case seat.Gone || !slices.Contains(ids, seat.Who):
			case x.Turns.Defeated(seat.Who):
				fallen = append(fallen, formula.Int(seat.Who))
			default:
				standing = append(standing, formula.Int(seat.Who))
			}
		}
		m.standing[side] = renewed(m.standing[side], standing)
		m.fallen[side] = renewed(m.fallen[side], fallen)
	}
	return m
}

// renewed makes a list of some entries, unless an old one has just those.
func renewed(old formula.Value, entries []formula.Value) formula.Value {
	if slices.Equal(old.List(), entries) {
		return old
	}
	return formula.List(slices.Clone(entries))
}
