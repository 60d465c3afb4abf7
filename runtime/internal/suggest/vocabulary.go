package suggest

import (
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/effects"
)

// A vocabulary is all that a line at one table could speak of.
type vocabulary struct {
	*Table
	patterns  []*pattern
	families  []*family
	sides     []side
	sets      []*formula.Set
	names     map[*formula.Set][]name
	lexicon   lexicon
	summaries map[*model.Action]*effects.Summary // filled in as it is needed, as is linesRead
	linesRead map[string]*line
}

// A name is one way to speak of the member of a set.
type name struct {
	keys  []string
	text  string // as a command spells it
	index int    // or -1 for a marker or a thing
	doubt cost
}

func vocabularyOf(t *Table) *vocabulary {
	v := &vocabulary{Table: t, patterns: patternsAt(t), families: familiesAt(t), names: map[*formula.Set][]name{}, lexicon: lexicon{}}
	v.summaries, v.linesRead = map[*model.Action]*effects.Summary{}, map[string]*line{}
	v.sides = v.findSides()
	schema := t.Rules.Schema
	v.addSet(schema.Stats, func(i int) *model.About { return t.Rules.Stats[i].About })
	v.addSet(schema.Conditions, func(i int) *model.About { return t.Rules.Conditions[i].About })
	v.addSet(schema.Items, func(i int) *model.About { return t.Rules.Items[i].About })
	v.addSet(t.Rules.TemplateNames, nil)
	v.addLabels()
	for _, marker := range t.State.Roster.Coined.Markers {
		v.addName(schema.Conditions, name{keys: keysOf(marker), text: roster.Spelt(marker), index: -1})
	}
	for _, thing := range t.State.Roster.Coined.Things {
		v.addName(schema.Items, name{keys: keysOf(thing), text: roster.Spelt(thing), index: -1})
	}
	for _, stat := range t.Rules.Stats {
		v.addSet(stat.Type.Set, nil)
	}
	for _, p := range v.patterns {
		for _, c := range p.cues {
			v.lexicon.add(c.keys...)
		}
		for _, s := range p.slots {
			v.addSet(s.Type.Set, nil)
			v.lexicon.add(s.labels...)
		}
	}
	for _, f := range v.families {
		v.lexicon.add(f.keys...)
	}
	for _, unit := range schema.Units {
		v.lexicon.add(keysOf(unit.Name)...)
	}
	v.lexicon.add(slices.Concat(filler, lightVerbs, less, more, downwards, upwards, friends, foes, lessOfStat, moreOfStat, lessOfPool, denials, reversals, asking, everyone, except, fullness, advantages, untilWords, ordinals)...)
	v.lexicon.add(slices.Sorted(maps.Keys(unitWords))...)
	return v
}

// addSet learns the names of a set's members. about gives a member's declaration, if they have any.
func (v *vocabulary) addSet(set *formula.Set, about func(int) *model.About) {
	if set == nil || slices.Contains(v.sets, set) {
		return
	}
	v.sets = append(v.sets, set)
	for i, member := range set.Members {
		spellings := append([]string{member.Name}, member.Aliases...)
		if about != nil {
			spellings = append(spellings, about(i).Label)
		}
		for _, spelling := range spellings {
			v.addName(set, name{keys: keysOf(spelling), text: words.Spoken(member.Name), index: i})
		}
	}
}

// addLabels lets the label of a condition that someone has stand for the condition.
func (v *vocabulary) addLabels() {
	conditions := v.Rules.Schema.Conditions
	for _, id := range v.State.Everyone() {
		for _, held := range v.State.Character(id).Held {
			keys := keysOf(held.Label())
			if len(keys) > 0 {
				v.names[conditions] = append(v.names[conditions], name{keys, words.Spoken(conditions.Members[held.Condition].Name), held.Condition, slight})
				v.lexicon.add(keys...)
			}
		}
	}
}

// addName learns a name, and if it has several words, each of them alone, all run together and two swapped.
func (v *vocabulary) addName(set *formula.Set, whole name) {
	keys := whole.keys
	add := func(doubt cost, keys ...string) {
		v.names[set] = append(v.names[set], name{keys, whole.text, whole.index, doubt})
		v.lexicon.add(keys...)
	}
	add(0, keys...)
	if len(keys) < 2 {
		return
	}
	add(0, strings.Join(keys, ""))
	if !v.isOnSheets(set) {
		return // one word of a row is often another thing that the table leaves out
	}
	if len(keys) == 2 && !startsWithDigit(keys[1]) {
		add(slight, keys[1], keys[0])
	}
	for _, key := range keys {
		if len(key) > 3 && !isAmong(key, filler) && !isAmong(key, less) && !isAmong(key, downwards) {
			add(partial+doubtful, key)
		}
	}
}

func (v *vocabulary) resolve(name string) []int64 {
	ids, _ := v.State.Roster.Resolve(name) // a range that is wrong is nobody
	return ids
}

// firstPool is the stat that "down to 5" is taken to be about.
func (v *vocabulary) firstPool() int {
	return slices.IndexFunc(v.Rules.Stats, func(s *model.Stat) bool { return s.Maximum >= 0 && !s.Shared })
}

func (v *vocabulary) isKnown(t *token) bool { return v.lexicon[stem(t.key)] != nil }

func (v *vocabulary) effectsOf(action *model.Action) *effects.Summary {
	if v.summaries[action] == nil {
		v.summaries[action] = effects.Of(v.Rules, action)
	}
	return v.summaries[action]
}

func (v *vocabulary) isOnSheets(set *formula.Set) bool {
	schema := v.Rules.Schema
	return set == schema.Stats || set == schema.Conditions || set == schema.Items
}

// isStranger reports whether a token is a word that nothing here knows, or takes for a sure slip.
func (v *vocabulary) isStranger(t *token) bool {
	return t.isWord && t.amount == "" && !isAmong(t.key, filler) && !v.isKnown(t) && t.weight < telling-misspelt && !t.isSurelyMisspelt()
}
