package check

import (
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// A linter looks over a game that has no errors.
type linter struct {
	*model.Ruleset
	*reader
}

// lint warns of what is legal but surely wrong. It speaks only of the last layer: a house rule is not to blame
// for what it leaves unused in the game beneath it.
func (l linter) lint(builtins []*command.Phrase) {
	l.warnUnused()
	l.warnNeverTrue()
	l.warnPhrases(builtins)
}

func (l linter) inLastLayer(at syntax.Range) bool { return l.Layers[at.File.Layer].Top }
