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
		r := row{Name: words.Spaced(member.Name), Doc: member.Doc}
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

// markAgainst marks the rows and cells that differ from base, and says which rows those are.
func (g *grid) markAgainst(base *grid) (changes []string) {
	before := map[string]row{}
	for _, r := range base.Rows {
		before[r.Name] = r
	}
	for i := range g.Rows {
		r := &g.Rows[i]
		old, ok := before[r.Name]
		if !ok {
			r.Mark, changes = added, append(changes, "new row "+r.Name)
			continue
		}
		var cells []string
		for c, column := range g.Columns {
			if was := slices.Index(base.Columns, column); was >= 0 && old.Cells[was].Text != r.Cells[c].Text {
				r.Mark, r.Cells[c].Was = changed, old.Cells[was].Text
				cells = append(cells, strings.ToLower(column)+" "+r.Cells[c].Text+" (was "+r.Cells[c].Was+")")
			}
		}
		if cells != nil {
			changes = append(changes, r.Name+": "+strings.Join(cells, ", "))
		}
		if cells != nil && r.Doc == old.Doc {
			r.Doc = "" // written for the old cells
		}
	}
	for _, column := range g.Columns {
		if !slices.Contains(base.Columns, column) {
			changes = append(changes, "new column "+strings.ToLower(column))
		}
	}
	return changes
}

func (g *grid) sameCells(other *grid) bool {
	if g == nil || other == nil {
		return g == other
	}
	return slices.EqualFunc(g.Rows, other.Rows, func(a, b row) bool {
		return a.Name == b.Name && slices.EqualFunc(a.Cells, b.Cells, func(x, y cell) bool { return x.Text == y.Text })
	})
}
