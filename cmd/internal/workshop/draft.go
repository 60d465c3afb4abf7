package workshop

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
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

// readText gives "" for a file that does not exist.
func (s *Workshop) readText(path string) (string, error) {
	err := s.host.Allow(path)
	if err != nil {
		return "", err
	}
	data, err := disk.ReadUpTo(path, 4*words.MaxFile) // a draft holds two texts
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return words.DecodeAny(data)
}

func (s *Workshop) readDraft(path string) (d draft, err error) {
	stored, err := s.readText(draftPath(path))
	if err == nil && stored != "" && json.Unmarshal([]byte(stored), &d) != nil {
		err = fmt.Errorf("%s is damaged; move it out of the table's folder to start again", draftPath(path))
	}
	return d, err
}

// A bench is a draft, with the table that it is meant for.
type bench struct {
	*Workshop
	draft
	name, path string
	// onDisk is what the file holds now.
	onDisk string
	live   *lang.Ruleset
	// analysis is of the text analysed, and worded its rules in plain words, once someone has asked.
	analysis *lang.Analysis
	analysed string
	worded   []handout.Rule
	// opens is the address of a rule that an edit has made, and told is what there is to say of that edit.
	opens, told string
}

// open takes up the draft of a file in the table's folder. With no name, that is the game's usual one.
func (s *Workshop) open(name string) (b *bench, err error) {
	b = &bench{Workshop: s}
	_ = s.host.Do(func(table *runtime.Table, _ player) error { // it gives only our own error
		b.live = table.Ruleset()
		return nil
	})
	b.name = cmp.Or(name, convert.LabelFor(b.live.Model().Layers[0].Name)+"_house_rules.hcl")
	if !isRuleFileName(b.name) {
		return nil, fmt.Errorf("%s cannot be the name of a rule file; end it in .hcl, and leave out slashes and quotes", words.Quote(b.name))
	}
	b.path = filepath.Join(s.host.Folder, b.name)
	b.onDisk, err = s.readText(b.path)
	if err != nil {
		return nil, err
	}
	b.draft, err = s.readDraft(b.path)
	switch {
	case b.Text == "" && b.Revision == 0, b.Text == b.onDisk && b.onDisk != "":
		b.Text, b.Base = cmp.Or(b.onDisk, b.starter()), b.onDisk
	case slices.Contains(b.Adopted, hashOf(b.onDisk)) && b.onDisk == textIn(b.live, b.path): // an adoption was undone, and its text is a draft again
		b.Base = b.onDisk
	case b.Base != b.onDisk && (b.Text == b.Base || b.Text == b.starter()):
		b.Text, b.Base = cmp.Or(b.onDisk, b.starter()), b.onDisk
	}
	return b, err
}

// A player carries out a line at the live table.
type player = func(line string) (runtime.Reply, error)

