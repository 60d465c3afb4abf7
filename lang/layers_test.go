package lang_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// A ruleFile is what stands in a file's ruleset block, and what follows it.
type ruleFile struct{ settings, body string }

func (f ruleFile) over(name, extends string) []byte {
	return fmt.Appendf(nil, "ruleset %q {\nextends = %s\n%s\n}\n%s", name, extends, f.settings, f.body)
}

func sideBySide(a, b ruleFile) lang.Loader {
	base, _ := os.ReadFile("testdata/arena.hcl")
	return lang.Loader{Tests: true, Files: map[string][]byte{"base.hcl": base, "a.hcl": a.over("a", `"base.hcl"`), "b.hcl": b.over("b", `"./base.hcl"`)}}
}

// inBothOrders gives what comes of a third file over a and b, whichever it lists first.
func inBothOrders(a, b, third ruleFile, check func(*lang.Ruleset, error)) {
	for _, list := range []string{`["a.hcl", "b.hcl"]`, `["b.hcl", "a.hcl"]`} {
		loader := sideBySide(a, b)
		loader.Files["c.hcl"] = third.over("c", list)
		check(loader.Load("c.hcl"))
	}
}

// playScript plays a script whose lines are joined by " / ".
func playScript(t *testing.T, rules *lang.Ruleset, script string) {
	t.Helper()
	table := runtime.New(rules, runtime.Options{Seed: 1})
	for line := range strings.SplitSeq(script, " / ") {
		_, err := table.Do(t.Context(), line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

const ownAction = "action %q {\n phrases = [%q]\n do = add(target.hp, -1)\n param \"target\" { type = \"character\" }\n}\n"

func body(text string) ruleFile    { return ruleFile{body: text} }
func setting(text string) ruleFile { return ruleFile{settings: text} }

func addsRule(placing, do string) ruleFile {
	return body(fmt.Sprintf("override \"action.damage\" {\n rule \"more\" {\n %s\n do = %s\n}\n}", placing, do))
}

func TestDisagreementsAreErrorsUntilSettled(t *testing.T) {
	type settlement struct {
		ruleFile
		script string
	}
	doubles := body(`override "action.damage" { do = add(target.hp, -2 * amount) }`)
	for name, c := range map[string]struct {
		a, b        ruleFile
		address     string
		settlements []settlement
	}{
		"an attribute": {body("override \"item.potion\" {\n doc = \"8\"\n do = add(target.hp, 8)\n}"), body("override \"item.potion\" {\n doc = \"2\"\n do = add(target.hp, 2)\n}"), "item.potion", []settlement{
			{body(`override "item.potion" { do = add(target.hp, 3) }`), "set A hp 1 / use potion on A / expect A.hp == 4"},
			{setting(`disable = ["item.potion"]`), "expect A.hp == 10"},
		}},
		"an option": {setting("options = { death_at = -1 }"), setting("options = { death_at = -2 }"), "option.death_at", []settlement{
			{setting("options = { death_at = -3 }"), "expect options.death_at == -3"},
			{body(`override "option.death_at" { default = -4 }`), "expect options.death_at == -4"},
		}},
		"an option and its default": {setting("options = { death_at = -1 }"), body(`override "option.death_at" { default = -2 }`), "option.death_at", []settlement{
			{setting("options = { death_at = -3 }"), "expect options.death_at == -3"},
		}},
		"a value and a default": {body(`override "stat.guard" { value = 1 }`), body(`override "stat.guard" { default = 1 }`), "stat.guard", []settlement{
			{body(`override "stat.guard" { default = 2 }`), "expect A.guard == 2"},
		}},
		"a cell": {body(`override "table.weapon" { rows = { club = { bonus = 5 } } }`), body(`override "table.weapon" { rows = { club = { bonus = 6, reach = 2 } } }`), "rows.club.bonus of table.weapon", []settlement{
			{body(`override "table.weapon" { rows = { club = { bonus = 7 } } }`), "strike A with club / expect A.hp == 1"},
		}},
		"the round": {setting(`round = "10 seconds"`), setting(`round = "1 minute"`), "ruleset.round", []settlement{
			{setting(`round = "30 seconds"`), "inflict blind on A for 1 minute / wait 1 round / expect A.blind / wait 1 round / expect !A.blind"},
		}},
		"a declaration": {body(`stat "luck" { default = 1 }`), body(`stat "luck" { default = 2 }`), "stat.luck", []settlement{
			{body(`override "stat.luck" { default = 3 }`), "expect A.luck == 3"},
			{setting(`disable = ["stat.luck"]`), "expect A.hp == 10"},
		}},
		"a rule's name": {addsRule("", "add(target.hp, -1)"), addsRule("", "add(target.hp, -2)"), "action.damage.more", []settlement{
			{body(`override "action.damage.more" { do = add(target.hp, -3) }`), "apply 1 to A / expect A.hp == 6"},
		}},
		"disabled and changed": {setting(`disable = ["threshold.falling"]`), body(`override "threshold.falling" { when = self.hp <= 5 }`), "threshold.falling", []settlement{
			{setting(`disable = ["threshold.falling"]`), "apply 10 to A / expect !A.down"},
			{body(`override "threshold.falling" {}`), "apply 5 to A / expect A.down"},
		}},
		"disabled and changed within": {setting(`disable = ["condition.hexed"]`), body(`override "condition.hexed.modify.guard" { by = -4 }`), "condition.hexed", []settlement{
			{body(`override "condition.hexed" {}`), "inflict hexed on A / expect A.guard == -4"},
		}},
		"replaced and added to": {doubles, addsRule(`after = "soak"`, "add(target.hp, -1)"), "action.damage", []settlement{
			{setting(`disable = ["action.damage.more"]`), "apply 2 to A / expect A.hp == 6"},
			{body(`override "action.damage.more" {}`), "apply 2 to A / expect A.hp == 5"},
			{body(`override "action.damage" { do = add(target.hp, -9) }`), "apply 2 to A / expect A.hp == 1"},
		}},
		"replaced and changed": {doubles, body(`override "action.damage.soak" { when = false }`), "action.damage", []settlement{
			{setting(`disable = ["action.damage.soak"]`), "apply 2 to A / expect A.hp == 6"},
		}},
		"disabled and needed": {setting(`disable = ["condition.blind"]`), body(`item "sand" { do = gain(target, "blind") }`), "condition.blind", []settlement{
			{body(`override "condition.blind" {}`), "use sand on A / expect A.blind"},
			{setting(`disable = ["item.sand"]`), "expect A.hp == 10"},
		}},
		"a stat and a condition": {body(`stat "brave" {}`), body(`condition "brave" {}`), "stat.brave", []settlement{
			{setting(`disable = ["stat.brave"]`), "expect !A.brave"},
		}},
		"an alias": {body(`item "tonic" { aliases = ["brew"] }`), body(`item "brew" {}`), "item.tonic", []settlement{
			{body(`override "item.tonic" { aliases = [] }`), "give brew to A / expect carried(A, 'tonic') == 0"},
		}},
		"a phrase": {body(fmt.Sprintf(ownAction, "jab", "poke {target}")), body(fmt.Sprintf(ownAction, "prod", "poke {target}")), "action.jab", []settlement{
			{setting(`disable = ["action.jab"]`), "poke A / expect A.hp == 9"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			refused := func(_ *lang.Ruleset, err error) {
				found, _ := errors.AsType[lang.Diagnostics](err)
				if len(found) == 0 {
					t.Fatalf("no disagreement was found (%v)", err)
				}
				for _, d := range found {
					if slices.ContainsFunc([]string{"a.hcl:", "b.hcl:", c.address, "settle it"}, func(part string) bool { return !strings.Contains(d.Message, part) }) {
						t.Errorf("got %v", d)
					}
				}
			}
			loader := sideBySide(c.a, c.b)
			loader.With = []string{"b.hcl"}
			refused(loader.Load("a.hcl"))
			inBothOrders(c.a, c.b, body(`override "action.strike" { doc = "Nothing to do with it." }`), refused)
			for _, s := range c.settlements {
				inBothOrders(c.a, c.b, s.ruleFile, func(rules *lang.Ruleset, err error) {
					if err != nil {
						t.Fatalf("%v does not settle it: %v", s.ruleFile, err)
					}
					playScript(t, rules, "add A / "+s.script)
				})
			}
		})
	}
}

func TestLayersThatAgreeCombineInEitherOrder(t *testing.T) {
	for name, c := range map[string]struct {
		a, b   ruleFile
		script string
	}{
		"one value":            {body(`override "item.potion" { do = add(target.hp,8) }`), body(`override "item.potion" { do = "add(target.hp, 8)" }`), "set A hp 1 / use potion on A / expect A.hp == 9"},
		"one declaration":      {body("stat \"luck\" {\n default = 2 # two\n}"), body(`stat "luck" { default = 2 }`), "expect A.luck == 2"},
		"one disabling":        {setting(`disable = ["threshold.falling"]`), setting(`disable = ["threshold.falling"]`), "apply 10 to A / expect !A.down"},
		"different attributes": {body(`override "stat.guard" { default = 9 }`), body(`override "stat.guard" { max = 4 }`), "expect A.guard == 4"},
		"different cells": {body(`override "table.weapon" { rows = { club = { bonus = 5 } } }`), body(`override "table.weapon" { rows = { club = { reach = 2 } } }`),
			"strike A with club / expect A.hp == 3"},
		"phrases": {body(`override "action.damage" { phrases = ["zap {target} {amount}"] }`), body(`override "action.damage" { phrases = ["zap {target} {amount}", "hit {target} {amount}"] }`),
			"zap A 1 / hit A 2 / expect A.hp == 7"},
		"a rule beside one that is disabled": {setting(`disable = ["action.damage.soak"]`), addsRule(`after = "soak"`, "add(amount, 1)"), "set A guard 5 / apply 1 to A / expect A.hp == 8"},
		"a template with a disabled stat":    {setting(`disable = ["stat.guard", "action.damage.soak", "condition.hexed"]`), body(`template "t" { stats = { hp = 3, guard = 2 } }`), "add B as t / expect B.hp == 3"},
		"each numbers its own hooks": {
			body("on \"turn_start\" { do = add(self.guard, 1) }\noverride \"on.turn_start_2\" { do = add(self.guard, 10) }"),
			body("on \"turn_start\" { do = add(self.guard, 2) }\noverride \"on.turn_start_2\" { do = add(self.guard, 200) }"),
			"start fight / expect A.guard == 210",
		},
	} {
		t.Run(name, func(t *testing.T) {
			inBothOrders(c.a, c.b, ruleFile{}, func(rules *lang.Ruleset, err error) {
				if err != nil {
					t.Fatal(err)
				}
				playScript(t, rules, "add A / "+c.script)
			})
		})
	}
}

func TestASharedLayerIsLoadedOnce(t *testing.T) {
	loader := sideBySide(body(`on "turn_end" { do = add(self.guard, 1) }`+"\n"+`override "item.potion" { do = say("a") }`), ruleFile{})
	elsewhere := filepath.Join("far", "away")
	for _, name := range []string{"base.hcl", "a.hcl"} {
		loader.Files[filepath.Join(elsewhere, name)] = loader.Files[name]
	}
	loader.Files["left.hcl"] = body(`override "item.potion" { do = add(target.guard, 10) }`).over("left", `"a.hcl"`)
	loader.Files["right.hcl"] = ruleFile{}.over("right", `"far/away/a.hcl"`)
	loader.With = []string{"right.hcl", "a.hcl", "base.hcl", "left.hcl"}
	rules, err := loader.Load("left.hcl")
	if err != nil {
		t.Fatal(err)
	}
	name, again := rules.Source()
	rules, err = again.Load(name)
	if err != nil || len(rules.Model().Layers) != 4 || rules.Name() != "left+right" {
		t.Fatalf("got %v (%v)", rules.Model().Layers, err)
	}
	playScript(t, rules, "add A / start fight / next turn / use potion on A / expect A.guard == 11")
}

func TestALayerCannotSettleWhatItDoesNotExtend(t *testing.T) {
	loader := sideBySide(body(`stat "luck" { default = 1 }`), body(`stat "luck" { default = 2 }`))
	loader.Files["c.hcl"] = body(`override "stat.luck" { default = 2 }`).over("c", `"a.hcl"`)
	loader.With = []string{"b.hcl"}
	if _, err := loader.Load("c.hcl"); err == nil || !strings.Contains(err.Error(), "disagree on stat.luck") {
		t.Errorf("got %v", err)
	}
}

func TestListsThatCannotBeCombined(t *testing.T) {
	for list, want := range map[string]string{
		`["a.hcl", "nova"]`:       "two different base games",
		`[]`:                      "this list is empty",
		`["a.hcl", 3]`:            "in quotes",
		`["a.hcl", "c.hcl"]`:      "extending itself",
		`["no.hcl", "never.hcl"]`: "never.hcl",
	} {
		loader := sideBySide(ruleFile{}, ruleFile{})
		loader.Files["c.hcl"] = ruleFile{}.over("c", list)
		if _, err := loader.Load("c.hcl"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", list, want, err)
		}
	}
}

func TestACallCannotFillAnotherLayersParam(t *testing.T) {
	adds := func(name string) string {
		return fmt.Sprintf("override \"action.damage\" {\n param %q { default = 0 }\n rule \"use_%[1]s\" { do = add(target.guard, %[1]s) }\n}\n", name)
	}
	loader := sideBySide(body(adds("x")+`item "pin" { do = damage(target, 1, 5) }`), body(adds("y")+`item "dart" { do = [say("a, b"), damage(target, 1, 7)] }`))
	loader.Files["c.hcl"] = ruleFile{}.over("c", `["a.hcl", "b.hcl"]`)
	_, err := loader.Load("c.hcl")
	if err == nil || strings.Count(err.Error(), ": error: ") != 1 || !strings.Contains(err.Error(), `override "item.dart" { do = … }`) {
		t.Errorf("got %v", err)
	}
	loader.Files["c.hcl"] = body(`override "item.dart" { do = damage(target, 1, 0, 7) }`).over("c", `["a.hcl", "b.hcl"]`)
	rules, err := loader.Load("c.hcl")
	if err != nil {
		t.Fatal(err)
	}
	playScript(t, rules, "add A / use dart on A / use pin on A / expect A.guard == 12")
}
