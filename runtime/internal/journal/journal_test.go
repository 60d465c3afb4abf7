package journal

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime/internal/state"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *Campaign {
	t.Helper()
	c, _, err := Open(path)
	must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func run(t *testing.T, c *Campaign, statement string) {
	t.Helper()
	_, err := c.db.ExecContext(t.Context(), statement)
	must(t, err)
}

func pragma(t *testing.T, c *Campaign, name string) (value int) {
	t.Helper()
	must(t, c.db.QueryRowContext(t.Context(), "PRAGMA "+name).Scan(&value))
	return value
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

var onePart = state.Parts{"p": json.RawMessage("1")}

// growing makes n steps, each of which adds to a list at some place and changes the count at its start.
func growing(n int) (entries []*Entry) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // for a repeatable test
	var list []string
	var before json.RawMessage = []byte("null")
	for i := range n {
		list = slices.Insert(list, random.IntN(i+1), fmt.Sprintf(`{"name":"épée","since":%d,"ends":{}}`, random.IntN(1000)))
		after := fmt.Appendf(nil, `[%d,%s,%q]`, i, strings.Join(list, ","), strings.Repeat("a", longPart))
		id := int64(i + 1)
		entries = append(entries, &Entry{
			ID: id, Kind: Step, Number: i + 1, Basis: id - 1, Place: id,
			Before: state.Parts{"list": before, "p": onePart["p"]}, After: state.Parts{"list": after},
		})
		before = after
	}
	return entries
}

// filled gives a campaign that holds some entries, freshly opened.
func filled(t *testing.T, entries []*Entry) *Campaign {
	t.Helper()
	c := open(t, filepath.Join(t.TempDir(), "c"))
	must(t, c.Commit(entries, onePart, 1))
	must(t, c.Close())
	return open(t, c.path)
}

func holds(t *testing.T, s Store, entries []*Entry) {
	t.Helper()
	for _, want := range entries {
		got, err := s.Entry(want.ID)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("entry %d came back otherwise: %v", want.ID, err)
		}
	}
}

func TestEntriesComeBackWhole(t *testing.T) {
	entries := growing(200)
	entries = append(entries,
		&Entry{ID: 201, Kind: Remark, Line: "note x"},
		&Entry{ID: 202, Kind: Step, Before: entries[99].After, After: state.Parts{"same": state.Marshal(strings.Repeat("a", 100_000))}},
	)
	memory := Memory{}
	must(t, memory.Commit(entries, nil, 0))
	for _, s := range []Store{memory, filled(t, entries)} {
		holds(t, s, entries)
		remarks, err := s.Remarks(5)
		if err != nil || !reflect.DeepEqual(remarks, entries[200:201]) {
			t.Errorf("%T: got remarks %v, %v", s, remarks, err)
		}
	}
}

func TestASmallChangeToALongPartAddsFewChunks(t *testing.T) {
	entries := growing(600)
	c := filled(t, entries[:599])
	stored := func() (bytes int) {
		must(t, c.db.QueryRowContext(t.Context(), "SELECT sum(length(data)) FROM chunk").Scan(&bytes))
		return bytes
	}
	before := stored()
	must(t, c.Commit(entries[599:], nil, 1))
	// The part changes at two places, each of which may cost two chunks at its own level and at the next.
	if added := stored() - before; added > 8*longestChunk {
		t.Errorf("%d bytes were added for a part of %d", added, len(entries[599].After["list"]))
	}
}

func TestAFailedCommitLeavesNothingBehind(t *testing.T) {
	entries := growing(60)
	c := filled(t, entries[:1])
	if err := c.Commit(append(entries[1:], entries[0]), nil, 1); err == nil {
		t.Fatal("an ID was used twice")
	}
	must(t, c.Commit(entries[1:], nil, 1))
	must(t, c.Close())
	holds(t, open(t, c.path), entries)
}

