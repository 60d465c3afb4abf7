package web

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// This file has the forms of the commands that every game has.

const onlyLooks = "Nothing at the table changes, and play goes on while it is worked out."

var countField = field{Name: "count", Label: "how many", Example: "1", isCount: true}

// plainForms has those with nothing to work out, by kind.
func (f forms) plainForms() map[string]form {
	who, feature := spellWho(f.who...), words.Spaced(f.name)
	return map[string]form{
		"rename":    {Title: "Rename", start: "rename " + who + " to", Fields: []field{{Name: "name", Label: "name", Required: true, isText: true}}},
		"note":      {Title: "A note on the sheet", Doc: "The players never see it.", start: "note on " + who + ":", Fields: []field{typed("note", "")}},
		"remark":    {Title: "A note in the log", start: "note", Fields: []field{typed("note", "")}},
		"uses":      {Title: "Uses of " + feature, start: "set " + who + " " + feature + " uses to", Fields: []field{typed("left", "")}},
		"wait":      {Title: "Let time pass", start: "wait", Fields: []field{{Name: "time", Label: "time", Required: true, Example: "3 rounds", Options: usualSpans}}},
		"dice-odds": {Title: "The odds of a roll", Submit: "Work it out", start: "odds of", Fields: []field{typed("dice", "4d6kh3")}},
		"group": {
			Title: "Make a group", Doc: "The players see the numbers of the group called party.",
			start: "group", Fields: []field{typed("name", runtime.Party), f.whoField("members", "")},
		},
	}
}

func (f forms) rollForm() form {
	usual := field{Name: "usual", Label: "or one of these", Control: oneTarget, place: last, Options: nameOptions("d4", "d6", "d8", "d10", "d12", "d20", "d100")}
	made := form{Title: "Roll dice", Submit: "Roll", Fields: []field{{Name: "dice", Label: "dice", Example: "2d6+3"}, usual}}
	made.spell = func(texts map[string]string) (string, error) {
		notation := cmp.Or(texts["usual"], texts["dice"])
		_, err := dice.Parse(notation)
		return "roll " + notation, err
	}
	if f.isGM() {
		made.Doc = "The players do not see it."
	}
	return made
}

// exportForm starts with those who are selected. With nobody ticked it is for the whole table.
func (f forms) exportForm() form {
	only := f.whoField("only these, and without your notes", "")
	only.Required, only.after = false, "to"
	file := field{Name: "file", Label: "file", Required: true, Value: "characters.xlsx", Doc: "Ending in .xlsx or .csv.", isText: true}
	doc := "With nobody ticked it has everyone, even the hidden, and your notes. A copy stays in the table’s folder."
	return form{Title: "Export the characters", Doc: doc, Submit: "Download", start: "export", Fields: []field{only, file}}
}

// oddsForm suggests each character's pools, and the quickest harm as an example.
func (f forms) oddsForm() form {
	of := field{Name: "of", Label: "of", Doc: "A stat, or a test such as: stat <= 0", Required: true, after: "after"}
	for _, card := range f.view.Cards {
		for _, stat := range card.Stats {
			value := roster.Identifier(card.Name) + "." + stat.Name
			of.Options = append(of.Options, option{Value: value})
			if of.Value == "" && f.isSelected(card) {
				of.Value = value
			}
		}
	}
	after := typed("after", "any commands, with ; between them")
	after.Value, _ = f.quickLine(url.Values{"amount": {"-2d6"}}) // with nobody selected there is no example
	return form{Title: "The odds of an outcome", Doc: onlyLooks, Submit: "Work it out", start: "odds of", Fields: []field{of, after}}
}

// carryForm gives or takes an item, or a thing if the rules have no such item.
func (f forms) carryForm() form {
	verb, way := words.Capital(f.kind), map[string]string{"give": "to", "take": "from"}[f.kind]
	what := field{Name: "thing", Label: "what", Required: true, Value: f.name, isText: true}
	made := form{Title: verb + " a thing", Doc: "It has no rules, and is only counted.", Submit: verb, start: f.kind}
	if item := first(f.rules.Items, func(i *model.Item) bool { return i.Name == f.name }); item != nil {
		made.Title, made.Doc, what.Value, what.place = verb+" "+item.Label, item.Doc, words.Spaced(item.Name), settled
	}
	made.Fields = []field{countField, what, f.whoField(way, way)}
	return made
}

