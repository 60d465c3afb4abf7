package lang_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
)

func keepText(t *testing.T) []byte {
	t.Helper()
	text, err := os.ReadFile("testdata/keep.hcl")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// overKeep combines two house rules over a game that has shared state, stats by row and rows of one's own.
func overKeep(t *testing.T, a, b ruleFile) (*lang.Ruleset, error) {
	t.Helper()
	files := map[string][]byte{"keep.hcl": keepText(t), "a.hcl": a.over("a", `"keep.hcl"`), "b.hcl": b.over("b", `"keep.hcl"`)}
	return lang.Loader{Files: files, With: []string{"b.hcl"}, Lint: true}.Load("a.hcl")
}

func wolf(stats string) ruleFile {
	return body(`override "template.wolf" { stats = { ` + stats + ` } }`)
}

func TestHouseRulesOverRowsAndSharedState(t *testing.T) {
	const claw = `weapon = { name = "claw", damage = "1d8" }`
	for name, c := range map[string]struct {
		a, b   ruleFile
		script string
	}{
		"an own row is replaced whole": {wolf(claw), wolf(claw), `expect W.weapon.damage == "1d8" && W.weapon.bonus == 0`},
		"values by row merge": {wolf(`resist = { fire = 5 }`), wolf(`resist = { steel = 3 }`),
			"expect W.resist.fire == 5 && W.resist.steel == 3 && W.resist.black_ice == 2"},
		"a new row has its stat": {body(`override "table.element" { rows = { acid = {} } }`), body(`override "stat.resist" { default = 4 }`), "expect W.resist.acid == 4"},
		"a disabled threshold":   {setting(`disable = ["threshold.maimed"]`), body(""), "apply 9 to W / apply 9 to W in the head / expect W.hp == 12"},
		"a shared pool":          {body(`override "pool.alarm" { default = 9 }`), body(`override "pool.alarm" { start = 2 }`), "expect shared.alarm == 2 && shared.max_alarm == 9"},
		"an item's hooks": {setting(`disable = ["item.ring.on.sting"]`), body("override \"item.ring\" {\n on \"equip\" \"glow\" { do = add(self.ac, 2) }\n}"),
			"give ring to W / W equips ring / expect W.hp == 12 && W.ac == 12"},
		"a modifier's row":     {body(`override "item.ring.modify.resist" { row = "steel" }`), body(""), "give ring to W / W equips ring / expect W.resist.steel == 3 && W.resist.fire == 1"},
		"a modifier's group":   {body("override \"condition.blessed.modify.ac\" {\n group = \"\"\n to = 3\n}"), body(""), "inflict blessed on W / expect W.ac == 3"},
		"to replaces a group":  {body(`override "condition.blessed.modify.ac" { to = 3 }`), body(""), "inflict blessed on W / expect W.ac == 3"},
		"a hook is not shared": {body(`override "on.tick" { shared = false }`), body(""), "start fight / next turn / expect shared.alarm == 1"},
	} {
		t.Run(name, func(t *testing.T) {
			rules, err := overKeep(t, c.a, c.b)
			if err != nil || rules.Warnings() != nil {
				t.Fatal(err, rules)
			}
			playScript(t, rules, "add W as wolf / "+c.script)
		})
	}
}

func TestDisagreementsOverRowsAndSharedState(t *testing.T) {
	for want, c := range map[string]struct{ a, b ruleFile }{
		"stats.weapon of template.wolf":      {wolf(`weapon = { name = "claw", damage = "1d8" }`), wolf(`weapon = { name = "claw", damage = "1d8", bonus = 2 }`)},
		"stats.resist.fire of template.wolf": {wolf(`resist = { fire = 5 }`), wolf(`resist = { fire = 6 }`)},
		"group of condition.blessed":         {body(`override "condition.blessed.modify.ac" { group = "luck" }`), body(`override "condition.blessed.modify.ac" { group = "item" }`)},
		"distinct of condition.lingering":    {body(`override "condition.lingering" { distinct = "sting" }`), body(`override "condition.lingering" { distinct = "element" }`)},
		"disagree on threshold.maimed":       {setting(`disable = ["threshold.maimed"]`), body(`override "threshold.maimed" { do = add(self.hp, -2) }`)},
		"disagree on stat.luck":              {body(`stat "luck" { shared = true }`), body(`stat "luck" { per = "element" }`)},
		"disagree on table.location":         {body("override \"table.location\" {\n rows = { arm = { share = 2 } }\n}"), setting(`disable = ["table.location"]`)},
	} {
		_, err := overKeep(t, c.a, c.b)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestWarningsOverRowsAndSharedState(t *testing.T) {
	for text, want := range map[string]string{
		`stat "doom" { shared = true }`:                                  "the stat doom is unused",
		`pool "charge" { per = "element" }`:                              "the pool charge is unused",
		`override "threshold.maimed" { when = self.part[location] < 0 }`: "this when is always false",
	} {
		rules, err := overKeep(t, body(text), body(""))
		if err != nil {
			t.Fatal(err)
		}
		if found := rules.Warnings(); len(found) != 1 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s: want %q once, got %v", text, want, found)
		}
	}
}

func TestAFamilyIsOneSymbol(t *testing.T) {
	a := lang.Loader{Files: map[string][]byte{"keep.hcl": keepText(t)}}.Analyze("keep.hcl")
	if slices.ContainsFunc(a.Symbols(), func(s *lang.Symbol) bool { return strings.Contains(s.Name, ".") }) {
		t.Errorf("symbols: %s", namesOf(a.Symbols()))
	}
	uses := map[string]int{}
	for _, use := range a.Uses() {
		uses[use.Symbol.Kind+" "+use.Symbol.Name]++
		if written := textAt(a, use.At); written != use.Symbol.Name {
			t.Errorf("%v: %q is taken for %s", use.At, written, use.Symbol.Name)
		}
	}
	for symbol, want := range map[string]int{
		"stat resist": 5, "pool part": 2, "pool alarm": 4, "stat max_alarm": 1, "row fire": 2, "column damage": 5, "table location": 5, "param element": 4,
	} {
		if uses[symbol] != want {
			t.Errorf("%s is used %d times, want %d", symbol, uses[symbol], want)
		}
	}
}

func TestCandidatesAfterFamiliesAndShared(t *testing.T) {
	for typed, want := range map[string]string{
		"self.":        "hp max_hp ac blade resist part max_part weapon x blessed lingering",
		"self.resist.": "steel fire black_ice",
		"shared.":      "night alarm max_alarm",
	} {
		line := `stat "x" { value = ` + typed
		files := map[string][]byte{"keep.hcl": keepText(t), "a.hcl": fmt.Appendf(nil, "ruleset \"a\" { extends = \"keep.hcl\" }\n%s }\n", line)}
		c := lang.Loader{Files: files}.Analyze("a.hcl").At("a.hcl", lang.Position{Line: 2, Column: len(line) + 1})
		if got := namesOf(c.Candidates()); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
