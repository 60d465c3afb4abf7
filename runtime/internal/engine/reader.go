package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Reader looks at one state, and changes nothing. Each reading succeeds or fails by itself, so one stat that
// cannot be worked out does not hide the rest. It is for one goroutine at a time.
type Reader struct {
	x     *Execution // runs only expressions that neither roll nor have effects
	spent int
}

// Read makes a Reader of a state.
func (p *Program) Read(s state.State) *Reader { return &Reader{x: p.Begin(s, Setup{})} }

// Read makes a Reader of the table so far. It is good until the execution next changes something.
func (x *Execution) Read() *Reader {
	r := x.Program.Read(x.State)
	r.x.draft.start = x.draft.start
	return r
}

// Reread turns a Reader to another state, in the same memory.
func (r *Reader) Reread(s state.State) {
	r.x.Again(s, Setup{})
	r.spent = 0
}

// try makes one reading. Each gets a share of the budget, until they have had a whole one between them.
func (r *Reader) try(read func()) error {
	allowance := Budget / 250
	if r.spent > Budget {
		allowance = 1000
	}
	r.x.thread = r.x.freshThread(nil, allowance) //nolint:staticcheck // a reading is too short to cancel
	read()
	r.spent += allowance - r.x.Left()
	return r.x.err
}

// State is the state being read.
func (r *Reader) State() *state.State { return &r.x.State }

// Program is the rules that it is read by.
func (r *Reader) Program() *Program { return r.x.Program }

// Person gives a character's name with its id.
func (r *Reader) Person(id int64) event.Person { return person(r.x, id) }

// People is Person for several.
func (r *Reader) People(ids []int64) []event.Person { return people(r.x, ids) }

// Value makes a value of some type stand alone.
func (r *Reader) Value(v formula.Value, t formula.Type) event.Value { return r.x.Value(v, t) }

// Stat reads a stat's effective value.
func (r *Reader) Stat(id int64, index int) (v formula.Value, err error) {
	err = r.try(func() { v = r.x.Stats.Get(id, index) })
	return v, err
}

// statOrZero is Stat for where a value that cannot be worked out may as well be zero.
func (r *Reader) statOrZero(id int64, index int) formula.Value {
	v, _ := r.Stat(id, index)
	return v
}

// Trait describes a stat.
func (r *Reader) Trait(id int64, index int) event.Trait {
	stat := &r.x.Program.stats[index]
	trait := event.Trait{Name: stat.Name, Label: stat.Label}
	switch {
	case stat.Maximum >= 0:
		trait.Shape = event.Pool
		trait.Max = r.statOrZero(id, stat.Maximum).N
	case stat.Type.List:
		trait.Shape = event.List
	case stat.Type.Is(formula.Flag):
		trait.Shape = event.Flag
	}
	v, err := r.Stat(id, index)
	if err != nil {
		trait.Problem = err.Error()
		return trait
	}
	trait.Value = r.Value(v, stat.Type)
	trait.N = v.N
	return trait
}

// Blank reports whether a stat is one that a sheet leaves out: hidden, a false flag, an empty list, link or text,
// or one row of many that is at its default.
func (r *Reader) Blank(id int64, index int) bool {
	stat := &r.x.Program.stats[index]
	v, err := r.Stat(id, index)
	switch {
	case stat.Hidden || err != nil:
		return stat.Hidden
	case v == formula.Value{} && !stat.Type.Is(formula.Number):
		return true
	case stat.Follows && (v != formula.Value{} || stat.Maximum >= 0 && r.x.Character(id).Base[stat.Maximum].N != 0):
		return false // its default differs from one character to the next
	}
	return stat.Family != nil && r.atDefault(id, index) && (stat.Maximum < 0 || r.atDefault(id, stat.Maximum))
}

