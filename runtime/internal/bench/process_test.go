//go:build linux

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// These benchmarks time whole processes, as a user meets them.

func build(b *testing.B, dir, pkg string) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "program")
	cmd := exec.CommandContext(b.Context(), "go", "build", "-o", program, pkg)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0")
	out, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

func buildHouserule(b *testing.B) string {
	b.Helper()
	return build(b, "../../..", "./cmd/houserule")
}

func write(b *testing.B, name, text string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// A job is a run of a program that must succeed.
type job struct {
	b         *testing.B
	args, env []string
	megabytes float64 // the most memory that any run took
}

func newJob(b *testing.B, args ...string) *job {
	b.Helper()
	return &job{b: b, args: args}
}

func (j *job) run() {
	cmd := exec.CommandContext(j.b.Context(), j.args[0], j.args[1:]...)
	cmd.Env, cmd.Stderr = j.env, os.Stderr
	if err := cmd.Run(); err != nil {
		j.b.Error(j.args, err)
		return
	}
	j.megabytes = max(j.megabytes, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024)
}

const ehlric = "add Ehlric hp 30 toughness 10\n"

// skirmish is n everyday commands among the first 50 Soldiers.
func skirmish(n int) string {
	var script strings.Builder
	for i := range n / 5 {
		fmt.Fprintf(&script, "apply 2d6 to Soldier %[1]d\ninflict slow on Soldier %[1]d for 2 rounds\nheal Soldier %[1]d 12\nnext turn\nSoldier %[1]d hits Soldier %[2]d with punch\n", 1+i%50, 1+(i+7)%50)
	}
	return script.String()
}

func crowd(n int) string { return fmt.Sprintf("add %d Soldier hp 100 toughness 2\nstart fight\n", n) }

func compare(b *testing.B, unit, small, large string) {
	b.Helper()
	program := buildHouserule(b)
	times := race(b, newJob(b, program, "run", write(b, "small.play", small)).run, newJob(b, program, "run", write(b, "large.play", large)).run)
	b.ReportMetric(times[1]/1e6, "ms")
	b.ReportMetric(times[1]/times[0], unit)
}

func BenchmarkCommands(b *testing.B) {
	compare(b, "×for-10×-the-commands", crowd(50)+skirmish(2000), crowd(50)+skirmish(20_000))
}

func BenchmarkCharacters(b *testing.B) {
	compare(b, "×for-10×-the-characters", crowd(100)+skirmish(5000), crowd(1000)+skirmish(5000))
}

func BenchmarkWait(b *testing.B) {
	const party = "add 5 Cadet hp 5/30 mana 0/90 spirit 3 constitution 4\nadd Ifrit gf hp 1/900\nCadet 1 junctions Ifrit\napply 6 to Cadet 2-3\napply 1 to Cadet 3\n" +
		"infect Cadet 4 in strength by 2 for 30 days\n"
	compare(b, "×for-365-days", party+"wait 1 hour\n", party+"wait 365 days\n")
}

// BenchmarkRunaway times the refusal of a command that is over the step budget.
func BenchmarkRunaway(b *testing.B) {
	program, megabytes := buildHouserule(b), 0.0
	runaway := func(n int) func() {
		script := fmt.Sprintf("add %d S\nrepeat 1000000 times inflict blind on all for 1d9 rounds\n", n)
		return refusal(b, &megabytes, program, "run", write(b, "runaway.play", script))
	}
	reportGrowth(b, "×for-10×-the-characters", runaway(900), runaway(9000))
	b.ReportMetric(megabytes, "MB")
}

// BenchmarkTooManyStats times the refusal of 9,000 characters with 1,000 stats each.
func BenchmarkTooManyStats(b *testing.B) {
	program, megabytes := buildHouserule(b), 0.0
	rules, typed := "ruleset \"wide\" {}\n", ""
	for i := range 1000 {
		rules += fmt.Sprintf("stat \"s%d\" { default = 1 }\n", i)
		typed += fmt.Sprintf(" s%d 2", i)
	}
	adding := func(stats string) func() {
		return refusal(b, &megabytes, program, "run", "--rules", write(b, "wide.hcl", rules), write(b, "add.play", "add 9000 B"+stats+"\n"))
	}
	reportGrowth(b, "×if-all-are-typed", adding(""), adding(typed))
	b.ReportMetric(megabytes, "MB")
}

func BenchmarkOpen(b *testing.B) {
	program, jobs := buildHouserule(b), []func(){}
	for _, n := range []int{1000, 100_000} {
		path := filepath.Join(b.TempDir(), "campaign")
		newJob(b, program, "run", write(b, "history.play", crowd(50)+skirmish(n)+"save "+path+"\n")).run()
		open := newJob(b, program, "--campaign", path)
		open.env = []string{"XDG_STATE_HOME=" + b.TempDir()}
		jobs = append(jobs, open.run)
	}
	times := race(b, jobs...)
	b.ReportMetric(times[1]/1e6, "ms")
	b.ReportMetric(times[1]/times[0], "×for-100×-the-history")
}

func BenchmarkSampling(b *testing.B) {
	program := buildHouserule(b)
	script := write(b, "duel.play", ehlric+"add Foe hp 40 toughness 5 dodge 9\nrepeat 4 times Foe attacks Ehlric with gunblade av 6; Ehlric attacks Foe with rifle av 9\n")
	sample := func(trials, cores string) *job {
		j := newJob(b, program, "odds", script, "--of", "Ehlric.hp", "--seed", "1", "--trials", trials)
		j.env = []string{"GOMAXPROCS=" + cores}
		return j
	}
	one, two, long := sample("30000", "1"), sample("30000", "2"), sample("300000", "2")
	// Two separate programs share nothing, so they show the most that this machine's two cores can give.
	twins := func() {
		var both sync.WaitGroup
		both.Go(sample("15000", "1").run)
		both.Go(sample("15000", "1").run)
		both.Wait()
	}
	times := race(b, one.run, two.run, twins)
	long.run()
	b.ReportMetric(30_000/(times[1]/1e9), "trials/s")
	b.ReportMetric(times[0]/times[1], "×on-2-cores")
	b.ReportMetric(times[0]/times[2], "×as-2-programs")
	b.ReportMetric(long.megabytes/two.megabytes, "×memory-for-10×-the-trials")
}

// BenchmarkAgainstEarlier times simulate on the four against six, start-up and all, against another build of the program.
func BenchmarkAgainstEarlier(b *testing.B) {
	earlier := os.Getenv("EARLIER")
	if earlier == "" {
		b.Skip("set EARLIER to the program of an earlier release")
	}
	_, script := encounter()
	args := []string{"simulate", "--rules", "srd5e", "--seed", "1", write(b, "fight.play", script)}
	ours, theirs := newJob(b, append([]string{buildHouserule(b)}, args...)...), newJob(b, append([]string{earlier}, args...)...)
	ours.env, theirs.env = []string{"GOMAXPROCS=1"}, []string{"GOMAXPROCS=1"}
	times := race(b, ours.run, theirs.run)
	b.ReportMetric(times[0]/1e9, "s")
	b.ReportMetric(times[0]/times[1], "×earlier")
}
