package commands

import (
	"context"
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// Do carries out one line. A blank line or a comment gives the zero Result.
func Do(ctx context.Context, s Session, line string) (Result, error) {
	at := s.Position()
	steps, err := command.ParseAmong(line, at.State.Roster)
	if len(steps) == 0 {
		return Result{}, err
	}
	draft := NewDraft(ctx, s.Settings())
	c, bound, err := draft.route(at, steps)
	if err != nil {
		return Result{}, err
	}
	call, waiting := Call{ctx, s, draft, steps, steps[0], bound}, s.Waiting()
	switch {
	case at.Rules.GameAlone && !c.worksUnmended():
		return Result{}, fmt.Errorf("%w\nnothing can be played until that is mended; then type reload. To play without the house rules, type rules %s", at.Rules.Problem, at.Rules.Name())
	case s.Settings().DryRun && c.worksOutOdds():
		return Result{}, errors.New("odds cannot be tried out")
	case waiting != nil && !c.worksWhileWaiting():
		return draft.goOn(s, waiting, steps, command.BareAmong(line, at.State.Roster))
	case c.Answer != nil && c.Form != command.Amend:
		return c.Answer(call)
	}
	return carryOut(c, call, at, journal.Pending{Line: command.BareAmong(line, at.State.Roster)}, nil)
}

func (c *Command) worksOutOdds() bool { return c.Slow || c.Form == command.Chance }

// worksUnmended reports whether a command can do without the house rules.
func (c *Command) worksUnmended() bool {
	supposes := c.worksOutOdds() || c.Form == command.WhatIf || c.Form == command.Refused
	return c.Looks && !supposes || c.Form == command.Expect || c.Verb == command.Save || c.Verb == command.Reload || c.Verb == command.Rules
}

func (c *Command) worksWhileWaiting() bool {
	return c.Looks || c.Form == command.Expect || c.Verb == command.Dice || c.Verb == command.Save || c.Verb == command.Undo
}

// carryOut plays a line that may come to a question, and stores it either as done or as waiting. resumed is nil the
// first time.
func carryOut(c *Command, call Call, from position.Position, pending journal.Pending, resumed *resumption) (Result, error) {
	d := call.Draft
	d.attended = !d.settings.DryRun || pending.Answers != nil
	if c.Form == command.Amend {
		result, err := c.Answer(call)
		if d.waiting != nil {
			return leaveWaiting(call, from, pending, resumed)
		}
		return result, err
	}
	d.step = call.Session.NextID()
	o := &Outcome{Position: from, Entry: journal.Entry{Line: pending.Line, Script: pending.Script, Roster: pending.Roster}}
	err := d.perform(o, c, call.Steps, call.Binding)
	if d.waiting != nil {
		return leaveWaiting(call, from, pending, resumed)
	}
	if err == nil {
		err = d.Finish()
	}
	if err != nil {
		return Result{}, err
	}
	line, result := pending.Line, resultOf(o.Text(), o.Entry.Record, o.Position)
	if resumed != nil && c.Prepare == nil {
		news := resumed.news(o.Entry.Record, o.Position)
		line, result = resumed.line, resultOf(render.Reply(news), news, o.Position)
	}
	result.Rules = o.Rules
	for _, e := range o.Entry.Record.Events {
		gave, ok := e.What.(event.Result)
		if ok {
			result.Value = &gave.Value
		}
	}
	return result, call.Session.Step(o, line, result.Record)
}

// resultOf is the result of a command that has changed the table.
func resultOf(text render.Text, record event.Record, now position.Position) Result {
	return Result{Text: text, Record: record, Questions: view.Questions(now.Read())}
}

// IsSlow reports whether a line is a Slow command.
func IsSlow(at position.Position, line string) bool {
	steps, _ := command.ParseAmong(line, at.State.Roster) // Do is what reports a mistake
	if len(steps) != 1 {
		return false
	}
	c, _, err := new(Draft).route(at, steps)
	return err == nil && c.Slow
}

// ordinary stands for a line of several commands, or for a ruleset's own sentence. It is simply played.
var ordinary = &Command{}

// route finds the command that a line consists of.
func (d *Draft) route(at position.Position, steps []*command.Step) (*Command, *command.Binding, error) {
	if len(steps) > 1 {
		return ordinary, nil, nil
	}
	if steps[0].Form == command.Note {
		ids, _ := sheetNote(binderAt(at.Rules.Program, &at.State), steps[0].Words)
		if ids != nil {
			return ordinary, nil, nil
		}
	}
	if steps[0].Form == command.Force && len(steps[0].Body) == 1 {
		c, bound, err := d.route(at, steps[0].Body)
		if err == nil && c.Verb == command.Export {
			return forcedExport, bound, nil
		}
	}
	if steps[0].Form != command.Plain {
		return forms[steps[0].Form], nil, nil
	}
	bound, _, err := d.player.bind(at.Rules.Program, &at.State, steps[0])
	if err != nil {
		return nil, nil, err
	}
	c, builtin := verbs[bound.Phrase.Verb]
	if !builtin {
		return ordinary, bound, nil
	}
	if c.Instead != nil {
		other := c.Instead(at, bound)
		if other != nil {
			return other, bound, nil
		}
	}
	return c, bound, nil
}

// Complete lists the ways to extend a half-typed line by its next word or name.
func Complete(s Session, line string) []string {
	const longest = 1000
	if len(line) > longest {
		return nil
	}
	at := s.Position()
	rules := at.Rules.Model()
	return binderAt(at.Rules.Program, &at.State).Complete(line, rules.Phrases, func(verb command.Verb) []string {
		if verb == "" {
			return ownRowNames(s)
		}
		offer := verbs[verb].Offer
		if offer != nil {
			return offer(s)
		}
		return nil
	})
}
