package suggest_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

var blindFiles = flag.String("lines", "testdata/*.txt", "the files of lines for TestBlindLines")

// What can become of a line that was written without sight of the product.
const (
	works         = "works"
	offeredFirst  = "offered first"
	leftAlone     = "rightly left alone" // its reference is the word nothing
	missed        = "missed"
	wrongFirst    = "a wrong change first"
	acceptedWrong = "accepted, but does something else"
)

// TestBlindLines plays files of lines, each row as "MARK LINE  =>  COMMAND | AS GOOD  <=  STEPS BEFORE" on the table that
// the file's rules and > rows set. A row marked right must work or be offered the right command first. Only one marked
// wrong may be offered a wrong change first, or be accepted as something else. With -v it counts the verdicts.
func TestBlindLines(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(*blindFiles)
	if files == nil {
		t.Fatal("no lines to try")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			judgeFile(t, file)
		})
	}
}

func judgeFile(t *testing.T, file string) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	game, counts := &scene{}, map[string]int{}
	for row := range strings.Lines(string(data)) {
		mark, rest, _ := strings.Cut(strings.TrimSpace(row), " ")
		switch rest = strings.TrimSpace(rest); mark {
		case "", "#":
		case "rules":
			game = &scene{rules: rest}
		case ">":
			game = &scene{rules: game.rules, setup: append(game.setup, rest)}
		default:
			rest, before, hasOwn := strings.Cut(rest, "  <=  ")
			line, references, _ := strings.Cut(rest, "  =>  ")
			at := game
			if hasOwn {
				at = &scene{rules: game.rules, setup: slices.Concat(game.setup, strings.Split(before, " // "))}
			}
			verdict, offered := at.judge(t, line, references)
			counts[verdict]++
			isWrong := verdict == wrongFirst || verdict == acceptedWrong
			if isWrong && mark != "wrong" || verdict == missed && mark != "missed" && mark != "wrong" {
				t.Errorf("%s: %s  =>  %s: offered %q", verdict, line, references, offered)
			}
		}
	}
	t.Log(counts)
}

// A scene is a table that is put back as it was after each line.
type scene struct {
	rules  string
	setup  []string
	table  *runtime.Table
	before string
}

// look is all that can be seen of the table, and then the end of its log.
func (s *scene) look(t *testing.T) (table, log string) {
	t.Helper()
	for _, line := range []string{"show", "show all", "time"} {
		reply, _ := s.table.Do(t.Context(), line) // an empty table has no sheets
		table += strings.ToLower(reply.Text)
	}
	return table, play(t, s.table, "log 2").Text
}

// play gives all that can be seen of the table after a line or, if that is as it was, the reply.
func (s *scene) play(t *testing.T, line string) (outcome string, changes bool, err error) {
	t.Helper()
	if s.table == nil {
		s.table = newTable(t, s.rules, s.setup...)
		table, log := s.look(t)
		s.before = table + log
	}
	reply, err := s.table.Do(t.Context(), line)
	if err != nil {
		return "", false, err
	}
	outcome, log := s.look(t)
	if outcome+log != s.before {
		_, _ = s.table.Do(t.Context(), "undo") // which is quicker than setting the table again, where it is enough
		if table, log := s.look(t); table+log != s.before {
			s.table = nil
		}
	}
	if strings.HasPrefix(s.before, outcome) {
		return reply.Text, false, nil
	}
	return outcome, true, nil
}

// judge compares a line, or else its first suggestion, with the commands that do what its writer meant.
func (s *scene) judge(t *testing.T, line, references string) (verdict string, offered []string) {
	t.Helper()
	outcome, changes, refusal := s.play(t, line)
	offered, previews := runtime.SuggestionsWithPreviews(refusal)
	var meant []string
	for reference := range strings.SplitSeq(references, " | ") {
		right, _, err := s.play(t, reference)
		if err == nil {
			meant = append(meant, right)
		} else if reference != "nothing" {
			t.Errorf("%s: %v", reference, err)
		}
	}
	for i, suggestion := range offered {
		result, isChange, err := s.play(t, suggestion)
		if err != nil {
			t.Errorf("%s is offered for %s, but: %v", suggestion, line, err)
		}
		if i == 0 {
			outcome, changes = result, isChange || previews[0] != ""
		}
	}
	switch isRight := slices.Contains(meant, outcome); {
	case isRight && refusal == nil:
		return works, nil
	case isRight:
		return offeredFirst, offered
	case changes && refusal == nil:
		return acceptedWrong, nil
	case changes:
		return wrongFirst, offered
	case slices.Contains(strings.Split(references, " | "), "nothing"):
		return leftAlone, offered
	}
	return missed, offered
}
