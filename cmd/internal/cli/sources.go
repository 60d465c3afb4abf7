package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/lang"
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
