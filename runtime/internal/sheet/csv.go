package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
)

// A Row is the cells of one row, each with its line breaks and runs of spaces made single spaces.
type Row struct {
	Number int // as a spreadsheet counts: from 1, and a line break inside a cell starts no row
	Cells  []string
	// byCommas is set if commas part its cells, as they do only where they are no decimal mark.
	byCommas bool
}

const mostRows = 100_000

var errNoHeadings = errors.New("no row has a heading called name; the first row should be like name,STAT,STAT…")

func oneLine(cell string) string { return strings.Join(strings.Fields(cell), " ") }

// IsNameHeading reports whether a cell heads the column of names, which is how the row of headings is found.
func IsNameHeading(cell string) bool {
	return slices.Contains([]string{"name", "character", "character name"}, words.Fold(cell))
}

// Rows gives the row of headings and every later row that is not empty. Cells are separated by commas,
// semicolons or tabs: whichever gives the most headings.
func Rows(text string) ([]Row, error) {
	var best *scanner
	var headings Row
	for _, separator := range []string{",", ";", "\t"} {
		s := &scanner{rest: text, separator: separator}
		found := s.skipToHeadings()
		if len(found.Cells) > len(headings.Cells) {
			best, headings = s, found
		}
	}
	if best == nil {
		return nil, errNoHeadings
	}
	return best.readUnder(headings)
}

// A scanner reads rows as spreadsheets write them and as people type them. encoding/csv cannot: it either
// refuses the cell "Big" Al, or with LazyQuotes reads on through later rows in search of its end.
type scanner struct {
	rest      string
	separator string
	rows      int
	// fenced is whether the last row read stands in a Markdown code block, as a sheet copied from a chat or a wiki does.
	fenced bool
}

var fenceLine = words.Pattern("^(```+|~~~+) ?\\w*$")

func isFence(row Row) bool { return len(row.Cells) == 1 && fenceLine().MatchString(row.Cells[0]) }

func (s *scanner) skipToHeadings() Row {
	for s.rest != "" {
		start := s.rest
		row, closed := s.readRow()
		switch {
		case !closed: // a title may hold any quotes that it likes
			_, s.rest, _ = strings.Cut(start, "\n")
		case isFence(row):
			s.fenced = !s.fenced
		case slices.ContainsFunc(row.Cells, IsNameHeading):
			return row
		}
	}
	return Row{}
}

func (s *scanner) readUnder(headings Row) ([]Row, error) {
	rows := []Row{headings}
	amidProse := s.fenced
	for s.rest != "" {
		start := s.rest
		row, closed := s.readRow()
		switch {
		case !closed:
			return nil, fmt.Errorf("row %d: a quote is opened and never closed; add the missing one", row.Number)
		case s.holdsSeveralRows(strings.TrimSuffix(start, s.rest), len(headings.Cells)):
			return nil, fmt.Errorf("row %d: a quote is opened here and takes in the rows below; close it, or if that is all one cell, take out its line breaks", row.Number)
		case isFence(row):
			s.fenced = !s.fenced
			continue
		case strings.Join(row.Cells, "") == "", amidProse && !s.fenced:
			continue
		case len(rows) > mostRows:
			return nil, fmt.Errorf("row %d: that is over the limit of %d rows; split the roster", row.Number, mostRows)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// readRow reads the next row, and reports whether all its quotes are closed.
func (s *scanner) readRow() (row Row, closed bool) {
	s.rows++
	row.Number, row.byCommas = s.rows, s.separator == ","
	for {
		cell, closed := s.readCell()
		if !closed {
			return row, false
		}
		row.Cells = append(row.Cells, oneLine(cell))
		if !strings.HasPrefix(s.rest, s.separator) {
			s.rest = strings.TrimPrefix(s.rest, "\n")
			return row, true
		}
		s.rest = s.rest[len(s.separator):]
	}
}

// readCell reads up to the separator or line break that ends a cell.
func (s *scanner) readCell() (cell string, closed bool) {
	s.rest = strings.TrimLeft(s.rest, " ")
	if !strings.HasPrefix(s.rest, `"`) {
		return s.readPlain(), true
	}
	end := closingQuote(s.rest)
	if end < 0 {
		return "", false
	}
	inside := strings.ReplaceAll(s.rest[1:end], `""`, `"`)
	s.rest = s.rest[end+1:]
	after := strings.TrimRight(s.readPlain(), " \t\r")
	switch {
	case after == "":
		return inside, true
	case strings.Contains(inside, "\n"): // the quote that was found opens a cell of a later row
		return "", false
	case strings.HasSuffix(after, `"`): // "Al "Big" Jones", whose inner quotes were not doubled
		return inside + `"` + strings.TrimSuffix(after, `"`), true
	}
	return `"` + inside + `"` + after, true
}

func (s *scanner) readPlain() string {
	end := strings.IndexAny(s.rest, s.separator+"\n")
	if end < 0 {
		end = len(s.rest)
	}
	text := s.rest[:end]
	s.rest = s.rest[end:]
	return text
}

// closingQuote finds the partner of the quote that text starts with, or gives -1. A doubled quote is text.
func closingQuote(text string) int {
	for at := 1; at < len(text); at++ {
		if strings.HasPrefix(text[at:], `""`) {
			at++
		} else if text[at] == '"' {
			return at
		}
	}
	return -1
}

var figure = words.Pattern(`^\s*-?\d+(/\d+)?"?\s*$`)

// holdsSeveralRows tells a line break in a cell from two stray quotes that happen to pair up, as an inch mark
// further down does. The sign is that the first line and a later one each have every column, and a figure.
func (s *scanner) holdsSeveralRows(source string, columns int) bool {
	lines := strings.Split(strings.TrimSuffix(source, "\n"), "\n")
	if len(lines) == 1 || strings.Count(lines[0], s.separator) < columns-1 {
		return false
	}
	return slices.ContainsFunc(lines[1:], func(line string) bool {
		cells := strings.Split(line, s.separator)
		return len(cells) == columns && slices.ContainsFunc(cells[1:], figure().MatchString)
	})
}
