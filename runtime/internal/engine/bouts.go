package engine

import (
	"encoding/binary"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Bout is a fight that is being played out. It never changes.
//
// Each turn is played in two halves: the tactic, and then all that leads up to the next one. The first has most of the
// dice, and the second looks at everyone, so exact odds can reuse the first far more often if it stands alone.
type Bout struct {
	Sides Sides
	// LastRound is the last that will be played.
	LastRound int64
	// next is what is about to be done, unless hasActed.
	next     intent
	hasActed bool
}

// Key appends bytes that are equal for two bouts of one command when the same is about to be done in both. Their sides
// follow from the names at the table.
func (b *Bout) Key(key []byte) []byte {
	if b.hasActed {
		return append(key, 0)
	}
	key = append(key, 1)
	if b.next.tactic != nil {
		key = append(key, b.next.tactic.Address...)
	}
	key = binary.AppendVarint(append(key, 0), b.next.who)
	return state.AppendValues(key, []formula.Value{b.next.allies, b.next.enemies, b.next.fallen})
}

// Begin gives the bout that a sentence asked for, or nil if there is none or it is over before its first turn.
func (t *tactics) Begin() *Bout {
	bout := t.asked
	t.asked = nil
	if bout == nil || !t.x.OK() {
		return nil
	}
	if t.isDecided(bout.Sides) {
		t.tellOutcome(bout.Sides)
		return nil
	}
	bout.next = t.decide(bout.Sides)
	return bout
}

// Continue plays half a turn of a bout. It gives nil once a side is defeated, and leaves the fight at the turn in which
// that happened.
func (t *tactics) Continue(bout *Bout) *Bout {
	next := *bout
	goesOn := t.playHalf(&next)
	if !goesOn {
		return nil
	}
	return &next
}

// Finish plays all the rest of a bout.
func (t *tactics) Finish(bout Bout) {
	for goesOn := true; goesOn && t.x.OK(); {
		goesOn = t.playHalf(&bout)
		t.x.Settle()
	}
}

// playHalf moves a bout on in place, and reports whether there is more of it.
func (t *tactics) playHalf(bout *Bout) bool {
	x := t.x
	if x.Fight.Round > bout.LastRound {
		x.Reject("neither side is defeated after %d rounds, so this fight cannot be played out; %s", MostRounds, t.remedy())
		return false
	}
	if !bout.hasActed {
		t.act(bout.next)
		bout.next, bout.hasActed = intent{}, true
		return true
	}
	x.Choices.answerByDefault()
	if t.isDecided(bout.Sides) {
		t.tellOutcome(bout.Sides)
		return false
	}
	x.Turns.pass()
	x.Choices.answerByDefault()
	if t.isDecided(bout.Sides) {
		t.tellOutcome(bout.Sides)
		return false
	}
	bout.next, bout.hasActed = t.decide(bout.Sides), false
	return true
}
