package model

import "github.com/houserule-dev/houserule/lang/formula"

// Borne is what conditions and features have in common: a character bears a copy, which has details of its own.
type Borne struct {
	Params    []*Param
	Details   []formula.Value // the defaults
	Hidden    bool
	Modifiers []*Modifier
	// On lists the on and every blocks, and Timers only the latter.
	On, Timers []*Hook
}

// A Feature is something that a character can do, or has for good. Every frame in it holds self and then its details.
// Its Body is what using it does, and has the target at TargetSlot and the list of all targets after that.
type Feature struct {
	*About
	Borne
	Body
	// Uses is how many uses it has, or nil if there is no limit. Cost is how many it takes to use it, or nil for one.
	Uses, Cost *Formula
	RestoredBy []Event
	// Reads words its params for a sheet. It may be nil.
	Reads      *Formula
	Targets    int64
	TargetSlot int
	// SpendsItself is set if one of its hooks or steps spends its uses.
	SpendsItself bool
}

// ReadsTarget reports whether it matters whom the feature is used on.
func (f *Feature) ReadsTarget() bool {
	all := &formula.Node{Args: []*formula.Node{f.When}}
	for _, rule := range f.Rules {
		all.Args = append(all.Args, rule.Each, rule.When, rule.Do)
	}
	for n := range all.All() {
		if n.Op == formula.OpVar && (n.Index == f.TargetSlot || n.Index == f.TargetSlot+1) {
			return true
		}
	}
	return false
}

// A Grant is a feature that a template gives, if When is nil or true.
type Grant struct {
	Feature int
	// Name and Label are those of a copy that has its own.
	Name, Label string
	When        *formula.Node
	Details     []Entry
}

// A Gate is what stands between a block's when and its rules. Any part may be nil.
type Gate struct {
	// Spends is how many of its feature's uses the block takes.
	Spends *formula.Node
	// Offer is the question that self is asked, and Unasked the answer when nobody is there.
	Offer, Unasked *formula.Node
}

// An OwnerKind is a kind of thing that a character can bear.
type OwnerKind uint8

// The things that can hold a during.
const (
	OfFeature OwnerKind = iota
	OfCondition
	OfItem
)

// A During is a step that joins an action for the bearers of the feature, condition or item at Owner. Its frame starts
// as the action's, and goes on with self, at SelfSlot, and the owner's details.
type During struct {
	*About
	Body
	OwnerKind OwnerKind
	Owner     int
	// Before is the position of the action's rule that it comes before, or the number of rules if it comes last.
	Before int
	// As is the slot of the character who must be the bearer, or -1 if anyone can be.
	As       int
	SelfSlot int
	Once     bool
}
