// Package hints finds the words.Hint that a message is being made of.
package hints

import (
	"errors"

	"github.com/houserule-dev/houserule/lang/words"
)

// In gives the Hint among the arguments of a format, or in an error among them, or nil.
func In(args []any) *words.Hint {
	for _, arg := range args {
		err, _ := arg.(error)
		if hint, ok := errors.AsType[*words.Hint](err); ok {
			return hint
		}
	}
	return nil
}
