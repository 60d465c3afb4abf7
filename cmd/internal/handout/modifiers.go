package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// modifiers words each modify block once, however many rows it has a Modifier for.
func (o *outline) modifiers(all []*model.Modifier, lead string, params []*model.Param) (blocks []*block) {
	for i, m := range all {
		if i == 0 || all[i-1].About != m.About {
			blocks = append(blocks, o.modifier(m, lead, params))
		}
	}
	return blocks
}

func (o *outline) modifier(m *model.Modifier, lead string, params []*model.Param) *block {
	var everyRow *formula.Set
	if m.Stat >= 0 && o.Stats[m.Stat].Family != nil && m.Rows == nil {
		everyRow = o.Stats[m.Stat].Family.Table
	}
	when := o.settle(atAnyRow(ownTest(m), everyRow))
	by := o.settle(atAnyRow(m.By, everyRow))
	to := o.settle(atAnyRow(m.To, everyRow))
	if isAlways(when, false) {
		return o.finish(&block{About: m.About, rules: []string{switchedOff}})
	}
	rows := o.settle(m.Rows)
	o.begin(when, rows, by, to)
	lead = clauses(", ", lead, o.forEach(everyRow), o.provided("if ", when))
	stat := o.modified(m, rows, params)
	var effects []string
	switch {
	case by == nil:
	case by.Type.List:
		effects = append(effects, stat+" also includes "+o.value(by))
	default:
		verb, amount := direction(by)
		effects = append(effects, stat+" "+verb+o.operand(amount, additive))
	}
	if to != nil {
		effects = append(effects, stat+" counts as "+o.value(to))
	}
	b := &block{About: m.About, rules: []string{then(lead, strings.Join(effects, "; "))}}
	if m.Group != "" {
		b.rules = append(b.rules, "of all “"+words.Spaced(m.Group)+"” changes to it, only the best bonus and the worst penalty count")
	}
	return o.finish(b)
}

// modified names what a modifier changes.
func (o *outline) modified(m *model.Modifier, rows *formula.Node, params []*model.Param) string {
	if m.Stat < 0 {
		param := params[m.Detail-formula.OwnDetails]
		return either(param.Type.List, "each of ", "") + "the chosen " + o.spelt(param.Name)
	}
	family := o.Stats[m.Stat].Family
	switch {
	case family == nil:
		return o.member(o.Schema.Stats, m.Stat)
	case rows == nil:
		return o.family(family.Name)
	}
	return o.family(family.Name) + " for " + o.operand(rows, single)
}

// ownTest is a modifier's when as it was written, without the test of its row that loading puts first.
func ownTest(m *model.Modifier) *formula.Node {
	testsRow := func(n *formula.Node) bool { return n.Op == formula.OpIn && slices.Contains(n.Args, m.Rows) }
	switch {
	case m.When == nil || testsRow(m.When):
		return nil
	case m.When.Op == formula.OpAnd && testsRow(m.When.Args[0]):
		return m.When.Args[1]
	}
	return m.When
}
