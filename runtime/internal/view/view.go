// Package view owns the table as it can be seen: sheets, the turn order, open questions and odds, as plain data.
package view

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Table is everyone at a glance.
type Table struct {
	// Round is 0 if there is no fight.
	Round  int64
	Acting event.Person
	// Fighters is in turn order, and Bystanders in the order of adding.
	Fighters, Bystanders []Row
	Groups               []event.Grouped
	Backlog              event.Backlog
	// Shared is what belongs to the table itself.
	Shared []Stat
	// Clock is the game time that has passed, if any has.
	Clock event.Value
}

// A Row is what matters of a character from moment to moment.
type Row struct {
	Who event.Person
	// Initiative is empty if there is none. Pool is the main pool, if the game has one.
	Initiative string
	Pool       *event.Trait
	Tracked    []event.Trait
	Conditions []event.Held
	Sight      event.Sight
}

// TableOf reads the whole table.
func TableOf(r *engine.Reader) Table {
	const questionsShown = 10
	s := r.State()
	t := Table{Round: s.Fight.Round, Acting: r.Acting(), Backlog: r.Backlog(questionsShown), Shared: StatsOf(r, formula.Shared)}
	if s.Clock > 0 {
		t.Clock = r.Value(formula.Int(s.Clock), formula.Of(formula.Duration))
	}
	seated := map[int64]bool{}
	for _, seat := range s.Fight.Order {
		if !seat.Gone {
			t.Fighters = append(t.Fighters, rowOf(r, seat.Who, seat.Score))
			seated[seat.Who] = true
		}
	}
	for _, id := range s.Everyone() {
		if !seated[id] {
			t.Bystanders = append(t.Bystanders, rowOf(r, id, s.Character(id).Initiative))
		}
	}
	for _, g := range s.Roster.Groups {
		t.Groups = append(t.Groups, event.Grouped{Name: g.Name, Members: r.People(g.Members)})
	}
	return t
}

func rowOf(r *engine.Reader, id int64, score state.Score) Row {
	row := Row{Who: r.Person(id), Sight: event.Sight(r.State().Character(id).Sight)}
	if score.Set {
		row.Initiative = r.Value(score.Value(), formula.Of(formula.Fraction)).Text
	}
	if pool := r.Program().MainPool(); pool >= 0 {
		row.Pool = new(r.Trait(id, pool))
	}
	for _, i := range r.Program().StatsOf(id) {
		stat := r.Program().Rules.Stats[i]
		if !stat.Tracked || stat.Family != nil && r.Blank(id, i) {
			continue
		}
		if v, _ := r.Stat(id, i); v != (formula.Value{}) || stat.Family != nil {
			row.Tracked = append(row.Tracked, r.Trait(id, i))
		}
	}
	for _, h := range r.State().Character(id).Held {
		if held := r.Held(h); !held.Hidden {
			row.Conditions = append(row.Conditions, held)
		}
	}
	for _, marker := range r.State().Character(id).Markers {
		row.Conditions = append(row.Conditions, r.Marker(marker))
	}
	return row
}

// Questions poses the oldest open questions; a reply is not made to grow with a backlog.
func Questions(r *engine.Reader) (questions []event.Question) {
	const most = 20
	open := r.State().Questions
	for _, q := range open[:min(most, len(open))] {
		questions = append(questions, r.Question(q))
	}
	return questions
}

// Option describes the option at a position as it now stands.
func Option(rules *model.Ruleset, index int) event.Option {
	declared := rules.Options[index]
	value := func(v formula.Value) event.Value { return engine.ValueOf(rules.Schema, v, declared.Type) }
	option := event.Option{Name: declared.Name, To: value(declared.Value), Default: value(declared.Default)}
	if declared.Type.Kind == formula.Name {
		option.Words = declared.Type.Set.Names()
	}
	return option
}

// Leftovers is what a table holds that the rules in force do not declare.
type Leftovers struct {
	// Values names stats, conditions, details and items.
	Values, Options []string
	Questions       int
}
