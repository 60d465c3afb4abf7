package state

import (
	"iter"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// A Character holds base values only; what conditions and items make of them is worked out on reading.
type Character struct {
	ID   int64
	Base []formula.Value // by stat
	// The masks follow from the rest and the rules, and are the engine's to keep true. Nearly every reading wants one, so
	// they lie beside Base. On has bit i%64 for each condition i that is held, Modified likewise for each stat that may be
	// modified, and Featured for each feature. Joins has a bit for each place in an action where it bears a step.
	On, Modified, Featured, Joins uint64

	Name       string
	Held       []Held    // in the order in which the conditions are declared
	Items      []Stack   // likewise
	Features   []Feature // likewise
	Initiative Score
	Kept       *Kept
	Improvised

	// Fired is by threshold. Unless some are Overdue, after a change of rules, it says just which tests are true.
	Fired   []bool
	Overdue bool
	// keptFired names those that had fired and that the rules no longer declare, so that none fires twice if they return.
	keptFired []string

	// The rest is the engine's too.

	// PastLimits marks the stats that were stored past limits which the rules have since been given.
	PastLimits uint64
	// Owner identifies the command that made this copy and may still change it.
	Owner *int
	// Unsettled marks a change that the thresholds have not seen yet.
	Unsettled bool
	// Stale has the Bit of each threshold whose test may have changed since it was last looked at.
	Stale uint64
}

// Clone makes a copy that can be changed.
func (c *Character) Clone() *Character { return c.CloneInto(&Character{}) }

// CloneInto is Clone in the memory of a character that nothing refers to any more.
func (c *Character) CloneInto(spare *Character) *Character {
	base, held, items, features, fired := spare.Base, spare.Held, spare.Items, spare.Features, spare.Fired
	*spare = *c
	spare.Base = refill(base, c.Base)
	spare.Held = refill(held, c.Held)
	spare.Items = refill(items, c.Items)
	spare.Features = refill(features, c.Features)
	spare.Fired = refill(fired, c.Fired)
	return spare
}

func refill[T any](memory, entries []T) []T { return append(memory[:0], entries...) }

// Find returns the position in Held of a condition, or -1.
func (c *Character) Find(condition int) int {
	if c.On&Bit(condition) != 0 {
		for i := range c.Held {
			if c.Held[i].Condition == condition {
				return i
			}
		}
	}
	return -1
}

// Detail gives a detail of a condition's first copy, or off if there is none.
func (c *Character) Detail(condition, index int, off formula.Value) formula.Value {
	at := c.Find(condition)
	if at >= 0 {
		return c.Held[at].Details[index]
	}
	return off
}

// Locate returns the position in Held of one copy of a condition, or -1.
func (c *Character) Locate(key HeldKey) int {
	for i := range c.Held {
		if c.Held[i].Key() == key {
			return i
		}
	}
	return -1
}

// Endings yields what each condition and marker is waiting for. c may be nil.
func (c *Character) Endings() iter.Seq[Ending] {
	return func(yield func(Ending) bool) {
		if c == nil {
			return
		}
		for _, h := range c.Held {
			if !yield(h.Ends) {
				return
			}
		}
		for _, marker := range c.Markers {
			if !yield(marker.Ends) {
				return
			}
		}
	}
}

// Bit is the bit of a condition in On, or of a stat in Modified.
func Bit(index int) uint64 { return 1 << (index & 63) }

// Carried gives what a character has of an item, which may be none.
func (c *Character) Carried(item int) Stack {
	for _, stack := range c.Items {
		if stack.Item == item {
			return stack
		}
	}
	return Stack{Item: item}
}

// Carry replaces what a character has of an item.
func (c *Character) Carry(stack Stack) {
	at, found := c.search(stack.Item)
	switch {
	case found && stack.Count == 0:
		c.Items = slices.Delete(c.Items, at, at+1)
	case found:
		c.Items[at] = stack
	case stack.Count != 0:
		c.Items = slices.Insert(c.Items, at, stack)
	}
}

func (c *Character) search(item int) (at int, found bool) {
	return slices.BinarySearchFunc(c.Items, item, func(s Stack, item int) int { return s.Item - item })
}

// A Stack is some of one item.
type Stack struct {
	Item  int
	Count int64
	Worn  bool
}

// A Held is a condition that is on. Its slices are replaced, never changed.
type Held struct {
	Condition int
	Copy      int // tells apart the copies of a condition that stacks separately
	Details   []formula.Value
	// Since is when its timers started. They fire at whole intervals after it, so firing changes nothing here.
	Since int64
	Ends  Ending
	// StoredLevel, if not 0, is a level above what the rules in force allow. It is stored until the level changes.
	StoredLevel int64
	kept        named // details that the rules in force do not declare
}

// A HeldKey finds a copy of a condition again after others have come and gone.
type HeldKey struct{ Condition, Copy int }

// Key identifies the copy.
func (h *Held) Key() HeldKey { return HeldKey{h.Condition, h.Copy} }

// Level is 1 for a condition without levels.
func (h *Held) Level() int64 { return h.Details[formula.DetailLevel].N }

// Label is what this copy was called when it was put on.
func (h *Held) Label() string { return h.Details[formula.DetailLabel].Text() }

// An Ending lists what a condition is waiting for. It ends when the last of them has come, which is how it
// keeps the longer of two durations that cannot be compared in advance.
type Ending struct {
	Never bool      `json:"never,omitzero"`
	At    int64     `json:"at,omitzero"`
	Scene bool      `json:"scene,omitzero"`
	Fight bool      `json:"fight,omitzero"`
	Turns []TurnEnd `json:"turns,omitzero"`
}

// Over reports whether there is nothing left to wait for.
func (e Ending) Over() bool {
	return !e.Never && e.At == 0 && !e.Scene && !e.Fight && len(e.Turns) == 0
}

// Equal reports whether two endings wait for the same things.
func (e Ending) Equal(other Ending) bool {
	return e.Never == other.Never && e.At == other.At && e.Scene == other.Scene && e.Fight == other.Fight && slices.Equal(e.Turns, other.Turns)
}

// Later is the ending that waits for both.
func (e Ending) Later(other Ending) Ending {
	if e.Never || other.Never {
		return Ending{Never: true}
	}
	e.At = max(e.At, other.At)
	e.Scene = e.Scene || other.Scene
	e.Fight = e.Fight || other.Fight
	for _, turn := range other.Turns {
		if !slices.Contains(e.Turns, turn) {
			e.Turns = append(slices.Clip(e.Turns), turn)
		}
	}
	return e
}

// A TurnEnd is the start or the end of someone's next turn. Begun marks that the turn is under way.
type TurnEnd struct {
	Who   int64 `json:"who"`
	End   bool  `json:"end,omitzero"`
	Begun bool  `json:"begun,omitzero"`
}
