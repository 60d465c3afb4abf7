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
	marker := markerNamed(x, bound)
	if marker != "" {
		mark(x, bound, marker)
		return
	}
	index, duration := bound.Arg("condition").Value.Index(), bound.Arg("duration")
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
	marker := markerNamed(x, bound)
	if marker != "" {
		unmark(x, bound, marker)
		return
	}
	index, label := bound.Arg("condition").Value.Index(), bound.Arg("label").Value.Text()
	condition, targets := x.Program.Rules.Conditions[index], who(x, bound.Arg("who"))
	if bound.Arg("n").Given {
		x.Conditions.ClearCopy(bound.Arg("one").Who()[0], index, countOf(x, bound.Arg("n"), 0))
		return
	}
	with := detailsOf(x, condition, bound, targets)
	for _, id := range targets {
		wasOn := x.Conditions.Clear(id, index, with)
		if !wasOn && len(targets) == 1 {
			x.Tell(id, event.Absent{Held: event.Held{Name: condition.Name, Label: condition.Label, Note: label, Kind: bound.Arg("details").Words.String()}})
		}
	}
}
