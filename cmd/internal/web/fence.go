package web

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

// A Fence keeps a browser's commands to the table's Folder. It stands open until Close, so that the command line can
// name files anywhere.
type Fence struct {
	Folder string
	closed bool
	// named is the rule files that the server started with, which may be read again wherever they are.
	named []string
}

// Options are those of a table inside the fence.
func (f *Fence) Options() runtime.Options {
	return runtime.Options{Seed: rand.Uint64(), Folder: f.Folder, Fence: f} //nolint:gosec // for dice
}

// Close shuts out every file but those in the folder, and those of the rules.
func (f *Fence) Close(rules *lang.Ruleset) {
	_, loader := rules.Source()
	for path := range loader.Files {
		f.named = append(f.named, absolute(path))
	}
	f.closed = true
}

// Allow implements runtime.Fence.
func (f *Fence) Allow(path string) error {
	if !f.closed || slices.Contains(f.named, absolute(path)) && !stepsBack(path) {
		return nil
	}
	outside := fmt.Errorf("%s is outside the table's folder, which is all that a browser may use; copy it into %s", words.Line(words.Clip(path, 300)), absolute(f.Folder))
	within, err := filepath.Rel(absolute(f.Folder), absolute(path))
	if err != nil || !filepath.IsLocal(within) || stepsBack(path) {
		return outside
	}
	root, err := os.OpenRoot(f.Folder)
	if err != nil {
		return words.CannotOpen(f.Folder, err)
	}
	defer root.Close()
	// A root follows symbolic links, even to files that are yet to be made, and fails if one leads out.
	_, err = root.Stat(within)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return outside
	}
	return nil
}

// stepsBack reports whether a path has a .. after a name. If that name is a link, the path leads elsewhere than it seems to.
func stepsBack(path string) bool {
	parts := strings.Split(filepath.ToSlash(path), "/")
	first := slices.IndexFunc(parts, func(part string) bool { return part != ".." && part != "." })
	return first >= 0 && slices.Contains(parts[first:], "..")
}

// list names the files in the folder that have an ending.
func (f *Fence) list(ending string) (names []string) {
	entries, _ := os.ReadDir(f.Folder) // with no folder there is nothing to offer
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ending && f.Allow(filepath.Join(f.Folder, entry.Name())) == nil {
			names = append(names, entry.Name())
		}
	}
	return names
}

// path finds a file directly in the folder.
func (f *Fence) path(name string) (string, error) {
	if name == "" || name != filepath.Base(name) || strings.ContainsAny(name, `"\`) || words.Line(name) != name {
		return "", fmt.Errorf("%s cannot be the name of a file here; leave out slashes and quotes", words.Quote(name))
	}
	path := filepath.Join(f.Folder, name)
	return path, f.Allow(path)
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only if the working folder is gone, and then nothing is found
	return full
}

// load reads a built-in game, or a rule file in the folder.
func (f *Fence) load(source string) (*lang.Ruleset, error) {
	if !rulesets.Has(source) {
		source = filepath.Join(f.Folder, source)
	}
	return lang.Loader{Allow: f.Allow}.Load(source)
}

func isSheet(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx"}, strings.ToLower(filepath.Ext(name)))
}

// freeName gives a file's name a number if the folder has one of that name.
func (f *Fence) freeName(wanted string) (string, error) { return f.nameFor(wanted, nil) }

// nameFor is freeName, but takes a file that holds just some data as it is.
func (f *Fence) nameFor(wanted string, data []byte) (string, error) {
	const mostNamesakes = 1000
	name, ending := wanted, filepath.Ext(wanted)
	for number := 2; number < mostNamesakes; number++ {
		path, err := f.path(name)
		if err != nil {
			return "", err
		}
		old, err := disk.Read(path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && data != nil && bytes.Equal(old, data) {
			return name, nil
		}
		name = fmt.Sprintf("%s %d%s", strings.TrimSuffix(wanted, ending), number, ending)
	}
	return "", fmt.Errorf("the table's folder has too many files called %s; use another name", words.Quote(wanted))
}

// keepSheet never replaces a file.
func (f *Fence) keepSheet(wanted string, data []byte) (name string, created bool, err error) {
	if !isSheet(wanted) {
		return "", false, fmt.Errorf("%s is not a sheet that can be read; save it as .csv or .xlsx", words.Quote(wanted))
	}
	name, err = f.nameFor(wanted, data)
	if err != nil {
		return "", false, err
	}
	err = disk.Create(filepath.Join(f.Folder, name), data)
	if errors.Is(err, fs.ErrExist) {
		return name, false, nil
	}
	return name, err == nil, err
}
