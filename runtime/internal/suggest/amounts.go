package suggest

import (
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
		switch {
		case t.amount != "" && f.onlyNumbersName(at):
		case t.amount != "":
			f.amounts = append(f.amounts, f.withAdvantage(m))
			f.findDiceInWords(at)
		case t.key == "a" || t.key == "an":
			m.text, m.doubt = "1", doubtful
			f.amounts = append(f.amounts, m)
		case t.text == "++" || t.text == "--":
			f.amounts = append(f.amounts, mention{text: "1"})
		}
	}
	return f.amounts
}

// findDiceInWords reads 2 d6, and 3 dice of 6.
func (f *amountFinder) findDiceInWords(at int) {
	if _, isCount := f.tokens[at].number(); !isCount || at+1 == len(f.tokens) {
		return
	}
	count := f.tokens[at].amount
	if die := f.tokens[at+1].amount; strings.HasPrefix(die, "d") {
		f.amounts = append(f.amounts, mention{span: run(at, at+2), text: count + die, doubt: slight})
	}
	if f.is(at+1, "dice") && f.isExactly(at+2, "of", "with") && at+3 < len(f.tokens) {
		f.amounts = append(f.amounts, mention{span: run(at, at+4), text: count + "d" + f.tokens[at+3].amount, doubt: slight})
	}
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
