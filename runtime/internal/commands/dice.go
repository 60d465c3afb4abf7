package commands

import (
	"fmt"
	"strconv"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

var diceCommands = []Command{
	{Verb: command.Roll, Play: func(x *engine.Execution, bound *command.Binding) { x.Dice.Roll(bound.Arg("n").Amounts[0]) }, Answer: rollAlone},
	{Verb: command.Dice, Play: queueFaces, Answer: queueAlone},
}

// rollAlone moves the dice on and is in the log, but is no step of the game.
func rollAlone(c Call) (Result, error) {
	after := c.Session.Position()
	x := c.Draft.begin(&after)
	total := x.Value(formula.Int(x.Dice.Roll(c.Arg("n").Amounts[0])), formula.Of(formula.Number))
	_, err := x.End()
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: render.Roll(x.Events(), total), Record: x.Record(), Value: &total}
	return result, c.Session.Remark(after, journal.Entry{Line: c.Step.Text, Record: result.Record, Reply: result.Text.String()})
}

// facesIn gives the faces that dice names, and is not nil even if there are none.
func facesIn(bound *command.Binding) ([]int64, error) {
	faces := []int64{}
	for _, token := range bound.Arg("faces").Words.Tokens {
		face, err := strconv.ParseInt(token.Text, 10, 64)
		if err == nil {
			faces = append(faces, face)
		} else if token.Text != "," {
			return nil, fmt.Errorf("%s is not a face; give whole numbers, as in dice 6 4", words.Quote(token.Text))
		}
	}
	if len(faces) > dice.MaxDice {
		return nil, fmt.Errorf("that is over the limit of %d dice", dice.MaxDice)
	}
	return faces, nil
}

func queueFaces(x *engine.Execution, bound *command.Binding) {
	faces, err := facesIn(bound)
	if err != nil {
		x.Abort(err)
	}
	x.Dice.Queue(append([]int64(nil), faces...))
}

// queueAlone is kept, but is not in the log.
func queueAlone(c Call) (Result, error) {
	after := c.Session.Position()
	x := c.Draft.begin(&after)
	queueFaces(x, c.Binding)
	_, err := x.End()
	if err != nil {
		return Result{}, err
	}
	record := x.Record()
	return Result{Text: render.Reply(record), Record: record}, c.Session.Queue(after.Dice.Queue, c.Step.Text, record)
}
