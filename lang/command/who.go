package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// characters reads WHO: one name, or for a slot that takes several, a list.
func (m *matcher) characters(slot *Slot, at int) (readings []reading) {
	several := slot.Mode == Several || slot.Type.List
	if slot.Mode == Clearable && m.Is(at, "nobody", "none") {
		if _, taken := m.Roster.Find(m.Tokens[at].Text); !taken {
			return []reading{{end: at + 1}}
		}
	}
	var first []int64
	for guesses := 0; ; {
		found := m.who(at)
		if found == nil {
			m.expect(at, expectation{slot: slot})
			return readings
		}
		for _, r := range found {
			if !several && len(r.arg.last) > 1 {
				m.expect(r.end, expectation{err: fmt.Errorf("%s is several characters, but only one can stand here", m.Slice(at, r.end))})
				continue
			}
			readings = append(readings, reading{r.end, Arg{first: first, last: r.arg.last}, guesses + r.guesses})
		}
		longest := found[len(found)-1]
		if at = m.separator(longest.end); at == longest.end {
			return readings
		}
		if !several {
			m.tooMany(at)
			return readings
		}
		first, guesses = append(first, longest.arg.last...), guesses+longest.guesses
		if len(first) > 10*formula.MaxList {
			m.expect(at, expectation{err: formula.ErrLongList})
			return nil
		}
	}
}

// tooMany explains a list of characters that stands before a phrase's verb, where one character belongs.
func (m *matcher) tooMany(at int) {
	if next := m.who(at); next != nil && m.phrase != nil && m.Is(next[len(next)-1].end, m.phrase.words...) {
		m.expect(next[len(next)-1].end, expectation{err: errors.New("only one character can stand here; write " + m.phrase.Usage())})
	}
}

// who reads one name, prefix, range, family or group. A prefix never cuts into a longer exact name.
func (m *matcher) who(at int) (readings []reading) {
	if known, ok := m.people[at]; ok {
		return known
	}
	var doubt error
	m.names(at, func(end int, text string) {
		ids, err := m.Roster.Resolve(text)
		switch people := m.Roster.Prefixed(text); {
		case err != nil:
			m.expect(end, expectation{err: err})
		case len(ids) > 0:
			readings = slices.DeleteFunc(readings, func(r reading) bool { return r.guesses > 0 })
			readings, doubt = append(readings, reading{end: end, arg: Arg{last: ids}}), nil
		case len(people) == 1 && !m.Tokens[at].Quoted:
			readings, doubt = append(readings, reading{end, Arg{last: []int64{people[0].ID}}, 1}), nil
		case len(people) == 0 && len(readings) > 0 && readings[len(readings)-1].guesses > 0 && readings[len(readings)-1].end == end-1 && isDigit(lastByte(text)):
			m.expect(end-1, expectation{err: m.Roster.Missing(text)}) // reported only if the number fits nothing else
		case len(people) > 1:
			doubt = ambiguity{text, people}
		case doubt != nil && isDigit(m.Tokens[end-1].Text[0]) && strings.HasSuffix(words.Fold(text), " "+m.Tokens[end-1].key):
			if _, first := doubt.(ambiguity); first { //nolint:errorlint // made just above
				doubt = fmt.Errorf("no character named %s, and %w", text, doubt)
			}
		}
	})
	if doubt != nil && readings == nil {
		m.expect(at, expectation{err: doubt})
	}
	if m.people == nil {
		m.people = map[int][]reading{}
	}
	m.people[at] = readings
	return readings
}

// ambiguity is worded only if it is reported, as most are passed over for a longer name.
type ambiguity struct {
	text   string
	people []*Person
}

func (a ambiguity) Error() string {
	var names []string
	for _, p := range slices.SortedFunc(slices.Values(a.people), func(x, y *Person) int { return int(x.ID - y.ID) }) {
		names = append(names, p.Name)
	}
	return fmt.Sprintf("%s could be %s; type more of the name", a.text, words.Or(names))
}
