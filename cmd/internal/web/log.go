package web

import (
	"context"
	"errors"
	"html/template"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/runtime"
)

const (
	mostEntries = 60
	mostRunning = 2
)

var errBusy = errors.New("two calculations are running already; wait for one, or cancel it in the log")

// A transcript is the latest commands with their replies, as the prompt would have shown them.
type transcript struct {
	entries []*entry
	lastID  int
}

// An entry is a command on the GM's screen.
type entry struct {
	ID, Number int
	Line, By   string
	Reply, Why []runtime.Span
	Chart      *chart
	// Changed is set if the reply tells of events. Any other may be laid out in columns.
	Changed bool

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
	e.Chart = chartOf(reply)
	if e.Chart == nil {
		e.Reply = reply.Spans
	} else {
		e.Why = reply.Spans
	}
}

// restart begins with the end of a table's own log.
func (t *transcript) restart(table *runtime.Table) {
	t.cancelAll()
	t.entries = nil
	logged, err := table.Log(mostEntries / 2)
	for _, e := range logged {
		t.add(&entry{Number: e.Number, Line: e.Line, Reply: e.Reply, Why: e.Why, Changed: true})
	}
	if err != nil {
		t.warn(err.Error())
	}
	if table.Warnings() != "" {
		t.warn(table.Warnings())
	}
}

func (t *transcript) warn(text string) {
	t.add(&entry{Reply: []runtime.Span{{Text: text, Style: "warning"}}})
}

// add keeps an old entry that is still running, or there would be no way to cancel it.
func (t *transcript) add(e *entry) {
	t.lastID++
	e.ID = t.lastID
	t.entries = append(t.entries, e)
	if len(t.entries) > mostEntries {
		oldest := slices.IndexFunc(t.entries, func(e *entry) bool { return !e.Running() })
		t.entries = slices.Delete(t.entries, oldest, oldest+1)
	}
}

func (t *transcript) find(id int) *entry {
	at := slices.IndexFunc(t.entries, func(e *entry) bool { return e.ID == id })
	if at < 0 {
		return nil
	}
	return t.entries[at]
}

func (t *transcript) running() (count int) {
	for _, e := range t.entries {
		if e.Running() {
			count++
		}
	}
	return count
}

func (t *transcript) cancelAll() {
	for _, e := range t.entries {
		if e.Running() {
			e.cancel()
		}
	}
}

// An indentedLine keeps its indent apart, so that it still holds where a narrow screen breaks the line.
type indentedLine struct {
	Indent string
	Spans  []runtime.Span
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

func plainSpans(text string) []runtime.Span { return []runtime.Span{{Text: text}} }
