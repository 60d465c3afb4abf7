package engine

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// These turn what means something only within one ruleset and state into the data of events, which stands alone.

func person(x *Execution, id int64) event.Person {
	if id == 0 {
		return event.Person{}
	}
	return event.Person{ID: id, Name: x.Name(id)}
}

func people(x *Execution, ids []int64) (named []event.Person) {
	for _, id := range ids {
		named = append(named, person(x, id))
	}
	return named
}

// SourceOf says where a block is written.
func SourceOf(block *model.About) event.Source {
	source := event.Source{Address: block.Address, Kind: block.Kind, At: block.At.String(), Book: block.Book, Ruling: block.Ruling, House: block.Layer > 0}
	if block.Replaces != nil {
		source.At, source.Replaces = block.Places(), block.Replaces.String()
	}
	return source
}

// Value makes a value of some type stand alone.
func (x *Execution) Value(v formula.Value, t formula.Type) event.Value {
	return standAlone(v, t, x.Show)
}

func standAlone(v formula.Value, t formula.Type, show func(formula.Value, formula.Type) string) event.Value {
	value := event.Value{Text: words.Printable(show(v, t))}
	switch {
	case t.List:
		entries, texts := make([]string, len(v.List())), make([]string, len(v.List()))
		for i, entry := range v.List() {
			alone := standAlone(entry, t.Elem(), show)
			entries[i] = string(alone.Data())
			texts[i] = alone.Text
		}
		if t.Kind == formula.Name && t.Set.Open && len(texts) > 0 {
			value.Text = strings.Join(texts, "; ")
		}
		value.JSON = "[" + strings.Join(entries, ",") + "]"
	case t.Kind == formula.Name && v.IsOwnRow():
		return ownRow(v, t.Set, show)
	case t.Numeric() && v.Denominator() != 1:
		value.JSON = strconv.FormatFloat(v.Float(), 'f', -1, 64)
	case t.Numeric(), t.Is(formula.Flag):
		value.JSON = value.Text
	case t.Is(formula.Text), t.Is(formula.Duration), t.Is(formula.Character) && v.N != 0, t.Is(formula.Dice) && v.Text() != "":
		value.JSON = string(state.Marshal(value.Text))
	case t.Is(formula.Name) && v.N != 0:
		value.JSON = string(state.Marshal(t.Set.Members[v.Index()].Name))
	}
	return value
}

// ownRow spells a row of a character's own with its cells, as it is typed. No table is there to look them up in.
func ownRow(v formula.Value, table *formula.Set, show func(formula.Value, formula.Type) string) event.Value {
	cells := map[string]json.RawMessage{"name": state.Marshal(v.Text())}
	text, lead := v.Text(), " with "
	for i, cell := range v.List() {
		column := table.Columns[i]
		alone := standAlone(cell, column.Type, show)
		cells[column.Name] = alone.Data()
		if !column.Optional || !cell.Equal(table.Defaults[i]) {
			text += lead + words.Spaced(column.Name)
			if !column.Type.Is(formula.Flag) || cell.N == 0 {
				text += " " + alone.Text
			}
			lead = " "
		}
	}
	return event.Value{Text: text, JSON: string(state.Marshal(cells))}
}

// ValueOf makes a value that names no character stand alone.
func ValueOf(schema *formula.Schema, v formula.Value, t formula.Type) event.Value {
	return standAlone(v, t, func(v formula.Value, t formula.Type) string { return schema.Show(v, t, nil) })
}

// briefly is Value for an explanation, which has no use for all of a long list or text.
func briefly(x *Execution, v formula.Value, t formula.Type) event.Value {
	if t.List || t.Is(formula.Text) || v.IsOwnRow() {
		return event.Value{Text: words.Clip(x.Show(v, t), 200)}
	}
	return x.Value(v, t)
}

func spanOf(x *Execution, millis int64) event.Value {
	return event.Value{Text: x.Program.Rules.Schema.ShowTime(millis), JSON: strconv.FormatInt(millis, 10)}
}

func timePassing(x *Execution, from, to int64) event.Time {
	return event.Time{From: from, To: to, Span: spanOf(x, max(to-from, from-to)), Round: x.Program.Rules.Schema.Round()}
}

