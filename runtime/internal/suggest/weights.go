package suggest

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// weighAtLeast makes it cost something to leave a mention out: the less, the more doubtful it is.
func (l *line) weighAtLeast(m mention, weight cost) {
	for at := m.first(); at < m.end(); at++ {
		if t := l.tokens[at]; m.has(at) && !isAmong(t.key, filler) {
			t.weight = max(t.weight, (weight-m.doubt)/cost(m.end()-m.first()))
		}
	}
}

// weigh settles what it costs to leave out each token, which findCues has begun.
func (l *line) weigh() {
	for at, t := range l.tokens {
		if l.isNoun(at) {
			t.weight = min(t.weight, noun)
		}
		if t.key == "-" || t.key == "+" {
			t.weight = noun
		}
	}
	for _, m := range slices.Concat(l.people, l.amounts, l.durations) {
		l.weighAtLeast(m, essential)
	}
	for _, p := range l.patterns {
		for _, s := range p.slots {
			if s.Type.Is(formula.Flag) && l.isSaid(p) {
				for _, m := range l.valuesOf(s.Slot) {
					l.weighAtLeast(m, noun)
				}
			}
		}
	}
	for _, set := range l.sets {
		for _, m := range l.members[set] {
			if set == l.Rules.Schema.Stats {
				l.weighAtLeast(m, noun)
			} else {
				l.weighAtLeast(m, telling)
			}
		}
	}
	for _, t := range l.tokens {
		if t.isWord && !isAmong(t.key, filler) && !l.isKnown(t) {
			t.weight = max(t.weight, strange)
		}
	}
}

func (l *line) isKnown(t *token) bool { return l.lexicon[stem(t.key)] != nil }

// isNoun reports whether a word follows an amount or an article, and so is not the verb of its line.
func (l *line) isNoun(at int) bool {
	if at == 0 || !l.isExactly(at-1, "of", "the") && l.tokens[at-1].amount == "" {
		return false
	}
	endsName := func(m mention) bool { return m.end() == at && m.doubt <= contracted }
	return !slices.ContainsFunc(l.people, endsName)
}
