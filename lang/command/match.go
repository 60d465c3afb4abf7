package command

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// mostTries bounds the backtracking over one sentence.
const mostTries = 200_000

// A matcher tries every way to fit one sentence, and remembers what it wanted where it got furthest.
type matcher struct {
	Binder
	Sentence
	everyday bool // in the second reading
	// The attempt in hand.
	phrase    *Phrase
	args      []Arg
	guesses   int
	objection error
	implied   bool // its subject is whoever is acting

	tries    int
	whoAt    map[int][]reading // names are looked up once for each position
	found    []Binding
	furthest int
	wanted   []expectation
	onExpect func(at int, e expectation) // set while completing
}

// run tries the phrases as they are declared.
func (m *matcher) run(phrases []*Phrase) {
	for _, phrase := range phrases {
		if !phrase.isVariant {
			m.try(phrase)
		}
	}
}

func (m *matcher) begin(phrase *Phrase) {
	m.phrase = phrase
	m.args = append(m.args[:0], make([]Arg, len(phrase.Slots))...)
}

func (m *matcher) try(phrase *Phrase) {
	m.begin(phrase)
	m.match(phrase.parts, 0, func(at int) { m.finish(at, 0) })
}

// match fits parts from a position, and calls then with each position at which they can end.
func (m *matcher) match(parts []*part, at int, then func(at int)) {
	m.tries++
	if m.tries > mostTries {
		return
	}
	if len(parts) == 0 {
		then(at)
		return
	}
	first := parts[0]
	matchRest := func(at int) { m.match(parts[1:], at, then) }
	switch {
	case first.group != nil:
		m.matchGroup(first, at, matchRest)
		if !m.leadsRest(parts, at) {
			matchRest(at)
		}
	case first.slot >= 0:
		m.matchSlot(first.slot, at, matchRest)
	case first.choices != nil:
		for _, choice := range first.choices {
			m.match(choice, at, matchRest)
		}
	case first.sign != "":
		m.matchSign(first.sign, at, matchRest)
	case first.isDoer:
		m.matchDoer(at, matchRest)
	case m.Is(at, first.word):
		matchRest(at + 1)
	default:
		m.expect(at, expectation{word: first.word})
	}
	if m.everyday {
		m.matchEveryday(parts, at, then)
	}
}

// leadsRest reports whether an optional word is there before a slot that takes any words, such as the to of set.
func (m *matcher) leadsRest(parts []*part, at int) bool {
	if len(parts) < 2 || parts[1].group != nil || parts[1].slot < 0 || m.phrase.Slots[parts[1].slot].Mode != Rest {
		return false
	}
	return parts[0].isPreposition() && m.Is(at, parts[0].firstWord()) && at+1 < len(m.Tokens)
}

func (m *matcher) matchSlot(index, at int, then func(at int)) {
	slot := &m.phrase.Slots[index]
	readings := m.read(slot, at)
	completing := m.onExpect != nil
	if readings == nil || completing {
		m.expect(at, expectation{slot: slot})
	}
	guesses, objection := m.guesses, m.objection
	for _, r := range readings {
		if completing && (r.objection != nil || slot.Mode == Rest) { // nothing can follow the rest of the line
			continue
		}
		r.arg.Given, r.arg.Words = true, m.Slice(at, r.end)
		isDice := r.arg.Amounts != nil && r.arg.Amounts[0].Dice() > 0
		if m.phrase.Verb == Roll && m.phrase.isVariant && slot.Name == "n" && !isDice { // Ana rolls a 14 tells of a roll
			continue
		}
		if slot.Fixed && isDice {
			r.objection = fmt.Errorf("%s takes a fixed number, not dice", words.Spaced(slot.Name))
		}
		m.args[index] = r.arg
		m.guesses = guesses + r.guesses
		m.objection = cmp.Or(objection, r.objection)
		then(r.end)
	}
	m.args[index], m.guesses, m.objection = Arg{}, guesses, objection
}

func (m *matcher) matchGroup(g *part, at int, then func(at int)) {
	if g.slot >= 0 {
		m.args[g.slot] = Arg{Given: true, Value: formula.Bool(true)}
		defer func() { m.args[g.slot] = Arg{} }()
	}
	m.match(g.group, at, func(end int) {
		if end > at {
			then(end)
		}
	})
}

// finish fits the optional parts at the end, in any order; used has a bit for each that is taken.
func (m *matcher) finish(at int, used uint64) {
	switch {
	case at < len(m.Tokens):
		m.expect(at, expectation{})
	case m.objection != nil:
		m.expect(at, expectation{err: m.objection})
	case m.everyday && m.lacksCount():
		m.expect(at, expectation{err: errHowMany})
	case m.everyday && m.takesRollForHarm():
		m.expect(at, expectation{err: errRollOrHarm})
	default:
		m.found = append(m.found, Binding{Phrase: m.phrase.declared(), Args: slices.Clone(m.args), Implied: m.implied, rank: m.rank()})
	}
	if m.Is(at, ",") {
		at++
	}
	for i, g := range m.phrase.trailing {
		if used&(1<<i) == 0 {
			m.matchGroup(g, at, func(at int) { m.finish(at, used|1<<i) })
		}
	}
}

// rank is lower for a better fit: a subject that is named, then fewer guesses, then a phrase's own words before other
// verbs, and then a house rule's phrase before its game's and that before a built-in one.
func (m *matcher) rank() int {
	const perVariant, perGuess, withoutSubject = 3, 6, 1 << 28
	rank := perGuess * m.guesses
	switch {
	case m.phrase.Verb != "":
		rank += 2
	case !m.phrase.declared().OfHouseRule:
		rank++
	}
	if m.phrase.isVariant {
		rank += perVariant
	}
	if m.implied {
		rank += withoutSubject
	}
	return rank
}
