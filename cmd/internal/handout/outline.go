package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A block is one declaration in plain words.
type block struct {
	*model.About
	// usages and facts are always shown. rules say what it does, and give way to a doc that still holds.
	usages, facts, rules []string
	// lead says when a hook runs, or how an answer is chosen.
	lead  string
	parts []*block
	grid  *grid
	// options, formulas and actions name what its own wording refers to.
	options, formulas, actions []string
	hidden                     bool
}

// An outline is a ruleset in plain words.
type outline struct {
	speaker
	sections map[string][]*block
	blocks   map[string]*block // by address, parts included
}

func newOutline(rules *model.Ruleset, labels map[labelKey]string) *outline {
	o := &outline{speaker{Ruleset: rules, labels: labels}, map[string][]*block{}, map[string]*block{}}
	for _, action := range rules.Actions {
		if action.Phrases != nil {
			o.file(commands, o.action(action))
		} else {
			o.file(terms, o.action(action))
		}
	}
	for _, item := range rules.Items {
		o.file(items, o.item(item))
	}
	for _, condition := range rules.Conditions {
		o.file(conditions, o.condition(condition))
	}
	for _, threshold := range rules.Thresholds {
		if !isLaterRow(threshold.Row) {
			o.file(thresholds, o.threshold(threshold))
		}
	}
	for _, choice := range rules.Choices {
		o.file(questions, o.choice(choice))
	}
	for _, tactic := range rules.Tactics {
		o.file(tactics, o.body(&block{About: tactic.About}, "if ", tactic.Body))
	}
	o.file(clock, o.clock()...)
	for _, table := range rules.Tables {
		o.file(tables, o.finish(&block{About: table.About, facts: openness(table.Set), grid: o.grid(table.Set)}))
	}
	for _, option := range rules.Options {
		o.file(options, o.finish(&block{About: option.About, facts: []string{o.constant(option.Value, option.Type)}}))
	}
	for _, stat := range rules.Stats {
		if !stat.IsMaximum && !isLaterRow(stat.Row) {
			o.file(stats, o.stat(stat))
		}
	}
	for _, f := range rules.Formulas {
		o.file(terms, o.finish(&block{About: f.About, facts: o.defaults(f.Params), rules: []string{o.definition(f.Value)}}))
	}
	return o
}

func (o *outline) file(section string, blocks ...*block) {
	o.sections[section] = append(o.sections[section], blocks...)
}

// finish credits a block with what has been read for it, so it comes before any of the block's parts is worded.
func (o *outline) finish(b *block) *block {
	b.options, b.formulas, b.actions = o.options, o.formulas, o.actions
	o.options, o.formulas, o.actions = nil, nil, nil
	o.blocks[b.Address] = b
	return b
}

// definition words the value of a formula or a derived stat.
func (o *outline) definition(n *formula.Node) string {
	if !n.Type.Is(formula.Flag) {
		return o.phrase(n)
	}
	n = o.settle(n)
	o.begin(n)
	if n.Op.Fixed() {
		return either(n.Value.True(), "always true", "never true")
	}
	return "true when " + o.test(n, true)
}

// body finishes a block with its own do, and makes its named rules its parts. word brings in its test.
func (o *outline) body(b *block, word string, body model.Body) *block {
	own := slices.IndexFunc(body.Rules, func(r *model.Rule) bool { return r.About == b.About })
	if own == 0 {
		b.rules = append(b.rules, o.sentence(b.lead, word, body.When, body.Rules[0].Do))
	} else if b.lead != "" || body.When != nil {
		b.rules = append(b.rules, o.sentence(b.lead, word, body.When, nil))
	}
	b.rules = slices.DeleteFunc(b.rules, func(line string) bool { return line == "" })
	o.finish(b)
	for i, rule := range body.Rules {
		if i != own {
			b.parts = append(b.parts, o.rule(rule))
		} else if i > 0 { // after the lets that lead up to it
			about := &model.About{Kind: "rule", Name: "effect", Address: b.Address + ".do", Layer: b.Layer}
			b.parts = append(b.parts, o.finish(&block{About: about, rules: []string{o.sentence("", "", nil, rule.Do)}}))
		}
	}
	return b
}

