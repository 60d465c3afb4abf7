package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A junction is the place before one of an action's rules where during blocks join it. Each has a bit, and a character
// has the bits of the junctions at which it bears a step. So one test passes over all the steps that nobody bears.
type junction struct {
	bit   uint64
	steps []joinedStep
	// roles has the slot of each character that a step is for, or -1 for anyone.
	roles []int
	// sets lists the action's variables that any of them may set.
	sets []int
}

type joinedStep struct {
	*model.During
	routine *routine
	// handsOn is set if its action has words_of, so that the calls it makes get those words too.
	handsOn bool
	owner   owner
	// sets lists the action's variables that it may set.
	sets []int
}

// An owner is a feature, a condition or an item.
type owner struct {
	kind  model.OwnerKind
	index int
}

// isBorneBy reports whether a character has it or, if it is an item, wears it.
func (o owner) isBorneBy(c *state.Character) bool {
	switch o.kind {
	case model.OfFeature:
		return c.FindFeature(o.index) >= 0
	case model.OfCondition:
		return c.Find(o.index) >= 0
	default:
		return c.Carried(o.index).Worn
	}
}

// joinSteps gathers the steps that join an action, and gives their owners the bits.
func (p *Program) joinSteps(a action) {
	for _, d := range a.During {
		if a.routine.junctions[d.Before] == nil {
			a.routine.junctions[d.Before] = &junction{bit: state.Bit(p.junctionCount)}
			p.junctionCount++
		}
		j, body := a.routine.junctions[d.Before], p.newRoutine(d.About, &d.Body)
		body.selfSlot, body.owner = d.SelfSlot, &owner{d.OwnerKind, d.Owner}
		sets := slices.DeleteFunc(slices.Clone(body.changed), func(slot int) bool { return slot >= d.SelfSlot })
		j.steps = append(j.steps, joinedStep{d, body, slices.ContainsFunc(a.Params, a.Borrows), owner{d.OwnerKind, d.Owner}, sets})
		j.sets = slices.Compact(slices.Sorted(slices.Values(append(j.sets, sets...))))
		if !slices.Contains(j.roles, d.As) {
			j.roles = append(j.roles, d.As)
		}
		p.joins[d.OwnerKind][d.Owner] |= j.bit
	}
}

// joiners runs the steps that join actions.
type joiners struct {
	x *Execution
	// unborne has the bits of junctions at which nobody bears a step. It is 0 until everyone has been looked at.
	unborne  uint64
	surveyed bool
	// features has the bit of each feature that somebody has, to pass over the others' steps at a junction that is borne.
	features uint64
}

// index brings a character's masks into line with what it has.
func (x *Execution) index(c *state.Character) {
	x.Program.index(c)
	x.joiners.note(c)
}

// note takes in what a character bears.
func (js *joiners) note(c *state.Character) {
	js.unborne &^= c.Joins
	for i := range c.Features {
		js.features |= state.Bit(c.Features[i].Feature)
	}
}

func (js *joiners) survey() {
	js.x.Spend(len(js.x.Characters) / 4)
	js.unborne, js.surveyed = ^uint64(0), true
	for _, c := range js.x.Characters {
		if c != nil {
			js.note(c)
		}
	}
}

func (js *joiners) run(j *junction, vars formula.Vars) {
	x := js.x
	if !js.surveyed {
		js.survey()
	}
	if !js.mayBeBorne(j, vars) || !x.Spend(len(j.steps)) {
		return
	}
	for i := 0; i < len(j.steps) && x.OK(); i++ {
		if step := &j.steps[i]; step.owner.kind != model.OfFeature || js.features&state.Bit(step.owner.index) != 0 {
			js.runStep(step, vars)
		}
	}
}

// runStep runs a step for whoever bears it.
func (js *joiners) runStep(step *joinedStep, vars formula.Vars) {
	switch {
	case step.Once && js.x.rules.laterTarget:
	case step.As < 0:
		for _, id := range js.bearers(make([]int64, 0, 8), step) {
			js.runFor(step, id, vars)
		}
	default:
		c := js.x.Character(vars[step.As].N)
		if c != nil && step.owner.isBorneBy(c) {
			js.runFor(step, c.ID, vars)
		}
	}
}

// mayBeBorne is false if nobody who has a part in the action bears any of a junction's steps.
func (js *joiners) mayBeBorne(j *junction, vars formula.Vars) bool {
	for _, as := range j.roles {
		if as < 0 {
			return js.unborne&j.bit == 0
		}
		c := js.x.Character(vars[as].N)
		if c != nil && c.Joins&j.bit != 0 {
			return true
		}
	}
	return false
}

// bearers appends those who bear a step: the fighters in turn order, and then the rest in the order of adding.
func (js *joiners) bearers(ids []int64, step *joinedStep) []int64 {
	x := js.x
	for _, place := range x.Fight.Order {
		if !place.Gone && step.owner.isBorneBy(x.Characters[place.Who]) {
			ids = append(ids, place.Who)
		}
	}
	fighters := ids
	for _, c := range x.Characters {
		if c != nil && step.owner.isBorneBy(c) && !slices.Contains(fighters, c.ID) {
			ids = append(ids, c.ID)
		}
	}
	x.Spend(len(x.Characters) + len(ids)*len(fighters))
	return ids
}

// runFor runs a step for each copy of its owner that a character has.
func (js *joiners) runFor(step *joinedStep, id int64, vars formula.Vars) {
	x := js.x
	switch step.OwnerKind {
	case model.OfFeature:
		isOwner := func(f *state.Feature) bool { return f.Feature == step.Owner }
		x.Features.each(id, isOwner, func(f state.Feature) { js.runAs(bearing{id: id, feature: &f}, step, vars) })
	case model.OfCondition:
		isOwner := func(h *state.Held) bool { return h.Condition == step.Owner }
		x.Conditions.each(id, isOwner, func(c *state.Character, at int) {
			held := c.Held[at]
			js.runAs(bearing{id: id, held: &held}, step, vars)
		})
	case model.OfItem:
		if step.owner.isBorneBy(x.Characters[id]) {
			js.runAs(bearing{id: id}, step, vars)
		}
	}
}

// runAs runs a step in a frame of its own, so that the action's need have no room for it, and copies back what it sets.
func (js *joiners) runAs(bearer bearing, step *joinedStep, vars formula.Vars) {
	x, handed := js.x, js.x.rules.handed
	if !step.handsOn {
		x.rules.handed = nil
	}
	frame := x.reserve(step.Slots)
	copy(frame, vars[:step.SelfSlot])
	clear(frame[step.SelfSlot:])
	x.hooks.runAs(bearer, step.routine, frame, true)
	copy(vars, frame[:step.SelfSlot])
	x.pop(frame)
	x.rules.handed = handed
}
