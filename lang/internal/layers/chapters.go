package layers

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A chapter is a file that belongs to the layer of the ruleset that lists it, and that can be left out whole.
type chapter struct {
	name       string
	root, head *syntax.Block
	needs      []*chapter
	// disabledAt is the entry of disable that leaves it out, or that leaves out one that it needs.
	disabledAt *syntax.Range
}

func (c *chapter) file() *syntax.File { return c.root.At.File }

// leftOut words why a disabled chapter is not in the game.
func (c *chapter) leftOut() string {
	return fmt.Sprintf("the chapter %s, which %s leaves out", c.name, c.disabledAt.Position())
}

// names lists what other files can refer to: the chapter's blocks and rows, and the params that it adds to others.
func (c *chapter) names() (names []string) {
	for _, b := range c.root.Blocks {
		names = append(names, rowNames(b)...)
		if b.Kind != "override" {
			names = append(names, b.Name)
			continue
		}
		for _, param := range b.Children("param", "column") {
			names = append(names, param.Labels...)
		}
	}
	return names
}

func rowNames(table *syntax.Block) (names []string) {
	for _, row := range table.Get("rows").Map() {
		names = append(names, row.Name)
	}
	return names
}

// GameOf gives the rule file in whose folder a chapter lies: that of games/duel/feats.hcl is games/duel.hcl.
func GameOf(chapterFile string) string {
	folder := filepath.Dir(chapterFile)
	if name := filepath.Base(folder); name == "." || name == ".." {
		whole, _ := filepath.Abs(folder) // without a working folder, the game is reported as missing
		folder = filepath.Join(folder, "..", filepath.Base(whole))
	}
	return folder + ".hcl"
}

func isChapter(root *syntax.Block) bool {
	return root.Children("chapter") != nil && root.Children("ruleset") == nil
}

// openChapters reads the files that a layer lists in chapters.
func (l *loader) openChapters(a *layer) {
	game := a.file()
	for _, listed := range headSetting(a.root, "chapters").List() {
		name := listed.Text()
		if listed.Form != syntax.Quoted || !syntax.IsName(name) || strings.HasSuffix(name, "_test") {
			l.report.Errorf(listed.At, `a chapter is listed by its name, in quotes and without .hcl, as in chapters = ["spells"]`)
			l.broken = true
			continue
		}
		if slices.ContainsFunc(a.chapters, func(c *chapter) bool { return c.name == name }) {
			l.report.Errorf(listed.At, "%s is listed twice; keep one of the two", name)
			continue
		}
		path := filepath.Join(strings.TrimSuffix(game.Name, filepath.Ext(game.Name)), name+".hcl")
		root, err := l.parse(path, game.Builtin)
		if err != nil {
			l.report.Errorf(listed.At, "%v", err)
		}
		if root == nil {
			l.broken = true
			continue
		}
		root.At.File.Chapter = name
		a.chapters = append(a.chapters, &chapter{name: name, root: root})
	}
}

// prepareChapter checks the shape of a chapter's blocks, and finds its chapter block.
func (l *loader) prepareChapter(c *chapter) {
	trimmer{l.report}.trim(c.root, "")
	for _, b := range c.root.Children("ruleset", "chapter") {
		switch {
		case b.Kind == "ruleset":
			l.report.Errorf(b.At, "a chapter has no ruleset block; it starts with chapter %q { … }, which can give the game's settings too", c.name)
		case c.head != nil:
			l.report.Errorf(b.At, "a file holds one chapter block, and there is one at %s; merge the two", c.head.At.Position())
		case b.Name != c.name:
			l.report.Errorf(b.NameAt, "a chapter has the name of its file; %s", &words.Hint{Text: "write " + c.name, Typed: b.Name, Likely: []string{c.name}})
			b.Name, c.head = c.name, b
		default:
			c.head = b
		}
	}
	if c.head == nil {
		if c.root.Children("ruleset") == nil {
			l.report.Errorf(c.root.At, "this file has no chapter block; start it with chapter %q {}", c.name)
		}
		c.head = &syntax.Block{Kind: "chapter", Name: c.name, Labels: []string{c.name}, At: c.root.At, NameAt: c.root.At, Whole: c.root.At}
		c.head.Written = c.head
	}
	c.head.Address = "chapter." + c.name
	dropHeads(c.root)
}

// chapterNamed finds the chapter that a name means where it is written, or else reports that there is none.
func (l *loader) chapterNamed(name string, at syntax.Range) *chapter {
	var names []string
	for _, c := range l.chapters {
		switch {
		case !at.File.Sees(c.file()):
		case c.name == name:
			return c
		default:
			names = append(names, c.name)
		}
	}
	l.report.Unknown(at, "chapter", name, names)
	return nil
}

