package handout

import (
	"cmp"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// The model has a stat, threshold or modifier for each row of a table. A player reads the first, as true of any row.

func isLaterRow(row formula.Value) bool { return row.Index() > 0 }

// atAnyRow takes off the let that ties an expression to one row. n and table may be nil.
func atAnyRow(n *formula.Node, table *formula.Set) *formula.Node {
	if n == nil || table == nil || n.Op != formula.OpLet {
		return n
	}
	return n.Args[1]
}

func (s *speaker) forEach(table *formula.Set) string {
	if table == nil {
		return ""
	}
	return "for each " + s.spelt(table.Name)
}

// family names all the stats of one block.
func (s *speaker) family(name string) string {
	return cmp.Or(s.labels[labelKey{s.Schema.Stats.Name, name}], s.spelt(name))
}

// declaration is the block at an address, which has its own name and not that of a row's stat.
func (s *speaker) declaration(address string) *model.About {
	return s.Index[slices.IndexFunc(s.Index, func(about *model.About) bool { return about.Address == address })]
}

func openness(table *formula.Set) []string {
	if !table.Open {
		return nil
	}
	return []string{"a character can also have rows of their own"}
}

// ownRow words a row that is in no table, from its name and its cells.
func (s *speaker) ownRow(table *formula.Set, name *formula.Node, cells []*formula.Node) string {
	var given []argument
	for i, cell := range cells {
		isDefault := table.Columns[i].Optional && cell.Op.Fixed() && cell.Value.Equal(table.Defaults[i])
		if !isDefault {
			given = append(given, argument{table.Columns[i].Name, cell})
		}
	}
	return s.message(name) + s.with(given)
}

func (s *speaker) fixedOwnRow(table *formula.Set, row formula.Value) string {
	var cells []*formula.Node
	for i, cell := range row.List() {
		cells = append(cells, fixed(cell, table.Columns[i].Type))
	}
	return s.ownRow(table, fixed(formula.String(row.Text()), formula.Of(formula.Text)), cells)
}
