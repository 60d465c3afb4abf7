package runtime_test

import (
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

// wantTurns checks whose turn it is now, and after each of some more.
func wantTurns(t *testing.T, table *runtime.Table, want string) {
	t.Helper()
	var got []string
	for i := range strings.Fields(want) {
		if i > 0 {
			play(t, table, "next")
		}
		got = append(got, play(t, table, "eval acting").Text)
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the turns went %s, want %s", got, want)
	}
}

func TestANewPlaceLastsAndCostsNoTurn(t *testing.T) {
	for lines, want := range map[string]string{
		"start fight; move Cy before Bo":                                       "Ana Cy Bo Ana Cy Bo",
		"start fight; move Ana after Cy":                                       "Ana Bo Cy Bo Cy Ana",
		"start fight; next; move Cy before Ana":                                "Bo Cy Cy Ana Bo",
		"initiative Ana 3, Bo 2, Cy 1; start fight; move Cy after Ana":         "Ana Cy Bo Ana Cy Bo",
		"start fight; move Cy before Ana; move Bo before Cy":                   "Ana Bo Cy Bo Cy Ana",
		"initiative all 5; start fight; move Cy before Bo; initiative Cy 1":    "Ana Bo Cy Ana",
		"initiative Ana 15.02, Bo 15.1, Cy 15; start fight":                    "Bo Ana Cy",
		"initiative Ana -0.5, Bo -1, Cy 0; start fight":                        "Cy Ana Bo",
		"initiative Ana 4, Bo 3; start fight with Ana and Bo; Cy joins at 3.5": "Ana Cy Bo",
		"start fight; Ana delays until after Bo":                               "Bo Ana Cy Bo Ana Cy",
		"start fight; delay until after Cy":                                    "Bo Cy Ana Bo Cy Ana",
		"start fight; Bo delays until after Cy":                                "Ana Cy Bo Ana Cy Bo",
		"start fight; next; next; Cy delays until after Ana":                   "Ana Cy Bo Ana Cy",
	} {
		t.Run(lines, func(t *testing.T) { wantTurns(t, trio(t, lines), want) })
	}
	table := trio(t)
	_ = refuse(t, table, "move Ana before Bo", "no fight")
	play(t, table, "start fight with Ana and Bo")
	_ = refuse(t, table, "move Ana before Cy", "Cy is not in the fight")
	_ = refuse(t, table, "Ana delays until after Ana", "someone else")
}

func TestADelayedTurnStartsAndEndsOnce(t *testing.T) {
	table := trio(t, "start fight", "inflict dazed on Bo until end of turn", "Ana delays until after Bo", "expect Ana.starts == 1 && Ana.ends == 0")
	play(t, table, "next", "expect acting == Ana && Ana.starts == 1 && Bo.dazed", "next", "expect Ana.ends == 1 && !Bo.dazed")
	play(t, table, "Cy delays until after Bo", "next", "expect acting == Cy && round_number == 2 && Cy.starts == 1 && Cy.ends == 0")
}

func TestDurationsAsPeopleSayThem(t *testing.T) {
	table := trio(t, "start fight",
		`inflict "a" on Bo and Cy until end of their next turn`, `inflict "b" on Bo until his next turn`, `inflict "c" on Bo until end of turn`,
		`inflict "d" on Bo until the end of the round`, `inflict "e" on Bo until end of fight`)
	for _, want := range []string{"a d e", "d e", "e"} {
		play(t, table, "next")
		wantBorne(t, table, "Bo", want)
		if want == "d e" {
			wantBorne(t, table, "Cy", "a")
		}
	}
	play(t, table, "end fight")
	wantBorne(t, table, "Bo", "")
	play(t, table, "inflict dazed on Bo until end of fight", "end scene", "expect Bo.dazed")
	play(t, table, "add Hermia", "inflict dazed on Cy until her next turn")
	contains(t, play(t, table, "show Cy").Text, "Hermia's next turn")
}

func TestRemoveDefeatedSparesTheParty(t *testing.T) {
	table := trio(t, "add Di hp 10", "the party is Ana and Di", "set Ana and Bo hp 0")
	if got := play(t, table, "remove defeated").Text; got != "Bo leaves the table" {
		t.Errorf("got %s", got)
	}
	_ = refuse(t, newTable(t, ownGame), "remove defeated", "do not say who is defeated")
}

func TestALongWaitSaysWhenAndLeadsWithTheLost(t *testing.T) {
	table := trio(t, "inflict dazed on Ana for 20 minutes", "inflict fading on Cy")
	text := play(t, table, "wait 2 hours").Text
	if !strings.HasPrefix(text, "Cy is gone after 50 minutes\n") { // five losses of 2 from 10
		t.Errorf("got %s", text)
	}
	contains(t, text, "− dazed after 20 minutes")
	contains(t, play(t, table, "time").Text, "2 hours")
	contains(t, play(t, table, "show").Text, "game time: 2 hours")
}

func TestShortTimesAreInTheGamesOwnUnit(t *testing.T) {
	table := newTable(t, "ffviii")
	play(t, table, "add Zell")
	contains(t, play(t, table, "use hyper on Zell").Text, "berserk (15 shots)")
	contains(t, play(t, table, "wait 4 shots").Text, "time passes: 4 shots")
	contains(t, play(t, table, "show Zell").Text, "berserk (11 shots)")
	contains(t, play(t, table, "wait 24 shots").Text, "time passes: 2 rounds")
	contains(t, play(t, table, "wait 90 seconds").Text, "time passes: 1 minute 30 seconds")
	contains(t, play(t, newTable(t, "nova"), "wait 2 seconds").Text, "time passes: 2 seconds")
}
