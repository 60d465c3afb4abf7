// Package roster owns the reading of a spreadsheet of characters. It turns the rows into the commands that a GM
// would have typed, each labelled with the row and column it came from.
package roster

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
)

// The columns that are not stats, items or conditions, by each spelling of their heading.
var special = map[string]string{
	"name": "name", "character": "name", "character name": "name", "template": "template", "as": "template", "count": "count",
	"group": "group", "items": "items", "conditions": "conditions", "initiative": "initiative",
	"notes": "notes", "note": "notes", "player": "notes", "remarks": "notes", "comments": "notes",
}

type row struct {
	number int
	cells  []string
	runOn  bool // a cell swallowed the rest of the file
}

// A column is one of the special ones, or a stat, item or condition.
type column struct {
	heading, kind string
	index         int
}

type reader struct {
	rules   *model.Ruleset
	roster  *command.Roster
	columns []column
	// adds go first and the rest after, so that a link can name someone further down.
	adds, rest []journal.Line
	groups     []command.Group
	members    map[string][]string
	numbered   map[string]int64
}

// Read turns a roster into commands for a table at which some characters already are.
func Read(text string, rules *model.Ruleset, present *command.Roster) ([]journal.Line, error) {
	rows := split(text)
	if rows == nil {
		return nil, errors.New("no row has a heading called name; the first row should be like name,STAT,STAT…")
	}
	r := &reader{rules: rules, roster: present, members: map[string][]string{}, numbered: map[string]int64{}}
	if err := r.headings(rows[0]); err != nil {
		return nil, err
	}
	for _, next := range rows[1:] {
		if len(r.adds) > 10_000 {
			return nil, errors.New("that is over the limit of 10000 characters; split the roster")
		}
		if err := r.character(next, rows[0]); err != nil {
			return nil, err
		}
	}
	if r.adds == nil {
		return nil, errors.New("there are no characters under the headings")
	}
	for _, g := range r.groups {
		r.rest = append(r.rest, journal.Line{Where: "group " + g.Name, Text: "group " + quoted(g.Name) + " " + strings.Join(r.members[words.Fold(g.Name)], ", ")})
	}
	return append(r.adds, r.rest...), nil
}

// split gives the rows from the headings on, with whichever separator finds the most headings.
func split(text string) (best []row) {
	isName := func(cell string) bool { return special[words.Fold(cell)] == "name" }
	for _, separator := range ",;\t" {
		in := csv.NewReader(strings.NewReader(text))
		in.Comma, in.FieldsPerRecord, in.LazyQuotes, in.TrimLeadingSpace = separator, -1, true, separator != '\t'
		var rows []row
		folded := 0 // line breaks inside cells, which start no row
		for cells, err := in.Read(); err == nil && len(rows) <= 100_000; cells, err = in.Read() {
			if line, _ := in.FieldPos(0); rows != nil || slices.ContainsFunc(cells, isName) {
				next := row{number: line - folded, cells: cells}
				for i, cell := range cells {
					next.runOn = next.runOn || strings.Contains(cell, "\n") && strings.HasSuffix(text, cell)
					cells[i], folded = strings.Join(strings.Fields(cell), " "), folded+strings.Count(cell, "\n")
				}
				rows = append(rows, next)
			}
		}
		if rows != nil && (best == nil || len(rows[0].cells) > len(best[0].cells)) {
			best = rows
		}
	}
	return best
}

func (r *reader) where(row row, i int) string {
	letters := ""
	for n := i + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	if i < len(r.columns) && r.columns[i].heading != "" {
		letters += " (" + words.Clip(r.columns[i].heading, 40) + ")"
	}
	return fmt.Sprintf("row %d, column %s", row.number, letters)
}

