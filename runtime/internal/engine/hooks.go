package engine

import (
	"slices"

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
	// ofCondition, ofItem and ofFeature are nil if none of that kind has any.
	ofCondition, ofItem, ofFeature [][]hook
	// conditions and features have the state.Bit of each that has any, and restores that of each feature that is refilled.
	conditions, features, restores uint64
}

// forCharacters reports whether the event can do anything for a character.
func (l *listeners) forCharacters() bool {
	return l.general != nil || l.ofItem != nil || l.conditions|l.features|l.restores != 0
}

// mayConcern reports whether the event can do anything for one character, who may be nil.
func (l *listeners) mayConcern(c *state.Character) bool {
	return c != nil && (l.general != nil || l.ofItem != nil || c.On&l.conditions != 0 || c.Featured&(l.features|l.restores) != 0)
}

func (l *listeners) forCondition(condition int) []hook {
	if l.ofCondition == nil {
		return nil
	}
	return l.ofCondition[condition]
}

func (p *Program) newListeners() []listeners {
	rules := p.Rules
	all := make([]listeners, int(model.OwnEvents)+len(rules.Events))
	file := func(lists *[][]hook, size int, o owner, declared *model.Hook) {
		if *lists == nil {
			*lists = make([][]hook, size)
		}
		h := p.newHook(declared)
		h.routine.owner = &o
		(*lists)[o.index] = append((*lists)[o.index], h)
	}
	for _, hook := range rules.On {
		l := &all[hook.Event]
		if hook.Shared {
			l.shared = append(l.shared, p.newHook(hook))
		} else {
			l.general = append(l.general, p.newHook(hook))
		}
	}
	for i, condition := range rules.Conditions {
		for _, hook := range condition.On {
			file(&all[hook.Event].ofCondition, len(rules.Conditions), owner{model.OfCondition, i}, hook)
			all[hook.Event].conditions |= state.Bit(i)
		}
	}
	for i, feature := range rules.Features {
		for _, hook := range feature.On {
			file(&all[hook.Event].ofFeature, len(rules.Features), owner{model.OfFeature, i}, hook)
			all[hook.Event].features |= state.Bit(i)
		}
		for _, event := range feature.RestoredBy {
			all[event].restores |= state.Bit(i)
		}
	}
	for i, item := range rules.Items {
		for _, hook := range item.On {
			file(&all[hook.Event].ofItem, len(rules.Items), owner{model.OfItem, i}, hook)
		}
	}
	return all
}

func (p *Program) newHook(declared *model.Hook) hook {
	return hook{declared, p.newRoutine(declared.About, &declared.Body)}
}

// hooks runs on and every blocks.
type hooks struct {
	x *Execution
	// bearer and copy are the condition whose hook is running.
	bearer int64
	copy   state.HeldKey
	// featured and feature are likewise the feature at hand. If its uses are counted, left is how many its block was told of.
	featured int64
	feature  state.FeatureKey
	counted  bool
	left     int64
	// item is what is being put on or taken off.
	item int
}

// A bearing is a character, with the condition or the feature, if either, that a block belongs to.
type bearing struct {
	id      int64
	held    *state.Held
	feature *state.Feature
}

// run runs a hook.
func (h *hooks) run(hook hook, b bearing) {
	x, automatic, handed := h.x, h.x.rules.automatic, h.x.rules.handed
	frame := x.push(max(1, hook.Slots))
	if hook.ItemSlot != 0 { // equipping is the GM's doing, so a refusal refuses it
		frame[hook.ItemSlot] = formula.Nth(h.item)
	} else {
		x.rules.automatic = true
	}
	if hook.SideSlot != 0 {
		frame[hook.SideSlot] = x.Tactics.sideAtHand
	}
	x.rules.handed = nil // what a hook calls is no action's doing
	h.runAs(b, hook.routine, frame, false)
	x.pop(frame)
	x.rules.automatic, x.rules.handed = automatic, handed
}

