package bench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// BenchmarkSuggesting refuses lines of several kinds among 100 characters of the largest game, and reports the slowest kind.
func BenchmarkSuggesting(b *testing.B) {
	rules, err := lang.Load("srd5e")
	if err != nil {
		b.Fatal(err)
	}
	table := runtime.New(rules, runtime.Options{Seed: 1})
	setup := []string{"add Hask as fighter level 5", "add Vex as wizard level 5", "group party Hask and Vex", "add 48 Orc as orc"}
	for i := range 50 {
		setup = append(setup, fmt.Sprintf("add Sa%c%cric hp 20", 'a'+i%25, 'a'+i/25))
	}
	for _, line := range append(setup, "inflict dead on Orc 7", "start fight", "apply 3 to Orc 2") {
		if _, err := table.Do(b.Context(), line); err != nil {
			b.Fatal(err)
		}
	}
	lines := []string{
		"aply 5 to Hsak", "dmg o1 o2 6", "!hp vex -4", "who is still standing", "/dmg all orcs 2d6", "heal everyone 5", "nothing like a command",
		"the third orc shoots Vex for 8 points, and Hask takes 3 and is blinded for two rounds", "sorry, that was 9", "two more orcs arrive",
		"fireball, 28 fire on the orcs except orc 3, orc 1 and 2 save", "skip to orc 3",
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
