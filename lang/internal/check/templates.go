package check

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

func (b *builder) template(block *syntax.Block) {
	t := &model.Template{About: b.abouts[block]}
	b.addMember(b.TemplateNames, formula.Member{Name: t.Name, Aliases: t.Aliases}, block.NameAt)
	b.Templates = append(b.Templates, t)
	b.nameCopies(block.Get("features"))
	b.afterNames(func() {
		scope := selfScope()
		t.Stats = b.templateEntries(block.Get("stats"), b.Schema.Stats, scope)
		t.Items = b.templateEntries(block.Get("items"), b.Schema.Items, scope)
		t.Equips, t.Conditions = b.members(block.Get("equips"), b.Schema.Items), b.members(block.Get("conditions"), b.Schema.Conditions)
		t.Features = b.grants(block.Get("features"), scope)
		t.Slots = scope.Slots
		for _, i := range t.Conditions {
			if at := slices.IndexFunc(b.Schema.Details[i], func(f formula.Field) bool { return f.Needed }); at >= 0 {
				b.report.Errorf(block.Get("conditions").At, "%s needs its %s, which a template cannot give; give that param a default", b.Conditions[i].Name, b.Schema.Details[i][at].Name)
			}
		}
	})
}

func (b *builder) templateEntries(v *syntax.Value, set *formula.Set, scope *formula.Scope) (entries []model.Entry) {
	for _, e := range b.entries(v) {
		if family := b.Schema.Family(e.Name); family != nil && set == b.Schema.Stats {
			entries = append(entries, b.rowEntries(e, family, scope)...)
			continue
		}
		i, ok := set.Find(e.Name)
		if !ok {
			b.reportUnlessTaken(e.At, set.Name, e.Name, set.Names())
			continue
		}
		b.info.referToMember(e.At, set, i)
		if set == b.Schema.Items {
			entries = append(entries, model.Entry{Index: i, Value: b.act(scope, e.Value, number)})
		} else {
			entries = append(entries, b.statEntry(e, i, scope))
		}
	}
	return entries
}

// reportUnlessTaken reports an unknown name, but lets a template go without what a house rule has taken out of the game.
func (b *builder) reportUnlessTaken(at syntax.Range, kind, name string, known []string) {
	if !b.game.Took(name, at.File) {
		b.report.Unknown(at, kind, name, known)
	}
}

func (b *builder) statEntry(e *syntax.Attr, stat int, scope *formula.Scope) model.Entry {
	sign := b.Schema.StatSigns[stat]
	switch {
	case sign.Derived:
		b.report.Errorf(e.At, "%s is worked out from other values, so a template cannot give it; give those instead", b.Stats[stat].Name)
	case sign.Shared:
		b.report.Errorf(e.At, "%s belongs to the table, so a template cannot give it; take it out", b.Stats[stat].Name)
	}
	return model.Entry{Index: stat, Value: b.templateValue(e.Value, sign.Type(), scope)}
}

// rowEntries reads stat = { row = value, … }.
func (b *builder) rowEntries(given *syntax.Attr, family *formula.Family, scope *formula.Scope) (entries []model.Entry) {
	b.info.referToMember(given.At, b.Schema.Stats, family.Stats[0])
	for _, e := range b.entries(given.Value) {
		row, ok := family.Table.Find(e.Name)
		if !ok {
			b.report.Unknown(e.At, family.Table.Name, e.Name, family.Table.Names())
			continue
		}
		b.info.referToMember(e.At, family.Table, row)
		entries = append(entries, b.statEntry(e, family.Stats[row], scope))
	}
	return entries
}

func (b *builder) members(v *syntax.Value, set *formula.Set) (positions []int) {
	for _, item := range v.List() {
		member, ok := b.constant(item, set.Type())
		if ok && member.N != 0 {
			positions = append(positions, member.Index())
		}
	}
	return positions
}
