package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// items keeps inventories, and uses what is in them.
type items struct{ x *Execution }

// Give changes how many of an item a character carries. Taking more than there are is refused.
func (it items) Give(id int64, item int, count int64) {
	x := it.x
	c := x.need(id)
	if c == nil || item < 0 || count == 0 {
		return
	}
	stack := c.Carried(item)
	stack.Count = it.countAfter(c, x.Program.Rules.Items[item].Label, stack.Count, count)
	it.put(c, stack)
}

// countAfter gives how many a character would carry after a change, and refuses one that takes more than there are.
func (it items) countAfter(c *state.Character, label string, had, change int64) int64 {
	total := add(it.x, had, change)
	switch {
	case total < 0 && had == 0:
		it.x.Refuse(fmt.Sprintf("%s has no %s", c.Name, label))
	case total < 0:
		it.x.Refuse(fmt.Sprintf("%s has only %d %s", c.Name, had, label))
	}
	return max(0, total)
}

// Equip puts on or takes off an item that a character carries.
func (it items) Equip(id int64, item int, worn bool) {
	x := it.x
	c := x.need(id)
	if c == nil {
		return
	}
	stack, label := c.Carried(item), x.Program.Rules.Items[item].Label
	switch {
	case stack.Count == 0:
		x.Reject("%s has no %s; type give %s to %s first", c.Name, label, label, c.Name)
	case stack.Worn && worn:
		x.Reject("%s has already equipped %s", c.Name, label)
	case !stack.Worn && !worn:
		x.Reject("%s has not equipped %s", c.Name, label)
	}
	stack.Worn = worn
	it.put(c, stack)
}

func (it items) put(c *state.Character, stack state.Stack) {
	x, old := it.x, c.Carried(stack.Item)
	if !x.OK() || stack == old {
		return
	}
	c = x.draft.editFor(c, x.Program.watchers.ofItems)
	c.Carry(stack)
	x.index(c)
	x.noteBorne(c, owner{model.OfItem, stack.Item})
	if x.tracing {
		x.recorder.item(c.ID, old, stack)
	}
	x.Stats.refit(c, x.Program.watchers.ofItems)
	worn := c.Carried(stack.Item).Worn
	if worn && !old.Worn {
		x.hooks.ofWearing(c.ID, stack.Item, model.Equipped)
	} else if old.Worn && !worn {
		x.hooks.ofWearing(c.ID, stack.Item, model.Unequipped)
	}
}

// Use runs an item on its targets. If user is not 0, one comes out of that character's inventory.
func (it items) Use(index int, user int64, targets []int64, given []Given) {
	x, item := it.x, it.x.Program.Rules.Items[index]
	it.needFewEnough(item, len(targets))
	if user != 0 {
		it.Give(user, index, -1)
	}
	for i, target := range targets {
		x.rules.turnTo(i > 0)
		u := usage{item: index, user: user, target: target}
		it.raiseUsed(u)
		it.run(u, x.Program.routines[&item.Body], item.Params, given)
	}
	x.rules.laterTarget = false
}

// A usage is one item being used on one character.
type usage struct {
	item         int
	user, target int64
}

func (it items) raiseUsed(u usage) {
	for _, hook := range it.x.Program.listeners[model.ItemUsed].general {
		it.run(u, hook.routine, nil, nil)
	}
}

func (it items) run(u usage, body *routine, params []*model.Param, given []Given) {
	x := it.x
	frame := x.frameOf(u.target, body.Slots)
	frame[model.SlotUser] = formula.Int(u.user)
	frame[model.SlotItem] = formula.Nth(u.item)
	x.rules.give(frame, params, given)
	x.rules.perform(body, frame)
	x.pop(frame)
	x.Settle()
}

var errNoItem = errors.New("there is no item here to use; test that it is not nil first")

// useByRule is Use where a refusal may not take the command back. So the hooks have their say before the item is
// spent, and a refusal in one of them ends the block that would use it.
func (it items) useByRule(index int, user int64, targets []formula.Value) {
	x := it.x
	if x.need(user) == nil || index < 0 {
		x.Fail(errNoItem)
		return
	}
	item, refusals := x.Program.Rules.Items[index], x.rules.refusals
	if slices.ContainsFunc(item.Params, func(p *model.Param) bool { return !p.Field.Optional }) {
		x.Fail(fmt.Errorf("a rule cannot use %s, as it needs a value to be typed; give each of its params a default", item.Label))
	}
	it.needFewEnough(item, len(targets))
	for _, target := range targets {
		if x.need(target.N) != nil {
			it.raiseUsed(usage{item: index, user: user, target: target.N})
		}
	}
	if x.rules.refusals > refusals && x.OK() {
		x.flow = stopped
	}
	it.Give(user, index, -1)
	later, kept := x.rules.laterTarget, x.rules.kept
	for i, target := range targets {
		x.rules.turnTo(i > 0)
		it.run(usage{item: index, user: user, target: target.N}, x.Program.routines[&item.Body], item.Params, nil)
	}
	x.rules.laterTarget, x.rules.kept = later, kept
}

func (it items) needFewEnough(item *model.Item, targets int) {
	if int64(targets) > item.Targets {
		it.x.Refuse(fmt.Sprintf("%s can be used on at most %d at once, and that is %d", item.Label, item.Targets, targets))
	}
}
