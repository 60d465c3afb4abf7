package commands

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// restore brings in the characters of the rows that export wrote.
func restore(x *engine.Execution, entries []sheet.Entry) {
	var names []string
	var parcels []state.Parcel
	for _, entry := range entries {
		for _, name := range entry.Names {
			names = append(names, name)
			parcels = append(parcels, entry.Saved.Character)
		}
	}
	x.Cast.Restore(names, parcels)
}

// edit applies to a restored character what has been changed in its row. Entries that were added to a list come
// later, with the extras.
func edit(x *engine.Execution, id int64, entry sheet.Entry) {
	var values []engine.Given
	for _, index := range entry.Emptied {
		usual, fixed := sheet.FixedDefault(x.Program.Rules.Stats[index])
		if fixed {
			values = append(values, engine.Given{Index: index, Value: usual})
		}
	}
	for _, stat := range entry.Stats {
		for _, v := range statValues(x, stat.Index, stat.Arg, false) {
			values = append(values, forSheetOf(x, v, []int64{id}))
		}
	}
	for _, maxima := range []bool{true, false} { // a pool is held to its maximum, so that goes first
		for _, v := range values {
			if x.Program.Rules.Stats[v.Index].IsMaximum == maxima {
				x.Stats.Set(id, v.Index, v.Value)
			}
		}
	}
	for _, index := range entry.Emptied {
		pool := x.Program.Rules.Stats[index]
		if pool.Maximum >= 0 && pool.Default == nil {
			x.Stats.Set(id, index, x.Stats.Get(id, pool.Maximum))
		}
	}
	for _, kind := range entry.Relisted {
		dropUnlisted(x, id, kind, entry.Extras)
	}
}

// dropUnlisted takes from a character what has been taken out of one of its row's lists.
func dropUnlisted(x *engine.Execution, id int64, kind sheet.Kind, extras []sheet.Extra) {
	unlisted := func(index int, name string) bool {
		return !slices.ContainsFunc(extras, func(e sheet.Extra) bool { return e.Kind == kind && e.Index == index && e.Text == name })
	}
	c := x.Character(id).Clone()
	switch kind {
	case sheet.Condition:
		for _, h := range c.Held {
			if unlisted(h.Condition, "") {
				x.Conditions.Clear(id, h.Condition, nil)
			}
		}
	case sheet.Item:
		for _, stack := range c.Items {
			if unlisted(stack.Item, "") {
				x.Items.Give(id, stack.Item, -stack.Count)
			}
		}
	case sheet.Worn:
		for _, stack := range c.Items {
			if stack.Worn && unlisted(stack.Item, "") {
				x.Items.Equip(id, stack.Item, false)
			}
		}
	case sheet.Marker:
		for _, marker := range c.Markers {
			if unlisted(0, marker.Name) {
				x.Improvised.Unmark(id, marker.Name)
			}
		}
	case sheet.Thing:
		for _, thing := range c.Things {
			if unlisted(0, thing.Name) {
				x.Improvised.Give(id, thing.Name, -thing.Count)
			}
		}
	case sheet.Note:
		x.Improvised.Erase(id, 0)
	case sheet.Initiative:
		x.Turns.SetInitiative([]int64{id}, state.Score{})
	case sheet.Link:
	}
}

// gainListed gives a condition from a cell. One that a restored character has at that level stays as it is.
func gainListed(x *engine.Execution, id int64, extra sheet.Extra, restored bool) {
	grant := engine.Grant{Condition: extra.Index}
	if extra.Level != 0 {
		grant.Given = []engine.Given{{Index: formula.DetailLevel, Value: formula.Int(extra.Level)}}
	}
	c := x.Character(id)
	asListed := func(h state.Held) bool {
		return h.Condition == extra.Index && (extra.Level == 0 || h.Level() == extra.Level)
	}
	if restored && slices.ContainsFunc(c.Held, asListed) {
		return
	}
	if restored {
		x.Conditions.Clear(id, extra.Index, nil)
	}
	x.Conditions.Gain(id, grant)
}

// coinedAs gives the spelling that a made-up name already has at the table.
func coinedAs(coined []string, name string) string {
	at := slices.IndexFunc(coined, func(known string) bool { return words.Fold(known) == words.Fold(name) })
	if at >= 0 {
		return coined[at]
	}
	return name
}
