package command

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/english"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// An Arg is what a sentence put in a slot. Dice in it are not rolled yet.
type Arg struct {
	Given bool
	Words Sentence
	Value formula.Value
	// Amounts holds a number, both halves of a pair, the entries of a list of numbers, or the counts of Units.
	Amounts []*dice.Expr
	Units   []formula.Value
	// Coined names a marker or a thing, where a built-in command takes a condition or an item.
	Coined string
	// A list of characters is kept in two parts, so that its shorter readings share their start.
	first, last []int64
}

// Who lists the characters named, each once.
func (a Arg) Who() []int64 {
	all := slices.Concat(a.first, a.last)
	if a.first == nil { // one name, group or family
		return all
	}
	seen := make(map[int64]bool, len(all))
	return slices.DeleteFunc(all, func(id int64) bool {
		again := seen[id]
		seen[id] = true
		return again
	})
}

// A reading is one way to fill a slot, up to a position.
type reading struct {
	end     int
	arg     Arg
	guesses int // names that were only prefixes, and amounts that are a last resort
	// objection is why this reading cannot stand. It is reported only if the rest of the sentence fits, so that
	// "party dances" is told about dances and not about the party.
	objection error
}

func (r reading) isGuess() bool { return r.guesses > 0 }

func longest(readings []reading) reading { return readings[len(readings)-1] }

// longestName is the most words in a name.
const longestName = 12

// read lists every way to fill a slot from a position, shortest first.
func (m *matcher) read(slot *Slot, at int) []reading {
	size := len(m.Tokens)
	switch t := slot.Type; {
	case at == size:
		return nil
	case slot.Mode == Rest:
		return []reading{{end: size}}
	case slot.Mode == Signed:
		return m.signedAmount(slot, at)
	case t.Kind == formula.Character:
		return m.characters(slot, at)
	case t.List:
		return m.list(slot, at)
	case t.Kind == formula.Name && t.Set.Open:
		return m.rows(slot, at)
	case t.Kind == formula.Dice:
		return m.notation(slot, at)
	case t.Kind == formula.Name:
		return m.members(slot, at)
	case t.Kind == formula.Duration:
		return m.duration(at)
	case t.Kind == formula.Flag:
		return m.flag(at)
	case t.Kind == formula.Text:
		return m.text(slot, at)
	case t.Kind == formula.Fraction:
		if v, ok := formula.Decimal(m.Tokens[at].Text); ok && !m.continuesAmount(at+1) {
			return append([]reading{{end: at + 1, arg: Arg{Value: v}}}, m.richerAmounts(at, false, false)...)
		}
	}
	return m.amounts(at, slot.Mode == Pair, false)
}

func (m *matcher) flag(at int) []reading {
	on, off := m.Is(at, "true", "yes", "on"), m.Is(at, "false", "no", "off")
	if !on && !off {
		return nil
	}
	return []reading{{end: at + 1, arg: Arg{Value: formula.Bool(on)}}}
}

// nameRuns yields the end and the text of each run of tokens from a position that could be one name.
func (s Sentence) nameRuns(at int, withCommas bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if at < len(s.Tokens) && s.Tokens[at].Quoted {
			yield(at+1, s.Tokens[at].Text)
			return
		}
		limit := at + longestName
		for last := at; last < min(len(s.Tokens), limit); last++ {
			token := s.Tokens[last]
			if token.Quoted || token.isNegative() {
				return
			}
			if token.key == "," {
				if !withCommas || last == at || s.Is(last-1, ",") {
					return
				}
				limit++
			}
			if !yield(last+1, s.Slice(at, last+1).String()) {
				return
			}
		}
	}
}

// text reads a name that is being given, which stops short of "and" and of the phrase's own words.
func (m *matcher) text(slot *Slot, at int) (readings []reading) {
	if slot.Mode == Label && !m.Tokens[at].Quoted {
		return nil
	}
	for end, text := range m.nameRuns(at, false) {
		isStopWord := m.Is(end-1, "and") || m.phrase != nil && m.Is(end-1, m.phrase.words...)
		if isStopWord && end > at+1 {
			break
		}
		readings = append(readings, reading{end: end, arg: Arg{Value: formula.String(text)}})
	}
	return readings
}

