// Package layers owns how rule files combine. It follows extends, checks that each block has a known shape, gives
// every block its address, applies override, disable and options, and finds where layers disagree. The result is one
// tree, in which a ruleset's chapters stand as if they were written in it.
package layers

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
)

// A Game is the effective tree of a ruleset.
type Game struct {
	Root *syntax.Block
	// Steps has the rules and lets of each action, with the during blocks that join it, in order.
	Steps map[*syntax.Block][]*syntax.Block
	// Heads holds the ruleset block of each layer, the base game first.
	Heads []*syntax.Block
	// Tops lists the layers that nothing extends: one, unless several were given to Load.
	Tops     []int
	Disabled []*syntax.Block
	// Waived holds the tests and invariants that a combination sets aside.
	Waived []*syntax.Block
	// Contested is set if layers' test files give one name to different templates; see Source.TestsOf.
	Contested bool
	// Files holds what was read from outside the program, by path, and Builtins the rest.
	Files, Builtins map[string][]byte

	chapters []*chapter
	// edits lists all that house rules do.
	edits []edit
}

// A Source is what to load.
type Source struct {
	// Names is the built-in games and files to combine, in order.
	Names []string
	Read  func(path string) ([]byte, error)
	// Copies holds built-in files to read in place of the program's own.
	Copies map[string][]byte
	// Parsed may be nil.
	Parsed Parsed
	Tests  bool
	// TestsOf is the layer whose test file's templates win over any others.
	TestsOf int
	// Without names chapters to leave out, beside those that house rules disable.
	Without []string
	// Typing is the line at which names are being completed. A block around it is checked even if its name is taken.
	Typing model.Position
}

type loader struct {
	Game
	Source
	report *syntax.Report

	layers []*layer
	opened map[string]*layer // by name; nil for a file that could not be used
	broken bool              // a layer is missing, so other errors may only follow from that

	// file is the one being applied.
	file    *syntax.File
	index   map[string]entry
	unnamed map[string][]*syntax.Block // by the address of the first
	// removed holds what is disabled or replaced. It stays in the tree until the end, since a layer that does not
	// extend the remover still counts on it.
	removed map[*syntax.Block]syntax.Range
	joiners []joiner
	// combined is set if some layers do not extend one another. Only then can they disagree.
	combined bool
	disputes []dispute
}

// Load reads built-in games or files, and all that they extend. It returns an error only if one of those named
// cannot be opened, and a nil Game if it or its tests are not text. A missing base or a disagreement mutes the report.
func Load(source Source, report *syntax.Report) (*Game, error) {
	l := &loader{
		Source: source, report: report, opened: map[string]*layer{},
		index: map[string]entry{}, unnamed: map[string][]*syntax.Block{}, removed: map[*syntax.Block]syntax.Range{},
	}
	l.Root, l.Files, l.Builtins = &syntax.Block{}, map[string][]byte{}, map[string][]byte{}
	usable, err := l.openAll()
	if !usable {
		return nil, err
	}
	for _, layer := range l.layers {
		l.prepare(layer)
	}
	l.chooseChapters()
	usable = l.openTestFiles()
	if !usable {
		return nil, nil
	}
	for _, layer := range l.layers {
		l.apply(layer)
	}
	l.dropUnjoined()
	l.sweep()
	l.listSteps()
	l.dropTakenNames()
	l.reportDisputes()
	l.adoptTestFiles()
	l.waive()
	return &l.Game, nil
}

// prepare checks the shape of a file's blocks, and finds its ruleset block.
func (l *loader) prepare(layer *layer) {
	root := layer.root
	trimmer{l.report}.trim(root, "")
	heads := root.Children("ruleset")
	if heads == nil {
		l.report.Errorf(root.At, `this file has no ruleset block; start it with ruleset "name" {}, with extends = "…" inside for house rules`)
		heads = []*syntax.Block{{Kind: "ruleset", At: root.At, NameAt: root.At}}
	}
	for _, extra := range heads[1:] {
		l.report.Errorf(extra.At, "a file holds one ruleset block, and there is one at %s; merge the two", heads[0].At.Position())
	}
	l.Heads = append(l.Heads, heads[0])
	for _, stray := range root.Children("chapter") {
		l.report.Errorf(stray.At, "a chapter is a file of its own, in a folder named after this one; move it there, and list it in chapters = […]")
	}
	dropHeads(root)
	for _, c := range layer.chapters {
		l.prepareChapter(c)
	}
	l.chapters = append(l.chapters, layer.chapters...)
}

// dropHeads leaves a file with only its declarations and overrides.
func dropHeads(root *syntax.Block) {
	root.Blocks = slices.DeleteFunc(root.Blocks, func(b *syntax.Block) bool { return b.Kind == "ruleset" || b.Kind == "chapter" })
}

func (l *loader) apply(layer *layer) {
	l.file = layer.file()
	head := l.Heads[l.file.Layer]
	// What the layer declares again is disabled first, to make way. The rest waits, so that it can be an anchor.
	var waiting []*syntax.Value
	for _, address := range head.Get("disable").List() {
		_, isBeneath := l.lookUp(address.Text())
		switch {
		case strings.HasPrefix(address.Text(), "chapter."): // see chooseChapters
		case isBeneath && layer.declares(address.Text()):
			l.disable(address)
		default:
			waiting = append(waiting, address)
		}
	}
	l.applyBlocks(layer.root)
	l.applyChapters(layer)
	l.file = layer.file()
	l.recordSettings(head)
	if options := head.Get("options"); options != nil {
		l.setOptions(options)
	}
	for _, address := range waiting {
		l.disable(address)
	}
}

func (l *loader) applyBlocks(root *syntax.Block) {
	l.file = root.At.File
	// A house rule may well change what a test of the game beneath it expects.
	tested := l.layers[l.file.Layer].tested
	declarations := slices.DeleteFunc(slices.Clone(root.Blocks), func(b *syntax.Block) bool {
		return b.Kind == "override" || b.Kind == "test" && !tested
	})
	l.adopt(l.Root, declarations)
	l.joinActions()
	for _, o := range root.Children("override") {
		l.override(o)
	}
}
