package commands

import (
	"context"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/position"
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
	if c.Answer != nil {
		return c.Answer(Call{ctx, s, steps[0], bound})
	}
	o, err := draft.Perform(at, steps, nil)
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: o.Text(), Record: o.Entry.Record, Rules: o.Rules, Questions: view.Questions(o.Read())}
	for _, e := range o.Entry.Record.Events {
		gave, ok := e.What.(event.Result)
		if ok {
			result.Value = &gave.Value
		}
	}
	return result, s.Step(command.BareAmong(line, at.State.Roster), o)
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
