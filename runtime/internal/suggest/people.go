package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/roster"
)

// A role is the part that a character plays in a line that names others too.
type role uint8

const (
	anyRole role = iota
	doer
	doneTo
)

// A family is those who share a name but for its number. Most are one character, and a group is one too.
type family struct {
	name    string
	keys    []string
	members []relative
}

type relative struct {
	name   string
	number int64 // or -1
	who    []int64
}

// familiesAt sorts the characters and groups at a table by name.
func familiesAt(t *Table) (families []*family) {
	byName := map[string]*family{}
	add := func(name string, who []int64) {
		stem := strings.TrimRight(name, "0123456789")
		number, err := strconv.ParseInt(name[len(stem):], 10, 48)
		stem = strings.TrimRight(stem, " #")
		if err != nil || stem == "" {
			stem, number = name, -1
		}
		if byName[stem] == nil {
			byName[stem] = &family{name: stem, keys: keysOf(stem)}
			families = append(families, byName[stem])
		}
		byName[stem].members = append(byName[stem].members, relative{name, number, who})
	}
	for _, id := range t.State.Everyone() {
		add(t.State.Name(id), []int64{id})
	}
	for _, g := range t.State.Roster.Groups {
		add(g.Name, g.Members)
	}
	return families
}

func (l *line) findPeople() {
	var found []mention
	for _, f := range l.families {
		for at := range l.tokens {
			if name, ok := l.familyAt(f, at); ok {
				found = append(found, l.relatives(f, name)...)
			}
		}
	}
	const most = 24
	slices.SortStableFunc(found, func(a, b mention) int { return int(a.doubt - b.doubt) })
	for _, m := range found {
		isOutdone := func(other mention) bool {
			return other.doubt < m.doubt && (other.span == m.span || m.span&^other.span == 0 && other.text == m.text)
		}
		if len(l.people) < most && !slices.ContainsFunc(l.people, isOutdone) {
			l.people = append(l.people, m)
		}
	}
	l.findLists()
	l.findEveryone()
	for i, m := range l.people {
		l.people[i].role = l.roleOf(m)
	}
}

// familyAt reads a name without its number: all of it, some of its words, their starts, or its initials.
func (l *line) familyAt(f *family, at int) (m mention, ok bool) {
	end := at
	for _, key := range f.keys {
		if doubt, like := l.nameWordAt(end, key); like {
			m.doubt += doubt
			end++
		}
	}
	t := l.tokens[at]
	isNumbered := at+1 < len(l.tokens) && startsWithDigit(l.tokens[at+1].key) && f.members[len(f.members)-1].number >= 0
	isLittleWord := isAmong(t.key, filler)
	switch {
	case end > at && end-at == len(f.keys):
	case end > at && (end > at+1 || !isLittleWord):
		m.doubt += slight
	case t.isWord && t.key == strings.Join(f.keys, ""):
		end++
	case t.isWord && len(t.key) <= 3 && f.isShortenedTo(t.key) && isNumbered && (l.tokens[at+1].glued || !isLittleWord && !l.isKnown(t)):
		m.doubt = shortened
		end++
	case t.isWord && len(t.key) <= 2 && f.isShortenedTo(t.key) && !isLittleWord && !t.glued:
		m.doubt = unlikely
		end++
	default:
		return m, false
	}
	m.span = run(at, end)
	return m, true
}

func (l *line) nameWordAt(at int, key string) (doubt cost, ok bool) {
	if at >= len(l.tokens) {
		return 0, false
	}
	t := l.tokens[at]
	if doubt, like := t.like[key]; like {
		return doubt, true
	}
	isStart := len(t.key) >= 3 && !isAmong(t.key, filler) && strings.HasPrefix(key, t.key)
	return unlikely, isStart // of a name, though it is a word by itself
}

// isShortenedTo reports whether some letters start a word of the name, and follow each other in it: gs, bc, s.
func (f *family) isShortenedTo(letters string) bool {
	for i, key := range f.keys {
		if key[0] == letters[0] && holdsInOrder(strings.Join(f.keys[i:], ""), letters) {
			return true
		}
	}
	return false
}

