package bench

import (
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/session"
)

// The heroes are made from their figures. The foes are srd5e's own stat blocks, which theirs must match.
var (
	heroes = []creature{
		{name: "Brann", maxHP: 28, ac: 18, dexterity: 1, potions: 1, attacks: []weapon{{5, 1, 8, 3, slashing, 2}}},
		{name: "Mira", maxHP: 24, ac: 16, potions: 2, resists: piercing, attacks: []weapon{{4, 1, 6, 2, bludgeoning, 0}}},
		{name: "Pip", maxHP: 21, ac: 15, dexterity: 3, potions: 1, attacks: []weapon{{5, 3, 6, 3, piercing, 0}}},
		{name: "Vesna", maxHP: 14, ac: 12, dexterity: 2, potions: 1, attacks: []weapon{{5, 1, 10, 0, fire, 0}}},
	}
	orc      = creature{maxHP: 15, ac: 13, dexterity: 1, attacks: []weapon{{5, 1, 12, 3, slashing, 0}}}
	skeleton = creature{maxHP: 13, ac: 13, dexterity: 2, vulnerable: bludgeoning, immune: poison, attacks: []weapon{{4, 1, 6, 2, piercing, 0}}}
	ogre     = creature{maxHP: 59, ac: 11, dexterity: -1, attacks: []weapon{{6, 2, 8, 4, bludgeoning, 0}}}

	damageTypes = map[damageType]string{bludgeoning: "bludgeoning", piercing: "piercing", slashing: "slashing", fire: "fire"}
)

// encounter is a close fight of four against six, as creatures and as a script.
func encounter() (creatures []creature, script string) {
	var lines strings.Builder
	for _, c := range heroes {
		w := c.attacks[0]
		fmt.Fprintf(&lines, "add %s hp %d ac %d dex mod %d\ngive %d potion of healing to %[1]s\n", c.name, c.maxHP, c.ac, c.dexterity, c.potions)
		fmt.Fprintf(&lines, "arm %s with weapon to hit %d damage %dd%d+%d %s multiattack %d\n", c.name, w.toHit, w.dice, w.sides, w.bonus, damageTypes[w.kind], w.multiattack)
		if c.resists != 0 {
			fmt.Fprintf(&lines, "%s resists %s\n", c.name, damageTypes[c.resists])
		}
		c.hp = c.maxHP
		creatures = append(creatures, c)
	}
	templates := map[string]creature{"orc": orc, "skeleton": skeleton, "ogre": ogre}
	for i, template := range []string{"orc", "orc", "orc", "skeleton", "skeleton", "ogre"} {
		c := templates[template]
		c.name, c.side, c.hp, c.monster = fmt.Sprint("Foe ", i+1), 1, c.maxHP, true
		fmt.Fprintf(&lines, "add %q as %s hp %d\n", c.name, template, c.hp)
		creatures = append(creatures, c)
	}
	return creatures, lines.String() + "simulate Brann, Mira, Pip and Vesna against Foe *\n"
}

func contest(tb testing.TB) (*melee, odds.Question) {
	tb.Helper()
	creatures, script := encounter()
	return newMelee(creatures), questionOf(tb, script)
}

// questionOf gives the fight that a script for srd5e ends with.
func questionOf(tb testing.TB, script string) odds.Question {
	tb.Helper()
	rules, err := lang.Load("srd5e")
	if err != nil {
		tb.Fatal(err)
	}
	table := session.New(rules, 0, commands.Settings{})
	start, fight, err := commands.NewDraft(tb.Context(), table.Settings()).RehearseFight(table.Position(), script, false)
	if err != nil {
		tb.Fatal(err)
	}
	return odds.Question{Program: start.Rules.Program, From: start.State, Contest: fight}
}

