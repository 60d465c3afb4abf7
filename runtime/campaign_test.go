package runtime_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

func reopen(t tester, table *runtime.Table) *runtime.Table {
	t.Helper()
	if err := table.Close(); err != nil {
		t.Fatalf("%v", err)
	}
	table, err := runtime.Open(table.Path(), runtime.Options{Folder: "."})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return table
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// format1.campaign was made by format1.play, and must never be made again: it stands for the files that GMs have.
func TestAFormat1CampaignOpens(t *testing.T) {
	table, err := runtime.Open(file(t, t.TempDir(), "old.campaign", string(contents(t, "testdata/format1.campaign"))), runtime.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	if round, who := table.Turn(); round != 1 || who != "Ehlric" || table.Warnings() != "" {
		t.Errorf("round %d, %s's turn, warnings %q", round, who, table.Warnings())
	}
	contains(t, play(t, table, "log").Text, "[forced]", "note the bridge is out", "it was: apply 30 to Ehlric")
	play(t, table,
		"expect options.piercing_soak == 'half' && options.death_at == -25 && Ehlric.hp == -11 && Ehlric.minor_injury",
		"expect Mira.guardians == [Ifrit] && Mira.perception == 3 && carried(Mira, 'potion') == 2 && Mira.slow.label == 'web' && Mira.toughness == 2",
		"choose strength", "next turn", "next turn", "expect !Mira.slow", "apply 1d6 direct to party", "expect Ehlric.hp == -15",
		"wait 5 minutes", "expect Ehlric.hp == -16", "undo 5", "redo", "undo 4", "expect Ehlric.hp == 10",
	)
}

// format2.campaign was made from the folder format2, and likewise must never be made again. It is opened away from
// its rule files, so by its own copies of them.
func TestAFormat2CampaignOpens(t *testing.T) {
	table := opened(t, file(t, t.TempDir(), "old.campaign", string(contents(t, "testdata/format2.campaign"))))
	contains(t, play(t, table, "show Ana").Text, "cheered (until end of fight)", "500 gil", "note 1: owes Bo a favour")
	contains(t, play(t, table, "show").Text, "15.25", "burning [fire] (3 rounds)", "burning [cold]", "group swarm")
	contains(t, play(t, table, "why").Text, "rope 2 → 1")
	contains(t, play(t, table, "log").Text, "note the bridge is out")
	play(t, table,
		"expect shared.doom == 4 && Ana.resist.fire == 5 && Ana.luck == 3 && Bo.hp == 14 && acting == Bo && carried(Ana, 'rope') == 1",
		"next", "expect acting == Ana", "dice 8; Ana hits Bo", "expect Bo.hp == 4", "Ana gives 1 gil to Bo",
		"undo 6", "expect Bo.hp == 20 && acting == Ana",
	)
}

// format3.campaign was made from the folder format3, and likewise must never be made again. It was left with a command waiting.
func TestAFormat3CampaignOpens(t *testing.T) {
	table := opened(t, file(t, t.TempDir(), "old.campaign", string(contents(t, "testdata/format3.campaign"))))
	contains(t, table.Warnings(), "threshold.weary is already true of Ana")
	waitsFor(t, play(t, table, "show"), "Does Bo brace?")
	play(t, table,
		"expect Bo.health == 15 && Bo.features.brace.uses_left == 1 && Bo.features.brace.by == 2 && !Ana.tired",
		"choose yes", "expect Bo.health == 13 && Bo.features.brace.uses_left == 0",
		"dice 3; shove Cy", "expect Cy.health == 16", "dice 1; shove Ana", "expect Ana.tired",
		"amend 1 add Ana health 6; add Bo health 30; add Cy health 20", "expect Bo.health == 23 && Cy.health == 16 && Ana.marks == 1",
		"undo 5", "expect Bo.health == 17",
	)
}

func TestACampaignIsOneFileWithOneUser(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "what? a #name%20.campaign")
	table := newTable(t, "ffviii", ehlric)
	if err := table.Save(path); err != nil {
		t.Fatal(err)
	}
	play(t, table, "apply 14 to Ehlric")
	if _, err := runtime.Open(path, runtime.Options{}); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second user got %v", err)
	}
	_ = refuse(t, table, "save "+file(t, t.TempDir(), "taken", "mine"), "already exists")
	play(t, table, "apply 14 to Ehlric")
	table = reopen(t, table)
	play(t, table, "expect Ehlric.hp == 22")
	_ = table.Close()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || entries[0].Name() != filepath.Base(path) {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestFilesThatAreNotCampaignsAreLeftAlone(t *testing.T) {
	good := contents(t, "testdata/format1.campaign")
	altered := func(base []byte, statement string) string {
		path := file(t, t.TempDir(), "x", string(base))
		db, _ := sql.Open("sqlite", path)
		if _, err := db.ExecContext(t.Context(), statement); err != nil || db.Close() != nil {
			t.Fatal(err)
		}
		return string(contents(t, path))
	}
	for name, c := range map[string][2]string{
		"text":         {strings.Repeat("my notes\n", 200), "not a houserule campaign"},
		"one byte":     {"x", "not a houserule campaign"},
		"another's":    {altered(nil, "CREATE TABLE songs (title)"), "not a houserule campaign"},
		"newer":        {altered(good, "PRAGMA user_version = 99"), "newer houserule"},
		"cut short":    {string(good[:len(good)/2]), "damaged"},
		"a wrong byte": {strings.ReplaceAll(string(good), `"hp":-11`, `"hp":-12`), "damaged"},
		"a lost part":  {altered(good, "DELETE FROM part WHERE name = 'character 1'"), "damaged"},
		"no clock":     {altered(good, "DELETE FROM part WHERE name = 'clock'"), "damaged"},
	} {
		path := file(t, t.TempDir(), "x.campaign", c[0])
		if _, err := runtime.Open(path, runtime.Options{}); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: got %v, want %q", name, err, c[1])
		}
		if !bytes.Equal(contents(t, path), []byte(c[0])) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}

const (
	fullRules = `ruleset "r" {}
pool "hp" { default = 10 }
stat "fame" { default = 1 }
stat "gold" { default = 900 }
condition "marked" {
  param "depth" { default = 1 }
}
option "knob" { default = 1 }
condition "cursed" {}
item "ring" {}
action "hit" {
  phrases = ["hit {target}"]
  param "target" { type = "character" }
  do = add(target.hp, -3)
}
`
	otherRules = `ruleset "r" {}
pool "hp" { default = 10 }
stat "age" { default = 40 }
stat "gold" { max = 100 }
condition "marked" {}
threshold "hurt" {
  when = self.hp < 10
  do   = add(self.age, 1)
}
`
)

func TestUndoingAnOptionKeepsTheRulesInForce(t *testing.T) {
	dir := t.TempDir()
	table := newTable(t, file(t, dir, "r.hcl", fullRules), "save "+filepath.Join(dir, "c"), "add A", "option knob 5")
	file(t, dir, "r.hcl", otherRules+`option "knob" { default = 2 }`)
	table = reopen(t, table)
	defer table.Close()
	play(t, table, "undo", "expect A.age == 40 && options.knob == 2")
}

func TestEditingTheRulesLosesNothingAndRewritesNothing(t *testing.T) {
	dir := t.TempDir()
	path := file(t, dir, "my rules.hcl", fullRules)
	table := newTable(t, path, "save "+filepath.Join(dir, "c"), "add A fame 7", "option knob 5", "inflict cursed on A", "give ring to A", "inflict marked on A with depth 7", "hit A")

	file(t, dir, "my rules.hcl", "ruleset {")
	if table.RulesEdited() == nil {
		t.Error("the edit went unnoticed")
	}
	_ = refuse(t, table, "reload", "stay in force")
	table = reopen(t, table)
	contains(t, table.Warnings(), "campaign's own copy")
	play(t, table, "hit A")

	file(t, dir, "my rules.hcl", otherRules)
	table = reopen(t, table)
	contains(t, table.Warnings(), "cursed, depth, fame, option knob and ring")
	play(t, table, "expect A.hp == 4 && A.gold == 100 && A.age == 40", "set A hp 3", "expect A.age == 41", "undo 2", "expect A.hp == 7", "set A age 41")

	file(t, dir, "my rules.hcl", fullRules)
	contains(t, play(t, table, "reload").Text, "no place for age")
	play(t, table, "expect A.fame == 7 && A.cursed && carried(A, 'ring') == 1 && options.knob == 5 && A.gold == 900 && A.marked.depth == 7")

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	table = reopen(t, table)
	defer table.Close()
	play(t, table, "hit A", "expect A.hp == 4")
}

func TestALoweredMaxLevelHoldsLevelsDownUntilItIsRaised(t *testing.T) {
	dir, rules := t.TempDir(), string(contents(t, small))
	table := newTable(t, file(t, dir, "r.hcl", rules), "save "+filepath.Join(dir, "c"), "add Al", "add Bo", "inflict fear 5 on all")
	file(t, dir, "r.hcl", strings.Replace(rules, "max_level = 5", "max_level = 3", 1))
	play(t, table, "reload", "expect Al.fear.level == 3", "stab Al for 2", "clear fear from Bo", "inflict fear 2 on Bo")
	table = reopen(t, table)
	defer table.Close()
	play(t, table, "expect Al.fear.level == 3")
	file(t, dir, "r.hcl", rules)
	play(t, table, "reload", "expect Al.fear.level == 5 && Bo.fear.level == 2")
}

func TestAReopenedCampaignTellsTheSameStory(t *testing.T) {
	dir := t.TempDir()
	table := newTable(t, "ffviii", "save "+filepath.Join(dir, "c"))
	story := func() string { return play(t, table, "why").Text + play(t, table, "log").Text + table.Recap() }
	for _, line := range []string{
		ehlric, "import " + file(t, dir, "r.csv", "name,template\nGuard,soldier\n"), "start fight", "Guard attacks Ehlric with rifle av 9",
		"inflict poison on Ehlric for 1d4 rounds", "apply 60 to Ehlric; apply 22 to Ehlric", "amend 1 add Ehlric hp 40", "option death_at -30", "wait 1 day",
	} {
		play(t, table, line)
		before := story()
		table = reopen(t, table)
		if after := story(); after != before {
			t.Errorf("after %s:\n%s\nwant:\n%s", line, after, before)
		}
	}
	must(t, table.Close())
}

// The released program made roster1.campaign from roster1.play. It stored a roster as the commands that it came to.
func TestAFormat1RosterCanBePlayedAgain(t *testing.T) {
	table := opened(t, file(t, t.TempDir(), "old.campaign", string(contents(t, "testdata/roster1.campaign"))))
	defer table.Close()
	contains(t, play(t, table, "why").Text, "action.damage.wound")
	play(t, table, "amend 1 add Ehlric hp 40", "expect Ehlric.hp == 40 && Guard_1.hp == 18 && Guard_2.hp == 25 && carried(Guard_1, 'potion') == 2")
}
