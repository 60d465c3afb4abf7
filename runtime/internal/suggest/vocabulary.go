package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/effects"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A vocabulary is all that a line at one table could speak of.
type vocabulary struct {
	*Table
	speller
	patterns []*pattern
	families []*family
	// party is the group of that name or, until there is one, those who have no number, if they are few.
	party     []int64
	terms     map[string][]term // by their first word
	sets      []*formula.Set
	summaries map[*model.Action]*effects.Summary
}

// sheetSets counts the sets that a vocabulary starts with: the stats, conditions and items.
const sheetSets = 3

// A term is some words that name a member of a set, or else are a keyword of a pattern.
type term struct {
	keys    []string
	set     *formula.Set
	pattern *pattern
	mention // what the words stand for
}

// A family is those who share a name but for its number. Most are one character, and a group is one too.
type family struct {
	name    string
	keys    []string
	members []relative
}

type relative struct {
	name   string
	number int64 // or -1
	who    []int64
}

func vocabularyOf(t *Table) *vocabulary {
	v := &vocabulary{Table: t, speller: speller{}, terms: map[string][]term{}, summaries: map[*model.Action]*effects.Summary{}}
	v.add(slices.Concat(english.Words(), command.Keywords())...)
	schema := t.Rules.Schema
	for _, unit := range schema.Units {
		v.add(unit.Name)
	}
	for _, set := range []*formula.Set{schema.Stats, schema.Conditions, schema.Items, t.Rules.TemplateNames} {
		v.addSet(set)
	}
	for _, stat := range t.Rules.Stats {
		v.addSet(stat.Type.Set)
	}
	for _, marker := range t.State.Roster.Coined.Markers {
		v.addName(schema.Conditions, marker, mention{text: roster.Spelt(marker), index: -1})
	}
	for _, thing := range t.State.Roster.Coined.Things {
		v.addName(schema.Items, thing, mention{text: roster.Spelt(thing), index: -1})
	}
	for _, phrase := range t.Rules.Phrases {
		if phrase.Verb != command.Choose {
			v.addPattern(phrase)
		}
	}
	v.addAnswers()
	v.addCharacters()
	return v
}

func (v *vocabulary) addTerm(t term) {
	if len(t.keys) > 0 {
		v.terms[t.keys[0]] = append(v.terms[t.keys[0]], t)
		v.add(t.keys...)
	}
}

func (v *vocabulary) addSet(set *formula.Set) {
	if set == nil || slices.Contains(v.sets, set) {
		return
	}
	v.sets = append(v.sets, set)
	for i, member := range set.Members {
		if set == v.Rules.Schema.Stats && v.Rules.Stats[i].Hidden || set == v.Rules.Schema.Conditions && v.Rules.Conditions[i].Hidden {
			continue
		}
		m := mention{text: words.Spoken(member.Name), index: i}
		for _, name := range append([]string{member.Name}, member.Aliases...) {
			v.addName(set, name, m)
		}
		if set == v.Rules.Schema.Stats {
			v.addName(set, v.Rules.Stats[i].Label, m)
		}
		if set == v.Rules.Schema.Conditions {
			m.sign = -1
			for _, opposite := range v.Rules.Conditions[i].Opposites {
				v.addTerm(term{keys: keysOf(opposite), set: set, mention: m})
			}
		}
	}
}

// addName learns a name. If it is on sheets and has several words, they may come swapped, alone or as initials.
func (v *vocabulary) addName(set *formula.Set, name string, m mention) {
	keys := keysOf(name)
	add := func(doubt cost, keys ...string) {
		m.doubt = doubt
		v.addTerm(term{keys: keys, set: set, mention: m})
	}
	add(0, keys...)
	schema := v.Rules.Schema
	if len(keys) < 2 || set != schema.Stats && set != schema.Conditions && set != schema.Items {
		return
	}
	if len(keys) == 2 && len(keys[0]) > 1 {
		add(slight, keys[1], keys[0])
	}
	if len(keys) == 2 && m.index < 0 {
		add(contracted, keys[0][:1]+keys[1][:1])
	}
	for _, key := range keys {
		if len(key) > 3 && !english.Knows(key) {
			add(partial, key)
		}
	}
}

