package runtime_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

const tactics = "testdata/tactics.hcl"

func simulated(t *testing.T, query runtime.SimulationQuery) runtime.Simulation {
	t.Helper()
	simulation, err := newTable(t, tactics).Simulate(t.Context(), query)
	if err != nil {
		t.Fatal(err)
	}
	return simulation
}

// Each blow lands 3 times in 5 and fells. So a round ends the fight 21 times in 25, and A does it in 15 of those.
func TestASimulationHasItsClosedForm(t *testing.T) {
	for _, trials := range []int{0, 20_000} {
		s := simulated(t, runtime.SimulationQuery{Script: "add A\nadd B\ninitiative A 1\nsimulate A against B", Trials: trials, Seed: 1})
		if s.Exact != (trials == 0) || s.Trials != trials {
			t.Errorf("asked for %d trials, got %d; exact is %v", trials, s.Trials, s.Exact)
		}
		a, b := s.Sides[0].Fighters[0], s.Sides[1].Fighters[0]
		for name, c := range map[string]struct {
			got  runtime.Estimate
			want float64
		}{
			"A wins":     {s.Sides[0].Wins, 5.0 / 7},
			"B wins":     {s.Sides[1].Wins, 2.0 / 7},
			"draw":       {s.Draw, 0},
			"rounds":     {s.MeanRounds, 25.0 / 21},
			"A defeated": {a.Defeated, 2.0 / 7},
			"B killed":   {*b.Killed, 5.0 / 7},
			"B's life":   {b.Spent[0].Mean, 5.0 / 7},
			"daylight":   {s.Shared[0].Mean, 4.0 / 21},
		} {
			if math.Abs(c.got.Value-c.want) > 1.5*c.got.Margin()+1e-8 || c.got.Margin() > 0.01 {
				t.Errorf("%d trials: %s is %+v, want %v", trials, name, c.got, c.want)
			}
		}
		if second := s.Rounds[1]; second.Rounds != 2 || math.Abs(second.P-0.16*0.84) > 0.01 {
			t.Errorf("%d trials: the second length is %+v", trials, second)
		}
	}
}

func TestAFightThatEndsAsARoundClosesTakesNoFurtherRound(t *testing.T) {
	for _, trials := range []int{0, 100} {
		script := "add A idle\nadd B life 3 idle\ninflict doomed on B\nsimulate A against B"
		if s := simulated(t, runtime.SimulationQuery{Script: script, Trials: trials}); math.Abs(s.MeanRounds.Value-3) > 1e-8 {
			t.Errorf("%d trials: it takes %v rounds, want 3", trials, s.MeanRounds.Value)
		}
	}
}

// Whoever goes first wins 5 times in 7.
func TestSidesTossForWhoGoesFirstUnlessThatIsSettled(t *testing.T) {
	for setUp, want := range map[string]float64{
		"":                                 0.5,
		"initiative A 3, B 3":              0.5,
		"initiative B 3":                   2.0 / 7,
		"start fight":                      5.0 / 7,
		"set A proud yes; set B proud yes": 0.5,
	} {
		for _, trials := range []int{0, 4000} {
			s := simulated(t, runtime.SimulationQuery{Script: "add A\nadd B\n" + setUp + "\nsimulate A against B", Trials: trials, Seed: 1})
			if wins := s.Sides[0].Wins; math.Abs(wins.Value-want) > 1.5*wins.Margin()+1e-8 {
				t.Errorf("%q, %d trials: A wins %+v, want %v", setUp, trials, wins, want)
			}
			if says := strings.Contains(runtime.SimulationReport(s), "tosses"); says != (setUp != "start fight") {
				t.Errorf("%q: the report tells of a toss: %v", setUp, says)
			}
		}
	}
}

func TestARefusalWhileSettingUpAFightIsAnError(t *testing.T) {
	for setUp, want := range map[string]string{
		"add A\nA uses tonic":                                       "line 2: ",
		"add A life 1d4\nA uses tonic":                              "line 2: ",
		"add A\ngive 1d100 tonic to A\nrepeat 3 times A uses tonic": "A uses tonic",
	} {
		query := runtime.SimulationQuery{Script: setUp + "\nadd B\nsimulate A against B", Seed: 1}
		if _, err := newTable(t, tactics).Simulate(t.Context(), query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", setUp, err)
		}
	}
}

func TestAnExpectationRestsOnlyOnSettledGames(t *testing.T) {
	table := newTable(t, tactics, "add A", "add B", "add 2 Idle idle")
	for line, want := range map[string]string{
		"expect at most 1% from simulate Idle 1 against Idle 2":                           "the fight never ended in 100",
		"expect at most 1% from odds of Idle_1.dead after play out Idle 1 against Idle 2": "the fight never ended in 100",
		"expect at most 1% from odds of A.dead after set A life 0":                        "never answered in 100",
		"expect at most 1% from odds of A.dead after set A life 1d2-1":                    "from 0.00% to 50.00%",
		"expect at most 1% from odds of A.dead after A uses tonic":                        "refused one of these commands in every game",
	} {
		_ = refuse(t, table, line, want)
	}
	play(t, table,
		"expect at most 50% from odds of A.dead after set A life 1d2-1",
		"expect at least 100% from odds of A.dead after set A life 0; choose dies",
		"expect at most 0% from odds of B.dead after set A life 0")
}

