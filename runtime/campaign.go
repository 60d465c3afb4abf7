package runtime

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/report"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// The parts of a campaign beside those of the game state.
const (
	headPart    = "head"
	rulesPart   = "rules"
	optionsPart = "options"
	dicePart    = "dice"
)

// These records are the campaign format.
type (
	// A campaign plays by its rule files as they are now. The copies are for when those are gone or broken.
	rulesRecord struct {
		Source string            `json:"source"`
		Path   string            `json:"path,omitzero"`   // Source from any folder; empty for a built-in game
		Folder string            `json:"folder,omitzero"` // where the campaign was when Path was noted; format 1 lacks it
		Files  map[string][]byte `json:"files,omitzero"`
	}
	diceRecord struct {
		Generator []byte  `json:"generator"`
		Queue     []int64 `json:"queue,omitzero"`
	}
)

// encode gives the parts of p that may differ from those of since, or all of them if since is nil.
func (p *position) encode(since *position) (parts state.Parts) {
	if since != nil && since.rules == p.rules {
		parts = p.state.Encode(p.rules.Model(), &since.state)
	} else {
		if parts = p.state.Encode(p.rules.Model(), nil); since != nil {
			maps.Copy(parts, p.state.Encode(p.rules.Model(), &since.state))
		}
		parts[rulesPart], parts[optionsPart] = p.encodeRules(), state.Marshal(p.settings)
	}
	generator, _ := p.dice.Source.MarshalBinary() // it cannot fail
	parts[dicePart] = state.Marshal(diceRecord{generator, p.dice.Queue})
	return parts
}

func (p *position) encodeRules() json.RawMessage {
	source, loader := p.rules.Source()
	record := rulesRecord{Source: source, Files: loader.Files}
	if len(loader.Files) > 0 {
		record.Path, _ = filepath.Abs(source) // without it, the copies serve
		record.Folder = p.folder
	}
	return state.Marshal(record)
}

// decode replaces some parts of a position, under the rules that it has.
func (p *position) decode(parts state.Parts) error {
	decoded, arrivals, err := p.state.Decode(p.rules.Model(), parts)
	if err != nil {
		return err
	}
	p.player.Look(decoded)
	p.player.Admit(arrivals)
	if p.state, err = p.player.End(); parts[dicePart] != nil {
		var record diceRecord
		err = errors.Join(err, json.Unmarshal(parts[dicePart], &record), p.dice.Source.UnmarshalBinary(record.Generator))
		p.dice.Queue = record.Queue
	}
	return err
}

// restore gives the table's position with some parts replaced.
func (t *Table) restore(changed state.Parts) (at position, err error) {
	at = t.position
	if changed[rulesPart] != nil || changed[optionsPart] != nil {
		all := maps.Clone(t.parts)
		patch(all, changed)
		if at.book, err = t.bookOf(all, changed[rulesPart] != nil); err != nil {
			return at, err
		}
		at.state, changed = state.New(), all
	}
	return at, at.decode(changed)
}

// bookOf loads the rules that parts name, from the disk or else from the copies. Unless fresh, only the options
// differ from the rules in force.
func (t *Table) bookOf(parts state.Parts, fresh bool) (book, error) {
	var record rulesRecord
	settings := map[string]string{}
	if json.Unmarshal(parts[rulesPart], &record) != nil || json.Unmarshal(parts[optionsPart], &settings) != nil || settings == nil {
		return book{}, state.ErrDamaged
	}
	if !fresh {
		source, loader := t.rules.Source()
		return loadBook(source, loader, settings)
	}
	if record.Path != "" && t.options.Folder != "" {
		b, err := loadBook(record.locate(t.path), lang.Loader{}, settings)
		if err == nil {
			return b, nil
		}
		t.notices = append(t.notices, err.Error(), "warning: playing by the campaign's own copy of "+record.Source+"; mend the file and type reload, or type rules PATH")
	}
	if record.Files == nil {
		record.Files = map[string][]byte{}
	}
	return loadBook(record.Source, lang.Loader{Files: record.Files}, settings)
}

