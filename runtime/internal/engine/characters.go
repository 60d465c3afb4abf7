package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// cast keeps track of who is at the table, and what they are called.
type cast struct{ x *Execution }

// needFreeName fails the command if a name cannot be given to a character or group. self is the character being
// renamed, or 0.
func (cs cast) needFreeName(name string, self int64) {
	err := checkName(cs.x.Roster, name, self)
	if err != nil {
		cs.x.Abort(err)
	}
}

func checkName(names *roster.Roster, name string, self int64) error {
	const longest = 80
	key := words.Fold(name)
	other, taken := names.Find(name)
	legible := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.So) }
	switch {
	case strings.ContainsFunc(name, words.Unprintable):
		return errors.New("a name cannot hold control characters; type it again without them")
	case utf8.RuneCountInString(name) > longest || strings.Count(key, " ") > 10:
		return fmt.Errorf("a name is over the limit of %d characters or 11 words; shorten it", longest)
	case !strings.ContainsFunc(key, legible), strings.ContainsAny(key, `"*`):
		return fmt.Errorf(`%s cannot be a name; it needs a letter or digit, and no " or *`, words.Quote(name))
	case key == "all":
		return errors.New("all already means everyone; choose another name")
	case taken && other.ID != self:
		return fmt.Errorf("there is already a character named %s; choose another name (add with a count numbers them)", other.Name)
	case names.Group(name) >= 0:
		return fmt.Errorf("there is already a group named %s; choose another name", name)
	}
	return nil
}

// Rename gives a character another name.
func (cs cast) Rename(id int64, name string) {
	x := cs.x
	cs.needFreeName(name, id)
	c := x.need(id)
	if c == nil {
		return
	}
	old := c.Name
	x.Roster = x.Roster.Without(old).With(id, name)
	x.draft.edit(c).Name = name
	x.Tell(id, event.Renamed{From: old})
}

// Group names some characters, replacing any group of that name. With no members it forgets the group.
func (cs cast) Group(name string, members []int64) {
	x := cs.x
	groups := slices.Clone(x.Roster.Groups)
	at := x.Roster.Group(name)
	if at >= 0 {
		groups = slices.Delete(groups, at, at+1)
	} else {
		cs.needFreeName(name, 0)
	}
	if members != nil {
		groups = append(groups, roster.Group{Name: name, Members: members})
	}
	x.Roster = x.Roster.Grouped(groups)
	x.draft.changes++
	x.Spend(40*len(groups) + len(members))
	x.Tell(0, event.Grouped{Name: name, Members: people(x, members)})
}

// Remove takes characters off the table, with their questions and every link to them.
func (cs cast) Remove(ids []int64) {
	x := cs.x
	gone := map[int64]bool{}
	for _, id := range ids {
		if x.tracing {
			x.recorder.note(id, event.Removed{})
		}
		x.Turns.vacate(id)
		x.Choices.dismiss(id, -1)
		x.Roster = x.Roster.Without(x.Name(id))
		x.draft.put(id, nil)
		x.Spend(len(x.Characters) / 4)
		gone[id] = true
	}
	x.draft.changes++
	x.draft.mayBeDefeated = everybody
	var groups []roster.Group
	for _, g := range x.Roster.Groups {
		g.Members = slices.DeleteFunc(slices.Clone(g.Members), func(id int64) bool { return gone[id] })
		if len(g.Members) > 0 {
			groups = append(groups, g)
		}
	}
	x.Roster = x.Roster.Grouped(groups)
	cs.unlink(gone)
	if x.tracing {
		x.recorder.elsewhere()
	}
}

func (cs cast) unlink(gone map[int64]bool) {
	x, declared := cs.x, cs.x.Program.Rules
	cut := func(v formula.Value, t formula.Type) formula.Value {
		switch {
		case t.Kind != formula.Character:
		case t.List:
			return formula.List(slices.DeleteFunc(slices.Clone(v.List()), func(who formula.Value) bool { return gone[who.N] }))
		case gone[v.N]:
			return formula.Value{}
		}
		return v
	}
	x.Spend(2 * len(x.Characters) * len(declared.Stats))
	for _, id := range x.Holders() {
		for _, i := range x.Program.StatsOf(id) {
			c, stat := x.Character(id), declared.Stats[i]
			if stat.Type.Kind == formula.Character && stat.Value == nil {
				x.Stats.write(c, i, cut(c.Base[i], stat.Type))
			}
		}
		for _, f := range x.Character(id).Features {
			for i, p := range declared.Features[f.Feature].Params {
				x.Features.Set(id, f.FeatureKey, formula.OwnDetails+i, cut(f.Details[formula.OwnDetails+i], p.Type))
			}
		}
		for at, h := range x.Character(id).Held {
			for i, field := range declared.Schema.Details[h.Condition] {
				x.Conditions.setDetail(x.Character(id), at, i, cut(h.Details[i], field.Type))
			}
		}
	}
	questions := x.draft.questions()
	for n, q := range questions {
		questions[n].Args = slices.Clone(q.Args)
		for i, p := range declared.Choices[q.Choice].Params {
			questions[n].Args[i] = cut(q.Args[i], p.Type)
		}
	}
}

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
	x.Spend(50 + 4*len(stats) + 16*len(values) + x.Roster.Len()/8)
	if x.recorder != nil { // it will be stored, unlike one game of many, and that takes far longer than making it
		x.Spend(50 * len(stats))
	}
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
	if template.Features != nil {
		cs.takeFeatures(c.ID, template)
	}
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

