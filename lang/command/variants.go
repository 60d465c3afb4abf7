package command

import (
	"slices"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// verbs is the other words for one action.
type verbs struct {
	name    string
	orders  []string // hurt WHO 5
	reports []string // WHO loses 5
	signs   []string // WHO -5
	doer    *part
}

// AddVerbs lets an action's name and aliases stand for the verbs of its phrases, for a Binder that reads everyday
// wording. An alias such as "loses" or "is hit" follows a name, one such as "hurt" comes before it, and "-" or
// "+" joins a name to an amount.
func AddVerbs(phrases []*Phrase, name string, aliases []string) {
	for _, p := range phrases {
		p.variants = sync.OnceValue(func() []*Phrase { return p.withVerbs(verbsOf(phrases, name, aliases)) })
	}
}

func verbsOf(phrases []*Phrase, name string, aliases []string) verbs {
	v := verbs{name: words.Fold(name), doer: doerOf(phrases)}
	// With "{target} attacks for {n}", "attack Ana 5" must not make Ana the attacker.
	isDoneBySubject := func(p *Phrase) bool { return p.hasSubject() && english.DifferOnlyInNumber(p.parts[1].word, v.name) }
	if !slices.ContainsFunc(phrases, isDoneBySubject) {
		v.orders = append(v.orders, v.name)
	}
	for _, alias := range aliases {
		verb := words.Fold(alias)
		switch {
		case alias == "-" || alias == "+":
			v.signs = append(v.signs, alias)
		case verb == "":
		case english.IsSaidOfSubject(verb):
			v.reports = append(v.reports, verb)
		default:
			v.orders = append(v.orders, verb)
		}
	}
	return v
}

// withVerbs makes the variants of a phrase.
func (p *Phrase) withVerbs(v verbs) (variants []*Phrase) {
	start := 0
	if p.hasSubject() {
		start = 1
	}
	end := start
	for end < len(p.parts) && p.parts[end].word != "" && (end == start || !p.parts[end].isPreposition()) {
		end++
	}
	if end == start {
		return nil
	}
	rest := p.parts[end:]
	at := slices.IndexFunc(p.parts, p.isCharacter)
	inPlace := [][]*part{slices.Concat(p.parts[:start], oneOf(v.orders, v.reports), rest)}
	switch {
	case at < 0, slices.ContainsFunc(p.parts[at+1:], p.isCharacter):
		// It is not done to one character, so only its verb can change.
		return p.variantsOf(v, inPlace)
	case start == 1 && p.Slots[p.parts[0].slot].Mode != Several:
		// Its character is no target, but does it.
		return p.variantsOf(v, append(inPlace, p.signed(v, p.parts[:1], rest)...))
	case start == 0 && at > end && p.parts[at-1].isPreposition():
		rest = slices.Concat(p.parts[end:at-1], p.parts[at+1:])
	case start == 0 && at >= end:
		rest = slices.Concat(p.parts[end:at], p.parts[at+1:])
	}
	return p.variantsOf(v, p.shapes(v, p.parts[at:at+1], rest))
}

// shapes lists the ways to say that something is done to a target. rest is the phrase without verb and target.
func (p *Phrase) shapes(v verbs, target, rest []*part) (shapes [][]*part) {
	var links []string
	if len(rest) > 0 && rest[0].isPreposition() {
		links, rest = []string{rest[0].firstWord()}, rest[1:]
	}
	hasAmount := p.startsWithAmount(rest)
	if hasAmount {
		links = append(links, "for", "by")
	}
	linked := slices.Concat(optional(oneOf(links)), rest)
	order, doer := oneOf(v.orders), []*part{v.doer}
	shapes = append(shapes, slices.Concat(target, oneOf(v.reports), linked), slices.Concat(order, target, linked), slices.Concat(doer, order, target, linked))
	if !hasAmount {
		return shapes
	}
	amountFirst := slices.Concat(order, rest, oneOf([]string{"to", "on"}), target)
	shapes = append(shapes, amountFirst, slices.Concat(doer, amountFirst))
	return append(shapes, p.signed(v, target, rest)...)
}

func (p *Phrase) signed(v verbs, who, rest []*part) (shapes [][]*part) {
	if !p.startsWithAmount(rest) {
		return nil
	}
	for _, sign := range v.signs {
		shapes = append(shapes, slices.Concat(who, []*part{{sign: sign, slot: -1}}, rest))
	}
	return shapes
}

func (p *Phrase) startsWithAmount(parts []*part) bool {
	return len(parts) > 0 && parts[0].group == nil && parts[0].slot >= 0 && p.Slots[parts[0].slot].Type.Numeric()
}

// doerOf is the part for whoever does an action: the character that a phrase can name after from or by, if any.
func doerOf(phrases []*Phrase) *part {
	for _, p := range phrases {
		for _, g := range p.trailing {
			if len(g.group) == 2 && english.Source.Has(g.group[0].word) && p.isCharacter(g.group[1]) {
				return g.group[1]
			}
		}
	}
	return &part{isDoer: true, slot: -1}
}

func (p *Phrase) variantsOf(v verbs, shapes [][]*part) (variants []*Phrase) {
	for _, parts := range shapes {
		// A doer who is named first cannot be named again.
		isNamed := func(q *part) bool { return q.slot >= 0 && q.slot == parts[0].slot }
		trailing := slices.DeleteFunc(slices.Clone(p.trailing), func(g *part) bool { return slices.ContainsFunc(g.group, isNamed) })
		variants = append(variants, &Phrase{
			Text: p.Text, Slots: p.Slots, Owner: p.Owner, origin: p, isVariant: true,
			parts: v.withNouns(parts), trailing: v.withNouns(trailing), words: p.words,
		})
	}
	return variants
}

// withNouns lets the action's other names stand where an optional part is its name.
func (v verbs) withNouns(parts []*part) []*part {
	parts = slices.Clone(parts)
	for i, q := range parts {
		if len(q.group) == 1 && q.group[0].word == v.name && q.slot < 0 {
			parts[i] = optional(oneOf([]string{v.name}, v.orders))[0]
		}
	}
	return parts
}

// oneOf makes a part that is any of some folded words or runs of words. With none, nothing fits it.
func oneOf(lists ...[]string) []*part {
	choice := &part{slot: -1, choices: [][]*part{}}
	for _, text := range slices.Concat(lists...) {
		var run []*part
		for word := range strings.FieldsSeq(text) {
			run = append(run, &part{word: word, slot: -1})
		}
		choice.choices = append(choice.choices, run)
	}
	return []*part{choice}
}

func optional(parts []*part) []*part { return []*part{{slot: -1, group: parts}} }

func (p *Phrase) isCharacter(q *part) bool {
	return q.group == nil && q.slot >= 0 && p.Slots[q.slot].Type.Kind == formula.Character
}

// hasSubject reports whether a phrase starts with a character and a verb.
func (p *Phrase) hasSubject() bool {
	return len(p.parts) > 1 && p.isCharacter(p.parts[0]) && (p.parts[1].word != "" || p.parts[1].choices != nil)
}

// isSubject reports whether a slot is for whoever does what the phrase says. Several may, one after another.
func (p *Phrase) isSubject(slot *Slot) bool {
	p = p.declared()
	return p.hasSubject() && p.Verb != Delay && p.Slots[p.parts[0].slot].Name == slot.Name
}

// isPreposition reports whether a part is one such word, optional or not.
func (q *part) isPreposition() bool {
	return len(q.group) < 2 && english.Preposition.Has(q.firstWord())
}

func (q *part) isNoun() bool { return q.word != "" && !q.isPreposition() }

func (q *part) firstWord() string {
	if q.group != nil {
		return q.group[0].word
	}
	return q.word
}
