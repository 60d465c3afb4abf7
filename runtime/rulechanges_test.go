package runtime_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

const falling = `ruleset "falling" {}
option "line" { default = 0 }
pool "hp" { default = 10 }
stat "falls" { default = 0 }
action "hurt" {
  phrases = ["hurt {target}"]
  do      = add(target.hp, -2)
  param "target" { type = "character" }
}
threshold "fall" {
  when = self.hp <= options.line
  do   = add(self.falls, 1)
}
`

func TestAThresholdThatTheRulesMakeTrueFiresOnTheNextChange(t *testing.T) {
	for name, change := range map[string]func(*testing.T, *runtime.Table, string) (*runtime.Table, string){
		"an option": func(t *testing.T, table *runtime.Table, _ string) (*runtime.Table, string) {
			t.Helper()
			return table, play(t, table, "option line 5").Text
		},
		"other rules": func(t *testing.T, table *runtime.Table, edited string) (*runtime.Table, string) {
			t.Helper()
			return table, play(t, table, "rules "+file(t, t.TempDir(), "other.hcl", edited)).Text
		},
		"reload": func(t *testing.T, table *runtime.Table, edited string) (*runtime.Table, string) {
			t.Helper()
			file(t, filepath.Dir(table.Path()), "r.hcl", edited)
			return table, play(t, table, "reload").Text
		},
		"an edit between evenings": func(t *testing.T, table *runtime.Table, edited string) (*runtime.Table, string) {
			t.Helper()
			file(t, filepath.Dir(table.Path()), "r.hcl", edited)
			table = reopen(t, table)
			return table, table.Warnings()
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			table := newTable(t, file(t, dir, "r.hcl", falling), "add Al hp 4/10; add Bo hp 0/10; add Cy", "save "+filepath.Join(dir, "c"))
			table, told := change(t, table, strings.Replace(falling, `"line" { default = 0`, `"line" { default = 5`, 1))
			contains(t, told, "threshold.fall is already true of Al;")
			play(t, table, "expect Al.falls == 0", "rename Al to Alf")
			table = reopen(t, table)
			defer table.Close()
			play(t, table, "expect 100% to 100% from odds of Alf.falls == 1 after hurt Alf", "hurt all", "undo", "hurt all", "hurt Alf")
			play(t, table, "expect Alf.falls == 1 and Bo.falls == 1 and Cy.falls == 0")
		})
	}
}

func TestAnOlderCampaignLearnsWhichThresholdsHaveFired(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/format2")))
	table := opened(t, file(t, dir, "old.campaign", string(contents(t, "testdata/format2.campaign"))))
	play(t, table, "set doom 5")
	file(t, dir, "more.hcl", string(contents(t, "testdata/format2/more.hcl"))+"threshold \"hurt\" {\n when = self.hp == 14\n do = say(\"ouch\")\n}\n")
	table = reopen(t, table)
	defer table.Close()
	contains(t, table.Warnings(), "threshold.hurt is already true of Bo;")
}

func TestAnOptionMakesNobodyUnkillable(t *testing.T) {
	table := newTable(t, "ffviii", "add Al hp 10", "apply 10 direct to Al", "apply 12 direct to Al", "option death_at -10", "expect !Al.dead")
	play(t, table, "apply 1 direct to Al", "expect Al.dead")
}

func TestAnAmendmentPlaysEachStepByItsOwnRules(t *testing.T) {
	dir := t.TempDir()
	hurting := func(n string) string { return strings.Replace(falling, "-2", n, 1) }
	table := newTable(t, file(t, dir, "r.hcl", falling), "add Al hp 100", "hurt Al")
	file(t, dir, "r.hcl", hurting("-3"))
	play(t, table, "reload", "hurt Al", "save "+filepath.Join(dir, "c"))
	file(t, dir, "r.hcl", hurting("-5"))
	table = reopen(t, table)
	play(t, table, "hurt Al", "rules "+file(t, dir, "other.hcl", hurting("-7")), "hurt Al")
	file(t, dir, "other.hcl", hurting("-11"))
	table = reopen(t, table)
	defer table.Close()

	play(t, table, "amend 1 add Al hp 200", "expect Al.hp == 200 - 2 - 3 - 5 - 7")
	play(t, table, "amend 3 hurt Al; hurt Al", "expect Al.hp == 180", "hurt Al", "expect Al.hp == 169")
	play(t, table, "undo 3", "expect Al.hp == 83", "hurt Al", "expect Al.hp == 72")
	play(t, table, "amend 5 rules "+file(t, dir, "third.hcl", hurting("-1")), "expect Al.hp == 88")
}

func TestAnAmendmentGivesEachAnswerToItsQuestion(t *testing.T) {
	table := newTable(t, decisions, "add Al; add Bo", "set Al hp 9", "maim Bo", "maim Bo", "choose arm")
	play(t, table, "amend 2 maim Al", "expect Al.toll == 0 and Bo.toll == 10")
	_ = refuse(t, table, "amend 3 maim Al", "the question that it answered for Bo")
}

