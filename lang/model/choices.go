package model

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// A Choice is a question. Its frame, which its answers share, holds self and then its parameters.
type Choice struct {
	*About
	Params   []*Param
	Question *formula.Node
	Answers  []*Answer
	Phrases  []*command.Phrase
	Slots    int
	// Defaults is what is answered when nobody is there to ask: the first that is on offer.
	Defaults []*Answer
	// Waits is set if a command that asks it waits for the answer.
	Waits bool
}

// An Answer is on offer while its Body's When is true.
type Answer struct {
	*About
	Body
	Params   []*Param
	Phrases  []*command.Phrase
	Fallback bool
	// Result is what ask then gives, if anything.
	Result *formula.Node
}

// FewValues lists what an answer's first param can be, if that is little and no other is needed.
func (a *Answer) FewValues() (values []formula.Value) {
	if a.Params == nil || slices.ContainsFunc(a.Params[1:], isRequired) {
		return nil
	}
	switch p := a.Params[0]; {
	case p.Type.Is(formula.Number) && p.Max < p.Min+12:
		for n := p.Min; n <= p.Max; n++ {
			values = append(values, formula.Int(n))
		}
	case p.Type.Is(formula.Name) && p.Field.Among != nil:
		for _, i := range p.Field.Among {
			values = append(values, formula.Nth(i))
		}
	case p.Type.Is(formula.Name) && !p.Type.Set.Open:
		for i := range p.Type.Set.Members {
			values = append(values, formula.Nth(i))
		}
	}
	return values
}

// NeedsTyping reports whether an answer needs a value that has no default and is not one of a few.
func (a *Answer) NeedsTyping() bool {
	return slices.ContainsFunc(a.Params, isRequired) && a.FewValues() == nil
}

func isRequired(p *Param) bool { return !p.Field.Optional }
