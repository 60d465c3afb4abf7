package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	allLevels = math.MaxInt64
	mostHeld  = 1000
)

var errCrowded = fmt.Errorf("a character is over the limit of %d conditions", mostHeld)

// A Grant is a condition being given. Details that are not among Given take their defaults.
type Grant struct {
	Condition int
	Duration  formula.Value
	Timed     bool // whether Duration was given
	Given     []Given
}

// Given is the value of the detail or parameter at Index.
type Given struct {
	Index int
	Value formula.Value
}

func (m *Machine) compileGain(n *formula.Node) formula.Code {
	args, given := compileAll(m, n.Args[:3]), n.Args[3:]
	values := make([]formula.Code, len(given))
	for i, detail := range given {
		values[i] = m.explained(detail.Args[0], detail)
	}
	return func(vars formula.Vars) formula.Value {
		who, g := args[0](vars).N, Grant{Condition: args[1](vars).Index(), Timed: args[2] != nil}
		if g.Timed {
			g.Duration = args[2](vars)
		}
		for i, value := range values {
			g.Given = append(g.Given, Given{given[i].Index, value(vars)})
		}
		m.Gain(who, g)
		return done
	}
}

// Gain puts a condition on, or stacks it as the condition declares.
func (m *Machine) Gain(id int64, g Grant) {
	if g.Condition < 0 {
		return
	}
	declared := m.Rules.Conditions[g.Condition]
	if c := m.Character(id); c != nil && g.Given == nil && declared.Stacking == model.Refresh && declared.Duration == nil {
		if at := c.Find(g.Condition); at >= 0 && c.Held[at].Ends.Never {
			return // there is nothing to refresh
		}
	}
	if !g.Timed {
		if g.Duration = formula.Lasting(formula.Never, 0); declared.Duration != nil {
			g.Duration = m.Formula(declared.Duration, id)
		}
	}
	fresh := state.Held{Condition: g.Condition, Details: detailed(declared.Details, g.Given), Ends: m.ending(id, g.Duration)}
	if declared.Hooks[model.Timer] != nil {
		fresh.Since = m.Clock
	}
	c := m.get(id)
	if c == nil || fresh.Ends.Over() || level(fresh) < 1 || !m.Spend(8+len(c.Held)) {
		return
	}
	if at := c.Find(g.Condition); at >= 0 && declared.Stacking != model.Separate {
		m.replace(c, at, m.stacked(declared, c.Held[at], fresh, g.Given))
		return
	}
	if len(c.Held) == mostHeld {
		m.Fail(errCrowded)
		return
	}
	at := 0
	for ; at < len(c.Held) && c.Held[at].Condition <= g.Condition; at++ {
		if c.Held[at].Condition == g.Condition {
			fresh.Copy = c.Held[at].Copy + 1
		}
	}
	fresh, c = m.capped(fresh), m.edit(c)
	c.Held = slices.Insert(c.Held, at, fresh)
	m.conditionChanged(c, fresh, Gained)
	m.conditionHooks(id, fresh, model.Gained)
}

func level(h state.Held) int64 { return h.Details[formula.DetailLevel].N }

func detailed(details []formula.Value, given []Given) []formula.Value {
	if given != nil {
		details = slices.Clone(details)
	}
	for _, g := range given {
		details[g.Index] = g.Value
	}
	return details
}

func withLevel(h state.Held, n int64) state.Held {
	if level(h) != n {
		h.Details = detailed(h.Details, []Given{{formula.DetailLevel, formula.Int(n)}})
	}
	return h
}

func (m *Machine) capped(h state.Held) state.Held {
	return withLevel(h, min(level(h), max(1, m.Rules.Conditions[h.Condition].MaxLevel)))
}

func (m *Machine) stacked(declared *model.Condition, old, fresh state.Held, given []Given) state.Held {
	fresh.Copy = old.Copy
	switch how := declared.Stacking; {
	case how == model.Replace, how == model.Highest && level(fresh) > level(old):
		return fresh
	case how == model.Highest && level(fresh) < level(old):
		return old
	}
	n := max(level(old), level(fresh))
	if declared.Stacking == model.AddUp {
		n = m.plus(formula.Int(level(old)), formula.Int(level(fresh)), formula.Type{}).N
	}
	old.Details, old.Ends = detailed(old.Details, given), later(old.Ends, fresh.Ends)
	return withLevel(old, n)
}

func later(a, b state.Ending) state.Ending {
	if a.Never || b.Never {
		return state.Ending{Never: true}
	}
	a.At, a.Scene = max(a.At, b.At), a.Scene || b.Scene
	for _, turn := range b.Turns {
		if !slices.Contains(a.Turns, turn) {
			a.Turns = append(slices.Clip(a.Turns), turn)
		}
	}
	return a
}