func TestExactAndSampledFightsAgree(t *testing.T) {
	query := runtime.SimulationQuery{Script: "add A life 3 wild\nadd 2 B life 2\ngive tonic to B 1\nplay out A against B *", Seed: 2}
	exact := simulated(t, query)
	query.Trials = 5000
	sampled := simulated(t, query)
	difference := runtime.Compare(exact, sampled)
	if !exact.Exact || difference.Wins.BeyondNoise || difference.MeanRounds.BeyondNoise {
		t.Errorf("exact is %v, and the sample differs by %+v", exact.Exact, difference)
	}
	tonics := exact.Sides[1].Fighters[0].Spent[1]
	if got := sampled.Sides[1].Fighters[0].Spent[1]; tonics.Item != "tonic" || math.Abs(got.Mean.Value-tonics.Mean.Value) > 1.5*got.Mean.Margin() {
		t.Errorf("exact %+v, sampled %+v", tonics, got)
	}
	if want := exact.Sides[0].Fighters[0].Defeated.Value; math.Abs(exact.Unanswered-want) > 1e-9 {
		t.Errorf("a question is left open in %v, but A falls in %v", exact.Unanswered, want)
	}
}

func TestASampleOfFightsIsTheSameOnAnyNumberOfCores(t *testing.T) {
	query := runtime.SimulationQuery{Script: "add A life 2d4\nadd 1d3 B life 1d4\nadd C\nsimulate A against all but A", Trials: 2000, Seed: 3}
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	one := simulated(t, query)
	goruntime.GOMAXPROCS(4)
	if four := simulated(t, query); !reflect.DeepEqual(one, four) {
		t.Errorf("one core gives %+v\nfour give %+v", one, four)
	}
}

func TestWhatIsSpentCountsFromEachFightsOwnStart(t *testing.T) {
	s := simulated(t, runtime.SimulationQuery{Script: "option needs 1\nadd A\nadd B life 1d4 idle\nsimulate A against B", Seed: 4, Trials: 4000})
	b := s.Sides[1].Fighters[0]
	if got := b.Spent[0].Mean; math.Abs(got.Value-2.5) > 0.06 || got != s.MeanRounds {
		t.Errorf("B loses all of 1d4, one a round; got %+v in %+v rounds", got, s.MeanRounds)
	}
	if !b.Idle || s.Sides[0].Fighters[0].Idle {
		t.Errorf("only B has no tactic, but got %+v", s.Sides)
	}
}

func TestDraws(t *testing.T) {
	for _, c := range []struct {
		script        string
		draw, endless float64
		trials        int // few where each is a thousand rounds, and all end alike
	}{
		{"add A idle\nadd B idle", 1, 1, 10},
		{"option needs 6\nadd A\nadd B", 1, 1, 10},
		{"add A\nadd B boom\ninitiative A 1", 0.4, 0, 200},
	} {
		for _, trials := range []int{0, c.trials} {
			s := simulated(t, runtime.SimulationQuery{Script: c.script + "\nsimulate A against B", Trials: trials, Seed: 1})
			if math.Abs(s.Draw.Value-c.draw) > s.Draw.Margin()+1e-9 || math.Abs(s.Endless.Value-c.endless) > 1e-9 {
				t.Errorf("%q, %d trials: draw %+v, endless %+v", c.script, trials, s.Draw, s.Endless)
			}
			if report := runtime.SimulationReport(s) + string(runtime.SimulationSVG(s, s)); !strings.Contains(report, "draw") || strings.Contains(report, "NaN") {
				t.Error(report)
			}
		}
	}
}

func TestADifferenceIsToldFromNoise(t *testing.T) {
	fight := func(needs string, trials int) runtime.Simulation {
		return simulated(t, runtime.SimulationQuery{Script: "option needs " + needs + "\nadd A\nadd B\ninitiative A 1\nsimulate A against B", Trials: trials, Seed: 5})
	}
	// A wins 5 in 7 when blows land 3 times in 5, and 5 in 8 when they land twice.
	if d := runtime.Compare(fight("3", 0), fight("4", 0)).Wins; !d.BeyondNoise || math.Abs(d.Value-(5.0/8-5.0/7)) > 1e-8 {
		t.Errorf("exactly: %+v", d)
	}
	if d := runtime.Compare(fight("3", 0), fight("3", 0)).Wins; d.BeyondNoise {
		t.Errorf("the same rules: %+v", d)
	}
	if d := runtime.Compare(fight("3", 20), fight("4", 20)).Wins; d.BeyondNoise {
		t.Errorf("20 fights cannot show 9 points: %+v", d)
	}
	if d := runtime.Compare(fight("3", 3000), fight("4", 3000)).Wins; !d.BeyondNoise {
		t.Errorf("3,000 fights can show 9 points: %+v", d)
	}
}

