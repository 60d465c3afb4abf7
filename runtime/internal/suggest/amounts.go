package suggest

import (
	"cmp"
	"slices"
	"strings"
)

// An amountFinder finds the numbers and dice in a sentence, but for those that only number a name.
type amountFinder struct {
	sentence
	people, amounts []mention
}

func findAmounts(s sentence, people []mention) []mention {
	f := &amountFinder{sentence: s, people: people}
	for at, t := range f.tokens {
		m := mention{span: run(at, at+1), text: t.amount}
		said, isDice := f.diceAt(at)
		if isDice {
			f.amounts = append(f.amounts, f.withAdvantage(f.withBonus(said)))
		}
		switch {
		case t.amount != "" && f.onlyNumbersName(at):
		case t.amount != "":
			f.amounts = append(f.amounts, f.withAdvantage(f.withBonus(m)))
		case t.key == "a" || t.key == "an":
			m.text, m.doubt = "1", doubtful
			f.amounts = append(f.amounts, m)
		case t.text == "++" || t.text == "--":
			f.amounts = append(f.amounts, mention{text: "1"})
		}
	}
	return f.amounts
}

// diceAt reads dice in words: 2 d6, 3 dice of 6, two six-sided dice, 3 dice, fate dice.
func (f *amountFinder) diceAt(at int) (m mention, ok bool) {
	numberAt := func(at int) string {
		if at < len(f.tokens) && startsWithDigit(f.tokens[at].amount) && !strings.ContainsAny(f.tokens[at].amount, "dD./") {
			return f.tokens[at].amount
		}
		return ""
	}
	count, next := numberAt(at), at+1
	if count == "" {
		next = at
	}
	said := func(end int, notation string) (mention, bool) {
		return mention{span: run(at, end), text: notation, doubt: slight}, true
	}
	switch {
	case f.isExactly(next, fudge...) && f.is(next+1, "dice"), f.is(next, "dice") && f.isExactly(next+1, fudge...):
		return said(next+2, cmp.Or(count, "4")+"dF")
	case f.isExactly(next, fudge...) && (f.is(next-1, "roll", "r") || next == 0 && f.people == nil && f.isExactly(1, "+", "-")):
		return said(next+1, "4dF")
	case count == "" || next == len(f.tokens):
		return m, false
	case strings.HasPrefix(f.tokens[next].amount, "d"):
		return said(next+1, count+f.tokens[next].amount)
	case numberAt(next) != "" && f.isExactly(next+1, "sided"):
		return said(next+2, count+"d"+numberAt(next))
	case f.isExactly(next, "sided"):
		return said(next+1, "d"+count)
	case f.is(next, "dice") && f.isExactly(next+1, "of", "with") && numberAt(next+2) != "":
		return said(next+3, count+"d"+numberAt(next+2))
	case f.is(next, "dice") && f.is(at-1, "roll", "throw"):
		return said(next+1, count+"d6")
	}
	return m, false
}

// withBonus adds to dice the number that words put after them: d20 plus 5, 2d6 and add 3.
func (f *amountFinder) withBonus(m mention) mention {
	at := m.end()
	for f.isExactly(at, "and", "with", "at", "a", ",", "dice") {
		at++
	}
	if !strings.ContainsAny(m.text, "dD") || at+1 >= len(f.tokens) || !startsWithDigit(f.tokens[at+1].amount) {
		return m
	}
	switch {
	case f.isExactly(at, "+", "plus", "add"):
		m.text += "+"
	case f.isExactly(at, "-", "minus", "subtract"):
		m.text += "-"
	default:
		return m
	}
	m.text += f.tokens[at+1].amount
	m.span |= run(at, at+2)
	return m
}

// onlyNumbersName reports whether a number tells namesakes apart, and the name means nobody without it.
func (f *amountFinder) onlyNumbersName(at int) bool {
	return slices.ContainsFunc(f.people, func(m mention) bool { return m.has(at) && len(m.who) == 1 && m.doubt <= doubtful }) &&
		!slices.ContainsFunc(f.people, func(m mention) bool { return m.end() == at })
}

// withAdvantage adds to dice the word that has a d20 rolled twice, wherever in the line it is.
func (f *amountFinder) withAdvantage(m mention) mention {
	for at := range f.tokens {
		for _, word := range advantages {
			if strings.Contains(strings.ToLower(m.text), "d20") && f.is(at, word) {
				return mention{span: m.span | run(at, at+1), text: m.text + " " + word}
			}
		}
	}
	return m
}
