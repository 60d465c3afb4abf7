package commands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }

func add(x *engine.Execution, bound *command.Binding) {
	rules := x.Program.Rules
	newcomer, err := binderOf(x).Newcomer(bound.Arg("name").Words, rules.Sheet, rules.TemplateNames)
	if err != nil {
		x.Abort(err)
		return
	}
	var template *model.Template
	if newcomer.Template.N != 0 {
		template = rules.Templates[newcomer.Template.Index()]
	}
	count := countOf(x, newcomer.Count, 1)
	if count > int64(engine.MaxCharacters-x.Roster.Len()) {
		x.Abort(engine.ErrTableFull)
	} else if count == 0 {
		x.Reject("that adds nobody; give a count of 1 or more")
	}
	names := []string{tidy(newcomer.Name)}
	x.Spend(bindCost)
	if newcomer.Count.Given {
		x.Spend(16 * x.Roster.Len())
	}
	if newcomer.Count.Given && x.OK() {
		names = sheet.Numbered(x.Roster, names[0], count)
	}
	first := len(x.Characters)
	addEach(x, names, template, newcomer.Properties)
	admit(x, bound, first)
	if template == nil && newcomer.Properties == nil {
		noteUnusedTemplate(x, newcomer.Name)
	}
}

// admit hides everyone who came with the id first or after it, or has them join the party, as their command says.
// That is part of its step, so that no undo shows them or leaves them out.
func admit(x *engine.Execution, bound *command.Binding, first int) {
	newcomers := addedSince(x, int64(first))
	for _, id := range newcomers {
		if strings.HasPrefix(bound.Phrase.Text, "secretly ") && x.OK() {
			x.Improvised.Show(id, event.NoSight)
		}
	}
	if strings.Contains(bound.Phrase.Text, "for the party ") && len(newcomers) > 0 && x.OK() {
		enlarge(x, view.Party, without(newcomers, x.Roster.Members(view.Party)))
	}
}

// noteUnusedTemplate tells whoever adds 2 orcs that these have only the defaults.
func noteUnusedTemplate(x *engine.Execution, name string) {
	rules := x.Program.Rules
	for _, singular := range []string{name, strings.TrimSuffix(name, "s"), strings.TrimSuffix(name, "es"), strings.Replace(name, "ves", "f", 1)} {
		i, found := rules.TemplateNames.Find(singular)
		if found {
			x.Tell(0, event.Noted{Text: "no template was used; for that, undo, and end the line with: as " + words.Spaced(rules.Templates[i].Name)})
			return
		}
	}
}

// addEach brings in some characters, rolling their stats for each.
func addEach(x *engine.Execution, names []string, template *model.Template, stats []command.Property) {
	typed := map[int]bool{}
	for _, stat := range stats {
		typed[stat.Index] = true
	}
	for i := 0; i < len(names) && x.OK(); i++ {
		var values []engine.Given
		for _, stat := range stats {
			bothHalves := !typed[x.Program.Rules.Stats[stat.Index].Maximum]
			for _, v := range statValues(x, stat.Index, stat.Arg, bothHalves) {
				values = append(values, forSheetOf(x, v, nil))
			}
		}
		x.Cast.Add(names[i], template, values)
	}
}

func removeDefeated(x *engine.Execution, _ *command.Binding) {
	if x.Program.Rules.Defeated == nil {
		x.Reject("these rules do not say who is defeated; remove WHO by name, or give the ruleset block defeated = TEST")
	}
	var defeated []int64
	spared := x.Roster.Members(view.Party)
	for _, id := range x.Everyone() {
		x.Spend(len(spared))
		if x.OK() && !slices.Contains(spared, id) && x.Turns.Defeated(id) {
			defeated = append(defeated, id)
		}
	}
	x.Cast.Remove(defeated)
}

func rename(x *engine.Execution, bound *command.Binding) {
	x.Cast.Rename(one(bound, "one"), tidy(bound.Arg("name").Words.Text()))
}

func reveal(x *engine.Execution, bound *command.Binding) {
	sight := event.UsualSight
	typed := bound.Arg("sight")
	if typed.Given {
		sight = event.Sight(bound.Phrase.Slots[0].Type.Set.NameOf(typed.Value))
	}
	for _, id := range named(x, bound) {
		x.Improvised.Show(id, sight)
	}
}

