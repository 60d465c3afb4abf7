package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/report"
)

// A request is a command that stands alone on its line. Only a plain one has a Binding.
type request struct {
	ctx context.Context //nolint:containedctx // it lives as long as the call
	*command.Step
	*command.Binding
}

type handler func(*Table, request) (Reply, error)

// These are the commands that are not steps of the game: they look, correct, or keep the books.
var (
	forms = map[command.Form]handler{
		command.Eval: (*Table).eval, command.Expect: (*Table).expect, command.Refused: (*Table).expectRefusal, command.Said: (*Table).expectSaid,
		command.WhatIf: (*Table).whatIf, command.Odds: (*Table).oddsAtPrompt, command.Note: (*Table).note, command.Amend: (*Table).amend,
	}
	verbs = map[command.Verb]handler{
		command.Show: (*Table).show, command.Why: (*Table).why, command.Help: (*Table).help, command.Log: (*Table).log,
		command.Roll: (*Table).roll, command.Dice: (*Table).roll, command.Undo: (*Table).undo, command.Redo: (*Table).redo,
		command.Rules: (*Table).showOrChangeRules, command.Option: (*Table).showOrChangeRules, command.Reload: (*Table).reload,
		command.Save: (*Table).save,
		command.Quit: func(*Table, request) (Reply, error) { return Reply{Text: "goodbye", Quit: true}, nil },
	}
)

func (t *Table) show(r request) (Reply, error) {
	m, who := t.view().Machine, r.Arg("who")
	reply, ids := Reply{Characters: []Character{}, Questions: questionsOf(m)}, who.Who()
	var sheets []string
	for _, id := range ids {
		sheets = append(sheets, report.Sheet(m, id))
	}
	if reply.Text = strings.Join(sheets, "\n"); !who.Given {
		reply.Text, ids = report.Table(m), m.Everyone()
	}
	for _, id := range ids {
		reply.Characters = append(reply.Characters, characterOf(m, id))
	}
	return reply, nil
}

func (t *Table) help(r request) (Reply, error) {
	text, err := report.Help(t.rules.Model(), r.Arg("topic").Words.Text())
	return Reply{Text: text}, err
}

func (t *Table) eval(r request) (Reply, error) {
	p := t.player
	p.Begin(t.state, engine.Setup{Context: r.ctx})
	query := p.Query(r.Expr, formula.Type{})
	v := p.Value(query)
	if _, err := p.End(); err != nil {
		return Reply{}, err
	}
	value := valueOf(p.Rules.Schema, &t.state, v, query.Node.Type)
	return Reply{Text: cmp.Or(words.Clip(value.String(), 2000), `""`), Value: &value}, nil
}

func (t *Table) expect(r request) (Reply, error) {
	t.player.Begin(t.state, engine.Setup{Context: r.ctx})
	t.player.Play(r.Step)
	_, err := t.player.End()
	return Reply{Text: "as expected"}, err
}

func (t *Table) expectSaid(r request) (Reply, error) {
	said := "nothing"
	if t.head.At != 0 {
		e, err := t.store.Entry(t.head.At)
		if err != nil {
			return Reply{}, err
		}
		said = strings.ReplaceAll(e.Reply, "\n", "; ")
	}
	if !strings.Contains(strings.ToLower(said), strings.ToLower(r.Words.Text())) {
		return Reply{}, fmt.Errorf("expected %s to be said, but the reply was: %s", words.Quote(r.Words.Text()), said)
	}
	return Reply{Text: "as expected"}, nil
}

// aside plays steps on a copy of the table that is then thrown away.
func (t *Table) aside(r request, dice engine.Generator) (*outcome, error) {
	copied := t.position
	copied.dice = dice
	return t.newRun(r.ctx).perform(copied, r.Body, nil)
}

func (t *Table) expectRefusal(r request) (Reply, error) {
	o, err := t.aside(r, t.dice)
	switch {
	case err == nil:
		return Reply{}, fmt.Errorf("expected a refusal, but the command goes through: %s", strings.ReplaceAll(o.reply.Text, "\n", "; "))
	case !errors.Is(err, ErrRefused):
		return Reply{}, err
	}
	return Reply{Text: "refused, as expected: " + err.Error(), Rules: o.reply.Rules}, nil
}

// asideSeed is a fresh seed that neither uses up nor gives away the table's next rolls.
func (t *Table) asideSeed() uint64 {
	source := t.dice.Source
	t.asides++
	return source.Uint64() + t.asides
}

func (t *Table) whatIf(r request) (Reply, error) {
	dice := engine.NewGenerator(t.asideSeed(), 1)
	dice.Queue = t.dice.Queue
	o, err := t.aside(r, dice)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Text: o.reply.Text + "\n(only supposing; the table is as it was)"}, nil
}

// roll is roll and dice, which move the generator on but are no steps of the game.
func (t *Table) roll(r request) (Reply, error) {
	p, after, trace := t.player, t.position, &engine.Trace{}
	after.dice.Recording = true
	p.Begin(t.state, engine.Setup{Context: r.ctx, Dice: &after.dice, Trace: trace})
	var reply Reply
	if r.Phrase.Verb == command.Roll {
		reply.Value = new(valueOf(p.Rules.Schema, &t.state, formula.Int(p.Roll(r.Arg("n").Amounts[0])), formula.Of(formula.Number)))
		reply.Text = reply.Value.String()
	} else {
		p.Play(r.Step)
	}
	if _, err := p.End(); err != nil {
		return Reply{}, err
	}
	if after.dice.Thrown = nil; trace.Events != nil {
		reply.Text = trace.Events[0].Text
	}
	if r.Phrase.Verb == command.Dice {
		return reply, t.commit(after, t.head, after.encode(&t.position))
	}
	return reply, t.remark(after, r.Text, reply.Text)
}

func (t *Table) note(r request) (Reply, error) {
	return Reply{Text: "noted"}, t.remark(t.position, "note "+r.Words.String(), "")
}

// Complete lists the ways to extend a half-typed line by its next word or name.
func (t *Table) Complete(line string) []string {
	if len(line) > 1000 {
		return nil
	}
	rules := t.rules.Model()
	return t.view().Binder().Complete(line, rules.Phrases, func(verb command.Verb) (candidates []string) {
		switch verb {
		case command.Help:
			return report.Topics(rules)
		case command.Add:
			return append(rules.Schema.Stats.Names(), rules.TemplateNames.Names()...)
		case command.Initiative, command.Ungroup:
			return t.state.Roster.Names()
		case command.Choose:
			for _, q := range questionsOf(t.player.Machine) {
				candidates = append(candidates, q.Answers...)
			}
		case command.Option:
			return t.optionSettings()
		case command.Rules, command.Import:
			return t.files(verb)
		default:
		}
		return candidates
	})
}
