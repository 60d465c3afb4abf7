package build

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) tactic(block *syntax.Block) {
	tactic, scope := &model.Tactic{About: b.abouts[block]}, selfScope()
	for _, side := range []string{"allies", "enemies", "fallen"} { // in the order of their slots
		scope.Declare(side, character.ListOf(), false)
	}
	b.Tactics = append(b.Tactics, tactic)
	b.afterNames(func() { tactic.Body = b.body(block, scope, true) })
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
