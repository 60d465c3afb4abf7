package bench

import (
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/session"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

type hit struct {
	amount   int64
	kind     string
	critical bool
	margin   int64
}

// life is the work: it takes a character from full health through KO, every injury and death, and one hit more.
var life = []hit{
	{14, "piercing", false, 0}, {4, "physical", false, 0}, {11, "magical", false, 0}, {9, "physical", true, 2}, {3, "direct", false, 0},
	{15, "fire", false, 0}, {12, "crushing", false, 1}, {40, "physical", false, 0}, {14, "physical", false, 0}, {11, "piercing", false, 0},
	{13, "magical", false, 0}, {4, "direct", false, 0}, {10, "physical", false, 0}, {30, "physical", false, 0}, {30, "physical", false, 0},
}

// An outcome is what all sides must agree on after each hit.
type outcome struct {
	HP                                                  int64
	KO, Bleeding, Trauma, Scarred, Minor, Serious, Dead bool
	Questions                                           int64
}

// A side is one implementation of ffviii's damage action and thresholds.
type side interface {
	reset()
	strike(i int)
	outcome() outcome
}

func live(s side) {
	s.reset()
	for i := range life {
		s.strike(i)
	}
}

// houserule is the engine on the shipped rules, as sampled odds drive it: each hit is a command of its own, which leaves the
// state before it whole, and tells no events.
type houserule struct {
	tb         testing.TB
	execution  *engine.Execution
	start, now state.State
	damage     int
	args       [][]engine.Given
}

func newHouserule(tb testing.TB) *houserule {
	tb.Helper()
	rules, err := lang.Load("ffviii")
	if err != nil {
		tb.Fatal(err)
	}
	table := session.New(rules, 0, commands.Settings{})
	_, err = table.Do(tb.Context(), "add Ehlric hp 30 toughness 10 spirit 6")
	if err != nil {
		tb.Fatal(err)
	}
	at, schema := table.Position(), rules.Model().Schema
	h := &houserule{tb: tb, execution: at.Rules.Program.Begin(at.State, engine.Setup{}), start: at.State, damage: schema.Actions["damage"].Index}
	h.execution.Compile()
	for _, hit := range life {
		kind, _ := schema.Tables["damage_kind"].Find(hit.kind)
		h.args = append(h.args, []engine.Given{
			{Index: 0, Value: formula.Int(1)}, {Index: 1, Value: formula.Int(hit.amount)}, {Index: 2, Value: formula.Nth(kind)},
			{Index: 4, Value: formula.Bool(hit.critical)}, {Index: 5, Value: formula.Int(hit.margin)},
		})
	}
	return h
}

func (h *houserule) reset() {
	h.execution.Recycle()
	h.now = h.start
}

func (h *houserule) strike(i int) {
	x := h.execution
	x.Again(h.now, engine.Setup{})
	x.Act(h.damage, h.args[i], false)
	x.Settle()
	after, err := x.End()
	if err != nil {
		h.tb.Fatal(err)
	}
	h.now = after
}

func (h *houserule) outcome() outcome {
	program := h.execution.Program
	has := func(name string) bool {
		i, _ := program.Rules.Schema.Conditions.Find(name)
		return h.now.Character(1).Find(i) >= 0
	}
	index, _ := program.Rules.Schema.Stats.Find("hp")
	hp, err := program.Read(h.now).Stat(1, index)
	if err != nil {
		h.tb.Fatal(err)
	}
	return outcome{
		hp.N, has("ko"), has("bleeding"), has("trauma"), has("scarred"), has("minor_injury"), has("serious_injury"), has("dead"),
		int64(len(h.now.Questions)),
	}
}

// inOneCommand is the same engine with a whole life as one command, as in play out or a repeat: the character is copied
// at the first wound, and then changed in place.
type inOneCommand struct{ *houserule }

func newInOneCommand(tb testing.TB) *inOneCommand {
	tb.Helper()
	return &inOneCommand{newHouserule(tb)}
}

func (h *inOneCommand) reset() {
	h.execution.Recycle()
	h.execution.Again(h.start, engine.Setup{})
}

func (h *inOneCommand) strike(i int) { h.execution.Act(h.damage, h.args[i], false) }

func (h *inOneCommand) outcome() outcome {
	now, err := h.execution.End()
	if err != nil {
		h.tb.Fatal(err)
	}
	h.now = now
	return h.houserule.outcome()
}

func agree(tb testing.TB, sides ...side) {
	tb.Helper()
	for range 2 {
		for _, s := range sides {
			s.reset()
		}
		for i := range life {
			for _, s := range sides {
				s.strike(i)
				if s.outcome() != sides[0].outcome() {
					tb.Fatalf("hit %d: %T gives %+v, but %T gives %+v", i, s, s.outcome(), sides[0], sides[0].outcome())
				}
			}
		}
	}
	if want := (outcome{-36, true, false, true, true, true, true, true, 0}); sides[0].outcome() != want {
		tb.Fatalf("the life ends as %+v, want %+v", sides[0].outcome(), want)
	}
}

func TestAllSidesAgree(t *testing.T) {
	agree(t, newByHand(), newInOneCommand(t), newOnExprVM(t), newOnGrule(t), newHouserule(t))
}

func BenchmarkDamage(b *testing.B) {
	sides := []side{newByHand(), newInOneCommand(b), newOnExprVM(b), newOnGrule(b), newHouserule(b)}
	agree(b, sides...)
	var works []func()
	for i, lives := range []int{5000, 200, 20, 1, 200} {
		works = append(works, func() {
			for range lives {
				live(sides[i])
			}
		})
	}
	times := race(b, works...)
	hand, ours, vm, grule := times[0]/5000, times[1]/200, times[2]/20, times[3]
	b.ReportMetric(ours/float64(len(life)), "ns/hit")
	b.ReportMetric(ours/hand, "×hand-written")
	b.ReportMetric(vm/ours, "×faster-than-expr")
	b.ReportMetric(grule/ours, "×faster-than-grule")
	b.ReportMetric(testing.AllocsPerRun(100, func() { live(sides[1]) })/float64(len(life)), "allocs/hit")
	b.ReportMetric(times[4]/200/float64(len(life)), "ns/command")
	b.ReportMetric(times[4]/200/hand, "×hand-written/command")
	b.ReportMetric(testing.AllocsPerRun(100, func() { live(sides[4]) })/float64(len(life)), "allocs/command")
}
