package web

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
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

	// lead is the words that come before the value in a sentence.
	lead string
	// isText is set if the value is the user's own words, and not something for the prompt to read.
	isText bool
}

// An option's Value is spelt as the prompt takes it.
type option struct {
	Value, Label string
	Chosen       bool
}

// HasChoice reports whether an option is chosen from the start.
func (f field) HasChoice() bool {
	return slices.ContainsFunc(f.Options, func(o option) bool { return o.Chosen })
}

// text spells what was entered in the field, or gives "".
func (f field) text(entered url.Values) string {
	var values []string
	for value := range strings.Lines(strings.Join(entered[f.Name], "\n")) {
		value = words.Line(strings.TrimSpace(value))
		switch {
		case value == "":
		case f.isText:
			values = append(values, quoted(value))
		default:
			values = append(values, value)
		}
	}
	if f.Control == listing {
		return strings.Join(values, ", ")
	}
	return spellList(values)
}

// spellList is for the prompt to read, so unlike words.And it never cuts a long list short.
func spellList(entries []string) string {
	last := len(entries) - 1
	if last < 1 {
		return strings.Join(entries, "")
	}
	return strings.Join(entries[:last], ", ") + " and " + entries[last]
}

func quoted(text string) string {
	return `"` + strings.NewReplacer(`"`, "'", "“", "'", "”", "'").Replace(text) + `"`
}

// spellWho writes names as a sentence takes them.
func spellWho(names ...string) string {
	spelt := make([]string, len(names))
	for i, name := range names {
		spelt[i] = roster.Spelt(name)
	}
	return spellList(spelt)
}

func nameOptions(names ...string) (options []option) {
	for _, name := range names {
		options = append(options, option{Value: words.Spaced(name), Label: words.Spaced(name)})
	}
	return options
}

func flagOptions(on bool) []option { return []option{{"true", "yes", on}, {"false", "no", !on}} }

func characterOptions(v runtime.View, chosen ...string) (options []option) {
	for _, card := range v.Cards {
		options = append(options, option{spellWho(card.Name), card.Name, slices.Contains(chosen, card.Name)})
	}
	return options
}

// fieldFor makes the field that fills a slot of a phrase.
func fieldFor(slot command.Slot, v runtime.View) field {
	const mostCheckboxes = 24
	f := field{Name: slot.Name, Label: words.Spaced(slot.Name), Control: typing, Required: !slot.Optional}
	t, several := slot.Type, slot.Type.List || slot.Mode == command.Several
	switch t.Kind {
	case formula.Character:
		f.Control, f.Options = oneOf, characterOptions(v)
	case formula.Name:
		f.Options = nameOptions(t.Set.Names(slot.Among...)...)
		if !t.Set.Open && (!several || len(f.Options) <= mostCheckboxes) {
			f.Control = oneOf
		}
	case formula.Flag:
		f.Control, f.Required = checkbox, false
	case formula.Text:
		f.isText = true
	case formula.Duration:
		f.Example, f.Options = "3 rounds", nameOptions("1 round", "3 rounds", "1 minute", "10 minutes", "1 hour", "8 hours", "1 day")
	case formula.Dice:
		f.Example = "2d6+1"
	case formula.Number, formula.Fraction:
		f.Example = "a number, or dice"
	case formula.Invalid, formula.Nothing, formula.Effect:
	}
	switch {
	case f.Control == oneOf && several:
		f.Control = someOf
	case t.List && (f.isText || t.Kind == formula.Name && t.Set.Open):
		f.Control, f.Example = listing, "one on each line"
	}
	return f
}

// choose marks the options that have some labels.
func (f *field) choose(labels ...string) {
	if f.Control == oneOf && len(labels) > 1 {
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

// editableEntries writes a list of texts or rows with an entry on each line. A sheet shows a row's texts without
// their quotes, so each row is spelt again from its cells.
func editableEntries(stat runtime.Stat, t formula.Type) string {
	if t.Kind != formula.Name {
		return strings.Join(stat.Entries, "\n")
	}
	data, _ := stat.Value.MarshalJSON() // it cannot fail
	var rows []json.RawMessage
	_ = json.Unmarshal(data, &rows) // one that cannot be worked out has no rows
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = spellRow(row, t.Set)
	}
	return strings.Join(lines, "\n")
}

// spellRow takes the name of one of a table's rows, or the cells of a character's own.
func spellRow(row json.RawMessage, table *formula.Set) string {
	var cells map[string]json.RawMessage
	err := json.Unmarshal(row, &cells)
	if err != nil {
		return spellCell(row, table.Type())
	}
	details := ""
	for i, column := range table.Columns {
		text := spellCell(cells[column.Name], column.Type)
		isUsual := column.Optional && column.Type.Is(formula.Flag) && text == "false" && !table.Defaults[i].True()
		if text != "" && !isUsual {
			details += " " + words.Spaced(column.Name) + " " + text
		}
	}
	name := spellCell(cells["name"], formula.Of(formula.Text))
	if details == "" {
		return name
	}
	return name + " with" + details
}

// spellCell gives "" for a cell that is empty.
func spellCell(cell json.RawMessage, t formula.Type) string {
	if t.List {
		var entries []json.RawMessage
		_ = json.Unmarshal(cell, &entries) // null is no entries
		texts := make([]string, len(entries))
		for i, entry := range entries {
			texts[i] = spellCell(entry, t.Elem())
		}
		return spellList(texts)
	}
	var text string
	err := json.Unmarshal(cell, &text)
	if err != nil { // a number or a flag
		return string(cell)
	}
	if text != "" && (t.Kind == formula.Text || t.Kind == formula.Character) {
		return quoted(text)
	}
	return text
}
