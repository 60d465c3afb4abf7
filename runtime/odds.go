package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/chart"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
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
func (t *Table) Odds(ctx context.Context, query OddsQuery) ([]Odds, error) {
	run, at := t.newRun(ctx), t.position
	run.quiet, at.dice.Queue = true, nil
	var steps []*command.Step
	for n, line := range strings.Split(query.Script, "\n") {
		parsed, err := command.Parse(line)
		verb := at.verbOf(parsed)
		if err == nil && (parsed == nil || onlyLooks(parsed[0].Form, verb)) {
			continue
		}
		// Lines before the first roll or refusal come out the same in every trial, so they are played once.
		if err == nil && steps == nil {
			var o *outcome
			if o, err = run.perform(at, parsed, nil); err == nil && o.dice.Thrown == nil && o.dice.Queue == nil {
				at = o.position
				continue
			} else if errors.Is(err, ErrRefused) && verb != command.Import {
				err = nil
			} else if err == nil && verb == command.Import {
				parsed, err = parseAll(o.entry.Script)
			}
		}
		if err == nil && steps != nil && slices.Contains([]command.Verb{command.Option, command.Rules, command.Import}, verb) {
			err = fmt.Errorf("%s must come before the first command that rolls dice; move it up", verb)
		}
		if steps = append(steps, parsed...); err != nil {
			return nil, present(fmt.Errorf("line %d: %w", n+1, err))
		}
	}
	answers, err := at.solve(ctx, odds.Question{Steps: steps, Of: query.Of, Trials: max(0, query.Trials), Seed: query.Seed, Progress: query.Progress})
	if err != nil {
		return nil, present(err)
	}
	return answers, nil
}

func parseAll(script []journal.Line) (steps []*command.Step, err error) {
	for _, line := range script {
		parsed, err := command.Parse(line.Text)
		if err != nil {
			return nil, err
		}
		steps = append(steps, parsed...)
	}
	return steps, nil
}

func (p *position) solve(ctx context.Context, q odds.Question) (answers []Odds, err error) {
	q.Rules, q.From = p.rules.Model(), p.state
	answer, err := odds.Solve(ctx, q)
	for i, outcomes := range answer.Outcomes {
		o := Odds{Of: words.Line(q.Of[i]), Rules: words.Line(q.Rules.Name), Exact: answer.Trials == 0, Trials: answer.Trials, Refused: answer.Refused, Unanswered: answer.Unsolved}
		mean := 0.0
		for _, outcome := range outcomes {
			o.Outcomes = append(o.Outcomes, Outcome{valueOf(q.Rules.Schema, outcome.State, outcome.Value, outcome.Type), outcome.P, outcome.Low, outcome.High})
			mean += outcome.P * outcome.Value.Float()
		}
		if outcomes[0].Type.Numeric() {
			o.Mean, o.Percentiles = &mean, percentiles(outcomes)
		}
		answers = append(answers, o)
	}
	return answers, err
}

func (t *Table) oddsAtPrompt(r request) (Reply, error) {
	answers, err := t.solve(r.ctx, odds.Question{Steps: r.Body, Of: []string{r.Expr}, Seed: t.asideSeed()})
	if err != nil {
		return Reply{}, err
	}
	return Reply{Text: Histogram(answers...), Odds: &answers[0]}, nil
}

func percentiles(outcomes []odds.Outcome) map[int]float64 {
	found, below := map[int]float64{}, 0.0
	for _, outcome := range outcomes {
		below += outcome.P
		for _, percent := range []int{5, 25, 50, 75, 95} {
			if _, done := found[percent]; !done && below >= float64(percent)/100-1e-12 {
				found[percent] = outcome.Value.Float()
			}
		}
	}
	return found
}

// Histogram draws odds as text for a terminal. Those of the same expression, under different rules, go side by side.
func Histogram(odds ...Odds) string { return chart.Text(charts(odds)) }

// HistogramSVG is Histogram as an SVG image.
func HistogramSVG(odds ...Odds) []byte { return chart.SVG(charts(odds)) }

func charts(all []Odds) (charts []chart.Chart) {
	for _, o := range all {
		series := chart.Series{Name: o.Rules, Trials: o.Trials, Mean: o.Mean, Percentiles: o.Percentiles, Refused: o.Refused, Unanswered: o.Unanswered}
		for _, outcome := range o.Outcomes {
			n, _ := outcome.Value.Number()
			series.Points = append(series.Points, chart.Point{Label: outcome.Value.String(), X: n, P: outcome.P})
		}
		at := slices.IndexFunc(charts, func(c chart.Chart) bool { return c.Title == o.Of })
		if at < 0 {
			at, charts = len(charts), append(charts, chart.Chart{Title: o.Of})
		}
		charts[at].Series = append(charts[at].Series, series)
	}
	return charts
}
