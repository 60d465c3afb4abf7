package runtime_test

import (
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

func TestOnlyTheCharacterNamedIsHit(t *testing.T) {
	table := newTable(t, "srd5e", `add "Black Dragon, Young" hp 127`, "add Young Red Dragon hp 178", "add Goblin hp 7")
	play(t, table, "apply 20 to Black Dragon, Young", "expect Black_Dragon_Young.hp == 107 && Young_Red_Dragon.hp == 178")
	play(t, table, "add Goblin #2 hp 7; apply 5 to Goblin #2 # a trap", "apply 1 to Goblin #2")
	play(t, table, "expect Goblin.hp == 7 && Goblin_2.hp == 1")
	_ = refuse(t, table, "apply 1 to Goblin #3", "no character named Goblin #3")
	if log := play(t, table, "log").Text; !strings.Contains(log, "apply 1 to Goblin #2") || strings.Contains(log, "a trap") {
		t.Errorf("the log keeps names whole and leaves comments out:\n%s", log)
	}
}

func TestANumberSignStaysInANameEverywhere(t *testing.T) {
	script := file(t, t.TempDir(), "s.play", "add Goblin\nadd Goblin #2\nstab Goblin #2 for 2 # a trap\n")
	table := newTable(t, small, "import "+script, "expect Goblin.hp == 10 && Goblin_2.hp == 8")
	play(t, table, "stab Goblin for 2", "stab Goblin #2 for 2", "amend 2 set Goblin #2 hp 5", "expect Goblin.hp == 10 && Goblin_2.hp == 3")
	if odds := play(t, table, "odds of Goblin_2.fear after inflict fear on Goblin #2").Odds; chance(*odds, "true").P != 1 {
		t.Errorf("at the prompt: %+v", odds)
	}
	odds, err := newTable(t, small).Odds(t.Context(), runtime.OddsQuery{
		Script: "add Goblin hp 1d4\nadd Goblin #2\ninflict fear on Goblin #2\n", Of: []string{"Goblin_2.fear && !Goblin.fear"},
	})
	if err != nil || chance(odds[0], "true").P != 1 {
		t.Errorf("in a script, after a roll: %+v, %v", odds, err)
	}
}

func TestListsQuoteTheNamesThatNeedIt(t *testing.T) {
	const quoted = `"Dragon, Young"`
	table := newTable(t, small, "add "+quoted, "add Al")
	for _, line := range []string{"group pair all", "initiative all 3", "start fight", "set Al friends " + quoted, "show", "eval everyone", "undo 6", "redo 6"} {
		if text := play(t, table, line).Text; !strings.Contains(text, quoted) {
			t.Errorf("%s:\n%s", line, text)
		}
	}
}
