package web

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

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

func (f forms) pick(label, doc, kind, name string) pick {
	return pick{Label: label, Doc: words.Clip(doc, 140), Dialog: dialogAddress(kind, name, f.who), keywords: doc}
}

// picksOf lists declarations by their labels, since nobody knows the order of a rule file.
func (f forms) picksOf(kind string, declared []*model.About) (picks []pick) {
	for _, about := range declared {
		picks = append(picks, f.pickOf(kind, about))
	}
	return alphabetical(picks)
}

func (f forms) pickOf(kind string, about *model.About) pick {
	made := f.pick(words.Capital(about.Label), about.Doc, kind, about.Name)
	made.keywords += " " + strings.Join(about.Aliases, " ")
	return made
}

func alphabetical(picks []pick) []pick {
	slices.SortStableFunc(picks, func(a, b pick) int { return strings.Compare(strings.ToLower(a.Label), strings.ToLower(b.Label)) })
	return picks
}

// list gives the picks that fit the request's search, if it has one.
func (f forms) list() (_ list, ok bool) {
	const fewest, most = 7, 120
	whole, ok := f.wholeList()
	if len(whole.Picks) >= fewest {
		query := maps.Clone(f.query)
		query.Del(searchField)
		whole.Search = "dialog?" + query.Encode()
	}
	found := search(whole.Picks, f.query.Get(searchField))
	whole.Picks, whole.More = found[:min(most, len(found))], max(0, len(found)-most)
	return whole, ok
}

func (f forms) wholeList() (_ list, ok bool) {
	if f.kind == "actions" {
		return list{Title: "Actions", Picks: f.actionPicks()}, true
	}
	if !f.isGM {
		return list{}, false
	}
	var declared []*model.About
	switch f.kind {
	case "newcomers":
		blank := f.pick("A new character", "A name, and any stats that you know.", "add", "")
		return list{Title: "Add characters", Picks: append([]pick{blank}, f.templatePicks()...), Upload: true}, true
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
		picks := f.picksOf("give", declared)
		for _, feature := range f.rules.Features {
			picks = append(picks, f.pickOf("grant", feature.About))
		}
		return list{Title: "Give an item or a feature", Picks: append(alphabetical(picks), thing)}, true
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

// templatePicks can be found by the value of any stat that the search names, as in cr 5.
func (f forms) templatePicks() (picks []pick) {
	asked := map[int]string{}
	for word := range strings.FieldsSeq(f.query.Get(searchField)) {
		i, isStat := f.rules.Schema.Stats.Find(word)
		if isStat {
			asked[i] = word
		}
	}
	for _, template := range f.rules.Templates {
		made := f.pickOf("add", template.About)
		for _, entry := range template.Stats {
			if asked[entry.Index] == "" {
				continue
			}
			v, fixed, _ := formula.Constant(entry.Value, template.Slots) // one that fails is not fixed
			if fixed {
				made.keywords += " " + asked[entry.Index] + " " + f.rules.Schema.Show(v, f.rules.Stats[entry.Index].Type, nil)
			}
		}
		picks = append(picks, made)
	}
	return alphabetical(picks)
}

const searchField = "search"

// search keeps the picks that have every word, in the singular or the plural. A number must follow the word that it
// follows in the search. Those whose label is the best fit come first.
func search(picks []pick, wanted string) []pick {
	var terms [][]string // each with the ways to spell it
	for word := range strings.FieldsSeq(searchable(wanted)) {
		last := len(terms) - 1
		if last >= 0 && unicode.IsDigit(rune(word[0])) {
			terms[last] = []string{" " + strings.TrimSpace(terms[last][0]) + " " + word + " "}
			continue
		}
		terms = append(terms, []string{word})
		for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ves", "f"}, {"ies", "y"}} {
			stem, isPlural := strings.CutSuffix(word, ending[0])
			if isPlural && len(stem) > 2 {
				terms[last+1] = append(terms[last+1], stem+ending[1])
			}
		}
	}
	if terms == nil {
		return picks
	}
	fits := func(text string) bool {
		text = searchable(text)
		return !slices.ContainsFunc(terms, func(spellings []string) bool {
			return !slices.ContainsFunc(spellings, func(term string) bool { return strings.Contains(text, term) })
		})
	}
	var byLabel, byOtherWords []pick
	for _, p := range picks {
		if fits(p.Label) {
			byLabel = append(byLabel, p)
		} else if fits(p.Label + " " + p.keywords) {
			byOtherWords = append(byOtherWords, p)
		}
	}
	slices.SortStableFunc(byLabel, func(a, b pick) int { return len(a.Label) - len(b.Label) })
	return append(byLabel, byOtherWords...)
}

var withoutMarks = strings.NewReplacer(",", " ", ". ", " ", ";", " ", ":", " ", "(", " ", ")", " ")

func searchable(text string) string { return " " + words.Fold(withoutMarks.Replace(text+" ")) + " " }

// abilities has a button for each thing on a sheet that its bearer can do. One that needs nothing more is one click.
func (f forms) abilities(sheet runtime.Card) (picks []pick) {
	for _, ability := range sheet.Abilities {
		query := url.Values{"form": {ability.Kind}, "name": {ability.Name}, "by": {sheet.Name}}
		for param, value := range ability.Given {
			query.Set(givenPrefix+param, value)
		}
		made := pick{Label: ability.Label, Doc: ability.Detail, Uses: ability.Uses, Spent: ability.Spent, Dialog: "dialog?" + query.Encode()}
		own := f
		own.query, own.kind, own.name, own.by, own.view.Cards = query, ability.Kind, ability.Name, sheet.Name, nil
		own.sheet = func(string) (runtime.Card, bool) { return sheet, true }
		opened, err := own.form()
		if err == nil && len(opened.Part(settled)) == len(opened.Fields) {
			made.Dialog, made.Post = "", "do?"+query.Encode()
		}
		picks = append(picks, made)
	}
	return picks
}

// actionPicks has the actions that can be typed. The GM also has every item, and a player their own abilities.
func (f forms) actionPicks() (picks []pick) {
	for _, action := range f.rules.Actions {
		if len(action.Phrases) > 0 {
			made := f.pickOf("action", action.About)
			made.Doc = cmp.Or(made.Doc, action.Phrases[0].Usage())
			picks = append(picks, made)
		}
	}
	if !f.isGM {
		sheet, _ := f.sheet(f.by) // a player's forms are made only for one who has a sheet
		return append(f.abilities(sheet), alphabetical(picks)...)
	}
	for _, item := range f.rules.Items {
		if len(item.Rules) > 0 {
			picks = append(picks, f.pick("Use "+item.Label, item.Doc, "item", item.Name))
		}
	}
	return alphabetical(picks)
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
