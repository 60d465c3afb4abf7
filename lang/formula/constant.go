package formula

import "errors"

// Constant works out an expression that reads nothing from the game. ok is false if it does read something.
func Constant(n *Node, slots int) (v Value, ok bool, err error) {
	if n.Op == OpConst {
		return n.Value, !n.Broken(), nil
	}
	bound := map[int]bool{}
	for part := range n.All() {
		if part.Op == OpLet || part.Op.Folds() {
			bound[part.Index] = true
		}
		if !part.Op.Pure() || part.Type.Kind == Invalid || part.Op == OpVar && !bound[part.Index] {
			return Value{}, false, nil
		}
	}
	run := &loadTime{steps: 1000 * n.Size()}
	v = compileConstant(n)(run, make(Vars, slots))
	return v, true, run.err
}

// loadTime is the Run of expressions that are worked out while a ruleset loads.
type loadTime struct {
	steps int
	err   error
}

func compileConstant(n *Node) Closure[*loadTime] { return Compiler[*loadTime](compileConstant).Pure(n) }

func (run *loadTime) Fail(err error) {
	if run.err == nil {
		run.err = err
	}
}

func (run *loadTime) Spend(steps int) bool {
	run.steps -= steps
	if run.steps < 0 {
		run.Fail(errors.New("this is over the step limit for a fixed value; write the result instead"))
	}
	return run.err == nil
}
