package sheet

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	dateLike      = words.Pattern(`^(\d+[- ]\pL{3}\b|\pL{3}[- ]\d+|\d+[-/.]\d+[-/.]\d+)`)
	failedFormula = words.Pattern(`^#(VALUE!|REF!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!)$`)
	levelled      = words.Pattern(`(?i)^(.+?):? \(?(?:level )?(\d+)\)?$`)
	// decimalComma has too few digits after the comma for that to mark thousands.
	decimalComma = words.Pattern(`^(-?\d+),(\d\d?)$`)
	counted      = words.Pattern(`^(\d+) ?[x×]? (.+)$|^(.+?)(?: [x×] ?(\d+)| \([x×]?(\d+)\))?$`)
	grouped      = words.Pattern(`^\d{1,3}(,\d{3})+$`)
	measured     = words.Pattern(`(?i)^\d+ (?:ft|feet|foot|m|lbs?|kg)\b`)
	listEntry    = words.Pattern(`(?:\([^()]*\)|[^,;])+`)
	flags        = map[string]bool{"x": true, "y": true, "1": true, "yes": true, "true": true, "✓": true, "n": false, "0": false, "no": false, "false": false}
)

// Several splits a cell that can hold a list. A comma inside brackets divides nothing.
func Several(cell string) (entries []string) {
	for _, entry := range listEntry().FindAllString(cell, -1) {
		trimmed := strings.TrimSpace(entry)
		if trimmed != "" {
			entries = append(entries, singleQuotes.Replace(trimmed))
		}
	}
	return entries
}

// readCell adds what one cell says to a row's entry.
func (r *reader) readCell(entry *Entry, row Row, i int) error {
	c, text := r.column(i), Whole(row.Cells[i])
	extra := func(e Extra) {
		e.Where = r.where(row, i)
		entry.Extras = append(entry.Extras, e)
	}
	if failedFormula().MatchString(text) && c.kind != skippedColumn && c.kind != notesColumn {
		return fmt.Errorf("its formula gives %s; open the sheet in a spreadsheet, mend the formula or type its value, and save it", text)
	}
	switch c.kind {
	case unheaded:
		return fmt.Errorf("%s has no heading above it; give the column one, or empty the cell", words.Quote(row.Cells[i]))
	case nameColumn, countColumn, skippedColumn, savedColumn, partColumn:
	case notesColumn:
		if entry.Saved != nil && c.isSheetNotes() {
			for note := range strings.SplitSeq(unguarded(row.Cells[i]), noteBreak) {
				extra(Extra{Kind: Note, Text: note})
			}
		}
	case groupColumn:
		for _, name := range Several(text) {
			entry.Groups = append(entry.Groups, Membership{Name: name})
		}
	case templateColumn:
		if entry.Saved != nil {
			return fmt.Errorf("a row that export wrote cannot take a template; empty this cell, or the one under %s", savedHeading)
		}
		return r.template(entry, row.Cells[i])
	case statColumn:
		if row.byCommas && r.rules.Stats[c.index].Type.Is(formula.Number) && grouped().MatchString(text) {
			text = strings.ReplaceAll(text, ",", "")
		}
		return r.statCell(entry, c, text, extra)
	case familyColumn:
		return r.perRow(entry, c, text)
	case initiativeColumn:
		return r.initiative(text, extra)
	case itemColumn:
		amount, err := r.amount(text)
		extra(Extra{Kind: Item, Index: c.index, Amount: amount})
		return err
	case conditionColumn:
		return r.condition(c.index, text, extra)
	case wornColumn:
		return r.items(text, func(e Extra) {
			if e.Kind == Item {
				e = Extra{Kind: Worn, Index: e.Index}
			}
			extra(e)
		})
	case markersColumn:
		for _, name := range Several(text) {
			extra(Extra{Kind: Marker, Text: name})
		}
	case featuresColumn:
		r.features(text, entry.Saved != nil, extra)
	case thingsColumn:
		return r.things(text, extra)
	case itemsColumn:
		return r.items(text, extra)
	case conditionsColumn:
		return r.conditions(text, extra)
	}
	return nil
}

// condition reads the cell of a column that is headed with one: yes, no or a level.
func (r *reader) condition(index int, text string, extra func(Extra)) error {
	on, known := flags[strings.ToLower(text)]
	if !known {
		level, err := r.level(index, text)
		extra(Extra{Kind: Condition, Index: index, Level: level})
		return err
	}
	if on {
		extra(Extra{Kind: Condition, Index: index})
	}
	return nil
}

