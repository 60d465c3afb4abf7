package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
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

// returnTo plays on to a place.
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

// skipUnable passes over empty places and skipped turns, unless nobody at all can act.
func (t turns) skipUnable() {
	x := t.x
	acts := func(s state.Place) bool { return !s.Gone && t.hindrance(s.Who) == nil }
	able := 0
	for range x.Fight.Order {
		place := x.Fight.Order[x.Fight.Turn]
		if acts(place) {
			return
		}
		// Who was found able to act is looked at again first, so that a long row of skips is not a long search each.
		if !acts(x.Fight.Order[able]) {
			able = slices.IndexFunc(x.Fight.Order, acts)
			x.Spend(4 * len(x.Fight.Order))
		}
		if able < 0 {
			return
		}
		x.Spend(40)
		if !x.OK() {
			return
		}
		if !place.Gone && x.tracing {
			x.recorder.note(place.Who, event.Skipped{Label: t.hindrance(place.Who).Label})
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
	t.close()
	t.openNext()
}

// close ends the current turn, and moves on by one place.
func (t turns) close() {
	place := t.x.Fight.Order[t.x.Fight.Turn]
	t.x.Spend(8)
	t.end(place.Who, !place.Gone)
	t.advance()
}

// advance moves on by one place, and ends the round if that was the last.
func (t turns) advance() {
	f := &t.x.Fight
	f.Turn++
	if f.Turn == len(f.Order) {
		f.Turn = 0
		f.Between = true
		t.endRound()
	}
}

// openNext begins the turn that advance has come to, and first its round, if the last one has ended.
func (t turns) openNext() {
	if f := &t.x.Fight; f.Between {
		f.Round++
		t.startRound()
	}
	t.open()
}

// startRound lets the rules set the order, and then follows it.
func (t turns) startRound() {
	x, l := t.x, &t.x.Program.listeners[model.RoundStart]
	x.thresholds.turnMoved()
	var fighters []int64
	if slices.ContainsFunc(x.Characters, l.mayConcern) {
		fighters = x.Fight.Fighters()
		slices.Sort(fighters)
	}
	x.hooks.raiseFor(model.RoundStart, fighters...)
	t.sortOrder()
	x.Fight.Between = false
}

// open begins the turn of the current place, or goes on with it if it was delayed.
func (t turns) open() {
	x := t.x
	place := x.Fight.Order[x.Fight.Turn]
	if !place.Gone && x.tracing {
		x.recorder.turn(place.Who)
	}
	x.thresholds.turnMoved()
	if !place.Delayed {
		t.start(place.Who, !place.Gone)
		return
	}
	x.Fight.Order = slices.Clone(x.Fight.Order)
	x.Fight.Order[x.Fight.Turn].Delayed = false
	x.draft.changes++
}

func (t turns) endRound() {
	x := t.x
	// Bystanders have no turns, but what lasts until one of theirs must still end.
	for id := int64(1); id < int64(len(x.Characters)); id++ {
		if x.endings.awaiting(id) != nil && !slices.ContainsFunc(x.Fight.Order, func(s state.Place) bool { return s.Who == id }) {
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
		t.x.hooks.raiseFor(model.TurnStart, id)
	}
}

func (t turns) end(id int64, present bool) {
	if present {
		t.x.hooks.raiseFor(model.TurnEnd, id)
	}
	t.x.endings.turnReached(id, false)
}

var noScore state.Score

// StartFight begins round 1 and the first turn.
func (t turns) StartFight(ids []int64) { t.startFight(ids, nil) }

// startFight lets the winners of a toss, if there was one, go first among those with the same initiative.
func (t turns) startFight(ids, tossWinners []int64) {
	x := t.x
	switch {
	case x.Fight.Round > 0:
		x.Reject("a fight is already under way; type end fight first, or WHO joins")
	case len(ids) == 0:
		x.Reject("there is nobody to fight; add characters first")
	}
	places := make([]state.Place, 0, len(ids))
	for _, id := range ids {
		place := t.placeFor(id)
		place.WonToss = slices.Contains(tossWinners, id)
		places = append(places, place)
	}
	if !x.OK() {
		return
	}
	slices.SortFunc(places, state.ByInitiative)
	x.Fight = state.Fight{Order: places, Round: 1, Between: true}
	x.RoundsFrom = x.Clock
	x.draft.changes++
	x.Settle()
	x.hooks.raiseFor(model.FightStart, x.Fight.Fighters()...)
	t.startRound()
	t.open()
	t.skipUnable()
}

func (t turns) placeFor(id int64) state.Place {
	x, usual := t.x, t.x.Program.Rules.Initiative
	place := state.Place{Who: id, Score: x.Characters[id].Initiative}
	if !place.Score.Set && usual != nil {
		place.Score = state.Score{Set: true, N: x.evalFor(id, usual.About, usual.Value, usual.Slots).N}
		t.tellScore([]int64{id}, place.Score)
	}
	return place
}

func (t turns) tellScore(ids []int64, score state.Score) {
	x := t.x
	if x.tracing {
		x.recorder.note(0, event.Initiative{Members: people(x, ids), Score: x.Value(score.Value(), formula.Of(formula.Fraction))})
	}
}

// positionOf gives a character's position in the order, or -1.
func (t turns) positionOf(id int64) int {
	t.x.Spend(2 * len(t.x.Fight.Order))
	return slices.IndexFunc(t.x.Fight.Order, func(s state.Place) bool { return s.Who == id && !s.Gone })
}

// scoreOf gives a character's initiative. One that the ruleset rolled is kept only on the place.
func (t turns) scoreOf(id int64) state.Score {
	c := t.x.need(id)
	if c == nil {
		return noScore
	}
	t.x.UsedScores = true
	at := t.positionOf(id)
	if at >= 0 {
		return t.x.Fight.Order[at].Score
	}
	return c.Initiative
}

// sortOrder puts a new round in order.
func (t turns) sortOrder() {
	f := &t.x.Fight
	if !slices.IsSortedFunc(f.Order, state.ByInitiative) {
		f.Order = slices.SortedStableFunc(slices.Values(f.Order), state.ByInitiative)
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
	for _, id := range ids {
		x.draft.editFor(x.Characters[id], 0).Initiative = score // a threshold that reads it is stale after any change
	}
	if f.Round == 0 {
		return
	}
	x.Spend((20 + len(ids)/4) * len(f.Order))
	if !x.OK() {
		return
	}
	f.Order = slices.Clone(f.Order)
	for i, place := range f.Order {
		if !place.Gone && slices.Contains(ids, place.Who) {
			f.Order[i].Score = score
			f.Order[i].Rank = 0
		}
	}
	if !f.Between {
		slices.SortFunc(f.Order[f.Turn+1:], state.ByInitiative)
	}
}

// Join brings in latecomers, at an initiative if it is set.
func (t turns) Join(ids []int64, score state.Score) {
	if score.Set {
		t.score(ids, score)
	}
	for _, id := range ids {
		t.NeedFight()
		if t.x.OK() && t.positionOf(id) >= 0 {
			t.x.Reject("%s is already in the fight", t.x.Name(id))
		}
		if t.x.OK() {
			t.enter(id)
		}
	}
}

// enter gives a latecomer its first turn this round, if its place has not gone by.
func (t turns) enter(id int64) {
	x, f := t.x, &t.x.Fight
	x.UsedScores = true
	place := t.placeFor(id)
	at, limit := f.Turn+1, len(f.Order)
	if state.ByInitiative(place, f.Order[f.Turn]) < 0 {
		at, limit = 0, f.Turn
		f.Turn++
	}
	for at < limit && state.ByInitiative(f.Order[at], place) <= 0 {
		at++
	}
	f.Order = slices.Concat(f.Order[:at], []state.Place{place}, f.Order[at:])
	for i, old := range f.Order {
		if old.Gone && old.Who == id { // what waits for its turn now waits for the new place
			f.Order[i].Who = 0
		}
	}
	x.draft.changes++
	x.Tell(id, event.Joined{})
	x.hooks.refill(model.FightStart, id)
	x.hooks.raise(model.FightStart, id)
}

// Leave takes a character out of the fight.
func (t turns) Leave(id int64) {
	t.NeedFight()
	if t.x.OK() && t.positionOf(id) < 0 {
		t.x.Reject("%s is not in the fight", t.x.Name(id))
	}
	t.vacate(id)
	t.x.Tell(id, event.Withdrew{})
}

func (t turns) vacate(id int64) {
	x := t.x
	at := t.positionOf(id)
	if at >= 0 {
		x.Fight.Order = slices.Clone(x.Fight.Order)
		x.Fight.Order[at].Gone = true
		x.draft.changes++
	}
}

// Move gives a fighter a lasting place next to another. As with a new initiative, nobody gains or loses a turn.
func (t turns) Move(id, anchor int64, after bool) {
	x, f := t.x, &t.x.Fight
	t.rankBeside(id, anchor, after)
	if !x.OK() {
		return
	}
	slices.SortFunc(f.Order[f.Turn+1:], state.ByInitiative)
	distance := t.positionOf(id) - t.positionOf(anchor)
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
	t.rankBeside(id, anchor, true)
	if !x.OK() {
		return
	}
	f.Order[f.Turn].Delayed = true
	nextRound := t.positionOf(anchor) < f.Turn
	x.Tell(id, event.Moved{Anchor: person(x, anchor), After: true, NextRound: nextRound, Delayed: true})
	if nextRound {
		t.advance()
		t.openNext()
	} else {
		slices.SortFunc(f.Order[f.Turn:], state.ByInitiative)
		t.open()
	}
	t.skipUnable()
}

// rankBeside gives a fighter another's initiative, and ranks all who share it so that the two are neighbours once the
// places are sorted.
func (t turns) rankBeside(id, anchor int64, after bool) {
	x, f := t.x, &t.x.Fight
	t.NeedFight()
	if t.x.OK() && id == anchor {
		x.Reject("%s cannot go next to themselves; name someone else", x.Name(id))
	}
	for _, who := range []int64{id, anchor} {
		if x.OK() && t.positionOf(who) < 0 {
			x.Reject("%s is not in the fight; type %[1]s joins first", x.Name(who))
		}
	}
	x.Spend(40 * len(f.Order))
	if !x.OK() {
		return
	}
	x.UsedScores = true
	f.Order = slices.Clone(f.Order)
	mover, fixed := &f.Order[t.positionOf(id)], &f.Order[t.positionOf(anchor)]
	var tied []*state.Place
	for i := range f.Order {
		place := &f.Order[i]
		if place.Score == fixed.Score && place != mover {
			tied = append(tied, place)
		}
	}
	slices.SortFunc(tied, func(a, b *state.Place) int { return state.ByInitiative(*a, *b) })
	at := slices.Index(tied, fixed)
	if after {
		at++
	}
	for i, place := range slices.Insert(tied, at, mover) {
		place.Rank = int64(i + 1)
	}
	mover.Score = fixed.Score
	x.draft.edit(x.Characters[id]).Initiative = fixed.Score
}
