package lang

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/internal/build"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// blame moves errors that a house rule causes in the game beneath it onto the house rule, where they can be
// mended. The culprit is found by loading again without each change in turn.
func blame(source layers.Source, game *layers.Game, report *syntax.Report) {
	const mostText = 4 << 20 // to read again, in all
	top, size := len(game.Heads)-1, 0
	for _, head := range game.Heads {
		size += len(head.At.File.Text)
	}
	for i, change := range game.Changes {
		broken := report.ErrorsBelow(change.File.Layer)
		if report.ErrorsBelow(top) == nil || i*size > mostText {
			return
		}
		var without syntax.Report
		source.Omit = change
		other, err := layers.Load(source, &without)
		if other == nil || err != nil {
			continue
		}
		_, _ = build.Ruleset(other, nil, false, &without) // only the report matters
		remaining := without.ErrorsBelow(top)
		broken = slices.DeleteFunc(broken, func(f syntax.Finding) bool { return slices.ContainsFunc(remaining, f.Same) })
		if len(broken) == 0 {
			continue
		}
		others := ""
		if len(broken) > 1 {
			others = " (and " + words.Count(len(broken)-1, "other place") + ")"
		}
		report.Withdraw(broken)
		report.Errorf(change, "this breaks the rule at %s%s, so change that too or take this back; there, %s", broken[0].At.Position(), others, broken[0].Message)
	}
}
