package runtime_test

import "testing"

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
