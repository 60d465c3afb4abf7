package session_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/session"
)

func begin(t *testing.T) *session.Session {
	t.Helper()
	rules, err := lang.Load("../../testdata/small.hcl")
	if err != nil {
		t.Fatal(err)
	}
	s := session.New(rules, 1, commands.Settings{Folder: commands.Folder{Path: "."}})
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func do(t *testing.T, s *session.Session, lines ...string) {
	t.Helper()
	for _, line := range lines {
		_, err := s.Do(t.Context(), line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestSubscribersHearOfChangesAlone(t *testing.T) {
	s := begin(t)
	var heard []string
	stop := s.Subscribe(func(c session.Commit) { heard = append(heard, c.Line) })
	do(t, s, "add Al", "show", "why", "what if stab Al for 2", "odds of Al.hp after stab Al for 1d4", "stab Al for 3 # ouch", "note dusk", "undo", "redo")
	_, err := s.Do(t.Context(), "stab Nobody for 2")
	if err == nil {
		t.Error("nobody was stabbed")
	}
	do(t, s, "amend 2 stab Al for 4")
	stop()
	do(t, s, "add Bo")
	if want := []string{"add Al", "stab Al for 3", "note dusk", "undo", "redo", "amend 2 stab Al for 4"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
}

func TestASubscriberSeesTheNewTableAndMayStopItself(t *testing.T) {
	s := begin(t)
	var first, second []int
	var stop func()
	stop = s.Subscribe(func(session.Commit) {
		first = append(first, len(s.Position().Read().State().Everyone()))
		stop()
	})
	s.Subscribe(func(session.Commit) { second = append(second, s.Entries()) })
	do(t, s, "add Al", "add Bo")
	if !slices.Equal(first, []int{1}) || !slices.Equal(second, []int{1, 2}) {
		t.Errorf("the first saw %v, and the second %v", first, second)
	}
}

func TestWhatCannotBeStoredIsNeitherKeptNorTold(t *testing.T) {
	s, path := begin(t), filepath.Join(t.TempDir(), "c")
	do(t, s, "add Al", "save "+path)
	if os.Remove(path) != nil {
		t.Skip("an open file cannot be removed here")
	}
	stop := s.Subscribe(func(c session.Commit) { t.Errorf("told of %s", c.Line) })
	for _, line := range []string{"add Bo", "undo", "amend 1 add Cy", "note dusk"} {
		_, err := s.Do(t.Context(), line)
		if err == nil || s.Entries() != 1 {
			t.Errorf("%s: got %v, and %d entries", line, err, s.Entries())
		}
	}
	stop()
	do(t, s, "save "+path+"2", "expect everyone == [Al]", "undo", "expect len(everyone) == 0")
}

func TestAPositionOutlivesTheCommandsAfterIt(t *testing.T) {
	s := begin(t)
	do(t, s, "add Al")
	then := s.Position()
	do(t, s, "rename Al to Bo", "add Cy", "undo 3")
	if then.State.Name(1) != "Al" || len(then.State.Everyone()) != 1 {
		t.Errorf("it now holds %v", then.State.Everyone())
	}
}
