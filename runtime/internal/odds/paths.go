package odds

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

var errNegligible = errors.New("this way for the dice to fall is too unlikely to follow")

// negligible is the chance below which a path is dropped. What is dropped counts as unexplored.
const negligible = 1e-18

// A brancher is a runner that makes a move in every way that its dice can fall.
type brancher struct {
	*runner
	paths   paths
	reached world
}

func newBrancher(ctx context.Context, q *Question, budget int) *brancher {
	b := &brancher{runner: newRunner(ctx, q)}
	b.budget = budget
	b.paths = paths{asking: &b.x.Dice.Asking, rolls: newRolls(q.Program.Rules)}
	return b
}

// each visits every world that a move can lead to, with its chance as its weight. Some may be alike.
// watch may be nil.
func (b *brancher) each(from *world, watch *engine.Watch, visit func(*world) error) error {
	b.watch = watch
	defer func() { b.watch = nil }()
	b.paths.start()
	for more := true; more; more = b.paths.next() {
		b.reached = *from
		err := b.take(&b.reached)
		if err == nil {
			err = visit(&b.reached)
		}
		if err != nil && !errors.Is(err, errNegligible) {
			return err
		}
	}
	return nil
}

// take makes a move along the current path.
func (b *brancher) take(w *world) error {
	err := b.move(w, &b.paths)
	w.weight = b.paths.weight
	b.budget -= b.paths.rolls.takeWork()
	return err
}

// paths is the Roller of exact odds. It counts through the ways in which a command's rolls can fall, like an
// odometer: the command is run again for each, and a whole roll such as 8d6+2 is one wheel.
type paths struct {
	asking *engine.Asking
	rolls  *rolls
	wheels []wheel
	at     int
	weight float64
	// faces is what is left of a pool, all of whose dice were decided when the first was asked for.
	faces, pool []int64
	// chance, if not nil, starts each wheel at random, and so takes the path that a real game might.
	chance *rand.Rand
}

type wheel struct {
	chances []dice.Chance
	turn    int
}

func (p *paths) start() {
	p.wheels = p.wheels[:0]
	p.rewind()
}

func (p *paths) rewind() {
	p.at = 0
	p.weight = 1
	p.faces = nil
}

// next moves on to the next path, and reports whether there is one.
func (p *paths) next() bool {
	p.rewind()
	for last := len(p.wheels) - 1; last >= 0; last-- {
		p.wheels[last].turn++
		if p.wheels[last].turn < len(p.wheels[last].chances) {
			return true
		}
		p.wheels = p.wheels[:last]
	}
	return false
}

// Roll implements engine.Roller.
func (p *paths) Roll(e *dice.Expr, _ bool) (result dice.Result, err error) {
	if p.asking.Call != nil && p.asking.Call.Op == formula.OpRolls {
		result.Total, err = p.face(e)
	} else {
		result.Total, err = p.total(e)
	}
	if err == nil && p.weight < negligible {
		err = errNegligible
	}
	return result, err
}

func (p *paths) total(e *dice.Expr) (int64, error) {
	if p.at == len(p.wheels) {
		r, err := p.rolls.of(*p.asking, e)
		if err != nil {
			return 0, err
		}
		p.addWheel(r.chances)
	}
	return p.read(), nil
}

// face gives one die of a pool whose faces the rules look at.
func (p *paths) face(die *dice.Expr) (int64, error) {
	if len(p.faces) == 0 {
		r, err := p.rolls.of(*p.asking, die)
		if err != nil {
			return 0, err
		}
		if !r.isOrderless {
			return p.total(die)
		}
		p.deal(r, p.asking.Dice.Dice())
	}
	face := p.faces[0]
	p.faces = p.faces[1:]
	return face, nil
}

// deal decides how many of a pool's dice show each face. Those are far fewer ways than there are orders.
func (p *paths) deal(r *roll, count int) {
	p.pool = p.pool[:0]
	for i := 0; len(p.pool) < count; i++ {
		if p.at == len(p.wheels) {
			p.addWheel(p.rolls.showing(r, i, count-len(p.pool)))
		}
		for range p.read() {
			p.pool = append(p.pool, r.chances[i].Total)
		}
	}
	p.faces = p.pool
}

func (p *paths) addWheel(chances []dice.Chance) {
	w := wheel{chances: chances}
	if p.chance != nil {
		for left := p.chance.Float64(); w.turn < len(chances)-1 && left >= chances[w.turn].P; w.turn++ {
			left -= chances[w.turn].P
		}
	}
	p.wheels = append(p.wheels, w)
}

// read takes the next wheel's total.
func (p *paths) read() int64 {
	w := p.wheels[p.at]
	p.at++
	p.weight *= w.chances[w.turn].P
	return w.chances[w.turn].Total
}
