package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

type columnKind uint8

const (
	unheaded columnKind = iota
	skippedColumn
	savedColumn
	nameColumn
	countColumn
	templateColumn
	groupColumn
	initiativeColumn
	notesColumn
	itemsColumn
	conditionsColumn
	wornColumn
	markersColumn
	thingsColumn
	featuresColumn
	// Each of these is about the one stat, item or condition at its index.
	statColumn
	familyColumn // the stat is the first of its family
	itemColumn
	conditionColumn
	// A partColumn has more of what is in the column at its index.
	partColumn
)

type column struct {
	heading string
	kind    columnKind
	index   int
	// part names the figure that a partColumn holds, unless that holds the names of more rows.
	part string
}

// usualHeadings are those that every game has. A ruleset's own names come before them.
var usualHeadings = map[string]columnKind{
	"template": templateColumn, "as": templateColumn, "count": countColumn, "group": groupColumn, "items": itemsColumn,
	"gear": itemsColumn, "equipment": itemsColumn, "inventory": itemsColumn,
	"conditions": conditionsColumn, "initiative": initiativeColumn, "init": initiativeColumn, "worn": wornColumn, "markers": markersColumn, "things": thingsColumn,
	"features": featuresColumn, "feats": featuresColumn,
	"notes": notesColumn, "note": notesColumn, "player": notesColumn, "remarks": notesColumn, "comments": notesColumn,
}

// ownPrefix before a usual heading gives it its usual meaning, whatever names the rules have.
const ownPrefix = "houserule "

func (r *reader) readHeadings(row Row, below []Row) {
	for _, heading := range row.Cells {
		r.columns = append(r.columns, r.columnHeaded(heading))
	}
	for i := 0; r.columns[i].kind == unheaded; i++ { // a margin, or the numbers of the rows
		r.columns[i].kind = notesColumn
	}
	r.findMaxima()
	r.findRowColumns()
	r.findBonuses(below)
	seen := map[column]bool{}
	for i, c := range r.columns {
		meaning := column{kind: c.kind, index: c.index}
		switch {
		case c.kind == skippedColumn:
			r.report(r.place(row, i), r.skip(c.heading))
		case seen[meaning] && !slices.Contains([]columnKind{unheaded, notesColumn, itemsColumn, savedColumn, partColumn}, c.kind):
			r.report(r.where(row, i), fmt.Errorf("there are two columns for %s; take one out", c.heading))
		}
		seen[meaning] = true
	}
}

// skip passes over a column that the rules do not know, unless its heading looks like a slip.
func (r *reader) skip(heading string) error {
	known := []string{"template", "initiative", "conditions"}
	for i, member := range r.rules.Schema.Stats.Members {
		stat := r.rules.Stats[i]
		if stat.Value == nil && !stat.Shared && !stat.Hidden {
			known = append(append(known, member.Name), member.Aliases...)
		}
	}
	meant, slip := words.Misspelt(heading, known)
	if slip {
		return fmt.Errorf("no stat is called %s; did you mean %s? (a column headed notes is skipped)", words.Quote(heading), words.Spoken(meant))
	}
	r.note(skippedColumns, heading)
	return nil
}

func (c column) isCurrent() bool {
	return c.kind == statColumn && strings.Contains(squeezed(c.heading), "current")
}

// findMaxima reads a pool's plain heading as its maximum where another column is headed as its current value.
func (r *reader) findMaxima() {
	current := map[int]bool{}
	for _, c := range r.columns {
		current[c.index] = current[c.index] || c.isCurrent()
	}
	for i, c := range r.columns {
		if c.kind == statColumn && current[c.index] && !c.isCurrent() && r.rules.Stats[c.index].Maximum >= 0 {
			r.columns[i].index = r.rules.Stats[c.index].Maximum
		}
	}
}

// findBonuses reads a column of initiatives as the stat "initiative bonus" if its figures have signs, as on a character
// sheet. Those that export wrote are never bonuses, and nor are dice.
func (r *reader) findBonuses(rows []Row) {
	at := slices.IndexFunc(r.columns, func(c column) bool { return c.kind == initiativeColumn })
	bonus, found := r.stats["initiativebonus"]
	if at < 0 || !found || slices.ContainsFunc(r.columns, func(c column) bool { return c.kind == savedColumn || c.kind == statColumn && c.index == bonus }) {
		return
	}
	if slices.ContainsFunc(rows, func(row Row) bool { return at < len(row.Cells) && signed().MatchString(Whole(row.Cells[at])) }) {
		r.columns[at].kind, r.columns[at].index = statColumn, bonus
		r.note(readAsBonuses, r.columns[at].heading)
	}
}

