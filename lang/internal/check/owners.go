package check

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// An owner is a feature, a condition or an item, as the blocks in it see it.
type owner struct {
	kind    model.OwnerKind
	index   int
	about   *model.About
	details []formula.Field
}

// scope adds self and the details to a scope, in consecutive slots, and gives it back.
func (o owner) scope(scope *formula.Scope) *formula.Scope {
	scope.Declare("self", character, false)
	for _, field := range o.details {
		v := scope.Declare(field.Name, field.Type, true)
		if o.kind == model.OfFeature {
			scope.Alias(formula.FeaturePath(o.about.Name, field.Name), v)
		}
	}
	return scope
}

// borne builds what a condition and a feature have in common. The owner comes with the details that every one has, and
// borne gives those and its params.
func (b *builder) borne(block *syntax.Block, borne *model.Borne, o owner) []formula.Field {
	borne.Hidden, borne.Params = b.flag(block, "hidden"), b.params(block, o.scope(&formula.Scope{}))
	for _, p := range borne.Params {
		p.Field.Needed = !p.Field.Optional && (p.Name == b.text(block, "distinct") || p.Type.Kind == formula.Dice)
		initial := formula.Nil(p.Type)
		if v := blockOf(p.About).Get("default"); v != nil {
			initial, _ = b.constant(v, p.Type)
		}
		borne.Details, o.details = append(borne.Details, initial), append(o.details, p.Field)
	}
	for _, child := range block.Children("on", "every") {
		borne.On = append(borne.On, b.hook(child, o.scope(&formula.Scope{})))
	}
	borne.Timers = timersAmong(borne.On)
	b.own(block, o)
	b.afterNames(func() { borne.Modifiers = b.modify(block, o.scope(&formula.Scope{})) })
	return o.details
}

// own notes whose each during in a block is. They are typed with their actions.
func (b *builder) own(block *syntax.Block, o owner) {
	for _, during := range block.Children("during") {
		b.owners[during] = o
	}
}
