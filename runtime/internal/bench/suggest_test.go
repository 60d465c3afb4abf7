package bench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// BenchmarkSuggesting refuses lines of several kinds among 100 characters, and reports the slowest kind.
func BenchmarkSuggesting(b *testing.B) {
	rules, err := lang.Load("ffviii")
	if err != nil {
		b.Fatal(err)
	}
	table := runtime.New(rules, runtime.Options{Seed: 1})
	setup := []string{"add Zell hp 30", "add Squall hp 40", "add 48 Galbadian Soldier hp 20"}
	for i := range 50 {
		setup = append(setup, fmt.Sprintf("add Sa%c%cric hp 20", 'a'+i%25, 'a'+i/25))
	}
	for _, line := range append(setup, "inflict dead on Galbadian Soldier 7", "start fight") {
		if _, err := table.Do(b.Context(), line); err != nil {
			b.Fatal(err)
		}
	}
	lines := []string{
		"aply 5 to Zel", "dmg s1 s2 6", "!hp zell -4", "who is still standing", "/dmg all soldiers 2d6", "heal everyone 5",
		"the third soldier shoots Zell for 8 points, and Squall takes 3 and is blinded for two rounds", "nothing like a command",
	}
	var works []func()
	for _, line := range lines {
		works = append(works, func() {
			if _, err := table.Do(b.Context(), line); runtime.Suggestions(err) == nil {
				b.Fatalf("%s: nothing is suggested", line)
			}
		})
	}
	times := race(b, works...)
	b.ReportMetric(slices.Max(times)/1e6, "slowest-ms")
	b.ReportMetric(median(times)/1e6, "median-ms")
}
