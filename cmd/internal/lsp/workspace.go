package lsp

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/rulesets"
)

// A workspace is the files in the editor and those near them, with what is known of each. Their paths are absolute,
// which tells them from the built-in games' files.
type workspace struct {
	open   map[string]*document
	nearby nearby
	games  gameFolder
	cache  lang.Cache
	// rulesets has those that are up to date, by name: the path of the top file, or a built-in game.
	rulesets map[string]*ruleset
	// histories outlast edits. They go by the same names.
	histories map[string]*history
}

// A document is a file that is open in the editor.
type document struct {
	uri     uri.URI
	version int32
	text    string
	// isChecked is set once the editor has had the diagnostics of this version.
	isChecked bool
}

// A ruleset is one rule file, with its tests and all that it extends.
type ruleset struct {
	*lang.Analysis
	name string
	// wanted lists the paths that were asked for, whether or not they exist.
	wanted  []string
	texts   map[string]text
	history *history
}

func newWorkspace(games gameFolder) *workspace {
	return &workspace{open: map[string]*document{}, games: games, rulesets: map[string]*ruleset{}, histories: map[string]*history{}}
}

func pathOf(address uri.URI) string { return filepath.Clean(address.FsPath()) }

func isBuiltin(file string) bool { return !filepath.IsAbs(file) }

func (w *workspace) edit(doc *document) {
	path := pathOf(doc.uri)
	if w.open[path] == nil {
		w.nearby.addFolder(filepath.Dir(path))
	}
	w.open[path] = doc
	w.outdate(path)
}

func (w *workspace) close(path string) {
	delete(w.open, path)
	w.changedOnDisk(path)
}

func (w *workspace) changedOnDisk(path string) {
	w.nearby.forget()
	if w.open[path] == nil {
		w.outdate(path)
	}
}

func (w *workspace) outdate(path string) {
	maps.DeleteFunc(w.rulesets, func(_ string, r *ruleset) bool {
		return slices.ContainsFunc(r.wanted, func(wanted string) bool { return watch.Within(wanted, path) })
	})
}

func (w *workspace) read(path string) ([]byte, error) {
	if doc := w.open[path]; doc != nil {
		return []byte(doc.text), nil
	}
	return w.nearby.read(path)
}

// rulesetOf names the ruleset that a file is the top or a chapter of, or holds the tests of. It gives "" if the file is not ours.
func (w *workspace) rulesetOf(path string) string {
	if _, isCopy := w.games.original(path); isCopy {
		return ""
	}
	name := lang.RulesetOf(path, w.read)
	for _, candidate := range []string{name, path} {
		data, err := w.read(candidate)
		if err == nil && lang.IsRuleFile(data) {
			return candidate
		}
	}
	return ""
}

func (w *workspace) ruleset(name string) *ruleset {
	if w.rulesets[name] == nil {
		if w.histories[name] == nil {
			w.histories[name] = &history{}
		}
		r := w.analyze(name, w.read)
		r.history = w.histories[name]
		r.history.advance(r)
		w.rulesets[name] = r
	}
	return w.rulesets[name]
}

func (w *workspace) analyze(name string, read func(path string) ([]byte, error)) *ruleset {
	r := &ruleset{name: name, texts: map[string]text{}}
	noting := func(path string) ([]byte, error) {
		if !slices.Contains(r.wanted, path) {
			r.wanted = append(r.wanted, path)
		}
		return read(path)
	}
	r.Analysis = lang.Loader{Read: noting, Cache: &w.cache, Tests: true, Lint: true}.Analyze(name)
	return r
}

// using lists the rulesets that any of some files is part of.
func (w *workspace) using(files ...string) (using []*ruleset) {
	names := map[string]bool{}
	for _, path := range w.mentioning(files) {
		names[w.rulesetOf(path)] = true
	}
	delete(names, "")
	for _, name := range slices.Sorted(maps.Keys(names)) {
		r := w.ruleset(name)
		if slices.ContainsFunc(files, r.has) {
			using = append(using, r)
		}
	}
	return using
}

func (r *ruleset) has(file string) bool {
	_, isRead := r.Files()[file]
	return isRead || slices.Contains(r.wanted, file)
}

// mentioning lists some files, and those that hold the name of any in the list. No other can extend one of them, so
// most of a large folder need not be analysed.
func (w *workspace) mentioning(files []string) []string {
	others := maps.Clone(w.nearby.files())
	for path, doc := range w.open {
		others[path] = doc.text
	}
	found := slices.Clone(files)
	for i := 0; i < len(found); i++ {
		name := rulesets.NameOf(found[i])
		if !isBuiltin(found[i]) {
			name = filepath.Base(lang.RulesetOf(found[i], w.read))
		}
		for path, text := range others {
			if strings.Contains(text, name) {
				found = append(found, path)
				delete(others, path)
			}
		}
	}
	return slices.DeleteFunc(found, isBuiltin)
}

