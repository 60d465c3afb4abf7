package check

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// looks reads how a block's stats are shown. None of it has any part in play.
func (b *builder) looks(block *syntax.Block, stats []*model.Stat) {
	first := stats[0]
	looks := model.Looks{Section: b.text(block, "section"), OnCard: b.flag(block, "card")}
	looks.OffCard = block.Get("card") != nil && !looks.OnCard
	looks.Idle = b.look(first.About, block.Get("idle"), b.scopeOf(block, tableOf(first)), flag)
	if v := block.Get("reads"); v != nil {
		scope := b.scopeOf(block, tableOf(first))
		if t := b.signs[first].Type(); t.List {
			scope.Declare("entry", t.Elem(), false)
		}
		looks.Reads = b.look(first.About, v, scope, text)
	}
	for _, stat := range stats {
		stat.Looks = looks
	}
}

// look types a setting that only a sheet reads, or gives nil if it is left out.
func (b *builder) look(about *model.About, v *syntax.Value, scope *formula.Scope, want formula.Type) *model.Formula {
	if v == nil {
		return nil
	}
	return &model.Formula{About: about, Value: b.expr(b.checker(scope, false), v, want), Text: source(v), Slots: scope.Slots}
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
	return b.look(action.About, v, selfScope(), flag)
}
