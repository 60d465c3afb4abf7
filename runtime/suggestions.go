package runtime

import (
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/session"
)

// Suggestions lists up to three whole commands, best first, that would have worked in place of the line for which Do
// gave err. They are worked out only when asked for, against the table as it was then, from any goroutine.
func Suggestions(err error) []string {
	shown, ok := errors.AsType[shownError](err)
	if !ok || shown.refused == nil {
		return nil
	}
	lines := shown.refused.moment.Suggest(shown.refused.line, shown.error)
	return slices.DeleteFunc(lines, func(line string) bool { return words.Line(line) != line })
}

// A refusedLine is what suggestions are worked out from.
type refusedLine struct {
	line   string
	moment session.Moment
}