// A view is the file that a request is about, within its ruleset.
type view struct {
	*ruleset
	file string
	text text
}

// view gives nil for a file that is not open or not ours.
func (w *workspace) view(address uri.URI) *view {
	path := pathOf(address)
	doc := w.open[path]
	if doc == nil {
		return nil
	}
	if file, isCopy := w.games.original(path); isCopy && rulesets.Has(rulesets.NameOf(file)) {
		v := &view{w.ruleset(rulesets.NameOf(file)), file, textOf(doc.text)}
		if !slices.Equal(v.text, textOf(v.Files()[file])) { // it is from another release
			return nil
		}
		return v
	}
	name := w.rulesetOf(path)
	if name == "" {
		return nil
	}
	return &view{w.ruleset(name), path, textOf(doc.text)}
}

// cursor describes the place that a request is about. Of a file that is not ours it knows nothing, and the view is nil.
func (w *workspace) cursor(p protocol.TextDocumentPositionParams) (*view, lang.Cursor) {
	v := w.view(p.TextDocument.URI)
	if v == nil {
		return nil, lang.Cursor{}
	}
	return v, v.At(v.file, v.text.fromEditor(p.Position))
}

// textOf gives any file of a ruleset.
func (w *workspace) textOf(r *ruleset, file string) text {
	switch doc := w.open[file]; {
	case r.texts[file] != nil:
	case doc != nil:
		r.texts[file] = textOf(doc.text)
	case isBuiltin(file):
		r.texts[file] = textOf(r.Files()[file])
	default:
		data, _ := w.read(file) // if it has just gone, the ruleset is about to be outdated
		r.texts[file] = textOnDisk(data)
	}
	return r.texts[file]
}

// uriOf spells a path as the editor does.
func (w *workspace) uriOf(path string) uri.URI {
	if doc := w.open[path]; doc != nil {
		return doc.uri
	}
	return uri.File(path)
}

// locate gives some places in a ruleset's files as the editor can open them.
func (w *workspace) locate(r *ruleset, places ...lang.Range) (locations []protocol.Location, err error) {
	copies := map[string]string{}
	for _, at := range places {
		path := at.File
		if isBuiltin(path) && copies[at.File] == "" {
			copies[at.File], err = w.games.copyOf(at.File, r.Files()[at.File])
		}
		if err != nil {
			return nil, err
		}
		if isBuiltin(path) {
			path = copies[at.File]
		}
		locations = append(locations, protocol.Location{URI: w.uriOf(path), Range: w.textOf(r, at.File).rangeOf(at)})
	}
	return locations, nil
}

// addEdits adds to a WorkspaceEdit whatever it does not have yet.
func (w *workspace) addEdits(all *protocol.WorkspaceEdit, r *ruleset, edits ...lang.Edit) {
	if all.Changes == nil {
		all.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, edit := range edits {
		address := w.uriOf(filepath.Clean(edit.At.File))
		change := protocol.TextEdit{Range: w.textOf(r, edit.At.File).rangeOf(edit.At), NewText: edit.Text}
		if !slices.Contains(all.Changes[address], change) {
			all.Changes[address] = append(all.Changes[address], change)
		}
	}
}

// A gameFolder holds read-only copies of the built-in games' files, which is how every editor can show one. Each is
// under a hash of its text, so that two releases can share the folder.
type gameFolder string

// copyOf gives the path of a file's copy, which it makes if there is none.
func (g gameFolder) copyOf(file, text string) (string, error) {
	hash := sha256.Sum256([]byte(text))
	path := filepath.Join(string(g), fmt.Sprintf("%x", hash[:6]), "built-in", filepath.FromSlash(file))
	have, err := os.ReadFile(path)
	if err == nil && string(have) == text {
		return path, nil
	}
	_ = os.Remove(path) // somebody has written over it, or it is not there
	err = os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = disk.Write(path, []byte(text))
	}
	if err == nil {
		err = os.Chmod(path, 0o400)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make a copy of the built-in %s to show: %w", file, err)
	}
	return path, nil
}

// original gives the built-in file that a path is a copy of.
func (g gameFolder) original(path string) (file string, isCopy bool) {
	within, err := filepath.Rel(string(g), path)
	if err != nil || !filepath.IsLocal(within) {
		return "", false
	}
	_, file, isCopy = strings.Cut(filepath.ToSlash(within), "/built-in/")
	return file, isCopy
}