func (r *reader) statCell(entry *Entry, c column, text string, extra func(Extra)) error {
	switch stat := r.rules.Stats[c.index]; {
	case stat.Type.Kind == formula.Character && stat.Value == nil:
		extra(Extra{Kind: Link, Index: c.index, Text: singleQuotes.Replace(text)})
		return nil
	case stat.Name == "class" && stat.Type.Is(formula.Name):
		return r.class(entry, c.index, text, extra)
	case c.isCurrent():
		entry.Current = append(entry.Current, c.index)
	}
	return r.fill(entry, c.index, text, c.heading)
}

func (r *reader) initiative(text string, extra func(Extra)) error {
	if strings.HasPrefix(text, "+") {
		return fmt.Errorf("%s is a bonus, and these rules have no stat called initiative bonus; write the initiative itself, or dice such as 1d20%s", words.Quote(text), text)
	}
	v, ok := formula.Decimal(decimalComma().ReplaceAllString(text, "$1.$2"))
	if ok && v.Denominator() != 1 {
		extra(Extra{Kind: Initiative, Decimal: v})
		return nil
	}
	amount, err := r.amount(text)
	extra(Extra{Kind: Initiative, Amount: amount})
	return err
}

var levelInClass = words.Pattern(`\b(\d{1,2})(?:st|nd|rd|th)?\b`)

// class reads a class as a character sheet has it, as in "Fighter (Champion) 5". One that the rules lack, or a mix of
// several, is kept as a note, since the rest of the row is still good.
func (r *reader) class(entry *Entry, index int, cell string, extra func(Extra)) error {
	level, hasLevel := r.stats["level"]
	isLevel := func(c column) bool { return c.kind == statColumn && c.index == level }
	if numbers := levelInClass().FindAllStringSubmatch(cell, -1); numbers != nil && hasLevel && !slices.ContainsFunc(r.columns, isLevel) {
		total := int64(0)
		for _, number := range numbers {
			n, _ := strconv.ParseInt(number[1], 10, 64)
			total += n
		}
		entry.give(level, command.Arg{Given: true, Amounts: []*dice.Expr{dice.Number(total)}})
	}
	named := slices.DeleteFunc(strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
		_, found := r.rules.Stats[index].Type.Set.Find(word)
		return !found
	})
	_, isWhole := r.rules.Stats[index].Type.Set.Find(cell)
	switch {
	case isWhole, words.Fold(cell) == "none":
		return r.fill(entry, index, cell, "class")
	case len(named) == 1 && !strings.Contains(cell, "/"):
		return r.fill(entry, index, named[0], "class")
	}
	if meant, slip := words.Misspelt(cell, r.rules.Stats[index].Type.Set.Names()); slip {
		return fmt.Errorf("no class is called %s; did you mean %s?", words.Quote(cell), words.Spoken(meant))
	}
	extra(Extra{Kind: Note, Text: "Class: " + cell})
	for _, name := range entry.Names {
		r.note(unknownClasses, name)
	}
	return nil
}

func (r *reader) template(entry *Entry, name string) error {
	i, ok := r.rules.TemplateNames.Find(name)
	if !ok {
		return fmt.Errorf("there is no template called %s%s", words.Quote(name), words.Suggest(name, r.rules.TemplateNames.Names()))
	}
	entry.Template = r.rules.Templates[i]
	return nil
}

// items takes gear that the rules lack as things, unless its name looks like a slip.
func (r *reader) items(cell string, extra func(Extra)) error {
	for _, listed := range Several(cell) {
		amount, name, err := r.counted(listed)
		if err != nil {
			return err
		}
		item, err := r.value(r.rules.Schema.Items.Type(), name)
		if err != nil {
			item, err = r.value(r.rules.Schema.Items.Type(), strings.Replace(name, "s of ", " of ", 1))
		}
		if err == nil {
			extra(Extra{Kind: Item, Index: item.Value.Index(), Amount: amount})
			continue
		}
		if meant, slip := words.Misspelt(name, r.rules.Schema.Items.Names()); slip {
			return fmt.Errorf("no item called %s; did you mean %s? (what is in a column headed things needs no rule)", words.Quote(name), words.Spoken(meant))
		}
		extra(Extra{Kind: Thing, Text: name, Amount: amount})
		r.note(unknownGear, name)
	}
	return nil
}

