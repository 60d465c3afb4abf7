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

// An ending is one way in which a die can stand, and its chance. Until the die is scored only its total is set.
type ending struct {
	outcome
	p float64
}

// endings are sorted, lowest first. Those of a part of the possibilities add up to that part's chance.
type endings []ending

func (all endings) chance() (p float64) {
	for _, e := range all {
		p += e.p
	}
	return p
}

func (all endings) split(on interval) (inside, outside endings) {
	for _, e := range all {
		if on.has(e.total) {
			inside = append(inside, e)
		} else {
			outside = append(outside, e)
		}
	}
	return inside, outside
}

func scores(die endings) []Chance {
	chances := make([]Chance, len(die))
	for i, e := range die {
		chances[i] = Chance{e.score, e.p}
	}
	return chances
}

// die gives the distribution of one die of a pool. It mirrors roller.follow, with every face at once.
func (c *counter) die(p *pool) endings {
	sides := p.die.High - p.die.Low + 1
	c.spend(entryWork * sides)
	if c.err != nil {
		return nil
	}
	d := dieCounter{c, p, make(endings, sides)}
	for i := range d.fresh {
		d.fresh[i] = ending{outcome{total: p.die.Low + int64(i)}, 1 / float64(sides)}
	}
	return d.follow(p.steps, d.fresh)
}

type dieCounter struct {
	*counter
	pool  *pool
	fresh endings // of a die just thrown
}

func (d dieCounter) follow(steps []step, now endings) endings {
	for i, s := range steps {
		switch s.kind {
		case rerollOnce:
			now = d.reroll(now, s.on, d.fresh)
		case rerollAll:
			_, allowed := d.fresh.split(s.on)
			now = d.reroll(now, s.on, allowed)
		case atLeast, atMost:
			now = d.changed(now, func(n int64) outcome { return outcome{total: s.on.nearest(n)} })
		case compound:
			now = d.explode(now, s.on, func(faces endings) endings { return faces })
		case explode:
			return d.explode(now, s.on, func(faces endings) endings { return d.follow(steps[i+1:], faces) })
		}
	}
	return d.changed(now, d.scored)
}

// scored forgets the total of a die that will not be ranked, which leaves far fewer endings.
func (d dieCounter) scored(n int64) outcome {
	ended := d.pool.outcome(n)
	if d.pool.keep == d.pool.count {
		ended.total = 0
	}
	return ended
}

func (d dieCounter) changed(now endings, change func(int64) outcome) endings {
	after := make(endings, len(now))
	for i, e := range now {
		after[i] = ending{change(e.total), e.p}
	}
	return d.merged(after)
}

func (d dieCounter) reroll(now endings, on interval, replacements endings) endings {
	rerolled, after := now.split(on)
	if rerolled == nil {
		return now
	}
	share := rerolled.chance() / replacements.chance()
	for _, e := range replacements {
		after = append(after, ending{e.outcome, e.p * share})
	}
	return d.merged(after)
}

// explode follows ever longer runs of explosions. finish takes faces through the steps that each meets alone.
func (d dieCounter) explode(now endings, on interval, finish func(endings) endings) endings {
	going, ended := now.split(on)
	going, ended = finish(going), finish(ended)
	again, last := d.fresh.split(on)
	again, last = finish(again), finish(last)
	for d.err == nil && going.chance()/float64(len(d.fresh)) > negligible {
		ended = append(ended, d.added(going, last)...)
		going = d.added(going, again)
	}
	return d.merged(ended)
}

func (d dieCounter) added(first, second endings) endings {
	d.spend(entryWork * int64(len(first)) * int64(len(second)))
	if d.err != nil {
		return nil
	}
	sums := make(endings, 0, len(first)*len(second))
	for _, a := range first {
		for _, b := range second {
			sums = append(sums, ending{a.plus(b.outcome), a.p * b.p})
		}
	}
	return d.merged(sums)
}

