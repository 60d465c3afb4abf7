package handout

import (
	"math"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// stat words a stat, or both halves of a pool.
func (o *outline) stat(stat *model.Stat) *block {
	b := &block{About: stat.About, hidden: stat.Hidden}
	var table *formula.Set
	if stat.Family != nil {
		table = stat.Family.Table
		b.About = o.declaration(stat.Address)
		b.facts = append(b.facts, "there is one "+o.forEach(table))
	}
	if stat.Shared {
		b.facts = append(b.facts, "shared by the whole table")
	}
	if stat.Sides != nil {
		b.facts = append(b.facts, "may be given as dice, whose sides go to "+stat.Sides.Label)
	}
	var limits []string
	note := func(lead string, n *formula.Node) {
		n = atAnyRow(n, table)
		if n != nil && (n.Op != formula.OpConst || !n.Type.Is(formula.Flag) || n.Value.True()) {
			limits = append(limits, lead+o.phrase(n))
		}
	}
	if stat.Maximum >= 0 {
		note("the maximum is ", o.Stats[stat.Maximum].Value)
		note("the default maximum is ", o.Stats[stat.Maximum].Default)
		note("starts at ", stat.Default)
	} else {
		note("the default is ", stat.Default)
	}
	note("never below ", stat.Min)
	note("never above ", stat.Max)
	if limits != nil {
		b.facts = append(b.facts, strings.Join(limits, "; "))
	}
	if stat.Value != nil {
		b.rules = []string{o.definition(atAnyRow(stat.Value, table))}
	} else if held := holding(stat); held != "" {
		b.rules = []string{held}
	}
	return o.finish(b)
}

func (o *outline) item(item *model.Item) *block {
	b := &block{About: item.About, facts: append(o.defaults(item.Params), o.facts(o.Schema.Items, item.Name)...)}
	if item.Targets > 1 && item.Targets < 10_000 { // that many is as good as no limit
		b.facts = append(b.facts, "up to "+words.Count(item.Targets, "target"))
	}
	o.body(b, "if ", item.Body)
	b.parts = append(b.parts, o.modifiers(item.Modifiers, "while equipped", nil)...)
	b.parts = append(b.parts, o.hooks(item.On)...)
	return b
}

var stackings = map[model.Stacking]string{
	model.AddUp: "levels add up", model.Highest: "only the highest level counts",
	model.Replace: "a new one replaces the old", model.Separate: "each one runs separately",
}

func (o *outline) condition(c *model.Condition) *block {
	b := &block{About: c.About, hidden: c.Hidden, facts: o.facts(o.Schema.Conditions, c.Name)}
	if c.Duration != nil {
		duration := o.settle(c.Duration.Value)
		o.begin(duration)
		b.rules = append(b.rules, "lasts "+o.lasting(duration))
	}
	if c.SkipsTurn {
		b.rules = append(b.rules, "the character’s turns are skipped")
	}
	if c.MaxLevel > 0 && c.MaxLevel < math.MaxInt64 {
		b.rules = append(b.rules, "goes up to level "+strconv.FormatInt(c.MaxLevel, 10))
	}
	stacking := stackings[c.Stacking]
	if c.Distinct != 0 && c.Stacking != model.Separate {
		detail := o.spelt(c.Params[c.Distinct-formula.OwnDetails].Name)
		b.rules = append(b.rules, "a character can have it once for each "+detail)
		stacking = either(stacking == "", "", "for the same "+detail+", "+stacking)
	}
	if stacking != "" {
		b.rules = append(b.rules, stacking)
	}
	for i, p := range c.Params {
		if v := c.Details[formula.OwnDetails+i]; v != (formula.Value{}) {
			b.rules = append(b.rules, "unless given, the "+o.spelt(p.Name)+either(isPlural(p.Name), " are ", " is ")+o.constant(v, p.Type))
		}
	}
	if c.Tags != nil {
		b.facts = append(b.facts, "counts as “"+strings.Join(c.Tags, "” and “")+"”")
	}
	o.finish(b)
	b.parts = append(b.parts, o.modifiers(c.Modifiers, "", c.Params)...)
	b.parts = append(b.parts, o.hooks(c.On)...)
	return b
}

// facts words the cells of an item or condition, but for those that were not given.
func (o *outline) facts(set *formula.Set, name string) []string {
	i, _ := set.Find(name)
	var given []string
	for c, column := range set.Columns {
		if v := set.Members[i].Cells[c]; v != (formula.Value{}) {
			given = append(given, words.Spaced(column.Name)+": "+o.constant(v, column.Type))
		}
	}
	if given == nil {
		return nil
	}
	return []string{strings.Join(given, "; ")}
}

// holding words what a stat holds, for one that nothing else describes.
func holding(stat *model.Stat) string {
	switch t := stat.Type; {
	case t.Is(formula.Flag):
		return "yes or no" + either(stat.Shared, "", ", for each character")
	case t.Is(formula.Dice):
		return "dice, which are rolled each time that they are needed"
	case t.Is(formula.Character):
		return "names a character"
	case t.List:
		return "a list, each entry of which is " + words.A(noun(t))
	case t.Is(formula.Name):
		return "names " + words.A(noun(t))
	}
	return ""
}
