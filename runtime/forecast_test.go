package runtime_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// savedTable is a campaign that stays open until the test ends.
func savedTable(t *testing.T, game string, lines ...string) *runtime.Table {
	t.Helper()
	rules, err := lang.Load(game)
	if err != nil {
		t.Fatal(err)
	}
	table := runtime.New(rules, runtime.Options{})
	t.Cleanup(func() { _ = table.Close() })
	for _, line := range lines {
		if _, err := table.Do(t.Context(), line); err != nil {
			t.Fatal(line, err)
		}
	}
	if err := table.Save(filepath.Join(t.TempDir(), "friday.campaign")); err != nil {
		t.Fatal(err)
	}
	return table
}

// In nova each attack hits half the time for 1, and a toss says who starts. Whoever starts a duel to the first hit
// wins 2 in 3, so at 1 Health each it is even. With 3 Health, one loses only by taking three hits running.
func TestThePartyFightsWhomTheScriptAddsAsItIsOrRested(t *testing.T) {
	live := savedTable(t, "nova", "add Spice", "add Pirate 1 npc", "group party Spice", "apply 2 to Spice")
	before, _ := os.ReadFile(live.Path())
	table, err := runtime.OpenCopy(live.Path(), runtime.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for rested, want := range map[bool]float64{false: 0.5, true: 1 - 0.5/9} {
		got, err := table.Simulate(t.Context(), runtime.SimulationQuery{Script: "add 1 Pirate npc health 1", Rested: rested})
		if err != nil {
			t.Fatal(err)
		}
		foes := got.Sides[1].Fighters
		if fmt.Sprintf("%.6f", got.Sides[0].Wins.Value) != fmt.Sprintf("%.6f", want) || len(foes) != 1 || foes[0].Name != "Pirate 2" {
			t.Errorf("rested %v: %+v, want a chance of %v against Pirate 2 alone", rested, got.Sides, want)
		}
	}
	if _, err := table.Do(t.Context(), "remove Spice"); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.ReadFile(live.Path()); !bytes.Equal(before, after) {
		t.Error("the campaign was changed")
	}
	if _, err := live.Do(t.Context(), "heal Spice 1"); err != nil {
		t.Error(err)
	}
}

func TestAForecastSaysWhatItLacks(t *testing.T) {
	for _, c := range []struct {
		game, setUp, script string
		rested              bool
		want                string
	}{
		{"nova", "add Ana", "add Bo", false, "there is no fight to simulate"},
		{"nova", "add Ana", "add Bo", true, "no party to rest"},
		{"nova", "add Ana; group party Ana", "# nothing", false, "adds nobody"},
		{"fate", "add Ana; group party Ana", "add Bo", true, "do not say what rested means"},
	} {
		_, err := savedTable(t, c.game, c.setUp).Simulate(t.Context(), runtime.SimulationQuery{Script: c.script, Rested: c.rested})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// Every command changes many characters alike, so a copy that mixed two commits would have them differ.
func TestACopyTakenDuringPlayIsOfOneMoment(t *testing.T) {
	live := savedTable(t, "nova", "add 150 Guard health 1000")
	path, stopped := live.Path(), make(chan error)
	go func() {
		var err error
		for i := 0; i < 60 && err == nil; i++ {
			_, err = live.Do(t.Context(), "apply 1 to everyone")
		}
		stopped <- err
	}()
	for playing := true; playing; {
		select {
		case err := <-stopped:
			playing = false
			if err != nil {
				t.Error(err)
			}
		default:
		}
		table, err := runtime.OpenCopy(path, runtime.Options{})
		if err == nil {
			_, err = table.Do(t.Context(), "expect all(everyone, .health == everyone[0].health)")
		}
		if err != nil {
			t.Error(err)
		}
	}
}

// Each foe is beaten already, so the fight ends as it starts, with the party as its rest left it.
func TestRestBringsRoundTheFallenButNotTheDead(t *testing.T) {
	for game, lines := range map[string][]string{
		"srd5e":  {"Cy takes a long rest", "apply 10 to Ana and Cy"},
		"ffviii": {"apply 12 to Ana and Cy"},
		"nova":   {"apply 10 to Ana and Cy"},
	} {
		pool := map[bool]string{false: " hp ", true: " health "}[game == "nova"]
		setUp := []string{"add Ana" + pool + "10", "add Bo", "add Cy" + pool + "10", "group party Ana and Bo and Cy"}
		table := savedTable(t, game, append(append(setUp, lines...), "inflict dead on Bo", "start fight")...)
		got, err := table.Simulate(t.Context(), runtime.SimulationQuery{Script: "add Rat\ninflict dead on Rat", Rested: true, Trials: 10})
		if err != nil {
			t.Fatal(game, err)
		}
		for _, fighter := range got.Sides[0].Fighters {
			if isDown := fighter.Defeated.Value > 0; isDown != (fighter.Name == "Bo") {
				t.Errorf("%s: %s is defeated in %v of fights", game, fighter.Name, fighter.Defeated.Value)
			}
		}
	}
}
