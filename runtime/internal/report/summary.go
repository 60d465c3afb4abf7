package report

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// summary stands in for a story that is too long to tell.
func summary(m *engine.Machine, before state.State, events []engine.Event) (lines []string) {
	if passed := m.Clock - before.Clock; passed > 0 {
		lines = []string{"time passes: " + m.Rules.Schema.ShowTime(passed)}
	}
	lines = slices.Concat(lines, sayings(events), Differences(m, before))
	if m.Fight.Round > 0 && (m.Fight.Round != before.Fight.Round || m.Fight.Turn != before.Fight.Turn) {
		lines = append(lines, Turn(m))
	}
	return lines
}

// sayings lists what the rules said, each thing once.
func sayings(events []engine.Event) (lines []string) {
	const most = 10
	times := map[string]int{}
	for _, e := range events {
		if e.Kind == engine.Forced {
			e.Text = "overruled: " + e.Text
		} else if e.Kind != engine.Said {
			continue
		}
		if times[e.Text]++; times[e.Text] == 1 {
			lines = append(lines, e.Text)
		}
	}
	for i, line := range lines {
		if times[line] > 1 {
			lines[i] += " (again and again)"
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], "…")
	}
	return lines
}

// Differences words how the Machine's state differs from another under the same rules, a line for each character.
func Differences(m *engine.Machine, before state.State) (lines []string) {
	const most = 40
	changes := map[int64][]engine.Event{}
	for _, e := range statChanges(m, before) {
		changes[e.Who] = append(changes[e.Who], e)
	}
	var added, removed []string
	for _, id := range state.Changed(&before, &m.State) {
		switch was, is := before.Character(id), m.Character(id); {
		case was == nil:
			added = append(added, is.Name)
		case is == nil:
			removed = append(removed, was.Name)
		default:
			if was.Name != is.Name {
				lines = append(lines, was.Name+" is now "+is.Name)
			}
			if line := changeLine(m, is.Name, slices.Concat(changes[id], conditionChanges(m, was, is), itemChanges(m, was, is))); line != "" {
				lines = append(lines, line)
			}
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("… and %d more", len(lines)-most))
	}
	if added != nil {
		lines = slices.Insert(lines, 0, "added "+words.And(added))
	}
	if removed != nil {
		lines = slices.Insert(lines, 0, "removed "+words.And(removed))
	}
	return lines
}

func conditionChanges(m *engine.Machine, was, is *state.Character) (events []engine.Event) {
	missing := func(from, in []state.Held, kind engine.EventKind) {
		var others []string
		for _, h := range in {
			others = append(others, m.DescribeHeld(h, false))
		}
		for _, h := range from {
			if i := slices.Index(others, m.DescribeHeld(h, false)); i >= 0 {
				others = slices.Delete(others, i, i+1)
			} else {
				events = append(events, engine.Event{Kind: kind, Index: h.Condition, Text: m.DescribeHeld(h, kind == engine.Gained)})
			}
		}
	}
	missing(was.Held, is.Held, engine.Lost)
	missing(is.Held, was.Held, engine.Gained)
	return events
}

func itemChanges(m *engine.Machine, was, is *state.Character) (events []engine.Event) {
	stack := func(c *state.Character, item int) state.Stack {
		if at, found := c.Stack(item); found {
			return c.Items[at]
		}
		return state.Stack{}
	}
	for i, item := range m.Rules.Items {
		from, to := stack(was, i), stack(is, i)
		if from.Count != to.Count {
			events = append(events, engine.Event{Kind: engine.Carried, About: item.About, Index: i, From: formula.Int(from.Count), To: formula.Int(to.Count)})
		}
		if from.Worn != to.Worn {
			events = append(events, engine.Event{Kind: engine.Worn, About: item.About, To: formula.Bool(to.Worn)})
		}
	}
	return events
}
