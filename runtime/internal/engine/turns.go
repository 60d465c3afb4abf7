package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// turns runs a fight: who is in it, and whose turn it is.
type turns struct{ x *Execution }

// NeedFight rejects the command if there is no fight.
func (t turns) NeedFight() {
	if t.x.Fight.Round == 0 {
		t.x.Reject("there is no fight; type start fight to begin one")
	}
}

// Next ends the current turn and begins the next.
func (t turns) Next() {
	t.NeedFight()
	if t.x.OK() {
		t.pass()
		t.skipUnable()
	}
}

// NextRound plays out the round and begins the next one's first turn.
func (t turns) NextRound() {
	t.NeedFight()
	if t.x.OK() {
		t.playRound()
		t.skipUnable()
	}
}

// returnTo plays on to a seat.
func (t turns) returnTo(turn int) {
	for t.x.Fight.Turn < turn && t.x.OK() {
		t.pass()
	}
	t.skipUnable()
}

// playRound plays out the current round. Outside a fight, everyone has one turn as it ends.
func (t turns) playRound() {
	x := t.x
	round := x.Fight.Round
	if round > 0 {
		for x.Fight.Round == round && x.OK() {
			t.pass()
		}
		return
	}
	x.Time.advance(x.Time.roundEnd())
	for id := int64(1); id < int64(len(x.Characters)) && x.Spend(4); id++ {
		t.start(id, x.Characters[id] != nil)
		t.end(id, x.Characters[id] != nil)
	}
	x.hooks.raiseForAll(model.RoundEnd)
	x.Time.playDue()
}

// skipUnable passes over empty seats and skipped turns, unless nobody at all can act.
func (t turns) skipUnable() {
	x := t.x
	acts := func(s state.Seat) bool { return !s.Gone && t.hindrance(s.Who) == nil }
	able := 0
	for range x.Fight.Seats {
		seat := x.Fight.Seats[x.Fight.Turn]
		if acts(seat) {
			return
		}
		// Who was found able to act is looked at again first, so that a long row of skips is not a long search each.
		if !acts(x.Fight.Seats[able]) {
			able = slices.IndexFunc(x.Fight.Seats, acts)
			x.Spend(4 * len(x.Fight.Seats))
		}
		if able < 0 {
			return
		}
		x.Spend(40)
		if !x.OK() {
			return
		}
		if !seat.Gone && x.tracing {
			x.recorder.note(seat.Who, event.Skipped{Label: t.hindrance(seat.Who).Label})
		}
		t.pass()
	}
}

// hindrance returns the condition that costs a character its turn, or nil.
func (t turns) hindrance(id int64) *model.Condition {
	for _, h := range t.x.Characters[id].Held {
		c := t.x.Program.Rules.Conditions[h.Condition]
		if c.SkipsTurn {
			return c
		}
	}
	return nil
}

// pass ends the current turn, and begins the next.
func (t turns) pass() {
	seat := t.x.Fight.Seats[t.x.Fight.Turn]
	t.x.Spend(8)
	t.end(seat.Who, !seat.Gone)
	t.advance()
}

// advance moves on by one seat, through the end of the round if that was the last.
func (t turns) advance() {
	f := &t.x.Fight
	f.Turn++
	if f.Turn == len(f.Seats) {
		f.Turn = 0
		f.Between = true
		t.endRound()
		f.Round++
		t.startRound()
	}
	t.open()
}

// startRound lets the rules set the order, and then follows it.
func (t turns) startRound() {
	x, l := t.x, &t.x.Program.listeners[model.RoundStart]
	x.thresholds.turnMoved()
	x.hooks.raiseShared(model.RoundStart)
	if l.general != nil || l.ofCondition != nil {
		for _, id := range slices.Sorted(slices.Values(x.Fight.Fighters())) {
			x.hooks.raise(model.RoundStart, id)
		}
	}
	t.sortSeats()
	x.Fight.Between = false
}

// open begins the turn of the current seat, or goes on with it if it was delayed.
func (t turns) open() {
	x := t.x
	seat := x.Fight.Seats[x.Fight.Turn]
	if !seat.Gone && x.tracing {
		x.recorder.turn(seat.Who)
	}
	x.thresholds.turnMoved()
	if !seat.Delayed {
		t.start(seat.Who, !seat.Gone)
		return
	}
	x.Fight.Seats = slices.Clone(x.Fight.Seats)
	x.Fight.Seats[x.Fight.Turn].Delayed = false
	x.draft.changes++
}

func (t turns) endRound() {
	x := t.x
	// Bystanders have no turns, but what lasts until one of theirs must still end.
	for id := int64(1); id < int64(len(x.Characters)); id++ {
		if x.endings.awaiting(id) != nil && !slices.ContainsFunc(x.Fight.Seats, func(s state.Seat) bool { return s.Who == id }) {
			t.start(id, false)
			t.end(id, false)
		}
	}
	x.Time.advance(x.Time.roundEnd())
	x.hooks.raiseForAll(model.RoundEnd)
	x.Time.playDue()
}

func (t turns) start(id int64, present bool) {
	t.x.endings.turnReached(id, true)
	if present {
		t.x.hooks.raiseShared(model.TurnStart)
		t.x.hooks.raise(model.TurnStart, id)
	}
}

func (t turns) end(id int64, present bool) {
	if present {
		t.x.hooks.raiseShared(model.TurnEnd)
		t.x.hooks.raise(model.TurnEnd, id)
	}
	t.x.endings.turnReached(id, false)
}
