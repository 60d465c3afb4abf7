package engine

import (
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// allThresholds is the mask of every threshold.
const allThresholds = ^uint64(0)

// watchers says which thresholds a change can matter to, each as its state.Bit. It may name too many, but never too few.
type watchers struct {
	ofStat, ofCondition []uint64
	// ofAnyValue is ofStat without the thresholds that only compare the stat with fixed numbers. Those have scales.
	ofAnyValue []uint64
	scales     [][]scale
	// ofItems and ofFeatures are for a change to any of them.
	ofItems, ofFeatures uint64
	// ofAnything is the thresholds whose inputs cannot be listed.
	ofAnything uint64
	// The test for being defeated, and the maxima of pools, are watched as two more thresholds, which have these bits.
	defeat, maxima uint64
}

func (w *watchers) mayMoveMaximum(stale uint64) bool { return (stale|w.ofAnything)&w.maxima != 0 }

// watchersOf follows each of a character's thresholds back to the base stats and conditions that it rests on. If any
// rests on more than one character's own, every change matters to every threshold.
func watchersOf(p *Program) watchers {
	rules := p.Rules
	w := watchers{
		ofStat: make([]uint64, len(rules.Stats)), ofCondition: make([]uint64, len(rules.Conditions)),
		ofAnyValue: make([]uint64, len(rules.Stats)), scales: make([][]scale, len(rules.Stats)),
		defeat: state.Bit(len(p.own.thresholds)), maxima: state.Bit(len(p.own.thresholds) + 1),
	}
	if rules.Watchful || p.shared.thresholds != nil {
		w.ofAnything = allThresholds
		return w
	}
	s := inputSearch{watchers: &w, program: p, formulas: make([]uint64, len(rules.Formulas)), modifiers: map[*model.Modifier]uint64{}}
	for i, t := range p.own.thresholds {
		s.bit = state.Bit(i)
		s.expressions(t.When)
	}
	if rules.Defeated != nil {
		s.bit = w.defeat
		s.expressions(rules.Defeated.Value)
	}
	s.bit = w.maxima
	for _, pool := range slices.Concat(p.own.pools, p.shared.pools) {
		s.stat(p.stats[pool].Maximum)
	}
	return w
}

// An inputSearch marks all that it reaches with a threshold's bit, which is also how it goes nowhere twice.
type inputSearch struct {
	*watchers
	program   *Program
	bit       uint64
	formulas  []uint64
	modifiers map[*model.Modifier]uint64
}

func (s *inputSearch) expressions(nodes ...*formula.Node) {
	for _, n := range nodes {
		if n == nil {
			continue
		}
		isBoundary := s.addBoundary(n)
		if !isBoundary {
			s.operation(n)
			s.expressions(n.Args...)
		}
	}
}

func (s *inputSearch) operation(n *formula.Node) {
	switch n.Op {
	case formula.OpStat:
		s.stat(n.Index)
	case formula.OpStatNamed, formula.OpBase:
		for _, stat := range candidates(n.Args[1], len(s.ofStat)) {
			s.stat(stat)
		}
	case formula.OpHas, formula.OpDetail:
		for _, condition := range candidates(n.Args[1], len(s.ofCondition)) {
			s.ofCondition[condition] |= s.bit
		}
	case formula.OpFormula:
		s.formula(n.Index)
	case formula.OpCarried, formula.OpEquipped:
		s.ofItems |= s.bit
	case formula.OpHasFeature:
		s.ofFeatures |= s.bit
	default:
		if !n.Op.Pure() {
			s.ofAnything |= s.bit
		}
	}
}

func (s *inputSearch) stat(index int) {
	s.ofAnyValue[index] |= s.bit
	s.sourcesOf(index)
}

func (s *inputSearch) sourcesOf(index int) {
	if s.ofStat[index]&s.bit != 0 {
		return
	}
	s.ofStat[index] |= s.bit
	p, stat := s.program, s.program.stats[index]
	s.expressions(stat.Value, stat.Min, stat.Max)
	if stat.Maximum >= 0 {
		s.stat(stat.Maximum)
	}
	for i, mask := range p.conditionMasks {
		if mask&state.Bit(index) != 0 {
			s.ofCondition[i] |= s.bit
			s.modifiersOf(p.Rules.Conditions[i].Modifiers, index)
		}
	}
	for i, mask := range p.featureMasks {
		if mask&state.Bit(index) != 0 {
			s.ofFeatures |= s.bit
			s.modifiersOf(p.Rules.Features[i].Modifiers, index)
		}
	}
	for i, mask := range p.itemMasks {
		if mask&state.Bit(index) != 0 {
			s.ofItems |= s.bit
			s.modifiersOf(p.Rules.Items[i].Modifiers, index)
		}
	}
}

func (s *inputSearch) modifiersOf(modifiers []*model.Modifier, stat int) {
	for _, m := range modifiers {
		if (m.Stat == stat || m.Stat < 0) && s.modifiers[m]&s.bit == 0 {
			s.modifiers[m] |= s.bit
			s.expressions(m.When, m.By, m.To)
			if s.program.readsUses[m] {
				s.ofAnything |= s.bit
			}
		}
	}
}

func (s *inputSearch) formula(index int) {
	if s.formulas[index]&s.bit != 0 {
		return
	}
	s.formulas[index] |= s.bit
	f := s.program.Rules.Formulas[index]
	s.expressions(f.Value)
	for _, p := range f.Params {
		s.expressions(p.Default)
	}
}

// candidates lists the stats or conditions, of so many, that a key may name.
func candidates(key *formula.Node, count int) (positions []int) {
	add := func(members ...formula.Value) {
		for _, member := range members {
			if member.N != 0 {
				positions = append(positions, member.Index())
			}
		}
	}
	switch {
	case key.Op.Fixed():
		add(key.Value)
	case key.Op == formula.OpRowStat:
		add(key.Value.List()...)
	case key.Op == formula.OpCell && !key.Args[0].Type.Set.Open:
		for _, row := range key.Args[0].Type.Set.Members {
			add(row.Cells[key.Index])
		}
	default:
		for i := range count {
			positions = append(positions, i)
		}
	}
	return positions
}

// Most thresholds are lines on a stat, as in self.x <= 0, and most changes to that stat cross none of them.

// A scale is the numbers that thresholds compare a stat with, perhaps after a condition's detail is added to it.
type scale struct {
	shift      shift
	boundaries []boundary
}

// A shift is a detail, with its value while the condition is off. The zero shift adds nothing.
type shift struct {
	exists            bool
	condition, detail int
	off               formula.Value
}

type boundary struct {
	n         int64
	threshold uint64
}

// ofChange gives the thresholds that can tell one base of a stat from another.
func (w *watchers) ofChange(c *state.Character, stat int, from, to int64) uint64 {
	if c.Modified&state.Bit(stat) != 0 || c.Overdue {
		return w.ofStat[stat]
	}
	thresholds, scales := w.ofAnyValue[stat], w.scales[stat]
	for i := range scales {
		low, high := min(from, to), max(from, to)
		s := &scales[i].shift
		if s.exists {
			by := c.Detail(s.condition, s.detail, s.off).N
			if min(low, by) < math.MinInt32 || max(high, by) > math.MaxInt32 { // the test itself says if the sum overflows
				return w.ofStat[stat]
			}
			low, high = low+by, high+by
		}
		for _, b := range scales[i].boundaries {
			if low <= b.n && b.n <= high {
				thresholds |= b.threshold
			}
		}
	}
	return thresholds
}

// addBoundary puts a comparison on a scale, and reports whether it could.
func (s *inputSearch) addBoundary(n *formula.Node) bool {
	if !n.Op.Compares() || !n.Args[0].Type.Is(formula.Number) || !n.Args[1].Op.Fixed() || n.Args[1].Value.Denominator() != 1 {
		return false
	}
	read, by := n.Args[0], shift{}
	if read.Op == formula.OpAdd && read.Args[1].Op == formula.OpDetail && isSameVariable(read.Args[0].Args, read.Args[1].Args) {
		detail := read.Args[1]
		condition := detail.Args[1].Value.Index()
		read, by = read.Args[0], shift{true, condition, detail.Index, s.program.whileOff(detail)}
		s.ofCondition[condition] |= s.bit
	}
	if read.Op != formula.OpStat || read.Args[0].Op != formula.OpVar || !s.program.stats[read.Index].stored {
		return false
	}
	scales := &s.scales[read.Index]
	at := slices.IndexFunc(*scales, func(sc scale) bool { return sc.shift == by })
	if at < 0 {
		at = len(*scales)
		*scales = append(*scales, scale{shift: by})
	}
	(*scales)[at].boundaries = append((*scales)[at].boundaries, boundary{n.Args[1].Value.N, s.bit})
	s.sourcesOf(read.Index)
	return true
}

// isSameVariable reports whether two lists of arguments begin with one variable.
func isSameVariable(a, b []*formula.Node) bool {
	return len(a) > 0 && a[0] != nil && a[0].Op == formula.OpVar && b[0].Op == formula.OpVar && a[0].Index == b[0].Index
}
