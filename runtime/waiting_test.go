package runtime_test

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

const decisions = "testdata/decisions.hcl"

// blocker seats Al, and Bo who is offered a block of every hit.
func blocker(t *testing.T, lines ...string) *runtime.Table {
	t.Helper()
	return newTable(t, decisions, append([]string{"add Al; add Bo; grant block to Bo"}, lines...)...)
}

func waitsFor(t *testing.T, reply runtime.Reply, question string) {
	t.Helper()
	if len(reply.Questions) == 0 || !reply.Questions[0].Waits || reply.Questions[0].Text != question {
		t.Fatalf("the questions are %+v, and the first should wait for %q", reply.Questions, question)
	}
}

func TestACommandWaitsAndGoesOnAsOneStep(t *testing.T) {
	table := blocker(t, "maim Al", "dice 5")
	var heard []string
	table.Subscribe(func(c runtime.Change) {
		for _, e := range c.Events {
			if e.Type == "stat" {
				heard = append(heard, c.Line+": "+e.Who)
			}
		}
	})
	reply := play(t, table, "Al hits Bo")
	waitsFor(t, reply, "Al deals 5. Does Bo block?")
	contains(t, reply.Text, "HP 20 → 19", "choose yes | no | always | never")
	waitsFor(t, play(t, table, "expect Al.hp == 19 and Bo.hp == 20", "note dusk", "why", "what if Bo hits Al", "show"), "Al deals 5. Does Bo block?")

	reply = play(t, table, "dice 2", "choose yes for Bo")
	if strings.Contains(reply.Text, "20 → 19") || len(reply.Questions) != 1 || reply.Questions[0].Waits {
		t.Errorf("the answer's reply repeats itself, or still waits: %s", reply.Text)
	}
	contains(t, reply.Text, "Does Bo block? yes")
	if want := []string{"Al hits Bo: Al", "choose yes for Bo: Bo"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
	contains(t, play(t, table, "log 1").Text, "3: Al hits Bo")
	play(t, table, "expect Al.hp == 19 and Bo.hp == 17", "undo", "expect Al.hp == 20 and Bo.hp == 20", "redo", "expect Bo.hp == 17")
}

func TestWhileACommandWaitsOthersAreRefused(t *testing.T) {
	table := blocker(t, "maim Al", "set Al hp 9", "undo", "dice 5", "Al hits Bo")
	for _, line := range []string{"Bo hits Al", "force Bo hits Al", "redo", "roll 1d6", "amend 2 maim Bo", "rules nova", "reload", "choose no; Bo hits Al"} {
		_, err := table.Do(t.Context(), line)
		want := []string{"choose yes", "choose no", "choose always", "choose never"}
		if got := runtime.Suggestions(err); !errors.Is(err, runtime.ErrRefused) || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, with %q", line, err, got)
		}
	}
	_ = refuse(t, table, "choose arm for Al", "is not an answer")
	_ = refuse(t, table, "choose no; choose no", "more answers")
	play(t, table, "expect refused Bo hits Al", "undo", "expect Al.hp == 20", "redo", "expect Al.hp == 9")
}

func TestEachQuestionHasItsOwnIdentity(t *testing.T) {
	table, seen := blocker(t), map[string]bool{}
	for _, line := range []string{"maim Al; maim Al", "choose arm", "choose arm; maim Al", "Al hits Bo; Al hits Bo", "choose no", "undo", "Al hits Bo"} {
		play(t, table, line)
		if line == "undo" { // back to a question that has been seen
			continue
		}
		id := table.View().Choices[0].ID
		if seen[id] {
			t.Errorf("after %s, %s is used again", line, id)
		}
		seen[id] = true
	}
}

func TestALineWaitsAsAWhole(t *testing.T) {
	table := blocker(t, "grant mending to Bo", "start fight", "dice 3 4", "Al hits Bo; Al hits Bo; next turn; Al travels")
	waitsFor(t, play(t, table, "choose no"), "Al deals 4. Does Bo block?")
	waitsFor(t, play(t, table, "dice 1; choose yes"), "Does Bo mend?")
	play(t, table, "expect acting == Bo", "choose yes; choose high", "expect Bo.hp == 16 and Al.toll == 5", "undo", "expect Bo.hp == 20 and acting == Al")
}