func isRuleFileName(name string) bool {
	isPlain := name == filepath.Base(name) && !strings.ContainsAny(name, `"“”\`) && words.Line(name) == name && filepath.IsLocal(name)
	return isPlain && strings.HasSuffix(name, ".hcl") && !strings.HasSuffix(name, "_test.hcl") && !strings.HasPrefix(name, ".")
}

func (b *bench) starter() string {
	name := convert.LabelFor(strings.TrimSuffix(b.name, ".hcl"))
	return fmt.Sprintf("ruleset %q {\n  extends = %s\n}\n", name, convert.Quote(b.spelt(b.live.Model().Layers[0].Source)))
}

// spelt gives a layer's source as a file in the table's folder, or a command there, names it.
func (b *bench) spelt(source string) string {
	if rulesets.Has(source) {
		return source
	}
	relative, err := filepath.Rel(absolute(b.host.Folder), absolute(source))
	if err != nil {
		return absolute(source)
	}
	return filepath.ToSlash(relative)
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only if the working folder is gone, and then nothing is found
	return full
}

func (b *bench) isOwn(source string) bool {
	return !rulesets.Has(source) && absolute(source) == absolute(b.path)
}

// save keeps no file for a draft that has nothing to remember.
func (b *bench) save() error {
	if b.Text == cmp.Or(b.onDisk, b.starter()) && b.Adopted == nil && len(b.Beside) == 0 {
		b.Revision = 0
		err := os.Remove(draftPath(b.path))
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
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
	return lang.Loader{Allow: b.host.Allow, Read: func(path string) ([]byte, error) {
		if b.isOwn(path) {
			return []byte(b.Text), nil
		}
		if text, ok := b.Beside[b.spelt(path)]; ok {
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
	if b.analysis == nil || b.analysed != b.Text {
		_, live := b.live.Source()
		loader, sources := b.loader(), b.sources()
		loader.With, loader.Options, loader.Cache, loader.Lint = sources[1:], live.Options, &b.cache, true
		b.analysis, b.analysed, b.worded = loader.Analyze(sources[0]), b.Text, nil
	}
	return b.analysis
}

var errMistakes = errors.New("first settle what is marked under the file, or click Undo")

// rules gives the draft's rules, for use while the workshop is locked.
func (b *bench) rules() (*lang.Ruleset, error) {
	rules, err := b.analyse().Ruleset()
	if errors.As(err, new(lang.Diagnostics)) {
		return nil, errMistakes
	}
	return rules, err
}

// ownRules is rules, loaded anew so that any goroutine can keep them.
func (b *bench) ownRules() (*lang.Ruleset, error) {
	rules, err := b.rules()
	if err != nil {
		return nil, err
	}
	source, loader := rules.Source()
	return loader.Load(source)
}

// textIn gives the text that some rules have for a file, or "".
func textIn(rules *lang.Ruleset, path string) string {
	_, loader := rules.Source()
	for name, data := range loader.Files {
		if absolute(name) == absolute(path) {
			text, _ := words.Decode(data) // it has been loaded
			return text
		}
	}
	return ""
}

// adopt writes the file, and has the table play by it as one step. If the table refuses, the file is put back.
func (b *bench) adopt() error {
	rules, err := b.rules()
	if err != nil {
		return err
	}
	var names []string
	for _, layer := range rules.Model().Layers {
		if layer.Top {
			names = append(names, `"`+b.spelt(layer.Source)+`"`)
		}
	}
	err = errors.Join(b.tidy(), b.unpack())
	if err != nil {
		return err
	}
	return b.host.Do(func(table *runtime.Table, play player) error {
		if table.Ruleset() != b.live {
			return errors.New("the table's rules have just changed; look at the draft again")
		}
		onDisk, err := b.readText(b.path)
		if err != nil || onDisk != b.Base {
			return cmp.Or(err, fmt.Errorf("%s has changed on the disk since this draft began, so it was left as it is", b.name))
		}
		err = disk.Write(b.path, []byte(b.Text))
		if err != nil {
			return err
		}
		reply, err := play("rules " + strings.Join(names, " and "))
		switch {
		case err != nil && b.onDisk == "":
			return errors.Join(err, os.Remove(b.path))
		case err != nil:
			return errors.Join(err, disk.Write(b.path, []byte(b.onDisk)))
		}
		b.Adopted = append(b.Adopted, hashOf(b.onDisk), hashOf(b.Text))
		b.Base, b.onDisk, b.live = b.Text, b.Text, table.Ruleset()
		b.told = "Adopted: the table plays by it now. Undo on the table’s screen takes that back."
		for _, span := range reply.Spans {
			if span.Style == "warning" {
				b.told += "\n" + span.Text
			}
		}
		return nil
	})
}

// unpack writes the files that came with an upload, over nothing.
func (b *bench) unpack() error {
	for _, name := range slices.Sorted(maps.Keys(b.Beside)) {
		path := filepath.Join(b.host.Folder, name)
		have, err := b.readText(path)
		if err != nil {
			return err
		}
		if have == b.Beside[name] { // from an adoption that the table refused
			continue
		}
		err = os.MkdirAll(filepath.Dir(path), 0o750)
		if err != nil {
			return err
		}
		err = disk.Create(path, []byte(b.Beside[name]))
		if err != nil {
			return err
		}
	}
	b.Beside = nil
	return nil
}

// Follow is told when a command has changed a table's rules. If that undid or redid an adoption, it puts the file back
// to match, since a campaign is opened by its files. It leaves a file that anyone else has changed.
func (s *Workshop) Follow(before, after *lang.Ruleset) error {
	_, now := after.Source()
	for path, data := range now.Files {
		was := textIn(before, path)
		onDisk, _ := s.readText(path) // one that cannot be read is left alone
		if was == "" || was != onDisk || bytes.Equal(data, []byte(was)) {
			continue
		}
		d, _ := s.readDraft(path)
		if slices.Contains(d.Adopted, hashOf(was)) && slices.Contains(d.Adopted, hashOf(textIn(after, path))) && was != textIn(after, path) {
			return disk.Write(path, data)
		}
	}
	return nil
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
