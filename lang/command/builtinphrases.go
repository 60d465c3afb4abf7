package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
)

func typed(name string, t formula.Type, mode Mode) Slot {
	return Slot{formula.Field{Name: name, Type: t}, mode}
}

func several(name string) Slot { return typed(name, formula.Of(formula.Character), Several) }
func number(name string) Slot  { return typed(name, formula.Of(formula.Number), Typed) }

// builtinSlot tells from its name what a slot of a built-in phrase takes.
func builtinSlot(name string, schema *formula.Schema) Slot {
	switch name {
	case "who", "foes":
		return several(name)
	case "one", "earlier", "later":
		return typed(name, formula.Of(formula.Character), Typed)
	case "n", "level":
		return number(name)
	case "decimal":
		return typed(name, formula.Of(formula.Fraction), Typed)
	case "duration":
		return typed(name, formula.Of(formula.Duration), Typed)
	case "stat":
		return typed(name, schema.Stats.Type(), Typed)
	case "shared_stat":
		return Slot{Field: formula.Field{Name: name, Type: schema.Stats.Type(), Among: schema.SharedStats()}}
	case "condition":
		return typed(name, schema.Conditions.Type(), Typed)
	case "item":
		return typed(name, schema.Items.Type(), Typed)
	case "sight":
		sights := &formula.Set{Name: "thing to reveal"}
		sights.Add(formula.Member{Name: "name", Aliases: []string{"names"}})
		sights.Add(formula.Member{Name: "health"})
		sights.Add(formula.Member{Name: "numbers", Aliases: []string{"stats"}})
		return typed(name, sights.Type(), Typed)
	case "label":
		return typed(name, formula.Of(formula.Text), Label)
	case "title":
		return typed(name, formula.Of(formula.Text), Typed)
	}
	return typed(name, formula.Of(formula.Text), Rest)
}

func builtinSlots(text string, schema *formula.Schema) (slots []Slot) {
	for _, after := range strings.Split(text, "{")[1:] {
		name, _, _ := strings.Cut(after, "}")
		slots = append(slots, builtinSlot(name, schema))
	}
	return slots
}

// gainedVerbs came after rule files and characters could have taken their words.
var gainedVerbs = []Verb{Hide, Reveal, Export, RemoveDefeated, ClearNotes, HandOver, Move, Delay, Time, PlayTurn, PlayOut, Simulate}

// BuiltinPhrases makes the phrases of the built-in commands for a ruleset.
func BuiltinPhrases(schema *formula.Schema) (phrases []*Phrase, err error) {
	for _, b := range Builtins {
		if b.Verb == "" {
			continue
		}
		for text := range strings.SplitSeq(b.Phrases, " | ") {
			if strings.Contains(text, "{shared_stat}") && schema.SharedStats() == nil {
				continue
			}
			phrase, err := readPhrase(text, builtinSlots(text, schema))
			if err != nil {
				return nil, err
			}
			phrase.Verb = b.Verb
			phrase.Gained = slices.Contains(gainedVerbs, b.Verb)
			phrases = append(phrases, phrase)
		}
		phrases[len(phrases)-1].variants = everydayVariants(b.Verb, schema)
	}
	return phrases, nil
}
