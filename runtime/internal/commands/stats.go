package commands

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

func set(x *engine.Execution, bound *command.Binding) {
	index, owners := bound.Arg("stat").Value.Index(), who(x, bound.Arg("who"))
	shared := bound.Arg("shared_stat")
	if shared.Given {
		index, owners = shared.Value.Index(), []int64{formula.Shared}
	}
	stat := x.Program.Rules.Stats[index]
	arg, err := binderOf(x).Value(x.Program.Rules.Sheet.Slots[index], bound.Arg("value").Words)
	if err != nil {
		x.Abort(fmt.Errorf("%s takes %s: %w", words.Spoken(stat.Name), stat.Type, err))
		return
	}
	x.Spend(bindCost / 8)
	values := statValues(x, index, arg, false)
	for _, id := range owners {
		for _, v := range values {
			x.Stats.Set(id, v.Index, forSheetOf(x, v, []int64{id}).Value)
		}
	}
}

// forSheetOf readies a typed value for the sheet of some character, or with no owner for a newcomer's.
func forSheetOf(x *engine.Execution, v engine.Given, owner []int64) engine.Given {
	stat := x.Program.Rules.Stats[v.Index]
	if stat.Shared != slices.Contains(owner, formula.Shared) {
		x.Abort(fmt.Errorf("%s belongs to the table and to no character; type set %[1]s VALUE", words.Spoken(stat.Name)))
	}
	v.Value = rowOwners{first: owner}.find(x, v.Value, stat.Type)
	return v
}

// statValues rolls what was typed for a stat. For a pool, the maximum comes first if there is one to set: a pair
// has one, and with bothHalves so has a single number.
func statValues(x *engine.Execution, index int, arg command.Arg, bothHalves bool) []engine.Given {
	stat := x.Program.Rules.Stats[index]
	switch {
	case stat.Value != nil:
		x.Abort(fmt.Errorf("%s is worked out from other values, so it cannot be set; set those instead", words.Spoken(stat.Name)))
	case stat.Sides != nil && arg.Amounts[len(arg.Amounts)-1].Dice() > 0:
		return countAndSides(x, index, arg)
	case stat.IsMaximum:
		return []engine.Given{rollMaximum(x, index, arg, 0)}
	case stat.Maximum < 0:
	case len(arg.Amounts) > 1:
		return pairValues(x, index, arg)
	case bothHalves && x.Program.Rules.Stats[stat.Maximum].Value == nil:
		maximum := rollMaximum(x, stat.Maximum, arg, 0)
		checkMaximum(x, stat, maximum.Value.N)
		return []engine.Given{maximum, {Index: index, Value: maximum.Value}}
	}
	return []engine.Given{{Index: index, Value: valueOf(x, arg, stat.Type)}}
}

// countAndSides takes dice apart in place of rolling them. In a pool, their count is the maximum too.
func countAndSides(x *engine.Execution, index int, arg command.Arg) []engine.Given {
	stat, last := x.Program.Rules.Stats[index], len(arg.Amounts)-1
	count, sides, ok := arg.Amounts[last].Plain()
	if !ok {
		x.Abort(fmt.Errorf("%s takes a number, or plain dice of one size such as 3d10, but this is %s", words.Spoken(stat.Name), arg.Amounts[last]))
		return nil
	}
	arg.Amounts = append(slices.Clone(arg.Amounts[:last]), dice.Number(count))
	return append(statValues(x, index, arg, true), engine.Given{Index: slices.Index(x.Program.Rules.Stats, stat.Sides), Value: formula.Int(sides)})
}

func rollMaximum(x *engine.Execution, index int, arg command.Arg, half int) engine.Given {
	n := rollAtLeast(x, arg.Amounts[half], x.Program.LeastRolled(index), x.Program.Rules.Stats[index].Label)
	return engine.Given{Index: index, Value: formula.Int(n)}
}

func checkMaximum(x *engine.Execution, pool *model.Stat, maximum int64) {
	if maximum < 0 {
		x.Abort(fmt.Errorf("the maximum of %s cannot be negative; write current/maximum, as in %[1]s -5/10", words.Spoken(pool.Name)))
	}
}

// pairValues rolls current/maximum.
func pairValues(x *engine.Execution, index int, arg command.Arg) []engine.Given {
	pool := x.Program.Rules.Stats[index]
	if x.Program.Rules.Stats[pool.Maximum].Value != nil {
		x.Abort(fmt.Errorf("max %s is worked out from other values; give only the current %[1]s", words.Spoken(pool.Name)))
	}
	current := x.Dice.Roll(arg.Amounts[0])
	maximum := rollMaximum(x, pool.Maximum, arg, 1)
	checkMaximum(x, pool, maximum.Value.N)
	if current > maximum.Value.N && arg.Amounts[0].Dice()+arg.Amounts[1].Dice() == 0 {
		x.Abort(fmt.Errorf("%s %d/%d is over its maximum; write current/maximum", words.Spoken(pool.Name), current, maximum.Value.N))
	}
	return []engine.Given{maximum, {Index: index, Value: formula.Int(min(current, maximum.Value.N))}}
}
