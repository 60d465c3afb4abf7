package lang_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
)

func TestFixesMendTheMistake(t *testing.T) {
	for house, want := range map[string]string{
		`stta "s" {}`:                            `stat "s"`,
		`stat "s" { defualt = 1 }`:               `{ default = 1 }`,
		`stat "s" { type = "list of blde" }`:     `"list of blade"`,
		`override "action.hit.wond" {}`:          `"action.hit.wound"`,
		`override "wound" {}`:                    `"action.hit.wound"`,
		`template "t" { stats = { mx_hp = 1 } }`: `{ max_hp = 1 }`,
		`on "turn_strat" { do = [] }`:            `"turn_start"`,
		`condition "c" { stacking = "refersh" }`: `"refresh"`,
		`condition "c" { duration = "2 ronds" }`: `"2 rounds"`,
		inRule(`[say("🔥"), add(targt.hp, 1)]`):   `add(target.hp, 1)`,
		inRule(`add(target.mx_hp, 1)`):           `target.max_hp`,
		inRule(`gian(target, "burnt")`):          `gain(target`,
		inRule(`gain(target, "brunt")`):          `"burnt"`,
		inRule(`gain(target, burnt)`):            `(target, "burnt")`,
		inRule(`"gain(target, burnt)"`):          `(target, 'burnt')`,
		inRule(`"gain(target, \"brunt\")"`):      `\"burnt\"`,
		inRule(`add(hp, 1)`):                     `add(target.hp, 1)`,
		inRule(`add(self.hp, 1)`):                `add(target.hp, 1)`,
		inRule(`add(target.hp, bonus)`):          `options.bonus`,
		inRule(`add(target.hp, 2d6)`):            `roll("2d6")`,
		inRule(`true and false ? [] : []`):       `true && false`,
		inRule(`say("a targt {targt}")`):         `"a targt {target}"`,
		`action "a" {` + "\n" + `phrases = ["do {amont}"]` + "\ndo = []\n" + `param "amount" { default = 1 }` + "\n}": `{amount}`,
	} {
		a, _ := atCaret(house)
		fixes := a.Fixes(a.Diagnostics()[0])
		if len(fixes) == 0 {
			t.Errorf("%s: no fix for %v", house, a.Diagnostics())
			continue
		}
		mended := edited(a.Files()["a.hcl"], fixes[0])
		if again, _ := atCaret(mended); !strings.Contains(mended, want) || again.Diagnostics() != nil {
			t.Errorf("%s\nbecame %s\nwant %s %v", house, mended, want, again.Diagnostics())
		}
	}
}

func TestEveryDidYouMeanHasItsFix(t *testing.T) {
	paths, _ := filepath.Glob("testdata/diagnostics/*.hcl")
	offers := 0
	for _, path := range paths {
		a := lang.Loader{Lint: true, Tests: true}.Analyze(path)
		for _, d := range a.Diagnostics() {
			_, offer, asks := strings.Cut(d.Message, "did you mean ")
			if fixes := a.Fixes(d); asks && (fixes == nil || !strings.HasPrefix(offer, fixes[0].Text)) {
				t.Errorf("%v\nhas the fixes %v", d, fixes)
			}
			if asks {
				offers++
			}
		}
	}
	if offers < 20 {
		t.Errorf("only %d were tried", offers)
	}
}

func TestRenamingReachesScriptsAndSparesAliases(t *testing.T) {
	const before = `ruleset "a" {}
pool "hit_points" { aliases = ["life"] }
stat "hurt" { value = self.life < self.max_hit_points }
test "t" {
  script = <<-EOT
    add Ana hit points 3 # hit points
    expect Ana.hit_points == Ana.max_hit_points
  EOT
}
`
	a := loaderOf(before).Analyze("a.hcl")
	got := edited(before, a.Rename(a.At("a.hcl", lang.Position{Line: 2, Column: 8}).Symbol.At, "body_mass")...)
	want := strings.NewReplacer("hit_points", "body_mass", "hit points 3", "body mass 3").Replace(before)
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

// If a use of a name went unrecorded, the game would not load once that name was changed.
func TestRenamedGamesStillLoad(t *testing.T) {
	lettersFor := func(digit rune) rune { return digit - '0' + 'a' } // a unit's name has no digits
	for _, name := range rulesets.Names() {
		loader := onDisk()
		a := loader.Analyze(name + ".hcl")
		var edits []lang.Edit
		for i, symbol := range a.Symbols() {
			isEvent := symbol.Kind == "on" || symbol.Kind == "every" || symbol.Kind == "modify" || strings.Contains(symbol.Address, ".during.") && symbol.Kind == "during"
			isMaximum := symbol.Parent != nil && symbol.Parent.At == symbol.At
			if !isEvent && !isMaximum && symbol.Kind != "chapter" {
				edits = append(edits, a.Rename(symbol.At, "new"+strings.Map(lettersFor, strconv.Itoa(i)))...)
			}
		}
		for file, text := range a.Files() {
			own := slices.DeleteFunc(slices.Clone(edits), func(e lang.Edit) bool { return e.At.File != file })
			loader.Files[file] = []byte(edited(text, own...))
		}
		if _, err := loader.Load(name + ".hcl"); err != nil || len(edits) < 50 {
			t.Errorf("%s, after %d edits: %.1500v", name, len(edits), err)
		}
	}
}

func TestOtherProgramsFilesAreNotOurs(t *testing.T) {
	for text, want := range map[string]bool{
		"# mine\nruleset \"a":                            true,
		"\ufeffruleset \"a\" {}\r\n":                     true,
		"rulset \"a\" { extends = \"nova\" }":            true,
		"condition \"cursed\" {\n  max_level = 2\n}":     true,
		"override \"action.damage\" {}":                  true,
		"":                                               false,
		"\x00":                                           false,
		"inputs = { a = 1 }":                             false,
		"source \"docker\" \"a\" {}\nbuild {":            false,
		"rule \"terraform_naming\" { enabled = true }":   false,
		"table \"users\" {\n  schema = schema.public\n}": false,
		"template {\n  source = \"a.ctmpl\"\n}":          false,
		"test \"schema\" \"a\" {}":                       false,
		"resource \"x\" \"y\" {\n  ruleset = \"z\"\n}":   false,
	} {
		if got := lang.IsRuleFile([]byte(text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
