package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func completionScript(name string) string {
	return shells[name].script(kong.Must(&commands{}, kong.Vars{"games": ""}).Model)
}

func TestCompletionScripts(t *testing.T) {
	for name := range shells {
		script := completionScript(name)
		for _, want := range []string{"handout:-o", "--keep-going", "ffviii", "powershell"} {
			if !strings.Contains(script, want) {
				t.Errorf("the %s script lacks %s", name, want)
			}
		}
		if strings.Contains(script, "%!") {
			t.Errorf("the %s script is garbled:\n%s", name, script)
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
		cmd := exec.CommandContext(t.Context(), "bash", "-c", completionScript("bash")+`
COMP_WORDS=(houserule `+typed+`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _houserule; IFS='|'; printf %s "${COMPREPLY[*]}"`)
		cmd.Dir = dir
		if got, err := cmd.CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("houserule %s: got %q (%v), want %q", typed, got, err, want)
		}
	}
}