func group(x *engine.Execution, bound *command.Binding) {
	name := cmp.Or(tidy(bound.Arg("title").Value.Text()), view.Party)
	x.Cast.Group(name, named(x, bound))
	// Scripts may go on to use the name as it was typed, so it stays.
	meant := strings.TrimRight(name, ":=, ")
	if meant != name {
		x.Tell(0, event.Said{Text: fmt.Sprintf("this group's name is %q, marks and all; for one called %s, undo and type it without them", name, meant)})
	}
}

func ungroup(x *engine.Execution, bound *command.Binding) {
	name := bound.Arg("name").Words.Text()
	if x.Roster.Group(name) < 0 {
		var groups []string
		for _, g := range x.Roster.Groups {
			groups = append(groups, g.Name)
		}
		x.Abort(errors.New("there is no group named " + words.Quote(name) + words.Suggest(name, groups)))
	}
	x.Cast.Group(name, nil)
}

func set(x *engine.Execution, bound *command.Binding) {
	index, owners := bound.Arg("stat").Value.Index(), named(x, bound)
	shared := bound.Arg("shared_stat")
	if shared.Given {
		index, owners = shared.Value.Index(), []int64{formula.Shared}
	}
	stat := x.Program.Rules.Stats[index]
	arg, err := binderOf(x).Value(x.Program.Rules.Sheet.Slots[index], bound.Arg("value").Words)
	if err != nil {
		x.Abort(fmt.Errorf("%s takes %s: %w", words.Spoken(stat.Name), stat.Type, err))
		return
	}
	x.Spend(bindCost / 8)
	if stat.Type.Numeric() && stat.Value == nil {
		checkPlus(x, bound, owners, index)
	}
	values := statValues(x, index, arg, false)
	for _, id := range owners {
		for _, v := range values {
			x.Stats.Set(id, v.Index, forSheetOf(x, v, []int64{id}).Value)
		}
	}
}

// checkPlus refuses set Ana xp +100 where setting and adding differ, and offers both.
func checkPlus(x *engine.Execution, bound *command.Binding, owners []int64, index int) {
	typed := bound.Arg("value").Words.String()
	amount, isSigned := strings.CutPrefix(typed, "+")
	now := func(id int64) formula.Value { return x.Character(id).Base[index] }
	if !isSigned || !slices.ContainsFunc(owners, func(id int64) bool { return now(id).N != 0 }) {
		return
	}
	stat, amount := x.Program.Rules.Stats[index], strings.TrimSpace(amount)
	var sets, adds []string
	for _, id := range owners {
		opening := "set " + words.Spoken(stat.Name) + " "
		if id != formula.Shared {
			opening = "set " + roster.Spelt(x.Name(id)) + " " + words.Spoken(stat.Name) + " "
		}
		sets = append(sets, opening+amount)
		adds = append(adds, opening+sumOf(x, now(id), amount, stat.Type))
	}
	both := []string{strings.Join(adds, "; "), strings.Join(sets, "; ")}
	if stat.Maximum < 0 && len(amount) == 1 { // a small figure with a sign is mostly a modifier, as a sheet prints it
		slices.Reverse(both)
	}
	x.Abort(plusError(bound.Sentence.String(), amount, both))
}

func plusError(typed, amount string, both []string) error {
	return &command.ChoiceError{Reason: fmt.Sprintf("+%s could set the value or add to it; leave out the + and give the new value", amount), Typed: typed, Instead: both}
}

// sumOf spells a value with an amount added, which may be dice.
func sumOf(x *engine.Execution, value formula.Value, amount string, t formula.Type) string {
	more, isNumber := formula.Decimal(amount)
	sum, err := formula.Plus(value, more)
	if isNumber && err == nil {
		return x.Show(sum, t)
	}
	return x.Show(value, t) + "+" + amount
}

// tally raises or lowers a stat that the GM keeps. Dice are rolled once for everyone named.
func tally(x *engine.Execution, bound *command.Binding) {
	index, amount := bound.Arg("kept_stat").Value.Index(), countOf(x, bound.Arg("n"), 0)
	for _, id := range named(x, bound) {
		if has := x.Stats.Get(id, index).N; bound.Phrase.Verb == command.Spend && has < amount {
			x.Refuse(fmt.Sprintf("%s has only %d %s", x.Name(id), has, x.Program.Rules.Stats[index].Label))
		}
		if bound.Phrase.Verb == command.Gain {
			x.Stats.Add(id, index, amount)
		} else {
			x.Stats.Add(id, index, -amount)
		}
	}
}

