package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
)

func heading(e *journal.Entry) string {
	text := words.Line(e.Line)
	if e.Forced {
		text += "  [forced]"
	}
	if e.Kind == journal.Step {
		return fmt.Sprintf("%d: %s", e.Number, text)
	}
	return text
}

func (t *Table) why(request) (Reply, error) {
	if t.head.At == 0 {
		return Reply{Text: "nothing has happened yet"}, nil
	}
	e, err := t.store.Entry(t.head.At)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Text: heading(e) + "\n" + e.Why}, nil
}

// recent lists the last steps of the log, with the remarks among them.
func (t *Table) recent(steps int) ([]*journal.Entry, error) {
	entries, err := t.chain(t.head.Number-steps+1, func(id int64, number int) (*journal.Entry, error) {
		return journal.EntryOrStandIn(t.store, id, number)
	})
	if err != nil {
		return nil, err
	}
	after := int64(0)
	if steps < t.head.Number && entries != nil {
		after = entries[0].Place
	}
	remarks, err := t.store.Remarks(after)
	entries = append(entries, remarks...)
	slices.SortStableFunc(entries, func(a, b *journal.Entry) int { return cmp.Compare(a.Place, b.Place) })
	return entries, err
}

func (t *Table) log(r request) (Reply, error) {
	n, err := count(r.Arg("n"), max(1, t.head.Number))
	if err != nil {
		return Reply{}, err
	}
	entries, err := t.recent(n)
	if err != nil {
		return Reply{}, err
	}
	if file := r.Arg("file"); file.Given {
		return Reply{Text: "wrote the log to " + file.Words.Text()}, t.writeRecap(file.Words.Text(), entries)
	}
	return Reply{Text: cmp.Or(listing(entries), "the log is empty")}, nil
}

func listing(entries []*journal.Entry) string {
	lines := make([]string, len(entries))
	for i, e := range entries {
		if lines[i] = heading(e); e.Kind != journal.Step {
			lines[i] = strings.TrimRight("   "+lines[i]+"  "+e.Reply, " ")
		}
	}
	return strings.Join(lines, "\n")
}
