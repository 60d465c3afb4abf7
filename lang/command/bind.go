package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// A Binder reads sentences against a ruleset and the characters at the table.
type Binder struct {
	Schema *formula.Schema
	Roster *Roster
}

// A Binding is a sentence fitted to a phrase, with an Arg for each of the phrase's slots.
type Binding struct {
	Phrase *Phrase
	Args   []Arg
	rank   int
}

// Arg is the argument in the slot of that name.
func (b *Binding) Arg(name string) Arg {
	if i := slices.IndexFunc(b.Phrase.Slots, func(s Slot) bool { return s.Name == name }); i >= 0 {
		return b.Args[i]
	}
	return Arg{}
}

// mostTries bounds the backtracking over one sentence.
const mostTries = 200_000

// A matcher tries every way to fit one sentence, and remembers what it wanted where it got furthest.
type matcher struct {
	Binder
	Sentence
	phrase   *Phrase
	args     []Arg
	guesses  int
	tries    int
	people   map[int][]reading
	found    []Binding
	furthest int
	wanted   []expectation
	watch    func(at int, e expectation)
}

// Bind fits a sentence to one of the phrases. Whole names beat prefixes and a ruleset's phrase beats a built-in
// one; if two readings still differ, the sentence is refused.
func (b Binder) Bind(s Sentence, phrases []*Phrase) (*Binding, error) {
	m := &matcher{Binder: b, Sentence: s}
	m.run(phrases)
	switch {
	case m.tries > mostTries:
		return nil, errors.New("the sentence is over the limit of ways to read it; shorten it, or put names in quotes")
	case m.found == nil:
		return nil, m.failure(phrases)
	}
	best := slices.MinFunc(m.found, func(x, y Binding) int { return x.rank - y.rank })
	for _, other := range m.found {
		if other.rank == best.rank && !other.same(best) {
			return nil, fmt.Errorf("this could mean %s or %s; put names in quotes, or say it another way", best.reading(), other.reading())
		}
	}
	return &best, nil
}

// Value reads a whole sentence as the value of one slot.
func (b Binder) Value(slot Slot, s Sentence) (Arg, error) {
	if slot.Type.Is(formula.Text) {
		return Arg{Given: true, Words: s, Value: formula.String(s.Text())}, nil
	}
	bound, err := b.Bind(s, []*Phrase{{Slots: []Slot{slot}, parts: []*part{{}}}})
	if err != nil {
		return Arg{}, err
	}
	return bound.Args[0], nil
}

func (m *matcher) run(phrases []*Phrase) {
	for _, m.phrase = range phrases {
		m.args = append(m.args[:0], make([]Arg, len(m.phrase.Slots))...)
		m.match(m.phrase.parts, 0, func(at int) { m.finish(at, 0) })
	}
}

// match fits parts from a position, and calls then with each position at which they can end.
func (m *matcher) match(parts []*part, at int, then func(at int)) {
	if m.tries++; m.tries > mostTries {
		return
	}
	if len(parts) == 0 {
		then(at)
		return
	}
	switch first, rest := parts[0], parts[1:]; {
	case first.group != nil:
		m.group(first, at, func(at int) { m.match(rest, at, then) })
		m.match(rest, at, then)
	case first.slot < 0:
		if m.Is(at, first.word) {
			m.match(rest, at+1, then)
		} else {
			m.expect(at, expectation{word: first.word})
		}
	default:
		slot := &m.phrase.Slots[first.slot]
		readings := m.read(slot, at)
		if readings == nil || m.watch != nil {
			m.expect(at, expectation{slot: slot})
		}
		for _, r := range readings {
			r.arg.Given, r.arg.Words = true, m.Slice(at, r.end)
			m.args[first.slot], m.guesses = r.arg, m.guesses+r.guesses
			m.match(rest, r.end, then)
			m.args[first.slot], m.guesses = Arg{}, m.guesses-r.guesses
		}
	}
}

func (m *matcher) group(g *part, at int, then func(at int)) {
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
	if at == len(m.Tokens) {
		rank := 2 * m.guesses
		if m.phrase.Verb != "" {
			rank++
		}
		m.found = append(m.found, Binding{m.phrase, slices.Clone(m.args), rank})
	} else {
		m.expect(at, expectation{})
	}
	if m.Is(at, ",") {
		at++
	}
	for i, g := range m.phrase.extra {
		if used&(1<<i) == 0 {
			m.group(g, at, func(at int) { m.finish(at, used|1<<i) })
		}
	}
}

func (b Binding) same(o Binding) bool {
	if b.Phrase.Verb != o.Phrase.Verb || b.Phrase.Owner != o.Phrase.Owner {
		return false
	}
	for i, slot := range b.Phrase.Slots {
		if x, y := b.Args[i], o.Arg(slot.Name); x.Given != y.Given || x.Words.String() != y.Words.String() {
			return false
		}
	}
	return true
}

// reading shows how the sentence was divided: "heal [Dan] [2]".
func (b Binding) reading() string {
	given := func(slots []Slot) bool {
		return slices.ContainsFunc(slots, func(s Slot) bool { return b.Arg(s.Name).Given })
	}
	return b.Phrase.Spell(func(s Slot) string { return "[" + s.Name + ": " + b.Arg(s.Name).Words.Text() + "]" }, given)
}
