package suggest_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

var garden = []string{
	"add Squall hp 32/40 mana 10 luck 3", "add Zell hp 20/30 mana 8", "add 3 Galbadian Soldier hp 20",
	"give 2 potion to Zell", "inflict poison on Squall", "start fight",
}

var games sync.Map

func newTable(t *testing.T, game string, lines ...string) *runtime.Table {
	t.Helper()
	load, _ := games.LoadOrStore(game, sync.OnceValues(func() (*lang.Ruleset, error) { return lang.Load(game) }))
	rules, err := load.(func() (*lang.Ruleset, error))()
	if err != nil {
		t.Fatal(err)
	}
	table := runtime.New(rules, runtime.Options{Seed: 1})
	play(t, table, lines...)
	return table
}

// play carries out lines that must succeed, and gives the last reply.
func play(t *testing.T, table *runtime.Table, lines ...string) (reply runtime.Reply) {
	t.Helper()
	for _, line := range lines {
		var err error
		reply, err = table.Do(t.Context(), line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return reply
}

func refuse(t *testing.T, table *runtime.Table, line, message string) error {
	t.Helper()
	_, err := table.Do(t.Context(), line)
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("%s: got %v, want an error with %q", line, err, message)
	}
	return err
}

func suggestionsFor(t *testing.T, table *runtime.Table, line string) []string {
	t.Helper()
	return runtime.Suggestions(refuse(t, table, line, ""))
}

func TestTheFirstSuggestionIsWhatWasMeant(t *testing.T) {
	table := newTable(t, "ffviii", garden...)
	for line, want := range map[string]string{
		"aply 5 to Zel":                            "apply 5 to Zell",
		"dmg s1 s2 6":                              "apply 6 to Galbadian Soldier 1 and Galbadian Soldier 2",
		"!hp zell -4":                              "apply 4 to Zell",
		"zell.hp += 3":                             "heal Zell for 3",
		"zell.str += 3":                            "Zell gains 3 strength",
		"zell.mana -= 3":                           "Zell spends 3 mana",
		"zell.hp = 3":                              "set Zell hp 3",
		"Zell is down to 5":                        "set Zell hp 5",
		"heal zell to full":                        "set Zell hp 30",
		"soldier 2 shoots zell for 6":              "apply 6 to Zell from Galbadian Soldier 2",
		"/attack squall s1 gunblade av 3":          "Squall attacks Galbadian Soldier 1 with gunblade av 3",
		"squall's poison wears off":                "clear poison from Squall",
		"unpoison squall":                          "clear poison from Squall",
		"blind 2r @zell":                           "inflict blind on Zell for 2 rounds",
		"zell tkaes 5 and is poisoned":             "apply 5 to Zell; inflict poison on Zell",
		"/spawn 3 wolves with 7 hp":                "add 3 Wolf hp 7",
		"/init squall 15 zell 12 soldier 1 8":      "initiative Squall 15, Zell 12, Galbadian Soldier 1 8",
		"how much hp does the second soldier have": "show Galbadian Soldier 2",
		"remember: the door is trapped":            "note the door is trapped",
		"Squall uses potion":                       "use potion on Squall",
		"inflict dazzled on Squall":                `inflict "dazzled" on Squall`,
		"give 500 gil to Squall":                   `give 500 "gil" to Squall`,
		"mv potion zell squall":                    "Zell gives potion to Squall",
		"/dmg 5 to bob":                            "help damage",
		"add 5 damage to zell":                     "apply 5 to Zell",
		"add zell poison":                          "inflict poison on Zell",
		"oops":                                     "undo",
		"what if zell.hp -= 5":                     "what if apply 5 to Zell",
		"eval Zel.hp":                              "eval Zell.hp",
		"how do I attack":                          "help attack",
		"knock 9 off the second soldier":           "apply 9 to Galbadian Soldier 2",
		"soldier 2 gores zell for 9":               "apply 9 to Zell from Galbadian Soldier 2",
		"the monsters all lose 4":                  "apply 4 to Galbadian Soldier *",
		"take soldier 2 out of the fight":          "Galbadian Soldier 2 leaves",
		"zell.gil += 50":                           `give 50 "gil" to Zell`,
		"squall buys a phoenix down for 500 gil":   "show Squall",
		"zell sells a potion for 50 gil":           `take potion from Zell; give 50 "gil" to Zell`,
		"roll two six-sided dice and add 3":        "roll 2d6+3",
		"rest 8 hours":                             "rest Squall and Zell for 8 hours",
		"simulate Zell against Nobody":             "help simulate",
		"roll 2 d6":                                "roll 2d6",
		"conceal zell":                             "hide Zell",
		"recap":                                    "log",
		"wait until morning":                       "help wait",
		"asdf qwer":                                "help",
	} {
		if got := suggestionsFor(t, table, line); len(got) == 0 || got[0] != want {
			t.Errorf("%s: got %q, want %s first", line, got, want)
		}
	}
}

func TestNoSuggestionDoesTheOpposite(t *testing.T) {
	t.Parallel()
	// Each line is about Zell, who has 20 hp. Where it is not clear which way, neither is offered first.
	for line, way := range map[string]float64{
		"Zell takes 5 healing": 1, "heal 5 damage from zell": 1, "remove 5 damage from Zell": 1, "apply 5 healing to Zell": 1,
		"/add 5 damage to zell": -1, "Zell gets 5 damage pls": -1, "zell.hp--": -1, "remove 5 hp from zell": -1,
		"take away 5 damage from zell": 1, "reduce the damage on zell by 5": 1, "zell gets 5 back": 1, "take 5 damage off zell": 1,
		"soldier 1 misses zell by 3": 0, "zell uses a trick and regains 5 hp": 1,
		"zell down 5": -1, "soldier 1 hits back for 5 damage on zell": -1, "zell takes 5 more": -1, "squall zorches zell for 5": 0,
		"Zell gets zorched for 7": 0, "zell 5": 0, "don't heal Zell 5": 0, "/heal zell -5": 0, "is Zell down 5 hp?": 0,
	} {
		table := newTable(t, "ffviii", garden...)
		for i, suggestion := range suggestionsFor(t, table, line) {
			hp, _ := play(t, newTable(t, "ffviii", append(slices.Clone(garden), suggestion)...), "eval Zell.hp").Value.Number()
			if (hp-20)*way < 0 || hp != 20 && way == 0 && i == 0 {
				t.Errorf("%s: %s leaves Zell at %v", line, suggestion, hp)
			}
		}
	}
}

func TestARefusalOffersTheWaysRoundIt(t *testing.T) {
	table := newTable(t, "nova", "add Spice", "add Pirate npc", "add Joe", "apply 1 to Spice", "apply 3 to Pirate", "choose kill")
	for line, want := range map[string][]string{
		"everyone rests":        {"all but Pirate rests", "force everyone rests"},
		"rest Spice and Pirate": {"rest Spice", "force rest Spice and Pirate"},
		"heal Pirate 1":         {"force heal Pirate 1"},
		"hael Pirate 1":         {"force heal Pirate for 1"},
		"expect Spice.nova > 9": nil,
	} {
		if got := suggestionsFor(t, table, line); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestLessOfATallyIsNotOfferedAsMore(t *testing.T) {
	table := newTable(t, "fate", "add Juno", "set Juno stress physical 1")
	for _, line := range []string{"juno clears 1 stress", "juno recovers 1 stress", "remove 1 stress from juno", "juno.stress -= 1"} {
		if got := suggestionsFor(t, table, line); strings.HasPrefix(got[0], "apply") || strings.Contains(got[0], "takes") {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestAnItemThatIsNotThereIsNotOfferedToBeTaken(t *testing.T) {
	table := newTable(t, "ffviii", garden...)
	got := suggestionsFor(t, table, "Squall uses potion")
	if slices.ContainsFunc(got, func(line string) bool { return strings.Contains(line, "take") }) {
		t.Errorf("got %q", got)
	}
}

func TestAPriceIsPaidByThoseWhoHaveTheMoney(t *testing.T) {
	table := newTable(t, "ffviii", "add Squall", `give 800 "gil" to Squall`)
	got := suggestionsFor(t, table, "squall buys a phoenix down for 500 gil")
	if want := "give phoenix down to Squall; take 500 gil from Squall"; len(got) == 0 || got[0] != want {
		t.Errorf("got %q, want %s first", got, want)
	}
}

func TestTimeDoesNotPassForOneFighter(t *testing.T) {
	table := newTable(t, "ffviii", garden...)
	_ = refuse(t, table, "rest 8 hours", "say who")
	_ = refuse(t, table, "wait until morning", "say how long")
}

func tableOf(t *testing.T, rules string, lines ...string) *runtime.Table {
	t.Helper()
	loaded, err := lang.Loader{Files: map[string][]byte{"game.hcl": []byte(rules)}}.Load("game.hcl")
	if err != nil {
		t.Fatal(err)
	}
	table := runtime.New(loaded, runtime.Options{Seed: 1})
	play(t, table, lines...)
	return table
}

const regatta = `
ruleset "regatta" { title = "Regatta" }
pool "planks" { default = 10 }
stat "wind" {
  default = 4
  shared  = true
}
condition "becalmed" { aliases = ["in irons"] }
action "breach" {
  phrases = ["breach {target} by {amount}"]
  aliases = ["-", "ram"]
  param "target" { type = "character" }
  param "amount" { type = "number" }
  do = add(target.planks, -amount)
}
action "tow" {
  phrases = ["tow {tug} {target}"]
  param "tug" { type = "character" }
  param "target" { type = "character" }
  do = say("{tug} tows {target}")
}
action "gamble" {
  phrases = ["{target} gambles"]
  param "target" { type = "character" }
  let "coin" { value = roll("1d2") }
  rule "luck" {
    when = coin == 1
    do   = refuse("no luck")
  }
}
`

func TestSuggestionsUseTheWordsOfAnyGame(t *testing.T) {
	table := tableOf(t, regatta, "add Gull", "add Tern")
	for line, want := range map[string]string{
		"the gull got rammed, 3 planks": "breach Gull by 3",
		"wind += 2":                     "set wind 6",
		"tern.planks -= 2":              "breach Tern by 2",
		"/tern in irons 2 rnds":         "inflict becalmed on Tern for 2 rounds",
		"dmg gull 3":                    "breach Gull by 3",
	} {
		if got := suggestionsFor(t, table, line); len(got) == 0 || got[0] != want {
			t.Errorf("%s: got %q, want %s first", line, got, want)
		}
	}
}

func TestALineThatCouldMeanTwoThingsOffersBoth(t *testing.T) {
	table := tableOf(t, regatta, "add Sea", "add Sea Bird", "add Bird Song", "add Song")
	got := suggestionsFor(t, table, "tow Sea Bird Song")
	if want := []string{`tow "Sea Bird" "Song"`, `tow "Sea" "Bird Song"`}; len(got) != 3 || !slices.Equal(slices.Sorted(slices.Values(got[1:])), want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSuggestionsAreAboutTheTableAsItWas(t *testing.T) {
	table := newTable(t, "ffviii", garden...)
	err := refuse(t, table, "zell.str += 3", "")
	play(t, table, "set Zell strength 1", "remove Zell", "rules nova")
	if got := runtime.Suggestions(err); len(got) == 0 || got[0] != "Zell gains 3 strength" {
		t.Errorf("got %q", got)
	}
}

func TestSuggestingLeavesTheDiceAlone(t *testing.T) {
	asked, quiet := newTable(t, "ffviii", garden...), newTable(t, "ffviii", garden...)
	asked.Subscribe(func(c runtime.Change) {
		if !strings.HasPrefix(c.Line, "roll 9") {
			t.Errorf("a subscriber was told of %s", c.Line)
		}
	})
	for _, line := range []string{"/dmg zell 3d6", "!r 5d20", "oops"} {
		suggestionsFor(t, asked, line)
	}
	for _, line := range []string{"what if apply 9d100 to Zell", "roll 9d100", "log"} {
		if got, want := play(t, asked, line).Text, play(t, quiet, line).Text; got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestSuggestionsSayNothingOfTheNextRoll(t *testing.T) {
	table := tableOf(t, regatta, "add Gull")
	first := suggestionsFor(t, table, "/gamble gull")
	for range 12 {
		play(t, table, "roll 1d2")
		if got := suggestionsFor(t, table, "/gamble gull"); !slices.Equal(got, first) {
			t.Fatalf("got %q, and before that %q", got, first)
		}
	}
}

func TestOtherErrorsHaveNoSuggestions(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, cancelled := newTable(t, "ffviii", garden...).Do(ctx, "repeat 100000 times heal Zell 1")
	for _, err := range []error{nil, errors.New("aply 5 to Zell"), cancelled} {
		if got := runtime.Suggestions(err); got != nil {
			t.Errorf("%v: got %q", err, got)
		}
	}
}

// Pieces of real lines, put together anyhow, reach far more of the suggester than random words do.
func FuzzSuggestions(f *testing.F) {
	data, err := os.ReadFile("testdata/tollhouse-srd5e.txt")
	if err != nil {
		f.Fatal(err)
	}
	var setup, pieces []string
	for row := range strings.Lines(string(data)) {
		if line, _, isLine := strings.Cut(row, "  =>  "); isLine {
			pieces = append(pieces, strings.Fields(line)[1:]...)
		} else if step, isSetup := strings.CutPrefix(row, "> "); isSetup {
			setup = append(setup, step)
		}
	}
	for seed := range uint64(4) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		table := newTable(t, "srd5e", append(slices.Clone(setup), "apply 9 fire to Ogre from Brannoc")...)
		random := rand.New(rand.NewPCG(seed, 2)) //nolint:gosec // the lines must repeat
		for range 25 {
			var line []string
			for range 1 + random.IntN(3) {
				from := random.IntN(len(pieces) - 4)
				line = append(line, pieces[from:from+1+random.IntN(4)]...)
			}
			_, err := table.Do(t.Context(), strings.Join(line, " "))
			if lines, previews := runtime.SuggestionsWithPreviews(err); len(lines) != len(previews) {
				t.Errorf("%s: %q has the previews %q", line, lines, previews)
			}
		}
	})
}

func TestEachSuggestionShowsWhatItWouldDo(t *testing.T) {
	table := newTable(t, "ffviii", append(slices.Clone(garden), "apply 9 to Zell")...)
	for line, want := range map[string][]string{
		"aply 5 to Zel":                  {"Zell HP 11 → 6"},
		"sorry, that was 4":              {"Zell HP 11 → 16"},
		"oops":                           {"Zell HP 11 → 20"},
		"zell takes 5 and drops his hat": {"", `leaves out "and drops his hat"; Zell HP 11 → 6`},
		"how is zell":                    {""},
	} {
		if _, got := runtime.SuggestionsWithPreviews(refuse(t, table, line, "")); len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
	if _, got := runtime.SuggestionsWithPreviews(refuse(t, table, "/dmg zell 2d4", "")); !strings.HasPrefix(got[0], "e.g. Zell HP 11 → ") {
		t.Errorf("a roll is previewed as %q", got)
	}
}

func TestWhyFindsTheStepThatIsAskedAbout(t *testing.T) {
	table := newTable(t, "ffviii", "add Zell hp 30", "add Squall", "apply 14 to Zell", "apply 2 to Zell", "apply 14 to Squall")
	for line, want := range map[string]string{"why did Zell take 14": "why 3", "why is zell so low?": "why 4", "why did squall take 14": "why"} {
		if got := suggestionsFor(t, table, line); got[0] != want {
			t.Errorf("%s: got %q, want %s first", line, got, want)
		}
	}
}

// Whatever the words, there is an offer, and each one works.
func TestEverySuggestionWorks(t *testing.T) {
	t.Parallel()
	pieces := strings.Fields(`zell squall s1 soldiers the third all but and , ; 5 -3 +2 0 1-3 12/30 potion poison blind hp mana
		dmg heal give takes remove set add not no until end of turn rounds to from on with = ? " ' . ( -- ++ un undo next é 名 99999999999999999999`)
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the lines must repeat
	setTable := func() *runtime.Table { return newTable(t, "ffviii", garden...) }
	for range 150 {
		var line []string
		for range 1 + random.IntN(7) {
			line = append(line, pieces[random.IntN(len(pieces))])
		}
		_, err := setTable().Do(t.Context(), strings.Join(line, " "))
		offered := runtime.Suggestions(err)
		if err != nil && (len(offered) == 0 || len(offered) > 3) {
			t.Errorf("%s: got %q", line, offered)
		}
		for _, suggestion := range offered {
			if _, err := setTable().Do(t.Context(), suggestion); err != nil {
				t.Errorf("%s: %s: %v", line, suggestion, err)
			}
		}
	}
}

func TestWhatCouldBeMisreadIsRefused(t *testing.T) {
	table := newTable(t, "ffviii", "add Bo", "add Wolf A", "add Wolf B")
	offered, previews := runtime.SuggestionsWithPreviews(refuse(t, table, "apply 5 to B", "Wolf B"))
	if len(offered) != 3 || previews[0] != "" || !slices.Contains(offered, "apply 5 to Bo") || !slices.Contains(offered, "apply 5 to Wolf B") {
		t.Errorf("got %q, want a look and then both", offered)
	}
	_ = refuse(t, table, "add 2 Rat 8hp each", "8hp")
}

func TestHarmFromAConditionIsOfTheKindThatItsRulesDeal(t *testing.T) {
	table := newTable(t, "ffviii", "add Zell hp 30 toughness 3", "inflict poison on Zell")
	if got := suggestionsFor(t, table, "zell takes 5 from the poison"); len(got) == 0 || got[0] != "apply 5 direct to Zell" {
		t.Errorf("got %q", got)
	}
}

func TestALineThatOnlyLooksLikeAChangeGetsNoneFirst(t *testing.T) {
	table := newTable(t, "srd5e", "add Vex hp 30", "add Mina hp 20", "add Orc 1 hp 15 monster", "inflict blinded on Orc 1")
	for _, line := range []string{
		"mina casts something on the serpent, 22 dmg",
		"the serpent isn't blinded",
		"vex pockets a ruby worth 100 gp and the black ledger",
		"next round it'll be 30 to everybody",
	} {
		_, err := table.Do(t.Context(), line)
		if offered, previews := runtime.SuggestionsWithPreviews(err); err == nil || len(offered) > 0 && previews[0] != "" {
			t.Errorf("%s: got %q", line, offered)
		}
	}
}

func TestAStatThatCannotBePaidIsNotCalledUnknown(t *testing.T) {
	_ = refuse(t, newTable(t, "srd5e", "add Ana"), "Ana pays 2 hp", "is not a stat that the GM keeps by hand")
}
