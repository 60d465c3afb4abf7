package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Open opens a campaign file as it was left.
func Open(path string, settings commands.Settings) (*Session, error) {
	_, err := os.Stat(path)
	if err != nil {
		return nil, words.CannotOpen(path, err)
	}
	store, parts, err := journal.Open(path)
	if err != nil {
		return nil, err
	}
	s := &Session{settings: settings, store: store, parts: parts}
	record, err := s.readParts(path)
	switch {
	case err != nil:
		return nil, errors.Join(words.CannotOpen(path, err), store.Close())
	case s.at.Rules.GameAlone:
		s.putBackFiles(record)
	default:
		s.refreshCopies(record)
	}
	if s.parts[waitingPart] != nil {
		s.restoreWaiting()
	}
	return s, nil
}

// OpenCopy sets a table that is not saved as a campaign stands, without its log or any command that is waiting.
func OpenCopy(path string, settings commands.Settings) (*Session, error) {
	parts, err := journal.Peek(path)
	if err != nil {
		return nil, err
	}
	s := &Session{settings: settings, store: journal.Memory{}, parts: parts}
	delete(parts, waitingPart)
	_, err = s.readParts(path)
	if err != nil {
		return nil, words.CannotOpen(path, err)
	}
	s.head = head{}
	return s, nil
}

// readParts sets the table and the head from the parts of a campaign, and gives what they say of the rules.
func (s *Session) readParts(path string) (record rulesRecord, err error) {
	s.codec = codec{path, folderOf(path), s.settings.Folder}
	if s.parts == nil { // an empty file, as a crash before the first command leaves
		return record, fs.ErrNotExist
	}
	record, settings, err := rulesIn(s.parts)
	if err != nil {
		return record, err
	}
	rules, err := s.codec.load(record, settings)
	if err == nil && s.parts[waitingPart] != nil && !record.hasTextOf(rules) {
		rules, err = record.loadCopy(settings)
		rules.Problem = errors.New("the rules have changed, and a command that began under the old ones is waiting")
	}
	if err != nil {
		return record, err
	}
	s.at, err = decode(position.Position{Rules: rules, State: state.New()}, s.parts)
	err = errors.Join(err, json.Unmarshal(s.parts[headPart], &s.head))
	if err != nil {
		return record, state.ErrDamaged
	}
	return record, nil
}

// putBackFiles writes the copy of a rule file that must be mended and is gone, since it cannot be mended in the campaign.
func (s *Session) putBackFiles(record rulesRecord) {
	for _, source := range append([]sourceRecord{record.sourceRecord}, record.With...) {
		path, folder := source.locate(s.codec.path, record.Folder), s.codec.disk
		if source.Path != "" && folder.Path != "" && filepath.Ext(path) == ".hcl" && (folder.Allow == nil || folder.Allow(path) == nil) && !exists(path) {
			_ = disk.Create(path, record.Files[source.Source]) // if it fails, reload says that the file is missing
			_, s.at.Rules.Problem = s.codec.loadCurrent(record, s.at.Rules.Settings)
		}
	}
}

// restoreWaiting plays the command that was left waiting up to its question.
func (s *Session) restoreWaiting() {
	var pending journal.Pending
	c := call{Session: s, draft: commands.NewDraft(context.Background(), s.settings)}
	if json.Unmarshal(s.parts[waitingPart], &pending) == nil {
		_, _ = c.resume(pending) // why it fails is no help to the GM
	}
	s.Waiting = c.draft.Waiting
	if s.Waiting == nil {
		s.Dropped = pending.Line
		return
	}
	s.Waiting.SoFar.State.Waiting.Step = s.head.Waits
	if pending.Dice != nil {
		s.Waiting = s.Waiting.WithDice(pending.Dice)
	}
}