func TestFormat1IsMigratedByItsFirstCommit(t *testing.T) {
	old := contents(t, "../../testdata/format1.campaign")
	path := filepath.Join(t.TempDir(), "c")
	must(t, os.WriteFile(path, old, 0o600))
	c, parts, err := Open(path)
	must(t, err)
	var entries []*Entry
	for id := range int64(20) {
		e, err := c.Entry(id + 1)
		must(t, err)
		entries = append(entries, e)
	}
	must(t, c.Close())
	if !slices.Equal(contents(t, path), old) {
		t.Fatal("reading changed the file")
	}

	long := growing(100)[99:]
	c = open(t, path)
	must(t, c.Commit(long, nil, len(parts)))
	must(t, c.Close())
	c, migrated, err := Open(path)
	must(t, err)
	defer c.Close()
	if version := pragma(t, c, "user_version"); version != formatVersion || !reflect.DeepEqual(migrated, parts) {
		t.Errorf("format %d, with parts %s", version, migrated)
	}
	holds(t, c, append(entries, long...))
}

func TestDamageIsNoticedAndLeftOutOfACopy(t *testing.T) {
	entries := growing(40)
	for _, damage := range []string{
		"UPDATE entry SET data = data || ' ' WHERE id = 40",
		"UPDATE entry SET checksum = 'x' WHERE id = 40",
		"DELETE FROM entry WHERE id = 40",
		"UPDATE chunk SET data = 'x' WHERE instr(data, CAST('[39,' AS BLOB)) = 1",
		"DELETE FROM chunk WHERE instr(data, CAST('[39,' AS BLOB)) = 1",
	} {
		c := filled(t, entries)
		run(t, c, damage)
		if _, err := c.Entry(40); !errors.Is(err, ErrLost) {
			t.Errorf("%s: got %v", damage, err)
		}
		e, err := EntryOrStandIn(c, 40, 40)
		if err != nil || e.Basis != 39 || e.Number != 40 {
			t.Errorf("%s: the stand-in is %+v, %v", damage, e, err)
		}
		rescued := open(t, filepath.Join(t.TempDir(), "rescued"))
		lost, err := Copy(rescued, c, 40, onePart)
		if err != nil || lost != 1 {
			t.Errorf("%s: lost %d, %v", damage, lost, err)
		}
		holds(t, rescued, entries[:39])
	}
}

func TestANewEntryIsNotBuiltOnADamagedChunk(t *testing.T) {
	entries := growing(41)
	c := filled(t, entries[:40])
	run(t, c, "UPDATE chunk SET data = 'x'")
	must(t, c.Commit(entries[40:], nil, 1))
	must(t, c.Close())
	holds(t, open(t, c.path), entries[40:])
}

func TestACommitIsRefusedOnceTheFileIsNotOurs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file stays where it is")
	}
	for name, meddle := range map[string]func(path string) error{
		"removed": os.Remove,
		"moved":   func(path string) error { return os.Rename(path, path+"2") },
		"replaced": func(path string) error {
			return errors.Join(os.WriteFile(path+"2", contents(t, path), 0o600), os.Rename(path+"2", path))
		},
		"emptied": func(path string) error { return os.Truncate(path, 0) },
	} {
		entries := growing(3)
		c := filled(t, entries[:1])
		must(t, c.Commit(entries[1:2], nil, 1)) // SQLite's own check is past, now that its journal is open
		must(t, meddle(c.path))
		if err := c.Commit(entries[2:], nil, 1); !errors.Is(err, errReplaced) || c.IsAt(c.path) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheLockOutlivesAReadOfTheFile(t *testing.T) {
	const variable = "JOURNAL_TEST_OPEN"
	if path := os.Getenv(variable); path != "" {
		_, _, err := Open(path)
		fmt.Println(err)
		return
	}
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has such locks")
	}
	c := filled(t, nil)
	contents(t, c.path)
	self, err := os.Executable()
	must(t, err)
	second := exec.CommandContext(t.Context(), self, "-test.run", t.Name())
	second.Env = append(os.Environ(), variable+"="+c.path)
	out, err := second.Output()
	if err != nil || !strings.Contains(string(out), "in use") {
		t.Errorf("a second program got %s, %v", out, err)
	}
}

func TestCommitsAreFullySynced(t *testing.T) {
	c := filled(t, nil)
	if pragma(t, c, "fullfsync") != 1 || pragma(t, c, "synchronous") < 2 {
		t.Error("a commit may be answered before it is on the disk")
	}
}
