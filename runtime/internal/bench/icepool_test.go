//go:build linux

package bench

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// icepoolProgram times one calculation, once Python has started and icepool is imported.
const icepoolProgram = `
import json, time
from icepool import d, Die

def tries_to_sum(die, target, most):
    """What time_to_sum gives, about eight times as fast."""
    total, reached = Die([0]), []
    for tries in range(1, most):
        total = (total + die).clip(max_outcome=target)
        reached.append(total.quantity(target) * die.denominator() ** (most - tries))
    reached.append(die.denominator() ** most)
    return Die(range(1, most + 1), times=[b - a for a, b in zip([0] + reached, reached)])

def first_wins(hp, swings, time_to_sum=tries_to_sum):
    swing = d(20).map(lambda face: 0 if face < 9 else (4 if face == 20 else 2) @ d(6) + 3)
    needed = time_to_sum(swing, hp, swings)
    return needed <= needed

start = time.perf_counter()
die = %s
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "chances": {json.dumps(o): q / die.denominator() for o, q in die.items()}}))
`

const duelRules = "../../testdata/duel.hcl"

func duelAt(hp int, fight string) string {
	return fmt.Sprintf("add Ana hp %d\nadd Bo hp %[1]d\nodds of Bo.hp == 0 after %s\n", hp, fight)
}

const (
	playedOut = "play out Ana against Bo"
	repeated  = "repeat Ana swings at Bo; Bo swings at Ana until Ana.hp == 0 or Bo.hp == 0"
	counted   = "repeat 60 times Ana swings at Bo; Bo swings at Ana until Ana.hp == 0 or Bo.hp == 0"
)

// icepool must be told where to stop exploding or swinging. Each depth and number of tries is about the least that is right to
// one part in a billion, which is what houserule promises.
var icepoolCases = []struct{ name, rules, script, theirs string }{
	{"100d20", "ffviii", "odds of 100d20", "10 @ (10 @ d(20))"}, // twice as fast as 100 @ d(20)
	{"60d20kh30", "ffviii", "odds of 60d20kh30", "d(20).highest(60, 30)"},
	{"20d6!", "ffviii", "odds of 20d6!", "20 @ d(6).explode(depth=12)"},
	{"200d10!cs>=8", "ffviii", "odds of 200d10!cs>=8", "200 @ d(10).explode(depth=10).map(lambda n: n // 10 + (n % 10 >= 8))"},
	{"blows", duelRules, "add Ogre hp 500\nodds of Ogre.blows after repeat strike Ogre until Ogre.hp == 0", "tries_to_sum(3 @ d(6) + 2, 500, 51)"},
	{"duel-60-played-out", duelRules, duelAt(60, playedOut), "first_wins(60, 28)"},
	{"duel-60-repeated", duelRules, duelAt(60, repeated), "first_wins(60, 28)"},
	{"duel-60-repeated-against-time_to_sum", duelRules, duelAt(60, repeated), "first_wins(60, 60, Die.time_to_sum)"},
	{"duel-60-counted-against-time_to_sum", duelRules, duelAt(60, counted), "first_wins(60, 60, Die.time_to_sum)"},
	{"duel-150-played-out", duelRules, duelAt(150, playedOut), "first_wins(150, 49)"},
	{"duel-150-repeated", duelRules, duelAt(150, repeated), "first_wins(150, 49)"},
}

// An answer is the chance of each value, as JSON spells it, and how long it took to find.
type answer struct {
	Seconds float64            `json:"seconds"`
	Chances map[string]float64 `json:"chances"`
}

// BenchmarkIcepool times all of houserule's process against icepool's calculation alone.
func BenchmarkIcepool(b *testing.B) {
	checkout := os.Getenv("ICEPOOL")
	if checkout == "" {
		b.Skip("set ICEPOOL to a checkout of icepool")
	}
	program := buildHouserule(b)
	for _, c := range icepoolCases {
		b.Run(c.name, func(b *testing.B) {
			script := write(b, "odds.play", c.script)
			var ourTimes, theirTimes []float64
			for b.Loop() {
				ours, theirs := askHouserule(b, program, c.rules, script), askIcepool(b, checkout, c.theirs)
				requireAgreement(b, ours, theirs)
				ourTimes = append(ourTimes, ours.Seconds)
				theirTimes = append(theirTimes, theirs.Seconds)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*median(ourTimes), "ms")
			b.ReportMetric(1000*median(theirTimes), "icepool-ms")
			b.ReportMetric(median(theirTimes)/median(ourTimes), "×faster")
		})
	}
}

func output(b *testing.B, cmd *exec.Cmd) []byte {
	b.Helper()
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		b.Fatalf("%s: %v\n%s", cmd.Path, err, out)
	}
	return out
}

func askHouserule(b *testing.B, program, rules, script string) answer {
	b.Helper()
	start := time.Now()
	out := output(b, exec.CommandContext(b.Context(), program, "run", "--json", "--rules", rules, script))
	found := answer{Seconds: time.Since(start).Seconds(), Chances: map[string]float64{}}
	var reply struct {
		Odds struct {
			Exact    bool `json:"exact"`
			Outcomes []struct {
				Value json.RawMessage `json:"value"`
				P     float64         `json:"p"`
			} `json:"outcomes"`
		} `json:"odds"`
	}
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	err := json.Unmarshal([]byte(lines[len(lines)-1]), &reply)
	if err != nil || !reply.Odds.Exact {
		b.Fatalf("the answer is not exact (%v)", err)
	}
	for _, outcome := range reply.Odds.Outcomes {
		found.Chances[string(outcome.Value)] = outcome.P
	}
	return found
}

func askIcepool(b *testing.B, checkout, die string) (found answer) {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), "python3", "-c", fmt.Sprintf(icepoolProgram, die))
	cmd.Env = append(os.Environ(), "PYTHONPATH="+filepath.Join(checkout, "src"))
	err := json.Unmarshal(output(b, cmd), &found)
	if err != nil {
		b.Fatal(err)
	}
	return found
}

func requireAgreement(b *testing.B, ours, theirs answer) {
	b.Helper()
	for _, side := range []answer{ours, theirs} {
		for value := range side.Chances {
			if math.Abs(ours.Chances[value]-theirs.Chances[value]) > 1e-9 {
				b.Fatalf("%s: houserule gives %v, and icepool %v", value, ours.Chances[value], theirs.Chances[value])
			}
		}
	}
}
