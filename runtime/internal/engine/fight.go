package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// byInitiative orders seats: highest first, then those with none; ties in the order of adding.
func byInitiative(a, b state.Seat) int {
	return cmp.Or(cmp.Compare(formula.Bool(b.Score.Set).N, formula.Bool(a.Score.Set).N), cmp.Compare(b.Score.N, a.Score.N), cmp.Compare(a.Who, b.Who))
}

func (m *Machine) seatFor(id int64) state.Seat {
	seat := state.Seat{Who: id, Score: m.Characters[id].Initiative}
	if !seat.Score.Set && m.Rules.Initiative != nil {
		seat.Score = state.Score{Set: true, N: m.Formula(m.Rules.Initiative, id).N}
		m.note(Event{Kind: Said, Text: fmt.Sprintf("initiative %d: %s", seat.Score.N, m.Name(id))})
	}
	return seat
}

func (m *Machine) seatOf(id int64) int {
	m.Spend(2 * len(m.Fight.Seats))
	return slices.IndexFunc(m.Fight.Seats, func(s state.Seat) bool { return s.Who == id && !s.Gone })
}

// Fighting reports whether there is a fight, and rejects the command if not.
func (m *Machine) Fighting() bool {
	if m.Fight.Round == 0 {
		m.Reject("there is no fight; type start fight to begin one")
	}
	return m.flow == running
}

// StartFight begins round 1 and the first turn.
func (m *Machine) StartFight(ids []int64) {
	switch {
	case m.Fight.Round > 0:
		m.Reject("a fight is already under way; type end fight first, or WHO joins")
	case len(ids) == 0:
		m.Reject("there is nobody to fight; add characters first")
	}
	var seats []state.Seat
	for _, id := range ids {
		seats = append(seats, m.seatFor(id))
	}
	if slices.SortFunc(seats, byInitiative); m.flow != running {
		return
	}
	m.Fight, m.RoundsFrom, m.changes = state.Fight{Seats: seats, Round: 1}, m.Clock, m.changes+1
	m.Settle()
	for _, seat := range seats {
		m.raise(model.FightStart, seat.Who)
	}
	m.openSeat()
	m.arrive()
}

// SetInitiative records a typed initiative. In a fight, those who have had their turn keep their places until
// the round ends, so that nobody gains or loses a turn.
func (m *Machine) SetInitiative(ids []int64, n int64) {
	for _, id := range ids {
		m.edit(m.Characters[id]).Initiative = state.Score{Set: true, N: n}
	}
	if f := &m.Fight; f.Round > 0 && m.Spend(20*len(f.Seats)) {
		f.Seats = slices.Clone(f.Seats)
		for i, seat := range f.Seats {
			if !seat.Gone && m.Characters[seat.Who].Initiative.Set {
				f.Seats[i].Score = m.Characters[seat.Who].Initiative
			}
		}
		slices.SortFunc(f.Seats[f.Turn+1:], byInitiative)
	}
}

// Join seats a latecomer, whose first turn is this round if its place has not gone by.
func (m *Machine) Join(id int64) {
	if m.Fighting() && m.seatOf(id) >= 0 {
		m.Reject("%s is already in the fight", m.Name(id))
	}
	if m.flow != running {
		return
	}
	seat, f := m.seatFor(id), &m.Fight
	from, to := f.Turn+1, len(f.Seats)
	if byInitiative(seat, f.Seats[f.Turn]) < 0 {
		from, to, f.Turn = 0, f.Turn, f.Turn+1
	}
	for from < to && byInitiative(f.Seats[from], seat) <= 0 {
		from++
	}
	f.Seats = slices.Concat(f.Seats[:from], []state.Seat{seat}, f.Seats[from:])
	for i, old := range f.Seats {
		if old.Gone && old.Who == id { // what waits for its turn now waits for the new seat
			f.Seats[i].Who = 0
		}
	}
	m.changes++
	m.Say(m.Name(id) + " joins the fight")
	m.raise(model.FightStart, id)
}

// Leave takes a character out of the fight.
func (m *Machine) Leave(id int64) {
	if m.Fighting() && !m.vacate(id) {
		m.Reject("%s is not in the fight", m.Name(id))
	}
	m.Say(m.Name(id) + " leaves the fight")
}

func (m *Machine) vacate(id int64) bool {
	at := m.seatOf(id)
	if at >= 0 {
		m.Fight.Seats = slices.Clone(m.Fight.Seats)
		m.Fight.Seats[at].Gone = true
		m.changes++
	}
	return at >= 0
}

// NextTurn ends the current turn and begins the next.
func (m *Machine) NextTurn() {
	if m.Fighting() {
		m.passTurn()
		m.arrive()
	}
}

