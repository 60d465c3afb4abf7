package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Newcomer is what follows add: [N] NAME [as TEMPLATE] and then the stats.
type Newcomer struct {
	Count      Arg
	Name       string
	Template   formula.Value
	Properties []Property
}

// Newcomer reads what follows add. The name runs to the first "as" or stat; a later word of it that looks like a
// misspelt stat is refused, since it would otherwise become part of the name unnoticed.
func (b Binder) Newcomer(s Sentence, stats Sheet, templates *formula.Set) (n Newcomer, err error) {
	m := &matcher{Binder: b, Sentence: s}
	count := m.newcomerCount(stats)
	n.Count = count.arg
	at, end := count.end, count.end+1
	for !s.Tokens[at].Quoted && end < len(s.Tokens) && !s.Is(end, "as") && !m.isStat(m.separator(end), stats) {
		if err := m.checkNameWord(end, stats); err != nil {
			return n, err
		}
		end++
	}
	n.Name = s.Slice(at, end).Text()
	if s.Is(end, "as") {
		slot := &Slot{Field: formula.Field{Type: templates.Type()}}
		found := m.members(slot, end+1)
		if found == nil {
			m.expect(end+1, expectation{slot: slot})
			return n, m.failure(nil)
		}
		n.Template, end = longest(found).arg.Value, longest(found).end
	}
	n.Properties, err = b.Properties(s.From(m.separator(end)), stats)
	return n, err
}

func (m *matcher) isStat(at int, stats Sheet) bool { return m.members(stats.nameSlot(), at) != nil }

// newcomerCount reads the count before a name, if there is one. D20 is a name, and so is a number by itself.
func (m *matcher) newcomerCount(stats Sheet) reading {
	found := m.amount(0, false)
	if found == nil || found[0].end == len(m.Tokens) || m.Is(found[0].end, "as") {
		return reading{}
	}
	count := found[0]
	count.arg.Given = m.Tokens[0].startsWithDigit() || m.Tokens[0].isNegative() && !m.isStat(count.end, stats)
	if !count.arg.Given {
		return reading{}
	}
	return count
}

func (m *matcher) checkNameWord(at int, stats Sheet) error {
	token := m.Tokens[at]
	if token.Quoted || token.key == "," || token.key == "and" {
		return errors.New(`add takes one name at a time; if this is one name, put all of it in quotes, as in add "Bow and Arrow"`)
	}
	known := stats.Names.Names()
	for _, member := range stats.Names.Members {
		known = append(known, member.Aliases...)
	}
	near, ok := words.Misspelt(token.Text, known)
	if at+1 < len(m.Tokens) && !ok {
		near, ok = words.Misspelt(m.Slice(at, at+2).String(), slices.DeleteFunc(slices.Clone(known), func(name string) bool { return words.Spaced(name) == name }))
	}
	if !ok && m.amount(at+1, true) != nil && !token.isNumbering() && !token.startsWithDigit() && token.Text == token.key {
		// A lower-case word before a number is a stat far more often than it is part of a name.
		return fmt.Errorf("no stat called %s%s (if it is part of the name, put the name in quotes)", words.Clip(token.Text, 60), words.Suggest(token.Text, known))
	}
	if ok {
		return fmt.Errorf("no stat called %s; did you mean %s? (if it is part of the name, put the name in quotes)", token.Text, near)
	}
	return nil
}
