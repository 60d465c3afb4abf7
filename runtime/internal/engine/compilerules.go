package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// routine compiles a block, as its walk would run it. The paths on which it stops are left in stops.
func (c *compiler) routine(r *routine) operand {
	x, when := c.x, r.When
	if r.tested {
		when = nil
	}
	c.when(when, func() {
		var declined path
		if r.Spends != nil || r.Offer != nil {
			passes := variable()
			c.inFrame(r.gateSets(), func(frame formula.Vars) { *passes.at = formula.Bool(r.passGate(x, frame)) })
			c.path, declined = c.isTrue(passes)
		}
		for i, junction := range r.junctions {
			if junction != nil && c.isReachable() {
				c.junction(junction)
			}
			if i < len(r.Rules) && c.isReachable() {
				c.step(r.Rules[i])
			}
		}
		c.path = c.join(c.path, declined)
	})
	return zero
}

// hooks compiles some one after another, as runDue would run them on a table that is settled.
func (c *compiler) hooks(list []hook, self operand) {
	c.isSettled = true
	for _, h := range list {
		frame := zeros(max(1, h.Slots))
		frame[h.SideSlot], frame[0] = operand{at: &c.x.Tactics.sideAtHand}, self // a SideSlot of 0 is none
		c.begin(h.About, frame)
		c.routine(h.routine)
		c.path, c.stops = c.joinKeeping(nil, append(c.stops, c.path)), nil
		c.settle()
	}
}

// step compiles a rule, with its loop if it has one.
func (c *compiler) step(rule *model.Rule) {
	outer := c.rule
	c.rule = rule.About
	fire := func() {
		c.when(rule.When, func() {
			if rule.Once {
				c.once(rule)
			} else {
				c.value(rule.Do)
			}
		})
	}
	if rule.Each == nil {
		fire()
	} else {
		c.each(c.value(rule.Each), rule.EachSlot, []*formula.Node{rule.When, rule.Do}, fire)
	}
	c.rule = outer
}

// once compiles what a rule does for only the first of a command's targets.
func (c *compiler) once(rule *model.Rule) {
	r, kept := &c.x.rules, variable()
	isDone, isDue := c.isTrue(c.call(func() formula.Value { return formula.Bool(r.hasDone(rule, kept.at)) }))
	c.path = isDue
	c.value(rule.Do)
	if rule.Kind == "let" && c.isReachable() {
		slot := rule.Do.Args[0].Index
		v := c.vars[slot]
		c.do(func() { r.keep(rule, *v.at) })
		isDue, c.path = c.path, isDone
		c.set(slot, kept)
		isDone, c.path = c.path, isDue
	}
	c.path = c.join(c.path, isDone)
}

// effect compiles what rolls dice or changes the game. Nobody is listening, so it makes no texts.
func (c *compiler) effect(n *formula.Node) operand {
	switch n.Op {
	case formula.OpDo:
		c.values(n.Args...)
	case formula.OpTell:
	case formula.OpSay:
		c.values(riskyParts(n.Args[0])...)
	case formula.OpStop:
		c.values(riskyParts(n.Args[0])...)
		c.path, c.stops = path{}, append(c.stops, c.path)
	case formula.OpCall:
		return c.callAction(n)
	case formula.OpSet, formula.OpAddTo, formula.OpRemove:
		c.change(n)
	case formula.OpGain:
		if n.Args[2] != nil || len(n.Args) > 3 {
			return c.act(c.walking(n, c.x))
		}
		x, args := c.x, c.values(n.Args[:2]...)
		return c.act(func() formula.Value {
			x.Conditions.Gain(args[0].at.N, Grant{Condition: args[1].at.Index()})
			return done
		})
	case formula.OpGrant, formula.OpAsk, formula.OpSetInitiative:
		return c.act(c.walking(n, c.x))
	case formula.OpRoll, formula.OpRolls:
		return c.roll(n)
	default:
		return c.act(c.x.applying(n, c.values(n.Args...)...))
	}
	return zero
}

// riskyParts gives the parts of a text that could fail or act.
func riskyParts(text *formula.Node) (parts []*formula.Node) {
	switch {
	case text == nil || text.Op == formula.OpVar || text.Op.Fixed():
		return nil
	case text.Op != formula.OpFill && text.Op != formula.OpIf:
		return []*formula.Node{text}
	}
	for _, arg := range text.Args {
		parts = append(parts, riskyParts(arg)...)
	}
	if text.Op == formula.OpIf && parts != nil {
		return []*formula.Node{text}
	}
	return parts
}

func (c *compiler) roll(n *formula.Node) operand {
	x, text := c.x, c.value(n.Args[0])
	var lastText formula.Value
	var last *notation
	return c.call(func() formula.Value {
		if last == nil || *text.at != lastText {
			lastText, last = *text.at, x.Dice.read(n, *text.at)
		}
		// Nearly all the rolls of a sample are such as 2d6+3.
		if g, isSample := x.Dice.roller.(*Generator); isSample && last != nil && last.count > 0 && n.Op == formula.OpRoll && !g.Recording {
			x.draft.changes++
			x.Steps -= last.Size()
			return formula.Int(g.sum(last.count, last.sides) + last.bonus)
		}
		return x.Dice.use(n, last)
	})
}

