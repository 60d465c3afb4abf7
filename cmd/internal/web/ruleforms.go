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
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// givenPrefix starts the name of a param that an ability settles.
const givenPrefix = "given-"

// actionForm has a field for each slot of any of an action's phrases. What is needed and the first few flags are in
// sight, and the rest is folded away.
func (f forms) actionForm() (form, error) {
	const mostFlags = 3
	action, ok := named(f.rules.Actions, f.name, func(a *model.Action) *model.About { return a.About })
	if !ok || len(action.Phrases) == 0 {
		return form{}, errNoForm
	}
	slots := slotsOfAll(action.Phrases)
	subject, aimed := rolesIn(action.Phrases[0], slots)
	made, flags := form{Title: words.Capital(action.Label), Doc: action.Doc}, 0
	for _, slot := range slots {
		next := f.paramField(slot, action.Params)
		switch given := f.query.Get(givenPrefix + slot.Name); {
		case given != "":
			next.Value, next.place = roster.Spelt(given), settled
			made.Title += ": " + given
		case slot.Name == subject && f.by != "":
			next.Value, next.place = spellWho(f.by), settled
		case slot.Name == aimed && (aimed != subject && subject != "" || f.by != ""):
			next = f.targetField(next, false)
		case slot.Name == aimed:
			next.choose(f.who...)
		case slot.Type.Kind == formula.Character && !slot.Optional:
			next.Control = oneOf
			next.choose(f.actor())
		case next.Control == checkbox && flags < mostFlags:
			flags++
		case !next.Required && !isInEvery(action.Phrases[:1], slot.Name):
			next.place = folded
		}
		made.Fields = append(made.Fields, next)
	}
	made.spell = phraseSpeller(action.Phrases, made.Fields)
	return made, nil
}

// isInEvery reports whether none of some phrases can do without a slot.
func isInEvery(phrases []*command.Phrase, name string) bool {
	return !slices.ContainsFunc(phrases, func(phrase *command.Phrase) bool {
		return !slices.ContainsFunc(slotsOf(phrase), func(slot command.Slot) bool { return slot.Name == name && !slot.Optional })
	})
}

// targetField makes a button of each character, with the actor's foes or friends first and the defeated last. Those
// who are selected are marked already, unless that is only the actor.
func (f forms) targetField(made field, friendsFirst bool) field {
	actor := slices.IndexFunc(f.view.Cards, func(c runtime.Card) bool { return c.Name == f.actor() })
	rank := func(c runtime.Card) int {
		switch isFriend := actor >= 0 && c.InParty == f.view.Cards[actor].InParty; {
		case c.Name == f.actor() && friendsFirst:
			return 0
		case c.Name == f.actor(), c.Defeated && !friendsFirst:
			return 3
		case isFriend == friendsFirst:
			return 1
		}
		return 2
	}
	cards := slices.SortedStableFunc(slices.Values(f.view.Cards), func(a, b runtime.Card) int { return rank(a) - rank(b) })
	made.Options, made.place = characterOptions(cards), last
	made.Control = map[control]control{oneOf: oneTarget, someOf: someTargets}[made.Control]
	if friendsFirst || !slices.Equal(f.who, []string{f.actor()}) {
		made.choose(f.who...)
	}
	return made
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
	for _, phrase := range phrases {
		for _, slot := range slotsOf(phrase) {
			if !slices.ContainsFunc(all, func(other command.Slot) bool { return other.Name == slot.Name }) {
				slot.Optional = !isInEvery(phrases, slot.Name)
				all = append(all, slot)
			}
		}
	}
	return all
}

// rolesIn names the slot of whoever does an action, if its phrase starts with one, and that of whom it is aimed at:
// another that takes several or needs one, or else the same.
func rolesIn(phrase *command.Phrase, slots []command.Slot) (subject, aimed string) {
	for _, slot := range slots {
		switch {
		case slot.Type.Kind != formula.Character:
		case strings.HasPrefix(phrase.Text, "{"+slot.Name+"}"):
			subject = slot.Name
		case aimed == "" && (!slot.Optional || slot.Mode == command.Several || slot.Name == "targets"):
			aimed = slot.Name
		}
	}
	return subject, cmp.Or(aimed, subject)
}

