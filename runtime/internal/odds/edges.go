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
		n.expanded = n
	}
	return c.spend(edgeCost * len(n.edges))
}

// findEdges makes a node's move only if it has not been made in another that is like it.
func (c *chain) findEdges(n *node) error {
	switch {
	case n.expanded != nil:
		for _, e := range n.expanded.edges {
			c.addEdge(edge{c.nodeOf(e.to.class, n.passes), e.p, e.elapsed})
		}
		return nil
	case c.Plan.Counts(n.world.at):
		return c.enumerate(n, nil, nil)
	}
	return c.cache.findEdges(n)
}

// enumerate makes a node's move, once for every way that its dice can fall. If watch is not nil it learns what the move
// reads, and onEdge is given a world for each edge.
func (c *chain) enumerate(n *node, watch *engine.Watch, onEdge func(*world)) error {
	from := n.representative()
	return c.each(&from, watch, func(w *world) error {
		err := c.checkMode(w)
		if err != nil {
			return err
		}
		if w.at.InBout() && !n.isInBout {
			w.at = w.at.Unlimited()
		}
		to, err := c.locate(w)
		known := len(c.found)
		c.addEdge(edge{to, w.weight, c.elapsedBetween(&from, w)})
		if watch != nil && len(c.found) > known {
			onEdge(w)
		}
		return err
	})
}

// checkMode fails if a move has depended on something that the mode leaves out of the keys.
func (c *chain) checkMode(w *world) error {
	fuller := c.mode
	switch {
	case c.player.ReadRound && !c.Round:
		fuller.Round = true
	case c.usedScores && !c.Scores:
		fuller.Scores = true
	case w.at.InBout() && !c.isTimed:
		fuller = c.timed()
	default:
		return c.checkClock(w.Clock)
	}
	return restartError{fuller}
}

// checkClock fails if a game has lasted until a timer that the keys leave out.
func (c *chain) checkClock(clock int64) error {
	if clock < c.firstTimer {
		return nil
	}
	fuller := c.mode
	fuller.Timers = true
	return restartError{fuller}
}

func (c *chain) addEdge(e edge) {
	at := e.to.slot
	if at < len(c.found) && c.found[at].to == e.to && c.found[at].elapsed == e.elapsed {
		c.found[at].p += e.p
		return
	}
	e.to.slot = len(c.found)
	c.found = append(c.found, e)
}

func (c *chain) elapsedBetween(from, to *world) *elapsed {
	passed := elapsed{time: to.Clock - from.Clock, rounds: to.Fight.Round - from.Fight.Round}
	if passed == (elapsed{}) {
		return nil
	}
	if passed.rounds < 0 {
		passed.rounds = 0
		passed.endsFight = true
	}
	known := c.interned[passed]
	if known == nil {
		known = new(passed)
		c.interned[passed] = known
	}
	return known
}
