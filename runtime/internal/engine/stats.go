package engine

import (
	"fmt"
	"iter"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// stats reads and writes the values on a sheet.
type stats struct{ x *Execution }

// Get reads a stat's effective value: the base, every by, the groups, every to, then the limits.
func (s stats) Get(id int64, index int) formula.Value {
	c := s.x.need(id)
	if c == nil {
		return formula.Value{}
	}
	return s.of(c, index)
}

func (s stats) of(c *state.Character, index int) formula.Value {
	if s.x.Program.stats[index].stored && c.Modified&state.Bit(index) == 0 {
		return c.Base[index]
	}
	return s.workOut(c, index, nil)
}

// An Influence is one modifier's part in a stat's value.
type Influence struct {
	Source   *model.About
	From, To formula.Value
	// A modifier in a Group would add By, and is PassedOver if another of the group goes further.
	Group      string
	By         int64
	PassedOver bool
}

// workOut is Get the long way. It lists what made a difference in influences, if that is not nil.
func (s stats) workOut(c *state.Character, index int, influences *[]Influence) formula.Value {
	if s.x.watch != nil {
		original := s.x.watch.look(c, state.Bit(index))
		if original != c {
			return s.of(original, index)
		}
	}
	x, stat, v := s.x, &s.x.Program.stats[index], c.Base[index]
	defer x.ascend()
	x.descend(8 + 2*len(c.Held))
	if !x.OK() {
		return v
	}
	if stat.Value != nil {
		v = x.evalFor(c.ID, stat.About, stat.Value, stat.Slots)
	}
	if c.Modified&state.Bit(index) != 0 {
		v = s.applyEach(c, index, v, false, influences)
		if stat.grouped {
			v = s.addGroups(c, index, v, influences)
		}
		v = s.applyEach(c, index, v, true, influences)
	}
	return s.clamp(c, stat, v)
}

// applyEach applies every by that is in no group or, if replacing, every to.
func (s stats) applyEach(c *state.Character, index int, v formula.Value, replacing bool, influences *[]Influence) formula.Value {
	for m, details := range s.modifiers(c, index) {
		before := v
		if m.Group == "" {
			v = s.modify(c.ID, m, details, v, s.x.Program.stats[index].Type, replacing)
		}
		if influences != nil && !v.Equal(before) {
			*influences = append(*influences, Influence{Source: m.Parent, From: before, To: v})
		}
	}
	return v
}

// modifiers yields what modifies a stat, each with the details of its feature or condition.
func (s stats) modifiers(c *state.Character, index int) iter.Seq2[*model.Modifier, []formula.Value] {
	x, name := s.x, formula.Nth(index)
	sources := x.Program.stats[index].modifiedBy
	if x.code != nil && x.code.sources[index] != nil {
		sources = x.code.sources[index]
	}
	return func(yield func(*model.Modifier, []formula.Value) bool) {
		yieldAll := func(o owner, details []formula.Value, f *state.Feature) bool {
			for _, m := range sources {
				if m.owner != o || m.Stat < 0 && details[m.Detail] != name && !details[m.Detail].Contains(name) {
					continue
				}
				if f != nil && !yield(m.Modifier, x.Features.detailsFor(m.Modifier, c.ID, f)) || f == nil && !yield(m.Modifier, details) {
					return false
				}
			}
			return true
		}
		goesOn := true
		for i := 0; i < len(c.Features) && goesOn; i++ {
			f := &c.Features[i]
			goesOn = x.Program.featureMasks[f.Feature]&state.Bit(index) == 0 || yieldAll(owner{model.OfFeature, f.Feature}, f.Details, f)
		}
		for i := 0; i < len(c.Held) && goesOn; i++ {
			goesOn = yieldAll(owner{model.OfCondition, c.Held[i].Condition}, c.Held[i].Details, nil)
		}
		for i := 0; i < len(c.Items) && goesOn; i++ {
			goesOn = !c.Items[i].Worn || yieldAll(owner{model.OfItem, c.Items[i].Item}, nil, nil)
		}
	}
}

func (s stats) modify(id int64, m *model.Modifier, details []formula.Value, v formula.Value, t formula.Type, replacing bool) formula.Value {
	x, n, op := s.x, m.By, formula.OpAddTo
	if replacing {
		n, op = m.To, formula.OpSet
	}
	if n == nil {
		return v
	}
	frame := x.frameOf(id, m.Slots)
	copy(frame[1:], details)
	frame[m.Slot] = v
	if m.When == nil || x.eval(m.About, m.When, frame).True() {
		x.recorder.cover(m.Rule)
		v = x.updated(op, v, x.eval(m.About, n, frame), t)
	}
	x.pop(frame)
	return v
}

func (s stats) clamp(c *state.Character, stat *stat, v formula.Value) formula.Value {
	if stat.stored {
		v.N = max(min(v.N, stat.most), stat.least)
	}
	if !stat.stored && stat.Max != nil {
		v.N = min(v.N, s.x.evalFor(c.ID, stat.About, stat.Max, stat.Slots).N)
	}
	if !stat.stored && stat.Min != nil {
		v.N = max(v.N, s.x.evalFor(c.ID, stat.About, stat.Min, stat.Slots).N)
	}
	if stat.Maximum >= 0 {
		v.N = min(v.N, s.Get(c.ID, stat.Maximum).N)
	}
	return v
}

// stored is the base that an effect starts from. It may be hidden behind a limit that has moved.
func (s stats) stored(c *state.Character, index int) formula.Value {
	c = s.x.watch.look(c, state.Bit(index))
	stat := &s.x.Program.stats[index]
	if !stat.free {
		return s.clamp(c, stat, c.Base[index])
	}
	return c.Base[index]
}

// base is a stat's value without its modifiers.
func (s stats) base(c *state.Character, index int) (v formula.Value) {
	stat := &s.x.Program.stats[index]
	defer s.x.ascend()
	s.x.descend(8)
	if !s.x.OK() {
		return v
	}
	if stat.Value == nil {
		return s.stored(c, index)
	}
	return s.clamp(c, stat, s.x.evalFor(c.ID, stat.About, stat.Value, stat.Slots))
}

// Set changes a stat's base as the GM does, and says so if a limit stops it.
func (s stats) Set(id int64, index int, v formula.Value) {
	c := s.x.need(id)
	if c == nil {
		return
	}
	followers := s.followersOf(c, index)
	s.write(c, index, v)
	for _, follower := range followers {
		s.follow(id, follower)
	}
	reached := s.x.Character(id).Base[index]
	if !reached.Equal(v) {
		s.x.Tell(id, event.Limited{Label: s.x.Program.stats[index].Label, At: reached.N})
	}
}

func (s stats) defaultOf(id int64, index int) formula.Value {
	stat := &s.x.Program.stats[index]
	return s.x.evalFor(id, stat.About, stat.Default, stat.Slots)
}

// followersOf lists the stats that stand at their defaults, and so are to move with them when another is changed.
func (s stats) followersOf(c *state.Character, changed int) (followers []int) {
	rules := s.x.Program.Rules
	if !rules.Stats[changed].Leads {
		return nil
	}
	for _, i := range rules.Defaults {
		stat := rules.Stats[i]
		if stat.Follows && i != changed && stat.Maximum < 0 && stat.Shared == rules.Stats[changed].Shared && s.stored(c, i).Equal(s.defaultOf(c.ID, i)) {
			followers = append(followers, i)
		}
	}
	return followers
}

// follow moves a stat to its default. A pool gains what its maximum does, so what was spent stays spent.
func (s stats) follow(id int64, index int) {
	old, v := s.stored(s.x.Character(id), index), s.defaultOf(id, index)
	s.write(s.x.Character(id), index, v)
	if s.x.Program.stats[index].IsMaximum && v.N > old.N {
		pool := slices.IndexFunc(s.x.Program.Rules.Stats, func(stat *model.Stat) bool { return stat.Maximum == index })
		s.addTo(s.x.Character(id), pool, v.N-old.N)
	}
}

// Add is Set for a change by some amount.
func (s stats) Add(id int64, index int, amount int64) {
	c := s.x.need(id)
	if c == nil {
		return
	}
	sum, err := formula.Plus(s.stored(c, index), formula.Int(amount))
	if err != nil {
		s.x.Fail(err)
	}
	s.Set(id, index, sum)
}

// addTo is write for a change by some amount.
func (s stats) addTo(c *state.Character, index int, amount int64) {
	sum, err := formula.Plus(s.stored(c, index), formula.Int(amount))
	if err != nil {
		s.x.Fail(err)
	}
	s.write(c, index, sum)
}

func (s stats) write(c *state.Character, index int, v formula.Value) {
	x, stat := s.x, &s.x.Program.stats[index]
	c = x.watch.look(c, state.AllStats)
	switch {
	case stat.Value != nil:
		x.Fail(errDerived(stat))
	case !stat.free:
		v = s.clamp(c, stat, v)
	case stat.Maximum >= 0:
		v.N = min(v.N, c.Base[stat.Maximum].N)
	}
	old := c.Base[index]
	if !x.OK() || v.Equal(old) {
		return
	}
	stale := x.Program.watchers.ofChange(c, index, old.N, v.N)
	c = x.draft.editFor(c, stale)
	c.Base[index] = v
	x.noteStat(c, index)
	if x.Program.watchers.mayMoveMaximum(stale) {
		s.fitPools(c)
	}
	if x.tracing {
		x.recorder.written(c.ID, index, old, v)
	}
}

func errDerived(stat *stat) error {
	return fmt.Errorf("%s is worked out from other values, so it cannot be changed; change those instead", stat.Name)
}

// refit follows a change to what a character bears, which has made some thresholds stale.
func (s stats) refit(c *state.Character, stale uint64) {
	if s.x.Program.watchers.mayMoveMaximum(stale) {
		s.fitPools(c)
	}
	if s.x.tracing {
		s.x.recorder.consequences(c.ID)
	}
}

// fitPools lowers, for good, any pool that is over a maximum that has fallen.
func (s stats) fitPools(c *state.Character) {
	x := s.x
	for _, pool := range x.Program.sheetOf(c.ID).pools {
		most := s.Get(c.ID, x.Program.stats[pool].Maximum)
		c = x.watch.look(c, state.Bit(pool))
		if c.Base[pool].N <= most.N || !x.OK() {
			continue
		}
		c = x.draft.edit(c)
		c.Base[pool] = most
		x.noteStat(c, pool)
		if x.tracing {
			x.recorder.compare(c.ID, pool, false)
		}
	}
}

// A bonus is what one modifier of a group would add.
type bonus struct {
	*model.Modifier
	amount int64
}

// beats reports whether a bonus leaves no room for another: it is of the same group and sign, and goes further.
func (b bonus) beats(other bonus, first bool) bool {
	sameSide := b.Group == other.Group && (b.amount > 0) == (other.amount > 0)
	further := b.amount > other.amount == (b.amount > 0) && b.amount != other.amount
	return sameSide && (further || b.amount == other.amount && first)
}

// addGroups adds the best bonus and the worst penalty of each group.
func (s stats) addGroups(c *state.Character, index int, v formula.Value, influences *[]Influence) formula.Value {
	var bonuses []bonus
	for m, details := range s.modifiers(c, index) {
		if m.Group == "" {
			continue
		}
		amount := s.modify(c.ID, m, details, v, formula.Of(formula.Number), false).N - v.N
		if amount != 0 {
			bonuses = append(bonuses, bonus{m, amount})
		}
	}
	s.x.Spend(len(bonuses) * len(bonuses))
	for i, b := range bonuses {
		influence := Influence{Source: b.Parent, From: v, Group: b.Group, By: b.amount}
		for j, other := range bonuses {
			influence.PassedOver = influence.PassedOver || other.beats(b, j < i)
		}
		if !influence.PassedOver {
			v.N = add(s.x, v.N, b.amount)
		}
		influence.To = v
		if influences != nil {
			*influences = append(*influences, influence)
		}
	}
	return v
}
