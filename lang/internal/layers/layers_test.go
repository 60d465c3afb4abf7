package layers

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/internal/syntax"
)

// duel is a game whose chapter blades needs armour, though it is listed first.
var duel = map[string]string{
	"duel.hcl": `ruleset "duel" { chapters = ["blades", "armour", "magic"] }
pool "hp" { aliases = ["health"] }
action "hurt" {
  rule "wound" { do = 1 }
}`,
	"duel/armour.hcl": `chapter "armour" { immune = self.guard > 9 }
stat "guard" {}
override "pool.hp" { aliases = ["life"] }
override "action.hurt" {
  rule "soak" { before = "wound" }
}`,
	"duel/blades.hcl": `chapter "blades" { needs = ["armour"] }
action "slash" {}
override "action.hurt" {
  rule "pierce" { before = "soak" }
}`,
	"duel/magic.hcl":       "chapter \"magic\" {}\npool \"mana\" {}",
	"duel/armour_test.hcl": `test "guarded" {}`,
}

// combine loads some of duel's files and those given, and gives the game and its errors.
func combine(t *testing.T, more map[string]string, names ...string) (*Game, string) {
	t.Helper()
	files := maps.Clone(duel)
	maps.Copy(files, more)
	read := func(path string) ([]byte, error) {
		text, ok := files[path]
		if !ok {
			return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
		}
		return []byte(text), nil
	}
	var report syntax.Report
	game, err := Load(Source{Names: names, Read: read, Tests: true}, &report)
	if err != nil {
		return nil, err.Error()
	}
	var errors []string
	for _, d := range report.Findings() {
		errors = append(errors, d.At.File.Name+": "+d.Message)
	}
	return game, strings.Join(errors, "\n")
}

func addresses(blocks []*syntax.Block) (all []string) {
	for _, b := range blocks {
		all = append(append(all, b.Address), addresses(b.Blocks)...)
	}
	return all
}

func wantAddresses(t *testing.T, blocks []*syntax.Block, want string) {
	t.Helper()
	if got := addresses(blocks); !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

func TestChaptersArePartOfTheirGamesLayer(t *testing.T) {
	for _, name := range []string{"duel.hcl", "duel/magic.hcl"} {
		game, errors := combine(t, nil, name)
		if errors != "" {
			t.Fatal(errors)
		}
		wantAddresses(t, game.Root.Blocks, `pool.hp action.hurt action.hurt.pierce action.hurt.soak action.hurt.wound
			chapter.armour stat.guard chapter.blades action.slash chapter.magic pool.mana test.guarded`)
		hp := game.Root.Blocks[0]
		if len(game.Heads) != 1 || game.Heads[0].Get("immune") == nil || hp.Changed != nil || len(hp.Get("aliases").List()) != 2 {
			t.Errorf("%s: a chapter's setting and alias should be the game's own", name)
		}
	}
}

func TestADisabledChapterLeavesNoTraceAndTakesThoseThatNeedIt(t *testing.T) {
	game, errors := combine(t, map[string]string{"a.hcl": `ruleset "a" {
  extends = "duel.hcl"
  disable = ["chapter.armour", "action.slash"]
}
stat "guard" {}`}, "a.hcl")
	if errors != "" {
		t.Fatal(errors)
	}
	wantAddresses(t, game.Root.Blocks, "pool.hp action.hurt action.hurt.wound chapter.magic pool.mana stat.guard")
	wantAddresses(t, game.Disabled, "chapter.armour chapter.blades")
	if game.Heads[0].Get("immune") != nil || len(game.Root.Blocks[0].Get("aliases").List()) != 1 {
		t.Error("the chapter's setting or alias is still there")
	}
}

func TestAHouseRulesChapterCanNeedOneOfItsGame(t *testing.T) {
	files := map[string]string{
		"a.hcl":         "ruleset \"a\" {\n extends = \"duel.hcl\"\n chapters = [\"shields\"]\n}",
		"a/shields.hcl": "chapter \"shields\" { needs = [\"armour\"] }\noverride \"stat.guard\" { max = 5 }",
		"b.hcl":         "ruleset \"b\" {\n extends = \"duel.hcl\"\n disable = [\"chapter.armour\"]\n}",
	}
	game, errors := combine(t, files, "a.hcl", "b.hcl")
	if errors != "" {
		t.Fatal(errors)
	}
	wantAddresses(t, game.Disabled, "chapter.armour chapter.blades chapter.shields")
}

func TestMistakesWithChapters(t *testing.T) {
	const without = "ruleset \"a\" {\n extends = \"duel.hcl\"\n disable = [\"chapter.%\"]\n}\n"
	for _, c := range []struct{ file, text, want string }{
		{"a.hcl", strings.Replace(without, "%", "armor", 1), `a.hcl: there is no chapter called "armor"; did you mean armour?`},
		{"a.hcl", strings.Replace(without, "%", "armour", 1) + `override "action.slash" {}`, "is in the chapter blades, which a.hcl:3 leaves out"},
		{"a.hcl", strings.Replace(without, "%", "armour", 1) + `override "action.hurt.soak" {}`, "is in the chapter armour, which a.hcl:3 leaves out"},
		{"a.hcl", `ruleset "a" { extends = "duel/magic.hcl" }`, "duel/magic.hcl is a chapter; extend its game, duel.hcl"},
		{"a.hcl", `ruleset "a" { chapters = ["../duel"] }`, "a chapter is listed by its name"},
		{"a.hcl", `ruleset "a" { chapters = ["lost"] }`, "a/lost.hcl"},
		{"a.hcl", "ruleset \"a\" {}\nchapter \"b\" {}", "a chapter is a file of its own"},
		{"a.hcl", `chapter "a" {}`, "a.hcl is a chapter, so it belongs in a folder named after its game"},
		{"duel/new.hcl", `chapter "new" {}`, `duel.hcl does not list this chapter; add "new"`},
		{"duel/magic.hcl", `chapter "magik" {}`, "a chapter has the name of its file; write magic"},
		{"duel/magic.hcl", `chapter "magic" { needs = ["blade"] }`, "did you mean blades?"},
		{"duel/magic.hcl", "chapter \"magic\" {}\noverride \"stat.guard\" {}", "stat.guard is in the chapter armour; add that to this chapter's needs"},
	} {
		_, errors := combine(t, map[string]string{c.file: c.text}, c.file)
		if !strings.Contains(errors, c.want) || strings.Contains(errors, "\n") {
			t.Errorf("%s\ngot  %s\nwant %s", c.text, errors, c.want)
		}
	}
}
