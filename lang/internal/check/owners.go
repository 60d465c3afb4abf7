package check

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
)

// markOwners notes which stats and conditions are the rules' to change, and which the GM's.
func (b *builder) markOwners() {
	for _, c := range b.Conditions {
		c.ByHand = true
	}
	for _, root := range b.typed {
		for n := range root.All() {
			switch {
			case n.Op == formula.OpGain:
				for _, i := range b.couldBe(n.Args[1]) {
					b.Conditions[i].ByHand = false
				}
			case n.Op.Changes() && n.Args[0].Op == formula.OpStat:
				b.Stats[n.Args[0].Index].Written = true
			case n.Op.Changes() && n.Args[0].Op == formula.OpStatNamed:
				for _, stat := range n.Args[0].Args[1].Value.List() {
					b.Stats[stat.Index()].Written = true
				}
			}
		}
	}
	for _, c := range b.Conditions {
		c.ByHand = b.flag(blockOf(c.About), "manual") || c.ByHand
	}
}

// couldBe lists the conditions that an expression might give.
func (b *builder) couldBe(n *formula.Node) (conditions []int) {
	switch n.Op {
	case formula.OpConst:
		conditions = []int{n.Value.Index()}
	case formula.OpIf:
		conditions = append(b.couldBe(n.Args[1]), b.couldBe(n.Args[2])...)
	case formula.OpCell:
		for _, row := range n.Args[0].Type.Set.Members {
			conditions = append(conditions, row.Cells[n.Index].Index())
		}
	default:
		for i := range b.Conditions {
			conditions = append(conditions, i)
		}
	}
	return slices.DeleteFunc(conditions, func(i int) bool { return i < 0 })
}
