// Package report owns the words that the table answers with: replies and why, written from a trace, and show
// and help, written from the state and the rules.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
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
	if trace.Cut || len(lines) > longest || slices.ContainsFunc(lines, func(line string) bool { return strings.Count(line, "  + ") > 12 }) {
		lines = summary(m, before, trace.Events)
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

// A paragraph is a line of the story: text, or a run of changes to one character with what set them off.
type paragraph struct {
	engine.Event
	changes []engine.Event
	causes  []string
}

func isChange(e engine.Event) bool { return e.Kind >= engine.Changed && e.Kind <= engine.Worn }

func paragraphs(events []engine.Event) (told []*paragraph) {
	last, cause := &paragraph{}, ""
	for _, e := range events {
		switch {
		case e.Kind == engine.Entered && e.Depth == 1:
			cause = causeOf(e.About)
			continue
		case e.Kind < engine.Worked, e.Kind == engine.Asked, e.Kind == engine.Adjusted:
			continue
		case isChange(e) && last.changes != nil && last.Who == e.Who:
		case (e.Kind == engine.Turn || e.Kind == engine.Skipped) && last.Kind == engine.Turn: // nothing happened in that turn
			last.Event = e
		default:
			last = &paragraph{Event: e}
			told = append(told, last)
		}
		if isChange(e) {
			if last.changes = append(last.changes, e); e.Depth > 0 && cause != "" && !slices.Contains(last.causes, cause) {
				last.causes = append(last.causes, cause)
			}
		}
	}
	return told
}

// causeOf names what set a block off, unless the GM did: the condition or the hook behind a timer or an event.
func causeOf(about *model.About) string {
	switch {
	case about.Kind != "on" && about.Kind != "every":
		return ""
	case about.Parent != nil:
		return about.Parent.Label
	}
	return about.Label
}

func story(m *engine.Machine, before state.State, events []engine.Event) (lines []string) {
	told := paragraphs(events)
	addSideEffects(m, before, told)
	if m.Fight.Round > 0 && !slices.Equal(m.Fight.Seats, before.Fight.Seats) {
		at := slices.IndexFunc(append(told, &paragraph{Event: engine.Event{Kind: engine.Turn}}), func(p *paragraph) bool { return p.Kind == engine.Turn })
		told = slices.Insert(told, at, &paragraph{Event: engine.Event{Text: "order: " + order(m)}})
	}
	for i, p := range told {
		switch {
		case p.changes != nil:
			if p.Text = changeLine(m, cmp.Or(nameIn(&m.State, p.Who), before.Name(p.Who)), p.changes); p.Text != "" && p.causes != nil {
				p.Text += "  (" + strings.Join(p.causes, ", ") + ")"
			}
		case p.Kind == engine.Forced:
			p.Text = "overruled: " + p.Text
		case p.Kind == engine.Added: // a family's defaults are listed once, after the last of it
			if first, defaults, ok := strings.Cut(p.Text, "\n"); ok && slices.ContainsFunc(told[i+1:], func(q *paragraph) bool { return strings.HasSuffix(q.Text, defaults) }) {
				p.Text = first
			}
		}
		if p.Text != "" {
			lines = append(lines, strings.Split(p.Text, "\n")...)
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
		for _, e := range p.changes {
			if final[e.Who] = p; e.Kind == engine.Changed {
				set[[2]int64{e.Who, int64(e.Index)}] = true
			}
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
		i := slices.IndexFunc(merged, func(o engine.Event) bool {
			return o.Kind == e.Kind && o.Index == e.Index && (e.Kind != engine.Changed || o.Text == e.Text)
		})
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
		return e.Text + stat.Label + " " + show(e.From) + " → " + show(e.To)
	}
}