// gameForm is there to ask first.
func (f forms) gameForm() form {
	if gameTitles()[f.name] == "" {
		return form{}
	}
	doc := "Everyone stays at the table, but any house rules are put aside, and what the new game has no place for is kept out of sight. Undo changes it back."
	return form{Title: "Change the game to " + gameTitles()[f.name] + "?", Doc: doc, Submit: "Change the game", start: "rules " + f.name}
}

// These ticks of a form bring characters in out of the players' sight, or into the party.
const unseenField, partyField = "unseen", "party"

// secretly starts a line that hides its newcomers in the same step, so that not even an undo shows them.
const secretly = "secretly "

// arrival is what comes before an add or an import, as its form's ticks say.
func arrival(isUnseen, isInParty bool) (start string) {
	if isUnseen {
		start = secretly
	}
	if isInParty {
		start += "for the party "
	}
	return start
}

// addForm is for a template, or with no name for a character with the game's own defaults.
func (f forms) addForm() form {
	made := form{Title: "A new character", Submit: "Add", Doc: "What you leave empty takes the game's default, and can be set later."}
	name, stats, as := typed("name", ""), f.statFields(), ""
	made.Fields = append([]field{name}, stats...)
	if template := first(f.rules.Templates, func(t *model.Template) bool { return t.Name == f.name }); template != nil {
		name.Value, stats, as = titled(words.Spaced(template.Name)), nil, " as "+words.Spaced(template.Name)
		made.Title, made.Doc, made.Fields = name.Value, template.Doc, []field{countField, name}
	}
	made.Fields = append(made.Fields,
		field{Name: partyField, Label: "in the party", Control: checkbox, Ticked: f.query.Has(partyField)},
		field{Name: unseenField, Label: "hidden from the players", Control: checkbox, Ticked: f.query.Has(unseenField)})
	made.spell = func(texts map[string]string) (string, error) {
		who := texts["count"] + " " + quoted(texts["name"])
		if cmp.Or(texts["count"], "1") == "1" {
			who = quoted(f.freeName(texts["name"]))
		}
		return sentence(arrival(texts[unseenField] != "", texts[partyField] != "")+"add "+who+as, stats, texts), nil
	}
	return made
}

// freeName numbers a second Wolf.
func (f forms) freeName(name string) string {
	var people []roster.Person
	for _, card := range f.view.Cards {
		people = append(people, roster.Person{ID: card.ID, Name: card.Name})
	}
	present := roster.New(people, nil)
	if _, isTaken := present.Find(name); !isTaken && present.Highest(name) == 0 {
		return name
	}
	return fmt.Sprint(name, " ", max(1, present.Highest(name))+1)
}

func titled(text string) string {
	parts := strings.Fields(text)
	for i, part := range parts {
		parts[i] = words.Capital(part)
	}
	return strings.Join(parts, " ")
}

// statFields are for a newcomer's pools and numbers.
func (f forms) statFields() (fields []field) {
	const most = 32
	for _, stat := range f.rules.Stats {
		isPlain := stat.Type.Is(formula.Number) && stat.Family == nil && !stat.IsMaximum
		if isSettable(stat) && isPlain && !stat.Shared && len(fields) < most {
			fields = append(fields, field{Name: "stat-" + stat.Name, Label: stat.Label, Short: true, before: words.Spoken(stat.Name)})
		}
	}
	return fields
}

// sidesForm starts with the party against the rest.
func (f forms) sidesForm() form {
	ours, theirs, members := f.whoField("one side", ""), f.whoField("against", "against"), f.view.Groups[runtime.Party]
	if members == nil {
		members = f.who
	}
	ours.choose(members...)
	theirs.Name = "foes"
	theirs.choose(where(namesIn(f.view.Cards), func(name string) bool { return !slices.Contains(members, name) })...)
	doc := map[string]string{"simulate": onlyLooks, "play out": "Tactics play every turn until a side is defeated. Undo takes it all back."}[f.kind]
	return form{Title: words.Capital(f.kind) + " a fight", Doc: doc, Submit: words.Capital(f.kind), start: f.kind, Fields: []field{ours, theirs}}
}