// addCharacters sorts the characters and groups into families, and lets a condition's label stand for it.
func (v *vocabulary) addCharacters() {
	byName := map[string]*family{}
	add := func(name string, who []int64) (number int64) {
		stem := strings.TrimRight(name, "0123456789")
		number, err := strconv.ParseInt(name[len(stem):], 10, 48)
		if stem = strings.TrimRight(stem, " #"); err != nil || stem == "" {
			stem, number = name, -1
		}
		if byName[stem] == nil {
			byName[stem] = &family{name: stem, keys: keysOf(stem)}
			v.families = append(v.families, byName[stem])
			v.add(byName[stem].keys...)
		}
		byName[stem].members = append(byName[stem].members, relative{name, number, who})
		return number
	}
	for _, id := range v.State.Everyone() {
		if add(v.State.Name(id), []int64{id}) < 0 {
			v.party = append(v.party, id)
		}
		for _, held := range v.State.Character(id).Held {
			m := mention{text: words.Spoken(v.Rules.Conditions[held.Condition].Name), index: held.Condition}
			v.addName(v.Rules.Schema.Conditions, held.Label(), m)
		}
	}
	const largestParty = 8
	if len(v.party) > largestParty || len(v.party) == v.State.Roster.Len() {
		v.party = nil
	}
	for _, g := range v.State.Roster.Groups {
		add(g.Name, g.Members)
		if words.Fold(g.Name) == view.Party {
			v.party = g.Members
		}
	}
}

func (v *vocabulary) effectsOf(action *model.Action) *effects.Summary {
	if v.summaries[action] == nil {
		v.summaries[action] = effects.Of(v.Rules, action)
	}
	return v.summaries[action]
}

// A pattern is a phrase, with what it takes to recognise it in any wording.
type pattern struct {
	*command.Phrase
	action *model.Action // if it is the ruleset's
	slots  []*slot
	// needs is the words that tell the phrase from its neighbours: long and rest. A name of the command will do for them,
	// but not for the nouns among them, which come after its verb and a value: spends 2 luck.
	needs, nouns []string
	// sign is -1 or 1 for a command that takes away or adds.
	sign int
	// harms and heals are set for the actions that the game says do so.
	harms, heals bool
	// An answer is written between these.
	opening, closing string
}

// A slot is a place for a value.
type slot struct {
	command.Slot
	optional, isSubject bool
	role                role
	// before is the word before it in the phrase, and labels the words beside it that say what the value is.
	before string
	labels []string
}

var signs = map[command.Verb]int{
	command.Inflict: 1, command.Give: 1, command.Gain: 1, command.Clear: -1, command.Take: -1, command.Lose: -1, command.Spend: -1,
}

// unsaid is the cost of a built-in command when the line holds only what it is given: Zell blind.
var unsaid = map[command.Verb]cost{
	command.Add: unlikely, command.Set: noun, command.Inflict: doubtful, command.Give: unlikely, command.Use: noun,
	command.Wait: unlikely, command.Choose: doubtful, command.Roll: slight, command.UseFeature: doubtful,
}

func isLight(key string) bool {
	return slices.ContainsFunc(english.Light, func(verb string) bool { return verb[0] == key[0] && english.Stem(verb) == english.Stem(key) })
}

func (v *vocabulary) addPattern(phrase *command.Phrase) *pattern {
	p := &pattern{Phrase: phrase, sign: signs[phrase.Verb]}
	v.patterns = append(v.patterns, p)
	elements, hasVerb, isPastVerb := phrase.Elements(), false, false
	for i, e := range elements {
		switch {
		case e.Slot != nil:
			v.addSlot(p, elements, i)
			isPastVerb = hasVerb
		case english.Filler.Has(e.Word):
		case e.Group != 0:
			v.addKeyword(p, e.Word, tooFar, false)
		default:
			hasVerb = true
			v.addKeyword(p, e.Word, 0, false)
			if !isLight(e.Word) || phrase.Verb != "" || i+1 < len(elements) && english.Particles.Has(elements[i+1].Word) {
				p.needs = append(p.needs, e.Word)
			}
			isLabel := len(p.needs) > 1 && i+1 < len(elements) && elements[i+1].Slot != nil && elements[i+1].Slot.Type.Numeric()
			if (isPastVerb || isLabel) && !isLight(e.Word) && !english.Prepositions.Has(e.Word) {
				p.nouns = append(p.nouns, e.Word)
			}
		}
	}
	p.castRoles()
	wording := english.Wordings[string(phrase.Verb)]
	for doubt, class := range []english.Class{wording.Says, wording.Hints, wording.Beside} {
		for _, entry := range class {
			v.addKeyword(p, entry, []cost{0, light, tooFar}[doubt], doubt < 2)
		}
	}
	if phrase.Verb == "" {
		p.action = v.Rules.Actions[phrase.Owner]
		p.harms, p.heals = p.action == v.Rules.Harms, p.action == v.Rules.Heals
		v.addNames(p, p.action.About)
	}
	if phrase.Verb == command.Inflict || phrase.Verb == command.Clear {
		for _, c := range v.Rules.Conditions {
			for _, kind := range append([]string{c.Book}, c.Tags...) {
				v.addKeyword(p, kind, tooFar, false)
			}
		}
	}
	return p
}

