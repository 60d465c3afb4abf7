package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Move gives a fighter a lasting place next to another. As with a new initiative, nobody gains or loses a turn.
func (t turns) Move(id, anchor int64, after bool) {
	x, f := t.x, &t.x.Fight
	t.place(id, anchor, after)
	if !x.OK() {
		return
	}
	slices.SortFunc(f.Seats[f.Turn+1:], state.ByInitiative)
	distance := t.seatOf(id) - t.seatOf(anchor)
	inPlace := after && distance == 1 || !after && distance == -1
	x.Tell(id, event.Moved{Anchor: person(x, anchor), After: after, NextRound: !inPlace})
}

// Delay breaks off the turn of whoever is acting, which goes on after another's: in this round if that is still to
// come, or else in the next. For anyone else it is a move.
func (t turns) Delay(id, anchor int64) {
	x, f := t.x, &t.x.Fight
	if f.Acting() != id {
		t.Move(id, anchor, true)
		return
	}
	t.place(id, anchor, true)
	if !x.OK() {
		return
	}
	f.Seats[f.Turn].Delayed = true
	nextRound := t.seatOf(anchor) < f.Turn
	x.Tell(id, event.Moved{Anchor: person(x, anchor), After: true, NextRound: nextRound, Delayed: true})
	if nextRound {
		t.advance()
	} else {
		slices.SortFunc(f.Seats[f.Turn:], state.ByInitiative)
		t.open()
	}
	t.skipUnable()
}

// place gives a fighter another's initiative, and ranks all who share it so that the two are neighbours once the
// seats are sorted.
func (t turns) place(id, anchor int64, after bool) {
	x, f := t.x, &t.x.Fight
	t.NeedFight()
	if t.x.OK() && id == anchor {
		x.Reject("%s cannot go next to themselves; name someone else", x.Name(id))
	}
	for _, who := range []int64{id, anchor} {
		if x.OK() && t.seatOf(who) < 0 {
			x.Reject("%s is not in the fight; type %[1]s joins first", x.Name(who))
		}
	}
	x.Spend(40 * len(f.Seats))
	if !x.OK() {
		return
	}
	x.UsedScores = true
	f.Seats = slices.Clone(f.Seats)
	mover, fixed := &f.Seats[t.seatOf(id)], &f.Seats[t.seatOf(anchor)]
	var tied []*state.Seat
	for i := range f.Seats {
		seat := &f.Seats[i]
		if seat.Score == fixed.Score && seat != mover {
			tied = append(tied, seat)
		}
	}
	slices.SortFunc(tied, func(a, b *state.Seat) int { return state.ByInitiative(*a, *b) })
	at := slices.Index(tied, fixed)
	if after {
		at++
	}
	for i, seat := range slices.Insert(tied, at, mover) {
		seat.Rank = int64(i + 1)
	}
	mover.Score = fixed.Score
	x.draft.edit(x.Characters[id]).Initiative = fixed.Score
}
