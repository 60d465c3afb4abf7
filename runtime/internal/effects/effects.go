// Package effects owns what an action could do, as far as its rules tell without being run.
package effects

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A Summary is what an action's rules can do, with those of the actions that it calls.
type Summary struct {
	Stats map[int]bool
	// Calls includes the action itself.
	Calls      map[*model.Action]bool
	PassesTime bool
}

// Of sums up an action.
func Of(rules *model.Ruleset, action *model.Action) *Summary {
	s := &Summary{Stats: map[int]bool{}, Calls: map[*model.Action]bool{}}
	s.add(rules, action)
	return s
}

func (s *Summary) add(rules *model.Ruleset, action *model.Action) {
	s.Calls[action] = true
	for _, rule := range action.Rules {
		for n := range rule.Do.All() {
			switch {
			case n.Op.Changes() && n.Args[0].Op == formula.OpStat:
				s.Stats[n.Args[0].Index] = true
			case n.Op == formula.OpPass:
				s.PassesTime = true
			case n.Op == formula.OpCall && !s.Calls[rules.Actions[n.Index]]:
				s.add(rules, rules.Actions[n.Index])
			}
		}
	}
}
