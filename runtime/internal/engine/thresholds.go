package engine

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/words"
)

// Settle examines the thresholds of every character that a change can matter to, until none fires. Actions that
// thresholds call start no examination of their own.
func (m *Machine) Settle() {
	if m.examining || m.changes == m.examined {
		return
	}
	automatic := m.automatic
	m.examining, m.automatic = true, true
	s := settling{patience: 1000 + 20*len(m.thresholds)*len(m.Characters)}
	for m.changes != m.examined && m.flow == running {
		for i := 0; i < len(m.dirty); i++ { //nolint:intrange // thresholds add to the list
			m.examine(m.dirty[i], &s)
		}
		m.dirty, m.examined = m.dirty[:0], m.changes
		for id := int64(1); m.Rules.Watchful && id < int64(len(m.Characters)); id++ {
			if c := m.Characters[id]; c != nil {
				m.fitPools(c)
				m.examine(id, &s)
			}
		}
	}
	m.examining, m.automatic = false, automatic
}

// settling counts firings. Past its patience it watches a few more, to name the thresholds that go round.
type settling struct {
	patience int
	suspects []string
}

func (m *Machine) examine(id int64, s *settling) {
	for m.Character(id) != nil && m.flow == running {
		first := m.rearm(id)
		if first < 0 {
			if c := m.Characters[id]; c.Unsettled {
				c.Unsettled = false
			}
			return
		}
		t := m.Rules.Thresholds[first]
		if s.patience--; s.patience < 0 && !slices.Contains(s.suspects, t.Address) {
			s.suspects = append(s.suspects, t.Address)
		}
		if s.patience < -100 {
			m.Fail(fmt.Errorf("the rules never settle for %s: %s fire again and again; change one so that it stops making another true", m.Name(id), words.And(s.suspects)))
		}
		m.own(m.Characters[id]).Fired[first] = true
		frame := m.about(id, t.Slots)
		m.perform(t.About, m.thresholds[first], frame)
		m.pop(frame)
	}
}

// rearm arms the thresholds that are false, and returns the first armed one that is true, or -1.
func (m *Machine) rearm(id int64) (first int) {
	first = -1
	c, frame, cost := m.Characters[id], m.about(id, m.thresholdSlots), 0
	for i, t := range m.thresholds {
		switch on := t.when(frame).True(); {
		case m.flow == failed:
			m.blame(m.Rules.Thresholds[i].About)
		case on == c.Fired[i]:
		case !on:
			c = m.own(c)
			c.Fired[i] = false
		case first < 0:
			first = i
		}
		cost += t.whenCost
	}
	m.pop(frame)
	m.Spend(cost)
	return first
}