func TestEachFightEndsAsTheHandWrittenOne(t *testing.T) {
	hand, q := contest(t)
	schema, player, seen := q.Program.Rules.Schema, &commands.Player{}, map[string]bool{}
	find := func(set *formula.Set, name string) int {
		index, _ := set.Find(name)
		return index
	}
	for seed := range uint64(2000) {
		hand.fight(seed, 0)
		dice := engine.NewGenerator(seed, 0)
		x := q.Program.Begin(q.From, engine.Setup{Dice: &dice, Recorded: seed%50 == 0})
		player.Play(x, q.Contest.Plan)
		end, err := x.End()
		if err != nil || end.Fight.Round != int64(hand.round) || dice.Source != hand.source {
			t.Fatalf("seed %d: ends in round %d (%v), but by hand in round %d, or after other dice", seed, end.Fight.Round, err, hand.round)
		}
		for i, want := range hand.creatures {
			c := end.Character(int64(i + 1))
			stat := func(name string) int64 { return c.Base[find(schema.Stats, name)].N }
			has := func(name string) bool { return c.Find(find(schema.Conditions, name)) >= 0 }
			potions := c.Carried(find(schema.Items, "potion_of_healing")).Count
			ours := fmt.Sprint(stat("hp"), potions, stat("death_successes"), stat("death_failures"), has("stable"), has("dead"))
			theirs := fmt.Sprint(want.hp, want.potions, want.successes, want.failed, want.stable, want.dead)
			if ours != theirs {
				t.Fatalf("seed %d: %s ends as %s, but by hand as %s", seed, c.Name, ours, theirs)
			}
			seen["stable"] = seen["stable"] || want.stable
			seen["bled out"] = seen["bled out"] || want.failed >= 3
			seen["killed outright"] = seen["killed outright"] || want.dead && !want.monster && want.failed < 3
		}
	}
	for end, happened := range seen {
		if !happened {
			t.Errorf("nobody ended %s, so that rule was not compared", end)
		}
	}
}

func simulateBoth(tb testing.TB, hand *melee, q odds.Question) {
	tb.Helper()
	got, err := odds.Simulate(tb.Context(), q)
	if err != nil {
		tb.Fatal(err)
	}
	want := hand.simulate(q.Seed, q.Trials)
	same := func(what string, share float64, count int) {
		if math.Round(share*float64(q.Trials)) != float64(count) {
			tb.Errorf("%s: simulate gives %v, but by hand it is %d in %d", what, share, count, q.Trials)
		}
	}
	same("wins", got.Sides[0].Wins.Value, want.wins[0])
	for _, length := range got.Rounds {
		same("rounds", length.P, want.rounds[int(length.Rounds)])
	}
	for i, fighter := range append(got.Sides[0].Fighters, got.Sides[1].Fighters...) {
		sums := want.fighters[i]
		same(fighter.Name+" defeated", fighter.Defeated.Value, sums.defeated)
		same(fighter.Name+" killed", fighter.Killed.Value, sums.killed)
		for _, spent := range fighter.Spent {
			same(fighter.Name+" "+spent.Label, spent.Mean.Value, map[string]int{"hp": sums.hp, "": sums.potions}[spent.Pool])
		}
	}
}

func TestSimulateReportsAsTheHandWrittenFights(t *testing.T) {
	hand, q := contest(t)
	q.Seed, q.Trials = 7, 3000
	simulateBoth(t, hand, q)
}

// BenchmarkFight gives each side one core, and the collector the setting that the program does.
func BenchmarkFight(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	hand, q := contest(b)
	q.Seed, q.Trials = 1, 1000
	simulateBoth(b, hand, q)
	q.Trials = 20_000                                                                                                  // which is what simulate plays unless it is told otherwise
	const more = 10                                                                                                    // so that both turns are about as long, and as likely to be interrupted
	times := race(b, func() { hand.simulate(q.Seed, more*q.Trials) }, func() { _, _ = odds.Simulate(b.Context(), q) }) // it has just succeeded
	b.ReportMetric(times[1]/1e3/float64(q.Trials), "µs/fight")
	b.ReportMetric(more*times[1]/times[0], "×hand-written")
}
