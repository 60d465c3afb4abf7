package handout

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// A grid is a table's rows in plain words.
type grid struct {
	Columns []string
	Rows    []row
}

type row struct {
	Name, Doc string
	Mark      mark
	Cells     []cell
}

type cell struct{ Text, Was string }

func (s *speaker) grid(set *formula.Set) *grid {
	g := &grid{}
	if set.Ranged {
		g.Columns = []string{"From – to"}
	}
	for _, column := range set.Columns {
		g.Columns = append(g.Columns, words.Capital(words.Spaced(column.Name)))
	}
	for _, member := range set.Members {
		r := row{Name: s.spelt(member.Name), Doc: member.Doc}
		if set.Ranged {
			r.Cells = []cell{{Text: strings.ReplaceAll(member.Range(), "-", "−")}}
		}
		for i, column := range set.Columns {
			r.Cells = append(r.Cells, cell{Text: s.constant(member.Cells[i], column.Type)})
		}
		g.Rows = append(g.Rows, r)
	}
	return g
}

// markedAgainst is the grid with marks on the rows and cells that differ from base.
func (g *grid) markedAgainst(base *grid) *grid {
	before := map[string]row{}
	for _, r := range base.Rows {
		before[r.Name] = r
	}
	marked := &grid{Columns: g.Columns}
	for _, r := range g.Rows {
		old, ok := before[r.Name]
		r.Cells = slices.Clone(r.Cells)
		for c, column := range g.Columns {
			was := slices.Index(base.Columns, column)
			switch {
			case !ok:
			case was < 0:
				r.Mark = changed
			case old.Cells[was].Text != r.Cells[c].Text:
				r.Mark, r.Cells[c].Was = changed, old.Cells[was].Text
			}
		}
		switch {
		case !ok:
			r.Mark = added
		case r.Doc != old.Doc:
			r.Mark = changed
		case slices.ContainsFunc(r.Cells, func(c cell) bool { return c.Was != "" }):
			r.Doc = "" // written for the old cells
		}
		marked.Rows = append(marked.Rows, r)
	}
	for _, old := range base.Rows {
		if !slices.ContainsFunc(g.Rows, func(r row) bool { return r.Name == old.Name }) {
			marked.Rows = append(marked.Rows, row{Name: old.Name, Mark: disabled})
		}
	}
	return marked
}

// changes is the marked rows alone, or nil if there are none.
func (g *grid) changes() *grid {
	rows := slices.DeleteFunc(slices.Clone(g.Rows), func(r row) bool { return r.Mark == "" })
	if len(rows) == 0 {
		return nil
	}
	return &grid{g.Columns, rows}
}

func (g *grid) sameCells(other *grid) bool {
	if g == nil || other == nil {
		return g == other
	}
	return slices.EqualFunc(g.Rows, other.Rows, func(a, b row) bool {
		return a.Name == b.Name && slices.EqualFunc(a.Cells, b.Cells, func(x, y cell) bool { return x.Text == y.Text })
	})
}