// paramField is fieldFor with what the rules say of the param, and the rows that the characters at hand have.
func (f forms) paramField(slot command.Slot, params []*model.Param) field {
	made := f.fieldFor(slot)
	param, ok := named(params, slot.Name, func(p *model.Param) *model.About { return p.About })
	if ok {
		made.Label, made.Doc = param.Heading, param.Doc
	}
	if slot.Type.Kind == formula.Name && slot.Type.Set.Open {
		made.Options = append(nameOptions(f.ownRows(slot.Type.Set)...), made.Options...)
	}
	return made
}

func (f forms) ownRows(table *formula.Set) (names []string) {
	for _, who := range append([]string{f.actor()}, f.who...) {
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

// itemForm takes the item from the actor. With no actor it is that of the one who is selected, if they have one.
func (f forms) itemForm() (form, error) {
	item, ok := named(f.rules.Items, f.name, func(i *model.Item) *model.About { return i.About })
	if !ok {
		return form{}, errNoForm
	}
	user := field{Name: "user", Label: "out of the inventory of", Control: oneOf, Options: characterOptions(f.view.Cards)}
	user.choose(f.actor())
	switch {
	case f.by != "":
		user.Value, user.place = spellWho(f.by), settled
	case f.actor() == "" && len(f.who) == 1:
		sheet, _ := f.sheet(f.who[0]) // it is in the view
		if slices.ContainsFunc(sheet.Items, func(i runtime.Item) bool { return i.Name == item.Name }) {
			user.choose(sheet.Name)
		}
	}
	target := f.targetField(f.whoField("on", "on"), true)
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

// featureForm is for one that the actor has.
func (f forms) featureForm() (form, error) {
	sheet, _ := f.sheet(f.actor()) // nobody has no features
	at := slices.IndexFunc(sheet.Features, func(feature runtime.Feature) bool { return feature.Name == f.name })
	if at < 0 {
		return form{}, errNoForm
	}
	feature := sheet.Features[at]
	var fields []field
	if feature.Targeted {
		fields = append(fields, f.targetField(f.whoField("on", "on"), false))
	}
	made := sentence(words.Capital(feature.Label), spellWho(sheet.Name)+" uses "+words.Spaced(feature.Name), fields...)
	made.Doc, made.Submit = feature.Doc, "Use"
	declared, ok := named(f.rules.Features, feature.Name, func(feature *model.Feature) *model.About { return feature.About })
	if !ok { // a copy, such as a monster's breath, is used as it was given
		return made, nil
	}
	details := f.detailFields(declared.Params)
	for i := range details {
		details[i].Required = false // it has a value already
	}
	return made.with(details), nil
}

func (f forms) grantForm() (form, error) {
	feature, ok := named(f.rules.Features, f.name, func(feature *model.Feature) *model.About { return feature.About })
	if !ok {
		return form{}, errNoForm
	}
	made := sentence("Grant "+feature.Label, "grant "+words.Spaced(feature.Name), f.whoField("to", "to"))
	made.Doc, made.Submit = feature.Doc, "Grant"
	return made.with(f.detailFields(feature.Params)), nil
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
	lasting := f.fieldFor(command.Slot{Field: formula.Field{Name: "lasting", Type: formula.Of(formula.Duration), Optional: true}})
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
	value := f.fieldFor(command.Slot{Field: formula.Field{Name: "value", Type: stat.Type, Among: stat.Among}})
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
			value.Value = strings.Join(now.Typed, "\n")
			if value.isText { // its lines are quoted as they are sent
				value.Value = strings.ReplaceAll(value.Value, `"`, "")
			}
		default:
			value.Value, value.Doc = now.Base.String(), strings.TrimSpace(value.Doc+" "+baseNote(now))
			value.choose(strings.Split(shownValue(runtime.Stat{Value: now.Base, Reads: value.Value}), ", ")...)
		}
	}
	start := "set " + owner + " " + words.Spoken(stat.Name)
	made := form{Title: words.Capital(stat.Label), Doc: stat.Doc, Submit: "Set", Fields: []field{value}}
	made.spell = func(entered url.Values) (string, error) {
		return start + " to " + cmp.Or(value.text(entered), "none"), nil
	}
	return made, nil
}

func baseNote(stat runtime.Stat) string {
	if stat.Base == stat.Value {
		return ""
	}
	return "This is the base, before what changes it. " + stat.Why + "."
}
