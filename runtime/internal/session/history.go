package session

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// next is the entry that undo or redo would go through, or 0.
func (h *head) next(verb command.Verb) int64 {
	switch {
	case verb == command.Undo:
		return h.At
	case len(h.Redo) > 0:
		return h.Redo[len(h.Redo)-1]
	}
	return 0
}

// cross moves the head over that entry, and gives the parts that the table then has.
func (h *head) cross(verb command.Verb, e *journal.Entry) state.Parts {
	if verb == command.Redo {
		h.At, h.Number, h.Redo = e.ID, e.Number, h.Redo[:len(h.Redo)-1]
		return e.After
	}
	h.At, h.Redo = e.Previous, append(h.Redo, e.ID)
	if e.Kind == journal.Step {
		h.Number--
	}
	return e.Before
}

// Travel implements commands.Session.
func (s *Session) Travel(ctx context.Context, verb command.Verb, steps int) (entries []*journal.Entry, record event.Record, err error) {
	h, change := s.head, state.Parts{}
	h.Redo = slices.Clone(h.Redo)
	for done := range steps {
		id := h.next(verb)
		switch {
		case ctx.Err() != nil:
			return nil, record, engine.ErrCancelled
		case done == 0 && s.waiting != nil:
			entries = append(entries, s.waitingEntry())
			continue
		case id == 0 && done == 0:
			return nil, record, fmt.Errorf("there is nothing to %s", verb)
		case id == 0:
			return nil, record, fmt.Errorf("you can %s only %s; give %d or fewer", verb, words.Count(done, "command"), done)
		}
		e, err := s.store.Entry(id)
		if err != nil {
			return nil, record, err
		}
		maps.Copy(change, h.cross(verb, e))
		entries = append(entries, e)
	}
	load := s.codec.load
	if slices.ContainsFunc(entries, rereadAFile) { // the disk has only one of the two texts
		load = rulesRecord.loadCopy
	}
	after, err := restore(s.at, s.parts, change, load)
	if err != nil {
		return nil, record, err
	}
	line := string(verb)
	if steps > 1 {
		line += fmt.Sprint(" ", steps)
	}
	record = after.Since(s.Position())
	return entries, record, s.commit(Commit{line, record}, after, nil, h, change)
}

// rereadAFile reports whether a step brought in a new text of a rule file that was in force already.
func rereadAFile(e *journal.Entry) bool {
	var before, after rulesRecord
	if json.Unmarshal(e.Before[rulesPart], &before) != nil || json.Unmarshal(e.After[rulesPart], &after) != nil {
		return false
	}
	for path, text := range before.Files {
		if after.Files[path] != nil && !bytes.Equal(text, after.Files[path]) {
			return true
		}
	}
	return false
}

// Latest implements commands.Session.
func (s *Session) Latest() (*journal.Entry, error) {
	if s.waiting != nil {
		return s.waitingEntry(), nil
	}
	if s.head.At == 0 {
		return nil, nil
	}
	return s.store.Entry(s.head.At)
}

// waitingEntry is the step that the waiting command has made so far.
func (s *Session) waitingEntry() *journal.Entry {
	return &journal.Entry{Kind: journal.Step, Number: s.head.Number + 1, Line: s.waiting.Line + "  [waiting]", Record: s.waiting.Record}
}

// Log implements commands.Session. A damaged entry is listed as such.
func (s *Session) Log(steps int) ([]*journal.Entry, error) {
	entries, err := s.chain(s.head.Number-min(steps, s.head.Number)+1, func(id int64, number int) (*journal.Entry, error) {
		return journal.EntryOrStandIn(s.store, id, number)
	})
	if err != nil {
		return nil, err
	}
	after := int64(0)
	if steps < s.head.Number && entries != nil {
		after = entries[0].Place
	}
	remarks, err := s.store.Remarks(after)
	entries = append(entries, remarks...)
	slices.SortStableFunc(entries, func(a, b *journal.Entry) int { return cmp.Compare(a.Place, b.Place) })
	if s.waiting != nil {
		entries = append(entries, s.waitingEntry())
	}
	return entries, err
}

// chain lists the entries of the log from step number first on, oldest first. read is told which number it should find.
func (s *Session) chain(first int, read func(id int64, number int) (*journal.Entry, error)) (entries []*journal.Entry, err error) {
	for id, number := s.head.At, s.head.Number; id != 0; {
		e, err := read(id, number)
		if err != nil {
			return nil, err
		}
		entries = append(entries, e)
		id = e.Basis
		number = e.Number
		if e.Kind == journal.Step {
			number--
		}
		if number < first && e.Kind == journal.Step {
			break
		}
	}
	slices.Reverse(entries)
	return entries, nil
}
