package runtime_test

import (
	"strings"
	"testing"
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