func TestOptionsOutliveAChangeOfHouseRules(t *testing.T) {
	dir := t.TempDir()
	house := file(t, dir, "house.hcl", "ruleset \"house\" { extends = \"ffviii\" }\noption \"gore\" { default = false }\n")
	table := newTable(t, "ffviii", "option death_at -5", "rules "+house, "option gore true", "rules "+house+" and "+file(t, dir, "more.hcl", `ruleset "more" { extends = "ffviii" }`))
	play(t, table, "expect options.death_at == -5 and options.gore")
	contains(t, play(t, table, "rules ffviii").Text, "option death_at = -5", "option gore true is not")
	play(t, table, "rules nova", "rules ffviii", "expect options.death_at == -20")
}

// clash.campaign was made by the first release from the folder clash, and must never be made again. Its house rule
// declares a stat that srd5e has.
func TestAnOlderCampaignWhoseHouseRulesClashIsWholeOnceMended(t *testing.T) {
	old, house := contents(t, "testdata/clash.campaign"), string(contents(t, "testdata/clash/house.hcl"))
	for name, mended := range map[string]string{
		"deleted":    strings.Replace(house, `stat "ac" { default = 12 }`, "", 1),
		"overridden": strings.Replace(house, `stat "ac"`, `override "stat.ac"`, 1),
		"disabled":   strings.Replace(house, `"srd5e"`+"\n", `"srd5e"`+"\ndisable = [\"chapter.attacks\"]\n", 1),
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			file(t, dir, "house.hcl", house)
			table := opened(t, file(t, dir, "clash.campaign", string(old)))
			contains(t, table.Warnings(), "stat.ac is already declared", `override "stat.ac"`, "must be mended")
			contains(t, play(t, table, "show Oda").Text, "23/30", "sanity 6", "2 ward stone")
			contains(t, play(t, table, "show").Text, "sanity 6", "haunted")
			contains(t, strings.Join(table.View().Cards[0].Kept, ", "), "sanity 6", "2 ward stone")
			contains(t, snapshot(t, table), `"ac":17`, `"max_sanity":9`, `"haunted"`, `"ward_stone":2`)
			contains(t, play(t, table, "log").Text, "The cellar door", "apply 3 cold to Wick")
			_ = refuse(t, table, "apply 1 to Oda", "stat.ac is already declared")
			if !bytes.Equal(contents(t, table.Path()), old) {
				t.Error("looking changed the file")
			}

			file(t, dir, "house.hcl", mended)
			if name == "deleted" {
				table = reopen(t, table)
				defer table.Close()
			} else {
				play(t, table, "reload")
			}
			play(t, table, "expect Oda.ac == 17 and Wick.ac == 12 and Oda.sanity == 6 and Wick.haunted and carried(Oda, 'ward_stone') == 2")
			play(t, table, "apply 1 to Oda", "undo 3", "expect Oda.hp == 30 and Wick.hp == 20")
		})
	}
}

func TestLeavingHouseRulesThatClashIsStored(t *testing.T) {
	table := opened(t, file(t, t.TempDir(), "clash.campaign", string(contents(t, "testdata/clash.campaign"))))
	play(t, table, "rules srd5e", "apply 1 to Oda")
	table = reopen(t, table)
	defer table.Close()
	play(t, table, "apply 1 to Oda", "expect Oda.hp == 21")
	_ = refuse(t, table, "amend 1 add Oda hp 40", "played by rules that this version cannot load")
}

func TestSharedStatsAreShownWhileHouseRulesMustBeMended(t *testing.T) {
	dir := t.TempDir()
	const rules = "ruleset \"house\" { extends = \"nova\" }\nstat \"doom\" {\ndefault = 3\nshared = true\n}\n"
	path := filepath.Join(dir, "c")
	must(t, newTable(t, file(t, dir, "house.hcl", rules), "set doom 7", "save "+path).Close())
	broken := rules + "stat \"doom\" { default = 1 }\n"
	file(t, dir, "house.hcl", broken)
	record, err := json.Marshal(map[string]any{"source": "house.hcl", "path": filepath.Join(dir, "house.hcl"), "files": map[string][]byte{"house.hcl": []byte(broken)}})
	if err != nil {
		t.Fatal(err)
	}
	tamper(t, path, fmt.Sprintf("UPDATE part SET data = '%s', checksum = %d WHERE name = 'rules'", record, crc32.ChecksumIEEE(append([]byte("rules"), record...))))

	table := opened(t, path)
	reply := play(t, table, "show")
	contains(t, reply.Text, "shared: doom 7")
	if reply.Shared["doom"].String() != "7" || !slices.Equal(table.View().Kept, []string{"doom 7"}) {
		t.Errorf("show has %v, and the view %v", reply.Shared, table.View().Kept)
	}
}

func TestARuleFileThatMustBeMendedIsPutBack(t *testing.T) {
	dir := t.TempDir()
	table := opened(t, file(t, dir, "clash.campaign", string(contents(t, "testdata/clash.campaign"))))
	contains(t, table.Warnings(), "stat.ac is already declared")
	if !bytes.Equal(contents(t, filepath.Join(dir, "house.hcl")), contents(t, "testdata/clash/house.hcl")) {
		t.Error("the file is not the campaign's copy")
	}
}