// Open opens a campaign file as it was left. From then on each command is stored in it before Do returns. The
// error for a file that does not exist is fs.ErrNotExist; to start a campaign, use New and then Save.
func Open(path string, options Options) (*Table, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, words.CannotOpen(path, err)
	}
	store, parts, err := journal.Open(path)
	if err != nil {
		return nil, err
	}
	t := &Table{options: options, store: store, path: path, parts: parts}
	t.folder = folderOf(path)
	if err := t.resume(); err != nil {
		return nil, present(errors.Join(words.CannotOpen(path, err), store.Close()))
	}
	return t, nil
}

func (t *Table) resume() (err error) {
	if t.parts == nil { // an empty file, as a crash before the first command leaves
		return fs.ErrNotExist
	}
	if t.book, err = t.bookOf(t.parts, true); err != nil {
		return err
	}
	t.state = state.New()
	if json.Unmarshal(t.parts[headPart], &t.head) != nil || t.decode(t.parts) != nil {
		return state.ErrDamaged
	}
	if t.options.Folder != "" && t.notices == nil { // the rules came from the disk
		t.refreshCopies()
	}
	t.notices = append(t.notices, t.leftovers()...)
	return nil
}

// refreshCopies brings the campaign's copies of its rule files up to date. A file that cannot be written can still
// be read, and the first command that needs more says so.
func (t *Table) refreshCopies() {
	rules := t.encodeRules()
	if err := t.commit(t.position, t.head, state.Parts{rulesPart: rules}); err != nil {
		t.parts[rulesPart] = rules // for a later save
	}
}

// Warnings lists what Open found that the GM should know: rule files that could not be used, and values that the
// rules no longer declare.
func (t *Table) Warnings() string { return words.Printable(strings.Join(t.notices, "\n")) }

// Recap words where the game stands: the rules, the last few commands, and the table.
func (t *Table) Recap() string {
	lines := []string{report.Rules(t.rules.Model())}
	if entries, err := t.recent(3); err != nil {
		lines = append(lines, "warning: "+err.Error())
	} else if entries != nil {
		lines = append(lines, "last time:", "  "+strings.ReplaceAll(listing(entries[max(0, len(entries)-6):]), "\n", "\n  "))
	}
	return words.Printable(strings.Join(append(lines, report.Table(t.view().Machine)), "\n"))
}

// Path is the campaign file, or "" if the table is not saved.
func (t *Table) Path() string { return t.path }

// Save writes the table and its history, but for any damaged entries, to a new campaign file, and keeps it there
// from now on.
func (t *Table) Save(path string) error {
	_, err := t.saveAs(path)
	return err
}

func (t *Table) saveAs(path string) (lost int, err error) {
	if t.store.IsAt(path) {
		return 0, nil
	}
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		return 0, fmt.Errorf("%s already exists; give another name, or open it with --campaign", words.Line(path))
	}
	store, parts, err := journal.Open(path)
	if err != nil {
		return 0, err
	}
	if parts != nil {
		return 0, errors.Join(fmt.Errorf("%s was just made by another houserule; give another name", words.Line(path)), store.Close())
	}
	parts = maps.Clone(t.parts)
	parts[headPart] = state.Marshal(t.head)
	parts[rulesPart] = rehoused(parts[rulesPart], folderOf(path))
	lost, err = journal.Copy(store, t.store, t.head.Last, parts)
	if err != nil {
		return 0, errors.Join(err, store.Close(), os.Remove(path))
	}
	_ = t.store.Close() // all that it could give is in the new file
	t.store, t.parts = store, parts
	t.path, t.folder = path, folderOf(path)
	return lost, nil
}

func (t *Table) save(r request) (Reply, error) {
	path, err := t.reach(r.Arg("file").Words.Text())
	if err != nil {
		return Reply{}, err
	}
	lost, err := t.saveAs(path)
	text := "saved to " + path + "; every command is stored there from now on"
	if lost > 0 {
		text += "\nwarning: the log lacks " + words.Count(lost, "damaged command") + ", which undo and amend cannot pass"
	}
	return Reply{Text: text}, err
}

// Close lets go of the campaign file. Nothing is lost by never calling it.
func (t *Table) Close() error { return t.store.Close() }
