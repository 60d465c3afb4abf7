package check

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// params declares a block's parameters in consecutive slots. Their defaults are typed later.
func (b *builder) params(owner *syntax.Block, scope *formula.Scope) (params []*model.Param) {
	isBorne := owner.Kind == "condition" || owner.Kind == "feature"
	for _, block := range owner.Children("param") {
		p, before := &model.Param{About: b.abouts[block], Hidden: b.flag(block, "hidden")}, scope.Branch()
		p.Heading, p.Label = p.Label, words.Spaced(p.Name) // a reply has the name that is typed
		if p.Hidden && !isBorne {
			b.report.Errorf(block.Get("hidden").At, "only the params of a condition or a feature are shown on a sheet, so only they can be hidden; take this out")
		}
		field, declared := b.field(block)
		if !declared {
			initial := b.require(block, "default", `default = 0, or a type, as in type = "number"`)
			field.Type = b.typeOfDefault(initial, before)
		}
		field.Optional = block.Get("default") != nil || field.Type == flag
		field.Fixed = b.flag(block, "fixed")
		// Knowing which stats are numbers takes typing the derived ones, which need every formula and condition.
		if owner.Kind == "formula" || isBorne {
			b.afterNames(func() { p.Field.Among = b.among(p.Type, p.Field.Among) })
		} else {
			field.Among = b.among(field.Type, field.Among)
		}
		p.Field, p.Type = field, field.Type
		b.words(p, block, owner)
		p.Min, p.Max = b.bounds(block, lowestTyped(p))
		b.requireUnusedName(block, scope)
		p.Slot = scope.Declare(p.Name, p.Type, owner.Kind != "formula").Slot
		b.info.declareVariable(block, p.Name, block.NameAt, p.Type)
		params = append(params, p)
		if isBorne {
			continue
		}
		b.afterNames(func() {
			// A default sees the params before it, and works in slots past them all.
			before.Slots = scope.Slots
			p.Default = b.read(before, block.Get("default"), p.Type)
			scope.Slots = max(scope.Slots, before.Slots)
			scope.Caption(p.Slot, b.read(scope, block.Get("caption"), text))
		})
	}
	for i, block := range owner.Children("param") {
		b.howTyped(params[i], block, params)
	}
	return params
}

// howTyped reads the settings that tie what is typed for a param to the characters in the sentence.
func (b *builder) howTyped(p *model.Param, block *syntax.Block, params []*model.Param) {
	p.EachTarget = b.flag(block, "each_target")
	if p.EachTarget && !p.Type.List {
		b.report.Errorf(block.Get("each_target").At, `only a list can have an entry for each target; write type = "list of number"`)
	}
	of := b.quoted(block.Get("of"))
	if of == nil {
		return
	}
	i := slices.IndexFunc(params, func(other *model.Param) bool { return other.Name == of.Text() && other.Type.Is(formula.Character) })
	if i < 0 {
		b.report.Errorf(of.At, `of names a param of this block that is a character, as in of = "target"`)
		return
	}
	p.Of = params[i]
}

func (b *builder) requireUnusedName(block *syntax.Block, scope *formula.Scope) {
	if _, taken := scope.Find(block.Name); taken {
		b.report.Errorf(block.NameAt, "%s already has a meaning in this block; choose another name", block.Name)
	}
}

func fieldsOf(params []*model.Param) (fields []formula.Field) {
	for _, p := range params {
		fields = append(fields, p.Field)
	}
	return fields
}

// among narrows a choice of stat to the numbers, or to the dice, so that an expression knows what it will read.
func (b *builder) among(t formula.Type, given []int) []int {
	if given != nil || !b.Schema.NamesStats(t.Set) {
		return given
	}
	holds, stats := number, []int{}
	if t.Set == b.Schema.DiceStats {
		holds = formula.Of(formula.Dice)
	}
	for i, sign := range b.Schema.StatSigns {
		if sign.Type() == holds && !sign.Shared {
			stats = append(stats, i)
		}
	}
	return stats
}
