package command

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
)

// These types were released from this package before lang/roster took over their work, and so stay in it.
type (
	// A Person is a [roster.Person].
	Person roster.Person
	// A Group is a [roster.Group].
	Group roster.Group
	// A Roster is a [roster.Roster] as a Binder takes it.
	Roster struct {
		roster.Roster
		Groups []Group
	}
)

// NewBinder makes a Binder for the characters in a roster.
func NewBinder(schema *formula.Schema, names *roster.Roster) Binder {
	return Binder{Schema: schema, Roster: wrap(names)}
}

func wrap(names *roster.Roster) *Roster {
	r := &Roster{Roster: *names}
	for _, g := range names.Groups {
		r.Groups = append(r.Groups, Group(g))
	}
	return r
}

// NewRoster is [roster.New].
func NewRoster(people []Person, groups []Group) *Roster {
	var plain []roster.Person
	for _, p := range people {
		plain = append(plain, roster.Person(p))
	}
	return wrap(roster.New(plain, nil)).Grouped(groups)
}

// With adds a character.
func (r *Roster) With(id int64, name string) *Roster { return wrap(r.Roster.With(id, name)) }

// Without drops a name. The groups stay as they are.
func (r *Roster) Without(name string) *Roster { return wrap(r.Roster.Without(name)) }

// Grouped replaces the groups.
func (r *Roster) Grouped(groups []Group) *Roster {
	var plain []roster.Group
	for _, g := range groups {
		plain = append(plain, roster.Group(g))
	}
	return wrap(r.Roster.Grouped(plain))
}

// Find looks up a character by its whole name.
func (r *Roster) Find(name string) (*Person, bool) {
	person, found := r.Roster.Find(name)
	return (*Person)(person), found
}

// Spelt is [roster.Spelt].
func Spelt(name string) string { return roster.Spelt(name) }

// Identifier is [roster.Identifier].
func Identifier(name string) string { return roster.Identifier(name) }
