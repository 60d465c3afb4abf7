// Package play owns the step from parsed commands to the engine: it binds each sentence, rolls the dice in it,
// and carries out the commands that change the game. Commands about the table itself, such as undo, are not here.
package play

import (
	"errors"
	"fmt"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// A Player carries out commands on its Machine, between the Machine's Begin and End.
type Player struct {
	*engine.Machine
	// What a step means depends only on the names at the table, so a step that is repeated is bound once.
	roster   *command.Roster
	bindings map[*command.Step]*command.Binding
	queries  map[string]*Query
}

// New makes a Player for a ruleset.
func New(rules *model.Ruleset) *Player { return &Player{Machine: engine.New(rules)} }

const (
	stepCost = 80
	bindCost = 4000
)

// Binder reads sentences against the characters that are now at the table.
func (p *Player) Binder() command.Binder {
	return command.Binder{Schema: p.Rules.Schema, Roster: p.Roster}
}

func (p *Player) refresh() {
	const mostKept = 1000
	if p.roster != p.Roster || len(p.bindings)+len(p.queries) > mostKept {
		p.roster, p.bindings, p.queries = p.Roster, map[*command.Step]*command.Binding{}, map[string]*Query{}
	}
}

// Bind fits a plain step to a phrase.
func (p *Player) Bind(step *command.Step) (bound *command.Binding, err error) {
	if p.refresh(); p.bindings[step] == nil {
		if bound, err = p.Binder().Bind(step.Words, p.Rules.Phrases); err != nil {
			return nil, err
		}
		p.Spend(bindCost)
		p.bindings[step] = bound
	}
	return p.bindings[step], nil
}

// Play carries out steps in order.
func (p *Player) Play(steps ...*command.Step) {
	for _, step := range steps {
		if !p.Spend(stepCost) {
			return
		}
		switch step.Form {
		case command.Plain:
			p.sentence(step)
		case command.Force:
			forcing := p.Forcing
			p.Forcing = true
			p.Play(step.Body...)
			p.Forcing = forcing
		case command.Repeat:
			p.repeat(step)
		case command.Expect:
			p.expect(step.Expr)
		default:
			p.Abort(alone(step))
		}
	}
}

// alone is the error for a command that cannot be part of another.
func alone(step *command.Step) error {
	return fmt.Errorf("%s cannot be part of another command; type it on a line of its own", words.Quote(step.Text))
}

func (p *Player) sentence(step *command.Step) {
	bound, err := p.Bind(step)
	switch {
	case err != nil:
		p.Abort(err)
	case bound.Phrase.Verb == "":
		p.act(bound)
	case verbs[bound.Phrase.Verb] == nil:
		p.Abort(alone(step))
	default:
		verbs[bound.Phrase.Verb](p, bound)
	}
	p.Finish()
}

// ErrEndless says that a repeat cannot end.
var ErrEndless = errors.New("this repeat never ends: its commands no longer change anything, and its until is still false")

// Passes rolls how many times a repeat runs, or gives -1 if only its until decides.
func (p *Player) Passes(step *command.Step) int64 {
	if len(step.Words.Tokens) == 0 {
		return -1
	}
	arg, err := p.Binder().Value(command.Slot{Field: formula.Field{Type: formula.Of(formula.Number)}}, step.Words)
	if p.Abort(err); err != nil {
		return 0
	}
	return p.amount(arg, 0)
}

// Done reports whether a repeat's until is true.
func (p *Player) Done(step *command.Step) bool {
	return step.Expr != "" && p.Value(p.Query(step.Expr, formula.Of(formula.Flag))).True()
}

func (p *Player) repeat(step *command.Step) {
	for passes := p.Passes(step); passes != 0 && !p.Done(step) && p.OK(); passes-- {
		changes, clock, turn := p.Changes(), p.Clock, p.Fight.Turn
		if p.Play(step.Body...); passes < 0 && p.Changes() == changes && p.Clock == clock && p.Fight.Turn == turn {
			p.Abort(ErrEndless)
		}
	}
}
