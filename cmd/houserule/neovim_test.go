package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestNeovim types a house rule into a real Neovim that has only the settings in examples/editors.
func TestNeovim(t *testing.T) {
	version := exec.CommandContext(t.Context(), "nvim", "--clean", "--headless", "-c", `if has("nvim-0.12") | quit | else | cquit | endif`)
	if version.Run() != nil {
		t.Skip("there is no Neovim 0.12 or later on the PATH; .ci/run installs one")
	}
	script, _ := filepath.Abs("testdata/neovim.lua")
	settings, _ := filepath.Abs(filepath.Join(root, "examples/editors/neovim/houserule.lua"))
	cmd := exec.CommandContext(t.Context(), "nvim", "--clean", "-l", script, settings)
	cmd.Dir, cmd.Env = t.TempDir(), os.Environ()
	for _, name := range []string{"XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"} {
		cmd.Env = append(cmd.Env, name+"="+t.TempDir())
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if out, code := houserule(t, cmd.Dir, "", "test", "mine.hcl"); code != 0 {
		t.Errorf("the file that Neovim saved fails: %s", out)
	}
}
