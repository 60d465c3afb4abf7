package suggest

import (
	"slices"
	"strings"
)

// findLists adds the names that stand in a row, or that "and so does" ties together.
func (f *peopleFinder) findLists() {
	const most = 80
	singles := slices.Clone(f.people)
	for i := 0; i < len(f.people) && len(f.people) < most; i++ {
		head := f.people[i]
		for _, next := range singles {
			isNext := f.before(next.span) == f.afterSeparator(head.end())-1
			isAfterthought := next.first() > head.end() && f.isAfterthought(next)
			if (isNext || isAfterthought) && !slices.ContainsFunc(next.who, func(id int64) bool { return slices.Contains(head.who, id) }) {
				if next.first() == head.end() {
					next.doubt += light // with nothing between them, one may do it to the other
				}
				text := strings.Replace(head.text, " and ", ", ", 1-strings.Count(head.text, `"`)) + " and " + next.text
				f.people = append(f.people, mention{span: head.span | next.span, text: text, doubt: head.doubt + next.doubt, who: slices.Concat(head.who, next.who)})
			}
		}
	}
}

// isAfterthought reports whether a name ends the line, after an and: heal Zell 5 and Squall too.
func (f *peopleFinder) isAfterthought(m mention) bool {
	at := m.first() - 1
	for f.isExactly(at, "so", "does", "do", "is", "also", "the", "to", "for", "same") {
		at--
	}
	isLast := m.end() == len(f.tokens) || f.isExactly(m.end(), "too", "also")
	return isLast && f.isExactly(at, "and")
}

// findWholeSides finds the words for a whole side: the heroes, all the monsters.
func (f *peopleFinder) findWholeSides() {
	for at, t := range f.tokens {
		isNamed := slices.ContainsFunc(f.people, func(m mention) bool { return m.has(at) && m.doubt <= inflected })
		for _, s := range f.sides {
			all := f.allAround(run(at, at+1), len(s.who))
			isWhole := all != 0 || strings.HasSuffix(t.key, "s") || isAmong(t.key, bands)
			if !isNamed && isWhole && f.is(at, s.words...) && !f.isStranger(t) {
				f.people = append(f.people, mention{span: all | run(at, at+1), text: s.text, doubt: slight, who: s.who})
			}
		}
	}
}

func (f *peopleFinder) findEveryone() {
	named := slices.Clone(f.people)
	for at := range f.tokens {
		isPartOfName := slices.ContainsFunc(named, func(m mention) bool { return m.has(at) })
		if !f.is(at, everyone...) || isPartOfName {
			continue
		}
		all := mention{span: run(at, at+1), text: "everyone", who: f.State.Everyone()}
		f.people = append(f.people, all)
		for _, m := range named {
			but := f.before(m.span)
			if but > at && f.is(but, except...) {
				who := slices.DeleteFunc(slices.Clone(all.who), func(id int64) bool { return slices.Contains(m.who, id) })
				f.people = append(f.people, mention{span: all.span | run(but, but+1) | m.span, text: "all but " + m.text, doubt: m.doubt, who: who})
			}
		}
	}
}

// roleOf goes by the word before a name, then by that before another's, and then by who comes first.
func (f *peopleFinder) roleOf(m mention) role {
	found := anyRole
	for _, other := range f.people {
		if other.span&m.span != 0 || other.doubt > doubtful {
			continue
		}
		switch {
		case f.isExactly(f.before(m.span), towards...):
			return doneTo
		case f.isExactly(f.before(m.span), awayFrom...), f.isExactly(f.before(other.span), towards...):
			return doer
		case f.isExactly(f.before(other.span), awayFrom...):
			return doneTo
		case other.first() < m.first():
			found = doneTo
		case found == anyRole:
			found = doer
		}
	}
	return found
}

// joined lists names as a command takes them.
func joined(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
