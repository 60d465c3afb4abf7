package handout

import (
	"cmp"
	"math"
	"slices"
	"strconv"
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
	// lead says when a hook runs, or how an answer is chosen.
	lead  string
	parts []*block
	grid  *grid
	// options, formulas and actions name what its own wording refers to.
	options, formulas, actions []string
}

// An outline is a ruleset in plain words.
type outline struct {
	speaker
	sections map[string][]*block
	blocks   map[string]*block // by address, parts included
}

func newOutline(s speaker) *outline {
	rules := s.Ruleset
	o := &outline{s, map[string][]*block{}, map[string]*block{}}
	for _, action := range rules.Actions {
		if action.Phrases != nil {
			o.file(commands, o.action(action))
		} else {
			o.file(terms, o.action(action))
		}
	}
	for i, item := range rules.Items {
		o.file(items, o.withSteps(o.item(item), model.OfItem, i))
	}
	for i, condition := range rules.Conditions {
		o.file(conditions, o.withSteps(o.condition(condition), model.OfCondition, i))
	}
	for i := range rules.Features {
		o.file(features, o.withSteps(o.feature(i), model.OfFeature, i))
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
		if tactic.Feature < 0 {
			o.file(tactics, o.body(&block{About: tactic.About}, "if ", tactic.Body))
		}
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
	for i := 0; s.forGM && i < len(rules.Templates); i++ {
		about := rules.Templates[i].About
		given := about.Source.Attributes()
		o.file(templates, o.finish(&block{About: about, facts: []string{clauses("; ", given["stats"], given["items"], given["features"])}}))
	}
	return o
}

// file puts blocks in a section, unless they are hidden.
func (o *outline) file(section string, blocks ...*block) {
	for _, b := range blocks {
		if o.forGM || !isHidden(b.About) {
			o.sections[section] = append(o.sections[section], b)
		}
	}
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
	if n.Op.Fixed() {
		return either(n.Value.True(), "always true", "never true")
	}
	return "true when " + o.test(n, true)
}

// body finishes a block with its own do, and makes its named rules its parts. word brings in its test.
func (o *outline) body(b *block, word string, body model.Body) *block {
	own := slices.IndexFunc(body.Rules, func(r *model.Rule) bool { return r.About == b.About })
	if own == 0 {
		b.rules = append(b.rules, o.sentence(b.lead, word, body.When, body.Gate, body.Rules[0].Do))
	} else if b.lead != "" || body.When != nil {
		b.rules = append(b.rules, o.sentence(b.lead, word, body.When, body.Gate, nil))
	}
	if body.Unasked != nil {
		b.rules = append(b.rules, "with nobody to ask, the answer is "+o.yesWhen(body.Unasked))
	}
	b.rules = slices.DeleteFunc(b.rules, func(line string) bool { return line == "" })
	o.finish(b)
	for i, rule := range body.Rules {
		if i != own {
			b.parts = append(b.parts, o.rule(rule))
		} else if i > 0 { // after the lets that lead up to it
			about := &model.About{Kind: "rule", Name: "effect", Address: b.Address + ".do", Layer: b.Layer}
			b.parts = append(b.parts, o.finish(&block{About: about, rules: []string{o.sentence("", "", nil, model.Gate{}, rule.Do)}}))
		}
	}
	return b
}

const switchedOff = "this does not apply with the options as they are"

// sentence words a test and what follows from it. With no do it ends in a colon, for the parts that come after.
func (o *outline) sentence(lead, word string, when *formula.Node, gate model.Gate, do *formula.Node) string {
	when = o.settle(when)
	if isAlways(when, false) {
		return then(lead, switchedOff)
	}
	do = o.settle(do)
	lead = clauses(", ", lead, o.gate(word, when, gate))
	switch {
	case do != nil:
		return then(lead, o.effect(do))
	case lead == "":
		return ""
	}
	return lead + ":"
}

// gate words all that must be so for a block to run: its test, a yes to its offer, and the uses that it spends.
func (o *outline) gate(word string, when *formula.Node, gate model.Gate) string {
	test, spends := o.provided(word, when), ""
	if gate.Offer != nil {
		test = clauses(", and ", test, "if the character says yes to "+o.phrase(gate.Offer))
	}
	if gate.Spends != nil {
		spends = "at the cost of " + o.uses(gate.Spends)
	}
	return clauses(", ", test, spends)
}

func (o *outline) uses(count *formula.Node) string {
	count = o.settle(count)
	if count.Op.Fixed() {
		return words.Count(count.Value.N, "use")
	}
	return "as many uses as " + o.value(count)
}

func (o *outline) yesWhen(test *formula.Node) string {
	test = o.settle(test)
	if test.Op.Fixed() {
		return o.value(test)
	}
	return "yes only if " + o.test(test, true)
}

func (o *outline) provided(word string, when *formula.Node) string {
	if when == nil || isAlways(when, true) {
		return ""
	}
	return word + o.test(when, true)
}

func (o *outline) rule(r *model.Rule) *block {
	if r.Kind == "let" {
		text := o.let(r.Name, o.settle(r.Do.Args[1]))
		return o.finish(&block{About: r.About, rules: []string{clauses(", ", either(r.Once, "once for all targets", ""), text)}})
	}
	lead := clauses(", ", either(r.Once, "once for all targets", ""), o.repetition(r))
	return o.finish(&block{About: r.About, rules: []string{o.sentence(lead, "if ", r.When, model.Gate{}, r.Do)}})
}

func (o *outline) repetition(r *model.Rule) string {
	if r.Each == nil {
		return ""
	}
	each := o.settle(r.Each)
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
			given = append(given, o.quoted(p.Name)+" is "+o.phrase(d))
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
	for _, p := range a.Params {
		if p.Words != "" && p.Doc != "" && !a.Borrows(p) {
			b.parts = append(b.parts, o.finish(&block{About: p.About, lead: "with “" + p.Words + "”"}))
		}
	}
	return o.withResult(b, a.Result)
}

// withResult ends a block with the value that it gives, if there is one.
func (o *outline) withResult(b *block, result *formula.Node) *block {
	if result != nil {
		about := &model.About{Kind: "rule", Name: "result", Address: b.Address + ".result()", Layer: b.Layer}
		b.parts = append(b.parts, o.finish(&block{About: about, rules: []string{"the result is " + o.phrase(result)}}))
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
	if c.Waits {
		b.facts = []string{"play waits for the answer"}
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
		b.parts = append(b.parts, o.withResult(o.body(answer, "if ", a.Body), a.Result))
	}
	return b
}

// stat words a stat, or both halves of a pool.
func (o *outline) stat(stat *model.Stat) *block {
	b := &block{About: stat.About}
	var table *formula.Set
	if stat.Family != nil {
		table = stat.Family.Table
		b.About = o.declaration(stat.Address)
		b.facts = append(b.facts, "there is one "+o.forEach(table))
	}
	if stat.Shared {
		b.facts = append(b.facts, "shared by the whole table")
	}
	if stat.Secret {
		b.facts = append(b.facts, "only the GM sees it")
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
	b.facts = append(b.facts, targetLimit(item.Targets)...)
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
	b := &block{About: c.About, facts: o.facts(o.Schema.Conditions, c.Name)}
	if c.Duration != nil {
		duration := o.settle(c.Duration.Value)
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
	b.rules = append(b.rules, o.details(c.Params, c.Details)...)
	if c.Tags != nil {
		b.facts = append(b.facts, "counts as “"+strings.Join(c.Tags, "” and “")+"”")
	}
	o.finish(b)
	b.parts = append(b.parts, o.modifiers(c.Modifiers, "", c.Params)...)
	b.parts = append(b.parts, o.hooks(c.On)...)
	return b
}

// details words the defaults of a condition's or a feature's params.
func (o *outline) details(params []*model.Param, defaults []formula.Value) (lines []string) {
	for i, p := range params {
		if v := defaults[formula.OwnDetails+i]; v != (formula.Value{}) && !p.Hidden {
			lines = append(lines, "unless given, "+o.quoted(p.Name)+" is "+o.constant(v, p.Type))
		}
	}
	return lines
}

func (o *outline) feature(index int) *block {
	f := o.Features[index]
	b := &block{About: f.About, facts: slices.Concat(o.details(f.Params, f.Details), o.facts(o.Schema.Features, f.Name))}
	if f.Uses != nil {
		var moments []string
		for _, event := range f.RestoredBy {
			moments = append(moments, o.moment(&model.Hook{About: f.About, Event: event}))
		}
		b.facts = append(b.facts, clauses(", regained ", "has "+o.uses(f.Uses.Value), series(moments, " and ")))
	}
	b.facts = append(b.facts, targetLimit(f.Targets)...)
	if f.Rules != nil {
		b.usages = []string{"WHO uses " + words.Spaced(f.Name) + " [on WHO]"}
	}
	o.body(b, "if ", f.Body)
	b.parts = slices.Concat(b.parts, o.modifiers(f.Modifiers, "", f.Params), o.hooks(f.On))
	for _, tactic := range o.Tactics {
		if tactic.Feature == index {
			b.parts = append(b.parts, o.body(&block{About: tactic.About, lead: "on a turn that nobody plays"}, "if ", tactic.Body))
		}
	}
	return b
}

func targetLimit(targets int64) []string {
	if targets <= 1 || targets >= 10_000 { // that many is as good as no limit
		return nil
	}
	return []string{"up to " + words.Count(targets, "target")}
}

// withSteps adds to a feature, condition or item the steps by which it joins actions.
func (o *outline) withSteps(b *block, kind model.OwnerKind, owner int) *block {
	for _, action := range o.Actions {
		for _, d := range action.During {
			if d.OwnerKind == kind && d.Owner == owner {
				b.parts = append(b.parts, o.body(&block{About: d.About, lead: o.during(action, d)}, "if ", d.Body))
			}
		}
	}
	return b
}

// during says where a step joins an action, and for whom.
func (o *outline) during(action *model.Action, d *model.During) string {
	title := "“" + o.title(action.Name) + "”"
	lead := "during " + title
	switch {
	case d.Before == len(action.Rules):
		lead = "at the end of " + title
	case d.Before == 0:
		lead = "at the start of " + title
	case action.Rules[d.Before-1].About != action.About:
		lead += ", after “" + action.Rules[d.Before-1].Label + "”"
	}
	if d.As >= 0 {
		lead += ", as the " + o.spelt(strings.Trim(d.Source.Attributes()["as"], `"`))
	}
	return clauses(", ", either(d.OwnerKind == model.OfItem, "while equipped", ""), lead, either(d.Once, "once for all targets", ""))
}

// facts words the cells of an item, condition or feature, but for those that were not given.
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

// modifiers words each modify block once, however many rows it has a Modifier for.
func (o *outline) modifiers(all []*model.Modifier, lead string, params []*model.Param) (blocks []*block) {
	for i, m := range all {
		if i == 0 || all[i-1].About != m.About {
			blocks = append(blocks, o.modifier(m, lead, params))
		}
	}
	return blocks
}

func (o *outline) modifier(m *model.Modifier, lead string, params []*model.Param) *block {
	var everyRow *formula.Set
	if m.Stat >= 0 && o.Stats[m.Stat].Family != nil && m.Rows == nil {
		everyRow = o.Stats[m.Stat].Family.Table
	}
	when := o.settle(atAnyRow(ownTest(m), everyRow))
	by := o.settle(atAnyRow(m.By, everyRow))
	to := o.settle(atAnyRow(m.To, everyRow))
	if isAlways(when, false) {
		return o.finish(&block{About: m.About, rules: []string{switchedOff}})
	}
	rows := o.settle(m.Rows)
	lead = clauses(", ", lead, o.forEach(everyRow), o.provided("if ", when))
	stat := o.modified(m, rows, params)
	var effects []string
	switch {
	case by == nil:
	case by.Type.List:
		effects = append(effects, stat+" also includes "+o.value(by))
	default:
		verb, amount := direction(by)
		effects = append(effects, stat+" "+verb+o.operand(amount, additive))
	}
	if to != nil {
		effects = append(effects, stat+" counts as "+o.value(to))
	}
	b := &block{About: m.About, rules: []string{then(lead, strings.Join(effects, "; "))}}
	if m.Group != "" {
		b.rules = append(b.rules, "of all “"+words.Spaced(m.Group)+"” changes to it, only the best bonus and the worst penalty count")
	}
	return o.finish(b)
}

// modified names what a modifier changes.
func (o *outline) modified(m *model.Modifier, rows *formula.Node, params []*model.Param) string {
	if m.Stat < 0 {
		param := params[m.Detail-formula.OwnDetails]
		return either(param.Type.List, "each of ", "") + "the chosen " + o.spelt(param.Name)
	}
	family := o.Stats[m.Stat].Family
	switch {
	case family == nil:
		return o.member(o.Schema.Stats, m.Stat)
	case rows == nil:
		return o.family(family.Name)
	}
	return o.family(family.Name) + " for " + o.operand(rows, single)
}

// ownTest is a modifier's when as it was written, without the test of its row that loading puts first.
func ownTest(m *model.Modifier) *formula.Node {
	testsRow := func(n *formula.Node) bool { return n.Op == formula.OpIn && slices.Contains(n.Args, m.Rows) }
	switch {
	case m.When == nil || testsRow(m.When):
		return nil
	case m.When.Op == formula.OpAnd && testsRow(m.When.Args[0]):
		return m.When.Args[1]
	}
	return m.When
}

func (o *outline) hooks(hooks []*model.Hook) (blocks []*block) {
	for _, hook := range hooks {
		blocks = append(blocks, o.body(&block{About: hook.About, lead: o.moment(hook), facts: howOften(hook.Shared)}, "if ", hook.Body))
	}
	return blocks
}

func howOften(shared bool) []string {
	if !shared {
		return nil
	}
	return []string{"this happens once for the whole table"}
}

// moment says when a hook runs.
func (o *outline) moment(hook *model.Hook) string {
	turn := either(hook.Shared, "each turn", "the character’s turn")
	owner := either(hook.Parent != nil && hook.Parent.Kind == "condition", "this condition", "this feature")
	item := either(hook.Parent != nil && hook.Parent.Kind == "item", "this item", "an item")
	switch hook.Event {
	case model.TurnStart:
		return "at the start of " + turn
	case model.TurnEnd:
		return "at the end of " + turn
	case model.RoundStart:
		return "at the start of each round"
	case model.RoundEnd:
		return "at the end of each round"
	case model.FightStart:
		return "when a fight starts"
	case model.PlayOut:
		return "before a fight is played out by tactics"
	case model.TakeSides:
		return "when tactics are told which side the character is on"
	case model.SceneEnd:
		return "when the scene ends"
	case model.SessionEnd:
		return "when the session ends"
	case model.ItemUsed:
		return "when an item is used"
	case model.Equipped:
		return "when the character equips " + item
	case model.Unequipped:
		return "when the character takes off " + item
	case model.Gained:
		return "when " + owner + " is gained"
	case model.Lost:
		return "when " + owner + " is lost"
	case model.Expired:
		return "when " + owner + " runs out"
	case model.Timer:
		return "every " + interval(o.Schema.ShowTime(hook.Interval))
	case model.OwnEvents:
	}
	return "on the event “" + o.Events[hook.Event-model.OwnEvents].Label + "”"
}

// interval turns "1 hour" into what follows "every", and leaves "1 hour 30 minutes" alone.
func interval(time string) string {
	if unit, ok := strings.CutPrefix(time, "1 "); ok && !strings.Contains(unit, " ") {
		return unit
	}
	return time
}

// clock words the round, initiative, the game's own units, and what happens to everyone as time goes by.
func (o *outline) clock() []*block {
	setting := func(name, fact string) *block {
		return o.finish(&block{About: &model.About{Kind: "ruleset", Name: name, Label: name, Address: "ruleset." + name}, facts: []string{fact}})
	}
	blocks := []*block{setting("round", "lasts "+o.Schema.ShowClock(o.Schema.Round()))}
	if o.Initiative != nil {
		blocks = append(blocks, setting("initiative", o.phrase(o.Initiative.Value)))
	}
	if o.Defeated != nil {
		blocks = append(blocks, setting("defeated", o.definition(o.Defeated.Value)))
	}
	if o.Killed != nil {
		blocks = append(blocks, setting("killed", o.definition(o.Killed.Value)))
	}
	if o.Immune != nil {
		blocks = append(blocks, setting("immune", o.definition(o.Immune.Value)+"; the character then cannot gain the condition"))
	}
	units := map[string]formula.Unit{}
	for _, unit := range o.Schema.Units {
		units[unit.Name] = unit
	}
	for _, about := range o.Index {
		if about.Kind == "event" && about.Doc != "" {
			blocks = append(blocks, o.finish(&block{About: about}))
		}
		if about.Kind == "unit" {
			length := words.A(about.Label) + " lasts " + o.Schema.ShowClock(units[about.Name].Millis)
			blocks = append(blocks, o.finish(&block{About: about, facts: []string{length}}))
		}
	}
	return append(blocks, o.hooks(o.On)...)
}

// The model has a stat, threshold or modifier for each row of a table. A player reads the first, as true of any row.

func isLaterRow(row formula.Value) bool { return row.Index() > 0 }

// atAnyRow takes off the let that ties an expression to one row. n and table may be nil.
func atAnyRow(n *formula.Node, table *formula.Set) *formula.Node {
	if n == nil || table == nil || n.Op != formula.OpLet {
		return n
	}
	return n.Args[1]
}

func (s *speaker) forEach(table *formula.Set) string {
	if table == nil {
		return ""
	}
	return "for each " + s.spelt(table.Name)
}

// family names all the stats of one block.
func (s *speaker) family(name string) string {
	return cmp.Or(s.labels[labelKey{s.Schema.Stats.Name, name}], s.spelt(name))
}

// declaration is the block at an address, which has its own name and not that of a row's stat.
func (s *speaker) declaration(address string) *model.About {
	return s.Index[slices.IndexFunc(s.Index, func(about *model.About) bool { return about.Address == address })]
}

func openness(table *formula.Set) []string {
	if !table.Open {
		return nil
	}
	return []string{"a character can also have rows of their own"}
}

// ownRow words a row that is in no table, from its name and its cells.
func (s *speaker) ownRow(table *formula.Set, name *formula.Node, cells []*formula.Node) string {
	var given []argument
	for i, cell := range cells {
		isDefault := table.Columns[i].Optional && cell.Op.Fixed() && cell.Value.Equal(table.Defaults[i])
		if !isDefault {
			given = append(given, argument{table.Columns[i].Name, cell})
		}
	}
	return s.message(name) + s.with(given)
}

func (s *speaker) fixedOwnRow(table *formula.Set, row formula.Value) string {
	var cells []*formula.Node
	for i, cell := range row.List() {
		cells = append(cells, fixed(cell, table.Columns[i].Type))
	}
	return s.ownRow(table, fixed(formula.String(row.Text()), formula.Of(formula.Text)), cells)
}
