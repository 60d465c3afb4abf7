package lang_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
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

// Among changes that do no harm, the one that does gets every error.
func TestBlameFindsWhatWasDisabledInAShippedGame(t *testing.T) {
	random, cache := rand.New(rand.NewPCG(1, 2)), &lang.Cache{} //nolint:gosec // seeded on purpose
	for _, game := range []string{"ffviii", "srd5e"} {
		rules, err := lang.Load(game)
		if err != nil {
			t.Fatal(err)
		}
		kinds := []string{"stat", "pool", "condition", "formula", "action", "table", "option", "choice", "event"}
		blocks := slices.DeleteFunc(slices.Clone(rules.Model().Index), func(a *model.About) bool { return !slices.Contains(kinds, a.Kind) })
		broken := 0
		for range 20 {
			random.Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
			house := ruleFile{settings: fmt.Sprintf("disable = [%q]", blocks[0].Address)}
			for _, other := range blocks[1:30] {
				if other.Kind == "action" {
					house.body += fmt.Sprintf("override %q {\n rule \"mine\" { do = say(\"x\") }\n}\n", other.Address)
				}
			}
			found := lang.Loader{Files: map[string][]byte{"a.hcl": house.over("a", `"`+game+`"`)}, Cache: cache}.Analyze("a.hcl").Diagnostics()
			broken += min(len(found), 1)
			if slices.ContainsFunc(found, func(d lang.Diagnostic) bool { return d.File != "a.hcl" || d.Line != 3 }) {
				t.Errorf("%s with %s: %.900v", game, house.settings, found)
			}
		}
		if broken < 5 {
			t.Errorf("only %d of the changes broke %s", broken, game)
		}
	}
}
