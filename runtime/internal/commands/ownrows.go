package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// rowOwners says whose rows a name in a sentence can mean. Those of first come before the table's, and those of last
// after it, so that nobody strikes with their victim's bite while they have a bite to hand.
type rowOwners struct{ first, last []int64 }

// ownersIn gives the owners for a sentence in which some act and others are acted on.
func ownersIn(actors, targets []int64) rowOwners {
	if len(actors) == 0 {
		return rowOwners{first: targets}
	}
	return rowOwners{first: actors, last: targets}
}

// findIn gives some arguments with their rows found.
func (o rowOwners) findIn(x *engine.Execution, params []*model.Param, given []engine.Given) []engine.Given {
	found := slices.Clone(given)
	for i, g := range given {
		found[i].Value = o.find(x, g.Value, params[g.Index].Type)
	}
	return found
}

// find looks for the rows of an open table that were typed by name alone. It leaves any other value as it is.
func (o rowOwners) find(x *engine.Execution, v formula.Value, t formula.Type) formula.Value {
	switch {
	case !isOpen(t):
		return v
	case t.List:
		rows := slices.Clone(v.List())
		for i, row := range rows {
			rows[i] = o.find(x, row, t.Elem())
		}
		return formula.List(rows)
	case v.N == 0 || v.IsOwnRow() && v.List() != nil:
		return v
	}
	owners, unlisted := o.first, v.IsOwnRow()
	if unlisted {
		owners = slices.Concat(o.first, o.last)
	}
	name, known := t.Set.NameOf(v), t.Set.Names()
	for _, row := range ownRows(x, t.Set, owners) {
		if words.Fold(row.Text()) == words.Fold(name) {
			return row
		}
		known = append(known, row.Text())
	}
	if unlisted && t.Set.Columns != nil {
		x.Abort(noSuchRow(t.Set, name, known))
		return formula.Value{}
	}
	return v
}

func isOpen(t formula.Type) bool { return t.Kind == formula.Name && t.Set.Open }

func noSuchRow(table *formula.Set, name string, known []string) error {
	slices.Sort(known)
	known = slices.Compact(known)
	near, isNear := words.Nearest(name, known)
	required := slices.DeleteFunc(slices.Clone(table.Columns), func(column formula.Field) bool { return column.Optional })
	if len(required) == 0 {
		required = table.Columns
	}
	hint := "to make one, follow its name with: with " + strings.Join(formula.FieldNames(required), " … ") + " …"
	switch {
	case isNear:
		hint = "did you mean " + near + "?"
	case len(known) > 0:
		hint = "give " + words.Clip(words.Or(known), 200) + "; or " + hint
	}
	return fmt.Errorf("there is no %s called %s here; %s", words.Spaced(table.Name), words.Quote(name), words.Spaced(hint))
}

// ownRows lists the rows of an open table that some characters have in their stats, and then those in shared stats.
func ownRows(x *engine.Execution, table *formula.Set, owners []int64) (rows []formula.Value) {
	for _, owner := range append(slices.Clip(owners), formula.Shared) {
		for _, index := range x.Program.StatsOf(owner) {
			t := x.Program.Rules.Stats[index].Type
			switch {
			case t.Set != table:
			case t.List:
				rows = append(rows, x.Stats.Get(owner, index).List()...)
			default:
				rows = append(rows, x.Stats.Get(owner, index))
			}
		}
	}
	return slices.DeleteFunc(rows, func(row formula.Value) bool { return !row.IsOwnRow() })
}

// ownRowNames lists what Tab offers for a row of an open table, beside the table's own.
func ownRowNames(s Session) (names []string) {
	at := s.Position()
	x := at.Rules.Program.Begin(at.State, engine.Setup{})
	for _, table := range at.Rules.Model().Tables {
		for _, row := range ownRows(x, table.Set, x.Everyone()) {
			names = append(names, row.Text())
		}
	}
	return names
}
