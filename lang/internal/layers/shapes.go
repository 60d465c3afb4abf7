package layers

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/words"
)

// A shape lists the attributes and blocks that a kind of block may hold.
type shape struct{ attrs, blocks []string }

func holds(attrs, blocks string) shape {
	return shape{strings.Fields(attrs + " doc book ruling"), strings.Fields(blocks)}
}

const (
	steps  = "rule let "
	placed = " before after"
	gated  = " spends offer unasked public"
	// settings are those of the whole game.
	settings = "round initiative health harms heals rests defeated killed ignored assumed immune"
)

var shapes = map[string]shape{
	"": holds("", "ruleset chapter option unit stat pool table formula event condition feature threshold item action choice tactic on every template override test invariant"),

	"ruleset":   holds("title credit "+settings+" extends chapters options disable waive", ""),
	"chapter":   holds("needs "+settings, ""),
	"option":    holds("default type values min max aliases", ""),
	"unit":      holds("length aliases", ""),
	"stat":      holds("default value type values min max label aliases hidden secret tracked manual shared per sides follows section card idle reads", ""),
	"pool":      holds("default start min max label aliases hidden secret tracked manual shared per sides follows section card idle", ""),
	"table":     holds("rows open", "column"),
	"formula":   holds("value type", "param"),
	"event":     holds("label", ""),
	"condition": holds("label aliases opposites tags max_level stacking distinct public duration skips_turn hidden manual facts", "param modify on every during"),
	"feature":   holds("label aliases hidden manual facts uses spends restored_by targets reads when do", steps+"param modify on every during tactic"),
	"threshold": holds("when do shared per"+placed, steps),
	"item":      holds("label aliases tags targets facts when do", steps+"param modify on during"),
	"action":    holds("phrases aliases when do result type guard words_of label button", steps+"param"),
	"choice":    holds("question public default waits type", "param answer"),
	"tactic":    holds("label extra when do"+placed, steps),
	"on":        holds("when do shared"+gated+placed, steps),
	"every":     holds("interval when do shared"+gated+placed, steps),
	"template":  holds("aliases stats items equips conditions features", ""),
	"test":      holds("script", ""),
	"invariant": holds("holds", ""),

	"rule":   holds("when do each once"+placed, ""),
	"let":    holds("value type once caption"+placed, ""),
	"param":  holds("type default values min max label caption hidden words fixed each_target of", ""),
	"column": holds("type default values", ""),
	"modify": holds("when by to row group", ""),
	"during": holds("as when do once"+gated+placed, steps),
	"answer": holds("phrases aliases fallback when do result"+placed, steps+"param"),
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

// A trimmer holds blocks to their shapes.
type trimmer struct{ report *syntax.Report }

// trim reports and drops whatever a block of that kind cannot hold.
func (t trimmer) trim(b *syntax.Block, kind string) {
	attrs, blocks := Holds(kind)
	place := words.A(kind) + " block"
	if kind == "" {
		place = "a rule file"
	}
	b.Attrs = slices.DeleteFunc(b.Attrs, func(a *syntax.Attr) bool {
		if slices.Contains(attrs, a.Name) {
			return false
		}
		near, isNear := words.Nearest(a.Name, attrs)
		switch {
		case slices.Contains(blocks, a.Name):
			t.report.Errorf(a.At, `%s is a block; write %s "name" { … }`, a.Name, a.Name)
		case kind == "":
			t.report.Errorf(a.At, "%s stands outside any block; move it inside the braces of one", words.Clip(a.Name, 60))
		case isNear && b.Get(near) == nil:
			t.report.Errorf(a.At, "%s has no setting called %s%s", place, a.Name, words.Among(a.Name, attrs))
			a.Name = near // so that it is not also reported as missing
			return false
		default:
			t.report.Errorf(a.At, "%s has no setting called %s; use %s", place, words.Clip(a.Name, 60), words.Or(attrs))
		}
		return true
	})
	b.Blocks = slices.DeleteFunc(b.Blocks, func(child *syntax.Block) bool { return t.report.Full() || !t.admit(child, place, attrs, blocks) })
}

func (t trimmer) admit(b *syntax.Block, place string, attrs, blocks []string) bool {
	if !slices.Contains(blocks, b.Kind) {
		near, isNear := words.Nearest(b.Kind, blocks)
		switch _, elsewhere := shapes[b.Kind]; {
		case slices.Contains(attrs, b.Kind):
			t.report.Errorf(b.At, "%s is a setting; write %s = …", b.Kind, b.Kind)
		case elsewhere || len(blocks) == 0:
			t.report.Errorf(b.At, "%s block cannot stand directly in %s; look for a missing or extra }", words.A(b.Kind), place)
			return false
		case isNear:
			t.report.Errorf(b.At, "there is no block called %s%s", b.Kind, words.Among(b.Kind, blocks))
		default:
			t.report.Errorf(b.At, "there is no block called %s; use %s", words.Clip(b.Kind, 60), words.Or(blocks))
		}
		if !isNear || len(b.Labels) == 0 {
			return false
		}
		// The declaration keeps its name, so that its uses give no further errors; its body is not checked.
		b.Kind, b.Suspect = near, true
		if near == "override" {
			return false
		}
		quiet := trimmer{&syntax.Report{}}
		quiet.trim(b, near)
		return quiet.name(b)
	}
	if b.Kind != "override" {
		t.trim(b, b.Kind)
	}
	return t.name(b)
}

// name checks a block's labels, and gives the block its name.
func (t trimmer) name(b *syntax.Block) bool {
	hook := isHook(b)
	switch n := len(b.Labels); {
	case n == 0 || strings.TrimSpace(b.Labels[0]) == "":
		t.report.Errorf(b.At, `this block needs a name; write %s "name" { … }`, b.Kind)
		return false
	case n > 2 || n == 2 && !hook:
		t.report.Errorf(b.At, `this block has too many names; write %s "name" { … }`, b.Kind)
		b.Labels = b.Labels[:1]
	}
	b.Name = b.Labels[len(b.Labels)-1]
	switch {
	case hook && len(b.Labels) == 1:
		b.Name = strings.ReplaceAll(words.Fold(b.Name), " ", "_")
	case slices.Contains([]string{"test", "invariant", "override", "ruleset"}, b.Kind):
	case !syntax.IsName(b.Name) || utf8.RuneCountInString(b.Name) > 100:
		t.report.Errorf(b.NameAt, "%s cannot be a name; use up to 100 letters, digits and _, starting with a letter, as in fire_bolt", words.Quote(b.Name))
	case formula.Reserved(b.Name) && !slices.Contains([]string{"rule", "answer", "threshold", "tactic"}, b.Kind):
		t.report.Errorf(b.NameAt, "%s is a reserved word of expressions; choose another name", b.Name)
	}
	return true
}
