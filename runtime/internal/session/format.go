package session

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// The parts of a campaign beside those of the game state.
const (
	headPart    = journal.HeadPart
	rulesPart   = journal.RulesPart
	optionsPart = "options"
	dicePart    = "dice"
	waitingPart = "waiting"
	// earlierRulesPart is the rules part as it was when a campaign from before format 3 was first opened. Its steps do
	// not say what they were played by, and this is the best guess.
	earlierRulesPart = "earlier rules"
)

// These records are the campaign format.
type (
	// A campaign plays by its rule files as they are now. The copies are for when those are gone or broken.
	rulesRecord struct {
		sourceRecord
		With   []sourceRecord    `json:"with,omitzero"`   // the rest of a combination
		Folder string            `json:"folder,omitzero"` // where the campaign was when the paths were noted; format 1 lacks it
		Files  map[string][]byte `json:"files,omitzero"`
		// Games is the files of the built-in game, which a later version may change. It is lacking before format 3.
		Games map[string]string `json:"games,omitzero"`
	}
	sourceRecord struct {
		Source string `json:"source"`
		Path   string `json:"path,omitzero"` // Source from any folder; empty for a built-in game
	}
	diceRecord struct {
		Generator []byte  `json:"generator"`
		Queue     []int64 `json:"queue,omitzero"`
	}
)

// A codec turns a position into stored parts, and back.
type codec struct {
	// path is the campaign file, and folder where it is in full. Both are "" if there is none.
	path, folder string
	// disk says whether rule files may be read, and which.
	disk commands.Folder
}

// file is the campaign file, whatever the working folder has become.
func (c codec) file() string { return filepath.Join(c.folder, filepath.Base(c.path)) }

// encode gives the parts of a position that may differ from those of since, or all of them if since is nil.
func (c codec) encode(at position.Position, since *position.Position) state.Parts {
	parts := state.Parts{}
	if since != nil {
		parts = at.State.Encode(at.Rules.Model(), &since.State)
	}
	if since == nil || since.Rules.Ruleset != at.Rules.Ruleset {
		maps.Copy(parts, at.State.Encode(at.Rules.Model(), nil))
		parts[optionsPart] = state.Marshal(at.Rules.Settings)
	}
	if since == nil || since.Rules.Ruleset != at.Rules.Ruleset && !at.Rules.SameFiles(since.Rules) {
		parts[rulesPart] = c.encodeRules(at.Rules)
	}
	generator, _ := at.Dice.Source.MarshalBinary() // it cannot fail
	parts[dicePart] = state.Marshal(diceRecord{generator, at.Dice.Queue})
	return parts
}

// unsavedRules spares each table that has no file a copy of all the rule files: every test has such a table.
var unsavedRules position.Memo[json.RawMessage]

func (c codec) encodeRules(rules position.Rules) json.RawMessage {
	if c.folder == "" {
		return unsavedRules.Of(rules.Ruleset, func() json.RawMessage { return c.recordRules(rules) })
	}
	return c.recordRules(rules)
}

func (c codec) recordRules(rules position.Rules) json.RawMessage {
	source, loader := rules.Source()
	record := rulesRecord{sourceRecord: sourceRecordOf(source), Files: loader.Files, Games: map[string]string{}}
	for name, text := range loader.Games {
		record.Games[name] = string(text)
	}
	for _, name := range loader.With {
		record.With = append(record.With, sourceRecordOf(name))
	}
	if len(loader.Files) > 0 {
		record.Folder = c.folder
	}
	return state.Marshal(record)
}

func sourceRecordOf(name string) sourceRecord {
	if rulesets.Has(name) {
		return sourceRecord{Source: name}
	}
	return sourceRecord{name, absolute(name)}
}

// decode replaces some parts of a position, under the rules that it has.
func decode(at position.Position, parts state.Parts) (position.Position, error) {
	at, err := at.With(parts)
	if err != nil || parts[dicePart] == nil {
		return at, err
	}
	var record diceRecord
	err = json.Unmarshal(parts[dicePart], &record)
	err = errors.Join(err, at.Dice.Source.UnmarshalBinary(record.Generator))
	at.Dice.Queue = record.Queue
	return at, err
}

// A rulesLoader loads stored rules, with some settings of their options.
type rulesLoader func(rulesRecord, map[string]string) (position.Rules, error)

// restore applies a change to a position whose stored form is parts. load is for a change of rule files.
func restore(at position.Position, parts, change state.Parts, load rulesLoader) (position.Position, error) {
	if change[rulesPart] == nil && change[optionsPart] == nil {
		return decode(at, change)
	}
	all := maps.Clone(parts)
	all.Patch(change)
	record, settings, err := rulesIn(all)
	switch {
	case err != nil:
	case change[rulesPart] != nil:
		at.Rules, err = load(record, settings)
	default:
		at.Rules, err = at.Rules.WithSettings(settings)
	}
	if err != nil {
		return at, err
	}
	return decode(position.Position{Rules: at.Rules, State: state.New(), Dice: at.Dice}, all)
}

