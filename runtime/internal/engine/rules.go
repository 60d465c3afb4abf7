package engine

import (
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
func (r *rules) perform(block *model.About, body *routine, vars formula.Vars) {
	x := r.x
	if !x.OK() {
		return
	}
	r.run(block, body, vars)
	if x.flow == stopped {
		x.flow = running
	}
}

// run runs the rules of a block in order, if its when allows.
func (r *rules) run(block *model.About, body *routine, vars formula.Vars) {
	x := r.x
	if x.descend(body.cost) && (body.when == nil || body.when(x, vars).True()) && x.OK() {
		if x.tracing {
			x.recorder.enter(block, body, vars)
		}
		for i := 0; i < len(body.steps) && x.OK(); i++ {
			s := &body.steps[i]
			if s.each != nil {
				r.loop(s, vars)
			} else if s.when == nil || s.when(x, vars).True() {
				r.fire(s, vars)
			}
			x.blame(s.About)
		}
	}
	x.blame(block)
	x.ascend()
}

func (r *rules) fire(s *step, vars formula.Vars) {
	x := r.x
	switch {
	case !x.OK() || s.Once && r.laterTarget:
	case x.recorder == nil:
		s.do(x, vars)
	default:
		caller := x.recorder.fire(s.Rule, vars)
		s.do(x, vars)
		x.recorder.rule = caller
	}
}

func (r *rules) loop(s *step, vars formula.Vars) {
	x := r.x
	for _, entry := range s.each(x, vars).List() {
		if !x.Spend(s.cost) {
			return
		}
		vars[s.EachSlot] = entry
		if s.when == nil || s.when(x, vars).True() {
			r.fire(s, vars)
		}
	}
}

// call runs an action, and pops its frame. Its result is fixed before any threshold fires. A guard is a part of
// its caller: a stop in it ends the caller, and thresholds wait for that.
func (r *rules) call(a *action, frame formula.Vars) (result formula.Value) {
	x := r.x
	inline := a.Guard && x.depth > 0 && x.OK()
	if inline {
		r.run(a.About, a.routine, frame)
	} else {
		r.perform(a.About, a.routine, frame)
	}
	if a.result != nil && x.OK() {
		result = a.result(x, frame)
	}
	x.pop(frame)
	if !inline {
		x.Settle()
	}
	return result
}

// callAloud is call for an action that was typed, whose result nothing but the reply is waiting for.
func (r *rules) callAloud(a *action, frame formula.Vars) {
	x := r.x
	r.perform(a.About, a.routine, frame)
	if x.OK() {
		result := a.result(x, frame)
		x.recorder.result(a.Action, result, frame)
	}
	x.pop(frame)
	x.Settle()
}

// passArguments fills the frame of a call: the arguments, then defaults for the rest.
func (r *rules) passArguments(frame formula.Vars, params []*model.Param, args []code, caller formula.Vars) {
	for i, arg := range args {
		frame[params[i].Slot] = arg(r.x, caller)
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
		if r.x.descend(1) { // a default can call the very formula that it belongs to
			frame[p.Slot] = r.x.eval(p.About, p.Default, frame)
		}
		r.x.ascend()
	}
}
