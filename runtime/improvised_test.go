package runtime_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

const skirmish = "testdata/skirmish.hcl"

func trio(t *testing.T, lines ...string) *runtime.Table {
	t.Helper()
	return newTable(t, skirmish, append([]string{"add Ana hp 10", "add Bo hp 10", "add Cy hp 10"}, lines...)...)
}

func sheetOf(t *testing.T, table *runtime.Table, name string) runtime.Character {
	t.Helper()
	return play(t, table, "show "+name).Characters[0]
}

func wantBorne(t *testing.T, table *runtime.Table, name, want string) {
	t.Helper()
	var names []string
	for _, c := range sheetOf(t, table, name).Conditions {
		names = append(names, c.Name)
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("%s bears %q, want %q", name, got, want)
	}
}

func TestMarkersLastAsConditionsDo(t *testing.T) {
	table := trio(t)
	_ = refuse(t, table, "inflict cheered on Ana", "cheered")
	contains(t, play(t, table, `inflict "cheered" on Ana for 2 rounds`).Text, "+ cheered (2 rounds)")
	play(t, table, "Bo is Cheered", "inflict cheered on Cy for 1 day", "inflict cheered on Cy for 1 round", "wait 1 round")
	wantBorne(t, table, "Ana", "cheered")
	contains(t, play(t, table, "wait 23 hours").Text, "− cheered after 1 round")
	wantBorne(t, table, "Cy", "cheered")
	play(t, table, "wait 1 hour")
	wantBorne(t, table, "Cy", "")
	contains(t, play(t, table, "show").Text, "cheered")
	play(t, table, "clear cheered from Bo")
	wantBorne(t, table, "Bo", "")
	contains(t, play(t, table, "clear cheered from Bo").Text, "Bo has no cheered")
	contains(t, play(t, table, "undo 2").Text, "Bo  + cheered")
	_ = refuse(t, table, "inflict cheered 2 on Bo", "no level")
	_ = refuse(t, table, `clear "jeered" from Bo`, "jeered")
	if got := table.Complete("clear che"); !slices.Contains(got, "clear cheered ") {
		t.Errorf("completion offers %q", got)
	}
}

func TestThingsAreCounted(t *testing.T) {
	table := trio(t, `give 500 "silver pieces" to Ana`, "take 200 silver pieces from Ana", "Ana gives 100 silver pieces to Bo and Cy", "Bo loses 1 silver piece")
	for name, want := range map[string]int64{"Ana": 100, "Bo": 99, "Cy": 100} {
		if got := sheetOf(t, table, name).Items["silver pieces"]; got != want {
			t.Errorf("%s has %d, want %d", name, got, want)
		}
	}
	_ = refuse(t, table, "Bo gives 100 silver pieces to Ana", "only 99")
	_ = refuse(t, table, "Bo gives 1 silver piece to Bo", "themselves")
	_ = refuse(t, table, "Bo uses silver pieces", "no rules")
	_ = refuse(t, table, "Bo equips silver pieces", "no rules")
	contains(t, play(t, table, `give Cy "old map"`).Text, "old map 0 → 1")
	contains(t, play(t, table, `give 2 "rope" to Ana; Ana gives rope to Bo`).Text, "Bo  rope 0 → 1")
	contains(t, play(t, table, "undo 2").Text, "old map 1 → 0")
	_ = refuse(t, table, "give old map to Bo", "old")
}

func TestNotesOnASheet(t *testing.T) {
	table := trio(t, "note on Ana: owes Bo 5; pays at 10:30", "note on Ana and Bo: wanted", "note on the road: bandits")
	wantNotes := func(want ...string) {
		t.Helper()
		if got := sheetOf(t, table, "Ana").Notes; !slices.Equal(got, want) {
			t.Errorf("Ana's notes are %q, want %q", got, want)
		}
	}
	wantNotes("owes Bo 5; pays at 10:30", "wanted")
	contains(t, play(t, table, "log").Text, "note on the road: bandits")
	play(t, table, "clear note 1 from Ana")
	wantNotes("wanted")
	play(t, table, "undo 2")
	wantNotes("owes Bo 5; pays at 10:30")
	_ = refuse(t, table, "clear note 2 from Ana", "1 note")
	_ = refuse(t, table, "note on Ana:", "empty")
	play(t, table, "clear notes from all")
	wantNotes()
}

func TestWhatIsImprovisedIsSaved(t *testing.T) {
	table := trio(t, `inflict "inspired" on Ana for 1 hour`, `give 3 "gems" to Ana`, "note on Ana: lucky", `inflict "late" on Bo`, "clear late from Bo",
		"initiative Ana 9.5, Bo 9.25", "start fight", "Ana delays until after Cy")
	play(t, table, `save "`+filepath.ToSlash(filepath.Join(t.TempDir(), "a.campaign"))+`"`)
	before := snapshot(t, table)
	table = reopen(t, table)
	if after := snapshot(t, table); after != before {
		t.Errorf("reopened:\n%s\nwant\n%s", after, before)
	}
	play(t, table, "inflict late on Cy", "next", "next", "expect acting == Ana && Ana.starts == 1")
	contains(t, play(t, table, "show Ana").Text, "inspired (1 hour)", "3 gems", "note 1: lucky")
}

func TestAMarkerBecomesTheConditionThatRulesDeclare(t *testing.T) {
	table := newTable(t, "ffviii", "add Ana", `inflict "blessed" on Ana for 3 rounds`, `give 2 "charm" to Ana`)
	house := file(t, t.TempDir(), "house.hcl", `ruleset "house" { extends = "ffviii" }
condition "blessed" {}
item "charm" {}`)
	play(t, table, `rules "`+filepath.ToSlash(house)+`"`, "expect Ana.blessed", "Ana equips charm", "wait 3 rounds", "expect !Ana.blessed")
	if got := sheetOf(t, table, "Ana").Items["charm"]; got != 2 {
		t.Errorf("Ana has %d charms", got)
	}
}

func TestRulesKeepTheWordsThatTheyHadFirst(t *testing.T) {
	rules := file(t, t.TempDir(), "own.hcl", `ruleset "own" {}
action "tick" {
  phrases = ["time", "remove defeated"]
  do      = say("our own")
}`)
	table := newTable(t, rules)
	contains(t, play(t, table, "time").Text, "our own")
	contains(t, play(t, table, "remove defeated").Text, "our own")
	contains(t, play(t, trio(t, "add Defeated"), "remove defeated").Text, "Defeated leaves")
}
