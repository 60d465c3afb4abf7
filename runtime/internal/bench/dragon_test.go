//go:build linux

package bench

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
)

func TestEachDragonFightEndsAsTheHandWrittenOne(t *testing.T) {
	hand, q, player := newHunt(), questionOf(t, dragonFight), &commands.Player{}
	stats, happened := q.Program.Rules.Schema.Stats, map[string]int{}
	dead, _ := q.Program.Rules.Schema.Conditions.Find("dead")
	for seed := range uint64(2000) {
		winner := hand.fight(seed, 0)
		dice := engine.NewGenerator(seed, 0)
		x := q.Program.Begin(q.From, engine.Setup{Dice: &dice, Recorded: seed%100 == 0})
		player.Play(x, q.Contest.Plan)
		end, err := x.End()
		if err != nil || end.Fight.Round != int64(hand.round) || dice.Source != hand.source {
			t.Fatalf("seed %d: ends in round %d (%v), but by hand in round %d, or after other dice", seed, end.Fight.Round, err, hand.round)
		}
		for i, want := range hand.creatures {
			c := end.Character(int64(i + 1))
			stat := func(name string) int64 {
				index, ok := stats.Find(name)
				if !ok {
					t.Fatalf("there is no stat called %s", name)
				}
				return c.Base[index].N
			}
			slots := map[string][4]int{"Ilse": hand.ilseSlots, "Mo": hand.moSlots}[want.name]
			ours := fmt.Sprint(stat("hp"), c.Find(dead) >= 0, stat("slots.first"), stat("slots.second"), stat("slots.third"))
			if theirs := fmt.Sprint(want.hp, want.dead, slots[1], slots[2], slots[3]); ours != theirs {
				t.Fatalf("seed %d: %s ends as %s, but by hand as %s", seed, c.Name, ours, theirs)
			}
		}
		for what, did := range map[string]bool{
			"a win": winner == 0, "a loss": winner == 1, "fireball": hand.moSlots[3] < 2, "shield": hand.moSlots[1] < 4,
			"healing word": hand.ilseSlots[1] < 4, "preserve life": hand.channelled, "a death": hand.vex.dead,
		} {
			happened[what] += count(did)
		}
	}
	for what, times := range happened {
		if times < 20 {
			t.Errorf("only %d fights had %s, which is too few to compare", times, what)
		}
	}
}

