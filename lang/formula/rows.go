package formula

import (
	"errors"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/houserule-dev/houserule/lang/words"
)

var errUnnamedRow = errors.New("a row of its own needs a name that is not empty")

// ownRow is the N of a row that is in no table. It has its name and cells with it.
const ownRow = -1

// OwnRow is a row of an open table that belongs to whoever has the value. The caller gives up the cells. With none,
// it is only a name that was typed, still to be looked for among a character's rows.
func OwnRow(name string, cells []Value) Value { return Value{ownRow, &more{text: name, list: cells}} }

// IsOwnRow reports whether a member of a set was made by OwnRow.
func (v Value) IsOwnRow() bool { return v.N == ownRow && v.more != nil }

// NameOf gives the name of a member that is not nil.
func (s *Set) NameOf(member Value) string {
	if member.IsOwnRow() {
		return member.Text()
	}
	return s.Members[member.Index()].Name
}

// CellsOf gives the cells of a member that is not nil.
func (s *Set) CellsOf(member Value) []Value {
	if member.IsOwnRow() {
		return member.List()
	}
	return s.Members[member.Index()].Cells
}

// row types { name = "bite", column = … }, where a row of an open table is wanted.
func (c *Checker) row(given *ast.MapNode, table *Set, at Span) *Node {
	if !table.Open {
		return c.fail(at, "this makes a row of its own, but %s has only the rows that it lists; add open = true to the table", words.Spaced(table.Name))
	}
	fields := append([]Field{{Name: "name", Type: Of(Text)}}, table.Columns...)
	node := &Node{Op: OpOwnRow, Type: table.Type(), Args: make([]*Node, len(fields)), At: at}
	for _, entry := range given.Pairs {
		pair, _ := entry.(*ast.PairNode)
		name, ok := c.quoted(pair.Key, "the name of the column")
		if _, keyed := pair.Value.(*ast.MapNode); ok && keyed {
			return c.fail(c.span(pair.Key), `write a row of its own as { name = "%s", … }, and several in a list`, name)
		}
		cell := c.field(&Node{Op: OpGiven, At: c.span(pair.Key)}, fields, name, words.A(words.Spaced(table.Name)))
		if !ok || cell.Op != OpGiven {
			return &Node{At: at}
		}
		c.record(Use{At: cell.At, Kind: "column", Name: name, Set: table})
		node.Args[cell.Index] = c.argument(pair.Value, fields[cell.Index])
	}
	for i, field := range fields {
		switch {
		case node.Args[i] != nil:
		case field.Optional:
			node.Args[i] = constant(table.Defaults[i-1], field.Type, at)
		default:
			return c.fail(at, "this row has no %s; give it one, as in { %s = … }", field.Name, strings.Join(FieldNames(fields[:i+1]), " = …, "))
		}
	}
	return node
}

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
	return t.Is(Character) || t.Kind == Invalid && !(isName && root.Value == "options")
}

func (compile Compiler[R]) ownRow(n *Node) Closure[R] {
	name, cells := compile(n.Args[0]), make([]Closure[R], len(n.Args)-1)
	for i, cell := range n.Args[1:] {
		cells[i] = compile(cell)
	}
	return func(run R, vars Vars) Value {
		text := strings.Join(strings.Fields(words.Line(name(run, vars).Text())), " ")
		if text == "" {
			run.Fail(errUnnamedRow)
		}
		values := make([]Value, len(cells))
		for i, cell := range cells {
			values[i] = cell(run, vars)
		}
		return OwnRow(text, slices.Clip(values))
	}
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
