package command

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// This file finds where an amount ends when it has modifiers, labels, an x, a thousands comma or advantage. Those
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
	return s.Is(at, "adv", "advantage", "dis", "disadv", "disadvantage")
}

// mayEndAmount reports whether an amount could stop with a token.
func (s Sentence) mayEndAmount(at int) bool {
	return s.Tokens[at].endsWithDigit() || s.isNotation(at) || s.isAdvantage(at) || strings.HasSuffix(s.Tokens[at].Text, "]")
}
