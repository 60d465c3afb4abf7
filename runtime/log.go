package runtime

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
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
	entries, err := t.chain(t.head.Number - steps + 1)
	if err != nil {
		return nil, err
	}
	after := int64(0)
	if steps < t.head.Number {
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

const recapTitle = "# Session recap: "

var markdownMark = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~#!$]|://")

func markdown(text string) string { return markdownMark.ReplaceAllString(words.Line(text), `\$0`) }

func (t *Table) writeRecap(name string, entries []*journal.Entry) error {
	path, err := t.reach(name)
	if err != nil {
		return err
	}
	if !strings.HasSuffix(strings.ToLower(name), ".md") {
		return errors.New("the recap is Markdown; give a file name that ends in .md")
	}
	if old, err := words.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && !bytes.HasPrefix(old, []byte(recapTitle)) {
		return fmt.Errorf("%s already exists and is not a recap; give another name", name)
	}
	var page strings.Builder
	page.WriteString(recapTitle + markdown(t.rules.Title()) + "\n")
	for _, e := range entries {
		if note, ok := strings.CutPrefix(e.Line, "note "); ok && e.Kind == journal.Remark {
			page.WriteString("\n> Note: " + markdown(note) + "\n")
			continue
		}
		page.WriteString("\n**" + markdown(heading(e)) + "**\n")
		if e.Reply != "" { // an indented block is shown as it is, whatever it holds
			page.WriteString("\n    " + strings.ReplaceAll(words.Printable(e.Reply), "\n", "\n    ") + "\n")
		}
	}
	if err := os.WriteFile(path, []byte(page.String()), 0o666); err != nil { //nolint:gosec // an ordinary document
		return words.CannotOpen(path, err)
	}
	return nil
}
