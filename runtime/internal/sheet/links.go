package sheet

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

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
