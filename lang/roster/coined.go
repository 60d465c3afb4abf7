package roster

import "slices"

// Coined lists the names that the GM has made up at a table, as they were first typed. Its slices are replaced,
// never changed.
type Coined struct {
	Markers []string `json:"markers,omitempty"`
	Things  []string `json:"things,omitempty"`
}

// Equal reports whether two tables have made up the same names.
func (c Coined) Equal(other Coined) bool {
	return slices.Equal(c.Markers, other.Markers) && slices.Equal(c.Things, other.Things)
}

// Coining replaces the made-up names.
func (r *Roster) Coining(coined Coined) *Roster {
	next := *r
	next.Coined = coined
	return &next
}
