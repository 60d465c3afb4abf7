package dice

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
	return e.working(r.Groups)
}
