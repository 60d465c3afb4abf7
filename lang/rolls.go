package lang

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// diceAt finds the dice at a place: all that is in the quotes around it or in those of the call that it names, or else
// the one word, as in "1d4 hours" or in a script.
func diceAt(here syntax.Range) *dice.Expr {
	text := here.File.Text
	between := func(offset int, marks string) string {
		to := offset + max(0, strings.IndexAny(text[offset:], marks))
		return text[strings.LastIndexAny(text[:offset], marks)+1 : to]
	}
	const quotes = "\n\"'\\"
	candidates := []string{between(here.From, quotes), between(here.From, quotes+" \t;,")}
	word := wordAround(here)
	if argument, isCall := strings.CutPrefix(text[word.To:], "("); isCall {
		candidates = []string{between(len(text)-len(strings.TrimLeft(argument, `"'\`)), quotes)}
	}
	for _, candidate := range candidates {
		parsed, err := dice.Parse(candidate)
		if err == nil && parsed.Dice() > 0 {
			return parsed
		}
	}
	return nil
}
