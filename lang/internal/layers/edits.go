package layers

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

type editKind uint8

const (
	adds       editKind = iota // a block, to one of another file or, as a during does, to an action
	introduces                 // a block at the top, or a modify
	sets
	disables
	keeps // any override, even an empty one
)

// An edit is one thing that a house rule does to a block.
type edit struct {
	kind  editKind
	block *syntax.Block
	at    syntax.Range
	// path leads to the value that is set: an attribute, and then perhaps a row and a cell.
	path  []string
	value *syntax.Value
	// around lists the addresses of the block and of those that it is a part of. A during is a part of its action too.
	around []string
}

func (e edit) address() string { return e.block.Address }

// touches reports whether the edit is of the block at an address, or of a part of it.
func (e edit) touches(address string) bool {
	return within(e.address(), address) || slices.Contains(e.around, address)
}

// attribute is the one that is set, if any.
func (e edit) attribute() string {
	if e.path == nil {
		return ""
	}
	return e.path[0]
}

// follows reports whether e was written with other in view.
func (e edit) follows(other edit) bool {
	return e.at.File.Layer != other.at.File.Layer && e.at.File.Sees(other.at.File)
}

// slot is the same for edits that cannot both hold, such as a block's before and its after.
func (e edit) slot() string {
	attribute := e.path[0]
	if rival, ok := rivals[attribute]; ok {
		attribute = min(attribute, rival)
	}
	return strings.Join(append([]string{e.address(), attribute}, e.path[1:]...), "\n")
}

// replaces reports whether e is a do that takes the place of the rule that other adds or changes.
func (e edit) replaces(other edit) bool {
	return e.kind == sets && e.path[0] == "do" && isReplacedByDo(other.block, e.block) && other.address() == e.address()+"."+other.block.Name
}

// undoes reports whether e leaves nothing of an earlier edit.
func (e edit) undoes(other edit) bool {
	switch {
	case !e.follows(other):
		return false
	case e.kind == disables:
		return other.touches(e.address())
	case e.kind == keeps:
		return other.kind == disables && other.block == e.block
	case e.kind == sets && other.kind == sets && e.slot() == other.slot():
		return true
	}
	return e.replaces(other)
}

func (l *loader) record(e edit) {
	if l.file.Layer == 0 {
		return
	}
	for _, b := range l.outwards(e.block) {
		e.around = append(e.around, b.Address)
		if isDuring(b) {
			e.around = append(e.around, actionOf(b))
		}
	}
	l.edits = append(l.edits, e)
}

func (l *loader) recordAttribute(b *syntax.Block, a *syntax.Attr) {
	switch {
	case a.Name == "phrases":
		for _, phrase := range a.Value.List() {
			l.record(edit{kind: sets, block: b, at: phrase.At, path: []string{a.Name, phrase.Text()}, value: phrase})
		}
	case merges(a):
		l.recordEntries(b, nil, a)
	default:
		l.record(edit{kind: sets, block: b, at: a.At, path: []string{a.Name}, value: a.Value})
	}
}

func (l *loader) recordEntries(b *syntax.Block, path []string, a *syntax.Attr) {
	path = append(slices.Clip(path), a.Name)
	if a.Value.Entries == nil || !hasParts(path, a.Value) {
		l.record(edit{kind: sets, block: b, at: a.At, path: path, value: a.Value})
		return
	}
	for _, e := range a.Value.Entries {
		l.recordEntries(b, path, e)
	}
}

// isSetting reports whether an attribute of the ruleset block is one of which the game has one value. The others are about
// their own file, or add to the lists of other files.
func isSetting(a *syntax.Attr) bool {
	return !isProse(a.Name) && !slices.Contains([]string{"title", "credit", "extends", "options", "disable", "waive", "chapters", "needs", "ignored", "assumed"}, a.Name)
}

func isProse(attribute string) bool {
	return attribute == "doc" || attribute == "book" || attribute == "ruling"
}

func (l *loader) recordSettings(head *syntax.Block) {
	for _, a := range head.Attrs {
		if isSetting(a) {
			l.recordAttribute(&syntax.Block{Kind: "ruleset", Address: "ruleset", Written: head}, a)
		}
	}
}

// sameValues reports whether two values differ at most in their layout, comments and quotes.
func sameValues(a, b *syntax.Value) bool {
	laidOut := func(v *syntax.Value) []string { return strings.Fields(string(hclwrite.Format([]byte(v.Text())))) }
	switch {
	case a.Form == syntax.List && b.Form == syntax.List:
		return slices.EqualFunc(a.Items, b.Items, sameValues)
	case a.Form == syntax.Map && b.Form == syntax.Map:
		return sameAttributes(a.Entries, b.Entries)
	case a.Form == syntax.Quoted && b.Form == syntax.Quoted:
		return slices.Equal(strings.Fields(a.Text()), strings.Fields(b.Text()))
	}
	return a.Text() == b.Text() || slices.Equal(laidOut(a), laidOut(b))
}

func sameAttributes(a, b []*syntax.Attr) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(one *syntax.Attr) bool {
		other := syntax.Find(b, one.Name)
		return other == nil || !sameValues(one.Value, other.Value)
	})
}

func sameBlocks(a, b *syntax.Block) bool {
	return a.Kind == b.Kind && slices.Equal(a.Labels, b.Labels) && sameAttributes(a.Attrs, b.Attrs) && slices.EqualFunc(a.Blocks, b.Blocks, sameBlocks)
}
