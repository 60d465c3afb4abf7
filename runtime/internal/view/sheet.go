package view

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A Character is all that one character has, with the values that are in effect.
type Character struct {
	Who        event.Person
	Stats      []Stat
	Conditions []Condition
	Items      []Item
	Notes      []string
	Sight      event.Sight
	// Kept names what the character has and the rules in force do not declare.
	Kept []string
}

// A Stat is Listed if a sheet has a place for it: it is not hidden, blank, or the other half of a pool.
type Stat struct {
	event.Trait
	Listed bool
	// Entries has each entry of a list whose entries can be long: of texts, or of rows of a character's own.
	Entries []string
	// Rows names each entry that is a row.
	Rows []string
	// Base and Influences say how modifiers led to the value, if any did.
	Base       event.Value
	Influences []Influence
}

// An Influence is a condition or an item, by its label, and the value that it left.
type Influence struct {
	Label string
	To    event.Value
	// One that is PassedOver would have added By, but for a better one of its Group.
	PassedOver bool
	By         int64
	Group      string
}

// A Condition is one that is on.
type Condition struct {
	event.Held
	Details []Detail
}

// A Detail is the value of a condition's param. It is Listed unless it is hidden, blank, or shown with the name already.
type Detail struct {
	Name, Label string
	Value       event.Value
	Listed      bool
}

// An Item is some of one item.
type Item struct {
	Name, Label string
	Count       int64
	Worn        bool
}

// CharacterOf reads one character.
func CharacterOf(r *engine.Reader, id int64) Character {
	rules, c := r.Program().Rules, r.State().Character(id)
	character := Character{Who: r.Person(id), Stats: StatsOf(r, id), Notes: c.Notes, Sight: event.Sight(c.Sight), Kept: c.Undeclared()}
	for _, h := range c.Held {
		condition := Condition{Held: r.Held(h)}
		for i, p := range rules.Conditions[h.Condition].Params {
			v := h.Details[formula.OwnDetails+i]
			listed := !p.Hidden && v != (formula.Value{}) && formula.OwnDetails+i != rules.Conditions[h.Condition].Distinct
			condition.Details = append(condition.Details, Detail{p.Name, p.Label, r.Value(v, p.Type), listed})
		}
		character.Conditions = append(character.Conditions, condition)
	}
	for _, s := range c.Items {
		character.Items = append(character.Items, Item{rules.Items[s.Item].Name, rules.Items[s.Item].Label, s.Count, s.Worn})
	}
	for _, marker := range c.Markers {
		character.Conditions = append(character.Conditions, Condition{Held: r.Marker(marker)})
	}
	for _, thing := range c.Things {
		character.Items = append(character.Items, Item{Name: thing.Name, Label: thing.Name, Count: thing.Count})
	}
	return character
}

// StatsOf reads the stats of a character, or of the table.
func StatsOf(r *engine.Reader, id int64) (stats []Stat) {
	for _, index := range r.Program().StatsOf(id) {
		stats = append(stats, statOf(r, id, index))
	}
	return stats
}

func statOf(r *engine.Reader, id int64, index int) Stat {
	declared := r.Program().Rules.Stats[index]
	stat := Stat{Trait: r.Trait(id, index), Listed: !declared.IsMaximum && !r.Blank(id, index)}
	if t := declared.Type; t.List && (t.Kind == formula.Text || t.Kind == formula.Name && t.Set.Open) {
		list, _ := r.Stat(id, index) // a failure is the Trait's Problem
		for _, entry := range list.List() {
			stat.Entries = append(stat.Entries, r.Value(entry, t.Elem()).Text)
			if t.Kind == formula.Name {
				stat.Rows = append(stat.Rows, t.Set.NameOf(entry))
			}
		}
	}
	for n, influence := range r.Influences(id, index) {
		if n == 0 {
			stat.Base = r.Value(influence.From, declared.Type)
		}
		stat.Influences = append(stat.Influences, Influence{influence.Source.Label, r.Value(influence.To, declared.Type), influence.PassedOver, influence.By, influence.Group})
	}
	return stat
}

// QuestionsFor poses all of one character's open questions.
func QuestionsFor(r *engine.Reader, id int64) (questions []event.Question) {
	for _, q := range r.State().Questions {
		if q.Who == id {
			questions = append(questions, r.Question(q))
		}
	}
	return questions
}
