package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/watch"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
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
	if len(s) == 0 || len(s) == 1 && s[0] == "" {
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

// asExtendedBy spells a built-in game or a path as a file's extends needs it: a path starts from that file's folder.
func asExtendedBy(file, source string) string {
	if rulesets.Has(source) {
		return source
	}
	path := absolute(source)
	relative, err := filepath.Rel(absolute(filepath.Dir(file)), path)
	if err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

func absolute(path string) string {
	full, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return full
}

func sameSource(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return a == b || first != nil && second != nil && os.SameFile(first, second)
}

// targets is the rulesets that check and test go through.
type targets struct {
	Combined sources  `name:"rules" sep:"none" placeholder:"R" help:"A house rule to combine with others. Repeat it for each."`
	Each     []string `arg:"" optional:"" sep:"none" name:"R" help:"Built-in games, rule files, or folders of them, each taken by itself."`
	Watch    bool     `help:"Do it again whenever one of the files changes, until Ctrl-C."`
}

func (t targets) list() (all []sources, err error) {
	names, err := findRulesets(t.Each)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		all = append(all, sources{name})
	}
	if t.Combined != nil {
		all = append(all, t.Combined)
	}
	if all == nil {
		return nil, errors.New("name a built-in game, a rule file or a folder, or combine some with --rules A --rules B")
	}
	return all, nil
}

// findRulesets is findFiles with built-in names allowed, and a chapter or a file of tests standing for its ruleset.
func findRulesets(args []string) (names []string, err error) {
	for _, arg := range args {
		files := []string{arg}
		if !rulesets.Has(arg) {
			files, err = findFiles(files)
			if err != nil {
				return nil, err
			}
		}
		for _, name := range files {
			name = lang.RulesetOf(name, disk.Read)
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}

// findFiles expands folders into the .hcl files in and below them, but for hidden folders.
func findFiles(paths []string) (files []string, err error) {
	for _, path := range paths {
		if !isFolder(path) {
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
