// Package session owns one game in progress: where the table stands, its history, the file that it is kept in, and
// who is told when it changes. What a command means is not its business.
package session

import (
	"context"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Session is a game in progress. It is for one goroutine at a time.
type Session struct {
	at   position.Position
	head head
	// waiting is the command that began at that position and has yet to end, or nil.
	waiting *commands.Waiting
	// parts is the position and the head, as the store has them.
	parts state.Parts
	// unstored is those of them that it has yet to be given.
	unstored state.Parts
	store    journal.Store
	codec    codec
	closed   bool

	// Dropped is the line that a campaign was left waiting on, if that could not be brought back to its question.
	Dropped string

	settings    commands.Settings
	subscribers []*func(Commit)
	progress    func(done, total int)
	spareSeeds  uint64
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

// A Commit is a change that has been stored: the line that made it, and what it did.
type Commit struct {
	Line   string
	Record event.Record
}

// New starts an empty table that is not saved.
func New(rules *lang.Ruleset, seed uint64, settings commands.Settings) *Session {
	s := &Session{settings: settings, store: journal.Memory{}, codec: codec{disk: settings.Folder}}
	s.at = position.New(position.RulesOf(rules), engine.NewGenerator(seed, 0))
	s.parts = s.codec.encode(s.at, nil)
	return s
}

// Copy gives a session that stands where this one does, with no log and no files. It can go to another goroutine.
func (s *Session) Copy() *Session {
	s.spareSeeds++
	settings := commands.Settings{Invariants: s.settings.Invariants}
	return &Session{at: s.Position(), settings: settings, store: journal.Memory{}, spareSeeds: s.spareSeeds - 1}
}

// Under is a Copy under other rules, and with dice of its own, that can be played on.
func (s *Session) Under(rules *lang.Ruleset, seed uint64) (*Session, error) {
	copied := New(rules, seed, commands.Settings{})
	at, err := s.Position().Under(copied.at.Rules)
	if err != nil {
		return nil, err
	}
	copied.at.State = at.State
	copied.parts = copied.codec.encode(copied.at, nil)
	return copied, nil
}

// ThrowAgain has the next dice fall as those of an entry did, for as long as they are of the same kinds.
func (s *Session) ThrowAgain(faces [][3]int64) { s.at.Dice.Replay = replayOf(faces) }

// CanUndo reports whether there is anything to take back.
func (s *Session) CanUndo() bool { return s.head.At != 0 || s.waiting != nil }

// CanRedo reports whether there is anything to put back.
func (s *Session) CanRedo() bool { return len(s.head.Redo) > 0 && s.waiting == nil }

// Position implements commands.Session.
func (s *Session) Position() position.Position {
	if s.waiting != nil {
		return s.waiting.SoFar
	}
	return s.at
}

// Waiting implements commands.Session.
func (s *Session) Waiting() *commands.Waiting { return s.waiting }

// NextID implements commands.Session.
func (s *Session) NextID() int64 { return s.head.Last + 1 }

// Settings implements commands.Session.
func (s *Session) Settings() commands.Settings { return s.settings }

// Entries counts the entries that have ever been made in the log.
func (s *Session) Entries() int { return int(s.head.Last) }

// Subscribe has tell called after each commit, until stop is.
func (s *Session) Subscribe(tell func(Commit)) (stop func()) {
	s.subscribers = append(s.subscribers, &tell)
	return func() {
		s.subscribers = slices.DeleteFunc(slices.Clone(s.subscribers), func(other *func(Commit)) bool { return other == &tell })
	}
}

// commit stores a change, then makes it the table's, and then tells the subscribers.
func (s *Session) commit(c Commit, after position.Position, waiting *commands.Waiting, h head, change state.Parts, entries ...*journal.Entry) error {
	change = maps.Clone(change)
	change[waitingPart] = nil
	if waiting != nil {
		change[waitingPart] = state.Marshal(waiting.Pending)
	}
	err := s.write(h, change, entries)
	if err != nil {
		return err
	}
	after.Dice.Thrown = nil
	s.at = after
	s.head = h
	s.waiting = waiting
	for _, tell := range s.subscribers {
		(*tell)(c)
	}
	return nil
}

func (s *Session) write(h head, change state.Parts, entries []*journal.Entry) error {
	change[headPart] = state.Marshal(h)
	before, after := s.parts.Difference(change)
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

// Step implements commands.Session.
func (s *Session) Step(o *commands.Outcome, line string, record event.Record) error {
	h := s.head
	e := s.enter(&h, s.at, s.parts, o)
	return s.commit(Commit{line, record}, o.Position, nil, h, e.After, e)
}

// Wait implements commands.Session.
func (s *Session) Wait(line string, record event.Record, w *commands.Waiting) error {
	h := s.head
	h.Waits++
	w.SoFar.State.Waiting.Step = h.Waits
	return s.commit(Commit{line, record}, s.at, w, h, state.Parts{})
}

// enter makes the entry of a step that led from one position, stored as parts, to an outcome. It moves h on to it.
func (s *Session) enter(h *head, from position.Position, parts state.Parts, o *commands.Outcome) *journal.Entry {
	e := o.Entry
	e.ID = h.Last + 1
	e.Kind = journal.Step
	e.Number = h.Number + 1
	e.Previous = h.At
	e.Basis = h.At
	e.Place = e.ID
	e.Rules = parts[rulesPart]
	for _, f := range o.Dice.Thrown {
		e.Faces = append(e.Faces, [3]int64{f.Die.Low, f.Die.High, f.Face})
	}
	e.Before, e.After = parts.Difference(s.codec.encode(o.Position, &from))
	*h = head{At: e.ID, Number: e.Number, Last: e.ID, Waits: h.Waits}
	return &e
}

// Remark implements commands.Session.
func (s *Session) Remark(after position.Position, entry journal.Entry) error {
	h := s.head
	h.Last++
	entry.ID = h.Last
	entry.Kind = journal.Remark
	entry.Place = h.Last
	if s.waiting != nil { // only a note can be made, and the table so far is not one to store
		after = s.at
	}
	return s.commit(Commit{entry.Line, entry.Record}, after, s.waiting, h, s.codec.encode(after, &s.at), &entry)
}

// Queue implements commands.Session.
func (s *Session) Queue(faces []int64, line string, record event.Record) error {
	after, waiting := s.at, s.waiting
	if waiting == nil {
		after.Dice.Queue = faces
	} else {
		waiting = new(*waiting)
		waiting.SoFar.Dice.Queue = faces
		waiting.Dice = append([]int64{}, faces...)
	}
	return s.commit(Commit{line, record}, after, waiting, s.head, s.codec.encode(after, &s.at))
}

// SpareSeed implements commands.Session.
func (s *Session) SpareSeed() uint64 {
	source := s.at.Dice.Source
	s.spareSeeds++
	return source.Uint64() + s.spareSeeds
}

// Odds implements commands.Session.
func (s *Session) Odds(ctx context.Context, plan *commands.Plan, of string) (view.Odds, error) {
	answers, err := odds.Solve(ctx, odds.Question{Program: s.Position().Rules.Program, From: s.Position().State, Plan: plan, Of: []string{of}, Seed: s.SpareSeed(), Progress: s.progress})
	if err != nil {
		return view.Odds{}, err
	}
	return answers[0], nil
}

// OddsOfDice implements commands.Session.
func (s *Session) OddsOfDice(ctx context.Context, notation string) (view.Odds, error) {
	return odds.OfDice(ctx, notation, s.at.Rules.Name(), s.SpareSeed())
}

// Simulate implements commands.Session.
func (s *Session) Simulate(ctx context.Context, contest *commands.Contest) (view.Simulation, error) {
	return odds.Simulate(ctx, odds.Question{Program: s.Position().Rules.Program, From: s.Position().State, Contest: contest, Seed: s.SpareSeed(), Progress: s.progress})
}

// OnProgress sets who is told how far a sample has got.
func (s *Session) OnProgress(tell func(done, total int)) { s.progress = tell }