// features reads a list of them. A character sheet names many that no rule knows, so those are only noted. A restored
// character may have a copy of any name.
func (r *reader) features(cell string, restored bool, extra func(Extra)) {
	for _, name := range Several(cell) {
		i, known := r.rules.Schema.Features.Find(name)
		switch {
		case known:
			extra(Extra{Kind: Feature, Index: i, Text: r.rules.Schema.Features.Members[i].Name})
		case restored:
			extra(Extra{Kind: Feature, Index: -1, Text: name})
		default:
			r.note(skippedFeatures, name)
		}
	}
}

func (r *reader) things(cell string, extra func(Extra)) error {
	for _, listed := range Several(cell) {
		amount, name, err := r.counted(listed)
		if err != nil {
			return err
		}
		extra(Extra{Kind: Thing, Text: name, Amount: amount})
	}
	return nil
}

// counted reads "2 potion", "potion x2", "potion (2)" or "potion".
func (r *reader) counted(listed string) (amount *dice.Expr, name string, err error) {
	if measured().MatchString(listed) {
		return dice.Number(1), listed, nil
	}
	m := counted().FindStringSubmatch(listed)
	amount, err = r.amount(cmp.Or(m[1], m[4], m[5], "1"))
	return amount, m[2] + m[3], err
}

func (r *reader) conditions(cell string, extra func(Extra)) error {
	for _, listed := range Several(cell) {
		condition, err := r.value(r.rules.Schema.Conditions.Type(), listed)
		level := int64(0)
		m := levelled().FindStringSubmatch(listed)
		if err != nil && m != nil {
			condition, err = r.value(r.rules.Schema.Conditions.Type(), m[1])
			if err == nil {
				level, err = r.level(condition.Value.Index(), m[2])
			}
		}
		if err != nil {
			return err
		}
		extra(Extra{Kind: Condition, Index: condition.Value.Index(), Level: level})
	}
	return nil
}

// level reads "2" or "level 2".
func (r *reader) level(condition int, text string) (int64, error) {
	declared := r.rules.Conditions[condition]
	if declared.MaxLevel == 0 {
		return 0, fmt.Errorf("%s is not yes or no, and %s has no levels", words.Quote(text), declared.Label)
	}
	level, err := strconv.ParseInt(strings.TrimPrefix(strings.ToLower(text), "level "), 10, 64)
	if err != nil || level < 1 || level > declared.MaxLevel {
		return 0, fmt.Errorf("%s is not yes, no or a level from 1 to %d", words.Quote(text), declared.MaxLevel)
	}
	return level, nil
}

func (r *reader) binder() command.Binder {
	return command.NewBinder(r.rules.Schema, r.present)
}

func (r *reader) value(t formula.Type, text string) (command.Arg, error) {
	return r.binder().Value(command.Slot{Field: formula.Field{Type: t}}, command.Split(text))
}

func (r *reader) amount(text string) (*dice.Expr, error) {
	err := checkNumber(text)
	if err != nil {
		return nil, err
	}
	arg, err := r.value(formula.Of(formula.Number), text)
	if err != nil {
		return nil, err
	}
	return arg.Amounts[0], nil
}

// checkNumber refuses what a spreadsheet may have made of a number, where that could mean two things.
func checkNumber(text string) error {
	switch {
	case dateLike().MatchString(text):
		return fmt.Errorf("%s looks like a date that the spreadsheet made of a value such as 12/30; format the column as text", words.Quote(text))
	case strings.ContainsAny(text, ".,"):
		return fmt.Errorf("%s is not a plain whole number; write it without a decimal or thousands mark", words.Quote(text))
	}
	return nil
}

// A spreadsheet makes a date of 1/4: the fourth of January, or in other countries the first of April.
var (
	dayAndMonth = words.Pattern(`(?i)^(?:0?(\d)-(jan)|0?1-(feb|mar|apr|may|jun|jul|aug|sep))$`)
	withYear    = words.Pattern(`^(0?1[-/.]0?[2-9]|0?[2-9][-/.]0?1)[-/.](20)?\d\d$|^20\d\d-(01-0[2-9]|0[2-9]-01)$`)
)

