// Package lang turns rule files into one checked, immutable Ruleset, or into Diagnostics that say what to mend.
// An Analysis also tells what each name in them means, even if they have mistakes.
package lang

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/internal/layers"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A Ruleset is a game with its house rules applied. It never changes, and any number of tables can share it.
type Ruleset struct {
	model    *model.Ruleset
	source   string
	loader   Loader // with the files as they were read
	findings Diagnostics
	// contested is set if the tests of different layers need different templates of one name.
	contested bool
}

// Load reads a built-in game or a rule file. If the rules have mistakes, the error is Diagnostics.
func Load(nameOrPath string) (*Ruleset, error) { return Loader{}.Load(nameOrPath) }

// A Loader is Load with settings.
type Loader struct {
	// With lists more house rules to combine with the one that Load is given, as extends = […] would.
	With []string
	// Files, if not nil, holds the rule files by path, and the disk is never read.
	Files map[string][]byte
	// Games holds copies of built-in files, by their paths in rulesets.Files, to read in place of the program's own.
	Games map[string][]byte
	// Allow, if set, is asked before each file is read from the disk. Its error refuses the file.
	Allow func(path string) error
	// Read, if not nil, stands in for the disk: to give an editor's unsaved text, or to learn which files are wanted.
	Read func(path string) ([]byte, error)
	// Cache, if not nil, saves work from one load to the next.
	Cache *Cache
	// Options changes options, with each value as a GM would type it.
	Options map[string]string
	// Tests also reads the NAME_test.hcl beside the ruleset.
	Tests bool
	// Lint also looks for what is legal but surely wrong; see Ruleset.Warnings.
	Lint bool

	testsOf int      // see ForTest
	without []string // see Base
}

// A Cache keeps the built-in games parsed, for a program that loads rules again and again. The zero Cache is ready to
// use. It, and all that was loaded with it, is for one goroutine at a time.
type Cache struct{ parsed layers.Parsed }

func (c *Cache) files() layers.Parsed {
	if c == nil {
		return nil
	}
	if c.parsed == nil {
		c.parsed = layers.Parsed{}
	}
	return c.parsed
}

// Load reads a built-in game or a rule file. If the rules have mistakes, the error is Diagnostics.
func (l Loader) Load(nameOrPath string) (*Ruleset, error) {
	return l.Analyze(nameOrPath).Ruleset()
}

func (l Loader) read(path string) ([]byte, error) {
	if l.Files != nil {
		data, ok := l.Files[path]
		if !ok {
			return nil, words.CannotOpen(path, fs.ErrNotExist)
		}
		return data, nil
	}
	if l.Allow != nil {
		err := l.Allow(path)
		if err != nil {
			return nil, err
		}
	}
	if l.Read != nil {
		return l.Read(path)
	}
	return disk.Read(path)
}

// Name is the label of the ruleset block.
func (r *Ruleset) Name() string { return r.model.Name }

// Title is the name to show to people.
func (r *Ruleset) Title() string { return r.model.Title }

// Warnings lists what loading found that is legal but surely wrong.
func (r *Ruleset) Warnings() Diagnostics { return r.findings.only("warning") }

// Notes lists what is worth knowing about how the rules were read. A note is no fault, and fails no check.
func (r *Ruleset) Notes() Diagnostics { return r.findings.only("note") }

// Source returns what Load was given, and a Loader that loads it again as it was, without the disk and
// whatever a later release does to the built-in games. The rest of a combination is in the Loader's With.
func (r *Ruleset) Source() (nameOrPath string, l Loader) { return r.source, r.loader.clone() }

func (l Loader) clone() Loader {
	options := map[string]string{}
	maps.Copy(options, l.Options)
	l.With, l.Files, l.Games, l.Options = slices.Clone(l.With), maps.Clone(l.Files), maps.Clone(l.Games), options
	return l
}

// ForTest gives the rules to run one of r's tests by. They are r, unless the test files of combined layers give
// one name to different templates: then the test's own layer has its way.
func (r *Ruleset) ForTest(test *model.Test) (*Ruleset, error) {
	if !r.contested {
		return r, nil
	}
	name, loader := r.Source()
	loader.testsOf = test.Layer
	return loader.Load(name)
}

// Base gives the game beneath r's house rules, to compare r with. It lacks the chapters that they leave out, so that
// a house rule's own attack is not taken for a change to the game's.
func (r *Ruleset) Base() (*Ruleset, error) {
	loader := Loader{Files: r.loader.Files, Games: r.loader.Games}
	for _, about := range r.model.Disabled {
		if about.Kind == "chapter" {
			loader.without = append(loader.without, about.Name)
		}
	}
	return loader.Load(r.model.Layers[0].Source)
}

// Model gives the checked declarations, which must not be changed.
func (r *Ruleset) Model() *model.Ruleset { return r.model }
