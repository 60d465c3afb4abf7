// Package state owns the game state: one plain value that is cheap to copy, and its encoding.
//
// Copies share everything, so nothing reachable from a State is changed in place, except for a Character that
// the engine has cloned during the current command.
package state

import (
	"encoding/json"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
)

// State is everything at the table but the dice and the log.
type State struct {
	// Characters is indexed by id. Ids start at 1 and are never used again; a removed character is nil.
	Characters []*Character
	// Shared holds what belongs to the table itself, under the id formula.Shared. It is nil if nothing does.
	Shared *Character
	Roster *roster.Roster
	// Clock is game time in milliseconds. Rounds end at whole rounds after RoundsFrom.
	Clock, RoundsFrom int64
	Fight             Fight
	Questions         []Question
	// KeptQuestions are those whose choice the rules no longer declare.
	KeptQuestions []json.RawMessage
	// Standing is the offers that have been answered for the rest of the scene.
	Standing []Standing
	// Waiting is set only in the table so far of a command that waits, which is never stored.
	Waiting *Question
}

// New is an empty table.
func New() State { return State{Characters: []*Character{nil}, Roster: &roster.Roster{}} }

// Character returns the character with that id, or nil.
func (s *State) Character(id int64) *Character {
	if uint64(id) < uint64(len(s.Characters)) { //nolint:gosec // a negative id is meant to fail the test
		return s.Characters[id]
	}
	if id == formula.Shared {
		return s.Shared
	}
	return nil
}

// Name gives the name of a character, present or not.
func (s *State) Name(id int64) string {
	c := s.Character(id)
	if c != nil {
		return c.Name
	}
	if id == formula.Shared {
		return sharedPart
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

// Holders is Everyone, after the table itself if it has anything of its own.
func (s *State) Holders() []int64 {
	if s.Shared == nil {
		return s.Everyone()
	}
	return append([]int64{formula.Shared}, s.Everyone()...)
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

// OpenQuestions lists the questions in the order in which choose takes them: any that a command waits for is first.
func (s *State) OpenQuestions() []Question {
	if s.Waiting == nil {
		return s.Questions
	}
	return append([]Question{*s.Waiting}, s.Questions...)
}

// A Question is a choice waiting for its answer.
type Question struct {
	Choice int
	Who    int64
	Args   []formula.Value
	// Step tells which command asked it. It is 0 in a campaign from before format 3.
	Step int64
	// Waits is set if a command waits for the answer. Only such a question can be an Offer, in place of a Choice.
	Waits bool
	Offer *Offer
}

// An Offer is a block that runs only if its bearer says yes.
type Offer struct {
	Block *model.About
	Text  string
	Parts []Part
}

// A Part is a run of words in a question, or a value between them.
type Part struct {
	Node  *formula.Node
	Value formula.Value
}

// A Standing is always or never: the answer to each Offer with that address.
type Standing struct {
	Who   int64  `json:"who"`
	Offer string `json:"offer"`
	Taken bool   `json:"taken"`
}
