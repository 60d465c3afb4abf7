package handout

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/model"
)

// A mark says how house rules left a block. It is empty if they did not touch it.
type mark string

const (
	added    mark = "added"
	changed  mark = "changed"
	disabled mark = "disabled"
)

// A history is the outline of the rules in force and of each layer beneath them, the base game first. A layer that
// does not load alone is nil.
type history struct {
	now      *outline
	earlier  []*outline
	authored map[string][]int // see authorsOf
}

func newHistory(rules *model.Ruleset, beneath []*model.Ruleset) history {
	labels := labelsOf(rules)
	h := history{now: newOutline(rules, labels), earlier: make([]*outline, len(beneath)), authored: authorsOf(rules)}
	for i, layer := range beneath {
		if layer != nil {
			h.earlier[i] = newOutline(layer, labels)
		}
	}
	return h
}

func (h history) base() *outline {
	if len(h.earlier) == 0 {
		return nil
	}
	return h.earlier[0]
}

// original is the base game's version of a block, or nil.
func (h history) original(b *block) *block {
	if h.base() == nil {
		return nil
	}
	return h.base().blocks[b.Address]
}

func (h history) mark(b *block) mark {
	old := h.original(b)
	switch {
	case h.base() == nil && b.Layer == 0:
		return ""
	case h.base() == nil && b.Replaces != nil:
		return changed
	case old == nil:
		return added
	case rewritten(b, old) || !sameWords(b, old) || slices.ContainsFunc(b.parts, h.marked) || h.removed(b) != nil:
		return changed
	}
	return ""
}

func (h history) marked(b *block) bool { return h.mark(b) != "" }

// removed lists the parts that a block had in the base game and has no longer.
func (h history) removed(b *block) (parts []*block) {
	old := h.original(b)
	if old != nil {
		for _, part := range old.parts {
			if h.now.blocks[part.Address] == nil {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// rewritten tells a block that a house rule edited from one that only reads something that changed.
func rewritten(b, old *block) bool {
	return b.Source != nil && old.Source != nil && b.Layer > old.Layer && !maps.Equal(b.Source.Attributes(), old.Source.Attributes())
}

func sameWords(b, old *block) bool {
	return slices.Equal(b.rules, old.rules) && slices.Equal(b.facts, old.facts) && slices.Equal(b.usages, old.usages) && b.grid.sameCells(old.grid)
}

// doc is a block's doc if the rule is still the one that the doc was written for.
func (h history) doc(b *block) string {
	return h.stillTrue(b, func(about *model.About) string { return about.Doc })
}

// ruling is a block's ruling, on the same terms.
func (h history) ruling(b *block) string {
	return h.stillTrue(b, func(about *model.About) string { return about.Ruling })
}

func (h history) stillTrue(b *block, note func(*model.About) string) string {
	text := note(b.About)
	for _, layer := range h.earlier {
		if layer == nil && b.Replaces != nil {
			return "" // there is no telling which layer wrote it
		}
		if layer == nil {
			continue
		}
		if old := layer.blocks[b.Address]; old != nil && note(old.About) == text && h.outdates(b, old, layer, hasNumber(text)) {
			return ""
		}
	}
	return h.now.withOptions(text)
}

// outdates reports whether a doc written for old may be untrue of b. Any doc may be once what the block does has
// been changed; a change of value elsewhere in it matters only to a doc that gives numbers.
func (h history) outdates(b, old *block, layer *outline, numeric bool) bool {
	switch {
	case b.Kind == "option": // its doc says what it means, whatever its value
		return false
	case !slices.Equal(b.rules, old.rules), h.redefined(b, layer, map[string]bool{}):
		return true
	case numeric && (!slices.Equal(b.facts, old.facts) || !b.grid.sameCells(old.grid)):
		return true
	}
	return slices.ContainsFunc(old.parts, func(was *block) bool {
		part := h.now.blocks[was.Address]
		return part == nil || (numeric || edited(part)) && h.outdates(part, was, layer, numeric)
	})
}

func edited(b *block) bool { return b.Layer > 0 || slices.ContainsFunc(b.parts, edited) }

// redefined reports whether a formula that b reads, at any remove, differs from what it was in layer.
func (h history) redefined(b *block, layer *outline, seen map[string]bool) bool {
	return slices.ContainsFunc(b.formulas, func(name string) bool {
		if seen[name] {
			return false
		}
		seen[name] = true
		f, old := h.now.blocks["formula."+name], layer.blocks["formula."+name]
		return old == nil || !sameWords(f, old) || h.redefined(f, layer, seen)
	})
}

const numberWords = " one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty hundred " +
	"half third quarter once twice double doubles halves triple "

func hasNumber(doc string) bool {
	return strings.ContainsFunc(doc, unicode.IsDigit) || slices.ContainsFunc(
		strings.FieldsFunc(strings.ToLower(doc), func(r rune) bool { return !unicode.IsLetter(r) }),
		func(word string) bool { return strings.Contains(numberWords, " "+word+" ") })
}
