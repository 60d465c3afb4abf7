package dice

import (
	"cmp"
	"slices"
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

// Throw is Roll, and also keeps every face.
func (e *Expr) Throw(throw Throw) (Result, error) {
	r := roller{throw: throw, recording: true}
	total, err := r.total(e)
	if err != nil {
		return Result{}, err
	}
	return Result{Notation: e.String(), Total: total, Groups: r.groups}, nil
}

// Show is Roll, and also gives the working with every die: 4d6kh3 [(1), 5, 3, 6] + 2.
func (e *Expr) Show(throw Throw) (int64, string, error) {
	result, err := e.Throw(throw)
	return result.Total, e.working(result.Groups), err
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
	throw     Throw
	thrown    int
	calm      bool
	recording bool
	groups    []Group
	faces     []Face
}

func (r *roller) total(e *Expr) (int64, error) {
	switch {
	case e.pool != nil:
		return r.pool(e.pool)
	case e.op == 0:
		return e.number, nil
	}
	left, err := r.total(e.left)
	if err != nil {
		return 0, err
	}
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
	if r.recording {
		die := -1
		for i, face := range r.faces {
			if !face.Again {
				die++
			}
			r.faces[i].Dropped = dropped != nil && dropped[die]
		}
		r.groups = append(r.groups, Group{Low: p.die.Low, High: p.die.High, Total: total, Faces: r.faces})
		r.faces = nil
	}
	return total, nil
}

func (r *roller) die(p *pool) (total int64, err error) {
	for again := false; ; again = true {
		if r.thrown++; r.thrown > MaxDice {
			return 0, errTooMany
		}
		face, err := r.throw(p.die)
		total += face
		if r.recording {
			r.faces = append(r.faces, Face{Number: face, Again: again})
		}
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
