package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/houserule-dev/houserule/rulesets"
)

// Each examples/NAME.play, run from that folder with seed 1, prints NAME.out.
func TestExamples(t *testing.T) {
	for _, script := range glob(t, "examples/*.play") {
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			got, code := houserule(t, filepath.Dir(script), "", "run", "--seed", "1", filepath.Base(script))
			golden := strings.TrimSuffix(script, ".play") + ".out"
			if code != 0 {
				t.Fatalf("exit code %d:\n%s", code, got)
			} else if *update {
				write(t, golden, got)
			}
			if want := read(t, golden); got != want {
				t.Error(udiff.Unified(golden, "now", want, got))
			}
		})
	}
}

func TestRulesets(t *testing.T) {
	for _, rules := range append(rulesets.Names(), "examples/house-rules", "examples/recipes") {
		t.Run(filepath.Base(rules), func(t *testing.T) {
			t.Parallel()
			for _, args := range [][]string{{"check", "--strict"}, {"test", "--min-cover", "100", "--explore", "25"}} {
				if out, code := houserule(t, root, "", append(args, rules)...); code != 0 {
					t.Errorf("%s:\n%s", args[0], out)
				}
			}
		})
	}
}

func TestAllOfAGamesShelfCombines(t *testing.T) {
	for _, game := range rulesets.Names() {
		args := []string{"check", "--strict"}
		for _, name := range rulesets.Shelf() {
			if strings.HasPrefix(name, game+":") && name != "srd5e:heroic_rests" { // the opposite of gritty_rests
				args = append(args, "--rules", name)
			}
		}
		if out, code := houserule(t, t.TempDir(), "", args...); code != 0 || len(args) < 8 {
			t.Errorf("%v:\n%s", args, out)
		}
	}
}
