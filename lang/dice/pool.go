package dice

import (
	"cmp"
	"math"
	"slices"
)

// A pool is like dice thrown together. Each die goes through the steps, the dice are ranked by their totals,
// and the scores of those kept are added up.
type pool struct {
	count int
	die   Die
	steps []step
	// Any run of keeps and drops leaves one stretch of the ranking: keep dice, after the skip highest.
	skip, keep int
	selections string // as written
	// success holds the numbers that score 1, if the pool counts successes.
	success *interval
}

// A step is a modifier that acts on one die. A face that it throws meets only the steps after it.
type step struct {
	kind stepKind
	// on holds the faces that are thrown again or, for a limit, the numbers that are left alone.
	on interval
}

// A stepKind is spelt as the notation writes it.
type stepKind string

const (
	rerollOnce stepKind = "ro"
	rerollAll  stepKind = "rr"
	atLeast    stepKind = "mi"
	atMost     stepKind = "ma"
	explode    stepKind = "!"  // later steps, and a count, see each face
	compound   stepKind = "!!" // they see the die's total
)

// An interval is the numbers from low to high. One end may be open.
type interval struct{ low, high int64 }

func from(n int64) interval    { return interval{n, math.MaxInt64} }
func upTo(n int64) interval    { return interval{math.MinInt64, n} }
func exactly(n int64) interval { return interval{n, n} }

func (i interval) has(n int64) bool      { return i.low <= n && n <= i.high }
func (i interval) covers(d Die) bool     { return i.has(d.Low) && i.has(d.High) }
func (i interval) nearest(n int64) int64 { return min(max(n, i.low), i.high) }

// An outcome is how one die ended: the total that it is ranked by, and what it adds to the pool.
type outcome struct{ total, score int64 }

func (o outcome) plus(other outcome) outcome {
	return outcome{o.total + other.total, o.score + other.score}
}

func (o outcome) compare(other outcome) int {
	return cmp.Or(cmp.Compare(o.total, other.total), cmp.Compare(o.score, other.score))
}

// outcome scores a number that has been through all the steps.
func (p *pool) outcome(n int64) outcome {
	switch {
	case p.success == nil:
		return outcome{n, n}
	case p.success.has(n):
		return outcome{n, 1}
	}
	return outcome{n, 0}
}

func (p *pool) has(kind stepKind) bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == kind })
}

// bestScore is the most that one die can score without exploding.
func (p *pool) bestScore() int64 {
	if p.steps == nil && p.success == nil {
		return p.die.High
	}
	steps := slices.DeleteFunc(slices.Clone(p.steps), func(s step) bool { return s.kind == explode || s.kind == compound })
	d := dieCounter{&counter{}, p, evenly(p.boundaryFaces())}
	return slices.MaxFunc(d.follow(steps, d.fresh), byScore).score
}

// boundaryFaces lists the faces at and beside each number that a modifier names. The faces between are treated
// like these, and a die may have too many to go through.
func (p *pool) boundaryFaces() []int64 {
	all := interval{p.die.Low, p.die.High}
	intervals := []interval{all}
	for _, s := range p.steps {
		intervals = append(intervals, s.on)
	}
	if p.success != nil {
		intervals = append(intervals, *p.success)
	}
	var faces []int64
	for _, i := range intervals {
		low, high := all.nearest(i.low), all.nearest(i.high)
		faces = append(faces, all.nearest(low-1), low, high, all.nearest(high+1))
	}
	return faces
}
