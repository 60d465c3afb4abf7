package engine

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A Breach is an invariant that is false for someone.
type Breach struct {
	Invariant *model.About
	Who       event.Person
	Read      []event.Named
}

// CheckInvariants fails the command if a stat cannot be worked out, or with the error that worded gives if an
// invariant of the ruleset is false for anyone.
func (x *Execution) CheckInvariants(worded func(Breach) error) {
	for _, id := range x.Holders() {
		for _, index := range x.Program.StatsOf(id) {
			x.Stats.Get(id, index)
		}
	}
	for _, id := range x.Everyone() {
		for _, invariant := range x.Program.Rules.Invariants {
			if x.evalFor(id, invariant.About, invariant.Value, invariant.Slots).True() || !x.OK() {
				continue
			}
			vars := make(formula.Vars, invariant.Slots)
			vars[0] = formula.Int(id)
			breach := Breach{invariant.About, person(x, id), x.Read().readings(invariant.Value, vars)}
			x.Abort(&fault{err: worded(breach), rule: invariant.About})
		}
	}
}
