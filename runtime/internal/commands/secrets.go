package commands

import (
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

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

// ErrNoAnswer is all that a player is told of an answer that fails, since the reason may hold a secret.
var ErrNoAnswer = errors.New("that answer cannot be given now; try another, or ask the GM")

// AnswerLine gives the line by which a player answers the oldest question of one of the party. Whatever the answer
// holds, the line can do nothing else, and can name nobody who is hidden.
func AnswerLine(at position.Position, name, answer string) (string, error) {
	players := view.PlayersOf(at.Read())
	id, plays := players.Playing(name)
	oldest := slices.IndexFunc(at.State.Questions, func(q state.Question) bool { return q.Who == id })
	if !plays || oldest < 0 || strings.ContainsAny(answer, "#;\r\n") {
		return "", ErrNoAnswer
	}
	rules := at.Rules.Model()
	phrases := rules.Choices[at.State.Questions[oldest].Choice].Phrases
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
