package suggest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A cueFinder finds the words in a line that point to each command.
type cueFinder struct{ *line }

func (f cueFinder) findAll() {
	for _, p := range f.patterns {
		f.findCues(p)
	}
	f.doubtParts()
	f.findBlow()
	f.lendCues()
	f.reverseCues()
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
		for _, m := range f.findAroundNames(c.keys) {
			isStretched := m.doubt > shortened || m.doubt > inflected && f.looksLikeName(m.first())
			if c.doubt > 0 && isStretched {
				continue // a word that only hints must be plain
			}
			m.text = cmp.Or(c.standsFor, strings.Join(c.keys, " "))
			m.doubt += c.doubt
			f.cued[p] = append(f.cued[p], m)
			f.weighAtLeast(m, c.weight+c.doubt)
		}
	}
}

// findInitials reads a chat bot's commands: h for an action that is common enough to have a sign, and lr or longrest.
func (f cueFinder) findInitials(p *pattern) {
	for at, t := range f.tokens {
		isGlued := at+1 < len(f.tokens) && f.tokens[at+1].glued
		isVerb := at == 0 && !isGlued && len(f.tokens) > 1 || isGlued && f.endsName(at-1) && !f.isPartOfName(run(at, at+1))
		if p.sign != 0 && isVerb && t.key == p.action.Name[:1] {
			f.cued[p] = append(f.cued[p], mention{span: run(at, at+1), text: p.names[0], doubt: contracted})
		}
		for i := 1; i < len(p.needs); i++ {
			first, second := p.needs[i-1], p.needs[i]
			isInitials := len(t.key) == 2 && first[0] == t.key[0] && second[0] == t.key[1] && !f.isKnown(t) && !isLight(first)
			isJoined := len(t.key) == len(first)+len(second) && t.key == first+second
			if isInitials || isJoined {
				m := mention{span: run(at, at+1)}
				if isInitials {
					m.doubt = contracted
				}
				f.cued[p] = append(f.cued[p], mention{span: m.span, text: first, doubt: m.doubt}, mention{span: m.span, text: second, doubt: m.doubt})
				f.weighAtLeast(m, telling)
			}
		}
	}
}

func (f cueFinder) looksLikeName(at int) bool {
	return f.isPartOfName(run(at, at+1)) || at > 0 && f.tokens[at].text != strings.ToLower(f.tokens[at].text)
}

// doubtParts discounts a word that is part of a longer wording for another command, as show is of "shows up".
func (f cueFinder) doubtParts() {
	var wholes []span
	for _, p := range f.patterns {
		for _, c := range f.cued[p] {
			if p.action == nil && c.end()-c.first() > 1 && c.doubt <= light+inflected {
				wholes = append(wholes, c.span)
			}
		}
	}
	for _, p := range f.patterns {
		for _, whole := range wholes {
			isOwn := slices.ContainsFunc(f.cued[p], func(c mention) bool { return c.span == whole })
			for i, c := range f.cued[p] {
				if !isOwn && c.first() == whole.first() && c.end() < whole.end() && c.doubt < tooFar {
					f.cued[p][i].doubt += unlikely
				}
			}
		}
	}
}

// findBlow takes an unknown verb for the sign "-", where one side does it to the other: the orc gores Zell for 9.
func (f cueFinder) findBlow() {
	people := f.inOrder(f.people)
	if len(people) != 2 || f.sign != 0 || f.isExactly(people[1].end(), "by") || f.sides == nil || f.isFriend(people[0].who[0]) == f.isFriend(people[1].who[0]) {
		return
	}
	for at := people[0].end(); at < people[1].first(); at++ {
		t := f.tokens[at]
		if !f.isStranger(t) || slices.Contains(slices.Collect(maps.Values(t.like)), shortened) {
			continue
		}
		for _, p := range f.patterns {
			if p.sign < 0 && p.nouns == nil {
				f.cued[p] = append(f.cued[p], mention{span: run(at, at+1), text: p.names[0], doubt: doubtful})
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
		isCalled := func(p *pattern) bool { return p.sign != 0 && f.effectsOf(lender.action).Calls[p.action] }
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
