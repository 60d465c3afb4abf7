package state

import "cmp"

// A Fight is under way if its Round is not 0. Turn is a position in Seats.
type Fight struct {
	Seats []Seat
	Round int64
	Turn  int
	// Between is set, within a command, from the last turn of one round to the first of the next.
	Between bool
}

// Acting is whose turn it is, or 0.
func (f Fight) Acting() int64 {
	if f.Round == 0 || f.Between || f.Seats[f.Turn].Gone {
		return 0
	}
	return f.Seats[f.Turn].Who
}

// Fighters lists those who are in the fight, in turn order.
func (f Fight) Fighters() (ids []int64) {
	for _, seat := range f.Seats {
		if !seat.Gone {
			ids = append(ids, seat.Who)
		}
	}
	return ids
}

// A Seat is a place in the turn order. It outlives its character, so that what lasts until that character's
// turn still ends on time.
type Seat struct {
	Who   int64 `json:"who"`
	Score Score `json:"initiative,omitzero"`
	Gone  bool  `json:"gone,omitzero"`
}

// A Score is an initiative, if there is one.
type Score struct {
	Set bool  `json:"set"`
	N   int64 `json:"n"`
}

// ByInitiative orders seats: highest first, then those with none; ties in the order of adding.
func ByInitiative(a, b Seat) int {
	return cmp.Or(cmp.Compare(bit(b.Score.Set), bit(a.Score.Set)), cmp.Compare(b.Score.N, a.Score.N), cmp.Compare(a.Who, b.Who))
}
