package workshop

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/handout"
	"github.com/houserule-dev/houserule/cmd/internal/pages"
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// This file shows the rules in plain words: the list to search, one rule, and what the draft changes.

type wholePage struct {
	Game, File string
	Files      []string
	// Weapons is the table that holds them, if the game has one.
	Weapons *formula.Set
}

func (b *bench) wholePage(*http.Request) (pages.Answer, error) {
	names := append(b.Fence.RuleFiles(), b.name)
	for _, name := range b.Fence.List(".hcl" + draftEnding) {
		names = append(names, strings.TrimPrefix(strings.TrimSuffix(name, draftEnding), "."))
	}
	slices.Sort(names)
	return templates.Page("workshop", wholePage{b.live.Model().Layers[0].Title, b.name, slices.Compact(names), weaponsOf(b.live.Model())})
}

func weaponsOf(rules *model.Ruleset) *formula.Set {
	return cmp.Or(rules.Schema.Tables["weapon"], rules.Schema.Tables["attack"])
}

// changes tells what adopting the draft would change.
func (b *bench) changes(*http.Request) (pages.Answer, error) {
	rules, err := b.rules()
	if err != nil {
		return pages.Answer{}, err
	}
	html, err := handout.Differences(b.live, rules)
	return pages.Answer{Body: string(cmp.Or(html, "The draft changes nothing in the rules that the table plays by."))}, err
}

// readable gives the draft's rules with their plain words, or while it has a mistake those in force.
func (b *bench) readable() (_ *model.Ruleset, worded []handout.Rule, isSound bool) {
	rules, err := b.rules()
	if err != nil {
		rules = b.live
	}
	if b.worded == nil {
		b.worded = handout.Rules(rules)
	}
	return rules.Model(), b.worded, err == nil
}

// titleAt names the rule at an address.
func titleAt(address string) string {
	return words.Capital(words.Spaced(address[strings.LastIndexByte(address, '.')+1:]))
}

// wordsOf is all that a rule and its parts say.
func wordsOf(rule handout.Rule) string {
	var text strings.Builder
	for _, sentence := range rule.Sentences {
		for _, piece := range sentence {
			text.WriteString(piece.Text)
		}
		text.WriteString(" ")
	}
	text.WriteString(rule.Doc + " " + rule.Book + " ")
	for _, part := range rule.Parts {
		text.WriteString(wordsOf(part))
	}
	return text.String()
}

// A section is some rules that stand together in the list.
type section struct {
	Heading string
	Rules   []handout.Rule
}

// search lists the rules that have all the words of a query, with the likeliest first. With no words, it lists them all.
func (b *bench) search(r *http.Request) (pages.Answer, error) {
	rules, worded, _ := b.readable()
	var all []handout.Rule
	for _, about := range rules.Disabled {
		all = append(all, handout.Rule{About: about, Title: words.Capital(about.Label), Section: "Switched off"})
	}
	names := func(rule handout.Rule) string {
		if table := rules.Schema.Tables[rule.Name]; rule.Kind == "table" && table != nil {
			return rule.Title + " " + strings.Join(table.Names(), " ")
		}
		return rule.Title + " " + strings.Join(rule.Aliases, " ")
	}
	query := strings.TrimSpace(r.FormValue("words"))
	var sections []section
	for _, rule := range pages.Search(append(all, worded...), query, names, func(rule handout.Rule) string { return wordsOf(rule) + rule.Address }) {
		heading := rule.Section
		if query != "" {
			heading = "Found"
		}
		if sections == nil || sections[len(sections)-1].Heading != heading {
			sections = append(sections, section{Heading: heading})
		}
		sections[len(sections)-1].Rules = append(sections[len(sections)-1].Rules, rule)
	}
	return templates.Page("found", sections)
}

type rulePage struct {
	handout.Rule
	// IsSound is unset while the draft has a mistake, when nothing can be changed. IsOwned is set if the draft has a hand in the rule.
	IsSound, IsOwned bool
	// Off lists the rule, or those of its parts, that are switched off.
	Off    []*model.About
	Option *field
	// Table is set if the rule is one, and Cells has a field for each cell of each row.
	Table *formula.Set
	Cells [][]field
	// Example is some commands that use it.
	Example string
}

