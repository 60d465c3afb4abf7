package engine

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

type threshold struct {
	*routine
	name string // as it is stored
}

func (p *Program) newThreshold(t *model.Threshold) threshold {
	return threshold{p.newRoutine(t.About, &t.Body), state.ThresholdName(t)}
}

// newTest makes a routine whose when is a formula, or gives nil for nil.
func (p *Program) newTest(f *model.Formula) *routine {
	if f == nil {
		return nil
	}
	return p.newRoutine(f.About, &model.Body{When: f.Value, Slots: f.Slots})
}

// isTrueOf works out a when that reads only self.
func (r *routine) isTrueOf(x *Execution, id int64) bool {
	if v := x.wouldRun(r, id); v != might {
		return v == would
	}
	return x.evalFor(id, r.block, r.When, r.Slots).True()
}

// thresholds fires each threshold when its test turns true.
type thresholds struct {
	x *Execution
	// examined is the count of changes when they were last looked at.
	examined  int
	examining bool
	// firingsLeft counts firings down. Past 0 a few more are watched, to name the thresholds that go round.
	firingsLeft int
	suspects    []string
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
	t.firingsLeft = 1000 + 20*len(x.Program.Rules.Thresholds)*len(x.Characters)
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
	p := t.x.Program
	if p.Rules.Watchful && (p.Rules.Schema.ReadsTurn || p.ReadsRound()) {
		t.examined = -1
		t.x.Settle()
	}
}

func (t *thresholds) examineEveryone() {
	x := t.x
	for id := int64(formula.Shared); id < int64(len(x.Characters)); id++ {
		c := x.Character(id)
		if c != nil {
			x.Stats.fitPools(c)
			t.examine(id)
		}
	}
}

func (t *thresholds) examine(id int64) {
	x := t.x
	for c := x.Character(id); c != nil && x.OK(); c = x.Character(id) {
		x.Spend(4)
		first, waiting := -1, uint64(0)
		stale := c.Stale | x.Program.watchers.ofAnything
		if stale != 0 {
			first, waiting = t.rearm(c, stale)
		}
		if c.Unsettled { // one that is not may be shared, and must not be written to
			c.Stale = waiting
			c.Unsettled = first >= 0
		}
		if first < 0 {
			return
		}
		t.fire(id, first)
	}
}

func (t *thresholds) fire(id int64, index int) {
	x, declared := t.x, t.x.Program.sheetOf(id).thresholds[index]
	t.firingsLeft--
	if t.firingsLeft < 0 && !slices.Contains(t.suspects, declared.block.Address) {
		t.suspects = append(t.suspects, declared.block.Address)
	}
	if t.firingsLeft < -100 {
		x.Fail(fmt.Errorf("the rules never settle for %s: %s fire again and again; change one so that it stops making another true", x.Name(id), words.And(t.suspects)))
	}
	x.draft.own(x.Character(id)).Fired[index] = true
	frame := x.frameOf(id, declared.Slots)
	x.rules.react(declared.routine, frame)
	x.pop(frame)
}

// rearm arms the thresholds that are false. It gives the first armed one that is true, or -1, and the bits of any
// others. It tests only those that are stale: the rest are as they last were, which is what Fired says.
func (t *thresholds) rearm(c *state.Character, stale uint64) (first int, waiting uint64) {
	x, sheet := t.x, t.x.Program.sheetOf(c.ID)
	first = -1
	for from := 0; from < len(sheet.thresholds); from += 64 {
		for rest := stale; rest != 0; rest &= rest - 1 {
			i := from + bits.TrailingZeros64(rest)
			if i >= len(sheet.thresholds) {
				break
			}
			on := sheet.thresholds[i].isTrueOf(x, c.ID)
			switch {
			case on == c.Fired[i] || x.flow == failed:
			case !on:
				c = x.draft.own(c)
				c.Fired[i] = false
			case first < 0:
				first = i
			default:
				waiting |= state.Bit(i)
			}
		}
	}
	return first, waiting
}

// Overdue lists the thresholds that are true of a character and have not fired, since the rules changed under them.
func (r *Reader) Overdue(id int64) (overdue []*model.About) {
	x, c := r.x, r.x.Character(id)
	for i, t := range x.Program.sheetOf(id).thresholds {
		if !c.Overdue || c.Fired[i] {
			continue
		}
		on := false
		err := r.try(func() { on = t.isTrueOf(x, id) })
		if on && err == nil {
			overdue = append(overdue, t.block)
		}
	}
	return overdue
}
