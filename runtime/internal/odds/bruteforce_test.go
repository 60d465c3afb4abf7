package odds_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

var games = flag.Int("games", 40, "how many awkward games to check against brute force")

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

// byBruteForce plays each line whole, with every total of every roll. It merges only states that are stored alike,
// and records events, so as to run the rules as real play does.
func byBruteForce(t *testing.T, q odds.Question, lines []string) map[string]float64 {
	t.Helper()
	var player commands.Player
	now := map[string]weighted{"": {q.From, 1}}
	for _, line := range lines {
		plan, next := planOf(t, line), map[string]weighted{}
		var try func(from weighted, positions []int)
		try = func(from weighted, positions []int) {
			roller := &script{positions: positions, p: from.p}
			x := q.Program.Begin(from.State, engine.Setup{Dice: roller, Recorded: true})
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

func TestAwkwardGamesMatchBruteForce(t *testing.T) {
	moves := []string{
		"X jabs Y", "X hooks Y", "X shoves Y", "X mirrors Y", "X dares Y", "X slashes Y", "X hexes Y", "X gambles with Y", "X trips Y",
		"X races Y", "X naps by Y", "X pelts Y", "X spites Y", "set X blade 1d3", "set X might 1d2", "set luck 1d3",
		"inflict burning on X", "inflict frail on X", "inflict restless on X", "inflict stunned on X", "inflict blessed on X",
		"inflict shaken on X until start of Y's next turn", `inflict "mark" on X for 1d2 rounds`,
		"wait 1d2 rounds", "wait 1d3 seconds", "next turn", "next round", "end fight", "end scene", "start fight", "start fight with X",
		"X joins", "X leaves", "initiative X 1d3", "move X before Y", "X delays until after Y", "add 1d2 Extra",
		"choose blood", "choose poise", "choose heed", "give 1d2 salve to X", "X uses salve on Y", "equip charm on X",
		"play out A against B", "play out A against B and C", "play turn against Y",
	}
	fights := []string{
		"",
		"; initiative A 2, B 1, C 1; start fight",
		"; initiative A 2, B 3; start fight with A and B; next turn; inflict frail on B; wait 2 seconds",
	}
	const stats = "A.hp, B.hp, C.hp, A.score, B.score, A.might, B.might, A.poise, shared.luck, len(A.scars), acting == A ? 1 : 0"
	extras := []string{"", "", ", round_number", ", floor(initiative(A))"} // each makes the keys hold more
	random := rand.New(rand.NewPCG(3, 4))                                  //nolint:gosec // seeded on purpose
	for n := range *games {
		lines := make([]string, 3)
		for i := range lines {
			order := random.Perm(2 + random.IntN(2))
			names := strings.NewReplacer("X", string("ABC"[order[0]]), "Y", string("ABC"[order[1]]))
			lines[i] = names.Replace(moves[random.IntN(len(moves))])
		}
		rules := []string{awkward, watchful}[n%2]
		opening := "add A; add B hp 7; add C hp 4; give charm to all" + fights[random.IntN(len(fights))]
		line := fmt.Sprintf("A jabs B; %s; repeat 2 times %s; %s", lines[0], lines[1], lines[2])
		q := question(t, rules, opening, line, "["+stats+extras[random.IntN(len(extras))]+"]")
		want := byBruteForce(t, q, slices.Concat([]string{"A jabs B"}, lines, lines[1:]))
		requireClose(t, rules+": "+opening+": "+line, solve(t, q), want)
	}
}

func TestFeaturesMatchBruteForce(t *testing.T) {
	moves := []string{
		"X thrusts at Y", "X thrusts at Y", "X thrusts at Y", "X wagers with Y", "X uses flare on Y", "X uses flare on all", "X jabs Y", "X dares Y",
		"grant keen to X", "grant retry to X", "grant flare to X with dice 1d3", "grant grudge to X with depth 1d2", "revoke grudge from X",
		"set X might 1d2", "next turn", "next round", "wait 1d3 seconds", "wait 1d2 rounds", "play turn against Y", "play out A against B",
	}
	const of = "[A.hp, B.hp, C.hp, A.score, B.score, C.score, A.might, C.might, A.features.retry.uses_left, B.features.flare.uses_left]"
	random := rand.New(rand.NewPCG(5, 6)) //nolint:gosec // seeded on purpose
	for range *games {
		opening := "add A; add B hp 7; add C hp 4; initiative A 3, B 2, C 1; start fight"
		for _, feature := range []string{"keen", "retry", "grudge", "flare"} {
			opening += "; grant " + feature + " to " + []string{"A", "B", "C", "all"}[random.IntN(4)]
		}
		lines := make([]string, 3)
		for i := range lines {
			order := random.Perm(2 + random.IntN(2))
			names := strings.NewReplacer("X", string("ABC"[order[0]]), "Y", string("ABC"[order[1]]))
			lines[i] = names.Replace(moves[random.IntN(len(moves))])
		}
		line := fmt.Sprintf("A thrusts at B; %s; repeat 2 times %s; %s", lines[0], lines[1], lines[2])
		q := question(t, gifted, opening, line, of)
		want := byBruteForce(t, q, slices.Concat([]string{"A thrusts at B"}, lines, lines[1:]))
		requireClose(t, opening+": "+line, solve(t, q), want)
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
