package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

func tableOf(t *testing.T, game string, lines ...string) *runtime.Table {
	t.Helper()
	rules, err := lang.Load(game)
	if err != nil {
		t.Fatal(err)
	}
	table := runtime.New(rules, runtime.Options{Seed: 1})
	play(t, table, lines...)
	return table
}

func play(t *testing.T, table *runtime.Table, lines ...string) {
	t.Helper()
	for _, line := range lines {
		_, err := table.Do(t.Context(), line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestASheetHasTheBaseBesideTheValueAndNumbersItsCopies(t *testing.T) {
	table := tableOf(t, "ffviii", "add Ana strength 9", "inflict blind on Ana", "infect Ana in strength by 1 for 2 days", "infect Ana in strength by 2 for 3 days")
	sheet, _ := table.Sheet("Ana")
	strength := sheet.Stats[slices.IndexFunc(sheet.Stats, func(s view.Stat) bool { return s.Name == "strength" })]
	if got := fmt.Sprint(strength.Base, " ", strength.Value); got != "9 6" || !slices.Contains(sheet.Explanations, strength.Why) {
		t.Errorf("base and value are %s, explained by %q", got, sheet.Explanations)
	}
	var copies []string
	for _, status := range sheet.Statuses {
		copies = append(copies, fmt.Sprint(status.Name, status.Copy))
	}
	slices.Sort(copies)
	if got := strings.Join(copies, " "); got != "blind0 disease1 disease2" {
		t.Errorf("got %s", got)
	}
}

func TestAMoveThatWaitsShowsInTheNextOrder(t *testing.T) {
	table := tableOf(t, "nova", "add Ana; add Bo; add Cy; add Spy; hide Spy", "initiative Ana 4, Bo 3, Cy 2, Spy 1", "start fight", "next turn")
	for _, step := range []struct{ line, gm, players string }{
		{"move Spy before Cy", "[]", "[]"},
		{"move Spy before Ana", "[Spy Ana Bo Cy]", "[]"},
		{"move Ana after Cy", "[Spy Bo Cy Ana]", "[Bo Cy Ana]"},
		{"next round", "[]", "[]"},
	} {
		play(t, table, step.line)
		if gm, players := fmt.Sprint(table.View().NextOrder), fmt.Sprint(table.Players().View().NextOrder); gm != step.gm || players != step.players {
			t.Errorf("after %s the GM sees %s and the players %s, want %s and %s", step.line, gm, players, step.gm, step.players)
		}
	}
}

func TestAHiddenFightersTurnSeemsAFoesAndNeverAPlayers(t *testing.T) {
	for order, want := range map[string][]string{
		"Ana 4, Lurker 3, Bo 2, Ogre 1": {"Ana", "", "Bo", "Ogre", "Ana"},
		"Ana 4, Lurker 3, Ogre 2, Bo 1": {"Ana", "Ogre", "Ogre", "Bo", "Ana"},
		"Lurker 4, Ogre 3, Ana 2, Bo 1": {"Ogre", "Ogre", "Ana", "Bo", "Ogre"},
		"Lurker 4, Ana 3, Bo 2, Ogre 1": {"", "Ana", "Bo", "Ogre", ""},
		"Ana 4, Ogre 3, Lurker 2, Bo 1": {"Ana", "Ogre", "Ogre", "Bo", "Ana"},
	} {
		table := tableOf(t, "nova", "add Ana; add Bo; group party all", "add Ogre; add Lurker; hide Lurker", "initiative "+order, "start fight")
		for turn, name := range want {
			ana, _ := table.Players().Sheet("Ana")
			if got := table.Players().View().Acting(); got != name || ana.Acting != (name == "Ana") {
				t.Errorf("with %s, turn %d seems to be %q's, and Ana's sheet says %v", order, turn+1, got, ana.Acting)
			}
			play(t, table, "next turn")
		}
	}
}

func TestNoPartOfAHiddenNameGetsOut(t *testing.T) {
	for _, c := range []struct{ hidden, line, secret string }{
		{"Strahd", `give "Strahd's ring" to Ana`, "ring"},
		{"Count Strahd", `give "letter from strahd" to Ana`, "letter"},
		{"Count Strahd", `inflict charmed "by Strahd" on Ana`, "by Strahd"},
		{"Lurker 2", `inflict "marked by a lurker" on Ana`, "marked"},
		{"Ix", `inflict frightened "of Ix!" on Ana`, "of Ix"},
	} {
		table := tableOf(t, "srd5e", "add Ana; group party Ana", fmt.Sprintf("add %q; hide %[1]q", c.hidden), c.line)
		seen := func() string {
			sheet, _ := table.Players().Sheet("Ana")
			recent, _ := table.Players().Recent()
			return fmt.Sprint(table.Players().View(), sheet, recent)
		}
		if got := seen(); strings.Contains(got, c.secret) {
			t.Errorf("after %s the players get %s", c.line, got)
		}
		play(t, table, fmt.Sprintf("reveal %q", c.hidden))
		if got := seen(); !strings.Contains(got, c.secret) {
			t.Errorf("after %s and a reveal the players still lack it: %s", c.line, got)
		}
	}
}

func TestAHiddenNameTakesNoneOfTheRulesWordsAway(t *testing.T) {
	table := tableOf(t, "srd5e", "add Ana; group party Ana", "arm Ana with torch to hit 2 damage 1d4 fire", `give "the rope" to Ana`, `add "The Fire Giant"; hide "The Fire Giant"`)
	sheet, _ := table.Players().Sheet("Ana")
	if got := fmt.Sprint(sheet); !strings.Contains(got, "torch") || !strings.Contains(got, "the rope") {
		t.Errorf("got %s", got)
	}
}
