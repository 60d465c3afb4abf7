package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A draft lets an execution change its state in place, by copying each shared piece the first time that it does.
type draft struct {
	x     *Execution
	start []*state.Character
	// owner marks the characters that are this execution's own copies.
	owner                   *int
	ownsList, ownsQuestions bool
	// changes counts every change and every roll, which is how an idle round is recognised.
	changes int
	// mayBeDefeated has the state.Bit of each id whose being defeated may have changed since the sides were lined up.
	mayBeDefeated uint64
	// unusedCopy is above the Copy of every condition that has been dropped.
	unusedCopy int
	// unsettled lists the characters whose changes the thresholds have not seen.
	unsettled []int64
	pools     *pools
}

// own returns a character that may be changed in place.
func (d *draft) own(c *state.Character) *state.Character {
	if d.owner != nil && c.Owner == d.owner {
		return c
	}
	return d.copyOf(c)
}

func (d *draft) copyOf(c *state.Character) *state.Character {
	c = d.x.watch.look(c, state.AllStats)
	d.x.Spend(len(c.Base) + 4*len(c.Held))
	return d.adopt(c.CloneInto(d.pools.characters.take()))
}

// adopt takes in a character that nothing else refers to.
func (d *draft) adopt(c *state.Character) *state.Character {
	if d.owner == nil {
		d.owner = d.pools.owners.take()
	}
	c.Owner = d.owner
	d.put(c.ID, c)
	return c
}

func (d *draft) put(id int64, c *state.Character) {
	x := d.x
	if id == formula.Shared {
		x.Shared = c
		return
	}
	if !d.ownsList {
		x.Spend(len(x.Characters) / 4)
		x.Characters = copyInto(&d.pools.lists, x.Characters)
		d.ownsList = true
	}
	if id == int64(len(x.Characters)) {
		x.Characters = append(x.Characters, nil)
	}
	x.Characters[id] = c
}

// edit is own for a change that thresholds must see.
func (d *draft) edit(c *state.Character) *state.Character { return d.editFor(c, allThresholds) }

// editCondition is edit for a change to the copies of one condition.
func (d *draft) editCondition(c *state.Character, condition int) *state.Character {
	return d.editFor(c, d.x.Program.watchers.ofCondition[condition])
}

// editFor is edit for a change that can matter only to some thresholds.
func (d *draft) editFor(c *state.Character, thresholds uint64) *state.Character {
	d.changes++
	c = d.own(c)
	c.Stale |= thresholds
	if thresholds&d.x.Program.watchers.defeat != 0 {
		d.mayBeDefeated |= state.Bit(int(c.ID))
	}
	if !c.Unsettled && thresholds|d.x.Program.watchers.ofAnything != 0 {
		c.Unsettled = true
		d.unsettled = append(d.unsettled, c.ID)
	}
	return c
}

// questions returns the queue, to be changed in place.
func (d *draft) questions() []state.Question {
	x := d.x
	d.changes++
	if !d.ownsQuestions {
		x.Spend(len(x.Questions))
		x.Questions = copyInto(&d.pools.queues, x.Questions)
		d.ownsQuestions = true
	}
	return x.Questions
}
