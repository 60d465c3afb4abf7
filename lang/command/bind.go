package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
)

// A Binder reads sentences against a ruleset and the characters at the table.
type Binder struct {
	Schema *formula.Schema
	Roster *roster.Roster
	// Everyday allows a second reading of a sentence that fits no phrase as it stands: with other verbs, numbers in
	// words, parts of names, or no subject.
	Everyday bool
	// Acting is the subject of a sentence that has none, or 0 if it is nobody's turn.
	Acting int64
}

// NewBinder makes a Binder for the characters in a roster, which reads phrases only as they are declared.
func NewBinder(schema *formula.Schema, names *roster.Roster) Binder {
	return Binder{Schema: schema, Roster: names}
}

// A Binding is a sentence fitted to a phrase, with an Arg for each of the phrase's slots.
type Binding struct {
	Phrase   *Phrase
	Args     []Arg
	Sentence Sentence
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

// BySubject gives a binding for each character in the subject, as in Rat 1 and Rat 2 strike Bo, or else just b.
func (b *Binding) BySubject() (each []*Binding) {
	at := b.Phrase.parts[0].slot
	if !b.Phrase.hasSubject() || b.Phrase.Slots[at].Mode == Several || b.Phrase.Slots[at].Type.List || len(b.Args[at].first)+len(b.Args[at].last) < 2 {
		return []*Binding{b}
	}
	for _, id := range b.Args[at].Who() {
		one := *b
		one.Args = slices.Clone(b.Args)
		one.Args[at].first, one.Args[at].last = nil, []int64{id}
		each = append(each, &one)
	}
	return each
}

// Bind fits a sentence to one of the phrases. Whole names beat prefixes, and then a house rule's phrase beats its
// game's, which beats a built-in one. If two readings still differ, the sentence is refused.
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
			reason := fmt.Sprintf("this could mean %s or %s; put names in quotes, or say it another way", best.divided(), other.divided())
			return nil, &ChoiceError{Reason: reason, Typed: s.String(), Instead: []string{best.quoted(), other.quoted()}, IsEven: true}
		}
	}
	best.Sentence = s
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

// compareFits puts the better reading first. Of two built-in commands, that is the one that takes a word for a name:
// the rules may have a condition called notes. Any words are text, so of one action's readings, it is the one with a
// name that the rules know.
func compareFits(x, y Binding) int {
	switch {
	case x.rank != y.rank:
		return cmp.Compare(x.rank, y.rank)
	case x.Phrase.Verb == Use && y.Phrase.Verb == UseFeature: // what the user has will tell
		return -1
	case x.Phrase.Verb == UseFeature && y.Phrase.Verb == Use:
		return 1
	case x.Phrase.Verb != y.Phrase.Verb:
		isAny := func(Slot) bool { return true }
		return y.countGiven(isAny) - x.countGiven(isAny)
	case x.Phrase.Verb == "" && x.Phrase.Owner == y.Phrase.Owner:
		isText := func(s Slot) bool { return s.Type.Is(formula.Text) }
		return x.countGiven(isText) - y.countGiven(isText)
	}
	return 0
}

func (b *Binding) countGiven(counts func(Slot) bool) (count int) {
	for i, slot := range b.Phrase.Slots {
		if b.Args[i].Given && counts(slot) {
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
	return b.Phrase.Spell(func(s Slot) string { return "[" + s.Name + ": " + b.Arg(s.Name).Words.Text() + "]" }, b.givesAny)
}

// quoted spells the sentence in its phrase's own words, with each character's name in quotes.
func (b Binding) quoted() string {
	return b.Phrase.Spell(func(s Slot) string {
		arg := b.Arg(s.Name)
		if len(arg.Who()) == 1 {
			return `"` + arg.Words.Text() + `"`
		}
		return arg.Words.String()
	}, b.givesAny)
}

func (b Binding) givesAny(slots []Slot) bool {
	return slices.ContainsFunc(slots, func(s Slot) bool { return b.Arg(s.Name).Given })
}

// Scores reads what follows initiative: Mira 17, Goblin * 12.5. Each binding has the slots who and decimal.
func (b Binder) Scores(s Sentence) (scores []*Binding, err error) {
	phrase, err := NewPhrase("{who} {decimal}", []Slot{several("who"), builtinSlot("decimal", nil)})
	if err != nil {
		return nil, err
	}
	for from := 0; ; {
		score, end, err := b.firstScore(s.From(from), []*Phrase{phrase})
		if err != nil {
			return scores, err
		}
		scores = append(scores, score)
		from = s.separator(from + end)
		if from == len(s.Tokens) {
			return scores, nil
		}
	}
}

// longestScore is how many tokens are tried as one WHO and its number before a mistake is reported.
const longestScore = 100

// firstScore reads up to the first number that a separator follows and that does not just end a name, as the 1
// does in Soldier 1, Soldier 2 15.
func (b Binder) firstScore(s Sentence, phrases []*Phrase) (score *Binding, end int, err error) {
	for end = 1; end < len(s.Tokens); end++ {
		if !s.Is(end, ",", "and") || !s.mayEndAmount(end-1) {
			continue
		}
		score, err = b.Bind(s.Slice(0, end), phrases)
		if err == nil || end >= longestScore {
			return score, end, err
		}
	}
	score, err = b.Bind(s, phrases)
	return score, len(s.Tokens), err
}
