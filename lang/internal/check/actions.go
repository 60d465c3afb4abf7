package check

import (
	"cmp"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

func (b *builder) action(block *syntax.Block) {
	action, scope := &model.Action{About: b.abouts[block], Guard: b.flag(block, "guard")}, &formula.Scope{}
	typeParams := b.holdBack(func() { action.Params = b.params(block, scope) })
	if b.Schema.Formulas[action.Name] != nil {
		b.report.Errorf(block.NameAt, "%s is also a formula, so %s(…) could mean either; rename one of them", action.Name, action.Name)
	}
	sign := &formula.Signature{Index: len(b.Actions), Params: fieldsOf(action.Params), Result: effect}
	b.actionScopes[action] = scope
	b.Schema.Actions[action.Name] = sign
	b.Actions = append(b.Actions, action)
	b.afterNames(func() { action.Button = b.button(action, block) })
	typeAll := func() {
		typeParams()
		action.Body = b.joinedBody(block, b.game.Steps[block], scope, block.Get("result") == nil, action)
		action.Result = b.read(scope, block.Get("result"), sign.Result)
		action.Slots = scope.Slots
	}
	if block.Get("result") == nil {
		b.afterNames(typeAll)
		return
	}
	field, declared := b.field(block)
	sign.Result = field.Type
	if declared || block.Suspect {
		b.afterNames(typeAll)
		return
	}
	b.inferResult(sign, action, typeAll)
}

// inferResult types an action when its result is first needed. One that needs its own result gives a number.
func (b *builder) inferResult(sign *formula.Signature, action *model.Action, typeAll func()) {
	sign.Infer = func() {
		sign.Infer = func() { sign.Result = number }
		typeAll()
		sign.Infer = nil
		sign.Result = cmp.Or(sign.Result, action.Result.Type)
		if sign.Result.Kind == formula.Nothing {
			b.report.Errorf(blockOf(action.About).Get("result").At, `this result does not tell what the action gives; add a type, as in type = "character"`)
			sign.Result = formula.Type{}
		}
	}
	b.afterNames(func() { sign.Type() })
}

func slotsOf(params []*model.Param) (slots []command.Slot) {
	for _, p := range params {
		slot := command.Slot{Field: p.Field}
		if p.Name == "target" && p.Type == character && p.Parent.Kind == "action" {
			slot.Mode = command.Several
		}
		slots = append(slots, slot)
	}
	return slots
}

func (b *builder) phrase(phrases []*command.Phrase, pattern string, at syntax.Range, params []*model.Param, owner int) []*command.Phrase {
	phrase, err := command.NewPhrase(pattern, slotsOf(params))
	if err != nil {
		b.report.Errorf(at, "%v", err)
		return phrases
	}
	phrase.Owner, phrase.OfHouseRule = owner, at.File.Layer > 0
	return append(phrases, phrase)
}

func (b *builder) formula(block *syntax.Block) {
	f, scope := &model.Formula{About: b.abouts[block]}, &formula.Scope{}
	f.Params = b.params(block, scope)
	sign := &formula.Signature{Index: len(b.Formulas), Params: fieldsOf(f.Params)}
	b.Schema.Formulas[f.Name] = sign
	b.Formulas = append(b.Formulas, f)
	field, _ := b.field(block)
	b.inferLazily(sign, block, func() formula.Type {
		f.Value = cmp.Or(b.read(scope, b.require(block, "value", "value = 2 + 2"), field.Type), &formula.Node{})
		return cmp.Or(field.Type, f.Value.Type)
	})
	b.afterNames(func() {
		sign.Type() // types the value, if nothing has called the formula yet
		f.Slots = scope.Slots
	})
}
