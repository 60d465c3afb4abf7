package render

import (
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

func traits(all []event.Trait) (texts []string) {
	for _, t := range all {
		texts = append(texts, t.Wording())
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

// withTime puts how long a condition lasts after it, unless that is until it is cleared.
func withTime(condition, left string) string {
	if left == "" {
		return condition
	}
	return condition + " (" + left + ")"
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
		lines = append(lines, "? "+q.Wording()+" ("+how+")")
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
