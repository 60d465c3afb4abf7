package runtime_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// An impatient context cancels a long command by how often it is asked, and so at the same point on any machine.
type impatient struct {
	context.Context //nolint:containedctx // it is one
	asked           atomic.Int32
}

func (c *impatient) Err() error {
	if c.asked.Add(1) > 200 {
		return context.Canceled
	}
	return nil
}

// try plays a line that may be anything. It must not panic, print a control character, or half happen.
func try(t *testing.T, table *runtime.Table, line string) {
	t.Helper()
	ctx := &impatient{Context: t.Context()}
	before := play(t, table, "show").Text
	reply, err := table.Do(ctx, line)
	if err != nil {
		reply.Text = err.Error() + strings.Join(runtime.Suggestions(err), "")
		if play(t, table, "show").Text != before {
			t.Errorf("%q failed, and changed the table", line)
		}
	}
	if reply.Text != words.Printable(reply.Text) {
		t.Errorf("%q printed %q", line, reply.Text)
	}
}

func FuzzCommands(f *testing.F) {
	for _, line := range append(lines, "odds of A.hp after repeat 2 times hurt A 1d6; quiz A 2", `eval filter(everyone, .life > 1)[0].colours`, "what if force A siphons B 1",
		`add 2 "X y" colours red, blue friend A motto hi life 1/2`, "inflict wound \"x\" on B 1-2 for 1.5 hours with depth 2", "choose pay 1 for A", "help colour",
		"initiative A 3, B * 1d6", "use bomb on A, B 1 with power 2", "expect refused hurt A 1", "repeat mark A 1 until A.order > 5", "log 2", "dice 1, 2") {
		f.Add(strings.NewReplacer("WHO", "A", "N", "2").Replace(line))
	}
	games := []*lang.Ruleset{load(f, "testdata/language.hcl"), load(f, "ffviii")}
	f.Fuzz(func(t *testing.T, script string) {
		for _, rules := range games {
			table := runtime.New(rules, runtime.Options{})
			play(t, table, "add A", "add 2 B")
			for line := range strings.SplitSeq(words.Clip(script, 2000), "\n") {
				table.Complete(line)
				try(t, table, line)
			}
		}
	})
}

// Whatever loads is also played, so that the checker is held to its promise to the engine.
func FuzzRules(f *testing.F) {
	for _, pattern := range []string{"testdata/*.hcl", "../lang/testdata/diagnostics/[cnstw]*.hcl", "../rulesets/nova.hcl", "../rulesets/fate.hcl"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			data, _ := os.ReadFile(path)
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = lang.Format("a.hcl", data)
		rules, err := lang.Loader{Files: map[string][]byte{"a.hcl": data}, Lint: true}.Load("a.hcl")
		if err != nil {
			return
		}
		table := runtime.New(rules, runtime.Options{Invariants: true})
		for _, line := range []string{"add A", "apply 3 to A", "go A zero", "start fight", "wait 1 hour", "show A", "help", "why"} {
			try(t, table, line)
		}
		for _, test := range rules.Model().Tests {
			table := runtime.New(rules, runtime.Options{})
			for line := range strings.SplitSeq(test.Script, "\n") {
				try(t, table, line)
			}
		}
	})
}

func FuzzRoster(f *testing.F) {
	for _, text := range []string{roster, inUTF16(roster), "Title\nname;count;as;group;initiative;conditions;guardians;slow;potion\nA;2;soldier;g;1d6;ko;A 1;x;3\n"} {
		f.Add(text)
	}
	rules, dir := load(f, "ffviii"), f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		table := runtime.New(rules, runtime.Options{Folder: dir})
		before := play(t, table, "add Witness", "show Witness").Text
		file(t, dir, "r.csv", text)
		try(t, table, "import r.csv")
		if play(t, table, `show "Witness"`).Text != before {
			t.Errorf("a roster changed someone who was already there")
		}
	})
}

// The cell stands under each kind of heading in turn, in CSV and in a workbook.
func FuzzCells(f *testing.F) {
	headings := []string{"Hit Points", "STR", "Saving Throws", "Damage Resistances", "Conditions", "Initiative", "Attacks", "Speed"}
	for i, cell := range []string{"45 (6d10+12)", "18 (+4)", "Dex +5, Con -1", "cold; slashing from nonmagical attacks", "prone, exhaustion 1", "12.5", "N/A", "40 ft."} {
		f.Add(uint8(i), cell)
	}
	rules, dir := load(f, "srd5e"), f.TempDir()
	f.Fuzz(func(t *testing.T, column uint8, cell string) {
		text := "Name," + headings[int(column)%len(headings)] + "\nA,\"" + strings.ReplaceAll(words.Clip(cell, 500), `"`, `""`) + "\"\n"
		for _, path := range []string{file(t, dir, "r.csv", text), workbook(t, text)} {
			try(t, runtime.New(rules, runtime.Options{}), "import "+path)
		}
	})
}
