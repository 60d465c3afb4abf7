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

const (
	longestChain = 32
	mostLayers   = 200
)

// A layer is one rule file, with its chapters.
type layer struct {
	root     *syntax.Block
	chapters []*chapter
	bases    []*layer
	// lists is set if extends is a list, and combines if that or anything beneath it names several files.
	lists, combines bool
	tested          bool
	testFiles       []*syntax.Block
}

func (a *layer) file() *syntax.File { return a.root.At.File }

// declares reports whether one of the layer's files declares the block at an address, or one around it.
func (a *layer) declares(address string) bool {
	return declares(a.root, address) || slices.ContainsFunc(a.chapters, func(c *chapter) bool { return c.disabledAt == nil && declares(c.root, address) })
}

// openAll fills in l.layers, each after all that it extends. It reports whether loading can go on.
func (l *loader) openAll() (usable bool, err error) {
	var named []*layer
	for _, name := range l.Names {
		opened, err := l.open(name, nil)
		if opened == nil {
			return false, err
		}
		named = append(named, opened)
	}
	for _, a := range l.layers {
		extended := slices.ContainsFunc(named, func(top *layer) bool { return top != a && top.file().Sees(a.file()) })
		if !extended {
			l.Tops = append(l.Tops, a.file().Layer)
		}
		l.combined = l.combined || a.combines || len(l.Tops) > 1
	}
	l.requireOneBase()
	if l.broken {
		l.report.Mute()
	}
	l.chooseTested(named)
	return true, nil
}

// open reads a file and those it extends. trail is the files that led to it.
func (l *loader) open(name string, trail []string) (*layer, error) {
	known, seen := l.opened[name]
	if seen {
		return known, nil
	}
	if len(l.opened) >= mostLayers {
		return nil, fmt.Errorf("this is over the limit of %d rule files; merge some of them", mostLayers)
	}
	l.opened[name] = nil
	path, builtin := rulesets.FileOf(name)
	if !builtin {
		path = name
	}
	root, err := l.parse(path, builtin)
	if root == nil {
		return nil, err
	}
	if isChapter(root) {
		return l.openGameOf(root, trail)
	}
	opened := &layer{root: root}
	l.openChapters(opened)
	l.openBases(opened, append(slices.Clip(trail), filepath.Clean(name)))
	l.opened[name] = l.stack(opened)
	return l.opened[name], nil
}

// openGameOf opens the ruleset that lists a chapter, when the chapter's file was named in its place.
func (l *loader) openGameOf(root *syntax.Block, trail []string) (*layer, error) {
	file := root.At.File
	path := GameOf(file.Name)
	if trail != nil {
		return nil, fmt.Errorf("%s is a chapter; extend its game, %s", file.Name, path)
	}
	game, err := l.open(path, nil)
	if err != nil {
		return nil, fmt.Errorf("%s is a chapter, so it belongs in a folder named after its game: %w", file.Name, err)
	}
	name := strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
	switch {
	case game == nil:
	case slices.ContainsFunc(game.chapters, func(c *chapter) bool { return c.name == name }): // so it has been read again
		l.report.Files = slices.DeleteFunc(l.report.Files, func(f *syntax.File) bool { return f == file })
	default:
		l.report.Errorf(root.Children("chapter")[0].NameAt, "%s does not list this chapter; add %q to its chapters = […]", path, name)
	}
	return game, nil
}

func (l *loader) openBases(a *layer, trail []string) {
	list := extends(a.root)
	a.lists = list != nil && list.Form == syntax.List
	if a.lists && list.Items == nil {
		l.report.Errorf(list.At, `this list is empty; name the house rules to combine, as in extends = ["./a.hcl", "./b.hcl"]`)
		l.broken = true
	}
	for _, from := range list.List() {
		base, err := l.openBase(from, trail)
		if err != nil {
			l.report.Errorf(from.At, "%v", err)
		}
		if base == nil {
			l.broken = true
			continue
		}
		a.bases = append(a.bases, base)
		a.combines = a.combines || base.combines || len(a.bases) > 1
	}
}

func (l *loader) openBase(from *syntax.Value, trail []string) (*layer, error) {
	name := filepath.FromSlash(from.Text())
	switch {
	case from.Form != syntax.Quoted:
		return nil, errors.New(`write the game or file in quotes, as in extends = "./base.hcl"`)
	case len(trail) > longestChain:
		return nil, fmt.Errorf("the chain of extends is over the limit of %d files; merge some of them", longestChain)
	case rulesets.Has(name):
		return l.open(name, trail)
	case !strings.EqualFold(filepath.Ext(name), ".hcl"):
		return nil, fmt.Errorf("there is no built-in game called %s, and a rule file's name ends in .hcl%w", words.Quote(name), amongBuiltins(name))
	case !filepath.IsAbs(name):
		name = filepath.Join(filepath.Dir(from.At.File.Name), name)
	}
	if slices.Contains(trail, filepath.Clean(name)) {
		return nil, fmt.Errorf("%s ends up extending itself; a chain of extends must end at a game that extends nothing", name)
	}
	return l.open(name, trail)
}