func (r *Reader) atDefault(id int64, index int) (same bool) {
	x, stat := r.x, &r.x.Program.stats[index]
	_ = r.try(func() { // a default that cannot be worked out is not what the stat is
		var usual formula.Value
		switch {
		case stat.Value != nil:
			usual = x.Stats.base(x.Character(id), index)
		case stat.Default != nil:
			usual = x.evalFor(id, stat.About, stat.Default, stat.Slots)
		case stat.Maximum >= 0:
			usual = x.Stats.Get(id, stat.Maximum)
		}
		same = x.Stats.Get(id, index).Equal(x.Stats.clamp(x.Character(id), stat, usual)) && x.OK()
	})
	// What is worked out for each row has no default to be at, unless it is only a pool's maximum.
	return same && (stat.Value == nil || stat.IsMaximum || r.statOrZero(id, index) == formula.Value{})
}

// Influences explains a stat's effective value.
func (r *Reader) Influences(id int64, index int) (influences []Influence) {
	if r.x.Character(id).Modified&state.Bit(index) == 0 {
		return nil
	}
	_ = r.try(func() { r.x.Stats.workOut(r.x.Character(id), index, &influences) }) // Stat is what reports a failure
	return influences
}

// Held describes a condition.
func (r *Reader) Held(h state.Held) event.Held { return heldOf(r.x, &h) }

// Question describes an open question, with the answers on offer.
func (r *Reader) Question(q state.Question) event.Question {
	x, choice := r.x, r.x.Program.ChoiceOf(q)
	posed := event.Question{Who: r.Person(q.Who), Label: x.Program.Asking(q).Label, Waits: q.Waits}
	if q.Offer != nil {
		posed.Text = q.Offer.Text
	}
	err := r.try(func() {
		if choice.Question != nil {
			posed.Text = x.eval(choice.About, choice.Question, x.Choices.frame(q, choice.Slots)).Text()
		}
		for _, a := range choice.Answers {
			posed.Answers = append(posed.Answers, x.Choices.offers(q, a)...)
		}
	})
	if err != nil {
		posed.Problem = err.Error()
	}
	return posed
}

// Offers spells the ways in which one answer to a question can be given now.
func (r *Reader) Offers(q state.Question, a *model.Answer) (spellings []string) {
	_ = r.try(func() { spellings = r.x.Choices.offers(q, a) }) // Question is what reports a failure
	return spellings
}

// Formula works out one that is about a character, with any more values after self. It is not known if the formula is
// nil, or fails.
func (r *Reader) Formula(f *model.Formula, id int64, more ...formula.Value) (v formula.Value, known bool) {
	if f == nil {
		return v, false
	}
	vars := make(formula.Vars, max(f.Slots, 1+len(more)))
	vars[0] = formula.Int(id)
	copy(vars[1:], more)
	err := r.try(func() { v = r.x.eval(f.About, f.Value, vars) })
	return v, err == nil
}

// Defeated reports whether the rules count a character as out of a fight.
func (r *Reader) Defeated(id int64) (defeated bool) {
	err := r.try(func() { defeated = r.x.Turns.Defeated(id) })
	return defeated && err == nil
}

// Backlog gives the question that choose answers next, then the first of each other character, up to most.
func (r *Reader) Backlog(most int) event.Backlog {
	open := r.x.OpenQuestions()
	backlog := event.Backlog{Total: len(open)}
	for _, q := range open {
		asked := slices.ContainsFunc(backlog.First, func(other event.Question) bool { return other.Who.ID == q.Who })
		if !asked && len(backlog.First) < most {
			backlog.First = append(backlog.First, r.Question(q))
		}
	}
	return backlog
}

// Acting is whose turn it is, or nobody.
func (r *Reader) Acting() event.Person { return r.Person(r.x.Fight.Acting()) }

// Readings lists the values that a query reads, to show why it came out as it did.
func (r *Reader) Readings(q *Query) []event.Named {
	return r.readings(q.Node, make(formula.Vars, q.slots))
}

func (r *Reader) readings(n *formula.Node, vars formula.Vars) []event.Named {
	e := explain(r, vars, nil)
	_ = r.try(func() { e.collect(n) }) // what was read up to a failure is still worth showing
	return e.read
}

// Marker describes a marker that is on.
func (r *Reader) Marker(marker state.Marker) event.Held { return markerOf(r.x, marker) }
