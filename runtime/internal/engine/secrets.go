package engine

import (
	"iter"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// Secrets says where the rules could carry one character's name or number onto another's sheet. It may name too many
// places, but never too few.
type Secrets struct {
	// Stats and Labels go by the position of the stat, and of the condition that has the label.
	Stats, Labels []bool
}

func secretsOf(rules *model.Ruleset) Secrets { return Secrets{secretStats(rules), secretLabels(rules)} }

func secretStats(rules *model.Ruleset) []bool {
	secret := make([]bool, len(rules.Stats))
	for i, stat := range rules.Stats {
		search := outsideSearch{rules: rules, stats: map[int]bool{}, formulas: map[int]bool{}}
		isWordedFromOutside := stat.Reads != nil && search.expression(stat.Reads.Value, 1)
		secret[i] = isWordedFromOutside || search.stat(i) || stat.Type.Kind == formula.Text && isRulesText(rules, i)
	}
	return secret
}

// isRulesText reports whether rules have a hand in a text, which could then be made of anything.
func isRulesText(rules *model.Ruleset, index int) bool {
	stat := rules.Stats[index]
	modifies := func(m *model.Modifier) bool { return m.Stat == index }
	return stat.Written || stat.Value != nil || !isFixed(stat.Default) ||
		slices.ContainsFunc(rules.Conditions, func(c *model.Condition) bool { return slices.ContainsFunc(c.Modifiers, modifies) }) ||
		slices.ContainsFunc(rules.Features, func(f *model.Feature) bool { return slices.ContainsFunc(f.Modifiers, modifies) }) ||
		slices.ContainsFunc(rules.Items, func(i *model.Item) bool { return slices.ContainsFunc(i.Modifiers, modifies) })
}

// isFixed reports whether an expression is left out, or is written out in full.
func isFixed(n *formula.Node) bool {
	for part := range n.All() {
		if !part.Op.Fixed() && part.Op != formula.OpList {
			return false
		}
	}
	return true
}

// An outsideSearch tells whether a stat is secret, or is worked out from such a stat, another character or the table's.
type outsideSearch struct {
	rules *model.Ruleset
	// These have been searched already.
	stats, formulas map[int]bool
}

func (s outsideSearch) stat(index int) bool {
	if s.stats[index] {
		return false
	}
	s.stats[index] = true
	stat := s.rules.Stats[index]
	return stat.Shared || stat.Secret || s.expression(stat.Value, 1) || s.expression(stat.Min, 1) || s.expression(stat.Max, 1) || stat.Maximum >= 0 && s.stat(stat.Maximum)
}

func (s outsideSearch) formula(index int) bool {
	if s.formulas[index] {
		return false
	}
	s.formulas[index] = true
	f := s.rules.Formulas[index]
	inDefault := func(p *model.Param) bool { return s.expression(p.Default, len(f.Params)) }
	return s.expression(f.Value, len(f.Params)) || slices.ContainsFunc(f.Params, inDefault)
}

// expression takes any character in the first few slots to be the stat's bearer, since no other is let through.
func (s outsideSearch) expression(n *formula.Node, slots int) bool {
	inOwnStat := func(index int) bool { return !s.rules.Stats[index].Shared && s.stat(index) }
	for part := range n.All() {
		isBearer := part.Op == formula.OpVar && part.Index < slots
		isByName := part.Op == formula.OpStatNamed || part.Op == formula.OpBase
		switch {
		case part.Type.Kind == formula.Character && !isBearer && !part.Op.Fixed(),
			part.Op == formula.OpFormula && s.formula(part.Index),
			part.Op == formula.OpStat && s.stat(part.Index),
			isByName && slices.ContainsFunc(candidates(part.Args[1], len(s.rules.Stats)), inOwnStat):
			return true
		}
	}
	return false
}

// secretLabels finds the conditions that some rule gives a label of its own making. Passing on what was typed is
// not that.
func secretLabels(rules *model.Ruleset) []bool {
	secret := make([]bool, len(rules.Conditions))
	mark := func(key *formula.Node) {
		for _, i := range candidates(key, len(secret)) {
			secret[i] = true
		}
	}
	typed := typedTexts(rules)
	isMadeUp := func(n *formula.Node) bool {
		return n != nil && n.Op == formula.OpGiven && n.Index == formula.DetailLabel && !isFixed(n.Args[0]) && !typed[n.Args[0]]
	}
	for n := range nodesOf(rules.Rules) {
		switch {
		case n.Op == formula.OpGain && slices.ContainsFunc(n.Args[2:], isMadeUp):
			mark(n.Args[1])
		case n.Op.Changes() && n.Args[0].Op == formula.OpDetail && n.Args[0].Index == formula.DetailLabel:
			mark(n.Args[0].Args[1])
		}
	}
	for i, condition := range rules.Conditions {
		const labelSlot = 1 + formula.DetailLabel
		secret[i] = secret[i] || slices.ContainsFunc(condition.On, func(h *model.Hook) bool { return assigns(h.Body, labelSlot) })
	}
	for _, action := range rules.Actions {
		for _, d := range action.During {
			if d.OwnerKind == model.OfCondition && assigns(d.Body, d.SelfSlot+1+formula.DetailLabel) {
				secret[d.Owner] = true
			}
		}
	}
	return secret
}

// typedTexts finds each mention of a text param that only people fill in.
func typedTexts(rules *model.Ruleset) map[*formula.Node]bool {
	typed := map[*formula.Node]bool{}
	note := func(body model.Body, params []*model.Param) {
		for _, param := range params {
			if !param.Type.Is(formula.Text) || !isFixed(param.Default) || assigns(body, param.Slot) {
				continue
			}
			for n := range nodesOf(body.Rules) {
				if n.Op == formula.OpVar && n.Index == param.Slot {
					typed[n] = true
				}
			}
		}
	}
	isRulesArgument := func(n *formula.Node) bool { return n != nil && n.Type.Kind == formula.Text && !isFixed(n) }
	givenText := make([]bool, len(rules.Actions))
	for n := range nodesOf(rules.Rules) {
		if n.Op == formula.OpCall && slices.ContainsFunc(n.Args, isRulesArgument) {
			givenText[n.Index] = true
		}
	}
	for i, action := range rules.Actions {
		setsText := func(d *model.During) bool {
			return slices.ContainsFunc(action.Params, func(p *model.Param) bool { return p.Type.Is(formula.Text) && assigns(d.Body, p.Slot) })
		}
		if !givenText[i] && !slices.ContainsFunc(action.During, setsText) {
			note(action.Body, action.Params)
		}
	}
	for _, item := range rules.Items {
		note(item.Body, item.Params)
	}
	for _, choice := range rules.Choices {
		for _, answer := range choice.Answers {
			note(answer.Body, answer.Params)
		}
	}
	return typed
}

func assigns(body model.Body, slot int) bool {
	for n := range nodesOf(body.Rules) {
		if n.Op.Changes() && n.Args[0].Op == formula.OpVar && n.Args[0].Index == slot {
			return true
		}
	}
	return false
}

// nodesOf visits every part of some rules that can have an effect.
func nodesOf(rules []*model.Rule) iter.Seq[*formula.Node] {
	var all formula.Node
	for _, rule := range rules {
		all.Args = append(all.Args, rule.Each, rule.Do)
	}
	return all.All()
}
