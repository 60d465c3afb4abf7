package engine

import (
	"errors"
	"math"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// lastInstant leaves room to add any interval to the clock.
const lastInstant = math.MaxInt64 / 4

var errEndOfTime = errors.New("that is over the limit of the game clock, about 70 million years; wait less")

// Wait lets time pass. In a fight, whole rounds bring the turn back to whoever had it.
func (m *Machine) Wait(span int64) {
	round, turn := m.Fight.Round, m.Fight.Turn
	m.Elapse(span)
	m.Resume(round, turn)
}

// Resume finishes a wait that began in some round and turn of a fight.
func (m *Machine) Resume(round int64, turn int) {
	if m.Fight.Round > round {
		for m.Fight.Turn < turn && m.flow == running {
			m.passTurn()
		}
		m.arrive()
	}
}

// Elapse is a wait, or a part of one, short of its Resume.
//
// Rules cannot read the clock. So once a round has changed nothing and rolled nothing, neither will the next,
// until a timer or an expiry does; and once every timer has also come and gone to no effect, only an expiry can.
func (m *Machine) Elapse(span int64) {
	if span > lastInstant-m.Clock {
		m.Abort(errEndOfTime)
		return
	}
	if m.tracing && span > 0 {
		m.note(Event{Kind: Waited, Text: "time passes: " + m.Rules.Schema.ShowTime(span)})
	}
	end, round := m.Clock+span, m.Rules.Schema.Round()
	seen, quietSince, idle := m.changes, m.Clock, false
	for m.Clock < end && m.Spend(4) {
		next := m.upcoming()
		if idle && m.Clock-quietSince >= next.longest {
			next.timer = math.MaxInt64
		}
		if skipped := (min(end, next.timer, next.expiry) - 1 - (m.roundEnd() - round)) / round; idle && skipped > 0 {
			m.Clock = m.roundEnd() + (skipped-1)*round
			if m.Fight.Round > 0 {
				m.Fight.Round += skipped
			}
		}
		whole := m.Fight.Turn == 0 && m.roundEnd() <= end
		if m.roundEnd() <= end {
			m.playRound()
		} else {
			m.advance(end)
			m.instant()
		}
		if idle = whole && m.changes == seen; m.changes != seen {
			seen, quietSince = m.changes, m.Clock
		}
	}
}

// roundEnd is when the current round ends.
func (m *Machine) roundEnd() int64 { return m.after(m.RoundsFrom, m.Rules.Schema.Round()) }

// after is the next moment that is a whole number of intervals after since.
func (m *Machine) after(since, interval int64) int64 {
	return m.Clock + min(interval, lastInstant) - max(0, m.Clock-since)%interval
}

// playRound plays out the current round. Outside a fight, everyone has one turn as it ends.
func (m *Machine) playRound() {
	if round := m.Fight.Round; round > 0 {
		for m.Fight.Round == round && m.flow == running {
			m.passTurn()
		}
		return
	}
	m.advance(m.roundEnd())
	for id := int64(1); id < int64(len(m.Characters)) && m.Spend(4); id++ {
		m.startTurn(id, true)
		m.endTurn(id, true)
	}
	m.raiseForAll(model.RoundEnd)
	m.instant()
}

// advance moves the clock to a moment, playing every timer and expiry strictly before it.
func (m *Machine) advance(to int64) {
	for m.flow == running {
		next := m.upcoming()
		if m.Clock = min(to, next.timer, next.expiry); m.Clock == to {
			return
		}
		m.instant()
	}
}

// instant plays the timers, and then the expiries, that are due now.
func (m *Machine) instant() {
	m.raiseForAll(model.Timer)
	for id := int64(1); id < int64(len(m.Characters)); id++ {
		m.expire(id, func(e state.Ending) (state.Ending, bool) {
			due := e.At != 0 && e.At <= m.Clock
			e.At = 0
			return e, due
		})
	}
}

type agenda struct{ timer, expiry, longest int64 }

// upcoming finds the next timer, the next expiry, and the longest interval of any timer that is running.
func (m *Machine) upcoming() agenda {
	next := agenda{timer: math.MaxInt64, expiry: math.MaxInt64}
	consider := func(hooks []*model.Hook, since int64) {
		for _, hook := range hooks {
			next.timer, next.longest = min(next.timer, m.after(since, hook.Interval)), max(next.longest, hook.Interval)
		}
	}
	consider(m.Rules.Hooks[model.Timer], 0)
	work := len(m.Characters)
	for _, c := range m.Characters {
		for i := 0; c != nil && i < len(c.Held); i++ {
			h := &c.Held[i]
			if consider(m.Rules.Conditions[h.Condition].Hooks[model.Timer], h.Since); h.Ends.At != 0 {
				next.expiry = min(next.expiry, max(h.Ends.At, m.Clock+1))
			}
			work += 2
		}
	}
	m.Spend(work)
	return next
}

// expire crosses off part of what a character's conditions are waiting for, and ends those that have nothing
// left. cross gives the Ending that remains, and whether it differs.
func (m *Machine) expire(id int64, cross func(state.Ending) (state.Ending, bool)) {
	m.eachHeld(id, func(h *state.Held) bool { _, due := cross(h.Ends); return due }, func(c *state.Character, at int) {
		switch rest, due := cross(c.Held[at].Ends); {
		case !due:
		case rest.Over():
			m.drop(c, at, true)
			m.Settle()
		default:
			m.changes++
			m.own(c).Held[at].Ends = rest
		}
	})
}

// EndScene ends the scene, and any fight with it.
func (m *Machine) EndScene() {
	fighting := m.Fight.Round > 0
	if fighting {
		m.Say("the fight is over")
		m.Fight, m.RoundsFrom, m.changes = state.Fight{}, m.Clock, m.changes+1
		m.Settle()
	}
	m.raiseForAll(model.SceneEnd)
	for _, id := range m.Everyone() {
		// With the fight go the turns that conditions were waiting for, and its initiative.
		m.expire(id, func(e state.Ending) (state.Ending, bool) {
			due := e.Scene || fighting && e.Turns != nil
			if e.Scene = false; fighting {
				e.Turns = nil
			}
			return e, due
		})
		if c := m.Characters[id]; fighting && c.Initiative.Set {
			m.own(c).Initiative = state.Score{}
		}
	}
}

// EndSession ends the scene and the game session.
func (m *Machine) EndSession() {
	m.EndScene()
	m.raiseForAll(model.SessionEnd)
}
