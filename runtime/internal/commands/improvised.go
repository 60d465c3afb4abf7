package commands

import (
	"errors"
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

var noteCommands = []Command{
	{Form: command.Note, Looks: true, Lay: layNote, Answer: note},
	{Verb: command.ClearNotes, Play: clearNotes},
	{Verb: command.Hide, Play: hide},
	{Verb: command.Reveal, Play: reveal},
}

// markerNamed gives the marker that a sentence is about, or "" if it is about a condition of the rules.
func markerNamed(x *engine.Execution, bound *command.Binding) string {
	name := bound.Arg("condition").Coined
	if name != "" && (bound.Arg("level").Given || bound.Arg("label").Given || bound.Arg("details").Given) {
		x.Abort(fmt.Errorf("%s is a marker, so it can have a duration but no level, label or details", name))
	}
	return name
}

// sheetNote reads "on WHO: TEXT". Any other note has no ids.
func sheetNote(binder command.Binder, s command.Sentence) (ids []int64, text string) {
	if !s.Is(0, "on") {
		return nil, ""
	}
	name, text, found := strings.Cut(s.From(1).String(), ":")
	named, err := binder.Value(severalCharacters, command.Split(name))
	if !found || err != nil {
		return nil, ""
	}
	return named.Who(), strings.TrimSpace(text)
}

// note writes in the log, and is no step of the game.
func note(c Call) (Result, error) {
	entry := journal.Entry{Line: "note " + c.Step.Words.String()}
	return Result{Text: render.Plain("noted")}, c.Session.Remark(c.Session.Position(), entry)
}

func layNote(plan *Plan, step *command.Step) {
	plan.add(move{text: step.Text, do: func(_ *Player, x *engine.Execution) {
		x.Spend(bindCost)
		ids, text := sheetNote(binderOf(x), step.Words)
		switch {
		case ids == nil:
			x.Abort(notAloneError(step))
		case text == "":
			x.Abort(errors.New("the note is empty; write note on WHO: TEXT"))
		}
		for _, id := range ids {
			x.Improvised.Note(id, text)
		}
	}})
}

func clearNotes(x *engine.Execution, bound *command.Binding) {
	number := int64(0)
	typed := bound.Arg("n")
	if typed.Given {
		number = countOf(x, typed, 1)
		if number == 0 {
			x.Reject("notes are numbered from 1; show WHO lists them")
		}
	}
	for _, id := range who(x, bound.Arg("who")) {
		x.Improvised.Erase(id, number)
	}
}

func hide(x *engine.Execution, bound *command.Binding) {
	for _, id := range who(x, bound.Arg("who")) {
		x.Improvised.Show(id, event.NoSight)
	}
}

func reveal(x *engine.Execution, bound *command.Binding) {
	sight := event.UsualSight
	typed := bound.Arg("sight")
	if typed.Given {
		sight = event.Sight(bound.Phrase.Slots[0].Type.Set.NameOf(typed.Value))
	}
	for _, id := range who(x, bound.Arg("who")) {
		x.Improvised.Show(id, sight)
	}
}