func heldOf(x *Execution, h *state.Held) event.Held {
	declared := x.Program.Rules.Conditions[h.Condition]
	held := event.Held{Name: declared.Name, Label: declared.Label, Level: min(declared.MaxLevel, h.Level()), Note: h.Label(), Hidden: declared.Hidden}
	if declared.Distinct != 0 {
		held.Kind = x.Show(h.Details[declared.Distinct], x.Program.Rules.Schema.Details[h.Condition][declared.Distinct].Type)
	}
	held.Left = leftOf(x, h.Ends)
	held.Final = declared.SkipsTurn && h.Ends.Never
	return held
}

func leftOf(x *Execution, ending state.Ending) event.Left {
	left := event.Left{Scene: ending.Scene, Fight: ending.Fight}
	if ending.At != 0 {
		left.Time = spanOf(x, max(0, ending.At-x.Clock))
	}
	for _, t := range ending.Turns {
		left.Turns = append(left.Turns, event.TurnEnd{Who: person(x, t.Who), End: t.End, Begun: t.Begun})
	}
	return left
}

func statChange(x *Execution, id int64, index int, from, to formula.Value) event.Stat {
	stat := &x.Program.stats[index]
	return event.Stat{Name: stat.Name, Label: stat.Label, From: statValue(x, id, index, from), To: statValue(x, id, index, to), Hidden: stat.Hidden}
}

// statValue words a character's own rows, such as its attacks, as its sheet does.
func statValue(x *Execution, id int64, index int, v formula.Value) event.Value {
	stat := x.Program.Rules.Stats[index]
	value := x.Value(v, stat.Type)
	if !stat.Type.List || stat.Family != nil || !slices.ContainsFunc(v.List(), formula.Value.IsOwnRow) {
		return value
	}
	var entries []string
	for _, entry := range v.List() {
		reads, known := x.Read().Formula(stat.Reads, id, entry)
		if !known {
			return value
		}
		entries = append(entries, words.Spaced(stat.Type.Set.NameOf(entry))+" "+reads.Text())
	}
	value.Text = words.Printable(strings.Join(entries, "; "))
	return value
}

// conditionChanges lists how one form of a condition differs from another. Nil stands for off.
func conditionChanges(x *Execution, from, to *state.Held) (facts []event.Fact) {
	switch {
	case from == nil:
		return []event.Fact{event.Condition{Held: heldOf(x, to), To: to.Level(), Ruling: x.Program.Rules.Conditions[to.Condition].Ruling}}
	case to == nil:
		return []event.Fact{event.Condition{Held: heldOf(x, from), From: from.Level()}}
	case from.Level() != to.Level() || from.Label() != to.Label() || !from.Ends.Equal(to.Ends):
		facts = append(facts, event.Condition{Held: heldOf(x, to), From: from.Level(), To: to.Level()})
	}
	for i, p := range x.Program.Rules.Conditions[to.Condition].Params {
		was, is := from.Details[formula.OwnDetails+i], to.Details[formula.OwnDetails+i]
		if !was.Equal(is) {
			facts = append(facts, event.Detail{Held: heldOf(x, to), Name: p.Name, Label: p.Label, From: x.Value(was, p.Type), To: x.Value(is, p.Type), Hidden: p.Hidden})
		}
	}
	return facts
}

// itemChanges lists how one stack of an item differs from another.
func itemChanges(x *Execution, from, to state.Stack) (facts []event.Fact) {
	item := x.Program.Rules.Items[to.Item]
	if from.Count != to.Count {
		facts = append(facts, event.Item{Name: item.Name, Label: item.Label, From: from.Count, To: to.Count})
	}
	if from.Worn != to.Worn {
		facts = append(facts, event.Equipped{Name: item.Name, Label: item.Label, Worn: to.Worn})
	}
	return facts
}

func markerOf(x *Execution, marker state.Marker) event.Held {
	return event.Held{Name: marker.Name, Label: marker.Name, Left: leftOf(x, marker.Ends)}
}

func markerChange(x *Execution, from, to state.Marker) event.Condition {
	level := func(m state.Marker) int64 { return formula.Bool(!m.Ends.Over()).N }
	return event.Condition{Held: markerOf(x, to), From: level(from), To: level(to)}
}
