package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

type columnKind uint8

const (
	unheaded columnKind = iota
	nameColumn
	countColumn
	templateColumn
	groupColumn
	initiativeColumn
	notesColumn
	itemsColumn
	conditionsColumn
	// Each of these is about the one stat, item or condition at its index.
	statColumn
	itemColumn
	conditionColumn
)

type column struct {
	heading string
	kind    columnKind
	index   int
}

// usualHeadings are those that every game has. A ruleset's own names come before them.
var usualHeadings = map[string]columnKind{
	"template": templateColumn, "as": templateColumn, "count": countColumn, "group": groupColumn, "items": itemsColumn,
	"conditions": conditionsColumn, "initiative": initiativeColumn,
	"notes": notesColumn, "note": notesColumn, "player": notesColumn, "remarks": notesColumn, "comments": notesColumn,
}

func (r *reader) readHeadings(row Row) error {
	for i, heading := range row.Cells {
		c := r.columnHeaded(heading)
		repeats := func(other column) bool { return other.kind == c.kind && other.index == c.index }
		switch {
		case c.kind == unheaded && heading != "":
			known := r.rules.Schema.Stats.Names()
			return fmt.Errorf("%s: no stat is called %s%s (a column headed notes is skipped)", r.where(row, i), words.Quote(heading), words.Suggest(heading, known))
		case c.kind != unheaded && c.kind != notesColumn && slices.ContainsFunc(r.columns, repeats):
			return fmt.Errorf("%s: there are two columns for %s; take one out", r.where(row, i), heading)
		}
		r.columns = append(r.columns, c)
	}
	return nil
}

func (r *reader) columnHeaded(heading string) column {
	if IsNameHeading(heading) {
		return column{heading, nameColumn, 0}
	}
	schema := r.rules.Schema
	if i := memberHeaded(schema.Stats, heading); i >= 0 {
		return column{heading, statColumn, i}
	}
	if i := memberHeaded(schema.Items, heading); i >= 0 {
		return column{heading, itemColumn, i}
	}
	if i := memberHeaded(schema.Conditions, heading); i >= 0 {
		return column{heading, conditionColumn, i}
	}
	return column{heading, usualHeadings[words.Fold(heading)], 0}
}

// memberHeaded is Set.Find for a heading, which may also run its words together.
func memberHeaded(set *formula.Set, heading string) int {
	if i, ok := set.Find(heading); ok {
		return i
	}
	squeezed := func(name string) string { return strings.ReplaceAll(words.Fold(name), " ", "") }
	same := func(name string) bool { return squeezed(name) == squeezed(heading) }
	return slices.IndexFunc(set.Members, func(m formula.Member) bool { return same(m.Name) || slices.ContainsFunc(m.Aliases, same) })
}

// where names a cell as a spreadsheet does.
func (r *reader) where(row Row, i int) string {
	letters := ""
	for n := i + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	if i < len(r.columns) && r.columns[i].heading != "" {
		letters += " (" + words.Clip(r.columns[i].heading, 40) + ")"
	}
	return fmt.Sprintf("row %d, column %s", row.Number, letters)
}

// cell finds what a row has in the column of some kind.
func (r *reader) cell(row Row, kind columnKind) (text, where string) {
	i := slices.IndexFunc(r.columns, func(c column) bool { return c.kind == kind })
	if i < 0 {
		return "", ""
	}
	if i < len(row.Cells) {
		text = row.Cells[i]
	}
	return text, r.where(row, i)
}
