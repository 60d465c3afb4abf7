package engine

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// inlined gives the body of a small formula as it would read in its caller's frame, or nil if it needs one of its own.
func inlined(f *model.Formula, args []*formula.Node) *formula.Node {
	const largest = 24 // its steps go uncharged
	isComputed := func(arg *formula.Node) bool { return arg.Op != formula.OpVar }
	if len(args) < len(f.Params) || slices.ContainsFunc(args, isComputed) || f.Value.Size() > largest {
		return nil
	}
	for n := range f.Value.All() {
		// Lets and folds write to slots, except for a tag test that is the whole body and so is spelt out.
		if n.Op == formula.OpFormula || n.Op == formula.OpLet || n.Op.Folds() && (n != f.Value || !isTagTest(n)) {
			return nil
		}
	}
	return reslotted(f.Value, args)
}

// reslotted copies an expression, with each param read from the variable that was given for it.
func reslotted(n *formula.Node, args []*formula.Node) *formula.Node {
	if n == nil {
		return nil
	}
	moved := *n
	if n.Op == formula.OpVar && n.Index < len(args) {
		moved.Index = args[n.Index].Index
	}
	moved.Args = make([]*formula.Node, len(n.Args))
	for i, arg := range n.Args {
		moved.Args[i] = reslotted(arg, args)
	}
	return &moved
}