// relatives lists who a family's name may mean, going by the words around it.
func (l *line) relatives(f *family, name mention) (found []mention) {
	offer := func(s span, doubt cost, members ...relative) {
		m := mention{span: name.span | s, doubt: name.doubt + doubt}
		var names []string
		for _, r := range members {
			names = append(names, roster.Spelt(r.name))
			m.who = append(m.who, r.who...)
		}
		m.text = joined(names)
		if len(members) > 1 && len(members) == len(f.members) && len(l.resolve(f.name+" *")) == len(members) {
			m.text = f.name + " *"
		}
		if len(members) > 0 {
			found = append(found, m)
		}
	}
	before, after := name.first()-1, name.end()
	if before >= 0 {
		if n, ok := l.tokens[before].ordinal(); ok {
			offer(run(before, after), 0, f.numbered(n, n)...)
		}
	}
	if l.isExactly(before, "last") {
		offer(run(before, after), 0, f.members[len(f.members)-1])
	}
	l.numbersAfter(f, after, offer)
	const mostGuessed = 3
	isPlural := l.isPlural(after-1, f) || l.isExactly(after, "*")
	switch all := l.allBefore(name.first(), len(f.members)); {
	case len(f.members) == 1 && f.members[0].number < 0:
		offer(all, 0, f.members...)
	case all != 0 || isPlural:
		offer(all, slight, f.members...)
	case f.members[0].number < 0:
		offer(0, 0, f.members[0])
	case found == nil:
		for _, r := range f.members[:min(len(f.members), mostGuessed)] {
			offer(0, doubtful, r)
		}
	}
	return found
}

func (l *line) isPlural(at int, f *family) bool {
	key := l.tokens[at].key
	return strings.HasSuffix(key, "s") && !isAmong(key, f.keys)
}

// allBefore finds the words before a name that take in the whole family: all of the, both, the three.
func (l *line) allBefore(at, size int) (s span) {
	for at--; at >= 0; at-- {
		switch {
		case l.isExactly(at, "all", "both", "every", "each"), size > 1 && l.tokens[at].isWord && l.tokens[at].amount == strconv.Itoa(size):
			s |= run(at, at+1)
		case !l.isExactly(at, "the", "of", "whole", "entire"):
			return s
		}
	}
	return s
}

// numbersAfter offers each way to read the numbers after a family's name: 2; 1-3; 1, 2 and 4.
func (l *line) numbersAfter(f *family, from int, offer func(span, cost, ...relative)) {
	at := from
	if l.isExactly(at, "number", "no") || l.isExactly(at, "-") && l.tokens[at].glued {
		at++
	}
	var members []relative
	for doubt := cost(0); at < len(l.tokens); at++ {
		low, ok := l.tokens[at].number()
		if !ok || f.numbered(low, low) == nil {
			return
		}
		members = append(members, f.numbered(low, low)...)
		offer(run(from, at+1), doubt, members...)
		if l.isExactly(at+1, through...) && at+2 < len(l.tokens) && (l.tokens[at+1].glued || l.tokens[at+1].isWord) {
			if high, ok := l.tokens[at+2].number(); ok && high > low && f.numbered(high, high) != nil {
				members = append(members, f.numbered(low+1, high)...)
				at += 2
				offer(run(from, at+1), doubt, members...)
			}
		}
		next := l.afterSeparator(at + 1)
		if next == at+1 {
			doubt += doubtful + slight // with nothing between them, the next number is likelier an amount
		}
		at = next - 1
	}
}

func (f *family) numbered(low, high int64) (members []relative) {
	for _, r := range f.members {
		if low <= r.number && r.number <= high {
			members = append(members, r)
		}
	}
	return members
}

func (l *line) resolve(name string) []int64 {
	ids, _ := l.State.Roster.Resolve(name) // a range that is wrong is nobody
	return ids
}

func (l *line) afterSeparator(at int) int {
	for l.isExactly(at, ",", "and") {
		at++
	}
	return at
}