func (r *reader) headings(first row) error {
	schema := r.rules.Schema
	for i, heading := range first.cells {
		c := column{heading: heading, kind: special[words.Fold(heading)]}
		for _, set := range []*formula.Set{schema.Conditions, schema.Items, schema.Stats} {
			for index, member := range set.Members {
				if squeeze := strings.NewReplacer(" ", ""); c.kind != "name" && slices.ContainsFunc(append([]string{member.Name}, member.Aliases...), func(name string) bool {
					return squeeze.Replace(words.Fold(name)) == squeeze.Replace(words.Fold(heading))
				}) {
					c.kind, c.index = set.Name, index
				}
			}
		}
		switch {
		case c.kind == "" && heading != "":
			return fmt.Errorf("%s: no stat is called %s%s (a column headed notes is skipped)", r.where(first, i), words.Quote(heading), words.Suggest(heading, schema.Stats.Names()))
		case c.kind != "" && c.kind != "notes" && slices.ContainsFunc(r.columns, func(o column) bool { return o.kind == c.kind && o.index == c.index }):
			return fmt.Errorf("%s: there are two columns for %s; take one out", r.where(first, i), heading)
		}
		r.columns = append(r.columns, c)
	}
	return nil
}

func quoted(text string) string {
	return `"` + strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'").Replace(text) + `"`
}

func (r *reader) cell(row row, kind string) (text, where string) {
	if i := slices.IndexFunc(r.columns, func(c column) bool { return c.kind == kind }); i >= 0 {
		if where = r.where(row, i); i < len(row.cells) {
			text = row.cells[i]
		}
	}
	return text, where
}

func (r *reader) character(row, headings row) error {
	if strings.Join(row.cells, "") == "" || slices.Equal(row.cells, headings.cells) {
		return nil
	}
	if row.runOn {
		return fmt.Errorf("row %d: a quote is opened and never closed; add the missing one", row.number)
	}
	name, where := r.cell(row, "name")
	if name == "" {
		return errors.New(where + ": the name is missing; give one, or empty the row")
	}
	if key := words.Fold(name); key == "total" || key == "totals" || key == "sum" {
		return fmt.Errorf("%s: this looks like the spreadsheet's sum and not a character; take the row out", where)
	}
	add, who := "add "+quoted(name), quoted(name)
	if count, where := r.cell(row, "count"); count != "" && whole(count) != "1" {
		var n int64
		if _, err := fmt.Sscanf(whole(count)+"\n", "%d\n", &n); err != nil || n < 1 || n > 10_000 {
			return fmt.Errorf("%s: %s is not a count from 1 to 10000", where, words.Quote(count))
		}
		first := max(r.roster.Highest(name), r.numbered[words.Fold(name)]) + 1
		r.numbered[words.Fold(name)] = first + n - 1
		add, who = fmt.Sprintf("add %d %s", n, quoted(name)), quoted(fmt.Sprintf("%s %d-%d", name, first, first+n-1))
	}
	if template, where := r.cell(row, "template"); template != "" {
		if _, ok := r.rules.TemplateNames.Find(template); !ok {
			return fmt.Errorf("%s: there is no template called %s%s", where, words.Quote(template), words.Suggest(template, r.rules.TemplateNames.Names()))
		}
		add += " as " + quoted(template)
	}
	for i, text := range row.cells {
		if text == "" || text == "-" {
			continue
		}
		stat, err := r.value(row, i, who)
		if err != nil {
			return fmt.Errorf("%s: %w", r.where(row, i), err)
		}
		add += stat
	}
	r.adds = append(r.adds, journal.Line{Where: where, Text: add})
	return nil
}

var (
	zeroFraction = regexp.MustCompile(`^(-?\d+)[.,]00?$`)
	dateLike     = regexp.MustCompile(`^(\d+[- ]\pL{3}\b|\pL{3}[- ]\d+|\d+[-/.]\d+[-/.]\d+)`)
	counted      = regexp.MustCompile(`^(\d+) ?[x×]? (.+)$|^(.+?)(?: [x×] ?(\d+))?$`)
	flags        = map[string]string{"x": "true", "y": "true", "1": "true", "yes": "true", "true": "true", "✓": "true", "n": "false", "0": "false", "no": "false", "false": "false"}
)

// whole undoes a spreadsheet's number format: 30.00 is 30. 1,000 and 1.000 are left to be refused.
func whole(text string) string {
	return zeroFraction.ReplaceAllString(strings.TrimPrefix(text, "'"), "$1")
}

