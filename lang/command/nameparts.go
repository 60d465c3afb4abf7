package command

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// This file is the everyday reading of WHO: parts of names, lists of numbers, and exceptions.

// smallWords are never taken for part of a name: "give a rope" gives nothing to Ana.
var smallWords = slices.Concat(prepositions, belowTwenty, strings.Fields("a an the and all but is are no not now it he she me his her its their"))

// searchParts adds what the runs of tokens from a position stand for, where no name or start of a name fits.
func (m *matcher) searchParts(at int, search *nameSearch) {
	if at == len(m.Tokens) || m.Tokens[at].Quoted {
		return
	}
	if slices.Contains(smallWords, m.Tokens[at].Text) {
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
		ids, _ := m.Roster.family(typed, "*") // who has reported any doubt
		if ids == nil || slices.Contains(smallWords, m.Tokens[end-1].key) {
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
		ids, err := m.Roster.lookUp(text)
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
	if n, ok := wordValue(m.Tokens[end-1].key); ok && end > at+1 {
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
	ids, err := m.Roster.lookUp(text)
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
