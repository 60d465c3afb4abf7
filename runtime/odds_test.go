package runtime_test

import (
	"math"
	"reflect"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

func chance(odds runtime.Odds, value string) runtime.Outcome {
	for _, o := range odds.Outcomes {
		if o.Value.String() == value {
			return o
		}
	}
	return runtime.Outcome{}
}

func TestExactOdds(t *testing.T) {
	ffviii, srd := newTable(t, "ffviii", ehlric, "add Big hp 1000", "dice 6"), newTable(t, "srd5e", "add C hp 12", "apply 12 to C")
	for _, c := range []struct {
		table       *runtime.Table
		line, value string
		p           float64
	}{
		{ffviii, "Ehlric.ko after apply 2d6+30 to Ehlric", "true", 6.0 / 36},
		{ffviii, "Ehlric.hp after apply 4d6kh3 direct to Ehlric", "12", 21.0 / 1296},
		{ffviii, "Ehlric.dead after apply 1d2*20 to Ehlric; apply 1d4*10 to Ehlric", "true", 0.5 * 0.5},
		{ffviii, "Big.hp after repeat 30 times apply 1d2 to Big", "955", 155117520.0 / (1 << 30)},
		{ffviii, "Big.hp after repeat 1d2 times apply 1d2 to Big", "998", 0.5*0.5 + 0.5*0.25},
		{ffviii, "Big.hp == Ehlric.hp + 970 after apply 1d6 direct to all", "true", 1},
		{ffviii, "Imp.hp after add Imp hp 1d4; apply 1 to Imp", "0", 0.25},
		{ffviii, "Big.slow after inflict slow on Big for 1d4 hours; wait 1d2 hours", "true", (3.0 + 2) / 8},
		{ffviii, "Big.hp after repeat apply 1d2-1 to Big until Big.hp < 1000", "999", 1},
		{srd, "C.dead after repeat C makes a death save until C.dead or C.stable or C.hp > 0", "true", 0.404875},
		{srd, "C.dead after wait 1 day", "true", 0.404875},
		{srd, "C.dead after start fight; wait 10 rounds", "true", 0.404875},
	} {
		before := snapshot(t, c.table)
		odds := *play(t, c.table, "odds of "+c.line).Odds
		if got := chance(odds, c.value).P; !odds.Exact || math.Abs(got-c.p) > 1e-9 || snapshot(t, c.table) != before {
			t.Errorf("%s: P(%s) = %v, exact %v; want %v", c.line, c.value, got, odds.Exact, c.p)
		}
	}
	_ = refuse(t, ffviii, "odds of Big.hp after repeat apply 1d2 to Ehlric until Ehlric.dead", "never ends")
	_ = refuse(t, ffviii, "odds of Big.hp after apply 1d6 to Nobody", "Nobody")
}

func TestAWaitTakenInPiecesIsTheSameWait(t *testing.T) {
	for _, wait := range []string{"wait 2 rounds", "wait 7 rounds", "wait 2 rounds 1d1-2 seconds"} {
		table := newTable(t, "testdata/language.hcl", "add 3 N", "inflict counting on all", "inflict fidgety on N 3", "start fight", "next turn", "inflict asleep on N 2 for 2 rounds")
		odds := play(t, table, "odds of map(everyone, .guard) after "+wait).Odds
		_, _ = table.Do(t.Context(), wait)
		if want := play(t, table, "eval map(everyone, .guard)").Text; len(odds.Outcomes) != 1 || odds.Outcomes[0].Value.String() != want {
			t.Errorf("%s: odds give %v, play gives %s", wait, odds.Outcomes, want)
		}
	}
}

func TestRefusalsAndQuestionsAreCounted(t *testing.T) {
	table := newTable(t, "ffviii", "add A hp 0/10")
	odds := play(t, table, "odds of A.hp after apply 1d4*5 to A; heal A 1").Odds
	if odds.Refused != 0.25 || odds.Unanswered != 0.5 {
		t.Errorf("refused %v, unanswered %v; want 0.25 (dead) and 0.5 (injured)", odds.Refused, odds.Unanswered)
	}
}

func TestSamplesAgreeWithExactOddsOnAnyNumberOfCores(t *testing.T) {
	table := newTable(t, "ffviii")
	query := runtime.OddsQuery{
		Script: ehlric + "\nadd Foe hp 2d6+12 dodge 12\nshow\nrepeat 2 times Ehlric attacks Foe with staff av 10\n", Of: []string{"Foe.ko", "Foe.hp"}, Seed: 7,
	}
	solve := func(trials, cores int) []runtime.Odds {
		defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(cores))
		query.Trials = trials
		odds, err := table.Odds(t.Context(), query)
		if err != nil {
			t.Fatal(err)
		}
		return odds
	}
	exact, sampled := solve(0, 1), solve(20_000, 1)
	if !exact[1].Exact || sampled[1].Exact || sampled[1].Trials != 20_000 {
		t.Fatalf("exact %v, sampled %v", exact[1].Exact, sampled[1].Exact)
	}
	for i := range exact {
		for _, want := range exact[i].Outcomes {
			if got := chance(sampled[i], want.Value.String()); math.Abs(got.P-want.P) > max(0.001, got.High-got.Low) {
				t.Errorf("%s = %s: sampled %v, exact %v", exact[i].Of, want.Value, got.P, want.P)
			}
		}
	}
	if !reflect.DeepEqual(solve(2000, 1), solve(2000, 5)) {
		t.Error("five cores gave another sample than one")
	}
}

func TestTooManyStatesAreSampled(t *testing.T) {
	t.Parallel()
	reply := play(t, newTable(t, "ffviii", "add A hp 999999"), "odds of A.hp < 949999 after apply 100d999 to A")
	if o := chance(*reply.Odds, "true"); reply.Odds.Exact || o.High-o.Low > 0.05 || math.Abs(o.P-0.5) > o.High-o.Low || !strings.Contains(reply.Text, "95% interval") {
		t.Errorf("got %+v:\n%s", o, reply.Text)
	}
}

// The same words mean someone else from one game of a sample to the next.
func TestASampleFindsEachGamesOwnCharacters(t *testing.T) {
	odds, err := newTable(t, small).Odds(t.Context(), runtime.OddsQuery{
		Script: "repeat 1d3 times add 2 Imp\nadd Al\nstab Al for 2\nstab Imp * for 3\n",
		Of:     []string{"Al.hp == 8 && count(everyone, .hp == 7) == len(everyone) - 1"}, Trials: 200,
	})
	if err != nil || chance(odds[0], "true").P != 1 {
		t.Errorf("got %+v, %v", odds, err)
	}
}
