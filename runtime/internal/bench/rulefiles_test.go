//go:build linux

package bench

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// manyActions is a game of n actions, each with a phrase, and some tests.
func manyActions(n, tests, bonus int) string {
	var text strings.Builder
	text.WriteString("ruleset \"many\" {}\npool \"hp\" { default = 10 }\n")
	for i := range n {
		fmt.Fprintf(&text, `action "a%d" {
  phrases = ["{target} casts spell%[1]d for {amount}"]
  param "target" { type = "character" }
  param "amount" { type = "number" }
  do = add(target.hp, amount + %d)
}
`, i, bonus)
	}
	for i := range tests {
		fmt.Fprintf(&text, "test \"t%d\" { script = \"add Ash; Ash casts spell%[1]d for 1\" }\n", i)
	}
	return text.String()
}

func reportGrowth(b *testing.B, unit string, small, large func()) {
	b.Helper()
	times := race(b, small, large)
	b.ReportMetric(times[1]/1e6, "ms")
	b.ReportMetric(times[1]/times[0], unit)
}

func BenchmarkCheckActions(b *testing.B) {
	program := buildHouserule(b)
	check := func(n int) func() { return newJob(b, program, "check", write(b, "a.hcl", manyActions(n, 10, 1))).run }
	reportGrowth(b, "×for-10×-the-actions", check(500), check(5000))
}

func BenchmarkDiffActions(b *testing.B) {
	program := buildHouserule(b)
	diff := func(n int) func() {
		return newJob(b, program, "diff", write(b, "a.hcl", manyActions(n, n, 1)), write(b, "b.hcl", manyActions(n, n, 2))).run
	}
	reportGrowth(b, "×for-10×-the-actions-and-tests", diff(500), diff(5000))
}

// refusal runs a program, which must fail with a message about a limit, and notes the memory that it took.
func refusal(b *testing.B, megabytes *float64, program string, args ...string) func() {
	b.Helper()
	return func() {
		cmd := exec.CommandContext(b.Context(), program, args...)
		out, err := cmd.CombinedOutput()
		if err == nil || !strings.Contains(string(out), "over the limit") {
			b.Fatalf("%v: %.300s", err, out)
		}
		*megabytes = max(*megabytes, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
	}
}

func refusedRules(b *testing.B, program, text string, megabytes *float64) func() {
	b.Helper()
	return refusal(b, megabytes, program, "check", write(b, "a.hcl", "ruleset \"a\" {}\n"+text))
}

func BenchmarkDenseExpression(b *testing.B) {
	program, megabytes := buildHouserule(b), 0.0
	dense := func(lines int) func() {
		return refusedRules(b, program, "stat \"x\" {\n value = (\n"+strings.Repeat(strings.Repeat("1+", 2990)+"\n", lines)+"1)\n}\n", &megabytes)
	}
	reportGrowth(b, "×for-10×-the-text", dense(140), dense(1400))
	b.ReportMetric(megabytes, "MB")
}

func BenchmarkChainedStats(b *testing.B) {
	program, megabytes := buildHouserule(b), 0.0
	chain := func(n int) func() {
		var text strings.Builder
		text.WriteString("stat \"s0\" {}\n")
		for i := range n {
			fmt.Fprintf(&text, "stat \"s%d\" { value = self.s%d + 1 }\n", i+1, i)
		}
		return refusedRules(b, program, text.String(), &megabytes)
	}
	reportGrowth(b, "×for-10×-the-stats", chain(500), chain(5000))
	b.ReportMetric(megabytes, "MB")
}
