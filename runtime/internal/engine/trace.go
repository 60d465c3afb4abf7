package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A Trace is what happened during a command. The reply and why are both written from it.
type Trace struct {
	Events []Event
	// Cut is set if the command did more than is worth recording. What the rules said is kept for longer.
	Cut bool
	// Ran lists each rule that ran, once, even after the trace is Cut.
	Ran []*model.Rule

	seen map[*model.Rule]bool
	last map[*formula.Node]formula.Value // the latest result of each roll and call
	work int
}

// EventKind tells what an Event records.
type EventKind uint8

// The kinds, each with the fields it uses.
const (
	Entered  EventKind = iota // About: an action, item, threshold, hook or answer; Text: for whom, and its test
	Fired                     // About: a rule; Text: its test
	Cited                     // About: an option, with its value as Text, or a formula or table with a ruling
	Noted                     // Text: a value given to a param or a let, with no arithmetic to show
	Worked                    // Text: arithmetic
	Rolled                    // Text
	Said                      // Text
	Forced                    // Text: a refusal that was overruled
	Waited                    // Text
	Turn                      // Who, Text
	Skipped                   // Who, Text
	Added                     // Who, Text
	Changed                   // Who, Index: a stat, From, To, and Text if they are base values
	Gained                    // Who, About, Index: a condition, Text
	Renewed                   // likewise, for a new level, label or duration
	Adjusted                  // likewise, for its other details
	Lost                      // likewise
	Carried                   // Who, About, Index: an item, From, To
	Worn                      // Who, About, To
	Asked                     // Who, About
)

// An Event is one thing that happened, at some depth of calls.
type Event struct {
	Kind     EventKind
	Depth    int
	Who      int64
	About    *model.About
	Index    int
	From, To formula.Value
	Text     string
}

const mostEvents = 2000

func (m *Machine) note(e Event) {
	if m.tracing && m.flow != failed {
		m.tell(e)
		m.charge(0)
	}
}

// tell records an event even if the trace has been cut.
func (m *Machine) tell(e Event) {
	if m.Trace != nil && len(m.Trace.Events) < mostEvents+200 {
		e.Depth = m.depth
		m.Trace.Events = append(m.Trace.Events, e)
	}
}

// charge cuts the trace once it has grown long or its explanations have cost too much.
func (m *Machine) charge(steps int) {
	if t := m.Trace; m.tracing {
		if t.work += steps; t.work > Budget/50 || len(t.Events) >= mostEvents {
			t.Cut, m.tracing = true, false
		}
	}
}

// Say tells the table something.
func (m *Machine) Say(text string) {
	if text != "" && m.flow == running {
		m.tell(Event{Kind: Said, Text: text})
	}
}

// noteChange records a change to the value in effect or, if a modifier hides that, to the base.
func (m *Machine) noteChange(id int64, stat int, from, base formula.Value) {
	e := Event{Kind: Changed, Who: id, Index: stat, From: from, To: m.Peek(id, stat)}
	if e.To.Equal(from) {
		e.From, e.To, e.Text = base, m.Characters[id].Base[stat], "base "
	}
	m.note(e)
}

func (m *Machine) cover(rule *model.Rule) {
	if t := m.Trace; t != nil && !t.seen[rule] {
		if t.seen == nil {
			t.seen = map[*model.Rule]bool{}
		}
		t.seen[rule], t.Ran = true, append(t.Ran, rule)
	}
}

func (m *Machine) remember(n *formula.Node, v formula.Value) formula.Value {
	if m.tracing {
		if m.Trace.last == nil {
			m.Trace.last = map[*formula.Node]formula.Value{}
		}
		m.Trace.last[n] = v
	}
	return v
}

func (m *Machine) enter(about *model.About, r *routine, vars formula.Vars) {
	var text string
	if about.Kind == "action" {
		text = m.showArguments(m.Rules.Actions[m.Rules.Schema.Actions[about.Name].Index].Params, vars)
	} else {
		text = "for " + m.Name(vars[0].N)
	}
	m.noteTest(Event{Kind: Entered, About: about, Text: text}, r.When, r.WhenText, vars)
}

func (m *Machine) fired(rule *model.Rule, vars formula.Vars) {
	if m.cover(rule); m.tracing && (rule.Kind == "rule" || rule.Kind == "let") {
		m.noteTest(Event{Kind: Fired, About: rule.About}, rule.When, rule.WhenText, vars)
	}
}

func (m *Machine) noteTest(e Event, test *formula.Node, source string, vars formula.Vars) {
	var x *explainer
	if test != nil {
		x = m.explain(vars, func(x *explainer) { x.collect(test) })
		if e.Text != "" {
			e.Text += "\n"
		}
		e.Text += "when " + source + x.readings("   [", "]")
	}
	m.note(e)
	m.noteCited(x)
}

func (m *Machine) noteCited(x *explainer) {
	for i := 0; x != nil && i < len(x.cited); i++ {
		m.note(x.cited[i])
	}
}
