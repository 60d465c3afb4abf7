package convert

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A template is a block to be written. Its values are HCL already.
type template struct {
	// name is as the source has it, and label as a block can.
	name, label            string
	doc                    string
	stats, items, features []entry
	equips, conditions     []string
}

type entry struct{ name, value string }

func (t *template) write(out *strings.Builder) {
	fmt.Fprintf(out, "\ntemplate %q {\n", t.label)
	if t.doc != "" {
		fmt.Fprintf(out, "doc = %s\n", Quote(t.doc))
	}
	if words.Fold(t.name) != words.Fold(t.label) {
		fmt.Fprintf(out, "aliases = [%s]\n", Quote(t.name))
	}
	if t.equips != nil {
		fmt.Fprintf(out, "equips = %s\n", names(t.equips))
	}
	if t.conditions != nil {
		fmt.Fprintf(out, "conditions = %s\n", names(t.conditions))
	}
	writeMap(out, "stats", t.stats)
	writeMap(out, "items", t.items)
	writeMap(out, "features", t.features)
	out.WriteString("}\n")
}

func writeMap(out *strings.Builder, name string, entries []entry) {
	if entries == nil {
		return
	}
	fmt.Fprintf(out, "%s = {\n", name)
	for _, e := range entries {
		fmt.Fprintf(out, "%s = %s\n", e.name, e.value)
	}
	out.WriteString("}\n")
}

// inline writes a map on one line.
func inline(entries []entry) string {
	if entries == nil {
		return "{}"
	}
	var pairs []string
	for _, e := range entries {
		pairs = append(pairs, e.name+" = "+e.value)
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

func list(values []string) string { return "[" + strings.Join(values, ", ") + "]" }

// column writes a list with a line for each value, unless there is only one.
func column(values []string) string {
	if len(values) == 1 {
		return list(values)
	}
	return "[\n" + strings.Join(values, ",\n") + ",\n]"
}

func names(all []string) string {
	var quoted []string
	for _, name := range all {
		quoted = append(quoted, Quote(name))
	}
	return list(quoted)
}

// HCL and expr both read \u escapes, and these hold whatever stands before them, which $${ does not.
var interpolations = strings.NewReplacer("${", `\u0024{`, "%{", `\u0025{`)

// Quote writes text for a place that takes it as it stands, such as doc.
func Quote(text string) string { return interpolations.Replace(strconv.Quote(words.Line(text))) }

var braces = strings.NewReplacer("{", "{{", "}", "}}")

// Literal writes text for an expression, where {name} would be filled in.
func Literal(text string) string { return Quote(braces.Replace(text)) }

// LabelFor makes a block's name of any other.
func LabelFor(name string) string {
	const longest = 90
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	folded := norm.NFC.String(words.Fold(name)) // which puts the marks of kana back on their letters
	letters := []rune(strings.Join(strings.FieldsFunc(strings.ReplaceAll(folded, "'", ""), isGap), "_"))
	label := string(letters[:min(len(letters), longest)])
	switch {
	case label == "":
		return "unnamed"
	case unicode.IsDigit(letters[0]), formula.Reserved(label):
		return "_" + label // which is typed without the _
	}
	return label
}