func TestARefusalAfterAnAnswerLeavesTheCommandWaiting(t *testing.T) {
	table := blocker(t, "set Bo hp 2", "dice 6", "Al hits Bo")
	_ = refuse(t, table, "choose no", "the end of Bo")
	play(t, table, "force choose no", "expect Bo.hp == 0", "undo", "dice 6", "force Al hits Bo", "choose no", "expect Bo.hp == 0", "Bo travels")
	_ = refuse(t, table, "choose high", "not on offer")
	play(t, table, "force choose high", "expect Bo.toll == 5")
	contains(t, play(t, table, "log 1").Text, "[forced]")
}

func TestAStandingAnswerLastsTheScene(t *testing.T) {
	table := blocker(t, "add Cy; grant block to Cy", "save "+filepath.Join(t.TempDir(), "c"), "dice 2 1 2 1", "Al hits Bo", "choose always")
	table = reopen(t, table)
	defer table.Close()
	play(t, table, "Al hits Bo", "expect Bo.hp == 18", "dice 1", "Al hits Cy", "choose never", "dice 6", "repeat 1 times Al hits Cy", "expect Cy.hp == 13")
	waitsFor(t, play(t, table, "end scene", "dice 1", "Al hits Bo"), "Al deals 1. Does Bo block?")
	play(t, table, "undo 2", "dice 2 1", "Al hits Bo", "expect Bo.hp == 17")
}

func TestNobodyIsAskedWhileTheGameRunsByItself(t *testing.T) {
	table := blocker(t, "grant mending to Bo; set Bo hp 10")
	for _, line := range []string{"what if Al hits Bo", "repeat 2 times Al hits Bo", "repeat 2 times Al travels", "start fight; wait 2 rounds", "end fight; force play out Bo against Al"} {
		if reply := play(t, table, line); len(reply.Questions) > 0 || table.View().Waiting != "" {
			t.Fatalf("%s asks %+v", line, reply.Questions)
		}
	}
	play(t, table, "expect Al.toll == 2")
	// A 1 to 3 goes through, and a 4, 5 or 6 less 1d4 is 0 one time in twelve.
	play(t, blocker(t), "expect 4.16% to 4.17% from odds of Bo.hp == 20 after Al hits Bo")
}

func TestASuggestionMayBeACommandThatWaits(t *testing.T) {
	table := blocker(t)
	_, err := table.Do(t.Context(), "Al hitts Bo")
	if got := runtime.Suggestions(err); len(got) == 0 || got[0] != "Al hits Bo" || table.View().Waiting != "" {
		t.Errorf("got %q", got)
	}
}

func TestAWaitingCommandSurvivesARestart(t *testing.T) {
	dir, rules := t.TempDir(), string(contents(t, decisions))
	straight := blocker(t, "Al hits Bo; Al hits Bo", "choose yes", "dice 1", "choose yes")
	table := newTable(t, file(t, dir, "r.hcl", rules), "add Al; add Bo; grant block to Bo", "Al hits Bo; Al hits Bo", "save "+filepath.Join(dir, "c"))
	table = reopen(t, table)
	play(t, table, "choose yes", "dice 1")
	before := table.View().Choices[0]

	file(t, dir, "r.hcl", strings.Replace(rules, "1d6", "1d6+10", 1))
	table = reopen(t, table)
	defer table.Close()
	if after := table.View().Choices[0]; after.ID != before.ID || after.Text != before.Text {
		t.Errorf("%+v came back as %+v", before, after)
	}
	contains(t, table.Recap(), "Al hits Bo; Al hits Bo  [waiting]", before.Text)
	play(t, table, "choose yes")
	if got, want := snapshot(t, table), snapshot(t, straight); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	play(t, table, "reload", "dice 1", "set Al hp 20; Bo hits Al", "expect Al.hp == 9")
}

