package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// assumptions says what the simulations of one fight did without being told.
func assumptions(all []view.Simulation) string {
	sentences := []string{"The fight is under way, so its order stands."}
	if all[0].Tossed {
		sentences[0] = "Where initiative does not settle which side goes first, each fight tosses for it."
	}
	sentences = append(sentences, ofEach(all, func(s view.Simulation) []string { return s.Assumed })...)
	return strings.Join(append(sentences, "Everyone plays the first tactic that fits, with no more cleverness or fear than the tactics have."), " ")
}

// ofEach gathers some lines about each simulation. One that is not true of them all is led by its ruleset's name.
func ofEach(all []view.Simulation, linesOf func(view.Simulation) []string) (lines []string) {
	for i, s := range all {
		for _, line := range linesOf(s) {
			switch {
			case slices.ContainsFunc(all, func(other view.Simulation) bool { return !slices.Contains(linesOf(other), line) }):
				lines = append(lines, s.Rules+": "+line)
			case i == 0:
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// omissions says who can do nothing, and what was ignored. Those of whom the same was ignored share a line.
func omissions(s view.Simulation) (lines []string) {
	var idle []event.Person
	var lists []string
	owners := map[string][]event.Person{}
	for _, f := range fightersOf(s) {
		if f.Idle {
			idle = append(idle, event.Person{Name: f.Name})
		}
		list := strings.Join(f.Ignored, ", ")
		if list != "" && owners[list] == nil {
			lists = append(lists, list)
		}
		owners[list] = append(owners[list], event.Person{Name: f.Name})
	}
	if idle != nil {
		lines = append(lines, "no tactic fits "+words.Clip(names(idle), 200)+" at the start; help tactics tells what each needs")
	}
	for _, list := range lists {
		lines = append(lines, "ignored for "+words.Clip(names(owners[list]), 200)+": "+list)
	}
	return lines
}

// findings words the figures that have no bar.
func findings(s view.Simulation) []string {
	lines := []string{length(s)}
	for _, side := range s.Sides {
		if len(side.Fighters) < 2 {
			continue
		}
		line := words.Clip(side.Name, 40) + ": someone drops in " + share(&side.SomeoneDrops)
		if side.SomeoneDies != nil {
			line += ", and someone dies in " + share(side.SomeoneDies)
		}
		lines = append(lines, line)
	}
	return lines
}

// Simulations reports on a fight: under one ruleset, or under two side by side.
func Simulations(all []view.Simulation) Text {
	var outcomes []view.Odds
	for _, s := range all {
		outcomes = append(outcomes, outcomeOdds(s, all))
	}
	gap := Text{nil}
	text := Join(
		wrappedText(Warning, ofEach(all, omissions), width), Plain(Histogram(outcomes)), wrappedText(Ordinary, ofEach(all, findings), width-2).indented(2),
		wrappedText(Warning, ofEach(all, endlessness), width-2).indented(2), gap, fighterTable(all).indented(2),
	)
	if len(all) == 2 {
		text = Join(text, gap, verdicts(all[0], all[1]))
	}
	return Join(text, gap, styled(Faint, words.Wrap(assumptions(all), width, "")))
}

func wrappedText(style Style, lines []string, width int) Text {
	return styled(style, strings.Join(wrapped(lines, width), "\n"))
}

// wrapped breaks long lines, and indents what runs on.
func wrapped(lines []string, width int) (short []string) {
	for _, line := range lines {
		short = append(short, strings.Split(words.Wrap(line, width, "  "), "\n")...)
	}
	return short
}

// Chance words a chance, with its margin if it has one.
func Chance(e view.Estimate) string {
	if e.Margin() == 0 {
		return percent(e.Value)
	}
	return fmt.Sprintf("%s ±%.2f", percent(e.Value), 100*e.Margin())
}

// Doubt says why a chance is known only to lie in a range.
func Doubt(d view.Doubt, lowest, highest float64) string {
	why := fmt.Sprintf("the fight never ended in %s; see that someone can harm the other side", percent(d.Endless))
	if d.Unanswered > d.Endless {
		why = fmt.Sprintf("a question that decides it was never answered in %s; add a choose to the commands, or give the choice a default", percent(d.Unanswered))
	}
	return fmt.Sprintf("the chance could be anything from %s to %s, since %s", percent(lowest), percent(highest), why)
}

func amount(e view.Estimate) string {
	if e.Margin() == 0 {
		return number(e.Value)
	}
	return number(e.Value) + " ±" + number(e.Margin())
}

func barOf(label string, place int, p float64) view.Outcome {
	return view.Outcome{Value: view.ValueOf(event.Value{Text: label, JSON: strconv.Itoa(place)}), P: p}
}

// outcomeOdds is who wins, as a chart's series. It has a draw if any of those that it is shown with can end in one.
func outcomeOdds(s view.Simulation, all []view.Simulation) view.Odds {
	odds := view.Odds{Of: s.Sides[0].Name + " against " + s.Sides[1].Name, Rules: s.Rules, Trials: s.Trials, Unanswered: s.Unanswered}
	labels := [2]string{words.Clip(s.Sides[0].Name, 14) + " wins", words.Clip(s.Sides[1].Name, 14) + " wins"}
	if labels[0] == labels[1] {
		labels = [2]string{"the first wins", "the second wins"}
	}
	for i, side := range s.Sides {
		odds.Outcomes = append(odds.Outcomes, barOf(labels[i], i, side.Wins.Value))
	}
	if slices.ContainsFunc(all, func(s view.Simulation) bool { return s.Draw.Value > 0 }) {
		odds.Outcomes = append(odds.Outcomes, barOf("draw", 2, s.Draw.Value))
	}
	return odds
}

func roundOdds(s view.Simulation) view.Odds {
	odds := view.Odds{Of: "Rounds", Rules: s.Rules, Trials: int(math.Round(float64(s.Trials) * (1 - s.Endless.Value)))}
	for _, l := range s.Rounds {
		odds.Outcomes = append(odds.Outcomes, barOf(strconv.FormatInt(l.Rounds, 10), int(l.Rounds), l.P))
	}
	odds.Summarise()
	return odds
}

func length(s view.Simulation) string {
	if len(s.Rounds) == 0 {
		return "no fight came to an end"
	}
	percentiles := roundOdds(s).Percentiles
	usual := number(percentiles[5])
	if percentiles[95] > percentiles[5] {
		usual += " to " + number(percentiles[95])
	}
	return "rounds: " + amount(s.MeanRounds) + " on average; 9 fights in 10 take " + usual
}

func endlessness(s view.Simulation) []string {
	if s.Endless.Value == 0 {
		return nil
	}
	return []string{fmt.Sprintf("in %s neither side is defeated within %d rounds, which counts as a draw", percent(s.Endless.Value), engine.MostRounds)}
}

func verdicts(first, second view.Simulation) Text {
	comparison := view.Compare(first, second)
	exact := first.Exact && second.Exact
	verdict := func(d view.Difference, scale float64, unit string) string {
		change := fmt.Sprintf("%+.2f", scale*d.Value)
		switch {
		case exact && !d.BeyondNoise:
			return "no difference"
		case exact:
			return change + " " + unit + ", exactly"
		case d.BeyondNoise:
			return fmt.Sprintf("%s ±%.2f %s, which is beyond the noise", change, scale*d.Margin(), unit)
		}
		return fmt.Sprintf("%s ±%.2f %s, which is within the noise", change, scale*d.Margin(), unit)
	}
	text := Text{
		plain("From " + first.Rules + " to " + second.Rules + ":"),
		plain("  "+first.Sides[0].Name+" wins: ").then(Result, verdict(comparison.Wins, 100, "points")),
	}
	if len(first.Rounds) > 0 && len(second.Rounds) > 0 {
		text = append(text, plain("  length: ").then(Result, verdict(comparison.MeanRounds, 1, "rounds")))
	}
	return text
}

// SimulationsSVG draws who wins, how long it takes, and who falls.
func SimulationsSVG(all []view.Simulation) []byte {
	const width = 100
	notes := slices.Concat(ofEach(all, findings), ofEach(all, endlessness), ofEach(all, costs))
	if len(all) == 2 {
		notes = append(notes, strings.Split(verdicts(all[0], all[1]).String(), "\n")...)
	}
	return image(wrapped(ofEach(all, omissions), width), fightOdds(all), wrapped(append(notes, assumptions(all)), width))
}

// SimulationPlots is SimulationsSVG for a screen that draws the bars itself. The first plot has the notes, and the last
// what was spent.
func SimulationPlots(s view.Simulation) (plots []Plot) {
	all := []view.Simulation{s}
	for _, odds := range fightOdds(all) {
		plot := PlotOf(odds)
		if plots == nil {
			plot.Warnings = omissions(s)
			plot.Notes = slices.Concat(plot.Notes, findings(s), endlessness(s), []string{assumptions(all)})
		} else {
			plot.Notes = nil
		}
		plots = append(plots, plot)
	}
	plots[len(plots)-1].Notes = costs(s)
	return plots
}

// costs words what is spent, for where there is no table of fighters.
func costs(s view.Simulation) (lines []string) {
	for _, f := range append(fightersOf(s), view.Fighter{Name: "the table", Spent: s.Shared}) {
		if f.Spent != nil && len(lines) < mostRows {
			lines = append(lines, f.Name+" spends, on average: "+spendings([][]view.Spending{f.Spent}))
		}
	}
	return lines
}

// anyGetsUp reports whether someone can drop and yet be standing at the end.
func anyGetsUp(all []view.Simulation) bool {
	return slices.ContainsFunc(all, func(s view.Simulation) bool {
		return slices.ContainsFunc(fightersOf(s), func(f view.Fighter) bool { return f.Dropped.Value > f.Defeated.Value })
	})
}

func fightOdds(all []view.Simulation) []view.Odds {
	var outcomes, rounds, dropped, defeated, killed []view.Odds
	for _, s := range all {
		outcomes = append(outcomes, outcomeOdds(s, all))
		if len(s.Rounds) > 0 {
			rounds = append(rounds, roundOdds(s))
		}
		drops := view.Odds{Of: "Drops at some time", Rules: s.Rules, Trials: s.Trials}
		falls := view.Odds{Of: "Defeated at the end", Rules: s.Rules, Trials: s.Trials}
		dies := view.Odds{Of: "Killed", Rules: s.Rules, Trials: s.Trials}
		fighters := fightersOf(s)
		for i, f := range fighters[:min(len(fighters), mostRows/len(all))] {
			drops.Outcomes = append(drops.Outcomes, barOf(f.Name, i, f.Dropped.Value))
			falls.Outcomes = append(falls.Outcomes, barOf(f.Name, i, f.Defeated.Value))
			if f.Killed != nil {
				dies.Outcomes = append(dies.Outcomes, barOf(f.Name, i, f.Killed.Value))
			}
		}
		if anyGetsUp(all) {
			dropped = append(dropped, drops)
		}
		defeated = append(defeated, falls)
		if dies.Outcomes != nil {
			killed = append(killed, dies)
		}
	}
	return slices.Concat(outcomes, rounds, dropped, defeated, killed)
}

func fightersOf(s view.Simulation) []view.Fighter {
	return slices.Concat(s.Sides[0].Fighters, s.Sides[1].Fighters)
}

// fighterTable has a row for each character. Under two rulesets, each figure is the first's → the second's.
func fighterTable(all []view.Simulation) Text {
	const most = 40
	rows := [][]string{{"Fighter", "drops", "defeated", "killed", "spent, on average"}}
	anyKilled, margin := false, 0.0
	for _, f := range fightersOf(all[0]) {
		var dropped, defeated, killed []string
		var spent [][]view.Spending
		for _, s := range all {
			same := namesake(s, f.Name)
			dropped = append(dropped, share(&same.Dropped))
			defeated = append(defeated, share(&same.Defeated))
			killed = append(killed, share(same.Killed))
			spent = append(spent, same.Spent)
			anyKilled = anyKilled || same.Killed != nil
			margin = max(margin, same.Dropped.Margin(), same.Defeated.Margin())
			if same.Killed != nil {
				margin = max(margin, same.Killed.Margin())
			}
		}
		rows = append(rows, []string{words.Clip(f.Name, 20), strings.Join(dropped, " → "), strings.Join(defeated, " → "), strings.Join(killed, " → "), spendings(spent)})
	}
	var shared [][]view.Spending
	for _, s := range all {
		shared = append(shared, s.Shared)
	}
	if spendings(shared) != "" {
		rows = append(rows, []string{"the table", "", "", "", spendings(shared)})
	}
	if !anyKilled {
		dropColumn(rows, 3)
	}
	if !anyGetsUp(all) {
		dropColumn(rows, 1)
	}
	text := aligned(rows).atMost(most, andMore)
	if margin > 0 {
		text = append(text, styled(Faint, fmt.Sprintf("each of these chances is within ±%.1f", 100*margin))...)
	}
	return text
}

func dropColumn(rows [][]string, column int) {
	for i, row := range rows {
		rows[i] = slices.Delete(row, column, column+1)
	}
}

func namesake(s view.Simulation, name string) view.Fighter {
	for _, f := range fightersOf(s) {
		if f.Name == name {
			return f
		}
	}
	return view.Fighter{}
}

func share(e *view.Estimate) string {
	switch {
	case e == nil:
		return "–"
	case e.Value > 0 && e.Value < 0.0005:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*e.Value)
}

// spendings words what is spent under each ruleset, of all that is spent under any.
func spendings(byRuleset [][]view.Spending) string {
	var labels, parts []string
	for _, s := range slices.Concat(byRuleset...) {
		if !slices.Contains(labels, s.Label) {
			labels = append(labels, s.Label)
		}
	}
	for _, label := range labels {
		var means []string
		for _, spent := range byRuleset {
			mean := 0.0
			at := slices.IndexFunc(spent, func(s view.Spending) bool { return s.Label == label })
			if at >= 0 {
				mean = spent[at].Mean.Value
			}
			if mean > -0.05 {
				means = append(means, fmt.Sprintf("%.1f", max(0, mean)))
			} else {
				means = append(means, fmt.Sprintf("%.1f gained", -mean))
			}
		}
		parts = append(parts, label+" "+strings.Join(means, " → "))
	}
	return strings.Join(parts, ", ")
}

// aligned lays rows out in columns, under the first as a heading.
func aligned(rows [][]string) (text Text) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], words.Width(cell))
		}
	}
	for n, row := range rows {
		line := ""
		for i, cell := range row {
			line += words.Pad(cell, widths[i]+2)
		}
		style := Ordinary
		if n == 0 {
			style = Faint
		}
		text = append(text, styled(style, strings.TrimRight(line, " "))...)
	}
	return text
}
