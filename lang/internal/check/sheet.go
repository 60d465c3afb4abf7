package check

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// addToSheet lets add and set read a stat.
func (b *builder) addToSheet(stat *model.Stat) {
	slot := command.Slot{Field: formula.Field{Name: stat.Name, Type: stat.Type, Among: b.among(stat.Type, stat.Among)}, Mode: command.Clearable}
	if stat.Family != nil {
		slot.Name = words.Spoken(stat.Name)
	}
	if stat.Maximum >= 0 {
		slot.Mode = command.Pair
	}
	b.Sheet.Slots = append(b.Sheet.Slots, slot)
	b.Sheet.Gained = append(b.Sheet.Gained, gainedNames(stat)...)
}

// gainedNames lists the ways to name a stat that its built-in game was released without. A shared stat is
// listed too, as no newcomer has one: Captain Doom is a name.
func gainedNames(stat *model.Stat) (names []string) {
	if stat.Shared {
		for _, name := range append([]string{stat.Name}, stat.Aliases...) {
			names = append(names, words.Fold(name))
		}
		return names
	}
	if stat.Gained {
		names = append(names, words.Fold(stat.Name))
	}
	written := blockOf(stat.About).Get("aliases").List()
	for _, alias := range stat.Aliases {
		alias = words.Fold(alias)
		if stat.Gained || slices.ContainsFunc(written, func(v *syntax.Value) bool { return v.At.File.Addition && comesOf(alias, v.Text(), stat) }) {
			names = append(names, alias)
		}
	}
	return names
}

// comesOf reports whether a stat has a folded alias because of one in its block, to which max or a row may be added.
func comesOf(alias, written string, stat *model.Stat) bool {
	if stat.IsMaximum {
		written = "max " + written
	}
	written = words.Fold(written)
	return alias == written || stat.Family != nil && (strings.HasPrefix(alias, written+" ") || strings.HasSuffix(alias, " "+written))
}
