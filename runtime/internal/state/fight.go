package state

import (
	"cmp"
	"math"

	"github.com/houserule-dev/houserule/lang/formula"
)

// A Fight is under way if its Round is not 0. Turn is a position in Order.
type Fight struct {
	Order []Place
	Round int64
	Turn  int
	// Between is set, within a command, from the last turn of one round to the first of the next.
	Between bool
}

// Acting is whose turn it is, or 0.
func (f Fight) Acting() int64 {
	if f.Round == 0 || f.Between || f.Order[f.Turn].Gone {
		return 0
	}
	return f.Order[f.Turn].Who
}

// Fighters lists those who are in the fight, in turn order.
func (f Fight) Fighters() []int64 {
	ids := make([]int64, 0, len(f.Order))
	for _, place := range f.Order {
		if !place.Gone {
			ids = append(ids, place.Who)
		}
	}
	return ids
}

// A Place is a position in the turn order. It outlives its character, so that what lasts until that character's
// turn still ends on time.
type Place struct {
	Who   int64 `json:"who"`
	Score Score `json:"initiative,omitzero"`
	Gone  bool  `json:"gone,omitzero"`
	// Rank, if not 0, is a place that the GM gave it among those with the same initiative.
	Rank int64 `json:"rank,omitzero"`
	// Delayed marks a turn that has started, and is waiting to go on.
	Delayed bool `json:"delayed,omitzero"`
	// WonToss puts it ahead of the other side in a tie. Only a simulated fight has a toss, so it is never stored.
	WonToss bool `json:"-"`
	// Dropped is set once its character has been defeated in a simulated fight, even if they are up again.
	Dropped bool `json:"-"`
}

// A Score is an initiative, if there is one.
type Score struct {
	Set bool  `json:"set"`
	N   int64 `json:"n"`
	// Millionths is what follows the decimal point, with the sign of the whole.
	Millionths int64 `json:"millionths,omitzero"`
}

const million = 1_000_000

// ScoreOf makes an initiative of a number, to six decimal places.
func ScoreOf(v formula.Value) Score {
	over := v.Denominator()
	millionths := int64(math.Round(million * float64(v.N%over) / float64(over)))
	return Score{Set: true, N: v.N/over + millionths/million, Millionths: millionths % million}
}

// Value gives an initiative as a fraction. One too large for that is given without its decimals.
func (s Score) Value() formula.Value {
	v, err := formula.Plus(formula.Int(s.N), formula.Ratio(s.Millionths, million))
	if err != nil {
		return formula.Int(s.N)
	}
	return v
}

// ByInitiative orders places: highest first, then those with none; ties by rank, by the toss, and then in the order of adding.
func ByInitiative(a, b Place) int {
	if a.Score.Set && b.Score.Set && a.Score.N != b.Score.N { // nearly always, and cmp.Or works out every argument
		return cmp.Compare(b.Score.N, a.Score.N)
	}
	return cmp.Or(
		cmp.Compare(bit(b.Score.Set), bit(a.Score.Set)),
		cmp.Compare(b.Score.N, a.Score.N),
		cmp.Compare(b.Score.Millionths, a.Score.Millionths),
		cmp.Compare(cmp.Or(a.Rank, math.MaxInt64), cmp.Or(b.Rank, math.MaxInt64)),
		cmp.Compare(bit(b.WonToss), bit(a.WonToss)),
		cmp.Compare(a.Who, b.Who),
	)
}
