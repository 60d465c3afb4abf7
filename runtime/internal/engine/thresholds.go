package engine

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// thresholds fires each threshold when its test turns true.
type thresholds struct {
	x *Execution
	// examined is the count of changes when they were last looked at.
	examined  int
	examining bool
	// patience counts firings down. Past 0 a few more are watched, to name the thresholds that go round.
	patience int
	suspects []string
}

// settle examines every character that a change can matter to, until no threshold fires. Actions that thresholds
// call start no examination of their own.
func (t *thresholds) settle() {
	if t.examining {
		return
	}
	x, d := t.x, &t.x.draft
	automatic := x.rules.automatic
	x.rules.automatic = true
	t.examining = true
	t.patience = 1000 + 20*len(x.Program.Rules.Thresholds)*len(x.Characters)
	for d.changes != t.examined && x.OK() {
		for i := 0; i < len(d.unsettled); i++ { //nolint:intrange // thresholds add to the list
			t.examine(d.unsettled[i])
		}
		d.unsettled = d.unsettled[:0]
		t.examined = d.changes
		if x.Program.Rules.Watchful {
			t.examineEveryone()
		}
	}
	t.examining = false
	x.rules.automatic = automatic
}

// turnMoved settles after a change of turn or round. That is no change to anyone, but a threshold may read it.
func (t *thresholds) turnMoved() {
	if p := t.x.Program; p.Rules.Watchful && (p.readsTurn || p.readsRound) {
		t.examined = -1
		t.x.Settle()
	}
}

func (t *thresholds) examineEveryone() {
	x := t.x
	for id := int64(formula.Shared); id < int64(len(x.Characters)); id++ {
		if c := x.Character(id); c != nil {
			x.Stats.fitPools(c)
			t.examine(id)
		}
	}
}

func (t *thresholds) examine(id int64) {
	x := t.x
	for x.Character(id) != nil && x.OK() {
		first := t.rearm(id)
		if first < 0 {
			if c := x.Character(id); c.Unsettled { // one that is not may be shared, and must not be written to
				c.Unsettled = false
			}
			return
		}
		t.fire(id, first)
	}
}

func (t *thresholds) fire(id int64, index int) {
	x, declared := t.x, t.x.Program.sheetOf(id).thresholds[index]
	t.patience--
	if t.patience < 0 && !slices.Contains(t.suspects, declared.Address) {
		t.suspects = append(t.suspects, declared.Address)
	}
	if t.patience < -100 {
		x.Fail(fmt.Errorf("the rules never settle for %s: %s fire again and again; change one so that it stops making another true", x.Name(id), words.And(t.suspects)))
	}
	x.draft.own(x.Character(id)).Fired[index] = true
	frame := x.frameOf(id, declared.Slots)
	x.rules.perform(declared.About, declared.routine, frame)
	x.pop(frame)
}

// rearm arms the thresholds that are false, and returns the first armed one that is true, or -1.
func (t *thresholds) rearm(id int64) (first int) {
	x := t.x
	c, sheet, cost := x.Character(id), x.Program.sheetOf(id), 0
	frame := x.frameOf(id, sheet.thresholdSlots)
	first = -1
	for i, threshold := range sheet.thresholds {
		on := threshold.when(x, frame).True()
		switch {
		case x.flow == failed:
			x.blame(threshold.About)
		case on == c.Fired[i]:
		case !on:
			c = x.draft.own(c)
			c.Fired[i] = false
		case first < 0:
			first = i
		}
		cost += threshold.whenCost
	}
	x.pop(frame)
	x.Spend(cost)
	return first
}
