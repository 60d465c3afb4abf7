// Package sheet owns the reading and writing of a spreadsheet of characters: its rows, what each column means, and the values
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
	// Current lists the pools whose column says that it holds what is left, and not the maximum.
	Current []int
	// Present is set if they are at the table already, and are to be changed.
	Present bool
	Groups  []Membership
	// Extras wait until every row is at the table, so that a link can name someone further down.
	Extras []Extra

	// Saved is set if export wrote the row. The other fields then have only the cells that were edited since.
	Saved *Saved
	// Emptied lists the stats whose cells were emptied, and Relisted the kinds of Extra whose cells were changed.
	Emptied  []int
	Relisted []Kind
}

// An Extra is something in a cell that is given to a character once it is at the table.
type Extra struct {
	Where string
	Kind  Kind
	// Index is the position of the stat, item or condition.
	Index int
	// Amount is how many of an item, or an initiative. Text is the names in a link, or what is improvised.
	Amount *dice.Expr
	Text   string
	// Level is a condition's, or 0 if none is given.
	Level int64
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
	Worn
	Marker
	Thing
	Note
	Feature
)

const mostCharacters = 10_000

type reader struct {
	rules   *model.Ruleset
	present *roster.Roster // with the rows so far
	columns []column
	stats   map[string]int // by squeezed name

	cellsOnly, prefersDice bool // see ReadKinds
	// updated holds the IDs of those at the table whom a row has changed. It is nil unless rows may do that.
	updated map[int64]bool

	problems Problems
	// noted lists what each notice is about.
	noted    [len(noticeWords)][]string
	unpacked int // bytes of Saved so far
}

func newReader(rules *model.Ruleset, present *roster.Roster) *reader {
	return &reader{rules: rules, present: present, stats: statsBySpelling(rules.Schema.Stats)}
}

// Read reads a roster for a table at which some characters already are. With updates, a name that is at the table
// means that character. The notices tell what it passed over.
func Read(text string, rules *model.Ruleset, present *roster.Roster, updates bool) (entries []Entry, notices []string, err error) {
	r := newReader(rules, present)
	if updates {
		r.updated = map[int64]bool{}
	}
	return r.read(text)
}

// ReadKinds reads a sheet whose rows are kinds of character, and so have only what their cells name. With roll, a
// pool written as 45 (6d10+12) has the dice and not the average.
func ReadKinds(text string, rules *model.Ruleset, roll bool) (entries []Entry, notices []string, err error) {
	r := newReader(rules, &roster.Roster{})
	r.cellsOnly, r.prefersDice = true, roll
	return r.read(text)
}

func (r *reader) read(text string) (entries []Entry, notices []string, err error) {
	rows, err := Rows(text)
	if err != nil {
		return nil, nil, err
	}
	r.readHeadings(rows[0], rows[1:])
	for _, row := range rows[1:] {
		if slices.Equal(row.Cells, rows[0].Cells) || len(r.problems) == MostProblems {
			continue
		}
		entries = append(entries, r.entry(row))
		if r.present.Len() > mostCharacters {
			return nil, nil, fmt.Errorf("row %d: that is over the limit of %d characters; split the roster", row.Number, mostCharacters)
		}
	}
	if r.problems != nil {
		r.reportLinks(entries)
		return nil, nil, r.problems
	}
	if entries == nil {
		return nil, nil, errors.New("there are no characters under the headings")
	}
	return entries, r.notices(), nil
}

func (r *reader) entry(row Row) (entry Entry) {
	saved, err := r.saved(row)
	exported := saved
	if r.cellsOnly {
		saved = nil
	} else if err != nil {
		_, where := r.cell(row, savedColumn)
		r.report(where, err)
	}
	entry.Saved = saved
	r.name(&entry, row)
	if saved != nil { // a workbook leaves out the empty cells at the end of a row
		row.Cells = append(row.Cells, make([]string, max(0, len(r.columns)-len(row.Cells)))...)
	}
	row.Cells = r.gatherParts(row.Cells)
	for i, cell := range row.Cells {
		c := r.column(i)
		if saved.unchanged(c, cell) {
			if c.kind == groupColumn {
				entry.Groups = saved.Groups
			}
			continue
		}
		if rows, found := r.exportedRows(exported, c, cell); found {
			entry.give(c.index, command.Arg{Given: true, Value: rows})
			continue
		}
		empty := blank(cell) || notApplicable(cell) && !r.holdsText(c)
		if saved != nil {
			entry.noteEdit(c, empty)
		}
		if empty {
			continue
		}
		err := r.readCell(&entry, row, i)
		if err != nil {
			r.report(r.where(row, i), err)
		}
	}
	return entry
}

func (r *reader) holdsText(c column) bool {
	return c.kind == statColumn && r.rules.Stats[c.index].Type.Is(formula.Text)
}

var listedIn = map[columnKind]Kind{conditionsColumn: Condition, itemsColumn: Item, wornColumn: Worn, markersColumn: Marker, thingsColumn: Thing, featuresColumn: Feature}

// noteEdit records what a restored character is to lose by a cell that has changed since export wrote it.
func (e *Entry) noteEdit(c column, empty bool) {
	kind, isList := listedIn[c.kind]
	switch {
	case isList:
		e.Relisted = append(e.Relisted, kind)
	case c.isSheetNotes():
		e.Relisted = append(e.Relisted, Note)
	case c.kind == initiativeColumn && empty:
		e.Relisted = append(e.Relisted, Initiative)
	case c.kind == statColumn && empty:
		e.Emptied = append(e.Emptied, c.index)
	}
}

