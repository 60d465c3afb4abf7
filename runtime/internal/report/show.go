package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// width leaves room, in 80 columns, for the indent that the prompt adds.
const width = 78

// Table shows everyone, in turn order during a fight: the first pool as a bar, conditions, and open questions.
func Table(m *engine.Machine) string {
	if m.Roster.Len() == 0 {
		return "nobody is at the table yet; type add NAME"
	}
	t := newTable(m)
	var lines []string
	if m.Fight.Round > 0 {
		lines = append(lines, words.Clip(Turn(m), width/2))
	}
	seated := map[int64]bool{}
	for i, seat := range m.Fight.Seats {
		if !seat.Gone {
			lines, seated[seat.Who] = append(lines, t.row(seat.Who, seat.Score, i == m.Fight.Turn)), true
		}
	}
	if m.Fight.Round > 0 && len(seated) < m.Roster.Len() {
		lines = append(lines, "not in the fight:")
	}
	for _, id := range m.Everyone() {
		if !seated[id] {
			lines = append(lines, t.row(id, m.Characters[id].Initiative, false))
		}
	}
	for _, g := range m.Roster.Groups {
		var names []string
		for _, id := range g.Members {
			names = append(names, m.Name(id))
		}
		lines = append(lines, words.Wrap("group "+g.Name+": "+words.And(names), width, "  "))
	}
	for _, question := range Questions(m, 10) {
		lines = append(lines, words.Wrap(question, width, "  "))
	}
	return strings.Join(lines, "\n")
}

type table struct {
	*engine.Machine
	pool                             int // -1 if the game has none
	nameWidth, scoreWidth, poolWidth int
}

func newTable(m *engine.Machine) *table {
	t := &table{Machine: m, pool: slices.IndexFunc(m.Rules.Stats, func(s *model.Stat) bool { return s.Maximum >= 0 && !s.Hidden })}
	fit := func(score state.Score) {
		if score.Set {
			t.scoreWidth = min(6, max(t.scoreWidth, len(strconv.FormatInt(score.N, 10))+1))
		}
	}
	for _, seat := range m.Fight.Seats {
		fit(seat.Score)
	}
	for _, id := range m.Everyone() {
		fit(m.Characters[id].Initiative)
		if t.nameWidth = min(20, max(t.nameWidth, words.Width(m.Name(id)))); t.pool >= 0 {
			t.poolWidth = min(20, max(t.poolWidth, words.Width(m.DescribeStat(id, t.pool))))
		}
	}
	return t
}

func (t *table) row(id int64, score state.Score, current bool) string {
	mark, initiative := "  ", ""
	if current {
		mark = "▶ "
	}
	if score.Set {
		initiative = fmt.Sprintf("%*d", t.scoreWidth-1, score.N)
	}
	row := mark + words.Pad(initiative, t.scoreWidth) + words.Pad(t.Name(id), t.nameWidth) + "  "
	var notes []string
	if t.pool >= 0 {
		row += bar(t.Peek(id, t.pool).N, t.Peek(id, t.Rules.Stats[t.pool].Maximum).N) + " " + words.Pad(t.DescribeStat(id, t.pool), t.poolWidth) + "  "
	}
	for i, stat := range t.Rules.Stats {
		if stat.Tracked && t.Peek(id, i) != (formula.Value{}) {
			notes = append(notes, t.DescribeStat(id, i))
		}
	}
	for _, h := range t.Characters[id].Held {
		if !t.Rules.Conditions[h.Condition].Hidden {
			notes = append(notes, t.DescribeHeld(h, true))
		}
	}
	indent := words.Width(row)
	return strings.TrimRight(row+strings.Join(pack(notes, width-indent), "\n"+strings.Repeat(" ", indent)), " ")
}

// pack lays a list out in lines, breaking between its entries where it can.
func pack(entries []string, width int) (lines []string) {
	for i, entry := range entries {
		if i < len(entries)-1 {
			entry += ","
		}
		if last := len(lines) - 1; last >= 0 && words.Width(lines[last]+" "+entry) <= width {
			lines[last] += " " + entry
		} else {
			lines = append(lines, strings.Split(words.Wrap(entry, width, ""), "\n")...)
		}
	}
	return lines
}

// bar is full only at the maximum, and empty only at 0 or below.
func bar(current, maximum int64) string {
	const cells = 10
	full := 0
	if current > 0 && current >= maximum {
		full = cells
	} else if current > 0 {
		full = min(cells-1, max(1, int(cells*float64(current)/float64(maximum)+0.5)))
	}
	return strings.Repeat("█", full) + strings.Repeat("░", cells-full)
}

// Sheet shows all of one character, and explains each value that is not its base.
func Sheet(m *engine.Machine, id int64) string {
	c := m.Characters[id]
	var pools, stats, lists, explained, items []string
	for i, stat := range m.Rules.Stats {
		if _, err := m.Read(id, i); err != nil {
			explained = append(explained, stat.Label+" cannot be worked out: "+err.Error())
		} else if influences := m.Influences(id, i); influences != nil {
			explained = append(explained, explain(m, id, i, influences))
		}
		switch {
		case stat.IsMaximum || m.Blank(id, i):
		case stat.Type.List:
			lists = append(lists, m.DescribeStat(id, i))
		case stat.Maximum >= 0:
			pools = append(pools, m.DescribeStat(id, i))
		default:
			stats = append(stats, m.DescribeStat(id, i))
		}
	}
	lines := slices.Concat(pack(pools, width-2), pack(stats, width-2), lists, explained)
	for _, h := range c.Held {
		lines = append(lines, "+ "+m.DescribeHeld(h, true)+details(m, h))
	}
	for _, s := range c.Items {
		text := fmt.Sprintf("%d %s", s.Count, m.Rules.Items[s.Item].Label)
		if s.Worn {
			text += " (equipped)"
		}
		items = append(items, text)
	}
	lines = append(lines, listed("carries ", items), listed("kept, but not in these rules: ", c.Undeclared()))
	for _, q := range m.Questions {
		if q.Who == id {
			text, answers := m.Pose(q)
			lines = append(lines, "? "+text+" (choose "+strings.Join(answers, " | ")+")")
		}
	}
	sheet := c.Name
	for _, line := range lines {
		if line != "" {
			sheet += "\n  " + words.Wrap(line, width-2, "  ")
		}
	}
	return sheet
}

func listed(lead string, items []string) string {
	if items == nil {
		return ""
	}
	return lead + strings.Join(items, ", ")
}

func explain(m *engine.Machine, id int64, index int, influences []engine.Influence) string {
	stat := m.Rules.Stats[index]
	text := fmt.Sprintf("%s is %s: base %s", stat.Label, m.ShowValue(m.Peek(id, index), stat.Type), m.ShowValue(influences[0].From, stat.Type))
	for _, i := range influences {
		text += fmt.Sprintf(", %s with %s", m.ShowValue(i.To, stat.Type), i.Source.Label)
	}
	return text
}

func details(m *engine.Machine, h state.Held) string {
	var parts []string
	for i, p := range m.Rules.Conditions[h.Condition].Params {
		if v := h.Details[formula.OwnDetails+i]; v != (formula.Value{}) {
			parts = append(parts, p.Label+" "+words.Clip(m.ShowValue(v, p.Type), 120))
		}
	}
	return listed(": ", parts)
}
