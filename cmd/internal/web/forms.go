package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// forms makes the form or the list that a request asks for, from what one viewer may see.
type forms struct {
	rules *model.Ruleset
	view  runtime.View
	// table is set only for the GM, who can read any sheet. A player has only their own.
	table *runtime.Table
	own   runtime.Card
	// isSecret, if set, tells the names in the rules that the viewer may not learn.
	isSecret func(name string) bool
	// atOnce is set if what is sent is played without anyone's approval.
	atOnce bool

	// query has the kind of form, the name of the action, item or the like that it is about, and what else is settled.
	query      url.Values
	kind, name string
	// who is the characters that are selected. by is the one whose sheet or phone the form was opened from, if any.
	who []string
	by  string
}

func formsFor(rules *model.Ruleset, v runtime.View, query url.Values) forms {
	f := forms{rules: rules, view: v, query: url.Values{}, kind: query.Get("form"), name: query.Get("name"), by: query.Get("by")}
	f.who = namesIn(where(v.Cards, func(c runtime.Card) bool { return slices.Contains(query["who"], c.Name) }))
	maps.Copy(f.query, query)
	f.query["who"] = f.who
	return f
}

func namesIn(cards []runtime.Card) (names []string) {
	for _, card := range cards {
		names = append(names, card.Name)
	}
	return names
}

// dialogAddress is where a page gets a form or a list, about one of the rules' names and some characters.
func dialogAddress(kind, name string, who []string) string {
	query := url.Values{"form": {kind}, "who": who}
	if name != "" {
		query.Set("name", name)
	}
	return "dialog?" + query.Encode()
}

// postAddress is where the form at dialogAddress is sent.
func postAddress(kind, name string, who []string) string {
	return "do" + strings.TrimPrefix(dialogAddress(kind, name, who), "dialog")
}

// actor is who does an action unless the form says otherwise, or "".
func (f forms) actor() string { return cmp.Or(f.by, f.view.Acting()) }

func (f forms) isGM() bool { return f.table != nil }

// sheet is empty for one who is not there, or not for the viewer to read.
func (f forms) sheet(name string) (card runtime.Card) {
	if name == f.own.Name {
		return f.own
	}
	if f.isGM() {
		card, _ = f.table.Sheet(name)
	}
	return card
}

func (f forms) isSelected(card runtime.Card) bool { return slices.Contains(f.who, card.Name) }

// The makers of forms, by kind. One gives the zero form if what it is about is gone.
var (
	everyonesForms = map[string]func(forms) form{
		"action": forms.actionForm, "item": forms.itemForm, "feature": forms.featureForm, "roll": forms.rollForm,
	}
	gmsForms = map[string]func(forms) form{
		"add": forms.addForm, "set": forms.setForm, "inflict": forms.inflictForm, "grant": forms.grantForm, "give": forms.carryForm, "take": forms.carryForm,
		"initiative": forms.initiativeForm, "fight": forms.fightForm, "simulate": forms.sidesForm, "play out": forms.sidesForm,
		"odds": forms.oddsForm, "export": forms.exportForm, "game": forms.gameForm,
	}
)

var errNoForm = errors.New("that is no longer at the table, or in the rules")

func (f forms) form() (made form, err error) {
	switch {
	case everyonesForms[f.kind] != nil:
		made = everyonesForms[f.kind](f)
	case f.isGM() && gmsForms[f.kind] != nil:
		made = gmsForms[f.kind](f)
	case f.isGM():
		made = f.plainForms()[f.kind]
	}
	if made.Title == "" {
		return made, errNoForm
	}
	return made, nil
}

// dialog answers with the form or the list.
func (f forms) dialog(*http.Request) (pages.Answer, error) {
	if list, isList := f.list(); isList {
		return templates.Page("list", list)
	}
	made, err := f.form()
	if err != nil {
		return pages.Answer{}, err
	}
	made.Action = "do?" + f.query.Encode()
	if !f.atOnce {
		made.Submit = "Propose"
	}
	return templates.Page("form", made)
}

// line gives what the form spells or, with no form, the line that was typed or clicked.
func (f forms) line(entered url.Values) (string, error) {
	if f.kind == "" {
		line, err := words.Decode([]byte(entered.Get("line") + entered.Get("click") + entered.Get(wordsField)))
		return strings.TrimSpace(strings.ReplaceAll(line, "\n", " ")), err
	}
	made, err := f.form()
	if err != nil {
		return "", err
	}
	return made.line(entered)
}

// A form spells one line from its fields. It puts every name in quotes, so that none can be read as anything else.
type form struct {
	// Action is where it is sent.
	Title, Doc, Submit, Action string
	Fields                     []field
	// The line is its start and then each field among its own words, unless spell is set to write it from their texts.
	start string
	spell func(texts map[string]string) (string, error)
}

// Part gives the fields that stand in one part of the dialog.
func (made form) Part(wanted place) []field {
	return where(made.Fields, func(f field) bool { return f.place == wanted })
}

func (made form) line(entered url.Values) (string, error) {
	texts := map[string]string{}
	for _, f := range made.Fields {
		texts[f.Name] = f.text(entered)
		if err := f.check(texts[f.Name]); err != nil {
			return "", err
		}
	}
	if made.spell != nil {
		return made.spell(texts)
	}
	return sentence(made.start, made.Fields, texts), nil
}

