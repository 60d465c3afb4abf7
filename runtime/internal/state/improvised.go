package state

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
)

// Improvised is what the GM has made up for a character: it has no rules. Its slices are replaced, never changed.
type Improvised struct {
	Markers []Marker `json:"markers,omitempty"`
	Things  []Thing  `json:"things,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	// Sight is an event.Sight: how much of the character the GM lets the players see.
	Sight string `json:"sight,omitempty"`
}

// A Marker is like a condition, and only lasts.
type Marker struct {
	Name string `json:"name"`
	Ends Ending `json:"ends"`
}

// A Thing is like an item, and is only counted.
type Thing struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// Marker gives a marker by name. One that is not on is Over.
func (im Improvised) Marker(name string) Marker {
	at := slices.IndexFunc(im.Markers, func(m Marker) bool { return m.Name == name })
	if at >= 0 {
		return im.Markers[at]
	}
	return Marker{Name: name}
}

// Mark replaces a marker, or takes it off if it is Over. Markers are kept in the order of their names.
func (im *Improvised) Mark(marker Marker) {
	im.Markers = slices.DeleteFunc(slices.Clone(im.Markers), func(m Marker) bool { return m.Name == marker.Name })
	if !marker.Ends.Over() {
		im.Markers = append(im.Markers, marker)
		slices.SortFunc(im.Markers, func(a, b Marker) int { return strings.Compare(a.Name, b.Name) })
	}
}

// Thing gives what there is of a thing, which may be none.
func (im Improvised) Thing(name string) Thing {
	at := slices.IndexFunc(im.Things, func(t Thing) bool { return t.Name == name })
	if at >= 0 {
		return im.Things[at]
	}
	return Thing{Name: name}
}

// Keep replaces what there is of a thing. Things are kept in the order of their names.
func (im *Improvised) Keep(thing Thing) {
	im.Things = slices.DeleteFunc(slices.Clone(im.Things), func(t Thing) bool { return t.Name == thing.Name })
	if thing.Count != 0 {
		im.Things = append(im.Things, thing)
		slices.SortFunc(im.Things, func(a, b Thing) int { return strings.Compare(a.Name, b.Name) })
	}
}

// promote turns the markers and things whose names the rules have since declared into conditions and items.
func (r *characterRecord) promote(rules *model.Ruleset) {
	for _, marker := range r.Markers {
		i, declared := rules.Schema.Conditions.Find(marker.Name)
		if declared {
			r.Mark(Marker{Name: marker.Name})
			r.Conditions = append(r.Conditions, heldRecord{Name: rules.Conditions[i].Name, Ends: marker.Ends})
		}
	}
	for _, thing := range r.Things {
		i, declared := rules.Schema.Items.Find(thing.Name)
		if declared {
			r.Keep(Thing{Name: thing.Name})
			r.Items = append(r.Items, stackRecord{Name: rules.Items[i].Name, Count: thing.Count})
		}
	}
}
