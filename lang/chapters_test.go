package lang_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/rulesets"
)

// joust gives a game with the chapter armour, and more files or other text for those.
func joust(more map[string]string) lang.Loader {
	texts := map[string]string{
		"joust.hcl": `ruleset "joust" { chapters = ["armour", "horses"] }
pool "hp" { default = 10 }
action "hit" {
  phrases = ["hit {target}"]
  param "target" { type = "character" }
  rule "wound" { do = add(target.hp, -3) }
}
template "knight" { stats = { hp = 20, guard = 2 } }`,
		"joust/armour.hcl": `chapter "armour" {}
stat "guard" {}
override "action.hit" {
  rule "soak" { do = add(target.hp, target.guard) }
}`,
		"joust/horses.hcl": `chapter "horses" {}`,
	}
	maps.Copy(texts, more)
	loader := lang.Loader{Files: map[string][]byte{}, Lint: true}
	for path, text := range texts {
		loader.Files[path] = []byte(text)
	}
	return loader
}

func TestEachMendOfATakenNameWorks(t *testing.T) {
	const oneLine = "ruleset \"a\" { extends = \"joust.hcl\" }\n"
	for _, c := range []struct{ house, disables string }{
		{oneLine + `stat "guard" { default = 1 }`, "chapter.armour"},
		{oneLine + `stat "Guard" { manual = true }`, "chapter.armour"},
		{oneLine + `pool "guard" { default = 1 }`, "chapter.armour"},
		{oneLine + `pool "hp" { default = 1 }`, "pool.hp"},
		{oneLine + "override \"action.hit\" {\n  doc = \"x\"\n  rule \"soak\" { do = say(\"x\") }\n}", "chapter.armour"},
		{oneLine + "override \"action.hit\" {\n  rule \"wound\" { do = say(\"x\") }\n}", "action.hit.wound"},
		{"ruleset \"a\" {\n  extends = \"joust.hcl\" # ours\n  disable = [\"chapter.horses\"]\n}\nstat \"guard\" {}", "chapter.armour"},
		{"ruleset \"a\" {\n  extends = \"joust.hcl\"\n  disable = \"chapter.horses\"\n}\nstat \"guard\" {}", "chapter.armour"},
	} {
		a := joust(map[string]string{"a.hcl": c.house}).Analyze("a.hcl")
		found := a.Diagnostics()
		if len(found) != 1 || len(a.Fixes(found[0])) != 3 || !strings.Contains(found[0].Message, `disable = ["`+c.disables+`"]`) {
			t.Errorf("%s\nwant one error with three mends, got %v", c.house, found)
			continue
		}
		for _, fix := range a.Fixes(found[0]) {
			mended := edited(a.Files()["a.hcl"], fix)
			if _, err := joust(map[string]string{"a.hcl": mended}).Load("a.hcl"); err != nil {
				t.Errorf("%s gives\n%s\n%v", fix.Title, mended, err)
			}
		}
	}
}

func TestWhatIsLeftWithoutAChapter(t *testing.T) {
	const without = "ruleset \"a\" {\n  extends = \"joust.hcl\"\n  disable = [\"chapter.armour\"]\n}\n"
	rules, err := joust(map[string]string{"a.hcl": without}).Load("a.hcl")
	if err != nil {
		t.Fatal(err)
	}
	playScript(t, rules, "add K as knight / hit K / expect K.hp == 17")
	rules, err = joust(map[string]string{"a.hcl": without + `template "knight" { stats = { hp = 5 } }`}).Load("a.hcl")
	if err != nil {
		t.Fatal(err)
	}
	playScript(t, rules, "add K as knight / expect K.hp == 5")
	for _, use := range []string{`stat "x" { value = self.guard }`, `template "t" { stats = { guard = 1 } }`} {
		_, err = joust(map[string]string{"a.hcl": without + use}).Load("a.hcl")
		if err == nil || !strings.Contains(err.Error(), "a.hcl:5:") || !strings.Contains(err.Error(), "guard is in the chapter armour, which a.hcl:3 leaves out") {
			t.Errorf("%s: got %v", use, err)
		}
	}
}

func TestCountingOnAChapterWithoutNeedingItIsWarnedOf(t *testing.T) {
	const barding = "\nstat \"barding\" {\n  value  = self.guard + self.guard\n  manual = true\n}"
	for head, want := range map[string]string{
		`chapter "horses" {}`:                     `add "armour" to this chapter's needs`,
		`chapter "horses" { needs = ["armour"] }`: "",
	} {
		rules, err := joust(map[string]string{"joust/horses.hcl": head + barding}).Load("joust.hcl")
		if err != nil {
			t.Fatal(err)
		}
		if found := rules.Warnings(); len(found) != min(len(want), 1) || !strings.Contains(found.Error(), want) {
			t.Errorf("%s: got %v", head, found)
		}
	}
}

