package session

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFolderFromAnotherSystemKeepsItsRules(t *testing.T) {
	folder := t.TempDir()
	want := filepath.Join(folder, "rules", "friday.hcl")
	err := os.Mkdir(filepath.Dir(want), 0o700)
	if err != nil {
		t.Fatal(err)
	}
	err = os.WriteFile(want, nil, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	for notedIn, record := range map[string]sourceRecord{
		`C:\My Games`:    {Source: `rules\friday.hcl`, Path: `C:\My Games\rules\friday.hcl`},
		`\\nas\games`:    {Source: `rules\friday.hcl`, Path: `\\nas\games\rules\friday.hcl`},
		"/home/gm/games": {Source: "rules/friday.hcl", Path: "/home/gm/games/rules/friday.hcl"},
	} {
		got := record.locate(filepath.Join(folder, "game.campaign"), notedIn)
		if got != want {
			t.Errorf("saved in %s: got %s, want %s", notedIn, got, want)
		}
	}
}