func (r *reader) columnHeaded(heading string) column {
	if IsNameHeading(heading) {
		return column{heading: heading, kind: nameColumn}
	}
	schema := r.rules.Schema
	if i := memberHeaded(schema.Stats, heading); i >= 0 {
		return column{heading: heading, kind: statColumn, index: i}
	}
	if i := memberHeaded(schema.Items, heading); i >= 0 {
		return column{heading: heading, kind: itemColumn, index: i}
	}
	i := memberHeaded(schema.Conditions, heading)
	if i >= 0 {
		return column{heading: heading, kind: conditionColumn, index: i}
	}
	kind, usual := usualHeadings[squeezed(strings.TrimPrefix(words.Fold(heading), ownPrefix))]
	if usual || heading == "" {
		return column{heading: heading, kind: kind}
	}
	if words.Fold(heading) == savedHeading {
		return column{heading: heading, kind: savedColumn}
	}
	return r.looselyHeaded(heading)
}

var (
	signed    = words.Pattern(`^[-+−–] ?\d+$`)
	half      = words.Pattern(`^(max(?:imum)?|current)(.+)$|^(.+?)(max(?:imum)?|current)$`)
	bracketed = words.Pattern(`^(.+?) ?\((.+)\)$`)
)

// looselyHeaded finds a stat under a heading such as "Dex. Save", "Luck (max)", "Speed (ft)" or a family's name.
func (r *reader) looselyHeaded(heading string) column {
	key := squeezed(heading)
	if key == "classlevel" || key == "classandlevel" {
		key = "class"
	}
	if i, found := r.stats[key]; found {
		return column{heading: heading, kind: statColumn, index: i}
	}
	if m := half().FindStringSubmatch(key); m != nil {
		i, found := r.stats[m[2]+m[3]]
		if found && m[1]+m[4] == "current" {
			return column{heading: heading, kind: statColumn, index: i}
		} else if found && r.rules.Stats[i].Maximum >= 0 {
			return column{heading: heading, kind: statColumn, index: r.rules.Stats[i].Maximum}
		}
	}
	m := bracketed().FindStringSubmatch(heading)
	if m != nil {
		for _, name := range []string{m[2] + m[1], m[1] + m[2], m[1]} {
			i, found := r.stats[squeezed(name)]
			if found {
				return column{heading: heading, kind: statColumn, index: i}
			}
		}
	}
	for i, stat := range r.rules.Stats {
		if stat.Family != nil && (r.namesFamily(key, i) || r.namesFamily(strings.TrimSuffix(key, "s"), i)) {
			return column{heading: heading, kind: familyColumn, index: i}
		}
	}
	return column{heading: heading, kind: skippedColumn}
}

// namesFamily reports whether a squeezed name, with the name of a stat's row after it, is a name of that stat.
func (r *reader) namesFamily(name string, index int) bool {
	stat := r.rules.Stats[index]
	named, found := r.stats[name+squeezed(stat.Family.Table.NameOf(stat.Row))]
	return found && named == index
}

// squeezed keeps only the letters and digits of a name.
func squeezed(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return r
		}
		return -1
	}, words.Fold(name))
}

// statsBySpelling indexes stats by their squeezed names and aliases.
func statsBySpelling(stats *formula.Set) map[string]int {
	index := map[string]int{}
	for i, member := range slices.Backward(stats.Members) {
		for _, alias := range member.Aliases {
			index[squeezed(alias)] = i
		}
		index[squeezed(member.Name)] = i
	}
	return index
}

// memberHeaded is Set.Find for a heading, which may also run its words together.
func memberHeaded(set *formula.Set, heading string) int {
	i, ok := set.Find(heading)
	if ok {
		return i
	}
	joined := func(name string) string { return strings.ReplaceAll(words.Fold(name), " ", "") }
	key := joined(heading)
	same := func(name string) bool { return joined(name) == key }
	return slices.IndexFunc(set.Members, func(m formula.Member) bool { return same(m.Name) || slices.ContainsFunc(m.Aliases, same) })
}

// column is unheaded for a cell beyond the last heading.
func (r *reader) column(i int) column {
	if i < len(r.columns) {
		return r.columns[i]
	}
	return column{}
}

// where names a cell by its place and its heading.
func (r *reader) where(row Row, i int) string {
	if r.column(i).heading != "" {
		return r.place(row, i) + " (" + words.Clip(r.columns[i].heading, 40) + ")"
	}
	return r.place(row, i)
}

// place names a cell as a spreadsheet does.
func (r *reader) place(row Row, i int) string {
	letters := ""
	for n := i + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return fmt.Sprintf("row %d, column %s", row.Number, letters)
}

// cell finds what a row has in the column of some kind.
func (r *reader) cell(row Row, kind columnKind) (text, where string) {
	i := slices.IndexFunc(r.columns, func(c column) bool { return c.kind == kind })
	if i < 0 {
		return "", ""
	}
	if i < len(row.Cells) {
		text = row.Cells[i]
	}
	return text, r.where(row, i)
}
