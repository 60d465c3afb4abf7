package handout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A speaker words the expressions of one ruleset in English. Each kind of expression is one case in value (a noun
// phrase), test (a claim) or effect (what happens). Words must be asked for in the order in which they are read,
// since a character is named first and is "they" after that.
type speaker struct {
	*model.Ruleset
	// labels holds the top layer's labels by set and name. Every layer is worded with them, so that a new label
	// does not make each rule that mentions it look changed.
	labels map[labelKey]string
	// options, formulas and actions name what has been read since the last block was finished.
	options, formulas, actions []string
	// only is the one character that the sentence is about, or nil if it has several.
	only    *formula.Node
	named   bool
	hasSelf bool
}

type labelKey struct{ set, name string }

func labelsOf(rules *model.Ruleset) map[labelKey]string {
	labels := map[labelKey]string{}
	for _, stat := range rules.Stats {
		labels[labelKey{rules.Schema.Stats.Name, stat.Name}] = stat.Label
		if family := stat.Family; family != nil {
			row := " " + words.Spaced(family.Table.NameOf(stat.Row))
			labels[labelKey{rules.Schema.Stats.Name, family.Name}] = strings.TrimSuffix(stat.Label, row)
		}
	}
	for _, about := range rules.Index {
		if about.Kind == "condition" || about.Kind == "item" {
			labels[labelKey{about.Kind, about.Name}] = about.Label
		}
	}
	return labels
}

func (s *speaker) label(set *formula.Set, i int) string {
	name := set.Members[i].Name
	return cmp.Or(s.labels[labelKey{set.Name, name}], s.spelt(name))
}

// member names a stat, row, item or condition. A capital tells "has Sleep" from ordinary English.
func (s *speaker) member(set *formula.Set, i int) string {
	if set == s.Schema.Conditions || set == s.Schema.Items {
		return words.Capital(s.label(set, i))
	}
	return s.label(set, i)
}

// spelt turns a declared name into words, keeping the capitals of an abbreviation that is a label: HP missing.
func (s *speaker) spelt(name string) string {
	parts := strings.Split(words.Spaced(name), " ")
	for i, part := range parts {
		capitals := strings.ToUpper(part)
		if s.labels[labelKey{s.Schema.Stats.Name, part}] == capitals || s.labels[labelKey{"condition", part}] == capitals {
			parts[i] = capitals
		}
	}
	return strings.Join(parts, " ")
}

func (s *speaker) quoted(name string) string { return "“" + s.spelt(name) + "”" }

// title is the heading of a block, by which other blocks refer to it.
func (s *speaker) title(name string) string { return words.Capital(s.spelt(name)) }

// begin starts a sentence about some expressions, any of which may be nil.
func (s *speaker) begin(nodes ...*formula.Node) {
	s.only, s.named, s.hasSelf = nil, false, false
	several := false
	for n := range (&formula.Node{Args: nodes}).All() {
		if n.Type.Is(formula.Character) && !n.Op.Fixed() {
			several = several || n.Op != formula.OpVar || n.Name == "#" || s.only != nil && !same(n, s.only)
			s.only = n
			s.hasSelf = s.hasSelf || n.Name == "self"
		}
	}
	if several {
		s.only = nil
	}
}

// phrase words a value that stands alone.
func (s *speaker) phrase(n *formula.Node) string {
	n = s.settle(n)
	s.begin(n)
	return s.value(n)
}

func (s *speaker) isThey(n *formula.Node) bool { return s.named && same(n, s.only) }

// variable names a variable, as the object of a verb.
func (s *speaker) variable(n *formula.Node) string {
	if s.isThey(n) {
		return "them"
	}
	s.named = s.named || same(n, s.only)
	switch {
	case n.Name == "#":
		return "that " + noun(n.Type)
	case n.Name == "self", n.Name == "who" && !s.hasSelf:
		return "the character"
	case n.Name == "who":
		return "that character"
	}
	return s.definite(n.Name, n.Type)
}

// definite puts "the" before the name of a variable, and a noun too if the name is none: the amount lost.
func (s *speaker) definite(name string, t formula.Type) string {
	if t.Numeric() && isParticiple(name) {
		return "the amount " + s.spelt(name)
	}
	return "the " + s.spelt(name)
}

// does words a subject, and makes a predicate such as "is not dead" agree with it.
func (s *speaker) does(subject *formula.Node, predicate string) string {
	if s.isThey(subject) {
		return "they " + pluralVerb(predicate)
	}
	return s.operand(subject, additive) + " " + agreeing(subject, predicate)
}

func agreeing(subject *formula.Node, predicate string) string {
	if subject.Op == formula.OpVar && isPlural(subject.Name) {
		return pluralVerb(predicate)
	}
	return predicate
}

// owner is the possessive of a character, with its space. A rule about its bearer needs none.
func (s *speaker) owner(who *formula.Node) string {
	switch {
	case s.isThey(who):
		return "their "
	case who.Op == formula.OpVar && who.Name == "self":
		return ""
	case who.Op.Fixed() && who.Value.N == formula.Shared:
		return "the shared "
	}
	return s.operand(who, single) + "’s "
}

// noun is what one value of a type is called.
func noun(t formula.Type) string {
	switch {
	case t.Kind == formula.Character:
		return "character"
	case t.Kind == formula.Name && t.Set != nil:
		return words.Spaced(t.Set.Name)
	case t.Kind == formula.Dice:
		return "set of dice"
	case t.Elem().Numeric():
		return "number"
	}
	return "value"
}

// withOptions puts into words each option that a doc calls by its name in the rule file, such as death_at.
func (s *speaker) withOptions(doc string) string {
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(doc, isBreak) {
		before, after, _ := strings.Cut(doc, word)
		doc = after
		i := slices.IndexFunc(s.Options, func(o *model.Option) bool { return o.Name == word })
		if i >= 0 && strings.Contains(word, "_") {
			word = s.quoted(word) + " (" + s.constant(s.Options[i].Value, s.Options[i].Type) + ")"
		}
		out.WriteString(before + word)
	}
	return out.String() + doc
}
