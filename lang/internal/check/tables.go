package check

import (
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A row is the cells written for one member of a set: a table's row, or the facts of an item or condition.
type row struct {
	at    syntax.Range
	cells []*syntax.Attr
}

func (b *builder) rows(block *syntax.Block) (names []string, rows []row) {
	for _, e := range b.entries(block.Get("rows")) {
		names = append(names, words.Line(e.Name))
		rows = append(rows, row{e.At, b.entries(e.Value)})
	}
	return names, rows
}

func (r row) get(name string) *syntax.Value {
	if cell := syntax.Find(r.cells, name); cell != nil {
		return cell.Value
	}
	return nil
}

func (b *builder) nameTable(block *syntax.Block) {
	set := &formula.Set{Name: block.Name, Open: b.flag(block, "open")}
	b.Schema.Tables[block.Name] = set
	b.Tables = append(b.Tables, &model.Table{About: b.abouts[block], Set: set})
	if !set.Open {
		b.require(block, "rows", "rows = { first = { x = 1 } }")
	}
	names, rows := b.rows(block)
	for i, r := range rows {
		b.addMember(set, formula.Member{Name: names[i], Aliases: b.texts(r.get("aliases")), Doc: b.prose(r.get("doc"))}, r.at)
		set.Ranged = set.Ranged || r.get("from") != nil || r.get("to") != nil
	}
}

func (b *builder) table(block *syntax.Block) {
	set := b.Schema.Tables[block.Name]
	_, rows := b.rows(block)
	var columns []column
	for _, declared := range block.Children("column") {
		field, _ := b.field(declared)
		columns = append(columns, column{Field: field, fallback: declared.Get("default"), declared: true, first: declared.NameAt})
	}
	b.fill(set, rows, b.columnsOf(rows, columns), false)
	if set.Ranged {
		b.ranges(set, rows)
	}
}

// facts makes columns of the facts of items or conditions. A fact that is not given is 0, false or empty.
func (b *builder) facts(set *formula.Set, kind string) {
	var rows []row
	for _, block := range b.root.Children(kind)[:len(set.Members)] {
		rows = append(rows, row{block.At, b.entries(block.Get("facts"))})
	}
	b.fill(set, rows, b.columnsOf(rows, nil), true)
}
