package check

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

func (b *builder) nameItem(block *syntax.Block) {
	item := &model.Item{About: b.abouts[block]}
	b.addMember(b.Schema.Items, formula.Member{Name: item.Name, Aliases: item.Aliases}, block.NameAt)
	b.Items = append(b.Items, item)
}

// tagItems keeps the tags of disabled items too, so that banning the last item with a tag breaks no rule that asks for it.
func (b *builder) tagItems(disabled []*syntax.Block) {
	for _, block := range disabled {
		for _, tag := range b.texts(block.Get("tags")) {
			b.Schema.ItemTags[tag] = nil
		}
	}
	for i, item := range b.Items {
		for _, tag := range b.texts(blockOf(item.About).Get("tags")) {
			b.Schema.ItemTags[tag] = append(b.Schema.ItemTags[tag], formula.Nth(i))
		}
	}
}

func (b *builder) itemScope() *formula.Scope {
	scope := &formula.Scope{}
	scope.Declare("target", character, false)
	scope.Declare("user", character, false)
	scope.Declare("item", b.Schema.Items.Type(), false)
	return scope
}

func (b *builder) item(block *syntax.Block) {
	i, _ := b.Schema.Items.Find(block.Name)
	item, scope := b.Items[i], b.itemScope()
	item.Targets = b.targets(block, 1)
	item.Params = b.params(block, scope)
	for _, child := range block.Children("on") {
		item.On = append(item.On, b.hook(child, nil))
	}
	b.own(block, owner{model.OfItem, i, item.About, nil})
	b.afterNames(func() {
		item.Body = b.body(block, scope, false)
		item.Modifiers = b.modify(block, selfScope())
	})
}

// targets reads how many characters an item or a feature can be used on.
func (b *builder) targets(block *syntax.Block, absent int64) int64 {
	most := b.number(block.Get("targets"), number, absent)
	if most < 1 {
		b.report.Errorf(block.Get("targets").At, "targets is the most characters that the %s can be used on at once; make it at least 1", block.Kind)
	}
	return most
}
