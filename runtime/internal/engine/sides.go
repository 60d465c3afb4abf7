package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A lineup is who is standing and who has fallen on each side, in turn order. Every turn asks, and few change it.
type lineup struct {
	standing, fallen [2]formula.Value
	// It holds for these sides and seats, while the draft's count stays the same.
	sides         Sides
	seats         []state.Seat
	defeatChanges int
}

func (m *lineup) holds(x *Execution, sides Sides) bool {
	w := &x.Program.watchers
	return m.defeatChanges == x.draft.defeatChanges && w.ofAnything&w.defeat == 0 &&
		identical(m.seats, x.Fight.Seats) && identical(m.sides[0], sides[0]) && identical(m.sides[1], sides[1])
}

// identical reports whether two slices are the very same one, and not empty.
func identical[T any](a, b []T) bool { return len(a) == len(b) && len(a) > 0 && &a[0] == &b[0] }

// lineup is good until something changes.
func (t *tactics) lineup(sides Sides) *lineup {
	x, m := t.x, &t.lastLineup
	if m.holds(x, sides) {
		return m
	}
	m.sides, m.seats, m.defeatChanges = sides, x.Fight.Seats, x.draft.defeatChanges
	for side, ids := range sides {
		const usual = 16
		standing, fallen := make([]formula.Value, 0, usual), make([]formula.Value, 0, usual)
		x.Spend(len(m.seats) * (2 + len(ids)/4))
		for i := range m.seats {
			seat := &m.seats[i]
			switch {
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

// Defeated reports whether the rules count a character as out of a fight. If they do not say, nobody is.
func (t turns) Defeated(id int64) bool {
	x, declared := t.x, t.x.Program.Rules.Defeated
	if declared == nil {
		return false
	}
	frame := x.frameOf(id, declared.Slots)
	defeated := x.passes(x.Program.defeated, frame)
	x.pop(frame)
	return defeated
}

// Killed reports whether the rules count a character as lost for good. If they do not say, nobody is.
func (t *tactics) Killed(id int64) bool {
	test := t.x.Program.Rules.Killed
	return test != nil && t.x.evalFor(id, test.About, test.Value, test.Slots).True()
}

// Standing reports whether anyone of a side is undefeated.
func (t *tactics) Standing(side []int64) bool {
	return slices.ContainsFunc(side, func(id int64) bool { return !t.x.Turns.Defeated(id) })
}

// isDecided reports whether a side is defeated.
func (t *tactics) isDecided(sides Sides) bool {
	m := t.lineup(sides)
	if m.standing[0].List() != nil && m.standing[1].List() != nil {
		return false
	}
	first, second := t.Standing(sides[0]), t.Standing(sides[1])
	return !first || !second
}

// tellOutcome records who is left standing in a fight that is decided.
func (t *tactics) tellOutcome(sides Sides) {
	x := t.x
	if x.recorder != nil && x.OK() {
		standing := slices.DeleteFunc(slices.Concat(sides[0], sides[1]), x.Turns.Defeated)
		x.recorder.decided(standing)
	}
}
