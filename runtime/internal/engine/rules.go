package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// rules runs the blocks of a ruleset.
type rules struct {
	x           *Execution
	automatic   bool // under a timer, event, threshold or tactic, where refuse acts as stop
	laterTarget bool // a rule marked once has had its turn
	refusals    int  // that have acted as stop
	// kept is what the lets that are marked once came to, for the later targets.
	kept []keptLet
	// handed is the words that the actions now running were given on behalf of others, by words_of.
	handed []handedWord
}

type keptLet struct {
	let   *model.Rule
	value formula.Value
}

// turnTo begins on one of a command's targets. later is set for each but the first.
func (r *rules) turnTo(later bool) {
	r.laterTarget = later
	if !later {
		r.kept = nil
	}
}

type handedWord struct {
	param *model.About
	value formula.Value
}

// Given is the value of the stat, detail or param at Index.
type Given struct {
	Index int
	Value formula.Value
}

// perform runs a block. A stop ends here.
func (r *rules) perform(body *routine, vars formula.Vars) { r.run(body, vars, false) }

// react is perform for a hook or a threshold. What it calls is no action's doing, and so is handed no words.
func (r *rules) react(body *routine, vars formula.Vars) {
	handed := r.handed
	r.handed = nil
	r.perform(body, vars)
	r.handed = handed
}

// run runs the rules of a block in order, if its when allows. A stop goes on to the caller of one that is inline.
func (r *rules) run(body *routine, vars formula.Vars, inline bool) {
	x := r.x
	if !x.OK() {
		return
	}
	x.descend(body.cost)
	if x.OK() {
		start := body.quiet.Load()
		if start == nil || x.recorder != nil {
			start = body.start(x)
		}
		x.follow(start, vars)
	}
	x.blame(body.block)
	x.ascend()
	if x.flow == stopped && !inline {
		x.flow = running
	}
}

// call runs an action, and pops its frame. Its result is fixed before any threshold fires. A guard is a part of
// its caller: a stop in it ends the caller, and thresholds wait for that.
func (r *rules) call(a *action, frame formula.Vars) (result formula.Value) {
	x := r.x
	inline := a.Guard && x.depth > 0 && x.OK()
	r.run(a.routine, frame, inline)
	if a.Result != nil && x.OK() {
		result = a.result.of(x, frame)
	}
	x.pop(frame)
	if !inline {
		x.Settle()
	}
	return result
}

// callRecorded is call for an action that was typed, whose result nothing but the reply is waiting for.
func (r *rules) callRecorded(a *action, frame formula.Vars) {
	x := r.x
	r.perform(a.routine, frame)
	if x.OK() {
		result := a.result.of(x, frame)
		x.recorder.result(a.Action, result, frame)
	}
	x.pop(frame)
	x.Settle()
}

// arguments is what one call of a formula or a choice gives.
type arguments struct {
	given []argument
	// omitted is the params that take their defaults.
	omitted []*model.Param
}

// An argument is what a call gives for the param in a slot.
type argument struct {
	operand
	slot int
}

func (c *compiler) arguments(params []*model.Param, nodes []*formula.Node) (args arguments) {
	for i, p := range params {
		if i < len(nodes) && nodes[i] != nil {
			args.given = append(args.given, argument{c.operand(nodes[i]), p.Slot})
		} else {
			args.omitted = append(args.omitted, p)
		}
	}
	return args
}

// pass fills every param in the frame of a call.
func (args *arguments) pass(x *Execution, frame, caller formula.Vars) {
	for _, arg := range args.given {
		frame[arg.slot] = arg.of(x, caller)
	}
	for _, p := range args.omitted {
		x.rules.useDefault(p, frame)
	}
}

// give fills a frame with values that were typed, which are in the order of params, and defaults for the rest.
func (r *rules) give(frame formula.Vars, params []*model.Param, given []Given) {
	for i, p := range params {
		if len(given) > 0 && given[0].Index == i {
			frame[p.Slot] = given[0].Value
			given = given[1:]
		} else {
			r.useDefault(p, frame)
		}
	}
}

