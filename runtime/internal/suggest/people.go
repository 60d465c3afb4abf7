package suggest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A family is those who share a name but for a number or a letter. Most are one character, and a group is one too.
type family struct {
	name  string
	stems []string
	all   []int64
	// tagged has each of them by their number or letter, which may be "".
	tagged map[string][]int64
}

var tagOfName = words.Pattern(`^(.*\S)(?:[ #]+(\d+|[A-Z]))$|^(\D*[^\d #])(\d+)$`)

// addRelative learns a character's name or a group's, and gives its number or letter.
func (v *vocabulary) addRelative(name string, who []int64) (tag string) {
	if parts := tagOfName().FindStringSubmatch(name); parts != nil {
		name, tag = parts[1]+parts[3], strings.ToLower(parts[2]+parts[4])
	}
	at := slices.IndexFunc(v.families, func(f *family) bool { return f.name == name })
	if at < 0 {
		at = len(v.families)
		v.families = append(v.families, &family{name: name, stems: stemsOf(keysOf(name)), tagged: map[string][]int64{}})
		v.add(nameWord, where(keysOf(name), func(key string) bool {
			return !english.Little.Has(key) && !english.Numeral.Has(key) || key == words.Fold(name)
		})...)
	}
	v.families[at].all, v.families[at].tagged[tag] = append(v.families[at].all, who...), who
	return tag
}

func (f *family) isNumbered() bool { return len(f.tagged) > 1 || f.tagged[""] == nil }

// familyAt reads a name without its number from the start of some tokens: all of it, some of its words, or before a number,
// some of its letters. It gives a chunk with no tokens if there is none.
func (l *line) familyAt(tokens []*token) *chunk {
	best, bestScore := &chunk{}, 0
	for _, kin := range l.families {
		size := 0
		for _, stem := range kin.stems {
			if size < len(tokens) && tokens[size].stem == stem {
				size++
			}
		}
		score, key := 4*size, tokens[0].key
		switch {
		case size == len(kin.stems):
			score += 2
		case size == 1 && l.standingOf(key) != nameWord:
			continue
		case size == 0 && kin.isShortFor(tokens) && (tokens[1].isGlued || len(key) > 2 && !english.Little.Has(key) || l.standingOf(key) == unknownWord):
			size, score = 1, 1
		}
		if size > 0 && size < len(tokens) && kin.tagged[tokens[size].key] != nil {
			score++
		}
		if score > bestScore {
			best, bestScore = &chunk{tokens: tokens[:size], family: kin, who: kin.all, isVague: kin.isNumbered()}, score
		} else if score == bestScore && score > 0 {
			best.who, best.isVague, best.family = slices.Concat(best.who, kin.all), true, nil
		}
	}
	return best
}

// isShortFor reports whether some tokens start with a few letters of the family's name, and then a number of it.
func (f *family) isShortFor(tokens []*token) bool {
	typed := strings.ToLower(tokens[0].text)
	isPart := func(stem string) bool {
		isEnd := len(typed) > 3 && strings.HasSuffix(stem, tokens[0].stem)
		isInitials := len(typed) < 3 && stem[0] == typed[0] && holdsInOrder(strings.Join(f.stems, ""), typed)
		return strings.HasPrefix(stem, typed) || isEnd || isInitials
	}
	hasTag := len(tokens) > 1 && (tokens[1].amount != "" || tokens[1].isGlued) && f.tagged[cmp.Or(tokens[1].amount, tokens[1].key)] != nil
	return tokens[0].isWord && hasTag && slices.ContainsFunc(f.stems, isPart)
}

// findRelatives settles which of a family are meant, by the words around its name.
func (l *line) findRelatives(c *chunk) {
	kin, name := c.family, c.tokens[len(c.tokens)-1]
	if start, isAll := l.allBefore(c, len(c.who)); kin == nil && c.isVague && (isAll || name.isPlural()) { // Red Blob and Blue Blob
		c.isVague, c.isCrowd = false, true
		l.absorb(c, start, c)
	}
	if kin == nil || !kin.isNumbered() {
		return
	}
	who, last := l.tagsAfter(c)
	isPlural := name.isPlural() && (name.stem != name.key || name.isGuess)
	start, isAll := l.allBefore(c, len(kin.all))
	isCounted := isAmount(c.prev) && (c.prev.prev == none || c.prev.prev.isLittle()) && !c.prev.prev.is(english.Towards)
	switch nth := kin.tagged[strconv.FormatInt(c.prev.rank, 10)]; {
	case nth != nil:
		who, start = nth, c.prev
	case c.prev.rank > 0, c.prev.is(english.VagueCount), isCounted && isPlural && !isAll:
		return // they are newcomers
	case who != nil && (!isPlural || len(who) > 1 || strings.Contains(l.typed(c, last), "[")):
		start = c
	case isAll || isPlural:
		who, last, c.isCrowd = kin.all, c, true
	default:
		who, start = l.likeliestRelative(c)
	}
	if who != nil {
		c.who, c.isVague = who, start.is(english.Other) && !c.isCrowd && len(who) > 1
		l.absorb(c, start, last)
	}
}

