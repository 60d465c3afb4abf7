package commands

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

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

func movePlace(x *engine.Execution, bound *command.Binding) {
	earlier, later := one(bound, "earlier"), one(bound, "later")
	x.Turns.Move(one(bound, "one"), cmp.Or(earlier, later), earlier != 0)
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
	x.Tactics.PlayTurn(engine.Sides{without(x.Fight.Fighters(), foes), foes})
}

// restParty ends any fight, and does to each of the party what the ruleset means by rested.
func restParty(x *engine.Execution) {
	rules, party := x.Program.Rules, x.Roster.Members(view.Party)
	switch {
	case rules.Rests == nil:
		x.Abort(errors.New(`these rules do not say what rested means; give the ruleset block rests = "ACTION"`))
	case party == nil:
		x.Abort(errors.New("the table has no party to rest; name the players' characters with group party WHO"))
	case x.Fight.Round > 0:
		x.Time.EndScene()
	}
	for i, id := range party {
		if x.OK() {
			x.Act(slices.Index(rules.Actions, rules.Rests), []engine.Given{{Value: formula.Int(id)}}, i > 0)
		}
	}
}
