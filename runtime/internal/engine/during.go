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
	before int
	bit    uint64
	steps  []joinedStep
	// roles has the slot of each character that a step is for, or -1 for anyone.
	roles []int
}

type joinedStep struct {
	*model.During
	routine *routine
	// handsOn is set if its action has words_of, so that the calls it makes get those words too.
	handsOn bool
	// These repeat what the During says, to spare a look at it for each step that is not borne.
	once      bool
	ownerKind model.OwnerKind
	as, owner int
}

// junctions gathers the steps that join an action, and gives their owners the bits.
func (c *compiler) junctions(action *model.Action) (all []*junction) {
	p := c.program
	for _, d := range action.During {
		if all == nil || all[len(all)-1].before != d.Before {
			all = append(all, &junction{before: d.Before, bit: state.Bit(c.junctionCount)})
			c.junctionCount++
		}
		j, body := all[len(all)-1], c.block(d.About, &d.Body, nil)
		body.selfSlot = d.SelfSlot
		j.steps = append(j.steps, joinedStep{d, body, slices.ContainsFunc(action.Params, action.Borrows), d.Once, d.OwnerKind, d.As, d.Owner})
		if !slices.Contains(j.roles, d.As) {
			j.roles = append(j.roles, d.As)
		}
		p.joins[d.OwnerKind][d.Owner] |= j.bit
	}
	return all
}

// junction draws the place where steps join an action.
func (c chart) junction(j *junction, then *branch) *branch {
	run := func(x *Execution, vars formula.Vars) formula.Value {
		x.joiners.run(j, vars)
		return done
	}
	b := &branch{kind: mayJoin, bits: j.bit, yes: c.act(run, then), no: then}
	if then.kind == mayJoin {
		b.bits |= then.bits
		b.no = then.no
	}
	return b
}

// isHollow reports whether a call can only do anything through the steps that join it: its action has no rules, and gives
// back an argument, if anything.
func (p *Program) isHollow(call *formula.Node) bool {
	a := p.Rules.Actions[call.Index]
	isComputed := func(n *formula.Node) bool { return n != nil && !isFree(n) }
	hasComputedDefault := func(p *model.Param) bool { return isComputed(p.Default) }
	if !a.Guard || a.Rules != nil || a.When != nil || slices.ContainsFunc(call.Args, isComputed) || slices.ContainsFunc(a.Params, hasComputedDefault) {
		return false
	}
	return a.Result == nil || a.Result.Op == formula.OpVar && a.Result.Index < len(call.Args) && call.Args[a.Result.Index] != nil
}

// hollowCall draws such a call, to be made only while somebody bears one of those steps.
func (c chart) hollowCall(call *formula.Node, into int, then *branch) *branch {
	a, b := &c.program.actions[call.Index], &branch{kind: mayJoin, yes: c.keeping(call, into, then), no: then}
	for _, j := range a.routine.junctions {
		b.bits |= j.bit
	}
	if a.Result != nil {
		b.no = c.value(call.Args[a.Result.Index], into, then)
	}
	return b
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
		step := &j.steps[i]
		switch {
		case step.once && x.rules.laterTarget:
		case step.ownerKind == model.OfFeature && js.features&state.Bit(step.owner) == 0:
		case step.as < 0:
			for _, id := range js.bearers(make([]int64, 0, 8), step) {
				js.runFor(step, id, vars)
			}
		default:
			c := x.Character(vars[step.as].N)
			if c != nil && step.isBorneBy(c) {
				js.runFor(step, c.ID, vars)
			}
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

func (s *joinedStep) isBorneBy(c *state.Character) bool {
	switch s.ownerKind {
	case model.OfFeature:
		return c.FindFeature(s.owner) >= 0
	case model.OfCondition:
		return c.Find(s.owner) >= 0
	case model.OfItem:
	}
	return c.Carried(s.Owner).Worn
}

// bearers appends those who bear a step: the fighters in turn order, and then the rest in the order of adding.
func (js *joiners) bearers(ids []int64, step *joinedStep) []int64 {
	x := js.x
	for _, place := range x.Fight.Order {
		if !place.Gone && step.isBorneBy(x.Characters[place.Who]) {
			ids = append(ids, place.Who)
		}
	}
	fighters := ids
	for _, c := range x.Characters {
		if c != nil && step.isBorneBy(c) && !slices.Contains(fighters, c.ID) {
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
		if step.isBorneBy(x.Characters[id]) {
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