func (m *Machine) ending(bearer int64, duration formula.Value) state.Ending {
	switch until := duration.Until(); until {
	case formula.Never:
		return state.Ending{Never: true}
	case formula.SceneEnds:
		return state.Ending{Scene: true}
	case formula.TurnStarts, formula.TurnEnds:
		if m.waiting != nil {
			m.waiting[duration.N] = append(m.waiting[duration.N], bearer)
		}
		return state.Ending{Turns: []state.TurnEnd{{Who: duration.N, End: until == formula.TurnEnds}}}
	default:
		if duration.N <= 0 {
			return state.Ending{}
		}
		return state.Ending{At: m.plus(formula.Int(m.Clock), duration, formula.Type{}).N}
	}
}

// replace changes a condition that stays on.
func (m *Machine) replace(c *state.Character, at int, h state.Held) {
	old := &c.Held[at]
	h = m.capped(h)
	sameEnding := h.Ends.At == old.Ends.At && h.Ends.Never == old.Ends.Never && h.Ends.Scene == old.Ends.Scene && slices.Equal(h.Ends.Turns, old.Ends.Turns)
	if sameEnding && h.Since == old.Since && slices.EqualFunc(h.Details, old.Details, formula.Value.Equal) {
		return
	}
	kind := Adjusted
	if !sameEnding || !slices.EqualFunc(h.Details[:formula.OwnDetails], old.Details[:formula.OwnDetails], formula.Value.Equal) {
		kind = Renewed
	}
	c = m.edit(c)
	c.Held[at] = h
	m.conditionChanged(c, h, kind)
}

func (m *Machine) conditionChanged(c *state.Character, h state.Held, kind EventKind) {
	m.index(c)
	if m.tracing {
		m.note(Event{Kind: kind, Who: c.ID, About: m.Rules.Conditions[h.Condition].About, Index: h.Condition, Text: m.DescribeHeld(h, kind != Lost)})
	}
	if m.pools != nil && !m.stats[m.pools[0]].free {
		m.fitPools(c)
	}
}

// Clear takes a condition off; with a label, only the copies that bear it. It reports whether any was on.
func (m *Machine) Clear(id int64, condition int, label string) bool {
	before := m.changes
	m.lose(id, condition, allLevels, label)
	return m.changes > before
}

func (m *Machine) lose(id int64, condition int, levels int64, label string) {
	c := m.get(id)
	if c == nil || condition < 0 || levels <= 0 || c.Find(condition) < 0 {
		return
	}
	m.eachHeld(id, func(h *state.Held) bool { return h.Condition == condition }, func(c *state.Character, at int) {
		switch h := c.Held[at]; {
		case label != "" && !sameLabel(label, h):
		case level(h) > levels:
			m.replace(c, at, withLevel(h, level(h)-levels))
		default:
			m.drop(c, at, false)
		}
	})
}

func (m *Machine) drop(c *state.Character, at int, expired bool) {
	h := c.Held[at]
	c = m.edit(c)
	c.Held = slices.Delete(c.Held, at, at+1)
	if m.conditionChanged(c, h, Lost); expired {
		m.conditionHooks(c.ID, h, model.Expired)
	}
	m.conditionHooks(c.ID, h, model.Lost)
}

type heldID struct{ condition, copy int }

// eachHeld visits the conditions that are on and match now, skipping any that an earlier visit took off.
func (m *Machine) eachHeld(id int64, match func(*state.Held) bool, visit func(c *state.Character, at int)) {
	c := m.Character(id)
	if c == nil {
		return
	}
	matches := make([]heldID, 0, 8)
	for i := range c.Held {
		if h := &c.Held[i]; match(h) {
			matches = append(matches, heldID{h.Condition, h.Copy})
		}
	}
	m.Spend(1 + len(c.Held)*(1+len(matches)))
	for _, wanted := range matches {
		if c, at := m.locate(id, wanted); at >= 0 && m.flow == running {
			visit(c, at)
		}
	}
}

func (m *Machine) locate(id int64, wanted heldID) (*state.Character, int) {
	c := m.Characters[id]
	for i := range c.Held {
		if (heldID{c.Held[i].Condition, c.Held[i].Copy}) == wanted {
			return c, i
		}
	}
	return c, -1
}

// detail reads a detail of a condition's first copy. While the condition is off, its level is 0 and the rest
// are their defaults.
func (m *Machine) detail(c *state.Character, condition, index int) formula.Value {
	if at := c.Find(condition); at >= 0 {
		return c.Held[at].Details[index]
	}
	if index == formula.DetailLevel {
		return formula.Value{}
	}
	return m.Rules.Conditions[condition].Details[index]
}

func (m *Machine) setDetail(c *state.Character, at, index int, v formula.Value) {
	switch h := c.Held[at]; {
	case v.Equal(h.Details[index]) || m.flow == failed:
	case index == formula.DetailLevel && v.N < 1:
		m.drop(c, at, false)
	default:
		h.Details = detailed(h.Details, []Given{{index, v}})
		m.replace(c, at, h)
	}
}
