package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// This file says which of the mentions in a line are of the type that a slot takes.

// valuesOf lists what a slot could be filled with.
func (l *line) valuesOf(slot command.Slot) []mention {
	switch slot.Type.Kind {
	case formula.Character:
		return l.people
	case formula.Number, formula.Fraction, formula.Dice:
		return l.amounts
	case formula.Duration:
		return l.durations
	case formula.Name:
		return l.membersFor(slot)
	case formula.Flag:
		return l.find(keysOf(slot.Name))
	case formula.Text:
		return l.textsFor(slot)
	case formula.Invalid, formula.Nothing, formula.Effect:
	}
	return nil
}

func (l *line) membersFor(slot command.Slot) (found []mention) {
	var all mention
	for _, m := range l.members[slot.Type.Set] {
		if slot.Among != nil && !slices.Contains(slot.Among, m.index) {
			continue
		}
		found = append(found, m)
		if all.span&m.span == 0 {
			all = mention{span: all.span | m.span, text: strings.TrimPrefix(all.text+", "+m.text, ", "), doubt: all.doubt + m.doubt}
		}
	}
	if slot.Type.Set.Open { // a dry run tells whether anyone has such a row
		for _, m := range l.strangers {
			found = append(found, mention{span: m.span, text: m.text, index: -1, doubt: light})
		}
	}
	if slot.Type.List && len(found) > 1 {
		return append(found, all)
	}
	return found
}

func (l *line) textsFor(slot command.Slot) (found []mention) {
	for _, m := range l.quoted {
		found = append(found, mention{span: m.span, text: `"` + m.text + `"`})
	}
	for _, m := range slices.Concat(l.capitalised, l.strangers) {
		isTitle := m.text != strings.ToLower(m.text) || m.end()-m.first() > 1 && m.end() == len(l.tokens)
		switch {
		case slot.Mode != command.Label:
			found = append(found, mention{span: m.span, text: m.text, doubt: slight})
		case m.first() > 0 && (l.introducesLabel(m) || isTitle && !l.isExactly(l.before(m.span), prepositions...)):
			found = append(found, mention{span: m.span, text: `"` + m.text + `"`, doubt: slight})
		}
	}
	return found
}

// introducesLabel reports whether the words before a mention make a label of it: called Web, concentrating on Web.
func (l *line) introducesLabel(m mention) bool {
	at := m.first() - 1
	endsThere := func(c mention) bool { return c.end() == at }
	isObject := l.isExactly(at, "on") && m.text != strings.ToLower(m.text) && slices.ContainsFunc(l.members[l.Rules.Schema.Conditions], endsThere)
	followsKind := slices.ContainsFunc(l.patterns, func(p *pattern) bool { return l.is(at, p.kinds...) || l.isExactly(at, ",") && l.is(at-1, p.kinds...) })
	return l.isExactly(at, "called", "named") || isObject || followsKind && m.end() == len(l.tokens)
}
