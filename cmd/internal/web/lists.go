package web

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A list is a dialog of things to pick from, which the page lets the user search.
type list struct {
	Title string
	Picks []pick
	// Upload adds a form for a sheet of characters.
	Upload bool
}

// A pick opens another dialog, or plays a line.
type pick struct{ Label, Doc, Dialog, Line string }

func (f forms) pick(label, doc, kind, name string) pick {
	return pick{Label: label, Doc: words.Clip(doc, 140), Dialog: dialogAddress(kind, name, f.who)}
}

// picksOf lists declarations by their labels, since nobody knows the order of a rule file.
func (f forms) picksOf(kind string, declared []*model.About) (picks []pick) {
	for _, about := range declared {
		picks = append(picks, f.pick(words.Capital(about.Label), about.Doc, kind, about.Name))
	}
	return alphabetical(picks)
}

func alphabetical(picks []pick) []pick {
	slices.SortStableFunc(picks, func(a, b pick) int { return strings.Compare(words.Fold(a.Label), words.Fold(b.Label)) })
	return picks
}

func (f forms) list() (_ list, ok bool) {
	if f.kind == "actions" {
		return list{Title: "Actions", Picks: f.actionPicks()}, true
	}
	if !f.isGM {
		return list{}, false
	}
	var declared []*model.About
	switch f.kind {
	case "newcomers":
		for _, template := range f.rules.Templates {
			declared = append(declared, template.About)
		}
		blank := f.pick("A new character", "A name, and any stats that you know.", "add", "")
		return list{Title: "Add characters", Picks: append([]pick{blank}, f.picksOf("add", declared)...), Upload: true}, true
	case "conditions":
		for _, condition := range f.rules.Conditions {
			if !condition.Hidden {
				declared = append(declared, condition.About)
			}
		}
		marker := f.pick("A marker", "Anything that the rules lack.", "inflict", "")
		return list{Title: "Conditions", Picks: append(f.picksOf("inflict", declared), marker)}, true
	case "gifts":
		for _, item := range f.rules.Items {
			declared = append(declared, item.About)
		}
		thing := f.pick("A thing", "Anything that the rules lack, such as money.", "give", "")
		return list{Title: "Give an item", Picks: append(f.picksOf("give", declared), thing)}, true
	case "stats":
		for _, stat := range f.rules.Stats {
			if isSettable(stat) && stat.Shared == (f.who == nil) {
				declared = append(declared, stat.About)
			}
		}
		return list{Title: "Set a stat", Picks: f.picksOf("set", declared)}, true
	case "chances":
		return list{Title: "Dice and odds", Picks: f.chancePicks()}, true
	case "table":
		return list{Title: "Time and the table", Picks: f.tablePicks()}, true
	}
	return list{}, false
}

// actionPicks has the actions that can be typed, and the items that can be used. A player gets only their own items.
func (f forms) actionPicks() (picks []pick) {
	for _, action := range f.rules.Actions {
		if len(action.Phrases) > 0 {
			picks = append(picks, f.pick(words.Capital(action.Label), action.Phrases[0].Usage(), "action", action.Name))
		}
	}
	sheet, _ := f.sheet(f.actor) // the GM may have no actor, and needs none
	for _, item := range f.rules.Items {
		if isUsable(item) && (f.isGM || carries(sheet, item.Name)) {
			picks = append(picks, f.pick("Use "+item.Label, item.Doc, "use", item.Name))
		}
	}
	return alphabetical(picks)
}

func isUsable(item *model.Item) bool { return len(item.Rules) > 0 }

func carries(sheet runtime.Card, item string) bool {
	return slices.ContainsFunc(sheet.Items, func(i runtime.Item) bool { return i.Name == item })
}

func (f forms) chancePicks() []pick {
	picks := []pick{
		f.pick("Roll dice", "In secret.", "roll", ""),
		f.pick("The odds of a roll", "The chance of each total.", "dice-odds", ""),
		f.pick("The odds of an outcome", "What some commands would lead to.", "odds", ""),
	}
	if len(f.rules.Tactics) > 0 {
		picks = append(picks, f.pick("Simulate a fight", "Who would win, how soon, and at what cost.", "simulate", ""))
	}
	return picks
}

func (f forms) tablePicks() []pick {
	everyone := f
	everyone.who = nil
	picks := []pick{everyone.pick("Initiative", "Set the order of turns.", "initiative", "")}
	if f.view.Round > 0 {
		picks = append(picks, pick{Label: "Next round", Line: "next round"}, pick{Label: "End the fight", Line: "end fight"})
	}
	if len(f.rules.Tactics) > 0 {
		picks = append(picks, f.pick("Play out a fight", "By the rules’ tactics, as one step.", "play out", ""))
	}
	if f.rules.Defeated != nil {
		picks = append(picks, pick{Label: "Remove the defeated", Doc: "All but those in the party.", Line: "remove defeated"})
	}
	if f.rules.Schema.SharedStats() != nil {
		picks = append(picks, everyone.pick("Set a stat of the table", "", "stats", ""))
	}
	return append(picks,
		f.pick("Let time pass", "", "wait", ""),
		pick{Label: "End the scene", Line: "end scene"},
		pick{Label: "End the session", Line: "end session"},
		f.pick("Actions", "All that the rules can do.", "actions", ""),
		f.pick("Make a group", "One name for several characters.", "group", ""),
		f.pick("A note in the log", "", "remark", ""),
		f.pick("Export the characters", "As a spreadsheet.", "export", ""),
		pick{Label: "Help", Doc: "List the commands, in the log.", Line: "help"},
	)
}
