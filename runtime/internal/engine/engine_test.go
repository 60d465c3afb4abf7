package engine_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const (
	opening = "add Ana hp 30 toughness 4; add 2 Guard as soldier; add Ifrit gf hp 90; Ana junctions Ifrit; group foes Guard *; give 2 potion to Ana; " +
		"inflict slow on Ana for 3 rounds; poison Ana with strong over 9 rounds; initiative all 1d20; start fight; apply 90 to Guard 1; apply 11 direct to Guard 1"
	// upheaval changes every part of a state.
	upheaval = "choose strength; Ana attacks Guard 2 with gunblade av 9; Ana uses potion; inflict slow on all for 9 rounds; wait 2 rounds; rename Ana to Ann; " +
		"initiative Ann 30; next round; Ann leaves; remove Ifrit; add Bo; group foes Bo; end fight"
)

func compile(t *testing.T) *engine.Program {
	t.Helper()
	rules, err := lang.Load("ffviii")
	if err != nil {
		t.Fatal(err)
	}
	return engine.Compile(rules.Model())
}

// execute plays a line, always with the same dice.
func execute(t *testing.T, p *engine.Program, from state.State, line string, setup engine.Setup) *engine.Execution {
	t.Helper()
	steps, err := command.Parse(line)
	if err != nil {
		t.Error(err)
	}
	setup.Dice = new(engine.NewGenerator(1, 0))
	x := p.Begin(from, setup)
	new(commands.Player).Play(x, commands.PlanOf(steps))
	return x
}

func after(t *testing.T, p *engine.Program, from state.State, line string, setup engine.Setup) state.State {
	t.Helper()
	s, err := execute(t, p, from, line, setup).End()
	if err != nil {
		t.Error(err)
	}
	return s
}

func opened(t *testing.T, p *engine.Program) state.State {
	t.Helper()
	return after(t, p, state.New(), opening, engine.Setup{})
}

func spelt(p *engine.Program, s state.State) string {
	return string(state.Marshal(s.Encode(p.Rules, nil)))
}

func TestAnExecutionLeavesItsStartAsItWas(t *testing.T) {
	p := compile(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		line  string
		setup engine.Setup
		want  error
	}{
		"done":        {upheaval, engine.Setup{Recorded: true}, nil},
		"refused":     {upheaval + "; apply 99 to Bo; apply 99 to Bo; heal Bo 1", engine.Setup{}, engine.ErrRefused},
		"over budget": {upheaval + "; repeat 99999 times give potion to Bo", engine.Setup{Steps: 200_000}, engine.ErrBudget},
		"cancelled":   {upheaval, engine.Setup{Context: cancelled}, engine.ErrCancelled},
	} {
		start := opened(t, p)
		_, err := execute(t, p, start, c.line, c.setup).End()
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if !reflect.DeepEqual(start, opened(t, p)) {
			t.Errorf("%s: the start was changed", name)
		}
	}
}

func TestRecordingChangesNoResult(t *testing.T) {
	p := compile(t)
	quiet, recorded := after(t, p, opened(t, p), upheaval, engine.Setup{}), after(t, p, opened(t, p), upheaval, engine.Setup{Recorded: true})
	if spelt(p, quiet) != spelt(p, recorded) {
		t.Errorf("quiet: %s\nrecorded: %s", spelt(p, quiet), spelt(p, recorded))
	}
}

func readEverything(r *engine.Reader) {
	for _, id := range r.State().Everyone() {
		for index := range r.Program().Rules.Stats {
			r.Trait(id, index)
			r.Influences(id, index)
		}
		for _, held := range r.State().Character(id).Held {
			r.Held(held)
		}
	}
	r.Backlog(5)
}

func TestAReaderChangesNothing(t *testing.T) {
	p := compile(t)
	r := p.Read(opened(t, p))
	readEverything(r)
	if !reflect.DeepEqual(*r.State(), opened(t, p)) {
		t.Error("reading changed the state")
	}
}

// This one is for the race detector above all.
func TestGoroutinesShareAProgramAndAState(t *testing.T) {
	p := compile(t)
	start, records := opened(t, p), make([]event.Record, 8)
	var all sync.WaitGroup
	for i := range records {
		all.Go(func() {
			readEverything(p.Read(start))
			records[i] = execute(t, p, start, upheaval, engine.Setup{Recorded: true}).Record()
		})
	}
	all.Wait()
	for _, record := range records {
		if record.Net == nil || !reflect.DeepEqual(record, records[0]) {
			t.Fatal("the same command did different things, or nothing")
		}
	}
}

// A screen that applies the events one by one must end up with the table as it is.
func TestStatEventsLeadFromTheStartToTheEnd(t *testing.T) {
	p := compile(t)
	start := opened(t, p)
	x := execute(t, p, start, "apply 40 to Ana; use phoenix down on Ana; infect Ana in strength by 2 for 2 rounds; wait 3 rounds", engine.Setup{Recorded: true})
	record, before, now := x.Record(), p.Read(start), x.Read()
	if record.Partial || !event.Has[event.Stat](record.Events) {
		t.Fatalf("got %+v", record)
	}
	for _, id := range start.Everyone() {
		for index, stat := range p.Rules.Stats {
			value := before.Trait(id, index).Value
			for _, e := range record.Events {
				if change, ok := e.What.(event.Stat); ok && e.Who.ID == id && change.Name == stat.Name && !change.Base {
					if change.From != value {
						t.Errorf("%s's %s was %v, but changes from %v", e.Who.Name, stat.Name, value, change.From)
					}
					value = change.To
				}
			}
			if want := now.Trait(id, index).Value; value != want {
				t.Errorf("%s's %s: the events lead to %v, want %v", start.Name(id), stat.Name, value, want)
			}
		}
	}
}

// A flowchart's box has room only for small numbers, and must take any other the long way.
func TestComparisonsHoldAtTheLimitsOfABox(t *testing.T) {
	p := compile(t)
	edges := []int{-32769, -32768, -32767, 0, 32767, 32768, 65536}
	for _, a := range edges {
		for _, b := range edges {
			for op, want := range map[string]bool{"==": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b} {
				line := fmt.Sprintf("expect (let a = %d; a %s %d ? 1 : 2) == %d", a, op, b, map[bool]int{true: 1, false: 2}[want])
				if _, err := execute(t, p, state.New(), line, engine.Setup{}).End(); err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
	}
}
