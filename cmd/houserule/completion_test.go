package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestEachShellHasAScriptThatAsksWhatFits(t *testing.T) {
	dir := t.TempDir()
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		script, _ := houserule(t, dir, "", "completion", shell)
		offered, _ := houserule(t, dir, "houserule run --rules=\r\n", "completion", shell, "--offer")
		if !strings.Contains(script, "houserule completion "+shell+" --offer") || !strings.HasPrefix(offered, "true ") || !strings.Contains(offered, " ffviii") {
			t.Errorf("%s is offered %q, by the script:\n%s", shell, offered, script)
		}
	}
}

func TestBashCompletes(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs bash")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "fat cat.hcl"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"han":                 "handout",
		"--dem":               "--demo",
		"--rules fa":          "fate|fat cat.hcl",
		"run --rules = fa":    "fate|fat cat.hcl",
		"run --keep":          "--keep-going",
		"run --json fa":       "fat cat.hcl",
		"run --seed ''":       "",
		"handout fate -o fa":  "fat cat.hcl",
		"diff ffviii fa":      "fate|fat cat.hcl",
		"completion ''":       "bash|zsh|fish|powershell",
		"nonsense --rules ''": "",
	} {
		cmd := exec.CommandContext(t.Context(), "bash", "-c", `eval "$(houserule completion bash)"
COMP_WORDS=(houserule `+typed+`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _houserule; IFS='|'; printf %s "${COMPREPLY[*]}"`)
		cmd.Dir = dir
		if got, err := cmd.CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("houserule %s: got %q (%v), want %q", typed, got, err, want)
		}
	}
}
