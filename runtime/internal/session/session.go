// Package session owns one game in progress: where the table stands, its history, the file that it is kept in, and
// the commands that look at those or move about in them.
//
// A line is first worked out, which changes nothing, and its change is then committed. Trying a line is the first half alone.
package session

import (
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Session is a game in progress. It is for one goroutine at a time.
type Session struct {
	standing
	// parts is the position and the head, as the store has them.
	parts state.Parts
	// unstored is those of them that it has yet to be given.
	unstored state.Parts
	store    journal.Store
	codec    codec
	closed   bool

	// Dropped is the line that a campaign was left waiting on, if that could not be brought back to its question.
	Dropped string
	// Progress, if set, is told how far a sample has got.
	Progress func(done, total int)

	settings    commands.Settings
	subscribers []*func(Commit)
	spareSeeds  uint64
}

// standing is where a table stands.
type standing struct {
	at   position.Position
	head head
	// Waiting is the command that began at that position and has yet to end, or nil.
	Waiting *commands.Waiting
}

// Position is the table as it stands or, while a command is waiting, as it stands so far.
func (s standing) Position() position.Position {
	if s.Waiting != nil {
		return s.Waiting.SoFar
	}
	return s.at
}

// head is where the table stands in its journal. Its fields are part of the campaign format.
type head struct {
	At     int64   `json:"at"`     // the entry that led here, or 0
	Number int     `json:"number"` // of steps so far
	Last   int64   `json:"last"`   // the highest ID in use
	Redo   []int64 `json:"redo,omitzero"`
	// Waits counts the questions that commands have waited at, which tells each from the rest.
	Waits int64 `json:"waits,omitzero"`
}

// New starts an empty table that is not saved.
func New(rules *lang.Ruleset, seed uint64, settings commands.Settings) *Session {
	s := &Session{settings: settings, store: journal.Memory{}, codec: codec{disk: settings.Folder}}
	s.at = position.New(position.RulesOf(rules), engine.NewGenerator(seed, 0))
	s.parts = s.codec.encode(s.at, nil)
	return s
}

// Under gives a session that stands as this one does, under other rules and with dice of its own. It has no log and no
// files, and can go to another goroutine.
func (s *Session) Under(rules *lang.Ruleset, seed uint64) (*Session, error) {
	copied := New(rules, seed, commands.Settings{})
	at, err := s.Position().Under(copied.at.Rules)
	copied.at.State = at.State
	copied.parts = copied.codec.encode(copied.at, nil)
	return copied, err
}

// ThrowAgain has the next dice fall as those of an entry did, for as long as they are of the same kinds.
func (s *Session) ThrowAgain(faces [][3]int64) { s.at.Dice.Replay = replayOf(faces) }

// CanUndo reports whether there is anything to take back.
func (s *Session) CanUndo() bool { return s.head.At != 0 || s.Waiting != nil }

// CanRedo reports whether there is anything to put back.
func (s *Session) CanRedo() bool { return len(s.head.Redo) > 0 && s.Waiting == nil }

// Settings is what the table allows its commands.
func (s *Session) Settings() commands.Settings { return s.settings }

// Entries counts the entries that have ever been made in the log.
func (s *Session) Entries() int { return int(s.head.Last) }

// A Commit is a change that has been stored: the line that made it, and what it did.
type Commit struct {
	Line   string
	Record event.Record
}

// Subscribe has tell called after each commit, until stop is.
func (s *Session) Subscribe(tell func(Commit)) (stop func()) {
	s.subscribers = append(s.subscribers, &tell)
	return func() {
		s.subscribers = slices.DeleteFunc(slices.Clone(s.subscribers), func(other *func(Commit)) bool { return other == &tell })
	}
}

// A change is where a line leaves the table, and what must be stored for that.
type change struct {
	standing
	// line is what subscribers are told that it was.
	line string
	// parts has those that may differ. If it is nil, they are found from the position.
	parts   state.Parts
	entries []*journal.Entry
	// isAside marks what is no move in the game: a note, a roll, dice or reload.
	isAside bool
}

// addStep moves a change on by a step, from a position that is stored as parts. Of the parts that the step has touched, it
// gives those that differ.
func (c *change) addStep(o *commands.Outcome, parts, touched state.Parts) state.Parts {
	e := o.Entry
	e.ID, e.Kind, e.Number = c.head.Last+1, journal.Step, c.head.Number+1
	e.Previous, e.Basis = c.head.At, c.head.At
	e.Rules = parts[rulesPart]
	for _, f := range o.Dice.Thrown {
		e.Faces = append(e.Faces, [3]int64{f.Die.Low, f.Die.High, f.Face})
	}
	e.Before, e.After = parts.Difference(touched)
	c.moveTo(o.Position, &e)
	return e.After
}

// moveTo adds the entry that leads to a position. Nothing can then be redone.
func (c *change) moveTo(at position.Position, e *journal.Entry) {
	at.Dice.Thrown = nil
	c.standing = standing{at: at, head: head{At: e.ID, Number: e.Number, Last: e.ID, Waits: c.head.Waits}}
	c.entries = append(c.entries, e)
}

// addRemark puts an entry in the log that undo passes by.
func (c *change) addRemark(e journal.Entry) {
	c.head.Last++
	e.ID, e.Place, e.Kind, e.Line = c.head.Last, c.head.Last, journal.Remark, c.line
	c.entries = append(c.entries, &e)
}

// commit stores a change, and then makes it the table's. If it fails, nothing has changed.
func (s *Session) commit(c *change) error {
	parts := maps.Clone(c.parts)
	if parts == nil {
		parts = s.codec.encode(c.at, &s.at)
	}
	parts[headPart], parts[waitingPart] = state.Marshal(c.head), nil
	if c.Waiting != nil {
		parts[waitingPart] = state.Marshal(c.Waiting.Pending)
	}
	err := s.write(parts, c.entries)
	if err == nil {
		s.standing = c.standing
	}
	return err
}

func (s *Session) write(parts state.Parts, entries []*journal.Entry) error {
	before, after := s.parts.Difference(parts)
	stored := state.Parts{}
	maps.Copy(stored, s.unstored)
	maps.Copy(stored, after)
	if len(stored)+len(entries) == 0 {
		return nil
	}
	s.parts.Patch(after)
	err := s.store.Commit(entries, stored, len(s.parts))
	if err != nil {
		s.parts.Patch(before)
		return err
	}
	s.unstored = nil
	return nil
}

// Copy gives the session as it stands, to try lines on from any goroutine. Later play does not change it. It has no
// files, and of the log only the end, so that undo, amend and why can be tried.
func (s *Session) Copy() *Session {
	const most = 24
	log := journal.Memory{}
	for ids := []int64{s.head.At, s.head.next(command.Redo)}; len(ids) > 0 && len(log) < most; ids = ids[1:] {
		if ids[0] == 0 || log[ids[0]] != nil {
			continue
		}
		if e, err := s.store.Entry(ids[0]); err == nil { // nothing is offered that needs a damaged one
			log[e.ID] = e
			ids = append(ids, e.Basis, e.Previous)
		}
	}
	settings := commands.Settings{Invariants: s.settings.Invariants}
	return &Session{standing: s.standing, parts: maps.Clone(s.parts), store: log, settings: settings, spareSeeds: s.spareSeeds}
}

// Background gives a Copy to answer a line that only looks but may take seconds, and nil for any other line.
func (s *Session) Background(text string) *Session {
	line, _ := new(commands.Draft).Read(s.Position(), text) // Do is what reports a mistake
	if line.Verb != command.Simulate && line.Form != command.Odds {
		return nil
	}
	copied := s.Copy()
	s.spareSeeds++ // the copy uses this one
	return copied
}

// spareSeed is a fresh seed that neither uses up nor gives away the table's next rolls.
func (s *Session) spareSeed() uint64 {
	source := s.at.Dice.Source
	s.spareSeeds++
	return source.Uint64() + s.spareSeeds
}
