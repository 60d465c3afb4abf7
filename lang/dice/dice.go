// Package dice owns dice notation: reading it, rolling it, and the chance of each total.
package dice

import (
	"fmt"
	"strconv"

	"github.com/houserule-dev/houserule/lang/internal/whole"
)

// MaxDice is the most dice in one roll, rerolls and explosions included.
const MaxDice = 10_000

const maxSides = 1_000_000_000

var errTooMany = fmt.Errorf("that is over the limit of %d dice in a roll", MaxDice)

// A Die has the faces Low to High.
type Die struct{ Low, High int64 }

func (d Die) String() string {
	if d.Low < 0 {
		return "dF"
	}
	return "d" + strconv.FormatInt(d.High, 10)
}

// An Expr is a number, a pool of dice, or arithmetic on two others.
type Expr struct {
	number      int64
	pool        *pool
	op          byte
	left, right *Expr
	label       string
	dice, signs int
}

// Number is the Expr that always gives n.
func Number(n int64) *Expr { return &Expr{number: n} }

func exprOf(p *pool) *Expr { return &Expr{pool: p, dice: p.count} }

// Dice counts the dice thrown, before any are rerolled or explode.
func (e *Expr) Dice() int { return e.dice }

// Size measures the work of one roll, in operations.
func (e *Expr) Size() int { return 2 + 3*e.signs + 24*e.dice }

// Highest is the total when every die does as well as it can and none explodes.
func (e *Expr) Highest() (int64, error) {
	switch {
	case e.pool != nil:
		return int64(e.pool.keep) * e.pool.bestScore(), nil
	case e.op == 0:
		return e.number, nil
	}
	left, err := e.left.Highest()
	if err != nil {
		return 0, err
	}
	right, err := e.right.Highest()
	if err != nil {
		return 0, err
	}
	return apply(e.op, left, right)
}

// Each splits dice such as 3d6 or 3d6ro1 into one die and a count, for rules that look at every face.
// Dice that are dropped, counted or part of a sum cannot be split.
func (e *Expr) Each() (*Expr, int, bool) {
	if e.pool == nil || e.pool.keep != e.pool.count || e.pool.success != nil {
		return nil, 0, false
	}
	one := &pool{count: 1, keep: 1, die: e.pool.die, steps: e.pool.steps}
	return &Expr{pool: one, label: e.label, dice: 1}, e.pool.count, true
}

func apply(op byte, a, b int64) (n int64, err error) {
	fits := true
	switch op {
	case '+':
		n, fits = whole.Add(a, b)
	case '-':
		n, fits = whole.Add(a, -b)
	case '*':
		n, fits = whole.Mul(a, b)
	case '/':
		if b == 0 {
			return 0, whole.ErrZero
		}
		n = whole.FloorDiv(a, b)
	}
	if !fits {
		return 0, whole.ErrOverflow
	}
	return n, nil
}

// Doubled throws twice the dice and leaves plain numbers alone: 1d8+3 gives 2d8+3.
func (e *Expr) Doubled() (doubled *Expr) {
	switch {
	case e.op != 0:
		doubled = join(e.left.Doubled(), e.op, e.right.Doubled())
	case e.pool == nil:
		return e
	case e.pool.selections != "": // the best three of four, twice, is not the best six of eight
		doubled = join(exprOf(e.pool), '+', exprOf(e.pool))
	default:
		larger := *e.pool
		larger.count *= 2
		larger.keep *= 2
		doubled = exprOf(&larger)
	}
	doubled.label = e.label
	return doubled
}

// Plain gives the count and the sides of ordinary dice of one size, such as 3d10. A number that is added to them or
// taken from them is passed over.
func (e *Expr) Plain() (count, sides int64, ok bool) {
	if (e.op == '+' || e.op == '-') && e.right.dice == 0 {
		return e.left.Plain()
	}
	p := e.pool
	if p == nil || p.die.Low != 1 || len(p.steps) > 0 || p.selections != "" || p.success != nil {
		return 0, 0, false
	}
	return int64(p.count), p.die.High, true
}
