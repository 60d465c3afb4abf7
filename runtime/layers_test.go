package runtime_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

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
