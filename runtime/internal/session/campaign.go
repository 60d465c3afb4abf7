package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Open opens a campaign file as it was left. The Fallback is nil unless its rule files could not be used.
func Open(path string, settings commands.Settings) (*Session, *Fallback, error) {
	_, err := os.Stat(path)
	if err != nil {
		return nil, nil, words.CannotOpen(path, err)
	}
	store, parts, err := journal.Open(path)
	if err != nil {
		return nil, nil, err
	}
	s := &Session{settings: settings, store: store, parts: parts, codec: codec{path, folderOf(path), settings.Folder}}
	fallback, err := s.resume()
	if err != nil {
		return nil, nil, errors.Join(words.CannotOpen(path, err), store.Close())
	}
	return s, fallback, nil
}

func (s *Session) resume() (*Fallback, error) {
	if s.parts == nil { // an empty file, as a crash before the first command leaves
		return nil, fs.ErrNotExist
	}
	record, settings, err := rulesIn(s.parts)
	if err != nil {
		return nil, err
	}
	rules, fallback, err := s.codec.load(record, settings)
	if err != nil {
		return nil, err
	}
	s.at, err = decode(position.Position{Rules: rules, State: state.New()}, s.parts)
	err = errors.Join(err, json.Unmarshal(s.parts[headPart], &s.head))
	if err != nil {
		return nil, state.ErrDamaged
	}
	if s.codec.disk.Path != "" && fallback == nil {
		s.refreshCopies()
	}
	if s.parts[waitingPart] != nil {
		s.restoreWaiting()
	}
	return fallback, nil
}

// restoreWaiting plays the command that was left waiting up to its question.
func (s *Session) restoreWaiting() {
	var pending journal.Pending
	err := json.Unmarshal(s.parts[waitingPart], &pending)
	if err == nil {
		s.waiting, _ = commands.Restore(context.Background(), s, pending) // why it fails is no help to the GM
	}
	if s.waiting == nil {
		s.Dropped = pending.Line
		return
	}
	s.waiting.SoFar.State.Waiting.Step = s.head.Waits
}

// refreshCopies brings the campaign's copies of its rule files up to date. A file that cannot be written can still
// be read, and the first command that needs more says so.
func (s *Session) refreshCopies() {
	rules := s.codec.encodeRules(s.at.Rules)
	err := s.write(s.head, state.Parts{rulesPart: rules}, nil)
	if err != nil {
		s.parts[rulesPart] = rules // for a later save
	}
}

// Path is the campaign file, or "" if the table is not saved.
func (s *Session) Path() string { return s.codec.path }

// Save implements commands.Session.
func (s *Session) Save(path string) (lost int, err error) {
	if s.store.IsAt(path) {
		return 0, nil
	}
	info, err := os.Stat(path)
	if err == nil && info.Size() > 0 {
		return 0, fmt.Errorf("%s already exists; give another name, or open it with --campaign", words.Line(path))
	}
	store, parts, err := journal.Open(path)
	if err != nil {
		return 0, err
	}
	if parts != nil {
		return 0, errors.Join(fmt.Errorf("%s was just made by another houserule; give another name", words.Line(path)), store.Close())
	}
	parts = maps.Clone(s.parts)
	parts[headPart] = state.Marshal(s.head)
	parts[rulesPart] = savedIn(parts[rulesPart], folderOf(path))
	lost, err = journal.Copy(store, s.store, s.head.Last, parts)
	if err != nil {
		return 0, errors.Join(err, store.Close(), os.Remove(path))
	}
	_ = s.store.Close() // all that it could give is in the new file
	s.store = store
	s.parts = parts
	s.codec = codec{path, folderOf(path), s.codec.disk}
	return lost, nil
}

// Close lets go of the campaign file.
func (s *Session) Close() error { return s.store.Close() }
