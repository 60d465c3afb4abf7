package engine

import (
	"slices"
	"sync"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A Program is a ruleset made ready to run. Play never changes what it means, so any number of goroutines can share it.
type Program struct {
	Rules   *model.Ruleset
	Phrases command.PhraseIndex
	// Secrets is worked out when first needed, as only the players' view asks.
	Secrets func() Secrets

	layout
	watchers         watchers
	actions          []action
	listeners        []listeners // by event
	routines         map[*model.Body]*routine
	fewValues        map[*model.Answer][]formula.Value
	notations        notations
	junctionCount    int
	tactics          []*tactic
	tacticSlots      int
	defeated, killed *routine
	// readsUses has the modifiers of features that read their uses.
	readsUses map[*model.Modifier]bool
}

// Compile makes the Program of a ruleset.
func Compile(rules *model.Ruleset) *Program {
	p := &Program{
		Rules:       rules,
		Phrases:     command.IndexPhrases(rules.Phrases),
		Secrets:     sync.OnceValue(func() Secrets { return secretsOf(rules) }),
		layout:      layOut(rules),
		routines:    map[*model.Body]*routine{},
		fewValues:   map[*model.Answer][]formula.Value{},
		readsUses:   map[*model.Modifier]bool{},
		tacticSlots: model.SlotFallen + 1,
	}
	for _, a := range rules.Actions {
		p.actions = append(p.actions, p.newAction(a))
	}
	for _, borrower := range p.actions {
		for i := 0; i < len(p.actions) && borrower.borrows; i++ {
			lends := func(param *model.Param) bool { return param.Parent == p.actions[i].About }
			p.actions[i].takesWords = p.actions[i].takesWords || p.actions[i].borrows || slices.ContainsFunc(borrower.Params, lends)
		}
	}
	for _, t := range rules.Thresholds {
		s := &p.own
		if t.Shared {
			s = &p.shared
		}
		s.thresholds = append(s.thresholds, p.newThreshold(t))
	}
	for _, f := range rules.Features {
		p.newRoutine(f.About, &f.Body)
		for _, m := range f.Modifiers {
			p.readsUses[m] = readsUses(m)
		}
	}
	for _, item := range rules.Items {
		p.newRoutine(item.About, &item.Body)
	}
	for _, choice := range rules.Choices {
		for _, a := range choice.Answers {
			p.fewValues[a] = a.FewValues()
			r := p.newRoutine(a.About, &a.Body)
			r.result, r.tested = a.Result, true // before the answer runs, where it may be overruled
		}
	}
	for _, t := range rules.Tactics {
		p.addTactic(t)
	}
	p.defeated, p.killed = p.newTest(rules.Defeated), p.newTest(rules.Killed)
	p.watchers = watchersOf(p)
	p.listeners = p.newListeners()
	return p
}

// A Query is an expression that is no part of the ruleset.
type Query struct {
	Node *formula.Node
	// ReadsRound is set if it has the number of the round in it.
	ReadsRound bool
	slots      int
}

// Query takes an expression that was checked against the program's rules, with a frame of some slots.
func (p *Program) Query(n *formula.Node, slots int) *Query {
	q := &Query{Node: n, slots: slots}
	for part := range n.All() {
		q.ReadsRound = q.ReadsRound || part.Op == formula.OpRoundNumber
	}
	return q
}

// ReadsRound reports whether any rule reads the number of the round.
func (p *Program) ReadsRound() bool { return p.Rules.Schema.ReadsRound }
