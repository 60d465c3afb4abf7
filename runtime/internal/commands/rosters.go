package commands

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/sheet"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// rosterPieces puts a roster in the order of play: everyone arrives, then gets the rest of their row, and then the
// groups are made. Those whom export wrote arrive first and together, since they may refer to each other.
func rosterPieces(entries []sheet.Entry) []piece {
	var arrivals, extras []piece
	var saved []sheet.Entry
	for _, entry := range entries {
		if entry.Saved != nil && !entry.Present {
			saved = append(saved, entry)
		}
		if entry.Saved == nil || entry.Stats != nil || entry.Emptied != nil || entry.Relisted != nil {
			arrivals = append(arrivals, piece{where: entry.Where, do: func(x *engine.Execution) { arrive(x, entry) }})
		}
		for _, extra := range entry.Extras {
			extras = append(extras, piece{where: extra.Where, do: func(x *engine.Execution) {
				giveExtra(x, idsOf(x, entry.Names), extra, entry.Saved != nil || entry.Present)
			}})
		}
	}
	if saved != nil {
		arrivals = slices.Insert(arrivals, 0, piece{where: "the rows that export wrote", do: func(x *engine.Execution) { restore(x, saved) }})
	}
	return slices.Concat(arrivals, extras, groupPieces(entries))
}

func arrive(x *engine.Execution, entry sheet.Entry) {
	for _, name := range entry.Names {
		person, isThere := x.Roster.Find(name)
		switch {
		case !isThere && entry.Saved == nil:
			addEach(x, []string{name}, entry.Template, entry.Stats)
		case !isThere: // in odds, a row that the rules refused
		case entry.Saved != nil:
			edit(x, person.ID, entry)
		default:
			update(x, person.ID, entry)
		}
	}
}

