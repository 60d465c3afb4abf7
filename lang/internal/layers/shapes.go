package layers

import (
	"slices"
	"strings"
	"unicode"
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
)

var shapes = map[string]shape{
	"": holds("", "ruleset option unit stat pool table formula condition threshold item action choice tactic on every template override test invariant"),

	"ruleset":   holds("title credit round initiative defeated killed immune extends options disable waive", ""),
	"option":    holds("default type values min max aliases", ""),
	"unit":      holds("length aliases", ""),
	"stat":      holds("default value type values min max label aliases hidden tracked manual shared per sides", ""),
	"pool":      holds("default start min max label aliases hidden tracked manual shared per sides", ""),
	"table":     holds("rows open", "column"),
	"formula":   holds("value type", "param"),
	"condition": holds("label aliases tags max_level stacking distinct duration skips_turn hidden manual facts", "param modify on every"),
	"threshold": holds("when do shared per"+placed, steps),
	"item":      holds("label aliases targets facts when do", steps+"param modify on"),
	"action":    holds("phrases aliases when do result type guard", steps+"param"),
	"choice":    holds("question default", "param answer"),
	"tactic":    holds("label when do"+placed, steps),
	"on":        holds("when do shared"+placed, steps),
	"every":     holds("interval when do shared"+placed, steps),
	"template":  holds("aliases stats items equips conditions", ""),
	"test":      holds("script", ""),
	"invariant": holds("holds", ""),

	"rule":   holds("when do each once"+placed, ""),
	"let":    holds("value type"+placed, ""),
	"param":  holds("type default values min max caption hidden", ""),
	"column": holds("type default values", ""),
	"modify": holds("when by to row group", ""),
	"answer": holds("phrases aliases fallback when do"+placed, steps+"param"),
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

// trim reports and drops whatever a block of that kind cannot hold.
func (l *loader) trim(b *syntax.Block, kind string) {
	attrs, blocks := Holds(kind)
	place := words.A(kind) + " block"
	if kind == "" {
		place = "a rule file"
	}
	b.Attrs = slices.DeleteFunc(b.Attrs, func(a *syntax.Attr) bool {
		if slices.Contains(attrs, a.Name) {
			return false
		}
		switch near, isNear := words.Nearest(a.Name, attrs); {
		case slices.Contains(blocks, a.Name):
			l.report.Errorf(a.At, `%s is a block; write %s "name" { … }`, a.Name, a.Name)
		case kind == "":
			l.report.Errorf(a.At, "%s stands outside any block; move it inside the braces of one", words.Clip(a.Name, 60))
		case isNear && b.Get(near) == nil:
			l.report.Errorf(a.At, "%s has no setting called %s%s", place, a.Name, words.Among(a.Name, attrs))
			a.Name = near // so that it is not also reported as missing
			return false
		default:
			l.report.Errorf(a.At, "%s has no setting called %s; use %s", place, words.Clip(a.Name, 60), words.Or(attrs))
		}
		return true
	})
	b.Blocks = slices.DeleteFunc(b.Blocks, func(child *syntax.Block) bool { return l.report.Full() || !l.admit(child, place, attrs, blocks) })
}

func (l *loader) admit(b *syntax.Block, place string, attrs, blocks []string) bool {
	if !slices.Contains(blocks, b.Kind) {
		near, isNear := words.Nearest(b.Kind, blocks)
		switch _, elsewhere := shapes[b.Kind]; {
		case slices.Contains(attrs, b.Kind):
			l.report.Errorf(b.At, "%s is a setting; write %s = …", b.Kind, b.Kind)
		case elsewhere || len(blocks) == 0:
			l.report.Errorf(b.At, "%s block cannot stand directly in %s; look for a missing or extra }", words.A(b.Kind), place)
			return false
		case isNear:
			l.report.Errorf(b.At, "there is no block called %s%s", b.Kind, words.Among(b.Kind, blocks))
		default:
			l.report.Errorf(b.At, "there is no block called %s; use %s", words.Clip(b.Kind, 60), words.Or(blocks))
		}
		if !isNear || len(b.Labels) == 0 {
			return false
		}
		// The declaration keeps its name, so that its uses give no further errors; its body is not checked.
		b.Kind, b.Suspect = near, true
		if near == "override" {
			return false
		}
		quiet := &loader{report: &syntax.Report{}}
		quiet.trim(b, near)
		return quiet.name(b)
	}
	if b.Kind != "override" {
		l.trim(b, b.Kind)
	}
	return l.name(b)
}

func plainName(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return (first == '_' || unicode.IsLetter(first)) && utf8.RuneCountInString(name) <= 100 &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// name checks a block's labels, and gives the block its name.
func (l *loader) name(b *syntax.Block) bool {
	hook := isHook(b)
	switch n := len(b.Labels); {
	case n == 0 || strings.TrimSpace(b.Labels[0]) == "":
		l.report.Errorf(b.At, `this block needs a name; write %s "name" { … }`, b.Kind)
		return false
	case n > 2 || n == 2 && !hook:
		l.report.Errorf(b.At, `this block has too many names; write %s "name" { … }`, b.Kind)
		b.Labels = b.Labels[:1]
	}
	b.Name = b.Labels[len(b.Labels)-1]
	switch {
	case hook && len(b.Labels) == 1:
		b.Name = strings.ReplaceAll(words.Fold(b.Name), " ", "_")
	case slices.Contains([]string{"test", "invariant", "override", "ruleset"}, b.Kind):
	case !plainName(b.Name):
		l.report.Errorf(b.NameAt, "%s cannot be a name; use up to 100 letters, digits and _, starting with a letter, as in fire_bolt", words.Quote(b.Name))
	case formula.Reserved(b.Name) && !slices.Contains([]string{"rule", "answer", "threshold", "tactic"}, b.Kind):
		l.report.Errorf(b.NameAt, "%s is a reserved word of expressions; choose another name", b.Name)
	}
	return true
}

// isHook reports whether a block's first label says when or what, so that its name is optional.
func isHook(b *syntax.Block) bool { return b.Kind == "on" || b.Kind == "every" || b.Kind == "modify" }

func isUnnamed(b *syntax.Block) bool { return isHook(b) && len(b.Labels) == 1 }

func isStep(b *syntax.Block) bool { return b.Kind == "rule" || b.Kind == "let" }
