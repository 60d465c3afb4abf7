package odds

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

const (
	// leastInLoop is the chance below which a game is not taken round a loop that has no count, since some such loops
	// never run out of new states.
	leastInLoop = 1e-15
	// moreToCome stands in a node for any count of the outermost repeat. The moment has the true one.
	moreToCome = 2
)

// A moment is what the keys leave out about how far a game has got.
type moment struct {
	clock, round int64
	// passes is what is left of the outermost repeat, or 0 if it has no count.
	passes int64
	// lastRound is the last that will be played of a fight that is being played out, or 0.
	lastRound int64
}

func (m moment) compare(other moment) int {
	return cmp.Or(
		cmp.Compare(m.clock, other.clock), cmp.Compare(m.round, other.round),
		cmp.Compare(other.passes, m.passes), cmp.Compare(m.lastRound, other.lastRound),
	)
}

// A change is what a move does to the moment.
type change struct {
	time, rounds, passes       int64
	endsFight, endsRepeat      bool
	beginsPlayout, endsPlayout bool
}

func changeBetween(from, to *world) change {
	return change{
		time:          to.Clock - from.Clock,
		rounds:        max(0, to.Fight.Round-from.Fight.Round),
		passes:        to.at.Count() - from.at.Count(),
		endsFight:     to.Fight.Round < from.Fight.Round,
		endsRepeat:    from.at.Count() > 0 && to.at.Count() == 0,
		beginsPlayout: !from.at.InPlayout() && to.at.InPlayout(),
		endsPlayout:   from.at.InPlayout() && !to.at.InPlayout(),
	}
}

// A share is the chance that a game is at a node.
type share struct {
	node   *node
	weight float64
}

// An arrival is the shares that have reached a moment.
type arrival struct {
	moment
	shares []share
}

// A timeline moves a chain's weight to its ends, one moment at a time. So it knows which pass a repeat is on, in which
// round each game ends, and which fights pass their limit, though each node's move is made only once.
type timeline struct {
	*chain
	now moment
	// later is in the order of its moments. The next share will very likely go where the latest did.
	later  []arrival
	latest int
	// backflow lists the nodes that have weight again, after passing some on at this moment.
	backflow []*node
	// spare is the memory of the last moment's shares, to be used again.
	spare []share
	// ends stay in the order of finding, so that every run adds them up alike.
	ends     []end
	endIndex map[ending]int
}

// An ending is a node at the end of the plan, and the round in which a game got there.
type ending struct {
	node  *node
	round int64
}

type end struct {
	ending
	weight float64
}

// follow takes every game from a node to its end, and works out the question there.
func (c *chain) follow(start *node) (*tally, error) {
	t := &timeline{chain: c, endIndex: map[ending]int{}}
	t.put(moment{clock: c.From.Clock, round: c.From.Fight.Round}, share{start, 1})
	for len(t.later) > 0 {
		next := t.later[0]
		t.later = slices.Delete(t.later, 0, 1)
		err := t.play(next)
		if err != nil {
			return nil, err
		}
	}
	sums := newTally(len(c.Of))
	for _, reached := range t.ends {
		w := *reached.node.world
		w.weight = reached.weight
		if c.isTimed {
			w.Fight.Round = reached.round
		}
		err := sums.add(c.runner, &w)
		if err != nil {
			return nil, err
		}
	}
	return sums, nil
}

// play moves weight on until all of it has ended, or has reached another moment. It goes forward over new ground, and
// then lets what has flowed back drain out.
func (t *timeline) play(next arrival) error {
	t.now = next.moment
	t.momentsBegun++
	t.budget -= edgeCost + len(t.later)
	for _, s := range next.shares {
		t.give(s.node, s.weight)
	}
	t.spare = next.shares[:0]
	err := t.checkClock(t.now.clock)
	for err == nil && len(t.queue) > 0 {
		for i := 0; err == nil && i < len(t.queue); i++ { // passing weight on adds to the queue
			err = t.moveOn(t.queue[i])
		}
		t.queue = t.queue[:0]
		if err == nil {
			err = t.drainAll()
		}
	}
	return err
}

// moveOn takes all the weight from a node that has come off the queue.
func (t *timeline) moveOn(n *node) error {
	weight := n.weight
	n.weight, n.isQueued = 0, false
	switch {
	case weight < negligible, weight < leastInLoop && (n.isOpenLap || n.isInPlayout):
		return nil
	case n.isEnd:
		t.addEnd(ending{n, t.now.round}, weight)
		return t.spend(mergeCost)
	case n.lowersCount && t.now.passes == 1, n.isInPlayout && t.now.round > t.now.lastRound:
		err := t.findLimit(n)
		t.send(*n.atLimit, weight)
		return err
	}
	err := t.expand(n)
	if err != nil {
		return err
	}
	n.passedAt = t.momentsBegun
	t.pass(n, weight)
	return t.spend(4 + len(n.edges))
}

func (t *timeline) hasPassed(n *node) bool { return n.passedAt == t.momentsBegun }

// pass hands some weight on along a node's edges.
func (t *timeline) pass(n *node, weight float64) {
	for _, e := range n.edges {
		if e.change == nil { // nearly always, and much quicker than send
			t.give(e.to, weight*e.p)
		} else {
			t.send(e, weight)
		}
	}
}

func (t *timeline) send(e edge, weight float64) {
	if t.stays(e) {
		t.give(e.to, weight*e.p)
	} else {
		t.put(t.after(e.change), share{e.to, weight * e.p})
	}
}

// stays reports whether an edge arrives at the moment in hand.
func (t *timeline) stays(e edge) bool { return e.change == nil || t.after(e.change) == t.now }

// after gives the moment that a change leads to. Time counts only if the chain is timed.
func (t *timeline) after(made *change) moment {
	m := t.now
	m.passes += made.passes
	if made.endsRepeat {
		m.passes = 0
	}
	if !t.isTimed {
		return m
	}
	m.clock += made.time
	m.round += made.rounds
	if made.endsFight {
		m.round = 0
	}
	if made.beginsPlayout {
		m.lastRound = m.round + engine.MostRounds - 1
	}
	if made.endsPlayout {
		m.lastRound = 0
	}
	return m
}

// give adds weight to a node at this moment.
func (t *timeline) give(n *node, weight float64) {
	n.weight += weight
	switch {
	case n.isQueued:
	case t.hasPassed(n):
		t.backflow = append(t.backflow, n)
	default:
		t.queue = append(t.queue, n)
	}
	n.isQueued = true
}

func (t *timeline) put(when moment, s share) {
	at := t.latest
	if at >= len(t.later) || t.later[at].moment != when {
		var found bool
		at, found = slices.BinarySearchFunc(t.later, when, arrival.compare)
		if !found {
			t.later = slices.Insert(t.later, at, arrival{when, t.spare})
			t.spare = nil
		}
	}
	t.latest = at
	t.later[at].shares = append(t.later[at].shares, s)
}

func (t *timeline) addEnd(reached ending, weight float64) {
	at, found := t.endIndex[reached]
	if !found {
		at = len(t.ends)
		t.endIndex[reached] = at
		t.ends = append(t.ends, end{ending: reached})
	}
	t.ends[at].weight += weight
}
