package layers

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// An entry is a block and the one that holds it, which may be the root.
type entry struct{ block, parent *syntax.Block }

// within reports whether an address is another, or that of something in it.
func within(address, outer string) bool {
	rest, ok := strings.CutPrefix(address, outer)
	return ok && (rest == "" || rest[0] == '.')
}

// addressOf gives the address of a block that is written in the block at another, or at the top if that is "", but
// for any number that it gets.
func addressOf(parent string, b *syntax.Block) string {
	own := cmp.Or(b.Name, b.Labels[len(b.Labels)-1])
	switch {
	case isDuring(b) && !isUnnamed(b):
		return actionOf(b) + "." + b.Labels[1]
	case parent == "":
		return b.Kind + "." + own
	case b.Kind == "rule", b.Kind == "let", b.Kind == "answer":
		return parent + "." + own
	}
	return parent + "." + b.Kind + "." + own
}

// declares reports whether a file declares the block at an address, or one around it, in an override or outside one.
func declares(root *syntax.Block, address string) bool {
	for _, b := range root.Blocks {
		parent := b.Name
		if b.Kind != "override" {
			parent = addressOf("", b)
		}
		if b.Kind != "override" && within(address, parent) {
			return true
		}
		if slices.ContainsFunc(b.Blocks, func(inner *syntax.Block) bool {
			return inner.Labels != nil && within(address, addressOf(parent, inner))
		}) {
			return true
		}
	}
	return false
}

// adopt adds blocks to a parent: each before or after the sibling it names, else last.
func (l *loader) adopt(parent *syntax.Block, blocks []*syntax.Block) {
	for _, b := range blocks {
		if l.report.Full() {
			return
		}
		b.Address = l.newAddress(parent, b)
		isWanted := l.clearAddress(b)
		if !isWanted {
			continue
		}
		l.register(parent, b)
		switch {
		case parent != l.Root && parent.At.File != l.file, isDuring(b):
			l.record(edit{kind: adds, block: b, at: b.NameAt})
		case parent == l.Root, b.Kind == "modify":
			l.record(edit{kind: introduces, block: b, at: b.NameAt})
		}
	}
}

func (l *loader) newAddress(parent, b *syntax.Block) string {
	address := addressOf(parent.Address, b)
	first := l.index[address].block
	switch {
	case isUnnamed(b):
		l.unnamed[address] = append(l.unnamed[address], b)
		return numbered(address, len(l.unnamed[address]))
	case first != nil && isOnlyTested(b) && !l.knows(first):
		return address + " (" + l.file.Name + ")"
	}
	return address
}

func numbered(address string, n int) string {
	if n == 1 {
		return address
	}
	return address + "_" + strconv.Itoa(n)
}

// clearAddress makes way for a new block, and reports whether it is to be added.
func (l *loader) clearAddress(b *syntax.Block) bool {
	first, taken := l.index[b.Address]
	_, removed := l.removed[first.block]
	switch {
	case !taken:
	case removed:
		l.forget(first.block)
	case l.isBeingTyped(b):
		l.discard(first)
	case b.Kind == "template" && first.block.At.File.Layer == 0 && l.file.Layer > 0:
		l.replaceTemplate(first, b)
	case l.file.Extends(first.block.At.File):
		l.reportTaken(b, first.block)
		return false
	case l.file.Sees(first.block.At.File):
		remedy := "rename one of them"
		if l.file.Chapter != "" && l.file != first.block.At.File {
			remedy += `, or to add to that one write override "` + b.Address + `" { … }`
		}
		l.report.Errorf(b.NameAt, "%s is already declared at %s; %s", b.Address, first.block.At.Position(), remedy)
		return false
	case sameBlocks(first.block.Written, b.Written):
		return false
	default:
		earlier := edit{kind: adds, block: first.block, at: first.block.NameAt}
		l.disputes = append(l.disputes, dispute{declaredTwice, earlier, edit{kind: adds, block: b, at: b.NameAt}})
		l.discard(first)
	}
	return true
}

// replaceTemplate takes out a game's template for a house rule's own of that name. No rule can refer to either.
func (l *loader) replaceTemplate(games entry, own *syntax.Block) {
	if changed := games.block.Changed; changed != nil && !l.file.Sees(changed.File) {
		l.report.Errorf(own.NameAt, "this replaces %s, which %s changes; to change this one instead, list this file before that", own.Address, changed.Position())
	}
	l.discard(games)
}

func (l *loader) isBeingTyped(b *syntax.Block) bool {
	file := b.At.File
	if file.Name != l.Typing.File {
		return false
	}
	line := file.Line(l.Typing.Line)
	return b.Whole.From <= line.To && line.From <= b.Whole.To
}

func (l *loader) register(parent, b *syntax.Block) {
	l.index[b.Address] = entry{b, parent}
	children := b.Blocks
	b.Blocks = nil
	l.adopt(b, children)
	l.settle(parent, b)
}

