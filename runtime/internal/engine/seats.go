package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

var noScore state.Score

// StartFight begins round 1 and the first turn.
func (t turns) StartFight(ids []int64) {
	x := t.x
	switch {
	case x.Fight.Round > 0:
		x.Reject("a fight is already under way; type end fight first, or WHO joins")
	case len(ids) == 0:
		x.Reject("there is nobody to fight; add characters first")
	}
	seats := make([]state.Seat, 0, len(ids))
	for _, id := range ids {
		seats = append(seats, t.seatFor(id))
	}
	if !x.OK() {
		return
	}
	slices.SortFunc(seats, state.ByInitiative)
	x.Fight = state.Fight{Seats: seats, Round: 1, Between: true}
	x.RoundsFrom = x.Clock
	x.draft.changes++
	x.Settle()
	x.hooks.raiseShared(model.FightStart)
	for _, seat := range seats {
		x.hooks.raise(model.FightStart, seat.Who)
	}
	t.startRound()
	t.open()
	t.skipUnable()
}

func (t turns) seatFor(id int64) state.Seat {
	x, usual := t.x, t.x.Program.Rules.Initiative
	seat := state.Seat{Who: id, Score: x.Characters[id].Initiative}
	if !seat.Score.Set && usual != nil {
		seat.Score = state.Score{Set: true, N: x.evalFor(id, usual.About, usual.Value, usual.Slots).N}
		t.tellScore([]int64{id}, seat.Score)
	}
	return seat
}

func (t turns) tellScore(ids []int64, score state.Score) {
	x := t.x
	if x.tracing {
		x.recorder.note(0, event.Initiative{Members: people(x, ids), Score: x.Value(score.Value(), formula.Of(formula.Fraction))})
	}
}

// seatOf gives a character's position in the order, or -1.
func (t turns) seatOf(id int64) int {
	t.x.Spend(2 * len(t.x.Fight.Seats))
	return slices.IndexFunc(t.x.Fight.Seats, func(s state.Seat) bool { return s.Who == id && !s.Gone })
}

// scoreOf gives a character's initiative. One that the ruleset rolled is kept only on the seat.
func (t turns) scoreOf(c *state.Character) state.Score {
	t.x.UsedScores = true
	at := t.seatOf(c.ID)
	if at >= 0 {
		return t.x.Fight.Seats[at].Score
	}
	return c.Initiative
}

// sortSeats puts a new round in order.
func (t turns) sortSeats() {
	f := &t.x.Fight
	if !slices.IsSortedFunc(f.Seats, state.ByInitiative) {
		f.Seats = slices.SortedStableFunc(slices.Values(f.Seats), state.ByInitiative)
	}
}

// SetInitiative records a typed initiative.
func (t turns) SetInitiative(ids []int64, score state.Score) {
	t.score(ids, score)
	t.tellScore(ids, score)
}

// score changes initiatives. In a fight, those who have had their turn keep their places until the round ends, so
// that nobody gains or loses a turn.
func (t turns) score(ids []int64, score state.Score) {
	x, f := t.x, &t.x.Fight
	x.UsedScores = true
	scored := map[int64]bool{}
	for _, id := range ids {
		x.draft.editFor(x.Characters[id], 0).Initiative = score // a threshold that reads it is stale after any change
		scored[id] = true
	}
	if f.Round == 0 {
		return
	}
	x.Spend(20 * len(f.Seats))
	if !x.OK() {
		return
	}
	f.Seats = slices.Clone(f.Seats)
	for i, seat := range f.Seats {
		if !seat.Gone && scored[seat.Who] {
			f.Seats[i].Score = score
			f.Seats[i].Rank = 0
		}
	}
	if !f.Between {
		slices.SortFunc(f.Seats[f.Turn+1:], state.ByInitiative)
	}
}

// Join seats latecomers, at an initiative if it is set.
func (t turns) Join(ids []int64, score state.Score) {
	if score.Set {
		t.score(ids, score)
	}
	for _, id := range ids {
		t.NeedFight()
		if t.x.OK() && t.seatOf(id) >= 0 {
			t.x.Reject("%s is already in the fight", t.x.Name(id))
		}
		if t.x.OK() {
			t.seat(id)
		}
	}
}

// seat gives a latecomer its first turn this round, if its place has not gone by.
func (t turns) seat(id int64) {
	x, f := t.x, &t.x.Fight
	x.UsedScores = true
	seat := t.seatFor(id)
	at, limit := f.Turn+1, len(f.Seats)
	if state.ByInitiative(seat, f.Seats[f.Turn]) < 0 {
		at, limit = 0, f.Turn
		f.Turn++
	}
	for at < limit && state.ByInitiative(f.Seats[at], seat) <= 0 {
		at++
	}
	f.Seats = slices.Concat(f.Seats[:at], []state.Seat{seat}, f.Seats[at:])
	for i, old := range f.Seats {
		if old.Gone && old.Who == id { // what waits for its turn now waits for the new seat
			f.Seats[i].Who = 0
		}
	}
	x.draft.changes++
	x.Tell(id, event.Joined{})
	x.hooks.raise(model.FightStart, id)
}

// Leave takes a character out of the fight.
func (t turns) Leave(id int64) {
	t.NeedFight()
	if t.x.OK() && t.seatOf(id) < 0 {
		t.x.Reject("%s is not in the fight", t.x.Name(id))
	}
	t.vacate(id)
	t.x.Tell(id, event.Withdrew{})
}

func (t turns) vacate(id int64) {
	x := t.x
	at := t.seatOf(id)
	if at >= 0 {
		x.Fight.Seats = slices.Clone(x.Fight.Seats)
		x.Fight.Seats[at].Gone = true
		x.draft.changes++
	}
}
