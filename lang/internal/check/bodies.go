package check

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

func (b *builder) newRule(about *model.About) *model.Rule {
	rule := &model.Rule{About: about}
	b.Rules = append(b.Rules, rule)
	return rule
}

// body types a block's when, its own do, and then its rules and lets.
func (b *builder) body(owner *syntax.Block, scope *formula.Scope, required bool) model.Body {
	return b.joinedBody(owner, owner.Children("rule", "let"), scope, required, nil)
}

// joinedBody is body for steps that may include during blocks, which join an action.
func (b *builder) joinedBody(owner *syntax.Block, steps []*syntax.Block, scope *formula.Scope, required bool, action *model.Action) model.Body {
	body := model.Body{When: b.read(scope, owner.Get("when"), flag), WhenText: source(owner.Get("when"))}
	body.Gate = b.gate(owner, scope)
	if required && steps == nil && !owner.Reshaped {
		b.require(owner, "do", `do = say("something happens")`)
	}
	for _, block := range withOwnDo(owner, steps) {
		switch {
		case b.report.Full():
		case block == owner:
			rule := b.newRule(b.abouts[owner])
			rule.Do = b.act(scope, owner.Get("do"), effect)
			body.Rules = append(body.Rules, rule)
		case block.Kind == "during":
			b.join(block, action, len(body.Rules), scope)
		default:
			body.Rules = append(body.Rules, b.step(block, scope))
		}
	}
	body.Slots = scope.Slots
	return body
}

// withOwnDo puts a block among its steps, if it has a do of its own: after any lets that lead up to that and any step
// that asks to go before it, and before the other rules that were added to it.
func withOwnDo(owner *syntax.Block, steps []*syntax.Block) []*syntax.Block {
	if owner.Get("do") == nil {
		return steps
	}
	var early, late []*syntax.Block
	for i, step := range steps {
		switch {
		case slices.ContainsFunc(steps[i:], layers.IsBeforeOwnDo):
			early = append(early, step)
		case step.Kind == "rule":
			return slices.Concat(early, []*syntax.Block{owner}, late, steps[i:])
		case step.Kind == "let" || precedesOwnDo(step, steps):
			early = append(early, step)
		default:
			late = append(late, step)
		}
	}
	return slices.Concat(early, []*syntax.Block{owner}, late)
}

func (b *builder) step(block *syntax.Block, scope *formula.Scope) *model.Rule {
	rule := b.newRule(b.abouts[block])
	rule.Once = b.flag(block, "once")
	if block.Kind == "let" {
		field, _ := b.field(block)
		value := cmp.Or(b.act(scope, b.require(block, "value", "value = 0"), field.Type), &formula.Node{})
		b.requireUnusedName(block, scope)
		v := scope.Declare(block.Name, cmp.Or(field.Type, value.Type), true)
		scope.Caption(v.Slot, b.read(scope, block.Get("caption"), text))
		v, _ = scope.Find(v.Name)
		b.info.declareVariable(block, block.Name, block.NameAt, v.Type)
		rule.Do = &formula.Node{Op: formula.OpSet, Type: effect, Args: []*formula.Node{v.Node(value.At), value}}
		return rule
	}
	if each := block.Get("each"); each != nil {
		entries := b.entries(each)
		if len(entries) == 1 {
			rule.Each = b.act(scope, entries[0].Value, formula.Type{})
			if t := rule.Each.Type; !t.List && t.Kind != formula.Invalid {
				b.report.Errorf(entries[0].Value.At, "each goes through a list, and this is %s", t)
			}
			rule.EachSlot = scope.Declare(entries[0].Name, rule.Each.Type.Elem(), false).Slot
			b.info.declareVariable(block, entries[0].Name, entries[0].At, rule.Each.Type.Elem())
			defer scope.Forget()
		} else if each.Form == syntax.Map {
			b.report.Errorf(each.At, "each takes one name and one list, as in each = { ally = everyone }")
		}
	}
	rule.When, rule.WhenText = b.read(scope, block.Get("when"), flag), source(block.Get("when"))
	rule.Do = b.act(scope, b.require(block, "do", `do = say("something happens")`), effect)
	return rule
}
