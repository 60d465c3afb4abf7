package runtime_test

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func opened(t *testing.T, path string) *runtime.Table {
	t.Helper()
	table, err := runtime.Open(path, runtime.Options{Folder: "."})
	must(t, err)
	t.Cleanup(func() { _ = table.Close() })
	return table
}

// tamper runs a statement on a campaign that is closed.
func tamper(t *testing.T, path, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.ExecContext(t.Context(), statement)
	must(t, err)
	must(t, db.Close())
}

func TestSaveRescuesATableWhoseFileIsGone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	table := newTable(t, "ffviii", "save "+path, ehlric, "apply 14 to Ehlric")
	if err := os.Remove(path); err != nil {
		t.Skip("this system does not let an open file be removed")
	}
	_ = refuse(t, table, "apply 14 to Ehlric", "moved, removed or replaced")
	play(t, table, "save "+path, "apply 11 to Ehlric")
	must(t, table.Close())
	play(t, opened(t, path), "expect Ehlric.hp == 25", "undo 2", "expect Ehlric.hp == 30")
}

func TestTheOpenCampaignIsNeverRead(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "c"), filepath.Join(dir, "link.md")
	table := newTable(t, "ffviii", "save "+path)
	defer table.Close()
	must(t, os.Link(path, link))
	for _, line := range []string{"import " + path, "rules " + path, "log to " + link} {
		_ = refuse(t, table, line, "the campaign that is being played")
	}
}

func TestDamagedEntriesCostOnlyThemselves(t *testing.T) {
	dir := t.TempDir()
	path, rescued := filepath.Join(dir, "c"), filepath.Join(dir, "rescued")
	table := newTable(t, "ffviii", ehlric, "note kept", "apply 11 to Ehlric", "note spoilt", "apply 12 to Ehlric", "save "+path)
	must(t, table.Close())
	tamper(t, path, "UPDATE entry SET data = data || ' ' WHERE id IN (3, 4)")

	table = opened(t, path)
	contains(t, table.Recap(), "2: (this entry is damaged)", "3: apply 12 to Ehlric")
	log := play(t, table, "log").Text
	contains(t, log, "1: add Ehlric", "note kept", "2: (this entry is damaged)\n   (this entry is damaged)\n3: apply 12")
	_ = refuse(t, table, "undo 2", "damaged")
	_ = refuse(t, table, "amend 1 add Ehlric hp 50", "damaged")
	contains(t, play(t, table, "save "+rescued).Text, "2 damaged commands")
	must(t, table.Close())

	table = opened(t, rescued)
	contains(t, play(t, table, "log").Text, "1: add Ehlric", "note kept", "2: (this entry is damaged)", "3: apply 12")
	play(t, table, "expect Ehlric.hp == 27", "undo", "expect Ehlric.hp == 29", "log 1", "apply 14 to Ehlric", "expect Ehlric.hp == 25")
}

func TestACopiedFolderPlaysByItsOwnRules(t *testing.T) {
	for name, noted := range map[string]bool{"its folder is noted": true, "as in format 1, it is not": false} {
		t.Run(name, func(t *testing.T) {
			original, copied := t.TempDir(), t.TempDir()
			must(t, os.Mkdir(filepath.Join(original, "rules"), 0o700))
			rules := file(t, original, "rules/r.hcl", fullRules)
			table := newTable(t, "nova")
			if noted {
				play(t, table, "save "+filepath.Join(original, "c"), "rules "+rules)
			} else { // an entry made before saving names no folder, and redo puts its record back
				play(t, table, "rules "+rules, "undo", "save "+filepath.Join(original, "c"), "redo")
			}
			must(t, table.Close())
			must(t, os.CopyFS(copied, os.DirFS(original)))
			file(t, copied, "rules/r.hcl", strings.Replace(fullRules, "900", "5", 1))
			play(t, opened(t, filepath.Join(copied, "c")), "add A", "expect A.gold == 5")
			play(t, opened(t, filepath.Join(original, "c")), "add A", "expect A.gold == 900")
		})
	}
}

func TestANamesakeBesideTheCampaignIsNotItsRuleFile(t *testing.T) {
	dir := t.TempDir()
	file(t, dir, "r.hcl", otherRules)
	table := newTable(t, file(t, t.TempDir(), "r.hcl", fullRules), "save "+filepath.Join(dir, "c"))
	must(t, table.Close())
	play(t, opened(t, table.Path()), "add A", "expect A.gold == 900")
}

