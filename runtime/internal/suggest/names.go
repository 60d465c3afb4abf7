package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
)

// A nameFinder finds the names in a line that are not characters': those that the rules have, and new ones.
type nameFinder struct{ *line }

// findMembers finds the stats, the conditions, the items or the rows of a table.
func (f nameFinder) findMembers(set *formula.Set) {
	var found []mention
	for _, name := range f.names[set] {
		for _, m := range f.findAroundNames(name.keys) {
			m.text, m.index = name.text, name.index
			m.doubt += name.doubt
			found = append(found, m)
		}
	}
	f.members[set] = best(append(found, f.abbreviations(set)...))
}

// abbreviations finds the initials of a name (fp), and the first letters of a row after an amount (9p, 8 sl).
func (f nameFinder) abbreviations(set *formula.Set) (found []mention) {
	for at, t := range f.tokens {
		if !t.isWord || len(t.key) > 3 || isAmong(t.key, filler) || f.isKnown(t) && len(t.key) == 2 {
			continue
		}
		followsAmount := at > 0 && f.tokens[at-1].amount != "" && !f.endsName(at-1)
		for _, name := range f.names[set] {
			isInitials := f.isOnSheets(set) && !f.isKnown(t) && len(name.keys) > 1 && initials(name.keys) == t.key
			isStart := followsAmount && f.qualifiesAmount(set) && len(name.keys) == 1 && strings.HasPrefix(name.keys[0], t.key)
			if name.doubt == 0 && (isInitials || isStart) {
				found = append(found, mention{span: run(at, at+1), text: name.text, index: name.index, doubt: contracted})
			}
		}
	}
	return found
}

func initials(keys []string) (letters string) {
	for _, key := range keys {
		letters += key[:1]
	}
	return letters
}

// qualifiesAmount reports whether a set is the kinds of some amount that an action with a sign takes.
func (f nameFinder) qualifiesAmount(set *formula.Set) bool {
	return slices.ContainsFunc(f.patterns, func(p *pattern) bool {
		return p.sign != 0 && slices.ContainsFunc(p.slots, func(s *slot) bool { return s.Type.Set == set })
	})
}

// best drops each mention that lies within another that is no more doubtful, and puts the surest first.
func best(found []mention) (kept []mention) {
	slices.SortStableFunc(found, func(a, b mention) int { return int(a.doubt - b.doubt) })
	for _, m := range found {
		isOutdone := func(other mention) bool {
			within := m.span&^other.span == 0
			return within && (other.doubt < m.doubt || other.doubt == m.doubt && other.span != m.span)
		}
		isRepeated := func(other mention) bool { return other.span == m.span && other.text == m.text }
		if !slices.ContainsFunc(found, isOutdone) && !slices.ContainsFunc(kept, isRepeated) {
			kept = append(kept, m)
		}
	}
	return kept
}

func (f nameFinder) findQuoted() {
	for _, at := range quotation().FindAllStringSubmatchIndex(f.text, -1) {
		from, to := max(at[2], at[4]), max(at[3], at[5])
		m := mention{text: f.text[from:to]}
		for i, t := range f.tokens {
			if t.from >= from && t.to <= to {
				m.span |= run(i, i+1)
			}
		}
		if m.span != 0 {
			f.quoted = append(f.quoted, m)
		}
	}
}

// findStrangers finds the words that could name something new.
func (f nameFinder) findStrangers() {
	const longest = 4
	for at := 0; at < len(f.tokens); at++ {
		end := at
		for end < min(len(f.tokens), at+longest) && f.isStranger(f.tokens[end]) && (end == at || f.continuesName(end)) {
			end++
		}
		if end > at {
			f.strangers = append(f.strangers, mention{span: run(at, end), text: f.typed(run(at, end))})
			at = end - 1
		}
	}
}

// findCapitalised finds the runs of words with capitals, which name something new even if the words are known.
func (f nameFinder) findCapitalised() {
	isCapital := func(at int) bool {
		t := f.tokens[at]
		isSomeones := func(m mention) bool { return m.has(at) && m.doubt < unlikely }
		isOwn := at == 0 && f.isKnown(t) || isAmong(t.key, filler) || f.namesStat(run(at, at+1))
		return t.isWord && t.amount == "" && t.text != strings.ToLower(t.text) && !isOwn && !slices.ContainsFunc(f.people, isSomeones)
	}
	for at := 0; at < len(f.tokens); at++ {
		end := at
		for end < len(f.tokens) && isCapital(end) && (end == at || f.continuesName(end)) {
			end++
		}
		if end > at {
			f.capitalised = append(f.capitalised, mention{span: run(at, end), text: f.typed(run(at, end)), doubt: inflected})
			at = end - 1
		}
	}
}
