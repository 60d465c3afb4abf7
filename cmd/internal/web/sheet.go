package web

import (
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A sheet is one character in full, with a button for each thing that it can do.
type sheet struct {
	runtime.Card
	Buttons []pick
	// rules is set only for the GM, who can change the sheet.
	rules *model.Ruleset
}

// IsGMs reports whether the sheet can be changed.
func (s *sheet) IsGMs() bool { return s.rules != nil }

// Rule is the address of a condition's, a feature's or an item's rule, if it has one and the viewer is the GM.
func (s *sheet) Rule(kind, name string) string {
	if !s.IsGMs() || !slices.ContainsFunc(s.rules.Index, func(about *model.About) bool { return about.Kind == kind && about.Name == name }) {
		return ""
	}
	return kind + "." + name
}

// Setter is the address of the form that changes a stat, or "" if there is none.
func (s *sheet) Setter(stat runtime.Stat) string {
	if !s.IsGMs() {
		return ""
	}
	i, ok := s.rules.Schema.Stats.Find(stat.Name)
	if !ok || !isSettable(s.rules.Stats[i]) {
		return ""
	}
	return dialogAddress("set", stat.Name, []string{s.Name})
}

// Clear is the line that takes one copy of a condition off.
func (s *sheet) Clear(status runtime.Status) string {
	_, isDeclared := named(s.rules.Conditions, status.Name, func(c *model.Condition) *model.About { return c.About })
	what := quoted(status.Name)
	if isDeclared {
		what = words.Spaced(status.Name)
	}
	if status.Copy > 0 {
		what = fmt.Sprintf("copy %d of %s", status.Copy, what)
	}
	return "clear " + what + " from " + spellWho(s.Name)
}

// Handling lists what the GM can do with something that is carried, other than use it.
func (s *sheet) Handling(carried runtime.Item) (picks []pick) {
	if !s.IsGMs() {
		return nil
	}
	item, ok := named(s.rules.Items, carried.Name, func(i *model.Item) *model.About { return i.About })
	switch {
	case carried.Equipped:
		picks = []pick{{Label: "Unequip", Line: spellWho(s.Name) + " unequips " + words.Spaced(item.Name)}}
	case ok && len(item.Modifiers)+len(item.On) > 0:
		picks = []pick{{Label: "Equip", Line: spellWho(s.Name) + " equips " + words.Spaced(item.Name)}}
	}
	return append(picks, pick{Label: "Take…", Dialog: dialogAddress("take", carried.Name, []string{s.Name})})
}

// Changes lists what the GM can do to a feature.
func (s *sheet) Changes(feature runtime.Feature) (picks []pick) {
	if !s.IsGMs() {
		return nil
	}
	if feature.Uses != nil {
		picks = []pick{{Label: "Uses…", Dialog: dialogAddress("uses", feature.Name, []string{s.Name})}}
	}
	return append(picks, pick{Label: "Revoke", Line: "revoke " + words.Spaced(feature.Name) + " from " + spellWho(s.Name)})
}

// Erase is the line that takes a note off, by its position on the sheet.
func (s *sheet) Erase(at int) string {
	return fmt.Sprintf("clear note %d from %s", at+1, spellWho(s.Name))
}

// statGroups is stats by how they are drawn.
type statGroups struct{ Pools, Short, Long []runtime.Stat }

// groupStats leaves out the lists whose entries are buttons.
func groupStats(stats []runtime.Stat) (groups statGroups) {
	const longestShort = 12
	for _, stat := range stats {
		switch {
		case stat.HasButtons:
		case stat.Pool:
			groups.Pools = append(groups.Pools, stat)
		case len(stat.Reads) > longestShort || stat.Entries != nil:
			groups.Long = append(groups.Long, stat)
		default:
			groups.Short = append(groups.Short, stat)
		}
	}
	return groups
}

// Figures is what stands beside the pools on a card.
func (groups statGroups) Figures() []runtime.Stat {
	return slices.DeleteFunc(slices.Concat(groups.Short, groups.Long), func(stat runtime.Stat) bool { return stat.Tracked })
}

// fullness is how much of a bar to fill, of 100. It looks full only at the maximum, and empty only at 0 or below.
func fullness(pool runtime.Stat) int {
	now, _ := pool.Value.Number()
	switch {
	case now <= 0:
		return 0
	case now >= float64(pool.Max):
		return 100
	}
	return min(97, max(3, int(100*now/float64(pool.Max))))
}

// shownValue words a value for a sheet.
func shownValue(stat runtime.Stat) string {
	on, isFlag := stat.Value.Flag()
	switch {
	case !isFlag || stat.Reads != stat.Value.String():
		return stat.Reads
	case on:
		return "yes"
	}
	return "no"
}
