package sheet

// This file reads the rows of an open table as people write them on a character sheet: "Axe +5 (1d8+3 slashing)", or
// with a column for each figure. It knows no game: a value goes to the first free column that is of its type.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	// A piece is dice, an average with its dice, a number, a word, or a mark that groups the others.
	piece   = words.Pattern(`(?i)(?:(\+ ?)|\d+ ?\( ?)?(\b\d*d\d+(?: ?[-+] ?\d+\b)?)|[-+]?\d+(?:/\d+)?|[\pL][\pL\d'’-]*|[();]`)
	figures = words.Pattern(`^(?:[-+]?\d+|\d*[dD]\d.*)$`)
)

// A rowDraft is a row whose cells are still being read.
type rowDraft struct {
	name  string
	cells map[int]formula.Value
	// adding is set after "plus". Without that, more dice are another way to use it, and are not added.
	adding, hasDice bool
}

// ownRows reads a cell of a stat that holds rows of an open table. remarks is set if some of it was passed over.
func (r *reader) ownRows(table *formula.Set, cell string) (rows []formula.Value, remarks bool, err error) {
	var drafts []*rowDraft
	row, depth := &rowDraft{}, 0
	for pieces := piecesOf(cell); len(pieces) > 0; {
		used := 1
		switch next := pieces[0]; {
		case next == "(", next == ")":
			depth = strings.Count(next, "(")
		case next == ";" && depth == 0:
			row = &rowDraft{}
		case row.name == "", row.cells == nil && continuesName(table, pieces):
			if row.name == "" {
				drafts = append(drafts, row)
			}
			row.name = strings.TrimSpace(row.name + " " + next)
		default:
			used = r.readFigure(table, row, pieces)
			if used == 0 && (depth > 0 || next == "or" || figures().MatchString(next)) {
				used, remarks = 1, true
			} else if used == 0 {
				row = &rowDraft{}
			}
		}
		pieces = pieces[used:]
	}
	for _, draft := range drafts {
		finished, err := r.finishRow(table, draft)
		if err != nil {
			return nil, false, err
		}
		rows = append(rows, finished)
	}
	return rows, remarks, nil
}

func piecesOf(cell string) (pieces []string) {
	for _, parts := range piece().FindAllStringSubmatch(minusSigns.Replace(cell), -1) {
		if parts[1] != "" {
			pieces = append(pieces, "plus")
		}
		if parts[2] != "" {
			parts[0] = strings.ReplaceAll(parts[2], " ", "")
		}
		pieces = append(pieces, parts[0])
	}
	return pieces
}

// continuesName reports whether the next piece is more of a name. The +1 of "Sword +1 +6" is, as another bonus follows.
func continuesName(table *formula.Set, pieces []string) bool {
	if figures().MatchString(pieces[0]) {
		rest := slices.DeleteFunc(slices.Clone(pieces[1:min(3, len(pieces))]), func(p string) bool { return p == "(" })
		return signed().MatchString(pieces[0]) && len(rest) > 0 && signed().MatchString(rest[0])
	}
	_, length := columnNamed(table, pieces)
	return length == 0 || length == len(pieces) || !figures().MatchString(pieces[length])
}

// columnNamed finds the column whose name the pieces start with, and how many of them that takes.
func columnNamed(table *formula.Set, pieces []string) (column, length int) {
	for length = min(3, len(pieces)); length > 0; length-- {
		name := strings.ToLower(strings.Join(pieces[:length], "_"))
		column = slices.IndexFunc(table.Columns, func(c formula.Field) bool { return c.Name == name })
		if column >= 0 {
			return column, length
		}
	}
	return -1, 0
}

// readFigure reads one cell of a row, and gives how many pieces that took: 0 if the next is none of its cells.
func (r *reader) readFigure(table *formula.Set, row *rowDraft, pieces []string) int {
	if row.cells == nil {
		row.cells = map[int]formula.Value{}
	}
	column, length := columnNamed(table, pieces)
	switch {
	case length == 0 && slices.Contains([]string{"plus", "and", "with", ";"}, strings.ToLower(pieces[0])):
		row.adding = pieces[0] == "plus" || pieces[0] == "and"
		return 1
	case length > 0 && table.Columns[column].Type.Is(formula.Flag):
		row.cells[column] = formula.Bool(true)
		return length
	case length > 0 && length < len(pieces) && r.fillCell(table, row, column, pieces[length]):
		return length + 1
	case length > 0: // it names the figure before it, as in "+5 to hit"
		return length
	}
	for column := range table.Columns {
		if row.takesUnnamed(table, column, pieces[0]) && r.fillCell(table, row, column, pieces[0]) {
			return 1
		}
	}
	return 0
}

// takesUnnamed reports whether a column may take a piece that does not name it.
func (row *rowDraft) takesUnnamed(table *formula.Set, column int, piece string) bool {
	switch field := table.Columns[column]; {
	case field.Type.Is(formula.Number):
		return !field.Optional
	case field.Type.Is(formula.Dice):
		return (!row.hasDice || row.adding) && !strings.ContainsAny(piece[:1], "+-")
	case column > 0 && table.Columns[column-1].Type.Is(formula.Dice): // it says what kind those dice are
		_, written := row.cells[column-1]
		return written && field.Type.Is(formula.Name)
	default:
		return field.Type.Is(formula.Name)
	}
}

