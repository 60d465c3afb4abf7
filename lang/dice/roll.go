package dice

import (
	"cmp"
	"slices"
)

// Throw gives the face of one die.
type Throw func(Die) (int64, error)

// Roll throws the dice from left to right, each finishing its rerolls and explosions before the next starts.
func (e *Expr) Roll(throw Throw) (int64, error) {
	r := roller{throw: throw}
	total := r.total(e, "")
	if r.err != nil {
		return 0, r.err
	}
	return total, nil
}

// Throw is Roll, and also keeps every face.
func (e *Expr) Throw(throw Throw) (Result, error) {
	r := roller{throw: throw, recording: true}
	total := r.total(e, "")
	if r.err != nil {
		return Result{}, r.err
	}
	return Result{Notation: e.String(), Total: total, Groups: r.groups}, nil
}

// A roller makes one roll. After an error it throws no more dice, and its totals mean nothing.
type roller struct {
	throw  Throw
	thrown int
	err    error

	recording bool
	groups    []Group
	faces     []Face // of the pool at hand
}

// total rolls e. label is that of the nearest labelled bracket around it.
func (r *roller) total(e *Expr, label string) int64 {
	label = cmp.Or(e.label, label)
	switch {
	case e.pool != nil:
		return r.pool(e.pool, label)
	case e.op == 0:
		return e.number
	}
	left := r.total(e.left, label)
	right := r.total(e.right, label)
	total, err := apply(e.op, left, right)
	r.err = cmp.Or(r.err, err)
	return total
}

func (r *roller) pool(p *pool, label string) (total int64) {
	if p.keep < p.count {
		total = r.keep(p)
	} else {
		for range p.count {
			total += r.die(p).score
		}
	}
	if r.recording {
		r.groups = append(r.groups, Group{Low: p.die.Low, High: p.die.High, Total: total, Label: label, Faces: r.faces})
		r.faces = nil
	}
	return total
}

func (r *roller) keep(p *pool) (total int64) {
	type die struct {
		outcome
		first, end int // of its faces
	}
	ranked := make([]die, 0, 8)
	for range p.count {
		first := len(r.faces)
		ended := r.die(p)
		ranked = append(ranked, die{ended, first, len(r.faces)})
	}
	slices.SortStableFunc(ranked, func(a, b die) int { return b.compare(a.outcome) })
	for rank, d := range ranked {
		if p.skip <= rank && rank < p.skip+p.keep {
			total += d.score
			continue
		}
		for i := d.first; i < d.end; i++ {
			r.faces[i].Dropped = true
			r.faces[i].Success = false
		}
	}
	return total
}

func (r *roller) die(p *pool) outcome {
	face := r.face(p.die, false)
	if p.steps == nil && p.success == nil {
		return outcome{face, face}
	}
	return r.follow(p, p.steps, face)
}

func (r *roller) face(d Die, again bool) (face int64) {
	r.thrown++
	switch {
	case r.err != nil:
		return 0
	case r.thrown > MaxDice:
		r.err = errTooMany
	default:
		face, r.err = r.throw(d)
	}
	if r.recording {
		r.faces = append(r.faces, Face{Number: face, Again: again})
	}
	return face
}

// follow takes the number last thrown through some steps.
func (r *roller) follow(p *pool, steps []step, n int64) outcome {
	first := max(len(r.faces)-1, 0)
	for i, s := range steps {
		switch s.kind {
		case rerollOnce:
			if s.on.has(n) {
				n = r.reroll(p.die, first)
			}
		case rerollAll:
			for s.on.has(n) && r.err == nil {
				n = r.reroll(p.die, first)
			}
		case atLeast, atMost:
			if r.recording && r.err == nil {
				r.faces[len(r.faces)-1].Adjusted += s.on.nearest(n) - n
			}
			n = s.on.nearest(n)
		case compound:
			for face := n; s.on.has(face) && r.err == nil; n += face {
				face = r.face(p.die, true)
			}
		case explode:
			ended := r.follow(p, steps[i+1:], n)
			for s.on.has(n) && r.err == nil {
				n = r.face(p.die, true)
				ended = ended.plus(r.follow(p, steps[i+1:], n))
			}
			return ended
		}
	}
	ended := p.outcome(n)
	if r.recording && r.err == nil {
		r.faces[len(r.faces)-1].Success = p.success != nil && ended.score > 0
	}
	return ended
}

// reroll throws a die in place of the faces from first on.
func (r *roller) reroll(d Die, first int) int64 {
	for i := len(r.faces) - 1; i >= first && !r.faces[i].Rerolled; i-- {
		r.faces[i].Rerolled = true
	}
	return r.face(d, true)
}

// A Result is a roll that has been made, as plain data. Campaigns store it.
type Result struct {
	// Notation is the roll as [Expr.String] writes it.
	Notation string `json:"notation"`
	Total    int64  `json:"total"`
	// Groups has one entry for each group of dice in the notation, from left to right.
	Groups []Group `json:"groups,omitzero"`
}

// A Group is like dice that were thrown together, such as the 2d6 of 2d6+9.
type Group struct {
	// Low and High are the lowest and highest faces of each die.
	Low  int64 `json:"low"`
	High int64 `json:"high"`
	// Total is the sum of the dice that count, or the number of successes.
	Total int64  `json:"total"`
	Label string `json:"label,omitzero"`
	Faces []Face `json:"faces,omitzero"`
}

// A Face is one throw of one die, and what became of it.
type Face struct {
	Number int64 `json:"number"`
	// Again says that this is the die of the face before, thrown again for a reroll or an explosion.
	Again bool `json:"again,omitzero"`
	// Rerolled says that a later face took the place of this one.
	Rerolled bool `json:"rerolled,omitzero"`
	// Adjusted is what a limit, such as mi2, added to the die.
	Adjusted int64 `json:"adjusted,omitzero"`
	// Dropped says that the die was not among those kept.
	Dropped bool `json:"dropped,omitzero"`
	// Success says that the face scored in a count of successes.
	Success bool `json:"success,omitzero"`
}

// Faces lists every face in the order thrown, whether it counted or not.
func (r Result) Faces() []int64 {
	var numbers []int64
	for _, group := range r.Groups {
		for _, face := range group.Faces {
			numbers = append(numbers, face.Number)
		}
	}
	return numbers
}

// String is the working, with every die: 4d6kh3 [(1), 5, 3, 6] + 2.
func (r Result) String() string {
	e, err := Parse(r.Notation)
	if err != nil {
		return r.Notation
	}
	w := workings{r.Groups}
	return w.term(e).String()
}
