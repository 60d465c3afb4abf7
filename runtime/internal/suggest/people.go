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

// A peopleFinder finds who a sentence names.
type peopleFinder struct {
	*vocabulary
	sentence
	people []mention
}

func findPeople(v *vocabulary, s sentence) []mention {
	f := &peopleFinder{vocabulary: v, sentence: s}
	var found []mention
	for _, kin := range f.families {
		for at := range f.tokens {
			name, ok := f.familyAt(kin, at)
			if ok {
				found = append(found, f.relatives(kin, name)...)
			}
		}
	}
	const most = 24
	slices.SortStableFunc(found, func(a, b mention) int { return int(a.doubt - b.doubt) })
	for _, m := range found {
		isOutdone := func(other mention) bool {
			return other.doubt < m.doubt && (other.span == m.span || m.span&^other.span == 0 && other.text == m.text)
		}
		if len(f.people) < most && !slices.ContainsFunc(f.people, isOutdone) {
			f.people = append(f.people, m)
		}
	}
	f.findWholeSides()
	f.findLists()
	f.findEveryone()
	for i, m := range f.people {
		f.people[i].role = f.roleOf(m)
	}
	return f.people
}

// familyAt reads a name without its number: all of it, some of its words, their starts, or its initials.
func (f *peopleFinder) familyAt(kin *family, at int) (m mention, ok bool) {
	end := at
	for _, key := range kin.keys {
		doubt, like := f.nameWordAt(end, key)
		if like {
			m.doubt += doubt
			end++
		}
	}
	t := f.tokens[at]
	isNumbered := at+1 < len(f.tokens) && startsWithDigit(f.tokens[at+1].key) && kin.members[len(kin.members)-1].number >= 0
	isLittleWord := isAmong(t.key, filler)
	switch {
	case end > at && end-at == len(kin.keys):
	case end > at && (end > at+1 || !isLittleWord):
		m.doubt += slight
	case t.isWord && t.key == strings.Join(kin.keys, ""):
		end++
	case t.isWord && len(t.key) <= 3 && kin.isShortenedTo(t.key) && isNumbered && (f.tokens[at+1].glued || !isLittleWord && !f.isKnown(t)):
		m.doubt = shortened
		end++
	case t.isWord && len(t.key) <= 2 && kin.isShortenedTo(t.key) && !isLittleWord && !t.glued:
		m.doubt = unlikely
		end++
	default:
		return m, false
	}
	m.span = run(at, end)
	return m, true
}

func (f *peopleFinder) nameWordAt(at int, key string) (doubt cost, ok bool) {
	if at >= len(f.tokens) {
		return 0, false
	}
	t := f.tokens[at]
	if doubt, like := t.like[key]; like {
		return doubt, true
	}
	isStart := len(t.key) >= 3 && !isAmong(t.key, filler) && strings.HasPrefix(key, t.key)
	return unlikely, isStart // of a name, though it is a word by itself
}

// relatives lists who a family's name may mean, going by the words around it.
func (f *peopleFinder) relatives(kin *family, name mention) (found []mention) {
	offer := func(s span, doubt cost, members ...relative) {
		m := mention{span: name.span | s, doubt: name.doubt + doubt}
		var names []string
		for _, r := range members {
			names = append(names, roster.Spelt(r.name))
			m.who = append(m.who, r.who...)
		}
		m.text = joined(names)
		if len(members) > 1 && len(members) == len(kin.members) && len(f.resolve(kin.name+" *")) == len(members) {
			m.text = kin.name + " *"
		}
		if len(members) > 0 {
			found = append(found, m)
		}
	}
	before, after := name.first()-1, name.end()
	if before >= 0 {
		n, ok := f.tokens[before].ordinal()
		if ok {
			offer(run(before, after), 0, kin.numbered(n, n)...)
		}
	}
	if f.isExactly(before, "last") {
		offer(run(before, after), 0, kin.members[len(kin.members)-1])
	}
	f.numbersAfter(kin, after, offer)
	const mostGuessed = 3
	isPlural := f.isPlural(after-1, kin) || f.isExactly(after, "*")
	all := f.allAround(name.span, len(kin.members))
	switch {
	case len(kin.members) == 1 && kin.members[0].number < 0:
		offer(all, 0, kin.members...)
	case all != 0 || isPlural:
		offer(all, slight, kin.members...)
	case kin.members[0].number < 0:
		offer(0, 0, kin.members[0])
	case found == nil:
		for _, r := range kin.members[:min(len(kin.members), mostGuessed)] {
			offer(0, doubtful, r)
		}
	}
	return found
}

func (f *peopleFinder) isPlural(at int, kin *family) bool {
	key := f.tokens[at].key
	return strings.HasSuffix(key, "s") && !isAmong(key, kin.keys)
}

// allAround finds the words beside a name that take in the whole family: all of the, both, the three.
func (f *peopleFinder) allAround(name span, size int) (s span) {
	if size > 1 && f.isExactly(name.end(), "all") {
		s = run(name.end(), name.end()+1)
	}
	for at := name.first() - 1; at >= 0; at-- {
		switch {
		case f.isExactly(at, "all", "both", "every", "each", "everyone", "everybody"), size > 1 && f.tokens[at].isWord && f.tokens[at].amount == strconv.Itoa(size):
			s |= run(at, at+1)
		case !f.isExactly(at, "the", "of", "in", "whole", "entire"):
			return s
		}
	}
	return s
}

// numbersAfter offers each way to read the numbers after a family's name: 2; 1-3; 1, 2 and 4.
func (f *peopleFinder) numbersAfter(kin *family, from int, offer func(span, cost, ...relative)) {
	at := from
	if f.isExactly(at, "number", "no") || f.isExactly(at, "-") && f.tokens[at].glued {
		at++
	}
	var members []relative
	for doubt := cost(0); at < len(f.tokens); at++ {
		low, ok := f.tokens[at].number()
		if !ok || kin.numbered(low, low) == nil {
			return
		}
		members = append(members, kin.numbered(low, low)...)
		offer(run(from, at+1), doubt, members...)
		if f.isExactly(at+1, through...) && at+2 < len(f.tokens) && (f.tokens[at+1].glued || f.tokens[at+1].isWord) {
			high, ok := f.tokens[at+2].number()
			if ok && high > low && kin.numbered(high, high) != nil {
				members = append(members, kin.numbered(low+1, high)...)
				at += 2
				offer(run(from, at+1), doubt, members...)
			}
		}
		next := f.afterSeparator(at + 1)
		if next == at+1 {
			doubt += doubtful + slight // with nothing between them, the next number is likelier an amount
		}
		at = next - 1
	}
}
