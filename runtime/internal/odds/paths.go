package odds

import (
	"errors"

	"github.com/houserule-dev/houserule/lang/dice"
)

var errNegligible = errors.New("this way for the dice to fall is too unlikely to follow")

// negligible is the chance below which a path is dropped. What is dropped counts as unexplored.
const negligible = 1e-18

// paths is the Roller of exact odds. It counts through the ways in which a command's rolls can fall, like an
// odometer: the command is run again for each, and a whole roll such as 8d6+2 is one wheel.
type paths struct {
	wheels       []wheel
	at           int
	base, weight float64
	known        map[*dice.Expr][]dice.Chance
	work         int
}

type wheel struct {
	chances []dice.Chance
	turn    int
}

func (p *paths) start(weight float64) {
	*p = paths{wheels: p.wheels[:0], base: weight, weight: weight, known: p.known}
}

// Roll implements engine.Roller.
func (p *paths) Roll(e *dice.Expr, _ bool) (dice.Result, error) {
	if p.at == len(p.wheels) {
		if p.known[e] == nil {
			chances, err := e.Chances()
			if err != nil {
				return dice.Result{}, err
			}
			if p.known == nil {
				p.known = map[*dice.Expr][]dice.Chance{}
			}
			p.known[e] = chances
			p.work += 20 * e.Dice() * len(chances)
		}
		p.wheels = append(p.wheels, wheel{chances: p.known[e]})
	}
	chance := p.wheels[p.at].chances[p.wheels[p.at].turn]
	p.at++
	p.weight *= chance.P
	if p.weight < negligible {
		return dice.Result{}, errNegligible
	}
	return dice.Result{Total: chance.Total}, nil
}

// next moves on to the next path, and reports whether there is one.
func (p *paths) next() bool {
	p.at = 0
	p.weight = p.base
	for last := len(p.wheels) - 1; last >= 0; last-- {
		p.wheels[last].turn++
		if p.wheels[last].turn < len(p.wheels[last].chances) {
			return true
		}
		p.wheels = p.wheels[:last]
	}
	return false
}

// takeWork gives the steps spent on distributions since it was last called.
func (p *paths) takeWork() (work int) {
	work = p.work
	p.work = 0
	return work
}
