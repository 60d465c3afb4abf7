package odds

import (
	"slices"
	"unique"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	// A move with fewer edges than this is as quick to make again.
	fewestEdges = 3
	// mostFootprints is for each shape, and mostCachedEdges for them all.
	mostFootprints  = 16
	mostCachedEdges = 200_000
)

// A moveCache lets a move that was made in one world stand for any that differs only in stats which the move never
// read. A blow does the same to its target however hurt the one who strikes it is, so a duel needs a run of the rules
// for each value of one side's health, and not for each pair.
type moveCache struct {
	chain  *chain
	shapes map[string]*shape
	edges  int
	// targets finds the node that a cached edge leads to: by the stats of those whom it leaves alone, and then the rest.
	// That is much quicker than spelling the node's key.
	targets map[string]map[unique.Handle[string]]*node
	key     []byte
}

func newMoveCache(c *chain) moveCache {
	return moveCache{chain: c, shapes: map[string]*shape{}, targets: map[string]map[unique.Handle[string]]*node{}}
}

// A shape is all the worlds that differ only in their characters' stats.
type shape struct {
	tables       []*moveTable
	hits, misses int
	// Watching a move slows it. So each time that it has read all that varies, twice as many go unwatched.
	backOff, unwatchedLeft int
}

// A moveTable holds the moves that had one footprint, by the values that they found in it.
type moveTable struct {
	footprint engine.Footprint
	moves     map[string][]cachedEdge
}

// A cachedEdge is an edge that is not yet tied to the stats of those whom the move left alone.
type cachedEdge struct {
	p      float64
	change *change
	world  world
	// rest is all of the world's key but those stats.
	rest unique.Handle[string]
}

// findEdges takes a node's move from the cache if it is there, and otherwise makes it.
func (mc *moveCache) findEdges(n *node) error {
	s := mc.shapes[string(mc.shapeKey(n.world))]
	if s == nil {
		return mc.tryShape(n)
	}
	for _, table := range s.tables {
		edges := table.moves[string(mc.valuesKey(table.footprint, n.world))]
		if edges != nil {
			s.hits++
			s.unwatchedLeft = 0
			return mc.reuse(n, table.footprint, edges)
		}
	}
	s.misses++
	if s.unwatchedLeft > 0 || mc.edges > mostCachedEdges {
		s.unwatchedLeft--
		return mc.chain.enumerate(n, nil, nil)
	}
	return mc.record(n, s)
}

// tryShape makes a move in a shape that is not cached, and has the next one recorded if it has enough edges.
func (mc *moveCache) tryShape(n *node) error {
	err := mc.chain.enumerate(n, nil, nil)
	if len(mc.chain.found) >= fewestEdges {
		mc.shapes[string(mc.shapeKey(n.world))] = &shape{}
	}
	return err
}

// usuallyHits reports whether moves like a world's have been in the cache more often than not.
func (mc *moveCache) usuallyHits(w *world) bool {
	s := mc.shapes[string(mc.shapeKey(w))]
	return s != nil && s.hits > s.misses
}

// shapeKey is good until the next key is made.
func (mc *moveCache) shapeKey(w *world) []byte {
	mc.key = mc.chain.keys.Shape(w.appendPlace(mc.key[:0]), &w.State)
	return mc.key
}

// valuesKey spells the stats that are in a footprint. It is good until the next key is made.
func (mc *moveCache) valuesKey(footprint engine.Footprint, w *world) []byte {
	mc.key = mc.key[:0]
	for id, c := range w.Characters {
		mc.key = mc.chain.keys.Stats(mc.key, c, footprint[id])
	}
	mc.chain.budget -= mergeCost
	return mc.key
}

// appendStats spells all the stats of those whom a move leaves alone, or else of the others.
func (mc *moveCache) appendStats(key []byte, w *world, footprint engine.Footprint, leftAlone bool) []byte {
	for id, c := range w.Characters {
		if footprint.LeavesAlone(id) == leftAlone {
			key = mc.chain.keys.Stats(key, c, state.AllStats)
		}
	}
	return key
}

// variesOutside reports whether a world has a stat that has changed since the start, and is not in a footprint.
func (mc *moveCache) variesOutside(footprint engine.Footprint, w *world) bool {
	for id, c := range w.Characters {
		if mc.chain.keys.Stats(nil, c, ^footprint[id]) != nil {
			return true
		}
	}
	return false
}

// record makes a node's move under watch, and caches it.
func (mc *moveCache) record(n *node, s *shape) error {
	var edges []cachedEdge
	watch := engine.NewWatch(n.world.Characters)
	err := mc.chain.enumerate(n, watch, func(w *world) {
		edges = append(edges, cachedEdge{world: *w})
	})
	if err != nil {
		return err
	}
	table := s.makeTable(watch.Footprint)
	if table != nil && mc.variesOutside(watch.Footprint, n.world) {
		s.backOff = 0
	} else {
		s.backOff = 2*s.backOff + 1
	}
	s.unwatchedLeft = s.backOff
	if table == nil {
		return nil
	}
	for i, e := range mc.chain.found {
		cached := &edges[i]
		cached.p, cached.change = e.p, e.change
		cached.rest = unique.Make(string(mc.appendStats(mc.shapeKey(&cached.world), &cached.world, watch.Footprint, false)))
	}
	table.moves[string(mc.valuesKey(watch.Footprint, n.world))] = edges
	mc.edges += len(edges)
	return mc.chain.spend(nodeCost * len(edges))
}

// makeTable finds a footprint's table, or adds it. It gives nil if the shape has too many.
func (s *shape) makeTable(footprint engine.Footprint) *moveTable {
	for _, table := range s.tables {
		if slices.Equal(table.footprint, footprint) {
			return table
		}
	}
	if len(s.tables) == mostFootprints {
		return nil
	}
	table := &moveTable{footprint, map[string][]cachedEdge{}}
	s.tables = append(s.tables, table)
	return table
}

// reuse gives a node the edges of a cached move.
func (mc *moveCache) reuse(n *node, footprint engine.Footprint, edges []cachedEdge) (err error) {
	mc.key = mc.appendStats(mc.key[:0], n.world, footprint, true)
	targets := mc.targets[string(mc.key)]
	if targets == nil {
		targets = map[unique.Handle[string]]*node{}
		mc.targets[string(mc.key)] = targets
	}
	for i := range edges {
		e := &edges[i]
		to := targets[e.rest]
		if to == nil {
			w := e.worldFrom(n, footprint)
			to, err = mc.chain.locate(&w)
			if err != nil {
				return err
			}
			targets[e.rest] = to
		}
		mc.chain.found = append(mc.chain.found, edge{to, e.p, e.change})
	}
	return mc.chain.spend(edgeCost * len(edges))
}

// worldFrom gives the world that the edge leads to from a node.
func (e *cachedEdge) worldFrom(n *node, footprint engine.Footprint) world {
	w := e.world
	w.Characters = slices.Clone(w.Characters)
	for id, c := range n.world.Characters {
		if c == nil || !footprint.LeavesAlone(id) {
			continue
		}
		if len(c.Held)+len(c.Markers)+len(c.Features) > 0 { // their times must go with the cached world's clock
			c = new(*c)
			c.Held = w.Characters[id].Held
			c.Features = w.Characters[id].Features
			c.Markers = w.Characters[id].Markers
		}
		w.Characters[id] = c
	}
	return w
}
