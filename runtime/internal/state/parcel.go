package state

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A Parcel is a character on its way to another table: its record, with the id and the time that it had at the old one.
type Parcel struct {
	ID     int64           `json:"id"`
	Clock  int64           `json:"clock,omitzero"`
	Record json.RawMessage `json:"record"`
}

// Parcel packs a character.
func (s *State) Parcel(id int64, rules *model.Ruleset) Parcel {
	return Parcel{id, s.Clock, Marshal(recordOf(s.Character(id), rules))}
}

// Open unpacks a character under a new id, at a table whose time is now. moved gives the new ids of those who came
// with it. A link to anyone else is cut, and what waited on their turn waits on the bearer's.
func (p Parcel) Open(id, now int64, moved map[int64]int64, rules *model.Ruleset) (*Character, Arrival, error) {
	c, arrival, err := decodeCharacter(id, p.Record, rules)
	if err != nil {
		return nil, Arrival{}, errors.New("what export wrote at the end of the row is damaged; empty that cell")
	}
	m := move{from: p.ID, to: id, later: now - p.Clock, others: moved}
	for i, stat := range rules.Stats {
		c.Base[i] = m.value(c.Base[i], stat.Type)
	}
	for at := range c.Held {
		h := &c.Held[at]
		m.fields(h.Details, rules.Schema.Details[h.Condition])
		if rules.Conditions[h.Condition].Timers != nil {
			h.Since += m.later
		}
		m.ending(&h.Ends)
	}
	for at := range c.Features {
		f := &c.Features[at]
		m.fields(f.Details, rules.Schema.FeatureDetails[f.Feature])
		if rules.Features[f.Feature].Timers != nil {
			f.Since += m.later
		}
	}
	for at := range c.Markers {
		m.ending(&c.Markers[at].Ends)
	}
	return c, arrival, nil
}

// A move is how ids and times differ between two tables.
type move struct {
	from, to, later int64
	others          map[int64]int64
}

func (m move) who(id int64) int64 {
	if id == m.from {
		return m.to
	}
	return m.others[id]
}

func (m move) whoseTurn(id int64) int64 {
	if m.who(id) == 0 {
		return m.to
	}
	return m.who(id)
}

func (m move) ending(e *Ending) {
	if e.At != 0 {
		e.At += m.later
	}
	for i, turn := range e.Turns {
		e.Turns[i].Who = m.whoseTurn(turn.Who)
	}
}

func (m move) fields(values []formula.Value, fields []formula.Field) {
	for i, v := range values {
		values[i] = m.value(v, fields[i].Type)
	}
}

func (m move) value(v formula.Value, t formula.Type) formula.Value {
	switch {
	case t.List:
		var entries []formula.Value
		for _, entry := range v.List() {
			moved := m.value(entry, t.Elem())
			if moved.N != 0 || t.Kind != formula.Character {
				entries = append(entries, moved)
			}
		}
		return formula.List(entries)
	case t.Kind == formula.Character:
		return formula.Int(m.who(v.N))
	case t.Kind == formula.Duration && v.N > 0 && (v.Until() == formula.TurnStarts || v.Until() == formula.TurnEnds):
		return formula.Lasting(v.Until(), m.whoseTurn(v.N))
	case t.Kind == formula.Name && v.IsOwnRow():
		cells := slices.Clone(v.List())
		m.fields(cells, t.Set.Columns)
		return formula.OwnRow(v.Text(), cells)
	}
	return v
}
