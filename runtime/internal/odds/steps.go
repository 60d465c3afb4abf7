package odds

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/play"
)

// run plays steps over a set of worlds. It has its own repeat and wait, so that worlds merge after each pass and each round.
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

// A pause is a wait that is yet to be played, and where in a fight it starts.
type pause struct {
	span, round int64
	turn        int
}

func (t *trial) single(worlds []world, step *command.Step) []world {
	var out crowd
	if t.paths == nil {
		out.worlds = worlds[:0] // a sample has one world, which is replaced
	}
	var waiting groups[pause]
	for _, w := range worlds {
		var wait pause
		t.branch(w, func(p *play.Player) {
			wait = pause{}
			if bound := waitOf(p, step); t.paths == nil || bound == nil {
				p.Play(step)
			} else if span := p.Span(bound); p.OK() {
				wait = pause{span, p.Fight.Round, p.Fight.Turn}
			}
		}, func(w world) { t.join(waiting.of(wait, &out), w) })
	}
	for i, wait := range waiting.keys {
		var elapsed crowd
		t.wait(waiting.crowds[i].worlds, wait.span, &elapsed)
		for _, w := range elapsed.worlds {
			t.branch(w, func(p *play.Player) { p.Resume(wait.round, wait.turn) }, func(w world) { t.join(&out, w) })
		}
	}
	return out.worlds
}

// waitOf binds a step if it is a wait.
func waitOf(p *play.Player, step *command.Step) *command.Binding {
	if step.Form == command.Plain {
		if bound, err := p.Bind(step); err == nil && bound.Phrase.Verb == command.Wait {
			return bound
		}
	}
	return nil
}

// groups sorts worlds by what is still to happen to them, in the order in which each case first came up.
type groups[K comparable] struct {
	keys   []K
	crowds []*crowd
	index  map[K]*crowd
}

// of gives the crowd for a key. The zero key means that nothing is left to happen, and gives done.
func (g *groups[K]) of(key K, done *crowd) *crowd {
	if zero := new(K); key == *zero {
		return done
	}
	if g.index == nil {
		g.index = map[K]*crowd{}
	}
	if g.index[key] == nil {
		g.index[key] = &crowd{}
		g.keys, g.crowds = append(g.keys, key), append(g.crowds, g.index[key])
	}
	return g.index[key]
}

// wait halves a span in which dice are rolled, down to single rounds, so that worlds merge along the way.
func (t *trial) wait(worlds []world, span int64, out *crowd) {
	round := t.Rules.Schema.Round()
	pass := func(p *play.Player) { p.Elapse(span) }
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
	var counts groups[int64]
	for _, w := range worlds {
		var passes int64
		t.branch(w, func(p *play.Player) { passes = p.Passes(step) }, func(w world) { t.join(counts.of(passes, &out), w) })
	}
	for i, passes := range counts.keys {
		t.loop(counts.crowds[i].worlds, step, passes, &out)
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