// runAs runs a block with its bearer and its owner's details in the frame, and writes back the details that it sets.
func (h *hooks) runAs(b bearing, body *routine, frame formula.Vars, inline bool) {
	x := h.x
	frame[body.selfSlot] = formula.Int(b.id)
	if b.held == nil && b.feature == nil {
		x.rules.run(body, frame, inline)
		return
	}
	outer, details := *h, frame[body.selfSlot+1:]
	if b.held != nil {
		copy(details, b.held.Details)
		h.bearer, h.copy = b.id, b.held.Key()
		x.rules.run(body, frame, inline)
		h.storeDetails(body.block, b, details)
	} else {
		x.Features.load(details, b.id, b.feature)
		uses := details[formula.DetailUses]
		h.featured, h.feature = b.id, b.feature.FeatureKey
		h.counted, h.left = x.Program.isCounted(b.feature), details[formula.DetailUsesLeft].N
		x.rules.run(body, frame, inline)
		if body.setsDetails(len(b.feature.Details)) {
			h.storeParams(body.block, b, details, uses)
		}
	}
	*h = outer
}

func (h *hooks) storeDetails(block *model.About, b bearing, details formula.Vars) {
	x := h.x
	for i, was := range b.held.Details {
		if details[i].Equal(was) {
			continue
		}
		at := x.Characters[b.id].Locate(b.held.Key())
		if at >= 0 {
			restore := x.recorder.under(block)
			x.Conditions.setDetail(x.Characters[b.id], at, i, details[i])
			restore()
		}
	}
}

// storeParams is storeDetails for a feature. The uses go before those left, which they limit.
func (h *hooks) storeParams(block *model.About, b bearing, details formula.Vars, uses formula.Value) {
	for i, was := range slices.Backward(b.feature.Details) {
		switch i {
		case formula.DetailUses:
			was = uses
		case formula.DetailUsesLeft:
			was = formula.Int(h.left)
		}
		if !details[i].Equal(was) {
			restore := h.x.recorder.under(block)
			h.x.Features.Set(b.id, b.feature.FeatureKey, i, details[i])
			restore()
		}
	}
}

// spend takes uses of the feature at hand, before its block runs, so that nothing which that sets off can spend them too.
func (h *hooks) spend(block *model.About, count int64, left *formula.Value) {
	if !h.counted || count <= 0 {
		return
	}
	h.left -= count
	left.N = h.left
	restore := h.x.recorder.under(block)
	h.x.Features.Set(h.featured, h.feature, formula.DetailUsesLeft, *left)
	restore()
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
		h.run(hook, bearing{id: id, held: held})
	}
}

// ofFeature runs a feature's hooks for its being granted or revoked.
func (h *hooks) ofFeature(id int64, f state.Feature, event model.Event) {
	if l := &h.x.Program.listeners[event]; l.ofFeature != nil {
		for _, hook := range l.ofFeature[f.Feature] {
			h.run(hook, bearing{id: id, feature: &f})
		}
	}
}

// ofWearing runs the hooks for an item being put on or taken off: its own, and then the character's.
func (h *hooks) ofWearing(id int64, item int, event model.Event) {
	outer := h.item
	h.item = item
	l := &h.x.Program.listeners[event]
	if l.ofItem != nil {
		for _, hook := range l.ofItem[item] {
			h.run(hook, bearing{id: id})
		}
	}
	h.raise(event, id)
	h.item = outer
}

// due reports whether a hook runs now. A timer does at whole intervals after since.
func (h *hooks) due(hook hook, since int64) bool {
	return hook.Event != model.Timer || h.x.Clock > since && (h.x.Clock-since)%hook.Interval == 0
}

// runAndSettle runs a hook of something that a character bears now.
func (h *hooks) runAndSettle(hook hook, b bearing) {
	if h.x.wouldRun(hook.routine, b.id) != wouldNot {
		h.run(hook, b)
	}
	h.x.Settle()
}

