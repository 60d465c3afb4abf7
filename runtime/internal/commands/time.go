package commands

import (
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

var timeCommands = []Command{
	{Verb: command.Initiative, Play: initiative, Offer: names},
	{Verb: command.StartFight, Play: startFight},
	{Verb: command.Join, Play: join},
	{Verb: command.Leave, Play: leave},
	{Verb: command.Move, Play: movePlace},
	{Verb: command.Delay, Play: delay},
	{Verb: command.NextTurn, Play: func(x *engine.Execution, _ *command.Binding) { x.Turns.Next() }},
	{Verb: command.NextRound, Play: func(x *engine.Execution, _ *command.Binding) { x.Turns.NextRound() }},
	{Verb: command.EndFight, Play: endFight},
	{Verb: command.EndScene, Play: endScene},
	{Verb: command.EndSession, Play: endSession},
	{Verb: command.Wait, Play: wait},
	{Verb: command.Time, Looks: true, Answer: showTime},
}

// scoreOf rolls the initiative in a sentence, if it has one.
func scoreOf(x *engine.Execution, bound *command.Binding) state.Score {
	for _, arg := range []command.Arg{bound.Arg("n"), bound.Arg("decimal")} {
		if arg.Given {
			return state.ScoreOf(valueOf(x, arg, formula.Of(formula.Fraction)))
		}
	}
	return state.Score{}
}

func initiative(x *engine.Execution, bound *command.Binding) {
	scores, err := binderOf(x).Scores(bound.Arg("scores").Words)
	if err != nil {
		x.Abort(err)
	}
	x.Spend(bindCost * len(scores))
	for _, score := range scores {
		ids := score.Arg("who").Who()
		amount, isSigned := strings.CutPrefix(score.Arg("decimal").Words.String(), "+")
		if had := x.Character(ids[0]).Initiative.Value(); isSigned && had.N != 0 {
			names := score.Arg("who").Words.String() + " "
			x.Abort(plusError(score.Sentence.String(), amount, []string{names + sumOf(x, had, amount, formula.Of(formula.Fraction)), names + amount}))
		}
		x.Turns.SetInitiative(who(x, score.Arg("who")), scoreOf(x, score))
	}
}

func startFight(x *engine.Execution, bound *command.Binding) {
	fighters := bound.Arg("who")
	if fighters.Given {
		x.Turns.StartFight(who(x, fighters))
	} else {
		x.Turns.StartFight(x.Everyone())
	}
}

func join(x *engine.Execution, bound *command.Binding) {
	x.Turns.Join(who(x, bound.Arg("who")), scoreOf(x, bound))
}

func leave(x *engine.Execution, bound *command.Binding) {
	for _, id := range who(x, bound.Arg("who")) {
		x.Turns.Leave(id)
	}
}

func movePlace(x *engine.Execution, bound *command.Binding) {
	mover := bound.Arg("one").Who()[0]
	earlier := bound.Arg("earlier")
	if earlier.Given {
		x.Turns.Move(mover, earlier.Who()[0], true)
	} else {
		x.Turns.Move(mover, bound.Arg("later").Who()[0], false)
	}
}

func delay(x *engine.Execution, bound *command.Binding) {
	x.Turns.Delay(bound.Arg("one").Who()[0], bound.Arg("earlier").Who()[0])
}

func showTime(c Call) (Result, error) {
	return Result{Text: render.Clock(view.TableOf(c.Session.Position().Read()))}, nil
}

func endFight(x *engine.Execution, _ *command.Binding) {
	x.Turns.NeedFight()
	if x.OK() {
		x.Time.EndScene()
	}
}

func endScene(x *engine.Execution, _ *command.Binding) {
	x.Tell(0, event.Ended{Period: event.Scene})
	x.Time.EndScene()
}

func endSession(x *engine.Execution, _ *command.Binding) {
	x.Tell(0, event.Ended{Period: event.Session})
	x.Time.EndSession()
}

func wait(x *engine.Execution, bound *command.Binding) {
	duration := bound.Arg("duration")
	if duration.Units == nil {
		x.Abort(errors.New("wait takes a length of time, such as 3 rounds; to reach a turn, type next turn"))
	}
	x.Time.Pass(spanOf(x, duration))
}

var tacticCommands = []Command{
	{Verb: command.PlayTurn, Play: playTurn},
	{Verb: command.PlayOut, Play: playOut},
}

func playOut(x *engine.Execution, bound *command.Binding) {
	x.Decisions.Unattended = true
	x.Tactics.PlayOut(sidesIn(bound))
}

func sidesIn(bound *command.Binding) engine.Sides {
	return engine.Sides{bound.Arg("who").Who(), bound.Arg("foes").Who()}
}

// playTurn sets the rest of the fight against those who are named, or else against the party.
func playTurn(x *engine.Execution, bound *command.Binding) {
	x.Turns.NeedFight()
	if !x.OK() {
		return
	}
	foes, acting := who(x, bound.Arg("foes")), x.Fight.Acting()
	if slices.Contains(foes, acting) {
		x.Reject("it is %s's turn; name those whom %[1]s is against", x.Name(acting))
	}
	if foes == nil {
		foes = x.Roster.Members(view.Party)
	}
	if foes == nil {
		x.Reject("who is %s against? Type play turn against WHO, or name the players' side once, with group party WHO", x.Name(acting))
	}
	rest := slices.DeleteFunc(x.Fight.Fighters(), func(id int64) bool { return slices.Contains(foes, id) })
	x.Tactics.PlayTurn(engine.Sides{rest, foes})
}
