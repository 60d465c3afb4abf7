package commands

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

var featureCommands = []Command{
	{Verb: command.Grant, Play: grant},
	{Verb: command.Revoke, Play: revoke},
	{Verb: command.UseFeature, Play: useFeature},
}

func grant(x *engine.Execution, bound *command.Binding) {
	key, targets := x.Features.KeyOf(bound.Arg("feature").Value.Index()), who(x, bound.Arg("who"))
	if !x.OK() {
		return
	}
	feature := x.Program.Rules.Features[key.Feature]
	var params []*model.Param
	for _, field := range formula.UsesFields() {
		params = append(params, &model.Param{About: &model.About{Name: field.Name}, Field: field, Type: field.Type, Max: formula.MaxList})
	}
	given := details(x, feature.Label, slices.Concat(params, feature.Params), bound.Arg("details"), rowOwners{first: targets})
	for _, id := range targets {
		before := x.Progress()
		x.Features.Grant(id, key, "", given)
		if x.Progress() == before {
			x.Tell(0, event.Said{Text: x.Name(id) + " has " + featureNamed(x, bound) + " already"})
		}
	}
}

func revoke(x *engine.Execution, bound *command.Binding) {
	targets := who(x, bound.Arg("who"))
	for _, id := range targets {
		had := x.Features.Revoke(id, bound.Arg("feature").Value.Index())
		if !had && len(targets) == 1 {
			x.Tell(id, event.Absent{Held: event.Held{Label: featureNamed(x, bound)}})
		}
	}
}

func featureNamed(x *engine.Execution, bound *command.Binding) string {
	return words.Spaced(x.Program.Rules.Schema.Features.NameOf(bound.Arg("feature").Value))
}

func useFeature(x *engine.Execution, bound *command.Binding) {
	user := bound.Arg("one").Who()[0]
	key, ok := x.Features.Meant(user, bound.Arg("feature").Value.Index())
	if !ok {
		return
	}
	feature, on := x.Program.Rules.Features[key.Feature], bound.Arg("who")
	if !on.Given {
		on = bound.Arg("one")
	}
	given := details(x, feature.Label, feature.Params, bound.Arg("details"), ownersIn([]int64{user}, on.Who()))
	for i := range given {
		given[i].Index += formula.OwnDetails
	}
	x.Features.Use(user, key, valueOf(x, on, formula.Of(formula.Character).ListOf()), given)
}