// fractionIn gives back a fraction such as 1/4 that a spreadsheet made a date of. With a year it may be a real date.
func fractionIn(text string) (string, error) {
	m := dayAndMonth().FindStringSubmatch(text)
	switch {
	case withYear().MatchString(text):
		return "", fmt.Errorf("%s looks like a date that the spreadsheet made of a value such as 1/4; format the column as text, and type it again (a real date can name its month)", words.Quote(text))
	case m == nil:
		return text, nil
	case m[1] != "":
		return "1/" + m[1], nil
	}
	month, err := time.Parse("Jan", m[3])
	return fmt.Sprintf("1/%d", month.Month()), err
}

func (r *reader) stat(index int, text string) (command.Arg, error) {
	slot := r.rules.Sheet.Slots[index]
	on, isFlag := flags[strings.ToLower(text)]
	t := slot.Type
	switch {
	case r.rules.Stats[index].Value != nil:
		return command.Arg{}, fmt.Errorf("%s is worked out from other values; take the column out", slot.Name)
	case r.rules.Stats[index].Shared:
		return command.Arg{}, fmt.Errorf("%s belongs to the table and to no character; take the column out", slot.Name)
	case t.Is(formula.Flag) && isFlag:
		return command.Arg{Given: true, Value: formula.Bool(on)}, nil
	case t.Is(formula.Text):
		text, err := fractionIn(text)
		return command.Arg{Given: true, Value: formula.String(text)}, err
	case t.List:
		text = strings.Join(Several(text), ", ")
	case t.Is(formula.Number):
		err := checkNumber(text)
		if err != nil {
			return command.Arg{}, err
		}
	}
	arg, err := r.binder().Value(slot, command.Split(text))
	if err != nil {
		return arg, fmt.Errorf("%s takes %s: %w", slot.Name, slot.Type, err)
	}
	if slot.Mode == command.Pair && overMaximum(arg.Amounts[0], arg.Amounts[len(arg.Amounts)-1]) {
		return arg, fmt.Errorf("%s is over its maximum, or that is negative; write current/maximum", words.Quote(text))
	}
	return arg, nil
}

func overMaximum(current, maximum *dice.Expr) bool {
	value, _ := current.Highest() // a sum that cannot be worked out is reported when it is played
	most, _ := maximum.Highest()
	return current.Dice()+maximum.Dice() == 0 && (value > most || most < 0)
}

var (
	fullWidth    = words.Pattern(`^－?[０-９]+(／[０-９]+)?$`)
	zeroFraction = words.Pattern(`^(-?\d+)[.,]00?$`)
	scientific   = words.Pattern(`^-?\d([.,]\d{1,20})?[eE][-+]\d\d?$`)
)

// Whole undoes a spreadsheet's number format: 30.00, '30, ３０ and 3.0E+01 are 30, and 1.25E+01 is 12.5. Anything else stays as it
// is, so that 1,000 and 1.000, which mean different things in different countries, can be refused.
func Whole(cell string) string {
	cell = strings.TrimPrefix(cell, "'")
	if fullWidth().MatchString(cell) {
		return norm.NFKC.String(cell)
	}
	if !scientific().MatchString(cell) {
		return zeroFraction().ReplaceAllString(cell, "$1")
	}
	number, ok := new(big.Rat).SetString(strings.Replace(cell, ",", ".", 1))
	if !ok {
		return cell
	}
	places, _ := number.FloatPrec()
	return number.FloatString(places)
}

// Linked reads a cell that names one character or several. A whole name wins over a list.
func Linked(names *roster.Roster, cell string, t formula.Type) (formula.Value, error) {
	listed := Several(cell)
	_, whole := names.Find(cell)
	if whole {
		listed = []string{cell}
	}
	var linked []formula.Value
	for _, name := range listed {
		ids, err := names.Resolve(name)
		switch {
		case err != nil:
			return formula.Value{}, err
		case ids == nil && !slices.Contains([]string{"nobody", "none"}, words.Fold(name)):
			return formula.Value{}, names.Missing(name)
		}
		for _, id := range ids {
			if !slices.Contains(linked, formula.Int(id)) {
				linked = append(linked, formula.Int(id))
			}
		}
	}
	switch {
	case t.List || linked == nil:
		return formula.List(linked), nil
	case len(linked) > 1:
		return formula.Value{}, fmt.Errorf("%s is several characters, but only one can stand here", words.Quote(cell))
	}
	return linked[0], nil
}
