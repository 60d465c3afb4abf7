package engine

import (
	"slices"
	"sync"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Program is the compiled form of a ruleset. Play never changes what it means, so any number of goroutines can
// share it.
type Program struct {
	Rules   *model.Ruleset
	Phrases command.PhraseIndex
	// Secrets is worked out when first needed, as only the players' view asks.
	Secrets func() Secrets

	layout
	watchers    watchers
	actions     []action
	formulas    []flowchart
	listeners   []listeners // by event
	routines    map[*model.Body]*routine
	expressions map[*formula.Node]expression
	// late holds the plain data of templates, by node. A bestiary has thousands, so each is compiled when first used.
	late        sync.Map
	fewValues   map[*model.Answer][]formula.Value
	notations   notations
	tactics     []tactic
	tacticSlots int
	defeated    flowchart
	// readsUses has the modifiers of features that read their uses.
	readsUses map[*model.Modifier]bool
	// readsTurn is set if a rule reads whose turn it is, and readsRound if one reads the number of the round.
	readsTurn, readsRound bool
}

type code = formula.Closure[*Execution]

// An expression is compiled code and what one run of it is charged.
type expression struct {
	code code
	cost int
}

// Compile makes the Program of a ruleset.
func Compile(rules *model.Ruleset) *Program {
	p := &Program{
		Rules:       rules,
		Phrases:     command.IndexPhrases(rules.Phrases),
		Secrets:     sync.OnceValue(func() Secrets { return secretsOf(rules) }),
		layout:      layOut(rules),
		actions:     make([]action, len(rules.Actions)),
		formulas:    make([]flowchart, len(rules.Formulas)),
		routines:    map[*model.Body]*routine{},
		expressions: map[*formula.Node]expression{},
		fewValues:   map[*model.Answer][]formula.Value{},
	}
	c := &compiler{program: p}
	for i, a := range rules.Actions {
		p.actions[i] = c.action(a)
	}
	for i, f := range rules.Formulas {
		p.formulas[i] = flowchart{chart{compiler: c}.value(f.Value, -1, given), f.Value.Size() + 4}
		c.defaults(f.Params)
	}
	for _, t := range rules.Thresholds {
		s := &p.own
		if t.Shared {
			s = &p.shared
		}
		s.thresholds = append(s.thresholds, c.threshold(t))
		s.thresholdCost += t.When.Size()
		s.thresholdSlots = max(s.thresholdSlots, t.Slots)
	}
	c.features()
	p.watchers = watchersOf(p)
	p.listeners = c.listeners()
	c.sheet()
	c.choices()
	c.tactics()
	p.readsTurn, p.readsRound = c.readsTurn, c.readsRound
	return p
}

// block prepares a body, and compiles the defaults of the params that it is given.
func (c *compiler) block(about *model.About, body *model.Body, params []*model.Param) *routine {
	r := &routine{Body: body, block: about, cost: 8 + body.When.Size()}
	c.noteFightReads(body.When, body.Spends, body.Offer, body.Unasked)
	for _, rule := range body.Rules {
		r.cost += stepCost(rule) + rule.Each.Size()
		c.noteFightReads(rule.When, rule.Do, rule.Each)
	}
	for n := range nodesOf(body.Rules) {
		if n.Op.Changes() && n.Args[0].Op == formula.OpVar {
			r.changed = append(r.changed, n.Args[0].Index)
		}
	}
	c.defaults(params)
	c.program.routines[body] = r
	return r
}

// noteFightReads looks for reads of the fight in what is not compiled yet.
func (c *compiler) noteFightReads(roots ...*formula.Node) {
	for _, root := range roots {
		for n := range root.All() {
			c.readsTurn = c.readsTurn || n.Op == formula.OpActing
			c.readsRound = c.readsRound || n.Op == formula.OpRoundNumber
		}
	}
}

func (c *compiler) expression(n *formula.Node) expression {
	return expression{c.compile(n), n.Size() + 4}
}

// keep compiles expressions for Execution.eval to find.
func (c *compiler) keep(nodes ...*formula.Node) {
	for _, n := range nodes {
		if n != nil && !n.Op.Fixed() {
			c.program.expressions[n] = c.expression(n)
		}
	}
}

func (c *compiler) defaults(params []*model.Param) {
	for _, p := range params {
		c.keep(p.Default)
	}
}

func (c *compiler) modifiers(modifiers []*model.Modifier) {
	for _, m := range modifiers {
		c.keep(m.When, m.By, m.To)
	}
}

// sheet compiles all that a character can have.
func (c *compiler) sheet() {
	rules := c.program.Rules
	for _, s := range rules.Stats {
		c.keep(s.Default, s.Value, s.Min, s.Max)
	}
	for _, condition := range rules.Conditions {
		c.modifiers(condition.Modifiers)
		if condition.Duration != nil {
			c.keep(condition.Duration.Value)
		}
	}
	for _, item := range rules.Items {
		c.block(item.About, &item.Body, item.Params)
		c.modifiers(item.Modifiers)
	}
	for _, t := range rules.Templates {
		for _, entry := range slices.Concat(t.Stats, t.Items) {
			if !isData(entry.Value) {
				c.keep(entry.Value)
			}
		}
	}
	for _, invariant := range rules.Invariants {
		c.keep(invariant.Value)
	}
	if rules.Defeated != nil {
		c.program.defeated = c.test(rules.Defeated.About, rules.Defeated.Value)
	}
	settings := slices.Concat(rules.Ignored, rules.Assumed, []*model.Formula{rules.Initiative, rules.Killed, rules.Immune})
	for _, stat := range rules.Stats {
		settings = append(settings, stat.Idle, stat.Reads)
	}
	for _, action := range rules.Actions {
		settings = append(settings, action.Button)
	}
	for _, feature := range rules.Features {
		settings = append(settings, feature.Reads)
	}
	for _, setting := range settings {
		if setting != nil {
			c.keep(setting.Value)
		}
	}
}

func (c *compiler) choices() {
	for _, choice := range c.program.Rules.Choices {
		c.keep(choice.Question)
		c.defaults(choice.Params)
		for _, a := range choice.Answers {
			c.keep(a.When, a.Result)
			c.program.fewValues[a] = a.FewValues()
			c.block(a.About, &a.Body, a.Params).tested = true // before the answer runs, where it may be overruled
		}
	}
}

// tactics share one frame, so that the sides are worked out once a turn.
func (c *compiler) tactics() {
	p := c.program
	p.tacticSlots = model.SlotFallen + 1
	for i, t := range p.Rules.Tactics {
		body := c.block(t.About, &t.Body, nil)
		body.tested = true // in choosing the tactic
		var owner uint64
		if t.Feature >= 0 {
			body.selfSlot, owner = model.SlotBearer, state.Bit(t.Feature)
		}
		p.tactics = append(p.tactics, tactic{t, i, c.test(t.About, t.When), body, usesOwnFeature(t), owner})
		p.tacticSlots = max(p.tacticSlots, t.Slots)
	}
}

// A Query is a compiled expression that is no part of the ruleset.
type Query struct {
	Node *formula.Node
	// ReadsRound is set if it has the number of the round in it.
	ReadsRound bool
	expression
	slots int
}

// Query compiles an expression that was checked against the program's rules, with a frame of some slots.
func (p *Program) Query(n *formula.Node, slots int) *Query {
	c := &compiler{program: p}
	compiled := c.expression(n)
	return &Query{n, c.readsRound, compiled, slots}
}

// ReadsRound reports whether any rule reads the number of the round.
func (p *Program) ReadsRound() bool { return p.readsRound }

func (p *Program) compileLate(n *formula.Node) expression {
	e, ok := p.late.Load(n)
	if !ok {
		c := &compiler{program: p}
		e, _ = p.late.LoadOrStore(n, c.expression(n))
	}
	return e.(expression)
}

// isData reports whether an expression neither reads the game nor rolls.
func isData(n *formula.Node) bool {
	for part := range n.All() {
		if !part.Op.Pure() {
			return false
		}
	}
	return true
}
