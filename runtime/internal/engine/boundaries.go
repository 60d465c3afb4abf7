package engine

import (
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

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
	if c.Modified&state.Bit(stat) != 0 {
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
	if !isAgainstFixed(n) || !n.Args[0].Type.Is(formula.Number) {
		return false
	}
	read, by := n.Args[0], shift{}
	if read.Op == formula.OpAdd && read.Args[1].Op == formula.OpDetail && isSameVariable(read.Args[0].Args, read.Args[1].Args) {
		detail := read.Args[1]
		condition := detail.Args[1].Value.Index()
		read, by = read.Args[0], shift{true, condition, detail.Index, s.program.detailWhileOff(condition, detail.Index)}
		s.ofCondition[condition] |= s.bit
	}
	if !s.program.isStoredStat(read) {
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
