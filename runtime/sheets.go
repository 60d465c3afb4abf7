package runtime

import (
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
)

// A SheetRow is what one row of a spreadsheet says of a character that holds at any table. Its dice are not rolled.
type SheetRow struct {
	Name     string
	Template *model.Template
	// Stats, Items and Conditions go by position in the rules' model.
	Stats, Items []command.Property
	Conditions   []int
}

// ReadSheet reads a spreadsheet as import does, but adds nobody. notes tells of what was passed over.
func ReadSheet(rules *lang.Ruleset, path string) (rows []SheetRow, notes []string, err error) {
	data, err := words.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	text, err := words.Decode(data)
	if err != nil {
		return nil, nil, err
	}
	entries, err := sheet.Read(text, rules.Model(), &roster.Roster{})
	if err != nil {
		return nil, nil, err
	}
	partial := false
	for _, entry := range entries {
		row, whole := sheetRow(entry)
		rows, partial = append(rows, row), partial || !whole
	}
	if partial {
		notes = append(notes, "counts, groups, initiatives and links between characters belong to one table, and were passed over")
	}
	return rows, notes, nil
}

// sheetRow also reports whether the row has all that the entry has.
func sheetRow(entry sheet.Entry) (row SheetRow, whole bool) {
	row = SheetRow{Name: entry.Names[0], Template: entry.Template, Stats: entry.Stats}
	if len(entry.Names) > 1 {
		row.Name = row.Name[:strings.LastIndexByte(row.Name, ' ')]
	}
	whole = len(entry.Names) == 1 && entry.Groups == nil
	for _, extra := range entry.Extras {
		switch extra.Kind {
		case sheet.Item:
			row.Items = append(row.Items, command.Property{Index: extra.Index, Arg: command.Arg{Given: true, Amounts: []*dice.Expr{extra.Amount}}})
		case sheet.Condition:
			row.Conditions = append(row.Conditions, extra.Index)
		case sheet.Link, sheet.Initiative:
			whole = false
		}
	}
	return row, whole
}
