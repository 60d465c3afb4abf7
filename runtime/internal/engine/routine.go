package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A routine is a block's Body, ready to run.
type routine struct {
	*model.Body
	block *model.About
	// number is its position among the program's routines.
	number int
	// owner is the feature, condition or item that it belongs to, or nil.
	owner *owner
	// tree holds all its expressions, and changed lists the variables that they set.
	tree    *formula.Node
	changed []int
	// selfSlot is where its frame has the bearer, before the details of any owner.
	selfSlot int
	// junctions has, at the position of each rule and one more, the steps that join an action there, if any do.
	junctions []*junction
	// tested is set if whoever runs it has already looked at its when.
	tested, isTactic bool
	// action is the one that it is the body of, or nil.
	action *model.Action
	// result, if not nil, is worked out in its frame when it has run.
	result *formula.Node
}

func (p *Program) newRoutine(about *model.About, body *model.Body) *routine {
	r := &routine{Body: body, block: about, number: len(p.routines), junctions: make([]*junction, len(body.Rules)+1)}
	r.tree = together(r.When, r.Spends, r.Offer, r.Unasked)
	for _, rule := range r.Rules {
		step := together(rule.When, rule.Do)
		if rule.Each != nil { // which binds its variable as a let does
			step = &formula.Node{Op: formula.OpLet, Index: rule.EachSlot, Args: []*formula.Node{rule.Each, step}}
		}
		r.tree.Args = append(r.tree.Args, step)
	}
	r.changed = slotsSetBy(r.tree)
	p.routines[body] = r
	return r
}

// setsDetails reports whether it may change any of its owner's details, of which there are so many, in the frame.
func (r *routine) setsDetails(count int) bool {
	return slices.ContainsFunc(r.changed, func(slot int) bool { return r.selfSlot < slot && slot <= r.selfSlot+count })
}

// walk runs the rules in order, if the when and the gate allow.
func (r *routine) walk(x *Execution, vars formula.Vars) {
	if !r.tested && !x.holds(r.When, vars) || !r.passGate(x, vars) {
		return
	}
	for i, junction := range r.junctions {
		if junction != nil && x.OK() {
			x.joiners.run(junction, vars)
		}
		if i < len(r.Rules) && x.OK() {
			x.rules.step(r.Rules[i], vars)
		}
	}
}

// holds reports whether a test that may have been left out is true, and the command goes on.
func (x *Execution) holds(test *formula.Node, vars formula.Vars) bool {
	return (test == nil || x.Eval(test, vars).True()) && x.OK()
}

// passGate does what stands between a block's when and its rules: it looks for the uses, makes the offer, and spends.
func (r *routine) passGate(x *Execution, vars formula.Vars) bool {
	usesLeft := r.selfSlot + 1 + formula.DetailUsesLeft
	if r.Spends != nil && x.hooks.counted && x.Eval(r.Spends, vars).N > vars[usesLeft].N {
		return false
	}
	if r.Offer != nil && x.OK() {
		eval := func(n *formula.Node) formula.Value { return x.eval(r.block, n, vars) }
		unasked := func() bool { return r.Unasked == nil || eval(r.Unasked).True() }
		if !x.Decisions.offer(r.block, vars[r.selfSlot].N, r.Offer, eval, unasked) {
			return false
		}
	}
	if x.tracing && x.OK() {
		x.recorder.enter(r, vars)
	}
	if r.Spends != nil && x.OK() {
		x.hooks.spend(r.block, x.Eval(r.Spends, vars).N, &vars[usesLeft])
	}
	return x.OK()
}

func isGivenIn(call *formula.Node, slot int) bool {
	return slot < len(call.Args) && call.Args[slot] != nil
}
