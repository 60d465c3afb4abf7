package formula

import "errors"

// Constant works out an expression that reads nothing from the game. ok is false if it does read something.
func Constant(n *Node, slots int) (v Value, ok bool, err error) {
	if n.Op == OpConst {
		return n.Value, !n.Broken(), nil
	}
	bound := map[int]bool{}
	for part := range n.All() {
		if part.Op == OpLet || part.Op >= OpAny && part.Op <= OpFind {
			bound[part.Index] = true
		}
		if !part.Op.Pure() || part.Type.Kind == Invalid || part.Op == OpVar && !bound[part.Index] {
			return Value{}, false, nil
		}
	}
	h := &loadTime{steps: 1000 * n.Size()}
	v = h.Compile(n)(make(Vars, slots))
	return v, true, h.err
}

// loadTime is the Host of expressions that are worked out while a ruleset loads.
type loadTime struct {
	steps int
	err   error
}

func (h *loadTime) Compile(n *Node) Code { return Pure(h, n) }

func (h *loadTime) Fail(err error) {
	if h.err == nil {
		h.err = err
	}
}

func (h *loadTime) Spend(steps int) bool {
	if h.steps -= steps; h.steps < 0 {
		h.Fail(errors.New("this is over the step limit for a fixed value; write the result instead"))
	}
	return h.err == nil
}
