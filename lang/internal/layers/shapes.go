package layers

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// A shape lists the attributes and blocks that a kind of block may hold.
type shape struct{ attrs, blocks []string }

func holds(attrs, blocks string) shape {
	return shape{strings.Fields(attrs + " doc book ruling"), strings.Fields(blocks)}
}

const (
	steps  = "rule let "
	placed = " before after"
	gated  = " spends offer unasked"
	// settings are those of the whole game.
	settings = "round initiative health defeated killed immune"
)

var shapes = map[string]shape{
	"": holds("", "ruleset chapter option unit stat pool table formula event condition feature threshold item action choice tactic on every template override test invariant"),

	"ruleset":   holds("title credit "+settings+" extends chapters options disable waive", ""),
	"chapter":   holds("needs "+settings, ""),
	"option":    holds("default type values min max aliases", ""),
	"unit":      holds("length aliases", ""),
	"stat":      holds("default value type values min max label aliases hidden secret tracked manual shared per sides", ""),
	"pool":      holds("default start min max label aliases hidden secret tracked manual shared per sides", ""),
	"table":     holds("rows open", "column"),
	"formula":   holds("value type", "param"),
	"event":     holds("label", ""),
	"condition": holds("label aliases tags max_level stacking distinct duration skips_turn hidden manual facts", "param modify on every during"),
	"feature":   holds("label aliases hidden manual facts uses restored_by targets when do", steps+"param modify on every during tactic"),
	"threshold": holds("when do shared per"+placed, steps),
	"item":      holds("label aliases targets facts when do", steps+"param modify on during"),
	"action":    holds("phrases aliases when do result type guard words_of", steps+"param"),
	"choice":    holds("question default waits type", "param answer"),
	"tactic":    holds("label when do"+placed, steps),
	"on":        holds("when do shared"+gated+placed, steps),
	"every":     holds("interval when do shared"+gated+placed, steps),
	"template":  holds("aliases stats items equips conditions features", ""),
	"test":      holds("script", ""),
	"invariant": holds("holds", ""),

	"rule":   holds("when do each once"+placed, ""),
	"let":    holds("value type once"+placed, ""),
	"param":  holds("type default values min max caption hidden words fixed", ""),
	"column": holds("type default values", ""),
	"modify": holds("when by to row group", ""),
	"during": holds("as when do once"+gated+placed, steps),
	"answer": holds("phrases aliases fallback when do result"+placed, steps+"param"),
}

// Vocabulary lists every kind of block with the attributes it takes.
func Vocabulary() map[string][]string {
	all := map[string][]string{"override": nil}
	for kind, s := range shapes {
		if kind != "" {
			all[kind] = s.attrs
		}
	}
	return all
}

// Holds lists the attributes and blocks that a kind of block takes. The kind of a whole file is "".
func Holds(kind string) (attrs, blocks []string) {
	if kind == "" {
		return nil, shapes[kind].blocks
	}
	return shapes[kind].attrs, shapes[kind].blocks
}

// Fits reports whether a block, with all that is in it, has a shape that can stand in some kind of block.
func Fits(b *syntax.Block, parent string) bool {
	_, siblings := Holds(parent)
	attrs, _ := Holds(b.Kind)
	switch {
	case !slices.Contains(siblings, b.Kind), len(b.Labels) != 1 && !isHook(b):
		return false
	case b.Kind == "override":
		return strings.Contains(b.Labels[0], ".")
	}
	return !slices.ContainsFunc(b.Attrs, func(a *syntax.Attr) bool { return !slices.Contains(attrs, a.Name) }) &&
		!slices.ContainsFunc(b.Blocks, func(child *syntax.Block) bool { return !Fits(child, b.Kind) })
}

// isHook reports whether a block's first label says when or what, so that its name is optional.
func isHook(b *syntax.Block) bool {
	return b.Kind == "on" || b.Kind == "every" || b.Kind == "modify" || isDuring(b)
}

func isUnnamed(b *syntax.Block) bool { return isHook(b) && len(b.Labels) == 1 }

func isStep(b *syntax.Block) bool { return b.Kind == "rule" || b.Kind == "let" || isDuring(b) }
