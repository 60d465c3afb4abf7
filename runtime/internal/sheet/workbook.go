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
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/houserule-dev/houserule/lang/words"
)

const mostUnpacked = 32 << 20

var (
	errNoWorkbook  = errors.New("this is not an .xlsx workbook, or it is damaged or has a password; open it and save it again, or save it as CSV")
	errBigWorkbook = errors.New("the workbook unpacks to over the limit of 32 MiB; save the one sheet as CSV, or split it up")

	formattedNumber = words.Pattern(`^-?[\d,]+(\.\d+)?$`)
)

// IsWorkbook tells by a file's name whether it is for FromWorkbook. The error is for a spreadsheet that nothing reads.
func IsWorkbook(name string) (bool, error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".xlsx", ".xlsm":
		return true, nil
	case ".xls", ".ods", ".numbers":
		return false, errors.New("this spreadsheet's own format cannot be read; save it as CSV or .xlsx")
	}
	return false, nil
}

// FromWorkbook gives, as CSV, the first visible sheet of an .xlsx file that has a column of names. If there are
// other sheets, a notice says which was read.
func FromWorkbook(data []byte) (text string, notices []string, err error) {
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
	for _, part := range archive.File {
		if path.Ext(part.Name) == ".xml" && strings.HasPrefix(part.Name, "xl/") && !wellFormed(part) {
			return errNoWorkbook
		}
	}
	return nil
}

func wellFormed(part *zip.File) bool {
	content, err := part.Open()
	if err != nil {
		return false
	}
	defer content.Close()
	decoder := xml.NewDecoder(content)
	for err == nil {
		_, err = decoder.Token()
	}
	return errors.Is(err, io.EOF)
}

// sheetText writes a sheet as CSV, row for row, and reports whether it has a heading for names.
func sheetText(book *excelize.File, name string) (text string, headed bool, err error) {
	shown, err := book.Rows(name)
	if err != nil {
		return "", false, errNoWorkbook
	}
	stored, err := book.Rows(name)
	if err != nil {
		return "", false, errNoWorkbook
	}
	var out strings.Builder
	writer := csv.NewWriter(&out)
	for number := 1; shown.Next() && stored.Next(); number++ {
		cells, err := cellsOf(shown, stored)
		if err != nil {
			return "", false, fmt.Errorf("row %d: %w", number, errNoWorkbook)
		}
		headed = headed || slices.ContainsFunc(cells, IsNameHeading)
		_ = writer.Write(cells) // to memory
		if out.Len() > words.MaxFile {
			return "", false, words.ErrBigFile
		}
	}
	writer.Flush()
	text, err = words.Decode([]byte(out.String()))
	return text, headed, err
}

// cellsOf reads a row as it is shown, so that a date does not pass for a number. A number is read as it is stored,
// with no thousands mark or rounding.
func cellsOf(shown, stored *excelize.Rows) ([]string, error) {
	cells, err := shown.Columns()
	if err != nil {
		return nil, err
	}
	raw, err := stored.Columns(excelize.Options{RawCellValue: true})
	for i, cell := range cells {
		if i < len(raw) && strings.ContainsAny(cell, ".,") && formattedNumber().MatchString(cell) {
			cell = raw[i]
		}
		cells[i] = oneLine(cell)
	}
	return cells, err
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
