package runtime_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// A formatted is a number as a spreadsheet keeps it, with a built-in format's number or a format of its own.
type formatted struct {
	value   float64
	builtIn int
	custom  string
}

type unsavedFormula string

// formattedWorkbook saves rows as a program would, and merges some ranges of cells.
func formattedWorkbook(t *testing.T, rows [][]any, merged ...string) string {
	t.Helper()
	const sheet = "Sheet1"
	book := excelize.NewFile()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	for y, row := range rows {
		for x, cell := range row {
			at, _ := excelize.CoordinatesToCellName(x+1, y+1)
			switch cell := cell.(type) {
			case formatted:
				style := &excelize.Style{NumFmt: cell.builtIn}
				if cell.custom != "" {
					style.CustomNumFmt = &cell.custom
				}
				id, err := book.NewStyle(style)
				must(err)
				must(book.SetCellValue(sheet, at, cell.value))
				must(book.SetCellStyle(sheet, at, at, id))
			case unsavedFormula:
				must(book.SetCellFormula(sheet, at, string(cell)))
			default:
				must(book.SetCellValue(sheet, at, cell))
			}
		}
	}
	for _, cells := range merged {
		first, last, _ := strings.Cut(cells, ":")
		must(book.MergeCell(sheet, first, last))
	}
	path := filepath.Join(t.TempDir(), "book.xlsx")
	must(book.SaveAs(path))
	return path
}

func TestAWorkbooksNumbersAreReadAsStored(t *testing.T) {
	const january4, april1 = 46026, 46113
	path := formattedWorkbook(t, [][]any{
		{"Name", "Str mod", "Initiative", "HP", "CR", "Monster"},
		{"A", formatted{value: -1, custom: "0;[Red]0"}, formatted{value: 14.2, builtIn: 1}, formatted{value: 1200, builtIn: 3}, formatted{value: january4, builtIn: 16}, true},
		{"B", formatted{value: -2, builtIn: 38}, formatted{value: 14.4, builtIn: 1}, formatted{value: 30, custom: `0" hp"`}, formatted{value: april1, builtIn: 16}, false},
		{"C", formatted{value: -3, custom: "0;(0)"}, formatted{value: 12.5, builtIn: 11}, 7, formatted{value: 0.125, builtIn: 12}},
	})
	newTable(t, "srd5e", "import "+path,
		"expect A.str_mod == -1 && B.str_mod == -2 && C.str_mod == -3 && A.hp == 1200 && B.hp == 30 && A.monster && !B.monster",
		"expect initiative(A) == 14.2 && initiative(B) == 14.4 && initiative(C) == 12.5",
		`expect A.challenge == "1/4" && B.challenge == "1/4" && C.challenge == "1/8"`)
}

func TestADateIsNeverTakenForANumber(t *testing.T) {
	for heading, cell := range map[string]formatted{
		"HP": {value: 46386, builtIn: 16}, "AC": {value: 46026, custom: "d.m."}, "CR": {value: 46026, builtIn: 14}, "Speed": {value: 1, builtIn: 9},
	} {
		_ = refuse(t, newTable(t, "srd5e"), "import "+formattedWorkbook(t, [][]any{{"Name", heading}, {"A", cell}}), "row 2, column B")
	}
}

func TestAFormulaWithNoStoredValueIsWorkedOut(t *testing.T) {
	rows := [][]any{{"Name", "AC", "HP", "Notes"}, {"A", 15, unsavedFormula("B2*2"), unsavedFormula("NOSUCH(1)")}}
	newTable(t, "srd5e", "import "+formattedWorkbook(t, rows), "expect A.hp == 30")
	rows[1][2] = unsavedFormula("NOSUCH(1)")
	_ = refuse(t, newTable(t, "srd5e"), "import "+formattedWorkbook(t, rows), "row 2, column C (HP): its formula")
}

func TestAMergedCellHoldsForAllThatItCovers(t *testing.T) {
	rows := [][]any{{"Our party"}, {"Name", "HP", "Str mod", "Dex mod"}, {"A", 20, 2}, {"B"}, {"C", 9}}
	newTable(t, "srd5e", "import "+formattedWorkbook(t, rows, "A1:D1", "B3:B4", "C3:D5"),
		"expect B.hp == 20 && C.hp == 9 && A.dex_mod == 2 && C.str_mod == 2 && C.dex_mod == 2")
}

func TestSignedInitiativesAreBonuses(t *testing.T) {
	for _, path := range []string{
		file(t, t.TempDir(), "r.csv", ",Name,Init\n0,A,+4\n1,B,0\n"),
		formattedWorkbook(t, [][]any{{"Name", "Initiative"}, {"A", formatted{value: 4, custom: "+0;-0"}}, {"B", 0}}),
	} {
		newTable(t, "srd5e", "import "+path, "dice 10 10", "roll initiative", "expect initiative(A) == 14 && initiative(B) == 10")
		_ = refuse(t, newTable(t, "nova"), "import "+path, "is a bonus")
	}
	newTable(t, "srd5e", "import "+file(t, t.TempDir(), "r.csv", "Name,Init.\nA,1.25E+01\n"), "expect initiative(A) == 12.5")
}