// chooseChapters settles which chapters are left out. It comes before any is applied, so that one left out leaves
// no trace in the blocks that it would have changed.
func (l *loader) chooseChapters() {
	for _, c := range l.chapters {
		for _, name := range c.head.Get("needs").List() {
			needed := l.chapterNamed(name.Text(), name.At)
			if needed != nil {
				c.needs = append(c.needs, needed)
			}
		}
	}
	for _, head := range l.Heads {
		for _, address := range head.Get("disable").List() {
			name, isChapter := strings.CutPrefix(address.Text(), "chapter.")
			if !isChapter {
				continue
			}
			c := l.chapterNamed(name, address.At)
			if c != nil && !l.isKeptAbove(address) {
				l.leaveOut(c, address.At)
			}
		}
	}
	for _, c := range l.chapters {
		if slices.Contains(l.Without, c.name) {
			l.leaveOut(c, l.Heads[0].NameAt)
		}
	}
}

// isKeptAbove reports whether a file that combines house rules overrides the chapter that one of them disables.
func (l *loader) isKeptAbove(disabled *syntax.Value) bool {
	return slices.ContainsFunc(l.layers, func(a *layer) bool {
		return a.combines && a.file().Extends(disabled.At.File) &&
			slices.ContainsFunc(a.root.Children("override"), func(o *syntax.Block) bool { return o.Name == disabled.Text() })
	})
}

// leaveOut leaves out a chapter, and those that need it.
func (l *loader) leaveOut(c *chapter, by syntax.Range) {
	if c.disabledAt != nil {
		return
	}
	c.disabledAt = &by
	l.removed[c.head] = by
	l.edits = append(l.edits, edit{kind: disables, block: c.head, at: by})
	l.Disabled = append(l.Disabled, c.head)
	for _, other := range l.chapters {
		if slices.Contains(other.needs, c) {
			l.leaveOut(other, by)
		}
	}
}

// withNeeds lists some chapters and all that they need, each after those that it needs.
func withNeeds(chapters ...*chapter) (ordered []*chapter) {
	visited := map[*chapter]bool{}
	var visit func(c *chapter)
	visit = func(c *chapter) {
		if visited[c] {
			return
		}
		visited[c] = true
		for _, needed := range c.needs {
			visit(needed)
		}
		ordered = append(ordered, c)
	}
	for _, c := range chapters {
		visit(c)
	}
	return ordered
}

func (l *loader) applyChapters(a *layer) {
	head := l.Heads[a.file().Layer]
	for _, c := range withNeeds(a.chapters...) {
		if c.disabledAt != nil || !slices.Contains(a.chapters, c) {
			continue
		}
		l.file = c.file()
		l.adopt(l.Root, []*syntax.Block{c.head})
		l.applyBlocks(c.root)
		for _, setting := range c.head.Attrs {
			if isSetting(setting) {
				l.set(head, setting, c.head)
			}
		}
	}
}

// leftOutWith finds the disabled chapter that declares the block at an address, or one around it.
func (g *Game) leftOutWith(address string) *chapter {
	for _, c := range g.chapters {
		if c.disabledAt != nil && (address == c.head.Address || declares(c.root, address)) {
			return c
		}
	}
	return nil
}

// leftOutWithName finds the disabled chapter that declares something of a name.
func (g *Game) leftOutWithName(name string) *chapter {
	for _, c := range g.chapters {
		if c.disabledAt != nil && slices.Contains(c.names(), name) {
			return c
		}
	}
	return nil
}

func (g *Game) chapterAt(head *syntax.Block) *chapter {
	return g.chapters[slices.IndexFunc(g.chapters, func(c *chapter) bool { return c.head == head })]
}

// Took reports whether a name was taken out of the game by a layer that a file knows nothing of.
func (g *Game) Took(name string, from *syntax.File) bool {
	if c := g.leftOutWithName(name); c != nil {
		return !from.Sees(c.disabledAt.File)
	}
	return slices.ContainsFunc(g.Disabled, func(b *syntax.Block) bool { return b.Name == name && b.Kind != "chapter" && !from.Sees(b.Changed.File) })
}

// HasOwnChapters reports whether a layer that nothing extends has chapters.
func (g *Game) HasOwnChapters() bool {
	return slices.ContainsFunc(g.chapters, func(c *chapter) bool { return slices.Contains(g.Tops, c.file().Layer) })
}

// Lacks reports whether a file would have to list another's chapter in needs to count on it. A house rule can count
// on all of the game beneath it, and a test on all that is there.
func (g *Game) Lacks(user, declarer *syntax.File) bool {
	if declarer.Chapter == "" || user == declarer || user.Layer != declarer.Layer || user.Tests {
		return false
	}
	i := slices.IndexFunc(g.chapters, func(c *chapter) bool { return c.file() == user })
	return i < 0 || !slices.ContainsFunc(withNeeds(g.chapters[i]), func(c *chapter) bool { return c.file() == declarer })
}
