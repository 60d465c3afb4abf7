package runtime

import (
	"context"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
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
}

// An Outcome is a value and its chance. Low to High is a 95% interval for a sampled chance, and P for an exact one.
type Outcome struct {
	Value Value   `json:"value"`
	P     float64 `json:"p"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// An OddsQuery asks for the chances of some expressions after a script.
type OddsQuery struct {
	Script string
	Of     []string
	// Trials, if not 0, asks for a sample of that size even where an exact answer could be had.
	Trials int
	// Seed decides a sample, which is then the same on any number of cores.
	Seed uint64
	// Progress, if set, is told how far a sample has got.
	Progress func(done, total int)
}

// Odds answers a query from the table as it stands, changing nothing.
func (t *Table) Odds(ctx context.Context, query OddsQuery) (all []Odds, err error) {
	start, plan, err := commands.NewDraft(ctx, t.session.Settings()).Rehearse(t.session.Position(), query.Script)
	if err != nil {
		return nil, present(err)
	}
	answers, err := odds.Solve(ctx, odds.Question{
		Program: start.Rules.Program, From: start.State, Plan: plan,
		Of: query.Of, Trials: max(0, query.Trials), Seed: query.Seed, Progress: query.Progress,
	})
	if err != nil {
		return nil, present(err)
	}
	for _, answer := range answers {
		all = append(all, oddsOf(answer))
	}
	return all, nil
}

func oddsOf(o view.Odds) Odds {
	public := Odds{
		Of: o.Of, Rules: o.Rules, Exact: o.Trials == 0, Trials: o.Trials,
		Mean: o.Mean, Percentiles: o.Percentiles, Refused: o.Refused, Unanswered: o.Unanswered,
	}
	for _, outcome := range o.Outcomes {
		low, high := o.Interval(outcome.P)
		public.Outcomes = append(public.Outcomes, Outcome{view.ValueOf(outcome.Value), outcome.P, low, high})
	}
	return public
}

// Histogram draws odds as text for a terminal. Those of the same expression, under different rules, go side by side.
func Histogram(odds ...Odds) string { return render.Histogram(viewsOf(odds)) }

// HistogramSVG is Histogram as an SVG image.
func HistogramSVG(odds ...Odds) []byte { return render.HistogramSVG(viewsOf(odds)) }

// A Plot is a histogram for a screen that draws the bars itself.
type Plot = render.Plot

// Plots gives the Odds or the Simulation of a reply as bars, or nil if it has neither.
func Plots(reply Reply) []Plot {
	switch {
	case reply.Odds != nil:
		return []Plot{render.PlotOf(viewsOf([]Odds{*reply.Odds})[0])}
	case reply.Simulation != nil:
		return render.SimulationPlots(*reply.Simulation)
	}
	return nil
}

func viewsOf(all []Odds) (views []view.Odds) {
	for _, o := range all {
		v := view.Odds{Of: o.Of, Rules: o.Rules, Trials: o.Trials, Mean: o.Mean, Percentiles: o.Percentiles, Refused: o.Refused, Unanswered: o.Unanswered}
		for _, outcome := range o.Outcomes {
			value := view.Unwrap(outcome.Value)
			v.Outcomes = append(v.Outcomes, view.Outcome{Value: value, X: value.Number(), P: outcome.P})
		}
		views = append(views, v)
	}
	return views
}
