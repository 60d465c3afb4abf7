// Package commands owns where a line leads from a position: what each sentence of the game does, how commands are laid
// out for play and for odds, and what a file of them does. It stores nothing, and knows no log. The phrases are in
// lang/command, where rule files are checked against them.
package commands

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Line is what was typed, read as far as to tell which command it is. A blank line or a comment has no Steps.
type Line struct {
	Steps []*command.Step
	// Verb or Form is set if the line is one built-in command and no more. Only a sentence has a Binding.
	Verb command.Verb
	Form command.Form
	*command.Binding
	// Looks marks a line that is there for its reply alone, and so has no part in a script that is played unseen.
	Looks bool

	// cell stands for the Steps in a line that comes of a roster.
	cell *move
}

var (
	lookingVerbs = []command.Verb{command.Show, command.Why, command.Help, command.Time, command.Log, command.Export, command.Simulate, command.Quit}
	lookingForms = []command.Form{command.Note, command.Eval, command.Refused, command.Said, command.WhatIf, command.Odds, command.Chance}
)

// Is reports whether the line is the command with one of some verbs.
func (l Line) Is(verbs ...command.Verb) bool { return slices.Contains(verbs, l.Verb) }

// Loads reports whether the line is a step that loads a file or other rules. That is more than the engine can do, so
// it cannot be part of a longer line.
func (l Line) Loads() bool { return l.Is(command.Import, command.Rules, command.Option) && !l.Looks }

// Read parses a line, and finds the command that it consists of.
func (d *Draft) Read(at position.Position, text string) (Line, error) {
	steps, err := command.ParseAmong(text, at.State.Roster)
	if len(steps) == 0 {
		return Line{Looks: true}, err
	}
	return d.Route(at, steps)
}

// Route finds the command that some steps consist of.
func (d *Draft) Route(at position.Position, steps []*command.Step) (line Line, err error) {
	line.Steps = steps
	switch step := steps[0]; {
	case len(steps) > 1, step.Form == command.Note && isSheetNote(at, step.Words):
	case step.Form == command.Force:
		forced, _ := d.Route(at, step.Body) // playing it is what reports a mistake
		if forced.Verb == command.Export {
			line.Verb, line.Binding, line.Looks = forced.Verb, forced.Binding, true
		}
	case step.Form != command.Plain:
		line.Form, line.Looks = step.Form, slices.Contains(lookingForms, step.Form)
	default:
		line.Binding, _, err = d.player.bind(at.Rules.Program, &at.State, step)
		if err == nil {
			line.Verb, line.Looks = line.Phrase.Verb, looks(at.Rules.Model(), line.Binding)
		}
	}
	return line, err
}

func looks(rules *model.Ruleset, bound *command.Binding) bool {
	switch bound.Phrase.Verb {
	case command.Rules:
		return !bound.Arg("name").Given
	case command.Option:
		_, value, err := Setting(rules, bound)
		return err == nil && value == ""
	default:
		return slices.Contains(lookingVerbs, bound.Phrase.Verb)
	}
}

// Complete lists the ways to extend a half-typed line by its next word or name.
func Complete(at position.Position, folder Folder, line string) []string {
	const longest = 1000
	if len(line) > longest {
		return nil
	}
	offer := func(verb command.Verb) []string { return freeText(at, folder, verb) }
	return binderAt(at.Rules.Program, &at.State).Complete(line, at.Rules.Model().Phrases, offer)
}

// freeText lists what Tab offers where a phrase takes free text. With no verb, that is for a row of an open table.
func freeText(at position.Position, folder Folder, verb command.Verb) (offers []string) {
	rules := at.Rules.Model()
	switch verb {
	case "":
		x := at.Rules.Program.Begin(at.State, engine.Setup{})
		for _, table := range rules.Tables {
			for _, row := range ownRows(x, table.Set, x.Everyone()) {
				offers = append(offers, row.Text())
			}
		}
	case command.Add:
		offers = append(statNames(rules), rules.TemplateNames.Names()...)
	case command.Ungroup, command.Initiative:
		offers = at.State.Roster.Names()
	case command.Choose:
		for _, q := range view.Questions(at.Read()) {
			offers = append(offers, q.Answers...)
		}
	case command.Help:
		offers = render.Topics(rules)
	case command.Import:
		offers = folder.list(".csv", ".tsv", ".xlsx", ".play")
	case command.Rules:
		offers = append(rulesets.Names(), folder.list(".hcl")...)
	case command.Option:
		offers = optionSettings(rules)
	default:
	}
	return offers
}

func statNames(rules *model.Ruleset) (names []string) {
	for _, stat := range rules.Stats {
		switch {
		case stat.Shared:
		case stat.Family != nil:
			names = append(names, stat.Family.Name) // its rows are offered next
		default:
			names = append(names, stat.Name)
		}
	}
	return names
}

func optionSettings(rules *model.Ruleset) (settings []string) {
	for _, option := range rules.Options {
		values := []string{""}
		if option.Type.Is(formula.Name) {
			values = option.Type.Set.Names()
		} else if option.Type.Is(formula.Flag) {
			values = []string{"true", "false"}
		}
		for _, value := range values {
			settings = append(settings, strings.TrimSpace(option.Name+" "+value))
		}
	}
	return settings
}