// merged sorts endings in place, and joins those that are alike.
func (d dieCounter) merged(all endings) endings {
	d.spend(entryWork / 4 * int64(len(all)))
	if d.err != nil {
		return nil
	}
	slices.SortFunc(all, func(a, b ending) int { return a.compare(b.outcome) })
	joined := all[:0]
	for _, e := range all {
		if last := len(joined) - 1; last >= 0 && joined[last].outcome == e.outcome {
			joined[last].p += e.p
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}

// kept gives the total of a pool that drops some dice. It goes through a die's endings in the order of the
// ranking, deciding how many of the dice end in each way. The dice are then placed in the order of their ranks,
// which never has to be enumerated, and once the last kept die is placed the rest do not matter.
func (c *counter) kept(p *pool) []Chance {
	die := c.die(p)
	skip := p.count - p.skip - p.keep
	// Start from the end of the ranking that is nearer to the kept dice.
	if p.skip <= skip {
		skip = p.skip
		slices.Reverse(die)
	}
	r := c.newRanking(p.count, skip, p.keep, die)
	if c.err != nil {
		return nil
	}
	// left[i] is the chance that a die ends in way i or a later one.
	left := make([]float64, len(die)+1)
	for i, e := range slices.Backward(die) {
		left[i] = left[i+1] + e.p
	}
	r.placed[0].p[0] = math.Pow(left[0], float64(p.count))
	for i, e := range die {
		r.place(e.score, e.p/left[i], left[i+1]/left[i])
	}
	return r.placed[r.end].chances()
}

// A ranking is a pool's dice, some of which have been placed.
type ranking struct {
	*counter
	count, skip, end int // the dice from skip up to end are kept
	// placed[n] holds the total so far when n dice are placed. placed[end] is for that many or more.
	placed        []spread
	logFactorials []float64
}

func (c *counter) newRanking(count, skip, keep int, die endings) *ranking {
	r := &ranking{counter: c, count: count, skip: skip, end: skip + keep}
	if c.err != nil {
		return r
	}
	least, most := die[0].score, die[0].score
	for _, e := range die {
		least, most = min(least, e.score), max(most, e.score)
	}
	for n := range r.end + 1 {
		width := r.keptAmong(n)*(most-least) + 1
		c.spend(entryWork * width)
		if c.err != nil {
			return r
		}
		r.placed = append(r.placed, spread{r.keptAmong(n) * least, make([]float64, width)})
	}
	for n := range count + 1 {
		logFactorial, _ := math.Lgamma(float64(n + 1))
		r.logFactorials = append(r.logFactorials, logFactorial)
	}
	return r
}

// keptAmong counts the kept dice among the first n.
func (r *ranking) keptAmong(n int) int64 { return int64(max(n-r.skip, 0)) }

// place gives each die that is not yet placed the chance hit of ending with this score, and miss of waiting.
func (r *ranking) place(score int64, hit, miss float64) {
	logHit, logMiss := math.Log(hit), math.Log(miss)
	for before := r.end - 1; before >= 0; before-- {
		totals := r.placed[before].trimmed()
		waiting := r.count - before
		r.spend(int64(len(r.placed[before].p)) + int64(r.end-before)*int64(len(totals.p)) + 10*int64(waiting))
		if r.err != nil {
			return
		}
		var enough float64
		for hits := 1; hits <= waiting; hits++ {
			weight := r.binomial(waiting, hits, logHit, logMiss)
			if after := before + hits; after < r.end {
				r.placed[after].add(totals, (r.keptAmong(after)-r.keptAmong(before))*score, weight)
			} else {
				enough += weight
			}
		}
		r.placed[r.end].add(totals, (r.keptAmong(r.end)-r.keptAmong(before))*score, enough)
		none := r.binomial(waiting, 0, logHit, logMiss)
		for i := range totals.p {
			totals.p[i] *= none
		}
	}
}

// binomial is the chance that exactly hits of n dice hit.
func (r *ranking) binomial(n, hits int, logHit, logMiss float64) float64 {
	logP := r.logFactorials[n] - r.logFactorials[hits] - r.logFactorials[n-hits] + float64(hits)*logHit
	if hits < n { // logMiss is infinite for the last ending
		logP += float64(n-hits) * logMiss
	}
	return math.Exp(logP)
}
