package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

type hook struct {
	*model.Hook
	routine *routine
}

// listeners is the hooks on one event.
type listeners struct {
	shared, general []hook
	// ofCondition and ofItem are nil if no condition, or no item, has any.
	ofCondition, ofItem [][]hook
	// conditions has the state.Bit of each that has any.
	conditions uint64
}

func (l *listeners) forCondition(condition int) []hook {
	if l.ofCondition == nil {
		return nil
	}
	return l.ofCondition[condition]
}

func (c *compiler) listeners() []listeners {
	rules := c.program.Rules
	all := make([]listeners, int(model.OwnEvents)+len(rules.Events))
	file := func(lists *[][]hook, size, owner int, declared *model.Hook) {
		if *lists == nil {
			*lists = make([][]hook, size)
		}
		(*lists)[owner] = append((*lists)[owner], c.hook(declared))
	}
	for _, hook := range rules.On {
		l := &all[hook.Event]
		if hook.Shared {
			l.shared = append(l.shared, c.hook(hook))
		} else {
			l.general = append(l.general, c.hook(hook))
		}
	}
	for i, condition := range rules.Conditions {
		for _, hook := range condition.On {
			file(&all[hook.Event].ofCondition, len(rules.Conditions), i, hook)
			all[hook.Event].conditions |= state.Bit(i)
		}
	}
	for i, item := range rules.Items {
		for _, hook := range item.On {
			file(&all[hook.Event].ofItem, len(rules.Items), i, hook)
		}
	}
	return all
}

func (c *compiler) hook(declared *model.Hook) hook {
	return hook{declared, c.block(declared.About, &declared.Body, nil)}
}

// hooks runs on and every blocks.
type hooks struct {
	x *Execution
	// bearer and copy are the condition whose hook is running.
	bearer int64
	copy   state.HeldKey
	// item is what is being put on or taken off.
	item int
}

// run runs a hook for a character; held is the condition that it belongs to, if any. What it sets of the
// condition's details is written back.
func (h *hooks) run(hook hook, id int64, held *state.Held) {
	x, outer, automatic := h.x, *h, h.x.rules.automatic
	frame := x.frameOf(id, hook.Slots)
	if hook.ItemSlot != 0 { // equipping is the GM's doing, so a refusal refuses it
		frame[hook.ItemSlot] = formula.Nth(h.item)
	} else {
		x.rules.automatic = true
	}
	if held != nil {
		copy(frame[1:], held.Details)
		h.bearer = id
		h.copy = held.Key()
	}
	x.rules.react(hook.routine, frame)
	for i := 0; held != nil && i < len(held.Details); i++ {
		if frame[1+i].Equal(held.Details[i]) {
			continue
		}
		at := x.Characters[id].Locate(held.Key())
		if at >= 0 {
			restore := x.recorder.under(hook.About)
			x.Conditions.setDetail(x.Characters[id], at, i, frame[1+i])
			restore()
		}
	}
	x.pop(frame)
	x.rules.automatic = automatic
	*h = outer
}

// loseThis ends the copy of a condition whose hook is running.
func (h *hooks) loseThis() {
	c := h.x.Characters[h.bearer]
	at := c.Locate(h.copy)
	if at >= 0 {
		h.x.Conditions.drop(c, at, false)
	}
}

// ofCondition runs a condition's hooks for its being gained, lost or running out.
func (h *hooks) ofCondition(id int64, held *state.Held, event model.Event) {
	for _, hook := range h.x.Program.listeners[event].forCondition(held.Condition) {
		h.run(hook, id, held)
	}
}

// ofWearing runs the hooks for an item being put on or taken off: its own, and then the character's.
func (h *hooks) ofWearing(id int64, item int, event model.Event) {
	outer := h.item
	h.item = item
	l := &h.x.Program.listeners[event]
	if l.ofItem != nil {
		for _, hook := range l.ofItem[item] {
			h.run(hook, id, nil)
		}
	}
	h.raise(event, id)
	h.item = outer
}

// due reports whether a hook runs now. A timer does at whole intervals after since.
func (h *hooks) due(hook hook, since int64) bool {
	return hook.Event != model.Timer || h.x.Clock > since && (h.x.Clock-since)%hook.Interval == 0
}

func (h *hooks) runDue(list []hook, id int64) {
	for _, hook := range list {
		if h.due(hook, 0) {
			h.run(hook, id, nil)
			h.x.Settle()
		}
	}
}

// raise runs an event for a character: the ruleset's hooks, then those of each condition.
func (h *hooks) raise(event model.Event, id int64) {
	x, l := h.x, &h.x.Program.listeners[event]
	if l.general == nil && l.ofCondition == nil || x.Character(id) == nil {
		return
	}
	h.runDue(l.general, id)
	if c := x.Character(id); c == nil || c.On&l.conditions == 0 {
		return
	}
	listens := func(held *state.Held) bool { return l.ofCondition[held.Condition] != nil }
	x.Conditions.each(id, listens, func(c *state.Character, at int) {
		key := c.Held[at].Key()
		for _, hook := range l.ofCondition[key.Condition] {
			c := x.Characters[id]
			at := c.Locate(key)
			if at >= 0 && h.due(hook, c.Held[at].Since) {
				held := c.Held[at]
				h.run(hook, id, &held)
				x.Settle()
			}
		}
	})
}

// raiseShared runs an event's hooks that belong to the table. They go before any character's.
func (h *hooks) raiseShared(event model.Event) {
	h.runDue(h.x.Program.listeners[event].shared, formula.Shared)
}

// announce runs one of the game's own events: for the table, and then for each of some characters.
func (h *hooks) announce(index int, characters []formula.Value) {
	event := model.OwnEvents + model.Event(index)
	h.raiseShared(event)
	for _, who := range characters {
		if h.x.Spend(2) && who.N != 0 {
			h.raise(event, who.N)
		}
	}
}

func (h *hooks) raiseForAll(event model.Event) {
	x, l := h.x, &h.x.Program.listeners[event]
	h.raiseShared(event)
	for id := int64(1); id < int64(len(x.Characters)) && (l.general != nil || l.ofCondition != nil) && x.Spend(2); id++ {
		h.raise(event, id)
	}
}
