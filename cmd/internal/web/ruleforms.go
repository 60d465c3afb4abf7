package web

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// actionForm has a field for each slot of any of an action's phrases.
func (f forms) actionForm() (form, error) {
	action, ok := named(f.rules.Actions, f.name, func(a *model.Action) *model.About { return a.About })
	if !ok || len(action.Phrases) == 0 {
		return form{}, errNoForm
	}
	slots := slotsOfAll(action.Phrases)
	made := form{Title: words.Capital(action.Label), Doc: action.Doc}
	aimed := aimedAt(slots)
	for _, slot := range slots {
		next := f.paramField(slot, action.Params)
		switch {
		case slot.Name == aimed:
			next.choose(f.targets(slots)...)
		case slot.Type.Kind == formula.Character && !slot.Optional:
			next.choose(f.actor)
		}
		made.Fields = append(made.Fields, next)
	}
	slices.SortStableFunc(made.Fields, flagsLast)
	made.spell = phraseSpeller(action.Phrases, made.Fields)
	return made, nil
}

func flagsLast(a, b field) int {
	rank := map[control]int{checkbox: 1}
	return rank[a.Control] - rank[b.Control]
}

func phraseSpeller(phrases []*command.Phrase, fields []field) func(url.Values) (string, error) {
	return func(entered url.Values) (string, error) {
		line, ok := spellPhrase(phrases, fields, entered)
		if ok {
			return line, nil
		}
		var usages []string
		for _, phrase := range phrases {
			usages = append(usages, phrase.Usage())
		}
		return "", errors.New("fill in the parts of one of these:\n" + strings.Join(usages, "\n"))
	}
}

// slotsOfAll is slotsOf for several phrases. A slot is optional unless they all need it.
func slotsOfAll(phrases []*command.Phrase) (all []command.Slot) {
	needs := map[string]int{}
	for _, phrase := range phrases {
		for _, slot := range slotsOf(phrase) {
			if !slices.ContainsFunc(all, func(other command.Slot) bool { return other.Name == slot.Name }) {
				all = append(all, slot)
			}
			if !slot.Optional {
				needs[slot.Name]++
			}
		}
	}
	for i, slot := range all {
		all[i].Optional = needs[slot.Name] < len(phrases)
	}
	return all
}

// aimedAt names the slot for the characters that are selected: the one that takes several, or else the last that
// needs one, as in "{attacker} attacks {target}".
func aimedAt(slots []command.Slot) (name string) {
	for _, slot := range slots {
		switch {
		case slot.Type.Kind != formula.Character:
		case slot.Mode == command.Several || slot.Type.List:
			return slot.Name
		case !slot.Optional:
			name = slot.Name
		}
	}
	return name
}

// targets is those who are selected. Where that is only the actor, and the action needs someone else, it is nobody.
func (f forms) targets(slots []command.Slot) []string {
	people := 0
	for _, slot := range slots {
		if slot.Type.Kind == formula.Character && (!slot.Optional || slot.Name == aimedAt(slots)) {
			people++
		}
	}
	if people > 1 && slices.Equal(f.who, []string{f.actor}) {
		return nil
	}
	return f.who
}

// paramField is fieldFor with what the rules say of the param, and the rows that the characters at hand have.
func (f forms) paramField(slot command.Slot, params []*model.Param) field {
	made := fieldFor(slot, f.view)
	param, ok := named(params, slot.Name, func(p *model.Param) *model.About { return p.About })
	if ok {
		made.Doc = param.Doc
	}
	if slot.Type.Kind == formula.Name && slot.Type.Set.Open {
		made.Options = append(nameOptions(f.ownRows(slot.Type.Set)...), made.Options...)
	}
	return made
}

