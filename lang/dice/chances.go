package dice

import (
	"cmp"
	"errors"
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
func (e *Expr) Chances() (chances []Chance, err error) {
	var c counter
	totals := c.of(e)
	if c.err != nil {
		return nil, c.err
	}
	for _, total := range totals {
		chances = append(chances, Chance{total.score, total.p})
	}
	return chances, nil
}

// Binomial gives the chance of each number of hits among n tries, at odds of hit to miss.
func Binomial(n int, hit, miss float64) []float64 {
	chances := make([]float64, n+1)
	if miss == 0 {
		chances[n] = 1
		return chances
	}
	logHit, logMiss, logWays := math.Log(hit/(hit+miss)), math.Log(miss/(hit+miss)), 0.0
	for hits := range chances {
		chances[hits] = math.Exp(logWays + float64(hits)*logHit + float64(n-hits)*logMiss)
		logWays += math.Log(float64(n-hits) / float64(hits+1))
	}
	return chances
}

// An ending is one way in which a die or a whole roll can stand, and its chance. Until a die is scored only its total
// is set, and once it needs no ranking, only its score.
type ending struct {
	outcome
	p float64
}

// endings are sorted, lowest first. Those of a part of the possibilities add up to that part's chance.
type endings []ending

func certainly(score int64) endings { return endings{{outcome{score: score}, 1}} }

// evenly gives the endings of a die that has just been thrown.
func evenly(faces []int64) (all endings) {
	for _, face := range faces {
		all = append(all, ending{outcome{total: face}, 1 / float64(len(faces))})
	}
	return all
}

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

// areDense reports whether scores leave few gaps, and are far from overflowing, so that they suit a spread.
func (all endings) areDense() bool {
	const largest = 1 << 60
	low, high := all[0].score, all[len(all)-1].score
	return -largest < low && high < largest && high-low < 2*int64(len(all))
}

// A counter works out distributions until it has done too much work. After an error they mean nothing.
type counter struct {
	work int64
	err  error
}

// spend counts work that is about to be done, and reports whether to do it.
func (c *counter) spend(work int64) bool {
	c.work += work
	if c.work > mostWork {
		c.err = cmp.Or(c.err, ErrTooWide)
	}
	return c.err == nil
}

func (c *counter) of(e *Expr) endings {
	switch p := e.pool; {
	case e.op != 0:
		return c.combine(e.op, c.of(e.left), c.of(e.right))
	case p == nil:
		return certainly(e.number)
	case p.keep == 0:
		return certainly(0)
	case p.keep < p.count:
		return c.kept(p, c.die(p))
	case p.count == 1:
		return c.die(p)
	default:
		return c.sum(slices.Repeat([]endings{c.die(p)}, p.count)...)
	}
}

func (c *counter) combine(op byte, left, right endings) endings {
	switch {
	case c.err != nil:
		return nil
	case op == '+' && left.areDense() && right.areDense():
		return c.sum(left, right)
	case op == '-' && left.areDense() && right.areDense():
		return c.sum(left, c.changed(right, func(o outcome) outcome { return outcome{score: -o.score} }))
	}
	return c.paired(left, right, func(a, b outcome) outcome {
		score, err := apply(op, a.score, b.score)
		c.err = cmp.Or(c.err, err)
		return outcome{score: score}
	})
}

// paired gives what a function makes of each of some endings with each of some others.
func (c *counter) paired(first, second endings, join func(a, b outcome) outcome) (all endings) {
	if !c.spend(entryWork * int64(len(first)) * int64(len(second))) {
		return nil
	}
	for _, a := range first {
		for _, b := range second {
			all = append(all, ending{join(a.outcome, b.outcome), a.p * b.p})
		}
	}
	return c.merged(all)
}

// changed gives what a function makes of each of some endings.
func (c *counter) changed(all endings, change func(outcome) outcome) endings {
	after := make(endings, len(all))
	for i, e := range all {
		after[i] = ending{change(e.outcome), e.p}
	}
	return c.merged(after)
}

// merged sorts endings in place, and joins those that are alike.
func (c *counter) merged(all endings) endings {
	if !c.spend(entryWork / 4 * int64(len(all))) {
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

// sum adds up some scores one at a time, in an array.
func (c *counter) sum(parts ...endings) endings {
	total := spread{p: []float64{1}}
	for _, part := range parts {
		if c.err != nil {
			return nil
		}
		least, span := part[0].score, part[len(part)-1].score-part[0].score
		width := int64(len(total.p)) + span
		if !c.spend(width + entryWork*span + int64(len(total.p))*int64(len(part))) {
			return nil
		}
		next := spread{total.low + least, make([]float64, width)}
		for _, e := range part {
			next.add(total, e.score, e.p)
		}
		total = next.trimmed()
	}
	return total.endings()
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

func (s spread) endings() (all endings) {
	for i, p := range s.p {
		if p >= vanishing {
			all = append(all, ending{outcome{score: s.low + int64(i)}, p})
		}
	}
	return all
}

// die gives the distribution of one die of a pool. It mirrors roller.follow, with every face at once.
func (c *counter) die(p *pool) endings {
	if !c.spend(entryWork * (p.die.High - p.die.Low + 1)) {
		return nil
	}
	var faces []int64
	for face := p.die.Low; face <= p.die.High; face++ {
		faces = append(faces, face)
	}
	d := dieCounter{c, p, evenly(faces)}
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
			now = d.changed(now, func(o outcome) outcome { return outcome{total: s.on.nearest(o.total)} })
		case compound:
			now = d.explode(now, s.on, func(faces endings) endings { return faces })
		case explode:
			return d.explode(now, s.on, func(faces endings) endings { return d.follow(steps[i+1:], faces) })
		}
	}
	return d.changed(now, d.scored)
}

// scored forgets the total of a die that will not be ranked, which leaves far fewer endings.
func (d dieCounter) scored(o outcome) outcome {
	ended := d.pool.outcome(o.total)
	if d.pool.keep == d.pool.count {
		ended.total = 0
	}
	return ended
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
		ended = append(ended, d.paired(going, last, outcome.plus)...)
		going = d.paired(going, again, outcome.plus)
	}
	return d.merged(ended)
}

// kept gives the total of a pool that drops some dice. It goes through a die's endings in the order of the
// ranking, deciding how many of the dice end in each way. The dice are then placed in the order of their ranks,
// which never has to be enumerated, and once the last kept die is placed the rest do not matter.
func (c *counter) kept(p *pool, die endings) endings {
	if c.err != nil {
		return nil
	}
	r := ranking{counter: c, count: p.count, skip: p.count - p.skip - p.keep}
	// Start from the end of the ranking that is nearer to the kept dice.
	if p.skip <= r.skip {
		r.skip = p.skip
		slices.Reverse(die)
	}
	r.end = r.skip + p.keep
	least, most := slices.MinFunc(die, byScore).score, slices.MaxFunc(die, byScore).score
	for n := range r.end + 1 {
		width := r.keptAmong(n)*(most-least) + 1
		if !c.spend(entryWork * width) {
			return nil
		}
		r.placed = append(r.placed, spread{r.keptAmong(n) * least, make([]float64, width)})
	}
	// left[i] is the chance that a die ends in way i or a later one.
	left := make([]float64, len(die)+1)
	for i, e := range slices.Backward(die) {
		left[i] = left[i+1] + e.p
	}
	r.placed[0].p[0] = math.Pow(left[0], float64(p.count))
	for i, e := range die {
		r.place(e.score, e.p, left[i+1])
	}
	return r.placed[r.end].endings()
}

func byScore(a, b ending) int { return cmp.Compare(a.score, b.score) }

// A ranking is a pool's dice, some of which have been placed.
type ranking struct {
	*counter
	count, skip, end int // the dice from skip up to end are kept
	// placed[n] holds the total so far when n dice are placed. placed[end] is for that many or more.
	placed []spread
}

// keptAmong counts the kept dice among the first n.
func (r *ranking) keptAmong(n int) int64 { return int64(max(n-r.skip, 0)) }

// place gives each die that is not yet placed odds of hit to miss of ending with this score, or else of waiting.
func (r *ranking) place(score int64, hit, miss float64) {
	for before := r.end - 1; before >= 0; before-- {
		totals := r.placed[before].trimmed()
		waiting := r.count - before
		if !r.spend(int64(len(r.placed[before].p)) + int64(r.end-before)*int64(len(totals.p)) + 10*int64(waiting)) {
			return
		}
		hits := Binomial(waiting, hit, miss)
		for _, more := range hits[r.end-before+1:] {
			hits[r.end-before] += more
		}
		for after := before + 1; after <= r.end; after++ {
			r.placed[after].add(totals, (r.keptAmong(after)-r.keptAmong(before))*score, hits[after-before])
		}
		for i := range totals.p {
			totals.p[i] *= hits[0]
		}
	}
}
