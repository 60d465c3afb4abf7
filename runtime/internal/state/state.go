// Package state owns the game state: one plain value that is cheap to copy, and its encoding.
//
// Copies share everything, so nothing reachable from a State is changed in place, except for a Character that
// the engine has cloned during the current command.
package state

import (
	"encoding/json"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// State is everything at the table but the dice and the log.
type State struct {
	// Characters is indexed by id. Ids start at 1 and are never used again; a removed character is nil.
	Characters []*Character
	Roster     *command.Roster
	// Clock is game time in milliseconds. Rounds end at whole rounds after RoundsFrom.
	Clock, RoundsFrom int64
	Fight             Fight
	Questions         []Question
	// KeptQuestions are those whose choice the rules no longer declare.
	KeptQuestions []json.RawMessage
}

// New is an empty table.
func New() State { return State{Characters: []*Character{nil}, Roster: &command.Roster{}} }

// Character returns the character with that id, or nil.
func (s *State) Character(id int64) *Character {
	if uint64(id) < uint64(len(s.Characters)) { //nolint:gosec // a negative id is meant to fail the test
		return s.Characters[id]
	}
	return nil
}

// Name gives the name of a character, present or not.
func (s *State) Name(id int64) string {
	if c := s.Character(id); c != nil {
		return c.Name
	}
	return "someone gone"
}

// Everyone lists the characters in the order of adding.
func (s *State) Everyone() (ids []int64) {
	for _, c := range s.Characters {
		if c != nil {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// Changed lists the ids whose character is not the very same in both states.
func Changed(a, b *State) (ids []int64) {
	for id := range int64(max(len(a.Characters), len(b.Characters))) {
		if a.Character(id) != b.Character(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// A Fight is under way if its Round is not 0. Turn is a position in Seats.
type Fight struct {
	Seats []Seat
	Round int64
	Turn  int
}

// A Seat is a place in the turn order. It outlives its character, so that what lasts until that character's
// turn still ends on time.
type Seat struct {
	Who   int64 `json:"who"`
	Score Score `json:"initiative,omitzero"`
	Gone  bool  `json:"gone,omitzero"`
}

// A Score is an initiative, if there is one.
type Score struct {
	Set bool  `json:"set"`
	N   int64 `json:"n"`
}

// A Question is a choice waiting for its answer.
type Question struct {
	Choice int
	Who    int64
	Args   []formula.Value
}

// A Character holds base values only; what conditions and items make of them is worked out on reading.
type Character struct {
	ID         int64
	Name       string
	Base       []formula.Value // by stat
	Held       []Held          // in the order in which the conditions are declared
	Items      []Stack         // likewise
	Initiative Score
	Kept       *Kept

	// The rest follows from the above and the rules, and is the engine's to keep true.

	Fired []bool // by threshold
	// On has bit i%64 for each condition i that is held, and Modified likewise for each stat that may be modified.
	On, Modified uint64
	// Strays marks the stats that were stored past limits which the rules have since been given.
	Strays uint64
	// Owner identifies the command that made this copy and may still change it.
	Owner *int
	// Unsettled marks a change that the thresholds have not seen yet.
	Unsettled bool
}

// Clone makes a copy that can be changed.
func (c *Character) Clone() *Character {
	copied := *c
	copied.Base, copied.Held, copied.Items, copied.Fired = slices.Clone(c.Base), slices.Clone(c.Held), slices.Clone(c.Items), slices.Clone(c.Fired)
	return &copied
}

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

// Bit is the bit of a condition in On, or of a stat in Modified.
func Bit(index int) uint64 { return 1 << (index & 63) }

// Stack returns the position in Items at which an item is or would be.
func (c *Character) Stack(item int) (at int, found bool) {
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
	kept  named // details that the rules in force do not declare
}

// An Ending lists what a condition is waiting for. It ends when the last of them has come, which is how it
// keeps the longer of two durations that cannot be compared in advance.
type Ending struct {
	Never bool      `json:"never,omitzero"`
	At    int64     `json:"at,omitzero"`
	Scene bool      `json:"scene,omitzero"`
	Turns []TurnEnd `json:"turns,omitzero"`
}

// Over reports whether there is nothing left to wait for.
func (e Ending) Over() bool { return !e.Never && e.At == 0 && !e.Scene && len(e.Turns) == 0 }

// A TurnEnd is the start or the end of someone's next turn. Begun marks that the turn is under way.
type TurnEnd struct {
	Who   int64 `json:"who"`
	End   bool  `json:"end,omitzero"`
	Begun bool  `json:"begun,omitzero"`
}
