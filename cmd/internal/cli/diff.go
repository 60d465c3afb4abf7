package cli

import (
	"cmp"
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
	changes, base := chaptersLeftOut(sideOf(a), sideOf(b)), a
	if changes != nil { // all that they hold goes without saying
		base, err = b.Base()
		if err != nil {
			return err
		}
	}
	changes = slices.Concat(changes, settingChanges(sideOf(base), sideOf(b)), ruleChanges(sideOf(base), sideOf(b)))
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

// A side is one of the two rulesets, with its blocks by address.
type side struct {
	*model.Ruleset
	at map[string]*model.About
}

func sideOf(rules *lang.Ruleset) side {
	s := side{rules.Model(), map[string]*model.About{}}
	for _, about := range s.Index {
		s.at[about.Address] = about
	}
	return s
}

// whose names where house rules set an attribute, or disable a block. With one file of them it goes without saying.
func (s side) whose(address, attribute string) string {
	var places []string
	for _, edit := range cmp.Or(s.at[address], &model.About{}).Edits() {
		if edit.Name == attribute {
			places = append(places, edit.At.String())
		}
	}
	for _, disabled := range s.Disabled {
		if disabled.Address == address {
			places = []string{disabled.At.String()}
		}
	}
	if places == nil || len(s.Layers) <= 2 {
		return ""
	}
	return "  (" + words.And(places) + ")"
}

// removal is the line for a block that this side lacks.
func (s side) removal(about *model.About) string {
	return "removed  " + about.Address + "  " + about.At.String() + s.whose(about.Address, "")
}

// chaptersLeftOut is for house rules over the game that they are compared with.
func chaptersLeftOut(a, b side) (lines []string) {
	for _, about := range a.Index {
		if about.Kind == "chapter" && b.at[about.Address] == nil && len(a.Layers) == 1 && a.Layers[0].Source == b.Layers[0].Source {
			lines = append(lines, b.removal(about))
		}
	}
	return lines
}

// settings words the options, and what the ruleset block says.
func settings(rules side) map[string]string {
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

func settingChanges(a, b side) (lines []string) {
	before, after := settings(a), settings(b)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if value, ok := after[name]; ok && value != before[name] {
			lines = append(lines, "changed  "+name+": "+before[name]+" → "+value+b.whose(name, "default"))
		}
	}
	return lines
}

// lacks reports whether a block is the outermost of those that only the other side has.
func (s side) lacks(about *model.About) bool {
	return s.at[about.Address] == nil && (about.Parent == nil || s.at[about.Parent.Address] != nil) && about.Kind != "test"
}

func ruleChanges(a, b side) (lines []string) {
	for _, about := range a.Index {
		if b.lacks(about) {
			lines = append(lines, b.removal(about))
		}
	}
	for _, about := range b.Index {
		if a.lacks(about) {
			lines = append(lines, "added    "+about.Address+"  "+about.At.String())
		} else if old := a.at[about.Address]; old != nil && about.Kind != "option" && about.Kind != "test" {
			if changed := attributeChanges(b, old, about); changed != nil {
				lines = append(append(lines, "changed  "+about.Address+"  "+about.Places()), changed...)
			}
		}
	}
	if !maps.EqualFunc(order(a, b), order(b, a), slices.Equal) {
		lines = append(lines, "changed  the order of some rules, thresholds or tactics")
	}
	return lines
}

// order lists, for each block, the rules in it that the other side has too.
func order(rules, other side) map[string][]string {
	sequences := map[string][]string{}
	for _, about := range rules.Index {
		if other.at[about.Address] != nil && slices.Contains([]string{"rule", "let", "threshold", "tactic"}, about.Kind) {
			owner := strings.TrimSuffix(about.Address, about.Name)
			sequences[owner] = append(sequences[owner], about.Name)
		}
	}
	return sequences
}

func attributeChanges(rules side, old, about *model.About) (lines []string) {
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
			lines = append(lines, "  + "+name+" = "+words.Clip(after[name], 300)+rules.whose(about.Address, name))
		}
	}
	return lines
}
