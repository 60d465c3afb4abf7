package command

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// This file is the second reading of a sentence, which is tried only if no phrase fits it as declared. It allows
// other forms of the same words, and nothing that needs a guess at what was meant.

func (b Binder) everydayMatcher(s Sentence) *matcher {
	return &matcher{Binder: b, Sentence: s, everyday: true}
}

// runEveryday tries each phrase and its variants, with a subject and without.
func (m *matcher) runEveryday(phrases []*Phrase) {
	m.Tokens = slices.Clone(m.Tokens) // matchSign changes them for a while
	for _, declared := range phrases {
		m.try(declared)
		m.tryWithoutSubject(declared)
		if declared.variants == nil {
			continue
		}
		for _, variant := range declared.variants() {
			m.try(variant)
			m.tryWithoutSubject(variant)
		}
	}
}

// tryWithoutSubject takes a sentence that starts with its verb to be about whoever is acting.
func (m *matcher) tryWithoutSubject(phrase *Phrase) {
	completing := m.onExpect != nil
	if !phrase.hasSubject() || completing && m.Acting == 0 {
		return
	}
	m.begin(phrase)
	m.args[phrase.parts[0].slot] = Arg{Given: true, last: []int64{m.Acting}}
	m.implied = true
	if m.Acting == 0 {
		m.objection = noSubjectError{phrase}
	}
	m.match(phrase.parts[1:], 0, func(at int) { m.finish(at, 0) })
	m.implied, m.objection = false, nil
}

type noSubjectError struct{ phrase *Phrase }

func (e noSubjectError) Error() string {
	return "it is nobody's turn, so say who" + usageOfPhrases([]*Phrase{e.phrase})
}

// matchEveryday fits the first of some parts in the ways that only the second reading has.
func (m *matcher) matchEveryday(parts []*part, at int, then func(at int)) {
	first := parts[0]
	switch {
	case first.group != nil:
	case first.slot >= 0:
		m.matchArticle(parts, at, then)
	case first.word != "":
		if m.isOtherForm(at, first.word) {
			m.match(parts[1:], at+1, then)
		}
		m.matchStatName(parts, at, then)
	}
}

// isOtherForm reports whether a token is a phrase's word in the singular or the plural. The first word of an order
// has one form, or "uses rope on Ana" would be both an order and a sentence about whoever is acting.
func (m *matcher) isOtherForm(at int, word string) bool {
	isOrder := at == 0 && !m.implied && m.phrase.origin == nil
	return at < len(m.Tokens) && !isOrder && english.DifferOnlyInNumber(m.Tokens[at].key, word)
}

// matchArticle reads "a" as 1, where the phrase goes on to say of what.
func (m *matcher) matchArticle(parts []*part, at int, then func(at int)) {
	index := parts[0].slot
	if !m.Is(at, "a", "an") || !m.phrase.Slots[index].Type.Numeric() || len(parts) < 2 || !parts[1].isNoun() {
		return
	}
	one := numberReading(1, at+1).arg
	one.Given, one.Words = true, m.Slice(at, at+1)
	m.args[index] = one
	m.match(parts[1:], at+1, then)
	m.args[index] = Arg{}
}

// matchStatName lets any name of a stat stand where a phrase has one of them.
func (m *matcher) matchStatName(parts []*part, at int, then func(at int)) {
	if at == 0 || at == len(m.Tokens) {
		return
	}
	name := ""
	for size := 1; size <= len(parts) && parts[size-1].word != ""; size++ {
		name = strings.TrimSpace(name + " " + parts[size-1].word)
		stat, isStat := m.Schema.Stats.Find(name)
		if !isStat {
			continue
		}
		for end, typed := range m.nameRuns(at, false) {
			if isNameOf(m.Schema.Stats.Members[stat], words.Fold(typed)) {
				m.match(parts[size:], end, then)
			}
		}
	}
}

func isNameOf(member formula.Member, typed string) bool {
	fits := func(name string) bool {
		return words.Fold(name) == typed || english.DifferOnlyInNumber(words.Fold(name), typed)
	}
	return fits(member.Name) || slices.ContainsFunc(member.Aliases, fits)
}

