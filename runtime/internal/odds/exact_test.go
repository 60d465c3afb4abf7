package odds_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/state"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

const (
	chances = "testdata/chances.hcl"
	tides   = "testdata/tides.hcl"
	dusk    = "testdata/dusk.hcl"
	duel    = "../../testdata/duel.hcl"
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
	program := engine.Compile(rules.Model())
	x := program.Begin(state.New(), engine.Setup{})
	new(commands.Player).Play(x, planOf(t, opening))
	from, err := x.End()
	if err != nil {
		t.Fatal(err)
	}
	return odds.Question{Program: program, From: from, Plan: planOf(t, line), Of: []string{of}}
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
		found[outcome.Value.Text] = outcome.P
	}
	return found
}

// A script rolls the totals at some positions, and past those it fails and says how many the next roll has.
type script struct {
	positions []int
	p         float64
	choices   int
}

func (s *script) Roll(e *dice.Expr, _ bool) (dice.Result, error) {
	totals, _ := e.Chances()
	if len(s.positions) == 0 {
		s.choices = len(totals)
		return dice.Result{}, errors.ErrUnsupported
	}
	rolled := totals[s.positions[0]]
	s.positions = s.positions[1:]
	s.p *= rolled.P
	return dice.Result{Total: rolled.Total}, nil
}

type weighted struct {
	state.State
	p float64
}

// byBruteForce plays each line whole, with every total of every roll. It merges only states that are stored alike.
func byBruteForce(t *testing.T, q odds.Question, lines []string) map[string]float64 {
	t.Helper()
	var player commands.Player
	now := map[string]weighted{"": {q.From, 1}}
	for _, line := range lines {
		plan, next := planOf(t, line), map[string]weighted{}
		var try func(from weighted, positions []int)
		try = func(from weighted, positions []int) {
			roller := &script{positions: positions, p: from.p}
			x := q.Program.Begin(from.State, engine.Setup{Dice: roller})
			player.Play(x, plan)
			after, err := x.End()
			for position := range roller.choices {
				try(from, append(slices.Clip(positions), position))
			}
			switch {
			case roller.choices > 0:
				return
			case errors.Is(err, engine.ErrRefused):
				after = from.State
			case err != nil:
				t.Fatalf("%s: %v", line, err)
			}
			stored := fmt.Sprintf("%s", after.Encode(q.Program.Rules, nil))
			next[stored] = weighted{after, next[stored].p + roller.p}
		}
		for _, from := range now {
			try(from, nil)
		}
		now = next
	}
	found := map[string]float64{}
	for _, end := range now {
		x := q.Program.Begin(end.State, engine.Setup{})
		v, query := player.Eval(x, q.Of[0], formula.Type{})
		found[x.Value(v, query.Node.Type).Text] += end.p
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

func TestExactOddsMatchBruteForce(t *testing.T) {
	moves := []string{
		"%s jabs %s", "%s jabs %s", "%s hooks %s", "%s shoves %s", "%s mirrors %s", "%s levels with %s", "%s dares %s", "%s guesses%.0s",
		"inflict burning on %s%.0s", "inflict shaken on %s for 1d2 rounds%.0s", "wait 1d2 rounds%.0s%.0s", "next turn%.0s%.0s",
	}
	const of = "[A.hp, B.hp, A.score, B.score, A.might, B.might, round_number]"
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // seeded on purpose
	for n := range 36 {
		var lines []string
		for i := range 3 {
			names := []any{"A", "B", "A"}[i%2:][:2]
			lines = append(lines, fmt.Sprintf(moves[random.IntN(len(moves))], names...))
		}
		rules := []string{chances, chances, tides, dusk}[n%4]
		line := "A jabs B; B jabs A; repeat 2 times " + strings.Join(lines, "; ")
		q := question(t, rules, "add A; add B; inflict shaken on B for 3 rounds; start fight", line, of)
		want := byBruteForce(t, q, append(append([]string{"A jabs B", "B jabs A"}, lines...), lines...))
		requireClose(t, rules+": "+line, solve(t, q), want)
	}
}

func TestPoolsMatchBruteForce(t *testing.T) {
	for _, line := range []string{"A counts 3", "A tries", "A leads"} {
		q := question(t, chances, "add A", line, "A.score")
		requireClose(t, line, solve(t, q), byBruteForce(t, q, []string{line}))
	}
}

func TestFightsMatchBruteForce(t *testing.T) {
	for _, rules := range []string{chances, tides, dusk} {
		const line = "play out A against B"
		q := question(t, rules, "add A hp 7; add B hp 6", line, "[A.hp, B.hp, A.score, round_number]")
		requireClose(t, rules, solve(t, q), byBruteForce(t, q, []string{line}))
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
		// A fight is called off after 1,000 rounds.
		{chances, "add A might 1000; add B might -1", "play out A against B", "B.hp", "9", math.Pow(0.999, 1000)},
		{chances, "add A might -1; add B might -1", "play out A against B; A jabs B", "B.hp", "8", 1.0 / 3},
		{tides, "add A might -5; add B hp 8 might -5", "play out A against B", "A.hp", "1", 1},
		// These two are icepool's, from time_to_sum.
		{duel, "add A hp 60; add B hp 60", "play out A against B", "B.hp", "0", 0.5514963638318},
		{duel, "add A hp 60; add B hp 60", "repeat A swings at B; B swings at A until A.hp == 0 or B.hp == 0", "B.hp", "0", 0.5514963638318},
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
	const line = "repeat A swings at B; B swings at A until A.hp == 0 or B.hp == 0"
	share, err := odds.ShareSpent(t.Context(), question(t, duel, "add A hp 60; add B hp 60", line, "B.hp"))
	// Running each of 6,000 swings in 33 ways, at 250 steps or more, would take a tenth.
	if err != nil || share > 0.05 {
		t.Errorf("%v, after %.2f of the allowance", err, share)
	}
}
