package odds

import (
	"errors"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

const (
	mergeCost  = 250 // of looking a world up among the others, in steps
	mostWorlds = 100_000
)

// An explorer follows every way for the dice to fall.
type explorer struct {
	*runner
	paths paths
	// fronts holds the worlds that are still under way, earliest stage first.
	fronts []*front
	loops  map[commands.Stage]*loop
	key    []byte
}

// A front is the worlds at one stage of the plan, with equal ones merged.
type front struct {
	stage  commands.Stage
	worlds []world
	index  map[string]int
}

func explore(r *runner) (*tally, error) {
	e := &explorer{runner: r, loops: map[commands.Stage]*loop{}}
	sums := newTally(len(r.Of))
	err := e.join(world{State: r.From, weight: 1})
	for len(e.fronts) > 0 && err == nil {
		f := e.fronts[0]
		e.fronts = e.fronts[1:]
		if r.Plan.Done(f.worlds[0].at) {
			for i := 0; i < len(f.worlds) && err == nil; i++ {
				err = sums.add(r, &f.worlds[i])
			}
		} else {
			err = e.advance(f)
		}
	}
	return sums, err
}

// advance makes the next move in each of a front's worlds, once for every way that its dice can fall.
func (e *explorer) advance(f *front) error {
	if lap, open := e.Plan.Lap(f.worlds[0].at); lap && f.weight() < unexplored/1000 {
		return nil
	} else if open && e.loopAt(f.stage).stuck(f) {
		return commands.ErrEndless
	}
	for _, from := range f.worlds {
		e.paths.start(from.weight)
		for more := true; more; more = e.paths.next() {
			w := from
			err := e.move(&w, &e.paths)
			w.weight = e.paths.weight
			e.budget -= e.paths.takeWork()
			if err == nil {
				err = e.join(w)
			}
			if err != nil && !errors.Is(err, errNegligible) {
				return err
			}
		}
	}
	return nil
}

// join puts a world with the others at its stage.
func (e *explorer) join(w world) error {
	stage := w.at.Stage()
	i, found := slices.BinarySearchFunc(e.fronts, stage, func(f *front, stage commands.Stage) int { return f.stage.Compare(stage) })
	if !found {
		e.fronts = slices.Insert(e.fronts, i, &front{stage: stage, index: map[string]int{}})
	}
	f := e.fronts[i]
	e.key = append(e.key[:0], 0)
	if w.refused {
		e.key[0] = 1
	}
	e.key = w.Key(w.at.Key(e.key), &e.From)
	e.budget -= mergeCost + len(e.key)
	if at, ok := f.index[string(e.key)]; ok {
		f.worlds[at].weight += w.weight
		return nil
	}
	f.index[string(e.key)] = len(f.worlds)
	f.worlds = append(f.worlds, w)
	if len(f.worlds) > mostWorlds {
		return engine.ErrBudget
	}
	return nil
}

func (f *front) weight() (sum float64) {
	for i := range f.worlds {
		sum += f.worlds[i].weight
	}
	return sum
}

// A loop is what has been seen of a repeat that only its until can end, since a world last left it.
type loop struct {
	weight    float64
	seen      map[string]bool
	staleLaps int
}

func (e *explorer) loopAt(stage commands.Stage) *loop {
	if e.loops[stage] == nil {
		e.loops[stage] = &loop{}
	}
	return e.loops[stage]
}

// stuck takes in a lap, and reports whether the loop is going round among worlds that never finish.
func (l *loop) stuck(f *front) bool {
	const patience = 20
	if weight := f.weight(); math.Abs(weight-l.weight) > weight*1e-12 {
		*l = loop{weight: weight, seen: map[string]bool{}}
		return false
	}
	l.staleLaps++
	for key := range f.index {
		if !l.seen[key] {
			l.seen[key] = true
			l.staleLaps = 0
		}
	}
	return l.staleLaps > patience
}
