package engine_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// tangle has each way in which one value can rest on another.
const tangle = `
ruleset "tangle" {}
pool "hp" { default = 6 }
stat "a" { default = 2 }
stat "b" {
  min = -3
  max = 6
}
stat "capped" { max = self.a + 2 }
stat "derived" { value = self.b * 2 - self.curse.level }
stat "marks" { type = "list of side" }
stat "trail" { default = 0 }
stat "favourite" {
  type    = "side"
  default = "left"
}
stat "guard" { per = "side" }
table "side" {
  column "uses" { type = "stat" }
  rows = { left = { uses = "a" }, right = { uses = "hp" } }
}
formula "margin" {
  value = who.hp - extra
  param "who" { type = "character" }
  param "extra" { default = who.b }
}
formula "is_marked" {
  value = who.hp < 3 || who.plain
  param "who" { type = "character" }
}
condition "curse" {
  stacking  = "add"
  max_level = 4
  tags      = ["bad"]
  param "depth" { default = 1 }
  modify "a" { by = depth - level }
}
condition "frail" {
  tags = ["bad"]
  modify "max_hp" {
    when = self.b > 1
    to   = 3
  }
}
condition "boon" {
  param "helps" {
    type    = "stat"
    values  = ["b", "capped"]
    default = "b"
  }
  modify "helps" { by = 2 }
}
condition "plain" {}
item "ring" {
  modify "b" { by = self.plain ? 1 : -2 }
}
action "deepen" {
  phrases = ["deepen {who}"]
  do      = add(who.curse.depth, 1)
  param "who" { type = "character" }
}
`

type tangler struct{ *rand.Rand }

func (g tangler) of(options ...string) string { return options[g.IntN(len(options))] }

func (g tangler) small() string { return fmt.Sprint(g.IntN(9) - 2) }

func (g tangler) number() string {
	return g.of("self.hp", "self.hp", "self.max_hp", "self.a", "self.b", "self.capped", "self.derived", "self.curse.level", "self.curse.depth",
		"self[self.favourite.uses]", "self.guard[self.favourite]", "self.guard.right", "base(self.a)", "margin(self)", "len(self.marks)", "carried(self, 'ring')")
}

func (g tangler) test(depth int) string {
	if depth > 0 {
		return g.of("!(", "(") + g.test(depth-1) + g.of(" && ", " || ") + g.test(g.IntN(depth)) + ")"
	}
	comparison := g.of(" < ", " <= ", " == ", " != ", " >= ", " > ")
	return g.of(
		g.number()+comparison+g.small(), g.number()+comparison+g.small(), g.number()+comparison+g.number(),
		g.number()+" + "+g.number()+comparison+g.small(), g.number()+" + self.curse.depth"+comparison+g.small(),
		g.of("self.curse", "self.frail", "self.plain", "is_marked(self)", "equipped(self, 'ring')", "!self.boon", "any(tagged('bad'), self[#])", "has(self.marks, 'left')", "'{self}' == 'Ann'"),
	)
}

// rules gives the tangle some thresholds, each of which leaves its number on a trail that shows their order.
func (g tangler) rules(thresholds int) string {
	text := tangle
	for i := range thresholds {
		effect := "[]"
		if g.IntN(thresholds) < 3 {
			effect = g.of("add(self.hp, -1)", "set(self.b, 2)", "gain(self, 'plain')", "lose(self, 'curse', 1)", "gain(self, 'frail')")
		}
		text += fmt.Sprintf("threshold \"t%d\" {\n  when = %q\n  do = \"[set(self.trail, (self.trail * 31 + %[1]d) %% 1000003), %[3]s]\"\n}\n", i, g.test(g.IntN(3)), effect)
	}
	return text
}

func (g tangler) line() string {
	return g.of(
		"set all "+g.of("hp", "hp", "a", "b", "capped", "guard left", "guard right")+" "+g.small(), "set all hp "+g.small(),
		"set all max hp "+g.of("2", "5", "9"), "set all favourite "+g.of("left", "right"), "set all marks "+g.of("left", "right"),
		"inflict "+g.of("curse", "frail", "plain", "boon")+" on all"+g.of("", " for 1 round"), "inflict boon on all with helps capped",
		"clear "+g.of("curse", "frail", "plain", "boon")+" from all", "deepen all", "wait 1 round",
		g.of("give ring to all", "all equips ring", "all unequips ring", "rename Ana to Ann", "rename Ann to Ana"),
	)
}

// The other side is also recorded, and so runs the flowcharts that tell what they do.
func TestTrackingInputsChangesNothing(t *testing.T) {
	fired := 0
	for seed := range uint64(24) {
		g, path := tangler{rand.New(rand.NewPCG(seed, 0))}, filepath.Join(t.TempDir(), "tangle.hcl") //nolint:gosec // a repeatable test
		text := g.rules([]int{6, 20, 70}[seed%3])
		err := os.WriteFile(path, []byte(text), 0o600)
		if err != nil {
			t.Fatal(err)
		}
		rules, err := lang.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		tracking, thorough := engine.Compile(rules.Model()), engine.Compile(rules.Model())
		thorough.ExamineEverything()
		if !tracking.Tracks() {
			t.Fatal("these rules are not tracked, so there is nothing to compare")
		}
		ours, theirs, lines := state.New(), state.New(), []string{"add Ana"}
		for range 120 {
			line := lines[len(lines)-1]
			got, gotErr := execute(t, tracking, ours, line, engine.Setup{}).End()
			want, wantErr := execute(t, thorough, theirs, line, engine.Setup{Recorded: true}).End()
			same := fmt.Sprint(gotErr) == fmt.Sprint(wantErr)
			if same && gotErr == nil {
				same = spelt(tracking, got) == spelt(thorough, want) && slices.Equal(got.Character(1).Fired, want.Character(1).Fired)
				if ours.Character(1) != nil && !slices.Equal(got.Character(1).Fired, ours.Character(1).Fired) {
					fired++
				}
				ours, theirs = got, want
			}
			if !same {
				t.Fatalf("seed %d: got %s (%v), want %s (%v), after\n%s\nunder %s", seed, spelt(tracking, got), gotErr, spelt(thorough, want), wantErr, strings.Join(lines, "\n"), text)
			}
			lines = append(lines, g.line())
		}
	}
	if fired < 500 {
		t.Errorf("only %d commands moved a threshold, which shows too little", fired)
	}
}
