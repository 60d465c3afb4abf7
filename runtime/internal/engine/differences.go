package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// questionsTold is how many characters' questions a command's record poses.
const questionsTold = 3

// Compare gives the record of a move from one state to another by no particular path. The two programs may differ
// in their options, but must declare the same things.
func Compare(before, after *Reader) event.Record {
	d := differences{before: before, after: after}
	was, is := before.State(), after.State()
	if was.Clock != is.Clock {
		d.add(0, timePassing(after.x, was.Clock, is.Clock))
	}
	for id := int64(formula.Shared); id < int64(max(len(was.Characters), len(is.Characters))); id++ {
		d.character(id)
	}
	f := is.Fight
	if f.Round > 0 && (f.Round != was.Fight.Round || f.Turn != was.Fight.Turn) {
		d.add(f.Acting(), event.Turn{Round: f.Round})
	}
	record := event.Record{Partial: true}
	if len(was.Questions) != len(is.Questions) {
		d.questions()
		record.Open = new(after.Backlog(questionsTold))
	}
	record.Net = d.events
	return record
}

type differences struct {
	before, after *Reader
	events        []event.Event
}

func (d *differences) add(who int64, facts ...event.Fact) {
	for _, fact := range facts {
		d.events = append(d.events, event.Event{Who: d.after.Person(who), What: fact})
	}
}

func (d *differences) character(id int64) {
	was, is, program := d.before.State().Character(id), d.after.State().Character(id), d.after.Program()
	switch {
	case was == nil && is == nil:
	case was == nil:
		d.add(id, event.Added{})
	case is == nil:
		d.events = append(d.events, event.Event{Who: d.before.Person(id), What: event.Removed{Sight: event.Sight(was.Sight)}})
	case was == is && program == d.before.Program():
		d.stats(id, program.sheetOf(id).outward)
	default:
		if was.Name != is.Name {
			d.add(id, event.Renamed{From: was.Name})
		}
		d.stats(id, program.StatsOf(id))
		d.conditions(id, was.Held, is.Held)
		d.features(id, was, is)
		for item := range program.Rules.Items {
			d.add(id, itemChanges(d.after.x, was.Carried(item), is.Carried(item))...)
		}
		d.improvised(id, was.Improvised, is.Improvised)
	}
}

func (d *differences) stats(id int64, indexes []int) {
	for _, index := range indexes {
		from, to := d.before.statOrZero(id, index), d.after.statOrZero(id, index)
		if !from.Equal(to) {
			change := statChange(d.after.x, id, index, from, to)
			change.From = statValue(d.before.x, id, index, from) // it may name someone who is gone
			d.add(id, change)
		}
	}
}

// conditions pairs each copy with what it most likely became. How long one has left is no difference.
func (d *differences) conditions(id int64, was, is []state.Held) {
	was, is = unmatched(was, is)
	for _, from := range was {
		declared := d.after.Program().Rules.Conditions[from.Condition]
		at := slices.IndexFunc(is, func(to state.Held) bool { return sameKind(declared, &to, &from) && to.Label() == from.Label() })
		if at < 0 {
			d.add(id, conditionChanges(d.before.x, &from, nil)...)
			continue
		}
		from.Ends = is[at].Ends
		d.add(id, conditionChanges(d.after.x, &from, &is[at])...)
		is = slices.Delete(is, at, at+1)
	}
	for _, to := range is {
		d.add(id, conditionChanges(d.after.x, nil, &to)...)
	}
}

func (d *differences) features(id int64, was, is *state.Character) {
	for i, from := range was.Features {
		var to *state.Feature
		if at := is.LocateFeature(from.FeatureKey); at >= 0 {
			to = &is.Features[at]
		}
		d.add(id, featureChanges(d.before, d.after, id, &was.Features[i], to)...)
	}
	for i, to := range is.Features {
		if was.LocateFeature(to.FeatureKey) < 0 {
			d.add(id, featureChanges(d.before, d.after, id, nil, &is.Features[i])...)
		}
	}
}

// unmatched leaves out the copies that both lists have.
func unmatched(was, is []state.Held) (onlyWas, onlyIs []state.Held) {
	is = slices.Clone(is)
	for _, from := range was {
		at := slices.IndexFunc(is, func(to state.Held) bool {
			return to.Condition == from.Condition && slices.EqualFunc(to.Details, from.Details, formula.Value.Equal)
		})
		if at < 0 {
			onlyWas = append(onlyWas, from)
			continue
		}
		copy(is[1:], is[:at]) // the match is nearly always the first, so this is cheaper than closing the gap from behind
		is = is[1:]
	}
	return onlyWas, is
}

func (d *differences) questions() {
	type kind struct {
		choice int
		who    int64
	}
	open := map[kind]int{}
	for _, q := range d.before.State().Questions {
		open[kind{q.Choice, q.Who}]++
	}
	for _, q := range d.after.State().Questions {
		open[kind{q.Choice, q.Who}]--
		choice := d.after.Program().Rules.Choices[q.Choice]
		if open[kind{q.Choice, q.Who}] < 0 {
			d.add(q.Who, event.Asked{Choice: SourceOf(choice.About), Name: choice.Name})
		}
	}
}

func (d *differences) improvised(id int64, was, is state.Improvised) {
	if was.Sight != is.Sight {
		d.add(id, event.Shown{From: event.Sight(was.Sight), To: event.Sight(is.Sight)})
	}
	for _, marker := range slices.Concat(was.Markers, is.Markers) {
		from, to := was.Marker(marker.Name), is.Marker(marker.Name)
		if from.Ends.Over() != to.Ends.Over() {
			d.add(id, markerChange(d.after.x, from, to))
		}
	}
	for i, thing := range slices.Concat(was.Things, is.Things) {
		from, to := was.Thing(thing.Name).Count, is.Thing(thing.Name).Count
		listedTwice := i >= len(was.Things) && from != 0
		if from != to && !listedTwice {
			d.add(id, event.Item{Name: thing.Name, Label: thing.Name, From: from, To: to})
		}
	}
	for _, text := range was.Notes {
		if !slices.Contains(is.Notes, text) {
			d.add(id, event.Jotted{Text: text, Erased: true})
		}
	}
	for _, text := range is.Notes {
		if !slices.Contains(was.Notes, text) {
			d.add(id, event.Jotted{Text: text})
		}
	}
}
