package view

import "math"

// A Simulation is how a fight goes when the rules' tactics play it.
type Simulation struct {
	// Rules is the name of the ruleset.
	Rules string `json:"rules"`
	// Exact is set if every way for the dice to fall was followed. Otherwise Trials fights were sampled.
	Exact  bool    `json:"exact"`
	Trials int     `json:"trials,omitzero"`
	Sides  [2]Side `json:"sides"`
	// Draw is the chance that neither side wins. Endless is the part of it in which neither is ever defeated.
	Draw    Estimate `json:"draw"`
	Endless Estimate `json:"endless"`
	// MeanRounds and Rounds are of the fights that end. Rounds is in order, and its chances add up to 1.
	MeanRounds Estimate `json:"mean_rounds"`
	Rounds     []Length `json:"rounds"`
	// Shared is what is spent of the table's own pools.
	Shared []Spending `json:"shared,omitzero"`
	// Unanswered is the chance that a question is left open, because its choice has no default.
	Unanswered float64 `json:"unanswered"`
	// Tossed is set if each fight tossed for the side that goes first, where initiative did not settle that. It is not
	// if the fight was already under way.
	Tossed bool `json:"tossed"`
	// Assumed is what the rules say that their tactics take for granted.
	Assumed []string `json:"assumed,omitzero"`
	Doubt   Doubt    `json:"-"`
}

// A Side is one half of a fight, under the name that was typed for it.
type Side struct {
	Name string   `json:"name"`
	Wins Estimate `json:"wins"`
	// SomeoneDrops and SomeoneDies are of those who begin undefeated. The second is nil if the rules do not say who is killed.
	SomeoneDrops Estimate  `json:"someone_drops"`
	SomeoneDies  *Estimate `json:"someone_dies,omitzero"`
	Fighters     []Fighter `json:"fighters"`
}

// A Fighter is how one character stands at the end of the fights that it is in.
type Fighter struct {
	Name string `json:"name"`
	// Dropped is the chance of being defeated at any time, even if they are up again by the end.
	Dropped  Estimate `json:"dropped"`
	Defeated Estimate `json:"defeated"`
	// Killed is nil if the rules do not say who is.
	Killed *Estimate  `json:"killed,omitzero"`
	Spent  []Spending `json:"spent,omitzero"`
	// Idle is set if no tactic fits the character as the fight begins.
	Idle bool `json:"idle,omitzero"`
	// Ignored is what the character has that the fight makes no use of.
	Ignored []string `json:"ignored,omitzero"`
}

// Spending is how much less there is of a pool, an item or a feature's uses at the end of a fight than at its start.
type Spending struct {
	Pool    string   `json:"pool,omitzero"`
	Item    string   `json:"item,omitzero"`
	Feature string   `json:"feature,omitzero"`
	Label   string   `json:"label"`
	Mean    Estimate `json:"mean"`
}

// A Length is a number of rounds, and the chance that a fight takes that many.
type Length struct {
	Rounds int64   `json:"rounds"`
	P      float64 `json:"p"`
}

// An Estimate is a chance or a mean. Low to High is its 95% interval if it was sampled, and Value if it is exact.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Margin is the longer half of the interval.
func (e Estimate) Margin() float64 { return max(e.Value-e.Low, e.High-e.Value) }

// A Comparison is what other rules do to a fight.
type Comparison struct {
	// Wins is for the first side.
	Wins       Difference `json:"wins"`
	MeanRounds Difference `json:"mean_rounds"`
}

// A Difference is the second figure less the first. It is BeyondNoise if its interval does not hold 0.
type Difference struct {
	Estimate
	BeyondNoise bool `json:"beyond_noise"`
}

// Compare tells how the second simulation differs from the first.
func Compare(first, second Simulation) Comparison {
	return Comparison{
		Wins:       difference(first.Sides[0].Wins, second.Sides[0].Wins),
		MeanRounds: difference(first.MeanRounds, second.MeanRounds),
	}
}

// difference combines the two intervals by Newcombe's method, which stays honest near 0 and 1.
func difference(a, b Estimate) Difference {
	const rounding = 1e-8 // an exact answer is no finer than this
	d := Estimate{Value: b.Value - a.Value}
	d.Low = d.Value - math.Hypot(b.Value-b.Low, a.High-a.Value)
	d.High = d.Value + math.Hypot(b.High-b.Value, a.Value-a.Low)
	return Difference{Estimate: d, BeyondNoise: d.Low > rounding || d.High < -rounding}
}