// rule shows the rule at an address, or the one that it is a part of.
func (b *bench) rule(r *http.Request) (pages.Answer, error) {
	rules, worded, isSound := b.readable()
	p, address, everything := rulePage{IsSound: isSound}, r.FormValue("address"), slices.Concat(rules.Index, rules.Disabled)
	about := aboutOf(everything, address)
	at := slices.IndexFunc(worded, func(rule handout.Rule) bool { return holds(rule, address) })
	if at < 0 {
		at = slices.IndexFunc(worded, func(rule handout.Rule) bool {
			return isWithin(cmp.Or(about, &model.About{Address: address}), rule.Address)
		})
	}
	switch {
	case at >= 0:
		p.Rule = worded[at]
	case about != nil:
		p.Rule = handout.Rule{About: about, Title: words.Capital(about.Label)}
	case !isSound:
		return pages.Answer{}, errMistakes
	default:
		return pages.Answer{}, fmt.Errorf("there is no rule %s here; look for it on the left", words.Quote(address))
	}
	isOutside := func(other *model.About) bool { return !isWithin(other, p.Address) }
	p.IsOwned = slices.ContainsFunc(slices.DeleteFunc(everything, isOutside), func(part *model.About) bool { return b.isOwn(part.At.File) })
	p.Off, p.Example = slices.DeleteFunc(slices.Clone(rules.Disabled), isOutside), exampleFor(rules, p.About, b.view().Cards)
	for _, option := range rules.Options {
		if option.About == p.About {
			p.Option, p.Sentences = new(fieldOf(rules, formula.Field{Name: option.Name, Type: option.Type}, &option.Value)), nil
		}
	}
	if at >= 0 && p.Kind == "table" {
		p.Table = rules.Schema.Tables[p.Name]
		p.Cells = cellsOf(rules, p.Table)
	}
	return templates.Page("rule", p)
}

func holds(rule handout.Rule, address string) bool {
	return rule.Address == address || slices.ContainsFunc(rule.Parts, func(part handout.Rule) bool { return holds(part, address) })
}

func cellsOf(rules *model.Ruleset, table *formula.Set) [][]field {
	rows := make([][]field, len(table.Members))
	for at, member := range table.Members {
		for i, column := range table.Columns {
			rows[at] = append(rows[at], fieldOf(rules, column, &member.Cells[i]))
		}
	}
	return rows
}

// exampleFor gives some commands that use a rule, on the first at the table and one of their foes.
func exampleFor(rules *model.Ruleset, about *model.About, cards []runtime.Card) string {
	who, arrivals := []string{"Ana", "Bo"}, []string{"add Ana\n", "add Bo\n"}
	if len(cards) > 0 {
		who[0], arrivals[0] = roster.Spelt(cards[0].Name), ""
	}
	if len(cards) > 1 {
		foe := slices.IndexFunc(cards, func(c runtime.Card) bool { return c.InParty != cards[0].InParty })
		who[1], arrivals[1] = roster.Spelt(cards[max(1, foe)].Name), ""
	}
	name, attack := words.Spaced(about.Name), exampleOf(actionTaking(rules, weaponsOf(rules)), who, nil)
	action := slices.IndexFunc(rules.Actions, func(a *model.Action) bool { return a.About == about && a.Phrases != nil })
	var lines string
	switch {
	case about.Kind == "template":
		return "add Foe as " + name + "\nshow Foe"
	case slices.ContainsFunc(rules.Items, func(i *model.Item) bool { return i.About == about && i.Rules == nil }):
		lines = "give " + name + " to " + who[0] + "\n" + who[0] + " equips " + name + "\n" + attack
	case about.Kind == "item":
		lines = "use " + name + " on " + who[0]
	case slices.ContainsFunc(rules.Features, func(f *model.Feature) bool { return f.About == about && f.Rules != nil }):
		lines = "grant " + name + " to " + who[0] + "\n" + who[0] + " uses " + name + " on " + who[1]
	case about.Kind == "feature":
		lines = "grant " + name + " to " + who[0] + "\n" + attack
	case about.Kind == "condition":
		lines = "inflict " + name + " on " + who[0] + "\n" + attack
	case about.Kind == "table":
		table := rules.Schema.Tables[about.Name]
		lines = exampleOf(actionTaking(rules, table), who, table)
	case action >= 0:
		lines = exampleOf(rules.Actions[action], who, nil)
	default:
		return ""
	}
	return strings.TrimSpace(arrivals[0] + arrivals[1] + lines)
}

// actionTaking finds the first action that is typed with one of a table's rows.
func actionTaking(rules *model.Ruleset, table *formula.Set) *model.Action {
	for _, action := range rules.Actions {
		if table != nil && action.Phrases != nil && slices.ContainsFunc(action.Phrases[0].Slots, func(s command.Slot) bool { return s.Type.Set == table }) {
			return action
		}
	}
	return nil
}

// exampleOf spells an action with two characters in turn, and with the last row of a table if that is not nil.
func exampleOf(action *model.Action, who []string, table *formula.Set) string {
	if action == nil {
		return ""
	}
	return action.Phrases[0].Spell(func(slot command.Slot) string {
		switch set := slot.Type.Set; {
		case slot.Type.Kind == formula.Character:
			who = []string{who[1], who[0]}
			return who[1]
		case set != nil && len(set.Members) > 0:
			return words.Spaced(set.Members[len(set.Members)-1].Name)
		}
		return "10"
	}, func(part []command.Slot) bool {
		return table != nil && len(table.Members) > 0 && len(part) == 1 && part[0].Type.Set == table
	})
}
