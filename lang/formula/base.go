package formula

import "github.com/expr-lang/expr/ast"

// base types base(who.stat) and base(who[stat]).
func (c *Checker) base(n *Node, args []ast.Node) *Node {
	modifying := c.Modifying
	c.Modifying = "" // in a modify block too, this is the stat itself and not its value so far
	stat := c.expect(args[0], Type{})
	c.Modifying = modifying
	switch {
	case stat.Type.Kind == Invalid:
		return stat
	case stat.Op == OpStat:
		n.Args = []*Node{stat.Args[0], constant(Nth(stat.Index), c.Schema.Stats.Type(), stat.At)}
	case stat.Op == OpStatNamed:
		n.Args = stat.Args
	default:
		return c.fail(stat.At, "base takes a stat, as in base(self.x)")
	}
	n.Type = stat.Type
	return n
}