// isSheetNotes tells the column that export writes notes in from the others that are for remarks.
func (c column) isSheetNotes() bool {
	return c.kind == notesColumn && strings.HasSuffix(words.Fold(c.heading), "notes")
}

func blank(cell string) bool { return slices.Contains([]string{"", "-", "–", "—"}, cell) }

// A name cannot hold the marks that quote names at the prompt.
var singleQuotes = strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'")

// name reads a row's name and count.
func (r *reader) name(entry *Entry, row Row) {
	cell, where := r.cell(row, nameColumn)
	name := singleQuotes.Replace(unguarded(cell))
	entry.Where = where
	switch {
	case entry.Saved.unchanged(column{heading: "name"}, cell):
		name = entry.Saved.Name
	case name == "":
		r.report(where, errors.New("the name is missing; give one, or empty the row"))
		return
	case slices.Contains([]string{"total", "totals", "sum"}, words.Fold(name)):
		r.report(where, errors.New("this looks like the spreadsheet's sum and not a character; take the row out"))
		return
	}
	entry.Names = []string{name}
	count, at := r.cell(row, countColumn)
	if !blank(count) && !notApplicable(count) && Whole(count) != "1" {
		n, err := strconv.ParseInt(Whole(count), 10, 64)
		if err != nil || n < 1 || n > mostCharacters {
			r.report(at, fmt.Errorf("%s is not a count from 1 to %d", words.Quote(count), mostCharacters))
			return
		}
		entry.Names = Numbered(r.present, name, n)
		if r.updated != nil {
			entry.Names = Numbered(&roster.Roster{}, name, n)
		}
	}
	for _, name := range entry.Names {
		other, taken := r.present.Find(name)
		switch {
		case taken && other.ID != 0 && r.updated != nil && !r.updated[other.ID]:
			entry.Present, r.updated[other.ID] = true, true
			continue
		case taken && other.ID != 0 && r.updated == nil:
			r.report(where, fmt.Errorf("there is already a character named %s; choose another name (a count numbers them), or type import FILE to update", other.Name))
		case taken:
			r.report(where, fmt.Errorf("there is already a character named %s; choose another name (a count numbers them)", other.Name))
		}
		r.present = r.present.With(0, name)
	}
}

// Numbered names more members of a family, on from the highest number in use.
func Numbered(present *roster.Roster, family string, count int64) (names []string) {
	highest := present.Highest(family)
	for n := range count {
		names = append(names, family+" "+strconv.FormatInt(highest+n+1, 10))
	}
	return names
}

// MostProblems is how many problems are looked for in one sheet.
const MostProblems = 200

// Problems is everything that is wrong with a sheet, each with its place.
type Problems []error

func (p Problems) Error() string {
	if len(p) == 1 {
		return p[0].Error()
	}
	lines := []string{fmt.Sprintf("%d problems:", len(p))}
	if len(p) >= MostProblems {
		lines[0] = fmt.Sprintf("the first %d problems:", len(p))
	}
	for _, problem := range p {
		lines = append(lines, problem.Error())
	}
	return strings.Join(lines, "\n")
}

func (p Problems) Unwrap() []error { return p }

func (r *reader) report(where string, err error) {
	if err != nil && len(r.problems) < MostProblems {
		r.problems = append(r.problems, fmt.Errorf("%s: %w", where, err))
	}
}

// reportLinks adds the links that lead nowhere, which would otherwise come to light only once the rest is mended.
func (r *reader) reportLinks(entries []Entry) {
	for _, entry := range entries {
		for _, extra := range entry.Extras {
			if extra.Kind == Link && len(r.problems) < MostProblems {
				_, err := Linked(r.present, extra.Text, r.rules.Stats[extra.Index].Type)
				r.report(extra.Where, err)
			}
		}
	}
}

// A notice tells the user of something that was passed over, or read in a way that they may not expect.
type notice uint8

const (
	skippedColumns notice = iota
	skippedFeatures
	readAsBonuses
	shortenedCells
	skippedRemarks
	unknownClasses
	unknownGear
)

var noticeWords = [...]string{
	skippedColumns:  "skipped the columns that these rules have no use for: %s",
	skippedFeatures: "skipped the features that these rules lack: %s",
	readAsBonuses:   "read the cells under %s as bonuses to initiative, since they have signs",
	shortenedCells:  "read only the first figure of the cells under %s",
	skippedRemarks:  "passed over the remarks, such as a range or a second way to roll, under %s",
	unknownClasses:  "these rules lack the class of %s, or have no way to combine several: it is a note on the sheet, and gives no features",
	unknownGear:     "these rules lack some of the gear, so it came in as things: %s",
}

// note adds a heading or a name to those that a notice is about.
func (r *reader) note(n notice, name string) {
	const mostNamed = 60
	name = words.Line(words.Clip(name, 60))
	switch named := r.noted[n]; {
	case slices.Contains(named, name):
	case len(named) < mostNamed:
		r.noted[n] = append(named, name)
	case len(named) == mostNamed:
		r.noted[n] = append(named, "more")
	}
}

func (r *reader) notices() (notices []string) {
	for n, named := range r.noted {
		if named != nil {
			notices = append(notices, fmt.Sprintf(noticeWords[n], words.And(named)))
		}
	}
	return notices
}
