package state

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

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
