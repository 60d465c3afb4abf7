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
	{Verb: command.HandOver, Play: handOver},
	{Verb: command.Use, Play: use},
	{Verb: command.Equip, Play: func(x *engine.Execution, bound *command.Binding) { equip(x, bound, true) }},
	{Verb: command.Unequip, Play: func(x *engine.Execution, bound *command.Binding) { equip(x, bound, false) }},
}

func give(x *engine.Execution, bound *command.Binding, sign int64) {
	count := countOf(x, bound.Arg("n"), 0)
	for _, id := range who(x, bound.Arg("who")) {
		carry(x, id, bound.Arg("item"), sign*count)
	}
}

// carry changes how many of an item or a thing a character has.
func carry(x *engine.Execution, id int64, what command.Arg, change int64) {
	if what.Coined != "" {
		x.Improvised.Give(id, what.Coined, change)
	} else {
		x.Items.Give(id, what.Value.Index(), change)
	}
}

// handOver gives the whole count to each of those named, other than the giver.
func handOver(x *engine.Execution, bound *command.Binding) {
	giver, count := bound.Arg("one").Who()[0], countOf(x, bound.Arg("n"), 0)
	takers := slices.DeleteFunc(who(x, bound.Arg("who")), func(id int64) bool { return id == giver })
	if len(takers) == 0 {
		x.Reject("%s cannot give to themselves; name someone else", x.Name(giver))
	}
	for range takers {
		carry(x, giver, bound.Arg("item"), -count)
	}
	for _, id := range takers {
		carry(x, id, bound.Arg("item"), count)
	}
}

// needItem rejects a sentence about a thing, which can be neither used nor worn.
func needItem(x *engine.Execution, bound *command.Binding) {
	name := bound.Arg("item").Coined
	if name != "" {
		x.Reject("%s has no rules, so it is only counted; to spend some, type take N %[1]s from WHO", name)
	}
}

func equip(x *engine.Execution, bound *command.Binding, worn bool) {
	needItem(x, bound)
	if !x.OK() {
		return
	}
	for _, id := range who(x, bound.Arg("who")) {
		x.Items.Equip(id, bound.Arg("item").Value.Index(), worn)
	}
}

func use(x *engine.Execution, bound *command.Binding) {
	if member := featureMeant(x, bound); member >= 0 {
		useMember(x, bound, member)
		return
	}
	needItem(x, bound)
	if !x.OK() {
		return
	}
	index, targets, user := bound.Arg("item").Value.Index(), who(x, bound.Arg("who")), int64(0)
	one := bound.Arg("one")
	if one.Given {
		user = one.Who()[0]
	}
	if len(targets) == 0 {
		targets = []int64{user}
	}
	item := x.Program.Rules.Items[index]
	given := details(x, item.Label, item.Params, bound.Arg("details"), ownersIn(bound.Arg("one").Who(), targets))
	for i, param := range item.Params {
		if !param.Field.Optional && !slices.ContainsFunc(given, func(g engine.Given) bool { return g.Index == i }) {
			x.Abort(fmt.Errorf("%s needs its %s; end the command with: with %[2]s VALUE", item.Label, param.Label))
		}
	}
	x.Items.Use(index, user, targets, given)
}
