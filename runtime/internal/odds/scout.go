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
	// A question that takes fewer steps than this is answered before any scouting.
	firstReview = allowance / 25
	firstGames  = 100
	// priced is how many worlds have their moves made in full, to learn what one costs.
	priced      = 24
	priceBudget = allowance / 1000 // for each
)

// A scout decides early that a chain is out of reach, so that a sample need not wait for the allowance to run out. Its
// estimates err low, and its dice are its own, so whether an answer is exact never depends on the seed.
type scout struct {
	chain *chain
	// ahead makes its moves, apart from any that the chain is in the middle of.
	ahead *brancher
	// next is the budget below which it looks again.
	next int
	// games is how many it will play next time, or 0 once they have shown that the chain is well within reach.
	games int
}

func newScout(c *chain) scout {
	return scout{chain: c, next: c.budget - firstReview, games: firstGames}
}

// review gives engine.ErrBudget if what is still to do is clearly more than the budget.
func (s *scout) review() error {
	c := s.chain
	if c.ctx.Err() != nil {
		return engine.ErrCancelled
	}
	s.next = c.budget - min(allowance-c.budget, allowance/6)
	if s.ahead == nil {
		s.ahead = newBrancher(c.ctx, c.Question, 0)
		s.ahead.paths.rolls = c.paths.rolls
	}
	work := s.priceOf(s.backlog())
	if s.games > 0 {
		whole := s.play((allowance - c.budget) / 3)
		work = max(work, whole)
		s.games *= 4
		if whole < firstReview {
			s.games = 0
		}
	}
	if work > float64(c.budget) {
		return engine.ErrBudget
	}
	return nil
}

// backlog lists the worlds that are waiting to have their move made.
func (s *scout) backlog() (worlds []*world) {
	for _, n := range s.chain.nodes {
		if n.isQueued && !n.isExpanded && !n.isEnd && n == &n.first && n.weight >= faint {
			worlds = append(worlds, n.world)
		}
	}
	return worlds
}

// A sighting is a situation that the scout's games came to.
type sighting struct {
	world           world
	games, lastGame int
}

// play estimates the steps that the whole chain needs, from some games with random dice.
func (s *scout) play(budget int) float64 {
	c, ahead := s.chain, s.ahead
	ahead.paths.chance = rand.New(rand.NewPCG(1, 1)) //nolint:gosec // it must be the same each time
	ahead.budget = budget
	var sightings []*sighting
	var widest []float64 // of each game: the cost of a move, over the chance of the path that it took
	index := map[string]*sighting{}
	for game := 1; game <= s.games && ahead.budget > 1; game++ {
		var most float64
		for w := (world{State: c.From}); !c.Plan.Done(w.at); {
			key := string(c.keyOf(&w))
			if index[key] == nil {
				index[key] = &sighting{world: w}
				sightings = append(sightings, index[key])
			}
			if seen := index[key]; seen.lastGame != game {
				seen.games++
				seen.lastGame = game
			}
			ahead.budget -= nodeCost + len(key)
			ahead.paths.start()
			before := ahead.budget
			err := ahead.take(&w)
			most = max(most, float64(mergeCost+before-ahead.budget)/w.weight)
			if err != nil { // the chain will come to it, or else to the end of its budget
				break
			}
		}
		widest = append(widest, most)
	}
	ahead.paths.chance = nil
	if len(widest) < 2 { // the first also pays for reading the commands
		return 0
	}
	// If most games take a path that has one chance in a million, there must be about a million such paths.
	slices.Sort(widest)
	return max(widest[len(widest)/4], s.priceOfRare(sightings, len(widest)))
}

// priceOfRare estimates the steps for the situations that few games come to. If many were seen by one game, and few by
// two, then many more were seen by none: this is Chao's lower bound on the number of species.
func (s *scout) priceOfRare(sightings []*sighting, games int) float64 {
	var once []*world
	var twice float64
	for _, seen := range sightings {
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
	if s.chain.isTimed && found*unseenForEach > float64(s.chain.mostWorlds) { // a fight holds on to all its worlds
		return math.Inf(1)
	}
	return s.priceOf(once) * (1 + unseenForEach)
}

// priceOf estimates the steps for making the moves of some worlds, by making a few of them.
func (s *scout) priceOf(worlds []*world) float64 {
	var spent float64
	count := min(priced, len(worlds))
	for i := range count {
		spent += s.priceOfMove(worlds[i*len(worlds)/count])
	}
	return spent / float64(max(1, count)) * float64(len(worlds))
}

func (s *scout) priceOfMove(w *world) float64 {
	if s.chain.precedents.areLikelyFor(w) {
		return nodeCost
	}
	s.ahead.budget = priceBudget
	err := s.ahead.each(w, nil, func(*world) error {
		s.ahead.budget -= mergeCost
		return nil
	})
	if errors.Is(err, dice.ErrTooWide) {
		return math.Inf(1)
	}
	return float64(priceBudget - max(0, s.ahead.budget))
}