func (l *loader) detach(e entry) {
	e.parent.Blocks = slices.DeleteFunc(e.parent.Blocks, func(b *syntax.Block) bool { return b == e.block })
}

// discard takes a block out of the tree, and frees its address.
func (l *loader) discard(e entry) {
	l.detach(e)
	l.forget(e.block)
}

func (l *loader) forget(b *syntax.Block) {
	if l.index[b.Address].block == b {
		delete(l.index, b.Address)
	}
	for _, child := range b.Blocks {
		l.forget(child)
	}
}

// outwards lists a block and those around it.
func (l *loader) outwards(b *syntax.Block) (blocks []*syntax.Block) {
	for ; b != nil && b != l.Root; b = l.index[b.Address].parent {
		blocks = append(blocks, b)
	}
	return blocks
}

// settle puts a block into its parent. The neighbours of a during, and of a feature's tactic, are not there.
func (l *loader) settle(parent, b *syntax.Block) {
	if isDuring(b) {
		l.queueToJoin(b)
	}
	if isDuring(b) || b.Kind == "tactic" && parent != l.Root {
		parent.Blocks = append(parent.Blocks, b)
	} else {
		l.place(parent, b)
	}
}

func (l *loader) place(parent, b *syntax.Block) {
	at := len(parent.Blocks)
	before, after := b.Get("before"), b.Get("after")
	switch {
	case before != nil && after != nil:
		l.report.Errorf(after.At, "give either before or after, not both")
	case isBesideOwnDo(parent, b):
		at = placeByOwnDo(parent, b)
	case before != nil:
		at = l.sibling(parent, b, before)
	case after != nil:
		// Several blocks after the same one keep the order in which they are written.
		follows := func(other *syntax.Block) bool {
			return l.isGone(other) || other.Get("after") != nil && other.Get("after").Text() == after.Text()
		}
		at = min(l.sibling(parent, b, after)+1, len(parent.Blocks))
		for at < len(parent.Blocks) && follows(parent.Blocks[at]) {
			at++
		}
	}
	parent.Blocks = slices.Insert(parent.Blocks, at, b)
}

// sibling gives the position of the block that an anchor names, or else the end.
func (l *loader) sibling(parent, b *syntax.Block, anchor *syntax.Value) int {
	var names []string
	found, address := len(parent.Blocks), l.meant(anchor.Text())
	for i, other := range parent.Blocks {
		alike := other.Kind == b.Kind || isStep(other) && isStep(b)
		switch {
		case !alike || l.isGone(other) || isDuring(other) && isUnnamed(other) && other.Address != address:
		case other.Name != anchor.Text() && other.Address != address:
			names = append(names, other.Name)
		case l.file.Sees(other.At.File):
			return i
		default:
			found = min(found, i)
		}
	}
	if found == len(parent.Blocks) {
		l.report.Errorf(anchor.At, "there is no %s called %s to stand beside%s", b.Kind, words.Quote(anchor.Text()), words.Among(anchor.Text(), names))
	}
	return found
}

// meant gives the address that the file in hand means by one. Unnamed hooks are numbered as they come, and a file
// counts only those in itself and what it extends.
func (l *loader) meant(written string) (address string) {
	if !l.combined {
		return written
	}
	for part := range strings.SplitSeq(written, ".") {
		address = strings.TrimPrefix(address+"."+part, ".")
		address = l.renumbered(address)
	}
	return address
}

func (l *loader) renumbered(address string) string {
	for _, first := range []string{address, address[:max(0, strings.LastIndexByte(address, '_'))]} {
		seen := slices.DeleteFunc(slices.Clone(l.unnamed[first]), func(b *syntax.Block) bool { return !l.file.Sees(b.At.File) })
		for i, b := range seen {
			if numbered(first, i+1) == address {
				return b.Address
			}
		}
	}
	return address
}

// lookUp finds the block at an address, as far as the file in hand can tell. A file that combines others reaches
// even what they took out, since it has the last word on that.
func (l *loader) lookUp(address string) (e entry, ok bool) {
	e, ok = l.index[l.meant(address)]
	switch {
	case !ok:
		return e, false
	case l.layers[l.file.Layer].combines:
		return e, true
	}
	return e, !slices.ContainsFunc(l.outwards(e.block), l.isGone)
}

func (l *loader) reportMissing(address string, at syntax.Range) {
	i := slices.IndexFunc(l.Disabled, func(b *syntax.Block) bool { return b.Address == address })
	switch {
	case l.report.Full():
	case l.leftOutWith(address) != nil:
		l.report.Errorf(at, "%s is in %s; take out one or the other", address, l.leftOutWith(address).leftOut())
	case i >= 0:
		l.report.Errorf(at, "%s was disabled at %s; to have it back, declare it again", address, l.removed[l.Disabled[i]].Position())
	default:
		known := slices.DeleteFunc(slices.Sorted(maps.Keys(l.index)), func(address string) bool {
			_, ok := l.lookUp(address)
			return !ok
		})
		l.report.Errorf(at, "%v", model.NoSuchAddress(address, known))
	}
}
