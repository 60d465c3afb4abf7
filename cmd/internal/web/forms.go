package web

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A form spells one line from its fields. It puts every name in quotes, so that none can be read as anything else.
type form struct {
	Title, Doc, Submit string
	// Action is where it is sent.
	Action string
	Fields []field
	spell  func(entered url.Values) (string, error)
}

// Part gives the fields that stand in one part of the dialog.
func (made form) Part(wanted place) []field {
	return slices.DeleteFunc(slices.Clone(made.Fields), func(f field) bool { return f.place != wanted })
}

// forms makes the form or the list that a request asks for, from what one viewer may see.
type forms struct {
	fence *Fence // for the GM's alone
	rules *model.Ruleset
	view  runtime.View
	sheet func(name string) (runtime.Card, bool)
	isGM  bool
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

var errNoForm = errors.New("that is no longer at the table, or in the rules")

func formsFor(rules *model.Ruleset, v runtime.View, query url.Values) forms {
	f := forms{rules: rules, view: v, query: url.Values{}, kind: query.Get("form"), name: query.Get("name"), by: query.Get("by")}
	maps.Copy(f.query, query)
	for _, card := range v.Cards {
		if slices.Contains(query["who"], card.Name) {
			f.who = append(f.who, card.Name)
		}
	}
	f.query["who"] = f.who
	return f
}

// actor is who does an action unless the form says otherwise, or "".
func (f forms) actor() string { return cmp.Or(f.by, f.view.Acting()) }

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
	made.Action = "do?" + f.query.Encode()
	made.Submit = cmp.Or(made.Submit, "Do it")
	if !f.atOnce {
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
		err := field.check(entered)
		if err != nil {
			return "", err
		}
	}
	return made.spell(entered)
}

func (f forms) form() (form, error) {
	switch f.kind {
	case "action":
		return f.actionForm()
	case "item":
		return f.itemForm()
	case "feature":
		return f.featureForm()
	case "roll":
		return f.rollForm(), nil
	}
	if !f.isGM {
		return form{}, errNoForm
	}
	switch f.kind {
	case "quick":
		return f.quickForm(), nil
	case "answer":
		return f.answerForm(), nil
	case "add":
		return f.addForm(), nil
	case "set":
		return f.setForm()
	case "inflict":
		return f.inflictForm(), nil
	case "grant":
		return f.grantForm()
	case "uses":
		return sentence("Uses of "+words.Spaced(f.name), "set "+spellWho(f.who...)+" "+words.Spaced(f.name)+" uses", typed("left", "", "to")), nil
	case "give", "take":
		return f.carryForm(), nil
	case "initiative":
		return f.initiativeForm(), nil
	case "before", "after":
		return form{spell: func(url.Values) (string, error) { return f.moveLine() }}, nil
	case "option":
		return sentence("", "option "+f.name, field{Name: "value", Label: "a value", Required: true}), nil
	case "game":
		return f.gameForm()
	case "house":
		return f.houseRuleForm(), nil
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
	return field{Name: "who", Label: label, Control: someOf, Required: true, Options: characterOptions(f.view.Cards, f.who...), lead: lead}
}

// named finds a declaration.
func named[T any](all []T, name string, about func(T) *model.About) (found T, ok bool) {
	at := slices.IndexFunc(all, func(one T) bool { return about(one).Name == name })
	if at < 0 {
		return found, false
	}
	return all[at], true
}
