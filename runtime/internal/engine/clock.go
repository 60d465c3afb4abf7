package engine

import (
	"errors"
	"math"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// lastInstant leaves room to add any interval to the clock.
const lastInstant = math.MaxInt64 / 4

var errEndOfTime = errors.New("that is over the limit of the game clock, about 70 million years; wait less")

// clock moves game time on, through every round, timer and expiry on the way.
type clock struct {
	x *Execution
	// asked is the time that the sentence being played has asked for.
	asked int64
}

// A Wait is time that is still to pass, and where in a fight it began. The zero Wait is over.
type Wait struct {
	Left  int64
	Round int64
	Turn  int
}

// Pass asks for time to pass once the sentence is done. Several targets resting is one rest.
func (c *clock) Pass(span int64) { c.asked = max(c.asked, span) }

// Begin starts the wait that was asked for, if any was.
func (c *clock) Begin() Wait {
	x, span := c.x, c.asked
	c.asked = 0
	if span > lastInstant-x.Clock {
		x.Abort(errEndOfTime)
	}
	if span == 0 || !x.OK() {
		return Wait{}
	}
	if x.tracing {
		x.recorder.note(0, timePassing(x, x.Clock, x.Clock+span))
	}
	if span > x.Program.Rules.Schema.Round() {
		x.recorder.startTiming()
	}
	return Wait{span, x.Fight.Round, x.Fight.Turn}
}

// Continue plays a wait up to the end of the first round that changes or rolls anything, and returns the rest. That
// is where exact odds can merge the ways it has gone. In a fight, whole rounds bring the turn back to whoever had it.
func (c *clock) Continue(w Wait) Wait {
	x, end := c.x, c.x.Clock+w.Left
	c.elapse(end)
	if x.Clock < end {
		return Wait{end - x.Clock, w.Round, w.Turn}
	}
	if x.Fight.Round > w.Round {
		x.Turns.returnTo(w.Turn)
	}
	return Wait{}
}

// elapse moves towards a moment for as long as nothing happens.
//
// Rules cannot read the clock. So once a round has changed nothing and rolled nothing, neither will the next,
// until a timer or an expiry does; and once every timer has also come and gone to no effect, only an expiry can.
func (c *clock) elapse(end int64) {
	x, round := c.x, c.x.Program.Rules.Schema.Round()
	changes, start, idle := x.draft.changes, x.Clock, false
	for x.Clock < end && x.draft.changes == changes && x.Spend(4) {
		if idle {
			next := c.upcoming()
			if x.Clock-start >= next.longest {
				next.timer = math.MaxInt64
			}
			c.skipRounds((min(end, next.timer, next.expiry) - 1 - (c.roundEnd() - round)) / round)
		}
		// Only a whole round shows that rounds do nothing, and not even that if rules can tell one from another.
		idle = x.Fight.Turn == 0 && (x.Fight.Round == 0 || !x.Program.ReadsRound())
		if c.roundEnd() <= end {
			x.Turns.playRound()
		} else {
			c.advance(end)
			c.playDue()
		}
	}
}

func (c *clock) skipRounds(rounds int64) {
	x := c.x
	if rounds <= 0 {
		return
	}
	x.Clock = c.roundEnd() + (rounds-1)*x.Program.Rules.Schema.Round()
	if x.Fight.Round > 0 {
		x.Fight.Round += rounds
	}
}

// roundEnd is when the current round ends.
func (c *clock) roundEnd() int64 { return c.after(c.x.RoundsFrom, c.x.Program.Rules.Schema.Round()) }

// after is the next moment that is a whole number of intervals after since.
func (c *clock) after(since, interval int64) int64 {
	return c.x.Clock + min(interval, lastInstant) - max(0, c.x.Clock-since)%interval
}

// advance moves the clock to a moment, playing every timer and expiry strictly before it.
func (c *clock) advance(to int64) {
	for c.x.OK() {
		next := c.upcoming()
		c.x.Clock = min(to, next.timer, next.expiry)
		if c.x.Clock == to {
			return
		}
		c.playDue()
	}
}

// playDue plays the timers, and then the expiries, that are due now.
func (c *clock) playDue() {
	c.x.hooks.raiseForAll(model.Timer)
	c.x.endings.timeReached()
}

// An agenda is the next timer, the next expiry, and the longest interval of any timer that is running.
type agenda struct{ timer, expiry, longest int64 }

func (c *clock) upcoming() agenda {
	x, declared := c.x, c.x.Program.Rules
	next := agenda{timer: math.MaxInt64, expiry: math.MaxInt64}
	consider := func(hooks []*model.Hook, since int64) {
		for _, hook := range hooks {
			next.timer = min(next.timer, c.after(since, hook.Interval))
			next.longest = max(next.longest, hook.Interval)
		}
	}
	consider(declared.Timers, 0)
	work := len(x.Characters)
	for _, character := range x.Characters {
		for i := 0; character != nil && i < len(character.Held); i++ {
			h := &character.Held[i]
			consider(declared.Conditions[h.Condition].Timers, h.Since)
		}
		for i := 0; character != nil && i < len(character.Features); i++ {
			f := &character.Features[i]
			consider(declared.Features[f.Feature].Timers, f.Since)
			work++
		}
		for ending := range character.Endings() {
			if ending.At != 0 {
				next.expiry = min(next.expiry, max(ending.At, x.Clock+1))
			}
			work += 2
		}
	}
	x.Spend(work)
	return next
}

// EndScene ends the scene, and any fight with it.
func (c *clock) EndScene() {
	x := c.x
	fighting := x.Fight.Round > 0
	if fighting {
		x.Tell(0, event.Ended{Period: event.Fight})
		x.Fight = state.Fight{}
		x.RoundsFrom = x.Clock
		x.draft.changes++
		x.Settle()
	}
	x.hooks.raiseForAll(model.SceneEnd)
	for _, id := range x.Everyone() {
		x.endings.sceneEnded(id, fighting)
		character := x.Characters[id]
		if fighting && character.Initiative.Set {
			x.draft.edit(character).Initiative = state.Score{}
		}
	}
	x.Standing = nil
	x.Settle()
}

// EndSession ends the scene and the game session.
func (c *clock) EndSession() {
	c.EndScene()
	c.x.hooks.raiseForAll(model.SessionEnd)
}
