package commands

import (
	"fmt"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// who lists the characters in an argument.
func who(x *engine.Execution, arg command.Arg) []int64 {
	ids := arg.Who()
	x.Spend(targetCost * len(ids))
	return ids
}

// valueOf rolls any dice in an argument, and gives it as a value of type t.
func valueOf(x *engine.Execution, arg command.Arg, t formula.Type) formula.Value {
	var list []formula.Value
	switch {
	case t.Kind == formula.Character:
		for _, id := range who(x, arg) {
			list = append(list, formula.Int(id))
		}
	case arg.Units != nil:
		return formula.Int(spanOf(x, arg))
	case arg.Amounts != nil:
		for _, amount := range arg.Amounts {
			list = append(list, formula.Int(x.Dice.Roll(amount)))
		}
	case t.List:
		for _, entry := range arg.Value.List() {
			if t.Kind == formula.Dice || !slices.ContainsFunc(list, entry.Equal) {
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

// rollAtLeast rolls an amount, and raises it to least if it was dice that brought it lower. A typed number is left
// for the caller to refuse.
func rollAtLeast(x *engine.Execution, amount *dice.Expr, least int64, label string) int64 {
	n := x.Dice.Roll(amount)
	if amount.Dice() == 0 {
		return n
	}
	return x.Dice.AtLeast(n, least, label)
}

// spanOf rolls a length of time, in milliseconds.
func spanOf(x *engine.Execution, arg command.Arg) int64 {
	var total formula.Value
	for i, amount := range arg.Amounts {
		part, err := formula.Times(formula.Int(rollAtLeast(x, amount, 0, "")), arg.Units[i])
		if part.N < 0 {
			x.Reject("%s is negative, and time only runs forwards; undo takes a command back", arg.Words)
		}
		if err == nil {
			total, err = formula.Plus(total, part)
		}
		if err != nil {
			x.Abort(err)
		}
	}
	return total.N / total.Denominator()
}

// countOf rolls a count, which is 1 if it was not given and is never negative. Dice give no less than least.
func countOf(x *engine.Execution, arg command.Arg, least int64) int64 {
	if !arg.Given {
		return 1
	}
	n := rollAtLeast(x, arg.Amounts[0], least, "")
	if n < 0 {
		x.Reject("%d is a negative amount; give 0 or more", n)
	}
	return n
}

// paramValue turns what was typed for a param into its value, held to the param's limits.
func paramValue(x *engine.Execution, param *model.Param, arg command.Arg) formula.Value {
	v := valueOf(x, arg, param.Type)
	if !param.Type.Numeric() {
		return v
	}
	if arg.Amounts != nil && arg.Amounts[0].Dice() > 0 {
		v.N = x.Dice.AtLeast(v.N, param.Min, "")
	}
	switch {
	case v.N < 0 && param.Min == 0:
		x.Reject("%s cannot be negative, and this is %s; give 0 or more", words.Spaced(param.Name), x.Show(v, param.Type))
	case formula.Compare(v, formula.Int(param.Min)) >= 0 && formula.Compare(v, formula.Int(param.Max)) <= 0:
	case param.Max == math.MaxInt64:
		x.Refuse(fmt.Sprintf("%s must be at least %d", words.Spaced(param.Name), param.Min))
	default:
		x.Refuse(fmt.Sprintf("%s must be from %d to %d", words.Spaced(param.Name), param.Min, param.Max))
	}
	return v
}

// arguments rolls a sentence's arguments in the order in which they were typed, and lists them in that of params.
func arguments(x *engine.Execution, params []*model.Param, args []command.Arg) []engine.Given {
	given := make([]engine.Given, 0, len(args))
	for i, arg := range args {
		if arg.Given {
			given = append(given, engine.Given{Index: i})
		}
	}
	slices.SortFunc(given, func(a, b engine.Given) int { return args[a.Index].Words.Start() - args[b.Index].Words.Start() })
	for n, g := range given {
		given[n].Value = paramValue(x, params[g.Index], args[g.Index])
	}
	slices.SortFunc(given, func(a, b engine.Given) int { return a.Index - b.Index })
	return given
}

// actorsIn lists the characters that a sentence names, other than its targets, in the order of their params.
func actorsIn(bound *command.Binding) (ids []int64) {
	for i, slot := range bound.Phrase.Slots {
		if slot.Type.Kind == formula.Character && slot.Mode != command.Several {
			ids = append(ids, bound.Args[i].Who()...)
		}
	}
	return ids
}

// details reads the NAME VALUE pairs after "with", for an item or a condition.
func details(x *engine.Execution, owner string, params []*model.Param, typed command.Arg, owners rowOwners) []engine.Given {
	if !typed.Given {
		return nil
	}
	fields := make([]formula.Field, len(params))
	for i, param := range params {
		fields[i] = param.Field
	}
	properties, err := binderOf(x).Properties(typed.Words, command.SheetOf("detail of "+owner, fields))
	if err != nil {
		x.Abort(err)
	}
	x.Spend(bindCost / 4)
	args := make([]command.Arg, len(params))
	for _, property := range properties {
		args[property.Index] = property.Arg
	}
	return owners.findIn(x, params, arguments(x, params, args))
}

// act runs a ruleset's action once for each target. Dice in the sentence are rolled once for them all.
func act(x *engine.Execution, bound *command.Binding) {
	action := bound.Phrase.Owner
	params := x.Program.Rules.Actions[action].Params
	given := arguments(x, params, bound.Args)
	target := slices.IndexFunc(given, func(g engine.Given) bool { return bound.Phrase.Slots[g.Index].Mode == command.Several })
	actFor := func(later bool, targets ...int64) {
		values := given
		if slices.ContainsFunc(params, func(p *model.Param) bool { return isOpen(p.Type) }) {
			values = ownersIn(actorsIn(bound), targets).findIn(x, params, given)
		}
		x.Act(action, values, later)
	}
	if target < 0 {
		actFor(false)
		return
	}
	for i, id := range bound.Args[given[target].Index].Who() {
		given[target].Value = formula.Int(id)
		actFor(i > 0, id)
	}
}
