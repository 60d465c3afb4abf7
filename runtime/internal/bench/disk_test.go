//go:build linux

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const piling = `ruleset "piling" {}
pool "hp" { default = 5000 }
condition "cut" {
  stacking = "separate"
  param "depth" { default = 1 }
}
choice "toll" {
  param "price" { type = "number" }
  answer "pay" { do = add(self.hp, -price) }
}
action "charge" {
  phrases = ["charge {target} {price}"]
  param "target" { type = "character" }
  param "price" { type = "number" }
  do = ask(target, "toll", price)
}
`

// BenchmarkDisk weighs campaigns in which one part grows with every command. The target is at most 15.
func BenchmarkDisk(b *testing.B) {
	program, rules := buildHouserule(b), write(b, "piling.hcl", piling)
	size := func(n int, line func(i int) string) float64 {
		lines := []string{"add A"}
		for i := range n {
			lines = append(lines, line(i))
		}
		path := filepath.Join(b.TempDir(), "campaign")
		newJob(b, program, "run", "--rules", rules, "--campaign", path, write(b, "pile.play", strings.Join(lines, "\n"))).run()
		info, err := os.Stat(path)
		if err != nil {
			b.Fatal(err)
		}
		return float64(info.Size())
	}
	for name, line := range map[string]func(int) string{
		"conditions":       func(i int) string { return fmt.Sprint("inflict cut on A with depth ", i) },
		"equal-conditions": func(int) string { return "inflict cut on A" },
		"questions":        func(i int) string { return fmt.Sprint("charge A ", i) },
		"equal-questions":  func(int) string { return "charge A 1" },
	} {
		small, large := size(100, line), size(1000, line)
		b.ReportMetric(large/small, "×for-10×-the-"+name)
		b.ReportMetric(large/1e3, "kB-for-"+name)
	}
}
