package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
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

func (e expectation) wants(kind formula.Kind) bool { return e.slot != nil && e.slot.Type.Kind == kind }

// spelt is one of an expectation's choices as it must be typed.
func (e expectation) spelt(choice string) string {
	if e.wants(formula.Character) || strings.ContainsAny(choice, ";#") {
		return roster.Spelt(choice)
	}
	return choice
}

func (m *matcher) expect(at int, e expectation) {
	e.phrase = m.phrase
	if m.onExpect != nil {
		m.onExpect(at, e)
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
	case e.wants(formula.Character):
		return b.Roster.Names()
	case e.wants(formula.Flag):
		return []string{"true", "false"}
	case e.wants(formula.Name):
		set, shared := e.slot.Type.Set, b.Schema.SharedStats()
		for i, name := range set.Names(e.slot.Among...) {
			isAnyStat := set == b.Schema.Stats && e.slot.Among == nil
			switch {
			case isAnyStat && slices.Contains(shared, i): // a slot that wants those lists them
			case set == b.Schema.Stats:
				names = append(names, words.Spoken(name))
			default:
				names = append(names, words.Spaced(name))
			}
		}
	}
	return names
}

// A ChoiceError refuses a sentence that is well formed, and lists what could be typed in its place, likeliest first.
type ChoiceError struct {
	Reason string
	// Typed is the words of the line that each of Instead would replace. If it is empty, they replace the line.
	Typed   string
	Instead []string
	// IsEven is set if none of them is likelier than another.
	IsEven bool
}

func (e *ChoiceError) Error() string { return e.Reason }

// A mismatch is a sentence that fits no phrase, and what was wanted at the furthest position reached.
type mismatch struct {
	Binder
	Sentence
	furthest int
	wanted   []expectation
}

// failure words why none of the phrases fits.
func (m *matcher) failure(phrases []*Phrase) error {
	return mismatch{m.Binder, m.Sentence, m.furthest, m.wanted}.explain(phrases)
}

func (m mismatch) explain(phrases []*Phrase) error {
	for _, e := range m.wanted {
		if e.err != nil {
			return e.err
		}
	}
	if m.furthest == 0 {
		m.wanted = append(m.wanted, firstWords(phrases)...)
	}
	if m.furthest == len(m.Tokens) {
		return errors.New("something is missing" + m.usage())
	}
	if m.furthest > 0 && m.isPhraseWord(m.furthest) && !m.mayEnd() {
		return errors.New("something is missing before " + m.Tokens[m.furthest].Text + m.usage())
	}
	wantsStat := func(e expectation) bool { return e.wants(formula.Name) && e.slot.Type.Set == m.Schema.Stats }
	if err := m.missingRow(m.Sentence, m.furthest); err != nil && slices.ContainsFunc(m.wanted, wantsStat) {
		return err
	}
	if at := slices.IndexFunc(m.wanted, func(e expectation) bool { return wantsStat(e) && e.slot.Name == "kept_stat" }); at >= 0 {
		if _, isStat := m.Schema.Stats.Find(m.unknownWords()); isStat {
			return m.notA(m.wanted[at])
		}
	}
	e, typed, near, ok := m.nearest()
	if ok {
		return fmt.Errorf("%s; did you mean %s?", m.unknown(e, typed), e.spelt(near))
	}
	if m.furthest == 0 && len(phrases) > 1 && !m.looksLikeSubject() {
		return errors.New(m.unknown(expectation{}, m.Tokens[0].Text) + "; help lists the commands")
	}
	// The likeliest phrase is one whose own words come later: give banjo to Ash lacks an item, and not a character.
	goesOn := func(e expectation) bool {
		return e.phrase != nil && slices.ContainsFunc(m.Tokens[m.furthest+1:], func(t Token) bool { return slices.Contains(e.phrase.words, t.key) })
	}
	likeliest := slices.DeleteFunc(slices.Clone(m.wanted), func(e expectation) bool { return !goesOn(e) })
	for _, e := range slices.Concat(likeliest, m.wanted) {
		err := m.notA(e)
		if err != nil {
			return err
		}
	}
	return errors.New(words.Quote(m.From(m.furthest).String()) + " does not fit here" + m.usage())
}

// missingRow objects to a stat that is per row of a table, if one is named at a position without any of its rows.
func (b Binder) missingRow(s Sentence, at int) error {
	const mostWords = 4
	for end := min(len(s.Tokens), at+mostWords); end > at; end-- {
		if family := b.Schema.Family(s.Slice(at, end).Text()); family != nil {
			name, rows := words.Spaced(family.Name), family.Table.Names()
			hint := ""
			if end < len(s.Tokens) && !s.Tokens[end].startsWithDigit() {
				hint = words.Suggest(s.Tokens[end].Text, rows)
			}
			hint = cmp.Or(hint, "; say which, as in "+name+" "+rows[0])
			return fmt.Errorf("there is one %s for each %s%s", name, words.Spaced(family.Table.Name), words.Spaced(hint))
		}
	}
	return nil
}

