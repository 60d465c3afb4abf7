package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Admit completes characters that were just decoded. Stats that they lack take their defaults, and thresholds
// that are already true count as fired, so that a change of rules sets nothing off.
//
// An expression that fails here is passed over: it will fail again, with a message, when it matters.
func (m *Machine) Admit(arrivals []state.Arrival) {
	var ids []int64
	for _, a := range arrivals {
		c := m.Characters[a.ID]
		c.Owner, c.Fired, ids = m.owner, make([]bool, len(m.thresholds)), append(ids, a.ID)
		m.index(c)
	}
	for _, a := range arrivals {
		_ = m.try(func() {
			m.fillDefaults(m.Characters[a.ID], a.Given)
			m.fitStored(m.Characters[a.ID], a.Given)
		})
	}
	if m.Rules.Watchful {
		ids = m.Everyone()
	}
	for _, id := range ids {
		frame := m.about(id, m.thresholdSlots)
		for i, t := range m.thresholds {
			on := false
			if _ = m.try(func() { on = t.when(frame).True() }); on != m.Characters[id].Fired[i] {
				m.own(m.Characters[id]).Fired[i] = on
			}
		}
		m.pop(frame)
	}
}

// fitStored holds a pool to its maximum. A stored base that is past any other limit is left as it is, and limited
// on reading, so that a slip in a rule file costs nothing once it is mended.
func (m *Machine) fitStored(c *state.Character, given []bool) {
	for i := range m.stats {
		plan := &m.stats[i]
		if !given[i] || !plan.Type.Is(formula.Number) {
			continue
		}
		if plan.Maximum >= 0 {
			if most := m.Stat(c.ID, plan.Maximum); m.flow == running {
				c.Base[i].N = min(c.Base[i].N, most.N)
			}
		}
		if plan.stored && m.clamp(c, plan, c.Base[i]) != c.Base[i] {
			c.Strays |= state.Bit(i)
			m.index(c)
		}
	}
}
