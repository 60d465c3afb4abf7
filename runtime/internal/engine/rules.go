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
}

// Given is the value of the stat, detail or param at Index.
type Given struct {
	Index int
	Value formula.Value
}

// perform runs a block. A stop ends here.
func (r *rules) perform(body *routine, vars formula.Vars) { r.run(body, vars, false) }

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

// passArguments fills the frame of a call: the arguments, then defaults for the rest.
func (r *rules) passArguments(frame formula.Vars, params []*model.Param, args []operand, caller formula.Vars) {
	for i, arg := range args {
		frame[params[i].Slot] = arg.of(r.x, caller)
	}
	for _, p := range params[len(args):] {
		r.useDefault(p, frame)
	}
}

// give is passArguments for values that were typed, which are in the order of params.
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
	if a.Result != nil {
		a.result = c.operand(a.Result)
	}
	for _, p := range a.Params {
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

// frameFor pushes an action's frame, with values that were typed.
func (r *rules) frameFor(a *action, given []Given) formula.Vars {
	frame := r.x.pushCopy(a.blank)
	for _, g := range given {
		frame[g.Index] = g.Value
	}
	for _, p := range a.computed {
		if !slices.ContainsFunc(given, func(g Given) bool { return g.Index == p.Slot }) {
			p.fill(r.x, frame)
		}
	}
	return frame
}

func (c *compiler) call(n *formula.Node) code {
	called, args := &c.program.actions[n.Index], make([]operand, len(n.Args))
	for i, arg := range n.Args {
		args[i] = c.explainedOperand(arg, &formula.Node{Name: c.program.Rules.Actions[n.Index].Params[i].Name})
	}
	return func(x *Execution, vars formula.Vars) formula.Value {
		frame := x.pushCopy(called.blank)
		for i := range args {
			frame[i] = args[i].of(x, vars)
		}
		for _, p := range called.computed {
			if p.Slot >= len(args) {
				p.fill(x, frame)
			}
		}
		result := x.rules.call(called, frame)
		if x.tracing {
			x.recorder.answers[n] = result
		}
		return result
	}
}
