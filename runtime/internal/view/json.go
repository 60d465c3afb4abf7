package view

import (
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A Character is a sheet as a program reads it: every stat by its name, with the value that is in effect.
type Character struct {
	Name       string           `json:"name"`
	Stats      map[string]Value `json:"stats"`
	Conditions []Condition      `json:"conditions"`
	Features   []Feature        `json:"features,omitzero"`
	Items      map[string]int64 `json:"items"`
	Equipped   []string         `json:"equipped,omitzero"`
	Notes      []string         `json:"notes,omitzero"`
}

// A Condition is one that is on.
type Condition struct {
	Name string `json:"name"`
	// Level is 0 for a condition without levels.
	Level int64  `json:"level,omitzero"`
	Label string `json:"label,omitzero"`
	// Left words how long it lasts, unless that is until it is cleared.
	Left string `json:"left,omitzero"`
	// Kind is the value that tells this copy from the others, if the condition has distinct ones.
	Kind string `json:"kind,omitzero"`
}

// CharacterOf reads one character for a program.
func CharacterOf(r *engine.Reader, id int64) Character {
	c := r.State().Character(id)
	character := Character{Name: c.Name, Stats: ValuesOf(r, id), Conditions: []Condition{}, Items: map[string]int64{}, Notes: slices.Clone(c.Notes)}
	for _, status := range statusesOf(r, id) {
		character.Conditions = append(character.Conditions, status.Condition)
	}
	character.Features = featuresOf(r, id)
	for _, item := range itemsOf(r, id) {
		character.Items[item.Name] = item.Count
		if item.Equipped {
			character.Equipped = append(character.Equipped, item.Name)
		}
	}
	return character
}

// ValuesOf reads every stat of a character, or of the table.
func ValuesOf(r *engine.Reader, id int64) map[string]Value {
	values := map[string]Value{}
	for _, i := range r.Program().StatsOf(id) {
		trait := r.Trait(id, i)
		values[trait.Name] = valueOfTrait(trait)
	}
	return values
}

// A Value is a number, a flag, a word, a character's name, a list of those, or nothing.
type Value struct{ value event.Value }

// ValueOf wraps an event's value.
func ValueOf(v event.Value) Value { return Value{v} }

// Unwrap is the reverse of ValueOf.
func Unwrap(v Value) event.Value { return v.value }

func valueOfTrait(trait event.Trait) Value {
	if trait.Problem != "" {
		trait.Value.Text = "?"
	}
	return Value{trait.Value}
}

// String words the value for a person.
func (v Value) String() string { return v.value.Text }

// Number gives the value if it is a number.
func (v Value) Number() (n float64, ok bool) {
	n, err := strconv.ParseFloat(v.value.JSON, 64)
	return n, err == nil
}

// Flag gives the value if it is true or false.
func (v Value) Flag() (flag, ok bool) {
	return v.value.JSON == "true", v.value.JSON == "true" || v.value.JSON == "false"
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return v.value.Data(), nil }
