package runtime_test

import (
	"math"
	"testing"
)

// Each of these rolls is too low however it falls.
func TestARolledMaximumIsOneForTheMainPoolAndZeroForOthers(t *testing.T) {
	dir := t.TempDir()
	for _, line := range []string{
		"add Owl hp 1d4-4 mana 1d4-5",
		"add Owl max_hp 1d4-4 max_mana 1d4-5",
		"add Owl hp 1/1d4-4 mana 0/1d4-5",
		"add Owl mana 5; set Owl max_hp 1d4-4; set Owl max_mana 1d4-5",
		"add Owl as wisp",
		"import " + file(t, dir, "dice.csv", "name,hp,mana\nOwl,1d4-4,1d4-5\n"),
		"import " + file(t, dir, "template.csv", "name,template\nOwl,wisp\n"),
	} {
		t.Run(line[:3], func(t *testing.T) {
			t.Log(line)
			play(t, newTable(t, small), line, "expect Owl.hp == 1 && Owl.max_hp == 1 && !Owl.down && Owl.mana == 0 && Owl.max_mana == 0")
		})
	}
	play(t, newTable(t, small), "add Ghost hp 0", "expect Ghost.max_hp == 0")
}

func TestARolledAmountIsRaisedToItsLeast(t *testing.T) {
	for line, test := range map[string]string{
		"hit Al for 1d4-5":                                  "Al.hp == 8",
		"stab Al for 1d4-3":                                 "Al.hp == 8",
		"give 1d4-5 shield to Al":                           "carried(Al, 'shield') == 0",
		"repeat 1d4-5 times stab Al for 2":                  "Al.hp == 10",
		"inflict fear 1d4-4 on Al":                          "Al.fear.level == 1",
		"inflict cut on Al with depth 1d4-5":                "Al.cut && Al.cut.depth == 0",
		"wait 1d4-5 rounds":                                 "Al.hp == 10",
		"inflict fear on Al for 1d4-5 rounds; wait 1 round": "!Al.fear",
	} {
		t.Run(line, func(t *testing.T) { play(t, newTable(t, small, "add Al"), line, "expect "+test) })
	}
	table := newTable(t, small, "add Al")
	_ = refuse(t, table, "stab Al for 1", "2")
	odds := play(t, table, "odds of Al.hp after stab Al for 1d4").Odds
	if p := chance(*odds, "8").P; math.Abs(p-0.5) > 1e-9 || odds.Refused != 0 {
		t.Errorf("a 1 or a 2 deals 2, but its chance is %v, and %v is refused", p, odds.Refused)
	}
}