// fightForm starts with everyone. If some have no initiative, it offers the game's own way to give them one.
func (f forms) fightForm() form {
	fields := []field{f.whoField("fighters", "start fight with")}
	fields[0].choose(namesIn(f.view.Cards)...)
	action := first(f.rules.Actions, givesInitiatives)
	if action != nil && slices.ContainsFunc(f.view.Cards, func(c runtime.Card) bool { return c.Initiative == "" }) {
		roll := field{Name: "first", Label: action.Label + " first", Doc: action.Doc, Control: checkbox, Ticked: true, before: wordsOf(action.Phrases[0]) + ";"}
		fields = slices.Insert(fields, 0, roll)
	}
	return form{Title: "Start a fight", Submit: "Start", Fields: fields}
}

// givesInitiatives reports whether an action sets initiatives, and needs nothing typed but its words.
func givesInitiatives(action *model.Action) bool {
	for _, rule := range action.Rules {
		for n := range rule.Do.All() {
			if n.Op == formula.OpSetInitiative {
				return len(action.Phrases) > 0 && len(action.Params) == 0
			}
		}
	}
	return false
}

// initiativeForm has a field for each of those who are selected, or for everyone.
func (f forms) initiativeForm() form {
	made := form{Title: "Initiative", Doc: "Numbers or dice; the highest goes first. Those left empty stay as they are.", Submit: "Set"}
	for _, card := range f.view.Cards {
		if f.who == nil || f.isSelected(card) {
			made.Fields = append(made.Fields, field{Name: "of-" + card.Name, Label: card.Name, Short: true, Example: card.Initiative})
		}
	}
	made.spell = func(texts map[string]string) (string, error) {
		var scores []string
		for _, score := range where(made.Fields, func(score field) bool { return texts[score.Name] != "" }) {
			scores = append(scores, quoted(score.Label)+" "+texts[score.Name])
		}
		if scores == nil {
			return "", errors.New("give someone a number, or dice to roll")
		}
		return "initiative " + strings.Join(scores, ", "), nil
	}
	return made
}

// inOrder gives the cards as they go in the fight or, with none, as they would.
func inOrder(v runtime.View) []runtime.Card {
	if v.Round > 0 {
		return v.Cards
	}
	return slices.SortedStableFunc(slices.Values(v.Cards), func(a, b runtime.Card) int { return cmp.Compare(initiativeOf(b), initiativeOf(a)) })
}

// initiativeOf is lower than any other for one who has none.
func initiativeOf(card runtime.Card) float64 {
	score, err := strconv.ParseFloat(card.Initiative, 64)
	if err != nil {
		return math.Inf(-1)
	}
	return score
}

// moveLine puts the one who is selected before or after the one who is named.
func (f forms) moveLine() (string, error) {
	others := where(inOrder(f.view), func(c runtime.Card) bool { return !f.isSelected(c) })
	at := slices.Index(namesIn(others), f.name)
	switch {
	case len(f.who) != 1 || at < 0:
		return "", errNoForm
	case f.view.Round > 0:
		return "move " + quoted(f.who[0]) + " " + f.kind + " " + quoted(f.name), nil
	case f.kind == "after":
		at++
	}
	return "initiative " + scoresToInsert(f.who[0], others[:at], others[at:]), nil
}

// scoresToInsert is for before a fight, when the order is only initiatives. It gives one just over those who are to go
// later, and raises those who are to go earlier only as far as that needs.
func scoresToInsert(mover string, earlier, later []runtime.Card) string {
	step, score := 1.0, 0.0
	if len(later) > 0 && later[0].Initiative != "" {
		step, score = 0.1, initiativeOf(later[0])
	}
	var scores []string
	for _, card := range slices.Backward(slices.Concat(earlier, []runtime.Card{{Name: mover}})) {
		if initiativeOf(card) > score {
			break
		}
		score = math.Round(10*(score+step)) / 10
		scores = slices.Insert(scores, 0, quoted(card.Name)+" "+strconv.FormatFloat(score, 'f', -1, 64))
	}
	return strings.Join(scores, ", ")
}
