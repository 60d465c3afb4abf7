package web

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A control is how a field is filled in.
type control string

const (
	typing   control = "typing"
	listing  control = "listing" // an entry on each line
	oneOf    control = "one"
	someOf   control = "some"
	checkbox control = "checkbox"
	// A click on one of these sends the form.
	oneTarget   control = "target"
	someTargets control = "targets"
)

// A place is a part of a dialog.
type place string

const (
	inSight place = ""
	folded  place = "folded"
	// last is for the field whose options send the form.
	last place = "last"
	// A field that is settled is not drawn, and always has its Value.
	settled place = "settled"
)

// A field is one value of a form.
type field struct {
	Name, Label, Doc string
	Control          control
	Required         bool
	// Ticked is how a checkbox starts.
	Ticked bool
	// Short is set for one of many small numbers, which stand side by side.
	Short bool
	// Value is what a typed field starts with, and Example is shown while it is empty.
	Value, Example string
	// Options are what can be chosen, or for a typed field, what is suggested.
	Options []option

	place place
	// isCount is set if the value must be a whole number, or dice.
	isCount bool
	// lead is the words that come before the value in a sentence.
	lead string
	// isText is set if the value is the user's own words, and not something for the prompt to read.
	isText bool
}

// An option's Value is spelt as the prompt takes it.
type option struct {
	Value, Label string
	Chosen       bool
	Note         string
}

// HasChoice reports whether an option is chosen from the start.
func (f field) HasChoice() bool {
	return slices.ContainsFunc(f.Options, func(o option) bool { return o.Chosen })
}

// text spells what was entered in the field, or gives "".
func (f field) text(entered url.Values) string {
	if f.place == settled {
		return f.Value
	}
	var values []string
	for value := range strings.Lines(strings.Join(entered[f.Name], "\n")) {
		value = words.Line(strings.TrimSpace(value))
		switch {
		case value == "", f.Control == someTargets && slices.Contains(values, value):
		case f.isText:
			values = append(values, quoted(value))
		case f.Control == oneTarget: // the one that was clicked comes after the one that was marked
			values = []string{value}
		default:
			values = append(values, value)
		}
	}
	if f.Control == listing {
		return strings.Join(values, ", ")
	}
	return spellList(values)
}

func (f field) check(entered url.Values) error {
	text := f.text(entered)
	switch {
	case text == "" && f.Required && f.place == last:
		return errors.New("click one of them first")
	case text == "" && f.Required:
		return fmt.Errorf("fill in %s first", f.Label)
	case text != "" && f.isCount:
		_, err := dice.Parse(text)
		if err != nil || strings.ContainsAny(text, "./") || text[0] == '-' {
			return fmt.Errorf("%s is not a count; give a whole number, or dice such as 1d4", words.Quote(text))
		}
	}
	return nil
}

func countField() field {
	return field{Name: "count", Label: "how many", Control: typing, Example: "1", isCount: true}
}

// spellList is for the prompt to read, so unlike words.And it never cuts a long list short.
func spellList(entries []string) string {
	end := len(entries) - 1
	if end < 1 {
		return strings.Join(entries, "")
	}
	return strings.Join(entries[:end], ", ") + " and " + entries[end]
}

func quoted(text string) string {
	return `"` + strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'").Replace(text) + `"`
}

// spellWho writes names so that they can be nothing else.
func spellWho(names ...string) string {
	spelt := make([]string, len(names))
	for i, name := range names {
		spelt[i] = quoted(name)
	}
	return spellList(spelt)
}

func nameOptions(names ...string) (options []option) {
	for _, name := range names {
		options = append(options, option{Value: words.Spaced(name), Label: words.Spaced(name)})
	}
	return options
}

func flagOptions(on bool) []option {
	return []option{{Value: "true", Label: "yes", Chosen: on}, {Value: "false", Label: "no", Chosen: !on}}
}

func characterOptions(cards []runtime.Card, chosen ...string) (options []option) {
	for _, card := range cards {
		options = append(options, option{spellWho(card.Name), card.Name, slices.Contains(chosen, card.Name), card.Health})
	}
	return options
}

