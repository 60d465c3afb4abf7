package state_test

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

const opening = "add Al; add Gone; add Bo; remove Gone; group pair all; set Al friends Bo; give 2 shield to Al; inflict cut on Al with depth 3; start fight; charge Al"

// changes has a line for each part of a state.
var changes = []string{
	"set Al hp 3", "set Al friends Al", "inflict fear on Al", "inflict fear 2 on Al", "inflict fear on Al for 2 rounds", `inflict fear "x" on Al`,
	"inflict fear on Al until end of scene", "inflict fear on Al until end of Bo's next turn", "deepen Al", "take shield from Al", "Al equips shield",
	"rename Al to Alf", "remove Bo", "add Cy", "ungroup pair", "initiative Bo 4", "next turn", "next round", "Bo leaves", "end fight", "charge Bo", "choose pay",
}

func begin(t *testing.T) (*engine.Program, state.State) {
	t.Helper()
	rules, err := lang.Load("../../testdata/small.hcl")
	if err != nil {
		t.Fatal(err)
	}
	p := engine.Compile(rules.Model())
	return p, after(t, p, state.New(), opening)
}

func after(t *testing.T, p *engine.Program, from state.State, line string) state.State {
	t.Helper()
	steps, err := command.Parse(line)
	if err != nil {
		t.Fatal(err)
	}
	x := p.Begin(from, engine.Setup{})
	new(commands.Player).Play(x, commands.PlanOf(steps))
	s, err := x.End()
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return s
}

func TestStoredChangesLeadBothWays(t *testing.T) {
	p, start := begin(t)
	for _, line := range changes {
		end := after(t, p, start, line)
		forward, back := start.Encode(p.Rules, nil), end.Encode(p.Rules, nil)
		was, is := forward.Difference(end.Encode(p.Rules, &start))
		forward.Patch(is)
		back.Patch(was)
		if len(is) == 0 || !reflect.DeepEqual(forward, end.Encode(p.Rules, nil)) || !reflect.DeepEqual(back, start.Encode(p.Rules, nil)) {
			t.Errorf("%s: the change is %s, from %s", line, is, was)
		}
		decoded, arrivals, err := state.New().Decode(p.Rules, forward)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		decoded = p.Admit(decoded, arrivals)
		if got := decoded.Encode(p.Rules, nil); !reflect.DeepEqual(got, forward) {
			t.Errorf("%s: stored %s, read back %s", line, forward, got)
		}
	}
}

func TestAChangeToOneCharacterStoresOnlyThem(t *testing.T) {
	p, start := begin(t)
	end := after(t, p, start, "set Bo hp 3")
	_, change := start.Encode(p.Rules, nil).Difference(end.Encode(p.Rules, &start))
	if got := slices.Collect(maps.Keys(change)); !slices.Equal(got, []string{"character 3"}) {
		t.Errorf("got %q", got)
	}
}

func TestKeysAreEqualExactlyWhenStatesAre(t *testing.T) {
	p, root := begin(t)
	keys := state.NewKeys(root, p.Rules, state.Keep{Round: true, Timers: true, Scores: true})
	key := func(line string) string { return string(keys.Append(nil, new(after(t, p, root, line)))) }
	seen := map[string]string{string(keys.Append(nil, &root)): "nothing"}
	for _, line := range changes {
		if other, taken := seen[key(line)]; taken {
			t.Errorf("%s has the key of %s", line, other)
		}
		seen[key(line)] = line
	}
	if key("stab Al for 2; stab Bo for 3; stab Al for 4") != key("stab Bo for 3; stab Al for 6") {
		t.Error("two ways to one state have different keys")
	}
}

func TestPartsThatMakeNoStateAreDamage(t *testing.T) {
	p, start := begin(t)
	for name := range start.Encode(p.Rules, nil) {
		parts := start.Encode(p.Rules, nil)
		parts[name] = json.RawMessage(`"rubbish"`)
		_, _, err := state.New().Decode(p.Rules, parts)
		if !errors.Is(err, state.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTheLaterOfTwoEndingsWaitsForBoth(t *testing.T) {
	both := state.Ending{At: 6000, Scene: true}.Later(state.Ending{At: 9000})
	if !both.Equal(state.Ending{At: 9000, Scene: true}) || both.Over() || !(state.Ending{}).Over() {
		t.Errorf("got %+v", both)
	}
	if !both.Later(state.Ending{Never: true}).Never {
		t.Error("what lasted until cleared got an end")
	}
}
