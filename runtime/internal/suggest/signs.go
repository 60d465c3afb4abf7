package suggest

import "slices"

// A signFinder finds whether a line speaks of less or of more, and lets the words that say so stand for their sign.
type signFinder struct{ *line }

// findAll goes by the surest word, and among equals by the first.
func (f signFinder) findAll() {
	surest := tooFar
	for at, t := range f.tokens {
		sign, doubt := f.signAt(at)
		if sign == 0 || f.isPartOfName(run(at, at+1)) {
			continue
		}
		if t.isWord {
			t.like[markFor(sign)] = slight
		}
		if doubt < surest {
			f.sign, surest = sign, doubt
		}
	}
}

func markFor(sign int) string {
	if sign < 0 {
		return "-"
	}
	return "+"
}

func (f signFinder) signAt(at int) (sign int, doubt cost) {
	// A word of direction needs something to measure: Zell gets 5 hp, or gets 5 back, but not Zell gets mauled for 5.
	hasStat := f.namedNumber(^span(0))
	isMeasured := hasStat || f.isBesideAmount(at)
	switch {
	case f.isExactly(at, "-"):
		return -1, 0
	case f.isExactly(at, "+"):
		return 1, 0
	case f.is(at, less...):
		return -1, slight
	case f.is(at, more...):
		return 1, slight
	case isMeasured && f.is(at, downwards...):
		return -1, light
	case isMeasured && f.is(at, upwards...):
		return 1, light
	case hasStat && (f.is(at, lessOfStat...) || f.isTakingFrom(at)), f.namesPool() && f.is(at, lessOfPool...):
		return -1, doubtful
	case hasStat && f.is(at, moreOfStat...):
		return 1, doubtful
	}
	return 0, 0
}

// isBesideAmount reports whether a word goes with a number, as in "9 off" and "up by 3", unless it ends a verb: pick up 3.
func (f signFinder) isBesideAmount(at int) bool {
	next := at + 1
	if f.isExactly(next, "by") {
		next++
	}
	return slices.ContainsFunc(f.amounts, func(m mention) bool {
		follows := m.first() == next && m.end() == len(f.tokens) && f.endsName(at-1-f.copulasBefore(at))
		return m.doubt == 0 && (m.end() == at || follows)
	})
}

func (f signFinder) copulasBefore(at int) (n int) {
	for f.is(at-1-n, "is", "go", "back") {
		n++
	}
	return n
}

// isTakingFrom tells "take 5 mana from Zell" from "Zell takes 5 from the fall".
func (f signFinder) isTakingFrom(at int) bool {
	return at == 0 && f.isExactly(at, "take") && slices.ContainsFunc(f.people, func(m mention) bool { return f.isExactly(f.before(m.span), "from") })
}

func (f signFinder) namesPool() bool {
	return slices.ContainsFunc(f.members[f.Rules.Schema.Stats], func(m mention) bool { return f.Rules.Stats[m.index].Maximum >= 0 })
}
