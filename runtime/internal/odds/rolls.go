package odds

import (
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// rolls remembers the ways in which each roll can fall, as far as the rules that ask for it can tell them apart.
type rolls struct {
	rules  *model.Ruleset
	totals map[*dice.Expr][]dice.Chance
	known  map[engine.Asking]*roll
	usages map[*formula.Node]*usage
	// work is the steps that it has taken and nobody has been charged yet.
	work int
}

// A roll has one total to stand for all those that lead to the same.
type roll struct {
	chances []dice.Chance
	// isOrderless is set for a die of a pool in which the order of the faces makes no difference.
	isOrderless bool
	// counts holds what countsOf gave, by its face and its number of dice.
	counts map[[2]int][]dice.Chance
}

func newRolls(rules *model.Ruleset) *rolls {
	return &rolls{rules: rules, totals: map[*dice.Expr][]dice.Chance{}, known: map[engine.Asking]*roll{}, usages: map[*formula.Node]*usage{}}
}

// of gives the roll of e, which is the dice that were asked for or else one of them.
func (rs *rolls) of(asking engine.Asking, e *dice.Expr) (*roll, error) {
	if asking.Call == nil {
		asking.Dice = e
	}
	r := rs.known[asking]
	if r != nil {
		return r, nil
	}
	if rs.totals[e] == nil {
		chances, err := e.Chances()
		if err != nil {
			return nil, err
		}
		rs.totals[e] = chances
		rs.work += 20 * e.Dice() * len(chances)
	}
	r = &roll{chances: rs.totals[e], counts: map[[2]int][]dice.Chance{}}
	if asking.Call != nil {
		if rs.usages[asking.Call] == nil {
			rs.usages[asking.Call] = usageOf(rs.rules, asking.Call)
		}
		used := rs.usages[asking.Call]
		rs.work += used.cost() * len(r.chances)
		r.chances = used.merge(r.chances)
		r.isOrderless = used.isOrderless
	}
	rs.known[asking] = r
	return r, nil
}

// countsOf gives the chances of how many of count dice show a roll's nth face, given that none shows an earlier one.
func (rs *rolls) countsOf(r *roll, nth, count int) []dice.Chance {
	key := [2]int{nth, count}
	if r.counts[key] == nil {
		var later float64
		for _, face := range r.chances[nth+1:] {
			later += face.P
		}
		for hits, p := range dice.Binomial(count, r.chances[nth].P, later) {
			if p >= negligible {
				r.counts[key] = append(r.counts[key], dice.Chance{Total: int64(hits), P: p})
			}
		}
		rs.work += len(r.chances) + 20*count
	}
	return r.counts[key]
}
