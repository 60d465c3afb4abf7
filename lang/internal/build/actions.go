package build

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// params declares a block's parameters in consecutive slots. Their defaults are typed later.
func (b *builder) params(owner *syntax.Block, scope *formula.Scope) (params []*model.Param) {
	for _, block := range owner.Children("param") {
		p, before := &model.Param{About: b.abouts[block], Hidden: b.flag(block, "hidden")}, scope.Branch()
		if p.Hidden && owner.Kind != "condition" {
			b.report.Errorf(block.Get("hidden").At, "only a condition's params are shown on a sheet, so only they can be hidden; take this out")
		}
		field, declared := b.field(block)
		if !declared {
			initial := b.require(block, "default", `default = 0, or a type, as in type = "number"`)
			field.Type = b.typeOfDefault(initial, before)
		}
		field.Optional = block.Get("default") != nil || field.Type == flag
		// Knowing which stats are numbers takes typing the derived ones, which need every formula and condition.
		if owner.Kind == "formula" || owner.Kind == "condition" {
			b.afterNames(func() { p.Field.Among = b.among(p.Type, p.Field.Among) })
		} else {
			field.Among = b.among(field.Type, field.Among)
		}
		p.Field, p.Type = field, field.Type
		p.Min, p.Max = b.bounds(block, 0)
		b.requireUnusedName(block, scope)
		p.Slot = scope.Declare(p.Name, p.Type, owner.Kind != "formula").Slot
		b.info.declareVariable(block, p.Name, block.NameAt, p.Type)
		params = append(params, p)
		if owner.Kind == "condition" {
			continue
		}
		b.afterNames(func() {
			// A default sees the params before it, and works in slots past them all.
			before.Slots = scope.Slots
			p.Default = b.expr(b.checker(before, false), block.Get("default"), p.Type)
			scope.Slots = max(scope.Slots, before.Slots)
			scope.Caption(p.Slot, b.expr(b.checker(scope, false), block.Get("caption"), text))
		})
	}
	return params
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

func (b *builder) newRule(about *model.About) *model.Rule {
	rule := &model.Rule{About: about}
	b.Rules = append(b.Rules, rule)
	return rule
}

// body types a block's when, its own do, and then its rules and lets.
func (b *builder) body(owner *syntax.Block, scope *formula.Scope, required bool) model.Body {
	body := model.Body{When: b.expr(b.checker(scope, false), owner.Get("when"), flag), WhenText: source(owner.Get("when"))}
	steps := owner.Children("rule", "let")
	own := func() {
		rule := b.newRule(b.abouts[owner])
		rule.Do = b.expr(b.checker(scope, true), owner.Get("do"), effect)
		body.Rules = append(body.Rules, rule)
	}
	// The block's own do comes after any lets that lead up to it, and before rules that were added to it.
	pending := owner.Get("do") != nil
	if required && steps == nil && !owner.Reshaped {
		b.require(owner, "do", `do = say("something happens")`)
	}
	for _, block := range steps {
		if pending && block.Kind == "rule" {
			own()
			pending = false
		}
		if b.report.Full() {
			break
		}
		body.Rules = append(body.Rules, b.step(block, scope))
	}
	if pending {
		own()
	}
	body.Slots = scope.Slots
	return body
}

func (b *builder) step(block *syntax.Block, scope *formula.Scope) *model.Rule {
	rule := b.newRule(b.abouts[block])
	if block.Kind == "let" {
		field, _ := b.field(block)
		value := cmp.Or(b.expr(b.checker(scope, true), b.require(block, "value", "value = 0"), field.Type), &formula.Node{})
		b.requireUnusedName(block, scope)
		v := scope.Declare(block.Name, cmp.Or(field.Type, value.Type), true)
		b.info.declareVariable(block, block.Name, block.NameAt, v.Type)
		rule.Do = &formula.Node{Op: formula.OpSet, Type: effect, Args: []*formula.Node{v.Node(value.At), value}}
		return rule
	}
	if each := block.Get("each"); each != nil {
		entries := b.entries(each)
		if len(entries) == 1 {
			rule.Each = b.expr(b.checker(scope, true), entries[0].Value, formula.Type{})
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
	rule.When, rule.WhenText = b.expr(b.checker(scope, false), block.Get("when"), flag), source(block.Get("when"))
	rule.Do = b.expr(b.checker(scope, true), b.require(block, "do", `do = say("something happens")`), effect)
	rule.Once = b.flag(block, "once")
	return rule
}

func (b *builder) action(block *syntax.Block) {
	action, scope := &model.Action{About: b.abouts[block], Guard: b.flag(block, "guard")}, &formula.Scope{}
	queued := len(b.later)
	action.Params = b.params(block, scope)
	typeParams := slices.Clone(b.later[queued:])
	b.later = b.later[:queued]
	if b.Schema.Formulas[action.Name] != nil {
		b.report.Errorf(block.NameAt, "%s is also a formula, so %s(…) could mean either; rename one of them", action.Name, action.Name)
	}
	sign := &formula.Signature{Index: len(b.Actions), Params: fieldsOf(action.Params), Result: effect}
	for _, v := range block.Get("phrases").List() {
		action.Phrases = b.phrase(action.Phrases, b.prose(v), v.At, action.Params, sign.Index)
	}
	command.AddVerbs(action.Phrases, action.Name, action.Aliases)
	b.Schema.Actions[action.Name] = sign
	b.Actions = append(b.Actions, action)
	b.Phrases = append(b.Phrases, action.Phrases...)
	typeAll := func() {
		for _, step := range typeParams {
			step()
		}
		action.Body = b.body(block, scope, block.Get("result") == nil)
		action.Result = b.expr(b.checker(scope, false), block.Get("result"), sign.Result)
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

func (b *builder) phrase(phrases []*command.Phrase, pattern string, at syntax.Range, params []*model.Param, owner int) []*command.Phrase {
	var slots []command.Slot
	for _, p := range params {
		slot := command.Slot{Field: p.Field}
		if p.Name == "target" && p.Type == character && p.Parent.Kind == "action" {
			slot.Mode = command.Several
		}
		slots = append(slots, slot)
	}
	phrase, err := command.NewPhrase(pattern, slots)
	if err != nil {
		b.report.Errorf(at, "%v", err)
		return phrases
	}
	phrase.Owner, phrase.Gained = owner, at.File.Addition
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
		f.Value = cmp.Or(b.expr(b.checker(scope, false), b.require(block, "value", "value = 2 + 2"), field.Type), &formula.Node{})
		return cmp.Or(field.Type, f.Value.Type)
	})
	b.afterNames(func() {
		sign.Type() // types the value, if nothing has called the formula yet
		f.Slots = scope.Slots
	})
}

func (b *builder) threshold(block *syntax.Block) {
	b.require(block, "when", "when = self.x <= 0")
	table := b.perTable(block)
	var thresholds []*model.Threshold
	for _, row := range rowsOf(table) {
		thresholds = append(thresholds, &model.Threshold{About: b.abouts[block], Shared: b.flag(block, "shared"), Row: row, Table: table})
	}
	b.Thresholds = append(b.Thresholds, thresholds...)
	b.afterNames(func() {
		body := b.body(block, b.scopeOf(block, table), true)
		for _, t := range thresholds {
			t.Body = body
			t.When = atRow(body.When, table, t.Row, rowSlot) // the rules that follow it share its frame
		}
	})
}

func (b *builder) choice(block *syntax.Block) {
	choice, scope := &model.Choice{About: b.abouts[block]}, selfScope()
	choice.Params = b.params(block, scope)
	b.Schema.Choices[choice.Name] = &formula.Signature{Index: len(b.Choices), Params: fieldsOf(choice.Params)}
	b.Choices = append(b.Choices, choice)
	b.afterNames(func() {
		choice.Question = b.expr(b.checker(scope, false), block.Get("question"), text)
		choice.Slots = scope.Slots
		for _, child := range block.Children("answer") {
			b.answer(child, choice, scope.Branch())
		}
		if choice.Answers == nil {
			b.report.Errorf(block.At, `this choice has no answers; add one, as in answer "yes" { do = … }`)
		}
		b.defaultAnswers(choice, block.Get("default"))
	})
}

func (b *builder) answer(block *syntax.Block, choice *model.Choice, scope *formula.Scope) {
	a := &model.Answer{About: b.abouts[block], Fallback: b.flag(block, "fallback")}
	a.Params = b.params(block, scope)
	for _, v := range block.Get("phrases").List() {
		a.Phrases = b.phrase(a.Phrases, b.prose(v), v.At, a.Params, len(choice.Answers))
	}
	if block.Get("phrases") == nil {
		tail := ""
		for _, p := range a.Params {
			if p.Field.Optional {
				tail += " [{" + p.Name + "}]"
			} else {
				tail += " {" + p.Name + "}"
			}
		}
		for _, name := range append([]string{a.Name}, a.Aliases...) {
			a.Phrases = b.phrase(a.Phrases, words.Spaced(name)+tail, block.NameAt, a.Params, len(choice.Answers))
		}
	}
	if a.Fallback && a.Params != nil {
		b.report.Errorf(block.Get("fallback").At, "a fallback is chosen without asking, so it cannot have params; take one or the other out")
	}
	choice.Answers = append(choice.Answers, a)
	choice.Phrases = append(choice.Phrases, a.Phrases...)
	b.afterNames(func() { a.Body = b.body(block, scope, false) })
}
