// Package formula owns expressions. expr parses them; a Checker types the tree against what a ruleset
// declares; an Evaluator walks the typed tree. Whatever touches the game is left to the Evaluator's Host.
package formula

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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

// Optional reports whether a value of the type can be nobody or nil.
func (t Type) Optional() bool { return t.Is(Character) || t.Is(Name) || t.Is(Duration) || t.Is(Dice) }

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

// NameOf gives the name of a member that is not nil.
func (s *Set) NameOf(member Value) string {
	if member.IsOwnRow() {
		return member.Text()
	}
	return s.Members[member.Index()].Name
}

// CellsOf gives the cells of a member that is not nil.
func (s *Set) CellsOf(member Value) []Value {
	if member.IsOwnRow() {
		return member.List()
	}
	return s.Members[member.Index()].Cells
}

// Values lists the members as values.
func (s *Set) Values() []Value {
	values := make([]Value, len(s.Members))
	for i := range values {
		values[i] = Nth(i)
	}
	return values
}

// FieldNames lists the names of fields.
func FieldNames(fields []Field) (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}

// A Schema is everything that a ruleset declares, as expressions see it.
type Schema struct {
	// ReadsTurn is set if a rule reads whose turn it is, and ReadsRound if one reads the number of the round.
	ReadsTurn, ReadsRound bool

	Stats, Conditions, Items *Set
	Tables                   map[string]*Set
	Options                  map[string]*Node
	Tags, ItemTags           map[string][]Value // the conditions, and the items, that carry each tag
	Details                  [][]Field          // for each condition: level, label, then its parameters
	Actions, Choices         map[string]*Signature
	Formulas                 map[string]*Signature
	Events                   []string // the game's own
	Units                    []Unit
	// DiceStats has the members of Stats, as the type of a name for a stat that holds dice.
	DiceStats *Set
	StatSigns []*Signature // for each stat
	// Features has those that are declared, and then the names that templates give to their own copies. FeatureLike has,
	// for each member, the feature that it is or is a copy of, or -1 if templates disagree.
	Features       *Set
	FeatureLike    []int
	FeatureDetails [][]Field // for each that is declared: uses_left, uses, then its parameters
	// Families has the stats that are declared per row, by each folded name.
	Families map[string]*Family
}

// NamesStats reports whether the members of a set are the stats.
func (s *Schema) NamesStats(set *Set) bool {
	return set != nil && (set == s.Stats || set == s.DiceStats)
}

// The first two details of every condition.
const (
	DetailLevel = iota
	DetailLabel
	OwnDetails
)

// A Signature is what a caller needs to know about a stat, formula, action or choice.
type Signature struct {
	Index   int
	Params  []Field
	Result  Type
	Derived bool
	Shared  bool
	// ByHand marks a number on a character's sheet that the GM keeps: no rule changes it, or it is marked manual.
	ByHand bool
	// Infer, if set, works out Result on first use, so that declarations can stand in any order.
	Infer func()
}

// Type is the type of the result.
func (s *Signature) Type() Type {
	if s.Infer != nil {
		s.Infer()
	}
	return s.Result
}

// InOrder lists the params that a call can give without their names.
func (s *Signature) InOrder() []Field {
	return slices.DeleteFunc(slices.Clone(s.Params), func(param Field) bool { return param.ByName })
}

// Usage tells how to call what has the signature.
func (s *Signature) Usage(name string) string {
	return name + "(" + strings.Join(FieldNames(s.InOrder()), ", ") + ")"
}

// unsettled reports whether the type is still to be worked out from an expression. A table can name such a stat
// before all that the expression needs has been declared, so the table must not be what asks.
func (s *Signature) unsettled() bool { return s.Derived && s.Infer != nil }

// A Variable is a name in scope.
type Variable struct {
	Name     string
	Type     Type
	Slot     int
	Settable bool
	// Declared is where a let within an expression names the variable.
	Declared Span
	caption  *Node
	// alias is another name that finds it, and forbidden says why its name cannot be read.
	alias, forbidden string
}

// A Scope is the variables of one block, which share one frame of slots.
type Scope struct {
	Slots int
	// InCondition is set in the hooks of a condition, and InUnasked in the test that answers an offer.
	InCondition, InUnasked bool
	visible                []Variable
}

// Declare adds a variable in a new slot.
func (s *Scope) Declare(name string, t Type, settable bool) Variable {
	return s.declare(Variable{Name: name, Type: t, Settable: settable})
}

func (s *Scope) declare(v Variable) Variable {
	v.Slot = s.Slots
	s.Slots++
	s.visible = append(s.visible, v)
	return v
}

// Branch gives a scope that starts with the same variables and goes its own way.
func (s *Scope) Branch() *Scope {
	return &Scope{s.Slots, s.InCondition, s.InUnasked, slices.Clone(s.visible)}
}

// Alias lets a name find a variable that has been declared.
func (s *Scope) Alias(name string, v Variable) {
	v.alias = name
	s.visible = append(s.visible, v)
}

// Forbid makes it an error to read a name.
func (s *Scope) Forbid(name, why string) {
	s.visible = append(s.visible, Variable{Name: name, Settable: true, alias: name, forbidden: why})
}

// Variables lists the variables, outermost first.
func (s *Scope) Variables() []Variable {
	return slices.DeleteFunc(slices.Clone(s.visible), func(v Variable) bool { return v.alias != "" })
}

// Reserve adds a slot that no expression can name.
func (s *Scope) Reserve() int {
	s.Slots++
	return s.Slots - 1
}

// Caption gives the variable in a slot the text that follows its value when arithmetic is shown.
func (s *Scope) Caption(slot int, text *Node) {
	s.visible[slices.IndexFunc(s.visible, func(v Variable) bool { return v.Slot == slot })].caption = text
}

// Forget ends the visibility of the latest variable.
func (s *Scope) Forget() {
	s.visible = slices.Clip(s.visible[:len(s.visible)-1]) // an Info may still hold the longer list
}

// Find returns the innermost variable of that name.
func (s *Scope) Find(name string) (Variable, bool) {
	for _, v := range slices.Backward(s.visible) {
		if cmp.Or(v.alias, v.Name) == name {
			return v, true
		}
	}
	return Variable{}, false
}

// Node reads the variable.
func (v Variable) Node(at Span) *Node {
	return &Node{Op: OpVar, Type: v.Type, Index: v.Slot, Name: v.Name, At: at, Caption: v.caption}
}

var reserved = []string{"and", "or", "not", "in", "let", "if", "else", "matches", "contains", "startsWith", "endsWith",
	"true", "false", "nil", "null"}

// Reserved reports whether name is a keyword of the expression language.
func Reserved(name string) bool { return slices.Contains(reserved, name) }
