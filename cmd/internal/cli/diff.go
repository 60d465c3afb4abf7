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
	A string  `arg:"" name:"A" help:"A built-in game or a rule file."`
	B sources `arg:"" sep:"none" name:"B" help:"Another, usually house rules over A, or several house rules to combine."`
}

func (diffCommand) Help() string {
	return `Lists the options and rules that differ, and which of A's tests come out differently under B.

Examples:

    houserule diff ffviii friday.hcl
    houserule diff ffviii armour.hcl katana.hcl`
}

func (d diffCommand) Run(c console) error {
	a, err := lang.Loader{Tests: true}.Load(d.A)
	if err != nil {
		return err
	}
	b, err := d.B.loadBy(lang.Loader{Tests: true})
	if err != nil {
		return err
	}
	c.printNotes(a)
	c.printNotes(b)
	changes, err := changesBetween(a, b)
	if err != nil {
		return err
	}
	if changes == nil {
		changes = []string{"the rules and options are the same"}
	}
	c.out.Println(strings.Join(changes, "\n") + "\n")
	differing := 0
	for _, test := range a.Model().Tests {
		before, after := ruletest.RunOwn(context.Background(), a, test), ruletest.Run(context.Background(), b, test)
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

// changesBetween gives a chapter that house rules leave out of their game as one line.
func changesBetween(a, b *lang.Ruleset) (lines []string, err error) {
	layers, inB := a.Model().Layers, byAddress(b.Model())
	for _, about := range a.Model().Index {
		if about.Kind == "chapter" && inB[about.Address] == nil && len(layers) == 1 && layers[0].Source == b.Model().Layers[0].Source {
			lines = append(lines, "removed  "+about.Address+"  "+about.At.String()+remover(b.Model(), about))
		}
	}
	if lines != nil {
		a, err = b.Base()
	}
	if err != nil {
		return nil, err
	}
	return slices.Concat(lines, settingChanges(a.Model(), b.Model()), ruleChanges(a.Model(), b.Model())), nil
}

// isLayered reports whether there is more than one file of house rules, so that a change must say whose it is.
func isLayered(rules *model.Ruleset) bool { return len(rules.Layers) > 2 }

// whose names where house rules set an attribute.
func whose(rules *model.Ruleset, about *model.About, attribute string) string {
	if about == nil || !isLayered(rules) {
		return ""
	}
	var places []string
	for _, edit := range about.Edits() {
		if edit.Name == attribute {
			places = append(places, edit.At.String())
		}
	}
	if places == nil {
		return ""
	}
	return "  (" + words.And(places) + ")"
}

func settings(rules *model.Ruleset) map[string]string {
	values := map[string]string{"ruleset.round": rules.Schema.ShowClock(rules.Schema.Round())}
	formulas := map[string]*model.Formula{"initiative": rules.Initiative, "defeated": rules.Defeated, "killed": rules.Killed, "immune": rules.Immune}
	for name, setting := range formulas {
		values["ruleset."+name] = "none"
		if setting != nil {
			values["ruleset."+name] = setting.Text
		}
	}
	for name, action := range map[string]*model.Action{"harms": rules.Harms, "heals": rules.Heals, "rests": rules.Rests} {
		values["ruleset."+name] = "none"
		if action != nil {
			values["ruleset."+name] = action.Name
		}
	}
	values["ruleset.health"] = "none"
	if rules.Health >= 0 {
		values["ruleset.health"] = rules.Stats[rules.Health].Name
	}
	for _, option := range rules.Options {
		values[option.Address] = rules.Schema.Show(option.Value, option.Type, nil)
	}
	return values
}

func settingChanges(a, b *model.Ruleset) (lines []string) {
	before, after, inB := settings(a), settings(b), byAddress(b)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if value, ok := after[name]; ok && value != before[name] {
			lines = append(lines, "changed  "+name+": "+before[name]+" → "+value+whose(b, inB[name], "default"))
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
			lines = append(lines, "removed  "+about.Address+"  "+about.At.String()+remover(b, about))
		}
	}
	for _, about := range b.Index {
		if alone(about, inA) {
			lines = append(lines, "added    "+about.Address+"  "+about.At.String())
		} else if old := inA[about.Address]; old != nil && about.Kind != "option" && about.Kind != "test" {
			if changed := attributeChanges(b, old, about); changed != nil {
				lines = append(append(lines, "changed  "+about.Address+"  "+about.Places()), changed...)
			}
		}
	}
	if !maps.EqualFunc(order(a, inB), order(b, inA), slices.Equal) {
		lines = append(lines, "changed  the order of some rules, thresholds or tactics")
	}
	return lines
}

// order lists, for each block, the rules in it that the other side has too.
func order(rules *model.Ruleset, other map[string]*model.About) map[string][]string {
	sequences := map[string][]string{}
	for _, about := range rules.Index {
		if other[about.Address] != nil && slices.Contains([]string{"rule", "let", "threshold", "tactic"}, about.Kind) {
			owner := strings.TrimSuffix(about.Address, about.Name)
			sequences[owner] = append(sequences[owner], about.Name)
		}
	}
	return sequences
}

// remover names where house rules disable a block.
func remover(rules *model.Ruleset, about *model.About) string {
	i := slices.IndexFunc(rules.Disabled, func(disabled *model.About) bool { return disabled.Address == about.Address })
	if i < 0 || !isLayered(rules) {
		return ""
	}
	return "  (" + rules.Disabled[i].At.String() + ")"
}

func attributeChanges(rules *model.Ruleset, old, about *model.About) (lines []string) {
	before, after := old.Source.Attributes(), about.Source.Attributes()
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
			lines = append(lines, "  + "+name+" = "+words.Clip(after[name], 300)+whose(rules, about, name))
		}
	}
	return lines
}
