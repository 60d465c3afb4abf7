package term_test

import (
	"encoding/json"
	"testing"

	"github.com/houserule-dev/houserule/lang/term"
)

func leaf(value string) term.Term { return term.Term{Value: value} }

func of(op term.Op, parts ...term.Term) term.Term { return term.Term{Op: op, Parts: parts} }

func TestString(t *testing.T) {
	one, two, three := leaf("1"), leaf("2"), leaf("3")
	half := of(term.RoundDown, of(term.Divide, three, two))
	for want, given := range map[string]term.Term{
		"14 piercing":                       {Value: "14", Caption: "piercing"},
		"1 + 2 × 3":                         of(term.Add, one, of(term.Multiply, two, three)),
		"(1 + 2) × 3":                       of(term.Multiply, of(term.Add, one, two), three),
		"1 − 2 − 3":                         of(term.Subtract, of(term.Subtract, one, two), three),
		"1 − (2 − 3)":                       of(term.Subtract, one, of(term.Subtract, two, three)),
		"1 ÷ (2 mod 3)":                     of(term.Divide, one, of(term.Remainder, two, three)),
		"2 ^ 3":                             of(term.Power, two, three),
		"1 − 2 Dex":                         of(term.Add, one, term.Term{Value: "-2", Caption: "Dex"}),
		"1 + 2":                             of(term.Subtract, one, leaf("-2")),
		"1 × -2":                            of(term.Multiply, one, leaf("-2")),
		"1 + -2 × 3":                        of(term.Add, one, of(term.Multiply, leaf("-2"), three)),
		"1 + (3 ÷ 2, rounded down)":         of(term.Add, one, half),
		"3 ÷ 2, rounded down, at least 2":   of(term.AtLeast, half, two),
		"3, at most (3 ÷ 2, rounded down)":  of(term.AtMost, three, half),
		"1 − 3, without its sign, rounded":  of(term.Round, of(term.Unsigned, of(term.Subtract, one, three))),
		"1 ÷ 2, rounded up, at least 1 + 2": of(term.AtLeast, of(term.RoundUp, of(term.Divide, one, two)), of(term.Add, one, two)),
	} {
		if got := given.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestStoredForm(t *testing.T) {
	const want = `{"op":"at_least","parts":[{"value":"0","caption":"Might","of":7},{"value":"1"}]}`
	got, err := json.Marshal(of(term.AtLeast, term.Term{Value: "0", Caption: "Might", Of: 7}, leaf("1")))
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
