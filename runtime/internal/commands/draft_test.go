package commands_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
	"github.com/houserule-dev/houserule/runtime/internal/position"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

func empty(t *testing.T) position.Position {
	t.Helper()
	rules, err := lang.Load("../../testdata/small.hcl")
	if err != nil {
		t.Fatal(err)
	}
	return position.Position{Rules: position.RulesOf(rules), State: state.New(), Dice: engine.NewGenerator(1, 0)}
}

func perform(t *testing.T, from position.Position, line string) (*commands.Outcome, error) {
	t.Helper()
	steps, err := command.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	return commands.NewDraft(t.Context(), commands.Settings{}).Perform(from, steps, journal.Entry{})
}

func TestADraftUsesUpNothing(t *testing.T) {
	from, replies := empty(t), map[string]bool{}
	for range 3 {
		o, err := perform(t, from, "add Al hp 900; stab Al for 9d20")
		if err != nil {
			t.Fatal(err)
		}
		replies[o.Text().String()] = true
	}
	if len(replies) != 1 {
		t.Errorf("one line from one position gave %v", replies)
	}
}

func TestForceCoversOnlyItsOwnRefusals(t *testing.T) {
	o, err := perform(t, empty(t), "add Al hp 0/5; force hit Al for 1")
	if err != nil || !o.Entry.Forced {
		t.Fatalf("forced %v, %v", o.Entry.Forced, err)
	}
	_, err = perform(t, o.Position, "hit Al for 1")
	if !errors.Is(err, engine.ErrRefused) {
		t.Errorf("the next line got %v", err)
	}
	o, err = perform(t, empty(t), "add Al; force hit Al for 1")
	if err != nil || o.Entry.Forced {
		t.Errorf("nothing was overruled, but forced is %v, %v", o.Entry.Forced, err)
	}
}

func TestWhatIsNoStepCannotShareALine(t *testing.T) {
	for _, word := range []string{"undo", "redo", "save x", "quit"} {
		_, err := perform(t, empty(t), "add Al; "+word)
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%s: got %v", word, err)
		}
	}
}

func TestARehearsalStopsBeforeTheFirstRoll(t *testing.T) {
	from := empty(t)
	start, plan, err := commands.NewDraft(t.Context(), commands.Settings{}).Rehearse(from, "add Al\nshow\nadd Bo hp 2d6\nadd Cy\n")
	if err != nil || len(start.State.Everyone()) != 1 {
		t.Fatalf("the start has %v, %v", start.State.Everyone(), err)
	}
	x := start.Rules.Program.Begin(start.State, engine.Setup{Dice: &start.Dice})
	new(commands.Player).Play(x, plan)
	end, err := x.End()
	if err != nil || len(end.Everyone()) != 3 {
		t.Errorf("the end has %v, %v", end.Everyone(), err)
	}
}
