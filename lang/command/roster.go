package command

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Person is a character's name and id.
type Person struct {
	ID   int64
	Name string
	key  string
}

// A Group is a name for several characters.
type Group struct {
	Name    string  `json:"name"`
	Members []int64 `json:"members"`
}

// A Roster is the names that WHO can stand for. It is immutable: a change makes a new one.
type Roster struct {
	people []*Person // sorted by key
	Groups []Group
}

// NewRoster indexes people.
func NewRoster(people []Person, groups []Group) *Roster {
	r := &Roster{Groups: groups}
	for _, p := range people {
		r.people = append(r.people, &Person{p.ID, p.Name, words.Fold(p.Name)})
	}
	slices.SortFunc(r.people, func(a, b *Person) int { return strings.Compare(a.key, b.key) })
	return r
}

// Len counts the characters.
func (r *Roster) Len() int { return len(r.people) }

func (r *Roster) search(key string) (int, bool) {
	return slices.BinarySearchFunc(r.people, key, func(p *Person, key string) int { return strings.Compare(p.key, key) })
}

// With adds a character.
func (r *Roster) With(id int64, name string) *Roster {
	p := &Person{id, name, words.Fold(name)}
	at, _ := r.search(p.key)
	return &Roster{slices.Concat(r.people[:at], []*Person{p}, r.people[at:]), r.Groups}
}

// Without drops a name. The groups stay as they are.
func (r *Roster) Without(name string) *Roster {
	at, found := r.search(words.Fold(name))
	if !found {
		return r
	}
	return &Roster{slices.Concat(r.people[:at], r.people[at+1:]), r.Groups}
}

// Grouped replaces the groups.
func (r *Roster) Grouped(groups []Group) *Roster { return &Roster{r.people, groups} }

// Find looks up a character by its whole name.
func (r *Roster) Find(name string) (*Person, bool) {
	if at, ok := r.search(words.Fold(name)); ok {
		return r.people[at], true
	}
	return nil, false
}

// Group gives the position of a group, or -1.
func (r *Roster) Group(name string) int {
	key := words.Fold(name)
	return slices.IndexFunc(r.Groups, func(g Group) bool { return words.Fold(g.Name) == key })
}

// Names lists the characters and the groups.
func (r *Roster) Names() (names []string) {
	for _, p := range r.people {
		names = append(names, p.Name)
	}
	for _, g := range r.Groups {
		names = append(names, g.Name)
	}
	return names
}

// Missing is the error for a name that stands for nobody.
func (r *Roster) Missing(name string) error {
	hint := "; show lists everyone"
	if near, ok := words.Nearest(name, r.Names()); ok {
		hint = "; did you mean " + near + "?"
	} else if r.Len() == 0 {
		hint = "; nobody is at the table yet, so start with add NAME"
	}
	return fmt.Errorf("no character named %s%s", words.Clip(name, 60), hint)
}

func (r *Roster) starting(prefix string) []*Person {
	from, _ := r.search(prefix)
	to, _ := r.search(prefix + string(unicode.MaxRune))
	return r.people[from:to]
}

type numbered struct{ number, id int64 }

// family lists Soldier 1, Soldier 2 and so on, in order.
func (r *Roster) family(name string) (members []numbered) {
	prefix := words.Fold(name) + " "
	for _, p := range r.starting(prefix) {
		if n, err := strconv.ParseInt(p.key[len(prefix):], 10, 48); err == nil {
			members = append(members, numbered{n, p.ID})
		}
	}
	slices.SortFunc(members, func(a, b numbered) int { return cmp.Compare(a.number, b.number) })
	return members
}

// Highest is the highest number in use in a family, or 0.
func (r *Roster) Highest(family string) int64 {
	if members := r.family(family); members != nil {
		return members[len(members)-1].number
	}
	return 0
}

var numberRange = regexp.MustCompile(`^(.+) (\d{1,9}) ?[-–—] ?(\d{1,9})$`)

// exact resolves everything but a prefix: a name, a group, all, a family or a range.
func (r *Roster) exact(text string) (ids []int64, err error) {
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
		for _, member := range r.family(name) {
			ids = append(ids, member.id)
		}
		return ids, nil
	}
	if !strings.ContainsAny(text, "-–—") {
		return nil, nil
	}
	if m := numberRange.FindStringSubmatch(text); m != nil {
		from, _ := strconv.ParseInt(m[2], 10, 64)
		to, _ := strconv.ParseInt(m[3], 10, 64)
		family := r.family(m[1])
		for _, member := range family {
			if from <= member.number && member.number <= to {
				ids = append(ids, member.id)
			}
		}
		if family != nil && (ids == nil || to > family[len(family)-1].number) {
			return nil, fmt.Errorf("%s is not a range at this table; the numbers run from %d to %d", text, family[0].number, family[len(family)-1].number)
		}
	}
	return ids, nil
}

// prefixed lists those whose name starts with text. Part of a number is no prefix: Soldier 1 is never Soldier 10.
func (r *Roster) prefixed(text string) (people []*Person) {
	key := words.Fold(text)
	if key == "" {
		return nil
	}
	people = r.starting(key)
	if isDigit(key[len(key)-1]) {
		people = slices.DeleteFunc(slices.Clone(people), func(p *Person) bool { return len(p.key) > len(key) && isDigit(p.key[len(key)]) })
	}
	return people
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
