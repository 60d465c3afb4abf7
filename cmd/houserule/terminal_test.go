//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// A terminal is the program on a real pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	file   *os.File
	output chan string
	unread string
	all    string
}

// start launches the program and waits for its prompt.
func start(t *testing.T, dir string, env []string, args ...string) *terminal {
	t.Helper()
	term := launch(t, dir, env, args...)
	term.see("\n> ")
	return term
}

func launch(t *testing.T, dir string, env []string, args ...string) *terminal {
	t.Helper()
	cmd := program(t, dir, args...)
	cmd.Env = append(append(cmd.Env, "TERM=xterm", "NO_COLOR="), env...)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	term := &terminal{t: t, cmd: cmd, file: file, output: make(chan string, 1000)}
	go func() {
		defer close(term.output)
		buffer := make([]byte, 4096)
		for n, err := file.Read(buffer); err == nil; n, err = file.Read(buffer) {
			term.output <- string(buffer[:n])
		}
	}()
	return term
}

var escapes = regexp.MustCompile("\x1b\\[[0-9;?]*[a-zA-Z]|\r")

// shows reports whether a text appears before the program has been silent for a while.
func (term *terminal) shows(text string, patience time.Duration) bool {
	for {
		if _, rest, ok := strings.Cut(escapes.ReplaceAllString(term.unread, ""), text); ok {
			term.unread = rest
			return true
		}
		select {
		case more, open := <-term.output:
			if !open {
				return false
			}
			term.unread, term.all = term.unread+more, term.all+more
		case <-time.After(patience):
			return false
		}
	}
}

// see waits until each text has appeared in turn.
func (term *terminal) see(texts ...string) {
	term.t.Helper()
	for _, text := range texts {
		if !term.shows(text, time.Minute) {
			term.t.Fatalf("no %q in:\n%s", text, term.all)
		}
	}
}

func (term *terminal) press(keys string, then ...string) {
	term.t.Helper()
	if _, err := io.WriteString(term.file, keys); err != nil {
		term.t.Fatal(err)
	}
	term.see(then...)
}

func (term *terminal) quit() {
	term.t.Helper()
	term.press("\x04")
	if err := term.cmd.Wait(); err != nil {
		term.t.Fatal(err)
	}
}

func TestThePromptInATerminal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	term := start(t, dir, nil, "--demo")
	term.press("app\t14 pi\tto eh\t\r", "14 piercing − 10 Toughness = 4", "HP 30 → 26", "\n> ")
	term.press("\x1b[A\r", "HP 26 → 22", "\n> ")
	term.press("apply 99 to Mira", "apply 99 to Mira")
	term.press("\x03", "\n> ")
	term.press("start fight\r", "\nround 1, Ehlric > ")
	term.press("expect Mira.hp == 24\r", "as expected", " > ")
	term.quit()
	if !strings.Contains(term.all, "\x1b[1m→ 26") {
		t.Errorf("no colour in:\n%q", term.all)
	}

	term = start(t, dir, []string{"NO_COLOR=1"}, "--demo")
	term.press("\x12pierc\r", "HP 30 → 26", "\n> ")
	term.quit()
	if regexp.MustCompile("\x1b\\[[0-9;]*m").MatchString(term.all) {
		t.Errorf("colour in spite of NO_COLOR:\n%q", term.all)
	}
}

func TestOneKeyTakesASuggestion(t *testing.T) {
	t.Parallel()
	term := start(t, t.TempDir(), nil, "--demo")
	term.press("aply 14 to Elric\r", "try: apply 14 to Ehlric  [Ehlric HP 30 → 26]", "\n> ")
	time.Sleep(time.Second) // as a person would, to read it
	term.press("\r", "Ehlric  HP 30 → 26", "\n> ")
	term.press("!dmg sol 6\r", "try: show Soldier *", "or: apply 6 to Soldier 2", "\n> ")
	term.press("\t\t\t\r", "Soldier 2  HP ", "\n> ")
	// A pasted blank line takes nothing, and the line after it is not joined to the offer.
	term.press("aply 14 to Elric\r\rexpect Ehlric.hp == 26\r", "as expected", "\n> ")
	term.press("#soldier2 kill\r", "# starts a comment", "\n> ")
	term.quit()
}

func TestANameWithAJoinerTakesItsTurn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	term := start(t, dir, nil, "--campaign", "c")
	term.press("add علی\u200cرضا; add 👩\u200d🚀\r", "added", "\n> ")
	term.press("start fight\r", "round 1, علیرضا > ")
	term.press("next\r", "round 1, 👩🚀 > ")
	term.quit()

	term = launch(t, dir, nil, "--campaign", "c")
	term.see("round 1, 👩🚀 > ")
	term.quit()
}