// stack puts a layer on top of the others, unless it is there already. One file can be reached by several paths,
// and a campaign's copies are loaded with no disk to ask, so a layer is known by its text and its bases.
func (l *loader) stack(a *layer) *layer {
	file := a.file()
	sameText := func(c, d *chapter) bool { return c.file().Text == d.file().Text }
	for _, other := range l.layers {
		if other.file().Text == file.Text && slices.Equal(other.bases, a.bases) && slices.EqualFunc(other.chapters, a.chapters, sameText) {
			return other
		}
	}
	file.Layer, file.Beneath = len(l.layers), nil
	for _, other := range l.layers {
		if slices.ContainsFunc(a.bases, func(base *layer) bool { return base.file().Sees(other.file()) }) {
			file.Beneath = append(file.Beneath, other.file().Layer)
		}
	}
	for _, c := range a.chapters {
		c.file().Layer, c.file().Beneath = file.Layer, file.Beneath
	}
	l.layers = append(l.layers, a)
	return a
}

func (l *loader) requireOneBase() {
	first := l.layers[0].file()
	for _, other := range l.layers[1:] {
		if extends(other.root) != nil || l.broken {
			continue
		}
		second, at := other.file(), other.root.At
		a, b := first.Name, second.Name
		for _, over := range slices.Backward(l.layers) {
			switch {
			case slices.Contains(over.bases, other):
				b, at = over.file().Name+" rests on "+second.Name, extends(over.root).At
			case slices.Contains(over.bases, l.layers[0]):
				a = over.file().Name + " rests on " + first.Name
			}
		}
		l.report.Errorf(at, "these are two different base games: %s, and %s; house rules combine only over one game, so leave one out or change what it extends", a, b)
		l.broken = true
	}
}

func extends(root *syntax.Block) *syntax.Value { return headSetting(root, "extends") }

// headSetting finds a setting of a file's ruleset block, even through a slip in the spelling, which is reported later
// on its own.
func headSetting(root *syntax.Block, name string) *syntax.Value {
	like := func(word, right string) bool { _, ok := words.Misspelt(word, []string{right}); return ok }
	for _, b := range root.Blocks {
		if !like(b.Kind, "ruleset") {
			continue
		}
		if i := slices.IndexFunc(b.Attrs, func(a *syntax.Attr) bool { return like(a.Name, name) }); i >= 0 {
			return b.Attrs[i].Value
		}
		break
	}
	return nil
}

// Parsed keeps the built-in games' files from one load to the next, since parsing is most of a load.
type Parsed map[string]*syntax.Block

// amongBuiltins is the hint for a name that is no file's. An editor offers the shelf too, but a message names it only to
// someone who seems to want it.
func amongBuiltins(typed string) *words.Hint {
	hint := words.Among(typed, rulesets.Names())
	if strings.Contains(typed, ":") {
		hint = words.Among(typed, rulesets.Shelf())
	}
	hint.Known = append(rulesets.Names(), rulesets.Shelf()...)
	return hint
}

// parse reads one file. It gives neither a tree nor an error for one that is not text, which is reported.
func (l *loader) parse(name string, builtin bool) (*syntax.Block, error) {
	if builtin {
		return l.parseBuiltin(filepath.ToSlash(name))
	}
	data, err := l.Read(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = fmt.Errorf("there is no built-in game or file called %s%w", words.Quote(name), amongBuiltins(name))
	}
	if err != nil {
		return nil, err
	}
	l.Files[name] = data
	file := syntax.Read(name, data, l.report)
	if file == nil {
		return nil, nil
	}
	return syntax.Parse(file, l.report), nil
}

// parseBuiltin is parse for a file that comes with the program, which may be parsed already.
func (l *loader) parseBuiltin(name string) (root *syntax.Block, err error) {
	data, isCopy := l.Copies[name]
	if !isCopy {
		data, err = fs.ReadFile(rulesets.Files(), name)
	}
	if err != nil {
		return nil, err
	}
	l.Builtins[name] = data
	// A file knows its layer, which for a house rule on the shelf differs from load to load.
	isKept := l.Parsed != nil && !isCopy && slices.Contains(rulesets.Names(), rulesets.NameOf(name))
	if root = l.Parsed[name]; isKept && root != nil {
		l.report.Files = append(l.report.Files, root.At.File)
		return root.Clone(), nil
	}
	file := syntax.Read(name, data, l.report)
	if file == nil {
		return nil, nil
	}
	file.Builtin, file.IsSound = true, !isCopy
	root = syntax.Parse(file, l.report)
	if isKept {
		l.Parsed[name] = root.Clone()
	}
	return root, nil
}
