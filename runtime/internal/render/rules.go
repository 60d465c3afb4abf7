package render

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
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

// Leftovers warns of whatever the table holds that some rules do not declare, and of what loading them found.
func Leftovers(rules *lang.Ruleset, left view.Leftovers) (text Text) {
	names := slices.Clone(left.Values)
	for _, option := range left.Options {
		names = append(names, "option "+option)
	}
	slices.Sort(names)
	if left.Questions > 0 {
		names = append(names, words.Count(left.Questions, "open question"))
	}
	if names != nil {
		text = Warn("warning: these rules have no place for " + words.And(names) + "; the values are kept, and come back if the rules declare them again")
	}
	if len(left.Values) > 0 {
		text = append(text, plain(`  if one was renamed, an alias brings its values over: add aliases = ["OLD NAME"] to its block`))
	}
	return Join(text, Warn(rules.Warnings().Error()), Plain(rules.Notes().Error()))
}

// OwnCopy says why a campaign is not playing by a rule file as it is on the disk.
func OwnCopy(source string, problem error) Text {
	return Join(Plain(problem.Error()), Warn("warning: playing by the campaign's own copy of "+source+"; mend the file and type reload, or type rules PATH"))
}
