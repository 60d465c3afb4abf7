//go:build unix

package disk_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/houserule-dev/houserule/lang/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, path, want string, mode fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Lstat(path)
	must(t, err)
	if string(data) != want || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v, want %q with %v", path, data, info.Mode(), want, mode)
	}
}

func TestWriteKeepsModesAndLinks(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	t.Chdir(t.TempDir())
	must(t, os.Symlink("file", "link"))
	must(t, disk.Write("link", []byte("one")))
	holds(t, "file", "one", 0o640)
	must(t, os.Chmod("file", 0o600))
	must(t, disk.Write("link", []byte("two")))
	holds(t, "file", "two", 0o600)
	must(t, disk.Write("new", []byte("three")))
	holds(t, "new", "three", 0o640)
	if names, _ := filepath.Glob("*"); len(names) != 3 {
		t.Errorf("the folder holds %v", names)
	}
}

func TestAReaderNeverSeesHalfAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, disk.Write("file", []byte("old")))
	reader, err := os.Open("file")
	must(t, err)
	defer reader.Close()
	must(t, disk.Write("file", []byte("new")))
	seen := make([]byte, 3)
	_, err = reader.Read(seen)
	if err != nil || string(seen) != "old" {
		t.Errorf("the reader saw %q, %v", seen, err)
	}
}

func TestOnlyAnEarlierReportIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	report := func(path string) error {
		return disk.WriteReport(path, []byte("report 2"), "a report", regexp.MustCompile(`^report `))
	}
	for name, text := range map[string]string{"mine": "my report ", "earlier": "report 1", "empty": ""} {
		must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	must(t, errors.Join(report("earlier"), report("empty"), report(os.DevNull)))
	holds(t, "earlier", "report 2", 0o600)
	holds(t, "empty", "report 2", 0o600)
	for _, path := range []string{"mine", ".", "no/folder"} {
		if err := report(path); err == nil {
			t.Errorf("%s was written", path)
		}
	}
	if err := disk.Create("mine", nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating a file that exists gave %v", err)
	}
	holds(t, "mine", "my report ", 0o600)
}
