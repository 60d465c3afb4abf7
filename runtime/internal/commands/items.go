package commands

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

var itemCommands = []Command{
	{Verb: command.Give, Play: func(x *engine.Execution, bound *command.Binding) { give(x, bound, 1) }},
	{Verb: command.Take, Play: func(x *engine.Execution, bound *command.Binding) { give(x, bound, -1) }},
	{Verb: command.Use, Play: use},
	{Verb: command.Equip, Play: func(x *engine.Execution, bound *command.Binding) { equip(x, bound, true) }},
	{Verb: command.Unequip, Play: func(x *engine.Execution, bound *command.Binding) { equip(x, bound, false) }},
}

func give(x *engine.Execution, bound *command.Binding, sign int64) {
	item, count := bound.Arg("item").Value.Index(), countOf(x, bound.Arg("n"), 0)
	for _, id := range who(x, bound.Arg("who")) {
		x.Items.Give(id, item, sign*count)
	}
}

func equip(x *engine.Execution, bound *command.Binding, worn bool) {
	for _, id := range who(x, bound.Arg("who")) {
		x.Items.Equip(id, bound.Arg("item").Value.Index(), worn)
	}
}

func use(x *engine.Execution, bound *command.Binding) {
	index, targets, user := bound.Arg("item").Value.Index(), who(x, bound.Arg("who")), int64(0)
	if one := bound.Arg("one"); one.Given {
		user = one.Who()[0]
	}
	if len(targets) == 0 {
		targets = []int64{user}
	}
	item := x.Program.Rules.Items[index]
	given := details(x, item.Label, item.Params, bound.Arg("details"), append(bound.Arg("one").Who(), targets...))
	for i, param := range item.Params {
		if !param.Field.Optional && !slices.ContainsFunc(given, func(g engine.Given) bool { return g.Index == i }) {
			x.Abort(fmt.Errorf("%s needs its %s; end the command with: with %[2]s VALUE", item.Label, param.Label))
		}
	}
	x.Items.Use(index, user, targets, given)
}