// likeliestRelative is who a family's name means with no number, or nil. start is the first chunk that says so.
func (l *line) likeliestRelative(c *chunk) (who []int64, start *chunk) {
	marked := without(c.family.all, without(c.family.all, l.holders(c.prev.in(l.Rules.Schema.Conditions)))) // the sleeping orc
	switch kin, acting := c.family, l.State.Fight.Acting(); {
	case kin.tagged[""] != nil:
		return kin.tagged[""], c
	case c.prev.is(english.Other) && len(l.Log) > 0:
		return where(kin.all, func(id int64) bool { return !l.Log[len(l.Log)-1].concerns(id) }), c.prev
	case len(marked) == 1:
		return marked, c.prev
	case len(l.standing(kin.all)) == 1:
		return l.standing(kin.all), c
	case slices.Contains(kin.all, acting) && c.before() == none:
		return []int64{acting}, c
	}
	return nil, c
}

// findLetter reads the B of "B wakes up", if only one character has that letter. In "5 to B" it may be Bo as well.
func (l *line) findLetter(c *chunk) {
	letter := c.tokens[0]
	lettered := where(l.families, func(f *family) bool { return len(letter.key) == 1 && letter.isWord && f.tagged[letter.key] != nil })
	isSubject := c.next.is(english.Conjunction) || c.next.is(english.Verb) && c.next.tokens[0].isPlural()
	isArticle := letter.key == "a" && !isSubject && (!letter.isCapitalised() || c.at == 0 && c.next.amount == "")
	if len(lettered) == 1 && len(c.tokens) == 1 && c.who == nil && !isArticle && !letter.isGlued {
		c.who, c.family, c.classes, c.meanings = lettered[0].tagged[letter.key], lettered[0], nil, nil
		if others := l.State.Roster.Prefixed(letter.key); len(others) == 1 && others[0].ID != c.who[0] && c.prev.is(english.Towards) && c.next == none {
			c.who, c.family, c.isVague = []int64{c.who[0], others[0].ID}, nil, true
		}
	}
}

// findBareTags reads "2 and 4 saved", after a clause that has named their family.
func (l *line) findBareTags(c *chunk) {
	named := first(l.chunks[:c.at], func(other *chunk) bool { return other.family != nil && other.isCrowd })
	if named == none || !c.prev.says(",", "but", "only", "number") || c.amount == "" {
		return
	}
	who, last := l.tagsAfter(&chunk{family: named.family, next: c})
	if who != nil && last.next.is(english.Saving, english.Failing, english.Receiving) {
		c.who, c.amount = who, ""
		l.absorb(c, c, last)
	}
}

func (l *line) standing(who []int64) []int64 {
	return where(who, func(id int64) bool { return !l.Reader.Defeated(id) })
}

// tagsAfter reads the numbers after a family's name: 2; 1-3; 1, 2 and 4.
func (l *line) tagsAfter(name *chunk) (who []int64, last *chunk) {
	tagged := func(c *chunk) []int64 {
		if c.amount == "" && len(c.tokens[0].key) == 1 {
			return name.family.tagged[c.tokens[0].key]
		}
		return name.family.tagged[c.amount+c.duration+"."[:min(1, len(c.tokens)-1)]]
	}
	c, last := name.next, name
	if c.says("number", "no") {
		c = c.next
	}
	var pending []int64
	for link := none; c != none && c.amount+c.tokens[0].key != "" && (c.amount != "" || len(c.tokens[0].key) == 1) && tagged(c) != nil; link, c = c.next, c.next.next {
		isCounted := link != none && (c.next.meanings != nil && !c.next.isIn(l.Rules.Schema.Conditions) && !c.next.is(english.Verb) || c.next.says("to", "damage", "on", "from"))
		if isCounted || link != none && !link.says(",", "and", "-", "through", "to") {
			break
		}
		pending = append(pending, tagged(c)...)
		low, _ := link.prev.number()
		for high, _ := c.number(); link.says("-", "through", "to") && low+1 < high; low++ {
			pending = append(pending, name.family.tagged[strconv.FormatInt(low+1, 10)]...)
		}
		if !link.says(",") || c.tokens[0].isGlued && link.tokens[0].text == "," { // after a comma, a number is one of them only if the list goes on
			who, pending, last = append(who, without(pending, who)...), nil, c
		}
	}
	slices.Sort(who)
	return who, last
}