func TestAReadOnlyCampaignOpensUntouched(t *testing.T) {
	dir := t.TempDir()
	file(t, dir, "format1.hcl", string(contents(t, "testdata/format1.hcl"))+"\n# edited since\n")
	// SQLite treats a file whose write version is unknown as read-only, which holds even for a user whom modes do not bind.
	old := contents(t, "testdata/format1.campaign")
	old[18] = 3
	path := file(t, dir, "old.campaign", string(old))
	table := opened(t, path)
	play(t, table, "expect Ehlric.hp == -11", "log")
	_ = refuse(t, table, "choose strength", "cannot be written")
	play(t, table, "save "+filepath.Join(dir, "new.campaign"), "choose strength")
	if !bytes.Equal(contents(t, path), old) {
		t.Error("the file was changed")
	}
}

func TestARecapKeepsWhatTheGMWrote(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "r.md")
	table := newTable(t, "ffviii", ehlric, "apply 11 to Ehlric", "log to "+path)
	recap := func() string { return string(contents(t, path)) }

	file(t, dir, "r.md", "Above.\n"+recap()+"Below.\n")
	play(t, table, "undo", "apply 12 to Ehlric", "log to "+path)
	contains(t, recap(), "Above.\n# Session recap", "2: apply 12", "Below.\n")
	if strings.Contains(recap(), "apply 11") {
		t.Error("the step that was undone is still there")
	}

	file(t, dir, "r.md", strings.Replace(recap(), "**2:", "Between.\n\n**2:", 1))
	play(t, table, "apply 13 to Ehlric", "log to "+path, "log to "+path)
	contains(t, recap(), "Above.", "Between.\n\n**2: apply 12", "Below.")
	if strings.Count(recap(), "3: apply 13") != 1 {
		t.Errorf("the new step is not there once:\n%s", recap())
	}

	play(t, table, "undo")
	_ = refuse(t, table, "log to "+path, "would be lost")
	_ = refuse(t, table, "log to "+file(t, dir, "old.md", "# Session recap: X\n\nMine.\n"), "would be lost")
	contains(t, recap(), "Between.")
}

func TestAnImportThatFailsStillTellsOfItsEncoding(t *testing.T) {
	table, dir := newTable(t, "ffviii"), t.TempDir()
	_ = refuse(t, table, "import "+file(t, dir, "r.csv", "Name,\xc6\xe8\xe7\xed\xfc,HP\nA,5,lots\n"), "Windows-1252")
	_ = refuse(t, table, "import "+file(t, dir, "s.play", "heal Zo\xeb 5\n"), "Windows-1252")
}

func TestACampaignThatIsWrittenOverLosesNoPlay(t *testing.T) {
	for name, other := range map[string][]string{
		"by its own backup": nil,
		"by another game":   {"add Zell hp 9", "apply 1 to Zell", "apply 2 to Zell"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path, rescued := filepath.Join(dir, "c"), filepath.Join(dir, "rescued")
			table := newTable(t, "ffviii", "save "+path, ehlric)
			intruder := contents(t, path)
			play(t, table, "apply 11 to Ehlric")
			if other != nil {
				must(t, newTable(t, "ffviii", append(other, "save "+path+"2")...).Close())
				intruder = contents(t, path+"2")
			}
			size := len(contents(t, path))
			intruder = append(intruder, make([]byte, size)...)[:size]
			must(t, os.WriteFile(path, intruder, 0o600))

			_ = refuse(t, table, "apply 12 to Ehlric", "moved, removed or replaced")
			play(t, table, "save "+rescued, "apply 12 to Ehlric")
			must(t, table.Close())
			play(t, opened(t, rescued), "expect Ehlric.hp == 27", "undo 2", "expect Ehlric.hp == 30")
			if !bytes.Equal(contents(t, path), intruder) {
				t.Error("the other file was changed")
			}
		})
	}
}

