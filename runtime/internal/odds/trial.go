package odds

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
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

func (t *trial) run(worlds []world, steps []*command.Step) []world {
	for _, step := range steps {
		if t.err != nil {
			return nil
		}
		switch step.Form {
		case command.Force:
			forcing := t.forcing
			t.forcing = true
			worlds = t.run(worlds, step.Body)
			t.forcing = forcing
		case command.Repeat:
			worlds = t.repeat(worlds, step)
		default:
			worlds = t.single(worlds, step)
			if t.err != nil && len(t.Steps) > 1 && !errors.Is(t.err, engine.ErrCancelled) {
				t.err = fmt.Errorf("%s: %w", words.Quote(step.Text), t.err)
			}
		}
	}
	return worlds
}

func (t *trial) single(worlds []world, step *command.Step) []world {
	var out crowd
	if t.paths == nil {
		out.worlds = worlds[:0] // a sample has one world, which is replaced
	}
	spans := map[int64]*crowd{}
	for _, w := range worlds {
		var span int64
		t.branch(w, func(p *play.Player) {
			if span = 0; t.paths != nil && step.Form == command.Plain {
				if bound, err := p.Bind(step); err == nil && bound.Phrase.Verb == command.Wait {
					span = p.Span(bound)
					return
				}
			}
			p.Play(step)
		}, func(w world) { t.join(sorted(spans, span, &out), w) })
	}
	for _, span := range slices.Sorted(maps.Keys(spans)) {
		t.wait(spans[span].worlds, span, &out)
	}
	return out.worlds
}

// sorted gives the crowd for a number, or zero's own.
func sorted(crowds map[int64]*crowd, n int64, zero *crowd) *crowd {
	if n == 0 {
		return zero
	}
	if crowds[n] == nil {
		crowds[n] = &crowd{}
	}
	return crowds[n]
}

// wait halves a span in which dice are rolled, down to single rounds, so that worlds merge along the way.
func (t *trial) wait(worlds []world, span int64, out *crowd) {
	round := t.Rules.Schema.Round()
	pass := func(p *play.Player) { p.Wait(span) }
	var rolling []world
	for _, w := range worlds {
		if span < 2*round {
			t.branch(w, pass, func(w world) { t.join(out, w) })
		} else if after, err := t.attempt(w, noDice{}, pass); errors.Is(err, errRolls) {
			rolling = append(rolling, w)
		} else if t.err == nil {
			t.err = err
			t.join(out, world{after, w.weight, w.refused})
		}
	}
	if rolling != nil && t.err == nil {
		var midway crowd
		half := span / round / 2 * round
		t.wait(rolling, half, &midway)
		t.wait(midway.worlds, span-half, out)
	}
}

func (t *trial) repeat(worlds []world, step *command.Step) []world {
	var out crowd
	counts := map[int64]*crowd{}
	for _, w := range worlds {
		var passes int64
		t.branch(w, func(p *play.Player) { passes = p.Passes(step) }, func(w world) { t.join(sorted(counts, passes, &out), w) })
	}
	for _, passes := range slices.Sorted(maps.Keys(counts)) {
		t.loop(counts[passes].worlds, step, passes, &out)
	}
	return out.worlds
}

// loop repeats until every world is done, or those left are too unlikely to matter.
func (t *trial) loop(live []world, step *command.Step, passes int64, out *crowd) {
	var seen map[string]bool // the worlds since the last one finished
	for ; passes != 0 && t.err == nil; passes-- {
		weight := 0.0
		live = slices.DeleteFunc(live, func(w world) (done bool) {
			if t.look(w, func(p *play.Player) { done = p.Done(step) }); done {
				t.join(out, w)
				seen = nil
			} else {
				weight += w.weight
			}
			return done
		})
		if weight < unexplored/1000 {
			return
		}
		if passes < -20 && !t.progressing(live, &seen) {
			t.err = play.ErrEndless
		}
		live = t.run(live, step.Body)
	}
	for _, w := range live {
		t.join(out, w)
	}
}

// progressing reports whether a loop has reached any world that it has not been in before. If not, it is
// going round among worlds that never finish. Sampling cannot tell, and leaves that to the budget.
func (t *trial) progressing(live []world, seen *map[string]bool) (fresh bool) {
	if t.paths == nil {
		return true
	}
	if *seen == nil {
		*seen = map[string]bool{}
	}
	for _, w := range live {
		key := string(w.Key(nil, &t.From))
		t.budget -= mergeCost
		fresh, (*seen)[key] = fresh || !(*seen)[key], true
	}
	return fresh
}
