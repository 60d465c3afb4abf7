package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// rows reads a row of an open table: one that the table lists, a name that may be one of a character's own, or a
// new one, as in "bite with bonus 4 damage 2d4+2".
func (m *matcher) rows(slot *Slot, at int) []reading {
	readings := m.members(slot, at)
	// Only a phrase shows where an unknown name of several words ends. Among properties, the next could start anywhere.
	bounded := m.phrase != nil
	for _, name := range m.text(slot, at) {
		text := words.Spaced(name.arg.Value.Text())
		if last := m.Tokens[name.end-1]; !last.Quoted && (looksLikeAmount(last.Text) || m.Is(name.end-1, "with")) {
			break
		}
		listed := slices.ContainsFunc(readings, func(r reading) bool { return r.end == name.end })
		if !listed && (bounded || name.end == at+1) {
			readings = append(readings, reading{end: name.end, arg: Arg{Value: formula.OwnRow(text, nil)}, guesses: 1})
		}
		row, ok := m.newRow(slot.Type.Set, text, name.end)
		if ok {
			readings = append(readings, row)
		}
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return a.end - b.end })
	return readings
}

// newRow reads the cells that follow a name, if any do. They go on for as long as the words are columns.
func (m *matcher) newRow(table *formula.Set, name string, at int) (row reading, ok bool) {
	columns := SheetOf("column", table.Columns)
	cells, given := slices.Clone(table.Defaults), make([]bool, len(table.Columns))
	if i, listed := table.Find(name); listed { // a character's own version of a listed row
		cells = slices.Clone(table.Members[i].Cells)
		given = slices.Repeat([]bool{true}, len(cells))
	}
	for next := at + 1; m.Is(at, "with"); next = m.separator(row.end) {
		found := m.members(columns.nameSlot(), next)
		if found == nil {
			row.objection = m.misspeltColumn(table, next)
			break
		}
		column := longest(found).arg.Value.Index()
		value, err := m.propertyValue(columns, &columns.Slots[column], longest(found).end)
		if err == nil {
			cells[column], err = fixed(value.arg, table.Columns[column])
		}
		if err != nil {
			return reading{end: len(m.Tokens), objection: err}, true
		}
		given[column] = true
		row.end = value.end
	}
	if row.objection != nil {
		return reading{end: len(m.Tokens), objection: row.objection}, true
	}
	for i, column := range table.Columns {
		if !given[i] && !column.Optional && row.objection == nil {
			row.objection = fmt.Errorf("%s needs its %s; write %[1]s with %[3]s", name, words.Spaced(column.Name), cellsUsage(table))
		}
	}
	row.arg.Value = formula.OwnRow(name, cells)
	return row, row.end > 0
}

// misspeltColumn objects to a word that is nearly a column and has a value after it. Any other ends the row.
func (m *matcher) misspeltColumn(table *formula.Set, at int) error {
	if at+1 >= len(m.Tokens) || !looksLikeAmount(m.Tokens[at+1].Text) || m.isStatName(at) {
		return nil
	}
	near, ok := words.Misspelt(m.Tokens[at].Text, formula.FieldNames(table.Columns))
	if !ok {
		return nil
	}
	return fmt.Errorf("no column called %s; did you mean %s?", m.Tokens[at].Text, words.Spaced(near))
}

func cellsUsage(table *formula.Set) string {
	return words.Spaced(strings.Join(formula.FieldNames(table.Columns), " … ")) + " …"
}

// fixed gives the value of a cell, whose numbers are not rolled.
func fixed(arg Arg, column formula.Field) (formula.Value, error) {
	var numbers []formula.Value
	for _, amount := range arg.Amounts {
		n, err := amount.Highest()
		if err != nil {
			return formula.Value{}, err
		}
		if amount.Dice() > 0 {
			return formula.Value{}, fmt.Errorf("%s takes a fixed number, not dice", words.Spaced(column.Name))
		}
		numbers = append(numbers, formula.Int(n))
	}
	switch {
	case numbers == nil:
		return arg.Value, nil
	case column.Type.List:
		return formula.List(numbers), nil
	case arg.Units != nil:
		return timeOf(numbers, arg.Units)
	}
	return numbers[0], nil
}

func timeOf(counts, units []formula.Value) (total formula.Value, err error) {
	for i := 0; i < len(counts) && err == nil; i++ {
		var part formula.Value
		part, err = formula.Times(counts[i], units[i])
		if err == nil {
			total, err = formula.Plus(total, part)
		}
	}
	return formula.Int(total.N / total.Denominator()), err
}
