package view

import (
	"math"

	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// Odds is the chance of each value of the expression Of, under the ruleset named Rules.
type Odds struct {
	Of, Rules string
	// Trials is 0 if the chances are exact.
	Trials int
	// Outcomes is in order of value.
	Outcomes []Outcome
	// Mean and Percentiles are nil unless the values are numbers.
	Mean                *float64
	Percentiles         map[int]float64
	Refused, Unanswered float64
	Doubt               Doubt
}

// Doubt is how much of a chance rests on games that were not settled. It is worked out only for expect.
type Doubt struct {
	// Endless is the chance that a fight never ended, and Unanswered that a question which could change the result was
	// left open. Held is the part of the two that is counted in the chance.
	Endless, Unanswered, Held float64
}

// Over turns sums of weights into chances.
func (d Doubt) Over(total float64) Doubt {
	return Doubt{d.Endless / total, d.Unanswered / total, d.Held / total}
}

// An Outcome is a value, its place X if it is a number, and its chance.
type Outcome struct {
	Value event.Value
	X, P  float64
}

// Interval is the 95% Wilson score interval of a sampled chance, which stays honest near 0 and 1.
func (o Odds) Interval(p float64) (low, high float64) {
	if o.Trials == 0 {
		return p, p
	}
	const z = 1.959964
	n := float64(o.Trials)
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-spread)/(1+z*z/n)), min(1, (centre+spread)/(1+z*z/n))
}

// Summarise works out the Mean and Percentiles of outcomes that are numbers.
func (o *Odds) Summarise() {
	mean, below := 0.0, 0.0
	o.Percentiles = map[int]float64{}
	for _, outcome := range o.Outcomes {
		mean += outcome.P * outcome.X
		below += outcome.P
		for _, percent := range []int{5, 25, 50, 75, 95} {
			if _, found := o.Percentiles[percent]; !found && below >= float64(percent)/100-1e-12 {
				o.Percentiles[percent] = outcome.X
			}
		}
	}
	o.Mean = &mean
}
