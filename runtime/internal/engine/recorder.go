package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	mostEvents = 2000
	mostTold   = mostEvents + 200
)

// A recorder turns what an execution does into events. It only reads, so a command does the same with or without
// one. Once it has taken many events, or explaining them has cost too much, it takes only what must be told.
type recorder struct {
	x      *Execution
	events []event.Event
	// rule is the one that is running.
	rule *model.About
	ran  []string
	seen map[*model.About]bool
	// answers is the latest result of each roll and call.
	answers map[*formula.Node]formula.Value

	start, current *Reader
	// values and seats are the stats and the turn order as the events so far leave them.
	values map[int64][]formula.Value
	seats  []state.Seat
	// moments is when each condition last came or went. It is nil until a long wait begins.
	moments map[heldName]int64
}

func newRecorder(x *Execution) *recorder {
	return &recorder{
		x: x, start: x.Read(), current: x.Read(), seats: x.Fight.Seats,
		seen: map[*model.About]bool{}, answers: map[*formula.Node]formula.Value{}, values: map[int64][]formula.Value{},
	}
}

// now gives a Reader of the table so far.
func (r *recorder) now() *Reader {
	r.current.x.State = r.x.State
	return r.current
}

func (r *recorder) tell(who int64, fact event.Fact) {
	if len(r.events) >= mostTold {
		return
	}
	if r.moments != nil {
		fact = r.stamped(fact, r.x.Clock)
	}
	e := event.Event{Who: person(r.x, who), Depth: r.x.depth, What: fact}
	if r.rule != nil {
		e.Rule = r.rule.Address
	}
	r.events = append(r.events, e)
}

// note is tell for what a long command can do without.
func (r *recorder) note(who int64, facts ...event.Fact) {
	for _, fact := range facts {
		if r.x.tracing && r.x.flow != failed {
			r.tell(who, fact)
		}
	}
	r.charge(0)
}

func (r *recorder) charge(steps int) {
	r.current.spent += steps
	if r.current.spent > Budget/50 || len(r.events) >= mostEvents {
		r.x.tracing = false
	}
}

func (r *recorder) finish() event.Record {
	r.elsewhere()
	r.order()
	record := Compare(r.start, r.x.Read())
	r.stampNet(record.Net)
	record.Events = r.events
	record.Partial = !r.x.tracing
	if record.Open == nil && event.Has[event.Asked](r.events) {
		record.Open = new(r.x.Read().Backlog(questionsTold))
	}
	return record
}

// cover records that a rule ran. r may be nil.
func (r *recorder) cover(rule *model.Rule) {
	if r != nil && !r.seen[rule.About] {
		r.seen[rule.About] = true
		r.ran = append(r.ran, rule.Address)
	}
}

// under makes a block the cause of what happens until restore is called. r may be nil.
func (r *recorder) under(block *model.About) (restore func()) {
	if r == nil {
		return func() {}
	}
	outer := r.rule
	r.rule = block
	return func() { r.rule = outer }
}

func (r *recorder) added(id int64, given []bool) {
	now, newcomer := r.now(), event.Added{}
	for _, i := range r.x.Program.StatsOf(id) {
		stat := &r.x.Program.stats[i]
		switch {
		case stat.IsMaximum || stat.Value != nil:
		case given[i] || stat.Maximum >= 0 && given[stat.Maximum] || i == r.x.Program.MainPool():
			newcomer.Given = append(newcomer.Given, now.Trait(id, i))
		}
	}
	r.values[id] = allStats(now, id)
	r.note(id, newcomer)
}

func allStats(reader *Reader, id int64) []formula.Value {
	values := make([]formula.Value, len(reader.Program().stats))
	for _, i := range reader.Program().StatsOf(id) {
		values[i] = reader.statOrZero(id, i)
	}
	return values
}

// compare records a change to a stat's effective value, and reports whether there was one.
func (r *recorder) compare(id int64, index int, indirect bool) bool {
	if r.values[id] == nil {
		r.values[id] = allStats(r.start, id)
	}
	from, to := r.values[id][index], r.now().statOrZero(id, index)
	if from.Equal(to) {
		return false
	}
	r.values[id][index] = to
	change := statChange(r.x, index, from, to)
	change.Indirect = indirect
	r.note(id, change)
	return true
}

// written records the setting of a stat: a change to the value in effect or, if a modifier hides that, to the base.
func (r *recorder) written(id int64, index int, from, to formula.Value) {
	r.current.x.recorder = r // the modifiers of a stat that is set count among the rules that ran
	visible := r.compare(id, index, false)
	r.current.x.recorder = nil
	if !visible {
		change := statChange(r.x, index, from, to)
		change.Base = true
		r.note(id, change)
	}
	r.consequences(id)
}

// consequences records the stats that a change to one character has moved, under the rule that made the change.
func (r *recorder) consequences(id int64) {
	r.sweep(id, r.x.Program.StatsOf(id))
	r.elsewhere()
}

// elsewhere records the stats that have moved because they read other characters, or the fight.
func (r *recorder) elsewhere() {
	for id := int64(formula.Shared); r.x.Program.Rules.Watchful && id < int64(len(r.x.Characters)); id++ {
		r.sweep(id, r.x.Program.sheetOf(id).outward)
	}
}

func (r *recorder) sweep(id int64, indexes []int) {
	if !r.x.tracing || indexes == nil || r.x.Character(id) == nil {
		return
	}
	for _, index := range indexes {
		r.compare(id, index, true)
	}
	r.charge(4 * len(indexes))
}

func (r *recorder) condition(id int64, from, to *state.Held) {
	r.note(id, conditionChanges(r.x, from, to)...)
}

func (r *recorder) item(id int64, from, to state.Stack) {
	to.Worn = to.Worn || to.Count == 0 && from.Worn // the last one going is not also told as its being taken off
	r.note(id, itemChanges(r.x, from, to)...)
}

func (r *recorder) turn(id int64) {
	r.order()
	r.note(id, event.Turn{Round: r.x.Fight.Round})
	r.elsewhere()
}

// decided records how a fight that was played out has ended, however much went before.
func (r *recorder) decided(standing []int64) {
	r.events = append(r.events, event.Event{What: event.Decided{Standing: people(r.x, standing), Round: r.x.Fight.Round}})
}

// order records the turn order if it has changed. It waits for the next turn, since one command can move many.
func (r *recorder) order() {
	f := r.x.Fight
	if !r.x.tracing || f.Round == 0 || slices.EqualFunc(f.Seats, r.seats, samePlace) {
		return
	}
	r.seats = f.Seats
	r.note(0, event.Order{Members: people(r.x, f.Fighters())})
	r.charge(100 * len(f.Seats))
}

func samePlace(a, b state.Seat) bool { return a.Who == b.Who && a.Score == b.Score && a.Gone == b.Gone }
