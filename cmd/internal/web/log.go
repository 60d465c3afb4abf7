package web

import (
	"context"
	"errors"
	"html/template"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime"
)

const (
	// logPage is how many entries the log keeps at first, and how many more each click on Older brings.
	logPage     = 60
	mostRunning = 2
)

var errBusy = errors.New("two calculations are running already; wait for one, or cancel it in the log")

// A log is the latest commands with their replies, as the prompt would have shown them.
type log struct {
	entries      []*entry
	room, lastID int
	// steps is the number of the table's last step.
	steps int
}

// An entry is a command on the GM's screen.
type entry struct {
	ID, Number int
	Line, By   string
	Reply, Why []runtime.Span
	Plots      []runtime.Plot
	// Changed is set if the reply tells of events. Any other may be laid out in columns.
	Changed, Undone bool

	rules []string
	// whyRules has the address behind each line of Why.
	whyRules []string
	// step is the Number that it has, or will have once its questions are answered. It is 0 if another step took
	// that number after an undo, so that nothing can bring this one back.
	step int
	// amended is the number of the last step when an amendment was made, and 0 for any other entry.
	amended int
	// cancel is set while the reply is being worked out.
	cancel context.CancelFunc
	drawn  template.HTML
}

// Running reports whether the reply is still to come.
func (e *entry) Running() bool { return e.cancel != nil }

// HTML draws the entry, once.
func (e *entry) HTML() (_ template.HTML, err error) {
	if e.drawn == "" {
		e.drawn, err = draw("entry", e)
	}
	return e.drawn, err
}

func (e *entry) finish(reply runtime.Reply, err error) {
	e.cancel, e.drawn = nil, ""
	if err != nil {
		e.Reply = []runtime.Span{{Text: err.Error(), Style: "warning"}}
		return
	}
	e.Plots = runtime.Plots(reply)
	if e.Plots == nil {
		e.Reply = reply.Spans
	} else {
		e.Why = reply.Spans
	}
}

// restart begins with the end of a table's own log.
func (l *log) restart(table *runtime.Table) {
	l.cancelAll()
	l.entries, l.room = nil, logPage
	logged, err := table.Log(logPage / 2)
	l.steps = lastNumber(logged)
	l.prepend(logged)
	if err != nil {
		l.warn(err.Error())
	}
	if table.Warnings() != "" {
		l.warn(table.Warnings())
	}
}

func (l *log) prepend(logged []runtime.Entry) {
	older := make([]*entry, len(logged))
	for i, e := range logged {
		l.lastID++
		older[i] = &entry{ID: l.lastID, Number: e.Number, Line: e.Line, Reply: e.Reply, Why: e.Why, Changed: true, rules: e.Rules, whyRules: e.WhyRules, step: e.Number}
	}
	l.entries = append(older, l.entries...)
}

// missing counts the steps that are older than any on the screen.
func (l *log) missing() int {
	first := l.steps + 1
	for _, e := range l.entries {
		if e.Number > 0 && !e.Undone {
			first = min(first, e.Number)
		}
	}
	return first - 1
}

// showOlder brings another page of steps.
func (l *log) showOlder(table *runtime.Table) error {
	missing := l.missing()
	logged, err := table.Log(l.steps - missing + logPage)
	last := slices.IndexFunc(logged, func(e runtime.Entry) bool { return e.Number == missing })
	if missing > 0 {
		l.prepend(logged[:last+1])
	}
	l.room = len(l.entries) + logPage
	return err
}

func lastNumber(logged []runtime.Entry) (number int) {
	for _, e := range logged {
		number = max(number, e.Number)
	}
	return number
}

// addPlayed adds a command that has just been carried out, and marks those that the table no longer rests on.
func (l *log) addPlayed(e *entry, table *runtime.Table, before, after progress) {
	logged, _ := table.Log(1) // the command stands, even if its why cannot be read back
	l.steps = lastNumber(logged)
	if after.commands > before.commands && logged != nil {
		last := logged[len(logged)-1]
		e.Number, e.Why, e.rules, e.step = last.Number, last.Why, last.Rules, last.Number
		e.whyRules = last.WhyRules
	}
	if strings.HasPrefix(strings.ToLower(e.Line), "amend ") && logged != nil {
		e.amended = l.steps
	}
	if after.waits && (e.Changed || !before.waits) { // the table's log ends with the command that waits
		e.step = l.steps
	}
	for _, other := range l.entries {
		wasUndone := other.Undone
		switch {
		case other.amended > 0 && e.step == 0: // a new step brings back no amendment, and undoes none
			since, _ := table.Log(l.steps - other.amended + 1)
			other.Undone = !slices.ContainsFunc(since, func(logged runtime.Entry) bool { return logged.Line == other.Line })
		case other.step == 0:
		case e.step > 0 && other.step >= e.step && !before.waits, other.step > l.steps && before.waits:
			other.step, other.Undone = 0, true
		default:
			other.Undone = other.step > l.steps
		}
		if other.Undone != wasUndone {
			other.drawn = ""
		}
	}
	l.add(e)
}

func (l *log) warn(text string) {
	l.add(&entry{Reply: []runtime.Span{{Text: text, Style: "warning"}}})
}

// add keeps an old entry that is still running, or there would be no way to cancel it.
func (l *log) add(e *entry) {
	l.lastID++
	e.ID = l.lastID
	l.entries = append(l.entries, e)
	if len(l.entries) > l.room {
		oldest := slices.IndexFunc(l.entries, func(e *entry) bool { return !e.Running() })
		l.entries = slices.Delete(l.entries, oldest, oldest+1)
	}
}

func (l *log) find(id int) *entry {
	at := slices.IndexFunc(l.entries, func(e *entry) bool { return e.ID == id })
	if at < 0 {
		return nil
	}
	return l.entries[at]
}

func (l *log) running() (count int) {
	for _, e := range l.entries {
		if e.Running() {
			count++
		}
	}
	return count
}

func (l *log) cancelAll() {
	for _, e := range l.entries {
		if e.Running() {
			e.cancel()
		}
	}
}

// A why is the rules behind an entry in their own words, and then the Trace of all that they did.
type why struct {
	Rules []*model.About
	Trace []indentedLine
}

func (e *entry) why(rules *model.Ruleset) why {
	shown := why{Trace: indentedLines(e.Why)}
	for i := range min(len(shown.Trace), len(e.whyRules)) {
		shown.Trace[i].Rule = e.whyRules[i]
	}
	for _, address := range e.rules {
		at := slices.IndexFunc(rules.Index, func(about *model.About) bool { return about.Address == address })
		if at < 0 {
			continue
		}
		about := rules.Index[at]
		if about.Book+about.Ruling != "" || about.Doc != "" && about.Kind != "let" { // a let's doc is for authors
			shown.Rules = append(shown.Rules, about)
		}
	}
	return shown
}

// An indentedLine keeps its indent apart, so that it still holds where a narrow screen breaks the line.
type indentedLine struct {
	Indent string
	Spans  []runtime.Span
	// Rule is the address that a line of why leads to.
	Rule string
}

func indentedLines(spans []runtime.Span) []indentedLine {
	lines := []indentedLine{{}}
	for _, span := range spans {
		last := &lines[len(lines)-1]
		if span.Text == "\n" {
			lines = append(lines, indentedLine{})
			continue
		}
		if last.Spans == nil {
			text := strings.TrimLeft(span.Text, " ")
			last.Indent += span.Text[:len(span.Text)-len(text)]
			span.Text = text
		}
		if span.Text != "" {
			last.Spans = append(last.Spans, span)
		}
	}
	return lines
}