func rulesIn(parts state.Parts) (record rulesRecord, settings map[string]string, err error) {
	err = errors.Join(json.Unmarshal(parts[rulesPart], &record), json.Unmarshal(parts[optionsPart], &settings))
	if err != nil || settings == nil {
		return record, nil, state.ErrDamaged
	}
	return record, settings, nil
}

// load gives stored rules as they are today, or else by the campaign's own copy, or else as far as to show the table.
func (c codec) load(record rulesRecord, settings map[string]string) (position.Rules, error) {
	rules, problem := c.loadCurrent(record, settings)
	if problem == nil {
		return rules, nil
	}
	rules, err := record.loadCopy(settings)
	if err == nil {
		rules.Problem = problem
		return rules, nil
	}
	source, loader := record.copy()
	game := loader.Analyze(source).Game()
	if game == "" {
		return rules, err
	}
	rules, err = position.LoadRules(game, lang.Loader{}, settings)
	rules.Problem, rules.GameAlone = problem, true
	return rules, err
}

func (c codec) loadCurrent(record rulesRecord, settings map[string]string) (position.Rules, error) {
	source, loader := c.current(record)
	return position.LoadRules(source, loader, settings)
}

// current tells how to read the rule files from the disk, if that is allowed, over the built-in game of this version.
func (c codec) current(record rulesRecord) (source string, loader lang.Loader) {
	source, loader = record.copy()
	loader.Games = nil
	if len(record.Files) > 0 && c.disk.Path != "" {
		source, loader = record.locate(c.path, record.Folder), lang.Loader{Allow: c.disk.Allow}
		for _, other := range record.With {
			loader.With = append(loader.With, other.locate(c.path, record.Folder))
		}
	}
	return source, loader
}

func (r rulesRecord) loadCopy(settings map[string]string) (position.Rules, error) {
	source, loader := r.copy()
	return position.LoadRules(source, loader, settings)
}

// copy tells how to load the rules from the record alone.
func (r rulesRecord) copy() (source string, loader lang.Loader) {
	loader.Files = map[string][]byte{}
	maps.Copy(loader.Files, r.Files)
	for _, other := range r.With {
		loader.With = append(loader.With, other.Source)
	}
	if r.Games != nil {
		loader.Games = map[string][]byte{}
	}
	for name, text := range r.Games {
		loader.Games[name] = []byte(text)
	}
	return r.Source, loader
}

// hasTextOf reports whether some rules say just what the record's do, wherever their files were found.
func (r rulesRecord) hasTextOf(rules position.Rules) bool {
	texts := func(l lang.Loader) [][]byte {
		return slices.SortedFunc(slices.Values(slices.AppendSeq(slices.Collect(maps.Values(l.Files)), maps.Values(l.Games))), bytes.Compare)
	}
	_, stored := r.copy()
	_, loaded := rules.Source()
	return slices.EqualFunc(texts(stored), texts(loaded), bytes.Equal)
}

// locate finds a campaign's rule file. Folders get copied and moved whole, so the place that it had relative to the
// campaign comes first; then the place that it had on the disk; then its name beside the campaign.
// notedIn is the campaign's folder when Path was noted, or "".
func (r sourceRecord) locate(campaign, notedIn string) string {
	if r.Path == "" {
		return r.Source
	}
	folder := filepath.Dir(campaign)
	places := []string{r.Path}
	relative, err := filepath.Rel(local(cmp.Or(notedIn, r.likelyFolder(campaign))), local(r.Path))
	if err == nil {
		places = []string{filepath.Join(folder, relative), r.Path}
	}
	for _, path := range places {
		if !exists(path) {
			continue
		}
		if absolute(path) == absolute(r.Source) {
			return r.Source // as the GM spelt it
		}
		return path
	}
	return filepath.Join(folder, r.Path[strings.LastIndexAny(r.Path, `/\`)+1:]) // it may come from another system
}

// local lets this system take apart a full path that was noted on Windows.
func local(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return strings.ReplaceAll(path, `\`, "/")
}

// likelyFolder stands in for a Folder that was not noted: the nearest one around the rule file that holds a
// campaign of this name, or "".
func (r sourceRecord) likelyFolder(campaign string) string {
	for path := r.Path; path != filepath.Dir(path); path = filepath.Dir(path) {
		if exists(filepath.Join(filepath.Dir(path), filepath.Base(campaign))) {
			return filepath.Dir(path)
		}
	}
	return ""
}

// savedIn gives the rules part of a campaign that is being saved in another folder.
func savedIn(part json.RawMessage, folder string) json.RawMessage {
	var record rulesRecord
	err := json.Unmarshal(part, &record)
	if err != nil || len(record.Files) == 0 {
		return part
	}
	record.Folder = folder
	return state.Marshal(record)
}

func folderOf(path string) string { return filepath.Dir(absolute(path)) }

func absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only if the working folder is gone, and then nothing is found
	return full
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
