package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

var lookingCommands = []Command{
	{Verb: command.Show, Looks: true, Answer: show},
	{Verb: command.Why, Looks: true, Answer: why},
	{Verb: command.Help, Looks: true, Answer: help, Offer: func(s Session) []string { return render.Topics(s.Position().Rules.Model()) }},
	{Verb: command.Quit, Looks: true, Answer: func(Call) (Result, error) { return Result{Text: render.Plain("goodbye"), Quit: true}, nil }},
	{Form: command.Eval, Looks: true, Answer: eval},
	{Form: command.Expect, Lay: layExpect, Answer: expectAlone},
	{Form: command.Refused, Looks: true, Answer: expectRefusal},
	{Form: command.Said, Looks: true, Answer: expectSaid},
	{Form: command.WhatIf, Looks: true, Answer: whatIf},
	{Form: command.Odds, Looks: true, Slow: true, Answer: oddsOf},
}

func show(c Call) (Result, error) {
	at, shown := c.Session.Position(), c.Arg("who").Who()
	r := at.Read()
	result := Result{Characters: []view.Character{}, Questions: view.Questions(r)}
	for _, id := range shown {
		result.Text = append(result.Text, render.Sheet(view.SheetOf(r, id), view.QuestionsFor(r, id))...)
	}
	if !c.Arg("who").Given {
		result.Text, shown = render.Table(at.Table()), at.State.Everyone()
		if at.Rules.Model().Schema.SharedStats() != nil || at.Rules.GameAlone && at.State.Shared != nil {
			result.Shared = withKept(at, formula.Shared, view.Character{Stats: view.ValuesOf(r, formula.Shared)}).Stats
		}
	}
	for _, id := range shown {
		result.Characters = append(result.Characters, withKept(at, id, view.CharacterOf(r, id)))
	}
	return result, nil
}

// withKept adds to a sheet what its owner has under house rules that do not load.
func withKept(at position.Position, id int64, sheet view.Character) view.Character {
	if !at.Rules.GameAlone {
		return sheet
	}
	for _, left := range at.State.Character(id).Undeclared() {
		switch {
		case left.Stat != nil:
			sheet.Stats[left.Name] = view.ValueOf(event.Value{Text: string(left.Stat), JSON: string(left.Stat)})
		case left.IsCondition:
			sheet.Conditions = append(sheet.Conditions, view.Condition{Name: left.Name})
		case left.Count != 0:
			sheet.Items[left.Name] = left.Count
		}
	}
	return sheet
}

func why(c Call) (Result, error) {
	entry, err := c.Session.Latest()
	if err != nil || !c.Arg("n").Given {
		text, _ := render.Why(entry)
		return Result{Text: text}, err
	}
	typed := c.Arg("n").Words.String()
	number, err := strconv.Atoi(typed)
	if err != nil || entry == nil || number < 1 || number > entry.Number {
		return Result{}, NoSuchStep(typed)
	}
	entries, err := c.Session.Log(entry.Number - number + 1)
	at := slices.IndexFunc(entries, func(e *journal.Entry) bool { return e.Kind == journal.Step && e.Number == number })
	if at < 0 {
		return Result{}, cmp.Or(err, NoSuchStep(typed))
	}
	text, _ := render.Why(entries[at])
	return Result{Text: text}, nil
}

func help(c Call) (Result, error) {
	text, err := render.Help(c.Session.Position().Rules.Model(), c.Arg("topic").Words.Text())
	return Result{Text: text}, err
}

// look starts an execution that only reads, and so needs no dice.
func look(c Call) *engine.Execution {
	at := c.Session.Position()
	return at.Rules.Program.Begin(at.State, engine.Setup{Context: c.Context})
}

func eval(c Call) (Result, error) {
	x := look(c)
	v, query := new(Player).Eval(x, c.Step.Expr, formula.Type{})
	_, err := x.End()
	if err != nil {
		return Result{}, err
	}
	value := x.Value(v, query.Node.Type)
	return Result{Text: render.Plain(cmp.Or(words.Clip(value.Text, 2000), `""`)), Value: &value}, nil
}

var asExpected = Result{Text: render.Plain("as expected")}

func layExpect(plan *Plan, step *command.Step) {
	plan.add(move{text: step.Text, do: func(p *Player, x *engine.Execution) {
		v, query := p.Eval(x, step.Expr, formula.Of(formula.Flag))
		if x.OK() && !v.True() {
			x.Abort(fmt.Errorf("expected %s, but it is false%s", words.Clip(step.Expr, 300), render.Readings(" (", x.Read().Readings(query), ")")))
		}
	}})
}

func expectAlone(c Call) (Result, error) {
	x := look(c)
	new(Player).Play(x, PlanOf([]*command.Step{c.Step}))
	_, err := x.End()
	return asExpected, err
}

func oneLine(reply string) string { return strings.ReplaceAll(reply, "\n", "; ") }

func expectSaid(c Call) (Result, error) {
	entry, err := c.Session.Latest()
	if err != nil {
		return Result{}, err
	}
	said, wanted := "nothing", c.Step.Words.Text()
	if entry != nil {
		said = oneLine(render.ReplyTo(entry).String())
	}
	if !strings.Contains(strings.ToLower(said), strings.ToLower(wanted)) {
		return Result{}, fmt.Errorf("expected %s to be said, but the reply was: %s", words.Quote(wanted), said)
	}
	return asExpected, nil
}

func expectRefusal(c Call) (result Result, err error) {
	if waiting := c.Session.Waiting(); waiting != nil {
		c.Draft.trying = true
		_, err = c.Draft.goOn(c.Session, waiting, c.Step.Body, "")
	} else {
		var o *Outcome
		o, err = c.Draft.Perform(c.Session.Position(), c.Step.Body, nil)
		if err == nil {
			err = fmt.Errorf("expected a refusal, but the command goes through: %s", oneLine(o.Text().String()))
		}
		result.Rules = o.Rules
	}
	if !errors.Is(err, engine.ErrRefused) {
		return Result{}, err
	}
	result.Text = render.Plain("refused, as expected: " + err.Error())
	return result, nil
}

func whatIf(c Call) (Result, error) {
	supposed := c.Session.Position()
	supposed.Dice.Source = engine.NewGenerator(c.Session.SpareSeed(), 1).Source
	o, err := c.Draft.Perform(supposed, c.Step.Body, nil)
	if err != nil {
		return Result{}, err
	}
	return Result{Text: render.Join(o.Text(), render.Plain("(only supposing; the table is as it was)")), Record: o.Entry.Record}, nil
}

func oddsOf(c Call) (Result, error) {
	var odds view.Odds
	var err error
	if c.Step.Body == nil {
		odds, err = c.Session.OddsOfDice(c.Context, c.Step.Expr)
	} else {
		odds, err = c.Session.Odds(c.Context, PlanOf(c.Step.Body), c.Step.Expr)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Text: render.Plain(render.Histogram([]view.Odds{odds})), Odds: &odds}, nil
}
