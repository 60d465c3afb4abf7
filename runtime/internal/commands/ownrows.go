package commands

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// withOwnRows finds the rows of an open table that were typed by name alone. A row of one of the owners comes
// before the table's.
func withOwnRows(x *engine.Execution, v formula.Value, t formula.Type, owners []int64) formula.Value {
	switch {
	case t.Kind != formula.Name || !t.Set.Open:
		return v
	case t.List:
		rows := slices.Clone(v.List())
		for i, row := range rows {
			rows[i] = withOwnRows(x, row, t.Elem(), owners)
		}
		return formula.List(rows)
	case v.N == 0 || v.IsOwnRow() && v.List() != nil:
		return v
	}
	name, known := t.Set.NameOf(v), t.Set.Names()
	for _, row := range ownRows(x, t.Set, owners) {
		if words.Fold(row.Text()) == words.Fold(name) {
			return row
		}
		known = append(known, row.Text())
	}
	if v.IsOwnRow() && t.Set.Columns != nil {
		hint := cmp.Or(words.Suggest(name, known), "; to make one, write its name, then with, then each column and its value")
		x.Abort(fmt.Errorf("there is no %s called %s here%s", words.Spaced(t.Set.Name), words.Quote(name), hint))
		return formula.Value{}
	}
	return v
}

// ownRows lists the rows of a table that some characters have of their own, in any stat.
func ownRows(x *engine.Execution, table *formula.Set, owners []int64) (rows []formula.Value) {
	for index, stat := range x.Program.Rules.Stats {
		for i := 0; stat.Type.Set == table && i < len(owners); i++ {
			owner := owners[i]
			if stat.Shared {
				owner = formula.Shared
			}
			v := x.Stats.Get(owner, index)
			if stat.Type.List {
				rows = append(rows, v.List()...)
			} else {
				rows = append(rows, v)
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