// update gives a character the figures of a later sheet. A pool's single figure is its maximum, and what the character
// had lost of it stays lost. Stats that others are worked out from go first, so that the sheet's own figures win.
func update(x *engine.Execution, id int64, entry sheet.Entry) {
	stats := x.Program.Rules.Stats
	var values, refills []engine.Given
	isListed := func(index int) bool {
		return slices.ContainsFunc(entry.Stats, func(p command.Property) bool { return p.Index == index })
	}
	for _, listed := range entry.Stats {
		maximum := stats[listed.Index].Maximum
		isWhole := maximum >= 0 && stats[maximum].Value == nil && len(listed.Amounts) == 1 && !isListed(maximum) && !slices.Contains(entry.Current, listed.Index)
		for _, v := range statValues(x, listed.Index, listed.Arg, isWhole) {
			if !isWhole || v.Index != listed.Index {
				values = append(values, forSheetOf(x, v, []int64{id}))
			}
		}
	}
	isSet := func(index int) bool {
		return slices.ContainsFunc(values, func(v engine.Given) bool { return v.Index == index })
	}
	for index, pool := range stats {
		if pool.Maximum >= 0 && isSet(pool.Maximum) && !isSet(index) && x.Stats.Get(id, index).N > 0 {
			refills = append(refills, engine.Given{Index: index, Value: formula.Int(x.Stats.Get(id, pool.Maximum).N - x.Stats.Get(id, index).N)})
		}
	}
	rank := func(v engine.Given) int {
		switch stat := stats[v.Index]; {
		case stat.Maximum >= 0:
			return 2
		case stat.IsMaximum, stat.Default != nil && stat.Default.Op != formula.OpConst:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(values, func(a, b engine.Given) int { return rank(a) - rank(b) })
	for _, v := range values {
		x.Stats.Set(id, v.Index, v.Value)
	}
	for _, lost := range refills {
		x.Stats.Set(id, lost.Index, formula.Int(max(1, x.Stats.Get(id, stats[lost.Index].Maximum).N-lost.Value.N)))
	}
}

func groupPieces(entries []sheet.Entry) (groups []piece) {
	type joining struct {
		sheet.Membership
		names []string
	}
	var joinings []joining
	for _, entry := range entries {
		for _, membership := range entry.Groups {
			joinings = append(joinings, joining{membership, entry.Names})
		}
	}
	slices.SortStableFunc(joinings, func(a, b joining) int { return cmp.Or(a.Rank-b.Rank, a.Place-b.Place) })
	members := map[string][]string{}
	for _, j := range joinings {
		key := words.Fold(j.Name)
		if members[key] == nil {
			groups = append(groups, piece{where: "group " + j.Name, do: func(x *engine.Execution) { enlarge(x, j.Name, idsOf(x, members[key])) }})
		}
		members[key] = append(members[key], j.names...)
	}
	return groups
}

func idsOf(x *engine.Execution, names []string) (ids []int64) {
	x.Spend(targetCost * len(names))
	for _, name := range names {
		person, ok := x.Roster.Find(name)
		if ok { // in odds, a row that the rules refused is not there
			ids = append(ids, person.ID)
		}
	}
	return ids
}

// enlarge adds to a group, making it if need be. A cell may name a group twice.
func enlarge(x *engine.Execution, name string, newcomers []int64) {
	x.Cast.Group(name, slices.Concat(x.Roster.Members(name), slices.Compact(newcomers)))
}

// giveExtra gives what a cell lists. For those who were restored, a count is what they are to have in all.
func giveExtra(x *engine.Execution, ids []int64, extra sheet.Extra, restored bool) {
	amount := command.Arg{Given: true, Amounts: []*dice.Expr{extra.Amount}}
	var each func(id int64)
	switch extra.Kind {
	case sheet.Initiative:
		if extra.Amount == nil {
			amount = command.Arg{Value: extra.Decimal}
		}
		x.Turns.SetInitiative(ids, state.ScoreOf(valueOf(x, amount, formula.Of(formula.Fraction))))
		return
	case sheet.Item:
		count := countOf(x, amount, 0)
		each = func(id int64) {
			had := int64(0)
			if restored {
				had = x.Character(id).Carried(extra.Index).Count
			}
			x.Items.Give(id, extra.Index, count-had)
		}
	case sheet.Worn:
		each = func(id int64) { wear(x, id, extra.Index) }
	case sheet.Condition:
		each = func(id int64) { gainListed(x, id, extra, restored) }
	case sheet.Feature:
		each = func(id int64) { grantListed(x, id, extra) }
	case sheet.Marker:
		name := coinedAs(x.Roster.Coined.Markers, extra.Text)
		each = func(id int64) {
			if x.Character(id).Marker(name).Ends.Over() {
				x.Improvised.Mark(id, name, formula.Lasting(formula.Never, 0))
			}
		}
	case sheet.Thing:
		name, count := coinedAs(x.Roster.Coined.Things, extra.Text), countOf(x, amount, 0)
		each = func(id int64) { x.Improvised.Give(id, name, count-x.Character(id).Thing(name).Count) }
	case sheet.Note:
		each = func(id int64) {
			if !restored || !slices.Contains(x.Character(id).Notes, extra.Text) {
				x.Improvised.Note(id, extra.Text)
			}
		}
	case sheet.Link:
		linked, err := sheet.Linked(x.Roster, extra.Text, x.Program.Rules.Stats[extra.Index].Type)
		if err != nil {
			x.Abort(err)
		}
		each = func(id int64) { x.Stats.Set(id, extra.Index, linked) }
	}
	for _, id := range ids {
		each(id)
	}
}

// wear puts an item on, giving one first if need be.
func wear(x *engine.Execution, id int64, item int) {
	stack := x.Character(id).Carried(item)
	if stack.Count == 0 {
		x.Items.Give(id, item, 1)
	}
	if !stack.Worn {
		x.Items.Equip(id, item, true)
	}
}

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
	case sheet.Feature:
		for _, f := range c.Features {
			if !slices.ContainsFunc(extras, func(e sheet.Extra) bool { return namesFeature(x, e, f) }) {
				x.Features.Drop(id, f.FeatureKey)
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

// grantListed gives a feature from a cell. One that the character has already stays as it is.
func grantListed(x *engine.Execution, id int64, extra sheet.Extra) {
	switch {
	case slices.ContainsFunc(x.Character(id).Features, func(f state.Feature) bool { return namesFeature(x, extra, f) }):
	case extra.Index < 0:
		x.Abort(fmt.Errorf("there is no feature called %s%w", words.Quote(extra.Text), words.Among(extra.Text, x.Program.Rules.Schema.Features.Names())))
	default:
		x.Features.Grant(id, x.Features.KeyOf(extra.Index), "", nil)
	}
}

func namesFeature(x *engine.Execution, extra sheet.Extra, f state.Feature) bool {
	return extra.Kind == sheet.Feature && words.Fold(extra.Text) == words.Fold(f.NameIn(x.Program.Rules))
}

// coinedAs gives the spelling that a made-up name already has at the table.
func coinedAs(coined []string, name string) string {
	at := slices.IndexFunc(coined, func(known string) bool { return words.Fold(known) == words.Fold(name) })
	if at >= 0 {
		return coined[at]
	}
	return name
}
