package dice

import (
	"math"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/term"
)

// String writes the roll in one standard way, which Parse reads back: 2d6+9.
func (e *Expr) String() string {
	var out strings.Builder
	e.write(&out, 0)
	return out.String()
}

// How tightly each operator holds. A number or a pool has no operator.
const tightest = 3

var bindings = map[byte]int{'+': 1, '-': 1, '*': 2, '/': 2, 0: tightest}

func (e *Expr) write(out *strings.Builder, needed int) {
	if e.label != "" {
		needed = tightest
		defer out.WriteString("[" + e.label + "]")
	}
	binding := bindings[e.op]
	if binding < needed {
		out.WriteByte('(')
		defer out.WriteByte(')')
	}
	switch {
	case e.pool != nil:
		out.WriteString(e.pool.String())
	case e.op == 0:
		out.WriteString(digits(e.number))
	default:
		if !e.isNegatedPool() {
			e.left.write(out, binding)
		}
		if e.op != '+' || e.right.number >= 0 {
			out.WriteByte(e.op)
		}
		e.right.write(out, binding+1)
	}
}

// isNegatedPool reports whether e is dice with a minus before them, which are kept as 0 less the dice.
func (e *Expr) isNegatedPool() bool {
	return e.op == '-' && *e.left == Expr{} && e.right.pool != nil
}

func digits(n int64) string { return strconv.FormatInt(n, 10) }

func (p *pool) String() string {
	text := strconv.Itoa(p.count) + p.die.String()
	for _, s := range p.steps {
		written, _ := s.describe(p.die)
		text += string(s.kind) + written
	}
	text += p.selections
	if p.success != nil {
		text += "cs" + p.success.String()
	}
	return text
}

// describe gives what follows a step's name in notation, and words for its comparison if it has one.
func (s step) describe(d Die) (written, said string) {
	switch {
	case s.kind == atLeast:
		return digits(s.on.low), ""
	case s.kind == atMost:
		return digits(s.on.high), ""
	case s.kind == rerollOnce:
		return s.on.String(), "rerolling " + s.on.inWords() + " once"
	case s.kind == rerollAll:
		return s.on.String(), "rerolling every " + s.on.inWords()
	case s.on == exactly(d.High):
		return "", ""
	}
	return s.on.String(), "exploding on " + s.on.inWords()
}

func (i interval) String() string {
	switch {
	case i.high == math.MaxInt64:
		return ">=" + digits(i.low)
	case i.low == math.MinInt64:
		return "<=" + digits(i.high)
	case i.low < 0: // a bare minus would be a subtraction
		return "==" + digits(i.low)
	}
	return digits(i.low)
}

func (i interval) inWords() string {
	switch {
	case i.high == math.MaxInt64:
		return digits(i.low) + " or more"
	case i.low == math.MinInt64:
		return digits(i.high) + " or less"
	}
	return digits(i.low)
}

// comparisons says in words how the pool's comparisons were read, since other tools take > to mean "or more".
func (p *pool) comparisons() (said []string) {
	for _, s := range p.steps {
		if _, inWords := s.describe(p.die); inWords != "" {
			said = append(said, inWords)
		}
	}
	if p.success != nil {
		said = append(said, "counting each "+p.success.inWords())
	}
	return said
}

// workings holds the groups that have yet to be shown.
type workings struct{ groups []Group }

var termOps = map[byte]term.Op{'+': term.Add, '-': term.Subtract, '*': term.Multiply, '/': term.Divide}

func (w *workings) term(e *Expr) term.Term {
	switch {
	case e.pool != nil:
		return w.pool(e.pool, e.label)
	case e.op == 0:
		return term.Term{Value: digits(e.number), Caption: e.label}
	case e.isNegatedPool() && e.label == "":
		t := w.term(e.right)
		t.Value = "-" + t.Value
		return t
	}
	t := term.Term{Op: termOps[e.op], Parts: []term.Term{w.term(e.left), w.term(e.right)}}
	if e.label != "" {
		return term.Term{Value: "(" + t.String() + ")", Caption: e.label}
	}
	return t
}

func (w *workings) pool(p *pool, label string) term.Term {
	t := term.Term{Value: p.String(), Caption: label}
	if len(w.groups) > 0 {
		t.Value += " [" + p.showFaces(w.groups[0].Faces) + "]"
		w.groups = w.groups[1:]
	}
	said := p.comparisons()
	if said != nil {
		t.Value += " (" + strings.Join(said, ", ") + ")"
	}
	return t
}

func (p *pool) showFaces(faces []Face) string {
	const most = 100
	var shown []string
	for len(faces) > 0 && len(shown) < most {
		end := 1
		for end < len(faces) && faces[end].Again {
			end++
		}
		shown = append(shown, p.showDie(faces[:end]))
		faces = faces[end:]
	}
	if len(faces) > 0 {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// showDie writes an explosion as 6+2, a reroll as 1→5, a limit as 1↑2 or 6↓5, a success as 9*, and a dropped die as (1).
func (p *pool) showDie(die []Face) string {
	var out strings.Builder
	var counted int64 // what a limit acts on: the face, or all the faces of a compounding die
	for i, face := range die {
		counted += face.Number + face.Adjusted
		out.WriteString(digits(face.Number))
		switch {
		case face.Adjusted > 0:
			out.WriteString("↑" + digits(counted))
		case face.Adjusted < 0:
			out.WriteString("↓" + digits(counted))
		}
		if face.Success {
			out.WriteString("*")
		}
		switch {
		case face.Rerolled:
			out.WriteString("→")
		case i < len(die)-1:
			out.WriteString("+")
		}
		if face.Rerolled || !p.has(compound) {
			counted = 0
		}
	}
	if die[0].Dropped {
		return "(" + out.String() + ")"
	}
	return out.String()
}
