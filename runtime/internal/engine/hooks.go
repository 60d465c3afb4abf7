package engine

import (
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// hooks runs on and every blocks.
type hooks struct{ x *Execution }

// run runs a hook for a character; held is the condition that it belongs to, if any. What it sets of the
// condition's details is written back.
func (h hooks) run(hook *model.Hook, id int64, held *state.Held) {
	x := h.x
	automatic := x.rules.automatic
	x.rules.automatic = true
	frame := x.frameOf(id, hook.Slots)
	if held != nil {
		copy(frame[1:], held.Details)
	}
	x.rules.perform(hook.About, x.Program.routines[&hook.Body], frame)
	for i := 0; held != nil && i < len(held.Details); i++ {
		if frame[1+i].Equal(held.Details[i]) {
			continue
		}
		if at := x.Characters[id].Locate(held.Key()); at >= 0 {
			restore := x.recorder.under(hook.About)
			x.Conditions.setDetail(x.Characters[id], at, i, frame[1+i])
			restore()
		}
	}
	x.pop(frame)
	x.rules.automatic = automatic
}

// ofCondition runs a condition's hooks for its being gained, lost or running out.
func (h hooks) ofCondition(id int64, held state.Held, event model.Event) {
	for _, hook := range h.x.Program.Rules.Conditions[held.Condition].Hooks[event] {
		h.run(hook, id, &held)
	}
}

// raise runs an event for a character: the ruleset's hooks, then those of each condition. At a Timer only the
// hooks that are due run.
func (h hooks) raise(event model.Event, id int64) {
	x, declared := h.x, h.x.Program.Rules
	if !x.Program.hooked[event] || x.Character(id) == nil {
		return
	}
	due := func(hook *model.Hook, since int64) bool {
		return event != model.Timer || x.Clock > since && (x.Clock-since)%hook.Interval == 0
	}
	for _, hook := range declared.Hooks[event] {
		if due(hook, 0) {
			h.run(hook, id, nil)
			x.Settle()
		}
	}
	listens := func(held *state.Held) bool { return declared.Conditions[held.Condition].Hooks[event] != nil }
	x.Conditions.each(id, listens, func(c *state.Character, at int) {
		key := c.Held[at].Key()
		for _, hook := range declared.Conditions[key.Condition].Hooks[event] {
			c := x.Characters[id]
			if at := c.Locate(key); at >= 0 && due(hook, c.Held[at].Since) {
				held := c.Held[at]
				h.run(hook, id, &held)
				x.Settle()
			}
		}
	})
}

func (h hooks) raiseForAll(event model.Event) {
	x := h.x
	for id := int64(1); id < int64(len(x.Characters)) && x.Program.hooked[event] && x.Spend(2); id++ {
		h.raise(event, id)
	}
}
