package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// Hooks, thresholds, tactics and the steps that join actions are many, and nearly all do nothing nearly always. So their
// whens are compiled by themselves, for each character, and only one that may hold is run in the ordinary way.

// precheck compiles the test of wouldRun, and says what it means if it holds.
func (c *compiler) precheck(r *routine, who operand) (ifYes verdict) {
	c.path, _, ifYes = c.mayRun(r, who)
	c.linkTo(markedEnd)
	return ifYes
}

// junction compiles the steps that join an action at one place.
func (c *compiler) junction(j *junction) {
	js := &c.x.joiners
	isUnknown := func(as int) bool { return as >= 0 && c.character(c.vars[as]) == nil }
	if c.assumptions == nil || slices.ContainsFunc(j.roles, isUnknown) {
		var isUnborne path
		c.path, isUnborne = c.isTrue(c.call(func() formula.Value { return formula.Bool(js.unborne&j.bit == 0) }))
		c.inFrame(j.sets, func(frame formula.Vars) { js.run(j, frame) })
		c.path = c.join(c.path, isUnborne)
		return
	}
	for _, step := range c.stepsOf(j) {
		if !c.isReachable() {
			return
		}
		bearers := c.everyone
		if step.As >= 0 {
			bearers = c.vars[step.As : step.As+1]
		}
		may := make([]path, len(bearers))
		for i, who := range bearers {
			may[i], c.path, _ = c.mayRun(step.routine, who)
		}
		none := c.path
		c.path = c.join(may...)
		c.inFrame(step.sets, func(frame formula.Vars) { js.runStep(step, frame) })
		c.path = c.join(c.path, none)
	}
}

// mayRun compiles a test that is false only if a block would do nothing for a character, and says what it means if true.
func (c *compiler) mayRun(r *routine, who operand) (yes, no path, ifYes verdict) {
	frame := make([]operand, max(r.Slots, model.SlotBearer+1))
	copy(frame[:r.selfSlot], c.vars)
	if lists := &c.x.Tactics.lists; r.isTactic {
		copy(frame, []operand{who, {at: &lists[0]}, {at: &lists[1]}, {at: &lists[2]}})
	}
	frame[r.selfSlot] = who
	read := slotsReadBy(r.When)
	if o, sheet := r.owner, c.character(who); o != nil {
		switch {
		case sheet == nil:
			return c.path, no, might
		case c.isForOtherKinds(*o, r.When, r.selfSlot, r.Slots):
			return yes, c.path, might
		}
		c.path, no = c.test(o.reading(who, false, 0))
		if !c.isReachable() || c.mayHaveCopies(sheet, *o) {
			return c.path, no, might
		}
		for _, v := range read {
			if detail := v.Index - r.selfSlot - 1; detail >= 0 && detail < c.x.Program.detailCount(*o) {
				frame[v.Index] = c.value(o.reading(who, true, detail))
			}
		}
	}
	if acts(r.When) || slices.ContainsFunc(read, func(v *formula.Node) bool { return frame[v.Index].at == nil }) {
		return c.path, no, might
	}
	defer c.enter(r.block, len(frame))()
	for _, v := range read {
		c.locals[v.Index] = frame[v.Index]
	}
	yes, isFalse := c.test(r.When)
	return yes, c.join(no, isFalse), would
}

// reading makes the expression that asks whether a character, who is a constant, bears an owner, or else for one of its details.
func (o owner) reading(who operand, isDetail bool, detail int) *formula.Node {
	n := &formula.Node{Index: detail, Args: []*formula.Node{{Value: *who.at}, {Value: formula.Nth(o.index)}}}
	switch {
	case o.kind == model.OfItem:
		n.Op = formula.OpEquipped
	case o.kind == model.OfFeature && isDetail:
		n.Op = formula.OpFeatureDetail
	case o.kind == model.OfFeature:
		n.Op = formula.OpHasFeature
	case isDetail:
		n.Op = formula.OpDetail
	default:
		n.Op = formula.OpHas
	}
	return n
}

func (p *Program) detailCount(o owner) int {
	switch o.kind {
	case model.OfFeature:
		return len(p.Rules.Features[o.index].Details)
	case model.OfCondition:
		return len(p.Rules.Conditions[o.index].Details)
	default:
		return 0
	}
}
