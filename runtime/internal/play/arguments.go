package play

import (
	"fmt"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// value rolls any dice in an argument, and gives it as a value of type t.
func (p *Player) value(arg command.Arg, t formula.Type) formula.Value {
	var list []formula.Value
	switch {
	case t.Kind == formula.Character:
		for _, id := range arg.Who() {
			list = append(list, formula.Int(id))
		}
	case arg.Units != nil:
		return p.span(arg)
	case arg.Amounts != nil:
		for _, amount := range arg.Amounts {
			list = append(list, formula.Int(p.Roll(amount)))
		}
	case t.List:
		for _, entry := range arg.Value.List() {
			if !slices.ContainsFunc(list, entry.Equal) {
				list = append(list, entry)
			}
		}
	default:
		return arg.Value
	}
	if t.List || list == nil {
		return formula.List(list)
	}
	return list[0]
}

func (p *Player) span(arg command.Arg) (total formula.Value) {
	for i, amount := range arg.Amounts {
		part, err := formula.Times(formula.Int(p.Roll(amount)), arg.Units[i])
		if p.Abort(err); part.N < 0 {
			p.Reject("%s is negative, and time only runs forwards; undo takes a command back", arg.Words)
		}
		total, err = formula.Plus(total, part)
		p.Abort(err)
	}
	return formula.Int(total.N / total.Denominator())
}

// amount rolls a count, which must not be negative; absent is its value if it was not given.
func (p *Player) amount(arg command.Arg, absent int64) int64 {
	if !arg.Given {
		return absent
	}
	n := p.Roll(arg.Amounts[0])
	if n < 0 {
		p.Reject("%d is a negative amount; give 0 or more", n)
	}
	return n
}

// given turns what was typed for a param into its value, held to the param's limits.
func (p *Player) given(index int, param *model.Param, arg command.Arg) engine.Given {
	v := p.value(arg, param.Type)
	name := words.Spaced(param.Name)
	switch {
	case !param.Type.Numeric():
	case v.N < 0 && param.Min == 0:
		p.Reject("%s cannot be negative, and this is %s; give 0 or more", name, p.ShowValue(v, param.Type))
	case formula.Compare(v, formula.Int(param.Min)) >= 0 && formula.Compare(v, formula.Int(param.Max)) <= 0:
	case param.Max == math.MaxInt64:
		p.Refuse(fmt.Sprintf("%s must be at least %d", name, param.Min))
	default:
		p.Refuse(fmt.Sprintf("%s must be from %d to %d", name, param.Min, param.Max))
	}
	return engine.Given{Index: index, Value: v}
}

// arguments rolls a sentence's arguments in the order in which they were typed, and lists them in that of params.
func (p *Player) arguments(params []*model.Param, args []command.Arg) []engine.Given {
	given := make([]engine.Given, 0, len(args))
	for i, arg := range args {
		if arg.Given {
			given = append(given, engine.Given{Index: i})
		}
	}
	slices.SortFunc(given, func(a, b engine.Given) int { return args[a.Index].Words.Start() - args[b.Index].Words.Start() })
	for n, g := range given {
		given[n] = p.given(g.Index, params[g.Index], args[g.Index])
	}
	slices.SortFunc(given, func(a, b engine.Given) int { return a.Index - b.Index })
	return given
}

// details reads the NAME VALUE pairs after "with", for an item or a condition.
func (p *Player) details(owner string, params []*model.Param, typed command.Arg) []engine.Given {
	fields, args := make([]formula.Field, len(params)), make([]command.Arg, len(params))
	for i, param := range params {
		fields[i] = param.Field
	}
	properties, err := p.Binder().Properties(typed.Words, command.SheetOf("detail of "+owner, fields))
	p.Abort(err)
	for _, property := range properties {
		args[property.Index] = property.Arg
	}
	return p.arguments(params, args)
}

// act runs an action once for each target. Dice in the sentence are rolled once for them all.
func (p *Player) act(bound *command.Binding) {
	given := p.arguments(p.Rules.Actions[bound.Phrase.Owner].Params, bound.Args)
	target := slices.IndexFunc(given, func(g engine.Given) bool { return bound.Phrase.Slots[g.Index].Mode == command.Several })
	if target < 0 {
		p.Act(bound.Phrase.Owner, given, false)
		return
	}
	for i, id := range bound.Args[given[target].Index].Who() {
		given[target].Value = formula.Int(id)
		p.Act(bound.Phrase.Owner, given, i > 0)
	}
}