// refreshCopies brings the campaign's copies of its rule files up to date. In an older format they are stored only with
// the next command, so that looking at a campaign does not close it to the version that made it.
func (s *Session) refreshCopies(record rulesRecord) {
	s.unstored = state.Parts{}
	if record.Games == nil && s.parts[earlierRulesPart] == nil {
		s.unstored = s.at.State.Encode(s.at.Rules.Model(), nil) // which notes the thresholds that have fired
		s.unstored[earlierRulesPart] = s.parts[rulesPart]
	}
	rules := s.codec.encodeRules(s.at.Rules)
	if s.at.Rules.Problem == nil && !bytes.Equal(rules, s.parts[rulesPart]) {
		s.unstored[rulesPart] = rules
	}
	s.parts.Patch(s.unstored)
	if record.Games != nil && len(s.unstored) > 0 {
		_ = s.write(nil, nil) // a file that cannot be written can still be read, and the first command says so
	}
}

// Sources names the built-in games and the rule files that the table is meant to be played by.
func (s *Session) Sources() []string {
	source, loader := s.at.Rules.Source()
	if s.at.Rules.Problem != nil {
		record, _, _ := rulesIn(s.parts) // it has been read before
		source, loader = s.codec.current(record)
	}
	return append([]string{source}, loader.With...)
}

func (c call) reload() (Result, error) {
	source, loader := c.at.Rules.Source()
	switch {
	case len(loader.Files) == 0 && c.at.Rules.Problem == nil:
		return saying(source+" is built in, so there is no file to read again", nil)
	case c.settings.Folder.Path == "":
		return Result{}, commands.ErrNoFiles
	}
	rules, err := c.reread()
	if err != nil {
		return Result{}, fmt.Errorf("%w\nthe rules as they were stay in force", err)
	}
	next := c.aside()
	next.at, err = c.at.Under(rules)
	if err != nil {
		return Result{}, err
	}
	record := next.at.Since(c.at)
	next.addRemark(journal.Entry{Record: record})
	return Result{Text: render.Join(render.Plain("reloaded"), render.Rules(rules.Model()), render.Warnings(next.at)), Record: record, change: next}, nil
}

// reread loads the rule files as they are now.
func (s *Session) reread() (position.Rules, error) {
	if s.at.Rules.Problem == nil {
		source, loader := s.at.Rules.Source()
		loader.Files, loader.Games, loader.Allow = nil, nil, s.codec.disk.Allow
		return position.LoadRules(source, loader, s.at.Rules.Settings)
	}
	record, settings, err := rulesIn(s.parts)
	if err != nil {
		return position.Rules{}, err
	}
	return s.codec.loadCurrent(record, settings)
}

// Path is the campaign file, or "" if the table is not saved.
func (s *Session) Path() string { return s.codec.path }

func (c call) save() (Result, error) {
	path, err := c.settings.Folder.Find(c.Arg("file").Words.Text())
	if err != nil {
		return Result{}, err
	}
	lost, err := c.Save(path)
	return Result{Text: render.Saved(path, lost)}, err
}

// Save moves the game to a new campaign file, and counts the damaged entries that it had to leave out.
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
	s.parts, s.unstored = parts, nil
	s.codec = codec{path, folderOf(path), s.codec.disk}
	return lost, nil
}

// Close lets go of the campaign file. If that no longer holds the table, the table is first saved beside it, and the
// error says so.
func (s *Session) Close() error {
	if s.closed {
		return nil
	}
	s.closed = true
	var rescue error
	if s.Path() != "" && !s.store.IsAt(s.codec.file()) {
		rescue = s.rescue()
	}
	return errors.Join(rescue, s.store.Close())
}

func (s *Session) rescue() error {
	lost := "another program has moved, removed or replaced " + words.Line(s.Path())
	ending := filepath.Ext(s.codec.file())
	path := strings.TrimSuffix(s.codec.file(), ending) + time.Now().Format("-rescued-2006-01-02-150405") + ending
	_, err := s.Save(path)
	if err != nil {
		return fmt.Errorf("%s, and the table could not be saved beside it: %w", lost, err)
	}
	return fmt.Errorf("%s; the table as you left it is in %s", lost, words.Line(path))
}
