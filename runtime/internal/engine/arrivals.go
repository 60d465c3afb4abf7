package engine

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// MaxCharacters is the most characters at a table.
const MaxCharacters = 10_000

// ErrTableFull says that there would be more than MaxCharacters.
var ErrTableFull = fmt.Errorf("that is over the limit of %d characters; remove some first", MaxCharacters)

// Add brings in a character with the given base values, and a template's or the defaults for the rest. template
// may be nil. It returns the character's id.
func (cs cast) Add(name string, template *model.Template, values []Given) int64 {
	x, stats := cs.x, cs.x.Program.stats
	if x.Roster.Len() >= MaxCharacters {
		x.Abort(ErrTableFull)
	}
	cs.needFreeName(name, 0)
	x.Spend(50 + 4*len(stats) + x.Roster.Len()/8)
	if !x.OK() {
		return 0
	}
	c := &state.Character{ID: int64(len(x.Characters)), Name: name, Base: make([]formula.Value, len(stats)), Fired: make([]bool, len(x.Program.own.thresholds))}
	x.draft.edit(x.draft.adopt(c))
	x.Roster = x.Roster.With(c.ID, name)
	given := make([]bool, len(stats))
	for _, v := range values {
		c.Base[v.Index] = v.Value
		given[v.Index] = true
	}
	typed := slices.Clone(given)
	if template != nil {
		cs.takeStats(c, template, given)
	}
	cs.fillDefaults(c, given)
	for i := range stats {
		if given[i] {
			c.Base[i] = x.Stats.clamp(c, &stats[i], c.Base[i])
		}
	}
	x.draft.edit(c) // again, as a default may have called an action, and so had the thresholds examined
	if x.tracing {
		x.recorder.added(c.ID, typed)
	}
	if template != nil {
		cs.takeBelongings(c, template)
	}
	x.Settle()
	return c.ID
}

// takeStats fills in the stats that were not typed. A pool's value is its maximum too, unless that is given.
func (cs cast) takeStats(c *state.Character, template *model.Template, given []bool) {
	x, typed := cs.x, slices.Clone(given)
	for _, entry := range template.Stats {
		stat := &x.Program.stats[entry.Index]
		if typed[entry.Index] || stat.Maximum >= 0 && typed[stat.Maximum] {
			continue
		}
		v := x.evalFor(c.ID, template.About, entry.Value, template.Slots)
		fills := []int{entry.Index}
		if stat.Maximum >= 0 && !given[stat.Maximum] {
			fills = append(fills, stat.Maximum)
		}
		last := fills[len(fills)-1]
		if x.Program.stats[last].IsMaximum && rollsDice(entry.Value) {
			v.N = x.Dice.AtLeast(v.N, x.Program.LeastRolled(last), x.Program.stats[last].Label)
		}
		for _, i := range fills {
			c.Base[i] = v
			given[i] = true
		}
	}
}

func rollsDice(n *formula.Node) bool {
	for part := range n.All() {
		if part.Op.Acts() {
			return true
		}
	}
	return false
}

func (cs cast) takeBelongings(c *state.Character, template *model.Template) {
	x := cs.x
	for _, entry := range template.Items {
		x.Items.Give(c.ID, entry.Index, x.evalFor(c.ID, template.About, entry.Value, template.Slots).N)
	}
	for _, item := range template.Equips {
		if c.Carried(item).Count == 0 {
			x.Items.Give(c.ID, item, 1)
		}
		x.Items.Equip(c.ID, item, true)
	}
	for _, condition := range template.Conditions {
		x.Conditions.Gain(c.ID, Grant{Condition: condition})
	}
}

// fillDefaults gives a character that this execution owns the stats that it lacks, within their limits.
func (cs cast) fillDefaults(c *state.Character, given []bool) {
	x, stats := cs.x, cs.x.Program.stats
	// Fixed defaults go first, so that one worked out from them can stand anywhere; a pool needs its maximum.
	for _, fixed := range []bool{true, false} {
		for _, i := range x.Program.StatsOf(c.ID) {
			stat := &stats[i]
			if !given[i] && stat.Default != nil && (stat.Default.Op == formula.OpConst) == fixed {
				c.Base[i] = x.evalFor(c.ID, stat.About, stat.Default, stat.Slots)
			}
		}
	}
	for _, pools := range []bool{false, true} {
		for _, i := range x.Program.StatsOf(c.ID) {
			stat := &stats[i]
			if given[i] || stat.Value != nil || (stat.Maximum >= 0) != pools {
				continue
			}
			if pools && stat.Default == nil {
				c.Base[i] = x.Stats.Get(c.ID, stat.Maximum)
			}
			limited := x.Stats.clamp(c, &stats[i], c.Base[i])
			if x.OK() {
				c.Base[i] = limited
			}
		}
	}
}

// Admit completes characters that were just decoded into a state. Stats that they lack take their defaults, and
// thresholds that are already true count as fired, so that a change of rules sets nothing off.
//
// An expression that fails here is passed over: it will fail again, with a message, when it matters.
func (p *Program) Admit(s state.State, arrivals []state.Arrival) state.State {
	r := p.Read(s)
	x := r.x
	var ids []int64
	for _, a := range arrivals {
		c := x.draft.adopt(s.Character(a.ID))
		c.Fired = make([]bool, len(p.sheetOf(a.ID).thresholds))
		c.Stale = 0
		p.index(c)
		ids = append(ids, a.ID)
	}
	for _, a := range arrivals {
		_ = r.try(func() {
			x.Cast.fillDefaults(x.Character(a.ID), a.Given)
			x.Cast.fitStored(x.Character(a.ID), a.Given)
		})
	}
	if p.Rules.Watchful {
		ids = x.Holders()
	}
	for _, id := range ids {
		for i, t := range p.sheetOf(id).thresholds {
			on := false
			err := r.try(func() { on = x.follow(t.test, x.frameOf(id, t.Slots)) })
			if err != nil {
				x.draft.own(x.Character(id)).Stale |= state.Bit(i)
			}
			if on != x.Character(id).Fired[i] {
				x.draft.own(x.Character(id)).Fired[i] = on
			}
		}
	}
	return x.State
}

// fitStored holds a pool to its maximum. A stat or a level that is past any other limit reads as within it, but is
// stored as it was, so that a slip in a rule file costs nothing once it is mended.
func (cs cast) fitStored(c *state.Character, given []bool) {
	x, stats := cs.x, cs.x.Program.stats
	for at, h := range c.Held {
		capped := x.Conditions.capped(h)
		if capped.Level() != h.Level() {
			capped.StoredLevel = h.Level()
			c.Held[at] = capped
		}
	}
	for i, stat := range stats {
		if !given[i] || !stat.Type.Is(formula.Number) {
			continue
		}
		if stat.Maximum >= 0 {
			most := x.Stats.Get(c.ID, stat.Maximum)
			if x.OK() {
				c.Base[i].N = min(c.Base[i].N, most.N)
			}
		}
		if stat.stored && x.Stats.clamp(c, &stats[i], c.Base[i]) != c.Base[i] {
			c.PastLimits |= state.Bit(i)
			x.Program.index(c)
		}
	}
}
