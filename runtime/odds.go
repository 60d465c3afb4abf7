package runtime

import (
	"context"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// Odds is the chance of each value of an expression. docs/scripts.md describes every field.
type Odds = view.Odds

// An Outcome is a value and its chance.
type Outcome = view.Outcome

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
func (t *Table) Odds(ctx context.Context, query OddsQuery) ([]Odds, error) {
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
	return answers, nil
}

// Histogram draws odds as text for a terminal. Those of the same expression, under different rules, go side by side.
func Histogram(odds ...Odds) string { return render.Histogram(odds) }

// HistogramSVG is Histogram as an SVG image.
func HistogramSVG(odds ...Odds) []byte { return render.HistogramSVG(odds) }

// A Plot is a histogram for a screen that draws the bars itself.
type Plot = render.Plot

// Plots gives the Odds or the Simulation of a reply as bars, or nil if it has neither.
func Plots(reply Reply) []Plot {
	switch {
	case reply.Odds != nil:
		return []Plot{render.PlotOf(*reply.Odds)}
	case reply.Simulation != nil:
		return render.SimulationPlots(*reply.Simulation)
	}
	return nil
}

// The report on a fight that tactics play. docs/scripts.md describes every field.
type (
	// A Simulation is each side's chance to win, how long the fight takes, and what it costs.
	Simulation = view.Simulation
	// A Side is one half of a fight.
	Side = view.Side
	// A Fighter is how one character stands at the end.
	Fighter = view.Fighter
	// Spending is how much a fight takes of a pool or an item.
	Spending = view.Spending
	// A Length is a number of rounds, with its chance.
	Length = view.Length
	// An Estimate is a chance or a mean, with its 95% interval.
	Estimate = view.Estimate
	// A Comparison is what other rules do to a fight.
	Comparison = view.Comparison
	// A Difference is one figure less another, and whether that is beyond the noise of sampling.
	Difference = view.Difference
)

// A SimulationQuery asks how a fight goes.
type SimulationQuery struct {
	// Script sets the table, with new dice for each fight. Its last simulate or play out is the fight. With neither,
	// the table's party fights those whom the script adds.
	Script string
	// Rested first ends any fight, and has the party rest as the ruleset says.
	Rested bool
	// Trials, if not 0, asks for a sample of that size even where an exact answer could be had.
	Trials int
	// Seed decides a sample, which is then the same on any number of cores.
	Seed uint64
	// Progress, if set, is told how far a sample has got.
	Progress func(done, total int)
}

// Simulate answers a query from the table as it stands, changing nothing.
func (t *Table) Simulate(ctx context.Context, query SimulationQuery) (Simulation, error) {
	start, contest, err := commands.NewDraft(ctx, t.session.Settings()).RehearseFight(t.session.Position(), query.Script, query.Rested)
	if err != nil {
		return Simulation{}, present(err)
	}
	simulation, err := odds.Simulate(ctx, odds.Question{
		Program: start.Rules.Program, From: start.State, Contest: contest,
		Trials: max(0, query.Trials), Seed: query.Seed, Progress: query.Progress,
	})
	if err != nil {
		return Simulation{}, present(err)
	}
	return simulation, nil
}

// OnProgress has tell called as the sample of a typed odds of or simulate goes on, from one goroutine at a time.
func (t *Table) OnProgress(tell func(done, total int)) { t.session.Progress = tell }

// Compare tells how the second simulation of a fight differs from the first.
func Compare(first, second Simulation) Comparison { return view.Compare(first, second) }

// SimulationReport words a simulation for a terminal. Any that it is compared with go beside it.
func SimulationReport(first Simulation, others ...Simulation) string {
	return words.Printable(render.Simulations(append([]Simulation{first}, others...)).String())
}

// SimulationSVG is SimulationReport's chances as an SVG image.
func SimulationSVG(first Simulation, others ...Simulation) []byte {
	return render.SimulationsSVG(append([]Simulation{first}, others...))
}
