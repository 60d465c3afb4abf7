package suggest

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/effects"
)

// A pattern is a phrase of the ruleset, with what it takes to recognise it in any wording.
type pattern struct {
	*command.Phrase
	action  *model.Action // or nil for an answer
	effects func() *effects.Summary
	slots   []*slot
	// needs is the words that tell the phrase from its neighbours: long and rest. One of names will do for them, but not for
	// the nouns among them, which come after its verb and a value: spends 2 luck.
	needs, nouns []string
	names        [][]string
	// stems has all its words that are not little, even those that may be left out.
	stems []string
	// sign is -1 or 1 for an action that has - or + among its aliases.
	sign int
	// An answer is written between these.
	opening, closing string
}

// A slot is a place for a value.
type slot struct {
	command.Slot
	isOptional bool
	role       role
	// before is the word before it in the phrase, and labels the words beside it that say what the value is.
	before string
	labels []string
}

// A role is the part that a character plays in a phrase.
type role int

const (
	noRole role = iota
	doerRole
	targetRole
)

func (v *vocabulary) addPattern(phrase *command.Phrase, action *model.Action) *pattern {
	p := &pattern{Phrase: phrase, action: action, effects: sync.OnceValue(func() *effects.Summary { return effects.Of(v.Rules, action) })}
	elements, hasVerb, isPastVerb := phrase.Elements(), false, false
	for i, e := range elements {
		if e.Slot == nil && !english.Little.Has(e.Word) {
			p.stems = append(p.stems, english.Stem(e.Word))
			v.add(englishWord, e.Word)
		}
		switch {
		case e.Slot != nil:
			v.addSlot(p, elements, i)
			isPastVerb = hasVerb
		case e.Group != 0 || english.Little.Has(e.Word) && !english.Being.Has(e.Word) && !english.Particle.Has(e.Word):
		default:
			hasVerb = true
			isLight := english.Light.Has(english.Stem(e.Word)) || english.Light.Has(english.Singular(e.Word)) || english.Being.Has(e.Word)
			if !isLight || i+1 < len(elements) && english.Particle.Has(elements[i+1].Word) {
				p.needs = append(p.needs, e.Word)
			}
			if !isLight && (isPastVerb || len(p.needs) > 1 && i+1 < len(elements) && elements[i+1].Slot != nil && elements[i+1].Slot.Type.Numeric()) {
				p.nouns = append(p.nouns, e.Word)
			}
		}
	}
	v.add(gameWord, p.needs...)
	p.castRoles()
	if action != nil {
		v.addNames(p, action.About)
	}
	isBlow := p.slot(func(s *slot) bool { return s.role == targetRole }) != nil && p.slot(func(s *slot) bool { return s.Type.Numeric() }) != nil
	switch {
	case action != nil && action == v.Rules.Harms && isBlow:
		v.harms = cmp.Or(v.harms, p)
		v.harms.stems = slices.Concat(v.harms.stems, p.stems)
	case action != nil && action == v.Rules.Heals && isBlow:
		v.heals = cmp.Or(v.heals, p)
	default:
		v.patterns = append(v.patterns, p)
	}
	return p
}

func (v *vocabulary) addNames(p *pattern, about *model.About) {
	for _, name := range append([]string{about.Name, about.Label}, about.Aliases...) {
		keys := where(keysOf(name), func(key string) bool { return !english.Article.Has(key) })
		if len(keys) == 2 && english.Towards.Has(keys[1]) {
			keys = keys[:1] // swings his axe at
		}
		switch {
		case name == "-":
			p.sign = -1
		case name == "+":
			p.sign = 1
		case keys != nil:
			p.names = append(p.names, keys)
			v.add(gameWord, where(keys, func(key string) bool { return v.dictionary[english.Stem(key)].standing == unknownWord })...)
		}
	}
}

func (v *vocabulary) addSlot(p *pattern, elements []command.Element, at int) {
	e := elements[at]
	s := &slot{Slot: *e.Slot, isOptional: e.Group != 0, labels: slices.Collect(strings.FieldsSeq(e.Word))}
	for _, beside := range []int{at - 1, at + 1} {
		if beside < 0 || beside == len(elements) || elements[beside].Slot != nil || e.Group != 0 && elements[beside].Group != e.Group {
			continue
		}
		word := elements[beside].Word
		if beside < at {
			s.before = word
		}
		if word != "" && !english.Little.Has(word) && s.isOptional {
			s.labels = append(s.labels, word)
		}
	}
	if s.Mode != command.Rest || !s.isOptional {
		p.slots = append(p.slots, s)
		v.addSet(s.Type.Set)
		v.add(englishWord, s.labels...)
	}
}

// addAnswers makes patterns of the answers to the oldest question of each character.
func (v *vocabulary) addAnswers() {
	const most = 8
	var asked []int64
	for i, q := range v.State.OpenQuestions() {
		if slices.Contains(asked, q.Who) || len(asked) == most {
			continue
		}
		asked = append(asked, q.Who)
		choice := v.Reader.Program().ChoiceOf(q)
		for _, phrase := range choice.Phrases {
			p := v.addPattern(phrase, nil)
			p.opening = "choose "
			if i > 0 {
				p.closing = " for " + roster.Spelt(v.State.Name(q.Who))
			}
			v.addNames(p, choice.Answers[phrase.Owner].About)
		}
	}
}

// castRoles says who does it to whom: the one after from or by does it, or else the first of several.
func (p *pattern) castRoles() {
	cast := where(p.slots, func(s *slot) bool { return s.Type.Kind == formula.Character && (!s.isOptional || s.labels == nil) })
	cast = cast[:min(2, len(cast))]
	for _, s := range cast {
		s.role = targetRole
	}
	if len(cast) > 1 {
		cast[max(0, slices.IndexFunc(cast, func(s *slot) bool { return english.Source.Has(s.before) }))].role = doerRole
	}
}

// slot gives the first that passes a test, or nil.
func (p *pattern) slot(passes func(*slot) bool) *slot {
	if at := slices.IndexFunc(p.slots, passes); at >= 0 {
		return p.slots[at]
	}
	return nil
}

// kindSet is the table of the kinds of harm, for the pattern that harms, or nil.
func (p *pattern) kindSet() *formula.Set {
	if s := p.slot(func(s *slot) bool { return s.Type.Is(formula.Name) }); s != nil {
		return s.Type.Set
	}
	return nil
}

// kindIn gives the kind of harm that a chunk names, or that its row has in a cell, as a spell may. Otherwise it gives "".
func (p *pattern) kindIn(c *chunk) string {
	kinds := p.kindSet()
	if kinds == nil || c.isIn(kinds) {
		return c.in(kinds).text
	}
	for _, m := range where(c.meanings, func(m meaning) bool { return m.index >= 0 }) {
		for i, column := range m.set.Columns {
			if cell := m.set.Members[m.index].Cells[i]; column.Type == kinds.Type() && (m.set.Defaults == nil || !cell.Equal(m.set.Defaults[i])) && cell.N > 0 {
				return words.Spoken(kinds.NameOf(cell))
			}
		}
	}
	return ""
}

// moves reports whether the pattern is only some characters and a number, and its nouns are a stat's name.
func (p *pattern) moves(stat meaning) bool {
	needed := where(p.slots, func(s *slot) bool { return !s.isOptional })
	return len(needed) == 2 && p.slot(func(s *slot) bool { return s.role == targetRole }) != nil && needed[0].Type.Numeric() != needed[1].Type.Numeric() &&
		(strings.Join(p.nouns, " ") == stat.text || p.nouns == nil && p.effects().Stats[stat.index])
}
