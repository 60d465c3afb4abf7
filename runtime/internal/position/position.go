// Package position owns all that a command can change, as one value: the rules in force, the state and the dice.
// Failing, supposing and undoing all come down to keeping an earlier one.
package position

import (
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Position is a game at one moment.
type Position struct {
	Rules Rules
	State state.State
	Dice  engine.Generator
	// stored is what the State was made from, if the rules are a GameAlone, which may not hold every value as it is.
	stored state.Parts
}

// New is an empty table.
func New(rules Rules, dice engine.Generator) Position {
	empty, _ := Position{Rules: rules, State: state.New(), Dice: dice}.With(nil) // with no parts, none is damaged
	return empty
}

// Read makes a Reader of the state.
func (p Position) Read() *engine.Reader { return p.Rules.Program.Read(p.State) }

// Table is all that the GM has before them. Under the game alone, that includes the values of the house rules.
func (p Position) Table() view.Table {
	table := view.TableOf(p.Read())
	if p.Rules.GameAlone {
		table.Kept = view.KeptOf(p.State.Shared)
		for i, card := range table.Cards {
			table.Cards[i].Kept = view.KeptOf(p.State.Character(card.ID))
		}
	}
	return table
}

// With replaces some parts of the state by their stored form.
func (p Position) With(parts state.Parts) (Position, error) {
	decoded, arrivals, err := p.State.Decode(p.Rules.Model(), parts)
	if err != nil {
		return p, err
	}
	p.State = p.Rules.Program.Admit(decoded, arrivals)
	if p.Rules.GameAlone {
		stored := state.Parts{}
		stored.Patch(p.stored)
		stored.Patch(parts)
		p.stored = stored
	}
	return p, nil
}

// Under moves the game to other rules, by way of its stored form.
func (p Position) Under(rules Rules) (Position, error) {
	parts := p.stored
	if parts == nil {
		parts = p.State.Encode(p.Rules.Model(), nil)
	}
	return Position{Rules: rules, State: state.New(), Dice: p.Dice}.With(parts)
}

// Since gives the record of how the position differs from an earlier one. Under other rule files, nothing else
// can be compared.
func (p Position) Since(before Position) event.Record {
	rules := p.Rules.Model()
	if !p.Rules.SameFiles(before.Rules) {
		changed := event.RulesChanged{Name: rules.Name, Title: rules.Title, File: rules.Layers[len(rules.Layers)-1].File}
		return event.Record{Partial: true, Net: []event.Event{{What: changed}}}
	}
	var options []event.Event
	for i := range rules.Options {
		option := view.Option(rules, i)
		option.From = view.Option(before.Rules.Model(), i).To
		if option.From != option.To {
			options = append(options, event.Event{What: option})
		}
	}
	record := engine.Compare(before.Read(), p.Read())
	record.Net = append(options, record.Net...)
	return record
}

// Overdue names each threshold that a change of rules has made true, with whom it is true of.
func (p Position) Overdue() (addresses []string, people map[string][]string) {
	r, people := p.Read(), map[string][]string{}
	for _, id := range p.State.Holders() {
		for _, threshold := range r.Overdue(id) {
			people[threshold.Address] = append(people[threshold.Address], p.State.Name(id))
		}
	}
	return slices.Sorted(maps.Keys(people)), people
}

// Leftovers lists what the table holds that the rules do not declare.
func (p Position) Leftovers() view.Leftovers {
	left := view.Leftovers{Questions: len(p.State.KeptQuestions)}
	for _, id := range p.State.Holders() {
		for _, value := range p.State.Character(id).Undeclared() {
			left.Values = append(left.Values, value.Name)
		}
	}
	slices.Sort(left.Values)
	left.Values = slices.Compact(left.Values)
	_, loader := p.Rules.Source()
	for _, name := range slices.Sorted(maps.Keys(p.Rules.Settings)) {
		_, taken := loader.Options[name]
		if !taken {
			left.Options = append(left.Options, name)
		}
	}
	return left
}
