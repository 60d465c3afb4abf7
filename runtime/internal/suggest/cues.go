package suggest

import (
	"slices"
	"strings"
)

// A cueFinder finds the words in a line that point to each command.
type cueFinder struct{ *line }

func (f cueFinder) findAll() {
	f.findSigns()
	for _, p := range f.patterns {
		f.findCues(p)
	}
	f.lendCues()
	f.reverseCues()
}

// findSigns lets a word such as loses stand for its sign. A mark outweighs a word, and otherwise the first one counts.
func (f cueFinder) findSigns() {
	signs := map[string][]string{"-": less, "+": more}
	if f.namedNumber(^span(0)) {
		signs = map[string][]string{"-": slices.Concat(less, lessOfStat), "+": slices.Concat(more, moreOfStat)}
	}
	if slices.ContainsFunc(f.members[f.Rules.Schema.Stats], func(m mention) bool { return f.Rules.Stats[m.index].Maximum >= 0 }) {
		signs["-"] = slices.Concat(signs["-"], lessOfPool)
	}
	for at, t := range f.tokens {
		for i, sign := range []string{"-", "+"} {
			if f.is(at, signs[sign]...) && !f.isPartOfName(run(at, at+1)) {
				t.like[sign] = slight
			}
			if _, signed := t.like[sign]; signed && (f.sign == 0 || t.key == sign) {
				f.sign = 2*i - 1
			}
		}
	}
}

func (f cueFinder) findCues(p *pattern) {
	f.findInitials(p)
	// Any name of a stat will do for the one that the phrase uses.
	for _, m := range f.members[f.Rules.Schema.Stats] {
		keys := strings.Fields(m.text)
		if m.doubt <= contracted && !slices.ContainsFunc(keys, func(key string) bool { return !isAmong(key, p.needs) }) {
			for _, key := range keys {
				f.cued[p] = append(f.cued[p], mention{span: m.span, text: key, doubt: m.doubt})
			}
		}
	}
	for _, c := range p.cues {
		for _, m := range f.find(c.keys) {
			m.text = strings.Join(c.keys, " ")
			m.doubt += c.doubt
			f.cued[p] = append(f.cued[p], m)
			f.weighAtLeast(m, c.weight+c.doubt)
		}
	}
}

// findInitials reads a chat bot's commands: h for an action that is common enough to have a sign, and lr for long rest.
func (f cueFinder) findInitials(p *pattern) {
	if p.sign != 0 && len(f.tokens) > 1 && !f.tokens[1].glued && f.tokens[0].key == p.action.Name[:1] {
		f.cued[p] = append(f.cued[p], mention{span: run(0, 1), text: p.names[0], doubt: contracted})
	}
	for at, t := range f.tokens {
		if len(t.key) != 2 || f.isKnown(t) {
			continue
		}
		for i := 1; i < len(p.needs); i++ {
			first, second := p.needs[i-1], p.needs[i]
			if first[0] == t.key[0] && second[0] == t.key[1] && !isLight(first) {
				m := mention{span: run(at, at+1), doubt: contracted}
				f.cued[p] = append(f.cued[p], mention{span: m.span, text: first, doubt: m.doubt}, mention{span: m.span, text: second, doubt: m.doubt})
				f.weighAtLeast(m, telling)
			}
		}
	}
}

// lendCues lets the verbs of what one character does to another point to a signed action that it calls, unless it
// calls the opposite too. If to shoot is to attack, and attacks do damage, then "shoots Zell for 6" may be damage.
func (f cueFinder) lendCues() {
	doubt := unlikely
	if slices.ContainsFunc(f.amounts, func(m mention) bool { return f.isExactly(m.first()-1, "for") }) {
		doubt = light
	}
	for _, lender := range f.patterns {
		if lender.action == nil || lender.sign != 0 || f.cued[lender] == nil || !lender.needsDoer() {
			continue
		}
		isCalled := func(p *pattern) bool { return p.sign != 0 && f.effectsOf(lender.action).calls[p.action] }
		for _, p := range f.patterns {
			if !isCalled(p) || slices.ContainsFunc(f.patterns, func(other *pattern) bool { return other.opposes(p) && isCalled(other) }) {
				continue
			}
			for _, c := range f.cued[lender] {
				if c.doubt < light && isAmong(c.text, lender.names) {
					f.cued[p] = append(f.cued[p], mention{span: c.span, text: p.names[0], doubt: c.doubt + doubt})
				}
			}
		}
	}
}

// reverseCues lets those words point to the opposite action.
func (f cueFinder) reverseCues() {
	for _, harmful := range f.patterns {
		said := f.reversed(harmful)
		for _, p := range f.patterns {
			if said != 0 && p.opposes(harmful) {
				f.cued[p] = append(f.cued[p], mention{span: said, text: "+", doubt: slight})
			}
		}
	}
}