// addKeyword learns some words that point to a pattern. doubt is the cost of going by them alone.
func (v *vocabulary) addKeyword(p *pattern, text string, doubt cost, isName bool) {
	keys := keysOf(text)
	if len(keys) == 2 && p.action != nil && english.Towards.Has(keys[1]) {
		keys = keys[:1] // swings his axe at
	}
	if len(keys) == 1 && isLight(keys[0]) {
		doubt = max(doubt, light)
	}
	if last := len(keys) - 1; last > 1 && p.action != nil {
		v.addTerm(term{keys: slices.Concat(keys[last:], keys[:last]), pattern: p, mention: mention{text: strings.Join(keys, " "), isName: isName}}) // success on a death save
	}
	v.addTerm(term{keys: keys, pattern: p, mention: mention{text: strings.Join(keys, " "), doubt: doubt, isName: isName}})
}

func (v *vocabulary) addNames(p *pattern, about *model.About) {
	names := append([]string{about.Name, about.Label}, about.Aliases...)
	switch {
	case p.action == nil:
	case p.harms, slices.Contains(names, "-"):
		p.sign, names = -1, append(names, "-")
	case p.heals, slices.Contains(names, "+"):
		p.sign, names = 1, append(names, "+")
	}
	for _, name := range names {
		v.addKeyword(p, name, 0, true)
	}
}

func (v *vocabulary) addSlot(p *pattern, elements []command.Element, at int) {
	e := elements[at]
	s := &slot{Slot: *e.Slot, optional: e.Group != 0, isSubject: at == 0}
	s.labels = append(s.labels, strings.Fields(e.Word)...)
	for _, beside := range []int{at - 1, at + 1} {
		if beside < 0 || beside == len(elements) || elements[beside].Slot != nil || e.Group != 0 && elements[beside].Group != e.Group {
			continue
		}
		word := elements[beside].Word
		if beside < at {
			s.before = word
		}
		if word == "by" && at > 1 && elements[at-2].Group == e.Group && e.Group != 0 {
			word = elements[at-2].Word // saved by
		}
		if word != "" && !english.Filler.Has(word) && !isLight(word) {
			s.labels = append(s.labels, word)
		}
	}
	if s.Mode != command.Rest || !s.optional {
		p.slots = append(p.slots, s)
		v.addSet(s.Type.Set)
		v.add(s.labels...)
	}
}

// addAnswers makes patterns of the answers to the oldest question of each character.
func (v *vocabulary) addAnswers() {
	const most = 8
	var asked []int64
	for i, q := range v.State.Questions {
		if slices.Contains(asked, q.Who) || len(asked) == most {
			continue
		}
		asked = append(asked, q.Who)
		choice := v.Rules.Choices[q.Choice]
		for _, phrase := range choice.Phrases {
			answer := *phrase
			answer.Verb = command.Choose
			p := v.addPattern(&answer)
			p.opening = "choose "
			if i > 0 {
				p.closing = " for " + roster.Spelt(v.State.Name(q.Who))
			}
			v.addNames(p, choice.Answers[phrase.Owner].About)
			v.addKeyword(p, "choose", 0, false)
			for _, key := range slices.Concat(keysOf(choice.Name), keysOf(v.State.Name(q.Who))) {
				v.addKeyword(p, key, doubtful, false)
			}
		}
	}
}

// castRoles says who does it to whom: the one after from or by does it, or else the first of several.
func (p *pattern) castRoles() {
	var cast []*slot
	for _, s := range p.slots {
		if s.Type.Kind == formula.Character && (!s.optional || s.labels == nil) {
			s.role = doneTo
			cast = append(cast, s)
		}
	}
	if len(cast) > 1 {
		cast[max(0, slices.IndexFunc(cast, func(s *slot) bool { return english.Source.Has(s.before) }))].role = doer
	}
}

func (p *pattern) has(test func(*slot) bool) bool { return slices.ContainsFunc(p.slots, test) }

func (p *pattern) needsDoer() bool {
	return p.has(func(s *slot) bool { return s.role == doer && !s.optional })
}

func (p *pattern) isOneOf(verbs ...command.Verb) bool { return slices.Contains(verbs, p.Verb) }

// opposes reports whether two commands move the same thing in opposite ways.
func (p *pattern) opposes(other *pattern) bool {
	takesSame := func(s *slot) bool {
		return s.Type.Set != nil && other.has(func(o *slot) bool { return o.Type.Set == s.Type.Set })
	}
	return p.sign*other.sign < 0 && (p.action != nil && other.action != nil && slices.Equal(p.nouns, other.nouns) || p.action == nil && p.has(takesSame))
}
