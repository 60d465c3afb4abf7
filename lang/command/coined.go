package command

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// coinedFor lists the made-up names that can stand for members of a set in a built-in command.
func (b Binder) coinedFor(verb Verb, set *formula.Set) []string {
	switch {
	case verb == "":
		return nil
	case set == b.Schema.Conditions:
		return b.Roster.Coined.Markers
	case set == b.Schema.Items:
		return b.Roster.Coined.Things
	}
	return nil
}

// coined reads the name of a marker or a thing: one that the table knows, or where one is being given, any in quotes.
func (m *matcher) coined(set *formula.Set, at int) (readings []reading) {
	if !m.everyday || m.phrase == nil {
		return nil
	}
	for end, text := range m.nameRuns(at, true) {
		if name := knownAs(m.coinedFor(m.phrase.Verb, set), text); name != "" {
			readings = append(readings, reading{end: end, arg: Arg{Coined: name}})
		}
	}
	if readings != nil || !m.mayCoin(set, at) {
		return readings
	}
	return []reading{{end: at + 1, arg: Arg{Coined: strings.Join(strings.Fields(m.Tokens[at].Text), " ")}}}
}

func (m *matcher) mayCoin(set *formula.Set, at int) bool {
	if at == 0 || at == len(m.Tokens) || !m.Tokens[at].Quoted || words.Fold(m.Tokens[at].Text) == "" {
		return false
	}
	makesMarker := m.phrase.Verb == Inflict && set == m.Schema.Conditions && !m.Is(0, "give")
	makesThing := m.phrase.Verb == Give && set == m.Schema.Items
	return (makesMarker || makesThing) && (!m.phrase.isVariant || !m.isNamedAlready(m.Tokens[at].Text))
}

// isNamedAlready reports whether a name is taken by a condition, an item, a marker or a thing. In a sentence that
// could be about either kind, it is then that one.
func (m *matcher) isNamedAlready(name string) bool {
	_, isCondition := m.Schema.Conditions.Find(name)
	_, isItem := m.Schema.Items.Find(name)
	coined := m.Roster.Coined
	return isCondition || isItem || knownAs(slices.Concat(coined.Markers, coined.Things), name) != ""
}

// knownAs finds a name in any letter case, or failing that in the singular or the plural.
func knownAs(names []string, typed string) (known string) {
	typed = words.Fold(typed)
	for _, name := range names {
		if words.Fold(name) == typed {
			return name
		}
		if known == "" && differOnlyInNumber(words.Fold(name), typed) {
			known = name
		}
	}
	return known
}
