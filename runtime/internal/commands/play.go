package commands

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

var playCommands = []Command{
	{Verb: command.Choose, Play: choose, Offer: answersOnOffer},
	{Verb: command.Roll, Play: func(x *engine.Execution, bound *command.Binding) { x.Dice.Roll(bound.Arg("n").Amounts[0]) }, Answer: rollAlone},
	{Verb: command.Dice, Play: queueFaces, Answer: queueAlone},
	{Form: command.Repeat, Lay: layRepeat},
}

func answersOnOffer(s Session) (answers []string) {
	for _, q := range view.Questions(s.Position().Read()) {
		answers = append(answers, q.Answers...)
	}
	return answers
}

func choose(x *engine.Execution, bound *command.Binding) {
	answer, whose := splitAnswer(x, bound.Arg("answer").Words)
	at := slices.IndexFunc(x.Questions, func(q state.Question) bool { return whose == 0 || q.Who == whose })
	switch {
	case at < 0 && whose != 0:
		x.Reject("there is no open question for %s", x.Name(whose))
	case at < 0:
		x.Reject("there is no open question")
	}
	x.Spend(bindCost)
	if !x.OK() {
		return
	}
	choice := x.Program.Rules.Choices[x.Questions[at].Choice]
	chosen, err := binderOf(x).Bind(answer, choice.Phrases)
	if err != nil {
		posed := x.Read().Question(x.Questions[at])
		x.Reject("%s is not an answer to: %s Choose %s", words.Quote(answer.String()), posed.Wording(), words.Or(posed.Answers))
		return
	}
	a := choice.Answers[chosen.Phrase.Owner]
	owners := ownersIn([]int64{x.Questions[at].Who}, actorsIn(chosen))
	x.Choices.Choose(at, a, owners.findIn(x, a.Params, arguments(x, a.Params, chosen.Args)))
}

// splitAnswer takes "for WHO" off the end of an answer, unless those words are part of the answer itself.
func splitAnswer(x *engine.Execution, s command.Sentence) (answer command.Sentence, whose int64) {
	at := len(s.Tokens) - 2
	for at > 0 && !s.Is(at, "for") {
		at--
	}
	if at <= 0 {
		return s, 0
	}
	binder, slot := binderOf(x), command.Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}
	named, err := binder.Value(slot, s.From(at+1))
	if err == nil && slices.ContainsFunc(x.Questions, func(q state.Question) bool { return q.Who == named.Who()[0] }) {
		return s.Slice(0, at), named.Who()[0]
	}
	isWholeAnswer := answersOldest(x, s)
	binder.Everyday = !isWholeAnswer // a mere word of somebody's name does not end an answer such as "Out for Blood"
	named, err = binder.Value(slot, s.From(at+1))
	if err == nil {
		return s.Slice(0, at), named.Who()[0]
	}
	if !isWholeAnswer {
		x.Abort(err)
	}
	return s, 0
}

func answersOldest(x *engine.Execution, s command.Sentence) bool {
	if len(x.Questions) == 0 {
		return false
	}
	_, err := binderOf(x).Bind(s, x.Program.Rules.Choices[x.Questions[0].Choice].Phrases)
	return err == nil
}

// rollAlone moves the dice on and is in the log, but is no step of the game.
func rollAlone(c Call) (Result, error) {
	after := c.Session.Position()
	x := c.draft().begin(&after)
	total := x.Value(formula.Int(x.Dice.Roll(c.Arg("n").Amounts[0])), formula.Of(formula.Number))
	_, err := x.End()
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: render.Roll(x.Events(), total), Record: x.Record(), Value: &total}
	return result, c.Session.Remark(after, journal.Entry{Line: c.Step.Text, Record: result.Record, Reply: result.Text.String()})
}

func queueFaces(x *engine.Execution, bound *command.Binding) {
	var faces []int64
	for _, token := range bound.Arg("faces").Words.Tokens {
		face, err := strconv.ParseInt(token.Text, 10, 64)
		if err == nil {
			faces = append(faces, face)
		} else if token.Text != "," {
			x.Abort(fmt.Errorf("%s is not a face; give whole numbers, as in dice 6 4", words.Quote(token.Text)))
		}
	}
	if len(faces) > dice.MaxDice {
		x.Abort(fmt.Errorf("that is over the limit of %d dice", dice.MaxDice))
	}
	x.Dice.Queue(faces)
}

// queueAlone is kept, but is not in the log.
func queueAlone(c Call) (Result, error) {
	after := c.Session.Position()
	x := c.draft().begin(&after)
	queueFaces(x, c.Binding)
	_, err := x.End()
	if err != nil {
		return Result{}, err
	}
	record := x.Record()
	return Result{Text: render.Reply(record), Record: record}, c.Session.Keep(after, c.Step.Text, record)
}

// layRepeat lays three moves around the body: one rolls the count, one tests for the end, and one goes round again.
func layRepeat(plan *Plan, step *command.Step) {
	enter := plan.add(move{text: step.Text, jump: func(_ *Player, x *engine.Execution, at Cursor) Cursor {
		return Cursor{move: at.move + 1, passes: append(slices.Clip(at.passes), passesOf(x, step))}
	}})
	test := plan.add(move{text: step.Text, jump: func(p *Player, x *engine.Execution, at Cursor) Cursor {
		outer := len(at.passes) - 1
		if at.passes[outer] == 0 || reached(p, x, step) {
			return Cursor{move: plan.moves[enter].after, passes: at.passes[:outer]}
		}
		return Cursor{move: at.move + 1, passes: at.passes}
	}})
	plan.lay(step.Body)
	again := plan.add(move{text: step.Text, lap: true, jump: func(_ *Player, _ *engine.Execution, at Cursor) Cursor {
		passes := slices.Clone(at.passes)
		left := &passes[len(passes)-1]
		if *left != uncounted {
			*left--
		}
		return Cursor{move: test, passes: passes}
	}})
	plan.moves[enter].after = again + 1
}

// passesOf rolls how many times a repeat runs.
func passesOf(x *engine.Execution, step *command.Step) int64 {
	if len(step.Words.Tokens) == 0 {
		return uncounted
	}
	x.Spend(moveCost)
	arg, err := binderOf(x).Value(command.Slot{Field: formula.Field{Type: formula.Of(formula.Number)}}, step.Words)
	if err != nil {
		x.Abort(err)
		return 0
	}
	return countOf(x, arg, 0)
}

// reached reports whether a repeat's until is true.
func reached(p *Player, x *engine.Execution, step *command.Step) bool {
	if step.Expr == "" {
		return false
	}
	v, _ := p.Eval(x, step.Expr, formula.Of(formula.Flag))
	return v.True()
}
