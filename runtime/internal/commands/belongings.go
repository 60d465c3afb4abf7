package commands

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/position"
)

// These sentences are about what a character has: conditions, items, features and notes.

// markerNamed gives the marker that a sentence is about, or "" if it is about a condition of the rules.
func markerNamed(x *engine.Execution, bound *command.Binding) string {
	name := bound.Arg("condition").Coined
	if name != "" && (bound.Arg("level").Given || bound.Arg("label").Given || bound.Arg("details").Given) {
		x.Abort(fmt.Errorf("%s is a marker, so it can have a duration but no level, label or details", name))
	}
	return name
}

func inflict(x *engine.Execution, bound *command.Binding) {
	marker, duration := markerNamed(x, bound), bound.Arg("duration")
	if marker != "" {
		lasting := formula.Lasting(formula.Never, 0)
		if duration.Given {
			lasting = valueOf(x, duration, formula.Of(formula.Duration))
		}
		for _, id := range named(x, bound) {
			x.Improvised.Mark(id, marker, lasting)
		}
		return
	}
	index := bound.Arg("condition").Value.Index()
	condition := x.Program.Rules.Conditions[index]
	grant := engine.Grant{Condition: index, Timed: duration.Given}
	level := bound.Arg("level")
	if level.Given {
		grant.Given = append(grant.Given, engine.Given{Index: formula.DetailLevel, Value: levelOf(x, condition, level)})
	}
	grant.Duration = valueOf(x, duration, formula.Of(formula.Duration))
	targets := named(x, bound)
	grant.Given = append(grant.Given, detailsOf(x, condition, bound, targets)...)
	for _, id := range targets {
		x.Conditions.Inflict(id, grant)
	}
}

// detailsOf reads the label and the params that a sentence gives a condition.
func detailsOf(x *engine.Execution, condition *model.Condition, bound *command.Binding, targets []int64) (given []engine.Given) {
	label := bound.Arg("label")
	if label.Given {
		given = append(given, engine.Given{Index: formula.DetailLabel, Value: label.Value})
	}
	for _, detail := range details(x, condition.Label, condition.Params, bound.Arg("details"), rowOwners{first: targets}) {
		given = append(given, engine.Given{Index: formula.OwnDetails + detail.Index, Value: detail.Value})
	}
	return given
}

func levelOf(x *engine.Execution, condition *model.Condition, typed command.Arg) formula.Value {
	level := countOf(x, typed, 1)
	if condition.MaxLevel == 0 {
		x.Abort(fmt.Errorf("%s has no levels; leave the number out, or for a duration write for %d rounds at the end", condition.Label, level))
	} else if level == 0 {
		x.Reject("a level is 1 or more; to take %s off, use clear", condition.Label)
	}
	return formula.Int(level)
}

func clearCondition(x *engine.Execution, bound *command.Binding) {
	marker, targets := markerNamed(x, bound), named(x, bound)
	if marker != "" {
		takeFrom(x, targets, event.Held{Name: marker, Label: marker}, func(id int64) bool { return x.Improvised.Unmark(id, marker) })
		return
	}
	index := bound.Arg("condition").Value.Index()
	if bound.Arg("n").Given {
		x.Conditions.ClearCopy(one(bound, "one"), index, countOf(x, bound.Arg("n"), 0))
		return
	}
	condition := x.Program.Rules.Conditions[index]
	with := detailsOf(x, condition, bound, targets)
	held := event.Held{Name: condition.Name, Label: condition.Label, Note: bound.Arg("label").Value.Text(), Kind: bound.Arg("details").Words.String()}
	takeFrom(x, targets, held, func(id int64) bool { return x.Conditions.Clear(id, index, with) })
}

// takeFrom takes something from each target. If only one was named, and did not have it, the table is told.
func takeFrom(x *engine.Execution, targets []int64, what event.Held, take func(id int64) (had bool)) {
	for _, id := range targets {
		had := take(id)
		if !had && len(targets) == 1 {
			x.Tell(id, event.Absent{Held: what})
		}
	}
}

