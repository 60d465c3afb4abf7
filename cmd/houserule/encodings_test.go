package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadingAsWindows1252IsAlwaysSaid(t *testing.T) {
	const script = "add Al\nadd Zo\xeb\nadd Chlo\xe9\n"
	dir := t.TempDir()
	write(t, filepath.Join(dir, "s.play"), script)
	write(t, filepath.Join(dir, "r.csv"), "Name\nZo\xeb\n")
	write(t, filepath.Join(dir, "r.hcl"), "ruleset \"r\" { extends = \"nova\" }\n# Zo\xeb\n")
	for _, c := range []struct{ args, input, place string }{
		{"run s.play", "", "s.play:2"},
		{"run --json -", script, "line 2"},
		{"--demo", script, "add Zoë\n  note"},
		{"odds s.play --of 1", "", "s.play:2"},
		{"run -", "import r.csv", "r.csv, line 2"},
		{"run -", "import s.play", "s.play, line 2"},
		{"run -", "rules r.hcl", "r.hcl:2"},
		{"run --rules r.hcl --campaign c -", "", "r.hcl:2"},
		{"run --campaign c -", "", "r.hcl:2"},
		{"check --strict r.hcl", "", "r.hcl:2"},
		{"check --strict --json r.hcl", "", `{"diagnostics":[],"notes":[`},
		{"fmt --check r.hcl", "", "r.hcl:2"},
		{"test --explore 1 r.hcl", "", "r.hcl:2"},
		{"handout r.hcl -o r.html", "", "r.hcl:2"},
		{"rules r.hcl", "", "r.hcl:2"},
	} {
		out, code := houserule(t, dir, c.input, strings.Fields(c.args)...)
		if code != 0 || strings.Count(out, "Windows-1252") != 1 || !strings.Contains(out, c.place) {
			t.Errorf("%s <<< %q: exit code %d, want one note at %q in:\n%.600s", c.args, c.input, code, c.place, out)
		}
	}
}

func TestFmtLeavesAFileWithAStrayByteAlone(t *testing.T) {
	const rules = "ruleset \"r\" {\ntitle=\"Épée\"\n}\n# it\x92s mine\n"
	dir := t.TempDir()
	write(t, filepath.Join(dir, "r.hcl"), rules)
	out, code := houserule(t, dir, "", "fmt", "r.hcl")
	if code != 1 || !strings.Contains(out, "r.hcl:4:") || read(t, filepath.Join(dir, "r.hcl")) != rules {
		t.Errorf("exit code %d: %s", code, out)
	}
}

func TestPatchMakesOfADiffWhatFmtWould(t *testing.T) {
	if _, err := exec.LookPath("patch"); err != nil {
		t.Skip(err)
	}
	for name, rules := range map[string]string{
		"tabs":              "ruleset \"r\" {\n\ttitle\t= \"R\" # a\tb\n}\n",
		"Windows line ends": "ruleset \"r\" {\r\ntitle=\"R\"\r\n}\r\n",
		"a mark and spaces": "\ufeffruleset \"r\" {\n\u00a0title=\"Épée\"\n}",
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "my rules.hcl"), rules)
		write(t, filepath.Join(dir, "twin.hcl"), rules)
		diff, _ := houserule(t, dir, "", "fmt", "--diff", "my rules.hcl")
		houserule(t, dir, "", "fmt", "twin.hcl")
		patch := exec.CommandContext(t.Context(), "patch", "-f", "-p0")
		patch.Dir, patch.Stdin = dir, strings.NewReader(diff)
		out, err := patch.CombinedOutput()
		got, _ := os.ReadFile(filepath.Join(dir, "my rules.hcl"))
		want, _ := os.ReadFile(filepath.Join(dir, "twin.hcl"))
		if err != nil || string(got) != string(want) || string(got) == rules {
			t.Errorf("%s: got %q, want %q; patch said %s", name, got, want, out)
		}
	}
}

func TestADiffCannotDriveATerminalOrARunner(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "r.hcl"), "/*\n\t::error::x\n\x1b[2J ##[group] */\nruleset   \"r\" {}\n")
	out, _ := houserule(t, dir, "", "fmt", "--diff", "r.hcl")
	if !strings.Contains(out, "[group]") || strings.Contains(out, "::error") || strings.Contains(out, "##[") || strings.Contains(out, "\x1b") {
		t.Errorf("got %q", out)
	}
}
