package model

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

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
