package sheet

// This file reads cells as printed stat blocks write them. Each reading is tried only if a cell has no plain one.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

var (
	// remarked is a number with a unit, a remark in brackets, or both; after either, a list of others may follow.
	remarked = words.Pattern(`^([-+−–]?\d+(?: ?/ ?\d+)?)` +
		`(?:(?:['’]| ?\p{Ll}+\.| ?\p{Ll}{2,}|(?: \pL{2,})+\.?)(?: ?\(.*\))?| ?\(.*\))(?:[,;]? \pL.*)?$`)
	averaged    = words.Pattern(`^\d+ ?\((.+)\)$`)
	conjunction = words.Pattern(`(?i)(^| )(and|&) `)
	minusSigns  = strings.NewReplacer("−", "-", "–", "-")
)

// notApplicable reports whether a cell says that it has no value.
func notApplicable(cell string) bool {
	return slices.Contains([]string{"n/a", "n.a.", "#n/a", "--"}, strings.ToLower(cell))
}

// figureIn finds the value among the words of a cell: 17 in "17 (natural armor)", or for dice 2d6 in "7 (2d6)".
func figureIn(cell string, t formula.Type) (figure string, found bool) {
	pattern := remarked
	if t.Is(formula.Dice) {
		pattern = averaged
	}
	m := pattern().FindStringSubmatch(cell)
	isDate := dateLike().MatchString(cell) && !strings.HasSuffix(cell, ".")
	if m == nil || isDate || t.List || !t.Numeric() && !t.Is(formula.Dice) {
		return "", false
	}
	return strings.TrimPrefix(minusSigns.Replace(m[1]), "+"), true
}

// fill reads a stat's cell into an entry, in the first way that fits.
func (r *reader) fill(entry *Entry, index int, cell, heading string) error {
	isPool := r.rules.Stats[index].Maximum >= 0 || r.rules.Stats[index].IsMaximum
	m := averaged().FindStringSubmatch(cell)
	if m != nil && r.prefersDice && isPool {
		rolled, err := dice.Parse(m[1])
		if err == nil && rolled.Dice() > 0 {
			cell = rolled.String()
		}
	}
	arg, err := r.stat(index, cell)
	if err == nil {
		entry.give(index, arg)
		return nil
	}
	stat := r.rules.Stats[index]
	if stat.Value != nil || stat.Shared {
		return err
	}
	if words.Fold(cell) == "none" {
		return nil
	}
	if r.holdsOwnRows(index) {
		rows, remarks, err := r.ownRows(stat.Type.Set, cell)
		entry.give(index, command.Arg{Given: true, Value: formula.List(rows)})
		if remarks {
			r.note(skippedRemarks, heading)
		}
		return err
	}
	if stat.Type.List && stat.Type.Kind == formula.Name {
		return r.clauses(entry, index, cell)
	}
	figure, found := figureIn(cell, stat.Type)
	if !found {
		return err
	}
	arg, err = r.stat(index, figure)
	entry.give(index, arg)
	r.note(shortenedCells, heading)
	return err
}

// give adds a stat to an entry. Several cells may each add to one list of names.
func (e *Entry) give(index int, arg command.Arg) {
	at := slices.IndexFunc(e.Stats, func(p command.Property) bool { return p.Index == index })
	if at < 0 {
		e.Stats = append(e.Stats, command.Property{Index: index, Arg: arg})
		return
	}
	list := e.Stats[at].Value.List()
	if list != nil {
		more := slices.DeleteFunc(slices.Clone(arg.Value.List()), formula.List(list).Contains)
		arg.Value = formula.List(slices.Concat(list, more))
	}
	e.Stats[at].Arg = arg
}

// clauses reads lists that semicolons divide, some of which may be meant for another stat.
func (r *reader) clauses(entry *Entry, index int, cell string) error {
	for clause := range strings.SplitSeq(cell, ";") {
		plain, other, theirs := r.divide(index, strings.Fields(clause))
		err := r.list(entry, index, plain)
		if err != nil {
			return err
		}
		err = r.list(entry, other, theirs)
		if err != nil {
			return err
		}
	}
	return nil
}

// divide finds the words of a clause that, with a name of the column's stat, name another stat: under "resists",
// "fire at night" is fire for the stat that is called "resists at night". If that name lists entries too, as
// "resists cold and fire at night" does, only those are the other stat's.
func (r *reader) divide(index int, clause []string) (plain []string, other int, theirs []string) {
	const longest = 60
	if len(clause) > longest {
		return clause, index, nil
	}
	stat := r.rules.Schema.Stats.Members[index]
	names := append([]string{stat.Name}, stat.Aliases...)
	for at := range clause {
		before, after := clause[:at], clause[at:]
		for _, name := range names {
			if other, found := r.statLike(index, name+strings.Join(after, "")); found {
				listed := r.leadingEntries(index, after)
				if listed != nil {
					return before, other, listed
				}
				if at > 0 {
					return nil, other, before
				}
			}
			other, found := r.statLike(index, strings.Join(before, "")+name)
			if found {
				return nil, other, after
			}
		}
	}
	return clause, index, nil
}

// statLike finds by name another stat of the same type as one.
func (r *reader) statLike(index int, name string) (other int, found bool) {
	other, found = r.stats[squeezed(name)]
	return other, found && other != index && r.rules.Stats[other].Type == r.rules.Stats[index].Type
}

// leadingEntries gives the most words from the start of a clause that are a list for a stat.
func (r *reader) leadingEntries(index int, clause []string) []string {
	for end := len(clause); end > 0; end-- {
		err := r.list(&Entry{}, index, clause[:end])
		if err == nil {
			return clause[:end]
		}
	}
	return nil
}

func (r *reader) list(entry *Entry, index int, listed []string) error {
	if len(listed) == 0 {
		return nil
	}
	arg, err := r.stat(index, conjunction().ReplaceAllString(strings.Join(listed, " "), ","))
	if err == nil {
		entry.give(index, arg)
	}
	return err
}

// perRow reads a cell for a whole family of stats, such as "fire 5, cold +2".
func (r *reader) perRow(entry *Entry, c column, cell string) error {
	family := r.rules.Stats[c.index].Family
	for _, listed := range Several(cell) {
		at := strings.LastIndex(listed, " ")
		row, err := r.value(family.Table.Type(), strings.TrimSuffix(listed[:max(at, 0)], ":"))
		if err != nil {
			return fmt.Errorf("%s is not a row of %s and then a value", words.Quote(listed), words.Spaced(family.Table.Name))
		}
		err = r.fill(entry, family.Stats[row.Value.Index()], listed[at+1:], c.heading)
		if err != nil {
			return err
		}
	}
	return nil
}
