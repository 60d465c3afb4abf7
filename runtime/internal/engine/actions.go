package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A routine is a compiled Body.
type routine struct {
	*model.Body
	when     formula.Code
	steps    []step
	cost     int
	whenCost int
}

type step struct {
	*model.Rule
	when, do, each formula.Code
	cost           int
}

func (m *Machine) routine(body *model.Body) *routine {
	r := m.routines[body]
	if r == nil {
		r = &routine{Body: body, when: m.Compile(body.When), whenCost: body.When.Size(), cost: 8 + body.When.Size()}
		for _, rule := range body.Rules {
			s := step{rule, m.Compile(rule.When), m.Compile(rule.Do), m.Compile(rule.Each), 1 + rule.When.Size() + rule.Do.Size()}
			r.steps, r.cost = append(r.steps, s), r.cost+s.cost+rule.Each.Size()
		}
		m.routines[body] = r
	}
	return r
}

// perform runs a block. A stop ends here.
func (m *Machine) perform(about *model.About, r *routine, vars formula.Vars) {
	if m.flow == running {
		if m.run(about, r, vars); m.flow == stopped {
			m.flow = running
		}
	}
}

// run runs the rules of a block in order, if its when allows.
func (m *Machine) run(about *model.About, r *routine, vars formula.Vars) {
	if m.descend(r.cost) && (r.when == nil || r.when(vars).True()) && m.flow == running {
		if m.tracing {
			m.enter(about, r, vars)
		}
		for i := 0; i < len(r.steps) && m.flow == running; i++ {
			switch s := &r.steps[i]; {
			case s.each != nil:
				m.loop(s, vars)
			case s.when != nil && !s.when(vars).True():
			case m.Trace == nil && !s.Once && m.flow == running:
				s.do(vars)
			default:
				m.fire(s, vars)
			}
			if m.flow == failed {
				m.blame(r.steps[i].About)
			}
		}
	}
	if m.flow == failed {
		m.blame(about)
	}
	m.depth--
}

func (m *Machine) fire(s *step, vars formula.Vars) {
	if m.flow != running || s.Once && m.laterTarget {
		return
	}
	if m.Trace != nil {
		m.fired(s.Rule, vars)
	}
	s.do(vars)
}

func (m *Machine) loop(s *step, vars formula.Vars) {
	for _, vars[s.EachSlot] = range s.each(vars).List() {
		if !m.Spend(s.cost) {
			return
		}
		if s.when == nil || s.when(vars).True() {
			m.fire(s, vars)
		}
	}
}

type action struct {
	*model.Action
	routine *routine
	result  formula.Code
}

func (m *Machine) action(index int) *action {
	if m.actions[index] == nil {
		a := m.Rules.Actions[index]
		m.actions[index] = &action{a, m.routine(&a.Body), m.Compile(a.Result)}
	}
	return m.actions[index]
}

// call runs an action in its frame. Its result is fixed before any threshold fires. A guard is a part of its
// caller: a stop in it ends the caller, and thresholds wait for that.
func (m *Machine) call(a *action, frame formula.Vars) (result formula.Value) {
	inline := a.Guard && m.depth > 0 && m.flow == running
	if inline {
		m.run(a.About, a.routine, frame)
	} else {
		m.perform(a.About, a.routine, frame)
	}
	if a.result != nil && m.flow == running {
		result = a.result(frame)
	}
	if m.pop(frame); !inline {
		m.Settle()
	}
	return result
}

func (m *Machine) compileCall(n *formula.Node) formula.Code {
	declared := m.Rules.Actions[n.Index]
	args := make([]formula.Code, len(n.Args))
	for i, arg := range n.Args {
		args[i] = m.explained(arg, &formula.Node{Name: declared.Params[i].Name})
	}
	return func(vars formula.Vars) formula.Value {
		return m.remember(n, m.call(m.action(n.Index), m.frameFor(declared.Params, declared.Slots, args, vars)))
	}
}

// fillFrame puts typed arguments, in the order of params, and then the defaults of the others into a frame.
func (m *Machine) fillFrame(frame formula.Vars, params []*model.Param, given []Given) {
	for i, p := range params {
		if len(given) > 0 && given[0].Index == i {
			frame[p.Slot], given = given[0].Value, given[1:]
		} else {
			m.fallBack(p, frame)
		}
	}
}

// Act runs an action for a command. later is set for each of the command's targets but the first.
func (m *Machine) Act(index int, given []Given, later bool) {
	a := m.action(index)
	frame := m.push(a.Slots)
	m.fillFrame(frame, a.Params, given)
	m.laterTarget = later
	m.call(a, frame)
	m.laterTarget = false
}

// Finish ends one sentence: thresholds fire, and any time that its rules asked for passes.
func (m *Machine) Finish() {
	m.Settle()
	if span := m.pending; span > 0 {
		m.pending = 0
		m.Wait(span)
	}
}

// runHook runs an on or every block for a character; h is the condition that it belongs to, if any. What it
// sets of the condition's details is written back.
func (m *Machine) runHook(hook *model.Hook, id int64, h *state.Held) {
	automatic, frame := m.automatic, m.about(id, hook.Slots)
	m.automatic = true
	if h != nil {
		copy(frame[1:], h.Details)
	}
	m.perform(hook.About, m.routine(&hook.Body), frame)
	for i := 0; h != nil && i < len(h.Details); i++ {
		if !frame[1+i].Equal(h.Details[i]) {
			if c, at := m.locate(id, heldID{h.Condition, h.Copy}); at >= 0 {
				m.setDetail(c, at, i, frame[1+i])
			}
		}
	}
	m.pop(frame)
	m.automatic = automatic
}

func (m *Machine) conditionHooks(id int64, h state.Held, event model.Event) {
	for _, hook := range m.Rules.Conditions[h.Condition].Hooks[event] {
		m.runHook(hook, id, &h)
	}
}

// raise runs an event for a character: the ruleset's hooks, then those of each condition. At a Timer only the
// hooks that are due run.
func (m *Machine) raise(event model.Event, id int64) {
	if !m.hooked[event] || m.Character(id) == nil {
		return
	}
	due := func(hook *model.Hook, since int64) bool {
		return event != model.Timer || m.Clock > since && (m.Clock-since)%hook.Interval == 0
	}
	for _, hook := range m.Rules.Hooks[event] {
		if due(hook, 0) {
			m.runHook(hook, id, nil)
			m.Settle()
		}
	}
	m.eachHeld(id, func(h *state.Held) bool { return m.Rules.Conditions[h.Condition].Hooks[event] != nil }, func(c *state.Character, at int) {
		wanted := heldID{c.Held[at].Condition, c.Held[at].Copy}
		for _, hook := range m.Rules.Conditions[wanted.condition].Hooks[event] {
			if c, at := m.locate(id, wanted); at >= 0 && due(hook, c.Held[at].Since) {
				h := c.Held[at]
				m.runHook(hook, id, &h)
				m.Settle()
			}
		}
	})
}

func (m *Machine) raiseForAll(event model.Event) {
	for id := int64(1); id < int64(len(m.Characters)) && m.hooked[event] && m.Spend(2); id++ {
		m.raise(event, id)
	}
}
