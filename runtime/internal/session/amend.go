package session

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A branch is a corrected chain of steps, played beside the one that it is to replace.
type branch struct {
	at      position.Position
	head    head
	parts   state.Parts
	entries []*journal.Entry
}

// Amend implements commands.Session. It plays a branch, and then moves the table over to it in one entry, which undo
// takes back like any other.
func (s *Session) Amend(draft *commands.Draft, number int, corrected, line string) (replayed []*journal.Entry, record event.Record, err error) {
	if number < 1 || number > s.head.Number {
		return nil, record, commands.NoSuchStep(strconv.Itoa(number))
	}
	old, err := s.chain(number, func(id int64, _ int) (*journal.Entry, error) { return s.store.Entry(id) })
	if err != nil {
		return nil, record, err
	}
	old = slices.DeleteFunc(old, func(e *journal.Entry) bool { return e.Kind != journal.Step })
	b, err := s.branchBefore(old)
	if err != nil {
		return nil, record, err
	}
	err = s.replay(draft, b, old, corrected)
	if err == nil {
		err = draft.Finish()
	}
	if err != nil {
		return nil, record, err
	}
	for name := range s.parts {
		if b.parts[name] == nil {
			b.parts[name] = nil // a change must list what is gone
		}
	}
	id, first := b.head.Last+1, b.entries[0]
	e := &journal.Entry{
		ID: id, Kind: journal.Amendment, Number: b.head.Number, Previous: s.head.At, Basis: b.head.At, Place: id,
		Line: line, Reply: "it was: " + old[0].Line, Record: first.Record, Why: first.Why,
	}
	e.Before, e.After = s.parts.Difference(b.parts)
	record = b.at.Since(s.at)
	h := head{At: id, Number: b.head.Number, Last: id, Waits: s.head.Waits}
	return b.entries, record, s.commit(Commit{line, record}, b.at, nil, h, e.After, append(slices.Clip(b.entries), e)...)
}

// branchBefore goes back to before some steps. The dice stay as they are now.
func (s *Session) branchBefore(steps []*journal.Entry) (*branch, error) {
	rewound := state.Parts{}
	for _, e := range slices.Backward(steps) {
		maps.Copy(rewound, e.Before)
	}
	delete(rewound, dicePart)
	at, err := s.codec.restore(s.at, s.parts, rewound)
	b := &branch{at: at, head: head{At: steps[0].Basis, Number: steps[0].Number - 1, Last: s.head.Last}, parts: maps.Clone(s.parts)}
	b.parts.Patch(rewound)
	return b, err
}

// replay plays old steps again with their own dice, the first as corrected. Only that one may use faces that the GM
// has queued.
func (s *Session) replay(draft *commands.Draft, b *branch, old []*journal.Entry, corrected string) error {
	o, err := playAgain(draft, b.at, &journal.Entry{Line: corrected, Place: old[0].Place, Faces: old[0].Faces, Answers: old[0].Answers})
	if err != nil {
		return err
	}
	s.extend(b, old[0], o)
	for _, was := range old[1:] {
		from := b.at
		from.Dice.Queue = nil
		o, err := playAgain(draft, from, was)
		if err != nil {
			return fmt.Errorf("with that change, command %d (%s) would fail, so nothing was amended: %w", was.Number, words.Clip(was.Line, 80), err)
		}
		o.Dice.Queue = b.at.Dice.Queue
		s.extend(b, was, o)
	}
	return nil
}

func playAgain(draft *commands.Draft, from position.Position, was *journal.Entry) (*commands.Outcome, error) {
	steps, err := command.ParseBare(was.Line)
	if err != nil {
		return nil, err
	}
	for _, f := range was.Faces {
		from.Dice.Replay = append(from.Dice.Replay, engine.Face{Die: dice.Die{Low: f[0], High: f[1]}, Face: f[2]})
	}
	return draft.Perform(from, steps, was)
}

// extend adds a step to a branch, in the place of an old one.
func (s *Session) extend(b *branch, was *journal.Entry, o *commands.Outcome) {
	e := s.enter(&b.head, b.at, b.parts, o)
	e.Place = was.Place
	b.entries = append(b.entries, e)
	b.parts.Patch(e.After)
	b.at = o.Position
	b.at.Dice.Thrown = nil
	b.at.Dice.Replay = nil
}
