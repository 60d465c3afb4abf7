package view

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Known is the table for reading the words of one player: those in sight, by name alone, with that player's own
// stats and items, and always at that player's turn.
func (p Players) Known(player int64) state.State {
	whole, rules := p.r.State(), p.r.Program().Rules
	known := state.State{Characters: make([]*state.Character, len(whole.Characters)), Fight: state.Fight{Round: 1, Order: []state.Place{{Who: player}}}}
	seen := p.Seen()
	for _, person := range seen {
		known.Characters[person.ID] = &state.Character{ID: person.ID, Name: person.Name, Base: make([]formula.Value, len(rules.Stats)), Fired: make([]bool, len(rules.Thresholds))}
	}
	known.Roster = roster.New(seen, []roster.Group{{Name: Party, Members: slices.DeleteFunc(slices.Clone(p.party), func(id int64) bool { return !p.sees(id) })}})
	own, actual := known.Characters[player], whole.Character(player)
	for i, stat := range rules.Stats {
		if stat.Type.Kind != formula.Character && p.showsValue(stat.Name, p.r.Value(actual.Base[i], stat.Type).Text) {
			own.Base[i] = actual.Base[i]
		}
	}
	own.Items = actual.Items
	for _, feature := range actual.Features {
		if !rules.Features[feature.Feature].Hidden {
			feature.Details = rules.Features[feature.Feature].Details
			own.Features = append(own.Features, feature)
		}
	}
	for _, thing := range actual.Things {
		if !p.isSecretThing(thing.Name) {
			own.Things, known.Roster.Coined.Things = append(own.Things, thing), append(known.Roster.Coined.Things, thing.Name)
		}
	}
	return known
}

// Censored is a copy of a character with no notes, and with no label, marker or thing that names someone hidden.
// One who is hidden keeps those, since to hand it on is to tell of it.
func (p Players) Censored(id int64) *state.Character {
	c := p.r.State().Character(id).Clone()
	c.Notes = nil
	if !p.sees(id) {
		return c
	}
	c.Markers = slices.DeleteFunc(slices.Clone(c.Markers), func(m state.Marker) bool { return p.hidden.hintedAt(m.Name) })
	c.Things = slices.DeleteFunc(slices.Clone(c.Things), func(t state.Thing) bool { return p.isSecretThing(t.Name) })
	for i, held := range c.Held {
		if p.hidden.hintedAt(held.Label()) {
			c.Held[i].Details = slices.Clone(held.Details)
			c.Held[i].Details[formula.DetailLabel] = formula.Value{}
		}
	}
	return c
}

// NamesSecret reports whether text has the name of a hidden condition, feature or stat.
func NamesSecret(rules *model.Ruleset, text string) bool {
	text = spacedWords(text)
	isNamed := func(about *model.About) bool {
		return slices.ContainsFunc(append([]string{about.Name}, about.Aliases...), func(name string) bool { return strings.Contains(text, spacedWords(name)) })
	}
	return slices.ContainsFunc(rules.Conditions, func(c *model.Condition) bool { return c.Hidden && isNamed(c.About) }) ||
		slices.ContainsFunc(rules.Features, func(f *model.Feature) bool { return f.Hidden && isNamed(f.About) }) ||
		slices.ContainsFunc(rules.Stats, func(s *model.Stat) bool { return s.Hidden && isNamed(s.About) })
}
