package commands

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

var featureCommands = []Command{
	{Verb: command.Grant, Play: grant},
	{Verb: command.Revoke, Play: revoke},
	{Verb: command.SetUses, Play: setUses},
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
		params = append(params, &model.Param{About: &model.About{Name: field.Name}, Field: field, Type: field.Type, Max: math.MaxInt64})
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
	member := bound.Arg("feature").Value.Index()
	takeFrom(x, who(x, bound.Arg("who")), event.Held{Label: featureNamed(x, bound)}, func(id int64) bool { return x.Features.Revoke(id, member) })
}

func featureNamed(x *engine.Execution, bound *command.Binding) string {
	return words.Spaced(x.Program.Rules.Schema.Features.NameOf(bound.Arg("feature").Value))
}

func setUses(x *engine.Execution, bound *command.Binding) {
	left := countOf(x, bound.Arg("n"), 0)
	for _, id := range who(x, bound.Arg("who")) {
		key, ok := x.Features.Meant(id, bound.Arg("feature").Value.Index())
		if ok {
			x.Features.SetLeft(id, key, left)
		}
	}
}

// featureMeant is for WHO uses ITEM. It gives the feature of the same name if that is what the user has, or else -1.
func featureMeant(x *engine.Execution, bound *command.Binding) int {
	item := bound.Arg("item")
	member, isFeature := x.Program.Rules.Schema.Features.Find(item.Words.Text())
	if !isFeature || !bound.Arg("one").Given {
		return -1
	}
	user := x.Character(bound.Arg("one").Who()[0])
	switch {
	case !x.Features.Has(user, member):
		return -1
	case item.Coined == "" && user.Carried(item.Value.Index()).Count > 0:
		name, who := item.Words.Text(), roster.Spelt(user.Name)
		rest := cmp.Or(bound.Arg("who").Words.String(), who)
		if details := bound.Arg("details"); details.Given {
			rest += " with " + details.Words.String()
		}
		x.Abort(&command.ChoiceError{
			Reason:  fmt.Sprintf("%s has both the feature %s and the item", user.Name, name),
			Instead: []string{fmt.Sprintf("%s uses feature %s on %s", who, name, rest), fmt.Sprintf("take %s from %s; use %[1]s on %[3]s", name, who, rest)},
		})
	}
	return member
}

func useFeature(x *engine.Execution, bound *command.Binding) {
	useMember(x, bound, bound.Arg("feature").Value.Index())
}

func useMember(x *engine.Execution, bound *command.Binding, member int) {
	user := bound.Arg("one").Who()[0]
	key, ok := x.Features.Meant(user, member)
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
