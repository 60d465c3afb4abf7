package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// MostRounds is how long a fight is played out before it is taken for one that cannot end.
const MostRounds = 1000

// Sides is who fights whom.
type Sides [2][]int64

type tactic struct {
	*model.Tactic
	when    test
	routine *routine
}

// tactics plays the turns that nobody types.
type tactics struct {
	x *Execution
	// asked is the bout that the sentence at hand has asked for.
	asked      *Bout
	lastLineup lineup
}

// PlayOut gets two sides fighting. Their turns are left to Begin and Continue, so that odds can take them singly.
func (t *tactics) PlayOut(sides Sides) {
	x := t.x
	if x.Program.Rules.Defeated == nil {
		x.Abort(errors.New("these rules do not say who is defeated, so no fight can end; give the ruleset block defeated = TEST"))
	}
	t.needApart(sides)
	if !x.OK() {
		return
	}
	if t.isDecided(sides) {
		t.tellOutcome(sides)
		return
	}
	fighters := x.Fight.Fighters()
	newcomers := slices.DeleteFunc(slices.Concat(sides[0], sides[1]), func(id int64) bool { return slices.Contains(fighters, id) })
	slices.Sort(newcomers)
	x.hooks.raiseShared(model.PlayOut)
	for _, id := range newcomers {
		x.hooks.raise(model.PlayOut, id)
	}
	if x.Fight.Round == 0 {
		x.Turns.StartFight(newcomers)
	} else {
		x.Turns.Join(newcomers, noScore)
	}
	x.Choices.answerByDefault()
	t.asked = &Bout{Sides: sides, LastRound: x.Fight.Round + MostRounds - 1}
}

// needApart rejects sides that share a character.
func (t *tactics) needApart(sides Sides) {
	x := t.x
	x.Spend(len(sides[0]) * len(sides[1]) / 4)
	if !x.OK() {
		return
	}
	for _, id := range sides[0] {
		if slices.Contains(sides[1], id) {
			x.Abort(fmt.Errorf("%s is on both sides; name each character once", x.Name(id)))
		}
	}
}

func (t *tactics) remedy() string {
	if t.x.Program.Rules.Tactics == nil {
		return `these rules have no tactics, so write one, as in tactic "attack" { do = … }`
	}
	return "see that someone can harm the other side, or type play turn to watch one turn"
}

// PlayTurn plays the current turn and begins the next. The GM is there, so questions stay open.
func (t *tactics) PlayTurn(sides Sides) {
	x := t.x
	if x.Program.Rules.Tactics == nil {
		x.Reject("%s", t.remedy())
	}
	if x.OK() {
		t.act(t.decide(sides))
		x.Turns.Next()
	}
}

// An intent is what is to be done on a turn. The zero intent is nothing, and goes untold.
type intent struct {
	who int64
	// hindrance is what costs them the turn. Failing that, tactic is what they play, or nil if none fits.
	hindrance               *model.Condition
	tactic                  *tactic
	allies, enemies, fallen formula.Value
}

// decide finds the first tactic that fits whoever is acting, if they are on a side and able.
func (t *tactics) decide(sides Sides) intent {
	x := t.x
	id := x.Fight.Acting()
	side := 0
	if slices.Contains(sides[1], id) {
		side = 1
	}
	if !slices.Contains(sides[side], id) || x.Turns.Defeated(id) {
		return intent{}
	}
	decided := intent{who: id, hindrance: x.Turns.hindrance(id)}
	if decided.hindrance == nil {
		frame := t.frame(id, sides, side)
		decided.tactic = t.choose(frame)
		decided.allies = frame[model.SlotAllies]
		decided.enemies = frame[model.SlotEnemies]
		decided.fallen = frame[model.SlotFallen]
		x.pop(frame)
	}
	return decided
}

// act does what was decided.
func (t *tactics) act(decided intent) {
	x := t.x
	switch {
	case decided.who == 0:
	case decided.hindrance != nil:
		t.note(decided.who, event.Skipped{Label: decided.hindrance.Label})
	case decided.tactic == nil:
		t.note(decided.who, event.Tactic{})
	default:
		frame := x.frameOf(decided.who, x.Program.tacticSlots)
		frame[model.SlotAllies] = decided.allies
		frame[model.SlotEnemies] = decided.enemies
		frame[model.SlotFallen] = decided.fallen
		t.perform(decided.tactic, frame)
		x.pop(frame)
		x.Settle()
	}
}

func (t *tactics) note(id int64, fact event.Fact) {
	if t.x.tracing {
		t.x.recorder.note(id, fact)
	}
}

// perform runs a tactic. Nobody is there to overrule a refusal, so it stops only its own block.
func (t *tactics) perform(tactic *tactic, frame formula.Vars) {
	x := t.x
	if x.tracing {
		restore := x.recorder.under(tactic.About)
		t.note(frame[0].N, event.Tactic{Name: tactic.Name, Label: tactic.Label})
		restore()
	}
	x.rules.automatic = true
	x.rules.perform(tactic.routine, frame)
	x.rules.automatic = false
}

// frame pushes what a tactic sees, for a character of one side.
func (t *tactics) frame(id int64, sides Sides, side int) formula.Vars {
	m := t.lineup(sides)
	frame := t.x.frameOf(id, t.x.Program.tacticSlots)
	frame[model.SlotAllies] = m.standing[side]
	frame[model.SlotEnemies] = m.standing[1-side]
	frame[model.SlotFallen] = m.fallen[side]
	return frame
}

// choose gives the first tactic whose when holds, or nil. With no enemy left there is nothing to play.
func (t *tactics) choose(frame formula.Vars) *tactic {
	if len(frame[model.SlotEnemies].List()) == 0 {
		return nil
	}
	tactics := t.x.Program.tactics
	for i := range tactics {
		if t.x.passes(tactics[i].when, frame) {
			return &tactics[i]
		}
	}
	return nil
}

// Idle lists the undefeated of a fight whom no tactic fits just now.
func (t *tactics) Idle(sides Sides) (ids []int64) {
	for side := range sides {
		for _, id := range sides[side] {
			frame := t.frame(id, sides, side)
			if !t.x.Turns.Defeated(id) && t.Standing(sides[1-side]) && t.choose(frame) == nil {
				ids = append(ids, id)
			}
			t.x.pop(frame)
		}
	}
	return ids
}
