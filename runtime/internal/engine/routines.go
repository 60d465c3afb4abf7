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
	// tested is set if whoever runs it has already looked at its when.
	tested          bool
	quiet, recorded atomic.Pointer[branch]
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
	for _, rule := range slices.Backward(r.Rules) {
		start = chart{c, rule.About}.step(rule, start)
	}
	if !c.quiet {
		start = whole.act(func(x *Execution, vars formula.Vars) formula.Value {
			if x.tracing {
				x.recorder.enter(r.block, r.Body, vars)
			}
			return done
		}, start)
	}
	if r.tested {
		return start
	}
	return whole.test(r.When, start, notPassed)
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
func (c chart) firing(rule *model.Rule, then *branch) (start *branch) {
	if c.quiet {
		start = c.effect(rule.Do, then)
	} else {
		do := c.compile(rule.Do)
		start = c.act(func(x *Execution, vars formula.Vars) formula.Value {
			caller := x.recorder.fire(rule, vars)
			do(x, vars)
			x.recorder.rule = caller
			return done
		}, then)
	}
	if rule.Once {
		return &branch{kind: testsCode, code: isLaterTarget, low: 1, high: 1, yes: then, no: start}
	}
	return start
}

func isLaterTarget(x *Execution, _ formula.Vars) formula.Value {
	return formula.Bool(x.rules.laterTarget)
}
