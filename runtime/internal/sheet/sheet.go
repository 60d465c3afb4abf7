// Package sheet owns the reading of a spreadsheet of characters: its rows, what each column means, and the values
// in its cells. Dice in them are not rolled yet.
package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

// An Entry is one row: a character, or a numbered family of them.
type Entry struct {
	// Where is the row and column of the name.
	Where    string
	Names    []string
	Template *model.Template
	Stats    []command.Property
	Groups   []string
	// Extras wait until every row is at the table, so that a link can name someone further down.
	Extras []Extra
}

// An Extra is something in a cell that is given to a character once it is at the table.
type Extra struct {
	Where string
	Kind  Kind
	// Index is the position of the stat, item or condition.
	Index int
	// Amount is how many of an item, or an initiative. Text is the names in a link.
	Amount *dice.Expr
	Text   string
	// Decimal stands in for the Amount of an initiative that is no whole number.
	Decimal formula.Value
}

// Kind tells what an Extra is.
type Kind uint8

// The kinds.
const (
	Link Kind = iota
	Item
	Condition
	Initiative
)

const mostCharacters = 10_000

type reader struct {
	rules   *model.Ruleset
	present *roster.Roster // with the rows so far
	columns []column
}

// Read reads a roster for a table at which some characters already are.
func Read(text string, rules *model.Ruleset, present *roster.Roster) (entries []Entry, err error) {
	rows, err := Rows(text)
	if err != nil {
		return nil, err
	}
	r := &reader{rules: rules, present: present}
	if err := r.readHeadings(rows[0]); err != nil {
		return nil, err
	}
	for _, row := range rows[1:] {
		if slices.Equal(row.Cells, rows[0].Cells) {
			continue
		}
		entry, err := r.entry(row)
		if err != nil {
			return nil, err
		}
		if r.present.Len() > mostCharacters {
			return nil, fmt.Errorf("row %d: that is over the limit of %d characters; split the roster", row.Number, mostCharacters)
		}
		entries = append(entries, entry)
	}
	if entries == nil {
		return nil, errors.New("there are no characters under the headings")
	}
	return entries, nil
}

func (r *reader) entry(row Row) (entry Entry, err error) {
	entry.Names, entry.Where, err = r.names(row)
	if err != nil {
		return entry, err
	}
	for i, cell := range row.Cells {
		if blank(cell) {
			continue
		}
		if err := r.readCell(&entry, row, i); err != nil {
			return entry, fmt.Errorf("%s: %w", r.where(row, i), err)
		}
	}
	return entry, nil
}

func blank(cell string) bool { return slices.Contains([]string{"", "-", "–", "—"}, cell) }

// A name cannot hold the marks that quote names at the prompt.
var singleQuotes = strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'")

// names reads a row's name and count.
func (r *reader) names(row Row) (names []string, where string, err error) {
	name, where := r.cell(row, nameColumn)
	name = singleQuotes.Replace(name)
	if name == "" {
		return nil, "", errors.New(where + ": the name is missing; give one, or empty the row")
	}
	if slices.Contains([]string{"total", "totals", "sum"}, words.Fold(name)) {
		return nil, "", fmt.Errorf("%s: this looks like the spreadsheet's sum and not a character; take the row out", where)
	}
	names = []string{name}
	if count, at := r.cell(row, countColumn); !blank(count) && Whole(count) != "1" {
		n, err := strconv.ParseInt(Whole(count), 10, 64)
		if err != nil || n < 1 || n > mostCharacters {
			return nil, "", fmt.Errorf("%s: %s is not a count from 1 to %d", at, words.Quote(count), mostCharacters)
		}
		names = Numbered(r.present, name, n)
	}
	for _, name := range names {
		r.present = r.present.With(0, name)
	}
	return names, where, nil
}

// Numbered names more members of a family, on from the highest number in use.
func Numbered(present *roster.Roster, family string, count int64) (names []string) {
	highest := present.Highest(family)
	for n := range count {
		names = append(names, family+" "+strconv.FormatInt(highest+n+1, 10))
	}
	return names
}
