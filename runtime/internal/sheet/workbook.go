package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"github.com/houserule-dev/houserule/lang/words"
)

const (
	mostUnpacked = 32 << 20
	mostCells    = 2_000_000
)

var (
	errNoWorkbook   = errors.New("this is not an .xlsx workbook, or it is damaged or has a password; open it and save it again, or save it as CSV")
	errBigWorkbook  = errors.New("the workbook unpacks to over the limit of 32 MiB; save the one sheet as CSV, or split it up")
	errWideWorkbook = errors.New("the workbook is over the limit of two million cells, counting the empty ones between; save the one sheet as CSV")
)

// Text gives what a file holds, and what the user should know of how it was read. A workbook is given as CSV.
func Text(name string, data []byte) (text string, notices []string, err error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".xlsx", ".xlsm":
		return fromWorkbook(data)
	case ".xls", ".ods", ".numbers":
		return "", nil, errors.New("this spreadsheet's own format cannot be read; save it as CSV or .xlsx")
	}
	line, guessed := words.Guessed(data)
	if guessed {
		notices = []string{fmt.Sprintf("line %d: %s", line, words.GuessedEncoding)}
	}
	text, err = words.Decode(data)
	return text, notices, err
}

// fromWorkbook gives, as CSV, the first visible sheet of an .xlsx file that has a column of names. If there are
// other sheets, a notice says which was read.
func fromWorkbook(data []byte) (text string, notices []string, err error) {
	defer func() {
		if recover() != nil { // excelize trusts the positions and styles that a file gives
			err = errNoWorkbook
		}
	}()
	err = checkWorkbook(data)
	if err != nil {
		return "", nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: mostUnpacked, UnzipXMLSizeLimit: mostUnpacked})
	if err != nil || book.SheetCount == 0 {
		return "", nil, errNoWorkbook
	}
	defer book.Close()
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name)
		if !visible {
			continue
		}
		text, headed, err := sheetText(book, name)
		if book.SheetCount > 1 {
			notices = []string{"only the sheet " + words.Quote(name) + " was read"}
		}
		if headed || err != nil {
			return text, notices, err
		}
	}
	return "", nil, errNoHeadings
}

// checkWorkbook refuses a file that is too big before any of it is unpacked, and one that is damaged, which excelize
// would read up to the damage without a word.
func checkWorkbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errNoWorkbook
	}
	room := uint64(mostUnpacked)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return errBigWorkbook
		}
		room -= part.UncompressedSize64
	}
	cells := 0
	for _, part := range archive.File {
		if path.Ext(part.Name) != ".xml" || !strings.HasPrefix(part.Name, "xl/") {
			continue
		}
		count, err := countCells(part)
		if err != nil {
			return errNoWorkbook
		}
		cells += count
	}
	if cells > mostCells {
		return errWideWorkbook
	}
	return nil
}

// countCells reads a part to its end. It counts the empty cells to the left of each row's last too, since excelize
// makes room for those.
func countCells(part *zip.File) (cells int, err error) {
	content, err := part.Open()
	if err != nil {
		return 0, err
	}
	defer content.Close()
	decoder, width := xml.NewDecoder(content), 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return cells + width, nil
		}
		if err != nil {
			return 0, err
		}
		element, _ := token.(xml.StartElement)
		if element.Name.Local == "row" {
			cells += width
			width = 0
		}
		for _, attribute := range element.Attr {
			if element.Name.Local == "c" && attribute.Name.Local == "r" {
				column, _, _ := excelize.CellNameToCoordinates(attribute.Value) // excelize refuses a bad one later
				width = max(width, column)
			}
		}
	}
}

// A worksheet is one sheet of a workbook that is being read.
type worksheet struct {
	book *excelize.File
	name string
	// isUnworked is set if a program wrote the file, and left its formulas for a spreadsheet to work out. Some store 0 for those.
	isUnworked bool
}

// sheetText writes a sheet as CSV, row for row, and reports whether it has a heading for names.
func sheetText(book *excelize.File, name string) (text string, headed bool, err error) {
	calculation, _ := book.GetCalcProps() // without them, the stored values hold
	w := worksheet{book, name, calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad}
	rows, err := book.GetRows(name, excelize.Options{RawCellValue: true})
	if err != nil {
		return "", false, errNoWorkbook
	}
	for y, row := range rows {
		for x, stored := range row {
			at, _ := excelize.CoordinatesToCellName(x+1, y+1) // they came from the sheet
			row[x] = oneLine(w.cell(at, stored))
		}
	}
	headings := slices.IndexFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, IsNameHeading) })
	if headings < 0 {
		return "", false, nil
	}
	w.spreadMerged(rows, headings)
	var out strings.Builder
	writer := csv.NewWriter(&out)
	for _, row := range rows {
		_ = writer.Write(row) // to memory
		if out.Len() > words.MaxFile {
			return "", false, words.ErrBigFile
		}
	}
	writer.Flush()
	text, err = words.Decode([]byte(out.String()))
	return text, true, err
}

