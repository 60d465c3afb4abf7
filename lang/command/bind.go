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
	// Everyday allows a second reading of a sentence that fits no phrase as it stands: with other verbs, numbers in
	// words, parts of names, or no subject.
	Everyday bool
	// Acting is the subject of a sentence that has none, or 0 if it is nobody's turn.
	Acting int64
}

// A Binding is a sentence fitted to a phrase, with an Arg for each of the phrase's slots.
type Binding struct {
	Phrase *Phrase
	Args   []Arg
	// Implied is set if the subject is the Binder's Acting, so that the binding holds for this turn only.
	Implied bool
	rank    int
}

// Arg is the argument in the slot of that name.
func (b *Binding) Arg(name string) Arg {
	if i := slices.IndexFunc(b.Phrase.Slots, func(s Slot) bool { return s.Name == name }); i >= 0 {
		return b.Args[i]
	}
	return Arg{}
}

// Bind fits a sentence to one of the phrases. Whole names beat prefixes and a ruleset's phrase beats a built-in
// one; if two readings still differ, the sentence is refused.
func (b Binder) Bind(s Sentence, phrases []*Phrase) (*Binding, error) {
	m := &matcher{Binder: b, Sentence: s}
	m.run(phrases)
	if m.found == nil && b.Everyday && m.tries <= mostTries {
		second := b.everydayMatcher(s)
		second.runEveryday(phrases)
		if second.found != nil || second.explainsBetter(m) {
			m = second
		}
	}
	switch {
	case m.tries > mostTries:
		return nil, errors.New("the sentence is over the limit of ways to read it; shorten it, or put names in quotes")
	case m.found == nil:
		return nil, m.failure(phrases)
	}
	fits := slices.DeleteFunc(slices.Clone(m.found), m.cutsStatShort)
	best := slices.MinFunc(fits, compareFits)
	for _, other := range fits {
		if compareFits(other, best) == 0 && !other.sameAs(best) {
			return nil, fmt.Errorf("this could mean %s or %s; put names in quotes, or say it another way", best.divided(), other.divided())
		}
	}
	return &best, nil
}

// cutsStatShort reports whether a reading of set takes the end of a stat's name for the start of a value, as in
// set Ana [con] [mod 3]. Only text could start so.
func (m *matcher) cutsStatShort(b Binding) bool {
	stat := b.Arg("stat")
	if b.Phrase.Verb != Set || !stat.Given || m.Schema.StatSigns[stat.Value.Index()].Type().Kind == formula.Text {
		return false
	}
	return slices.ContainsFunc(m.found, func(other Binding) bool {
		sameWho := other.Phrase == b.Phrase && other.Arg("who").Words.String() == b.Arg("who").Words.String()
		return sameWho && other.rank <= b.rank && len(other.Arg("stat").Words.Tokens) > len(stat.Words.Tokens)
	})
}

// compareFits puts the better reading first. Any words are text, so of one action's readings, that with a name which
// the rules know beats that which takes the name as text.
func compareFits(x, y Binding) int {
	if x.rank != y.rank || x.Phrase.Owner != y.Phrase.Owner || x.Phrase.Verb != "" || y.Phrase.Verb != "" {
		return x.rank - y.rank
	}
	return x.textCount() - y.textCount()
}

func (b *Binding) textCount() (count int) {
	for i, slot := range b.Phrase.Slots {
		if b.Args[i].Given && slot.Type.Is(formula.Text) {
			count++
		}
	}
	return count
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

func (b Binding) sameAs(o Binding) bool {
	if b.Phrase.Verb != o.Phrase.Verb || b.Phrase.Owner != o.Phrase.Owner {
		return false
	}
	for i, slot := range b.Phrase.Slots {
		x, y := b.Args[i], o.Arg(slot.Name)
		if x.Given != y.Given || x.Words.String() != y.Words.String() {
			return false
		}
	}
	return !slices.ContainsFunc(o.Phrase.Slots, func(s Slot) bool { return o.Arg(s.Name).Given && !b.Arg(s.Name).Given })
}

// divided shows how the sentence was divided: "heal [Dan] [2]".
func (b Binding) divided() string {
	given := func(slots []Slot) bool {
		return slices.ContainsFunc(slots, func(s Slot) bool { return b.Arg(s.Name).Given })
	}
	return b.Phrase.Spell(func(s Slot) string { return "[" + s.Name + ": " + b.Arg(s.Name).Words.Text() + "]" }, given)
}
