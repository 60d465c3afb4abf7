// Package runtime plays a ruleset. A Table takes the commands that a GM types and answers each with a Reply.
package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/session"
)

// The kinds of error from Do that errors.Is tells from a mistake in the command.
var (
	// ErrRefused is the game saying no, as when healing the dead.
	ErrRefused = engine.ErrRefused
	// ErrFault is a mistake in the rules that shows only in play: a division by zero, thresholds that never
	// settle, a broken invariant.
	ErrFault = engine.ErrFault
	// ErrLimit is a command that ran out of its step budget.
	ErrLimit = engine.ErrBudget
)

// Options are the settings of a Table.
type Options struct {
	// Seed decides the dice of a new table. The same rules, seed and commands give the same replies.
	Seed uint64
	// Folder allows the commands that read and write files, and is where their relative paths start. Leave it
	// empty if the commands come from people who must not reach the disk.
	Folder string
	// Invariants makes a command fail if it breaks an invariant of the ruleset.
	Invariants bool
	// Fence, if set, is asked before a command, or a rule file's extends, reads or writes a file.
	Fence Fence
}

// A Fence decides which files a table may use. It is no plain function, since Options must stay comparable.
type Fence interface {
	// Allow gives the reason to refuse a file, or nil.
	Allow(path string) error
}

func (o Options) settings() commands.Settings {
	folder := commands.Folder{Path: o.Folder}
	if o.Fence != nil {
		folder.Allow = o.Fence.Allow
	}
	return commands.Settings{Folder: folder, Invariants: o.Invariants}
}

// A Table is a game in progress. It is for one goroutine at a time.
type Table struct {
	session  *session.Session
	warnings render.Text
}

// New sets an empty table that is not saved. The tables of one Ruleset share its compiled form.
func New(rules *lang.Ruleset, options Options) *Table {
	return &Table{session: session.New(rules, options.Seed, options.settings())}
}

// Do carries out one line. If it returns an error, nothing has changed, and Suggestions tells what to try.
// Cancelling ctx stops a long command. Neither the reply nor the error holds anything that could drive a terminal.
func (t *Table) Do(ctx context.Context, line string) (Reply, error) {
	result, err := t.session.Do(ctx, line)
	if err != nil {
		shown := present(err)
		shown.refused = &refusedLine{line, t.session.Copy()}
		return Reply{}, shown
	}
	return replyOf(result), nil
}

// Background is for a line that only looks but may take seconds, such as odds of …. It gives a function that answers it
// from the table as it stands now, on any goroutine, while play goes on. For any other line it gives nil.
func (t *Table) Background(line string) func(context.Context) (Reply, error) {
	copied := t.session.Background(line)
	if copied == nil {
		return nil
	}
	return func(ctx context.Context) (Reply, error) { return (&Table{session: copied}).Do(ctx, line) }
}

// Complete lists the ways to extend a half-typed line by its next word or name.
func (t *Table) Complete(line string) []string {
	return commands.Complete(t.session.Position(), t.session.Settings().Folder, line)
}

// A Change is a command that has changed the table or its log.
type Change struct {
	Line   string  `json:"line"`
	Events []Event `json:"events"`
}

// Subscribe has tell called with each change, once it is stored and before Do returns, until stop is called.
// tell must not change the table itself.
func (t *Table) Subscribe(tell func(Change)) (stop func()) {
	return t.session.Subscribe(func(c session.Commit) { tell(Change{words.Line(c.Line), eventsOf(c.Record)}) })
}

// Ruleset is the rules in force.
func (t *Table) Ruleset() *lang.Ruleset { return t.session.Position().Rules.Ruleset }

// RulesEdited lists the rule files that differ on disk from the rules in force.
func (t *Table) RulesEdited() []string {
	return t.session.Position().Rules.Edited(t.session.Settings().Folder.Allow)
}

// Turn gives the round of the fight and whose turn it is, or 0 if there is no fight.
func (t *Table) Turn() (round int, who string) {
	r := t.session.Position().Read()
	return int(r.State().Fight.Round), r.Acting().Name
}

// Waiting is the command that waits for an answer, or "". Until it has one, the table is as far as that command has got.
func (t *Table) Waiting() string {
	if t.session.Waiting == nil {
		return ""
	}
	return words.Line(t.session.Waiting.Line)
}

// Commands counts the entries that have ever been made in the log, with notes and those that were undone.
func (t *Table) Commands() int { return t.session.Entries() }

// shownError is an error with the text that people see.
type shownError struct {
	error
	text    string
	refused *refusedLine // if it is from Do
}

func (e shownError) Error() string { return e.text }

func (e shownError) Unwrap() error { return e.error }

func present(err error) shownError {
	text := err.Error()
	rule := engine.RefusedBy(err)
	if rule != nil {
		text = fmt.Sprintf("%s (%s; force overrules it)", text, rule.Address)
	}
	_, many := errors.AsType[lang.Diagnostics](err)
	if !many {
		text = words.Clip(text, 2000)
	}
	return shownError{error: err, text: words.Printable(text)}
}

// An Entry is a command in the log.
type Entry struct {
	// Number is what amend takes. It is 0 for a note, a roll or an amendment.
	Number int
	Line   string
	// Reply is what the command was answered with, and Why the rules behind a numbered one.
	Reply, Why []Span
	// Rules has the address of each block that had a part in it, in order.
	Rules []string
	// WhyRules has the address of the block behind each line of Why. It is empty for a line that has none.
	WhyRules []string
}

// Log lists the last steps, with the notes and rolls among them, oldest first.
func (t *Table) Log(steps int) (log []Entry, err error) {
	entries, err := t.session.Log(max(1, steps))
	if err != nil {
		return nil, present(err)
	}
	for _, e := range entries {
		entry := Entry{Line: words.Line(e.Line), Reply: spansOf(render.ReplyTo(e))}
		if e.Kind == journal.Step {
			entry.Number = e.Number
			why, addresses := render.Why(e)
			entry.Why, entry.WhyRules = spansOf(why[1:]), addresses // the first line is the entry's own
			for _, address := range addresses {
				if address != "" && !slices.Contains(entry.Rules, address) {
					entry.Rules = append(entry.Rules, address)
				}
			}
		}
		log = append(log, entry)
	}
	return log, nil
}

// Suggestions lists up to three whole commands, best first, that would have worked in place of the line for which Do
// gave err. They are worked out only when asked for, against the table as it was then, from any goroutine.
func Suggestions(err error) (lines []string) {
	lines, _ = SuggestionsWithPreviews(err)
	return lines
}

// SuggestionsWithPreviews is Suggestions, and for each command what it would change, as in "Vex HP 30 → 25", and which
// words of the line it leaves out. The preview of a command that only looks is empty.
func SuggestionsWithPreviews(err error) (lines, previews []string) {
	shown, ok := errors.AsType[shownError](err)
	if !ok || shown.refused == nil {
		return nil, nil
	}
	for _, offer := range shown.refused.moment.Suggest(shown.refused.line, shown.error) {
		const longest = 120
		preview := words.Clip(offer.Preview, longest)
		if offer.Unread != nil {
			preview = "leaves out " + words.Quote(strings.Join(offer.Unread, " … ")) + "; " + preview
		}
		if words.Line(offer.Line) == offer.Line {
			lines, previews = append(lines, offer.Line), append(previews, words.Line(preview))
		}
	}
	return lines, previews
}

// A refusedLine is what suggestions are worked out from.
type refusedLine struct {
	line   string
	moment *session.Session
}
