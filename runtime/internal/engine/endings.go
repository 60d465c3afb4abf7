package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// endings keeps track of what conditions are waiting for, and ends each when the last of that has come.
type endings struct {
	x *Execution
	// waiting lists, for each character, those who may have a condition that waits on its turn. It is nil until
	// it is needed; one pass over everyone then serves the whole command.
	waiting map[int64][]int64
}

// of gives the ending of a condition that starts now.
func (e *endings) of(bearer int64, duration formula.Value) (ending state.Ending) {
	until := duration.Until()
	switch until {
	case formula.Never:
		ending.Never = true
	case formula.SceneEnds:
		ending.Scene = true
	case formula.FightEnds:
		ending.Fight = true
	case formula.TurnStarts, formula.TurnEnds:
		turn := state.TurnEnd{Who: duration.N, End: until == formula.TurnEnds}
		if turn.Who == formula.Bearer {
			turn.Who = bearer
		}
		ending = e.await(bearer, turn)
	case formula.ThisTurnEnds:
		acting := e.x.Fight.Acting()
		if acting != 0 {
			return e.await(bearer, state.TurnEnd{Who: acting, End: true, Begun: true})
		}
		fallthrough // outside a fight, everyone's turn is as the round ends
	case formula.RoundEnds:
		ending.At = e.x.Time.roundEnd()
	case formula.TimeIsUp:
		if duration.N > 0 {
			ending.At = add(e.x, e.x.Clock, duration.N)
		}
	}
	return ending
}

func (e *endings) await(bearer int64, turn state.TurnEnd) state.Ending {
	if e.waiting != nil {
		e.waiting[turn.Who] = append(e.waiting[turn.Who], bearer)
	}
	return state.Ending{Turns: []state.TurnEnd{turn}}
}

// crossOff takes something out of what a character's conditions and markers are waiting for. rest gives what remains.
func (e *endings) crossOff(id int64, rest func(state.Ending) state.Ending) {
	x := e.x
	due := func(h *state.Held) bool { return !rest(h.Ends).Equal(h.Ends) }
	x.Conditions.each(id, due, func(c *state.Character, at int) {
		remains := rest(c.Held[at].Ends)
		switch {
		case remains.Equal(c.Held[at].Ends):
		case remains.Over():
			x.Conditions.drop(c, at, true)
			x.Settle()
		default:
			x.draft.changes++
			x.draft.own(c).Held[at].Ends = remains
		}
	})
	x.Improvised.crossOff(id, rest)
}

// timeReached ends what was to last until now.
func (e *endings) timeReached() {
	now := e.x.Clock
	for id := int64(1); id < int64(len(e.x.Characters)); id++ {
		if !waitsUntil(e.x.Characters[id], now) {
			continue
		}
		e.crossOff(id, func(ending state.Ending) state.Ending {
			if ending.At <= now {
				ending.At = 0
			}
			return ending
		})
	}
}

// waitsUntil reports whether anything of a character's waits for a time that is no later than now. c may be nil.
func waitsUntil(c *state.Character, now int64) bool {
	for ending := range c.Endings() {
		if ending.At != 0 && ending.At <= now {
			return true
		}
	}
	return false
}

// sceneEnded ends what was to last for the scene. With a fight go the turns that conditions were waiting for.
func (e *endings) sceneEnded(id int64, withFight bool) {
	e.crossOff(id, func(ending state.Ending) state.Ending {
		ending.Scene = false
		if withFight {
			ending.Fight = false
			ending.Turns = nil
		}
		return ending
	})
}

// turnReached updates every duration that waits on a character's turn, which is starting or else ending.
func (e *endings) turnReached(id int64, starting bool) {
	if e.awaiting(id) == nil {
		return
	}
	for _, bearer := range e.awaiting(id) {
		e.crossOff(bearer, func(ending state.Ending) state.Ending {
			var rest []state.TurnEnd
			for _, t := range ending.Turns {
				if t.Who != id || !starting && !t.Begun {
					rest = append(rest, t)
				} else if starting && t.End {
					t.Begun = true
					rest = append(rest, t)
				}
			}
			ending.Turns = rest
			return ending
		})
	}
	bearers := e.awaiting(id)
	if bearers != nil {
		slices.Sort(bearers)
		e.waiting[id] = slices.Compact(bearers)
	}
}

func (e *endings) awaiting(id int64) []int64 {
	if e.waiting == nil {
		e.waiting = map[int64][]int64{}
		for _, c := range e.x.Characters {
			for ending := range c.Endings() {
				for _, t := range ending.Turns {
					e.waiting[t.Who] = append(e.waiting[t.Who], c.ID)
				}
			}
		}
	}
	return e.waiting[id]
}
