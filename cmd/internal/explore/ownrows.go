package explore

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// madeUp is the name of every row that the author makes, so that a later line can ask for it.
const madeUp = "thing"

// ownRow makes a row of an open table, or names one that somebody may have.
func (a *author) ownRow(table *formula.Set) string {
	if a.IntN(2) == 0 {
		return pick(a, append([]string{madeUp}, a.ownRows[table]...))
	}
	// A column that holds rows is left at its default, since those could hold rows for ever.
	columns := slices.DeleteFunc(slices.Clone(table.Columns), func(f formula.Field) bool {
		return f.Optional && f.Type.Kind == formula.Name && f.Type.Set.Open
	})
	return madeUp + a.with(columns)
}

func ownRowsOf(rules *model.Ruleset) map[*formula.Set][]string {
	var given []*formula.Node
	for _, stat := range rules.Stats {
		given = append(given, stat.Default)
	}
	for _, template := range rules.Templates {
		for _, entry := range template.Stats {
			given = append(given, entry.Value)
		}
	}
	names := map[*formula.Set][]string{}
	for n := range (&formula.Node{Args: given}).All() {
		if n.Op == formula.OpOwnRow && n.Args[0].Op.Fixed() {
			names[n.Type.Set] = append(names[n.Type.Set], words.Spaced(n.Args[0].Value.Text()))
		}
	}
	return names
}