// allBefore finds the words before a name that take in so many: all of the, both, the three.
func (l *line) allBefore(name *chunk, count int) (start *chunk, isAll bool) {
	start = name
	for c := name.prev; ; c = c.prev {
		isCount := count > 1 && c.amount == strconv.Itoa(count) && (c.prev.is(english.Every) || c.prev.says("the"))
		switch {
		case isCount || c.is(english.Every) && c.who == nil:
			start, isAll = c, true
		case !c.says("the", "of", "in", "whole", "entire", "on", "our"):
			return start, isAll
		}
	}
}

// findCrowd finds the words for a whole side or for everyone, and for one whom a row on their sheet singles out.
func (l *line) findCrowd(c *chunk) {
	everyone := l.State.Everyone()
	switch named := first(l.chunks[:c.at], isPeople); {
	case c.who != nil, c.prev.says("new"):
		return
	case c.is(english.Friends):
		c.who = l.party
	case c.is(english.Foes) && l.party != nil && !c.prev.says("a", "wandering"):
		c.who = without(everyone, l.party)
		if fighting := without(l.State.Fight.Fighters(), l.party); fighting != nil {
			c.who = slices.Sorted(slices.Values(fighting))
		}
	case c.is(english.Everyone) && c.next.is(english.Other) && c.next.after().is(english.Friends):
	case c.is(english.Everyone) && !c.after().is(english.Friends, english.Foes) && (!c.says("all") || l.isAllOfUs(c)):
		c.who = everyone
	case c.is(english.Reflexive) && named != none && (c.prev.says("on", "and", ",") || c.next.who != nil):
		c.who = named.who
		return
	case c.prev.says("the") && c.meanings != nil && !c.isLittle():
		c.who = l.describedBy(c)
		if c.who != nil {
			c.meanings = nil
		}
		return
	}
	if c.who != nil {
		start, _ := l.allBefore(c, len(c.who))
		isEveryone := c.is(english.Everyone)
		l.absorb(c, start, c)
		if c.isCrowd = true; isEveryone {
			c.classes = []english.Class{english.Everyone}
		}
	}
}

// isAllOfUs reports whether an all is about characters, as it is not in "all stress" or "all miss".
func (l *line) isAllOfUs(all *chunk) bool {
	isAlone := all.next == none || all.next.is(english.Except, english.Receiving, english.Healing, english.Conjunction) || all.next.amount != "" && all.next.next.isLittle()
	return isAlone && !l.has(func(c *chunk) bool { return isPeople(c) && c.at < all.at }) || all.prev.is(english.Towards) && all.next.meanings == nil && (all.next.amount == "" || all.next.next.who == nil)
}

// describedBy is the one character who has a row as the value of a stat, or nil.
func (l *line) describedBy(row *chunk) []int64 {
	who := where(l.State.Everyone(), func(id int64) bool {
		return slices.ContainsFunc(l.Reader.Program().StatsOf(id), func(i int) bool {
			t := l.Rules.Stats[i].Type
			return t.Is(formula.Name) && t.Set != l.Rules.Schema.Conditions && row.isIn(t.Set) && l.State.Character(id).Base[i] == formula.Nth(row.in(t.Set).index)
		})
	})
	if len(who) != 1 {
		return nil
	}
	return who
}

// isStranger reports whether a chunk may be someone whom the table does not know by that word: the snake, the dwarf.
func isStranger(c *chunk) bool { return c.isUnknown() && c.prev.says("the") }