// cell gives what a cell holds. A number is read as it is stored, since its format may round it or drop its sign.
func (w worksheet) cell(at, stored string) string {
	if stored == "" || w.isUnworked && stored == "0" {
		formula, _ := w.book.GetCellFormula(w.name, at)
		if formula != "" {
			return w.calculate(at)
		}
	}
	if stored == "" {
		return ""
	}
	kind, _ := w.book.GetCellType(w.name, at)
	shown, _ := w.book.GetCellValue(w.name, at)
	number, err := strconv.ParseFloat(stored, 64)
	switch {
	case kind == excelize.CellTypeBool, kind == excelize.CellTypeDate:
		return shown
	case err != nil, kind != excelize.CellTypeNumber && kind != excelize.CellTypeUnset:
		return stored
	case w.meansItsFormat(at):
		return strings.TrimPrefix(shown, "0 ") // excelize shows an eighth as 0 1/8
	}
	const digits = 15 // as many as a spreadsheet keeps
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', digits, 64), 64)
	plain := strconv.FormatFloat(number, 'f', -1, 64)
	if strings.HasPrefix(shown, "+") && number >= 0 {
		return "+" + plain
	}
	return plain
}

// calculate works out a formula that has no stored value. One that excelize cannot reads as a spreadsheet's own
// failures do, so that it stops the import only if its column is used.
func (w worksheet) calculate(at string) string {
	result, err := w.book.CalcCellValue(w.name, at, excelize.Options{RawCellValue: true})
	if err != nil {
		return "#VALUE!"
	}
	return result
}

// meansItsFormat reports whether a number is shown as a date, a time, a fraction or a percentage. What is stored is then
// not what anyone typed.
func (w worksheet) meansItsFormat(at string) bool {
	index, _ := w.book.GetCellStyle(w.name, at)
	style, err := w.book.GetStyle(index)
	if err != nil {
		return false
	}
	if style.CustomNumFmt == nil { // the built-in formats go by number, in ECMA-376 part 1, 18.8.30
		id := style.NumFmt
		return id >= 9 && id <= 36 && id != 11 || id >= 45 && id <= 58 && id != 48 && id != 49
	}
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(*style.CustomNumFmt) {
		for _, token := range section.Items {
			switch token.TType {
			case nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes, nfp.TokenTypeFraction, nfp.TokenTypePercent:
				return true
			}
		}
	}
	return false
}

// spreadMerged copies each merged cell under the headings to all the rows and headed columns that it covers.
func (w worksheet) spreadMerged(rows [][]string, headings int) {
	merged, _ := w.book.GetMergeCells(w.name, true) // the sheet has been read, so this cannot fail
	width := len(rows[headings])
	for _, m := range merged {
		left, top, _ := excelize.CellNameToCoordinates(m.GetStartAxis())
		right, bottom, _ := excelize.CellNameToCoordinates(m.GetEndAxis())
		if top <= headings+1 || top > len(rows) || left > len(rows[top-1]) {
			continue
		}
		value := rows[top-1][left-1]
		for y := top - 1; y < min(bottom, len(rows)); y++ {
			if len(rows[y]) == 0 {
				continue
			}
			rows[y] = append(rows[y], make([]string, max(0, width-len(rows[y])))...)
			for x := left - 1; x < min(right, width); x++ {
				if rows[headings][x] != "" {
					rows[y][x] = value
				}
			}
		}
	}
}

// Workbook writes rows as an .xlsx file, in which every cell is a whole number or text, and none a formula.
func Workbook(rows [][]string) ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	writer, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return nil, err
	}
	for n, row := range rows {
		cells := make([]any, len(row))
		for i, cell := range row {
			number, plain := plainNumber(cell)
			if plain {
				cells[i] = number
			} else if cell != "" {
				cells[i] = cell
			}
		}
		err := writer.SetRow(fmt.Sprint("A", n+1), cells)
		if err != nil {
			return nil, err
		}
	}
	err = writer.Flush()
	if err != nil {
		return nil, err
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}
