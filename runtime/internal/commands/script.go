package commands

import (
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/position"
)

// Rehearse splits a script for odds. The lines before the first roll or refusal come out the same in every game, so
// they are played once, to give the start; the rest are the plan.
func (d *Draft) Rehearse(from position.Position, script string) (start position.Position, plan *Plan, err error) {
	from.Dice.Queue = nil
	r := &rehearsal{draft: d, start: from, sample: &Outcome{Position: from}, plan: &Plan{}}
	for _, l := range linesOf(scriptOf(script)) {
		if err := r.take(l); err != nil {
			return start, nil, fmt.Errorf("%s: %w", l.where, err)
		}
	}
	return r.start, r.plan, nil
}

type rehearsal struct {
	draft *Draft
	start position.Position
	plan  *Plan
	// sample is one game played through, which tells the names in later lines from their comments.
	sample *Outcome
}

func (r *rehearsal) take(l line) error {
	varying := r.plan.moves != nil
	c, steps, bound, err := r.draft.read(r.sample, l)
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
	switch settled := err == nil && next.Dice.Thrown == nil && next.Dice.Queue == nil; {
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
	}
	return nil
}

func (r *rehearsal) takeAll(lines []line) error {
	for _, l := range lines {
		if err := r.take(l); err != nil {
			return fmt.Errorf("%s: %w", l.where, err)
		}
	}
	return nil
}
