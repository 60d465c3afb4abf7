package lang_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// textAt gives the text of a range within one line.
func textAt(a *lang.Analysis, r lang.Range) string {
	line := []rune(strings.Split(a.Files()[r.File], "\n")[r.Start.Line-1])
	return string(line[r.Start.Column-1 : r.End.Column-1])
}

const smallGame = `ruleset "base" {}
option "bonus" { default = 2 }
pool "hp" { aliases = ["life"] }
table "blade" {
  rows = { short = { reach = 1 }, long = { reach = 2 } }
}
condition "burnt" {
  param "heat" { default = 1 }
}
formula "half" {
  param "n" { type = "number" }
  value = floor(n / 2)
}
action "hit" {
  param "target" { type = "character" }
  param "weapon" { type = "blade" }
  rule "wound" { do = add(target.hp, -1) }
}
`

// atCaret analyzes a house rule over smallGame, and describes the place marked ‸ in it.
func atCaret(house string) (*lang.Analysis, lang.Cursor) {
	if !strings.HasPrefix(house, "ruleset") {
		house = "ruleset \"a\" { extends = \"base.hcl\" }\n" + house
	}
	before, after, _ := strings.Cut(house, "‸")
	files := map[string][]byte{"base.hcl": []byte(smallGame), "a.hcl": []byte(strings.ReplaceAll(before+after, "\n", "\r\n"))}
	a := lang.Loader{Files: files}.Analyze("a.hcl")
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return a, a.At("a.hcl", lang.Position{Line: strings.Count(before, "\n") + 1, Column: column})
}

func inRule(do string) string {
	return "override \"action.hit\" {\n  rule \"more\" {\n    do = " + do + "\n  }\n}\nstat \"last\" {}\n"
}

func namesOf(symbols []*lang.Symbol) string {
	var names []string
	for _, symbol := range symbols {
		names = append(names, symbol.Name)
	}
	return strings.Join(names, " ")
}

func TestNamesLeadToTheirDeclarations(t *testing.T) {
	for house, want := range map[string]string{ // the words at the caret, the symbol, and its line
		inRule(`add(target.li‸fe, 1)`):                                                            "life: pool hp base.hcl:3",
		inRule(`add(target.hp, target.max‸_hp)`):                                                  "max_hp: stat max_hp base.hcl:3",
		inRule(`add(tar‸get.hp, 1)`):                                                              "target: param target base.hcl:15",
		inRule(`add(target.hp, ha‸lf(3))`):                                                        "half: formula half base.hcl:10",
		inRule(`add(target.hp, options.bo‸nus)`):                                                  "bonus: option bonus base.hcl:2",
		inRule(`add(target.hp, weapon.re‸ach)`):                                                   "reach: column reach base.hcl:5",
		inRule(`add(target.hp, blade.lo‸ng.reach)`):                                               "long: row long base.hcl:5",
		inRule(`add(target.hp, target.burnt.he‸at)`):                                              "heat: param heat base.hcl:8",
		inRule(`gain(target, "bu‸rnt")`):                                                          "burnt: condition burnt base.hcl:7",
		inRule(`gain(target, "burnt", { he‸at = 2 })`):                                            "heat: param heat base.hcl:8",
		inRule(`"[say(\"🔥\\n\"), gain(target, \"bu‸rnt\")]"`):                                     "burnt: condition burnt base.hcl:7",
		inRule(`say("🔥 {target.hp} of {target.hp}, {target.l‸ife}")`):                             "life: pool hp base.hcl:3",
		inRule(`"let x = 1; add(target.hp, ‸x)"`):                                                 "x: variable x a.hcl:4",
		inRule(`add(target.hp, flo‸or(1))`):                                                       "floor: function floor :0",
		inRule(`nonsense(target.h‸p)`):                                                            "hp: pool hp base.hcl:3",
		inRule(`add(target.h‸p, 1 +`):                                                             "hp: pool hp base.hcl:3",
		inRule(`add(target.hp, target.la‸st)`):                                                    "last: stat last a.hcl:7",
		`override "action.hit.wo‸und" {}`:                                                         "wound: rule wound base.hcl:17",
		`override "action.h‸it.wound" {}`:                                                         "hit: action hit base.hcl:14",
		`template "t" { stats = { h‸p = 1 } }`:                                                    "hp: pool hp base.hcl:3",
		`stat "s" { type = "list of bl‸ades" }`:                                                   "blade: table blade base.hcl:4",
		"item \"i\" {\n modify \"hp\" { by = h‸p }\n}":                                            "hp: pool hp base.hcl:3",
		"item \"open\" {\n  do = add(target.la‸st, 1)\nstat \"last\" {\n  default = 1\n}":         "last: stat last a.hcl:4",
		"item \"i\" {\n rule \"r\" {\n each = { ally = everyone }\n do = add(al‸ly.hp, 1)\n }\n}": "ally: variable ally a.hcl:4",
		"ruleset \"a\" {\n extends = \"base.hcl\"\n disable = [\"condition.bu‸rnt\"]\n}":          "burnt: condition burnt base.hcl:7",
		"ruleset \"a\" { extends = \"bas\" }\nstat \"own\" {}\nstat \"s\" { value = self.o‸wn }":  "own: stat own a.hcl:2",
	} {
		a, c := atCaret(house)
		if c.Symbol == nil {
			t.Errorf("%s\nno symbol, want %s", house, want)
			continue
		}
		if got := fmt.Sprintf("%s: %s %s %s:%d", textAt(a, c.Name), c.Symbol.Kind, c.Symbol.Name, c.Symbol.At.File, c.Symbol.At.Start.Line); got != want {
			t.Errorf("%s\ngot %s, want %s", house, got, want)
		}
	}
}

