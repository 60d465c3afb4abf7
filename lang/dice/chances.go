package dice

import (
	"errors"
	"maps"
	"slices"
)

// ErrTooWide says that a roll has too many totals to list.
var ErrTooWide = errors.New("the roll has too many outcomes to list")

const (
	// Explosions less likely than this are left out, so the chances of exploding dice add up to just under 1.
	negligible = 1e-14
	// A chance below this is too small for a float64 to multiply quickly, and counts as none.
	vanishing = 1e-300

	// Work is counted in additions to an array. Sorting an entry, or finding it in a map, costs more.
	entryWork = 50
	mostWork  = 4_000_000 * entryWork
)

// A Chance is one total of a roll and its probability.
type Chance struct {
	Total int64
	P     float64
}

// Chances lists every total of the roll, lowest first, but for those less likely than 1 in 10³⁰⁰.
func (e *Expr) Chances() ([]Chance, error) {
	var c counter
	chances := c.of(e)
	if c.err != nil {
		return nil, c.err
	}
	return chances, nil
}

// A counter works out distributions until it has done too much work.
type counter struct {
	work int64
	err  error
}

// spend counts work that is about to be done, and sets err if it is too much.
func (c *counter) spend(work int64) {
	c.work += work
	if c.work > mostWork && c.err == nil {
		c.err = ErrTooWide
	}
}

func (c *counter) of(e *Expr) []Chance {
	switch p := e.pool; {
	case e.op != 0:
		return c.combine(e.op, c.of(e.left), c.of(e.right))
	case p == nil:
		return []Chance{{e.number, 1}}
	case p.keep == 0:
		return []Chance{{0, 1}}
	case p.keep < p.count:
		return c.kept(p)
	default:
		return c.sum(p.count, scores(c.die(p)))
	}
}

func (c *counter) combine(op byte, left, right []Chance) []Chance {
	if c.err == nil && (op == '+' || op == '-') && isDense(left) && isDense(right) {
		return c.convolve(op, left, right)
	}
	c.spend(entryWork * int64(len(left)) * int64(len(right)))
	if c.err != nil {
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
	chances := make([]Chance, 0, len(totals))
	for _, total := range slices.Sorted(maps.Keys(totals)) {
		chances = append(chances, Chance{total, totals[total]})
	}
	return chances
}

// isDense reports whether totals leave few gaps, and are far from overflowing, so that they suit a spread.
func isDense(chances []Chance) bool {
	const largest = 1 << 60
	low, high := chances[0].Total, chances[len(chances)-1].Total
	return -largest < low && high < largest && high-low < 2*int64(len(chances))
}

// convolve is combine for a sum or a difference, which needs no map.
func (c *counter) convolve(op byte, left, right []Chance) []Chance {
	sign := int64(1)
	if op == '-' {
		sign = -1
	}
	low, high := right[0].Total, right[len(right)-1].Total
	other := spread{min(sign*low, sign*high), make([]float64, high-low+1)}
	for _, b := range right {
		other.p[sign*b.Total-other.low] = b.P
	}
	c.spend(int64(len(left)) * int64(len(other.p)+1))
	if c.err != nil {
		return nil
	}
	total := spread{left[0].Total + other.low, make([]float64, left[len(left)-1].Total-left[0].Total+high-low+1)}
	for _, a := range left {
		total.add(other, a.Total, a.P)
	}
	return total.chances()
}

// sum gives the total of count dice, adding one die at a time.
func (c *counter) sum(count int, die []Chance) []Chance {
	if c.err != nil || count == 1 {
		return die
	}
	least, span := die[0].Total, die[len(die)-1].Total-die[0].Total
	total, spare := spread{p: []float64{1}}, []float64(nil)
	for range count {
		width := int64(len(total.p)) + span
		c.spend(width + entryWork*span + int64(len(total.p))*int64(len(die)))
		if c.err != nil {
			return nil
		}
		next := spread{total.low + least, slices.Grow(spare[:0], int(width))[:width]}
		clear(next.p)
		for _, face := range die {
			next.add(total, face.Total, face.P)
		}
		total, spare = next.trimmed(), total.p
	}
	return total.chances()
}

// A spread holds the chance of each total from low up.
type spread struct {
	low int64
	p   []float64
}

// add adds the chances of other, each multiplied by weight and with its total raised by shift.
func (s spread) add(other spread, shift int64, weight float64) {
	if len(other.p) == 0 || weight < vanishing {
		return
	}
	into := s.p[other.low+shift-s.low:][:len(other.p)]
	for i, p := range other.p {
		into[i] += p * weight
	}
}

// trimmed is the part of the spread between its first and last chance.
func (s spread) trimmed() spread {
	for len(s.p) > 0 && s.p[0] < vanishing {
		s = spread{s.low + 1, s.p[1:]}
	}
	for len(s.p) > 0 && s.p[len(s.p)-1] < vanishing {
		s.p = s.p[:len(s.p)-1]
	}
	return s
}

func (s spread) chances() []Chance {
	var chances []Chance
	for i, p := range s.p {
		if p >= vanishing {
			chances = append(chances, Chance{s.low + int64(i), p})
		}
	}
	return chances
}
