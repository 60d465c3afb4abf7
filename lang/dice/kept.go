package dice

import (
	"math"
	"slices"
)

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
