package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
)

var (
	belowTwenty = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
		fifteen sixteen seventeen eighteen nineteen`)
	tens = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
)

// wordValue gives the number below a hundred that folded words spell.
func wordValue(text string) (n int64, ok bool) {
	if i := slices.Index(belowTwenty, text); i >= 0 {
		return int64(i), true
	}
	first, second, twoWords := strings.Cut(text, " ")
	ten, unit := slices.Index(tens, first), slices.Index(belowTwenty[:10], second)
	if ten < 0 || twoWords && unit < 1 {
		return 0, false
	}
	return int64(20 + 10*ten + max(unit, 0)), true
}

// spelledNumber reads three, twenty-one, twenty one or two hundred. Its end is at if there is none.
func (s Sentence) spelledNumber(at int) (n int64, end int) {
	if s.Is(at, "a") && s.Is(at+1, "hundred") {
		return 100, at + 2
	}
	if at >= len(s.Tokens) {
		return 0, at
	}
	n, ok := wordValue(s.Tokens[at].key)
	switch {
	case !ok:
		return 0, at
	case s.Is(at+1, "hundred"):
		return 100 * n, at + 2
	case s.Is(at, tens...) && s.Is(at+1, belowTwenty[1:10]...):
		unit, _ := wordValue(s.Tokens[at+1].key)
		return n + unit, at + 2
	}
	return n, at + 1
}

// numberInWords is the everyday reading of an amount.
func (m *matcher) numberInWords(at int) []reading {
	if !m.everyday {
		return nil
	}
	n, end := m.spelledNumber(at)
	if end == at {
		return nil
	}
	return []reading{numberReading(n, end)}
}

func numberReading(n int64, end int) reading {
	return reading{end: end, arg: Arg{Amounts: []*dice.Expr{dice.Number(n)}}}
}
