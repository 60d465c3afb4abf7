package command

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

const signs = "+-*/−×–"

// signedAmount reads +2, - 1 or +1d4, as a number or as dice that are kept.
func (m *matcher) signedAmount(slot *Slot, at int) []reading {
	end, guesses := m.plainEnd(at), 0
	if end == at && m.plainEnd(at+1) > at+1 { // the sign may stand apart, unless that is the range Rat 1 - 3
		end, guesses = m.plainEnd(at+1), lastResort
	}
	text := m.Slice(at, end).String()
	if strings.IndexAny(text, "+-−–") != 0 {
		return nil
	}
	arg, err := m.parseAmount(at, end, false)
	if err != nil {
		m.expect(at, expectation{err: err})
		return nil
	}
	if slot.Type.Is(formula.Dice) {
		arg = Arg{Value: formula.String(arg.Amounts[0].String())}
	}
	return []reading{{end: end, arg: arg, guesses: guesses}}
}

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

// An amount ends later when it has modifiers, labels, an x, a thousands comma or advantage. Those
// are also ordinary words and marks, which a ruleset's phrase may want, so such a reading is only a last resort.

// lastResort counts as more guesses than any sentence's names can need.
const lastResort = 10_000

const allSigns = signs + "÷"

var (
	startsLikeDice  = words.Pattern(`(?i)^[\d()x+*/−×–÷-]*(d[\d%f]|[\d)]\[)`)
	withoutNewSigns = strings.NewReplacer("x", "", "X", "", "÷", "")
	threeDigits     = words.Pattern(`^\d{3}(\D|$)`)
	timesSomething  = words.Pattern(`(?i)^x(\d|\(|d[\d%f])`)
)

// amounts lists every way to read an amount, shortest first. In a list, a comma always separates.
func (m *matcher) amounts(at int, pair, inList bool) []reading {
	// The longer readings are tried first, so that their mistake is the one reported.
	richer := m.richerAmounts(at, pair, inList)
	return append(m.amount(at, pair), richer...)
}

// richerAmounts lists the readings that go further than amount's: without advantage, and with it.
func (m *matcher) richerAmounts(at int, pair, inList bool) (readings []reading) {
	if !m.isNotation(at) {
		return nil
	}
	last := m.plainEnd(at)
	for i, withAdvantage := range []bool{false, true} {
		end := m.notationEnd(at, inList, withAdvantage)
		if end <= last {
			continue
		}
		arg, err := m.parseAmount(at, end, pair)
		if err != nil {
			m.expect(at, expectation{err: err})
			m.expect(last, expectation{err: err})
			break
		}
		readings = append(readings, reading{end: end, arg: arg, guesses: (i + 1) * lastResort})
		last = end
	}
	return readings
}

// isNotation reports whether a token could be part of an amount, and has some size in it.
func (s Sentence) isNotation(at int) bool {
	if at >= len(s.Tokens) || s.Tokens[at].Quoted {
		return false
	}
	text := s.Tokens[at].Text
	return startsLikeDice().MatchString(text) || looksLikeAmount(withoutNewSigns.Replace(text))
}

func (s Sentence) notationEnd(at int, inList, withAdvantage bool) int {
	inLabel := false
	for end := at + 1; ; {
		text := s.Tokens[end-1].Text
		if last := strings.LastIndexAny(text, "[]"); last >= 0 {
			inLabel = text[last] == '['
		}
		switch {
		case end == len(s.Tokens) || s.Tokens[end].Quoted:
			return end
		case inLabel, s.joinsNotation(end):
			end++
		case s.Is(end, "x") && s.isNotation(end+1), !inList && s.isThousandsComma(end):
			end += 2
		case withAdvantage && s.isAdvantage(end):
			end++
		case withAdvantage && s.Is(end, "with") && s.isAdvantage(end+1):
			end += 2
		default:
			return end
		}
	}
}

// joinsNotation reports whether a sign or a bracket joins a token to the one before it. A comparison does too:
// it cannot have spaces, and dice say why.
func (s Sentence) joinsNotation(at int) bool {
	before, next := s.Tokens[at-1].Text, s.Tokens[at].Text
	switch {
	case strings.IndexAny(next, "[<>=") == 0, timesSomething().MatchString(next):
		return true
	case !s.isNotation(at) && strings.Trim(next, allSigns+"()") != "":
		return false
	}
	return strings.TrimRight(before, allSigns+"(xX<>=") != before || strings.TrimLeft(next, allSigns+")") != next
}

func (s Sentence) isThousandsComma(at int) bool {
	if !s.Is(at, ",") || at+1 == len(s.Tokens) {
		return false
	}
	before, comma, after := s.Tokens[at-1], s.Tokens[at], s.Tokens[at+1]
	return before.to == comma.from && comma.to == after.from && before.endsWithDigit() && !after.Quoted && threeDigits().MatchString(after.Text)
}

func (s Sentence) isAdvantage(at int) bool {
	return s.isIn(at, english.Advantage)
}

// mayEndAmount reports whether an amount could stop with a token.
func (s Sentence) mayEndAmount(at int) bool {
	return s.Tokens[at].endsWithDigit() || s.isNotation(at) || s.isAdvantage(at) || strings.HasSuffix(s.Tokens[at].Text, "]")
}

// spelledNumber reads three, twenty-one, twenty one or two hundred. Its end is at if there is none.
func (s Sentence) spelledNumber(at int) (n int64, end int) {
	var keys []string
	for i := at; i < min(len(s.Tokens), at+2); i++ {
		keys = append(keys, s.Tokens[i].key)
	}
	n, size := english.Number(keys...)
	return n, at + size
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
