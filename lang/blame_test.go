package lang_test

import (
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
)

func TestBlameFallsOnTheWordsThatDidIt(t *testing.T) {
	const base = `ruleset "base" {}
stat "might" { default = 1 }
stat "guard" { value = self.might + 1 }
table "blade" {
  rows = { short = { reach = 1, weight = 1 }, long = { reach = 2, weight = 2 } }
}
action "hit" {
  param "target" { type = "character" }
  do = add(target.might, blade.long.reach + floor(3 / 2))
}
`
	for house, want := range map[string]string{
		"override \"stat.might\" {\n doc = \"x\"\n default = true\n label = \"M\"\n}":                                "default = true",
		"override \"stat.might\" {\n doc = \"x\"\n type = \"flag\"\n default = true\n}":                              `type = "flag"`,
		"override \"table.blade\" {\n rows = {\n short = { weight = 5 }\n long = { reach = 2.5, weight = 3 }\n }\n}": "reach = 2.5",
		"formula \"floor\" {\n doc = \"x\"\n value = 1\n}":                                                           `"floor"`,
		"condition \"bold\" {\n doc = \"x\"\n modify \"might\" { by = self.guard }\n}":                               `"might"`,
	} {
		text := "ruleset \"a\" { extends = \"base.hcl\" }\n" + house
		a := lang.Loader{Files: map[string][]byte{"base.hcl": []byte(base), "a.hcl": []byte(text)}}.Analyze("a.hcl")
		found := a.Diagnostics()
		if len(found) != 1 || found[0].File != "a.hcl" || !strings.Contains(found[0].Message, "this breaks the rule at base.hcl") {
			t.Errorf("%s\nwant one error in the house rule, got %v", house, found)
			continue
		}
		d := found[0]
		at := lang.Range{File: d.File, Start: lang.Position{Line: d.Line, Column: d.Column}, End: lang.Position{Line: d.EndLine, Column: d.EndColumn}}
		if got := textAt(a, at); got != want {
			t.Errorf("%s\nthe error is on %s, want %s", house, got, want)
		}
	}
}
