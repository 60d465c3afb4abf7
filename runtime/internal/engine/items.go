package engine

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Give changes how many of an item a character carries. Taking more than there are is refused.
func (m *Machine) Give(id int64, item int, count int64) {
	c := m.get(id)
	if c == nil || item < 0 || count == 0 {
		return
	}
	had, label := int64(0), m.Rules.Items[item].Label
	at, found := c.Stack(item)
	if found {
		had = c.Items[at].Count
	}
	has := m.plus(formula.Int(had), formula.Int(count), formula.Type{}).N
	switch {
	case has < 0 && had == 0:
		m.Refuse(fmt.Sprintf("%s has no %s", c.Name, label))
	case has < 0:
		m.Refuse(fmt.Sprintf("%s has only %d %s", c.Name, had, label))
	}
	if has = max(0, has); m.flow != running || has == had {
		return
	}
	switch c = m.edit(c); {
	case !found:
		c.Items = slices.Insert(c.Items, at, state.Stack{Item: item, Count: has})
	case has == 0:
		c.Items = slices.Delete(c.Items, at, at+1)
	default:
		c.Items[at].Count = has
	}
	m.note(Event{Kind: Carried, Who: id, About: m.Rules.Items[item].About, Index: item, From: formula.Int(had), To: formula.Int(has)})
	m.index(c)
	m.fitPools(c)
}

// Equip puts on or takes off an item that a character carries.
func (m *Machine) Equip(id int64, item int, worn bool) {
	c := m.get(id)
	if c == nil {
		return
	}
	label := m.Rules.Items[item].Label
	switch at, found := c.Stack(item); {
	case !found:
		m.Reject("%s has no %s; type give %s to %s first", c.Name, label, label, c.Name)
	case c.Items[at].Worn == worn && worn:
		m.Reject("%s has already equipped %s", c.Name, label)
	case c.Items[at].Worn == worn:
		m.Reject("%s has not equipped %s", c.Name, label)
	default:
		c = m.edit(c)
		c.Items[at].Worn = worn
		m.note(Event{Kind: Worn, Who: id, About: m.Rules.Items[item].About, To: formula.Bool(worn)})
		m.index(c)
		m.fitPools(c)
	}
}

// Use runs an item on its targets. If user is not 0, one comes out of that character's inventory.
func (m *Machine) Use(index int, user int64, targets []int64, given []Given) {
	item := m.Rules.Items[index]
	if int64(len(targets)) > item.Targets {
		m.Refuse(fmt.Sprintf("%s can be used on at most %d at once, and that is %d", item.Label, item.Targets, len(targets)))
	}
	if user != 0 {
		m.Give(user, index, -1)
	}
	for i, target := range targets {
		run := func(about *model.About, body *model.Body, params []*model.Param) {
			frame := m.about(target, body.Slots)
			frame[model.SlotUser], frame[model.SlotItem] = formula.Int(user), formula.Nth(index)
			m.fillFrame(frame, params, given)
			m.perform(about, m.routine(body), frame)
			m.pop(frame)
			m.Settle()
		}
		m.laterTarget = i > 0
		for _, hook := range m.Rules.Hooks[model.ItemUsed] {
			run(hook.About, &hook.Body, nil)
		}
		run(item.About, &item.Body, item.Params)
	}
	m.laterTarget = false
}
