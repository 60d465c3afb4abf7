// Package roster owns the names at a table: which characters and groups there are, who a typed name stands
// for, and how a name must be typed.
package roster

import (
	"fmt"
	"slices"
	"strings"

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
	Coined Coined
}

// New indexes people.
func New(people []Person, groups []Group) *Roster {
	r := &Roster{Groups: groups}
	for _, p := range people {
		r.people = append(r.people, &Person{p.ID, p.Name, words.Fold(p.Name)})
	}
	slices.SortFunc(r.people, func(a, b *Person) int { return strings.Compare(a.key, b.key) })
	return r
}

// Same reports whether two rosters give every name the same meaning. other may be nil.
func (r *Roster) Same(other *Roster) bool {
	return r == other || other != nil && r.Coined.Equal(other.Coined) &&
		slices.EqualFunc(r.people, other.people, func(a, b *Person) bool { return *a == *b }) &&
		slices.EqualFunc(r.Groups, other.Groups, func(a, b Group) bool { return a.Name == b.Name && slices.Equal(a.Members, b.Members) })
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
	return &Roster{slices.Concat(r.people[:at], []*Person{p}, r.people[at:]), r.Groups, r.Coined}
}

// Without drops a name. The groups stay as they are.
func (r *Roster) Without(name string) *Roster {
	at, found := r.search(words.Fold(name))
	if !found {
		return r
	}
	return &Roster{slices.Concat(r.people[:at], r.people[at+1:]), r.Groups, r.Coined}
}

// Grouped replaces the groups.
func (r *Roster) Grouped(groups []Group) *Roster { return &Roster{r.people, groups, r.Coined} }

// Find looks up a character by its whole name.
func (r *Roster) Find(name string) (*Person, bool) {
	at, ok := r.search(words.Fold(name))
	if ok {
		return r.people[at], true
	}
	return nil, false
}

// Group gives the position of a group, or -1.
func (r *Roster) Group(name string) int {
	key := words.Fold(name)
	return slices.IndexFunc(r.Groups, func(g Group) bool { return words.Fold(g.Name) == key })
}

// Members lists those in a group, or gives nil if there is no such group. The caller must not change the list.
func (r *Roster) Members(group string) []int64 {
	at := r.Group(group)
	if at < 0 {
		return nil
	}
	return r.Groups[at].Members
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
	near, found := words.Nearest(name, r.Names())
	if found {
		hint = "; did you mean " + Spelt(near) + "?"
	} else if r.Len() == 0 {
		hint = "; nobody is at the table yet, so start with add NAME"
	}
	return fmt.Errorf("no character named %s%s", words.Clip(name, 60), hint)
}

// Coined lists the names that the GM has made up at a table, as they were first typed. Its slices are replaced,
// never changed.
type Coined struct {
	Markers []string `json:"markers,omitempty"`
	Things  []string `json:"things,omitempty"`
}

// Equal reports whether two tables have made up the same names.
func (c Coined) Equal(other Coined) bool {
	return slices.Equal(c.Markers, other.Markers) && slices.Equal(c.Things, other.Things)
}

// Coining replaces the made-up names.
func (r *Roster) Coining(coined Coined) *Roster {
	next := *r
	next.Coined = coined
	return &next
}

// needsQuotes reports whether a command would read a name as something else.
func needsQuotes(name string) bool {
	const mostWords = 12 // that are tried as one name
	parts := strings.Split(strings.ToLower(name), " ")
	endsIt := func(word string) bool { // as a list goes on, a repeat ends or a negative amount follows
		return word == "and" || word == "&" || word == "until" || len(word) > 1 && word[0] == '-'
	}
	holdsACommand := slices.Contains([]string{"amend", "eval", "expect", "force", "note", "odds", "repeat"}, parts[0]) ||
		len(parts) > 1 && parts[0] == "what" && parts[1] == "if"
	return strings.ContainsAny(name, ",;#") || strings.HasSuffix(name, ".") || slices.ContainsFunc(parts, endsIt) || holdsACommand || len(parts) > mostWords
}

// Spelt is a name as it is typed or listed: in quotes if it could otherwise be read as something else.
func Spelt(name string) string {
	if needsQuotes(name) {
		return `"` + name + `"`
	}
	return name
}

// Identifier is a character's name as an expression spells it.
func Identifier(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(` -'’.,;#()/&!?:+*`, r) {
			return '_'
		}
		return r
	}, name)
}