func (f forms) ownRows(table *formula.Set) (names []string) {
	for _, who := range append([]string{f.actor}, f.who...) {
		sheet, _ := f.sheet(who) // nobody has no rows
		for _, stat := range sheet.Stats {
			i, _ := f.rules.Schema.Stats.Find(stat.Name)
			if f.rules.Stats[i].Type.Set == table {
				names = append(names, stat.Rows...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// detailFields are those of an item's or a condition's params, which follow the word with.
func (f forms) detailFields(params []*model.Param) (fields []field) {
	for _, param := range params {
		if !param.Hidden {
			made := f.paramField(command.Slot{Field: param.Field}, params)
			made.Name, made.lead = "with-"+param.Name, words.Spaced(param.Name)
			fields = append(fields, made)
		}
	}
	return fields
}

// with adds details to a form.
func (made form) with(details []field) form {
	spell := made.spell
	made.Fields = slices.Concat(made.Fields, details)
	made.spell = func(entered url.Values) (string, error) {
		line, err := spell(entered)
		text := spellFields(details, entered)
		if text != "" {
			line += " with" + text
		}
		return line, err
	}
	return made
}

func (f forms) useForm() (form, error) {
	item, ok := named(f.rules.Items, f.name, func(i *model.Item) *model.About { return i.About })
	if !ok {
		return form{}, errNoForm
	}
	user := field{Name: "user", Label: "out of the inventory of", Control: oneOf, Options: characterOptions(f.view), Required: !f.isGM}
	for _, who := range append([]string{f.actor}, f.who...) {
		sheet, _ := f.sheet(who) // nobody carries nothing
		if carries(sheet, item.Name) {
			user.choose(who)
		}
	}
	target := f.whoField("on", "on")
	made := form{Title: "Use " + item.Label, Doc: item.Doc, Submit: "Use", Fields: []field{user, target}}
	made.spell = func(entered url.Values) (string, error) {
		start := "use "
		if user.text(entered) != "" {
			start = user.text(entered) + " uses "
		}
		return start + words.Spaced(item.Name) + " on " + target.text(entered), nil
	}
	return made.with(f.detailFields(item.Params)), nil
}

// inflictForm makes a marker if the rules have no such condition.
func (f forms) inflictForm() form {
	on := f.whoField("on", "on")
	condition, ok := named(f.rules.Conditions, f.name, func(c *model.Condition) *model.About { return c.About })
	if !ok {
		made := sentence("A marker", "inflict", field{Name: "name", Label: "name", Control: typing, Required: true, isText: true}, on)
		made.Doc = "It has no rules, and only lasts. The players see it."
		return f.lasting(made)
	}
	var level []field
	if condition.MaxLevel > 0 {
		level = []field{{Name: "level", Label: "level", Control: typing, Example: "1"}}
	}
	label := field{Name: "label", Label: "label", Control: typing, isText: true}
	made := sentence(words.Capital(condition.Label), "inflict "+words.Spaced(condition.Name), append(level, label, on)...)
	made.Doc, made.Fields = condition.Doc, append([]field{on}, level...)
	made = f.lasting(made).with(f.detailFields(condition.Params))
	made.Fields = append(made.Fields, label) // it is the least used, though it comes early in the sentence
	return made
}

// lasting adds a duration to the form of a condition.
func (f forms) lasting(made form) form {
	lasting := fieldFor(command.Slot{Field: formula.Field{Name: "lasting", Type: formula.Of(formula.Duration), Optional: true}}, f.view)
	lasting.Example = "the usual time"
	lasting.Options = append(lasting.Options, nameOptions("until end of turn", "until end of their next turn", "until end of fight", "until end of scene")...)
	spell := made.spell
	made.Submit, made.Fields = "Inflict", append(made.Fields, lasting)
	made.spell = func(entered url.Values) (string, error) {
		line, err := spell(entered)
		duration := lasting.text(entered)
		if duration != "" && !strings.HasPrefix(duration, "until ") {
			duration = "for " + duration
		}
		return strings.TrimSpace(line + " " + duration), err
	}
	return made
}

// setForm is for a stat of those who are selected, or of the table.
func (f forms) setForm() (form, error) {
	i, ok := f.rules.Schema.Stats.Find(f.name)
	if !ok {
		return form{}, errNoForm
	}
	stat, owner, stats := f.rules.Stats[i], "shared", f.view.Shared
	if !stat.Shared {
		if f.who == nil {
			return form{}, errNoForm
		}
		sheet, _ := f.sheet(f.who[0])
		owner, stats = spellWho(f.who...), sheet.Stats
	}
	value := fieldFor(command.Slot{Field: formula.Field{Name: "value", Type: stat.Type, Among: stat.Among}}, f.view)
	value.lead = "to"
	switch {
	case stat.Type.Is(formula.Flag):
		value.Control, value.Required, value.Options = oneOf, true, flagOptions(true)
	case stat.Maximum >= 0:
		value.Doc = "Write 12/30 to set the maximum too."
	case stat.Type.List, stat.Type.Is(formula.Character), stat.Type.Is(formula.Name):
		value.Required = false
	}
	for _, now := range stats {
		switch {
		case now.Name != stat.Name:
		case value.Control == listing:
			value.Value = editableEntries(now, stat.Type)
		default:
			value.Value = now.Value.String()
			value.choose(strings.Split(shownValue(now), ", ")...)
		}
	}
	start := "set " + owner + " " + words.Spoken(stat.Name)
	made := form{Title: words.Capital(stat.Label), Doc: stat.Doc, Submit: "Set", Fields: []field{value}}
	made.spell = func(entered url.Values) (string, error) {
		return start + " to " + cmp.Or(value.text(entered), "none"), nil
	}
	return made, nil
}
