package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// This file tells the compiler which readings of a sheet are constants under its assumptions. Asking makes the assumption.

// kindDetail is the position of the row that tells a condition's copies apart, or 0 if none does.
func (p *Program) kindDetail(condition int) int {
	declared := p.Rules.Conditions[condition]
	if declared.Distinct == 0 || !declared.Params[declared.Distinct-formula.OwnDetails].Type.Is(formula.Name) {
		return 0
	}
	return declared.Distinct
}

// isForOtherKinds reports whether a when of a condition's is false for each kind of it that there has been.
func (c *compiler) isForOtherKinds(o owner, when *formula.Node, selfSlot, slots int) bool {
	if c.assumptions == nil || o.kind != model.OfCondition || c.x.Program.kindDetail(o.index) == 0 {
		return false
	}
	c.kinds[o.index].isAssumed = true
	defer c.enter(nil, slots, variables(slots)...)()
	return !slices.ContainsFunc(c.kinds[o.index].seen, func(kind formula.Value) bool {
		c.locals[selfSlot+1+c.x.Program.kindDetail(o.index)] = constant(kind)
		return when == nil || !c.isConstant(when) || c.value(when).at.True()
	})
}

// sourcesOf lists what may modify a stat in these fights.
func (c *compiler) sourcesOf(index int) []source {
	if c.sources[index] == nil {
		c.sources[index] = c.x.Program.stats[index].modifiedBy // for as long as a when is asking
		c.sources[index] = slices.DeleteFunc(append([]source{}, c.sources[index]...), func(s source) bool { return c.isForOtherKinds(s.owner, s.When, 0, s.Slots) })
	}
	return c.sources[index]
}

// character gives the sheet that an operand's character began with, or nil if nothing is known of it.
func (c *compiler) character(who operand) *state.Character {
	if c.assumptions == nil || !who.isConstant {
		return nil
	}
	return c.start.Character(who.at.N)
}

// isAlwaysSame reports whether an operation always gives the same for some constant arguments.
func (c *compiler) isAlwaysSame(n *formula.Node, args []operand) bool {
	switch {
	case n.Op.Pure() || n.Op == formula.OpMaxRoll || n.Op == formula.OpDice || n.Op == formula.OpDoubleDice:
		return true
	case n.Op == formula.OpEveryone:
		return c.assumptions != nil
	case n.Op > formula.OpEveryone || c.character(args[0]) == nil:
		return false
	case n.Op == formula.OpStat:
		return c.isSteady(c.character(args[0]), n.Index)
	}
	switch sheet, key := c.character(args[0]), args[1].at.Index(); {
	case key < 0:
		return true
	case n.Op == formula.OpStatNamed || n.Op == formula.OpBase:
		return c.isSteady(sheet, key)
	case n.Op == formula.OpHas || n.Op == formula.OpDetail:
		return c.borne[model.OfCondition][key].holds(sheet)
	case n.Op == formula.OpCarried || n.Op == formula.OpEquipped:
		return c.borne[model.OfItem][key].holds(sheet)
	case key >= len(c.details) || !c.borne[model.OfFeature][key].holds(sheet):
		return false
	case n.Op == formula.OpHasFeature || sheet.FindFeature(key) < 0:
		return true
	default:
		return n.Index >= formula.OwnDetails && !c.mayHaveCopies(sheet, owner{model.OfFeature, key}) && c.details[key][n.Index].holds(sheet)
	}
}

// mayHaveCopies reports whether a character could bear something twice, so that its details depend on which is at hand.
func (c *compiler) mayHaveCopies(sheet *state.Character, o owner) bool {
	switch o.kind {
	case model.OfCondition:
		declared := c.x.Program.Rules.Conditions[o.index]
		return declared.Stacking == model.Separate || declared.Distinct != 0
	case model.OfFeature:
		features, first := sheet.Features, sheet.FindFeature(o.index)
		return !c.borne[o.kind][o.index].holds(sheet) || first+1 < len(features) && features[first+1].Feature == o.index
	default:
		return false
	}
}

// isUnmodified reports whether nothing can modify a stat of a character's or, if that is not known, of anyone's.
func (c *compiler) isUnmodified(who operand, index int) bool {
	if c.assumptions == nil || !c.isReachable() {
		return false
	}
	sheets := c.sheets
	if sheet := c.character(who); sheet != nil {
		sheets = []*state.Character{sheet}
	}
	return !slices.ContainsFunc(sheets, func(sheet *state.Character) bool {
		isBorne := func(s source) bool { return s.isBorneBy(sheet) }
		return !c.keepsModifiers(sheet, index) || sheet.PastLimits&state.Bit(index) != 0 || slices.ContainsFunc(c.sourcesOf(index), isBorne)
	})
}

// keepsModifiers reports whether nothing that modifies a stat comes or goes.
func (c *compiler) keepsModifiers(sheet *state.Character, index int) bool {
	return !slices.ContainsFunc(c.sourcesOf(index), func(o source) bool { return !c.borne[o.kind][o.index].holds(sheet) })
}

// isSteady reports whether a character's stat is a constant, with all that it is worked out from.
func (c *compiler) isSteady(sheet *state.Character, index int) bool {
	stat, who := &c.x.Program.stats[index], constant(formula.Int(sheet.ID))
	if c.depth >= 2*deepestInPlace || !c.isReachable() || !c.stats[index].holds(sheet) || !c.keepsModifiers(sheet, index) {
		return false
	}
	defer c.enter(stat.About, stat.Slots, who)()
	if !c.isConstant(stat.Value) || !c.isConstant(stat.Min) || !c.isConstant(stat.Max) || stat.Maximum >= 0 && !c.isSteady(sheet, stat.Maximum) {
		return false
	}
	for _, o := range stat.modifiedBy {
		for i := formula.OwnDetails; o.kind == model.OfFeature && o.isBorneBy(sheet) && i < len(c.details[o.index]); i++ {
			if !c.details[o.index][i].holds(sheet) {
				return false
			}
		}
	}
	for m, details := range c.reader.x.Stats.modifiers(sheet, index) {
		c.locals = zeros(m.Slots)
		c.locals[0] = who
		for i, detail := range details {
			c.locals[1+i] = constant(detail)
		}
		c.locals[m.Slot] = variable()
		if c.x.Program.readsUses[m] || !c.isConstant(m.When) || !c.isConstant(m.By) || !c.isConstant(m.To) {
			return false
		}
	}
	return true
}

// stepsOf lists the steps at a junction that anyone in these fights may bear.
func (c *compiler) stepsOf(j *junction) []*joinedStep {
	steps, isKnown := c.steps[j]
	for i := 0; i < len(j.steps) && !isKnown; i++ {
		o := j.steps[i].owner
		if slices.ContainsFunc(c.sheets, func(sheet *state.Character) bool { return !c.borne[o.kind][o.index].holds(sheet) || o.isBorneBy(sheet) }) {
			steps = append(steps, &j.steps[i])
		}
	}
	c.steps[j] = steps
	return steps
}