func TestSimulatingChangesNothingAndCanBeStopped(t *testing.T) {
	table := newTable(t, tactics, "add 6 A life 9 wild", "add 6 B life 9 wild", "add C", "add D")
	before := snapshot(t, table)
	if reply := play(t, table, "simulate C against D"); reply.Simulation == nil || snapshot(t, table) != before {
		t.Errorf("got %+v", reply)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	table.OnProgress(func(int, int) { cancel() })
	if _, err := table.Do(ctx, "simulate A * against B *"); err == nil || !strings.Contains(err.Error(), "cancelled") {
		t.Errorf("got %v", err)
	}
}

func TestMistakesInAFight(t *testing.T) {
	table := newTable(t, tactics, "add A", "add B")
	for line, want := range map[string]string{
		"simulate A against all":                      "A is on both sides",
		"play out all against B":                      "B is on both sides",
		"play turn against B":                         "there is no fight",
		"expect 10% to 20% from simulate A against B": "but the chance is 50.00%",
		"expect 80% to 20% from simulate A against B": "the lower first",
		"expect most from simulate A against B":       "not a range",
		"expect at least 5% from odds of 2d6":         "no one chance",
		"eval least(filter([1], # > 1), #)":           "empty list",
		"odds of A.life after simulate A against B":   "line of its own",
	} {
		_ = refuse(t, table, line, want)
	}
	_ = refuse(t, newTable(t, "testdata/language.hcl", "add A", "add B"), "simulate A against B", "defeated = TEST")
	if _, err := table.Simulate(t.Context(), runtime.SimulationQuery{Script: "show"}); err == nil || errors.Is(err, runtime.ErrFault) {
		t.Errorf("a script with no fight gave %v", err)
	}
}

func TestAReportSaysWhatItIgnoredAndWhatItCost(t *testing.T) {
	const script = `
		add Oda as fighter level 2
		add Vex as rogue level 2
		add Mo as wizard spells fire bolt, fireball, fly
		add Mule
		grant power to Mule with takes reaction damage 5
		set Mo max slots third 1; set Mo slots third 1
		give potion to Vex
		add Dragon as young green dragon
		simulate Oda, Vex, Mo and Mule against Dragon`
	s, err := newTable(t, "srd5e").Simulate(t.Context(), runtime.SimulationQuery{Script: script, Trials: 200, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	var ignored []string
	for _, side := range s.Sides {
		for _, f := range side.Fighters {
			ignored = append(ignored, strings.Join(f.Ignored, ", "))
		}
	}
	if want := []string{"", "cunning action", "fly, arcane recovery", "power", "Flight"}; !reflect.DeepEqual(ignored, want) {
		t.Errorf("ignored %q, want %q", ignored, want)
	}
	report := runtime.SimulationReport(s)
	if !strings.HasPrefix(report, "no tactic fits Mule at the start") {
		t.Errorf("the report does not lead with Mule:\n%s", report)
	}
	for _, text := range []string{report, string(runtime.SimulationSVG(s))} {
		for _, want := range []string{"ignored for Dragon: Flight", "10 of cone", "back rank (Mo)", "someone drops in", "action surge", "Slots third", "poison breath"} {
			if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
				t.Errorf("no %q in:\n%s", want, text)
			}
		}
	}
}

// C acts first, and fells A in 3 fights of 5. B then raises A if need be, and in the same turn fells C.
func TestDroppingCountsThoseWhoAreHelpedUp(t *testing.T) {
	const script = "add A\nadd B skill 5 life 2\ngrant first aid to B\nadd C\ninitiative C 3, B 2, A 1\nsimulate A and B against C"
	for _, trials := range []int{0, 4000} {
		s, err := newTable(t, "testdata/medics.hcl").Simulate(t.Context(), runtime.SimulationQuery{Script: script, Trials: trials, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		side := s.Sides[0]
		a, b := side.Fighters[0], side.Fighters[1]
		for _, got := range []runtime.Estimate{side.SomeoneDrops, a.Dropped, b.Spent[0].Mean} {
			if math.Abs(got.Value-0.6) > 1.5*got.Margin()+1e-8 {
				t.Errorf("%d trials: %+v, want 0.6", trials, got)
			}
		}
		if s.Exact != (trials == 0) || a.Defeated.Value != 0 || b.Spent[0].Feature != "first_aid" {
			t.Errorf("%d trials: %+v", trials, s)
		}
	}
}
