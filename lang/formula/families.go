package formula

import (
	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Family is one stat for each row of a table.
type Family struct {
	Name  string
	Table *Set
	// Stats has the position of each row's stat.
	Stats []int
}

// Family finds a family of stats by its name or an alias.
func (s *Schema) Family(name string) *Family { return s.Families[words.Fold(name)] }

// familyMember types who.family.row and who.family[row]. It gives nil if the tree is something else.
func (c *Checker) familyMember(n *ast.MemberNode) *Node {
	inner, ok := n.Node.(*ast.MemberNode)
	if !ok {
		return nil
	}
	name, ok := inner.Property.(*ast.StringNode)
	if !ok || c.Schema.Family(name.Value) == nil || !c.hasSheet(inner.Node) {
		return nil
	}
	family, at := c.Schema.Family(name.Value), c.span(name)
	c.extent = c.extent.join(at)
	c.recordMember(at, c.Schema.Stats, family.Stats[0])
	who := c.holder(inner.Node, family.Stats[0], family.Name, at)
	row := c.expect(n.Property, family.Table.Type())
	switch {
	case who.Type.Kind == Invalid || row.Type.Kind == Invalid:
		return &Node{At: at}
	case row.Op == OpConst && row.Value.N != 0:
		return c.stat(who, family.Stats[row.Value.Index()], at)
	case family.Name == c.Modifying && who.Op == OpVar && who.Name == "self":
		return c.fail(at, "this would be worked out from itself; write %s for the value so far", family.Name)
	}
	stats := make([]Value, len(family.Stats))
	for i, stat := range family.Stats {
		stats[i] = Nth(stat)
	}
	key := &Node{Op: OpRowStat, Type: c.Schema.Stats.Type(), Name: family.Name, Value: List(stats), Args: []*Node{row}, At: row.At}
	return &Node{Op: OpStatNamed, Type: c.Schema.StatSigns[family.Stats[0]].Type(), Args: []*Node{who, key}, At: at}
}

// hasSheet reports whether a tree is a character or the table, and not a row with a column named like a stat.
func (c *Checker) hasSheet(tree ast.Node) bool {
	if c.isShared(tree) {
		return true
	}
	trial := &Checker{Schema: c.Schema, Scope: c.Scope.Branch(), Acting: true, Character: c.Character, source: c.source, visits: c.visits}
	t := trial.infer(tree, Type{}).Type
	c.visits = trial.visits
	root, isName := tree.(*ast.IdentifierNode)
	isOptions := isName && root.Value == "options"
	return t.Is(Character) || t.Kind == Invalid && !isOptions
}

func (c *Checker) whichRow(name string, at Span) *Node {
	table := c.Schema.Family(name).Table
	return c.fail(at, "there is one %s for each %s; say which, as in %[1]s[%[2]s] or %[1]s.%[3]s", name, table.Name, table.Members[0].Name)
}

func (compile Compiler[R]) rowStat(n *Node) Closure[R] {
	row, stats := compile(n.Args[0]), n.Value.List()
	return func(run R, vars Vars) Value {
		if i := row(run, vars).Index(); i >= 0 {
			return stats[i]
		}
		return Value{}
	}
}
