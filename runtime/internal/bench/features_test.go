package bench

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/odds"
	"github.com/houserule-dev/houserule/runtime/internal/session"
)

// BenchmarkStepsThatNobodyBears times a fight in a game that has gained features, against the same fight without them.
// Each has a step, in turn at every place in the attack, and a hook.
func BenchmarkStepsThatNobodyBears(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, plain := contest(b)
	rules := plain.Program.Rules
	attack := rules.Actions[rules.Schema.Actions["attack"].Index]
	for _, count := range []int{100, 1000} {
		house := &strings.Builder{}
		house.WriteString(`ruleset "gifted" { extends = "srd5e" }`)
		for i := range count {
			fmt.Fprintf(house, "\nfeature \"gift_%d\" {\non \"turn_start\" { do = add(self.hp, 1) }\nduring \"attack\" {\nafter = %q\ndo = add(self.hp, 1)\n}\n}",
				i, attack.Rules[i%len(attack.Rules)].Name)
		}
		gifted, err := lang.Loader{Files: map[string][]byte{"gifted.hcl": []byte(house.String())}}.Load("gifted.hcl")
		if err != nil {
			b.Fatal(err)
		}
		_, script := encounter()
		table := session.New(gifted, 0, commands.Settings{})
		start, fight, err := commands.NewDraft(b.Context(), table.Settings()).RehearseFight(table.Position(), script, false)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			simulate := func(q odds.Question) func() {
				q.Seed, q.Trials = 1, 5000
				return func() {
					_, err := odds.Simulate(b.Context(), q)
					if err != nil {
						b.Fatal(err)
					}
				}
			}
			times := race(b, simulate(odds.Question{Program: start.Rules.Program, From: start.State, Contest: fight}), simulate(plain))
			b.ReportMetric(times[0]/times[1], "×-without-them")
		})
	}
}