func (r *reader) fillCell(table *formula.Set, row *rowDraft, column int, text string) bool {
	if _, filled := row.cells[column]; filled {
		return false
	}
	t := table.Columns[column].Type
	if t.Is(formula.Number) {
		n, err := strconv.ParseInt(text, 10, 32)
		if err == nil {
			row.cells[column] = formula.Int(n)
		}
		return err == nil
	}
	arg, err := r.value(t, text)
	if err == nil {
		row.cells[column] = arg.Value
		row.hasDice, row.adding = row.hasDice || t.Is(formula.Dice), false
	}
	return err == nil
}

// finishRow fills the cells that were not written, from a row of that name in this table or another that has columns
// of the same names. So a sheet's "Longbow +5 (1d8+3)" is ranged if the game's list of weapons says so.
func (r *reader) finishRow(table *formula.Set, row *rowDraft) (formula.Value, error) {
	name := words.Fold(row.name)
	if len(row.cells) == 0 {
		arg, err := r.value(table.Type(), strconv.Quote(name))
		return arg.Value, err
	}
	cells := slices.Clone(table.Defaults)
	for i, field := range table.Columns {
		value, written := row.cells[i]
		if !written {
			value, written = r.listedCell(name, field)
		}
		if written {
			cells[i] = value
		} else if !field.Optional {
			return formula.Value{}, fmt.Errorf("%s has no %s; write a name and then its figures, as in Axe +5 (1d8+3), with any remark inside the brackets", words.Quote(row.name), words.Spaced(field.Name))
		}
	}
	return formula.OwnRow(name, cells), nil
}

var plusAtAnEnd = words.Pattern(`^\+\d+ | \+\d+$`)

func (r *reader) listedCell(name string, field formula.Field) (formula.Value, bool) {
	for _, other := range r.rules.Tables {
		row, listed := other.Set.Find(plusAtAnEnd().ReplaceAllString(name, ""))
		column := slices.IndexFunc(other.Set.Columns, func(c formula.Field) bool { return c.Name == field.Name && c.Type == field.Type })
		if listed && column >= 0 {
			return other.Set.Members[row].Cells[column], true
		}
	}
	return formula.Value{}, false
}

var ordinal = words.Pattern(`\d+`)

// findRowColumns finds the columns that give a stat's rows piece by piece: Weapon, To Hit and Damage, and then perhaps
// Weapon 2 and so on. Each is marked as a part of the stat's first column.
func (r *reader) findRowColumns() {
	owner := -1
	for i, c := range r.columns {
		key := ordinal().ReplaceAllString(squeezed(c.heading), "")
		stat, named := r.rowsNamed(strings.TrimSuffix(key, "name"))
		switch {
		case c.kind != skippedColumn && (c.kind != statColumn || c.index != stat):
		case named && (owner < 0 || r.columns[owner].index != stat):
			r.columns[i].kind, r.columns[i].index, owner = statColumn, stat, i
		case named:
			r.columns[i] = column{heading: c.heading, kind: partColumn, index: owner}
		case c.kind == skippedColumn && owner >= 0:
			if part := r.partHeaded(r.columns[owner].index, key); part != "" {
				r.columns[i] = column{heading: c.heading, kind: partColumn, index: owner, part: part}
			}
		}
	}
}

// rowsNamed finds a stat that holds rows of an open table, by its name in the singular or the plural.
func (r *reader) rowsNamed(key string) (stat int, found bool) {
	for _, name := range []string{key, key + "s"} {
		stat, found = r.stats[name]
		if found && r.holdsOwnRows(stat) {
			return stat, true
		}
	}
	return 0, false
}

func (r *reader) holdsOwnRows(stat int) bool {
	t := r.rules.Stats[stat].Type
	return t.List && t.Kind == formula.Name && t.Set.Open
}

// partHeaded gives the table's column that a heading means: by its name, by that of its type as in "Damage Type", or for
// the first column as the stat's "bonus".
func (r *reader) partHeaded(stat int, key string) string {
	table := r.rules.Stats[stat].Type.Set
	for _, field := range table.Columns {
		if name := squeezed(field.Name); key == name || key == name+"bonus" || field.Type.Kind == formula.Name && key == squeezed(field.Type.Set.Name) {
			return words.Spaced(field.Name)
		}
	}
	bare, isBonus := strings.CutSuffix(key, "bonus")
	if named, found := r.rowsNamed(bare); isBonus && len(table.Columns) > 0 && (bare == "" || found && named == stat) {
		return words.Spaced(table.Columns[0].Name)
	}
	return ""
}

// gatherParts writes what a row has in such columns into the cell of the stat. A cell may list several, with semicolons.
func (r *reader) gatherParts(cells []string) []string {
	listed, first := map[int][]string{}, 0
	for i, c := range r.columns[:min(len(r.columns), len(cells))] {
		if c.kind != partColumn {
			continue
		}
		if listed[c.index] == nil {
			listed[c.index], first = strings.Split(cells[c.index], ";"), 0
		}
		rows := listed[c.index]
		if c.part == "" {
			rows, first = append(rows, ""), len(rows)
		}
		for n, value := range strings.Split(Whole(cells[i]), ";") {
			if first+n == len(rows) {
				rows = append(rows, "")
			}
			if value = strings.TrimSpace(value); !blank(value) && !notApplicable(value) {
				rows[first+n] += " " + c.part + " " + value
			}
		}
		listed[c.index] = rows
	}
	cells = slices.Clone(cells)
	for owner, rows := range listed {
		cells[owner] = oneLine(strings.Join(slices.DeleteFunc(rows, func(row string) bool { return blank(oneLine(row)) }), ";"))
	}
	return cells
}