func count(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

func TestTheDragonFightIsReportedAsTheHandWrittenOnes(t *testing.T) {
	hand, q := newHunt(), questionOf(t, dragonFight)
	q.Seed, q.Trials = 3, 1000
	want := map[string]int{}
	for n := range q.Trials {
		want["wins"] += count(hand.fight(q.Seed, n) == 0)
		want["drops"] += count(hand.dropped[hand.oda] || hand.dropped[hand.ilse] || hand.dropped[hand.vex] || hand.dropped[hand.mo])
		want["dies"] += count(hand.oda.dead || hand.ilse.dead || hand.vex.dead || hand.mo.dead)
		want["Vex drops"] += count(hand.dropped[hand.vex])
		want["Oda second wind"] += count(hand.windTaken)
		want["Ilse channel divinity"] += count(hand.channelled)
		want["Mo Slots third"] += 2 - hand.moSlots[3]
	}
	s, err := odds.Simulate(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	party := s.Sides[0]
	got := map[string]float64{"wins": party.Wins.Value, "drops": party.SomeoneDrops.Value, "dies": party.SomeoneDies.Value}
	for _, f := range party.Fighters {
		got[f.Name+" drops"] = f.Dropped.Value
		for _, spent := range f.Spent {
			got[f.Name+" "+spent.Label] = spent.Mean.Value
		}
	}
	for what, times := range want {
		if math.Round(got[what]*float64(q.Trials)) != float64(times) {
			t.Errorf("%s: simulate gives %v, but by hand it is %d in %d", what, got[what], times, q.Trials)
		}
	}
}

// dndSimulatorProgram times a fight of DnDSimulator's own characters, given as Python.
const dndSimulatorProgram = `
import json, sys, time
from Encounter_Simulator import entity, run_simulation
from Dm_class import DungeonMaster

dm = DungeonMaster()
dm.block_print()

def fighter(name, team, **changes):
    with open(f"Archive/{name}.json") as file:
        return entity(name, team, dm, external_json=json.load(file) | changes)

kobold = dict(HP=5, AC=12, To_Hit=4, DMG=4.5, Attacks=1)
fighters = [%s]
start = time.perf_counter()
run_simulation(int(sys.argv[1]), fighters)
print(time.perf_counter() - start)
`

// dragonFights has two fights, each as nearly the same as the two programs can play it.
var dragonFights = []struct{ name, ours, theirs string }{
	{"its own party and dragon", `add Bar as barbarian level 5 hp 55
add Cle as cleric level 5 hp 33 spells chill touch, guiding bolt, cure wounds, healing word, shatter, spiritual weapon, haste
add Rog as rogue level 5 hp 38
add Wiz as wizard level 5 hp 32 spells fire bolt, burning hands, magic missile, shield, scorching ray, shatter, fireball, haste
add Dragon as young red dragon hp 178
simulate Bar, Cle, Rog and Wiz against Dragon
`, `fighter("Barbarian Lv5", 0), fighter("Cleric Lv5", 0), fighter("Rogue Lv5", 0), fighter("Wizard Lv5", 0), fighter("Young Dragon", 1)`},

	{"the fight that is checked by hand", dragonFight, `
    fighter("Fighter Lv5", 0), fighter("Cleric Lv5", 0, Spell_List="ChillTouch HealingWord "),
    fighter("Rogue Lv5", 0), fighter("Wizard Lv5", 0, Spell_List="FireBolt Shield Fireball "),
    fighter("Young Dragon", 1, HP=136, To_Hit=7, Level=8, Damage_Immunity="none"),
    fighter("Goblin", 1, **kobold), fighter("Goblin", 1, **kobold)`},
}

// BenchmarkDnDSimulator gives each side one core. Neither side's time has its start in it, but ours has its compiling.
func BenchmarkDnDSimulator(b *testing.B) {
	checkout := os.Getenv("DNDSIMULATOR")
	if checkout == "" {
		b.Skip("set DNDSIMULATOR to a checkout of DnDSimulator, and PYTHON to a Python that has numpy")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	const ourFights, theirFights = 20_000, 1000 // ours is what simulate plays unless it is told otherwise
	for _, fight := range dragonFights {
		b.Run(fight.name, func(b *testing.B) {
			q := questionOf(b, fight.ours)
			q.Seed, q.Trials = 1, ourFights
			var ours, theirs []float64
			for b.Loop() {
				start := time.Now()
				if _, err := odds.Simulate(b.Context(), q); err != nil {
					b.Fatal(err)
				}
				ours = append(ours, ourFights/time.Since(start).Seconds())
				program := fmt.Sprintf(dndSimulatorProgram, fight.theirs)
				cmd := exec.CommandContext(b.Context(), cmp.Or(os.Getenv("PYTHON"), "python3"), "-c", program, strconv.Itoa(theirFights)) //nolint:gosec // whoever runs the benchmark names their own Python
				cmd.Dir = checkout
				seconds, err := strconv.ParseFloat(strings.TrimSpace(string(output(b, cmd))), 64)
				if err != nil {
					b.Fatal(err)
				}
				theirs = append(theirs, theirFights/seconds)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours), "fights/s")
			b.ReportMetric(median(theirs), "their-fights/s")
			b.ReportMetric(median(ours)/median(theirs), "×faster")
		})
	}
}

func BenchmarkFightMemory(b *testing.B) {
	program, script := buildHouserule(b), write(b, "dragon.play", dragonFight)
	simulate := func(trials string) *job {
		return newJob(b, program, "simulate", script, "--rules", "srd5e", "--seed", "1", "--trials", trials)
	}
	few, many := simulate("5000"), simulate("50000")
	race(b, few.run, many.run)
	b.ReportMetric(many.megabytes, "MB")
	b.ReportMetric(many.megabytes/few.megabytes, "×memory-for-10×-the-trials")
}
