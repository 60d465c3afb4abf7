package suggest

import (
	"slices"
	"strings"
)

// findSigns lets a word such as loses stand for its sign. A mark outweighs a word, and otherwise the first one counts.
func (l *line) findSigns() {
	signs := map[string][]string{"-": less, "+": more}
	if l.namedNumber(^span(0)) {
		signs = map[string][]string{"-": slices.Concat(less, lessOfStat), "+": slices.Concat(more, moreOfStat)}
	}
	if slices.ContainsFunc(l.members[l.Rules.Schema.Stats], func(m mention) bool { return l.Rules.Stats[m.index].Maximum >= 0 }) {
		signs["-"] = slices.Concat(signs["-"], lessOfPool)
	}
	for at, t := range l.tokens {
		for i, sign := range []string{"-", "+"} {
			if l.is(at, signs[sign]...) && !l.isPartOfName(run(at, at+1)) {
				t.like[sign] = slight
			}
			if _, signed := t.like[sign]; signed && (l.sign == 0 || t.key == sign) {
				l.sign = 2*i - 1
			}
		}
	}
}

func (l *line) hasSignMark() bool {
	return slices.ContainsFunc(l.tokens, func(t *token) bool { return t.key == "-" || t.key == "+" })
}

// namedNumber reports whether some tokens hold the whole name of a stat that is a number.
func (l *line) namedNumber(within span) bool {
	return slices.ContainsFunc(l.members[l.Rules.Schema.Stats], func(m mention) bool {
		return m.span&^within == 0 && m.doubt <= contracted && l.Rules.Stats[m.index].Type.Numeric()
	})
}

func (l *line) findCues(p *pattern) {
	l.findInitials(p)
	// Any name of a stat will do for the one that the phrase uses.
	for _, m := range l.members[l.Rules.Schema.Stats] {
		keys := strings.Fields(m.text)
		if m.doubt <= contracted && !slices.ContainsFunc(keys, func(key string) bool { return !isAmong(key, p.needs) }) {
			for _, key := range keys {
				l.cued[p] = append(l.cued[p], mention{span: m.span, text: key, doubt: m.doubt})
			}
		}
	}
	for _, c := range p.cues {
		for _, m := range l.find(c.keys) {
			m.text = strings.Join(c.keys, " ")
			m.doubt += c.doubt
			l.cued[p] = append(l.cued[p], m)
			l.weighAtLeast(m, c.weight+c.doubt)
		}
	}
}

// lendCues lets the verbs of what one character does to another point to a signed action that it calls, unless it
// calls the opposite too. If to shoot is to attack, and attacks do damage, then "shoots Zell for 6" may be damage.
func (l *line) lendCues() {
	doubt := unlikely
	if slices.ContainsFunc(l.amounts, func(m mention) bool { return l.isExactly(m.first()-1, "for") }) {
		doubt = light
	}
	for _, lender := range l.patterns {
		if lender.action == nil || lender.sign != 0 || l.cued[lender] == nil || !lender.needsDoer() {
			continue
		}
		isCalled := func(p *pattern) bool { return p.sign != 0 && l.effectsOf(lender.action).calls[p.action] }
		for _, p := range l.patterns {
			if !isCalled(p) || slices.ContainsFunc(l.patterns, func(other *pattern) bool { return other.opposes(p) && isCalled(other) }) {
				continue
			}
			for _, c := range l.cued[lender] {
				if c.doubt < light && isAmong(c.text, lender.names) {
					l.cued[p] = append(l.cued[p], mention{span: c.span, text: p.names[0], doubt: c.doubt + doubt})
				}
			}
		}
	}
}

// reversed finds the words that take away what a harmful action gives: remove 5 damage.
func (l *line) reversed(p *pattern) span {
	verb := slices.IndexFunc(l.tokens, func(t *token) bool { return isAmong(t.key, reversals) })
	if p.sign >= 0 || verb < 0 {
		return 0
	}
	for _, c := range l.cued[p] {
		if c.text != "-" && l.isNoun(c.first()) && !l.namesStat(c.span) {
			return c.span | run(verb, verb+1)
		}
	}
	return 0
}

// reverseCues lets those words point to the opposite action.
func (l *line) reverseCues() {
	for _, harmful := range l.patterns {
		said := l.reversed(harmful)
		for _, p := range l.patterns {
			if said != 0 && p.opposes(harmful) {
				l.cued[p] = append(l.cued[p], mention{span: said, text: "+", doubt: slight})
			}
		}
	}
}

// findInitials reads a chat bot's commands: h for an action that is common enough to have a sign, and lr for long rest.
func (l *line) findInitials(p *pattern) {
	if p.sign != 0 && len(l.tokens) > 1 && !l.tokens[1].glued && l.tokens[0].key == p.action.Name[:1] {
		l.cued[p] = append(l.cued[p], mention{span: run(0, 1), text: p.names[0], doubt: contracted})
	}
	for at, t := range l.tokens {
		if len(t.key) != 2 || l.isKnown(t) {
			continue
		}
		for i := 1; i < len(p.needs); i++ {
			first, second := p.needs[i-1], p.needs[i]
			if first[0] == t.key[0] && second[0] == t.key[1] && !isLight(first) {
				m := mention{span: run(at, at+1), doubt: contracted}
				l.cued[p] = append(l.cued[p], mention{span: m.span, text: first, doubt: m.doubt}, mention{span: m.span, text: second, doubt: m.doubt})
				l.weighAtLeast(m, telling)
			}
		}
	}
}
