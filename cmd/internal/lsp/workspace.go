package lsp

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/uri"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
	"github.com/houserule-dev/houserule/lang"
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
