package odds

import (
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	// A move with fewer edges than this is as quick to make again.
	fewestEdges = 3
	// mostFootprints is for each shape, and mostResults for them all.
	mostFootprints = 16
	mostResults    = 200_000
)

// precedents lets a move that was made in one world stand for any that differs only in stats which the move never
// read. A blow does the same to its target however hurt the one who strikes it is, so a duel needs a run of the rules
// for each value of one side's health, and not for each pair.
type precedents struct {
	*chain
	shapes  map[string]*shape
	results int
	// For the move at hand, stats has the key of each character's stats, and reached a world for each edge.
	stats   [][]byte
	reached []world
}

// A shape is all the worlds that differ only in their characters' stats.
type shape struct {
	rulings []*ruling
	// Watching a move slows it. So each time that it has read all that varies, twice as many go unwatched.
	pause, pauseLeft int
	followed, made   int
}

// A ruling holds the moves that had one footprint, by the values that they found in it.
type ruling struct {
	footprint engine.Footprint
	results   map[string][]result
}

// A result is an edge that is not yet tied to the stats of those whom the move left alone.
type result struct {
	p     float64
	lapse *lapse
	world world
	// shape and stats are the parts of the world's key.
	shape []byte
	stats [][]byte
}

// findEdges follows a precedent for a node's move if there is one, and otherwise makes the move.
func (ps *precedents) findEdges(n *node) error {
	from := n.world
	s := ps.shapeOf(from)
	if s == nil {
		key := string(ps.key)
		err := ps.branch(n, nil, nil)
		if len(ps.found) >= fewestEdges {
			ps.shapes[key] = &shape{}
		}
		return err
	}
	for _, r := range s.rulings {
		results := r.results[string(ps.valuesIn(r.footprint, from))]
		if results != nil {
			s.followed++
			s.pauseLeft = 0
			return ps.follow(n, r.footprint, results)
		}
	}
	s.made++
	if s.pauseLeft > 0 || ps.results > mostResults {
		s.pauseLeft--
		return ps.branch(n, nil, nil)
	}
	return ps.record(n, s)
}

// shapeOf gives nil unless a move with many edges has been made in a world of this shape. It leaves the shape's key.
func (ps *precedents) shapeOf(w *world) *shape {
	ps.key = ps.keys.Shape(w.appendPlace(ps.key[:0]), &w.State)
	return ps.shapes[string(ps.key)]
}

// areLikelyFor reports whether moves like a world's have been following precedents more often than not.
func (ps *precedents) areLikelyFor(w *world) bool {
	s := ps.shapeOf(w)
	return s != nil && s.followed > s.made
}

// valuesIn spells the stats that are in a footprint. The key is good until the next.
func (ps *precedents) valuesIn(footprint engine.Footprint, w *world) []byte {
	ps.key = ps.key[:0]
	for id, c := range w.Characters {
		ps.key = ps.keys.Stats(ps.key, c, footprint[id])
	}
	ps.budget -= mergeCost
	return ps.key
}

// variesOutside reports whether a world has a stat that has changed since the start, and is not in a footprint.
func (ps *precedents) variesOutside(footprint engine.Footprint, w *world) bool {
	for id, c := range w.Characters {
		if ps.keys.Stats(nil, c, ^footprint[id]) != nil {
			return true
		}
	}
	return false
}

// record makes a node's move under watch, and keeps it as a precedent.
func (ps *precedents) record(n *node, s *shape) error {
	ps.reached = ps.reached[:0]
	watch := engine.NewWatch(n.world.Characters)
	err := ps.branch(n, watch, func(w *world) { ps.reached = append(ps.reached, *w) })
	if err != nil {
		return err
	}
	at := slices.IndexFunc(s.rulings, func(r *ruling) bool { return slices.Equal(r.footprint, watch.Footprint) })
	isFull := at < 0 && len(s.rulings) == mostFootprints
	if isFull || !ps.variesOutside(watch.Footprint, n.world) {
		s.pause = 2*s.pause + 1
	} else {
		s.pause = 0
	}
	s.pauseLeft = s.pause
	if isFull {
		return nil
	}
	if at < 0 {
		at = len(s.rulings)
		s.rulings = append(s.rulings, &ruling{watch.Footprint, map[string][]result{}})
	}
	results := make([]result, len(ps.found))
	for i, e := range ps.found {
		w := &ps.reached[i]
		ps.key = ps.keys.Shape(w.appendPlace(ps.key[:0]), &w.State)
		results[i] = result{p: e.p, lapse: e.lapse, world: *w, shape: slices.Clone(ps.key), stats: ps.statsOf(nil, w)}
	}
	s.rulings[at].results[string(ps.valuesIn(watch.Footprint, n.world))] = results
	ps.results += len(results)
	return ps.spend(nodeCost * len(results))
}

// statsOf gives the key of each character's stats, in the memory of some earlier ones.
func (ps *precedents) statsOf(stats [][]byte, w *world) [][]byte {
	stats = slices.Grow(stats[:0], len(w.Characters))[:len(w.Characters)]
	for id, c := range w.Characters {
		stats[id] = ps.keys.Stats(stats[id][:0], c, state.AllStats)
	}
	return stats
}

// follow gives a node the edges of a precedent.
func (ps *precedents) follow(n *node, footprint engine.Footprint, results []result) error {
	ps.stats = ps.statsOf(ps.stats, n.world)
	work := 0
	for i := range results {
		r := &results[i]
		ps.key = append(ps.key[:0], r.shape...)
		for id, stats := range r.stats {
			if footprint.LeavesAlone(id) {
				stats = ps.stats[id]
			}
			ps.key = append(ps.key, stats...)
		}
		work += mergeCost + len(r.stats)
		to := ps.situations[string(ps.key)]
		if to == nil {
			to = ps.newSituation(ps.key, r.worldFrom(n, footprint))
		}
		ps.addEdge(edge{ps.nodeOf(to, n.passes), r.p, r.lapse})
	}
	return ps.spend(work)
}

// worldFrom gives the world that the result is, for a move made at a node.
func (r *result) worldFrom(n *node, footprint engine.Footprint) *world {
	w := r.world
	w.at = w.at.WithPasses(n.passes)
	w.Characters = slices.Clone(w.Characters)
	for id, c := range n.world.Characters {
		if c == nil || !footprint.LeavesAlone(id) {
			continue
		}
		if len(c.Held)+len(c.Markers) > 0 { // their times must go with the result's clock
			c = new(*c)
			c.Held = w.Characters[id].Held
			c.Markers = w.Characters[id].Markers
		}
		w.Characters[id] = c
	}
	return &w
}
