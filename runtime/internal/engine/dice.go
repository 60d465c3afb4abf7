package engine

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A Roller is where every roll comes from. It gives the working too if show is set.
type Roller interface {
	Roll(e *dice.Expr, show bool) (total int64, working string, err error)
}

// A Face is what one die showed.
type Face struct {
	Die  dice.Die
	Face int64
}

// A Generator is the Roller of real play. Copying it copies its future.
type Generator struct {
	Source rand.PCG
	// Queue holds faces of real dice, which are used first.
	Queue []int64
	// Replay holds the faces of an earlier roll of the same command, which are used while the dice still match.
	Replay []Face
	// Thrown lists the faces so far, if Recording.
	Thrown    []Face
	Recording bool
}

// NewGenerator seeds one of a seed's independent streams.
func NewGenerator(seed, stream uint64) Generator {
	// PCG's first numbers from neighbouring seeds are alike, so the two are scrambled first.
	const golden = 0x9e3779b97f4a7c15
	mixer := rand.NewPCG(seed*golden+1, stream*golden+golden)
	return Generator{Source: *rand.NewPCG(mixer.Uint64()^stream, mixer.Uint64()^seed)}
}

// Roll implements Roller.
func (g *Generator) Roll(e *dice.Expr, show bool) (int64, string, error) {
	if show {
		return e.Show(g.throw)
	}
	total, err := e.Roll(g.throw)
	return total, "", err
}

func (g *Generator) throw(d dice.Die) (face int64, err error) {
	switch {
	case len(g.Queue) > 0:
		if face, g.Queue = g.Queue[0], g.Queue[1:]; face < d.Low || face > d.High {
			return 0, faceError{d, face}
		}
		g.Replay = g.Replay[min(1, len(g.Replay)):]
	case len(g.Replay) > 0 && g.Replay[0].Die == d:
		face, g.Replay = g.Replay[0].Face, g.Replay[1:]
	default:
		face = d.Low + rand.New(&g.Source).Int64N(d.High-d.Low+1) //nolint:gosec // dice must repeat for a seed
	}
	if g.Recording && len(g.Thrown) < formula.MaxList {
		g.Thrown = append(g.Thrown, Face{d, face})
	}
	return face, nil
}

type faceError Face

func (e faceError) Error() string {
	return fmt.Sprintf("a %s has no face %d; type dice again with the right faces, or dice alone to forget them", e.Die, e.Face)
}

// Roll gives the total of a number or dice.
func (m *Machine) Roll(e *dice.Expr) int64 {
	if !m.Spend(e.Size()) {
		return 0
	}
	if e.Dice() == 0 {
		total, err := e.Highest()
		m.Abort(err)
		return total
	}
	m.changes++
	total, working, err := m.Dice.Roll(e, m.tracing)
	if _, typed := err.(faceError); typed { //nolint:errorlint // never wrapped
		m.Abort(err)
	} else if err != nil {
		m.Fail(err)
	}
	if m.tracing {
		m.note(Event{Kind: Rolled, Text: fmt.Sprintf("%s = %d", working, total)})
	}
	return total
}

// roll compiles roll, rolls and max_roll. Notation that is filled in during play is parsed once for each spelling.
func (m *Machine) roll(n *formula.Node, notation formula.Code) formula.Code {
	const parseCost, mostSpellings = 3000, 1000
	parsed := map[string]*dice.Expr{}
	return func(vars formula.Vars) (result formula.Value) {
		text := notation(vars).Text()
		e, known := parsed[text]
		if !known {
			var err error
			if e, err = dice.Parse(text); err != nil {
				m.Fail(err)
				return result
			}
			if len(parsed) < mostSpellings {
				parsed[text] = e
			} else {
				m.Spend(parseCost)
			}
		}
		switch n.Op {
		case formula.OpMaxRoll:
			highest, err := e.Highest()
			if m.Spend(e.Size()); err != nil {
				m.Fail(err)
			}
			return formula.Int(highest)
		case formula.OpRolls:
			return m.remember(n, m.faces(e))
		default:
			return m.remember(n, formula.Int(m.Roll(e)))
		}
	}
}

func (m *Machine) faces(e *dice.Expr) formula.Value {
	one, count, ok := e.Each()
	if !ok {
		m.Fail(errors.New("rolls needs plain dice such as 3d6"))
	}
	tracing, faces := m.tracing, make([]formula.Value, count)
	m.tracing = false // one line for them all
	for i := range faces {
		faces[i].N = m.Roll(one)
	}
	list := formula.List(faces)
	if m.tracing = tracing; tracing {
		m.note(Event{Kind: Rolled, Text: "rolled " + m.ShowValue(list, formula.Of(formula.Number).ListOf())})
	}
	return list
}
