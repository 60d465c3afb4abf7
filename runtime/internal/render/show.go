package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// width leaves room, in 80 columns, for the indent that the prompt adds.
const width = 78

// Table shows everyone, in turn order during a fight: the main pool as a bar, conditions, and open questions.
func Table(t view.Table) (text Text) {
	rows := slices.Concat(t.Fighters, t.Bystanders)
	if rows == nil {
		text = Plain("nobody is at the table yet; type add NAME")
	}
	if t.Round > 0 {
		text = append(text, styled(Result, words.Clip(turn(t.Round, t.Acting.Name).String(), width/2))...)
	}
	layout := columnsFor(rows)
	for i, row := range rows {
		if t.Round > 0 && i == len(t.Fighters) {
			text = append(text, plain("not in the fight:"))
		}
		text = append(text, layout.row(row, row.Who == t.Acting)...)
	}
	for _, line := range statLines(t.Shared, width-len("shared: ")) {
		text = append(text, Plain(words.Wrap("shared: "+line, width, "  "))...)
	}
	for _, g := range t.Groups {
		text = append(text, Plain(words.Wrap("group "+g.Name+": "+names(g.Members), width, "  "))...)
	}
	if t.Clock.Text != "" {
		text = append(text, styled(Faint, "game time: "+t.Clock.Text)...)
	}
	for _, question := range backlog(t.Backlog) {
		text = append(text, Warn(words.Wrap(question, width, "  "))...)
	}
	return text
}

// Clock says how much game time has passed, and where a fight has got to.
func Clock(t view.Table) Text {
	text := Plain("game time: " + cmp.Or(t.Clock.Text, "none has passed yet"))
	if t.Round > 0 {
		text = append(text, turn(t.Round, t.Acting.Name))
	}
	return text
}

// columns holds the width of each column.
type columns struct{ initiative, name, pool int }

func columnsFor(rows []view.Row) (c columns) {
	for _, row := range rows {
		if row.Initiative != "" {
			c.initiative = min(9, max(c.initiative, len(row.Initiative)+1))
		}
		c.name = min(20, max(c.name, words.Width(row.Who.Name)))
		if row.Pool != nil {
			c.pool = min(20, max(c.pool, words.Width(trait(*row.Pool))))
		}
	}
	return c
}

func (c columns) row(row view.Row, acting bool) Text {
	line, initiative := plain("  "), ""
	if acting {
		line = Line{{"▶ ", Result}}
	}
	if row.Initiative != "" {
		initiative = fmt.Sprintf("%*s", c.initiative-1, row.Initiative)
	}
	line = line.then(Ordinary, words.Pad(initiative, c.initiative)+words.Pad(row.Who.Name, c.name)+"  ")
	if row.Pool != nil {
		line = slices.Concat(line, bar(row.Pool.N, row.Pool.Max), plain(" "+words.Pad(trait(*row.Pool), c.pool)+"  "))
	}
	notes := traits(row.Tracked)
	for _, h := range row.Conditions {
		notes = append(notes, conditionWithTime(h))
	}
	if row.Sight == event.NoSight {
		notes = append(notes, sightWords(row.Sight))
	}
	if notes == nil {
		last := &line[len(line)-1]
		last.Text = strings.TrimRight(last.Text, " ")
		return Text{line}
	}
	indent := words.Width(line.String())
	packed := Plain(strings.Join(pack(notes, width-indent), "\n"))
	return Join(Text{append(line, packed[0]...)}, packed[1:].indented(indent))
}

// pack lays a list out in lines, breaking between its entries where it can.
func pack(entries []string, width int) (lines []string) {
	for i, entry := range entries {
		if i < len(entries)-1 {
			entry += ","
		}
		last := len(lines) - 1
		if last >= 0 && words.Width(lines[last]+" "+entry) <= width {
			lines[last] += " " + entry
		} else {
			lines = append(lines, strings.Split(words.Wrap(entry, width, ""), "\n")...)
		}
	}
	return lines
}

// bar is full only at the maximum, and empty only at 0 or below.
func bar(current, maximum int64) Line {
	const cells = 10
	full := 0
	if current > 0 && current >= maximum {
		full = cells
	} else if current > 0 {
		full = min(cells-1, max(1, int(cells*float64(current)/float64(maximum)+0.5)))
	}
	return Line{{strings.Repeat("█", full), Good}, {strings.Repeat("░", cells-full), Faint}}
}

// Sheet shows all of one character, and explains each value that is not its base.
func Sheet(c view.Character, questions []event.Question) Text {
	text := Plain(c.Who.Name)
	add := func(style Style, lines ...string) {
		for _, line := range lines {
			text = append(text, styled(style, words.Wrap(line, width-2, "  ")).indented(2)...)
		}
	}
	add(Ordinary, statLines(c.Stats, width-2)...)
	for _, condition := range c.Conditions {
		var details []string
		for _, detail := range condition.Details {
			if detail.Listed {
				details = append(details, detail.Label+" "+words.Clip(detail.Value.Text, 120))
			}
		}
		add(Gained, "+ "+conditionWithTime(condition.Held)+listed(": ", details))
	}
	var items []string
	for _, item := range c.Items {
		if item.Worn {
			item.Label += " (equipped)"
		}
		items = append(items, fmt.Sprintf("%d %s", item.Count, item.Label))
	}
	add(Ordinary, listed("carries ", items), listed("kept, but not in these rules: ", c.Kept))
	if c.Sight != event.UsualSight {
		add(Faint, sightWords(c.Sight))
	}
	for i, note := range c.Notes {
		add(Ordinary, fmt.Sprintf("note %d: %s", i+1, words.Line(note)))
	}
	for _, q := range questions {
		add(Warning, "? "+Question(q)+" (choose "+strings.Join(q.Answers, " | ")+")")
	}
	return text
}

func statLines(stats []view.Stat, width int) []string {
	var pools, singles, lists, explanations []string
	for _, stat := range stats {
		why := Influences(stat)
		if why != "" {
			explanations = append(explanations, why)
		}
		if !stat.Listed {
			continue
		}
		switch stat.Shape {
		case event.List:
			lists = append(lists, listLines(stat, width)...)
		case event.Pool:
			pools = append(pools, trait(stat.Trait))
		case event.Single, event.Flag:
			singles = append(singles, trait(stat.Trait))
		}
	}
	return slices.Concat(pack(pools, width), pack(singles, width), lists, explanations)
}

// listLines gives each entry a line of its own, if they are wordy and do not fit on one.
func listLines(stat view.Stat, width int) []string {
	const mostEntries, longestEntry = 40, 2000
	if stat.Entries == nil || len(stat.Label+" "+stat.Value.Text) <= width {
		return []string{trait(stat.Trait)}
	}
	var entries Text
	for _, entry := range stat.Entries {
		entries = append(entries, plain("· "+words.Clip(entry, longestEntry)))
	}
	lines := []string{stat.Label}
	for _, line := range entries.atMost(mostEntries, andMore) {
		lines = append(lines, line.String())
	}
	return lines
}

func influences(stat view.Stat) string {
	text := fmt.Sprintf("%s is %s: base %s", stat.Label, stat.Value.Text, stat.Base.Text)
	var passedOver []string
	for _, influence := range stat.Influences {
		if influence.PassedOver {
			passedOver = append(passedOver, fmt.Sprintf("%s (%+d %s)", influence.Label, influence.By, influence.Group))
		} else {
			text += fmt.Sprintf(", %s with %s", influence.To.Text, influence.Label)
		}
	}
	return text + listed("; passed over: ", passedOver)
}
