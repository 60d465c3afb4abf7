package engine

import (
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A layout is what can be known about a ruleset's stats before play, so that most reads and writes take a short cut.
type layout struct {
	stats []stat
	// own is what each character has, and shared what the table has.
	own, shared sheet
	// These give the stats that each may modify.
	conditionMasks, itemMasks, featureMasks []uint64
	// joins has, by the kind of owner and its position, the bits of the junctions at which it has a step.
	joins [model.OfItem + 1][]uint64
	// steady is set if only setting it can change a pool's maximum.
	steady bool
}

// A sheet lists what belongs to a character, or to the table.
type sheet struct {
	// outward is the stats that a change to anyone else can move.
	stats, pools, outward []int
	thresholds            []threshold
}

func (l *layout) sheetOf(id int64) *sheet {
	if id == formula.Shared {
		return &l.shared
	}
	return &l.own
}

func (l *layout) sheetWith(stat *model.Stat) *sheet {
	if stat.Shared {
		return &l.shared
	}
	return &l.own
}

// StatsOf lists the stats of a character, or of the table.
func (p *Program) StatsOf(id int64) []int { return p.sheetOf(id).stats }

// PoolsOf is StatsOf for only the current halves of pools.
func (p *Program) PoolsOf(id int64) []int { return p.sheetOf(id).pools }

// ReadsAlike reports whether a stat is surely the same on two sheets.
func (p *Program) ReadsAlike(a, b *state.Character, stat int) bool {
	return p.stats[stat].stored && (a.Modified|b.Modified)&state.Bit(stat) == 0 && a.Base[stat] == b.Base[stat]
}

type stat struct {
	*model.Stat
	// stored is set if, while nothing modifies the stat, its value is simply its base.
	stored bool
	// free is set if writing it can neither hit a limit of its own nor lower a pool's maximum.
	free bool
	// least and most are the limits of one that is stored.
	least, most int64
	// grouped is set if any modifier that is in a group may modify it.
	grouped bool
	// modifiedBy lists all that may modify it.
	modifiedBy []source
}

// A source is a modifier, with what it belongs to.
type source struct {
	owner
	*model.Modifier
}

func layOut(rules *model.Ruleset) (l layout) {
	fixed := func(n *formula.Node) bool { return n == nil || n.Op.Fixed() }
	for i, s := range rules.Stats {
		l.stats = append(l.stats, stat{
			Stat: s, stored: s.Value == nil && fixed(s.Min) && fixed(s.Max),
			least: limit(s.Min, math.MinInt64), most: limit(s.Max, math.MaxInt64),
		})
		sheet := l.sheetWith(s)
		sheet.stats = append(sheet.stats, i)
		if s.Maximum >= 0 {
			sheet.pools = append(sheet.pools, i)
		}
	}
	var modified uint64
	for i, c := range rules.Conditions {
		l.conditionMasks = append(l.conditionMasks, l.addModifiers(owner{model.OfCondition, i}, c.Modifiers, c.Params))
	}
	for i, item := range rules.Items {
		l.itemMasks = append(l.itemMasks, l.addModifiers(owner{model.OfItem, i}, item.Modifiers, nil))
	}
	for i, f := range rules.Features {
		l.featureMasks = append(l.featureMasks, l.addModifiers(owner{model.OfFeature, i}, f.Modifiers, f.Params))
	}
	l.joins[model.OfFeature] = make([]uint64, len(rules.Features))
	l.joins[model.OfCondition] = make([]uint64, len(rules.Conditions))
	l.joins[model.OfItem] = make([]uint64, len(rules.Items))
	for _, mask := range slices.Concat(l.conditionMasks, l.itemMasks, l.featureMasks) {
		modified |= mask
	}
	moves := func(i int) bool { return !l.stats[i].stored || modified&state.Bit(i) != 0 }
	l.steady = !slices.ContainsFunc(slices.Concat(l.own.pools, l.shared.pools), func(i int) bool { return moves(l.stats[i].Maximum) })
	for i, s := range rules.Stats {
		l.stats[i].free = l.steady && s.Value == nil && s.Min == nil && s.Max == nil && !s.IsMaximum
		if sheet := l.sheetWith(s); rules.Watchful && moves(i) {
			sheet.outward = append(sheet.outward, i)
		}
	}
	return l
}

func limit(n *formula.Node, otherwise int64) int64 {
	if n == nil {
		return otherwise
	}
	return n.Value.N
}

// addModifiers tells the stats what may modify them, and gives their bits.
func (l *layout) addModifiers(o owner, modifiers []*model.Modifier, params []*model.Param) (bits uint64) {
	for _, m := range modifiers {
		modified := []int{m.Stat}
		if m.Stat < 0 {
			modified = params[m.Detail-formula.OwnDetails].Field.Among
		}
		for _, index := range modified {
			bits |= state.Bit(index)
			l.stats[index].modifiedBy = append(l.stats[index].modifiedBy, source{o, m})
			l.stats[index].grouped = l.stats[index].grouped || m.Group != ""
		}
	}
	return bits
}

// index brings a character's masks into line with its conditions, items and features.
func (l *layout) index(c *state.Character) {
	c.On, c.Featured, c.Joins = 0, 0, 0
	c.Modified = c.PastLimits
	for i := range c.Held {
		l.indexCondition(c, c.Held[i].Condition)
	}
	for _, s := range c.Items {
		if s.Worn {
			c.Modified |= l.itemMasks[s.Item]
			c.Joins |= l.joins[model.OfItem][s.Item]
		}
	}
	for i := range c.Features {
		feature := c.Features[i].Feature
		c.Featured |= state.Bit(feature)
		c.Modified |= l.featureMasks[feature]
		c.Joins |= l.joins[model.OfFeature][feature]
	}
}

func (l *layout) indexCondition(c *state.Character, condition int) {
	c.On |= state.Bit(condition)
	c.Modified |= l.conditionMasks[condition]
	c.Joins |= l.joins[model.OfCondition][condition]
}

// LeastRolled is the least that dice can make a pool's maximum: nobody arrives with their main pool already empty.
func (p *Program) LeastRolled(maximum int) int64 {
	main := p.Rules.Health
	if main >= 0 && p.stats[main].Maximum == maximum {
		return 1
	}
	return 0
}
