package odds

import (
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// expand finds where a node leads, unless that is known.
func (c *chain) expand(n *node) error {
	if n.isExpanded {
		return nil
	}
	c.found = c.found[:0]
	err := c.findEdges(n)
	if err != nil {
		return err
	}
	n.edges = slices.Clone(c.found)
	n.isExpanded = true
	c.edges += len(n.edges)
	at := n.world.at
	switch {
	case !at.Counted() && !at.InBout():
		n.world = nil
		c.worlds--
	case !c.Plan.Counts(at):
		n.model = n
	}
	return c.spend(edgeCost * len(n.edges))
}

// findEdges makes a node's move only if it has not been made in another that is like it.
func (c *chain) findEdges(n *node) error {
	switch {
	case n.model != nil:
		for _, e := range n.model.edges {
			c.addEdge(edge{c.nodeOf(e.to.situation, n.passes), e.p, e.lapse})
		}
		return nil
	case c.Plan.Counts(n.world.at):
		return c.branch(n, nil, nil)
	}
	return c.precedents.findEdges(n)
}

// branch makes a node's move, once for every way that its dice can fall. If watch is not nil it learns what the move
// reads, and onEdge is given a world for each edge.
func (c *chain) branch(n *node, watch *engine.Watch, onEdge func(*world)) error {
	from := n.standIn()
	return c.each(&from, watch, func(w *world) error {
		err := c.checkApproach(w)
		if err != nil {
			return err
		}
		if w.at.InBout() && !n.isInBout {
			w.at = w.at.Unlimited()
		}
		to, err := c.locate(w)
		known := len(c.found)
		c.addEdge(edge{to, w.weight, c.lapseBetween(&from, w)})
		if watch != nil && len(c.found) > known {
			onEdge(w)
		}
		return err
	})
}

// checkApproach fails if a move has depended on something that the approach leaves out.
func (c *chain) checkApproach(w *world) error {
	better := c.approach
	switch {
	case c.player.ReadRound && !c.Round:
		better.Round = true
	case c.usedScores && !c.Scores:
		better.Scores = true
	case w.at.InBout() && !c.isTimed:
		// Few fights last until a timer of hours or days, and one that does will be noticed.
		better.isTimed = true
		better.Timers = false
	default:
		return c.checkClock(w.Clock)
	}
	return rethinkError{better}
}

// checkClock fails if a game has lasted until a timer that the keys leave out.
func (c *chain) checkClock(clock int64) error {
	if clock < c.firstTimer {
		return nil
	}
	better := c.approach
	better.Timers = true
	return rethinkError{better}
}

func (c *chain) addEdge(e edge) {
	if at := e.to.slot; at < len(c.found) && c.found[at].to == e.to && c.found[at].lapse == e.lapse {
		c.found[at].p += e.p
		return
	}
	e.to.slot = len(c.found)
	c.found = append(c.found, e)
}

func (c *chain) lapseBetween(from, to *world) *lapse {
	passed := lapse{time: to.Clock - from.Clock, rounds: to.Fight.Round - from.Fight.Round}
	if passed == (lapse{}) {
		return nil
	}
	if passed.rounds < 0 {
		passed.rounds = 0
		passed.endsFight = true
	}
	known := c.lapses[passed]
	if known == nil {
		known = new(passed)
		c.lapses[passed] = known
	}
	return known
}