func give(x *engine.Execution, bound *command.Binding) {
	count := countOf(x, bound.Arg("n"), 0)
	if bound.Phrase.Verb == command.Take {
		count = -count
	}
	for _, id := range named(x, bound) {
		carry(x, id, bound.Arg("item"), count)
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
	giver, count := one(bound, "one"), countOf(x, bound.Arg("n"), 0)
	takers := without(named(x, bound), []int64{giver})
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

// needItem rejects a sentence about a thing, which can be neither used nor worn. It reports whether play goes on.
func needItem(x *engine.Execution, bound *command.Binding) bool {
	name := bound.Arg("item").Coined
	if name != "" {
		x.Reject("%s has no rules, so it is only counted; to spend some, type take N %[1]s from WHO", name)
	}
	return x.OK()
}

func equip(x *engine.Execution, bound *command.Binding) {
	if !needItem(x, bound) {
		return
	}
	for _, id := range named(x, bound) {
		x.Items.Equip(id, bound.Arg("item").Value.Index(), bound.Phrase.Verb == command.Equip)
	}
}

// targetsOf lists those whom an item or a feature is used on: the user, unless the sentence says otherwise.
func targetsOf(bound *command.Binding) command.Arg {
	if bound.Arg("who").Given {
		return bound.Arg("who")
	}
	return bound.Arg("one")
}

func use(x *engine.Execution, bound *command.Binding) {
	if member := featureMeant(x, bound); member >= 0 {
		useFeature(x, bound, member)
		return
	}
	if !needItem(x, bound) {
		return
	}
	index, targets := bound.Arg("item").Value.Index(), who(x, targetsOf(bound))
	item := x.Program.Rules.Items[index]
	given := details(x, item.Label, item.Params, bound.Arg("details"), ownersIn(bound.Arg("one").Who(), targets))
	for i, param := range item.Params {
		if !param.Field.Optional && !slices.ContainsFunc(given, func(g engine.Given) bool { return g.Index == i }) {
			x.Abort(fmt.Errorf("%s needs its %s; end the command with: with %[2]s VALUE", item.Label, param.Label))
		}
	}
	x.Items.Use(index, one(bound, "one"), targets, given)
}

// featureMeant is for WHO uses ITEM. It gives the feature of the same name if that is what the user has, or else -1.
func featureMeant(x *engine.Execution, bound *command.Binding) int {
	item := bound.Arg("item")
	member, isFeature := x.Program.Rules.Schema.Features.Find(item.Words.Text())
	if !isFeature || !bound.Arg("one").Given {
		return -1
	}
	user := x.Character(one(bound, "one"))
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

func useFeature(x *engine.Execution, bound *command.Binding, member int) {
	user, on := one(bound, "one"), targetsOf(bound)
	key, ok := x.Features.Meant(user, member)
	if !ok {
		return
	}
	feature := x.Program.Rules.Features[key.Feature]
	given := details(x, feature.Label, feature.Params, bound.Arg("details"), ownersIn([]int64{user}, on.Who()))
	for i := range given {
		given[i].Index += formula.OwnDetails
	}
	x.Features.Use(user, key, valueOf(x, on, formula.Of(formula.Character).ListOf()), given)
}

func grant(x *engine.Execution, bound *command.Binding) {
	key, targets := x.Features.KeyOf(bound.Arg("feature").Value.Index()), named(x, bound)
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
	takeFrom(x, named(x, bound), event.Held{Label: featureNamed(x, bound)}, func(id int64) bool { return x.Features.Revoke(id, member) })
}

func featureNamed(x *engine.Execution, bound *command.Binding) string {
	return words.Spaced(x.Program.Rules.Schema.Features.NameOf(bound.Arg("feature").Value))
}

func setUses(x *engine.Execution, bound *command.Binding) {
	left := countOf(x, bound.Arg("n"), 0)
	for _, id := range named(x, bound) {
		key, ok := x.Features.Meant(id, bound.Arg("feature").Value.Index())
		if ok {
			x.Features.SetLeft(id, key, left)
		}
	}
}

// sheetNote reads "on WHO: TEXT". Any other note has no ids.
func sheetNote(binder command.Binder, s command.Sentence) (ids []int64, text string) {
	name, text, found := strings.Cut(s.From(1).String(), ":")
	if !s.Is(0, "on") || !found {
		return nil, ""
	}
	return charactersIn(binder, command.Split(name)), strings.TrimSpace(text)
}

func isSheetNote(at position.Position, s command.Sentence) bool {
	ids, _ := sheetNote(binderAt(at.Rules.Program, &at.State), s)
	return ids != nil
}

// writeNote is for a note on a sheet. One in the log is no part of the game.
func writeNote(x *engine.Execution, step *command.Step) {
	x.Spend(bindCost)
	ids, text := sheetNote(binderOf(x), step.Words)
	switch {
	case ids == nil:
		x.Abort(notAloneError(step))
	case text == "":
		x.Abort(errors.New("the note is empty; write note on WHO: TEXT"))
	}
	for _, id := range ids {
		x.Improvised.Note(id, text)
	}
}

func clearNotes(x *engine.Execution, bound *command.Binding) {
	number := int64(0)
	typed := bound.Arg("n")
	if typed.Given {
		number = countOf(x, typed, 1)
		if number == 0 {
			x.Reject("notes are numbered from 1; show WHO lists them")
		}
	}
	for _, id := range named(x, bound) {
		x.Improvised.Erase(id, number)
	}
}
