package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// verbs holds the built-in commands that act on the game or its dice.
var verbs = map[command.Verb]func(*Player, *command.Binding){
	command.Add:        (*Player).add,
	command.Remove:     func(p *Player, b *command.Binding) { p.Remove(b.Arg("who").Who()) },
	command.Rename:     func(p *Player, b *command.Binding) { p.Rename(b.Arg("one").Who()[0], tidy(b.Arg("name").Words.Text())) },
	command.MakeGroup:  (*Player).group,
	command.Ungroup:    (*Player).ungroup,
	command.Set:        (*Player).set,
	command.Inflict:    (*Player).inflict,
	command.Clear:      (*Player).clear,
	command.Give:       func(p *Player, b *command.Binding) { p.give(b, 1) },
	command.Take:       func(p *Player, b *command.Binding) { p.give(b, -1) },
	command.Use:        (*Player).use,
	command.Equip:      forEach(func(p *Player, b *command.Binding, id int64) { p.Equip(id, b.Arg("item").Value.Index(), true) }),
	command.Unequip:    forEach(func(p *Player, b *command.Binding, id int64) { p.Equip(id, b.Arg("item").Value.Index(), false) }),
	command.Initiative: (*Player).initiative,
	command.StartFight: (*Player).startFight,
	command.Join:       (*Player).join,
	command.Leave:      forEach(func(p *Player, _ *command.Binding, id int64) { p.Leave(id) }),
	command.NextTurn:   func(p *Player, _ *command.Binding) { p.NextTurn() },
	command.NextRound:  func(p *Player, _ *command.Binding) { p.NextRound() },
	command.EndFight:   func(p *Player, _ *command.Binding) { p.Fighting(); p.EndScene() },
	command.EndScene:   func(p *Player, _ *command.Binding) { p.Say("the scene ends"); p.EndScene() },
	command.EndSession: func(p *Player, _ *command.Binding) { p.Say("the session ends"); p.EndSession() },
	command.Wait:       func(p *Player, b *command.Binding) { p.Wait(p.Span(b)) },
	command.Choose:     (*Player).choose,
	command.Roll:       func(p *Player, b *command.Binding) { p.Roll(b.Arg("n").Amounts[0]) },
	command.Dice:       (*Player).queue,
}

func forEach(do func(*Player, *command.Binding, int64)) func(*Player, *command.Binding) {
	return func(p *Player, bound *command.Binding) {
		for _, id := range bound.Arg("who").Who() {
			do(p, bound, id)
		}
	}
}

// Span rolls how long a wait is.
func (p *Player) Span(wait *command.Binding) int64 {
	if wait.Arg("duration").Units == nil {
		p.Abort(errors.New("wait takes a length of time, such as 3 rounds; to reach a turn, type next turn"))
	}
	return p.span(wait.Arg("duration")).N
}

func (p *Player) give(bound *command.Binding, sign int64) {
	count := p.amount(bound.Arg("n"), 1)
	for _, id := range bound.Arg("who").Who() {
		p.Give(id, bound.Arg("item").Value.Index(), sign*count)
	}
}

func (p *Player) use(bound *command.Binding) {
	index, targets, user := bound.Arg("item").Value.Index(), bound.Arg("who").Who(), int64(0)
	if one := bound.Arg("one"); one.Given {
		if user = one.Who()[0]; len(targets) == 0 {
			targets = one.Who()
		}
	}
	item := p.Rules.Items[index]
	given := p.details(item.Label, item.Params, bound.Arg("details"))
	for i, param := range item.Params {
		if !param.Field.Optional && !slices.ContainsFunc(given, func(g engine.Given) bool { return g.Index == i }) {
			p.Abort(fmt.Errorf("%s needs its %s; end the command with: with %s VALUE", item.Label, param.Label, param.Label))
		}
	}
	p.Use(index, user, targets, given)
}

func (p *Player) initiative(bound *command.Binding) {
	scores, err := p.Binder().Scores(bound.Arg("scores").Words)
	p.Abort(err)
	p.Spend(bindCost * len(scores))
	for _, score := range scores {
		n, who := p.Roll(score.Arg("n").Amounts[0]), score.Arg("who").Who()
		p.SetInitiative(who, n)
		p.Say(fmt.Sprintf("initiative %d: %s", n, p.names(who)))
	}
}

func (p *Player) startFight(bound *command.Binding) {
	if who := bound.Arg("who"); who.Given {
		p.StartFight(who.Who())
	} else {
		p.StartFight(p.Everyone())
	}
}

func (p *Player) join(bound *command.Binding) {
	if score := bound.Arg("n"); score.Given {
		p.SetInitiative(bound.Arg("who").Who(), p.Roll(score.Amounts[0]))
	}
	for _, id := range bound.Arg("who").Who() {
		p.Join(id)
	}
}

func (p *Player) choose(bound *command.Binding) {
	answer, at := bound.Arg("answer").Words, 0
	whose := ""
	for i := len(answer.Tokens) - 2; i > 0; i-- {
		if !answer.Is(i, "for") {
			continue
		}
		who, err := p.Binder().Value(command.Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}, answer.From(i+1))
		if err == nil {
			answer, whose = answer.Slice(0, i), " for "+p.Name(who.Who()[0])
			at = slices.IndexFunc(p.Questions, func(q state.Question) bool { return q.Who == who.Who()[0] })
		} else if !p.answers(answer) {
			p.Abort(err)
		}
		break
	}
	if at < 0 || len(p.Questions) == 0 {
		p.Reject("there is no open question%s", whose)
		return
	}
	choice := p.Rules.Choices[p.Questions[at].Choice]
	chosen, err := p.Binder().Bind(answer, choice.Phrases)
	if p.Spend(bindCost); err != nil {
		text, answers := p.Pose(p.Questions[at])
		p.Reject("%s is not an answer to: %s Choose %s", words.Quote(answer.String()), text, words.Or(answers))
		return
	}
	a := choice.Answers[chosen.Phrase.Owner]
	p.Choose(at, a, p.arguments(a.Params, chosen.Args))
}

// answers reports whether a sentence, any "for" and all, answers the oldest question.
func (p *Player) answers(s command.Sentence) bool {
	if len(p.Questions) == 0 {
		return false
	}
	_, err := p.Binder().Bind(s, p.Rules.Choices[p.Questions[0].Choice].Phrases)
	return err == nil
}

func (p *Player) queue(bound *command.Binding) {
	generator, atTable := p.Dice.(*engine.Generator)
	if !atTable || !generator.Recording {
		p.Abort(errors.New("dice gives the faces of real dice, so it cannot be part of odds"))
		return
	}
	generator.Queue = nil
	for _, token := range bound.Arg("faces").Words.Tokens {
		if face, err := strconv.ParseInt(token.Text, 10, 64); err == nil {
			generator.Queue = append(generator.Queue, face)
		} else if token.Text != "," {
			p.Abort(fmt.Errorf("%s is not a face; give whole numbers, as in dice 6 4", words.Quote(token.Text)))
		}
	}
	if len(generator.Queue) > dice.MaxDice {
		p.Abort(fmt.Errorf("that is over the limit of %d dice", dice.MaxDice))
	}
	if generator.Queue == nil {
		p.Say("the next dice will be rolled here")
	} else {
		p.Say("the next dice show " + words.Clip(bound.Arg("faces").Words.String(), 200))
	}
}
