package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// This file asks the roster about a piece of text, wherever in a sentence that stands.

var familySuffix = words.Pattern(`^(.+?) ?(\*|\d+[-–—]\d+)$`)

// lookUp lists who some text stands for: as a whole, as the start of a name, as parts of one, or as a family.
func (r *Roster) lookUp(text string) (ids []int64, err error) {
	if strings.EqualFold(text, "everybody") {
		text = "all"
	}
	ids, err = r.Resolve(text)
	if ids != nil || err != nil {
		return ids, err
	}
	if match := familySuffix().FindStringSubmatch(text); match != nil {
		return r.family(match[1], match[2])
	}
	people := r.called(text)
	switch {
	case len(people) == 1:
		return []int64{people[0].ID}, nil
	case len(people) > 1:
		return nil, &ambiguity{text: text, people: people}
	}
	for _, singular := range stems(words.Fold(text)) {
		ids, err = r.family(singular, "*")
		if len(ids) > 1 || err != nil {
			return ids, err
		}
	}
	return nil, nil
}

func (r *Roster) called(text string) []*roster.Person {
	if people := r.Prefixed(text); len(people) > 0 {
		return people
	}
	return r.Containing(text)
}

// family resolves a star or a range after part of a name, which must be that of one family only.
func (r *Roster) family(part, suffix string) ([]int64, error) {
	ids, err := r.Resolve(part + " " + suffix)
	people := r.called(part)
	if ids != nil || err != nil || len(people) == 0 {
		return ids, err
	}
	name := familyOf(people[0])
	if slices.ContainsFunc(people, func(p *roster.Person) bool { return familyOf(p) != name }) {
		return nil, &ambiguity{text: part, people: people}
	}
	return r.Resolve(name + " " + suffix)
}

// familyOf is a name without its number, folded.
func familyOf(p *roster.Person) string {
	key := words.Fold(p.Name)
	if at := strings.LastIndexByte(key, ' '); at > 0 && numbering().MatchString(key[at+1:]) {
		return key[:at]
	}
	return key
}

// goesOnAfterComma reports whether a character's or group's name has a comma after this text.
func (r *Roster) goesOnAfterComma(text string) bool {
	isStart := func(start string) bool { return len(r.Prefixed(start)) > 0 }
	return isStart(text+",") || isStart(text+" ,") || isStart(spacedComma().ReplaceAllString(text, ", ")+",") ||
		slices.ContainsFunc(r.Groups, func(g Group) bool { return strings.Contains(g.Name, ",") })
}

// resolveLoosely also forgives the spacing of a comma. It gives the text as it was understood.
func (r *Roster) resolveLoosely(typed string) (text string, ids []int64, err error) {
	ids, err = r.Resolve(typed)
	if ids != nil || err != nil || !strings.Contains(typed, ",") || len(r.Prefixed(typed)) > 0 {
		return typed, ids, err
	}
	text = spacedComma().ReplaceAllString(typed, ", ")
	ids, err = r.Resolve(text)
	return text, ids, err
}

var spacedComma = words.Pattern(`\s*,\s*`)

// An ambiguity is worded only if it is reported, as most are passed over for a longer name.
type ambiguity struct {
	text    string
	people  []*roster.Person
	missing string // the text and the number after it, if that is nobody
}

func (a *ambiguity) Error() string {
	var names []string
	for _, p := range slices.SortedFunc(slices.Values(a.people), func(x, y *roster.Person) int { return cmp.Compare(x.ID, y.ID) }) {
		names = append(names, roster.Spelt(p.Name))
	}
	var message strings.Builder
	if a.missing != "" {
		fmt.Fprintf(&message, "no character named %s, and ", a.missing)
	}
	fmt.Fprintf(&message, "%s could be %s; type more of the name", a.text, words.Or(names))
	return message.String()
}
