package web

import (
	"slices"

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

func (f forms) pickOf(kind string, about *model.About) pick {
	return f.pick(words.Capital(about.Label), about.Doc, kind, about.Name)
}

func (f forms) list() (_ list, ok bool) {
	if f.kind == "actions" {
		return list{Title: "Actions", Picks: f.actionPicks()}, true
	}
	if !f.isGM {
		return list{}, false
	}
	switch f.kind {
	case "newcomers":
		picks := []pick{f.pick("A new character", "A name, and any stats that you know.", "add", "")}
		for _, template := range f.rules.Templates {
			picks = append(picks, f.pickOf("add", template.About))
		}
		return list{Title: "Add characters", Picks: picks, Upload: true}, true
	case "conditions":
		var picks []pick
		for _, condition := range f.rules.Conditions {
			if !condition.Hidden {
				picks = append(picks, f.pickOf("inflict", condition.About))
			}
		}
		return list{Title: "Conditions", Picks: append(picks, f.pick("A marker", "Anything that the rules lack.", "inflict", ""))}, true
	case "gifts":
		var picks []pick
		for _, item := range f.rules.Items {
			picks = append(picks, f.pickOf("give", item.About))
		}
		return list{Title: "Give an item", Picks: append(picks, f.pick("A thing", "Anything that the rules lack, such as money.", "give", ""))}, true
	case "stats":
		var picks []pick
		for _, stat := range f.rules.Stats {
			if isSettable(stat) && stat.Shared == (f.who == nil) {
				picks = append(picks, f.pickOf("set", stat.About))
			}
		}
		return list{Title: "Set a stat", Picks: picks}, true
	case "chances":
		return list{Title: "Dice and odds", Picks: f.chancePicks()}, true
	case "table":
		return list{Title: "Time and the table", Picks: f.tablePicks()}, true
	}
	return list{}, false
}

// actionPicks has the actions that can be typed, and then the items that can be used. A player gets only their own.
func (f forms) actionPicks() (picks []pick) {
	for _, action := range f.rules.Actions {
		if len(action.Phrases) > 0 {
			next := f.pickOf("action", action.About)
			next.Doc = action.Phrases[0].Usage()
			picks = append(picks, next)
		}
	}
	sheet, _ := f.sheet(f.actor) // the GM may have no actor, and needs none
	for _, item := range f.rules.Items {
		if isUsable(item) && (f.isGM || carries(sheet, item.Name)) {
			picks = append(picks, f.pick("Use "+item.Label, item.Doc, "use", item.Name))
		}
	}
	return picks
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
