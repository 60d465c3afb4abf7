//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A watching is a run of houserule with --watch.
type watching struct {
	t     *testing.T
	cmd   *exec.Cmd
	lines chan string
}

func startWatching(t *testing.T, dir string, args ...string) *watching {
	t.Helper()
	w := &watching{t, program(t, dir, args...), make(chan string, 1000)}
	output, err := w.cmd.StdoutPipe()
	w.cmd.Stderr = w.cmd.Stdout
	if err != nil || w.cmd.Start() != nil {
		t.Fatal("houserule did not start", err)
	}
	go func() {
		for lines := bufio.NewScanner(output); lines.Scan(); {
			w.lines <- lines.Text()
		}
	}()
	return w
}

// await passes over runs until one says something, and then waits for that one to end.
func (w *watching) await(text string) {
	w.t.Helper()
	for seen := ""; ; {
		select {
		case line := <-w.lines:
			if strings.HasPrefix(line, "Watching") && strings.Contains(seen, text) {
				return
			}
			seen += line + "\n"
		case <-time.After(time.Minute):
			w.t.Fatalf("waited for %q, and got:\n%s", text, seen)
		}
	}
}

func (w *watching) interrupt() {
	w.t.Helper()
	must(w.t, w.cmd.Process.Signal(os.Interrupt))
	must(w.t, w.cmd.Wait())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// replace saves a file as many editors do.
func replace(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	write(t, path+"~", text)
	must(t, os.Rename(path+"~", path))
}

func TestWatchingFollowsExtendsThroughTrouble(t *testing.T) {
	dir := t.TempDir()
	base, house := filepath.Join(dir, "games", "base.hcl"), filepath.Join(dir, "mine", "house.hcl")
	const game, rules = "ruleset \"base\" {}\npool \"hp\" { default = 10 }\n", "ruleset \"house\" { extends = \"../games/base.hcl\" }\n"
	replace(t, base, game)
	replace(t, house, rules)
	w := startWatching(t, filepath.Dir(house), "test", "--watch", "house.hcl")
	w.await("there are no tests")

	replace(t, filepath.Join(dir, "mine", "house_test.hcl"), `test "t" { script = "add Ana; expect Ana.hp == 10" }`)
	w.await("1 of 1 test passed")
	replace(t, base, strings.Replace(game, "10", "9", 1))
	w.await("0 of 1 test passed")
	write(t, base, game+"pool {")
	w.await("base.hcl:3")
	must(t, os.RemoveAll(filepath.Dir(base)))
	w.await("cannot open ../games/base.hcl")
	replace(t, base, game)
	w.await("1 of 1 test passed")
	must(t, os.Remove(house))
	w.await("cannot open house.hcl")
	replace(t, house, rules)
	w.await("1 of 1 test passed")
	w.interrupt()
}

func TestWatchingAFolderFindsNewFiles(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a.hcl"), `ruleset "a" {}`)
	w := startWatching(t, dir, "check", "--watch", ".")
	w.await("1 ruleset checked: 0 errors")
	replace(t, filepath.Join(dir, "new", "deep", "b.hcl"), `ruleset "b" { extends = "nova" }`)
	w.await("2 rulesets checked: 0 errors")
	write(t, filepath.Join(dir, "new", "deep", "b.hcl"), `ruleset "b" { extends = "nvoa" }`)
	w.await("did you mean nova?")
	w.interrupt()
}

func TestWatchingWhatIsNotThereEndsAtOnce(t *testing.T) {
	out, code := houserule(t, t.TempDir(), "", "check", "--watch", "fridya.hcl")
	if code != 2 || !strings.Contains(out, "cannot open fridya.hcl") {
		t.Errorf("exit %d: %s", code, out)
	}
}
