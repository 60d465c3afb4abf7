package commands

import (
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Contest is a fight to simulate. Its Plan sets the table, and then plays the fight out as its last command.
type Contest struct {
	Plan *Plan
	// step is the sentence that names the sides. With none, the party fights the others from the ID firstFoe on.
	step     *command.Step
	firstFoe int64
}

// After gives the contest that a simulate or a play out names, once the moves of a plan have set the table for it.
func (plan *Plan) After(step *command.Step) *Contest {
	c := &Contest{Plan: &Plan{moves: slices.Clone(plan.moves)}, step: step}
	text := string(command.Simulate)
	if step != nil {
		text = step.Text
	}
	c.Plan.add(move{text: text, do: func(p *Player, x *engine.Execution) { x.Tactics.TossAndPlayOut(p.Sides(x, c)) }})
	return c
}

// StartsAtOnce reports whether the fight begins from the same table in every game.
func (c *Contest) StartsAtOnce() bool { return len(c.Plan.moves) == 1 }

// Reached reports whether a game has got as far as the fight.
func (c *Contest) Reached(at Cursor) bool { return at.move == len(c.Plan.moves)-1 }

// Sides finds who fights in a contest, among those who are now at the table.
func (p *Player) Sides(x *engine.Execution, c *Contest) engine.Sides {
	if c.step == nil {
		party := x.Roster.Members(view.Party)
		foes := without(addedSince(x, c.firstFoe), party)
		if len(foes) == 0 {
			x.Abort(errors.New("the script adds nobody for the party to fight; add some foes, or end it with simulate WHO against WHO"))
		}
		return engine.Sides{party, foes}
	}
	bound, _, err := p.bind(x.Program, &x.State, c.step)
	if err != nil {
		x.Abort(err)
		return engine.Sides{}
	}
	return sidesIn(bound)
}

// SideNames gives each side of a contest as it was typed or, if it is one character, that character's name.
func (p *Player) SideNames(x *engine.Execution, c *Contest) (names [2]string) {
	if c.step == nil {
		return [2]string{view.Party, "the other side"}
	}
	bound, _, err := p.bind(x.Program, &x.State, c.step)
	if err != nil {
		x.Abort(err)
		return names
	}
	for side, arg := range []command.Arg{bound.Arg("who"), bound.Arg("foes")} {
		names[side] = arg.Words.Text()
		if len(arg.Who()) == 1 {
			names[side] = x.Name(arg.Who()[0])
		}
	}
	return names
}
