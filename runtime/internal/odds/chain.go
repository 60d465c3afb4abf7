package odds

import (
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

	nodes map[string]*node
	// changes has one of each, so that an edge needs only a pointer.
	changes map[change]*change
	cache   moveCache
	// worlds counts those that nodes hold on to, and edges all that nodes have.
	worlds, edges int
	mostWorlds    int
	found         []edge // for the node at hand

	// queue lists the nodes that have weight for the first time at the moment in hand. momentsBegun numbers the moments.
	queue        []*node
	momentsBegun int
}

// A node is all the worlds that have the same key. What a move does in one, it must do in all: exactness rests on that.
type node struct {
	// weight is the chance of the games that wait here to be moved on.
	weight float64
	// passedAt is the number of the last moment at which weight was passed along its edges.
	passedAt             int
	isQueued, isExpanded bool

	isEnd, isInPlayout, isOpenLap, lowersCount bool

	edges []edge
	// atLimit takes the place of the edges on the last pass of a repeat, or after the last round of a fight.
	atLimit *edge
	// world is the first that was found. It is dropped once nothing more can be asked of it.
	world *world
	// id gives the order of finding.
	id int
	// slot is its place among the edges being found, or in the loop being drained. It is never cleared, so check it.
	slot int
	// lowest is tarjan's.
	lowest int
}

// An edge is the chance that a move leads to a node. Its change is nil if it leaves the moment as it is.
type edge struct {
	to     *node
	p      float64
	change *change
}

func newChain(moves *enumerator, m mode) *chain {
	c := &chain{
		enumerator: moves, mode: m, keys: state.NewKeys(moves.From, moves.Program.Rules, m.Keep),
		mostWorlds: mostWorlds(moves.Program.Rules), firstTimer: math.MaxInt64,
		nodes: map[string]*node{}, changes: map[change]*change{},
	}
	c.forecast = newForecast(c)
	c.cache = newMoveCache(c)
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

// keyOf gives the key of a world's node, which is good until the next call.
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
	n := c.nodes[string(key)]
	if n == nil {
		n = c.addNode(key, new(*w))
	}
	return n, c.spend(mergeCost + len(key))
}

func (c *chain) addNode(key []byte, w *world) *node {
	n := &node{world: w, id: len(c.nodes), isEnd: c.Plan.Done(w.at), isInPlayout: w.at.InPlayout()}
	if !n.isEnd {
		n.isOpenLap = c.Plan.IsOpenLap(w.at)
		n.lowersCount = c.Plan.LowersCount(w.at) && w.at.Count() == moreToCome
	}
	c.nodes[string(key)] = n
	c.worlds++
	c.budget -= nodeCost
	return n
}

// expand finds where a node leads, unless that is known.
func (c *chain) expand(n *node) error {
	if n.isExpanded {
		return nil
	}
	c.found = c.found[:0]
	err := c.cache.findEdges(n)
	if err != nil {
		return err
	}
	n.edges = slices.Clone(c.found)
	n.isExpanded = true
	c.edges += len(n.edges)
	if !n.isInPlayout && !n.lowersCount {
		n.world = nil
		c.worlds--
	}
	return c.spend(edgeCost * len(n.edges))
}

// findLimit finds a node's atLimit, unless that is known. A fight is then refused, as in play.
func (c *chain) findLimit(n *node) (err error) {
	if n.atLimit != nil {
		return nil
	}
	w := *n.world
	if n.isInPlayout {
		w.skip(c.Plan)
	} else {
		w.at = w.at.WithCount(1)
	}
	n.atLimit = &edge{p: 1, change: &change{endsPlayout: true}}
	n.atLimit.to, err = c.locate(&w)
	return err
}

// enumerate makes a node's move, once for every way that its dice can fall. If watch is not nil it learns what the move
// reads, and onEdge is given a world for each edge.
func (c *chain) enumerate(n *node, watch *engine.Watch, onEdge func(*world)) error {
	return c.each(n.world, watch, func(w *world) error {
		err := c.checkMode(w)
		if err != nil {
			return err
		}
		made := c.intern(changeBetween(n.world, w))
		w.at = w.at.WithCount(moreToCome)
		if w.at.InPlayout() && !n.isInPlayout {
			w.at = w.at.Unlimited()
		}
		to, err := c.locate(w)
		known := len(c.found)
		c.addEdge(edge{to, w.weight, made})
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
	if at < len(c.found) && c.found[at].to == e.to && c.found[at].change == e.change {
		c.found[at].p += e.p
		return
	}
	e.to.slot = len(c.found)
	c.found = append(c.found, e)
}

func (c *chain) intern(made change) *change {
	if made == (change{}) {
		return nil
	}
	if c.changes[made] == nil {
		c.changes[made] = new(made)
	}
	return c.changes[made]
}
