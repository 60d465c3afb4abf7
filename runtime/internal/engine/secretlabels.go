package engine

import (
	"iter"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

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
		if !givenText[i] {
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
