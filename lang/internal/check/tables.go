package check

import (
	"cmp"
	"math"
	"slices"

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

func (r row) get(name string) *syntax.Value { return syntax.ValueOf(r.cells, name) }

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

type column struct {
	formula.Field
	fallback *syntax.Value
	declared bool
	first    syntax.Range
	uses     int
}

const mostColumns = 100

func (r *reader) columnsOf(rows []row, columns []column) []column {
	for _, row := range rows {
		for _, cell := range row.cells {
			i := slices.IndexFunc(columns, func(c column) bool { return c.Name == cell.Name })
			switch {
			case slices.Contains([]string{"aliases", "doc", "from", "to"}, cell.Name):
			case i >= 0:
				columns[i].uses++
			case len(columns) == mostColumns:
				r.report.Errorf(cell.At, "this is over the limit of %d columns; split the table", mostColumns)
				return nil
			default:
				columns = append(columns, column{Field: formula.Field{Name: cell.Name}, first: cell.At, uses: 1})
			}
		}
	}
	return columns
}

func (r *reader) fill(set *formula.Set, rows []row, columns []column, sparse bool) {
	misspeltLines := map[int]bool{} // lines with a misspelt column, which explains whatever they lack
	var fields []formula.Field
	columns = slices.DeleteFunc(columns, func(c column) bool {
		near, misspelt := words.Misspelt(c.Name, formula.FieldNames(fields))
		switch {
		case c.declared || sparse || c.uses*2 >= len(rows) && (!misspelt || c.uses == len(rows)):
			fields = append(fields, c.Field)
			return false
		case misspelt:
			r.report.Errorf(c.first, "the other rows have no %s%s", c.Name, (&words.Hint{Typed: c.Name}).Offering(near))
		default:
			r.report.Errorf(c.first, `most rows have no %s; give it in each, or add column "%s" { default = … }`, c.Name, c.Name)
		}
		misspeltLines[c.first.Position().Line] = true
		return true
	})
	for i, c := range columns {
		inferred := c.Type.Kind == formula.Invalid
		known := map[*syntax.Value]formula.Value{} // so that the default is worked out once
		for member, row := range rows {
			v := cmp.Or(row.get(c.Name), c.fallback)
			value, isKnown := known[v]
			switch {
			case r.report.Full(), isKnown && v != nil:
			case v != nil && inferred && (c.Type.Kind == formula.Invalid || c.Type.Numeric()):
				value, c.Type = r.widen(v, c.Type)
			case v != nil:
				value, _ = r.constant(v, c.Type)
			case !sparse && !misspeltLines[row.at.Position().Line]:
				r.report.Errorf(row.at, `this row has no %s; give it one, or add column "%s" { default = … }`, c.Name, c.Name)
			}
			known[v] = value
			set.Members[member].Cells = append(set.Members[member].Cells, value)
		}
		if inferred && c.fallback != nil && c.Type.Kind == formula.Invalid {
			c.Type = r.typeOfDefault(c.fallback, &formula.Scope{})
		}
		fields[i].Type = c.Type
		if set.Open {
			r.openColumn(set, &fields[i], c)
		}
		r.info.declareColumn(set, c, rows)
	}
	set.Columns = fields
}

// openColumn readies a column for the rows that characters have of their own.
func (r *reader) openColumn(set *formula.Set, field *formula.Field, c column) {
	var fallback formula.Value
	if c.fallback != nil {
		fallback, _ = r.constant(c.fallback, c.Type)
	}
	field.Optional = c.fallback != nil || c.Type == flag
	set.Defaults = append(set.Defaults, fallback)
	switch {
	case c.Name == "name":
		r.report.Errorf(c.first, "in an open table, name is what a row is called; choose another name for this column")
	case c.Type.Kind == formula.Character || c.Type.Kind == formula.Name && c.Type.Set.Open:
		r.report.Errorf(c.first, "a column of an open table cannot hold %s; keep that in a stat", c.Type)
	case c.Type.Kind == formula.Invalid && c.fallback == nil && set.Members == nil:
		r.report.Errorf(c.first, `nothing tells what this column holds; give it a default, or a type, as in type = "number"`)
	}
}

// widen reads a cell of a column whose type is not declared: it is the first cell's, or a fraction if any cell is.
func (r *reader) widen(v *syntax.Value, soFar formula.Type) (formula.Value, formula.Type) {
	want := formula.Type{}
	if soFar.Numeric() && v.Form == syntax.Quoted {
		r.report.Errorf(v.At, "this is text, but the column holds numbers, so a number is needed; write it without quotes")
		return formula.Value{}, soFar
	} else if soFar.Numeric() {
		want = formula.Of(formula.Fraction)
	}
	value, t, _ := r.typedConstant(v, want)
	if t.Kind == formula.Nothing {
		r.report.Errorf(v.At, `this does not tell what the column holds; add a column block with a type`)
		return value, soFar
	}
	if soFar.Numeric() && !t.Is(formula.Fraction) {
		return value, soFar
	}
	return value, t
}

// ranges reads from and to. A row without a to runs up to the next row; the first and last may be open.
func (r *reader) ranges(set *formula.Set, rows []row) {
	order := make([]int, len(rows))
	for i, row := range rows {
		member := &set.Members[i]
		member.From, member.To = r.number(row.get("from"), number, math.MinInt64), r.number(row.get("to"), number, math.MaxInt64)
		order[i] = i
		if row.get("from") == nil && row.get("to") == nil {
			r.report.Errorf(row.at, "this row has no from or to, but others in the table do; give it one")
		} else if member.From > member.To {
			r.report.Errorf(row.at, "this row's to is below its from; swap them")
		}
	}
	slices.SortStableFunc(order, func(x, y int) int { return cmp.Compare(set.Members[x].From, set.Members[y].From) })
	for n := 1; n < len(order); n++ {
		lower, upper := &set.Members[order[n-1]], &set.Members[order[n]]
		if rows[order[n]].get("from") == nil && lower.To < upper.To {
			upper.From = lower.To + 1
		}
		if rows[order[n-1]].get("to") == nil && upper.From > lower.From {
			lower.To = upper.From - 1
		}
		switch at := rows[order[n]].at; {
		case upper.From <= lower.To:
			r.report.Warnf(at, "the rows %s and %s overlap at %d, and the one written first wins; change a from or a to", lower.Name, upper.Name, upper.From)
		case upper.From > lower.To+1:
			r.report.Warnf(at, "there is a gap between the rows %s and %s: nothing covers %d; change a from or a to", lower.Name, upper.Name, lower.To+1)
		}
	}
}
