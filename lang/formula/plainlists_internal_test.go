package formula

import (
	"reflect"
	"testing"
	"unicode/utf8"

	"github.com/expr-lang/expr/parser"

	"github.com/houserule-dev/houserule/lang/dice"
)

// readsAsExpr compares trees with their positions. A text that expr objects to must be left to it.
func readsAsExpr(t *testing.T, text string) {
	t.Helper()
	got := parsePlainList(text)
	if got == nil || !utf8.ValidString(text) { // files are decoded first
		return
	}
	want, err := parser.Parse(text)
	if err != nil || !reflect.DeepEqual(got, want.Node) {
		t.Fatalf("%q is read otherwise by expr (%v)", text, err)
	}
}

func FuzzPlainLists(f *testing.F) {
	f.Add(`[{ name : "é", to_hit : 14, ranged : true }, "it's", 7]`)
	f.Fuzz(readsAsExpr)
}

func TestPlainListsAreReadAsExprReadsThem(t *testing.T) {
	const sample = "[\n { name : \"é {{x}}\", to_hit : 14, ranged : true }, \"it's\", 7,\n]"
	if parsePlainList(sample) == nil {
		t.Fatal("the sample was left to expr")
	}
	for at := range sample {
		for _, mark := range []string{"", " ", ",", `"`, `\`, "]", "}", "{", ":", "-", "0", ".", "e", "_", "\n"} {
			for _, text := range []string{sample[:at] + mark + sample[at:], sample[:at] + mark + string([]rune(sample[at:])[1:])} {
				readsAsExpr(t, text)
			}
		}
	}
}

func TestPlainDiceSpellThemselves(t *testing.T) {
	for _, text := range []string{"1d1", "1d6", "2d8+4", "99d99-999"} {
		parsed, err := dice.Parse(text)
		if !plainDice().MatchString(text) || err != nil || parsed.String() != text {
			t.Errorf("%s: %v, %v", text, parsed, err)
		}
	}
}
