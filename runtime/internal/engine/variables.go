package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// slotsReadBy gives a node for each variable that some nodes read and do not themselves bind. Any of them may be nil.
func slotsReadBy(nodes ...*formula.Node) (read []*formula.Node) {
	var visit func(n *formula.Node, bound []int)
	visit = func(n *formula.Node, bound []int) {
		isListed := func(v *formula.Node) bool { return v.Index == n.Index }
		switch {
		case n == nil:
		case n.Op == formula.OpLet || n.Op.Folds():
			visit(n.Args[0], bound)
			visit(n.Args[1], append(bound, n.Index))
		case n.Op == formula.OpVar && !slices.Contains(bound, n.Index) && !slices.ContainsFunc(read, isListed):
			read = append(read, n)
		default:
			for _, arg := range n.Args {
				visit(arg, bound)
			}
		}
	}
	visit(together(nodes...), nil)
	return read
}

// slotsSetBy lists the variables that some nodes may set.
func slotsSetBy(nodes ...*formula.Node) (slots []int) {
	for n := range together(nodes...).All() {
		if n.Op.Changes() && n.Args[0].Op == formula.OpVar && !slices.Contains(slots, n.Args[0].Index) {
			slots = append(slots, n.Args[0].Index)
		}
	}
	return slots
}

// together makes one tree of several, to be looked through and not run.
func together(nodes ...*formula.Node) *formula.Node { return &formula.Node{Args: nodes} }

// acts reports whether any part of n rolls dice or changes something. n may be nil.
func acts(n *formula.Node) bool {
	return n != nil && (n.Op.Acts() || slices.ContainsFunc(n.Args, acts))
}

// inputs lists the variables that a block needs from whoever runs it.
func (r *routine) inputs() (inputs []*formula.Node) {
	if r.action != nil {
		for _, p := range r.action.Params {
			inputs = append(inputs, &formula.Node{Op: formula.OpVar, Index: p.Slot, Type: p.Type})
		}
		return inputs
	}
	nodes := []*formula.Node{r.tree, {Op: formula.OpVar, Index: r.selfSlot}}
	for _, slot := range r.gateSets() {
		nodes = append(nodes, &formula.Node{Op: formula.OpVar, Index: slot})
	}
	return slices.DeleteFunc(slotsReadBy(nodes...), func(v *formula.Node) bool {
		return slices.ContainsFunc(r.Rules, func(rule *model.Rule) bool { return rule.Kind == "let" && rule.Do.Args[0].Index == v.Index })
	})
}

// outputs lists the variables that a block may set, and whoever runs it may read afterwards.
func (r *routine) outputs() []*formula.Node {
	if r.action != nil {
		return slotsReadBy(r.result)
	}
	return slices.DeleteFunc(append(slotsReadBy(r.result), r.inputs()...), func(v *formula.Node) bool {
		return !slices.Contains(r.changed, v.Index) && !slices.Contains(r.gateSets(), v.Index)
	})
}

// gateSets lists the variables that passGate may set.
func (r *routine) gateSets() []int {
	if r.Spends == nil {
		return nil
	}
	return []int{r.selfSlot + 1 + formula.DetailUsesLeft}
}
