package command

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
)

const signs = "+-*/−×–"

// looksLikeAmount reports whether text is made of what numbers and dice are made of, and has some size in it.
func looksLikeAmount(text string) bool {
	return hasOnlyDiceMarks(text) && (strings.ContainsAny(text, "0123456789%(") || strings.EqualFold(text, "df"))
}

func hasOnlyDiceMarks(text string) bool {
	return strings.Trim(text, "0123456789dDfFkKhHlL%!()"+signs) == ""
}

// amount reads the longest run of tokens that signs hold together, such as 2d6 + 4. In a pair, / parts the halves.
func (m *matcher) amount(at int, pair bool) []reading {
	if at == len(m.Tokens) || m.Tokens[at].Quoted || !looksLikeAmount(m.Tokens[at].Text) {
		return nil
	}
	end := at + 1
	for m.continuesAmount(end) {
		end++
	}
	halves := []string{m.Slice(at, end).String()}
	if pair {
		halves = strings.SplitN(halves[0], "/", 2)
	}
	var arg Arg
	for _, half := range halves {
		amount, err := dice.Parse(strings.TrimSpace(half))
		if err != nil {
			m.expect(at, expectation{err: err})
			return nil
		}
		arg.Amounts = append(arg.Amounts, amount)
	}
	return []reading{{end: end, arg: arg}}
}

// continuesAmount reports whether a sign or a bracket joins a token to the one before it.
func (s Sentence) continuesAmount(at int) bool {
	if at == len(s.Tokens) || s.Tokens[at].Quoted || !hasOnlyDiceMarks(s.Tokens[at].Text) {
		return false
	}
	before, next := s.Tokens[at-1].Text, s.Tokens[at].Text
	return strings.TrimRight(before, signs+"(") != before || strings.TrimLeft(next, signs+")") != next
}
