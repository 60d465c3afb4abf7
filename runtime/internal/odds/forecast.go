package odds

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

const (
	// A question that takes fewer steps than this is answered before any forecast. A simulation gets an eighth of it.
	firstCheck = exactBudget / 25
	firstGames = 100
	// sampledMoves is how many worlds have their moves made in full, to learn what one costs.
	sampledMoves = 24
	moveBudget   = exactBudget / 1000 // for each
)

// A forecast decides early that a chain is out of reach, so that a sample need not wait for the budget to run out. Its
// estimates err low, and its dice are its own, so whether an answer is exact never depends on the seed.
type forecast struct {
	chain *chain
	// moves is its own, since the chain may be in the middle of one.
	moves *enumerator
	// next is the budget below which it checks again.
	next int
	// games is how many it will play next time, or 0 once they have shown that the chain is well within reach.
	games int
}

func newForecast(c *chain) forecast {
	first := firstCheck
	if c.Contest != nil { // most simulations are far out of reach, which a few games show
		first /= 8
	}
	return forecast{chain: c, next: c.budget - first, games: firstGames}
}

// check gives engine.ErrBudget if what is still to do is clearly more than the budget.
func (f *forecast) check() error {
	c := f.chain
	if c.ctx.Err() != nil {
		return engine.ErrCancelled
	}
	f.next = c.budget - min(exactBudget-c.budget, exactBudget/6)
	if f.moves == nil {
		f.moves = newEnumerator(c.ctx, c.Question, 0)
		f.moves.dice.rolls = c.dice.rolls
	}
	work := f.costOf(f.backlog())
	if f.games > 0 {
		whole := f.play((exactBudget - c.budget) / 3)
		work = max(work, whole)
		f.games *= 4
		if whole < firstCheck {
			f.games = 0
		}
	}
	if work > float64(c.budget) {
		return engine.ErrBudget
	}
	return nil
}

// backlog lists the worlds that are waiting to have their move made.
func (f *forecast) backlog() (worlds []*world) {
	for _, n := range f.chain.queue {
		if n.isQueued && !n.isExpanded && !n.isEnd && n.weight >= leastInLoop {
			worlds = append(worlds, n.world)
		}
	}
	return worlds
}

// A visit is a node that the forecast's games came to.
type visit struct {
	world           world
	games, lastGame int
}

// play estimates the steps that the whole chain needs, from some games with random dice.
func (f *forecast) play(budget int) float64 {
	c, moves := f.chain, f.moves
	moves.dice.random = rand.New(rand.NewPCG(1, 1)) //nolint:gosec // it must be the same each time
	moves.budget = budget
	var visits []*visit
	var widest []float64 // of each game: the cost of a move, over the chance of the path that it took
	index := map[string]*visit{}
	for game := 1; game <= f.games && moves.budget > 1; game++ {
		var most float64
		for w := (world{State: c.From}); !c.Plan.Done(w.at); {
			key := string(c.keyOf(&world{State: w.State, at: w.at.WithCount(moreToCome)}))
			if index[key] == nil {
				index[key] = &visit{world: w}
				visits = append(visits, index[key])
			}
			seen := index[key]
			if seen.lastGame != game {
				seen.games++
				seen.lastGame = game
			}
			moves.budget -= nodeCost + len(key)
			moves.dice.start()
			before := moves.budget
			err := moves.takePath(&w)
			most = max(most, float64(mergeCost+before-moves.budget)/w.weight)
			if err != nil { // the chain will come to it, or else to the end of its budget
				break
			}
		}
		widest = append(widest, most)
	}
	moves.dice.random = nil
	if len(widest) < 2 { // the first also pays for reading the commands
		return 0
	}
	// If most games take a path that has one chance in a million, there must be about a million such paths.
	slices.Sort(widest)
	return max(widest[len(widest)/4], f.costOfRare(visits, len(widest)))
}

// costOfRare estimates the steps for the nodes that few games come to. If many were seen by one game, and few by
// two, then many more were seen by none: this is Chao's lower bound on the number of species.
func (f *forecast) costOfRare(visits []*visit, games int) float64 {
	var once []*world
	var twice float64
	for _, seen := range visits {
		switch seen.games {
		case 1:
			once = append(once, &seen.world)
		case 2:
			twice++
		}
	}
	if once == nil {
		return 0
	}
	// Games that meet tend to go on together, so one game's worth of meetings may have been missed by chance.
	found := float64(len(once))
	unseenForEach := found / (2 * (twice + found/float64(games)))
	if f.chain.isTimed && found*unseenForEach > float64(f.chain.mostWorlds) { // a fight holds on to all its worlds
		return math.Inf(1)
	}
	return f.costOf(once) * (1 + unseenForEach)
}

// costOf estimates the steps for making the moves of some worlds, by making a few of them.
func (f *forecast) costOf(worlds []*world) float64 {
	var spent float64
	count := min(sampledMoves, len(worlds))
	for i := range count {
		spent += f.costOfMove(worlds[i*len(worlds)/count])
	}
	return spent / float64(max(1, count)) * float64(len(worlds))
}

func (f *forecast) costOfMove(w *world) float64 {
	if f.chain.cache.usuallyHits(w) {
		return nodeCost
	}
	f.moves.budget = moveBudget
	err := f.moves.each(w, nil, func(*world) error {
		f.moves.budget -= mergeCost
		return nil
	})
	if errors.Is(err, dice.ErrTooWide) {
		return math.Inf(1)
	}
	return float64(moveBudget - max(0, f.moves.budget))
}