// NextRound plays out the round and begins the next one's first turn.
func (m *Machine) NextRound() {
	if m.Fighting() {
		m.playRound()
		m.arrive()
	}
}

// arrive passes over empty seats and skipped turns, and announces whose turn it is.
func (m *Machine) arrive() {
	acts := func(s state.Seat) bool { return !s.Gone && m.SkipsTurn(s.Who) == nil }
	able := 0
	for range m.Fight.Seats {
		seat := m.Fight.Seats[m.Fight.Turn]
		if acts(seat) {
			break
		}
		// Who was found able to act is looked at again first, so that a long row of skips is not a long search each.
		if !acts(m.Fight.Seats[able]) {
			able = slices.IndexFunc(m.Fight.Seats, acts)
			m.Spend(4 * len(m.Fight.Seats))
		}
		if able < 0 || !m.Spend(40) {
			break
		}
		if !seat.Gone {
			m.note(Event{Kind: Skipped, Who: seat.Who, Text: fmt.Sprintf("%s's turn is skipped (%s)", m.Name(seat.Who), m.SkipsTurn(seat.Who).Label)})
		}
		m.passTurn()
	}
}

// SkipsTurn returns the condition that costs a character its turn, or nil.
func (m *Machine) SkipsTurn(id int64) *model.Condition {
	for _, h := range m.Characters[id].Held {
		if c := m.Rules.Conditions[h.Condition]; c.SkipsTurn {
			return c
		}
	}
	return nil
}

// passTurn moves on by one seat, through the end of the round if that was the last.
func (m *Machine) passTurn() {
	f := &m.Fight
	m.Spend(8)
	m.endTurn(f.Seats[f.Turn].Who, !f.Seats[f.Turn].Gone)
	if f.Turn++; f.Turn == len(f.Seats) {
		f.Turn = 0
		m.endRound()
		f.Round++
		if !slices.IsSortedFunc(f.Seats, byInitiative) {
			f.Seats = slices.SortedStableFunc(slices.Values(f.Seats), byInitiative)
		}
	}
	m.openSeat()
}

func (m *Machine) openSeat() {
	seat := m.Fight.Seats[m.Fight.Turn]
	if !seat.Gone && m.tracing {
		m.note(Event{Kind: Turn, Who: seat.Who, Text: fmt.Sprintf("Round %d: %s's turn", m.Fight.Round, m.Name(seat.Who))})
	}
	m.startTurn(seat.Who, !seat.Gone)
}

func (m *Machine) endRound() {
	// Bystanders have no turns, but what lasts until one of theirs must still end.
	for id := int64(1); id < int64(len(m.Characters)); id++ {
		if m.awaiting(id) != nil && !slices.ContainsFunc(m.Fight.Seats, func(s state.Seat) bool { return s.Who == id }) {
			m.startTurn(id, false)
			m.endTurn(id, false)
		}
	}
	m.advance(m.roundEnd())
	m.raiseForAll(model.RoundEnd)
	m.instant()
}

func (m *Machine) startTurn(id int64, present bool) {
	m.crossTurns(id, func(t *state.TurnEnd) bool {
		t.Begun = true
		return !t.End
	})
	if present {
		m.raise(model.TurnStart, id)
	}
}

func (m *Machine) endTurn(id int64, present bool) {
	if present {
		m.raise(model.TurnEnd, id)
	}
	m.crossTurns(id, func(t *state.TurnEnd) bool { return t.Begun })
}

// crossTurns updates every duration that waits on a character's turn, and crosses off those for which over is true.
func (m *Machine) crossTurns(id int64, over func(*state.TurnEnd) bool) {
	for _, bearer := range m.awaiting(id) {
		m.expire(bearer, func(e state.Ending) (state.Ending, bool) {
			var rest []state.TurnEnd
			for _, t := range e.Turns {
				if t.Who != id || !over(&t) {
					rest = append(rest, t)
				}
			}
			changed := !slices.Equal(rest, e.Turns)
			e.Turns = rest
			return e, changed
		})
	}
	if bearers := m.awaiting(id); bearers != nil {
		slices.Sort(bearers)
		m.waiting[id] = slices.Compact(bearers)
	}
}

// awaiting lists those who may have a condition that waits on a character's turn. One pass over everyone serves
// a whole command.
func (m *Machine) awaiting(id int64) []int64 {
	if m.waiting == nil {
		m.waiting = map[int64][]int64{}
		for _, c := range m.Characters {
			for i := 0; c != nil && i < len(c.Held); i++ {
				for _, t := range c.Held[i].Ends.Turns {
					m.waiting[t.Who] = append(m.waiting[t.Who], c.ID)
				}
			}
		}
	}
	return m.waiting[id]
}
