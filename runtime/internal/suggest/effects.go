package suggest

import (
	"maps"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// effects is what an action's rules can do, with those of the actions that it calls.
type effects struct {
	stats      map[int]bool
	calls      map[*model.Action]bool
	passesTime bool
}

func (v *vocabulary) effectsOf(action *model.Action) *effects {
	if known := v.effects[action]; known != nil {
		return known
	}
	e := &effects{stats: map[int]bool{}, calls: map[*model.Action]bool{action: true}}
	v.effects[action] = e
	for _, rule := range action.Rules {
		for n := range rule.Do.All() {
			switch {
			case n.Op.Changes() && n.Args[0].Op == formula.OpStat:
				e.stats[n.Args[0].Index] = true
			case n.Op == formula.OpPass:
				e.passesTime = true
			case n.Op == formula.OpCall:
				called := v.effectsOf(v.Rules.Actions[n.Index])
				maps.Copy(e.stats, called.stats)
				maps.Copy(e.calls, called.calls)
				e.passesTime = e.passesTime || called.passesTime
			}
		}
	}
	return e
}
