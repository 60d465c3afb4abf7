package cli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

type diffCommand struct {
	A string `arg:"" name:"A" help:"A built-in game or a rule file."`
	B string `arg:"" name:"B" help:"Another, usually house rules over A."`
}

func (diffCommand) Help() string {
	return `Lists the options and rules that differ, and which of A's tests come out differently under B.

Example:

    houserule diff ffviii friday.hcl`
}

func (d diffCommand) Run(c console) error {
	a, err := lang.Loader{Tests: true}.Load(d.A)
	if err != nil {
		return err
	}
	b, err := lang.Loader{Tests: true}.Load(d.B)
	if err != nil {
		return err
	}
	c.printNotes(a)
	c.printNotes(b)
	changes := slices.Concat(settingChanges(a.Model(), b.Model()), ruleChanges(a.Model(), b.Model()))
	if changes == nil {
		changes = []string{"the rules and options are the same"}
	}
	c.out.Println(strings.Join(changes, "\n") + "\n")
	differing := 0
	for _, test := range a.Model().Tests {
		before, after := ruletest.Run(context.Background(), a, test), ruletest.Run(context.Background(), b, test)
		switch {
		case before.OK == after.OK:
			continue
		case before.OK:
			c.out.Printf("now fails: %s\n  %s: %s\n  %s", test.Name, after.Failure.At, after.Failure.Command, after.Failure.Message)
		default:
			c.out.Printf("now passes: %s", test.Name)
		}
		differing++
	}
	c.out.Printf("%d of %s of %s came out differently under %s", differing, words.Count(len(a.Model().Tests), "test"), a.Name(), b.Name())
	return nil
}

func settings(rules *model.Ruleset) map[string]string {
	values := map[string]string{"ruleset.round": rules.Schema.ShowClock(rules.Schema.Round()), "ruleset.initiative": "none"}
	if rules.Initiative != nil {
		values["ruleset.initiative"] = rules.Initiative.Text
	}
	for _, option := range rules.Options {
		values[option.Address] = rules.Schema.Show(option.Value, option.Type, nil)
	}
	return values
}

func settingChanges(a, b *model.Ruleset) (lines []string) {
	before, after := settings(a), settings(b)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if value, ok := after[name]; ok && value != before[name] {
			lines = append(lines, "changed  "+name+": "+before[name]+" → "+value)
		}
	}
	return lines
}

func byAddress(rules *model.Ruleset) map[string]*model.About {
	index := map[string]*model.About{}
	for _, about := range rules.Index {
		index[about.Address] = about
	}
	return index
}

func ruleChanges(a, b *model.Ruleset) (lines []string) {
	inA, inB := byAddress(a), byAddress(b)
	// Of a block that only one side has, the blocks inside it go without saying.
	alone := func(about *model.About, other map[string]*model.About) bool {
		return other[about.Address] == nil && (about.Parent == nil || other[about.Parent.Address] != nil) && about.Kind != "test"
	}
	for _, about := range a.Index {
		if alone(about, inB) {
			lines = append(lines, "removed  "+about.Address+"  "+about.At.String())
		}
	}
	for _, about := range b.Index {
		if alone(about, inA) {
			lines = append(lines, "added    "+about.Address+"  "+about.At.String())
		} else if old := inA[about.Address]; old != nil && about.Kind != "option" && about.Kind != "test" {
			if changed := attributeChanges(old.Source.Attributes(), about.Source.Attributes()); changed != nil {
				lines = append(append(lines, "changed  "+about.Address+"  "+about.At.String()), changed...)
			}
		}
	}
	if !maps.EqualFunc(order(a, inB), order(b, inA), slices.Equal) {
		lines = append(lines, "changed  the order of some rules or thresholds")
	}
	return lines
}

// order lists, for each block, the rules in it that the other side has too.
func order(rules *model.Ruleset, other map[string]*model.About) map[string][]string {
	sequences := map[string][]string{}
	for _, about := range rules.Index {
		if owner := strings.TrimSuffix(about.Address, about.Name); other[about.Address] != nil && slices.Contains([]string{"rule", "let", "threshold"}, about.Kind) {
			sequences[owner] = append(sequences[owner], about.Name)
		}
	}
	return sequences
}

func attributeChanges(before, after map[string]string) (lines []string) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if before[name] == after[name] {
			continue
		}
		if before[name] != "" {
			lines = append(lines, "  - "+name+" = "+words.Clip(before[name], 300))
		}
		if after[name] != "" {
			lines = append(lines, "  + "+name+" = "+words.Clip(after[name], 300))
		}
	}
	return lines
}
