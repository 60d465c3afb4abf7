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

func TestTheExampleHouseRulesCombine(t *testing.T) {
	args := []string{"check", "--strict"}
	for _, path := range glob(t, "examples/house-rules/*.hcl") {
		if !strings.HasSuffix(path, "_test.hcl") && !strings.Contains(read(t, path), `"srd5e"`) {
			args = append(args, "--rules", path)
		}
	}
	if out, code := houserule(t, ".", "", args...); code != 0 || len(args) < 10 {
		t.Errorf("%v:\n%s", args, out)
	}
}
