package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

func spelt(people []event.Person) (names []string) {
	for _, p := range people {
		names = append(names, roster.Spelt(p.Name))
	}
	return names
}

func names(people []event.Person) string { return words.And(spelt(people)) }

func listed(lead string, items []string) string {
	if items == nil {
		return ""
	}
	return lead + strings.Join(items, ", ")
}

func turn(round int64, who string) Line {
	if who == "" {
		return Line{{fmt.Sprintf("Round %d: between turns", round), Result}}
	}
	return Line{{fmt.Sprintf("Round %d: %s's turn", round, who), Result}}
}

// trait words a stat with its value: "Armor 2", "HP 12/30", or for a flag its name.
func trait(t event.Trait) string {
	switch {
	case t.Problem != "":
		return t.Label + " ?"
	case t.Shape == event.Pool:
		return fmt.Sprintf("%s %d/%d", t.Label, t.N, t.Max)
	case t.Shape == event.Flag && t.N != 0:
		return t.Label
	case t.Shape == event.Flag:
		return "not " + t.Label
	}
	return t.Label + " " + words.Clip(t.Value.Text, 200)
}

func traits(all []event.Trait) (texts []string) {
	for _, t := range all {
		texts = append(texts, trait(t))
	}
	return texts
}

// statOf names a stat with its owner, if it has one.
func statOf(who event.Person, label string) string {
	if who.ID == formula.Shared {
		return label
	}
	return who.Name + "'s " + label
}

func conditionName(h event.Held) string {
	if h.Kind != "" {
		h.Label += " [" + words.Line(words.Clip(h.Kind, 60)) + "]"
	}
	if h.Note == "" {
		return h.Label
	}
	return h.Label + " " + words.Quote(h.Note)
}

func conditionWithLevel(h event.Held) string {
	if h.Level > 0 {
		h.Label += fmt.Sprintf(" %d", h.Level)
	}
	return conditionName(h)
}

func conditionWithTime(h event.Held) string {
	left := TimeLeft(h.Left)
	if left != "" {
		return conditionWithLevel(h) + " (" + left + ")"
	}
	return conditionWithLevel(h)
}

// TimeLeft words what a condition is waiting for, or gives "" if it lasts until it is cleared.
func TimeLeft(left event.Left) string {
	var parts []string
	if left.Time.Text != "" {
		parts = append(parts, left.Time.Text)
	}
	if left.Scene {
		parts = append(parts, "until end of scene")
	}
	if left.Fight {
		parts = append(parts, "until end of fight")
	}
	for _, t := range left.Turns {
		switch {
		case t.Begun:
			parts = append(parts, "until end of this turn")
		case t.End:
			parts = append(parts, "until end of "+t.Who.Name+"'s next turn")
		default:
			parts = append(parts, "until "+t.Who.Name+"'s next turn")
		}
	}
	return strings.Join(parts, " and ")
}

// Question words what is being asked.
func Question(q event.Question) string {
	text := cmp.Or(q.Text, q.Who.Name+": "+q.Label+"?")
	if q.Problem != "" {
		text += " (" + q.Problem + ")"
	}
	return text
}

// backlog words each question with how to answer it.
func backlog(b event.Backlog) (lines []string) {
	const mostAnswers = 16
	for i, q := range b.First {
		answers := q.Answers
		if len(answers) > mostAnswers {
			answers = append(answers[:mostAnswers-1:mostAnswers-1], "…")
		}
		how := "choose "
		if i > 0 {
			how = "choose … for " + roster.Spelt(q.Who.Name) + ": "
		}
		how += strings.Join(answers, " | ")
		more := b.Total - len(b.First)
		if more > 0 && i == len(b.First)-1 {
			how += "; " + words.Count(more, "more question") + " waiting"
		}
		lines = append(lines, "? "+Question(q)+" ("+how+")")
	}
	return lines
}

// Readings lists the values that a test read, between some brackets.
func Readings(before string, read []event.Named, after string) string {
	if read == nil {
		return ""
	}
	texts := make([]string, len(read))
	for i, reading := range read {
		texts[i] = reading.Name + " = " + reading.Value.Text
	}
	return before + strings.Join(texts, ", ") + after
}
