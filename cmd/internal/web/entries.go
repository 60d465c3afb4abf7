package web

import (
	"encoding/json"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// editableEntries writes a list of texts or rows with an entry on each line. A sheet shows a row's texts without
// their quotes, so each row is spelt again from its cells.
func editableEntries(stat runtime.Stat, t formula.Type) string {
	if t.Kind != formula.Name {
		return strings.Join(stat.Entries, "\n")
	}
	data, _ := stat.Value.MarshalJSON() // it cannot fail
	var rows []json.RawMessage
	_ = json.Unmarshal(data, &rows) // one that cannot be worked out has no rows
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = spellRow(row, t.Set)
	}
	return strings.Join(lines, "\n")
}

// spellRow takes the name of one of a table's rows, or the cells of a character's own.
func spellRow(row json.RawMessage, table *formula.Set) string {
	var cells map[string]json.RawMessage
	err := json.Unmarshal(row, &cells)
	if err != nil {
		return spellCell(row, table.Type())
	}
	details := ""
	for i, column := range table.Columns {
		text := spellCell(cells[column.Name], column.Type)
		isUsual := column.Optional && column.Type.Is(formula.Flag) && text == "false" && !table.Defaults[i].True()
		if text != "" && !isUsual {
			details += " " + words.Spaced(column.Name) + " " + text
		}
	}
	name := spellCell(cells["name"], formula.Of(formula.Text))
	if details == "" {
		return name
	}
	return name + " with" + details
}

// spellCell gives "" for a cell that is empty.
func spellCell(cell json.RawMessage, t formula.Type) string {
	if t.List {
		var entries []json.RawMessage
		_ = json.Unmarshal(cell, &entries) // null is no entries
		texts := make([]string, len(entries))
		for i, entry := range entries {
			texts[i] = spellCell(entry, t.Elem())
		}
		return spellList(texts)
	}
	var text string
	err := json.Unmarshal(cell, &text)
	if err != nil { // a number or a flag
		return string(cell)
	}
	if text != "" && (t.Kind == formula.Text || t.Kind == formula.Character) {
		return quoted(text)
	}
	return text
}
