// Package report owns the words that the table answers with: replies and why, written from a trace, and show
// and help, written from the state and the rules.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A reply longer than this becomes a summary. One about passing time is held to half of it.
const longestReply = 30

// Reply words a command that led from before to the Machine's state: the arithmetic, and each character's
// before → after.
func Reply(m *engine.Machine, before state.State, trace *engine.Trace) string {
	var lines []string
	longest := longestReply
	if m.Clock-before.Clock > m.Rules.Schema.Round() {
		longest /= 2
	}
	if !trace.Cut {
		lines = story(m, before, trace.Events)
	}
	if trace.Cut || len(lines) > longest {
		lines = append(sayings(trace.Events), Differences(m, before)...)
		if m.Fight.Round > 0 && (m.Fight.Round != before.Fight.Round || m.Fight.Turn != before.Fight.Turn) {
			lines = append(lines, Turn(m))
		}
	}
	if m.Fight.Round > 0 && !slices.Equal(m.Fight.Seats, before.Fight.Seats) {
		lines = slices.Insert(lines, 0, "order: "+order(m))
	}
	if passed := m.Clock - before.Clock; passed > 0 && (m.Fight.Round == 0 || passed > m.Rules.Schema.Round() || lines == nil) {
		lines = slices.Insert(lines, 0, "time passes: "+m.Rules.Schema.ShowTime(passed))
	}
	if asked := slices.ContainsFunc(trace.Events, func(e engine.Event) bool { return e.Kind == engine.Asked }); asked || len(m.Questions) != len(before.Questions) {
		lines = append(lines, Questions(m, 3)...)
	}
	happened := slices.ContainsFunc(trace.Events, func(e engine.Event) bool { return e.Kind > engine.Rolled })
	if lines == nil || !happened && !trace.Cut && m.Clock == before.Clock && len(m.Questions) == len(before.Questions) {
		lines = append(lines, "nothing changes")
	}
	return strings.Join(lines, "\n")
}

// A paragraph is a line of the story: text, or a run of changes to one character.
type paragraph struct {
	text    string
	who     int64
	changes []engine.Event
	turn    bool
}

func story(m *engine.Machine, before state.State, events []engine.Event) (lines []string) {
	var told []*paragraph
	last := &paragraph{}
	for _, e := range events {
		next := &paragraph{text: e.Text, turn: e.Kind == engine.Turn}
		switch e.Kind {
		case engine.Entered, engine.Fired, engine.Cited, engine.Asked, engine.Adjusted:
			continue
		case engine.Forced:
			next.text = "overruled: " + e.Text
		case engine.Changed, engine.Gained, engine.Renewed, engine.Lost, engine.Carried, engine.Worn:
			if last.who == e.Who {
				last.changes = append(last.changes, e)
				continue
			}
			next = &paragraph{who: e.Who, changes: []engine.Event{e}}
		default:
		}
		if last.turn && next.turn { // nothing happened in that turn
			told = told[:len(told)-1]
		}
		told, last = append(told, next), next
	}
	addSideEffects(m, before, told)
	for _, p := range told {
		if p.who != 0 {
			p.text = changeLine(m, cmp.Or(nameIn(&m.State, p.who), before.Name(p.who)), p.changes)
		}
		if p.text != "" {
			lines = append(lines, strings.Split(p.text, "\n")...)
		}
	}
	return lines
}

func nameIn(s *state.State, id int64) string {
	if c := s.Character(id); c != nil {
		return c.Name
	}
	return ""
}

// addSideEffects adds, to the last line about each character, the values that changed without being set: those
// that a condition modifies, and those worked out from others.
func addSideEffects(m *engine.Machine, before state.State, told []*paragraph) {
	final, set := map[int64]*paragraph{}, map[[2]int64]bool{}
	for _, p := range told {
		final[p.who] = p
		for _, e := range p.changes {
			set[[2]int64{p.who, int64(e.Index)}] = set[[2]int64{p.who, int64(e.Index)}] || e.Kind == engine.Changed
		}
	}
	for _, e := range statChanges(m, before) {
		if p := final[e.Who]; p != nil && !set[[2]int64{e.Who, int64(e.Index)}] {
			p.changes = append(p.changes, e)
		}
	}
}

