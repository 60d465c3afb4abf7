// Package position owns all that a command can change, as one value: the rules in force, the state and the dice.
// Failing, supposing and undoing all come down to keeping an earlier one.
package position

import (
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
