package model

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/words"
)

// An Edit is where a house rule sets an attribute or a row, which Name gives as Source.Attributes does.
type Edit struct {
	Name  string
	At    Position
	Layer int
}

// Edits lists what house rules have set in the declaration itself, of what still stands.
func (a *About) Edits() []Edit {
	if source, ok := a.Source.(interface{ Edits() []Edit }); ok {
		return source.Edits()
	}
	return nil
}

// Places words where the declaration is written: At, and where any other house rule has set a part of it.
func (a *About) Places() string {
	places, layers := []string{a.At.String()}, []int{a.Layer}
	for _, edit := range a.Edits() {
		if !slices.Contains(layers, edit.Layer) {
			places, layers = append(places, edit.At.String()), append(layers, edit.Layer)
		}
	}
	return words.And(places)
}

// Origin words where the declaration is written, and what it replaces.
func (a *About) Origin() string {
	if a.Replaces != nil {
		return a.Places() + ", replacing " + a.Replaces.String()
	}
	return a.At.String()
}