func TestQuittingAfterTheFileIsWrittenOverLosesNoPlay(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "c.campaign")
	table := newTable(t, "ffviii", "save "+path, ehlric)
	backup := contents(t, path)
	play(t, table, "apply 11 to Ehlric")
	must(t, os.WriteFile(path, backup, 0o600))
	warning := table.Close()
	must(t, table.Close())

	rescued, _ := filepath.Glob(filepath.Join(dir, "c-rescued-*.campaign"))
	if warning == nil || len(rescued) != 1 || !bytes.Equal(contents(t, path), backup) {
		t.Fatalf("closing gave %v, and the files %v", warning, rescued)
	}
	contains(t, warning.Error(), "moved, removed or replaced", rescued[0])
	play(t, opened(t, rescued[0]), "expect Ehlric.hp == 29", "undo", "expect Ehlric.hp == 30")
}

func TestTheTextOfTheGameIsStoredOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	table := newTable(t, "srd5e", "save "+path, "add Ana hp 30", "apply 3 fire to Ana")
	must(t, table.Close())
	play(t, opened(t, path), "apply 3 fire to Ana", "amend 2 apply 4 fire to Ana", "expect Ana.hp == 23")
	_, loader := table.Ruleset().Source()
	text := 0
	for _, data := range loader.Games {
		text += len(data)
	}
	info, err := os.Stat(path)
	must(t, err)
	if info.Size() > int64(text*3/2) {
		t.Errorf("the file has %d bytes, for a game of %d", info.Size(), text)
	}
}

func TestACampaignWhoseRulesAreDamagedIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	must(t, newTable(t, "nova", "save "+path).Close())
	tamper(t, path, "DELETE FROM chunk")
	_, err := runtime.Open(path, runtime.Options{})
	if err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

// crashed gives a campaign and its journal as they would be if a commit were cut short once it had begun to write.
func crashed(t *testing.T, path string) (torn, journal []byte) {
	t.Helper()
	db, err := sql.Open("sqlite", path+"?_pragma=cache_size(1)")
	must(t, err)
	defer db.Close()
	tx, err := db.BeginTx(t.Context(), nil)
	must(t, err)
	_, err = tx.ExecContext(t.Context(), "UPDATE part SET data = data || zeroblob(20000); UPDATE entry SET data = data || zeroblob(20000)")
	must(t, err)
	torn, journal = contents(t, path), contents(t, path+"-journal")
	must(t, tx.Rollback())
	return torn, journal
}

func TestAJournalIsPlayedOnlyIntoTheFileThatNeedsIt(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "c")
	table := newTable(t, "ffviii", "save "+path, ehlric, "apply 11 to Ehlric")
	backup := contents(t, path)
	for range 10 {
		play(t, table, "add 3 Guard", "apply 11 to Ehlric")
	}
	must(t, table.Close())
	torn, journal := crashed(t, path)
	for hp, campaign := range map[string][]byte{"19": torn, "29": backup} {
		file(t, dir, hp+"-journal", string(journal))
		table := opened(t, file(t, dir, hp, string(campaign)))
		play(t, table, "expect Ehlric.hp == "+hp, "undo 2", "add Zell")
	}
}

func TestTheLogOfAnotherGameIsNeverShown(t *testing.T) {
	for _, c := range []struct{ reopened, moved bool }{{false, false}, {true, false}, {true, true}} {
		path := filepath.Join(t.TempDir(), "c")
		table := newTable(t, "ffviii", "save "+path, ehlric, "note ours", "apply 11 to Ehlric")
		if c.reopened {
			must(t, table.Close())
			table = opened(t, path)
		}
		must(t, newTable(t, "ffviii", "note Zell", "add Zell hp 9", "apply 1 to Zell", "note Zell again", "save "+path+"2").Close())
		play(t, table, "save "+path) // which finds the file in place, and leaves SQLite remembering nothing of the log
		must(t, os.WriteFile(path, contents(t, path+"2"), 0o600))
		if c.moved && os.Rename(path, path+"3") != nil {
			continue // this system keeps an open file where it is
		}

		log := play(t, table, "log").Text
		why, _ := table.Do(t.Context(), "why")
		if strings.Contains(log+why.Text+table.Recap(), "Zell") {
			t.Errorf("%+v: the log is\n%s\nand why is\n%s", c, log, why.Text)
		}
		if !c.reopened {
			contains(t, log, "1: add Ehlric", "note ours\n2: apply 11 to Ehlric")
			contains(t, why.Text, "2: apply 11 to Ehlric")
		}
		_ = table.Close() // it tells of the rescue
	}
}
