package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// An expectation is what a phrase wanted at a position: a word, a slot's value, a unit of time, or the end of
// the sentence if none of these. With err, the tokens were of the right sort and wrong all the same.
type expectation struct {
	phrase *Phrase
	word   string
	slot   *Slot
	units  bool
	err    error
}

func (m *matcher) expect(at int, e expectation) {
	e.phrase = m.phrase
	if m.watch != nil {
		m.watch(at, e)
	}
	if at > m.furthest {
		m.furthest, m.wanted = at, m.wanted[:0]
	}
	// At the start every phrase wants its first word; failure lists those without help.
	if at == m.furthest && (at > 0 || e.word == "") {
		m.wanted = append(m.wanted, e)
	}
}

// choices lists what would have met an expectation.
func (b Binder) choices(e expectation) (names []string) {
	switch {
	case e.word != "":
		return []string{e.word}
	case e.units:
		return b.Schema.UnitNames()
	case e.slot == nil:
		return nil
	case e.slot.Type.Kind == formula.Character:
		return b.Roster.Names()
	case e.slot.Type.Kind == formula.Flag:
		return []string{"true", "false"}
	case e.slot.Type.Kind == formula.Name:
		for _, name := range e.slot.Type.Set.Names(e.slot.Among...) {
			names = append(names, words.Spaced(name))
		}
	}
	return names
}

// failure words why no phrase fits, from what was wanted at the furthest position reached.
func (m *matcher) failure(phrases []*Phrase) error {
	if i := slices.IndexFunc(m.wanted, func(e expectation) bool { return e.err != nil }); i >= 0 {
		return m.wanted[i].err
	}
	if m.furthest == 0 {
		for _, p := range phrases {
			m.wanted = append(m.wanted, expectation{phrase: p, word: p.parts[0].word})
		}
		if slices.ContainsFunc(phrases, func(p *Phrase) bool { return p.Verb != "" }) {
			for _, word := range Keywords() {
				m.wanted = append(m.wanted, expectation{phrase: phrases[0], word: word})
			}
		}
	}
	if m.furthest == len(m.Tokens) {
		return errors.New("something is missing" + m.usage())
	} else if m.furthest > 0 && m.isPhraseWord(m.furthest) && !m.mayEnd() {
		return errors.New("something is missing before " + m.Tokens[m.furthest].Text + m.usage())
	}
	if e, typed, near, ok := m.nearest(); ok {
		return fmt.Errorf("%s; did you mean %s?", m.unknown(e, typed), near)
	}
	typed := m.stranger()
	if m.furthest == 0 && len(phrases) > 1 && !m.looksLikeSubject() {
		return errors.New(m.unknown(expectation{}, m.Tokens[0].Text) + "; help lists the commands")
	}
	for _, e := range m.wanted {
		switch {
		case e.units, e.slot != nil && (e.slot.Type.Kind == formula.Name || e.slot.Type.Kind == formula.Flag):
			if choices := m.choices(e); choices != nil {
				return errors.New(m.unknown(e, typed) + "; use " + words.Or(choices))
			}
			return errors.New(m.unknown(e, typed) + "; these rules have none")
		case e.slot == nil:
		case e.slot.Type.Kind == formula.Character:
			return m.Roster.Missing(typed)
		case e.slot.Type.Kind == formula.Duration && !m.mayEnd():
			return errors.New(words.Quote(typed) + " is not a duration; write something like 3 rounds or 1 hour 30 minutes")
		case e.slot.Type.Numeric() && !m.mayEnd():
			return fmt.Errorf("%w%s", dice.NotationError{Text: m.Tokens[m.furthest].Text}, m.usage())
		}
	}
	return errors.New(words.Quote(m.From(m.furthest).String()) + " does not fit here" + m.usage())
}

func (m *matcher) mayEnd() bool {
	return slices.ContainsFunc(m.wanted, func(e expectation) bool { return e == expectation{phrase: e.phrase} })
}

// looksLikeSubject reports whether the sentence goes on as those do that start with a character.
func (m *matcher) looksLikeSubject() bool {
	return slices.ContainsFunc(m.wanted, func(e expectation) bool {
		return e.slot != nil && slices.ContainsFunc(m.Tokens[1:], func(t Token) bool { return t.key == e.phrase.Keyword() })
	})
}

// isPhraseWord reports whether a token is a word of one of the phrases that wanted a value.
func (m *matcher) isPhraseWord(at int) bool {
	return slices.ContainsFunc(m.wanted, func(e expectation) bool { return e.slot != nil && e.phrase != nil && m.Is(at, e.phrase.words...) })
}

// stranger is the run of tokens that nothing fitted, up to the next word that a phrase knows.
func (m *matcher) stranger() string {
	end := m.furthest + 1
	for end < min(len(m.Tokens), m.furthest+3) && m.separator(end) == end && !isDigit((m.Tokens[end].Text + " ")[0]) && !m.isPhraseWord(end) {
		end++
	}
	return m.Slice(m.furthest, end).Text()
}

// nearest finds the wanted thing that the tokens most resemble: a slip first, and of those the longest.
func (m *matcher) nearest() (e expectation, typed, near string, ok bool) {
	var all []string
	owner, seen := map[string]expectation{}, map[formula.Type]bool{}
	for _, e := range m.wanted {
		if e.slot != nil {
			if seen[e.slot.Type] {
				continue
			}
			seen[e.slot.Type] = true
		}
		for _, name := range m.choices(e) {
			if _, taken := owner[name]; !taken {
				all, owner[name] = append(all, name), e
			}
		}
	}
	for end := min(len(m.Tokens), m.furthest+4); end > m.furthest; end-- {
		typed = m.Slice(m.furthest, end).Text()
		if near, ok = words.Misspelt(typed, all); ok && (end == m.furthest+1 || !m.isPhraseWord(end-1)) && strings.Count(words.Fold(near), " ") >= end-m.furthest-1 {
			return owner[near], typed, near, true
		}
	}
	if m.furthest > 0 {
		typed = m.stranger()
	}
	near, ok = words.Nearest(typed, all)
	return owner[near], typed, near, ok
}

func (m *matcher) unknown(e expectation, typed string) string {
	typed = words.Clip(typed, 60)
	switch {
	case e.units:
		return "no unit of time called " + typed
	case e.slot != nil && e.slot.Type.Kind == formula.Character:
		return "no character named " + typed
	case e.slot != nil && e.slot.Type.Kind == formula.Name:
		return "no " + words.Spaced(e.slot.Type.Set.Name) + " called " + typed
	case e.slot == nil && m.furthest == 0:
		return "there is no command called " + words.Quote(typed)
	}
	return words.Quote(typed) + " does not fit here"
}

func (m *matcher) usage() string {
	var usages []string
	for _, e := range m.wanted {
		if e.phrase != nil && e.phrase.Text != "" && !slices.Contains(usages, e.phrase.Usage()) {
			usages = append(usages, e.phrase.Usage())
		}
	}
	switch {
	case usages == nil:
		return ""
	case len(usages) > 4:
		return "; help lists the commands"
	}
	return "; write " + strings.Join(usages, ", or ")
}