// sentence writes some first words, and then each field that has a text.
func sentence(start string, fields []field, texts map[string]string) string {
	parts, with := []string{start}, "with"
	for _, f := range fields {
		switch text := texts[f.Name]; {
		case text == "":
			parts = append(parts, f.blank)
		case f.isDetail:
			parts, with = append(parts, with, f.before, text), ""
		case f.Control == checkbox:
			parts = append(parts, f.before)
		case f.before == "for" && strings.HasPrefix(text, "until "):
			parts = append(parts, text)
		default:
			parts = append(parts, f.before, text, f.after)
		}
	}
	return strings.Join(where(parts, func(part string) bool { return part != "" }), " ")
}

// inPhrases gives a speller that writes the first of some phrases that has a place for every text, and needs no more.
func inPhrases(phrases ...*command.Phrase) func(texts map[string]string) (string, error) {
	return func(texts map[string]string) (string, error) {
		maps.DeleteFunc(texts, func(_, text string) bool { return text == "" })
		isFilled := func(slot command.Slot) bool { return texts[slot.Name] != "" }
		usages := "fill in the parts of one of these:"
		for _, phrase := range phrases {
			fits := len(where(slotsOf(phrase), isFilled)) == len(texts)
			line := phrase.Spell(func(slot command.Slot) string {
				fits = fits && isFilled(slot)
				return texts[slot.Name]
			}, func(part []command.Slot) bool { return part == nil || slices.ContainsFunc(part, isFilled) })
			if fits {
				return line, nil
			}
			usages += "\n" + phrase.Usage()
		}
		return "", errors.New(usages)
	}
}

// slotsOf lists the slots that stand in some phrases, in their order. One is Optional unless every phrase needs it.
func slotsOf(phrases ...*command.Phrase) (slots []command.Slot) {
	needs := map[string]int{}
	note := func(slot command.Slot) {
		if !slices.ContainsFunc(slots, func(other command.Slot) bool { return other.Name == slot.Name }) {
			slots = append(slots, slot)
		}
	}
	for _, phrase := range phrases {
		phrase.Spell(func(needed command.Slot) string {
			note(needed)
			needs[needed.Name]++
			return ""
		}, func(optional []command.Slot) bool {
			for _, slot := range optional {
				note(slot)
			}
			return false
		})
	}
	for i, slot := range slots {
		slots[i].Optional = needs[slot.Name] < len(phrases)
	}
	return slots
}

// wordsOf is a phrase without its slots.
func wordsOf(phrase *command.Phrase) string {
	return strings.TrimSpace(phrase.Spell(func(command.Slot) string { return "" }, func([]command.Slot) bool { return false }))
}

// A control is how a field is filled in, if not by typing on one line.
type control string

const (
	listing  control = "listing" // an entry on each line
	oneOf    control = "one"
	someOf   control = "some"
	checkbox control = "checkbox"
	// A click on one of these sends the form.
	oneTarget   control = "target"
	someTargets control = "targets"
)

// A place is a part of a dialog other than its top.
type place string

const (
	folded place = "folded"
	// last is for the field whose options send the form.
	last place = "last"
	// A field that is settled is not drawn, and always has its Value.
	settled place = "settled"
)

// A field is one value of a form.
type field struct {
	Name, Label, Doc string
	Control          control
	// Ticked is how a checkbox starts. Short is set for one of many small numbers, which stand side by side.
	Required, Ticked, Short bool
	// Value is what a typed field starts with, and Example is shown while it is empty.
	Value, Example string
	// Options are what can be chosen, or for a typed field, what is suggested.
	Options []option

	place place
	// before and after are the words around its value in a sentence, and blank stands for them all if it has none.
	before, after, blank string
	// A count must be a whole number, or dice. A text is the user's own words, and not something for the prompt to
	// read. Details follow the word with.
	isCount, isText, isDetail bool
}

// An option's Value is spelt as the prompt takes it.
type option struct {
	Value, Label string
	Chosen       bool
	Note         string
}

func typed(name, example string) field {
	return field{Name: name, Label: name, Required: true, Example: example}
}

// whoField starts with those who are selected.
func (f forms) whoField(label, before string) field {
	return field{Name: "who", Label: label, Control: someOf, Required: true, Options: characterOptions(f.view.Cards, f.who...), before: before}
}

// fieldFor makes the field that fills a slot of a phrase.
func (f forms) fieldFor(slot command.Slot) field {
	const mostCheckboxes = 24
	made := field{Name: slot.Name, Label: words.Spaced(slot.Name), Required: !slot.Optional}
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
		made.Example, made.Options = "3 rounds", usualSpans
	case formula.Dice:
		made.Example = "2d6+1"
	default:
		made.Example = "a number, or dice"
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
	canBeHidden := set == f.rules.Schema.Conditions || set == f.rules.Schema.Features || set == f.rules.Schema.Stats
	return where(set.Names(among...), func(name string) bool { return f.isGM() || !canBeHidden || !f.isSecret(name) })
}

// HasChoice reports whether an option is chosen from the start.
func (f field) HasChoice() bool {
	return slices.ContainsFunc(f.Options, func(o option) bool { return o.Chosen })
}

// choose marks the options that have some labels.
func (f *field) choose(labels ...string) {
	if f.Control == oneOf || f.Control == oneTarget {
		labels = labels[:min(1, len(labels))]
	}
	f.Options = slices.Clone(f.Options)
	for i, option := range f.Options {
		f.Options[i].Chosen = slices.Contains(labels, option.Label)
	}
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

func (f field) check(text string) error {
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

var usualSpans = nameOptions("1 round", "3 rounds", "1 minute", "10 minutes", "1 hour", "8 hours", "1 day")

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
		options = append(options, option{quoted(card.Name), card.Name, slices.Contains(chosen, card.Name), card.Health})
	}
	return options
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
	var spelt []string
	for _, name := range names {
		spelt = append(spelt, quoted(name))
	}
	return spellList(spelt)
}
