package web

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A list is a dialog of things to pick from.
type list struct {
	Title string
	Picks []pick
	// Search is where a search of it is sent, if it is long. More counts the picks that are too many to show.
	Search string
	More   int
	// Upload adds a form for a sheet of characters.
	Upload bool
}

// A pick opens another Dialog, plays a Line, or sends an empty form to Post.
type pick struct {
	Label, Doc, Uses   string
	Dialog, Line, Post string
	Spent              bool
	// keywords are more words that a search finds it by.
	keywords string
}

const searchField = "search"

// gmsLists has the makers of the lists that only the GM has, by kind.
var gmsLists = map[string]func(forms) list{
	"newcomers": forms.newcomers, "conditions": forms.conditions, "gifts": forms.gifts, "stats": forms.stats, "chances": forms.chances, "table": forms.tableMenu,
}

// list gives the picks that fit the request's search, if it has one.
func (f forms) list() (whole list, ok bool) {
	const fewest, most = 7, 120
	switch {
	case f.kind == "actions":
		whole = f.actions()
	case f.isGM() && gmsLists[f.kind] != nil:
		whole = gmsLists[f.kind](f)
	default:
		return whole, false
	}
	if len(whole.Picks) >= fewest {
		query := maps.Clone(f.query)
		query.Del(searchField)
		whole.Search = "dialog?" + query.Encode()
	}
	found := pages.Search(whole.Picks, f.query.Get(searchField), func(p pick) string { return p.Label }, func(p pick) string { return p.keywords })
	whole.Picks, whole.More = found[:min(most, len(found))], max(0, len(found)-most)
	return whole, true
}

func (f forms) pick(label, doc, kind string) pick {
	return pick{Label: label, Doc: doc, Dialog: dialogAddress(kind, "", f.who), keywords: doc}
}

// pickOf opens a kind of form about a declaration.
func (f forms) pickOf(kind string, about *model.About) pick {
	keywords := about.Doc + " " + strings.Join(about.Aliases, " ")
	return pick{Label: words.Capital(about.Label), Doc: words.Clip(about.Doc, 140), Dialog: dialogAddress(kind, about.Name, f.who), keywords: keywords}
}

