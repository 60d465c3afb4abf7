package odds

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	// What is done outside the engine is charged in steps too.
	mergeCost = 40 // of looking a world up among the others, besides the length of its key
	nodeCost  = 200
	edgeCost  = 10

	// These bound the memory, with mostWorlds.
	mostNodes = 1_500_000
	mostEdges = 10_000_000
)

// mostWorlds is how many a chain may hold on to. Each has its own copy of about one character.
func mostWorlds(rules *model.Ruleset) int {
	const bytesInAll, bytesForEach, bytesForAStat, least = 250_000_000, 600, 16, 120_000
	return max(least, bytesInAll/(bytesForEach+bytesForAStat*len(rules.Stats)))
}

// A chain is the Markov chain of a plan, laid out as far as it is needed.
type chain struct {
	*enumerator
	mode
	forecast forecast
	keys     *state.Keys
	key      []byte
	// firstTimer is when the first timer that the keys leave out is due.
	firstTimer int64

	nodes   []*node
	classes map[string]*class
	// interned has one of each elapsed, so that an edge needs only a pointer.
	interned map[elapsed]*elapsed
	cache    moveCache
	// worlds counts those that classes hold on to, and edges all that nodes have.
	worlds, edges int
	mostWorlds    int
	found         []edge // for the node at hand
}

// A class is all the worlds that have the same key. What a move does in one, it must do in all: exactness rests on that.
type class struct {
	// first is its only node, unless it is inside a repeat with a count. The others are found by their passes.
	first  node
	others map[string]*node
	// world is the first that was found. It is dropped once nothing more can be asked of it.
	world *world
	// expanded is a node whose edges the others can copy.
	expanded *node
}

// A node is a class, on one pass of each repeat that it is in.
type node struct {
	// weight is the chance of the games that wait here to be moved on.
	weight               float64
	isExpanded, isQueued bool
	isEnd, isInPlayout   bool
	edges                []edge
	// slot is its place among the edges being found, or in the loop being drained. It is never cleared, so check it.
	slot int

	*class
	passes []int64
	id     int
}

// An edge is the chance that a move leads to a node. Its elapsed is nil if it takes no time.
type edge struct {
	to      *node
	p       float64
	elapsed *elapsed
}

// An elapsed is what a move adds to the clock and to the number of the round.
type elapsed struct {
	time, rounds int64
	endsFight    bool
}

func newChain(moves *enumerator, m mode) *chain {
	c := &chain{
		enumerator: moves, mode: m, keys: state.NewKeys(moves.From, moves.Program.Rules, m.Keep),
		mostWorlds: mostWorlds(moves.Program.Rules), firstTimer: math.MaxInt64,
		classes: map[string]*class{}, interned: map[elapsed]*elapsed{},
	}
	c.forecast = newForecast(c)
	c.cache = moveCache{chain: c, shapes: map[string]*shape{}}
	if !m.Timers {
		for _, timer := range c.Program.Rules.Timers {
			wait := timer.Interval - c.From.Clock%timer.Interval
			c.firstTimer = c.From.Clock + min(wait, c.firstTimer-c.From.Clock)
		}
	}
	return c
}

// spend charges steps to the budget, and fails once the chain is known to be too large.
func (c *chain) spend(steps int) error {
	c.budget -= steps
	switch {
	case c.budget <= 0 || c.worlds > c.mostWorlds || len(c.nodes) > mostNodes || c.edges > mostEdges:
		return engine.ErrBudget
	case c.budget < c.forecast.next:
		return c.forecast.check()
	}
	return nil
}

// keyOf gives the key of a world's class, which is good until the next call.
func (c *chain) keyOf(w *world) []byte {
	c.key = c.keys.Append(w.appendPlace(c.key[:0]), &w.State)
	return c.key
}

// appendPlace appends how far a world has got, and whether it has met a refusal.
func (w *world) appendPlace(key []byte) []byte {
	var refusals byte
	if w.refused {
		refusals++
	}
	if w.endless {
		refusals++
	}
	return w.at.Key(append(key, refusals), w.Fight.Round)
}

// locate finds a world's node, or makes it.
func (c *chain) locate(w *world) (*node, error) {
	key := c.keyOf(w)
	cl := c.classes[string(key)]
	if cl == nil {
		cl = c.newClass(key, new(*w))
	}
	return c.nodeOf(cl, w.at.Passes()), c.spend(mergeCost + len(key))
}

func (c *chain) newClass(key []byte, w *world) *class {
	cl := &class{world: w}
	c.addNode(&cl.first, cl, w.at.Passes())
	c.classes[string(key)] = cl
	c.worlds++
	return cl
}

func (c *chain) nodeOf(cl *class, passes []int64) *node {
	if slices.Equal(cl.first.passes, passes) {
		return &cl.first
	}
	c.key = c.key[:0]
	for _, left := range passes {
		c.key = binary.AppendVarint(c.key, left)
	}
	n := cl.others[string(c.key)]
	if n == nil {
		if cl.others == nil {
			cl.others = map[string]*node{}
		}
		n = &node{}
		c.addNode(n, cl, passes)
		cl.others[string(c.key)] = n
	}
	return n
}

func (c *chain) addNode(n *node, cl *class, passes []int64) {
	at := cl.world.at
	*n = node{class: cl, passes: passes, id: len(c.nodes), isEnd: c.Plan.Done(at), isInPlayout: at.InPlayout()}
	c.nodes = append(c.nodes, n)
	c.budget -= nodeCost
}

// representative gives one of the worlds that a node stands for.
func (n *node) representative() world {
	w := *n.world
	w.at = w.at.WithPasses(n.passes)
	return w
}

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
	case !at.Counted() && !at.InPlayout():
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
		if w.at.InPlayout() && !n.isInPlayout {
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
	case w.at.InPlayout() && !c.isTimed:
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
