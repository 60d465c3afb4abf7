package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/words"
)

// Resolve lists who a name, a group, all, a family (Wolf *) or a range (Wolf 2-4) stands for. Text that is
// none of these stands for nobody, which is no error.
func (r *Roster) Resolve(text string) (ids []int64, err error) {
	if p, ok := r.Find(text); ok {
		return []int64{p.ID}, nil
	}
	if g := r.Group(text); g >= 0 {
		return r.Groups[g].Members, nil
	}
	if strings.EqualFold(text, "all") || strings.EqualFold(text, "everyone") {
		for _, p := range r.people {
			ids = append(ids, p.ID)
		}
		slices.Sort(ids)
		return ids, nil
	}
	if name, ok := strings.CutSuffix(text, "*"); ok {
		if p, ok := r.Find(name); ok {
			ids = append(ids, p.ID)
		}
		for _, member := range r.numbered(name) {
			ids = append(ids, member.id)
		}
		return ids, nil
	}
	return r.inRange(text)
}

var numberRange = words.Pattern(`^(.+) (\d{1,9}) ?[-–—] ?(\d{1,9})$`)

func (r *Roster) inRange(text string) (ids []int64, err error) {
	if !strings.ContainsAny(text, "-–—") {
		return nil, nil
	}
	match := numberRange().FindStringSubmatch(text)
	if match == nil {
		return nil, nil
	}
	family := r.numbered(match[1])
	if family == nil {
		return nil, nil
	}
	from, _ := strconv.ParseInt(match[2], 10, 64)
	to, _ := strconv.ParseInt(match[3], 10, 64)
	for _, member := range family {
		if from <= member.number && member.number <= to {
			ids = append(ids, member.id)
		}
	}
	lowest, highest := family[0].number, family[len(family)-1].number
	if ids == nil || to > highest {
		return nil, fmt.Errorf("%s is not a range at this table; the numbers run from %d to %d", text, lowest, highest)
	}
	return ids, nil
}

// Prefixed lists those whose name starts with text. Part of a number is no prefix: Soldier 1 is never Soldier 10.
// The caller must not change the list.
func (r *Roster) Prefixed(text string) []*Person {
	key := words.Fold(text)
	if key == "" {
		return nil
	}
	people := r.withKeyPrefix(key)
	if !isDigit(key[len(key)-1]) {
		return people
	}
	return slices.DeleteFunc(slices.Clone(people), func(p *Person) bool { return len(p.key) > len(key) && isDigit(p.key[len(key)]) })
}

func (r *Roster) withKeyPrefix(prefix string) []*Person {
	from, _ := r.search(prefix)
	to, _ := r.search(prefix + string(unicode.MaxRune))
	return r.people[from:to]
}

type namesake struct{ number, id int64 }

// numbered lists Soldier 1, Soldier 2 and so on, in order.
func (r *Roster) numbered(name string) (members []namesake) {
	prefix := words.Fold(name) + " "
	for _, p := range r.withKeyPrefix(prefix) {
		number, err := strconv.ParseInt(p.key[len(prefix):], 10, 48)
		if err == nil {
			members = append(members, namesake{number, p.ID})
		}
	}
	slices.SortFunc(members, func(a, b namesake) int { return cmp.Compare(a.number, b.number) })
	return members
}

var numberAfterName = words.Pattern(`^ ?#\d|^ \d+$`)

// HasNamesakes reports whether a character or group has this name with a number after it: Wolf 2 or Wolf #2.
func (r *Roster) HasNamesakes(name string) bool {
	key := words.Fold(name)
	isNamesake := func(other string) bool {
		rest, found := strings.CutPrefix(other, key)
		return found && numberAfterName().MatchString(rest)
	}
	return slices.ContainsFunc(r.withKeyPrefix(key), func(p *Person) bool { return isNamesake(p.key) }) ||
		slices.ContainsFunc(r.Groups, func(g Group) bool { return isNamesake(words.Fold(g.Name)) })
}