// alphabetical is how declarations are listed, since nobody knows the order of a rule file.
func alphabetical(picks []pick) []pick {
	slices.SortStableFunc(picks, func(a, b pick) int { return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	return picks
}

func (f forms) conditions() list {
	var picks []pick
	for _, condition := range where(f.rules.Conditions, func(c *model.Condition) bool { return !c.Hidden }) {
		picks = append(picks, f.pickOf("inflict", condition.About))
	}
	return list{Title: "Conditions", Picks: append(alphabetical(picks), f.pick("A marker", "Anything that the rules lack.", "inflict"))}
}

func (f forms) gifts() list {
	var picks []pick
	for _, item := range f.rules.Items {
		picks = append(picks, f.pickOf("give", item.About))
	}
	for _, feature := range f.rules.Features {
		picks = append(picks, f.pickOf("grant", feature.About))
	}
	thing := f.pick("A thing", "Anything that the rules lack, such as money.", "give")
	return list{Title: "Give an item or a feature", Picks: append(alphabetical(picks), thing)}
}

// stats has those of the table if nobody is selected.
func (f forms) stats() list {
	var picks []pick
	for _, stat := range where(f.rules.Stats, func(s *model.Stat) bool { return isSettable(s) && s.Shared == (f.who == nil) }) {
		picks = append(picks, f.pickOf("set", stat.About))
	}
	return list{Title: "Set a stat", Picks: alphabetical(picks)}
}

// newcomers can be found by the value of any stat that the search names, as in cr 5.
func (f forms) newcomers() list {
	asked := map[int]string{}
	for word := range strings.FieldsSeq(f.query.Get(searchField)) {
		if i, isStat := f.rules.Schema.Stats.Find(word); isStat {
			asked[i] = word
		}
	}
	var picks []pick
	for _, template := range f.rules.Templates {
		made := f.pickOf("add", template.About)
		for _, entry := range where(template.Stats, func(e model.Entry) bool { return asked[e.Index] != "" }) {
			v, fixed, _ := formula.Constant(entry.Value, template.Slots) // one that fails is not fixed
			if fixed {
				made.keywords += " " + asked[entry.Index] + " " + f.rules.Schema.Show(v, f.rules.Stats[entry.Index].Type, nil)
			}
		}
		picks = append(picks, made)
	}
	blank := f.pick("A new character", "A name, and any stats that you know.", "add")
	return list{Title: "Add characters", Picks: append([]pick{blank}, alphabetical(picks)...), Upload: true}
}

// actions has those that can be typed. The GM also has every item, and a player their own abilities.
func (f forms) actions() list {
	var picks []pick
	for _, action := range where(f.rules.Actions, func(a *model.Action) bool { return len(a.Phrases) > 0 }) {
		made := f.pickOf("action", action.About)
		made.Doc = cmp.Or(made.Doc, action.Phrases[0].Usage())
		picks = append(picks, made)
	}
	if !f.isGM() {
		return list{Title: "Actions", Picks: append(f.abilities(f.own), alphabetical(picks)...)}
	}
	for _, item := range where(f.rules.Items, func(i *model.Item) bool { return len(i.Rules) > 0 }) {
		made := f.pickOf("item", item.About)
		made.Label = "Use " + item.Label
		picks = append(picks, made)
	}
	return list{Title: "Actions", Picks: alphabetical(picks)}
}

// abilities has a button for each thing on a sheet that its bearer can do. One that needs nothing more is one click.
func (f forms) abilities(sheet runtime.Card) (picks []pick) {
	// To learn which fields a form has takes neither the others' cards, nor reading the sheet again.
	f.by, f.own, f.view.Cards = sheet.Name, sheet, nil
	for _, ability := range sheet.Abilities {
		f.kind, f.name, f.query = ability.Kind, ability.Name, url.Values{"form": {ability.Kind}, "name": {ability.Name}, "by": {sheet.Name}}
		for param, value := range ability.Given {
			f.query.Set(givenPrefix+param, value)
		}
		made := pick{Label: ability.Label, Doc: ability.Detail, Uses: ability.Uses, Spent: ability.Spent, Dialog: "dialog?" + f.query.Encode()}
		if opened, err := f.form(); err == nil && len(opened.Part(settled)) == len(opened.Fields) {
			made.Post = "do?" + f.query.Encode()
		}
		picks = append(picks, made)
	}
	return picks
}

func (f forms) chances() list {
	picks := []pick{
		f.pick("Roll dice", "In secret.", "roll"),
		f.pick("The odds of a roll", "The chance of each total.", "dice-odds"),
		f.pick("The odds of an outcome", "What some commands would lead to.", "odds"),
	}
	if len(f.rules.Tactics) > 0 {
		picks = append(picks, f.pick("Simulate a fight", "Who would win, how soon, and at what cost.", "simulate"))
	}
	return list{Title: "Dice and odds", Picks: picks}
}

func (f forms) tableMenu() list {
	picks := []pick{{Label: "Initiative", Doc: "Set the order of turns.", Dialog: dialogAddress("initiative", "", nil)}}
	if f.view.Round > 0 {
		picks = append(picks, pick{Label: "Next round", Line: "next round"}, pick{Label: "End the fight", Line: "end fight"})
	}
	if len(f.rules.Tactics) > 0 {
		picks = append(picks, f.pick("Play out a fight", "By the rules’ tactics, as one step.", "play out"))
	}
	if f.rules.Defeated != nil {
		picks = append(picks, pick{Label: "Remove the defeated", Doc: "All but those in the party.", Line: "remove defeated"})
	}
	if f.rules.Schema.SharedStats() != nil {
		picks = append(picks, pick{Label: "Set a stat of the table", Dialog: dialogAddress("stats", "", nil)})
	}
	return list{Title: "Time and the table", Picks: append(picks,
		f.pick("Let time pass", "", "wait"),
		pick{Label: "End the scene", Line: "end scene"},
		pick{Label: "End the session", Line: "end session"},
		f.pick("Actions", "All that the rules can do.", "actions"),
		f.pick("Make a group", "One name for several characters.", "group"),
		f.pick("A note in the log", "", "remark"),
		f.pick("Export the characters", "As a spreadsheet.", "export"),
		pick{Label: "Help", Doc: "List the commands, in the log.", Line: "help"},
	)}
}
