package workshop

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

// A draft is a rule file as the GM means it to be. It is kept beside that file, as .NAME.hcl.draft.
type draft struct {
	// Text began as Base, which is what the file held then, or "" if there was none.
	Text string `json:"text"`
	Base string `json:"base"`
	// Revision counts the changes, so that a page which missed one overwrites nothing.
	Revision int `json:"revision"`
	// Beside holds the files that came with an upload, by their paths in the table's folder.
	Beside map[string]string `json:"beside,omitzero"`
	// Adopted has the hashes of the texts that adopting has written or replaced. Undo and redo may swap only those.
	Adopted []string `json:"adopted,omitzero"`
}

const draftEnding = ".draft"

func draftPath(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+draftEnding)
}

func hashOf(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func (d draft) hasAdopted(text string) bool { return slices.Contains(d.Adopted, hashOf(text)) }

// readText gives "" for a file that does not exist.
func (h Host) readText(path string) (string, error) {
	err := h.Fence.Allow(path)
	if err != nil {
		return "", err
	}
	data, err := disk.ReadUpTo(path, 4*words.MaxFile) // a draft holds two texts
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return words.DecodeAny(data)
}

func (h Host) readDraft(path string) (d draft, err error) {
	stored, err := h.readText(draftPath(path))
	if stored != "" && json.Unmarshal([]byte(stored), &d) != nil {
		err = fmt.Errorf("%s is damaged; move it out of the table's folder to start again", draftPath(path))
	}
	return d, err
}

// A bench is a draft, with the table that it is meant for.
type bench struct {
	Host
	draft
	*memo
	name, path string
	// onDisk is what the file holds now.
	onDisk string
	live   *lang.Ruleset
	// opens is the address of a rule that an edit has made, and told is what there is to say of that edit.
	opens, told string
	// failure is why the text could not be changed as an edit asked.
	failure error
}

// A memo is the last analysis, for the requests that follow an edit to read. It is for one goroutine at a time.
type memo struct {
	cache    lang.Cache
	analysed version
	analysis *lang.Analysis
	// worded is its rules in plain words, once someone has asked.
	worded []handout.Rule
}

type version struct {
	path, text string
	live       *lang.Ruleset
}

// open takes up the draft of a file in the table's folder. With no name, that is the game's usual one.
func (h Host) open(name string, known *memo) (b *bench, err error) {
	b = &bench{Host: h, memo: known, live: h.rulesInForce()}
	b.name = cmp.Or(name, convert.LabelFor(b.live.Model().Layers[0].Name)+"_house_rules.hcl")
	b.path, err = h.Fence.Path(b.name)
	if err != nil || !strings.HasSuffix(b.name, ".hcl") || strings.HasSuffix(b.name, "_test.hcl") {
		return nil, cmp.Or(err, fmt.Errorf("%s cannot be the name of a house rule; end it in .hcl, but not _test.hcl", words.Quote(b.name)))
	}
	b.onDisk, err = h.readText(b.path)
	if err != nil {
		return nil, err
	}
	b.draft, err = h.readDraft(b.path)
	switch {
	case b.Text == "" && b.Revision == 0, b.Text == b.onDisk && b.onDisk != "":
		b.Text, b.Base = b.unchanged(), b.onDisk
	case b.hasAdopted(b.onDisk) && b.onDisk == textIn(b.live, b.path): // an adoption was undone, and its text is a draft again
		b.Base = b.onDisk
	case b.Base != b.onDisk && (b.Text == b.Base || b.Text == b.starter()):
		b.Text, b.Base = b.unchanged(), b.onDisk
	}
	return b, err
}

// game is the source of the rules beneath all house rules.
func (b *bench) game() string { return b.live.Model().Layers[0].Source }

func (b *bench) starter() string {
	name := convert.LabelFor(strings.TrimSuffix(b.name, ".hcl"))
	return fmt.Sprintf("ruleset %q {\n  extends = %s\n}\n", name, convert.Quote(b.Fence.Name(b.game())))
}

// unchanged is the text of a draft that has no changes.
func (b *bench) unchanged() string { return cmp.Or(b.onDisk, b.starter()) }

func (b *bench) isOwn(source string) bool { return fence.Absolute(source) == fence.Absolute(b.path) }

// save keeps no file for a draft that has nothing to remember.
func (b *bench) save() error {
	if b.Text == b.unchanged() && b.Adopted == nil && len(b.Beside) == 0 {
		b.Revision = 0
		return os.RemoveAll(draftPath(b.path)) // unlike Remove, it does not mind if there is none
	}
	b.Revision++
	data, err := json.Marshal(b.draft)
	if err != nil {
		return err
	}
	return disk.Write(draftPath(b.path), data)
}

// loader reads the files as they would be with the draft adopted.
func (b *bench) loader() lang.Loader {
	return lang.Loader{Allow: b.Fence.Allow, Read: func(path string) ([]byte, error) {
		if b.isOwn(path) {
			return []byte(b.Text), nil
		}
		if text, ok := b.Beside[b.Fence.Name(path)]; ok {
			return []byte(text), nil
		}
		return disk.Read(path)
	}}
}

// sources is what the table plays by, and then the draft.
func (b *bench) sources() []string {
	first, live := b.live.Source()
	return append(slices.DeleteFunc(append([]string{first}, live.With...), b.isOwn), b.path)
}

// analyse checks the draft together with the rules in force.
func (b *bench) analyse() *lang.Analysis {
	if now := (version{b.path, b.Text, b.live}); b.analysed != now {
		_, live := b.live.Source()
		loader, sources := b.loader(), b.sources()
		loader.With, loader.Options, loader.Cache, loader.Lint = sources[1:], live.Options, &b.cache, true
		b.analysis, b.analysed, b.worded = loader.Analyze(sources[0]), now, nil
	}
	return b.analysis
}

var errMistakes = errors.New("first settle what is marked under the file, or click Undo")

func (b *bench) rules() (*lang.Ruleset, error) {
	rules, err := b.analyse().Ruleset()
	if errors.As(err, new(lang.Diagnostics)) {
		return nil, errMistakes
	}
	return rules, err
}

// textIn gives the text that some rules have for a file, or "".
func textIn(rules *lang.Ruleset, path string) string {
	_, loader := rules.Source()
	for name, data := range loader.Files {
		if fence.Absolute(name) == fence.Absolute(path) {
			text, _ := words.Decode(data) // it has been loaded
			return text
		}
	}
	return ""
}

// adopt writes the file, and has the table play by it as one step. If the table refuses, the file is put back.
func (b *bench) adopt(rules *lang.Ruleset, _ url.Values) error {
	var names []string
	for _, layer := range rules.Model().Layers {
		if layer.Top {
			names = append(names, `"`+b.Fence.Name(layer.Source)+`"`)
		}
	}
	err := errors.Join(b.tidy(), b.unpack())
	b.Lock.Lock()
	defer b.Lock.Unlock()
	onDisk, unread := b.readText(b.path)
	switch {
	case err != nil || unread != nil:
		return errors.Join(err, unread)
	case b.Table().Ruleset() != b.live:
		return errors.New("the table's rules have just changed; look at the draft again")
	case onDisk != b.Base:
		return fmt.Errorf("%s has changed on the disk since this draft began, so it was left as it is", b.name)
	}
	err = disk.Write(b.path, []byte(b.Text))
	if err != nil {
		return err
	}
	reply, err := b.Play("rules " + strings.Join(names, " and "))
	switch {
	case err != nil && onDisk == "":
		return errors.Join(err, os.Remove(b.path))
	case err != nil:
		return errors.Join(err, disk.Write(b.path, []byte(onDisk)))
	}
	b.Adopted = append(b.Adopted, hashOf(onDisk), hashOf(b.Text))
	b.Base, b.onDisk, b.live = b.Text, b.Text, b.Table().Ruleset()
	b.told = "Adopted: the table plays by it now. Undo on the table’s screen takes that back."
	for _, span := range reply.Spans {
		if span.Style == "warning" {
			b.told += "\n" + span.Text
		}
	}
	return nil
}

// unpack writes the files that came with an upload, over nothing.
func (b *bench) unpack() error {
	for _, name := range slices.Sorted(maps.Keys(b.Beside)) {
		path := filepath.Join(b.Fence.Folder, name)
		have, err := b.readText(path)
		if err == nil && have != b.Beside[name] { // it is the same after an adoption that the table refused
			err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), disk.Create(path, []byte(b.Beside[name])))
		}
		if err != nil {
			return err
		}
	}
	b.Beside = nil
	return nil
}

// Follow is told when a command has changed a table's rules. If that undid or redid adoptions, it puts the files back
// to match, since a campaign is opened by its files. It leaves a file that anyone else has changed.
func (s *Workshop) Follow(before, after *lang.Ruleset) (err error) {
	_, loaded := after.Source()
	for path, data := range loaded.Files {
		was, now := textIn(before, path), textIn(after, path)
		onDisk, _ := s.readText(path) // one that cannot be read is left alone
		d, _ := s.readDraft(path)
		if was != "" && was != now && was == onDisk && d.hasAdopted(was) && d.hasAdopted(now) {
			err = errors.Join(err, disk.Write(path, data))
		}
	}
	return err
}

// merge brings into the draft what has been done to the file on the disk since the draft began.
func (b *bench) merge() error {
	if b.onDisk == "" { // it was deleted
		b.Base = ""
		return nil
	}
	edits, ok := udiff.Merge(udiff.Lines(b.Base, b.Text), udiff.Lines(b.Base, b.onDisk))
	if !ok || b.Base == "" {
		return errors.New("the draft and the file change the same lines; download the draft to keep it, and then discard it")
	}
	merged, err := udiff.Apply(b.Base, edits)
	b.Text, b.Base = merged, b.onDisk
	return err
}
