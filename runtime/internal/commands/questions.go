package commands

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// Choose has no handler here, since the Player takes it.
var questionCommands = []Command{{Verb: command.Choose, Offer: answersOnOffer}}

func answersOnOffer(s Session) (answers []string) {
	for _, q := range view.Questions(s.Position().Read()) {
		answers = append(answers, q.Answers...)
	}
	return answers
}

// choose answers the oldest question of whoever is named, or of anyone. In a step that is played again, it answers
// the question that it did the first time.
func (p *Player) choose(x *engine.Execution, bound *command.Binding) {
	if x.Waiting != nil {
		x.Abort(errors.New("an answer to a command that waits cannot be supposed; give it, and undo if need be"))
	}
	answer, whose := splitAnswer(x, bound.Arg("answer").Words)
	at := slices.IndexFunc(x.Questions, func(q state.Question) bool { return whose == 0 || q.Who == whose })
	if len(p.settledBefore) > 0 {
		was := p.settledBefore[0]
		p.settledBefore = p.settledBefore[1:]
		at = slices.IndexFunc(x.Questions, func(q state.Question) bool { return was.Is(settled(x, q)) })
		if at < 0 {
			x.Reject("the question that it answered for %s would not be open", was.Who)
		}
	}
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
	a, given, err := bindAnswer(x, x.Questions[at], answer)
	if err != nil {
		x.Reject("%s", err)
		return
	}
	if p.recording {
		p.settled = append(p.settled, settled(x, x.Questions[at]))
	}
	x.Choices.Choose(at, a, given)
}

func settled(x *engine.Execution, q state.Question) journal.Settled {
	return journal.Settled{Who: x.Name(q.Who), Choice: x.Program.ChoiceOf(q).Name, Step: q.Step}
}

// bindAnswer finds which of a question's answers some words give, and rolls its values.
func bindAnswer(x *engine.Execution, q state.Question, answer command.Sentence) (*model.Answer, []engine.Given, error) {
	choice := x.Program.ChoiceOf(q)
	chosen, err := binderOf(x).Bind(answer, choice.Phrases)
	if err != nil {
		posed := x.Read().Question(q)
		return nil, nil, fmt.Errorf("%s is not an answer to: %s Choose %s", words.Quote(answer.String()), posed.Wording(), words.Or(posed.Answers))
	}
	a := choice.Answers[chosen.Phrase.Owner]
	owners := ownersIn([]int64{q.Who}, actorsIn(chosen))
	return a, owners.findIn(x, a.Params, arguments(x, a.Params, chosen.Args)), nil
}

var (
	oneCharacter      = command.Slot{Field: formula.Field{Type: formula.Of(formula.Character)}}
	severalCharacters = command.Slot{Field: oneCharacter.Field, Mode: command.Several}
)

// characterIn gives the character that some words name, or 0.
func characterIn(binder command.Binder, s command.Sentence) int64 {
	named, err := binder.Value(oneCharacter, s)
	if err != nil {
		return 0
	}
	return named.Who()[0]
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
	binder := binderOf(x)
	whose = characterIn(binder, s.From(at+1))
	if slices.ContainsFunc(x.Questions, func(q state.Question) bool { return q.Who == whose }) {
		return s.Slice(0, at), whose
	}
	isWholeAnswer := answersOldest(x, s)
	binder.Everyday = !isWholeAnswer // a mere word of somebody's name does not end an answer such as "Out for Blood"
	named, err := binder.Value(oneCharacter, s.From(at+1))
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

// ErrNoAnswer is all that a player is told of an answer that fails, since the reason may hold a secret.
var ErrNoAnswer = errors.New("that answer cannot be given now; try another, or ask the GM")

// AnswerLine gives the line by which a player answers the oldest question of one of the party. Whatever the answer
// holds, the line can do nothing else, and can name nobody who is hidden.
func AnswerLine(at position.Position, name, answer string) (string, error) {
	players := view.PlayersOf(at.Read())
	id, plays := players.Playing(name)
	open := at.State.OpenQuestions()
	oldest := slices.IndexFunc(open, func(q state.Question) bool { return q.Who == id })
	if !plays || oldest < 0 || at.State.Waiting != nil && oldest > 0 || strings.ContainsAny(answer, "#;\r\n") {
		return "", ErrNoAnswer
	}
	rules := at.Rules.Model()
	phrases := at.Rules.Program.ChoiceOf(open[oldest]).Phrases
	seen := roster.New(players.Seen(), nil)
	_, err := command.NewBinder(rules.Schema, seen).Bind(command.Split(answer), phrases)
	if err != nil {
		return "", ErrNoAnswer
	}
	// An open quote in the answer would swallow the name, and the oldest question of all would be the one answered.
	line := "choose " + answer + ` for "` + at.State.Name(id) + `"`
	tokens := command.Split(line).Tokens
	last := tokens[len(tokens)-1]
	if len(tokens) != len(command.Split(answer).Tokens)+3 || !last.Quoted || last.Text != at.State.Name(id) {
		return "", ErrNoAnswer
	}
	return line, nil
}