func (r *rules) useDefault(p *model.Param, frame formula.Vars) {
	switch {
	case p.Default == nil:
		frame[p.Slot] = formula.Value{}
	case p.Default.Op.Fixed():
		frame[p.Slot] = p.Default.Value
	default:
		r.x.descend(1) // a default can call the very formula that it belongs to
		if r.x.OK() {
			frame[p.Slot] = r.x.eval(p.About, p.Default, frame)
		}
		r.x.ascend()
	}
}

// An action is what a call or a command runs. Its params are the first slots of its frame.
type action struct {
	*model.Action
	routine *routine
	result  operand
	// blank is a frame with the defaults that are fixed, and computed lists the params that have any other.
	blank    formula.Vars
	computed []computedDefault
	borrows  bool // it has words_of
}

type computedDefault struct {
	*model.Param
	value operand
	cost  int
}

func (p computedDefault) fill(x *Execution, frame formula.Vars) {
	x.Spend(p.cost)
	if x.OK() {
		frame[p.Slot] = p.value.of(x, frame)
		x.blame(p.About)
	}
}

func (c *compiler) action(declared *model.Action) action {
	a := action{Action: declared, routine: c.block(declared.About, &declared.Body, nil), blank: make(formula.Vars, declared.Slots)}
	a.routine.junctions = c.junctions(declared)
	if a.Result != nil {
		a.result = c.operand(a.Result)
	}
	for _, p := range a.Params {
		a.borrows = a.borrows || a.Borrows(p)
		switch {
		case p.Default == nil:
		case p.Default.Op.Fixed():
			a.blank[p.Slot] = p.Default.Value
		default:
			a.computed = append(a.computed, computedDefault{p, c.operand(p.Default), p.Default.Size() + 5})
		}
	}
	return a
}

// frameFor pushes an action's frame, with values that were typed. The caller clears r.handed after the action.
func (r *rules) frameFor(a *action, given []Given) formula.Vars {
	frame := r.x.pushCopy(a.blank)
	for _, g := range given {
		frame[g.Index] = g.Value
	}
	r.complete(a, frame, func(slot int) bool {
		return slices.ContainsFunc(given, func(g Given) bool { return g.Index == slot })
	})
	return frame
}

// complete fills the params that were not given: with words that are handed down, or else with their defaults. It
// then hands on the words that the action borrows. Its own go no further, so that a call of it from within starts afresh.
func (r *rules) complete(a *action, frame formula.Vars, isGiven func(slot int) bool) {
	outer := r.handed
	handedFor := func(p *model.Param) int {
		return slices.IndexFunc(outer, func(word handedWord) bool { return word.param == p.About })
	}
	if len(outer) > 0 || a.borrows {
		r.handed = slices.Clone(outer)
		for _, p := range a.Params {
			at := handedFor(p)
			if at >= 0 && !isGiven(p.Slot) {
				frame[p.Slot] = outer[at].value
			}
			if at >= 0 {
				r.handed = slices.DeleteFunc(r.handed, func(word handedWord) bool { return word.param == p.About })
			}
			if a.Borrows(p) && (at >= 0 || isGiven(p.Slot)) {
				r.handed = append(r.handed, handedWord{p.About, frame[p.Slot]})
			}
		}
	}
	for _, p := range a.computed {
		if !isGiven(p.Slot) && handedFor(p.Param) < 0 {
			p.fill(r.x, frame)
		}
	}
}

func (c *compiler) call(n *formula.Node) code {
	called := &c.program.actions[n.Index]
	var args []argument
	for i, arg := range n.Args {
		if arg != nil {
			args = append(args, argument{c.explainedOperand(arg, &formula.Node{Name: c.program.Rules.Actions[n.Index].Params[i].Name}), i})
		}
	}
	isGiven := func(slot int) bool { return slot < len(n.Args) && n.Args[slot] != nil }
	return func(x *Execution, vars formula.Vars) formula.Value {
		frame, handed := x.pushCopy(called.blank), x.rules.handed
		for _, arg := range args {
			frame[arg.slot] = arg.of(x, vars)
		}
		if len(handed) > 0 || called.borrows || called.computed != nil {
			x.rules.complete(called, frame, isGiven)
		}
		result := x.rules.call(called, frame)
		x.rules.handed = handed
		if x.tracing {
			x.recorder.answers[n] = result
		}
		return result
	}
}
