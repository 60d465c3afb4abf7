package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Commands gives the lines that make a newcomer like a character at a table. What it has already, it keeps.
func Commands(table *state.State, rules *model.Ruleset, newcomer, like *state.Character) (lines []string) {
	w, who := &writer{rules: rules, table: table}, roster.Spelt(like.Name)
	var pools []string // last, since other stats can move their limits
	for i, stat := range rules.Stats {
		if stat.Value != nil || stat.Shared || newcomer.Base[i].Equal(like.Base[i]) && (stat.Maximum < 0 || newcomer.Base[stat.Maximum].Equal(like.Base[stat.Maximum])) {
			continue
		}
		line := "set " + who + " " + words.Spoken(stat.Name) + " to " + cmp.Or(w.typed(like.Base[i], stat.Type), "none")
		if stat.Maximum >= 0 {
			pools = append(pools, line)
		} else {
			lines = append(lines, line)
		}
	}
	lines = append(lines, pools...)
	for _, f := range newcomer.Features {
		if !slices.ContainsFunc(like.Features, func(kept state.Feature) bool { return w.feature(kept) == w.feature(f) }) {
			lines = append(lines, "revoke "+w.feature(f)+" from "+who)
		}
	}
	for _, f := range like.Features {
		if !slices.ContainsFunc(newcomer.Features, func(had state.Feature) bool { return w.feature(had) == w.feature(f) }) {
			lines = append(lines, "grant "+w.feature(f)+" to "+who)
		}
	}
	for _, stack := range like.Items {
		if slices.Contains(newcomer.Items, stack) {
			continue
		}
		lines = append(lines, "give "+w.stack(stack)+" to "+who)
		if stack.Worn {
			lines = append(lines, who+" equips "+w.worn(stack))
		}
	}
	for _, held := range like.Held {
		if !rules.Conditions[held.Condition].Hidden {
			lines = append(lines, "force inflict "+w.held(held)+" on "+who)
		}
	}
	return lines
}

// typed spells a value as set reads it.
func (w *writer) typed(v formula.Value, t formula.Type) string {
	switch {
	case t.List:
		return listOf(v.List(), func(entry formula.Value) string { return w.typed(entry, t.Elem()) })
	case t.Is(formula.Text) && v.Text() != "":
		return `"` + strings.ReplaceAll(v.Text(), `"`, "'") + `"`
	case t.Is(formula.Name) && v.IsOwnRow():
		text := w.typed(formula.String(v.Text()), formula.Of(formula.Text)) + " with"
		for i, column := range t.Set.Columns {
			if cell := v.List()[i]; !column.Optional || !cell.Equal(t.Set.Defaults[i]) {
				text += " " + words.Spaced(column.Name) + " " + cmp.Or(w.typed(cell, column.Type), "none")
			}
		}
		return strings.TrimSuffix(text, " with")
	}
	return w.value(v, t)
}
