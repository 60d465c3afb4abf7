package command

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// characters reads WHO: one name, or for a slot that takes several, a list.
func (m *matcher) characters(slot *Slot, at int) []reading {
	if slot.Mode == Clearable && m.Is(at, "nobody", "none") {
		if _, taken := m.Roster.Find(m.Tokens[at].Text); !taken {
			return []reading{{end: at + 1}}
		}
	}
	if slot.Mode == Several || slot.Type.List {
		return m.withExceptions(slot, m.severalCharacters(slot, at))
	}
	return m.oneCharacter(slot, at)
}

func (m *matcher) severalCharacters(slot *Slot, at int) (readings []reading) {
	var earlier []int64
	guesses, numbered := 0, "" // the name that a bare number goes on from
	for {
		found := m.who(at)
		if found == nil {
			found = m.namesake(numbered, at)
		}
		if found == nil || m.onExpect != nil {
			m.expect(at, expectation{slot: slot})
		}
		if found == nil {
			return readings
		}
		for _, r := range found {
			readings = append(readings, reading{end: r.end, arg: Arg{first: earlier, last: r.arg.last}, guesses: guesses + r.guesses})
		}
		last := m.listEntry(found)
		if m.everyday && !numberOrRange().MatchString(m.Slice(at, last.end).String()) {
			numbered = m.numberedPart(at, last.end)
		}
		at = m.separator(last.end)
		if at == last.end {
			return readings
		}
		earlier = append(earlier, last.arg.last...)
		guesses += last.guesses
		if len(earlier) > 10*formula.MaxList {
			m.expect(at, expectation{err: formula.ErrLongList})
			return nil
		}
	}
}

// listEntry picks the reading that a list goes on from. That is the longest, unless it stops in the middle of the
// next entry: beside "Dragon, Young" there may be a Dragon and a Young Wolf.
func (m *matcher) listEntry(found []reading) reading {
	last := longest(found)
	if m.separator(last.end) > last.end {
		return last
	}
	for _, r := range slices.Backward(found) {
		next := m.separator(r.end)
		if next > r.end && slices.ContainsFunc(m.who(next), func(after reading) bool { return after.end > last.end && !after.isGuess() }) {
			return r
		}
	}
	return last
}

// oneCharacter also gives the readings that are several characters, each with its objection.
func (m *matcher) oneCharacter(slot *Slot, at int) []reading {
	readings := slices.Clone(m.who(at))
	if readings == nil {
		m.expect(at, expectation{slot: slot})
		return nil
	}
	for i, r := range readings {
		if len(r.arg.last) > 1 {
			readings[i].objection = fmt.Errorf("%s is several characters, but only one can stand here", m.Slice(at, r.end))
		}
	}
	end := longest(readings).end
	for m.separator(end) > end && m.who(m.separator(end)) != nil {
		end = longest(m.who(m.separator(end))).end
	}
	if end > longest(readings).end && m.phrase != nil {
		objection := errors.New("only one character can stand here" + usageOfPhrases([]*Phrase{m.phrase}))
		readings = append(readings, reading{end: end, objection: objection})
	}
	return readings
}

// who reads one name, prefix, range, family or group, shortest first.
func (m *matcher) who(at int) []reading {
	if known, ok := m.whoAt[at]; ok {
		return known
	}
	if m.whoAt == nil {
		m.whoAt = map[int][]reading{}
	}
	search := m.searchNames(at)
	m.preferWholeNames(at, &search)
	if m.everyday {
		m.searchParts(at, &search)
	}
	if len(search.readings) == 0 {
		search.readings = nil
	}
	if search.readings == nil && search.doubt != nil {
		m.expect(at, expectation{err: search.doubt})
	}
	m.whoAt[at] = search.readings
	return search.readings
}

// A nameSearch is what the runs of tokens from one position could stand for.
type nameSearch struct {
	readings  []reading
	doubt     error // why there may be no reading
	prefixEnd int   // where the longest run ends that is only the start of a name, unless a whole name is longer
}

// searchNames tries each run of tokens as a name. A prefix never cuts into a longer whole name.
func (m *matcher) searchNames(at int) (search nameSearch) {
	for end, typed := range m.nameRuns(at, true) {
		if m.Is(end-1, ",") && !m.Roster.goesOnAfterComma(m.Slice(at, end-1).String()) {
			break // spares a long list a dozen look-ups for each entry
		}
		text, ids, err := m.Roster.resolveLoosely(typed)
		if err != nil {
			m.expect(end, expectation{err: err})
			continue
		}
		if len(ids) > 0 {
			whole := slices.DeleteFunc(search.readings, reading.isGuess)
			search = nameSearch{readings: append(whole, reading{end: end, arg: Arg{last: ids}})}
			continue
		}
		if end > at+1 && m.separator(end-1) >= end {
			continue // "Bow and" is the start of a list, whatever else it is the start of
		}
		people := m.Roster.Prefixed(text)
		switch {
		case len(people) > 1:
			search.doubt, search.prefixEnd = &ambiguity{text: text, people: people}, end
		case len(people) == 1 && !m.Tokens[at].Quoted:
			search.readings = append(search.readings, reading{end: end, arg: Arg{last: []int64{people[0].ID}}, guesses: 1})
			search.doubt, search.prefixEnd = nil, end
		case len(people) == 0 && m.Tokens[end-1].isNumbering():
			m.noSuchNumber(end, text, &search)
		}
	}
	return search
}

// noSuchNumber explains Wolf 9 at a table with other wolves. It is reported only if the 9 fits nothing else.
func (m *matcher) noSuchNumber(end int, text string, search *nameSearch) {
	if doubt, ok := errors.AsType[*ambiguity](search.doubt); ok && doubt.missing == "" {
		doubt.missing = text
	}
	if len(search.readings) == 0 {
		return
	}
	before := longest(search.readings)
	if before.end == end-1 && (before.isGuess() || !m.Tokens[end-1].startsWithDigit()) {
		m.expect(end-1, expectation{err: m.Roster.Missing(text)})
	}
}

// preferWholeNames settles a run such as "Bow and Arrow" that is both a list and the start of a longer name: a list
// of whole names wins, and a list that also needs a guess is refused.
func (m *matcher) preferWholeNames(at int, search *nameSearch) {
	whole := slices.DeleteFunc(slices.Clone(search.readings), reading.isGuess)
	if len(whole) == 0 {
		return
	}
	end := longest(whole).end
	next := m.separator(end)
	if next == end || next >= search.prefixEnd || m.who(next) == nil {
		return
	}
	if slices.ContainsFunc(m.who(next), func(r reading) bool { return !r.isGuess() }) {
		search.readings = whole
		return
	}
	typed := m.Slice(at, search.prefixEnd).String()
	search.readings, search.doubt = nil, fmt.Errorf("%s could be a list or the start of one name; type the names in full", typed)
}
