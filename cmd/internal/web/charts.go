package web

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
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
	switch {
	case reply.Odds != nil:
		return oddsChart(*reply.Odds)
	case reply.Simulation != nil:
		return fightChart(*reply.Simulation)
	}
	return nil
}

func fightChart(fight runtime.Simulation) *chart {
	const mostRounds = 12
	whole := func(label string, chance float64) bar {
		return bar{label, percent(chance), math.Round(1000*chance) / 10}
	}
	wins, defeated, rounds := plot{Title: "Who wins"}, plot{Title: "Defeated at the end"}, plot{Title: "Rounds"}
	c := &chart{Notes: []string{method(fight.Trials)}}
	var idle []string
	for _, side := range fight.Sides {
		wins.Bars = append(wins.Bars, whole(words.Clip(side.Name, 40), side.Wins.Value))
		for _, fighter := range side.Fighters {
			defeated.Bars = append(defeated.Bars, whole(fighter.Name, fighter.Defeated.Value))
			if fighter.Idle {
				idle = append(idle, fighter.Name)
			}
		}
	}
	if fight.Draw.Value > 0 {
		wins.Bars = append(wins.Bars, whole("neither", fight.Draw.Value))
	}
	var lengths []share
	for _, length := range fight.Rounds {
		lengths = append(lengths, share{strconv.FormatInt(length.Rounds, 10), float64(length.Rounds), length.P})
	}
	c.Plots = []plot{wins, defeated}
	if lengths != nil {
		rounds.Bars = barsOf(lengths, mostRounds)
		c.Plots = append(c.Plots, rounds)
		c.Notes = append(c.Notes, fmt.Sprintf("%.1f rounds on average", fight.MeanRounds.Value))
	}
	if idle != nil {
		c.Notes = append(c.Notes, "no tactic fits "+words.Clip(words.And(idle), 200)+" at the start")
	}
	return c
}

func oddsChart(odds runtime.Odds) *chart {
	const mostBars = 24
	var shares []share
	for i, outcome := range odds.Outcomes {
		place, isNumber := outcome.Value.Number()
		if !isNumber {
			place = float64(i)
		}
		shares = append(shares, share{outcome.Value.String(), place, outcome.P})
	}
	c := &chart{Plots: []plot{{Title: odds.Of, Bars: barsOf(shares, mostBars)}}, Notes: []string{method(odds.Trials)}}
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

// A share is an outcome, its place on a scale, and its chance.
type share struct {
	label         string
	place, chance float64
}

// barsOf draws each outcome, or if they are too many, each equal stretch of the scale.
func barsOf(shares []share, most int) (bars []bar) {
	stretchOf := func(i int) int { return i }
	if len(shares) > most {
		// The far tails get a bar each, or they would squeeze the likely outcomes into one.
		low, high := tailOf(slices.All(shares)), tailOf(slices.Backward(shares))
		width := math.Ceil((shares[high].place - shares[low].place + 1) / float64(most))
		stretchOf = func(i int) int {
			switch {
			case i < low:
				return -1
			case i > high:
				return most + 1
			}
			return int((shares[i].place - shares[low].place) / width)
		}
	}
	var chances []float64
	for first := 0; first < len(shares); {
		last, chance := first, shares[first].chance
		for last+1 < len(shares) && stretchOf(last+1) == stretchOf(first) {
			last++
			chance += shares[last].chance
		}
		label := shares[first].label
		if last > first {
			label += " to " + shares[last].label
		}
		bars, chances = append(bars, bar{Label: label, Figure: percent(chance)}), append(chances, chance)
		first = last + 1
	}
	for i := range bars {
		bars[i].Length = math.Round(1000*chances[i]/slices.Max(chances)) / 10
	}
	return bars
}

// tailOf finds the first outcome from one end that is not part of a tail too thin to draw.
func tailOf(inwards iter.Seq2[int, share]) (at int) {
	const thin = 0.002
	chance := 0.0
	for i, s := range inwards {
		at, chance = i, chance+s.chance
		if chance > thin {
			break
		}
	}
	return at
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
