package command

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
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
	end := m.plainEnd(at)
	if end == at {
		return m.numberInWords(at)
	}
	arg, err := m.parseAmount(at, end, pair)
	if err != nil {
		m.expect(at, expectation{err: err})
		return nil
	}
	return []reading{{end: end, arg: arg}}
}

// plainEnd is the end of the amount at a position, or that position if there is none.
func (s Sentence) plainEnd(at int) int {
	if at == len(s.Tokens) || s.Tokens[at].Quoted || !looksLikeAmount(s.Tokens[at].Text) {
		return at
	}
	end := at + 1
	for s.continuesAmount(end) {
		end++
	}
	return end
}

func (s Sentence) parseAmount(at, end int, pair bool) (arg Arg, err error) {
	halves := []string{s.Slice(at, end).String()}
	if pair {
		halves = strings.SplitN(halves[0], "/", 2)
	}
	for _, half := range halves {
		amount, err := dice.Parse(strings.TrimSpace(half))
		if err != nil {
			return Arg{}, err
		}
		arg.Amounts = append(arg.Amounts, amount)
	}
	return arg, nil
}

// continuesAmount reports whether a sign or a bracket joins a token to the one before it.
func (s Sentence) continuesAmount(at int) bool {
	if at == len(s.Tokens) || s.Tokens[at].Quoted || !hasOnlyDiceMarks(s.Tokens[at].Text) {
		return false
	}
	before, next := s.Tokens[at-1].Text, s.Tokens[at].Text
	return strings.TrimRight(before, signs+"(") != before || strings.TrimLeft(next, signs+")") != next
}

// notation reads dice that are kept as a value, and not rolled.
func (m *matcher) notation(slot *Slot, at int) (readings []reading) {
	if slot.Mode == Clearable && m.Is(at, "none") {
		return []reading{{end: at + 1}}
	}
	for _, r := range m.amounts(at, false, false) {
		if r.arg.Amounts != nil {
			r.arg = Arg{Value: formula.String(r.arg.Amounts[0].String())}
		}
		readings = append(readings, r)
	}
	return readings
}
