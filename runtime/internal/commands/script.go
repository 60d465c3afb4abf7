package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// Rehearse splits a script for odds. The lines before the first roll or refusal come out the same in every game, so
// they are played once, to give the start; the rest are the plan.
func (d *Draft) Rehearse(from position.Position, script string) (start position.Position, plan *Plan, err error) {
	r, err := d.rehearse(from, linesOf(scriptOf(script)))
	return r.start, r.plan, err
}

// RehearseFight is Rehearse for the last fight that a script simulates or plays out. What follows that is left out.
// If it has none, the table's party fights those whom the script adds.
func (d *Draft) RehearseFight(from position.Position, script string, rested bool) (start position.Position, contest *Contest, err error) {
	lines := linesOf(scriptOf(script))
	if rested {
		lines = slices.Insert(lines, 0, line{where: "resting", do: restParty})
	}
	r, err := d.rehearse(from, lines)
	switch {
	case err != nil || r.contest != nil:
		return r.contestStart, r.contest, cmp.Or(err, r.contestRefusal)
	case from.State.Roster.Members(view.Party) == nil:
		return start, nil, errors.New("there is no fight to simulate; name its sides, or end the script with simulate WHO against WHO")
	default:
		contest = contestAfter(r.plan.moves, nil)
		contest.firstFoe = int64(len(from.State.Characters))
		return r.start, contest, r.refusal
	}
}

func (d *Draft) rehearse(from position.Position, lines []line) (*rehearsal, error) {
	from.Dice.Queue = nil
	r := &rehearsal{draft: d, start: from, sample: &Outcome{Position: from}, plan: &Plan{}}
	return r, r.takeAll(lines)
}

type rehearsal struct {
	draft *Draft
	start position.Position
	plan  *Plan
	// sample is one game played through, which tells the names in later lines from their comments.
	sample *Outcome
	// contest is the last fight so far, to be played from contestStart.
	contest      *Contest
	contestStart position.Position
	// refusal tells of the first line that the rules refused in the sample, and contestRefusal of one before the contest.
	refusal, contestRefusal error
}

func (r *rehearsal) take(l line) error {
	varying := r.plan.moves != nil
	c, steps, bound, err := r.draft.read(r.sample, l)
	if err == nil && (c.Verb == command.Simulate || c.Verb == command.PlayOut) {
		r.contest = contestAfter(r.plan.moves, steps[0])
		r.contestStart = r.start
		r.contestRefusal = r.refusal
	}
	switch {
	case err != nil && (!varying || steps == nil):
		return err
	case err != nil: // it may fit in games other than the sample
		r.plan.lay(steps)
		return nil
	case c.Looks:
		return nil
	case c.Prepare != nil && varying:
		return fmt.Errorf("%s must come before the first command that rolls dice; move it up", c.Verb)
	}
	next := &Outcome{Position: r.sample.Position}
	if c.Prepare != nil {
		err = c.Prepare(r.draft, next, bound)
	} else {
		single := &Plan{}
		single.layLine(l, steps)
		_, err = r.draft.play(next, single)
	}
	settled := err == nil && next.Dice.Thrown == nil && next.Dice.Queue == nil
	switch {
	case settled && !varying:
		r.start = next.Position
	case err == nil && next.imported != nil:
		return r.takeAll(next.imported)
	case err != nil && !varying && (c.Prepare != nil || !errors.Is(err, engine.ErrRefused)):
		return err
	default:
		r.plan.layLine(l, steps)
	}
	if err == nil {
		r.sample = next
	} else if r.refusal == nil && errors.Is(err, engine.ErrRefused) {
		r.refusal = fmt.Errorf("%s: %w", l.where, err)
	}
	return nil
}

func (r *rehearsal) takeAll(lines []line) error {
	for _, l := range lines {
		err := r.take(l)
		if err != nil {
			return fmt.Errorf("%s: %w", l.where, err)
		}
	}
	return nil
}
