package suggest

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// weigh settles what it costs to leave out each token, which findCues has begun.
func weigh(l *line) {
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
			if s.Type.Is(formula.Flag) {
				for _, m := range l.find(keysOf(s.Name)) {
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