var (
	errSum        = errors.New("a sign goes before one number or one roll; write the total")
	errRollOrHarm = errors.New("that looks like a roll or a bonus to one; if it is the amount, put for before it")
	errHowMany    = errors.New("say how many, after the whole name")
)

// matchSign fits a + or a -, which may be joined to what follows. All of -2d6+3 is then the amount.
func (m *matcher) matchSign(sign string, at int, then func(at int)) {
	if at == len(m.Tokens) || m.Tokens[at].Quoted {
		return
	}
	signed := m.Tokens[at]
	first, size := utf8.DecodeRuneInString(signed.Text)
	if string(first) != sign && (sign != "-" || first != '−' && first != '–') {
		return
	}
	next := at + 1
	if size < len(signed.Text) {
		m.Tokens[at], next = readToken(m.line, signed.from+size), at
	}
	amount := m.Slice(next, m.plainEnd(next)).String()
	if strings.ContainsAny(amount, "+-−–") && !strings.ContainsAny(amount, "dD") {
		m.expect(next, expectation{err: errSum})
	} else {
		then(next)
	}
	m.Tokens[at] = signed
}

// matchDoer fits a character whom the action has no use for, as Ana in "Ana heals Bo 5".
func (m *matcher) matchDoer(at int, then func(at int)) {
	guesses := m.guesses
	for _, r := range m.who(at) {
		m.guesses = guesses + r.guesses
		then(r.end)
	}
	m.guesses = guesses
}

// lacksCount reports whether a variant has read an item in the plural, and no count. In "give Wolf 2 ropes", the 2
// cannot be both.
func (m *matcher) lacksCount() bool {
	bound := Binding{Phrase: m.phrase, Args: m.args}
	if !m.phrase.isVariant || m.phrase.Verb == "" || !bound.Arg("item").Given || bound.Arg("n").Given {
		return false
	}
	typed := bound.Arg("item").Words
	item, singular := m.Schema.Items.Find(strings.TrimSuffix(strings.ToLower(typed.Text()), "s"))
	return singular && strings.HasSuffix(typed.Tokens[len(typed.Tokens)-1].key, "s") && item == bound.Arg("item").Value.Index()
}

var rollOrBonus = words.Pattern(`(?i)^(\+|1?d(20|100|%)\b)`)

// takesRollForHarm reports whether a verb of a harmful action has been given +7 or d20+5 right after its target.
func (m *matcher) takesRollForHarm() bool {
	harms := m.phrase.origin != nil && slices.ContainsFunc(m.phrase.origin.variants(), func(v *Phrase) bool {
		return len(v.parts) > 1 && v.parts[1].sign == "-"
	})
	return harms && slices.ContainsFunc(m.args, func(amount Arg) bool {
		isTarget := func(who Arg) bool {
			return who.last != nil && who.Words.Tokens != nil && who.Words.Start()+len(who.Words.String())+1 == amount.Words.Start()
		}
		return amount.Amounts != nil && rollOrBonus().MatchString(amount.Words.String()) && slices.ContainsFunc(m.args, isTarget)
	})
}

// explainsBetter reports whether the second reading of a sentence came nearer to it than the first.
func (m *matcher) explainsBetter(first *matcher) bool {
	hasReason := func(e expectation) bool { return e.err != nil }
	if m.furthest == first.furthest {
		return !slices.ContainsFunc(first.wanted, hasReason) && (slices.ContainsFunc(m.wanted, hasReason) || m.isNearMiss() && !first.isNearMiss())
	}
	return m.furthest > first.furthest
}

// isNearMiss reports whether the word at which a reading stopped resembles one that it wanted.
func (m *matcher) isNearMiss() bool {
	if m.furthest == 0 || m.furthest == len(m.Tokens) {
		return false
	}
	_, _, _, ok := mismatch{m.Binder, m.Sentence, m.furthest, m.wanted}.nearest()
	return ok
}