// findList joins the names that stand in a row. The last may be the subject of another clause instead.
func (l *line) findList(c *chunk) {
	if !isPeople(c) {
		return
	}
	isObject := c.before() != none && !c.before().is(english.Conjunction, english.Except, english.Every) && !c.before().isLittle() || c.before().is(english.Towards)
	hasAmount := slices.ContainsFunc(l.chunks[:c.at], func(other *chunk) bool { return isAmount(other) && other.segment == c.segment })
	who, count, last, listed := c.who, 1, c, c.who
	for at := c; ; count++ {
		next, isLinked := at.next, false
		for ; next.says(",", "and", "+", "the"); next = next.next {
			isLinked = isLinked || next.says("and", "+") || next.tokens[0].text == "/"
		}
		startsClause := isObject && (next.next.is(english.Verb) && !next.next.is(english.Open) || hasAmount && next.next.amount != "")
		startsClause = startsClause || at.before().says("and") && at != c && !isLinked // the list has had its last name
		if !isPeople(next) || startsClause || len(without(next.who, who)) < len(next.who) {
			break
		}
		at, who = next, slices.Concat(who, next.who)
		if isLinked || count > 1 || next.family != nil && next.family == c.family && next.prev == c {
			last, listed = next, who
		}
	}
	if last != c {
		c.who, c.family = listed, nil
		l.absorb(c, c, last)
	}
}

// findException reads "all but Ana" and "everyone still standing", wherever in the line the exception is.
func (l *line) findException(c *chunk) {
	crowd := none
	for _, other := range l.chunks[:c.at] {
		if other.isCrowd {
			crowd = other
		}
	}
	out := c.next
	if out.says("the") {
		out = out.next
	}
	who := out.who
	switch {
	case c.is(english.Standing) && (c.prev.isCrowd || c.next.isCrowd):
		crowd = first([]*chunk{c.prev, c.next}, func(c *chunk) bool { return c.isCrowd })
		crowd.who, c.classes = l.standing(crowd.who), []english.Class{english.Little}
		return
	case !c.is(english.Except) || crowd == none:
		return
	case crowd.family != nil && out.who == nil && out.tokens[0].key != "":
		who = crowd.family.tagged[out.tokens[0].key]
	}
	left := without(crowd.who, who)
	isOwnClause := c.says("but") && c.prev != crowd && out.next.is(english.Verb)
	if who != nil && !out.isVague && left != nil && !isOwnClause {
		crowd.who, crowd.classes = left, append(crowd.classes, english.Except)
		l.absorb(c, c, out)
		c.classes, c.excepted = []english.Class{english.Little}, who
		l.link()
	}
}

// holders lists those who have a condition, an item or a feature.
func (v *vocabulary) holders(m meaning) []int64 {
	schema := v.Rules.Schema
	if m.set != schema.Conditions && m.set != schema.Items && m.set != schema.Features || m.set == nil {
		return nil
	}
	return where(v.State.Everyone(), func(id int64) bool { return v.countOf(id, m) > 0 })
}

// countOf is how many of an item a character has, or 1 for a condition or a feature that they have.
func (v *vocabulary) countOf(id int64, m meaning) int64 {
	c, schema := v.State.Character(id), v.Rules.Schema
	switch {
	case m.set == schema.Features:
		return formula.Bool(c.FindFeature(m.index) >= 0).N
	case m.set == schema.Conditions && m.index >= 0:
		return formula.Bool(c.Find(m.index) >= 0).N
	case m.set == schema.Conditions:
		return formula.Bool(slices.ContainsFunc(c.Markers, func(marker state.Marker) bool { return roster.Spelt(marker.Name) == m.text })).N
	case m.index >= 0:
		return c.Carried(m.index).Count
	}
	for _, thing := range c.Things {
		if roster.Spelt(thing.Name) == m.text {
			return thing.Count
		}
	}
	return 0
}

// spell names some characters as shortly as a command allows.
func (v *vocabulary) spell(who []int64) string {
	isSame := func(others []int64) bool {
		return len(who) > 1 && len(who) == len(others) && without(who, others) == nil
	}
	var names []string
	for rest := who; len(rest) > 0; {
		name, size := v.spellRun(rest)
		names, rest = append(names, name), rest[size:]
	}
	switch last := len(names) - 1; {
	case v.State.Roster.Group(view.Party) >= 0 && isSame(v.party):
		return view.Party
	case isSame(v.State.Everyone()):
		return "everyone"
	case last > 0:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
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