// members reads the name of a stat, an item, a table's row or the like. An item may be "a potion" or "potions".
func (m *matcher) members(slot *Slot, at int) (readings []reading) {
	set := slot.Type.Set
	isItem := set == m.Schema.Items
	for end, text := range m.nameRuns(at, true) {
		i, found := set.Find(text)
		if !found && isItem {
			i, found = set.Find(strings.TrimSuffix(strings.ToLower(text), "s"))
		}
		if found && (slot.Among == nil || slices.Contains(slot.Among, i)) {
			readings = append(readings, reading{end: end, arg: Arg{Value: formula.Nth(i)}})
		}
	}
	switch {
	case readings != nil:
		return readings
	case isItem && m.Is(at, "a", "an"):
		return m.members(slot, at+1)
	case slot.Mode == Clearable && m.Is(at, "none"):
		return []reading{{end: at + 1}}
	}
	return m.coined(set, at)
}

// entry is read for one entry of a list.
func (m *matcher) entry(slot *Slot, at int) []reading {
	switch {
	case slot.Type.Is(formula.Number):
		return m.amounts(at, false, true)
	case slot.Type.Is(formula.Fraction):
		return slices.DeleteFunc(m.read(slot, at), reading.isGuess)
	}
	return m.read(slot, at)
}

func (m *matcher) list(slot *Slot, at int) (readings []reading) {
	if m.Is(at, "none") {
		return []reading{{end: at + 1}}
	}
	entry := *slot
	entry.Type, entry.Mode = slot.Type.Elem(), Typed
	var values []formula.Value
	var amounts []*dice.Expr
	for guesses := 0; ; {
		found := m.entry(&entry, at)
		if found == nil {
			m.expect(at, expectation{slot: slot})
			return readings
		}
		last := longest(found)
		if last.objection != nil {
			return append(readings, last)
		}
		if plain := found[0]; plain.guesses < last.guesses { // the list may stop before an x that is the phrase's
			arg := Arg{Value: formula.List(append(slices.Clip(values), plain.arg.Value)), Amounts: slices.Concat(amounts, plain.arg.Amounts)}
			readings = append(readings, reading{end: plain.end, arg: arg, guesses: guesses})
		}
		guesses += last.guesses
		values = append(values, last.arg.Value)
		amounts = append(amounts, last.arg.Amounts...)
		readings = append(readings, reading{end: last.end, arg: Arg{Value: formula.List(values), Amounts: amounts}, guesses: guesses})
		at = m.separator(last.end)
		if at == last.end {
			return readings
		}
	}
}

// coinedFor lists the made-up names that can stand for members of a set in a built-in command.
func (b Binder) coinedFor(verb Verb, set *formula.Set) []string {
	switch {
	case verb == "":
		return nil
	case set == b.Schema.Conditions:
		return b.Roster.Coined.Markers
	case set == b.Schema.Items:
		return b.Roster.Coined.Things
	}
	return nil
}

// coined reads the name of a marker or a thing: one that the table knows, or where one is being given, any in quotes.
func (m *matcher) coined(set *formula.Set, at int) (readings []reading) {
	if !m.everyday || m.phrase == nil {
		return nil
	}
	for end, text := range m.nameRuns(at, true) {
		if name := knownAs(m.coinedFor(m.phrase.Verb, set), text); name != "" {
			readings = append(readings, reading{end: end, arg: Arg{Coined: name}})
		}
	}
	if readings != nil || !m.mayCoin(set, at) {
		return readings
	}
	return []reading{{end: at + 1, arg: Arg{Coined: strings.Join(strings.Fields(m.Tokens[at].Text), " ")}}}
}

func (m *matcher) mayCoin(set *formula.Set, at int) bool {
	if at == 0 || at == len(m.Tokens) || !m.Tokens[at].Quoted || words.Fold(m.Tokens[at].Text) == "" {
		return false
	}
	makesMarker := m.phrase.Verb == Inflict && set == m.Schema.Conditions && !m.Is(0, "give") && !m.Is(at-1, "goes") // which starts a speech
	makesThing := m.phrase.Verb == Give && set == m.Schema.Items
	return (makesMarker || makesThing) && (!m.phrase.isVariant || !m.isNamedAlready(m.Tokens[at].Text))
}

// isNamedAlready reports whether a name is taken by a condition, an item, a marker or a thing. In a sentence that
// could be about either kind, it is then that one.
func (m *matcher) isNamedAlready(name string) bool {
	_, isCondition := m.Schema.Conditions.Find(name)
	_, isItem := m.Schema.Items.Find(name)
	coined := m.Roster.Coined
	return isCondition || isItem || knownAs(slices.Concat(coined.Markers, coined.Things), name) != ""
}

// knownAs finds a name in any letter case, or failing that in the singular or the plural.
func knownAs(names []string, typed string) (known string) {
	typed = words.Fold(typed)
	for _, name := range names {
		if words.Fold(name) == typed {
			return name
		}
		if known == "" && english.DifferOnlyInNumber(words.Fold(name), typed) {
			known = name
		}
	}
	return known
}

