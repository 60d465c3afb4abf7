package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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

// A newcomerReader finds where the count, the name and the template end in what follows add.
type newcomerReader struct {
	*matcher
	stats     Sheet
	templates *formula.Set
}

// Newcomer reads what follows add. The name runs to the first "as" or stat; a later word of it that looks like a
// misspelt stat is refused, since it would otherwise become part of the name unnoticed.
func (b Binder) Newcomer(s Sentence, stats Sheet, templates *formula.Set) (n Newcomer, err error) {
	const mostTokens = 200 // each is tried as the start of the stats
	b.Everyday = b.Everyday && len(s.Tokens) <= mostTokens
	m := newcomerReader{&matcher{Binder: b, Sentence: s}, stats, templates}
	if b.Everyday {
		m.Sentence, err = m.withPlainCount()
		if err != nil {
			return n, err
		}
	}
	count := m.newcomerCount()
	name, end, err := m.newName(count.end)
	if err != nil {
		return n, err
	}
	n.Count, n.Name = count.arg, name.Text()
	if m.Is(end, "as") {
		slot := &Slot{Field: formula.Field{Type: templates.Type()}}
		found := m.members(slot, end+1)
		if found == nil {
			m.expect(end+1, expectation{slot: slot})
			return n, m.noSuchTemplate(end + 1)
		}
		n.Template, end = longest(found).arg.Value, longest(found).end
	}
	rest := m.From(m.separator(end))
	n.Properties, err = b.Properties(rest, stats)
	if err != nil && b.Everyday {
		n.Properties, err = b.Properties(rest.plainStats(), stats)
	}
	return n, err
}

func (m newcomerReader) newName(at int) (name Sentence, end int, err error) {
	if m.Everyday && m.Is(at, "a", "an") && m.Tokens[at].isLowerCase() && m.startsName(at+1) && !m.Tokens[at+1].startsWithDigit() {
		at++
	}
	for end = at + 1; !m.Tokens[at].Quoted && end < len(m.Tokens) && !m.Is(end, "as"); end++ {
		next := m.separator(end)
		if m.endsName(next) || m.startsEverydayStats(next) {
			break
		}
		err := m.checkNameWord(end)
		if err != nil {
			return name, end, err
		}
	}
	name = m.Slice(at, end)
	if m.Everyday {
		err = m.checkName(name)
	}
	return name, end, err
}

// endsName reports whether the stats start at a position. Names were typed before a game gained its later stats,
// so such a stat counts only if all that follows can be read, and such a flag never comes first.
func (m newcomerReader) endsName(at int) bool {
	return slices.ContainsFunc(m.members(m.stats.nameSlot(), at), func(r reading) bool {
		if !m.stats.isGained(m.Slice(at, r.end).Text()) {
			return true
		}
		_, err := m.Properties(m.From(at), m.stats)
		return err == nil && !m.stats.Slots[r.arg.Value.Index()].Type.Is(formula.Flag)
	})
}

// newcomerCount reads the count before a name, if there is one. D20 is a name, and so is a number by itself.
func (m newcomerReader) newcomerCount() reading {
	found := m.amount(0, false)
	if found == nil || found[0].end == len(m.Tokens) || m.Is(found[0].end, "as") {
		return reading{}
	}
	count := found[0]
	count.arg.Given = m.Tokens[0].startsWithDigit() || m.Tokens[0].isNegative() && !m.isStat(count.end, m.stats)
	if !count.arg.Given {
		return reading{}
	}
	return count
}

func (m newcomerReader) checkNameWord(at int) error {
	token := m.Tokens[at]
	if token.Quoted || token.key == "," || token.key == "and" {
		return errors.New(`add takes one name at a time; if this is one name, put all of it in quotes, as in add "Bow and Arrow"`)
	}
	if err := m.missingRow(m.Sentence, at); err != nil && (m.amount(at+1, true) != nil || m.amount(at+2, true) != nil) && token.isLowerCase() {
		return err
	}
	var known []string
	for i, member := range m.stats.Names.Members {
		known = append(known, m.stats.Slots[i].Name) // which for a row's stat is as it is typed
		known = append(known, member.Aliases...)
	}
	released := slices.DeleteFunc(slices.Clone(known), m.stats.isGained)
	near, ok := words.Misspelt(token.Text, released)
	if at+1 < len(m.Tokens) && !ok {
		near, ok = words.Misspelt(m.Slice(at, at+2).String(), slices.DeleteFunc(released, func(name string) bool { return words.Spaced(name) == name }))
	}
	if !ok && m.amount(at+1, true) != nil && !token.isNumbering() && !token.startsWithDigit() && token.Text == token.key {
		if m.isStat(at, m.stats) {
			_, err := m.Properties(m.From(at), m.stats)
			return err
		}
		// A lower-case word before a number is a stat far more often than it is part of a name.
		return fmt.Errorf("no stat called %s%s (if it is part of the name, put the name in quotes)", words.Clip(token.Text, 60), words.Suggest(token.Text, known))
	}
	if ok {
		return fmt.Errorf("no stat called %s; did you mean %s? (if it is part of the name, put the name in quotes)", token.Text, near)
	}
	return nil
}

// noSuchTemplate names the templates that have the typed words in them, which in a large bestiary say more than
// the nearest spelling does.
func (m newcomerReader) noSuchTemplate(at int) error {
	end := at
	for end < len(m.Tokens) && !m.isStat(end, m.stats) {
		end++
	}
	typed := m.Slice(at, end).Text()
	var holding []string
	for _, name := range m.templates.Names() {
		if strings.Contains(" "+words.Fold(name)+" ", " "+words.Fold(typed)+" ") {
			holding = append(holding, words.Spaced(name))
		}
	}
	if len(holding) < 2 {
		return m.failure(nil)
	}
	return fmt.Errorf("no template called %s; use %s", words.Clip(typed, 60), words.Or(holding))
}
