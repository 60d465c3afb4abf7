package layers

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// A place tells a piece from all others, in any load of the same files.
type place struct {
	file string
	from int
}

func placeOf(at syntax.Range) place { return place{at.File.Name, at.From} }

// prune takes the pieces at some places out of a block, and reports whether there were any.
func prune(b *syntax.Block, places map[place]bool) bool {
	attrs, blocks := len(b.Attrs), len(b.Blocks)
	b.Attrs = slices.DeleteFunc(b.Attrs, func(a *syntax.Attr) bool { return places[placeOf(a.At)] || places[placeOf(a.Value.At)] })
	b.Blocks = slices.DeleteFunc(b.Blocks, func(child *syntax.Block) bool { return places[placeOf(child.Whole)] })
	pruned := len(b.Attrs) < attrs || len(b.Blocks) < blocks
	for _, a := range b.Attrs {
		pruned = pruneValue(a.Value, places) || pruned
	}
	for _, child := range b.Blocks {
		pruned = prune(child, places) || pruned
	}
	b.Reshaped = b.Reshaped || pruned
	return pruned
}

func pruneValue(v *syntax.Value, places map[place]bool) bool {
	size := len(v.Items) + len(v.Entries)
	v.Items = slices.DeleteFunc(v.Items, func(item *syntax.Value) bool { return places[placeOf(item.At)] })
	v.Entries = slices.DeleteFunc(v.Entries, func(e *syntax.Attr) bool { return places[placeOf(e.At)] || places[placeOf(e.Value.At)] })
	pruned := len(v.Items)+len(v.Entries) < size
	for _, e := range v.Entries {
		pruned = pruneValue(e.Value, places) || pruned
	}
	v.Merged = v.Merged || pruned
	return pruned
}
