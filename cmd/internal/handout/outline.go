package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A block is one declaration in plain words.
type block struct {
	*model.About
	// usages and facts are always shown. rules say what it does, and give way to a doc that still holds.
	usages, facts, rules []string
	// lead stands before the doc of a part whose doc would not say when it applies.
	lead              string
	parts             []*block
	grid              *grid
	options, formulas []string // that its own wording reads
	hidden            bool
}

// An outline is a ruleset in plain words.
type outline struct {
	speaker
	sections map[string][]*block
	blocks   map[string]*block // by address, parts included
}

func newOutline(rules *model.Ruleset, labels map[[2]string]string) *outline {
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
		o.file(thresholds, o.body(&block{About: threshold.About}, "when "+o.test(threshold.When, true), threshold.Rules))
	}
	for _, choice := range rules.Choices {
		o.file(questions, o.choice(choice))
	}
	o.file(clock, o.clock()...)
	for _, table := range rules.Tables {
		o.file(tables, o.finish(&block{About: table.About, grid: o.grid(table.Set)}))
	}
	for _, option := range rules.Options {
		o.file(options, o.finish(&block{About: option.About, facts: []string{o.constant(option.Value, option.Type)}}))
	}
	for _, stat := range rules.Stats {
		if !stat.IsMaximum {
			o.file(stats, o.stat(stat))
		}
	}
	for _, f := range rules.Formulas {
		o.file(terms, o.finish(&block{About: f.About, facts: o.defaults(f.Params), rules: []string{o.value(f.Value)}}))
	}
	return o
}

func (o *outline) file(section string, blocks ...*block) {
	o.sections[section] = append(o.sections[section], blocks...)
}

// finish credits a block with what has been read for it, so it comes before any of the block's parts is worded.
func (o *outline) finish(b *block) *block {
	b.options, b.formulas, o.options, o.formulas = o.options, o.formulas, nil, nil
	o.blocks[b.Address] = b
	return b
}

// body finishes a block with its own do, and makes its named rules its parts.
func (o *outline) body(b *block, lead string, rules []*model.Rule) *block {
	own := slices.IndexFunc(rules, func(r *model.Rule) bool { return r.About == b.About })
	switch {
	case own == 0:
		b.rules = append(b.rules, clauses(": ", lead, o.effect(rules[0].Do)))
	case lead != "":
		b.rules = append(b.rules, lead+":")
	}
	o.finish(b)
	for i, rule := range rules {
		if i != own {
			b.parts = append(b.parts, o.rule(rule))
		} else if i > 0 { // after the lets that lead up to it
			about := &model.About{Kind: "rule", Name: "effect", Address: b.Address + ".do", Layer: b.Layer}
			b.parts = append(b.parts, o.finish(&block{About: about, rules: []string{o.effect(rule.Do)}}))
		}
	}
	return b
}

func (o *outline) rule(r *model.Rule) *block {
	if r.Kind == "let" {
		return o.finish(&block{About: r.About, rules: []string{o.value(r.Do.Args[0]) + " is " + o.value(r.Do.Args[1])}})
	}
	var once, each string
	if r.Once {
		once = "once for all targets"
	}
	if r.Each != nil {
		each = "for each of " + o.value(r.Each)
	}
	return o.finish(&block{About: r.About, rules: []string{clauses(": ", clauses(", ", once, each, o.provided(r.When)), o.effect(r.Do))}})
}

func (o *outline) provided(when *formula.Node) string {
	if when == nil {
		return ""
	}
	return "if " + o.test(when, true)
}

func clauses(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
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
			given = append(given, "the "+words.Spaced(p.Name)+" is "+o.operand(d, additive))
		}
	}
	if given == nil {
		return nil
	}
	return []string{"unless given, " + series(given)}
}

func (o *outline) action(a *model.Action) *block {
	b := &block{About: a.About, usages: usages(a.Phrases), facts: o.defaults(a.Params)}
	o.body(b, o.provided(a.When), a.Rules)
	if a.Result != nil {
		about := &model.About{Kind: "rule", Name: "result", Address: a.Address + ".result()", Layer: a.Layer}
		b.parts = append(b.parts, o.finish(&block{About: about, rules: []string{"the result is " + o.value(a.Result)}}))
	}
	return b
}

func (o *outline) choice(c *model.Choice) *block {
	b := &block{About: c.About}
	if c.Question != nil {
		b.rules = []string{o.value(c.Question)}
	}
	o.finish(b)
	for _, a := range c.Answers {
		answer := &block{About: a.About, lead: "choose " + strings.Join(usages(a.Phrases), " or ")}
		b.parts = append(b.parts, o.body(answer, clauses(", ", answer.lead, o.provided(a.When)), a.Rules))
	}
	return b
}
