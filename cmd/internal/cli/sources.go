package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

// sources is the built-in games and rule files that make up one ruleset, in the order in which they apply.
type sources []string

func (s sources) String() string { return strings.Join(s, " + ") }

func (s sources) loadBy(loader lang.Loader) (*lang.Ruleset, error) {
	loader.With = s[1:]
	return loader.Load(s[0])
}

// orDefault is for a command that needs no rules named.
func (s sources) orDefault() sources {
	if s.String() == "" {
		return sources{defaultRules}
	}
	return s
}

// load reads a ruleset, and prints its notes.
func (c console) load(from sources) (*lang.Ruleset, error) {
	rules, err := from.loadBy(lang.Loader{})
	if err != nil {
		return nil, err
	}
	c.printNotes(rules)
	return rules, nil
}

func (c console) printNotes(rules *lang.Ruleset) {
	for _, note := range rules.Notes() {
		c.err.Println(note.String())
	}
}

// sameSource reports whether two names are of one built-in game, or lead to one file.
func sameSource(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return a == b || first != nil && second != nil && os.SameFile(first, second)
}

// findFiles expands folders into the .hcl files in and below them, but for hidden folders. The names of any games
// are left as they are, even if a folder has one.
func findFiles(paths []string, games ...string) (files []string, err error) {
	for _, path := range paths {
		if slices.Contains(games, path) || !isFolder(path) {
			files = append(files, path)
			continue
		}
		before := len(files)
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return words.CannotOpen(filepath.Join(path, name), err)
			case name != "." && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
				return fs.SkipDir
			case watch.IsHCL(name) && !entry.IsDir():
				files = append(files, filepath.Join(path, name))
			}
			return nil
		})
		if err != nil {
			return nil, err
		} else if len(files) == before {
			return nil, fmt.Errorf("there is no .hcl file in %s", path)
		}
	}
	return files, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
