package odds

import (
	"context"
	"errors"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/play"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A world is one way in which things can have gone so far.
type world struct {
	state.State
	weight  float64
	refused bool
}

// A trial plays steps over a set of worlds. With paths, each world splits at every roll; with dice, it stays one.
type trial struct {
	*Question
	ctx     context.Context //nolint:containedctx // handed on to the engine
	player  *play.Player
	paths   *paths
	dice    engine.Generator
	budget  int
	forcing bool
	err     error
	key     []byte
}

func newTrial(ctx context.Context, q *Question) *trial {
	return &trial{Question: q, ctx: ctx, player: play.New(q.Rules)}
}

// What copying a state and looking it up among the others are charged, in steps.
const (
	attemptCost = 40
	mergeCost   = 250
	mostWorlds  = 100_000
)

// attempt runs something on a world with a Roller, and charges the budget for it.
func (t *trial) attempt(w world, roller engine.Roller, do func(*play.Player)) (state.State, error) {
	if t.budget -= attemptCost; t.budget <= 0 {
		return w.State, engine.ErrBudget
	}
	t.player.Begin(w.State, engine.Setup{Context: t.ctx, Dice: roller, Steps: t.budget})
	t.player.Forcing = t.forcing
	do(t.player)
	t.budget = t.player.Left()
	return t.player.End()
}

// look runs something that rolls no dice and changes nothing.
func (t *trial) look(w world, do func(*play.Player)) {
	if t.err == nil {
		_, t.err = t.attempt(w, nil, do)
	}
}

// branch runs something on a world once for every way its dice can fall, or once if sampling.
func (t *trial) branch(w world, do func(*play.Player), then func(world)) {
	var roller engine.Roller = &t.dice
	if t.paths != nil {
		roller = t.paths.start(w.weight)
	}
	for more := true; more && t.err == nil; more = t.paths != nil && t.paths.next() {
		after, err := t.attempt(w, roller, do)
		result := world{after, w.weight, w.refused}
		if t.paths != nil {
			result.weight = t.paths.weight
			t.budget -= t.paths.takeWork()
		}
		switch {
		case err == nil:
			then(result)
		case errors.Is(err, engine.ErrRefused):
			then(world{w.State, result.weight, true})
		case !errors.Is(err, errNegligible):
			t.err = err
		}
	}
}

// A crowd is a set of worlds in which equal ones are merged.
type crowd struct {
	worlds []world
	index  map[string]int
}

func (t *trial) join(c *crowd, w world) {
	if t.paths == nil {
		c.worlds = append(c.worlds, w)
		return
	}
	if t.key = t.key[:0]; w.refused {
		t.key = append(t.key, 0xff)
	}
	t.key = w.Key(t.key, &t.From)
	t.budget -= mergeCost + len(t.key)
	if i, ok := c.index[string(t.key)]; ok {
		c.worlds[i].weight += w.weight
		return
	}
	if c.index == nil {
		c.index = map[string]int{}
	}
	c.index[string(t.key)], c.worlds = len(c.worlds), append(c.worlds, w)
	if len(c.worlds) > mostWorlds {
		t.err = engine.ErrBudget
	}
}
