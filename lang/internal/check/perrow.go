package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A block with per is typed once, with the row at hand as a variable. Each row then gets the same expressions, inside
// a let that gives the variable its value, so that play sees only ordinary stats, thresholds and modifiers.

// rowSlot is where a stat or a threshold has the row at hand.
const rowSlot = 1

// perTable reads a block's per, or gives nil.
func (b *builder) perTable(block *syntax.Block) *formula.Set {
	const mostRows = 1000
	v := b.quoted(block.Get("per"))
	if v == nil {
		return nil
	}
	table := b.Schema.Tables[v.Text()]
	switch {
	case table == nil:
		known := slices.Sorted(maps.Keys(b.Schema.Tables))
		b.report.Unknown(v.At, "table", v.Text(), known)
		if near, ok := words.Nearest(v.Text(), known); ok && b.Schema.Tables[near].Members != nil { // so that its uses give no more errors
			return b.Schema.Tables[near]
		}
		return unknownTable(v.Text())
	case table.Open:
		b.report.Errorf(v.At, "%s is open, so not all its rows are known; per needs a table that lists them all", table.Name)
		return unknownTable(v.Text())
	case len(table.Members) == 0 || len(table.Members) > mostRows:
		b.report.Errorf(v.At, "per needs a table of 1 to %d rows, and %s has %d", mostRows, table.Name, len(table.Members))
		return unknownTable(v.Text())
	}
	b.info.referWithin(v, table.Name, formula.Use{Kind: "table", Name: table.Name})
	return table
}

// unknownTable stands in for a table that has been reported.
func unknownTable(name string) *formula.Set {
	return &formula.Set{Name: name, Members: []formula.Member{{Name: "row"}}}
}

// rowsOf lists a table's rows. With no table there is one thing all the same, which has no row.
func rowsOf(table *formula.Set) []formula.Value {
	if table == nil {
		return []formula.Value{{}}
	}
	return table.Values()
}

func tableOf(stat *model.Stat) *formula.Set {
	if stat.Family == nil {
		return nil
	}
	return stat.Family.Table
}

// scopeOf starts the scope of a block that can be shared, and can be per row of a table.
func (b *builder) scopeOf(block *syntax.Block, table *formula.Set) *formula.Scope {
	scope := selfScope()
	isShared := b.flag(block, "shared")
	if isShared {
		scope = &formula.Scope{Slots: 1}
	}
	if table != nil {
		scope.Declare(table.Name, table.Type(), false)
	}
	return scope
}

// atRow is an expression with the row at hand in a slot.
func atRow(n *formula.Node, table *formula.Set, row formula.Value, slot int) *formula.Node {
	if n == nil || table == nil {
		return n
	}
	value := &formula.Node{Op: formula.OpConst, Type: table.Type(), Value: row}
	return &formula.Node{Op: formula.OpLet, Type: n.Type, Index: slot, Name: table.Name, Args: []*formula.Node{value, n}, At: n.At}
}

// addFamily declares one stat for each row: resist.fire, which is typed as resist fire or fire resist.
func (b *builder) addFamily(about *model.About, block *syntax.Block, table *formula.Set) (stats []*model.Stat) {
	family, names := &formula.Family{Name: about.Name, Table: table}, append([]string{about.Name}, about.Aliases...)
	b.requireNoFamily(about, block)
	for _, name := range names {
		if i, taken := b.Schema.Stats.Find(name); taken {
			b.report.Errorf(block.NameAt, "%s already means the stat %s; choose another name", name, b.Stats[i].Name)
		}
		b.Schema.Families[words.Fold(name)] = family
	}
	for i, row := range table.Members {
		one := *about
		one.Name = about.Name + "." + row.Name
		one.Label = about.Label + " " + words.Spaced(row.Name)
		one.Aliases = b.freeAliases(names, append([]string{row.Name}, row.Aliases...))
		family.Stats = append(family.Stats, len(b.Stats))
		stat := b.addStat(&one, block)
		stat.Family = family
		stat.Row = formula.Nth(i)
		stats = append(stats, stat)
	}
	return stats
}

// freeAliases lists the other names of one row's stat. Those with a dot find its value in a campaign, after the stat or
// the row has been renamed.
func (b *builder) freeAliases(stats, rows []string) (aliases []string) {
	for _, stat := range stats {
		for _, row := range rows {
			aliases = append(aliases, stat+" "+row, row+" "+stat, stat+"."+row)
		}
	}
	return slices.DeleteFunc(aliases, func(alias string) bool {
		_, taken := b.Schema.Stats.Find(alias)
		return taken || alias == stats[0]+"."+rows[0]
	})
}

func (b *builder) requireNoFamily(about *model.About, block *syntax.Block) {
	for _, name := range append([]string{about.Name}, about.Aliases...) {
		if family := b.Schema.Family(name); family != nil {
			b.report.Errorf(block.NameAt, "%s already means the stat %s; choose another name", name, family.Name)
		}
	}
}

// familyName is the name of the block that declares a stat.
func familyName(stat string) string {
	name, _, _ := strings.Cut(stat, ".")
	return name
}

// spreadOverRows gives every row's stat the type and the expressions of the first.
func (b *builder) spreadOverRows(stats []*model.Stat) {
	if stats[0].Maximum >= 0 {
		b.spreadOverRows(b.Stats[stats[0].Maximum:][:len(stats)])
	}
	first := b.signs[stats[0]]
	for _, stat := range stats[1:] {
		sign := b.signs[stat]
		sign.Derived = first.Derived
		sign.Infer = func() { sign.Result = first.Type() }
	}
	b.afterNames(func() {
		typed := *stats[0]
		for _, stat := range stats {
			forRow := func(n *formula.Node) *formula.Node {
				if n == nil || n.Op.Fixed() {
					return n
				}
				return atRow(n, stat.Family.Table, stat.Row, rowSlot)
			}
			stat.Default, stat.Value = forRow(typed.Default), forRow(typed.Value)
			stat.Min, stat.Max = forRow(typed.Min), forRow(typed.Max)
			stat.Among, stat.Slots = typed.Among, typed.Slots
		}
	})
}
