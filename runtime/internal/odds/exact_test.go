package odds_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

const (
	chances  = "testdata/chances.hcl"
	tides    = "testdata/tides.hcl"
	dusk     = "testdata/dusk.hcl"
	awkward  = "testdata/awkward.hcl"
	gifted   = "testdata/gifted.hcl"
	watchful = "testdata/watchful.hcl"
	duel     = "../../testdata/duel.hcl"
)

func planOf(t *testing.T, line string) *commands.Plan {
	t.Helper()
	steps, err := command.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return commands.PlanOf(steps)
}

func question(t *testing.T, path, opening, line, of string) odds.Question {
	t.Helper()
	rules, err := lang.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	empty := position.New(position.RulesOf(rules), engine.Generator{})
	x := empty.Rules.Program.Begin(empty.State, engine.Setup{})
	new(commands.Player).Play(x, planOf(t, opening))
	from, err := x.End()
	if err != nil {
		t.Fatal(err)
	}
	return odds.Question{Program: x.Program, From: from, Plan: planOf(t, line), Of: []string{of}}
}

func solve(t *testing.T, q odds.Question) view.Odds {
	t.Helper()
	answers, err := odds.Solve(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return answers[0]
}

func chancesIn(answer view.Odds) map[string]float64 {
	found := map[string]float64{}
	for _, outcome := range answer.Outcomes {
		found[outcome.Value.String()] = outcome.P
	}
	return found
}

func requireClose(t *testing.T, about string, answer view.Odds, want map[string]float64) {
	t.Helper()
	got := chancesIn(answer)
	for value, p := range want {
		if answer.Trials != 0 || math.Abs(got[value]-p) > 1e-10 {
			t.Fatalf("%s: P(%s) = %v from %d trials, want exactly %v", about, value, got[value], answer.Trials, p)
		}
	}
}

func TestClosedForms(t *testing.T) {
	sixtyOf200 := math.Pow(0.3, 60) * math.Pow(0.7, 140)
	for i := range 60 {
		sixtyOf200 *= float64(200-i) / float64(i+1)
	}
	for _, c := range []struct {
		rules, opening, line, of, value string
		p                               float64
	}{
		{chances, "add A", "A counts 200", "A.score", "60", sixtyOf200},
		// Two dice of three sides make 4 or more in six ways of nine, though each is rolled by the same call.
		{awkward, "add A; add B", "A pelts B", "B.hp", "7", 6.0 / 9},
		// A threshold sees that the end of a fight has taken the initiatives.
		{watchful, "add A; initiative A 1; start fight", "end fight; initiative A 1d2", "A.score", "2", 1},
		// Whether an earlier copy of a condition came and went makes no difference.
		{
			awkward, "add A",
			"inflict restless on A for 1d2 seconds; wait 1 second; inflict restless on A; wait 5 seconds", "A.hp", "9", 1,
		},
		// The gambler's ruin takes 210,000 steps on average.
		{chances, "add A score 300", "repeat A staggers until A.score == 0 or A.score == 1000", "A.score", "1000", 0.3},
		{chances, "add A", "repeat set A score 1d300 until A.score in [1, 2, 3]", "A.score", "2", 1.0 / 3},
		// The round is in no key unless a rule or an until reads it.
		{chances, "add A; start fight", "repeat set A score 1d2; next round until A.score == 2", "round_number", "4", 1.0 / 8},
		{chances, "add A; start fight", "repeat next round until round_number == 5", "round_number", "5", 1},
		{chances, "add A; start fight", "repeat 1d4 times next round", "round_number", "3", 0.25},
		{chances, "add A; start fight", "wait 1d4 rounds; end fight; start fight; next round", "round_number", "2", 1},
		{chances, "add A might 2; add B might 2", "play out A against B", "B.hp", "0", 2.0 / 3},
		{chances, "add A might 2; add B might 2", "play out A against B", "round_number", "3", 3.0 / 64},
		// Of initiatives, a key holds only the order, unless something goes on to use them.
		{chances, "add A; add B", "initiative A 1d6; initiative B 2; start fight; next turn", "acting", "B", 5.0 / 6},
		{chances, "add A; add B", "initiative A 1d6; initiative B 2; start fight; next turn", "initiative(A)", "5", 1.0 / 6},
		{chances, "add A; add B", "initiative A 1d6; initiative B 2; start fight; initiative B 4; next round", "acting", "A", 3.0 / 6},
		{chances, "add A; add B", "initiative A 1d6; initiative B 4; start fight with A; B joins; next round", "acting", "A", 3.0 / 6},
		// A count is in no key, unless its repeat is inside another.
		{chances, "add A", "repeat 1d3 times set A score 1d2 until A.score == 2", "A.score", "1", (1.0/2 + 1.0/4 + 1.0/8) / 3},
		{chances, "add A", "repeat 1d2 times repeat 2 times set A score 1d2 until A.score == 2", "A.score", "1", (1.0/4 + 1.0/16) / 2},
		{chances, "add A; start fight", "repeat 3 times repeat 1d2 times next round", "round_number", "5", 3.0 / 8},
		{chances, "add A might -1; add B might -1", "repeat 2 times play out A against B", "round_number", "2001", 1},
		// A fight is called off after 1,000 rounds.
		{chances, "add A might 1000; add B might -1", "play out A against B", "B.hp", "9", math.Pow(0.999, 1000)},
		{chances, "add A might -1; add B might -1", "play out A against B; A jabs B", "B.hp", "8", 1.0 / 3},
		{tides, "add A might -5; add B hp 8 might -5", "play out A against B", "A.hp", "1", 1},
		// These three are icepool's, from time_to_sum.
		{duel, "add A hp 60; add B hp 60", "play out A against B", "B.hp", "0", 0.5514963638318},
		{duel, "add A hp 60; add B hp 60", "repeat A swings at B; B swings at A until A.hp == 0 or B.hp == 0", "B.hp", "0", 0.5514963638318},
		{duel, "add A hp 60; add B hp 60", "repeat 60 times A swings at B; B swings at A until A.hp == 0 or B.hp == 0", "B.hp", "0", 0.5514963638318},
	} {
		answer := solve(t, question(t, c.rules, c.opening, c.line, c.of))
		requireClose(t, c.line, answer, map[string]float64{c.value: c.p})
	}
}

func TestALoopThatSomeGamesNeverLeaveIsRefused(t *testing.T) {
	for _, line := range []string{
		"set A might 1d2; repeat set A score 1d6 until A.might == 1",
		"repeat wait 1 round until A.might == 1",
	} {
		_, err := odds.Solve(t.Context(), question(t, chances, "add A", line, "A.hp"))
		if !errors.Is(err, commands.ErrEndless) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestAnExactAnswerIsTheSameToTheLastBit(t *testing.T) {
	q := question(t, duel, "add A hp 25; add B hp 25; give draught to all", "play out A against B", "A.hp + round_number")
	first := solve(t, q)
	q.Seed++
	if !reflect.DeepEqual(first, solve(t, q)) {
		t.Error("a second run differs")
	}
	q.Trials = 4000
	sampled := solve(t, q)
	if first.Trials != 0 || math.Abs(*sampled.Mean-*first.Mean) > 0.5 {
		t.Errorf("the mean is %v exactly (%d trials), and %v in a sample", *first.Mean, first.Trials, *sampled.Mean)
	}
}

func TestWhatIsOutOfReachIsGivenUpEarly(t *testing.T) {
	for about, line := range map[string]string{
		"many paths":  "add 12 C hp 1d6",
		"many states": "repeat 9 times A 1 swings at A 2; A 2 swings at A 3; A 3 swings at A 4; A 4 swings at A 5; A 5 swings at A 1",
	} {
		share, err := odds.ShareSpent(t.Context(), question(t, duel, "add 5 A hp 90", line, "A_1.hp"))
		if !errors.Is(err, engine.ErrBudget) || share > 0.1 {
			t.Errorf("%s: %v, after %.2f of the allowance", about, err, share)
		}
	}
}

func TestAMoveIsMadeOnceForAllTheStatesThatItCannotTellApart(t *testing.T) {
	for _, repeat := range []string{"repeat", "repeat 60 times"} {
		line := repeat + " A swings at B; B swings at A until A.hp == 0 or B.hp == 0"
		share, err := odds.ShareSpent(t.Context(), question(t, duel, "add A hp 60; add B hp 60", line, "B.hp"))
		// Running each of 6,000 swings in 33 ways, at 250 steps or more, would take a tenth.
		if err != nil || share > 0.05 {
			t.Errorf("%s: %v, after %.2f of the allowance", repeat, err, share)
		}
	}
}
