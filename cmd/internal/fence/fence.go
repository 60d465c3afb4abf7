// Package fence owns the table's folder, which holds all the files that a browser may use.
package fence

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

// A Fence keeps commands to a Folder once it is Closed. Until then the command line can name files anywhere.
type Fence struct {
	Folder string
	Closed bool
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
		f.named = append(f.named, Absolute(path))
	}
	f.Closed = true
}

// Allow implements runtime.Fence.
func (f *Fence) Allow(path string) error {
	if !f.Closed || slices.Contains(f.named, Absolute(path)) && !stepsBack(path) {
		return nil
	}
	outside := fmt.Errorf("%s is outside the table's folder, which is all that a browser may use; copy it into %s", words.Line(words.Clip(path, 300)), Absolute(f.Folder))
	within, err := filepath.Rel(Absolute(f.Folder), Absolute(path))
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

// Absolute is the form in which paths are compared.
func Absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only if the working folder is gone, and then nothing is found
	return full
}

// Path finds a file directly in the folder. Its name must be one that a command can be given in quotes.
func (f *Fence) Path(name string) (string, error) {
	isPlain := filepath.IsLocal(name) && !strings.ContainsAny(name, `/\"“”`) && words.Line(name) == name
	if !isPlain || name == filepath.Ext(name) {
		return "", fmt.Errorf("%s cannot be the name of a file here; give it a name with no slashes or quotes", words.Quote(name))
	}
	path := filepath.Join(f.Folder, name)
	return path, f.Allow(path)
}

// List names the files in the folder that have an ending.
func (f *Fence) List(ending string) (names []string) {
	entries, _ := os.ReadDir(f.Folder) // with no folder there is nothing to offer
	for _, entry := range entries {
		_, err := f.Path(entry.Name())
		if err == nil && strings.HasSuffix(entry.Name(), ending) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// RuleFiles lists those that are not tests.
func (f *Fence) RuleFiles() []string {
	return slices.DeleteFunc(f.List(".hcl"), func(name string) bool { return strings.HasSuffix(name, "_test.hcl") })
}

// Source gives what loads the rules that go by a name at the table: built-in ones, or a file from the folder.
func (f *Fence) Source(name string) string {
	if rulesets.Has(name) {
		return name
	}
	return filepath.Join(f.Folder, name)
}

// Name is the reverse of Source.
func (f *Fence) Name(source string) string { return NameFrom(f.Folder, source) }

// NameFrom spells a built-in game or a path as a command or a rule file in some folder needs it.
func NameFrom(folder, source string) string {
	if rulesets.Has(source) {
		return source
	}
	relative, err := filepath.Rel(Absolute(folder), Absolute(source))
	if err != nil {
		return Absolute(source)
	}
	return filepath.ToSlash(relative)
}

// FreeName gives a file's name a number if the folder has one of that name, unless that holds just the data given.
func (f *Fence) FreeName(wanted string, data []byte) (string, error) {
	const mostNamesakes = 1000
	name, ending := wanted, filepath.Ext(wanted)
	for number := 2; number < mostNamesakes; number++ {
		path, err := f.Path(name)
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