// value reads one cell. It returns what belongs on the add line, and queues anything else.
func (r *reader) value(row row, i int, who string) (string, error) {
	if i >= len(r.columns) || r.columns[i].kind == "" {
		return "", fmt.Errorf("%s has no heading above it; give the column one, or empty the cell", words.Quote(row.cells[i]))
	}
	c, text := r.columns[i], whole(row.cells[i])
	then := func(line string) { r.rest = append(r.rest, journal.Line{Where: r.where(row, i), Text: line}) }
	entries := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' })
	switch c.kind {
	case "stat":
		return r.stat(c.index, text, entries, func(value string) { then("set " + who + " " + value) })
	case "item", "initiative":
		if _, err := r.binder().Value(command.Slot{Field: formula.Field{Type: formula.Of(formula.Number)}}, command.Split(text)); err != nil {
			return "", err
		}
		if c.kind == "item" {
			then("give " + text + " " + quoted(r.rules.Items[c.index].Name) + " to " + who)
		} else {
			then("initiative " + who + " " + text)
		}
	case "condition":
		if flags[strings.ToLower(text)] == "" {
			return "", fmt.Errorf("%s is not yes or no", words.Quote(text))
		} else if flags[strings.ToLower(text)] == "true" {
			then("inflict " + quoted(r.rules.Conditions[c.index].Name) + " on " + who)
		}
	}
	for _, entry := range entries {
		if entry = strings.TrimSpace(entry); entry != "" {
			r.listed(c.kind, entry, who, then)
		}
	}
	return "", nil
}

// listed reads one entry of a cell that can hold several.
func (r *reader) listed(kind, entry, who string, then func(string)) {
	switch key := words.Fold(entry); kind {
	case "items":
		m := counted.FindStringSubmatch(entry)
		then("give " + cmp.Or(m[1], m[4], "1") + " " + quoted(m[2]+m[3]) + " to " + who)
	case "conditions":
		then("inflict " + quoted(entry) + " on " + who)
	case "group":
		if r.members[key] == nil {
			if r.groups = append(r.groups, command.Group{Name: entry}); r.roster.Group(entry) >= 0 {
				r.members[key] = []string{quoted(entry)}
			}
		}
		r.members[key] = append(r.members[key], who)
	}
}

func (r *reader) binder() command.Binder {
	return command.Binder{Schema: r.rules.Schema, Roster: r.roster}
}

func (r *reader) stat(index int, text string, entries []string, later func(string)) (string, error) {
	slot := r.rules.Sheet.Slots[index]
	switch t := slot.Type; {
	case r.rules.Stats[index].Value != nil:
		return "", fmt.Errorf("%s is worked out from other values; take the column out", slot.Name)
	case t.Is(formula.Flag):
		text = cmp.Or(flags[strings.ToLower(text)], text)
	case t.Is(formula.Text):
		text = quoted(text)
	case t.Kind == formula.Character:
		for i, entry := range entries {
			entries[i] = quoted(strings.TrimSpace(entry))
		}
		later(slot.Name + " " + strings.Join(entries, ", "))
		return "", nil
	case t.List:
		text = strings.Join(entries, ",")
	case t.Is(formula.Number) && dateLike.MatchString(text):
		return "", fmt.Errorf("%s looks like a date that the spreadsheet made of a value such as 12/30; format the column as text", words.Quote(text))
	case t.Is(formula.Number) && strings.ContainsAny(text, ".,"):
		return "", fmt.Errorf("%s is not a plain whole number; write it without a decimal or thousands mark", words.Quote(text))
	}
	arg, err := r.binder().Value(slot, command.Split(text))
	if err != nil {
		return "", fmt.Errorf("%s takes %s: %w", slot.Name, slot.Type, err)
	}
	if slot.Mode == command.Pair && arg.Amounts[0].Dice()+arg.Amounts[len(arg.Amounts)-1].Dice() == 0 {
		current, _ := arg.Amounts[0].Highest()
		if maximum, _ := arg.Amounts[len(arg.Amounts)-1].Highest(); current > maximum || maximum < 0 {
			return "", fmt.Errorf("%s is over its maximum, or that is negative; write current/maximum", words.Quote(text))
		}
	}
	return " " + quoted(slot.Name) + " " + text, nil
}
