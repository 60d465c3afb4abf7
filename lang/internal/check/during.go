package check

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// precedesOwnDo reports whether a during comes before an action's own do, if it stands before the first rule.
func precedesOwnDo(during *syntax.Block, steps []*syntax.Block) bool {
	before, after := during.Get("before"), during.Get("after")
	return slices.ContainsFunc(steps, func(step *syntax.Block) bool {
		names := func(anchor *syntax.Value) bool {
			return anchor != nil && (anchor.Text() == step.Name || anchor.Text() == step.Address)
		}
		return step.Kind == "let" && (names(before) || names(after))
	})
}

// join makes a during a step of an action, before the rule at a position. It sees the variables that the action has so
// far, and is typed once it is known how many slots the action needs for itself.
func (b *builder) join(block *syntax.Block, action *model.Action, before int, actionScope *formula.Scope) {
	o, known := b.owners[block]
	if !known { // its owner has been reported
		return
	}
	d := &model.During{About: b.abouts[block], OwnerKind: o.kind, Owner: o.index, Before: before, As: -1, Once: b.flag(block, "once")}
	action.During = append(action.During, d)
	visible := actionScope.Branch()
	b.afterNames(func() {
		d.SelfSlot, visible.Slots = action.Slots, action.Slots
		d.As = b.bearerSlot(block.Get("as"), action, visible)
		d.Body = b.body(block, b.duringScope(o, action, visible), block.Get("spends") == nil)
	})
}

// bearerSlot finds the variable that as names, or gives -1.
func (b *builder) bearerSlot(as *syntax.Value, action *model.Action, scope *formula.Scope) int {
	if b.quoted(as) == nil {
		return -1
	}
	var characters []string
	for _, v := range scope.Variables() {
		if v.Name == as.Text() && (v.Type == character || v.Type.Kind == formula.Invalid) {
			b.info.referWithin(as, v.Name, formula.Use{Kind: "param", Name: v.Name, Type: v.Type, Owner: action.Address})
			return v.Slot
		}
		if v.Type == character {
			characters = append(characters, v.Name)
		}
	}
	if characters == nil {
		b.report.Errorf(as.At, "as names a character of the action, and %s has none here; take it out", action.Name)
	} else {
		b.report.Errorf(as.At, "as names a character of the action, and %s has none called %s here%s", action.Name, words.Quote(as.Text()), oneOf(as.Text(), characters))
	}
	return -1
}

// duringScope has the action's variables and then the owner's. A name that both have can only be read with a prefix.
func (b *builder) duringScope(o owner, action *model.Action, actions *formula.Scope) *formula.Scope {
	scope := o.scope(actions.Branch())
	scope.InCondition = o.kind == model.OfCondition
	for _, v := range actions.Variables() {
		scope.Alias(formula.ActionPath(v.Name), v)
		isDetail := slices.ContainsFunc(o.details, func(field formula.Field) bool { return field.Name == v.Name })
		switch {
		case isDetail && o.kind == model.OfCondition && v.Name == "level" && b.Conditions[o.index].MaxLevel == 0:
			scope.Alias(v.Name, v)
		case isDetail && o.kind == model.OfCondition:
			scope.Forbid(v.Name, clash(v.Name, o, action, "self."+o.about.Name+"."+v.Name))
		case isDetail:
			scope.Forbid(v.Name, clash(v.Name, o, action, formula.FeaturePath(o.about.Name, v.Name)))
		case v.Name == "self":
			scope.Forbid(v.Name, fmt.Sprintf("%s has a param called self, so here self could mean that or the bearer; rename the param", action.Name))
		}
	}
	return scope
}

func clash(name string, o owner, action *model.Action, own string) string {
	return fmt.Sprintf("both the %s %s and the action %s have %s; write %s or %s", o.about.Kind, o.about.Name, action.Name, words.A(name), own, formula.ActionPath(name))
}
