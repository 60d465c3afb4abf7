package odds

import (
	"cmp"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// A moment is what the keys leave out about the time.
type moment struct {
	clock, round int64
	// lastRound is the last that will be played of a fight that is being played out, or 0.
	lastRound int64
}

func (m moment) compare(other moment) int {
	return cmp.Or(cmp.Compare(m.clock, other.clock), cmp.Compare(m.round, other.round), cmp.Compare(m.lastRound, other.lastRound))
}

// after gives the moment at which a move from a node arrives.
func (m moment) after(from *node, e edge) moment {
	if e.elapsed != nil {
		m.clock += e.elapsed.time
		m.round += e.elapsed.rounds
		if e.elapsed.endsFight {
			m.round = 0
		}
	}
	switch {
	case !e.to.isInPlayout:
		m.lastRound = 0
	case !from.isInPlayout:
		m.lastRound = m.round + engine.MostRounds - 1
	}
	return m
}

// A share is the chance that a game is at a node.
type share struct {
	node   *node
	weight float64
}

// A timeline moves a chain's weight to its ends one moment at a time. So it knows in which round each game ends, and
// which fights pass their limit, though each state's move is still made only once.
type timeline struct {
	*chain
	later map[moment]*[]share
	// latest is the moment at which a share was last put, where the next will very likely go too.
	latest       moment
	latestShares *[]share
	// pool is the memory of moments that are over, to be used again.
	pool [][]share
	// queue holds the nodes that have weight at the moment in hand.
	queue []*node
	ends  ends
}

// follow answers the question by a timeline.
func (c *chain) follow(start *node) (*tally, error) {
	for _, n := range c.nodes {
		n.weight = 0
	}
	t := &timeline{chain: c, later: map[moment]*[]share{}, ends: ends{index: map[end]int{}}}
	t.later[moment{clock: c.From.Clock, round: c.From.Fight.Round}] = &[]share{{start, 1}}
	for len(t.later) > 0 {
		now := slices.MinFunc(slices.Collect(maps.Keys(t.later)), moment.compare)
		shares := *t.later[now]
		delete(t.later, now)
		t.latestShares = nil
		c.budget -= edgeCost * len(t.later)
		err := t.play(now, shares)
		if err != nil {
			return nil, err
		}
	}
	return t.ends.tally(c.runner)
}

// play moves weight on until all of it has ended, or has reached another moment.
func (t *timeline) play(now moment, shares []share) error {
	for _, s := range shares {
		t.give(s.node, s.weight)
	}
	t.pool = append(t.pool, shares[:0])
	for i := 0; i < len(t.queue); i++ { // passing weight on adds to the queue
		n := t.queue[i]
		weight := n.weight
		n.weight = 0
		n.isQueued = false
		err := t.pass(now, n, weight)
		if err != nil {
			return err
		}
		// A loop that takes no time would otherwise grow the queue without end.
		if i > len(t.nodes) {
			t.queue = slices.Delete(t.queue, 0, i+1)
			i = -1
		}
	}
	t.queue = t.queue[:0]
	return nil
}

func (t *timeline) give(n *node, weight float64) {
	n.weight += weight
	if !n.isQueued {
		n.isQueued = true
		t.queue = append(t.queue, n)
	}
}

func (t *timeline) pass(now moment, n *node, weight float64) error {
	if weight < negligible || n.isInPlayout && weight < leastInLoop {
		return nil
	}
	err := t.checkClock(now.clock)
	switch {
	case err != nil:
		return err
	case n.isEnd:
		t.ends.add(end{n, now.round}, weight)
		return t.spend(mergeCost)
	case n.isInPlayout && now.round > now.lastRound:
		return t.callOff(now, n, weight)
	}
	err = t.expand(n)
	if err != nil {
		return err
	}
	for _, e := range n.edges {
		if e.elapsed == nil && e.to.isInPlayout == n.isInPlayout {
			t.give(e.to, weight*e.p)
		} else {
			t.put(now.after(n, e), share{e.to, weight * e.p})
		}
	}
	return t.spend(4 + len(n.edges))
}

func (t *timeline) put(when moment, s share) {
	if t.latestShares == nil || when != t.latest {
		if t.later[when] == nil {
			t.later[when] = new(t.fromPool())
		}
		t.latest = when
		t.latestShares = t.later[when]
	}
	*t.latestShares = append(*t.latestShares, s)
}

func (t *timeline) fromPool() []share {
	last := len(t.pool) - 1
	if last < 0 {
		return nil
	}
	shares := t.pool[last]
	t.pool = t.pool[:last]
	return shares
}

// callOff refuses a fight that has passed its last round, as play does.
func (t *timeline) callOff(now moment, n *node, weight float64) error {
	w := n.representative()
	w.skip(t.Plan)
	to, err := t.locate(&w)
	t.put(moment{clock: now.clock, round: now.round}, share{to, weight})
	return err
}

// An end is a node at the end of the plan, and the round in which a game got there.
type end struct {
	node  *node
	round int64
}

// ends sums the weight of each end. They stay in the order of finding, so that every run adds them up alike.
type ends struct {
	index   map[end]int
	all     []end
	weights []float64
}

func (e *ends) add(reached end, weight float64) {
	at, found := e.index[reached]
	if !found {
		at = len(e.all)
		e.index[reached] = at
		e.all = append(e.all, reached)
		e.weights = append(e.weights, 0)
	}
	e.weights[at] += weight
}

func (e *ends) tally(r *runner) (*tally, error) {
	sums := newTally(len(r.Of))
	for i, reached := range e.all {
		w := *reached.node.world
		w.Fight.Round = reached.round
		w.weight = e.weights[i]
		err := sums.add(r, &w)
		if err != nil {
			return nil, err
		}
	}
	return sums, nil
}