func TestACampaignPlaysByItsOwnCopyOfAGameThatHasGrown(t *testing.T) {
	dir := t.TempDir()
	house := file(t, dir, "house.hcl", "ruleset \"house\" { extends = \"nova\" }\npool \"health\" { default = 40 }\n")
	// In the game as it once was, the name was free.
	earlier := map[string][]byte{"nova.hcl": []byte(strings.NewReplacer(`"falling"`, `"nova"`, "hp", "vim").Replace(falling))}
	rules, err := lang.Loader{Games: earlier}.Load(house)
	must(t, err)
	table := runtime.New(rules, runtime.Options{Folder: "."})
	play(t, table, "add Al", "hurt Al", "save "+filepath.Join(dir, "c"))
	table = reopen(t, table)
	defer table.Close()
	contains(t, table.Warnings(), "pool.health is already declared", "own copy")
	play(t, table, "hurt Al", "option line 1", "amend 1 add Al vim 9", "expect Al.vim == 5 and Al.health == 40")
	_ = refuse(t, table, "reload", "already declared")
	file(t, dir, "house.hcl", "ruleset \"house\" { extends = \"nova\" }\noverride \"pool.health\" { default = 40 }\n")
	play(t, table, "reload", "apply 1 to Al", "expect Al.health == 39")
}

const (
	strongPotions = "ruleset \"strong\" { extends = \"ffviii\" }\noverride \"item.potion\" { do = dose(target, 50, 50) }"
	lateDeath     = "ruleset \"late\" {\n extends = \"ffviii\"\n options = { death_at = -30 }\n}"
	earlyDeath    = "ruleset \"early\" {\n extends = \"ffviii\"\n options = { death_at = -5 }\n}"
)

func TestRulesCombineAtThePrompt(t *testing.T) {
	dir := t.TempDir()
	file(t, dir, "strong.hcl", strongPotions)
	file(t, dir, "fate and fortune.hcl", lateDeath)
	file(t, dir, "early.hcl", earlyDeath)
	table := runtime.New(load(t, "ffviii"), runtime.Options{Folder: dir})
	play(t, table, "add Ana hp 1/90", "rules fate and fortune.hcl", "expect options.death_at == -30")
	for _, line := range []string{"rules strong.hcl and fate and fortune.hcl", `rules "fate and fortune.hcl", strong.hcl`, "rules ffviii, fate and fortune.hcl, and strong.hcl"} {
		contains(t, play(t, table, "rules ffviii", line).Text, "changes item.potion", "changes option.death_at")
		play(t, table, "set Ana hp 1", "use potion on Ana", "expect Ana.hp == 51 && options.death_at == -30")
	}
	_ = refuse(t, table, "rules early.hcl and fate and fortune.hcl", "disagree on option.death_at")
	_ = refuse(t, table, "rules strong.hcl and gone.hcl", "gone.hcl")
	_ = refuse(t, table, "rules strong.hcl and nova", "two different base games")
	play(t, table, "option death_at -40", "set Ana hp 1", "use potion on Ana", "expect Ana.hp == 51")
	for typed, want := range map[string]string{
		"rules strong.hcl a":      "rules strong.hcl and ",
		"rules strong.hcl and ea": "rules strong.hcl and early.hcl ",
		"rules fate and fo":       "rules fate and fortune.hcl ",
	} {
		if got := table.Complete(typed); !slices.Equal(got, []string{want}) {
			t.Errorf("%q completes to %q", typed, got)
		}
	}
}

func TestACampaignKeepsACombination(t *testing.T) {
	first, second := filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "second")
	must(t, os.MkdirAll(filepath.Join(first, "more"), 0o750))
	file(t, first, "strong.hcl", strongPotions)
	file(t, first, "more/death.hcl", lateDeath)
	table := runtime.New(load(t, "ffviii"), runtime.Options{Folder: first})
	must(t, table.Save(filepath.Join(first, "game.campaign")))
	play(t, table, "add Ana hp 1/90", "rules ffviii and strong.hcl and more/death.hcl")
	table = reopen(t, table)
	play(t, table, "expect options.death_at == -30", "undo", "expect options.death_at == -20", "redo", "use potion on Ana", "expect Ana.hp == 51", "undo")
	must(t, table.Close())

	// A copy of the folder plays by its own files.
	must(t, os.CopyFS(second, os.DirFS(first)))
	table, err := runtime.Open(filepath.Join(second, "game.campaign"), runtime.Options{Folder: "."})
	must(t, err)
	edited := file(t, second, "more/death.hcl", earlyDeath)
	if got := table.RulesEdited(); !slices.Equal(got, []string{edited}) {
		t.Errorf("the edited files are %q", got)
	}
	play(t, table, "reload", "expect options.death_at == -5")

	// Without one of its files, it plays by its copies of all.
	must(t, os.RemoveAll(first))
	must(t, os.Remove(edited))
	table = reopen(t, table)
	defer table.Close()
	contains(t, table.Warnings(), "own copy", "strong.hcl")
	play(t, table, "use potion on Ana", "expect Ana.hp == 51 && options.death_at == -5")
}
