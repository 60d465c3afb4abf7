package engine

import (
	"fmt"
	"math/rand/v2"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A Roller is where every roll comes from. Unless inFull is set, only the result's Total is wanted.
type Roller interface {
	Roll(e *dice.Expr, inFull bool) (dice.Result, error)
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
func (g *Generator) Roll(e *dice.Expr, inFull bool) (dice.Result, error) {
	if inFull {
		return e.Throw(g.throw)
	}
	total, err := e.Roll(g.throw)
	return dice.Result{Total: total}, err
}

// sum is Roll for so many plain dice, in a game that keeps no faces.
func (g *Generator) sum(count, sides int64) (total int64) {
	for range count {
		total += 1 + rand.New(&g.Source).Int64N(sides) //nolint:gosec // dice must repeat for a seed
	}
	return total
}

func (g *Generator) throw(d dice.Die) (face int64, err error) {
	switch {
	case len(g.Queue) > 0:
		face = g.Queue[0]
		if face < d.Low || face > d.High {
			return 0, faceError{d, face}
		}
		g.Queue = g.Queue[1:]
		g.Replay = g.Replay[min(1, len(g.Replay)):]
	case len(g.Replay) > 0 && g.Replay[0].Die == d:
		face = g.Replay[0].Face
		g.Replay = g.Replay[1:]
	default:
		face = d.Low + rand.New(&g.Source).Int64N(d.High-d.Low+1) //nolint:gosec // dice must repeat for a seed
	}
	if g.Recording && len(g.Thrown) < formula.MaxList {
		g.Thrown = append(g.Thrown, Face{d, face})
	}
	return face, nil
}

// A faceError is the GM's slip, where any other failure to roll is the rules'.
type faceError Face

func (e faceError) Error() string {
	return fmt.Sprintf("a %s has no face %d; type dice again with the right faces, or dice alone to forget them", e.Die, e.Face)
}
