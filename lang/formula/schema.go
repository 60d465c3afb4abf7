package formula

import (
	"slices"
)

// A Schema is everything that a ruleset declares, as expressions see it.
type Schema struct {
	Stats, Conditions, Items *Set
	Tables                   map[string]*Set
	Options                  map[string]*Node
	Tags                     map[string][]Value // the conditions that carry each tag
	Details                  [][]Field          // for each condition: level, label, then its parameters
	Actions, Choices         map[string]*Signature
	Formulas                 map[string]*Signature
	Events                   []string // the game's own
	Units                    []Unit
	StatSigns                []*Signature // for each stat
	// Families has the stats that are declared per row, by each folded name.
	Families map[string]*Family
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
}

// A Scope is the variables of one block, which share one frame of slots.
type Scope struct {
	Slots int
	// InCondition is set in the hooks of a condition.
	InCondition bool
	visible     []Variable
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
func (s *Scope) Branch() *Scope { return &Scope{s.Slots, s.InCondition, slices.Clone(s.visible)} }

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
		if v.Name == name {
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
