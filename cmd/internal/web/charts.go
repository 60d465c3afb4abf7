package web

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/runtime"
)

// A chart is bars drawn in the page itself, so that they follow its colours and can be read aloud.
type chart struct {
	Plots []plot
	Notes []string
}

type plot struct {
	Title string
	Bars  []bar
}

// A bar's Length is out of 100.
type bar struct {
	Label, Figure string
	Length        float64
}

// chartOf gives nil for a reply that has nothing to draw.
func chartOf(reply runtime.Reply) *chart {
	if reply.Odds != nil {
		return oddsChart(*reply.Odds)
	}
	return nil
}

func oddsChart(odds runtime.Odds) *chart {
	c := &chart{Plots: []plot{{Title: odds.Of, Bars: barsOf(odds.Outcomes, odds.Mean != nil)}}, Notes: []string{method(odds.Trials)}}
	if odds.Mean != nil {
		c.Notes = append(c.Notes, fmt.Sprintf("mean %.4g, median %.6g", *odds.Mean, odds.Percentiles[50]))
	}
	if odds.Refused > 0 {
		c.Notes = append(c.Notes, "a command is refused in "+percent(odds.Refused))
	}
	if odds.Unanswered > 0 {
		c.Notes = append(c.Notes, "a question is left open in "+percent(odds.Unanswered))
	}
	return c
}

func method(trials int) string {
	if trials == 0 {
		return "exact"
	}
	return fmt.Sprintf("sampled from %d games", trials)
}

// barsOf draws each outcome. If they are many and numbers, each bar takes an equal stretch of them.
func barsOf(outcomes []runtime.Outcome, numeric bool) (bars []bar) {
	const most = 24
	stretchOf := func(i int) int { return i }
	if len(outcomes) > most && numeric {
		least, _ := outcomes[0].Value.Number()
		greatest, _ := outcomes[len(outcomes)-1].Value.Number()
		width := math.Ceil((greatest - least + 1) / most)
		stretchOf = func(i int) int {
			n, _ := outcomes[i].Value.Number()
			return int((n - least) / width)
		}
	}
	var chances []float64
	for first := 0; first < len(outcomes); {
		last, chance := first, outcomes[first].P
		for last+1 < len(outcomes) && stretchOf(last+1) == stretchOf(first) {
			last++
			chance += outcomes[last].P
		}
		label := outcomes[first].Value.String()
		if last > first {
			label += " to " + outcomes[last].Value.String()
		}
		bars, chances = append(bars, bar{Label: label, Figure: percent(chance)}), append(chances, chance)
		first = last + 1
	}
	for i := range bars {
		bars[i].Length = math.Round(1000*chances[i]/slices.Max(chances)) / 10
	}
	return bars
}

// percent never rounds a chance to impossible or to certain.
func percent(chance float64) string {
	switch {
	case chance > 0 && chance < 0.0005:
		return "<0.1%"
	case chance >= 0.9995 && chance < 1-1e-9:
		return ">99.9%"
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*chance), ".0") + "%"
}
