package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

func optionValue(option event.Option) string {
	text := option.Name + " = " + option.To.Text
	if option.To != option.Default {
		text += ", changed from " + option.Default.Text
	}
	if option.Words != nil {
		text += " (" + words.Or(option.Words) + ")"
	}
	return text
}

// Options lists the options with their values; with a name, only that one.
func Options(rules *model.Ruleset, name string) Text {
	p := &page{}
	for i, option := range rules.Options {
		if name == "" || name == option.Name {
			p.add(0, optionValue(view.Option(rules, i)))
		}
	}
	return Plain(cmp.Or(p.String(), "these rules have no options"))
}

// Rules says which rules are in force, what each layer of house rules does, and what the table has changed.
func Rules(rules *model.Ruleset) Text {
	p := &page{}
	for i, layer := range slices.Backward(rules.Layers) {
		lead := "over "
		switch {
		case i == len(rules.Layers)-1:
			lead = "rules: "
		case layer.Top:
			lead = "with "
		}
		p.lines = append(p.lines, lead+layer.Title+" ("+layer.File+")")
		if i > 0 {
			p.lines = append(p.lines, changesBy(rules, i)...)
		}
	}
	for i, option := range rules.Options {
		if !option.Value.Equal(option.Default) {
			p.add(0, "option "+optionValue(view.Option(rules, i)))
		}
	}
	return Plain(p.String())
}

// changesBy lists what one layer adds, changes and disables, of what still stands.
func changesBy(rules *model.Ruleset, layer int) (lines []string) {
	for _, about := range rules.Index {
		edits := about.Edits()
		i := slices.IndexFunc(edits, func(e model.Edit) bool { return e.Layer == layer })
		switch {
		case about.Kind == "test":
		case i >= 0:
			lines = append(lines, "  changes "+about.Address+"  "+edits[i].At.String())
		case declares(rules.Layers[layer], about) && (about.Parent == nil || !declares(rules.Layers[layer], about.Parent)):
			lines = append(lines, "  adds "+about.Address+"  "+cmp.Or(about.Replaces, &about.At).String())
		}
	}
	for _, about := range rules.Disabled {
		if about.Layer == layer && about.Parent == nil {
			lines = append(lines, "  disables "+about.Address+"  "+about.At.String())
		}
	}
	return lines
}

func declares(layer model.Layer, about *model.About) bool {
	return cmp.Or(about.Replaces, &about.At).File == layer.File
}

// Warnings tells what the GM must know of a table that has just come under some rules.
func Warnings(at position.Position) Text {
	return Join(leftovers(at), Warn(at.Rules.Warnings().Error()), Plain(at.Rules.Notes().Error()), overdue(at))
}

// leftovers warns of whatever the table holds that the rules do not declare.
func leftovers(at position.Position) (text Text) {
	var names []string
	for _, id := range at.State.Holders() {
		for _, value := range at.State.Character(id).Undeclared() {
			names = append(names, value.Name)
		}
	}
	if names != nil {
		text = Plain(`  if one was renamed, an alias brings its values over: add aliases = ["OLD NAME"] to its block`)
	}
	_, loader := at.Rules.Source()
	for name := range at.Rules.Settings {
		if _, taken := loader.Options[name]; !taken {
			names = append(names, "option "+name)
		}
	}
	slices.Sort(names)
	if at.State.KeptQuestions != nil {
		names = append(names, words.Count(len(at.State.KeptQuestions), "open question"))
	}
	if names == nil {
		return nil
	}
	return Join(Warn("warning: these rules have no place for "+words.And(slices.Compact(names))+"; the values are kept, and come back if the rules declare them again"), text)
}

// overdue warns of each threshold that a change of rules has made true, and says of whom.
func overdue(at position.Position) (text Text) {
	const most = 10
	r, people := at.Read(), map[string][]string{}
	for _, id := range at.State.Holders() {
		for _, threshold := range r.Overdue(id) {
			people[threshold.Address] = append(people[threshold.Address], at.State.Name(id))
		}
	}
	for _, address := range slices.Sorted(maps.Keys(people)) {
		names := people[address]
		if len(names) > most {
			names = append(names[:most-1], words.Count(len(names)-most+1, "other"))
		}
		text = append(text, Warn("warning: by these rules "+address+" is already true of "+words.And(names)+"; it fires on the next change to what it reads")...)
	}
	return text
}

// OwnCopy says why a campaign is not playing by a rule file as it is on the disk.
func OwnCopy(source string, problem error) Text {
	return Join(Plain(problem.Error()), Warn("warning: playing by the campaign's own copy of "+source+"; mend the file and type reload, or type rules PATH"))
}