const switchedOff = "this does not apply with the options as they are"

// sentence words a test and what follows from it. With no do it ends in a colon, for the parts that come after.
func (o *outline) sentence(lead, word string, when, do *formula.Node) string {
	when = o.settle(when)
	if isAlways(when, false) {
		return then(lead, switchedOff)
	}
	do = o.settle(do)
	o.begin(when, do)
	o.named = o.only != nil && o.only.Name == "self" && strings.Contains(lead, "the character")
	lead = clauses(", ", lead, o.provided(word, when))
	switch {
	case do != nil:
		return then(lead, o.effect(do))
	case lead == "":
		return ""
	}
	return lead + ":"
}

func (o *outline) provided(word string, when *formula.Node) string {
	if when == nil || isAlways(when, true) {
		return ""
	}
	return word + o.test(when, true)
}

func (o *outline) rule(r *model.Rule) *block {
	if r.Kind == "let" {
		value := o.settle(r.Do.Args[1])
		o.begin(value)
		return o.finish(&block{About: r.About, rules: []string{o.let(r.Name, value)}})
	}
	lead := clauses(", ", either(r.Once, "once for all targets", ""), o.repetition(r))
	return o.finish(&block{About: r.About, rules: []string{o.sentence(lead, "if ", r.When, r.Do)}})
}

func (o *outline) repetition(r *model.Rule) string {
	if r.Each == nil {
		return ""
	}
	each := o.settle(r.Each)
	o.begin(each)
	for n := range (&formula.Node{Args: []*formula.Node{r.When, r.Do}}).All() {
		if n.Op == formula.OpVar && n.Index == r.EachSlot {
			return "for each " + either(n.Name == "who", "character", o.spelt(n.Name)) + " among " + o.value(each)
		}
	}
	if each.Op == formula.OpRange && isNumber(each.Args[0], 1) {
		return "repeat as many times as " + o.operand(each.Args[1], additive)
	}
	return "once for each of " + o.value(each)
}

func usages(phrases []*command.Phrase) (all []string) {
	for _, phrase := range phrases {
		all = append(all, phrase.Usage())
	}
	return all
}

// defaults words the defaults that say more than "nothing". One below the minimum is only how a rule tells that
// no value was given.
func (o *outline) defaults(params []*model.Param) []string {
	var given []string
	for _, p := range params {
		if d := p.Default; d != nil && (d.Op != formula.OpConst || d.Value != formula.Value{} && d.Value.N >= p.Min) {
			given = append(given, "the "+o.spelt(p.Name)+either(isPlural(p.Name), " are ", " is ")+o.phrase(d))
		}
	}
	if given == nil {
		return nil
	}
	return []string{"unless given, " + series(given, " and ")}
}

func (o *outline) action(a *model.Action) *block {
	b := &block{About: a.About, usages: usages(a.Phrases), facts: o.defaults(a.Params)}
	o.body(b, "if ", a.Body)
	if a.Result != nil {
		about := &model.About{Kind: "rule", Name: "result", Address: a.Address + ".result()", Layer: a.Layer}
		b.parts = append(b.parts, o.finish(&block{About: about, rules: []string{"the result is " + o.phrase(a.Result)}}))
	}
	return b
}

func (o *outline) threshold(t *model.Threshold) *block {
	body := t.Body
	body.When = atAnyRow(body.When, t.Table)
	return o.body(&block{About: t.About, lead: o.forEach(t.Table), facts: howOften(t.Shared)}, "when ", body)
}

func (o *outline) choice(c *model.Choice) *block {
	b := &block{About: c.About}
	if c.Question != nil {
		b.rules = []string{o.phrase(c.Question)}
	}
	var defaults []string
	for _, a := range c.Defaults {
		defaults = append(defaults, "“"+a.Label+"”")
	}
	if defaults != nil {
		b.rules = append(b.rules, "with nobody to ask, the answer is "+strings.Join(defaults, ", or else "))
	}
	o.finish(b)
	for _, a := range c.Answers {
		answer := &block{About: a.About, lead: "on the answer “" + strings.Join(usages(a.Phrases), "” or “") + "”"}
		b.parts = append(b.parts, o.body(answer, "if ", a.Body))
	}
	return b
}
