package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) nameCondition(block *syntax.Block) {
	c := &model.Condition{About: b.abouts[block], Tags: b.texts(block.Get("tags")), Opposites: b.texts(block.Get("opposites"))}
	i, clash := b.Schema.Stats.Find(c.Name)
	if family := b.Schema.Family(c.Name); family != nil {
		i, clash = family.Stats[0], true
	}
	if clash {
		later := block.NameAt
		if stat := blockOf(b.Stats[i].About).NameAt; cmp.Or(stat.File.Layer-later.File.Layer, stat.From-later.From) > 0 {
			later = stat
		}
		b.report.Errorf(later, "%s is both a stat (at %s) and a condition (at %s), so self.%[1]s could mean either; rename one of them", c.Name, b.Stats[i].At, c.At)
	}
	for _, tag := range c.Tags {
		b.Schema.Tags[tag] = append(b.Schema.Tags[tag], formula.Nth(len(b.Conditions)))
	}
	b.addMember(b.Schema.Conditions, formula.Member{Name: c.Name, Aliases: c.Aliases}, block.NameAt)
	b.Conditions = append(b.Conditions, c)
	b.Schema.Details = append(b.Schema.Details, []formula.Field{{Name: "level", Type: number}, {Name: "label", Type: text}})
}

var stackings = []string{string(model.Refresh), string(model.AddUp), string(model.Highest), string(model.Replace), string(model.Separate)}

func (b *builder) condition(block *syntax.Block) {
	i, _ := b.Schema.Conditions.Find(block.Name)
	c := b.Conditions[i]
	c.SkipsTurn = b.flag(block, "skips_turn")
	c.Stacking = model.Stacking(cmp.Or(b.text(block, "stacking"), string(model.Refresh)))
	if !slices.Contains(stackings, string(c.Stacking)) {
		b.report.Errorf(block.Get("stacking").At, "stacking cannot be %s%s", words.Quote(string(c.Stacking)), oneOf(string(c.Stacking), stackings))
	}
	if c.Stacking == model.AddUp || c.Stacking == model.Highest {
		c.MaxLevel = math.MaxInt64
	}
	c.MaxLevel = b.number(block.Get("max_level"), number, c.MaxLevel)
	if c.MaxLevel < 1 && block.Get("max_level") != nil {
		b.report.Errorf(block.Get("max_level").At, "max_level must be at least 1; leave it out for a condition without levels")
	}
	c.Details = []formula.Value{formula.DetailLevel: formula.Int(1), formula.DetailLabel: {}}
	b.Schema.Details[i] = b.borne(block, &c.Borne, owner{model.OfCondition, i, c.About, b.Schema.Details[i]})
	for at, p := range c.Params {
		if p.Name == b.text(block, "distinct") {
			c.Distinct = formula.OwnDetails + at
		}
	}
	if v := block.Get("distinct"); v != nil && c.Distinct == 0 && v.Form == syntax.Quoted {
		b.report.Errorf(v.At, "distinct names a param of this condition, and there is none called %s%s", words.Quote(v.Text()), words.Among(v.Text(), formula.FieldNames(fieldsOf(c.Params))))
	}
	b.afterNames(func() {
		c.Duration = b.framed(c.About, b.checker(selfScope(), true), block.Get("duration"), formula.Of(formula.Duration))
	})
}