// change compiles set, add and remove.
func (c *compiler) change(n *formula.Node) {
	x, place := c.x, n.Args[0]
	if place.Op != formula.OpVar {
		c.changeSheet(n, append(c.values(place.Args...), zero), c.value(n.Args[1]))
		return
	}
	switch v := c.value(n.Args[1]); {
	case !c.isReachable():
	case n.Op == formula.OpSet:
		c.set(place.Index, v)
	case n.Op == formula.OpAddTo && place.Type.Numeric():
		c.set(place.Index, c.operation(&formula.Node{Op: formula.OpAdd, Type: place.Type, Args: n.Args}, c.vars[place.Index], v))
	default:
		old := c.vars[place.Index]
		c.set(place.Index, c.call(func() formula.Value { return x.updated(n.Op, *old.at, *v.at, place.Type) }))
	}
}

// changeSheet is change for something of a character's. where has whose it is, and which.
func (c *compiler) changeSheet(n *formula.Node, where []operand, v operand) {
	x, who, which, to := c.x, where[0].at, where[1].at, v.at
	change := func() formula.Value {
		x.change(n, who.N, which.Index(), *to)
		return done
	}
	// Rules set flags on every turn, as in marking that someone has acted. Most are as they were, and no threshold reads the rest.
	sheet, flag := c.character(where[0]), c.flagAt(n.Args[0], where[1])
	switch {
	case sheet == nil || sheet.ID == formula.Shared || flag < 0:
		c.act(change)
	case v.isSameAs(constant(sheet.Base[flag])) && c.stats[flag].holds(sheet):
	case c.stats[flag].changesFor&state.Bit(int(sheet.ID)) != 0 && x.Program.watchers.ofStat[flag]|x.Program.watchers.ofAnything == 0:
		c.emit(instruction{op: opSetFlag, a: who, b: to, index: flag, slow: change})
	default:
		c.act(change)
	}
}

// flagAt gives the stat that a place is, if that is known, and is a flag that can be set; or else -1.
func (c *compiler) flagAt(place *formula.Node, which operand) int {
	index := -1
	if place.Op == formula.OpStat {
		index = place.Index
	} else if place.Op == formula.OpStatNamed && which.isConstant {
		index = which.at.Index()
	}
	if index < 0 || !place.Type.Is(formula.Flag) || c.x.Program.stats[index].Value != nil {
		return -1
	}
	return index
}

// callAction leaves to the walker any call in which words are handed on.
func (c *compiler) callAction(n *formula.Node) operand {
	r, a := &c.x.rules, &c.x.Program.actions[n.Index]
	switch {
	case c.handsOnWords(a, n):
		return c.walk(n)
	case a.takesWords:
		isHanded, isNot := c.isTrue(c.call(func() formula.Value { return formula.Bool(len(r.handed) > 0) }))
		return c.oneOf(c.on(isHanded, func() operand { return c.walk(n) }), c.on(isNot, func() operand { return c.plainCall(a, n) }))
	}
	return c.plainCall(a, n)
}

// plainCall compiles a call in place if the action is short, and otherwise as a site.
func (c *compiler) plainCall(a *action, n *formula.Node) operand {
	const longestInPlace = 600
	frame := make([]operand, a.Slots)
	for slot := range frame {
		frame[slot] = constant(a.blank[slot])
		if isGivenIn(n, slot) {
			frame[slot] = c.value(n.Args[slot])
		}
	}
	compile := func(c *compiler, frame []operand) operand { return c.action(a, n, frame) }
	s := c.newCallSite(frame, a.routine.inputs(), compile)
	if len(s.keys) == 0 && a.routine.tree.Size() <= longestInPlace && c.depth < deepestInPlace {
		return compile(c, frame)
	}
	result := c.act(c.running(s, a.About))
	c.isSettled = !a.Guard
	return result
}

// handsOnWords reports whether a call may give a borrowed word anything but its default. Only the walker hands those on.
func (c *compiler) handsOnWords(a *action, call *formula.Node) bool {
	return slices.ContainsFunc(a.Params, func(p *model.Param) bool {
		if !a.Borrows(p) || !isGivenIn(call, p.Slot) {
			return false
		}
		given := call.Args[p.Slot]
		return slices.Contains(a.computed, p) || !c.isConstant(given) || *c.value(given).at != a.blank[p.Slot]
	})
}

// action compiles an action in place, as the walker's call would run it.
func (c *compiler) action(a *action, call *formula.Node, frame []operand) operand {
	caller := *c
	c.begin(a.About, frame)
	c.depth++
	for _, p := range a.computed {
		if !isGivenIn(call, p.Slot) {
			c.set(p.Slot, c.value(p.Default))
		}
	}
	c.routine(a.routine)
	if !a.Guard {
		c.path = c.joinKeeping(slotsReadBy(a.Result), append(c.stops, c.path))
		c.stops = nil
	}
	result := c.value(a.Result)
	for _, stop := range c.stops {
		stop.vars = caller.vars
		caller.stops = append(caller.stops, stop)
	}
	c.vars, c.locals, c.stops, c.rule, c.depth = caller.vars, caller.locals, caller.stops, caller.rule, caller.depth
	if !a.Guard {
		c.settle()
	}
	return result
}

// joinKeeping is join at the end of a block, after which only some of its variables are read.
func (c *compiler) joinKeeping(kept []*formula.Node, paths []path) path {
	paths = slices.DeleteFunc(paths, func(p path) bool { return p.exits == nil })
	for i, p := range paths {
		paths[i].vars = zeros(len(p.vars))
		for _, v := range kept {
			paths[i].vars[v.Index] = p.vars[v.Index]
		}
	}
	return c.join(paths...)
}

func (c *compiler) settle() {
	if x := c.x; !c.isSettled {
		c.emit(instruction{op: opSettle, slow: func() formula.Value {
			x.thresholds.settle()
			return done
		}})
	}
	c.isSettled = true
}
