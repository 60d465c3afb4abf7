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
