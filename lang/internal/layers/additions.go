package layers

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// additions is what a built-in game has gained since it was released, and how that fared under the house rules.
type additions struct {
	game   string // the name that loads it
	pieces []piece
	// takers gives, for each piece whose name a house rule has taken, the piece that took it.
	takers  map[place]piece
	without map[place]bool
}

// leftOutAt finds the addition that was left out and is the block at an address, or holds it.
func (a additions) leftOutAt(address string) int {
	return slices.IndexFunc(a.pieces, func(p piece) bool {
		return p.what == p.owner && within(address, p.owner) && a.without[placeOf(p.at)]
	})
}

func (a additions) leavesOut(address string) bool { return a.leftOutAt(address) >= 0 }

func (a additions) whyLeftOut(address string) string {
	taker, taken := a.takers[placeOf(a.pieces[a.leftOutAt(address)].at)]
	if taken {
		return taker.at.Position().String() + " takes its name"
	}
	return "it needs something that a house rule replaces or disables"
}

// applyAdditions comes between the base game and the house rules, so that these can change an addition as they
// can any rule.
func (l *loader) applyAdditions() {
	base := l.layers[0].file()
	game := strings.TrimSuffix(filepath.Base(base.Name), ".hcl")
	if !l.Builtins.has(game) {
		return
	}
	l.additions.game = base.Name
	if base.Builtin {
		l.additions.game = game
	}
	roots := l.openAdditions(base, game)
	if roots != nil && (len(l.layers) > 1 || l.Plan.without != nil) {
		l.makeWay(roots)
	}
	for _, root := range roots {
		l.applyBlocks(root)
		for _, head := range root.Children("ruleset") {
			for _, a := range head.Attrs {
				l.set(l.Heads[0], a, head)
			}
		}
	}
}

// openAddition reads a built-in game's addition or, for a copy of the game on disk, the copy that lies beside that.
func (l *loader) openAddition(base *syntax.File, name string) (*syntax.Block, error) {
	if base.Builtin {
		return l.parseBuiltin(l.Builtins.additions(), name)
	}
	root, err := l.parse(filepath.Join(filepath.Dir(base.Name), "additions", name), false)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return root, err
}

func (l *loader) openAdditions(base *syntax.File, game string) (roots []*syntax.Block) {
	names, _ := fs.Glob(l.Builtins.additions(), game+"/*.hcl") // the pattern is sound
	for _, name := range names {
		root, err := l.openAddition(base, name)
		if err != nil {
			l.report.Errorf(l.Heads[0].At, "%v", err)
		}
		if root == nil {
			continue
		}
		root.At.File.Addition = true
		trimmer{l.report}.trim(root, "")
		l.requireHarmless(root)
		roots = append(roots, root)
	}
	return roots
}

// requireHarmless reports what an addition must not do, since no leaving out would save a house rule from it.
func (l *loader) requireHarmless(root *syntax.Block) {
	hooks := root.Children("on", "every")
	for _, o := range root.Children("override") {
		hooks = append(hooks, o.Children("on", "every", "modify")...)
	}
	for _, hook := range hooks {
		if isUnnamed(hook) {
			l.report.Errorf(hook.At, `name this block, as in %s %q "name"; without one it would change the addresses of house rules' own`, hook.Kind, hook.Labels[0])
		}
	}
	for _, head := range root.Children("ruleset") {
		for _, a := range head.Attrs {
			if !isSetting(a) {
				l.report.Errorf(a.At, "an addition cannot give %s; take it out", a.Name)
			}
		}
	}
}

// makeWay takes out of the additions what the plan leaves out, and what has a name that a house rule has taken.
func (l *loader) makeWay(roots []*syntax.Block) {
	released := map[claim]bool{}
	for _, p := range piecesOf(l.layers[0].root, nil) {
		for _, c := range p.claims {
			released[c] = true
		}
	}
	a := &l.additions
	a.takers, a.without = map[place]piece{}, map[place]bool{}
	maps.Copy(a.without, l.Plan.without)
	taken := l.takenNames(released)
	for _, root := range roots {
		a.pieces = append(a.pieces, piecesOf(root, released)...)
	}
	for _, p := range a.pieces {
		for _, c := range p.claims {
			if taker, ok := taken[c]; ok {
				a.takers[placeOf(p.at)], a.without[placeOf(p.at)] = taker, true
			}
		}
	}
	for _, root := range roots {
		prune(root, a.without)
	}
	l.noteLeftOut()
}

// takenNames lists what the house rules claim beyond the released game.
func (l *loader) takenNames(released map[claim]bool) map[claim]piece {
	var pieces []piece
	for _, a := range l.layers[1:] {
		pieces = append(pieces, piecesOf(a.root, released)...)
		for _, testFile := range a.testFiles {
			pieces = append(pieces, piecesOf(testFile, released)...)
		}
	}
	all := slices.Collect(maps.Keys(released))
	for _, p := range pieces {
		all = append(all, p.claims...)
	}
	taken := map[claim]piece{}
	for _, p := range slices.Backward(pieces) {
		inOldTable := released[claim{"table", "", words.Fold(strings.TrimPrefix(p.owner, "table."))}]
		for _, c := range slices.Concat(p.claims, p.claimsByRow(all)) {
			switch {
			case released[c], l.Plan.merged[c]:
			case p.mayMerge && !inOldTable:
			case c.space == paramSpace && !l.countsOnPositions(c.in):
			default:
				taken[c] = p
			}
		}
	}
	return taken
}

// noteLeftOut gives one note for each file that takes names, and one for all that had to go for other reasons.
func (l *loader) noteLeftOut() {
	var last piece
	var others []string
	firstTakers := map[int]syntax.Range{}
	replaced := map[int][]string{}
	for _, p := range l.additions.pieces {
		if !l.additions.without[placeOf(p.at)] || last.at.Holds(p.at) {
			continue
		}
		last = p
		l.LeftOut = append(l.LeftOut, p.what)
		taker, taken := l.additions.takers[placeOf(p.at)]
		if !taken {
			others = append(others, p.what)
			continue
		}
		if p.what == p.owner && strings.HasPrefix(p.owner, "template.") {
			continue // any built-in template may be replaced, and a bestiary would be told so at every start
		}
		layer := taker.at.File.Layer
		if replaced[layer] == nil {
			firstTakers[layer] = taker.at
		}
		replaced[layer] = append(replaced[layer], p.what)
	}
	for _, layer := range slices.Sorted(maps.Keys(replaced)) {
		l.report.Notef(firstLine(firstTakers[layer]), "this file's own are used in place of what %s has gained: %s", l.additions.game, some(replaced[layer]))
	}
	if others != nil {
		l.report.Notef(l.Heads[len(l.Heads)-1].NameAt, "some of what %s has gained does not fit these rules, and is left out: %s", l.additions.game, some(others))
	}
}

func firstLine(at syntax.Range) syntax.Range {
	line, _, _ := strings.Cut(at.Text(), "\n")
	at.To = at.From + len(strings.TrimSuffix(line, " {"))
	return at
}

func some(names []string) string {
	const most = 6
	if len(names) <= most {
		return words.And(names)
	}
	return strings.Join(names[:most-1], ", ") + " and " + words.Count(len(names)-most+1, "other") + ", which houserule rules lists"
}
