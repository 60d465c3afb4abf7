package formula_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/formula"
)

// These are the places where the language parts from expr on purpose.
func TestExactArithmetic(t *testing.T) {
	schema := &formula.Schema{Units: formula.StandardUnits()}
	for text, want := range map[string]string{
		"ceil(10 * 1.1)":                        "11",
		"floor(1 / 49 * 49)":                    "1",
		"0.1 + 0.2 == 0.3":                      "true",
		"0.999999999999999999 < 1":              "true",
		"9007199254740993.5 - 9007199254740993": "0.5",
		"1_0.2_5 + .5 + 25e-2 + 0e-999999999":   "11",
		"floor(-7 / 2)":                         "-4",
		"round(-5 / 2)":                         "-3",
		"1 / 3":                                 "1/3",
		"7 / 2":                                 "3.5",
		"2 ** 62":                               "4611686018427387904",
		"2 ** -2":                               "0.25",
		"floor(9007199254740993/1)":             "9007199254740993",
		"max([3, 9, 4])":                        "9",
		"xs[-1]":                                "6",
		"has(xs, 5)":                            "true",
		"false && 1 / 0 > 0":                    "false",
	} {
		v, typ, err := evaluate(text)
		if got := schema.Show(v, typ, nil); err != nil || got != want {
			t.Errorf("%s = %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]string{
		"1 / a":                    "division by zero",
		"1 % a":                    "division by zero",
		"a ** -1":                  "division by zero",
		"9223372036854775807 + 1":  "too large",
		"-9223372036854775807 - 1": "too large",
		"4294967296 * 4294967296":  "too large",
		"2 ** 63":                  "too large",
		"len(1..1000000000)":       "limit",
		"xs[2]":                    "no entry",
		"min(filter(xs, # > 9))":   "empty list",
		"99999999999999999999":     "too large",
		"0.1234567890123456789":    "too many digits",
		"1e-999999":                "too many digits",
		"1e30":                     "too many digits",
		strings.Repeat("(", 60) + "p" + strings.Repeat(" ?: p)", 60):                 "limit of 10000",
		strings.Repeat("(", 60) + "least([1], #) > 0" + strings.Repeat(" ?: p)", 60): "limit of 10000",
		"now()":                           "no action, formula or function",
		"'a' matches 'b'":                 "not part of the rules language",
		"xs[0:1]":                         "not part of the rules language",
		"a + p":                           "true or false",
		"a = 1":                           "==",
		"a +":                             "stops too early",
		"1d6":                             `roll("1d6")`,
		"a – 1":                           "long dash",
		strings.Repeat("-", 200) + "a":    "limit of 100",
		strings.Repeat("(", 200000):       "limit of 100",
		strings.Repeat("1+", 20000) + "1": "limit of 10000",
	} {
		if _, _, err := evaluate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestDecimalIsNeverOctal(t *testing.T) {
	for text, want := range map[string]formula.Value{"010": formula.Int(10), "010/04": formula.Ratio(5, 2), "-010.5": formula.Ratio(-21, 2)} {
		if got, ok := formula.Decimal(text); !ok || !got.Equal(want) {
			t.Errorf("%s is read as %v", text, got.Float())
		}
	}
}

// evaluate works out text as loading does a fixed value, with the list xs.
func evaluate(text string) (formula.Value, formula.Type, error) {
	schema := &formula.Schema{Stats: &formula.Set{}, Conditions: &formula.Set{}, Units: formula.StandardUnits()}
	checker := formula.Checker{Schema: schema, Scope: &formula.Scope{}}
	node, problems := checker.Check("let a = 0; let b = 0; let p = false; let xs = [5, 6]; "+text, formula.Type{})
	if problems != nil {
		return formula.Value{}, formula.Type{}, errors.New("check: " + problems[0].Message)
	}
	v, _, err := formula.Constant(node, checker.Scope.Slots)
	return v, node.Type, err
}
