package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// characters reads WHO: one name, or for a slot that takes several, a list.
func (m *matcher) characters(slot *Slot, at int) []reading {
	if slot.Mode == Clearable && m.Is(at, "nobody", "none") {
		if _, taken := m.Roster.Find(m.Tokens[at].Text); !taken {
			return []reading{{end: at + 1}}
		}
	}
	if slot.Mode == Several || slot.Type.List || m.phrase != nil && m.phrase.isSubject(slot) {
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
		if m.Is(end-1, ",") && !m.Roster.GoesOnAfterComma(m.Slice(at, end-1).String()) {
			break // spares a long list a dozen look-ups for each entry
		}
		text, ids, err := m.Roster.ResolveLoosely(typed)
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
		if len(people) == 1 && len(text) == 1 { // B may be Bo, or Wolf B
			lettered := slices.DeleteFunc(m.Roster.Containing(text), func(p *roster.Person) bool {
				return p == people[0] || !strings.HasSuffix(p.Name, " "+strings.ToUpper(text))
			})
			people = slices.Concat(lettered, people[:1])
		}
		switch {
		case len(people) > 1:
			search.doubt, search.prefixEnd = &roster.AmbiguityError{Text: text, People: people}, end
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
	if doubt, ok := errors.AsType[*roster.AmbiguityError](search.doubt); ok && doubt.Missing == "" {
		doubt.Missing = text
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

// isSmallWord reports whether a word is never taken for part of a name: "give a rope" gives nothing to Ana.
func isSmallWord(word string) bool {
	others := []string{"a", "an", "the", "and", "all", "but", "is", "are", "no", "not", "now", "me"}
	return english.Preposition.Has(word) || english.Numeral.Has(word) || english.Pronoun.Has(word) || slices.Contains(others, word)
}

// searchParts adds what the runs of tokens from a position stand for, where no name or start of a name fits.
func (m *matcher) searchParts(at int, search *nameSearch) {
	if at == len(m.Tokens) || m.Tokens[at].Quoted {
		return
	}
	if isSmallWord(m.Tokens[at].Text) {
		search.readings = slices.DeleteFunc(search.readings, func(r reading) bool { return r.isGuess() && r.end == at+1 })
		search.doubt = nil
	} else {
		m.searchRuns(at, search)
	}
	if !m.Is(at, "the", "a", "an", "all") {
		return
	}
	after := m.who(at + 1)
	if m.Is(at, "all") {
		after = slices.Concat(after, m.wholeFamily(at+1))
	}
	for _, r := range after {
		isLonger := len(search.readings) == 0 || r.end > longest(search.readings).end
		if isLonger && (len(r.arg.last) > 1 || !m.Is(at, "all")) {
			search.readings = append(search.readings, r)
		}
	}
}

// wholeFamily reads the name after all, which may be a plural itself, as in Wolves 1 and Wolves 2.
func (m *matcher) wholeFamily(at int) (readings []reading) {
	if m.Is(at, "the") {
		at++
	}
	for end, typed := range m.nameRuns(at, false) {
		ids, _ := m.Roster.Family(typed, "*") // who has reported any doubt
		if ids == nil || isSmallWord(m.Tokens[end-1].key) {
			break
		}
		readings = append(readings, reading{end: end, arg: Arg{last: ids}, guesses: 1})
	}
	return readings
}

func (m *matcher) searchRuns(at int, search *nameSearch) {
	for end, typed := range m.nameRuns(at, false) {
		isRead := slices.ContainsFunc(search.readings, func(r reading) bool { return r.end >= end })
		if isRead || len(m.Roster.Prefixed(typed)) > 0 {
			continue
		}
		if m.Is(end-1, "and", "&") || m.removesSomethingElse(at, typed) {
			break
		}
		text := m.plainName(at, end)
		ids, err := m.Roster.LookUp(text)
		if ids == nil && err == nil {
			if m.Tokens[end-1].isNumbering() {
				m.noSuchNumber(end, typed, search)
			}
			break
		}
		if isDigit(text[len(text)-1]) { // a guess never cuts off a name's number
			search.readings = slices.DeleteFunc(search.readings, reading.isGuess)
		}
		search.doubt = err
		if err == nil {
			search.readings = append(search.readings, reading{end: end, arg: Arg{last: ids}, guesses: 1})
		}
	}
}

// removesSomethingElse reports whether a word after remove is a condition or an item: "remove fire" is not meant
// for the Great Fire Drake.
func (m *matcher) removesSomethingElse(at int, typed string) bool {
	if at == 0 || !m.Is(at-1, string(Remove)) {
		return false
	}
	_, isCondition := m.Schema.Conditions.Find(typed)
	_, isItem := m.Schema.Items.Find(typed)
	return (isCondition || isItem) && (at+1 == len(m.Tokens) || !m.Tokens[at+1].endsWithDigit())
}

// plainName is a run of tokens with its number in digits, and without the 's that a stat may follow.
func (m *matcher) plainName(at, end int) string {
	text := m.Slice(at, end).String()
	if n, size := english.Number(m.Tokens[end-1].key); size > 0 && end > at+1 {
		return m.Slice(at, end-1).String() + " " + strconv.FormatInt(n, 10)
	}
	if owner := possessive().ReplaceAllString(text, ""); owner != text && owner != "" && m.isStatName(end) {
		return owner
	}
	return text
}

var numberOrRange = words.Pattern(`^#?\d+([-–—]\d+)?$`)

// numberedPart is the name of a list's entry without its number, or "" if it has none.
func (s Sentence) numberedPart(at, end int) string {
	if s.Is(at, "the") && end-at > 2 {
		at++
	}
	if end-at < 2 || !numberOrRange().MatchString(s.Tokens[end-1].Text) {
		return ""
	}
	return s.Slice(at, end-1).String()
}

// namesake reads the 2 of "Wolf 1, 2 and 4".
func (m *matcher) namesake(name string, at int) []reading {
	if name == "" || at == len(m.Tokens) || m.Tokens[at].Quoted || !numberOrRange().MatchString(m.Tokens[at].Text) {
		return nil
	}
	text := name + " " + m.Tokens[at].Text
	ids, err := m.Roster.LookUp(text)
	if ids == nil {
		m.expect(at, expectation{err: cmp.Or(err, m.Roster.Missing(text))})
		return nil
	}
	return []reading{{end: at + 1, arg: Arg{last: ids}}}
}

var errNobodyLeft = errors.New("that leaves nobody; name fewer after but")

// withExceptions adds to the readings of a list those that go on with "but WHO".
func (m *matcher) withExceptions(slot *Slot, readings []reading) []reading {
	if !m.everyday || readings == nil {
		return readings
	}
	whole := longest(readings)
	at := whole.end + 1
	if !m.Is(whole.end, "but", "except") {
		if m.onExpect != nil && len(whole.arg.last) > 1 {
			m.expect(whole.end, expectation{word: "but"})
		}
		return readings
	}
	if m.Is(at, "for") {
		at++
	}
	for _, left := range m.severalCharacters(slot, at) {
		out := left.arg.Who()
		r := reading{end: left.end, guesses: whole.guesses + left.guesses}
		r.arg.last = slices.DeleteFunc(whole.arg.Who(), func(id int64) bool { return slices.Contains(out, id) })
		if len(r.arg.last) == 0 {
			r.objection = errNobodyLeft
		}
		readings = append(readings, r)
	}
	return readings
}
