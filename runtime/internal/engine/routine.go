package engine

import (
	"slices"
	"sync/atomic"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A routine is a block's Body, ready to run. It has one flowchart that tells a recorder what it does, and one that
// spends nothing on that. Each is drawn when it is first needed, since one command runs few of a game's blocks.
type routine struct {
	*model.Body
	block *model.About
	cost  int
	// selfSlot is where its frame has the bearer, before the details of any owner.
	selfSlot  int
	junctions []*junction
	// tested is set if whoever runs it has already looked at its when.
	tested bool
	// changed lists the variables that it sets.
	changed         []int
	quiet, recorded atomic.Pointer[branch]
}

// setsDetails reports whether it may change any of its owner's details, of which there are so many, in the frame.
func (r *routine) setsDetails(count int) bool {
	return slices.ContainsFunc(r.changed, func(slot int) bool { return r.selfSlot < slot && slot <= r.selfSlot+count })
}

// start gives the flowchart that suits an execution. Two goroutines may both draw it, and then either will do.
func (r *routine) start(x *Execution) *branch {
	drawn := &r.quiet
	if x.recorder != nil {
		drawn = &r.recorded
	}
	start := drawn.Load()
	if start == nil {
		start = (&compiler{program: x.Program, quiet: x.recorder == nil}).routine(r)
		drawn.Store(start)
	}
	return start
}

func (c *compiler) routine(r *routine) *branch {
	start, whole := passed, chart{compiler: c}
	for i := len(r.Rules); i >= 0; i-- {
		if i < len(r.Rules) {
			start = chart{c, r.Rules[i].About}.step(r.Rules[i], start)
		}
		if at := slices.IndexFunc(r.junctions, func(j *junction) bool { return j.before == i }); at >= 0 {
			start = whole.junction(r.junctions[at], start)
		}
	}
	start = whole.gate(r, start)
	if r.tested {
		return start
	}
	return whole.test(r.When, start, notPassed)
}

// gate draws what stands between a block's when and its rules: whether it has the uses, the offer, and the spending.
func (c chart) gate(r *routine, start *branch) *branch {
	usesLeft, spends := r.selfSlot+1+formula.DetailUsesLeft, c.compile(r.Spends)
	if spends != nil {
		start = c.act(func(x *Execution, vars formula.Vars) formula.Value {
			x.hooks.spend(r.block, spends(x, vars).N, &vars[usesLeft])
			return done
		}, start)
	}
	if !c.quiet {
		start = c.act(func(x *Execution, vars formula.Vars) formula.Value {
			if x.tracing {
				x.recorder.enter(r, vars)
			}
			return done
		}, start)
	}
	if r.Offer != nil {
		start = c.check(func(x *Execution, vars formula.Vars) bool {
			eval := func(n *formula.Node) formula.Value { return x.eval(r.block, n, vars) }
			unasked := func() bool { return r.Unasked == nil || eval(r.Unasked).True() }
			return x.Decisions.offer(r.block, vars[r.selfSlot].N, r.Offer, eval, unasked)
		}, start, notPassed)
	}
	if spends != nil {
		start = c.check(func(x *Execution, vars formula.Vars) bool {
			return !x.hooks.counted || spends(x, vars).N <= vars[usesLeft].N
		}, start, notPassed)
	}
	return start
}

func (c chart) check(holds func(*Execution, formula.Vars) bool, yes, no *branch) *branch {
	code := func(x *Execution, vars formula.Vars) formula.Value { return formula.Bool(holds(x, vars)) }
	return &branch{code: code, into: -1, limit: 1, yes: yes, no: no}
}

func stepCost(rule *model.Rule) int { return 1 + rule.When.Size() + rule.Do.Size() }

// step draws a rule, with its loop if it has one.
func (c chart) step(rule *model.Rule, then *branch) *branch {
	if rule.Each == nil {
		return c.test(rule.When, c.firing(rule, then), then)
	}
	list, cost := c.compile(rule.Each), stepCost(rule)
	body := c.test(rule.When, c.firing(rule, passed), passed)
	return c.act(func(x *Execution, vars formula.Vars) formula.Value {
		for _, entry := range list(x, vars).List() {
			x.Spend(cost)
			if !x.OK() {
				break
			}
			vars[rule.EachSlot] = entry
			x.follow(body, vars)
		}
		return done
	}, then)
}

// firing draws what a rule does when it applies.
func (c chart) firing(rule *model.Rule, then *branch) *branch {
	if !rule.Once {
		return c.doing(rule, then)
	}
	if rule.Kind != "let" {
		return c.check(func(x *Execution, _ formula.Vars) bool { return x.rules.laterTarget }, then, c.doing(rule, then))
	}
	// It is worked out for the first target that gets this far.
	slot := rule.Do.Args[0].Index
	keep := c.act(func(x *Execution, vars formula.Vars) formula.Value {
		x.rules.kept = slices.DeleteFunc(x.rules.kept, func(kept keptLet) bool { return kept.let == rule })
		x.rules.kept = append(x.rules.kept, keptLet{rule, vars[slot]})
		return done
	}, then)
	return c.check(func(x *Execution, vars formula.Vars) bool {
		at := slices.IndexFunc(x.rules.kept, func(kept keptLet) bool { return kept.let == rule })
		if at < 0 || !x.rules.laterTarget {
			return false
		}
		vars[slot] = x.rules.kept[at].value
		return true
	}, then, c.doing(rule, keep))
}

func (c chart) doing(rule *model.Rule, then *branch) (start *branch) {
	if c.quiet {
		start = c.effect(rule.Do, then)
	} else {
		do := c.compile(rule.Do)
		start = c.act(func(x *Execution, vars formula.Vars) formula.Value {
			caller, effects := x.recorder.rule, x.recorder.effects
			x.recorder.fire(rule, vars)
			do(x, vars)
			x.recorder.rule, x.recorder.effects = caller, effects
			return done
		}, then)
	}
	return start
}
