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
// phrase), test (a claim) or effect (what happens). It guesses nothing about the grammar of a name, and
// so uses only wordings that suit any.
type speaker struct {
	*model.Ruleset
	// labels holds the top layer's labels by set and name. Every layer is worded with them, so that a new label
	// does not make each rule that mentions it look changed.
	labels map[labelKey]string
	// options, formulas and actions name what has been read since the last block was finished.
	options, formulas, actions []string
	// forGM is set if what is hidden is told too. figureAt numbers the constants that are to be marked.
	forGM    bool
	figureAt map[*formula.Node]int
	// optionAt does the same for options, by name.
	optionAt map[string]int
}

type labelKey struct{ set, name string }

// hiddenLabel stands for the name of whatever is marked hidden, since the page is for the players.
const hiddenLabel = "(something hidden)"

func isHidden(about *model.About) bool {
	return about.Source != nil && cmp.Or(about.Source.Attributes()["hidden"], "false") != "false"
}

func labelsOf(rules *model.Ruleset, forGM bool) map[labelKey]string {
	labels := map[labelKey]string{}
	for _, stat := range rules.Stats {
		label := either(stat.Hidden && !forGM, hiddenLabel, stat.Label)
		labels[labelKey{rules.Schema.Stats.Name, stat.Name}] = label
		if family := stat.Family; family != nil {
			row := " " + words.Spaced(family.Table.NameOf(stat.Row))
			labels[labelKey{rules.Schema.Stats.Name, family.Name}] = strings.TrimSuffix(label, row)
		}
	}
	for _, about := range rules.Index {
		if about.Kind == "condition" || about.Kind == "item" || about.Kind == "feature" {
			labels[labelKey{about.Kind, about.Name}] = either(isHidden(about) && !forGM, hiddenLabel, about.Label)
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
	if set == s.Schema.Conditions || set == s.Schema.Items || set == s.Schema.Features {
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

// phrase words a value that stands alone.
func (s *speaker) phrase(n *formula.Node) string { return s.value(s.settle(n)) }

// variable names a variable. Only the name of a character or a row is sure to be a noun, so any other is in quotes.
func (s *speaker) variable(n *formula.Node) string {
	switch {
	case n.Name == "#":
		return "that " + noun(n.Type)
	case n.Name == "self":
		return "the character"
	case n.Name == "who":
		return "that character"
	case n.Type.Is(formula.Character), n.Type.Is(formula.Name):
		return "the " + s.spelt(n.Name)
	}
	return s.quoted(n.Name)
}

// does words a subject, and then a predicate such as "goes up by".
func (s *speaker) does(subject *formula.Node, predicate string) string {
	return s.operand(subject, additive) + " " + predicate
}

// owner is the possessive of a character, with its space. A rule about its bearer needs none.
func (s *speaker) owner(who *formula.Node) string {
	switch {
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

func either(first bool, yes, no string) string {
	if first {
		return yes
	}
	return no
}

// series is words.And without its limit: a handout cannot leave part of a rule out.
func series(items []string, last string) string {
	if end := len(items) - 1; end > 0 {
		return strings.Join(items[:end], ", ") + last + items[end]
	}
	return strings.Join(items, "")
}

// statements is a series of whole clauses.
func statements(all []string, last string) string {
	return series(all, either(len(all) > 2, ",", "")+last)
}

func clauses(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
}

// then joins a condition to what follows from it, with a colon where a comma would be lost among others.
func then(lead, effect string) string {
	plain := !strings.Contains(lead, ",") && !strings.Contains(effect, ";") && !strings.Contains(effect, ", and ") && !strings.HasPrefix(effect, "if ")
	return clauses(either(plain, ", ", ": "), lead, effect)
}

func sentences(lines []string) (all []string) {
	for _, line := range lines {
		closed := strings.HasSuffix(line, ":") || strings.HasSuffix(line, "?”") || strings.HasSuffix(line, ".”")
		all = append(all, words.Capital(line)+either(closed, "", "."))
	}
	return all
}
