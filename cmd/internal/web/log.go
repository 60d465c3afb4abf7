package web

import (
	"context"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime"
)

// logPage is how many entries the log keeps at first, and how many more each click on Older brings.
const logPage = 60

// A log is the latest commands with their replies, as the prompt would have shown them.
type log struct {
	Entries      []*entry
	room, lastID int
	// steps is the number of the table's last step.
	steps int
}

// An entry is a command on the GM's screen. By is the character whose player asked for it, if one did.
type entry struct {
	runtime.Entry
	ID    int
	By    string
	Plots []runtime.Plot
	// Changed is set if the reply tells of events. Any other may be laid out in columns.
	Changed, Undone bool

	// step is the Number that it has, or will have once its questions are answered. It is 0 if another step took
	// that number after an undo, so that nothing can bring this one back.
	step int
	// amended is the number of the last step when an amendment was made, and 0 for any other entry.
	amended int
	// cancel is set while the reply is being worked out.
	cancel context.CancelFunc
}

// Running reports whether the reply is still to come.
func (e *entry) Running() bool { return e.cancel != nil }

func (e *entry) finish(reply runtime.Reply, err error) {
	e.cancel, e.Plots = nil, runtime.Plots(reply)
	switch {
	case err != nil:
		e.Reply = warning(err.Error())
	case e.Plots == nil:
		e.Reply = reply.Spans
	default:
		e.Why = reply.Spans
	}
}

func warning(text string) []runtime.Span { return []runtime.Span{{Text: text, Style: "warning"}} }

// restart begins with the end of a table's own log.
func (l *log) restart(table *runtime.Table) {
	l.cancelAll()
	logged, err := table.Log(logPage / 2)
	l.Entries, l.room, l.steps = nil, logPage, lastNumber(logged)
	l.prepend(logged)
	if err != nil {
		l.add(&entry{Entry: runtime.Entry{Reply: warning(err.Error())}})
	}
	if table.Warnings() != "" {
		l.add(&entry{Entry: runtime.Entry{Reply: warning(table.Warnings())}})
	}
}

func lastNumber(logged []runtime.Entry) (number int) {
	for _, e := range logged {
		number = max(number, e.Number)
	}
	return number
}

func (l *log) prepend(logged []runtime.Entry) {
	for _, e := range slices.Backward(logged) {
		l.lastID++
		l.Entries = slices.Insert(l.Entries, 0, &entry{Entry: e, ID: l.lastID, Changed: true, step: e.Number})
	}
}

// Older counts the steps that are older than any on the screen.
func (l *log) Older() int {
	older := l.steps
	for _, e := range l.Entries {
		if e.Number > 0 && !e.Undone {
			older = min(older, e.Number-1)
		}
	}
	return older
}

// showOlder brings another page of steps.
func (l *log) showOlder(table *runtime.Table) error {
	older := l.Older()
	logged, err := table.Log(l.steps - older + logPage)
	last := slices.IndexFunc(logged, func(e runtime.Entry) bool { return e.Number == older && older > 0 })
	l.prepend(logged[:last+1])
	l.room = len(l.Entries) + logPage
	return err
}

// addPlayed adds a command that has just been carried out, and marks those that the table no longer rests on.
func (l *log) addPlayed(e *entry, table *runtime.Table, before, after progress) {
	logged, _ := table.Log(1) // the command stands, even if its why cannot be read back
	l.steps = lastNumber(logged)
	if after.commands > before.commands && logged != nil {
		stored := logged[len(logged)-1]
		stored.Line, stored.Reply = e.Line, e.Reply // the last of several answers is shown as itself
		e.Entry, e.step = stored, stored.Number
	}
	if strings.HasPrefix(strings.ToLower(e.Line), "amend ") {
		e.amended = l.steps
	}
	if after.waits && (e.Changed || !before.waits) { // the table's log ends with the command that waits
		e.step = l.steps
	}
	for _, other := range l.Entries {
		isReplaced := !before.waits && e.step > 0 && other.step >= e.step
		isDropped := before.waits && other.step > l.steps
		switch {
		case other.amended > 0 && e.step == 0: // a new step brings back no amendment, and undoes none
			since, _ := table.Log(l.steps - other.amended + 1)
			other.Undone = !slices.ContainsFunc(since, func(logged runtime.Entry) bool { return logged.Line == other.Line })
		case isReplaced, isDropped:
			other.step, other.Undone = 0, true
		case other.step > 0:
			other.Undone = other.step > l.steps
		}
	}
	l.add(e)
}

// add keeps an old entry that is still running, or there would be no way to cancel it.
func (l *log) add(e *entry) {
	l.lastID++
	e.ID = l.lastID
	l.Entries = append(l.Entries, e)
	if len(l.Entries) > l.room {
		oldest := slices.IndexFunc(l.Entries, func(e *entry) bool { return !e.Running() })
		l.Entries = slices.Delete(l.Entries, oldest, oldest+1)
	}
}

func (l *log) find(id int) *entry {
	return first(l.Entries, func(e *entry) bool { return e.ID == id })
}

func (l *log) cancelAll() {
	for _, e := range where(l.Entries, (*entry).Running) {
		e.cancel()
	}
}

// A why is the rules behind an entry in their own words, and then the Trace of all that they did.
type why struct {
	Rules []*model.About
	Trace []indentedLine
}

func (e *entry) why(rules *model.Ruleset) why {
	shown := why{Trace: indentedLines(e.Why)}
	for i := range min(len(shown.Trace), len(e.WhyRules)) {
		shown.Trace[i].Rule = e.WhyRules[i]
	}
	for _, address := range e.Rules {
		about := first(rules.Index, func(about *model.About) bool { return about.Address == address })
		if about != nil && (about.Book+about.Ruling != "" || about.Doc != "" && about.Kind != "let") { // a let's doc is for authors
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
		last, text := &lines[len(lines)-1], strings.TrimLeft(span.Text, " ")
		if last.Spans == nil {
			last.Indent += strings.TrimSuffix(span.Text, text)
			span.Text = text
		}
		if span.Text == "\n" {
			lines = append(lines, indentedLine{})
		} else if span.Text != "" {
			last.Spans = append(last.Spans, span)
		}
	}
	return lines
}
