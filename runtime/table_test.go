package runtime_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

const ehlric = "add Ehlric hp 30 mana 40 luck 3 strength 9 constitution 7 toughness 10 spirit 6 perception 10 dodge 12"

// tester is what these helpers need of a test, which rapid's also has.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// loadedGames holds the built-in games that have been loaded, by name.
var loadedGames sync.Map

func load(t tester, name string) *lang.Ruleset {
	t.Helper()
	known, isKnown := loadedGames.Load(name)
	if isKnown {
		return known.(*lang.Ruleset)
	}
	rules, err := lang.Load(name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if rulesets.Has(name) {
		loadedGames.Store(name, rules)
	}
	return rules
}

func newTable(t tester, rules string, lines ...string) *runtime.Table {
	t.Helper()
	table := runtime.New(load(t, rules), runtime.Options{Seed: 1, Folder: "."})
	play(t, table, lines...)
	return table
}

// play carries out lines that must succeed, and gives the last reply.
func play(t tester, table *runtime.Table, lines ...string) (reply runtime.Reply) {
	t.Helper()
	for _, line := range lines {
		var err error
		reply, err = table.Do(context.Background(), line)
		if err != nil {
			t.Fatalf("%.200s: %v", line, err)
		}
	}
	return reply
}

// snapshot is all that can be seen of a table without changing it.
func snapshot(t tester, table *runtime.Table) string {
	t.Helper()
	data, err := json.Marshal(play(t, table, "show"))
	if err != nil {
		t.Fatalf("%v", err)
	}
	if strings.Contains(string(data), `"name"`) {
		data = append(data, play(t, table, "show all").Text...)
	}
	return string(data) + play(t, table, "option").Text
}

// refuse wants a line to fail with a message, and to leave the table and its log as they were.
func refuse(t *testing.T, table *runtime.Table, line, message string) error {
	t.Helper()
	before, commands := snapshot(t, table), table.Commands()
	_, err := table.Do(t.Context(), line)
	if err == nil || !strings.Contains(err.Error(), message) || len(err.Error()) > 1000 {
		t.Errorf("%.80s: got %.1200v, want a short error with %q", line, err, message)
	}
	if snapshot(t, table) != before || table.Commands() != commands {
		t.Errorf("%.80s: the table changed", line)
	}
	return err
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func file(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLanguage(t *testing.T) {
	for _, file := range []string{"testdata/language.hcl", "testdata/calls.hcl", "testdata/features.hcl", tactics} {
		rules := load(t, file)
		for _, test := range rules.Model().Tests {
			t.Run(test.Name, func(t *testing.T) {
				play(t, runtime.New(rules, runtime.Options{}), strings.Split(test.Script, "\n")...)
			})
		}
	}
}

func TestRepliesShowTheirArithmetic(t *testing.T) {
	table := newTable(t, "ffviii", ehlric)
	for _, c := range [][2]string{
		{"apply 14 piercing to Ehlric", "14 piercing − 10 Toughness = 4\nEhlric  HP 30 → 26"},
		{"apply 4 to Ehlric", "4 physical − 10 Toughness, at least 0 = 0\nnothing changes"},
		{"dice 3 4; apply 2d6+6 magical to Ehlric", "the next dice show 3 4\n2d6 [3, 4] + 6 = 13\n13 magical − 6 Spirit = 7\nEhlric  HP 26 → 19"},
		{"apply 99 direct to Ehlric", "99 direct, at most 19 HP = 19\nEhlric  HP 19 → 0  + KO  Dodge 12 → 0"},
		{"apply 1 direct to Ehlric", "Ehlric  HP 0 → -1  + bleeding  + trauma"},
		{"set Ehlric dodge 11", "Ehlric  base Dodge 12 → 11"},
		{"give a potion to Ehlric", "Ehlric  potion 0 → 1"},
		{"wait 15 minutes", "time passes: 15 minutes\nEhlric  HP -1 → -4  (bleeding)"},
	} {
		if got := play(t, table, c[0]).Text; got != c[1] {
			t.Errorf("%s:\n%s\nwant:\n%s", c[0], got, c[1])
		}
	}
}

func TestAReplyLeavesOutArithmeticThatIsNotUsed(t *testing.T) {
	table := newTable(t, "ffviii", "add Ghoul undead hp 520/600")
	if got, want := play(t, table, "use x potion on Ghoul").Text, "Ghoul  HP 520 → 20"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhyCitesRulesAndRulings(t *testing.T) {
	table := newTable(t, "ffviii", ehlric, "apply 14 piercing to Ehlric", "show", "roll 1d6", "note hello")
	contains(t, play(t, table, "why").Text, "2: apply 14 piercing", "action.damage.soak  ffviii.hcl:", "option.piercing_soak = full", "ruling:")
	if why := play(t, table, "apply 14 to Ehlric", "why").Text; strings.Contains(why, "ruling:") {
		t.Errorf("no ruling decided this:\n%s", why)
	}
}

func TestMistakesChangeNothing(t *testing.T) {
	table := newTable(t, "ffviii", ehlric, "add Dan", "add Daniel", "add 12 Soldier", "remove Soldier 1", "add 1 Wolf", "dice 6 7")
	for line, message := range map[string]string{
		"apply 14 piercing to Elric":          "no character named Elric; did you mean Ehlric?",
		"Elric takes 14":                      "did you mean Ehlric?",
		"apply 14 peircing to Ehlric":         "did you mean piercing?",
		"aply 14 to Ehlric":                   "did you mean apply?",
		"apply 14 none to Ehlric":             "none",
		"apply -5 to Ehlric":                  "negative",
		"apply 99999999999999999999 to Dan":   "too large",
		"apply 1/0 to Dan":                    "zero",
		"apply 2d6 to Dan":                    "no face 7",
		"apply 1 to Da":                       "Dan or Daniel",
		"apply 1 to Soldier 1":                "no character named Soldier 1",
		"apply 1 to Soldier 11-14":            "from 2 to 12",
		"apply 1 to Dan, Nobody":              "no character named Nobody",
		"heal Wolf 1":                         "missing",
		"apply 1 to Wolf 2":                   "no character named Wolf 2",
		"add dan":                             "already a character named Dan",
		"add Ghoul undaed":                    "did you mean undead?",
		"add Mira hp 5 hp 6":                  "twice",
		"add Mira hp 9/5":                     "over its maximum",
		"add Mira as soldeir":                 "did you mean soldier?",
		"add Ann and Bob":                     "one name at a time",
		"add all":                             "already means everyone",
		"add 10001 Rat":                       "limit of 10000",
		"add Evil\x1b[2J":                     "control characters",
		"set Dan lift_kg 3":                   "worked out",
		"inflict blind 2 on Dan":              "no levels",
		"inflict blind on Dan until dawn":     "until end of turn, round, fight or scene",
		"wait 3 ruonds":                       "did you mean rounds?",
		"wait -1 hour":                        "negative",
		"wait 99999999999 weeks":              "too large",
		"next turn":                           "no fight",
		"force next turn":                     "no fight",
		"heal Dan 1; apply 3 to Nobody":       "Nobody",
		"repeat 2 times undo":                 "line of its own",
		"repeat heal Dan 1 until Dan.dead":    "never ends",
		"eval Dan.hpp":                        "did you mean hp?",
		`eval roll("1d6")`:                    "only reads",
		"expect Ehlric.hp == 29":              "Ehlric.hp = 30",
		"option piercing_soak often":          "full, half or none",
		"option death_at 1d6":                 "not dice",
		"undo 99":                             "only 6 commands",
		"amend 99 heal Dan 1":                 "no command numbered",
		"rules nowhere.hcl":                   "cannot open",
		"help potoin":                         "did you mean potion?",
		"roll " + strings.Repeat("(", 30_000): "limit of 100",
		strings.Repeat("force ", 5000):        "limit of 100",
		strings.Repeat("x", 70_000):           "64 KiB",
		strings.Repeat("x ", 30_000):          "no command",
	} {
		_ = refuse(t, table, line, message)
	}
	play(t, table, "apply 1d6 direct to Dan", "expect Dan.hp == 19")
}

func TestFaultsNameTheirRule(t *testing.T) {
	t.Parallel()
	table := newTable(t, "testdata/faults.hcl", "add X")
	for line, message := range map[string]string{
		"set X a 1":                         "threshold.ping and threshold.pong",
		"go X round":                        "action.again",
		"force go X zero":                   "division by zero (in action.go.zero, testdata/faults.hcl:",
		"go X either":                       "division by zero (in action.go.either",
		"go X huge":                         "too large",
		"go X nobody":                       "there is nobody",
		"go X wordy":                        "64 KiB",
		"go X slow":                         "million steps",
		"go X forked":                       "million steps",
		"eval bottomless(1) + bottomless()": "limit of 200",
		"odds of 1 after announce X":        "division by zero",
		"eval 1 / X.a":                      "division by zero",
	} {
		if err := refuse(t, table, line, message); !errors.Is(err, runtime.ErrFault) {
			t.Errorf("%s: %v is not a fault", line, err)
		}
	}
	if got, want := play(t, table, "roll 9d100").Text, play(t, newTable(t, "nova"), "roll 9d100").Text; got != want {
		t.Errorf("failed commands used up dice: %s, want %s", got, want)
	}
	contains(t, play(t, table, "set X b 13", "show X").Text, "Share cannot be worked out: division by zero")
}

func TestCancelling(t *testing.T) {
	table := newTable(t, "testdata/faults.hcl", "add X")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, line := range []string{"go X slow", "odds of X.b after go X forked"} {
		if _, err := table.Do(ctx, line); err == nil || !strings.Contains(err.Error(), "cancelled") {
			t.Errorf("%s: got %v", line, err)
		}
	}
	play(t, table, "expect X.b == 0")
}

func TestNames(t *testing.T) {
	table := newTable(t, "nova", "add Kith'uk", "add Zoë", "add D20", `add "Bow and Arrow"`, "add Bow", "add Arrow", "add Iron Giant", "add 3 Imp", "add Physical")
	for who, want := range map[string]string{
		"kith’uk, ZOE and d20": "Kith'uk Zoë D20", "Bow and Arrow": "Bow and Arrow", "Arrow and Bow": "Arrow Bow", "iron_g": "Iron Giant",
		"Imp 2-3, imp *": "Imp 2 Imp 3 Imp 1", "“Bow”.": "Bow", "physical # a comment": "Physical",
	} {
		var names []string
		for _, c := range play(t, table, "show "+who).Characters {
			names = append(names, c.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %s, want %s", who, got, want)
		}
	}
	play(t, table, "apply 1 physical to physical", "heal D20 d20", "rename Imp 2 to Old Nick", "expect Old_Nick.health + Kith'uk.health + Physical.health == 8")
}

func TestShowFitsEightyColumns(t *testing.T) {
	table := newTable(t, "ffviii", ehlric, "add 雷神 hp 123456", "add Sir Reginald Fortescue the Third of Balamb", "initiative Ehlric 17", "start fight",
		"apply 40 to Ehlric", "apply 26 to Ehlric", "inflict slow on all for 3 rounds", "inflict blind on all until end of Sir Reg's next turn")
	text := play(t, table, "show").Text + "\n" + play(t, table, "show all").Text + "\n" + play(t, table, "help").Text
	contains(t, text, "▶ 17 Ehlric", "slow (3 rounds)", "? Which secondary", "Dodge is 0: base 12, 0 with KO")
	for line := range strings.Lines(text) {
		if words.Width(line) > 78 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestCompletion(t *testing.T) {
	table := newTable(t, "ffviii", ehlric, "add 2 Soldier")
	for typed, want := range map[string]string{
		"app": "apply ", "apply 14 pi": "apply 14 piercing ", "apply 14 to eh": "apply 14 to Ehlric ", "use phoenix d": "use phoenix down ",
		"Ehlric hits Soldier ": "Ehlric hits Soldier 2 ", "what if inflict bl": "what if inflict blind ", "help ble": "help bleeding ",
		"repeat 3 times hea": "repeat 3 times heal ", "eval Ehlric.tou": "eval Ehlric.toughness", "add Bo tou": "add Bo toughness ",
		"option pier": "option piercing_soak half ", "rules sr": "rules srd5e ", "wait 3 ro": "wait 3 rounds ", "apply 1 to Ehlric, So": "apply 1 to Ehlric, Soldier 1 ",
	} {
		if got := table.Complete(typed); !slices.Contains(got, want) {
			t.Errorf("%q: want %q among %q", typed, want, got)
		}
	}
}

func TestWithoutAFolderNoFileIsReached(t *testing.T) {
	table := runtime.New(load(t, "ffviii"), runtime.Options{})
	for _, line := range []string{"import testdata/x.csv", "rules testdata/language.hcl", "save x.campaign", "log to x.md"} {
		_ = refuse(t, table, line, "cannot read or write files")
	}
}
