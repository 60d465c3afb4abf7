package command

import "github.com/houserule-dev/houserule/lang/roster"

// These names were released from this package, and so stay in it.
type (
	// A Person is [roster.Person].
	Person = roster.Person
	// A Group is [roster.Group].
	Group = roster.Group
	// A Roster is [roster.Roster].
	Roster = roster.Roster
)

// NewRoster is [roster.New].
func NewRoster(people []Person, groups []Group) *Roster { return roster.New(people, groups) }

// Spelt is [roster.Spelt].
func Spelt(name string) string { return roster.Spelt(name) }

// Identifier is [roster.Identifier].
func Identifier(name string) string { return roster.Identifier(name) }
