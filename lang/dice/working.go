package dice

import (
	"strings"

	"github.com/houserule-dev/houserule/lang/term"
)

func (e *Expr) working(groups []Group) string {
	w := workings{groups}
	return w.term(e).String()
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
		die := firstDie(faces)
		faces = faces[len(die):]
		shown = append(shown, p.showDie(die))
	}
	if len(faces) > 0 {
		shown = append(shown, "…")
	}
	return strings.Join(shown, ", ")
}

// firstDie gives the faces that belong to the first die.
func firstDie(faces []Face) []Face {
	end := 1
	for end < len(faces) && faces[end].Again {
		end++
	}
	return faces[:end]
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
