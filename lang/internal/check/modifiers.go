package check

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// modify builds the modify blocks of a condition or an item.
func (b *builder) modify(owner *syntax.Block, within *formula.Scope) (modifiers []*model.Modifier) {
	for _, block := range owner.Children("modify") {
		modifiers = append(modifiers, b.modifier(block, within.Branch())...)
	}
	return modifiers
}

// modifier gives one Modifier, or one for each row that the block can apply to.
func (b *builder) modifier(block *syntax.Block, scope *formula.Scope) []*model.Modifier {
	m := &model.Modifier{Rule: b.newRule(b.abouts[block]), Stat: -1, Group: words.Fold(b.text(block, "group"))}
	name, t := b.modified(block, m, scope)
	c := b.checker(scope, false)
	var family *formula.Family
	if m.Stat >= 0 {
		c.Modifying = name
		family = b.Schema.Family(name)
	}
	rows, slot := b.modifiedRows(block, family, c)
	m.Rows = rows
	m.Slot = scope.Declare(name, t, false).Slot
	m.When = b.expr(c, block.Get("when"), flag)
	m.By = b.expr(c, block.Get("by"), t)
	m.To = b.expr(c, block.Get("to"), t)
	m.WhenText = source(block.Get("when"))
	m.Slots = scope.Slots
	switch known := t.Kind != formula.Invalid; {
	case m.By == nil && m.To == nil:
		b.report.Errorf(block.At, "this modify changes nothing; give it by = … to add to the stat, or to = … to replace it")
	case m.By != nil && t != number && !t.List && known:
		b.report.Errorf(block.Get("by").At, "by adds to a number or a list, and %s is %s; use to", name, t)
	case m.Group != "" && (m.To != nil || t != number) && known:
		b.report.Errorf(block.Get("group").At, "a group is for bonuses and penalties that do not add up, so it goes with by on a number; take it out")
	}
	if family == nil {
		return []*model.Modifier{m}
	}
	return forRows(m, family, rows, slot)
}

// modified finds what a block modifies, and gives the name and the type of its value so far.
func (b *builder) modified(block *syntax.Block, m *model.Modifier, scope *formula.Scope) (string, formula.Type) {
	name := block.Labels[0]
	detail, isDetail := scope.Find(name)
	i, isStat := b.Schema.Stats.Find(name)
	family := b.Schema.Family(name)
	switch {
	case isDetail && detail.Type.Set == b.Schema.Stats:
		b.info.refer(block.NameAt, formula.Use{Kind: "detail", Owner: m.Parent.Name, Name: name})
		m.Detail = detail.Slot - 1
		return "value", number
	case isStat:
		name = b.Stats[i].Name
	case family != nil:
		i, name = family.Stats[0], family.Name
	default:
		b.report.Unknown(block.NameAt, "stat", name, b.Schema.Stats.Names())
		return name, formula.Type{}
	}
	if b.Stats[i].Shared {
		b.report.Errorf(block.NameAt, "%s belongs to the table, so what one character has cannot modify it; set it in a rule", name)
	}
	m.Stat = i
	b.info.referToMember(block.NameAt, b.Schema.Stats, i)
	return name, b.Schema.StatSigns[i].Type()
}

// modifiedRows types a block's row as a list. Without one it is for every row, and the row at hand gets a slot.
func (b *builder) modifiedRows(block *syntax.Block, family *formula.Family, c *formula.Checker) (rows *formula.Node, slot int) {
	v := block.Get("row")
	switch {
	case family == nil && v != nil && c.Modifying != "":
		b.report.Errorf(v.At, "row is for a stat that is declared per row of a table, and %s is not; take it out", c.Modifying)
	case family == nil:
	case v != nil:
		return b.expr(c, v, family.Table.Type().ListOf()), 0
	default:
		if _, taken := c.Scope.Find(family.Table.Name); taken {
			b.report.Errorf(block.NameAt, "say which %s this modifies, as in row = %[1]s", family.Table.Name)
		}
		slot = c.Scope.Declare(family.Table.Name, family.Table.Type(), false).Slot
	}
	return nil, slot
}

func forRows(m *model.Modifier, family *formula.Family, rows *formula.Node, slot int) (modifiers []*model.Modifier) {
	var fixed formula.Value
	isFixed := false
	if rows != nil {
		fixed, isFixed, _ = formula.Constant(rows, m.Slots) // if it fails, it is left to fail in play
	}
	for i, stat := range family.Stats {
		one, rule, row := *m, *m.Rule, formula.Nth(i)
		one.Rule = &rule
		one.Stat = stat
		switch {
		case rows == nil:
			one.When = atRow(m.When, family.Table, row, slot)
			one.By = atRow(m.By, family.Table, row, slot)
			one.To = atRow(m.To, family.Table, row, slot)
		case !isFixed:
			one.When = whenAmong(&formula.Node{Op: formula.OpConst, Type: family.Table.Type(), Value: row}, rows, m.When)
		case !fixed.Contains(row):
			continue
		}
		modifiers = append(modifiers, &one)
	}
	return modifiers
}

// whenAmong is has(rows, row) && when.
func whenAmong(row, rows, when *formula.Node) *formula.Node {
	among := &formula.Node{Op: formula.OpIn, Type: flag, Args: []*formula.Node{row, rows}}
	if when == nil {
		return among
	}
	return &formula.Node{Op: formula.OpAnd, Type: flag, Args: []*formula.Node{among, when}}
}

func allModifiers(rules *model.Ruleset) (all []*model.Modifier) {
	for _, c := range rules.Conditions {
		all = append(all, c.Modifiers...)
	}
	for _, f := range rules.Features {
		all = append(all, f.Modifiers...)
	}
	for _, item := range rules.Items {
		all = append(all, item.Modifiers...)
	}
	return all
}
