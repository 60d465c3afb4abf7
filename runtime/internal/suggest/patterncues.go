package suggest

import (
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/model"
)

// This file gives a pattern the words that point to it.

// A cue is some words that point to a pattern. doubt is the cost of going by it alone, and weight that of leaving
// it out.
type cue struct {
	keys          []string
	doubt, weight cost
	// standsFor is the word of the phrase that the keys replace, if they are not themselves its words or a name.
	standsFor string
}

func (p *pattern) addCue(text string, doubt, weight cost) {
	keys := keysOf(text)
	switch {
	case len(keys) == 0:
		return
	case len(keys) == 1 && isLight(keys[0]):
		doubt, weight = max(doubt, light), light
	case text == "-" || text == "+":
		weight = noun
	}
	p.cues = append(p.cues, cue{keys: keys, doubt: doubt, weight: weight})
	if len(keys) > 1 {
		p.cues = append(p.cues, cue{keys: []string{strings.Join(keys, "")}, doubt: doubt, weight: weight})
	}
}

func (p *pattern) addName(text string) {
	p.addCue(text, 0, telling)
	keys := keysOf(text)
	p.names = append(p.names, strings.Join(keys, " "), strings.Join(keys, ""))
}

func (p *pattern) addNames(about *model.About) {
	for _, text := range append([]string{about.Name, about.Label}, about.Aliases...) {
		p.addName(text)
		if p.action == nil {
			continue
		}
		switch text {
		case "-":
			p.sign = -1
		case "+":
			p.sign = 1
		}
	}
}

// addWords makes cues of the phrase's own words, and of the English for a built-in command.
func (p *pattern) addWords() {
	p.wording = wordings[p.verb]
	isPastVerb := false
	for _, q := range p.parts {
		isPastVerb = isPastVerb || q.slot != nil && p.needs != nil
		if q.word != "" && !isAmong(q.word, filler) && !strings.Contains(q.word, " ") {
			p.addWord(q.word)
			p.needs = append(p.needs, q.word)
			if isPastVerb {
				p.nouns = append(p.nouns, q.word)
			}
		}
		for _, inner := range q.group {
			if inner.word != "" && !isAmong(inner.word, filler) && !isAmong(inner.word, links) && q.slot == nil {
				p.addCue(inner.word, unlikely, light)
			}
		}
	}
	p.addOtherVerbs()
	for text := range strings.SplitSeq(p.says, ", ") {
		p.addName(text)
	}
	for text := range strings.SplitSeq(p.hints, ", ") {
		p.addCue(text, light, light)
	}
	for text := range strings.SplitSeq(p.beside, ", ") {
		p.addCue(text, tooFar, slight)
	}
}

// addOtherVerbs finds a name that is the phrase with another word for its verb, as "death save success" is for "passes
// a death save", and lets that word stand for the verb wherever it is.
func (p *pattern) addOtherVerbs() {
	for _, name := range p.names {
		keys := strings.Fields(name)
		others := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return isAmong(key, p.needs) })
		if len(keys) > 2 && len(keys) == len(p.needs) && len(others) == 1 && !isAmong(p.needs[0], keys) {
			p.cues = append(p.cues, cue{keys: others, standsFor: p.needs[0], weight: telling})
		}
	}
}

// addWord makes a cue of the next word of the phrase. The later words of a built-in command say less than its first.
func (p *pattern) addWord(word string) {
	switch {
	case p.needs != nil && isAmong(word, links):
		p.addCue(word, tooFar, light)
	case p.needs != nil && p.action == nil && p.verb != command.Choose:
		p.addCue(word, 0, noun)
	default:
		p.addCue(word, 0, telling)
	}
}

// addKinds lets what the rules call a kind of condition, by a tag or a heading of the book, go with the commands
// about conditions.
func (p *pattern) addKinds(rules *model.Ruleset) {
	if p.verb != command.Inflict && p.verb != command.Clear {
		return
	}
	p.kinds = slices.Sorted(maps.Keys(rules.Schema.Tags))
	for _, c := range rules.Conditions {
		keys := keysOf(c.Book)
		_, isStat := rules.Schema.Stats.Find(c.Book)
		if len(keys) == 1 && !isStat && !isAmong(keys[0], p.kinds) {
			p.kinds = append(p.kinds, keys[0])
		}
	}
	for _, kind := range p.kinds {
		p.addCue(kind, tooFar, slight)
	}
}

func (p *pattern) findTally(rules *model.Ruleset) {
	if p.action == nil || p.sign == 0 || p.nouns == nil || stem(p.needs[0]) != stem("take") {
		return
	}
	stat, isStat := rules.Schema.Stats.Find(p.nouns[len(p.nouns)-1])
	if !isStat || rules.Stats[stat].Maximum >= 0 {
		return
	}
	p.tally, p.sign = p.nouns[len(p.nouns)-1], 1
	p.cues = slices.DeleteFunc(p.cues, func(c cue) bool { return c.keys[0] == "-" })
	p.addName("+")
}