// fieldFor makes the field that fills a slot of a phrase.
func (f forms) fieldFor(slot command.Slot) field {
	const mostCheckboxes = 24
	made := field{Name: slot.Name, Label: words.Spaced(slot.Name), Control: typing, Required: !slot.Optional}
	t, several := slot.Type, slot.Type.List || slot.Mode == command.Several
	switch t.Kind {
	case formula.Character:
		made.Control, made.Options = oneOf, characterOptions(f.view.Cards)
	case formula.Name:
		made.Options = nameOptions(f.namesOf(t.Set, slot.Among)...)
		if !t.Set.Open && (!several || len(made.Options) <= mostCheckboxes) {
			made.Control = oneOf
		}
	case formula.Flag:
		made.Control, made.Required = checkbox, false
	case formula.Text:
		made.isText = true
	case formula.Duration:
		made.Example, made.Options = "3 rounds", nameOptions("1 round", "3 rounds", "1 minute", "10 minutes", "1 hour", "8 hours", "1 day")
	case formula.Dice:
		made.Example = "2d6+1"
	case formula.Number, formula.Fraction:
		made.Example = "a number, or dice"
	case formula.Invalid, formula.Nothing, formula.Effect:
	}
	switch {
	case made.Control == oneOf && several:
		made.Control = someOf
	case t.List && (made.isText || t.Kind == formula.Name && t.Set.Open):
		made.Control, made.Example = listing, "one on each line"
	}
	return made
}

// namesOf lists the members of a set that the viewer may know of.
func (f forms) namesOf(set *formula.Set, among []int) []string {
	names := set.Names(among...)
	if f.isSecret != nil && (set == f.rules.Schema.Conditions || set == f.rules.Schema.Features || set == f.rules.Schema.Stats) {
		return slices.DeleteFunc(slices.Clone(names), f.isSecret)
	}
	return names
}

// choose marks the options that have some labels.
func (f *field) choose(labels ...string) {
	if (f.Control == oneOf || f.Control == oneTarget) && len(labels) > 1 {
		labels = labels[:1]
	}
	for i, option := range f.Options {
		f.Options[i].Chosen = slices.Contains(labels, option.Label)
	}
}

// slotsOf lists the slots that stand in a phrase, in its order. Those in an optional part are marked as such.
func slotsOf(phrase *command.Phrase) (slots []command.Slot) {
	note := func(slot command.Slot, optional bool) {
		if !slices.ContainsFunc(slots, func(other command.Slot) bool { return other.Name == slot.Name }) {
			slot.Optional = optional
			slots = append(slots, slot)
		}
	}
	phrase.Spell(func(slot command.Slot) string {
		note(slot, false)
		return ""
	}, func(part []command.Slot) bool {
		for _, slot := range part {
			note(slot, true)
		}
		return false
	})
	return slots
}

// spellPhrase writes the first of some phrases that has a place for all that was entered, and needs no more.
func spellPhrase(phrases []*command.Phrase, fields []field, entered url.Values) (line string, ok bool) {
	texts := map[string]string{}
	for _, f := range fields {
		text := f.text(entered)
		if text != "" {
			texts[f.Name] = text
		}
	}
	isFilled := func(slot command.Slot) bool { return texts[slot.Name] != "" }
	for _, phrase := range phrases {
		slots := slotsOf(phrase)
		lacks := slices.ContainsFunc(slots, func(slot command.Slot) bool { return !slot.Optional && !isFilled(slot) })
		filled := slices.DeleteFunc(slots, func(slot command.Slot) bool { return !isFilled(slot) })
		if lacks || len(filled) < len(texts) {
			continue
		}
		whole := true // unless an optional part is only half filled
		line = phrase.Spell(func(slot command.Slot) string {
			whole = whole && isFilled(slot)
			return texts[slot.Name]
		}, func(part []command.Slot) bool { return part == nil || slices.ContainsFunc(part, isFilled) })
		if whole {
			return line, true
		}
	}
	return "", false
}