// rows reads a row of an open table: one that the table lists, a name that may be one of a character's own, or a
// new one, as in "bite with bonus 4 damage 2d4+2".
func (m *matcher) rows(slot *Slot, at int) []reading {
	readings := m.members(slot, at)
	// Only a phrase shows where an unknown name of several words ends. Among properties, the next could start anywhere.
	bounded := m.phrase != nil
	for _, name := range m.text(slot, at) {
		text := words.Spaced(name.arg.Value.Text())
		if last := m.Tokens[name.end-1]; !last.Quoted && (looksLikeAmount(last.Text) || m.Is(name.end-1, "with")) {
			break
		}
		listed := slices.ContainsFunc(readings, func(r reading) bool { return r.end == name.end })
		if !listed && (bounded || name.end == at+1) {
			readings = append(readings, reading{end: name.end, arg: Arg{Value: formula.OwnRow(text, nil)}, guesses: 1})
		}
		row, ok := m.newRow(slot.Type.Set, text, name.end)
		if ok {
			readings = append(readings, row)
		}
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return a.end - b.end })
	return readings
}

// newRow reads the cells that follow a name, if any do. They go on for as long as the words are columns.
func (m *matcher) newRow(table *formula.Set, name string, at int) (row reading, ok bool) {
	columns := SheetOf("column", table.Columns)
	cells, given := slices.Clone(table.Defaults), make([]bool, len(table.Columns))
	if i, listed := table.Find(name); listed { // a character's own version of a listed row
		cells = slices.Clone(table.Members[i].Cells)
		given = slices.Repeat([]bool{true}, len(cells))
	}
	for next := at + 1; m.Is(at, "with"); next = m.separator(row.end) {
		found := m.members(columns.nameSlot(), next)
		if found == nil {
			row.objection = m.misspeltColumn(table, next)
			break
		}
		column := longest(found).arg.Value.Index()
		value, err := m.propertyValue(columns, &columns.Slots[column], longest(found).end)
		if err == nil {
			cells[column], err = fixed(value.arg, table.Columns[column])
		}
		if err != nil {
			return reading{end: len(m.Tokens), objection: err}, true
		}
		given[column] = true
		row.end = value.end
	}
	if row.objection != nil {
		return reading{end: len(m.Tokens), objection: row.objection}, true
	}
	for i, column := range table.Columns {
		if !given[i] && !column.Optional && row.objection == nil {
			row.objection = fmt.Errorf("%s needs its %s; write %[1]s with %[3]s", name, words.Spaced(column.Name), cellsUsage(table))
		}
	}
	row.arg.Value = formula.OwnRow(name, cells)
	return row, row.end > 0
}

// misspeltColumn objects to a word that is nearly a column and has a value after it. Any other ends the row.
func (m *matcher) misspeltColumn(table *formula.Set, at int) error {
	if at+1 >= len(m.Tokens) || !looksLikeAmount(m.Tokens[at+1].Text) || m.isStatName(at) {
		return nil
	}
	near, ok := words.Misspelt(m.Tokens[at].Text, formula.FieldNames(table.Columns))
	if !ok {
		return nil
	}
	return fmt.Errorf("no column called %s; did you mean %s?", m.Tokens[at].Text, words.Spaced(near))
}

func cellsUsage(table *formula.Set) string {
	return words.Spaced(strings.Join(formula.FieldNames(table.Columns), " … ")) + " …"
}

// fixed gives the value of a cell, whose numbers are not rolled.
func fixed(arg Arg, column formula.Field) (formula.Value, error) {
	var numbers []formula.Value
	for _, amount := range arg.Amounts {
		n, err := amount.Highest()
		if err != nil {
			return formula.Value{}, err
		}
		if amount.Dice() > 0 {
			return formula.Value{}, fmt.Errorf("%s takes a fixed number, not dice", words.Spaced(column.Name))
		}
		numbers = append(numbers, formula.Int(n))
	}
	switch {
	case numbers == nil:
		return arg.Value, nil
	case column.Type.List:
		return formula.List(numbers), nil
	case arg.Units != nil:
		return timeOf(numbers, arg.Units)
	}
	return numbers[0], nil
}

func timeOf(counts, units []formula.Value) (total formula.Value, err error) {
	for i := 0; i < len(counts) && err == nil; i++ {
		var part formula.Value
		part, err = formula.Times(counts[i], units[i])
		if err == nil {
			total, err = formula.Plus(total, part)
		}
	}
	return formula.Int(total.N / total.Denominator()), err
}
