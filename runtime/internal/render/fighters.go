package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

func fightersOf(s view.Simulation) []view.Fighter {
	return slices.Concat(s.Sides[0].Fighters, s.Sides[1].Fighters)
}

// fighterTable has a row for each character. Under two rulesets, each figure is the first's → the second's.
func fighterTable(all []view.Simulation) Text {
	const most = 40
	rows := [][]string{{"At the end", "defeated", "killed", "spent, on average"}}
	anyKilled, margin := false, 0.0
	for _, f := range fightersOf(all[0]) {
		var defeated, killed []string
		var spent [][]view.Spending
		for _, s := range all {
			same := namesake(s, f.Name)
			defeated = append(defeated, share(&same.Defeated))
			killed = append(killed, share(same.Killed))
			spent = append(spent, same.Spent)
			anyKilled = anyKilled || same.Killed != nil
			margin = max(margin, same.Defeated.Margin())
			if same.Killed != nil {
				margin = max(margin, same.Killed.Margin())
			}
		}
		rows = append(rows, []string{words.Clip(f.Name, 20), strings.Join(defeated, " → "), strings.Join(killed, " → "), spendings(spent)})
	}
	var shared [][]view.Spending
	for _, s := range all {
		shared = append(shared, s.Shared)
	}
	if spendings(shared) != "" {
		rows = append(rows, []string{"the table", "", "", spendings(shared)})
	}
	if !anyKilled {
		for i, row := range rows {
			rows[i] = slices.Delete(row, 2, 3)
		}
	}
	text := aligned(rows).atMost(most, andMore)
	if margin > 0 {
		text = append(text, styled(Faint, fmt.Sprintf("each of these chances is within ±%.1f", 100*margin))...)
	}
	return text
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
			means = append(means, fmt.Sprintf("%.1f", mean))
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
