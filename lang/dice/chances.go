package dice

import (
	"errors"
	"maps"
	"math"
	"slices"
)

// ErrTooWide says that a roll has too many totals to list.
var ErrTooWide = errors.New("the roll has too many outcomes to list")

const (
	// Explosions less likely than this are left out, so the chances of exploding dice add up to just under 1.
	negligible = 1e-14
	mostWork   = 4_000_000
)

// A Chance is one total of a roll and its probability.
type Chance struct {
	Total int64
	P     float64
}

// Chances lists every total of the roll, lowest first.
func (e *Expr) Chances() ([]Chance, error) {
	var c counter
	chances := c.of(e)
	return chances, c.err
}

// A counter works out distributions until it has done too much work.
type counter struct {
	work int
	err  error
}

func (c *counter) afford(work int) bool {
	if c.work += work; c.work > mostWork && c.err == nil {
		c.err = ErrTooWide
	}
	return c.err == nil
}

func (c *counter) of(e *Expr) []Chance {
	switch p := e.pool; {
	case e.op != 0:
		return c.combine(e.op, c.of(e.left), c.of(e.right))
	case p == nil:
		return []Chance{{e.number, 1}}
	case p.keep < p.count:
		return c.kept(p)
	default:
		total, one := []Chance{{0, 1}}, c.die(p)
		for range p.count {
			total = c.combine('+', total, one)
		}
		return total
	}
}

func (c *counter) die(p *pool) (chances []Chance) {
	sides := p.die.High - p.die.Low + 1
	for carried, each := int64(0), 1/float64(sides); each > negligible && c.afford(int(sides)); each /= float64(sides) {
		for face := p.die.Low; face < p.die.High; face++ {
			chances = append(chances, Chance{carried + face, each})
		}
		if !p.explodes {
			return append(chances, Chance{p.die.High, each})
		}
		carried += p.die.High
	}
	return c.combine('+', chances, []Chance{{0, 1}})
}

func (c *counter) combine(op byte, left, right []Chance) []Chance {
	if !c.afford(len(left) * len(right)) {
		return nil
	}
	totals := map[int64]float64{}
	for _, a := range left {
		for _, b := range right {
			total, err := apply(op, a.Total, b.Total)
			if err != nil {
				c.err = err
				return nil
			}
			totals[total] += a.P * b.P
		}
	}
	return sorted(totals)
}

// kept goes through the faces from the best to the worst, deciding how many dice show each. The first dice
// placed are then the ones kept, and their order never has to be enumerated.
func (c *counter) kept(p *pool) []Chance {
	faces := c.die(p)
	if !p.lowest {
		slices.Reverse(faces)
	}
	placed := make([][]Chance, p.count+1)
	placed[0] = []Chance{{0, 1}}
	for _, face := range faces {
		for after := p.count; after > 0; after-- {
			totals := map[int64]float64{}
			for before, sums := range placed[:after+1] {
				if !c.afford(len(sums) + 4) {
					return nil
				}
				weight := binomial(p.count-before, after-before, face.P)
				gain := int64(min(after, p.keep)-min(before, p.keep)) * face.Total
				for _, sum := range sums {
					totals[sum.Total+gain] += sum.P * weight
				}
			}
			placed[after] = sorted(totals)
		}
	}
	return placed[p.count]
}

// binomial is (n choose k) × p to the k.
func binomial(n, k int, p float64) float64 {
	logFactorial := func(x int) float64 { v, _ := math.Lgamma(float64(x + 1)); return v }
	return math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) + float64(k)*math.Log(p))
}

func sorted(totals map[int64]float64) []Chance {
	chances := make([]Chance, 0, len(totals))
	for _, total := range slices.Sorted(maps.Keys(totals)) {
		chances = append(chances, Chance{total, totals[total]})
	}
	return chances
}
