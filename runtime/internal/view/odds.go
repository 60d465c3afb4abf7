package view

import (
	"math"

	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// Odds is the chance of each value of an expression.
type Odds struct {
	// Of is the expression, and Rules the name of the ruleset.
	Of    string `json:"of"`
	Rules string `json:"rules"`
	// Exact is set if every way for the dice to fall was followed, but for less than 1e-9 of the probability.
	// Otherwise Trials games were sampled.
	Exact  bool `json:"exact"`
	Trials int  `json:"trials,omitzero"`
	// Outcomes is in order of value.
	Outcomes []Outcome `json:"outcomes"`
	// Mean and the 5th, 25th, 50th, 75th and 95th Percentiles are set for an expression that is a number.
	Mean        *float64        `json:"mean,omitzero"`
	Percentiles map[int]float64 `json:"percentiles,omitzero"`
	// Refused is the chance that the rules refused at least one command, which then changed nothing.
	// Unanswered is the chance that a question was left open.
	Refused    float64 `json:"refused"`
	Unanswered float64 `json:"unanswered"`
	Doubt      Doubt   `json:"-"`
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

// An Outcome is a value and its chance. Low to High is a 95% interval for a sampled chance, and P for an exact one.
type Outcome struct {
	Value Value   `json:"value"`
	P     float64 `json:"p"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Add lists the next outcome.
func (o *Odds) Add(value event.Value, p float64) {
	low, high := o.Interval(p)
	o.Outcomes = append(o.Outcomes, Outcome{ValueOf(value), p, low, high})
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
		x, _ := outcome.Value.Number()
		mean += outcome.P * x
		below += outcome.P
		for _, percent := range []int{5, 25, 50, 75, 95} {
			if _, found := o.Percentiles[percent]; !found && below >= float64(percent)/100-1e-12 {
				o.Percentiles[percent] = x
			}
		}
	}
	o.Mean = &mean
}
