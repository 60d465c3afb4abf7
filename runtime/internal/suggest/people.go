package suggest

import (
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A role is the part that a character plays in a line that names others too.
type role uint8

const (
	anyRole role = iota
	doer
	doneTo
)

// findPeople finds who the line names: one by one, by the side, in lists, and with exceptions.
func (l *line) findPeople() {
	var found []mention
	for _, kin := range l.families {
		for at := range l.tokens {
			if name, ok := l.familyAt(kin, at); ok {
				found = append(found, l.relatives(kin, name)...)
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
	l.findCrowds()
	l.findLists()
	l.findExceptions()
	for i, m := range l.people {
		l.people[i].role = l.roleOf(m)
	}
	l.cast, l.names = l.inOrder(l.people), union(l.people, doubtful)
}

// person is a mention of some characters, spelt as shortly as a command allows.
func (v *vocabulary) person(at span, doubt cost, who ...int64) mention {
	m := mention{span: at, doubt: doubt, who: who}
	isSame := func(others []int64) bool {
		return len(who) > 1 && slices.Equal(slices.Sorted(slices.Values(who)), slices.Sorted(slices.Values(others)))
	}
	var names []string
	for rest := who; len(rest) > 0; {
		name, size := v.spellRun(rest)
		names, rest = append(names, name), rest[size:]
	}
	switch last := len(names) - 1; {
	case v.State.Roster.Group(view.Party) >= 0 && isSame(v.party):
		m.text = view.Party
	case isSame(v.State.Everyone()):
		m.text = "everyone"
	case last > 0:
		m.text = strings.Join(names[:last], ", ") + " and " + names[last]
	case last == 0:
		m.text = names[0]
	}
	return m
}

// spellRun spells the first of some characters, with those after it whose numbers follow on: Orc *, or Orc 4-9.
func (v *vocabulary) spellRun(who []int64) (text string, size int) {
	name := v.State.Name(who[0])
	stem := strings.TrimRight(name, "0123456789")
	first, err := strconv.Atoi(name[len(stem):])
	size = 1
	for err == nil && strings.HasSuffix(stem, " ") && size < len(who) && v.State.Name(who[size]) == stem+strconv.Itoa(first+size) {
		size++
	}
	if size > 1 && roster.Spelt(name) == name {
		if all, _ := v.State.Roster.Resolve(stem + "*"); len(all) == size {
			return stem + "*", size
		}
		if size > 2 {
			return name + "-" + strconv.Itoa(first+size-1), size
		}
	}
	return roster.Spelt(name), 1
}

func without[T comparable](all, out []T) []T {
	return unless(all, func(one T) bool { return slices.Contains(out, one) })
}

// familyAt reads a name without its number: all of it, some of its words, their starts, or its initials.
func (l *line) familyAt(kin *family, at int) (m mention, ok bool) {
	end, t := at, l.tokens[at]
	for _, key := range kin.keys {
		if end < len(l.tokens) {
			if doubt, like := l.tokens[end].like[key]; like {
				m.doubt += doubt
				end++
			}
		}
	}
	isLittle := english.Filler.Has(t.key)
	isNumbered := at+1 < len(l.tokens) && l.tokens[at+1].amount != "" && kin.members[len(kin.members)-1].number >= 0
	isStart := func(key string) bool {
		return strings.HasPrefix(key, t.key) || len(t.key) > 3 && strings.HasPrefix(key, english.Singular(t.key))
	}
	isShortened := func(key string) bool { return key[0] == t.key[0] && holdsInOrder(strings.Join(kin.keys, ""), t.key) }
	switch {
	case end > at && end-at == len(kin.keys):
	case end > at && (end > at+1 || !isLittle):
		m.doubt += slight
	case t.isWord && len(t.key) > 1 && !l.knows(t.key) && !isLittle && slices.ContainsFunc(kin.keys, isStart),
		t.isWord && len(t.key) <= 3 && isNumbered && (l.tokens[at+1].glued || !l.knows(t.key)) && slices.ContainsFunc(kin.keys, isShortened):
		m.doubt, end = shortened, at+1
	default:
		return m, false
	}
	m.span = run(at, end)
	return m, true
}

func (f *family) numbered(low, high int64) (who []int64) {
	for _, r := range f.members {
		if low <= r.number && r.number <= high {
			who = append(who, r.who...)
		}
	}
	return who
}

// relatives lists who a family's name may mean, going by the words around it.
func (l *line) relatives(kin *family, name mention) (found []mention) {
	offer := func(s span, doubt cost, who ...int64) {
		if len(who) > 0 {
			found = append(found, l.person(name.span|s, name.doubt+doubt, who...))
		}
	}
	before, after, all := name.first()-1, name.end(), kin.numbered(-1, 1<<48)
	if before >= 0 && english.Ordinal(l.tokens[before].key) > 0 {
		n := english.Ordinal(l.tokens[before].key)
		offer(only(before), 0, kin.numbered(n, n)...)
		return found
	}
	l.numbersAfter(kin, after, offer)
	const mostGuessed = 3
	standing := unless(all, l.Reader.Defeated)
	isPlural := l.isExactly(after, "*") || english.IsSaidOfSubject(l.tokens[after-1].key) && !slices.Contains(kin.keys, l.tokens[after-1].key)
	switch whole := l.allAround(name.span, len(all)); {
	case len(kin.members) == 1 && kin.members[0].number < 0:
		offer(whole, 0, all...)
	case whole != 0 || isPlural:
		offer(whole, slight, all...)
	case kin.members[0].number < 0:
		offer(0, 0, kin.members[0].who...)
	case found != nil:
	case l.isExactly(before, "other") && len(l.Log) > 0 && len(unless(all, l.Log[len(l.Log)-1].concerns)) == 1:
		offer(only(before), 0, unless(all, l.Log[len(l.Log)-1].concerns)...)
	case len(standing) == 1:
		offer(l.where("last", "remaining")&only(max(before, 0)), slight, standing...)
	case slices.Contains(all, l.State.Fight.Acting()) && l.before(name.span) < 0:
		offer(0, slight, l.State.Fight.Acting())
	default:
		for _, id := range all[:min(len(all), mostGuessed)] {
			offer(0, doubtful, id)
		}
	}
	return found
}

// allAround finds the words beside a name that take in the whole family: all of the, both, the three.
func (l *line) allAround(name span, size int) (s span) {
	if size > 1 && l.isExactly(name.end(), "all") {
		s = only(name.end())
	}
	for at := name.first() - 1; at >= 0; at-- {
		isCount := size > 1 && l.tokens[at].amount == strconv.Itoa(size) && (l.tokens[at].isWord || l.isExactly(at-1, "all", "the"))
		switch {
		case isCount || l.isExactly(at, english.All...):
			s |= only(at)
		case !l.isExactly(at, "the", "of", "in", "whole", "entire", "else", "other"):
			return s
		}
	}
	return s
}

// numbersAfter offers each way to read the numbers after a family's name: 2; 1-3; 1, 2 and 4.
func (l *line) numbersAfter(kin *family, from int, offer func(span, cost, ...int64)) {
	var who []int64
	for at := l.skip(from, "number", "no"); at < len(l.tokens); {
		low, ok := l.tokens[at].number()
		if !ok || kin.numbered(low, low) == nil {
			return
		}
		who = append(without(who, kin.numbered(low, low)), kin.numbered(low, low)...)
		offer(run(from, at+1), 0, who...)
		if l.isExactly(at+1, english.Through...) && at+2 < len(l.tokens) && (l.tokens[at+1].glued || l.tokens[at+1].isWord) {
			if high, ok := l.tokens[at+2].number(); ok && high > low && kin.numbered(high, high) != nil {
				who, at = slices.Concat(who, kin.numbered(low+1, high)), at+2
				offer(run(from, at+1), 0, who...)
			}
		}
		if !l.isExactly(at+1, ",", "and") || strings.ContainsAny(l.tokens[at+1].text, "(:.") {
			return
		}
		at = l.skip(at+1, ",", "and")
	}
}

// findCrowds finds the words for a whole side or for everyone, and herself for the first who is named.
func (l *line) findCrowds() {
	everyone, named := l.State.Everyone(), l.inOrder(l.people)
	for at, t := range l.tokens {
		var who []int64
		isWhole := (l.allAround(only(at), 0) != 0 || english.IsSaidOfSubject(t.key) || english.Bands.Has(t.key)) && l.knows(t.key)
		switch {
		case union(l.people, inflected+slight).has(at), t.key == "all" && !l.isAllOfUs(at):
		case l.is(at, english.Everyone...) && !l.is(l.skip(at+1, "the", "of", "in", "else"), slices.Concat(english.Friends, english.Foes)...):
			who = everyone
		case isWhole && l.is(at, english.Friends...):
			who = l.party
		case isWhole && l.is(at, english.Foes...) && l.party != nil:
			who = without(everyone, l.party)
		case l.earlier != nil && named == nil && english.Others.Has(t.key) && len(l.earlier.named) > 0: // the other two
			kin, _ := l.State.Roster.Resolve(strings.TrimRight(l.State.Name(l.earlier.named[0]), "0123456789") + "*")
			if who = without(kin, l.earlier.named); at+1 < len(l.tokens) && l.tokens[at+1].amount == strconv.Itoa(len(who)) && l.tokens[at+1].isWord {
				l.people = append(l.people, l.person(run(at, at+2), 0, who...))
			}
		case l.earlier == nil && l.people == nil && l.isExactly(at, "they", "them", "we", "each"):
			if l.party != nil {
				l.people = append(l.people, l.person(only(at), doubtful+inflected, l.party...))
			}
		case english.Reflexives.Has(t.key) && named != nil && named[0].end() < at && l.isAmongTargets(at):
			who = named[0].who
		}
		if len(who) > 0 {
			l.people = append(l.people, l.person(only(at)|l.allAround(only(at), len(who)), inflected, who...))
		}
	}
}

// isAmongTargets reports whether a word stands where a target would: after "on", or in a list of names.
func (l *line) isAmongTargets(at int) bool {
	return l.isExactly(l.before(only(at)), "on", "and", ",") || union(l.people, doubtful).has(l.skip(at+1, ",", "and"))
}

// isAllOfUs reports whether an all is about characters, as it is not in "all stress" or "after all".
func (l *line) isAllOfUs(at int) bool {
	_, isStat := l.Rules.Schema.Stats.Find(l.tokens[min(at+1, len(l.tokens)-1)].key)
	return !isStat && !l.isExactly(at-1, "after", "thats", "that")
}

// findLists adds the names that stand in a row.
func (l *line) findLists() {
	const most = 80
	singles := slices.Clone(l.people)
	for i := 0; i < len(l.people) && len(l.people) < most; i++ {
		head := l.people[i]
		for _, next := range singles {
			isNext := l.before(next.span) == l.skip(head.end(), ",", "and")-1
			if isNext && len(without(next.who, head.who)) == len(next.who) {
				if next.first() == head.end() {
					next.doubt += light // with nothing between them, one may do it to the other
				}
				l.people = append(l.people, l.person(head.span|next.span, max(head.doubt, next.doubt), slices.Concat(head.who, next.who)...))
			}
		}
	}
}

// findExceptions reads "all but Vex", wherever in the line the but is, and "everyone else" after a clause about someone.
func (l *line) findExceptions() {
	except, others := l.where(english.Except...), l.where(english.Others...)
	for _, crowd := range slices.Clone(l.people) {
		if len(crowd.who) < 2 {
			continue
		}
		add := func(said span, doubt cost, out []int64) {
			if left := without(crowd.who, out); len(left) > 0 && len(left) < len(crowd.who) {
				l.people = append(l.people, l.person(crowd.span|said, max(crowd.doubt, doubt), left...))
			}
		}
		for _, out := range slices.Clone(l.people) {
			but := l.before(out.span)
			if l.isExactly(but, "for") {
				but--
			}
			if but >= crowd.end() && except.has(but) {
				l.required |= only(but)
				add(except&run(max(but-1, 0), out.first())|out.span, out.doubt, out.who)
			}
		}
		if but := l.skip(crowd.end(), ","); except.has(but) && but+1 < len(l.tokens) {
			id, _ := l.State.Roster.Resolve(strings.TrimSuffix(crowd.text, "*") + l.tokens[but+1].amount)
			add(run(but, but+2), 0, id)
		}
		if beside := others & run(max(crowd.first()-3, 0), crowd.end()+1) &^ except; beside != 0 {
			l.required |= beside &^ l.where("remaining")
			if l.earlier != nil {
				add(beside, 0, l.earlier.named)
			}
			if l.is(beside.first(), "remaining") {
				add(beside, 0, without(crowd.who, unless(crowd.who, l.Reader.Defeated)))
			}
		}
	}
}

// roleOf goes by the word before a name, then by that before another's, and then by who comes first.
func (l *line) roleOf(m mention) (found role) {
	for _, other := range l.people {
		switch {
		case other.span&m.span != 0 || other.doubt > doubtful:
		case l.isExactly(l.before(m.span), english.Towards...):
			return doneTo
		case l.isExactly(l.before(m.span), english.Source...):
			return doer
		case len(without(other.who, m.who)) == 0 && other.first() > m.first(): // one of them, named again
		case l.isExactly(l.before(other.span), english.Towards...):
			return doer
		case l.isExactly(l.before(other.span), english.Source...):
			return doneTo
		case other.first() < m.first():
			found = doneTo
		case found == anyRole:
			found = doer
		}
	}
	return found
}
