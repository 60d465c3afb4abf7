package check

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) choice(block *syntax.Block) {
	choice, scope := &model.Choice{About: b.abouts[block], Waits: b.flag(block, "waits")}, selfScope()
	typeParams := b.holdBack(func() { choice.Params = b.params(block, scope) })
	sign := &formula.Signature{Index: len(b.Choices), Params: fieldsOf(choice.Params), Result: effect}
	b.Schema.Choices[choice.Name] = sign
	b.Choices = append(b.Choices, choice)
	field, _ := b.field(block)
	typeAll := func() {
		typeParams()
		choice.Question = b.read(scope, block.Get("question"), text)
		choice.Slots = scope.Slots
		for _, child := range block.Children("answer") {
			b.answer(child, choice, scope.Branch(), &field.Type)
		}
		if choice.Answers == nil {
			b.report.Errorf(block.At, `this choice has no answers; add one, as in answer "yes" { do = … }`)
		}
		b.defaultAnswers(choice, block.Get("default"))
	}
	if block.Suspect || !b.givesResult(block, choice) {
		b.afterNames(typeAll)
		return
	}
	// An answer that asks its own choice again gets a number, unless the choice has a type.
	sign.Infer = func() {
		sign.Infer, sign.Result = nil, cmp.Or(field.Type, number)
		typeAll()
		sign.Result = field.Type
	}
	b.afterNames(func() { sign.Type() })
}

// givesResult reports whether any answer has a result, and holds the others and the choice to that.
func (b *builder) givesResult(block *syntax.Block, choice *model.Choice) bool {
	answers := block.Children("answer")
	first := slices.IndexFunc(answers, func(a *syntax.Block) bool { return a.Get("result") != nil })
	if first < 0 {
		return false
	}
	if !choice.Waits {
		b.report.Errorf(answers[first].Get("result").At, "ask can give a result only if the command waits for the answer; give the choice waits = true")
	}
	for _, a := range answers {
		b.require(a, "result", "result = "+source(answers[first].Get("result")))
	}
	return true
}

// answer builds an answer. The first that has a result settles its type, if nothing has.
func (b *builder) answer(block *syntax.Block, choice *model.Choice, scope *formula.Scope, result *formula.Type) {
	a := &model.Answer{About: b.abouts[block], Fallback: b.flag(block, "fallback")}
	typeParams := b.holdBack(func() { a.Params = b.params(block, scope) })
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
	typeParams()
	a.Body = b.body(block, scope, false)
	a.Result = b.read(scope, block.Get("result"), *result)
	a.Slots = scope.Slots
	if a.Result != nil {
		*result = cmp.Or(*result, a.Result.Type)
	}
}

// defaultAnswers finds the answers that a choice names for when nobody is there to ask.
func (b *builder) defaultAnswers(choice *model.Choice, setting *syntax.Value) {
	names := syntax.Names(blockOf(choice.About).Children("answer"))
	for _, v := range setting.List() {
		at := slices.Index(names, v.Text())
		switch {
		case at < 0:
			b.report.Errorf(v.At, "this choice has no answer called %s%s", words.Quote(v.Text()), words.Among(v.Text(), names))
		case choice.Answers[at].NeedsTyping():
			b.report.Errorf(v.At, "the answer %s needs a value that nobody would be there to type; give each of its params a default", v.Text())
		default:
			choice.Defaults = append(choice.Defaults, choice.Answers[at])
		}
	}
}
