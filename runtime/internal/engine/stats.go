package engine

import (
	"fmt"
	"iter"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

type statPlan struct {
	*model.Stat
	// stored is set if, while nothing modifies the stat, its value is simply its base.
	stored bool
	// free is set if writing it can neither hit a limit of its own nor lower a pool's maximum.
	free bool
}

func (m *Machine) planStats() {
	fixed := func(n *formula.Node) bool { return n == nil || n.Op == formula.OpConst || n.Op == formula.OpOption }
	maxima := uint64(0)
	for i, s := range m.Rules.Stats {
		m.stats = append(m.stats, statPlan{Stat: s, stored: s.Value == nil && fixed(s.Min) && fixed(s.Max)})
		if s.Maximum >= 0 {
			m.pools, maxima = append(m.pools, i), maxima|state.Bit(s.Maximum)
		}
	}
	steady := !slices.ContainsFunc(m.pools, func(i int) bool { return !m.stats[m.stats[i].Maximum].stored })
	mask := func(modifiers []*model.Modifier, params []*model.Param) (bits uint64) {
		for _, mod := range modifiers {
			if mod.Stat >= 0 {
				bits |= state.Bit(mod.Stat)
				continue
			}
			for _, stat := range params[mod.Detail-formula.OwnDetails].Field.Among {
				bits |= state.Bit(stat)
			}
		}
		steady = steady && bits&maxima == 0
		return bits
	}
	for _, c := range m.Rules.Conditions {
		m.conditionMasks = append(m.conditionMasks, mask(c.Modifiers, c.Params))
	}
	for _, item := range m.Rules.Items {
		m.itemMasks = append(m.itemMasks, mask(item.Modifiers, nil))
	}
	for i, s := range m.Rules.Stats {
		m.stats[i].free = steady && s.Value == nil && s.Min == nil && s.Max == nil
	}
}

// index brings a character's masks into line with its conditions and items.
func (m *Machine) index(c *state.Character) {
	c.On, c.Modified = 0, c.Strays
	for i := range c.Held {
		c.On, c.Modified = c.On|state.Bit(c.Held[i].Condition), c.Modified|m.conditionMasks[c.Held[i].Condition]
	}
	for _, s := range c.Items {
		if s.Worn {
			c.Modified |= m.itemMasks[s.Item]
		}
	}
}

// Stat reads a stat's effective value: the base, every by, every to, then the limits.
func (m *Machine) Stat(id int64, stat int) formula.Value {
	c := m.get(id)
	if c == nil {
		return formula.Value{}
	}
	if m.stats[stat].stored && c.Modified&state.Bit(stat) == 0 {
		return c.Base[stat]
	}
	return m.work(c, stat, nil)
}

// An Influence is one modifier's part in a stat's value.
type Influence struct {
	Source   *model.About
	From, To formula.Value
}

// Influences explains a stat's effective value.
func (m *Machine) Influences(id int64, stat int) (influences []Influence) {
	// Read is what reports a value that cannot be worked out.
	_ = m.try(func() { m.work(m.Characters[id], stat, func(i Influence) { influences = append(influences, i) }) })
	return influences
}

func (m *Machine) work(c *state.Character, stat int, tell func(Influence)) formula.Value {
	plan, v := &m.stats[stat], c.Base[stat]
	defer func() { m.depth-- }()
	if !m.descend(8 + 2*len(c.Held)) {
		return v
	}
	if plan.Value != nil {
		v = m.ofSelf(plan, plan.Value, c.ID)
	}
	for _, replacing := range []bool{false, true} {
		for mod, details := range m.modifiers(c, stat) {
			before := v
			if v = m.modify(c.ID, mod, details, v, plan.Type, replacing); tell != nil && !v.Equal(before) {
				tell(Influence{mod.Parent, before, v})
			}
		}
	}
	return m.clamp(c, plan, v)
}

func (m *Machine) ofSelf(plan *statPlan, n *formula.Node, id int64) formula.Value {
	if n.Op == formula.OpConst {
		return n.Value
	}
	frame := m.about(id, plan.Slots)
	v := m.evalFor(plan.About, n, frame)
	m.pop(frame)
	return v
}

// modifiers yields what modifies a stat, each with the details of its condition.
func (m *Machine) modifiers(c *state.Character, stat int) iter.Seq2[*model.Modifier, []formula.Value] {
	return func(yield func(*model.Modifier, []formula.Value) bool) {
		if c.Modified&state.Bit(stat) == 0 {
			return
		}
		for i := range c.Held {
			h := &c.Held[i]
			for _, mod := range m.Rules.Conditions[h.Condition].Modifiers {
				named := mod.Stat < 0 && (h.Details[mod.Detail] == formula.Nth(stat) || h.Details[mod.Detail].Contains(formula.Nth(stat)))
				if (mod.Stat == stat || named) && !yield(mod, h.Details) {
					return
				}
			}
		}
		for _, s := range c.Items {
			for _, mod := range m.Rules.Items[s.Item].Modifiers {
				if s.Worn && mod.Stat == stat && !yield(mod, nil) {
					return
				}
			}
		}
	}
}

func (m *Machine) modify(id int64, mod *model.Modifier, details []formula.Value, v formula.Value, t formula.Type, replacing bool) formula.Value {
	n := mod.By
	if replacing {
		n = mod.To
	}
	if n == nil {
		return v
	}
	frame := m.about(id, mod.Slots)
	copy(frame[1:], details)
	if frame[mod.Slot] = v; mod.When == nil || m.evalFor(mod.About, mod.When, frame).True() {
		if m.cover(mod.Rule); replacing {
			v = m.evalFor(mod.About, n, frame)
		} else {
			v = m.plus(v, m.evalFor(mod.About, n, frame), t)
		}
	}
	m.pop(frame)
	return v
}

func (m *Machine) clamp(c *state.Character, plan *statPlan, v formula.Value) formula.Value {
	if plan.Max != nil {
		v.N = min(v.N, m.ofSelf(plan, plan.Max, c.ID).N)
	}
	if plan.Min != nil {
		v.N = max(v.N, m.ofSelf(plan, plan.Min, c.ID).N)
	}
	if plan.Maximum >= 0 {
		v.N = min(v.N, m.Stat(c.ID, plan.Maximum).N)
	}
	return v
}

// write changes a stat's base.
func (m *Machine) write(c *state.Character, stat int, v formula.Value) {
	plan := &m.stats[stat]
	switch {
	case plan.Value != nil:
		m.Fail(fmt.Errorf("%s is worked out from other values, so it cannot be changed; change those instead", plan.Name))
	case !plan.free:
		v = m.clamp(c, plan, v)
	case plan.Maximum >= 0:
		v.N = min(v.N, c.Base[plan.Maximum].N)
	}
	if m.flow != running || v.Equal(c.Base[stat]) {
		return
	}
	if m.tracing {
		defer m.noteChange(c.ID, stat, m.Peek(c.ID, stat), c.Base[stat])
	}
	c = m.edit(c)
	if c.Base[stat] = v; !plan.free {
		m.fitPools(c)
	}
}

// fitPools lowers, for good, any pool that is over a maximum that has fallen.
func (m *Machine) fitPools(c *state.Character) {
	for _, pool := range m.pools {
		if most := m.Stat(c.ID, m.stats[pool].Maximum); c.Base[pool].N > most.N && m.flow == running {
			before := c.Base[pool]
			c = m.edit(c)
			if c.Base[pool] = most; m.tracing {
				m.noteChange(c.ID, pool, before, before)
			}
		}
	}
}

// Set changes a stat's base as the GM does.
func (m *Machine) Set(id int64, stat int, v formula.Value) {
	if c := m.get(id); c != nil {
		m.write(c, stat, v)
	}
}

// try runs something that only reads, for a display. Neither its failure nor its cost touches the command.
func (m *Machine) try(read func()) error {
	// Each reading gets a share, until the readings of one command have had a whole budget between them.
	allowance := Budget / 250
	if m.displayed > Budget {
		allowance = 1000
	}
	flow, err, steps, spare, depth := m.flow, m.err, m.steps, m.spare, m.depth
	m.flow, m.err, m.steps, m.spare, m.depth = running, nil, 0, allowance, 0
	read()
	failure := m.err
	m.displayed += allowance - m.Left()
	m.charge(allowance - m.Left())
	m.flow, m.err, m.steps, m.spare, m.depth = flow, err, steps, spare, depth
	return failure
}

// Read is Stat for a display.
func (m *Machine) Read(id int64, stat int) (v formula.Value, err error) {
	err = m.try(func() { v = m.Stat(id, stat) })
	return v, err
}

// Peek is Read for where a value that cannot be worked out may as well be zero.
func (m *Machine) Peek(id int64, stat int) formula.Value {
	v, _ := m.Read(id, stat)
	return v
}