func (h *hooks) runDue(list []hook, id int64) {
	for _, hook := range list {
		if h.due(hook, 0) {
			h.runAndSettle(hook, bearing{id: id})
		}
	}
}

// raise runs an event for a character: the ruleset's hooks, then those of each feature, condition and worn item.
func (h *hooks) raise(event model.Event, id int64) {
	x, l := h.x, &h.x.Program.listeners[event]
	if x.Character(id) == nil {
		return
	}
	if l.general != nil {
		x.runGeneralHooks(event, id)
	}
	if x.Characters[id].Featured&l.features != 0 {
		h.raiseInFeatures(l, id)
	}
	if x.Characters[id].On&l.conditions != 0 {
		h.raiseInConditions(l, id)
	}
	if l.ofItem != nil && event >= model.OwnEvents {
		for _, stack := range slices.Clone(x.Characters[id].Items) {
			if x.Spend(1) && x.Characters[id].Carried(stack.Item).Worn {
				h.runDue(l.ofItem[stack.Item], id)
			}
		}
	}
}

func (h *hooks) raiseInFeatures(l *listeners, id int64) {
	x := h.x
	listens := func(f *state.Feature) bool { return l.ofFeature[f.Feature] != nil }
	x.Features.each(id, listens, func(first state.Feature) {
		for _, hook := range l.ofFeature[first.Feature] {
			c := x.Characters[id]
			at := c.LocateFeature(first.FeatureKey)
			if at >= 0 && h.due(hook, c.Features[at].Since) {
				f := c.Features[at]
				h.runAndSettle(hook, bearing{id: id, feature: &f})
			}
		}
	})
}

func (h *hooks) raiseInConditions(l *listeners, id int64) {
	x := h.x
	listens := func(held *state.Held) bool { return l.ofCondition[held.Condition] != nil }
	x.Conditions.each(id, listens, func(c *state.Character, at int) {
		key := c.Held[at].Key()
		for _, hook := range l.ofCondition[key.Condition] {
			c := x.Characters[id]
			at := c.Locate(key)
			if at >= 0 && h.due(hook, c.Held[at].Since) {
				held := c.Held[at]
				h.runAndSettle(hook, bearing{id: id, held: &held})
			}
		}
	})
}

// raiseFor runs an event that comes to some characters together: it refills their features, and then runs the table's
// hooks, and then each one's.
func (h *hooks) raiseFor(event model.Event, ids ...int64) {
	x, l := h.x, &h.x.Program.listeners[event]
	for i := 0; i < len(ids) && l.restores != 0; i++ {
		h.refill(event, ids[i])
	}
	if l.shared != nil {
		h.runDue(l.shared, formula.Shared)
	}
	for i := 0; i < len(ids) && l.forCharacters() && x.Spend(2); i++ {
		h.raise(event, ids[i])
	}
}

// raiseForAll is raiseFor everyone.
func (h *hooks) raiseForAll(event model.Event) {
	x, l := h.x, &h.x.Program.listeners[event]
	for id := int64(1); id < int64(len(x.Characters)) && l.restores != 0; id++ {
		h.refill(event, id)
	}
	h.runDue(l.shared, formula.Shared)
	for id := int64(1); id < int64(len(x.Characters)) && l.forCharacters() && x.Spend(2); id++ {
		h.raise(event, id)
	}
}

func (h *hooks) refill(event model.Event, id int64) {
	if c := h.x.Character(id); c != nil && c.Featured&h.x.Program.listeners[event].restores != 0 {
		h.x.Features.refill(id, event)
		h.x.Settle()
	}
}

// announce runs one of the game's own events for some characters.
func (h *hooks) announce(index int, characters []formula.Value) {
	ids := make([]int64, len(characters))
	for i, who := range characters {
		ids[i] = who.N
	}
	h.raiseFor(model.OwnEvents+model.Event(index), ids...)
}
