// Package runtime plays a ruleset. A Table takes the commands that a GM types and answers each with a Reply.
package runtime

import (
	"context"
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/play"
	"github.com/houserule-dev/houserule/runtime/internal/state"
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
}

// A Table is a game in progress. It is for one goroutine at a time.
type Table struct {
	position
	options Options
	store   journal.Store
	path    string
	parts   state.Parts // the position and the head, as the store has them
	head    head
	notices []string
	asides  uint64 // counts the commands that roll on a generator of their own
}

// A position is all that a command can change.
type position struct {
	book
	state state.State
	dice  engine.Generator
	// folder is where the campaign file is, in full, or "" if there is none. It is stored with the rules.
	folder string
}

// New sets an empty table that is not saved.
func New(rules *lang.Ruleset, options Options) *Table {
	t := &Table{options: options, store: &journal.Memory{}}
	t.position = position{book: newBook(rules), state: state.New(), dice: engine.NewGenerator(options.Seed, 0)}
	t.parts = t.encode(nil)
	return t
}

// Ruleset is the rules in force.
func (t *Table) Ruleset() *lang.Ruleset { return t.rules }

// Turn gives the round of the fight and whose turn it is, or 0 if there is no fight.
func (t *Table) Turn() (round int, who string) {
	if f := t.state.Fight; f.Round > 0 && !f.Seats[f.Turn].Gone {
		who = t.state.Name(f.Seats[f.Turn].Who)
	}
	return int(t.state.Fight.Round), who
}

// Commands counts the entries that have ever been made in the log, with notes and those that were undone.
func (t *Table) Commands() int { return int(t.head.Last) }

// Do carries out one line. If it returns an error, nothing has changed. Cancelling ctx stops a long command.
// Neither the reply nor the error holds anything that could drive a terminal.
func (t *Table) Do(ctx context.Context, line string) (Reply, error) {
	reply, err := t.do(ctx, line)
	if err != nil {
		return Reply{}, present(err)
	}
	reply.Text = words.Printable(reply.Text)
	return reply, nil
}

func (t *Table) do(ctx context.Context, line string) (Reply, error) {
	steps, err := command.ParseAmong(line, t.state.Roster)
	if len(steps) == 0 {
		return Reply{}, err
	}
	if len(steps) == 1 {
		r := request{ctx: ctx, Step: steps[0]}
		handler := forms[r.Form]
		if r.Form == command.Plain {
			if r.Binding, err = t.view().Bind(r.Step); err != nil {
				return Reply{}, err
			}
			handler = verbs[r.Phrase.Verb]
		}
		if handler != nil {
			return handler(t, r)
		}
	}
	return t.step(ctx, line, steps)
}

// view readies the Player to read the table as it stands.
func (p *position) view() *play.Player {
	p.player.Look(p.state)
	return p.player
}

// shownError is an error with the text that people see.
type shownError struct {
	error
	text string
}

func (e shownError) Error() string { return e.text }
func (e shownError) Unwrap() error { return e.error }

func present(err error) error {
	text := err.Error()
	if rule := engine.RefusedBy(err); rule != nil {
		text = fmt.Sprintf("%s (%s; force overrules it)", text, rule.Address)
	}
	if _, many := errors.AsType[lang.Diagnostics](err); !many {
		text = words.Clip(text, 2000)
	}
	return shownError{err, words.Printable(text)}
}
