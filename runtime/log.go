package runtime

import (
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
)

// An Entry is a command in the log.
type Entry struct {
	// Number is what amend takes. It is 0 for a note, a roll or an amendment.
	Number int
	Line   string
	// Reply is what the command was answered with, and Why the rules behind a numbered one.
	Reply, Why []Span
}

// Log lists the last steps, with the notes and rolls among them, oldest first.
func (t *Table) Log(steps int) (log []Entry, err error) {
	entries, err := t.session.Log(max(1, steps))
	if err != nil {
		return nil, present(err)
	}
	for _, e := range entries {
		entry := Entry{Line: words.Line(e.Line), Reply: spansOf(render.StyledReplyTo(e))}
		if e.Kind == journal.Step {
			entry.Number = e.Number
			entry.Why = spansOf(render.Why(e)[1:]) // the first line is the entry's own
		}
		log = append(log, entry)
	}
	return log, nil
}
