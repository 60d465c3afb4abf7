package odds_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/session"
)

// requireSameFights plays a script's fight as a sample does, with compiled code, and again by walking the rules.
func requireSameFights(t *testing.T, rules *lang.Ruleset, script string, fights int) {
	t.Helper()
	table := session.New(rules, 0, commands.Settings{})
	start, fight, err := commands.NewDraft(t.Context(), table.Settings()).RehearseFight(table.Position(), script, false)
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	program := start.Rules.Program
	sampled := odds.FightsOfASample(t.Context(), odds.Question{Program: program, From: start.State, Contest: fight, Seed: 1})
	for n := range fights {
		got, err := sampled(n)
		dice := engine.NewGenerator(1, uint64(n))
		x := program.Begin(start.State, engine.Setup{Dice: &dice})
		new(commands.Player).Play(x, fight.Plan)
		want, walkErr := x.End()
		if err != nil || walkErr != nil {
			t.Fatalf("%s\nfight %d: %v, and walked %v", script, n, err, walkErr)
		}
		wantParts := want.Encode(program.Rules, nil)
		for name, part := range got.Encode(program.Rules, nil) {
			if string(part) != string(wantParts[name]) {
				t.Fatalf("%s\nfight %d ends with %s, but walked with %s", script, n, part, wantParts[name])
			}
		}
	}
}

func TestCompiledFightsEndAsWalkedOnes(t *testing.T) {
	classes := strings.Fields("barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard")
	rules, err := lang.Load("srd5e")
	if err != nil {
		t.Fatal(err)
	}
	var monsters []string
	for _, template := range rules.Model().Templates {
		if !slices.Contains(classes, template.Name) {
			monsters = append(monsters, template.Name)
		}
	}
	random := rand.New(rand.NewPCG(7, 8)) //nolint:gosec // seeded on purpose
	for range *games / 8 {
		var script strings.Builder
		for i := range 3 {
			fmt.Fprintf(&script, "add Hero %d as %s level %d\n", i+1, classes[random.IntN(len(classes))], 1+random.IntN(14))
		}
		// A rolled number of foes, and their rolled hit points, make the fights begin differently.
		fmt.Fprintf(&script, "add Foe 1 as %s\nadd %s Foe as %s\n", monsters[random.IntN(len(monsters))], []string{"2", "2", "1d2+1"}[random.IntN(3)], monsters[random.IntN(len(monsters))])
		requireSameFights(t, rules, script.String()+"simulate Hero * against Foe *", 100)
	}
}

func TestCompiledFightsOfTheTestGamesEndAsWalkedOnes(t *testing.T) {
	for path, opening := range map[string]string{
		gifted:   "grant keen to A; grant retry to all; grant grudge to B; grant flare to C with dice 1d3",
		awkward:  "give charm to all; equip charm on A; inflict burning on B; inflict restless on C; set A might 1d3",
		watchful: "give charm to all; inflict frail on A; inflict blessed on B; set luck 1d3",
		"ffviii": "remove all; add A as soldier; add B as soldier; add C as soldier; give 2 potion to all; inflict poison on B",
	} {
		rules, err := lang.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		requireSameFights(t, rules, "add A; add B hp 7; add C hp 4\n"+opening+"\nsimulate A against B and C", 200)
	}
}