func TestExpressionsHaveTypesAndWholeRanges(t *testing.T) {
	for do, want := range map[string]string{
		`add(target.hp, floor((1 + 2) ‸/ half(4)))`: "(1 + 2) / half(4): a fraction",
		`add(target.hp, ha‸lf((4)))`:                "half((4)): a whole number",
		`add(target.hp, options.bo‸nus)`:            "options.bonus: a whole number",
		`weapon =‸= "long" ? stop() : []`:           `weapon == "long": true or false`,
		`[say(")"), st‸op()]`:                       "stop(): an effect",
	} {
		a, c := atCaret(inRule(do))
		if got := textAt(a, c.Expression) + ": " + c.Type; got != want {
			t.Errorf("%s: got %s, want %s", do, got, want)
		}
	}
}

func TestUnfinishedExpressionsHaveScopesAndCandidates(t *testing.T) {
	for do, want := range map[string]string{
		`‸`:                              "",
		`add(target.‸`:                   "hp max_hp last burnt",
		`add(target.‸, 1)`:               "hp max_hp last burnt",
		`add(target.ma‸, 1)`:             "hp max_hp last burnt",
		`say("{target.‸}")`:              "hp max_hp last burnt",
		`"any(everyone, .h‸) ? [] : []"`: "hp max_hp last burnt",
		`add(target.hp, options.‸`:       "bonus",
		`add(target.hp, weapon.‸)`:       "reach",
		`add(target.hp, blade.‸)`:        "short long",
		`add(target.hp, target.burnt.‸)`: "heat",
		`gain(target, "‸")`:              "burnt",
		`gain(target, "bu‸`:              "burnt",
		`hit(target, "‸")`:               "short long",
	} {
		a, c := atCaret(inRule(do))
		setting, scope := c.Context()
		if got := namesOf(c.Candidates()); got != want || namesOf(scope) != "target weapon" || setting != "do" {
			t.Errorf("%s: got %q with %q in %s, want %q", do, got, namesOf(scope), setting, want)
		}
		if found := a.Diagnostics(); len(found) != 1 {
			t.Errorf("%s: want one error, got %v", do, found)
		}
	}
}

func TestEveryUseInTheBuiltInGamesSpellsItsSymbol(t *testing.T) {
	for _, name := range rulesets.Names() {
		a := lang.Loader{}.Analyze(name)
		rules, err := a.Ruleset()
		if err != nil || len(a.Uses()) < 100 {
			t.Fatalf("%s: %d uses (%v)", name, len(a.Uses()), err)
		}
		schema := rules.Model().Schema
		for _, use := range a.Uses() {
			lines := strings.Split(a.Files()[use.At.File], "\n")
			written := string([]rune(lines[use.At.Start.Line-1])[use.At.Start.Column-1 : use.At.End.Column-1])
			_, isAlias := schema.Stats.Find(written)
			if words.Fold(written) != words.Fold(use.Symbol.Name) && !isAlias && use.Symbol.Name != "#" {
				t.Errorf("%v: %q is taken for %s", use.At, written, use.Symbol.Name)
			}
		}
	}
}

// Whether a file stops short, lacks its start or lacks a piece, the blocks that are left whole are understood.
func TestTruncatedGames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // seeded on purpose
	for _, name := range rulesets.Names() {
		data, _ := fs.ReadFile(rulesets.Files(), name+".hcl")
		text, whole := string(data), lang.Loader{}.Analyze(name).Symbols()
		for range 2 + 80_000/len(text) {
			cut := random.IntN(len(text))
			for !utf8.RuneStart(text[cut]) {
				cut--
			}
			line := strings.Count(text[:cut], "\n") + 1
			restOfLine := cut + strings.IndexByte(text[cut:], '\n')
			for kind, damaged := range map[string]string{"end": text[:cut], "line's end": text[:cut] + text[restOfLine:], "start": text[cut:]} {
				a := onDiskWith(name+".hcl", damaged).Analyze(name + ".hcl")
				a.Uses()
				a.At(name+".hcl", lang.Position{Line: line, Column: 1000})
				symbols := a.Symbols()
				for _, want := range whole {
					kept := func(s *lang.Symbol) bool { return s.Address == want.Address }
					isBeforeCut := want.Whole.File == name+".hcl" && want.Whole.End.Line < line
					if kind != "start" && want.Parent == nil && isBeforeCut && !slices.ContainsFunc(symbols, kept) {
						t.Fatalf("%s without its %s from byte %d has lost %s", name, kind, cut, want.Address)
					}
				}
			}
		}
	}
}

func ExampleAnalysis_At() {
	analysis := lang.Loader{Files: map[string][]byte{"mine.hcl": []byte(`ruleset "mine" {}
pool "hp" {}
item "tonic" {
  do = add(target.
}`)}}.Analyze("mine.hcl")
	for _, symbol := range analysis.At("mine.hcl", lang.Position{Line: 4, Column: 19}).Candidates() {
		fmt.Println(symbol.Name, "is", symbol.Type)
	}
	// Output:
	// hp is a whole number
	// max_hp is a whole number
}