// firstWords lists the words that a sentence can start with.
func firstWords(phrases []*Phrase) (wanted []expectation) {
	for _, p := range phrases {
		wanted = append(wanted, expectation{phrase: p, word: p.parts[0].word})
	}
	if slices.ContainsFunc(phrases, func(p *Phrase) bool { return p.Verb != "" }) {
		for _, word := range Keywords() {
			wanted = append(wanted, expectation{phrase: phrases[0], word: word})
		}
	}
	return wanted
}

// notA says that the words reached are not the value that was wanted, or is nil if they were hardly meant as one.
func (m mismatch) notA(e expectation) error {
	typed, token := m.unknownWords(), m.Tokens[m.furthest]
	switch {
	case e.slot != nil && e.slot.Name == "kept_stat":
		return errors.New(words.Quote(typed) + " is not a stat that the GM keeps by hand; any stat can be changed with set")
	case e.units, e.wants(formula.Name), e.wants(formula.Flag):
		choices := m.choices(e)
		if choices == nil {
			return errors.New(m.unknown(e, typed) + "; these rules have none")
		}
		return errors.New(m.unknown(e, typed) + "; use " + words.Or(choices))
	case e.wants(formula.Character):
		return m.Roster.Missing(typed)
	case e.slot == nil, m.mayEnd():
		return nil
	case e.wants(formula.Duration):
		return errors.New(words.Quote(typed) + " is not a duration; write something like 3 rounds or 1 hour 30 minutes")
	case e.wants(formula.Dice), e.slot.Type.Numeric() && (strings.ContainsFunc(token.Text, unicode.IsDigit) || !m.hasAlternative(e)):
		return fmt.Errorf("%w%s", dice.NotationError{Text: token.Text}, m.usage())
	}
	return nil
}

// hasAlternative reports whether a number could be left out for a word or a name, as in give [N] ITEM.
func (m mismatch) hasAlternative(number expectation) bool {
	optional := number.phrase != nil && !number.phrase.requires(number.slot.Name)
	return slices.ContainsFunc(m.wanted, func(e expectation) bool {
		return e.wants(formula.Name) || e.wants(formula.Character) || optional && e.word != "" && e.phrase == number.phrase
	})
}

func (m mismatch) mayEnd() bool {
	return slices.ContainsFunc(m.wanted, func(e expectation) bool { return e == expectation{phrase: e.phrase} })
}

// looksLikeSubject reports whether the sentence goes on as those do that start with a character.
func (m mismatch) looksLikeSubject() bool {
	return slices.ContainsFunc(m.wanted, func(e expectation) bool {
		return e.slot != nil && slices.ContainsFunc(m.Tokens[1:], func(t Token) bool { return t.key == e.phrase.Keyword() })
	})
}

// isPhraseWord reports whether a token is a word of one of the phrases that wanted a value.
func (m mismatch) isPhraseWord(at int) bool {
	return slices.ContainsFunc(m.wanted, func(e expectation) bool { return e.slot != nil && e.phrase != nil && m.Is(at, e.phrase.words...) })
}

// unknownWords is the run of tokens that nothing fitted, up to the next word that a phrase knows.
func (m mismatch) unknownWords() string {
	end := m.furthest + 1
	for end < min(len(m.Tokens), m.furthest+3) && m.separator(end) == end && !m.Tokens[end].startsWithDigit() && !m.isPhraseWord(end) {
		end++
	}
	return m.Slice(m.furthest, end).Text()
}

// nearest finds the wanted thing that the tokens most resemble: a misspelling first, and of those the longest.
func (m mismatch) nearest() (e expectation, typed, near string, ok bool) {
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
				all = append(all, name)
				owner[name] = e
			}
		}
	}
	for end := min(len(m.Tokens), m.furthest+4); end > m.furthest; end-- {
		typed = m.Slice(m.furthest, end).Text()
		near, ok = words.Misspelt(typed, all)
		endsWell := end == m.furthest+1 || !m.isPhraseWord(end-1)
		if ok && endsWell && len(strings.Fields(words.Fold(near))) >= m.Slice(m.furthest, end).countWords() {
			return owner[near], typed, near, true
		}
	}
	if m.furthest > 0 {
		typed = m.unknownWords()
	}
	near, ok = words.Nearest(typed, all)
	return owner[near], typed, near, ok
}

func (m mismatch) unknown(e expectation, typed string) string {
	typed = words.Clip(typed, 60)
	switch {
	case e.units:
		return "no unit of time called " + typed
	case e.wants(formula.Character):
		return "no character named " + typed
	case e.wants(formula.Name):
		return "no " + words.Spaced(e.slot.Type.Set.Name) + " called " + typed
	case e.slot == nil && m.furthest == 0:
		return "there is no command called " + words.Quote(typed)
	}
	return words.Quote(typed) + " does not fit here"
}

func (m mismatch) usage() string {
	var phrases []*Phrase
	for _, e := range m.wanted {
		phrases = append(phrases, e.phrase)
	}
	return usageOfPhrases(phrases)
}
