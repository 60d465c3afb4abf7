package check

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// isWatchful reports whether a change to one character can matter to another: through the expressions behind the
// stats, which are given, or through a modifier or a threshold.
func isWatchful(rules *model.Ruleset, watched []*formula.Node) bool {
	for _, m := range allModifiers(rules) {
		watched = append(watched, m.When, m.By, m.To)
	}
	for _, t := range rules.Thresholds {
		watched = append(watched, t.When)
	}
	l := locality{rules.Formulas, map[int]bool{}}
	return slices.ContainsFunc(watched, func(n *formula.Node) bool { return !l.readsOnly(n, 1) })
}

// locality tells whose sheets an expression reads.
type locality struct {
	formulas []*model.Formula
	known    map[int]bool // the answers of readsOnlyParams
}

// readsOnly reports whether n reads no character but those in its first slots, and not the fight.
func (l locality) readsOnly(n *formula.Node, slots int) bool {
	for part := range n.All() {
		if slices.Contains(readsTable, part.Op) {
			return false
		}
		if part.Op == formula.OpFormula && !l.readsOnlyParams(part.Index) {
			return false
		}
		readsAnother := slices.ContainsFunc(part.Args, func(arg *formula.Node) bool {
			return arg != nil && arg.Type.Kind == formula.Character && (arg.Op != formula.OpVar || arg.Index >= slots)
		})
		if readsAnother && slices.Contains(readsCharacter, part.Op) {
			return false
		}
	}
	return true
}

var readsTable = []formula.Op{formula.OpEveryone, formula.OpInFight, formula.OpActing, formula.OpRoundNumber, formula.OpInitiative, formula.OpHasInitiative}

var readsCharacter = []formula.Op{
	formula.OpFormula, formula.OpStat, formula.OpStatNamed, formula.OpBase, formula.OpHas, formula.OpDetail, formula.OpCarried, formula.OpEquipped,
}

// readsOnlyParams reports whether a formula reads no character but those that it is given.
func (l locality) readsOnlyParams(index int) bool {
	if answer, known := l.known[index]; known {
		return answer
	}
	f := l.formulas[index]
	defaultReadsAnother := func(p *model.Param) bool {
		return p.Default != nil && (p.Type.Kind == formula.Character || !l.readsOnly(p.Default, len(f.Params)))
	}
	l.known[index] = false // until known, since a default can call the formula that it belongs to
	l.known[index] = l.readsOnly(f.Value, len(f.Params)) && !slices.ContainsFunc(f.Params, defaultReadsAnother)
	return l.known[index]
}
