package runtime

import (
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
)

// A SheetRow is what one row of a spreadsheet says of a character that holds at any table. Its dice are not rolled.
type SheetRow struct {
	Name     string
	Template *model.Template
	// The rest go by position in the rules' model.
	Stats, Items       []command.Property
	Equips, Conditions []int
}

// ReadSheet reads a .csv or .xlsx as import does, but adds nobody. With roll, a pool written as 45 (6d10+12) has the
// dice and not the average. notes tells of what was passed over.
func ReadSheet(rules *lang.Ruleset, path string, roll bool) (rows []SheetRow, notes []string, err error) {
	data, err := disk.Read(path)
	if err != nil {
		return nil, nil, printable(err)
	}
	text, notes, err := sheet.Text(path, data)
	if err != nil {
		return nil, nil, printable(err)
	}
	entries, skipped, err := sheet.ReadKinds(text, rules.Model(), roll)
	if err != nil {
		return nil, nil, printable(err)
	}
	notes = append(notes, skipped...)
	partial := false
	for _, entry := range entries {
		row, whole := sheetRow(entry)
		rows, partial = append(rows, row), partial || !whole
	}
	if partial {
		notes = append(notes, "passed over what a template cannot hold: counts, groups, initiatives, links, notes, levels of conditions, and names that the rules lack")
	}
	return rows, notes, nil
}

// printable is present for an error that lists every problem, however long that makes it.
func printable(err error) error { return shownError{error: err, text: words.Printable(err.Error())} }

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
			whole = whole && extra.Level <= 1
		case sheet.Worn:
			row.Equips = append(row.Equips, extra.Index)
		case sheet.Link, sheet.Initiative, sheet.Marker, sheet.Thing, sheet.Note, sheet.Feature:
			whole = false
		}
	}
	return row, whole
}
