package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// width leaves room, in 80 columns, for the indent that the prompt adds.
const width = 78

// Table shows everyone, in turn order during a fight: the main pool as a bar, conditions, and open questions.
func Table(t view.Table) (text Text) {
	if t.Cards == nil {
		text = Plain("nobody is at the table yet; type add NAME")
	}
	if t.Round > 0 {
		text = append(text, styled(Result, words.Clip(turn(t.Round, t.Acting()).String(), width/2))...)
	}
	layout := columnsFor(t.Cards)
	for i, card := range t.Cards {
		if t.Round > 0 && !card.Fighting && (i == 0 || t.Cards[i-1].Fighting) {
			text = append(text, plain("not in the fight:"))
		}
		text = append(text, layout.row(card)...)
	}
	for _, line := range slices.Concat(statLines(t.Shared, width-len("shared: ")), t.Explanations, t.Kept) {
		text = append(text, Plain(words.Wrap("shared: "+line, width, "  "))...)
	}
	for _, group := range t.GroupNames {
		var members []string
		for _, name := range t.Groups[group] {
			members = append(members, roster.Spelt(name))
		}
		text = append(text, Plain(words.Wrap("group "+group+": "+words.And(members), width, "  "))...)
	}
	if t.Clock != "" {
		text = append(text, styled(Faint, "game time: "+t.Clock)...)
	}
	for _, question := range backlog(t.Backlog) {
		text = append(text, Warn(words.Wrap(question, width, "  "))...)
	}
	return text
}

// Clock says how much game time has passed, and where a fight has got to.
func Clock(t view.Table) Text {
	text := Plain("game time: " + cmp.Or(t.Clock, "none has passed yet"))
	if t.Round > 0 {
		text = append(text, turn(t.Round, t.Acting()))
	}
	return text
}

// columns holds the width of each column.
type columns struct{ initiative, name, pool int }

func columnsFor(cards []view.Card) (c columns) {
	for _, card := range cards {
		if card.Initiative != "" {
			c.initiative = min(9, max(c.initiative, len(card.Initiative)+1))
		}
		c.name = min(20, max(c.name, words.Width(card.Name)))
		for _, stat := range card.Stats {
			if stat.Main {
				c.pool = min(20, max(c.pool, words.Width(stat.Text)))
			}
		}
	}
	return c
}

func (c columns) row(card view.Card) Text {
	line, initiative := plain("  "), ""
	if card.Acting {
		line = Line{{"▶ ", Result}}
	}
	if card.Initiative != "" {
		initiative = fmt.Sprintf("%*s", c.initiative-1, card.Initiative)
	}
	line = line.then(Ordinary, words.Pad(initiative, c.initiative)+words.Pad(card.Name, c.name)+"  ")
	var notes []string
	for _, stat := range card.Stats {
		if stat.Main {
			now, _ := stat.Value.Number()
			line = slices.Concat(line, bar(int64(now), stat.Max), plain(" "+words.Pad(stat.Text, c.pool)+"  "))
		}
		if stat.Tracked {
			notes = append(notes, stat.Text)
		}
	}
	for _, status := range card.Statuses {
		notes = append(notes, withTime(status.Text, status.Left))
	}
	notes = append(notes, card.Kept...)
	if event.Sight(card.Sight) == event.NoSight {
		notes = append(notes, sightWords(event.NoSight))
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
func Sheet(c view.Card, questions []event.Question) Text {
	text := Plain(c.Name)
	add := func(style Style, lines ...string) {
		for _, line := range lines {
			text = append(text, styled(style, words.Wrap(line, width-2, "  ")).indented(2)...)
		}
	}
	for _, section := range c.Sections() {
		add(Ordinary, statLines(section.Stats, width-2)...)
	}
	add(Ordinary, c.Explanations...)
	for _, status := range c.Statuses {
		add(Gained, "+ "+withTime(status.Text, status.Left)+listed(": ", status.Details))
	}
	var plainFeatures []string
	for _, feature := range c.Features {
		if len(feature.Details) == 0 {
			plainFeatures = append(plainFeatures, feature.Text)
		}
	}
	add(Ordinary, listed("has ", plainFeatures))
	for _, feature := range c.Features {
		if len(feature.Details) > 0 {
			add(Ordinary, words.Capital(feature.Text)+listed(": ", feature.Details))
		}
	}
	var items []string
	for _, item := range c.Items {
		if item.Equipped {
			item.Label += " (equipped)"
		}
		items = append(items, fmt.Sprintf("%d %s", item.Count, item.Label))
	}
	add(Ordinary, listed("carries ", items), listed("kept, but not in these rules: ", c.Kept))
	if c.Sight != "" {
		add(Faint, sightWords(event.Sight(c.Sight)))
	}
	for i, note := range c.Notes {
		add(Ordinary, fmt.Sprintf("note %d: %s", i+1, words.Line(note)))
	}
	for _, q := range questions {
		add(Warning, "? "+q.Wording()+" (choose "+strings.Join(q.Answers, " | ")+")")
	}
	return text
}

func statLines(stats []view.Stat, width int) []string {
	var pools, singles, lists []string
	for _, stat := range stats {
		switch {
		case stat.Idle:
		case stat.List:
			lists = append(lists, listLines(stat, width)...)
		case stat.Pool:
			pools = append(pools, stat.Text)
		default:
			singles = append(singles, stat.Text)
		}
	}
	return slices.Concat(pack(pools, width), pack(singles, width), lists)
}

// listLines gives each entry a line of its own, if they are wordy and do not fit on one.
func listLines(stat view.Stat, width int) []string {
	const mostEntries, longestEntry = 40, 2000
	if stat.Entries == nil || words.Width(stat.Label+": "+stat.Reads) <= width {
		return []string{stat.Text}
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
