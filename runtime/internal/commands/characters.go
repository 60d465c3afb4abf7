package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

var characterCommands = []Command{
	{Verb: command.Add, Play: add, Offer: statsAndTemplates},
	{Verb: command.Remove, Play: remove},
	{Verb: command.RemoveDefeated, Play: removeDefeated},
	{Verb: command.Rename, Play: rename},
	{Verb: command.MakeGroup, Play: group},
	{Verb: command.Ungroup, Play: ungroup, Offer: names},
	{Verb: command.Set, Play: set},
	{Verb: command.Inflict, Play: inflict},
	{Verb: command.Clear, Play: clearCondition},
}

func names(s Session) []string { return s.Position().State.Roster.Names() }

func statsAndTemplates(s Session) (names []string) {
	rules := s.Position().Rules.Model()
	for _, stat := range rules.Stats {
		switch {
		case stat.Shared:
		case stat.Family != nil:
			names = append(names, stat.Family.Name) // its rows are offered next
		default:
			names = append(names, stat.Name)
		}
	}
	return append(names, rules.TemplateNames.Names()...)
}

func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }

func add(x *engine.Execution, bound *command.Binding) {
	rules := x.Program.Rules
	newcomer, err := binderOf(x).Newcomer(bound.Arg("name").Words, rules.Sheet, rules.TemplateNames)
	if err != nil {
		x.Abort(err)
		return
	}
	var template *model.Template
	if newcomer.Template.N != 0 {
		template = rules.Templates[newcomer.Template.Index()]
	}
	count := countOf(x, newcomer.Count, 1)
	if count > int64(engine.MaxCharacters-x.Roster.Len()) {
		x.Abort(engine.ErrTableFull)
	} else if count == 0 {
		x.Reject("that adds nobody; give a count of 1 or more")
	}
	names := []string{tidy(newcomer.Name)}
	x.Spend(bindCost)
	if newcomer.Count.Given {
		x.Spend(16 * x.Roster.Len())
	}
	if newcomer.Count.Given && x.OK() {
		names = sheet.Numbered(x.Roster, names[0], count)
	}
	addEach(x, names, template, newcomer.Properties)
	if template == nil && newcomer.Properties == nil {
		noteUnusedTemplate(x, newcomer.Name)
	}
}

// noteUnusedTemplate tells whoever adds 2 orcs that these have only the defaults.
func noteUnusedTemplate(x *engine.Execution, name string) {
	rules := x.Program.Rules
	for _, singular := range []string{name, strings.TrimSuffix(name, "s"), strings.TrimSuffix(name, "es"), strings.Replace(name, "ves", "f", 1)} {
		i, found := rules.TemplateNames.Find(singular)
		if found {
			x.Tell(0, event.Noted{Text: "no template was used; for that, undo, and end the line with: as " + words.Spaced(rules.Templates[i].Name)})
			return
		}
	}
}

// addEach brings in some characters, rolling their stats for each.
func addEach(x *engine.Execution, names []string, template *model.Template, stats []command.Property) {
	typed := map[int]bool{}
	for _, stat := range stats {
		typed[stat.Index] = true
	}
	for i := 0; i < len(names) && x.OK(); i++ {
		var values []engine.Given
		for _, stat := range stats {
			bothHalves := !typed[x.Program.Rules.Stats[stat.Index].Maximum]
			for _, v := range statValues(x, stat.Index, stat.Arg, bothHalves) {
				values = append(values, forSheetOf(x, v, nil))
			}
		}
		x.Cast.Add(names[i], template, values)
	}
}

func remove(x *engine.Execution, bound *command.Binding) { x.Cast.Remove(who(x, bound.Arg("who"))) }

func removeDefeated(x *engine.Execution, _ *command.Binding) {
	if x.Program.Rules.Defeated == nil {
		x.Reject("these rules do not say who is defeated; remove WHO by name, or give the ruleset block defeated = TEST")
	}
	var spared, defeated []int64
	at := x.Roster.Group(view.Party)
	if at >= 0 {
		spared = x.Roster.Groups[at].Members
	}
	for _, id := range x.Everyone() {
		x.Spend(len(spared))
		if x.OK() && !slices.Contains(spared, id) && x.Turns.Defeated(id) {
			defeated = append(defeated, id)
		}
	}
	x.Cast.Remove(defeated)
}

func rename(x *engine.Execution, bound *command.Binding) {
	x.Cast.Rename(bound.Arg("one").Who()[0], tidy(bound.Arg("name").Words.Text()))
}

func group(x *engine.Execution, bound *command.Binding) {
	name := cmp.Or(tidy(bound.Arg("title").Value.Text()), view.Party)
	x.Cast.Group(name, who(x, bound.Arg("who")))
	// Scripts may go on to use the name as it was typed, so it stays.
	meant := strings.TrimRight(name, ":=, ")
	if meant != name {
		x.Tell(0, event.Said{Text: fmt.Sprintf("this group's name is %q, marks and all; for one called %s, undo and type it without them", name, meant)})
	}
}

func ungroup(x *engine.Execution, bound *command.Binding) {
	name := bound.Arg("name").Words.Text()
	if x.Roster.Group(name) < 0 {
		var groups []string
		for _, g := range x.Roster.Groups {
			groups = append(groups, g.Name)
		}
		x.Abort(errors.New("there is no group named " + words.Quote(name) + words.Suggest(name, groups)))
	}
	x.Cast.Group(name, nil)
}