// takeFeatures grants a template's features. A pool that was full is still full if they raise its maximum.
func (cs cast) takeFeatures(id int64, template *model.Template) {
	x, c := cs.x, cs.x.Characters[id]
	maximum := func(pool int) formula.Value { return x.Stats.Get(id, x.Program.stats[pool].Maximum) }
	full := slices.DeleteFunc(slices.Clone(x.Program.PoolsOf(id)), func(pool int) bool {
		return x.Program.stats[pool].Default != nil || c.Base[pool] != maximum(pool)
	})
	before := slices.Clone(c.Base)
	for _, grant := range template.Features {
		if grant.When != nil && !x.evalFor(c.ID, template.About, grant.When, template.Slots).True() {
			continue
		}
		var given []Given
		for _, entry := range grant.Details {
			given = append(given, Given{entry.Index, x.evalFor(c.ID, template.About, entry.Value, template.Slots)})
		}
		x.Features.Grant(c.ID, state.FeatureKey{Feature: grant.Feature, Name: grant.Name}, grant.Label, given)
	}
	for _, pool := range full {
		if c := x.Characters[id]; c.Base[pool] == before[pool] {
			x.Stats.write(c, pool, maximum(pool))
		}
	}
}

// fillDefaults gives a character that this execution owns the stats that it lacks, within their limits.
func (cs cast) fillDefaults(c *state.Character, given []bool) {
	x, stats := cs.x, cs.x.Program.stats
	for _, i := range x.Program.Rules.Defaults {
		if !given[i] && stats[i].Shared == (c.ID == formula.Shared) {
			c.Base[i] = x.Stats.defaultOf(c.ID, i)
		}
	}
	// A pool needs its maximum, so pools go last.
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

// Admit completes characters that were just decoded into a state. Stats that they lack take their defaults, and no
// threshold fires: one that a change of rules has made true is overdue, and fires on the next change to what it reads.
//
// An expression that fails here is passed over: it will fail again, with a message, when it matters.
func (p *Program) Admit(s state.State, arrivals []state.Arrival) state.State {
	r := p.Read(s)
	x := r.x
	var ids []int64
	fired := map[int64][]string{}
	for _, a := range arrivals {
		c := x.draft.adopt(s.Character(a.ID))
		c.Fired = make([]bool, len(p.sheetOf(a.ID).thresholds))
		c.Stale = 0
		p.index(c)
		ids = append(ids, a.ID)
		fired[a.ID] = a.Fired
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
			err := r.try(func() { on = t.isTrueOf(x, id) })
			if err != nil {
				x.draft.own(x.Character(id)).Stale |= state.Bit(i)
			}
			stored, arrived := fired[id]
			overdue := on && stored != nil && !slices.Contains(stored, t.name)
			if overdue {
				x.Character(id).Overdue = true
			}
			if overdue || on && !arrived && x.Character(id).Overdue {
				continue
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

// Restore brings in characters from another table just as they were there: no rule runs, and thresholds that are
// already true count as fired. Each name goes with the parcel at its position.
func (cs cast) Restore(names []string, parcels []state.Parcel) {
	x, first := cs.x, int64(len(cs.x.Characters))
	if x.Roster.Len()+len(names) > MaxCharacters {
		x.Abort(ErrTableFull)
	}
	moved := map[int64]int64{}
	for i, parcel := range parcels {
		if moved[parcel.ID] == 0 { // a row may have been copied
			moved[parcel.ID] = first + int64(i)
		}
	}
	var arrivals []state.Arrival
	for i, parcel := range parcels {
		cs.needFreeName(names[i], 0)
		c, arrival, err := parcel.Open(first+int64(i), x.Clock, moved, x.Program.Rules)
		if err != nil {
			x.Abort(err)
		}
		x.Spend(50 + 4*len(x.Program.stats))
		if !x.OK() {
			return
		}
		c.Name = names[i]
		x.draft.put(c.ID, c)
		x.Roster = x.Roster.With(c.ID, c.Name)
		cs.coinNames(c)
		arrivals = append(arrivals, arrival)
	}
	x.draft.changes++
	x.endings.waiting = nil
	x.joiners = joiners{x: x}
	x.State = x.Program.Admit(x.State, arrivals)
	for _, arrival := range arrivals {
		score := x.Character(arrival.ID).Initiative
		if score.Set && x.Fight.Round != 0 {
			x.Turns.SetInitiative([]int64{arrival.ID}, score)
		}
	}
}

// coinNames makes a character's markers and things known at the table.
func (cs cast) coinNames(c *state.Character) {
	x, coined := cs.x, cs.x.Roster.Coined
	for _, marker := range c.Markers {
		coined.Markers = x.Improvised.coin(coined.Markers, marker.Name)
	}
	for _, thing := range c.Things {
		coined.Things = x.Improvised.coin(coined.Things, thing.Name)
	}
	x.Roster = x.Roster.Coining(coined)
}