// statChanges compares the effective values of the characters that are in both states.
func statChanges(m *engine.Machine, before state.State) (changes []engine.Event) {
	after := m.State
	for _, id := range state.Changed(&before, &after) {
		for stat := 0; stat < len(m.Rules.Stats) && before.Character(id) != nil && after.Character(id) != nil; stat++ {
			m.State = before
			from := m.Peek(id, stat)
			m.State = after
			if to := m.Peek(id, stat); !to.Equal(from) {
				changes = append(changes, engine.Event{Kind: engine.Changed, Who: id, Index: stat, From: from, To: to})
			}
		}
	}
	return changes
}

func changeLine(m *engine.Machine, name string, events []engine.Event) string {
	var merged []engine.Event
	for _, e := range events {
		i := slices.IndexFunc(merged, func(o engine.Event) bool { return o.Kind == e.Kind && o.Index == e.Index })
		if i >= 0 && (e.Kind == engine.Changed || e.Kind == engine.Carried) {
			merged[i].To = e.To
		} else {
			merged = append(merged, e)
		}
	}
	parts := []string{name}
	for _, e := range merged {
		hidden := e.Kind == engine.Changed && m.Rules.Stats[e.Index].Hidden ||
			e.Kind >= engine.Gained && e.Kind <= engine.Lost && m.Rules.Conditions[e.Index].Hidden
		if text := change(m, e); text != "" && !hidden {
			parts = append(parts, text)
		}
	}
	if len(parts) == 1 {
		return ""
	}
	return strings.Join(parts, "  ")
}

func change(m *engine.Machine, e engine.Event) string {
	switch e.Kind {
	case engine.Gained, engine.Renewed:
		return "+ " + e.Text
	case engine.Adjusted:
		return "~ " + e.Text
	case engine.Lost:
		return "− " + e.Text
	case engine.Worn:
		if e.To.True() {
			return "equips " + e.About.Label
		}
		return "unequips " + e.About.Label
	case engine.Carried:
		return fmt.Sprintf("%s %d → %d", e.About.Label, e.From.N, e.To.N)
	default:
		stat := m.Rules.Stats[e.Index]
		show := func(v formula.Value) string { return cmp.Or(words.Clip(m.ShowValue(v, stat.Type), 120), "none") }
		if e.From.Equal(e.To) {
			return ""
		}
		return stat.Label + " " + show(e.From) + " → " + show(e.To)
	}
}

// Turn says whose turn it is.
func Turn(m *engine.Machine) string {
	if seat := m.Fight.Seats[m.Fight.Turn]; !seat.Gone {
		return fmt.Sprintf("Round %d: %s's turn", m.Fight.Round, m.Name(seat.Who))
	}
	return fmt.Sprintf("Round %d: between turns", m.Fight.Round)
}

func order(m *engine.Machine) string {
	var names []string
	for _, seat := range m.Fight.Seats {
		if !seat.Gone && len(names) < 20 {
			names = append(names, m.Name(seat.Who))
		} else if !seat.Gone && len(names) == 20 {
			names = append(names, "…")
		}
	}
	return cmp.Or(strings.Join(names, ", "), "nobody")
}

// Questions words the question that choose answers next, then the first of each other character, up to most.
func Questions(m *engine.Machine, most int) (lines []string) {
	var asked []int64
	for _, q := range m.Questions {
		if slices.Contains(asked, q.Who) || len(asked) == most {
			continue
		}
		text, answers := m.Pose(q)
		if len(answers) > 16 {
			answers = append(answers[:15], "…")
		}
		how := "choose "
		if asked != nil {
			how = "choose … for " + m.Name(q.Who) + ": "
		}
		asked, lines = append(asked, q.Who), append(lines, "? "+text+" ("+how+strings.Join(answers, " | ")+")")
	}
	if more := len(m.Questions) - len(lines); more > 0 {
		last := &lines[len(lines)-1]
		*last = strings.TrimSuffix(*last, ")") + "; " + words.Count(more, "more question") + " waiting)"
	}
	return lines
}
