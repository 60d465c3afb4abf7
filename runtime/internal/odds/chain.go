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
	*brancher
	approach
	scout scout
	keys  *state.Keys
	key   []byte
	// firstTimer is when a timer that the keys leave out is due.
	firstTimer int64

	nodes      []*node
	situations map[string]*situation
	lapses     map[lapse]*lapse
	precedents precedents
	// worlds counts those that situations hold on to, and edges all that nodes have.
	worlds, edges int
	mostWorlds    int
	found         []edge // for the node at hand
}

// A situation is all the worlds that have the same key. What a command does in one, it does in all.
type situation struct {
	// first is its only node, unless it is inside a repeat with a count. The others are found by their passes.
	first  node
	others map[string]*node
	// world is the first that was found. It is dropped once nothing more can be asked of it.
	world *world
	// model is a node whose edges the others can copy.
	model *node
}

// A node is a situation, on one pass of each repeat that it is in.
type node struct {
	// weight is the chance of the games that wait here to be moved on.
	weight               float64
	isExpanded, isQueued bool
	isEnd, isInBout      bool
	edges                []edge
	// slot is its place among the edges being found, or in the loop being drained. It is never cleared, so check it.
	slot int

	*situation
	passes []int64
	id     int
}

// An edge is the chance that a move leads to a node. Its lapse is nil if it takes no time.
type edge struct {
	to    *node
	p     float64
	lapse *lapse
}

// A lapse is what a move adds to the clock and to the number of the round.
type lapse struct {
	time, rounds int64
	endsFight    bool
}

func newChain(moves *brancher, how approach) *chain {
	c := &chain{
		brancher: moves, approach: how, keys: state.NewKeys(moves.From, moves.Program.Rules, how.Keep),
		mostWorlds: mostWorlds(moves.Program.Rules), firstTimer: math.MaxInt64,
		situations: map[string]*situation{}, lapses: map[lapse]*lapse{},
	}
	c.scout = newScout(c)
	c.precedents = precedents{chain: c, shapes: map[string]*shape{}}
	if !how.Timers {
		for _, timer := range c.Program.Rules.Hooks[model.Timer] {
			wait := timer.Interval - c.From.Clock%timer.Interval
			c.firstTimer = c.From.Clock + min(wait, c.firstTimer-c.From.Clock)
		}
	}
	return c
}

// spend charges steps to the allowance.
func (c *chain) spend(steps int) error {
	c.budget -= steps
	switch {
	case c.budget <= 0 || c.worlds > c.mostWorlds || len(c.nodes) > mostNodes || c.edges > mostEdges:
		return engine.ErrBudget
	case c.budget < c.scout.next:
		return c.scout.review()
	}
	return nil
}

// keyOf gives the key of a world's situation, which is good until the next call.
func (c *chain) keyOf(w *world) []byte {
	c.key = c.keys.Append(w.appendPlace(c.key[:0]), &w.State)
	return c.key
}

// appendPlace appends how far a world has got, and whether it has met a refusal.
func (w *world) appendPlace(key []byte) []byte {
	var refusals byte
	if w.refused {
		refusals = 1
	}
	return w.at.Key(append(key, refusals), w.Fight.Round)
}

// locate finds a world's node, or makes it.
func (c *chain) locate(w *world) (*node, error) {
	key := c.keyOf(w)
	s := c.situations[string(key)]
	if s == nil {
		s = c.newSituation(key, new(*w))
	}
	return c.nodeOf(s, w.at.Passes()), c.spend(mergeCost + len(key))
}

func (c *chain) newSituation(key []byte, w *world) *situation {
	s := &situation{world: w}
	c.enrol(&s.first, s, w.at.Passes())
	c.situations[string(key)] = s
	c.worlds++
	return s
}

func (c *chain) nodeOf(s *situation, passes []int64) *node {
	if slices.Equal(s.first.passes, passes) {
		return &s.first
	}
	c.key = c.key[:0]
	for _, left := range passes {
		c.key = binary.AppendVarint(c.key, left)
	}
	n := s.others[string(c.key)]
	if n == nil {
		if s.others == nil {
			s.others = map[string]*node{}
		}
		n = &node{}
		c.enrol(n, s, passes)
		s.others[string(c.key)] = n
	}
	return n
}

func (c *chain) enrol(n *node, s *situation, passes []int64) {
	at := s.world.at
	*n = node{situation: s, passes: passes, id: len(c.nodes), isEnd: c.Plan.Done(at), isInBout: at.InBout()}
	c.nodes = append(c.nodes, n)
	c.budget -= nodeCost
}

// standIn gives one of the worlds that a node stands for.
func (n *node) standIn() world {
	w := *n.world
	w.at = w.at.WithPasses(n.passes)
	return w
}
