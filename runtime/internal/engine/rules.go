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
	x.descend(8)
	if x.OK() {
		x.runBlock(body, vars)
	}
	x.blame(body.block)
	x.ascend()
	if x.flow == stopped && !inline {
		x.flow = running
	}
}

// step walks one rule, with its loop if it has one.
func (r *rules) step(rule *model.Rule, vars formula.Vars) {
	x := r.x
	defer x.blame(rule.About)
	if rule.Each == nil {
		r.fire(rule, vars)
		return
	}
	for _, entry := range x.Eval(rule.Each, vars).List() {
		if !x.OK() {
			return
		}
		vars[rule.EachSlot] = entry
		r.fire(rule, vars)
	}
}

// fire does what a rule does, if it applies. A let that is marked once is worked out for the first target that gets this far.
func (r *rules) fire(rule *model.Rule, vars formula.Vars) {
	x := r.x
	var let *formula.Value
	if rule.Once && rule.Kind == "let" {
		let = &vars[rule.Do.Args[0].Index]
	}
	if !x.Spend(4) || !x.holds(rule.When, vars) || rule.Once && r.hasDone(rule, let) {
		return
	}
	if x.recorder != nil {
		caller, effects := x.recorder.rule, x.recorder.effects
		defer func() { x.recorder.rule, x.recorder.effects = caller, effects }()
		x.recorder.fire(rule, vars)
	}
	x.Eval(rule.Do, vars)
	if let != nil && x.OK() {
		r.keep(rule, *let)
	}
}

type keptLet struct {
	rule  *model.Rule
	value formula.Value
}

// hasDone reports whether a rule that is marked once has had its turn. If it is a let, it then gives what that came to.
func (r *rules) hasDone(rule *model.Rule, let *formula.Value) bool {
	if !r.laterTarget || rule.Kind != "let" {
		return r.laterTarget
	}
	for _, kept := range slices.Backward(r.kept) {
		if kept.rule == rule {
			*let = kept.value
			return true
		}
	}
	return false
}

func (r *rules) keep(rule *model.Rule, v formula.Value) { r.kept = append(r.kept, keptLet{rule, v}) }

// call runs an action, and pops its frame. Its result is fixed before any threshold fires. A guard is a part of
// its caller: a stop in it ends the caller, and thresholds wait for that.
func (r *rules) call(a *action, frame formula.Vars) (result formula.Value) {
	x := r.x
	inline := a.Guard && x.depth > 0 && x.OK()
	r.run(a.routine, frame, inline)
	if a.Result != nil && x.OK() {
		result = x.Eval(a.Result, frame)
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
		result := x.Eval(a.Result, frame)
		x.recorder.result(a.Action, result, frame)
	}
	x.pop(frame)
	x.Settle()
}

// pass fills every param in the frame of a formula or a choice, from the arguments of a call.
func (r *rules) pass(params []*model.Param, args []*formula.Node, frame, caller formula.Vars) {
	for i, p := range params {
		if i < len(args) && args[i] != nil {
			frame[p.Slot] = r.x.Eval(args[i], caller)
		} else {
			r.useDefault(p, frame)
		}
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
	// blank is a frame with the defaults that are fixed, and computed lists the params that have any other.
	blank    formula.Vars
	computed []*model.Param
	// borrows is set if it has words_of, and takesWords if any of its params may be handed to it.
	borrows, takesWords bool
}

func (p *Program) newAction(declared *model.Action) action {
	a := action{Action: declared, routine: p.newRoutine(declared.About, &declared.Body), blank: make(formula.Vars, declared.Slots)}
	a.routine.action, a.routine.result = declared, declared.Result
	p.joinSteps(a)
	for _, param := range a.Params {
		a.borrows = a.borrows || a.Borrows(param)
		switch {
		case param.Default == nil:
		case param.Default.Op.Fixed():
			a.blank[param.Slot] = param.Default.Value
		default:
			a.computed = append(a.computed, param)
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
		if !isGiven(p.Slot) && handedFor(p) < 0 {
			frame[p.Slot] = r.x.eval(p.About, p.Default, frame)
		}
	}
}

// callWalking works out the arguments of a call of an action, and makes it.
func (r *rules) callWalking(call *formula.Node, vars formula.Vars) formula.Value {
	a := &r.x.Program.actions[call.Index]
	frame := r.x.pushCopy(a.blank)
	for i, arg := range call.Args {
		if arg != nil {
			frame[i] = r.x.explained(arg, &formula.Node{Name: a.Params[i].Name}, vars)
		}
	}
	handed := r.handed
	r.complete(a, frame, func(slot int) bool { return isGivenIn(call, slot) })
	result := r.call(a, frame)
	r.handed = handed
	return result
}
