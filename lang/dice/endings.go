package dice

import "slices"

// An ending is one way in which a die can stand, and its chance. Until the die is scored only its total is set.
type ending struct {
	outcome
	p float64
}

// endings are sorted, lowest first. Those of a part of the possibilities add up to that part's chance.
type endings []ending

func (all endings) chance() (p float64) {
	for _, e := range all {
		p += e.p
	}
	return p
}

func (all endings) split(on interval) (inside, outside endings) {
	for _, e := range all {
		if on.has(e.total) {
			inside = append(inside, e)
		} else {
			outside = append(outside, e)
		}
	}
	return inside, outside
}

func scores(die endings) []Chance {
	chances := make([]Chance, len(die))
	for i, e := range die {
		chances[i] = Chance{e.score, e.p}
	}
	return chances
}

// die gives the distribution of one die of a pool. It mirrors roller.follow, with every face at once.
func (c *counter) die(p *pool) endings {
	sides := p.die.High - p.die.Low + 1
	c.spend(entryWork * sides)
	if c.err != nil {
		return nil
	}
	d := dieCounter{c, p, make(endings, sides)}
	for i := range d.fresh {
		d.fresh[i] = ending{outcome{total: p.die.Low + int64(i)}, 1 / float64(sides)}
	}
	return d.follow(p.steps, d.fresh)
}

type dieCounter struct {
	*counter
	pool  *pool
	fresh endings // of a die just thrown
}

func (d dieCounter) follow(steps []step, now endings) endings {
	for i, s := range steps {
		switch s.kind {
		case rerollOnce:
			now = d.reroll(now, s.on, d.fresh)
		case rerollAll:
			_, allowed := d.fresh.split(s.on)
			now = d.reroll(now, s.on, allowed)
		case atLeast, atMost:
			now = d.changed(now, func(n int64) outcome { return outcome{total: s.on.nearest(n)} })
		case compound:
			now = d.explode(now, s.on, func(faces endings) endings { return faces })
		case explode:
			return d.explode(now, s.on, func(faces endings) endings { return d.follow(steps[i+1:], faces) })
		}
	}
	return d.changed(now, d.scored)
}

// scored forgets the total of a die that will not be ranked, which leaves far fewer endings.
func (d dieCounter) scored(n int64) outcome {
	ended := d.pool.outcome(n)
	if d.pool.keep == d.pool.count {
		ended.total = 0
	}
	return ended
}

func (d dieCounter) changed(now endings, change func(int64) outcome) endings {
	after := make(endings, len(now))
	for i, e := range now {
		after[i] = ending{change(e.total), e.p}
	}
	return d.merged(after)
}

func (d dieCounter) reroll(now endings, on interval, replacements endings) endings {
	rerolled, after := now.split(on)
	if rerolled == nil {
		return now
	}
	share := rerolled.chance() / replacements.chance()
	for _, e := range replacements {
		after = append(after, ending{e.outcome, e.p * share})
	}
	return d.merged(after)
}

// explode follows ever longer runs of explosions. finish takes faces through the steps that each meets alone.
func (d dieCounter) explode(now endings, on interval, finish func(endings) endings) endings {
	going, ended := now.split(on)
	going, ended = finish(going), finish(ended)
	again, last := d.fresh.split(on)
	again, last = finish(again), finish(last)
	for d.err == nil && going.chance()/float64(len(d.fresh)) > negligible {
		ended = append(ended, d.added(going, last)...)
		going = d.added(going, again)
	}
	return d.merged(ended)
}

func (d dieCounter) added(first, second endings) endings {
	d.spend(entryWork * int64(len(first)) * int64(len(second)))
	if d.err != nil {
		return nil
	}
	sums := make(endings, 0, len(first)*len(second))
	for _, a := range first {
		for _, b := range second {
			sums = append(sums, ending{a.plus(b.outcome), a.p * b.p})
		}
	}
	return d.merged(sums)
}

// merged sorts endings in place, and joins those that are alike.
func (d dieCounter) merged(all endings) endings {
	d.spend(entryWork / 4 * int64(len(all)))
	if d.err != nil {
		return nil
	}
	slices.SortFunc(all, func(a, b ending) int { return a.compare(b.outcome) })
	joined := all[:0]
	for _, e := range all {
		if last := len(joined) - 1; last >= 0 && joined[last].outcome == e.outcome {
			joined[last].p += e.p
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}