func TestAnswersSurviveAnAmendment(t *testing.T) {
	table := blocker(t, "add Cy", "set Al hp 15", "dice 5 2 6", "Al hits Cy; Al hits Bo", "dice 1", "choose yes", "Al travels", "choose high")
	play(t, table, "amend 3 set Al hp 14", "expect Al.hp == 12 and Cy.hp == 15 and Bo.hp == 19 and Al.toll == 5")

	// Cy is now asked too, and does not take Bo's answer. Al's answer is no longer on offer.
	waitsFor(t, play(t, table, "amend 3 grant block to Cy; set Al hp 5"), "Al deals 5. Does Cy block?")
	must(t, table.Save(filepath.Join(t.TempDir(), "c")))
	waitsFor(t, play(t, table, "choose no"), "Which road does Al take?")
	table = reopen(t, table)
	defer table.Close()
	play(t, table, "choose low", "expect Al.hp == 3 and Cy.hp == 15 and Bo.hp == 19 and Al.toll == 1")
	play(t, table, "amend 2 add Cy hp 30", "expect Cy.hp == 25 and Al.toll == 1", "undo 2", "expect Al.toll == 5")
}

func TestAnImportedScriptAnswersItsOwnQuestions(t *testing.T) {
	dir := t.TempDir()
	script := file(t, dir, "s.play", "dice 5\nAl hits Bo\nshow\nexpect Al.hp == 19\ndice 2\nchoose yes\nAl travels\nmaim Al\n")
	table := blocker(t)
	waitsFor(t, play(t, table, "import "+script), "Which road does Al take?")
	file(t, dir, "s.play", "add Late")
	play(t, table, "choose high", "expect Bo.hp == 17 and Al.toll == 5", "choose arm", "amend 1 add Al; add Bo hp 9; grant block to Bo", "expect Bo.hp == 6 and Al.toll == 15")
}

func TestAnOfferWithoutEndMeetsALimit(t *testing.T) {
	table := newTable(t, decisions, "add Al; grant stubborn to Al", "Al haggles")
	_ = refuse(t, table, "choose always", "limit")
	var err error
	for i := 0; i < 200 && err == nil; i++ {
		_, err = table.Do(t.Context(), "choose yes")
	}
	if !errors.Is(err, runtime.ErrFault) {
		t.Fatalf("got %v", err)
	}
	play(t, table, "choose no", "expect Al.toll > 50")
	_ = refuse(t, table, "repeat 1 times Al haggles", "limit")
}

func TestAPlayerAnswersTheirOwnWaitingQuestion(t *testing.T) {
	table := blocker(t, "group party Bo", "hide Al", "dice 5", "Al hits Bo")
	choice := table.Players().View().Choices[0]
	if !choice.Waits || choice.Who != "Bo" || strings.Contains(choice.Text, "Al") || table.Players().View().Waiting != "" {
		t.Errorf("the players see %+v", choice)
	}
	_, _, err := table.Players().Answer(t.Context(), "Bo", "no")
	must(t, err)
	play(t, table, "expect Bo.hp == 15")
}

// A table that is reopened after every line, and whose steps are amended to themselves, plays as one that is left alone.
func TestWaitingProperty(t *testing.T) {
	lines := []string{
		"Al hits Bo", "Bo hits Al; Al hits Bo", "Al travels", "maim Bo", "next turn", "next round", "end scene; start fight", "set all hp 20", "dice 2 3",
		"choose yes", "choose yes", "choose no", "choose always", "choose never", "choose high", "choose low", "choose arm", "undo", "redo", "note dusk",
	}
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0)) //nolint:gosec // for a repeatable test
		const setUp = "grant block to Al; grant mending to Bo; start fight"
		table, twin := blocker(t, setUp, "save "+filepath.Join(t.TempDir(), "c")), blocker(t, setUp)
		for range 60 {
			line := lines[random.IntN(len(lines))]
			if steps, _ := twin.Log(3); line == "undo" && len(steps) < 3 {
				continue
			}
			got, gotErr := table.Do(t.Context(), line)
			want, wantErr := twin.Do(t.Context(), line)
			table = reopen(t, table)
			if got.Text != want.Text || (gotErr == nil) != (wantErr == nil) || snapshot(t, table) != snapshot(t, twin) {
				t.Fatalf("seed %d, %s: got %q, %v; want %q, %v", seed, line, got.Text, gotErr, want.Text, wantErr)
			}
		}
		if table.Waiting() != "" {
			play(t, table, "undo")
		}
		before := snapshot(t, table)
		play(t, table, "amend 1 add Al; add Bo; grant block to Bo")
		if after := snapshot(t, table); after != before {
			t.Errorf("seed %d: amending nothing gave %s\nwant %s", seed, after, before)
		}
		must(t, table.Close())
	}
}
