package dice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/whole"
)

// Throw gives the face of one die.
type Throw func(Die) (int64, error)

// Roll throws the dice from left to right, each finishing its explosions before the next starts.
func (e *Expr) Roll(throw Throw) (int64, error) {
	r := roller{throw: throw}
	return r.total(e)
}

// Show is Roll, and also gives the working with every die: 4d6kh3 [(1), 5, 3, 6] + 2.
func (e *Expr) Show(throw Throw) (int64, string, error) {
	r := roller{throw: throw, working: &strings.Builder{}}
	total, err := r.total(e)
	return total, r.working.String(), err
}

// Highest is the total when every die shows its top face and none explodes.
func (e *Expr) Highest() (int64, error) {
	r := roller{throw: func(d Die) (int64, error) { return d.High, nil }, calm: true}
	return r.total(e)
}

// Each splits plain dice such as 3d6 into one die and a count, for rules that look at every face.
func (e *Expr) Each() (*Expr, int, bool) {
	if e.pool == nil || e.pool.keep != e.pool.count {
		return nil, 0, false
	}
	one := *e.pool
	one.count, one.keep, one.text = 1, 1, one.text[strings.IndexByte(one.text, 'd'):]
	return &Expr{pool: &one, dice: 1}, e.pool.count, true
}

type roller struct {
	throw   Throw
	working *strings.Builder
	thrown  int
	calm    bool
}

func (r *roller) write(text string) {
	if r.working != nil {
		r.working.WriteString(text)
	}
}

var signs = [...]string{'+': " + ", '-': " − ", '*': " × ", '/': " ÷ "}

func (r *roller) total(e *Expr) (int64, error) {
	switch {
	case e.pool != nil:
		return r.pool(e.pool)
	case e.op == 0:
		if r.working != nil {
			r.write(strconv.FormatInt(e.number, 10))
		}
		return e.number, nil
	case e.bracketed:
		r.write("(")
		defer r.write(")")
	}
	left, err := r.total(e.left)
	if err != nil {
		return 0, err
	}
	r.write(signs[e.op])
	right, err := r.total(e.right)
	if err != nil {
		return 0, err
	}
	return apply(e.op, left, right)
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
	default:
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

func (r *roller) pool(p *pool) (total int64, err error) {
	faces := make([]int64, 0, 16)
	for range p.count {
		face, err := r.die(p)
		if err != nil {
			return 0, err
		}
		faces = append(faces, face)
	}
	dropped := p.dropped(faces)
	for i, face := range faces {
		if dropped == nil || !dropped[i] {
			total += face
		}
	}
	if r.working != nil {
		r.write(p.describe(faces, dropped))
	}
	return total, nil
}

func (r *roller) die(p *pool) (total int64, err error) {
	for {
		if r.thrown++; r.thrown > MaxDice {
			return 0, errTooMany
		}
		face, err := r.throw(p.die)
		total += face
		if err != nil || !p.explodes || r.calm || face != p.die.High {
			return total, err
		}
	}
}

func (p *pool) dropped(faces []int64) []bool {
	if p.keep == p.count {
		return nil
	}
	order := make([]int, len(faces))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(faces[b], faces[a]) })
	if p.lowest {
		slices.Reverse(order)
	}
	dropped := make([]bool, len(faces))
	for _, i := range order[p.keep:] {
		dropped[i] = true
	}
	return dropped
}

func (p *pool) describe(faces []int64, dropped []bool) string {
	const most = 100
	shown := make([]string, min(len(faces), most))
	for i := range shown {
		face := faces[i]
		for p.explodes && p.die.Low > 0 && face > p.die.High {
			shown[i] += strconv.FormatInt(p.die.High, 10) + "+"
			face -= p.die.High
		}
		shown[i] += strconv.FormatInt(face, 10)
		if dropped != nil && dropped[i] {
			shown[i] = "(" + shown[i] + ")"
		}
	}
	if len(faces) > most {
		shown = append(shown, "…")
	}
	return p.text + " [" + strings.Join(shown, ", ") + "]"
}
