package suggest

import (
	"maps"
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
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A vocabulary is all that a line at one table could speak of.
type vocabulary struct {
	*Table
	dictionary
	// terms has what some words may mean, by their stems.
	terms    map[string][]meaning
	sets     []*formula.Set
	patterns []*pattern
	families []*family
	// party is the group of that name or, until there is one, those who have no number, if they are few.
	party []int64
	// harms and heals are the plainest phrases of the actions that the game says do so, or nil.
	harms, heals *pattern
	// ownRows has the names of the rows that are only on a sheet, such as its attacks.
	ownRows map[string]bool
	money   meaning
	tried   map[string]tried
}

// A meaning is a member of a set that some words may name.
type meaning struct {
	set   *formula.Set
	index int    // or -1 for a marker or a thing
	text  string // as a command spells it
	// isOpposite is set for words that say that a condition is gone, and isPart for one word of a longer name.
	isOpposite, isPart bool
	// family is set in place of index for the name of some stats that a rank or a row tells apart.
	family *formula.Family
}

// longestTerm is the most words in a name that is looked for.
const longestTerm = 5

// everydayEnglish has the classes of the lexicon's entries by their stems, and a dictionary of their words.
var everydayEnglish = sync.OnceValues(func() (map[string][]english.Class, dictionary) {
	classes, known := map[string][]english.Class{}, dictionary{}
	for class, entries := range english.Classes() {
		for _, entry := range entries {
			if class == english.Ordinary || class == english.Alike {
				break
			}
			keys := strings.Fields(entry)
			stems := termOf(keys)
			classes[stems] = append(classes[stems], class)
			if len(keys) > 1 || class == english.Common || class == english.Open || class == english.Verb || class == english.Supposing {
				known.add(storyWord, keys...)
			} else {
				known.add(englishWord, keys...)
			}
		}
	}
	for unit := range english.Units {
		known.add(storyWord, unit)
	}
	return classes, known
})

// ordinaryStems has the ordinary words by their stems. It is kept out of the dictionary, since that is searched for each slip.
var ordinaryStems = sync.OnceValue(func() map[string]string {
	stems := map[string]string{}
	for _, word := range english.Classes()[english.Ordinary] {
		stems[english.Stem(word)] = word
	}
	return stems
})

// termOf is how some words are looked up: by their stems, and without any "the" inside them.
func termOf(keys []string) string {
	return strings.ReplaceAll(strings.Join(stemsOf(keys), " "), " the ", " ")
}

func vocabularyOf(t *Table) *vocabulary {
	_, known := everydayEnglish()
	v := &vocabulary{Table: t, dictionary: maps.Clone(known), terms: map[string][]meaning{}, ownRows: map[string]bool{}, tried: map[string]tried{}}
	schema := t.Rules.Schema
	v.add(englishWord, command.Keywords()...)
	for _, unit := range schema.Units {
		v.add(englishWord, unit.Name)
		v.add(storyWord, unit.Aliases...)
	}
	for _, set := range []*formula.Set{schema.Stats, schema.Conditions, schema.Items, schema.Features, t.Rules.TemplateNames} {
		v.addSet(set)
	}
	for i, stat := range t.Rules.Stats {
		v.addSet(stat.Type.Set)
		if stat.Type.List && stat.Type.Set != nil && stat.Type.Set.Open {
			v.addOwnRows(i)
		}
	}
	for _, marker := range t.State.Roster.Coined.Markers {
		v.addName(marker, meaning{set: schema.Conditions, text: roster.Spelt(marker), index: -1}, true)
	}
	for _, thing := range t.State.Roster.Coined.Things {
		v.addName(thing, meaning{set: schema.Items, text: roster.Spelt(thing), index: -1}, true)
	}
	for _, phrase := range t.Rules.Phrases {
		if phrase.Verb == "" {
			v.addPattern(phrase, t.Rules.Actions[phrase.Owner])
		} else {
			v.add(englishWord, strings.Fields(string(phrase.Verb))...)
		}
	}
	v.addMoney()
	v.addAnswers()
	v.addCharacters()
	return v
}

func (v *vocabulary) addSet(set *formula.Set) {
	if set == nil || slices.Contains(v.sets, set) {
		return
	}
	v.sets = append(v.sets, set)
	schema := v.Rules.Schema
	for i, member := range set.Members {
		m, names := meaning{set: set, text: words.Spoken(member.Name), index: i}, append([]string{member.Name}, member.Aliases...)
		switch set {
		case schema.Stats:
			stat := v.Rules.Stats[i]
			if stat.Hidden {
				continue
			}
			names = append(names, stat.Label)
			if stat.Family != nil && !stat.IsMaximum { // the row is found apart, since it may come anywhere
				v.addName(stat.Family.Name, meaning{set: set, index: i, family: stat.Family}, false)
				continue
			}
		case schema.Conditions:
			if v.Rules.Conditions[i].Hidden {
				continue
			}
			v.addOpposites(m)
			names = append(names, v.otherNamesOf(member.Name)...)
		case schema.Features:
			if !slices.ContainsFunc(v.State.Everyone(), func(id int64) bool { return v.State.Character(id).FindFeature(i) >= 0 }) {
				continue
			}
		}
		for _, name := range names {
			v.addName(name, m, set == schema.Items || set == schema.Features)
		}
	}
}

// otherNamesOf gives the everyday names of a condition, but for any that the game has a use for.
func (v *vocabulary) otherNamesOf(condition string) (names []string) {
	for _, entry := range english.Classes()[english.Alike] {
		if alike := strings.Split(entry, "/"); slices.Contains(alike, words.Spaced(condition)) {
			names = append(names, alike...)
		}
	}
	return where(names, func(name string) bool {
		_, isTaken := v.Rules.Schema.Conditions.Find(name)
		return !isTaken
	})
}

// addOpposites learns the words that end a condition: the game's own and, if anyone has it, those of English.
func (v *vocabulary) addOpposites(condition meaning) {
	declared := v.Rules.Conditions[condition.index]
	opposites := slices.Clone(declared.Opposites)
	for text, ended := range english.Opposites() {
		if slices.Contains(stemsOf(strings.Split(ended, "/")), english.Stem(declared.Name)) && v.holders(condition) != nil {
			opposites = append(opposites, text)
		}
	}
	condition.isOpposite = true
	for _, opposite := range opposites {
		v.addName(opposite, condition, false)
	}
}

// addMoney finds what is paid with at this table, and lets the general words for money stand for it.
func (v *vocabulary) addMoney() {
	for _, word := range english.Classes()[english.Money] {
		for _, m := range v.terms[english.Stem(word)] {
			if v.money.set == nil && !m.isPart && (m.set == v.Rules.Schema.Stats || m.set == v.Rules.Schema.Items) {
				v.money = m
			}
		}
	}
	for _, word := range []string{"cash", "money", "coin", "dollar", "buck"} {
		if v.money.set != nil && v.terms[english.Stem(word)] == nil {
			v.addName(word, v.money, false)
		}
	}
}

// withMoney reads the letter of 150g as the money that starts with it.
func (v *vocabulary) withMoney(tokens []*token) []*token {
	for i, t := range tokens {
		for _, word := range english.Classes()[english.Money] {
			if t.isGlued && t.key == word[:1] && t.key != "m" && t.key != "d" && tokens[i-1].amount != "" && !tokens[i-1].isGlued && v.terms[english.Stem(word)] != nil {
				t.key, t.stem = word, english.Stem(word)
			}
		}
	}
	return tokens
}

func (v *vocabulary) addOwnRows(stat int) {
	for _, id := range v.State.Everyone() {
		for _, row := range v.State.Character(id).Base[stat].List() {
			name := words.Fold(v.Rules.Stats[stat].Type.Set.NameOf(row))
			v.ownRows[name] = true
			v.add(englishWord, name)
		}
	}
}

// addName learns a name. Two words may come swapped. One that is on a sheet may be typed as any telling word of it, or its initials.
func (v *vocabulary) addName(name string, m meaning, isOnASheet bool) {
	const manyRows = 40
	keys := keysOf(name)
	learn := func(keys ...string) {
		stems := termOf(keys)
		if !slices.Contains(v.terms[stems], m) {
			v.terms[stems] = append(v.terms[stems], m)
		}
	}
	if len(keys) == 0 || len(keys) > longestTerm {
		return
	}
	if m.set == v.Rules.Schema.Stats && keys[len(keys)-1] < "a" || m.set == v.Rules.Schema.Conditions && len(keys) > 2 && english.Light.Has(english.Stem(keys[0])) {
		return // "wound 2" is more often an amount, and "took the high ground" an action
	}
	learn(keys...)
	if len(m.set.Members) > manyRows && m.set != v.Rules.Schema.Stats && m.set != v.Rules.Schema.Conditions && m.set != v.Rules.Schema.Features && !isOnASheet {
		v.add(rareGameWord, keys...)
	} else {
		v.add(gameWord, keys...)
	}
	if len(keys) == 2 && m.set == v.Rules.Schema.Stats {
		learn(keys[1], keys[0])
		if lexicon, _ := everydayEnglish(); lexicon[english.Stem(keys[0])] == nil && (keys[1] == "points" || keys[1] == "hp" || keys[1] == "power") {
			learn(keys[0])
		}
	}
	if telling := where(keys, func(key string) bool { return !english.Little.Has(key) }); len(telling) > 1 && m.set == v.Rules.Schema.Features {
		learn(telling...)
	}
	if m.isPart = true; isOnASheet && len(keys) > 1 {
		for _, key := range keys {
			if len(key) > 2 && !english.Little.Has(key) {
				learn(key)
			}
		}
		if initials := keys[0][:1] + keys[1][:1]; len(keys) == 2 && v.standingOf(initials) == unknownWord {
			learn(initials)
			v.add(gameWord, initials)
		}
	}
}

// addCharacters sorts the characters and groups into families, and lets a condition's label stand for it.
func (v *vocabulary) addCharacters() {
	for _, id := range v.State.Everyone() {
		if v.addRelative(v.State.Name(id), []int64{id}) == "" {
			v.party = append(v.party, id)
		}
		for _, held := range v.State.Character(id).Held {
			name := words.Spoken(v.Rules.Conditions[held.Condition].Name)
			v.addName(held.Label(), meaning{set: v.Rules.Schema.Conditions, text: name, index: held.Condition, isPart: true}, true)
		}
	}
	const largestParty = 8
	if len(v.party) > largestParty || len(v.party) == v.State.Roster.Len() {
		v.party = nil
	}
	for _, g := range v.State.Roster.Groups {
		if words.Fold(g.Name) == view.Party {
			v.party = g.Members
		} else {
			v.addRelative(g.Name, g.Members)
		}
	}
}

// calls reports whether some rules call an action, however indirectly. action may be nil.
func (v *vocabulary) calls(body model.Body, p *pattern) bool {
	return p != nil && effects.Of(v.Rules, &model.Action{Body: body}).Calls[p.action]
}
