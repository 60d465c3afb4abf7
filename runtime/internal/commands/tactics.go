package commands

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

var tacticCommands = []Command{
	{Verb: command.PlayTurn, Play: playTurn},
	{Verb: command.PlayOut, Play: func(x *engine.Execution, bound *command.Binding) { x.Tactics.PlayOut(sidesIn(bound)) }},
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
	group := x.Roster.Group(view.Party)
	switch {
	case slices.Contains(foes, acting):
		x.Reject("it is %s's turn; name those whom %[1]s is against", x.Name(acting))
	case foes == nil && group >= 0:
		foes = x.Roster.Groups[group].Members
	case foes == nil:
		x.Reject("who is %s against? Type play turn against WHO, or name the players' side once, with group party WHO", x.Name(acting))
	}
	rest := slices.DeleteFunc(x.Fight.Fighters(), func(id int64) bool { return slices.Contains(foes, id) })
	x.Tactics.PlayTurn(engine.Sides{rest, foes})
}