// Highest is the highest number in use in a family, or 0.
func (r *Roster) Highest(family string) int64 {
	members := r.numbered(family)
	if members == nil {
		return 0
	}
	return members[len(members)-1].number
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Containing lists those in whose name each word of text starts a word, in the same order: Gal 1 and Soldier 1 are
// both in Galbadian Soldier 1. A number must be whole, and is not enough by itself. If text is whole words of some
// names, only those count.
func (r *Roster) Containing(text string) []*Person {
	typed := strings.FieldsFunc(words.Fold(text), partsWords)
	if !slices.ContainsFunc(typed, func(word string) bool { return !isDigit(word[0]) }) {
		return nil
	}
	var whole, begun []*Person
	for _, p := range r.people {
		switch {
		case slices.ContainsFunc(typed, func(word string) bool { return !strings.Contains(p.key, word) }):
		case p.hasWords(typed, func(word, typed string) bool { return word == typed }):
			whole = append(whole, p)
		case p.hasWords(typed, startsWord):
			begun = append(begun, p)
		}
	}
	if whole != nil {
		return whole
	}
	return begun
}

func partsWords(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,#()"`, r) }

func startsWord(word, typed string) bool {
	rest, starts := strings.CutPrefix(word, typed)
	return starts && (rest == "" || !isDigit(typed[len(typed)-1]))
}

func (p *Person) hasWords(typed []string, fits func(word, typed string) bool) bool {
	for word := range strings.FieldsFuncSeq(p.key, partsWords) {
		if len(typed) > 0 && fits(word, typed[0]) {
			typed = typed[1:]
		}
	}
	return len(typed) == 0
}

// Numbering matches the number that tells namesakes apart.
var Numbering = words.Pattern(`^#?\d+$`)

var familySuffix = words.Pattern(`^(.+?) ?(\*|\d+[-–—]\d+)$`)

// LookUp lists who some text stands for: as a whole, as the start of a name, as parts of one, or as a family.
func (r *Roster) LookUp(text string) (ids []int64, err error) {
	if strings.EqualFold(text, "everybody") {
		text = "all"
	}
	ids, err = r.Resolve(text)
	if ids != nil || err != nil {
		return ids, err
	}
	if match := familySuffix().FindStringSubmatch(text); match != nil {
		return r.Family(match[1], match[2])
	}
	people := r.called(text)
	switch {
	case len(people) == 1:
		return []int64{people[0].ID}, nil
	case len(people) > 1:
		return nil, &AmbiguityError{Text: text, People: people}
	}
	for _, singular := range english.Singulars(words.Fold(text)) {
		ids, err = r.Family(singular, "*")
		if len(ids) > 1 || err != nil {
			return ids, err
		}
	}
	return nil, nil
}

func (r *Roster) called(text string) []*Person {
	if people := r.Prefixed(text); len(people) > 0 {
		return people
	}
	return r.Containing(text)
}

// Family resolves a star or a range after part of a name, which must be that of one family only.
func (r *Roster) Family(part, suffix string) ([]int64, error) {
	ids, err := r.Resolve(part + " " + suffix)
	people := r.called(part)
	if ids != nil || err != nil || len(people) == 0 {
		return ids, err
	}
	name := people[0].FamilyName()
	if slices.ContainsFunc(people, func(p *Person) bool { return p.FamilyName() != name }) {
		return nil, &AmbiguityError{Text: part, People: people}
	}
	return r.Resolve(name + " " + suffix)
}

// FamilyName is a name without its number, folded.
func (p *Person) FamilyName() string {
	key := words.Fold(p.Name)
	if at := strings.LastIndexByte(key, ' '); at > 0 && Numbering().MatchString(key[at+1:]) {
		return key[:at]
	}
	return key
}

// GoesOnAfterComma reports whether a character's or group's name has a comma after this text.
func (r *Roster) GoesOnAfterComma(text string) bool {
	isStart := func(start string) bool { return len(r.Prefixed(start)) > 0 }
	return isStart(text+",") || isStart(text+" ,") || isStart(spacedComma().ReplaceAllString(text, ", ")+",") ||
		slices.ContainsFunc(r.Groups, func(g Group) bool { return strings.Contains(g.Name, ",") })
}

// ResolveLoosely also forgives the spacing of a comma. It gives the text as it was understood.
func (r *Roster) ResolveLoosely(typed string) (text string, ids []int64, err error) {
	ids, err = r.Resolve(typed)
	if ids != nil || err != nil || !strings.Contains(typed, ",") || len(r.Prefixed(typed)) > 0 {
		return typed, ids, err
	}
	text = spacedComma().ReplaceAllString(typed, ", ")
	ids, err = r.Resolve(text)
	return text, ids, err
}

var spacedComma = words.Pattern(`\s*,\s*`)

// An AmbiguityError is worded only if it is reported, as most are passed over for a longer name.
type AmbiguityError struct {
	Text    string
	People  []*Person
	Missing string // the text and the number after it, if that is nobody
}

func (a *AmbiguityError) Error() string {
	var names []string
	for _, p := range slices.SortedFunc(slices.Values(a.People), func(x, y *Person) int { return cmp.Compare(x.ID, y.ID) }) {
		names = append(names, Spelt(p.Name))
	}
	var message strings.Builder
	if a.Missing != "" {
		fmt.Fprintf(&message, "no character named %s, and ", a.Missing)
	}
	fmt.Fprintf(&message, "%s could be %s; type more of the name", a.Text, words.Or(names))
	return message.String()
}
