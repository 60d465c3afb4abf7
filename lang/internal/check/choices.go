package check

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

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

// defaultAnswers finds the answers that a choice names for when nobody is there to ask.
func (b *builder) defaultAnswers(choice *model.Choice, setting *syntax.Value) {
	var names []string
	for _, a := range choice.Answers {
		names = append(names, a.Name)
	}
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
