package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A slotFiller lists what in a line could stand in one slot of a pattern.
type slotFiller struct {
	*line
	pattern *pattern
	slot    *slot
}

// options lists what could fill a slot, each at the cost of its standing there.
func (f slotFiller) options() (options []mention) {
	if f.slot.Mode == command.Rest {
		return f.tails()
	}
	for _, m := range f.valuesOf(f.slot.Slot) {
		switch {
		case f.slot.Type.Is(formula.Flag):
			m.text = "true"
		case f.slot.Type.Kind == formula.Character:
			m.doubt += f.wrongRoleCost(m)
		case f.slot.Type.Numeric():
			m.doubt += f.wrongUseCost(m)
			m = f.labelled(m)
		}
		isOneTooMany := len(m.who) > 1 && f.slot.Mode != command.Several && !f.slot.Type.List
		isMereArticle := f.slot.optional && (m.span == 0 || f.isExactly(m.first(), "a", "an")) && f.slot.Type.Numeric()
		isPair := f.slot.Type.Numeric() && strings.Contains(m.text, "/")
		if !isOneTooMany && !isMereArticle && !isPair {
			options = append(options, m)
		}
	}
	options = append(options, f.assumed()...)
	slices.SortStableFunc(options, func(a, b mention) int { return int(a.doubt - f.weight(a.span) - b.doubt + f.weight(b.span)) })
	const most = 10
	return options[:min(len(options), most)]
}

// wrongRoleCost is the cost of a character in a slot that their place in the line does not point to.
func (f slotFiller) wrongRoleCost(m mention) cost {
	isSubject := f.pattern.parts[0].slot == f.slot
	switch {
	case f.slot.before != "" && f.is(f.before(m.span), f.slot.before), isSubject && f.slot.after != "" && f.is(m.end(), f.slot.after):
		return 0
	case f.slot.optional && f.slot.role == doer && !f.takesTwo() && slices.ContainsFunc(f.people, func(next mention) bool { return next.first() == f.afterSeparator(m.end()) }):
		return unlikely // the first of a list
	case m.role != anyRole && m.role != f.slot.role:
		return unlikely
	case f.slot.optional && m.role == anyRole, isSubject && f.isExactly(f.before(m.span), towards...):
		return slight
	case !isSubject && f.pattern.verb == command.Use:
		return slight // it is their own, unless they have none
	}
	return inflected
}

// takesTwo reports whether the line has the verb of a command that one character must do to another.
func (f slotFiller) takesTwo() bool {
	return slices.ContainsFunc(f.patterns, func(p *pattern) bool {
		isItsName := func(c mention) bool { return c.doubt == 0 && c.text == p.names[0] }
		return p.action != nil && p.needsDoer() && slices.ContainsFunc(f.cued[p], isItsName)
	})
}

// labelled takes in the word beside a number that says what it is. Some numbers are nothing without it: aim 2.
func (f slotFiller) labelled(m mention) mention {
	if m.span == 0 {
		return m
	}
	before := m.first() - 1
	if f.isExactly(before, "=", "of", "+") {
		before--
	}
	for _, at := range []int{before, m.end()} {
		if f.is(at, f.slot.labels...) || f.is(at, f.slot.Name) {
			m.span |= run(at, at+1)
			return m
		}
	}
	switch {
	case f.slot.optional && f.slot.labels != nil && f.slot.before != "", isAmong(f.slot.before, f.slot.labels) && f.isExactly(before, "for"):
		m.doubt += essential + slight
	case f.slot.optional || f.slot.labels != nil:
		m.doubt += slight
	}
	return m
}

// wrongUseCost is the cost of taking a length of time for an amount, or where a stat ends up for how far it moves: hp = 3, down to 3.
func (f slotFiller) wrongUseCost(m mention) cost {
	if slices.ContainsFunc(f.durations, func(d mention) bool { return d.doubt == 0 && d.span&m.span != 0 && len(f.tokens[d.end()-1].key) > 1 }) {
		return essential
	}
	at := m.first() - 1
	if f.pattern.countsItems() && f.isExactly(at, "for", "=") {
		return tooFar // a price, or how many there are to be
	}
	if f.isExactly(at, "to") && f.slot.before != "to" || f.isExactly(at, "=", "at") && (f.statsMovedBy(f.pattern, 0) != 0 || f.pattern.tally != "") {
		return essential + doubtful
	}
	return 0
}

// tails offers, for free text, the rest of the line as it was typed after one of the command's own words.
func (f slotFiller) tails() (options []mention) {
	if f.slot.Name == "details" {
		return nil
	}
	for _, c := range f.cued[f.pattern] {
		if c.doubt > contracted || !isAmong(c.text, f.pattern.names) && !isAmong(c.text, f.pattern.needs) {
			continue
		}
		starts := []int{c.end()}
		for _, m := range f.people {
			if len(f.pattern.slots) > 1 {
				starts = append(starts, max(c.end(), m.end()))
			}
		}
		for _, at := range starts {
			for f.isExactly(at, "to", "that", "as", "=", ",") {
				at++
			}
			if at < len(f.tokens) {
				text := strings.Trim(f.text[f.tokens[at].from:], `"') `)
				options = append(options, mention{span: run(at, len(f.tokens)), text: text, doubt: doubtful})
			}
		}
	}
	return options
}
