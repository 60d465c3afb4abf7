// Package formula owns expressions. expr parses them; a Checker types the tree against what a ruleset
// declares; a Compiler turns the typed tree into closures. Whatever touches the game is left to the Compiler's owner.
package formula

import (
	"fmt"
	"math"
	"strconv"

	"github.com/houserule-dev/houserule/lang/words"
)

// Kind is the sort of a single value.
type Kind uint8

// The kinds. Invalid marks what has already been reported, and fits anywhere, so that one mistake gives one
// error. As a wanted type it means that anything will do.
const (
	Invalid Kind = iota
	Number
	Fraction
	Flag
	Text
	Character
	Duration
	Name // a member of a Set
	Nothing
	Effect
	Dice // notation, not yet rolled
)

// Type is the type of an expression. Types are comparable.
type Type struct {
	Kind Kind
	Set  *Set
	List bool
}

// Of is the type of a single value of kind k.
func Of(k Kind) Type { return Type{Kind: k} }

// Is reports whether t is a single value of kind k.
func (t Type) Is(k Kind) bool { return t.Kind == k && !t.List }

// Elem is the type of one entry of the list t.
func (t Type) Elem() Type { return Type{Kind: t.Kind, Set: t.Set} }

// ListOf is the type of a list of t.
func (t Type) ListOf() Type { return Type{Kind: t.Kind, Set: t.Set, List: true} }

// Numeric reports whether t is a whole number or a fraction.
func (t Type) Numeric() bool { return t.Is(Number) || t.Is(Fraction) }

func (t Type) optional() bool { return t.Is(Character) || t.Is(Name) || t.Is(Duration) || t.Is(Dice) }

var nouns = [...]string{Invalid: "value", Number: "whole number", Fraction: "fraction", Flag: "true or false",
	Text: "text", Character: "character", Duration: "duration", Nothing: "nil", Effect: "effect", Dice: "dice"}

// String names the type as a message would: "a whole number", "a list of characters".
func (t Type) String() string {
	noun := nouns[t.Kind]
	if t.Kind == Name {
		noun = words.Spaced(t.Set.Name)
	}
	switch {
	case t.List && t.Kind == Nothing:
		return "an empty list"
	case t.List && t.Kind == Flag:
		return "a list of flags"
	case t.List && t.Kind == Dice:
		return "a list of dice"
	case t.List:
		return "a list of " + noun + "s"
	case t.Kind == Flag || t.Kind == Text || t.Kind == Nothing || t.Kind == Dice:
		return noun
	}
	return words.A(noun)
}

// A Set is a closed list of names: the rows of a table, the words of an option, or a ruleset's stats,
// conditions or items.
type Set struct {
	Name    string
	Members []Member
	Columns []Field
	Ranged  bool
	// Open is set if a value can also be an OwnRow. Defaults then has a cell for each Optional column.
	Open     bool
	Defaults []Value
	index    map[string]int
}

// A Member is one name in a Set, with a cell for each of the set's columns. In a ranged set it covers the
// numbers From to To.
type Member struct {
	Name     string
	Aliases  []string
	Doc      string
	Cells    []Value
	From, To int64
}

// Range words the numbers that the member covers.
func (m Member) Range() string {
	switch {
	case m.From == m.To:
		return strconv.FormatInt(m.From, 10)
	case m.From == math.MinInt64:
		return fmt.Sprintf("up to %d", m.To)
	case m.To == math.MaxInt64:
		return fmt.Sprintf("%d or more", m.From)
	}
	return fmt.Sprintf("%d to %d", m.From, m.To)
}

// A Field is a named, typed place: a column, a parameter or a detail of a condition.
type Field struct {
	Name     string
	Type     Type
	Optional bool
	Among    []int // if set, the only members allowed
	// Needed marks a detail without which a condition cannot be gained.
	Needed bool
	// Fixed marks a number that is never typed as dice, such as a bonus.
	Fixed bool
	// ByName marks a param that has words. A call gives it by name only, so adding one moves no other value.
	ByName bool
}

// Type is the type of the set's members.
func (s *Set) Type() Type { return Type{Kind: Name, Set: s} }

// Add appends a member. If its name or an alias already stands for another, Add returns that spelling, except
// that a name takes over from another's alias.
func (s *Set) Add(m Member) (clash string) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	for _, name := range append([]string{m.Name}, m.Aliases...) {
		key := words.Fold(name)
		if i, taken := s.index[key]; !taken || name == m.Name && i < len(s.Members) && words.Fold(s.Members[i].Name) != key {
			s.index[key] = len(s.Members)
		} else if i != len(s.Members) {
			clash = name
		}
	}
	s.Members = append(s.Members, m)
	return clash
}

// Find looks a member up by its name or an alias, however it is spelt.
func (s *Set) Find(name string) (int, bool) {
	i, ok := s.index[words.Fold(name)]
	return i, ok
}

// Names lists the members, or those among the given ones.
func (s *Set) Names(among ...int) (names []string) {
	for _, i := range among {
		names = append(names, s.Members[i].Name)
	}
	if among == nil {
		for _, m := range s.Members {
			names = append(names, m.Name)
		}
	}
	return names
}

// FieldNames lists the names of fields.
func FieldNames(fields []Field) (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}