// forSheetOf readies a typed value for the sheet of some character, or with no owner for a newcomer's.
func forSheetOf(x *engine.Execution, v engine.Given, owner []int64) engine.Given {
	stat := x.Program.Rules.Stats[v.Index]
	if stat.Shared != slices.Contains(owner, formula.Shared) {
		x.Abort(fmt.Errorf("%s belongs to the table and to no character; type set %[1]s VALUE", words.Spoken(stat.Name)))
	}
	v.Value = rowOwners{first: owner}.find(x, v.Value, stat.Type)
	return v
}

// statValues rolls what was typed for a stat. For a pool, the maximum comes first if there is one to set: a pair
// has one, and with bothHalves so has a single number.
func statValues(x *engine.Execution, index int, arg command.Arg, bothHalves bool) []engine.Given {
	stat := x.Program.Rules.Stats[index]
	switch {
	case stat.Value != nil:
		x.Abort(fmt.Errorf("%s is worked out from other values, so it cannot be set; set those instead", words.Spoken(stat.Name)))
	case stat.Sides != nil && arg.Amounts[len(arg.Amounts)-1].Dice() > 0:
		return countAndSides(x, index, arg)
	case stat.IsMaximum:
		return []engine.Given{rollMaximum(x, index, arg, 0)}
	case stat.Maximum < 0:
	case len(arg.Amounts) > 1:
		return pairValues(x, index, arg)
	case bothHalves && x.Program.Rules.Stats[stat.Maximum].Value == nil:
		maximum := rollMaximum(x, stat.Maximum, arg, 0)
		checkMaximum(x, stat, maximum.Value.N)
		return []engine.Given{maximum, {Index: index, Value: maximum.Value}}
	}
	return []engine.Given{{Index: index, Value: valueOf(x, arg, stat.Type)}}
}

// countAndSides takes dice apart in place of rolling them. In a pool, their count is the maximum too.
func countAndSides(x *engine.Execution, index int, arg command.Arg) []engine.Given {
	stat, last := x.Program.Rules.Stats[index], len(arg.Amounts)-1
	count, sides, ok := arg.Amounts[last].Plain()
	if !ok {
		x.Abort(fmt.Errorf("%s takes a number, or plain dice of one size such as 3d10, but this is %s", words.Spoken(stat.Name), arg.Amounts[last]))
		return nil
	}
	arg.Amounts = append(slices.Clone(arg.Amounts[:last]), dice.Number(count))
	return append(statValues(x, index, arg, true), engine.Given{Index: slices.Index(x.Program.Rules.Stats, stat.Sides), Value: formula.Int(sides)})
}

func rollMaximum(x *engine.Execution, index int, arg command.Arg, half int) engine.Given {
	n := rollAtLeast(x, arg.Amounts[half], x.Program.LeastRolled(index), x.Program.Rules.Stats[index].Label)
	return engine.Given{Index: index, Value: formula.Int(n)}
}

func checkMaximum(x *engine.Execution, pool *model.Stat, maximum int64) {
	if maximum < 0 {
		x.Abort(fmt.Errorf("the maximum of %s cannot be negative; write current/maximum, as in %[1]s -5/10", words.Spoken(pool.Name)))
	}
}

// pairValues rolls current/maximum.
func pairValues(x *engine.Execution, index int, arg command.Arg) []engine.Given {
	pool := x.Program.Rules.Stats[index]
	if x.Program.Rules.Stats[pool.Maximum].Value != nil {
		x.Abort(fmt.Errorf("max %s is worked out from other values; give only the current %[1]s", words.Spoken(pool.Name)))
	}
	current := x.Dice.Roll(arg.Amounts[0])
	maximum := rollMaximum(x, pool.Maximum, arg, 1)
	checkMaximum(x, pool, maximum.Value.N)
	if current > maximum.Value.N && arg.Amounts[0].Dice()+arg.Amounts[1].Dice() == 0 {
		x.Abort(fmt.Errorf("%s %d/%d is over its maximum; write current/maximum", words.Spoken(pool.Name), current, maximum.Value.N))
	}
	return []engine.Given{maximum, {Index: index, Value: formula.Int(min(current, maximum.Value.N))}}
}
