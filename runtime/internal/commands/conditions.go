package commands

import (
	"fmt"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

func inflict(x *engine.Execution, bound *command.Binding) {
	marker, duration := markerNamed(x, bound), bound.Arg("duration")
	if marker != "" {
		lasting := formula.Lasting(formula.Never, 0)
		if duration.Given {
			lasting = valueOf(x, duration, formula.Of(formula.Duration))
		}
		for _, id := range who(x, bound.Arg("who")) {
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
	targets := who(x, bound.Arg("who"))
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
	marker, targets := markerNamed(x, bound), who(x, bound.Arg("who"))
	if marker != "" {
		takeFrom(x, targets, event.Held{Name: marker, Label: marker}, func(id int64) bool { return x.Improvised.Unmark(id, marker) })
		return
	}
	index := bound.Arg("condition").Value.Index()
	if bound.Arg("n").Given {
		x.Conditions.ClearCopy(bound.Arg("one").Who()[0], index, countOf(x, bound.Arg("n"), 0))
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
