package odds

import (
	"errors"
	"math/rand/v2"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

var errNegligible = errors.New("this way for the dice to fall is too unlikely to follow")

// negligible is the chance below which a path is dropped. What is dropped counts towards mostLeftOut.
const negligible = 1e-18

// An odometer is the Roller of exact odds. It counts through the paths of a move, which are the ways in which its rolls
// can fall. The move is made again for each, and a whole roll such as 8d6+2 is one wheel.
type odometer struct {
	asking *engine.Asking
	rolls  *rolls
	wheels []wheel
	at     int
	weight float64
	// faces is what is left of a pool, all of whose dice were decided when the first was asked for.
	faces, pool []int64
	// random, if not nil, starts each wheel at random, and so takes the path that a real game might.
	random *rand.Rand
}

type wheel struct {
	chances []dice.Chance
	turn    int
}

func (o *odometer) start() {
	o.wheels = o.wheels[:0]
	o.rewind()
}

func (o *odometer) rewind() {
	o.at = 0
	o.weight = 1
	o.faces = nil
}

// next moves on to the next path, and reports whether there is one.
func (o *odometer) next() bool {
	o.rewind()
	for last := len(o.wheels) - 1; last >= 0; last-- {
		o.wheels[last].turn++
		if o.wheels[last].turn < len(o.wheels[last].chances) {
			return true
		}
		o.wheels = o.wheels[:last]
	}
	return false
}

// Roll implements engine.Roller.
func (o *odometer) Roll(e *dice.Expr, _ bool) (result dice.Result, err error) {
	if o.asking.Call != nil && o.asking.Call.Op == formula.OpRolls {
		result.Total, err = o.face(e)
	} else {
		result.Total, err = o.total(e)
	}
	if err == nil && o.weight < negligible {
		err = errNegligible
	}
	return result, err
}

func (o *odometer) total(e *dice.Expr) (int64, error) {
	if o.at == len(o.wheels) {
		r, err := o.rolls.of(*o.asking, e)
		if err != nil {
			return 0, err
		}
		o.addWheel(r.chances)
	}
	return o.read(), nil
}

// face gives one die of a pool whose faces the rules look at.
func (o *odometer) face(die *dice.Expr) (int64, error) {
	if len(o.faces) == 0 {
		r, err := o.rolls.of(*o.asking, die)
		if err != nil {
			return 0, err
		}
		if !r.isOrderless {
			return o.total(die)
		}
		o.deal(r, o.asking.Dice.Dice())
	}
	face := o.faces[0]
	o.faces = o.faces[1:]
	return face, nil
}

// deal decides how many of a pool's dice show each face. Those are far fewer ways than there are orders.
func (o *odometer) deal(r *roll, count int) {
	o.pool = o.pool[:0]
	for i := 0; len(o.pool) < count; i++ {
		if o.at == len(o.wheels) {
			o.addWheel(o.rolls.countsOf(r, i, count-len(o.pool)))
		}
		for range o.read() {
			o.pool = append(o.pool, r.chances[i].Total)
		}
	}
	o.faces = o.pool
}

func (o *odometer) addWheel(chances []dice.Chance) {
	w := wheel{chances: chances}
	if o.random != nil {
		for left := o.random.Float64(); w.turn < len(chances)-1 && left >= chances[w.turn].P; w.turn++ {
			left -= chances[w.turn].P
		}
	}
	o.wheels = append(o.wheels, w)
}

// read takes the next wheel's total.
func (o *odometer) read() int64 {
	w := o.wheels[o.at]
	o.at++
	o.weight *= w.chances[w.turn].P
	return w.chances[w.turn].Total
}
