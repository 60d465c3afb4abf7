package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime"
)

// A form spells one line from its fields.
type form struct {
	Title, Doc, Submit string
	// Action is where it is sent.
	Action string
	Fields []field
	spell  func(entered url.Values) (string, error)
}

// forms makes the form or the list that a request asks for, from what one viewer may see.
type forms struct {
	rules *model.Ruleset
	view  runtime.View
	sheet func(name string) (runtime.Card, bool)
	isGM  bool

	// kind says which form, and name which action, item or the like it is about.
	kind, name string
	// who is the characters that are selected, and actor the one whose turn it is, or whose player is asking.
	who   []string
	actor string
}

var errNoForm = errors.New("that is no longer at the table, or in the rules")

func formsFor(rules *model.Ruleset, v runtime.View, query url.Values) forms {
	f := forms{rules: rules, view: v, kind: query.Get("form"), name: query.Get("name")}
	for _, card := range v.Cards {
		if slices.Contains(query["who"], card.Name) {
			f.who = append(f.who, card.Name)
		}
	}
	return f
}

// dialog gives the template and the data of the form or list.
func (f forms) dialog() (string, page, error) {
	list, isList := f.list()
	if isList {
		return "list", list, nil
	}
	made, err := f.form()
	if err != nil {
		return "", nil, err
	}
	made.Action = "do" + strings.TrimPrefix(dialogAddress(f.kind, f.name, f.who), "dialog")
	made.Submit = cmp.Or(made.Submit, "Do it")
	if !f.isGM {
		made.Submit = "Propose"
	}
	return "form", made, nil
}

// line spells what was entered in the form.
func (f forms) line(entered url.Values) (string, error) {
	made, err := f.form()
	if err != nil {
		return "", err
	}
	for _, field := range made.Fields {
		if field.Required && field.text(entered) == "" {
			return "", fmt.Errorf("fill in %s first", field.Label)
		}
	}
	return made.spell(entered)
}

func (f forms) form() (form, error) {
	switch f.kind {
	case "action":
		return f.actionForm()
	case "use":
		return f.useForm()
	}
	if !f.isGM {
		return form{}, errNoForm
	}
	switch f.kind {
	case "quick":
		return f.quickForm()
	case "answer":
		return f.answerForm(), nil
	case "add":
		return f.addForm(), nil
	case "set":
		return f.setForm()
	case "inflict":
		return f.inflictForm(), nil
	case "give", "take":
		return f.carryForm(), nil
	case "initiative":
		return f.initiativeForm(), nil
	case "option":
		return sentence("", "option "+f.name, field{Name: "value", Label: "a value", Required: true}), nil
	case "game":
		return gameForm(), nil
	case "save":
		return saveForm(), nil
	}
	return f.plainForm()
}

// sentence is a form whose line is some first words, and then each field that was filled in, after its lead.
func sentence(title, start string, fields ...field) form {
	spell := func(entered url.Values) (string, error) {
		return strings.TrimSpace(start + spellFields(fields, entered)), nil
	}
	return form{Title: title, Fields: fields, spell: spell}
}

// spellFields starts with a space, unless it is empty. A checkbox is only its lead.
func spellFields(fields []field, entered url.Values) (text string) {
	for _, f := range fields {
		value := f.text(entered)
		switch {
		case value == "":
		case f.Control == checkbox && f.lead == "":
		case f.Control == checkbox:
			text += " " + f.lead
		default:
			text += " " + strings.TrimSpace(f.lead+" "+value)
		}
	}
	return text
}

// whoField starts with those who are selected.
func (f forms) whoField(label, lead string) field {
	return field{Name: "who", Label: label, Control: someOf, Required: true, Options: characterOptions(f.view, f.who...), lead: lead}
}

// named finds a declaration.
func named[T any](all []T, name string, about func(T) *model.About) (found T, ok bool) {
	at := slices.IndexFunc(all, func(one T) bool { return about(one).Name == name })
	if at < 0 {
		return found, false
	}
	return all[at], true
}
