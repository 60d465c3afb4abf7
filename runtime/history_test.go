package runtime_test

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/houserule-dev/houserule/runtime"
)

func TestUndoTakesBackTheDiceToo(t *testing.T) {
	table := newTable(t, "ffviii", "add A hp 9999")
	first := play(t, table, "apply 9d100 to A").Text
	play(t, table, "what if apply 9d100 to A", "odds of A.hp after apply 1d6 to A", "undo")
	if again := play(t, table, "apply 9d100 to A").Text; again != first {
		t.Errorf("got %s, want %s", again, first)
	}
	_ = refuse(t, table, "redo", "nothing to redo")
}

func TestWhatIfGivesNothingAway(t *testing.T) {
	table := newTable(t, "ffviii", "add A hp 9999")
	if supposed, actual := play(t, table, "what if apply 9d100 to A").Text, play(t, table, "apply 9d100 to A").Text; strings.HasPrefix(supposed, actual) {
		t.Errorf("what if showed the next roll: %s", actual)
	}
}

func TestAmend(t *testing.T) {
	table := newTable(t, "ffviii", "add A hp 100", "apply 10 to A", "note the bridge falls", "dice 4", "apply 1d6 to A", "option death_at -5", "give potion to A", "A uses potion")
	_ = refuse(t, table, "amend 5 give ether to A", "command 6 (A uses potion) would fail")
	play(t, table, "amend 2 apply 50 to A", "expect A.hp == 100 - 50 - 4 + 30", "amend 1 add A hp 90", "expect A.hp == 66 && options.death_at == -5")
	contains(t, play(t, table, "log").Text, "1: add A hp 90\n2: apply 50 to A\n   note the bridge falls\n3: apply 1d6 to A\n", "amend 1 add A hp 90  it was: add A hp 100")
	play(t, table, "undo", "expect A.hp == 76", "undo", "expect A.hp == 100", "undo", "expect A.hp == 86", "redo 3", "expect A.hp == 66")
	play(t, table, "amend 3 apply 1d6+1 to A", "expect A.hp == 65")
}

func TestRecapKeepsTextAsText(t *testing.T) {
	dir := t.TempDir()
	table := newTable(t, "ffviii", "add <b>A</b>", "note see [this](http://x) # *now*", "force finish off <b>A</b>", "log to "+filepath.Join(dir, "recap.md"))
	data, _ := os.ReadFile(filepath.Join(dir, "recap.md"))
	contains(t, string(data), `**1: add \<b\>A\</b\>**`, `> Note: see \[this\](http\://x) \# \*now\*`, `\[forced\]`, "\n    overruled: ")
	_ = refuse(t, table, "log to "+file(t, dir, "mine.md", "my notes"), "not a recap")
}

var (
	someone = rapid.SampledFrom([]string{"Ana", "Bo", "Wolf 1", "all"})
	lines   = []string{
		"add Ana hp 2d10 sorceress mana 30 luck 2", "add Bo gf", "add 2 Wolf as soldier", "remove WHO", "rename Bo to Cy", "group pack Wolf *",
		"apply Nd6 to WHO", "apply Nd20 to WHO", "apply Nd20 to WHO", "heal WHO N", "use phoenix down on WHO", "give N potion to WHO", "Ana uses potion",
		"inflict poison on WHO for N rounds", "inflict slow \"é\" on WHO until end of Ana's next turn", "inflict drowning on WHO", "Ana junctions Bo",
		"infect WHO in dodge, spirit by N for N hours", "poison WHO with strong over N rounds", "choose strength", "initiative WHO N", "start fight",
		"next turn", "next round", "WHO joins at N", "WHO leaves", "end fight", "wait N minutes", "rest WHO for N days", "option death_at -N",
		"rules nova", "rules ffviii", "undo", "redo", "amend N apply 1d6 to WHO", "note N", "force heal WHO N",
	}
)

// After any commands, reopening gives the last state, undoing them all gives the first, and redoing the last again.
func TestHistoryProperty(t *testing.T) {
	t.Parallel()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "20") // each change of rules, and its undoing, reads a whole game again
	}
	rules, dir, n := load(t, "ffviii"), t.TempDir(), 0
	rapid.Check(t, func(rt *rapid.T) {
		n++
		path := filepath.Join(dir, strconv.Itoa(n))
		table, twin := runtime.New(rules, runtime.Options{}), runtime.New(rules, runtime.Options{})
		first, saveAt := snapshot(rt, table), rapid.IntRange(0, 20).Draw(rt, "save at")
		for i, line := range append(lines[:3:3], rapid.SliceOfN(rapid.SampledFrom(lines), 20, 40).Draw(rt, "lines")...) {
			if i == saveAt && table.Save(path) != nil {
				rt.Fatalf("cannot save")
			}
			line = strings.NewReplacer("WHO", someone.Draw(rt, "who"), "N", strconv.Itoa(rapid.IntRange(1, 6).Draw(rt, "n"))).Replace(line)
			_, _ = table.Do(t.Context(), line)
			_, _ = twin.Do(t.Context(), line)
		}
		last := snapshot(rt, table)
		table = reopen(rt, table)
		defer table.Close()
		same := func(what, want string) {
			if got := snapshot(rt, table); got != want {
				rt.Fatalf("%s:\n%s\nwant:\n%s", what, got, want)
			}
		}
		same("reopened", last)
		undone := 0
		for _, err := table.Do(t.Context(), "undo"); err == nil; _, err = table.Do(t.Context(), "undo") {
			undone++
		}
		same("undone", first)
		for range undone {
			play(rt, table, "redo")
		}
		same("redone", last)
		// What cannot be seen, such as timers, armed thresholds and the dice, shows in what happens next.
		for _, line := range []string{"wait 3 rounds", "apply 3d6 to all", "wait 2 days", "log"} {
			got, _ := table.Do(t.Context(), line)
			if want, _ := twin.Do(t.Context(), line); got.Text != want.Text {
				rt.Fatalf("%s:\n%s\nwant:\n%s", line, got.Text, want.Text)
			}
		}
	})
}