func TestAnyChapterOfAGameCanBeLeftOut(t *testing.T) {
	cache := &lang.Cache{}
	chapters, _ := fs.Glob(rulesets.Files(), "*/*.hcl")
	for _, path := range slices.DeleteFunc(chapters, func(path string) bool { return strings.HasSuffix(path, "_test.hcl") }) {
		game, chapter, _ := strings.Cut(strings.TrimSuffix(path, ".hcl"), "/")
		house := setting(`disable = ["chapter.`+chapter+`"]`).over("a", `"`+game+`"`)
		if _, err := (lang.Loader{Files: map[string][]byte{"a.hcl": house}, Cache: cache}).Load("a.hcl"); err != nil {
			t.Errorf("without %s: %v", path, err)
		}
	}
}

func TestARulesetLoadsAgainByItsOwnCopyOfTheGame(t *testing.T) {
	rules, err := lang.Load("nova")
	if err != nil {
		t.Fatal(err)
	}
	name, loader := rules.Source()
	if loader.Games["nova.hcl"] == nil || loader.Games["nova/tactics.hcl"] == nil {
		t.Fatalf("the copies are %v", slices.Collect(maps.Keys(loader.Games)))
	}
	loader.Games["nova/tactics.hcl"] = []byte("chapter \"tactics\" {}\nstat \"grit\" { default = 4 }")
	rules, err = loader.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	playScript(t, rules, "add A / expect A.grit == 4")
}

func TestAFileBelongsToTheRulesetThatLoadsIt(t *testing.T) {
	files := joust(map[string]string{"joust/mine.hcl": `ruleset "mine" { extends = "../joust.hcl" }`}).Files
	read := func(path string) ([]byte, error) {
		if files[path] == nil {
			return nil, fs.ErrNotExist
		}
		return files[path], nil
	}
	for path, want := range map[string]string{
		"joust/armour.hcl": "joust.hcl", "joust/armour_test.hcl": "joust.hcl", "joust_test.hcl": "joust.hcl",
		"joust/mine.hcl": "joust/mine.hcl", "joust/mine_test.hcl": "joust/mine.hcl", "lone_test.hcl": "lone_test.hcl",
	} {
		if got := lang.RulesetOf(path, read); got != want {
			t.Errorf("%s belongs to %s, want %s", path, got, want)
		}
	}
}

func TestAStepIsLeftOutWithItsActionsChapter(t *testing.T) {
	files := map[string]string{
		"joust.hcl": `ruleset "joust" { chapters = ["armour", "horses"] }
pool "hp" { default = 10 }
condition "spurred" {
  manual = true
  during "charge" "spur" {
    as = "rider"
    do = add(rider.hp, -rider.guard)
  }
}`,
		"joust/armour.hcl": "chapter \"armour\" {}\nstat \"guard\" { default = 2 }",
		"joust/horses.hcl": `chapter "horses" { needs = ["armour"] }
action "charge" {
  phrases = ["{rider} charges"]
  do      = add(rider.hp, -1)
  param "rider" { type = "character" }
}`,
		"a.hcl": "ruleset \"a\" {\n  extends = \"joust.hcl\"\n  disable = [\"chapter.armour\"]\n}\n" + fmt.Sprintf(ownAction, "charge", "{target} charges"),
	}
	for name, left := range map[string]string{"joust.hcl": "7", "a.hcl": "9"} {
		rules, err := joust(files).Load(name)
		if err != nil || rules.Warnings() != nil {
			t.Fatal(err, rules.Warnings())
		}
		playScript(t, rules, "add A / inflict spurred on A / A charges / expect A.hp == "+left)
	}
}

func TestLayersThatDisagreeOnAChapter(t *testing.T) {
	const over = `"joust.hcl"`
	without, tougher := setting(`disable = ["chapter.armour"]`), body(`override "stat.guard" { default = 1 }`)
	for _, c := range []struct {
		extends string
		third   ruleFile
		want    string
	}{
		{`["a.hcl", "b.hcl"]`, ruleFile{}, ""},
		{`["b.hcl", "a.hcl"]`, ruleFile{}, ""},
		{`["a.hcl", "b.hcl"]`, without, "7"},
		{`["a.hcl", "b.hcl"]`, setting(`disable = ["stat.guard"]`), "7"},
		{`["a.hcl", "b.hcl"]`, body(`override "chapter.armour" {}`), "8"},
		{`"b.hcl"`, without, "7"},
	} {
		rules, err := joust(map[string]string{
			"a.hcl": string(without.over("a", over)), "b.hcl": string(tougher.over("b", over)), "c.hcl": string(c.third.over("c", c.extends)),
		}).Load("c.hcl")
		switch {
		case c.want == "" && (err == nil || !strings.Contains(err.Error(), "disagree on chapter.armour")), c.want != "" && err != nil:
			t.Errorf("%v: got %v", c, err)
		case c.want != "":
			playScript(t, rules, "add A / hit A / expect A.hp == "+c.want)
		}
	}
}
