package commands

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// rosterLines puts a roster in the order of play: everyone arrives, then gets the rest of their row, and then the
// groups are made.
func rosterLines(entries []sheet.Entry) []line {
	var arrivals, extras, groups []line
	members := map[string][]string{}
	for _, entry := range entries {
		arrivals = append(arrivals, line{where: entry.Where, do: func(x *engine.Execution) { addEach(x, entry.Names, entry.Template, entry.Stats) }})
		for _, extra := range entry.Extras {
			extras = append(extras, line{where: extra.Where, do: func(x *engine.Execution) { giveExtra(x, idsOf(x, entry.Names), extra) }})
		}
		for _, name := range entry.Groups {
			key := words.Fold(name)
			if members[key] == nil {
				groups = append(groups, line{where: "group " + name, do: func(x *engine.Execution) { enlarge(x, name, idsOf(x, members[key])) }})
			}
			members[key] = append(members[key], entry.Names...)
		}
	}
	return slices.Concat(arrivals, extras, groups)
}

func idsOf(x *engine.Execution, names []string) (ids []int64) {
	x.Spend(targetCost * len(names))
	for _, name := range names {
		if person, ok := x.Roster.Find(name); ok { // in odds, a row that the rules refused is not there
			ids = append(ids, person.ID)
		}
	}
	return ids
}

// enlarge adds to a group, making it if need be.
func enlarge(x *engine.Execution, name string, newcomers []int64) {
	members := slices.Compact(newcomers) // a cell may name a group twice
	if at := x.Roster.Group(name); at >= 0 {
		members = slices.Concat(x.Roster.Groups[at].Members, members)
	}
	x.Cast.Group(name, members)
}

func giveExtra(x *engine.Execution, ids []int64, extra sheet.Extra) {
	amount := command.Arg{Given: true, Amounts: []*dice.Expr{extra.Amount}}
	switch extra.Kind {
	case sheet.Initiative:
		if extra.Amount == nil {
			amount = command.Arg{Value: extra.Decimal}
		}
		x.Turns.SetInitiative(ids, state.ScoreOf(valueOf(x, amount, formula.Of(formula.Fraction))))
	case sheet.Item:
		count := countOf(x, amount, 0)
		for _, id := range ids {
			x.Items.Give(id, extra.Index, count)
		}
	case sheet.Condition:
		for _, id := range ids {
			x.Conditions.Gain(id, engine.Grant{Condition: extra.Index})
		}
	case sheet.Link:
		linked, err := link(x.Roster, extra.Text, x.Program.Rules.Stats[extra.Index].Type)
		if err != nil {
			x.Abort(err)
		}
		for _, id := range ids {
			x.Stats.Set(id, extra.Index, linked)
		}
	}
}

// link reads a cell that names one character or several. A whole name wins over a list.
func link(names *roster.Roster, cell string, t formula.Type) (formula.Value, error) {
	listed := sheet.Several(cell)
	if _, whole := names.Find(cell); whole {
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
