package check

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// looks reads how a block's stats are shown. None of it has any part in play.
func (b *builder) looks(block *syntax.Block, stats []*model.Stat) {
	first := stats[0]
	looks := model.Looks{Section: b.text(block, "section"), OnCard: b.flag(block, "card")}
	looks.OffCard = block.Get("card") != nil && !looks.OnCard
	looks.Idle = b.framed(first.About, b.checker(b.scopeOf(block, tableOf(first)), false), block.Get("idle"), flag)
	if v := block.Get("reads"); v != nil {
		scope := b.scopeOf(block, tableOf(first))
		if t := b.signs[first].Type(); t.List {
			scope.Declare("entry", t.Elem(), false)
		}
		looks.Reads = b.framed(first.About, b.checker(scope, false), v, text)
	}
	for _, stat := range stats {
		stat.Looks = looks
	}
}

// button reads when an action is on a sheet, whose bearer must be the one who does it.
func (b *builder) button(action *model.Action, block *syntax.Block) *model.Formula {
	v := block.Get("button")
	if v == nil {
		return nil
	}
	if !slices.ContainsFunc(action.Params, func(p *model.Param) bool { return p.Type == character }) {
		b.report.Errorf(v.At, "a button is for whoever does the action, and this one has no character; add a param for them, or take button out")
	}
	return b.framed(action.About, b.checker(selfScope(), false), v, flag)
}
