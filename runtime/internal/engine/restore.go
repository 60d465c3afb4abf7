package engine

import "github.com/houserule-dev/houserule/runtime/internal/state"

// Restore brings in characters from another table just as they were there: no rule runs, and thresholds that are
// already true count as fired. Each name goes with the parcel at its position.
func (cs cast) Restore(names []string, parcels []state.Parcel) {
	x, first := cs.x, int64(len(cs.x.Characters))
	if x.Roster.Len()+len(names) > MaxCharacters {
		x.Abort(ErrTableFull)
	}
	moved := map[int64]int64{}
	for i, parcel := range parcels {
		if moved[parcel.ID] == 0 { // a row may have been copied
			moved[parcel.ID] = first + int64(i)
		}
	}
	var arrivals []state.Arrival
	for i, parcel := range parcels {
		cs.needFreeName(names[i], 0)
		c, arrival, err := parcel.Open(first+int64(i), x.Clock, moved, x.Program.Rules)
		if err != nil {
			x.Abort(err)
		}
		x.Spend(50 + 4*len(x.Program.stats))
		if !x.OK() {
			return
		}
		c.Name = names[i]
		x.draft.put(c.ID, c)
		x.Roster = x.Roster.With(c.ID, c.Name)
		cs.coinNames(c)
		arrivals = append(arrivals, arrival)
	}
	x.draft.changes++
	x.endings.waiting = nil
	x.State = x.Program.Admit(x.State, arrivals)
	for _, arrival := range arrivals {
		score := x.Character(arrival.ID).Initiative
		if score.Set && x.Fight.Round != 0 {
			x.Turns.SetInitiative([]int64{arrival.ID}, score)
		}
	}
}

// coinNames makes a character's markers and things known at the table.
func (cs cast) coinNames(c *state.Character) {
	x, coined := cs.x, cs.x.Roster.Coined
	for _, marker := range c.Markers {
		coined.Markers = x.Improvised.coin(coined.Markers, marker.Name)
	}
	for _, thing := range c.Things {
		coined.Things = x.Improvised.coin(coined.Things, thing.Name)
	}
	x.Roster = x.Roster.Coining(coined)
}
