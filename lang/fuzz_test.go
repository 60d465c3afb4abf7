package lang_test

import (
	"strconv"
	"testing"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang"
)

const aroundAnExpression = `ruleset "a" {}
table "kind" { rows = { fire = { heat = 2, hit = "1d6" }, ice = { heat = 0, hit = "2" } } }
stat "hp" { default = 10 }
stat "ward" {
  per     = "kind"
  default = 0
}
stat "fuzzed" {
  value = `

// An expression is tried bare and in quotes, since each has its own way to the parser and its own map of positions.
func FuzzExpressions(f *testing.F) {
	for _, seed := range []string{
		"max(1, self.hp / 2) ** 2 % 7", `self.ward["fire"] + self.ward.ice`, "self.hp > 1 ? 1.5 : -2", `"é {self.hp} {{x}}"`,
		"sum(filter(everyone, .hp in 1..3), .hp)", "[1, 2][0] // 2", "if not true { 1 } else { 2 }", `roll("2d6kh1 + {self.hp}")`, "1d6 and a-b",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		for _, value := range []string{expression, strconv.Quote(expression)} {
			data := []byte(aroundAnExpression + value + "\n}\n")
			_, err := lang.Loader{Files: map[string][]byte{"a.hcl": data}, Lint: true}.Load("a.hcl")
			if err != nil || !utf8.Valid(data) { // Format refuses a file whose encoding is a guess
				continue
			}
			formatted, err := lang.Format("a.hcl", data)
			if err == nil {
				_, err = lang.Loader{Files: map[string][]byte{"a.hcl": formatted}}.Load("a.hcl")
			}
			if err != nil {
				t.Errorf("%s loads, but not once formatted: %v", value, err)
			}
		}
	})
}
