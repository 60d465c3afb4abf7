package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

func (l *line) findAmounts() {
	for at, t := range l.tokens {
		m := mention{span: run(at, at+1), text: t.amount}
		switch {
		case t.amount != "" && l.onlyNumbersName(at):
		case t.amount != "":
			l.amounts = append(l.amounts, l.withAdvantage(m))
			l.findDiceInWords(at)
		case t.key == "a" || t.key == "an":
			m.text, m.doubt = "1", doubtful
			l.amounts = append(l.amounts, m)
		case t.text == "++" || t.text == "--":
			l.amounts = append(l.amounts, mention{text: "1"})
		}
	}
}

// findDiceInWords reads 2 d6, and 3 dice of 6.
func (l *line) findDiceInWords(at int) {
	if _, isCount := l.tokens[at].number(); !isCount || at+1 == len(l.tokens) {
		return
	}
	count := l.tokens[at].amount
	if die := l.tokens[at+1].amount; strings.HasPrefix(die, "d") {
		l.amounts = append(l.amounts, mention{span: run(at, at+2), text: count + die, doubt: slight})
	}
	if l.is(at+1, "dice") && l.isExactly(at+2, "of", "with") && at+3 < len(l.tokens) {
		l.amounts = append(l.amounts, mention{span: run(at, at+4), text: count + "d" + l.tokens[at+3].amount, doubt: slight})
	}
}

// onlyNumbersName reports whether a number tells namesakes apart, and the name means nobody without it.
func (l *line) onlyNumbersName(at int) bool {
	return slices.ContainsFunc(l.people, func(m mention) bool { return m.has(at) && len(m.who) == 1 && m.doubt <= doubtful }) &&
		!slices.ContainsFunc(l.people, func(m mention) bool { return m.end() == at })
}

// hasAmount reports whether the line has a number or dice that is no part of a name.
func (l *line) hasAmount() bool {
	return slices.ContainsFunc(l.amounts, func(m mention) bool { return m.doubt == 0 && !l.isPartOfName(m.span) })
}

// withAdvantage adds to dice the word that has a d20 rolled twice, wherever in the line it is.
func (l *line) withAdvantage(m mention) mention {
	for at := range l.tokens {
		for _, word := range advantages {
			if strings.Contains(strings.ToLower(m.text), "d20") && l.is(at, word) {
				return mention{span: m.span | run(at, at+1), text: m.text + " " + word}
			}
		}
	}
	return m
}

func (l *line) findDurations() {
	for at := range slices.Backward(l.tokens) { // so that 1 hour finds the 30 minutes after it
		if l.isExactly(at, untilWords...) {
			l.findUntil(at)
		}
		m, ok := l.lengthAt(at)
		if !ok {
			continue
		}
		for _, rest := range l.durations {
			if rest.first() == m.end() || rest.first() == m.end()+1 && l.isExactly(m.end(), "and", ",") {
				l.durations = append(l.durations, mention{span: m.span | rest.span, text: m.text + " " + rest.text, doubt: m.doubt + rest.doubt})
			}
		}
		l.durations = append(l.durations, m)
	}
}

// lengthAt reads a count with its unit: 3 rounds, 10m, half an hour, --rounds 2.
func (l *line) lengthAt(at int) (m mention, ok bool) {
	count, unitAt := l.tokens[at].amount, at+1
	switch {
	case l.isExactly(at, "half") && l.isExactly(at+1, "a", "an"):
		count, unitAt = "0.5", at+2
	case l.isExactly(at, "a", "an") && !l.isExactly(at-1, "half"):
		count = "1"
	case count == "":
		return m, false
	case l.isExactly(at+1, "more"):
		unitAt++
	}
	unit, doubt, found := l.unitAt(unitAt)
	if !found && at > 0 && len(l.tokens[at-1].key) > 2 {
		unitAt = at - 1
		unit, doubt, found = l.unitAt(unitAt)
		doubt += doubtful
	}
	if count != "1" {
		unit += "s"
	}
	return mention{span: run(min(at, unitAt), max(at, unitAt)+1), text: count + " " + unit, doubt: doubt}, found
}

func (l *line) unitAt(at int) (name string, doubt cost, ok bool) {
	if at < 0 || at >= len(l.tokens) {
		return "", 0, false
	}
	t := l.tokens[at]
	if unit, found := l.Rules.Schema.Unit(t.key); found {
		return words.Spaced(unit.Name), 0, true
	}
	if name, found := unitWords[stem(t.key)]; found {
		return name, slight, true
	}
	for _, unit := range l.Rules.Schema.Units {
		if doubt, like := t.like[unit.Name]; like {
			return unit.Name, doubt, true
		}
	}
	return "", 0, false
}

// findUntil reads the ways to say until the end of the scene, or the start of someone's next turn.
func (l *line) findUntil(from int) {
	const longest = 10
	edge, whose := "end", ""
	for at := from + 1; at < min(len(l.tokens), from+longest); at++ {
		m := mention{span: run(from, at+1)}
		if l.is(at+1, "end") {
			m.span = run(from, at+2)
		}
		named := slices.IndexFunc(l.people, func(m mention) bool { return m.first() == at && len(m.who) == 1 })
		switch {
		case l.is(at, "start", "beginning"):
			edge = "start"
		case named >= 0:
			whose = l.people[named].text + "'s"
		case l.is(at, "turn") && (whose != "" || l.is(at-1, "next")):
			m.text = "until " + edge + " of " + cmp.Or(whose, "their") + " next turn"
		case l.is(at, "scene", "round", "turn"):
			m.text = "until end of " + l.tokens[at].key
		case l.is(at, "fight", "combat", "battle", "encounter"):
			m.text = "until end of fight"
		}
		if m.text != "" {
			l.durations = append(l.durations, m)
			return
		}
	}
}
