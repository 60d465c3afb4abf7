// Package layers owns how rule files combine: it follows extends, checks that each block has a known shape,
// gives every block its address, and applies override, disable and options. The result is one tree.
package layers

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

const longestChain = 32

// A Game is the effective tree of a ruleset.
type Game struct {
	Root *syntax.Block
	// Heads holds the ruleset block of each layer, the base game first.
	Heads    []*syntax.Block
	Disabled []*syntax.Block
	// Changes lists where each block, option setting and disabling of a house rule is written.
	Changes []syntax.Range
	// Files holds what was read from outside the program, by path.
	Files map[string][]byte
}

// A Source is what to load.
type Source struct {
	Name  string
	Read  func(path string) ([]byte, error)
	Tests bool
	// Omit, if it is one of a Game's Changes, is left out.
	Omit syntax.Range
}

type loader struct {
	Game
	Source
	report *syntax.Report
	index  map[string]entry
	copies map[string]int
}

// Load reads a built-in game or a file, and all that it extends. It returns an error only if the first file
// cannot be opened, and a nil Game if it or its tests are not text. A base that is missing mutes the report.
func Load(source Source, report *syntax.Report) (*Game, error) {
	l := &loader{Source: source, report: report, index: map[string]entry{}, copies: map[string]int{}}
	l.Root, l.Files = &syntax.Block{}, map[string][]byte{}
	chain, err := l.chain(source.Name)
	if chain == nil {
		return nil, err
	}
	for layer, root := range chain {
		root.At.File.Layer = layer
		l.apply(root)
	}
	if source.Tests && !l.tests(chain[len(chain)-1].At.File) {
		return nil, nil
	}
	return &l.Game, nil
}

// chain parses a file and those it extends, and lists them with the base game first.
func (l *loader) chain(name string) (chain []*syntax.Block, err error) {
	var from *syntax.Value
	for {
		root, err := l.parse(name, rulesets.Has(name))
		switch {
		case err != nil && from == nil:
			return nil, err
		case err != nil:
			l.report.Errorf(from.At, "%v", err)
		}
		if root == nil {
			l.report.Mute()
			return chain, nil
		}
		chain = slices.Insert(chain, 0, root)
		if from = extends(root); from == nil {
			return chain, nil
		}
		if name, err = base(from, chain); err != nil {
			l.report.Errorf(from.At, "%v", err)
			l.report.Mute()
			return chain, nil
		}
	}
}

// extends finds what a file extends, even through a slip in the spelling, which is reported later on its own.
func extends(root *syntax.Block) *syntax.Value {
	like := func(word, right string) bool { _, ok := words.Misspelt(word, []string{right}); return ok }
	for _, b := range root.Blocks {
		if !like(b.Kind, "ruleset") {
			continue
		}
		if i := slices.IndexFunc(b.Attrs, func(a *syntax.Attr) bool { return like(a.Name, "extends") }); i >= 0 {
			return b.Attrs[i].Value
		}
		break
	}
	return nil
}

// omits reports whether to leave out a change.
func (l *loader) omits(at syntax.Range) bool {
	if at.File.Layer > 0 {
		l.Changes = append(l.Changes, at)
	}
	return at.Same(l.Omit)
}

func base(extends *syntax.Value, chain []*syntax.Block) (string, error) {
	name := filepath.FromSlash(extends.Text())
	switch {
	case extends.Form != syntax.Quoted:
		return "", errors.New(`write the game or file in quotes, as in extends = "./base.hcl"`)
	case len(chain) > longestChain:
		return "", fmt.Errorf("the chain of extends is over the limit of %d files; merge some of them", longestChain)
	case rulesets.Has(name):
		return name, nil
	case !strings.EqualFold(filepath.Ext(name), ".hcl"):
		return "", fmt.Errorf("there is no built-in game called %s, and a rule file's name ends in .hcl%s", words.Quote(name), words.Suggest(name, rulesets.Names()))
	case !filepath.IsAbs(name):
		name = filepath.Join(filepath.Dir(chain[0].At.File.Name), name)
	}
	if slices.ContainsFunc(chain, func(b *syntax.Block) bool { return !b.At.File.Builtin && filepath.Clean(b.At.File.Name) == name }) {
		return "", fmt.Errorf("%s ends up extending itself; a chain of extends must end at a game that extends nothing", name)
	}
	return name, nil
}

func (l *loader) parse(name string, builtin bool) (root *syntax.Block, err error) {
	var data []byte
	if builtin {
		name += ".hcl"
		data, err = fs.ReadFile(rulesets.Files(), name)
	} else if data, err = l.Read(name); err == nil {
		l.Files[name] = data
	} else if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = fmt.Errorf("there is no built-in game or file called %s%s", words.Quote(name), words.Suggest(name, rulesets.Names()))
	}
	if err != nil {
		return nil, err
	}
	file := syntax.Read(name, data, l.report)
	if file == nil {
		return nil, nil
	}
	file.Builtin = builtin
	return syntax.Parse(file, l.report), nil
}

func (l *loader) apply(root *syntax.Block) {
	l.trim(root, "")
	heads := root.Children("ruleset")
	if heads == nil {
		l.report.Errorf(root.At, `this file has no ruleset block; start it with ruleset "name" {}, with extends = "…" inside for house rules`)
		heads = []*syntax.Block{{Kind: "ruleset", At: root.At, NameAt: root.At}}
	}
	for _, extra := range heads[1:] {
		l.report.Errorf(extra.At, "a file holds one ruleset block, and there is one at %s; merge the two", heads[0].At.Position())
	}
	l.Heads = append(l.Heads, heads[0])
	// A house rule may well change what a test of the game beneath it expects.
	l.Root.Blocks = slices.DeleteFunc(l.Root.Blocks, func(b *syntax.Block) bool {
		if b.Kind == "test" {
			l.forget(b)
		}
		return b.Kind == "test"
	})
	root.Blocks = slices.DeleteFunc(root.Blocks, func(b *syntax.Block) bool { return b.Kind != "ruleset" && b.Kind != "test" && l.omits(b.NameAt) })
	overrides := root.Children("override")
	l.adopt(l.Root, slices.DeleteFunc(root.Blocks, func(b *syntax.Block) bool { return b.Kind == "ruleset" || b.Kind == "override" }))
	for _, o := range overrides {
		l.override(o)
	}
	if options := heads[0].Get("options"); options != nil {
		l.setOptions(options)
	}
	if list := heads[0].Get("disable"); list != nil {
		l.disable(list)
	}
}

// tests adds NAME_test.hcl, if there is one beside a file. It reports whether loading can go on.
func (l *loader) tests(beside *syntax.File) bool {
	name := strings.TrimSuffix(beside.Name, filepath.Ext(beside.Name)) + "_test"
	if !beside.Builtin {
		name += ".hcl"
	}
	root, err := l.parse(name, beside.Builtin)
	if errors.Is(err, fs.ErrNotExist) {
		return true
	} else if err != nil {
		l.report.Errorf(syntax.Range{File: beside}, "%v", err)
	}
	if root == nil {
		return false
	}
	root.At.File.Layer = beside.Layer
	l.trim(root, "")
	l.adopt(l.Root, slices.DeleteFunc(root.Blocks, func(b *syntax.Block) bool {
		allowed := b.Kind == "test" || b.Kind == "invariant" || b.Kind == "template"
		if !allowed {
			l.report.Errorf(b.At, "a test file holds only test, invariant and template blocks; move this to %s", beside.Name)
		}
		return !allowed
	}))
	return true
}
