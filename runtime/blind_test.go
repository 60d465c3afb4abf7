package runtime_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

// What can become of a line that was written without sight of the product.
const (
	works         = "works"
	offeredFirst  = "offered first"
	missed        = "missed"
	acceptedWrong = "accepted, but does something else"
	inexpressible = "no command does that" // its reference is the word nothing
)

// TestBlindLines wants each line of testdata/blind that is marked right to work or to be offered the right command
// first, and none to be accepted as something else. With -v it counts the verdicts.
func TestBlindLines(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/blind/*.txt")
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
	var game scene
	counts := map[string]int{}
	for row := range strings.Lines(string(data)) {
		kind, rest, _ := strings.Cut(strings.TrimSpace(row), " ")
		switch rest = strings.TrimSpace(rest); kind {
		case "", "#":
		case "rules":
			game = scene{rules: load(t, rest), setup: game.setup}
		case ">":
			game = scene{rules: game.rules, setup: append(game.setup, rest)}
		default:
			line, references, _ := strings.Cut(rest, "  =>  ")
			verdict, offered := game.judge(t, line, references)
			counts[verdict]++
			if verdict == acceptedWrong || kind == "right" && verdict != works && verdict != offeredFirst {
				t.Errorf("%s: %s  =>  %s: offered %q", verdict, line, references, offered)
			}
		}
	}
	t.Log(counts)
}

// A scene is a table that can be set again for each line.
type scene struct {
	rules  *lang.Ruleset
	setup  []string
	before string // all that can be seen of it, once it has been set
	// played has what came of each line so far, since many are offered or meant again and again.
	played map[string]played
}

type played struct {
	outcome string
	err     error
}

func (s *scene) play(t *testing.T, line string) (outcome string, err error) {
	t.Helper()
	if s.played == nil {
		s.played = map[string]played{}
	}
	result, isKnown := s.played[line]
	if !isKnown {
		result.outcome, result.err = s.playAfresh(t, line)
		s.played[line] = result
	}
	return result.outcome, result.err
}

// playAfresh gives all that can be seen of the table after a line, with its reply if it changed nothing.
func (s *scene) playAfresh(t *testing.T, line string) (outcome string, err error) {
	t.Helper()
	table := runtime.New(s.rules, runtime.Options{Seed: 1})
	for _, command := range s.setup {
		if _, err := table.Do(t.Context(), command); err != nil {
			t.Fatalf("%s: %v", command, err)
		}
	}
	look := func() string {
		everyone, _ := table.Do(t.Context(), "show")
		sheets, _ := table.Do(t.Context(), "show all")
		clock, _ := table.Do(t.Context(), "time")
		data, err := json.Marshal(everyone)
		must(t, err)
		return strings.ToLower(string(data) + sheets.Text + clock.Text)
	}
	if s.before == "" {
		s.before = look()
	}
	reply, err := table.Do(t.Context(), line)
	if after := look(); after != s.before {
		return after, err
	}
	return reply.Text, err
}

// judge compares a line, or else its first suggestion, with the commands that do what its writer meant.
func (s *scene) judge(t *testing.T, line, references string) (verdict string, offered []string) {
	t.Helper()
	outcome, refusal := s.play(t, line)
	offered = runtime.Suggestions(refusal)
	var meant []string
	for reference := range strings.SplitSeq(references, " | ") {
		right, err := s.play(t, reference)
		if err == nil {
			meant = append(meant, right)
		} else if reference != "nothing" {
			t.Errorf("%s: %v", reference, err)
		}
	}
	for i, suggestion := range offered {
		result, err := s.play(t, suggestion)
		if err != nil {
			t.Errorf("%s is offered for %s, but: %v", suggestion, line, err)
		}
		if i == 0 {
			outcome = result
		}
	}
	switch isRight := slices.Contains(meant, outcome); {
	case refusal == nil && isRight:
		return works, nil
	case refusal == nil:
		return acceptedWrong, nil
	case meant == nil:
		return inexpressible, offered
	case isRight:
		return offeredFirst, offered
	}
	return missed, offered
}
