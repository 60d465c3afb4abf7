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

func recentOf(t *testing.T, table *runtime.Table) (text string) {
	t.Helper()
	steps, err := table.Players().Recent()
	if err != nil || steps == nil {
		t.Fatalf("the players are told nothing: %v", err)
	}
	for _, span := range steps[len(steps)-1] {
		text += span.Text
	}
	return text
}

func TestPlayersLearnTheirOwnDiceAndNoFoesNumber(t *testing.T) {
	table := tableOf(t, "srd5e", "add Ana hp 90 ac 14 dexterity 14; arm Ana with sword to hit 5 damage 1d8+3 slashing; group party Ana",
		"add Ogre hp 7001 ac 13; arm Ogre with club to hit 7002 damage 1 bludgeoning", `secretly add Al hp 7003; arm Al with dart to hit 7004 damage 1 piercing`)
	for _, c := range []struct{ line, want string }{
		{"dice 8 4; Ana attacks Ogre", "Ana hits Ogre: rolled 8, total 13, 1d8 [4] + 3 = 7, damage 7\nOgre  HP falls"},
		{"dice 7; Ana attacks Ogre", "Ana misses Ogre: rolled 7, total 12"},
		{"dice 20 1 2; Ana attacks Ogre", "Ana critically hits Ogre: rolled 20, total 25, 2d8 [1, 2] + 3 = 6, damage 6\nOgre  HP falls"},
		{"dice 1 2 3 2; Ana casts burning hands on Ogre without a slot", "Ana casts a spell: burning hands\nAna: 3d6 [1, 2, 3] = 6\nOgre fails the dex save\nOgre  HP falls"},
		{"dice 1 2 3 20; Ogre casts burning hands on Ogre without a slot", "Ogre casts a spell\nOgre makes the dex save\nOgre  HP falls"},
		{"dice 2; Ogre attacks Ana", "Ogre hits Ana\nAna  HP 90 → 89"},
		{"dice 9; Ana saves dex dc 7005", "Ana fails the dex save: rolled 9, total 11"},
		{"dice 10; Ana checks dex dc 12", "Ana passes a check: rolled 10, total 12"},
		{"dice 2; Al attacks Ana", "Ana  HP 89 → 88"},
		{"dice 2; Ana attacks Al", "Ana misses someone: rolled 2, total 7"},
		{"rename Al to Bo; reveal Bo; dice 1; Ana attacks Ogre", "Ana misses Ogre: rolled 1\nBo arrives"},
		{"rename Ogre to Stranger", "Ana misses Stranger: rolled 1\nBo arrives"},
	} {
		play(t, table, c.line)
		if got := recentOf(t, table); got != c.want {
			t.Errorf("after %s the players are told\n%s\nwant\n%s", c.line, got, c.want)
		}
	}
	if steps, _ := table.Players().Recent(); strings.Contains(fmt.Sprint(steps), "misses Bo") {
		t.Errorf("revealing Bo tells of the past: %v", steps)
	}
}

func TestATrollReadsAsAStatBlock(t *testing.T) {
	table := tableOf(t, "srd5e", "add Troll as troll hp 84")
	reply, _ := table.Do(t.Context(), "show Troll")
	for _, want := range []string{"Troll\n  HP 84/84\n  AC 15, ", "Str 18 (+4), Dex 13 (+1)", "Bite +7, 1d6+4 piercing"} {
		if !strings.Contains(reply.Text, want) || strings.Contains(reply.Text, "saves made") {
			t.Errorf("%q is not in, or something idle is:\n%s", want, reply.Text)
		}
	}
	sheet, _ := table.Sheet("Troll")
	var buttons []string
	for _, ability := range sheet.Abilities {
		buttons = append(buttons, strings.TrimSpace(ability.Label+" "+ability.Detail))
	}
	if got := strings.Join(buttons, "; "); !strings.HasPrefix(got, "Multiattack; Bite +7, 1d6+4 piercing; Claw +7, 2d6+4 slashing, ×2;") || strings.Contains(got, "Death") {
		t.Errorf("its buttons are %s", got)
	}
	if got := fmt.Sprint(table.View().Cards[0].Stats); !strings.Contains(got, "AC 15") || strings.Contains(got, "Hit Dice") {
		t.Errorf("its card has %s", got)
	}
}

func TestLooksNeitherLeakNorFail(t *testing.T) {
	const game = `ruleset "looks" {}
stat "power" { default = 0 }
stat "dread" { reads = "{max(map(everyone, .power))} at worst" }
stat "share" { reads = "{floor(6 / self.power)} each" }
action "wave" {
  phrases = ["{target} waves"]
  param "target" { type = "character" }
  do = [tell(target, "{floor(6 / target.power)}"), add(target.share, 1)]
}`
	rules, err := lang.Loader{Files: map[string][]byte{"looks.hcl": []byte(game)}}.Load("looks.hcl")
	if err != nil {
		t.Fatal(err)
	}
	table := runtime.New(rules, runtime.Options{})
	play(t, table, "add Ana; group party Ana; add Ogre power 7001", "Ana waves")
	whole, _ := table.Sheet("Ana")
	own, _ := table.Players().Sheet("Ana")
	if !strings.Contains(fmt.Sprint(whole), "7001 at worst") || strings.Contains(fmt.Sprint(own), "7001") || !strings.Contains(fmt.Sprint(own), "Share 1") {
		t.Errorf("the GM sees %v\nand the player %v", whole, own)
	}
}

func TestTheDieOfASecretDeathSaveIsSecret(t *testing.T) {
	for game, isTold := range map[string]bool{"srd5e": true, "srd5e:secret_death_saves": false} {
		table := tableOf(t, game, "add Ana hp 9; group party Ana", "apply 9 to Ana", "dice 13; Ana makes a death save")
		if got := recentOf(t, table); strings.Contains(got, "13") != isTold {
			t.Errorf("in %s the players are told: %s", game, got)
		}
	}
}

func TestADeathSaveIsTheFirstButtonOfTheDying(t *testing.T) {
	sheet, _ := tableOf(t, "srd5e", "add Ana as cleric level 5 hp 9", "apply 9 to Ana").Sheet("Ana")
	if got := sheet.Abilities[0].Label; got != "Death save" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyTheGMIsAskedToCounterAHiddenCaster(t *testing.T) {
	for line, want := range map[string]int{"Spy casts bless": 0, "reveal Spy; Spy casts bless": 1, "dice 8; Spy attacks Odo": 1} {
		table := tableOf(t, "srd5e", "add Odo as wizard level 5; group party Odo", "secretly add Spy as mage", line)
		if gm, players := table.View().Choices, table.Players().View().Choices; len(gm) != 1 || len(players) != want {
			t.Errorf("after %s the GM is asked %v, and the players %v", line, gm, players)
		}
	}
}

func TestAChangedAttackReadsAsOnTheSheet(t *testing.T) {
	table := tableOf(t, "srd5e", "add Ana; arm Ana with axe to hit 5 damage 1d8 slashing")
	reply, _ := table.Do(t.Context(), "arm Ana with axe to hit 7 damage 1d8+4 slashing")
	if want := "axe +5, 1d8 slashing → axe +7, 1d8+4 slashing"; !strings.Contains(reply.Text, want) {
		t.Errorf("got %s", reply.Text)
	}
}