func TestALongLineOfWideCharactersStaysInSight(t *testing.T) {
	t.Parallel()
	term := start(t, t.TempDir(), nil, "--demo")
	line := "note " + strings.Repeat("黑龙在山洞里", 15) + "终"
	term.press(line, "> "+line)
	term.press("\r", "noted", "\n> ")
	term.quit()
}

func TestTabListsTheChoicesUnderAWrappedLine(t *testing.T) {
	t.Parallel()
	term := start(t, t.TempDir(), nil, "--demo")
	// The empty row is the one that the editor takes back when it redraws.
	term.press(strings.Repeat("heal Mira 1; ", 7)+"heal Soldier \t", "\n1 or 2\n\n")
	term.press("\x03", "\n> ")
	term.quit()
}

func TestControlCCancelsARunningCommand(t *testing.T) {
	t.Parallel()
	term := start(t, t.TempDir(), nil, "--demo")
	term.press("repeat 999999999 times apply 1 direct to Ehlric; heal Ehlric 1\r", "heal Ehlric 1\n")
	// Nothing shows when the command has started, so press until it is heard.
	for tries := 0; !term.shows("cancelled; nothing was changed", 100*time.Millisecond); tries++ {
		term.press("\x03")
		if tries == 100 {
			t.Fatalf("it was never cancelled:\n%s", term.all)
		}
	}
	term.see("> ")
	term.press("expect Ehlric.hp == 30\r", "as expected")
}

func TestThePromptNoticesAnEditedRuleFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "house.hcl")
	write(t, path, `ruleset "house" { extends = "nova" }`)
	term := start(t, dir, nil, "--rules", "house.hcl")
	term.press("add Spice\r", "added Spice", "\n> ")
	write(t, path, `ruleset "house" { extends = "nova" }`+"\n"+`stat "fame" { default = 4 }`)
	term.press("apply 1 to Spice\r", "house.hcl has changed on disk", "\n> ")
	term.press("reload\r", "reloaded", "\n> ")
	term.press("eval Spice.fame + Spice.health\r", "  6\n", "> ")
	term.quit()
}

func hitPoints(t *testing.T, dir string) int {
	t.Helper()
	out, code := houserule(t, dir, "eval A.hp", "run", "--campaign", "c", "-")
	hp, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(out, "> eval A.hp")))
	if code != 0 || err != nil {
		t.Fatalf("exit code %d: %s", code, out)
	}
	return hp
}

func TestKillingLosesNoAnsweredCommand(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	houserule(t, dir, "add A hp 99999", "run", "--campaign", "c", "-")
	for round := range 8 {
		before := hitPoints(t, dir)
		cmd := program(t, dir, "run", "--json", "--campaign", "c", "-")
		commands, _ := cmd.StdinPipe() // left open, so that the program is still running when it is killed
		replies, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(commands, strings.Repeat("apply 1 to A\n", 2000))
		answered := 0
		for lines := bufio.NewScanner(replies); lines.Scan(); {
			answered++
			if answered == 1 {
				if out, code := houserule(t, dir, "heal A 5", "run", "--campaign", "c", "-"); code != 2 || !strings.Contains(out, "in use") {
					t.Errorf("a second process got exit code %d: %s", code, out)
				}
				time.Sleep(time.Duration(round) * 300 * time.Microsecond)
				_ = cmd.Process.Kill()
			}
		}
		_ = cmd.Wait()
		if lost := before - hitPoints(t, dir); lost != answered && lost != answered+1 {
			t.Fatalf("%d commands were answered, but %d are stored", answered, lost)
		}
	}
}

func TestAFullDiskFailsTheCommandAndChangesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	houserule(t, dir, "add A hp 99999", "run", "--campaign", "c", "-")
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "trap '' XFSZ; ulimit -f 150; exec houserule run --keep-going --campaign c -")
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(strings.Repeat("apply 1 to A\n", 200)+"eval A.hp\n")
	out, _ := cmd.CombinedOutput()
	stored := 99999 - strings.Count(string(out), "  A  HP ")
	if !strings.Contains(string(out), "nothing was changed: the disk") || !strings.HasSuffix(string(out), fmt.Sprintf("  %d\n", stored)) || hitPoints(t, dir) != stored {
		t.Errorf("want %d hit points both at the table and in the file:\n%s", stored, out[max(0, len(out)-600):])
	}
}
