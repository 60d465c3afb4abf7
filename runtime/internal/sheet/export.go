package sheet

import (
	"bytes"
	"compress/zlib"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// longestCell is within the 32,767 UTF-16 units that a spreadsheet holds in a cell, whatever the letters.
const longestCell = 16_000

// noteBreak is between the notes in a cell.
const noteBreak = " | "

// An output is a column to be written.
type output struct {
	heading string
	cell    func(*state.Character) string
}

type writer struct {
	rules  *model.Ruleset
	table  *state.State
	groups map[int64][]Membership
}

// Export lays out the characters at a table: a row of headings, and a row for each.
func Export(table *state.State, rules *model.Ruleset) [][]string {
	w := &writer{rules: rules, table: table, groups: map[int64][]Membership{}}
	for rank, group := range table.Roster.Groups {
		for place, id := range group.Members {
			w.groups[id] = append(w.groups[id], Membership{group.Name, rank, place})
		}
	}
	outputs := slices.DeleteFunc(w.outputs(), w.isEmpty)
	rows := [][]string{nil}
	for _, o := range outputs {
		rows[0] = append(rows[0], o.heading)
	}
	compressor := zlib.NewWriter(nil)
	for _, id := range table.Everyone() {
		row := w.row(table.Character(id), outputs, compressor)
		for len(rows[0]) < len(row) {
			rows[0] = append(rows[0], savedHeading)
		}
		rows = append(rows, row)
	}
	return rows
}

func (w *writer) row(c *state.Character, outputs []output, compressor *zlib.Writer) (row []string) {
	saved := Saved{Name: c.Name, Character: w.table.Parcel(c.ID, w.rules), Groups: w.groups[c.ID], Sums: map[string]uint32{}}
	for _, o := range outputs {
		cell := words.Clip(words.Printable(oneLine(o.cell(c))), longestCell)
		row = append(row, cell)
		if cell != "" {
			saved.Sums[squeezed(o.heading)] = sum(cell)
		}
	}
	for piece := range slices.Chunk([]byte(saved.pack(compressor)), longestCell) {
		row = append(row, string(piece))
	}
	return row
}

func (w *writer) isEmpty(o output) bool {
	return !slices.ContainsFunc(w.table.Characters, func(c *state.Character) bool { return c != nil && o.cell(c) != "" })
}

func (w *writer) outputs() []output {
	outputs := []output{{"name", func(c *state.Character) string { return c.Name }}}
	for i, stat := range w.rules.Stats {
		if stat.Value == nil && !stat.Shared && !stat.Hidden && !IsNameHeading(stat.Name) {
			outputs = append(outputs, output{words.Spoken(stat.Name), func(c *state.Character) string { return w.stat(stat, c.Base[i]) }})
		}
	}
	usual := []output{
		{"group", func(c *state.Character) string {
			return listOf(w.groups[c.ID], func(m Membership) string { return m.Name })
		}},
		{"initiative", initiativeCell},
		{"conditions", func(c *state.Character) string { return listOf(c.Held, w.held) }},
		{"features", func(c *state.Character) string { return listOf(c.Features, w.feature) }},
		{"markers", func(c *state.Character) string {
			return listOf(c.Markers, func(m state.Marker) string { return m.Name })
		}},
		{"items", func(c *state.Character) string { return listOf(c.Items, w.stack) }},
		{"worn", func(c *state.Character) string { return listOf(c.Items, w.worn) }},
		{"things", func(c *state.Character) string {
			return listOf(c.Things, func(t state.Thing) string { return countedAs(t.Count, t.Name) })
		}},
		{"notes", func(c *state.Character) string { return strings.Join(c.Notes, noteBreak) }},
	}
	r := newReader(w.rules, nil)
	for _, o := range usual {
		if r.columnHeaded(o.heading).kind != usualHeadings[o.heading] { // the rules have taken the word
			o.heading = ownPrefix + o.heading
		}
		outputs = append(outputs, o)
	}
	return outputs
}

// stat leaves the cell empty for a value that an empty cell gives.
func (w *writer) stat(stat *model.Stat, v formula.Value) string {
	usual, fixed := FixedDefault(stat)
	if fixed && v.Equal(usual) && stat.Maximum < 0 && !stat.IsMaximum {
		return ""
	}
	if stat.Type.List {
		return listOf(v.List(), func(entry formula.Value) string { return w.value(entry, stat.Type.Elem()) })
	}
	return w.value(v, stat.Type)
}

// FixedDefault gives a stat's default, and reports whether that is the same for everyone.
func FixedDefault(stat *model.Stat) (v formula.Value, fixed bool) {
	if stat.Default == nil {
		return formula.Value{}, stat.Maximum < 0
	}
	v, fixed, _ = formula.Constant(stat.Default, stat.Slots) // one that fails is not fixed
	return v, fixed
}

func (w *writer) value(v formula.Value, t formula.Type) string {
	switch t.Kind {
	case formula.Number, formula.Fraction:
		return number(v)
	case formula.Flag:
		return map[bool]string{true: "yes", false: "no"}[v.True()]
	case formula.Text, formula.Dice:
		return v.Text()
	case formula.Character:
		if v.N != 0 {
			return w.table.Name(v.N)
		}
	case formula.Name:
		if v.N != 0 {
			return words.Spaced(t.Set.NameOf(v))
		}
	case formula.Duration:
		if v.Until() == formula.TimeIsUp {
			return number(formula.Ratio(v.N, 1000)) + " seconds"
		}
	case formula.Invalid, formula.Nothing, formula.Effect:
	}
	return ""
}

func number(v formula.Value) string {
	if v.Denominator() == 1 {
		return strconv.FormatInt(v.N, 10)
	}
	return strconv.FormatFloat(v.Float(), 'f', -1, 64)
}

func initiativeCell(c *state.Character) string {
	if !c.Initiative.Set {
		return ""
	}
	return number(c.Initiative.Value())
}

func (w *writer) held(h state.Held) string {
	condition := w.rules.Conditions[h.Condition]
	if condition.MaxLevel == 0 {
		return words.Spaced(condition.Name)
	}
	return words.Spaced(condition.Name) + " " + strconv.FormatInt(h.Level(), 10)
}

func (w *writer) feature(f state.Feature) string { return words.Spaced(f.NameIn(w.rules)) }

func (w *writer) stack(s state.Stack) string {
	return countedAs(s.Count, words.Spaced(w.rules.Items[s.Item].Name))
}

func (w *writer) worn(s state.Stack) string {
	if !s.Worn {
		return ""
	}
	return words.Spaced(w.rules.Items[s.Item].Name)
}

func countedAs(count int64, name string) string { return strconv.FormatInt(count, 10) + " " + name }

func listOf[T any](entries []T, spell func(T) string) string {
	var spelt []string
	for _, entry := range entries {
		text := spell(entry)
		if text != "" {
			spelt = append(spelt, text)
		}
	}
	return strings.Join(spelt, ", ")
}

// plainNumber reads a cell that a spreadsheet can hold as a number and show unchanged.
func plainNumber(cell string) (int64, bool) {
	n, err := strconv.ParseInt(cell, 10, 32)
	return n, err == nil && strconv.FormatInt(n, 10) == cell
}

// interpreted is how a cell starts that a spreadsheet would take for a formula, a date or a rounded number.
var interpreted = words.Pattern(`^([-=+@＝＋－＠']|\d+[-/:]\d|\d{11}|0\d)`)

// CSV writes rows as text. A cell that a spreadsheet would interpret gets the apostrophe that marks it as text, and
// the file gets the mark by which Excel knows UTF-8.
func CSV(rows [][]string) ([]byte, error) {
	out := bytes.NewBufferString("\ufeff")
	var guarded [][]string
	for _, row := range rows {
		cells := make([]string, len(rows[0]))
		for i, cell := range row {
			_, plain := plainNumber(cell)
			if !plain && interpreted().MatchString(cell) {
				cell = "'" + cell
			}
			cells[i] = cell
		}
		guarded = append(guarded, cells)
	}
	err := csv.NewWriter(out).WriteAll(guarded)
	return out.Bytes(), err
}

// unguarded takes off the apostrophe that CSV puts on, and leaves that of a name such as 'Arry.
func unguarded(cell string) string {
	rest, marked := strings.CutPrefix(cell, "'")
	if marked && interpreted().MatchString(rest) {
		return rest
	}
	return cell
}
