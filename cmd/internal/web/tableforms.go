package web

import (
	"cmp"
	"errors"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

func typed(name, example, lead string) field {
	return field{Name: name, Label: name, Control: typing, Required: true, Example: example, lead: lead}
}

// plainForm gives the forms that are one sentence with nothing to work out.
func (f forms) plainForm() (made form, err error) {
	switch f.kind {
	case "rename":
		name := typed("name", "", "to")
		name.isText = true
		made = sentence("Rename", "rename "+spellWho(f.who...), name)
	case "note":
		made = sentence("A note on the sheet", "note on "+spellWho(f.who...)+":", typed("note", "", ""))
		made.Doc = "The players never see it."
	case "remark":
		made = sentence("A note in the log", "note", typed("note", "", ""))
	case "group":
		made = sentence("Make a group", "group", typed("name", runtime.Party, ""), f.whoField("members", ""))
		made.Doc = "The players see the numbers of the group called party."
	case "fight":
		made = f.fightForm()
	case "wait":
		span := f.fieldFor(command.Slot{Field: formula.Field{Name: "time", Type: formula.Of(formula.Duration)}})
		made = sentence("Let time pass", "wait", span)
	case "dice-odds":
		made = sentence("The odds of a roll", "odds of", typed("dice", "4d6kh3", ""))
		made.Submit = "Work it out"
	case "odds":
		made = f.oddsForm()
	case "simulate":
		made = f.sidesForm("Simulate a fight", "Nothing at the table changes, and play goes on while it is worked out.")
	case "play out":
		made = f.sidesForm("Play out a fight", "Tactics play every turn until a side is defeated. Undo takes it all back.")
	case "export":
		made = f.exportForm()
	default:
		return form{}, errNoForm
	}
	return made, nil
}

func (f forms) rollForm() form {
	typedDice := field{Name: "dice", Label: "dice", Control: typing, Example: "2d6+3"}
	usual := field{Name: "usual", Label: "or one of these", Control: oneTarget, place: last, Options: nameOptions("d4", "d6", "d8", "d10", "d12", "d20", "d100")}
	made := form{Title: "Roll dice", Submit: "Roll", Fields: []field{typedDice, usual}, spell: func(entered url.Values) (string, error) {
		notation := cmp.Or(usual.text(entered), typedDice.text(entered))
		_, err := dice.Parse(notation)
		return "roll " + notation, err
	}}
	if f.isGM {
		made.Doc = "The players do not see it."
	}
	return made
}

// exportForm starts with those who are selected. With nobody ticked it is for the whole table.
func (f forms) exportForm() form {
	file := field{Name: "file", Label: "file", Control: typing, Required: true, Value: "characters.xlsx", Doc: "Ending in .xlsx or .csv.", isText: true}
	only := f.whoField("only these, and without your notes", "")
	only.Required = false
	return form{
		Title: "Export the characters", Submit: "Download", Fields: []field{file, only},
		Doc: "With nobody ticked it has everyone, even the hidden, and your notes. A copy stays in the table’s folder.",
		spell: func(entered url.Values) (string, error) {
			if only.text(entered) == "" {
				return "export " + file.text(entered), nil
			}
			return "export " + only.text(entered) + " to " + file.text(entered), nil
		},
	}
}

// oddsForm suggests each character's pools, and the quickest harm as an example.
func (f forms) oddsForm() form {
	of, after := typed("of", "", ""), typed("after", "any commands, with ; between them", "after")
	for _, card := range f.view.Cards {
		for _, stat := range card.Stats {
			value := roster.Identifier(card.Name) + "." + stat.Name
			of.Options = append(of.Options, option{Value: value, Label: value})
			if of.Value == "" && slices.Contains(f.who, card.Name) {
				of.Value = value
			}
		}
	}
	after.Value, _ = f.quickForm().spell(url.Values{"amount": {"-2d6"}}) // with nobody selected there is no example
	of.Doc = "A stat, or a test such as: stat <= 0"
	made := sentence("The odds of an outcome", "odds of", of, after)
	made.Doc, made.Submit = "Nothing at the table changes, and play goes on while it is worked out.", "Work it out"
	return made
}

func isSettable(stat *model.Stat) bool { return stat.Value == nil && !stat.Hidden }

func (f forms) partyMembers() (names []string) {
	for _, card := range f.view.Cards {
		if card.InParty {
			names = append(names, card.Name)
		}
	}
	return names
}

func partyLine(members []string) string {
	if len(members) == 0 {
		return "ungroup " + runtime.Party
	}
	return "group " + runtime.Party + " " + spellWho(members...)
}

// carryForm gives or takes an item, or a thing if the rules have no such item.
func (f forms) carryForm() form {
	count := countField()
	lead := map[string]string{"give": "to", "take": "from"}[f.kind]
	what := field{Name: "thing", Label: "what", Control: typing, Required: true, Value: f.name, isText: true}
	made := sentence(words.Capital(f.kind)+" a thing", f.kind, count, what, f.whoField(lead, lead))
	made.Doc = "It has no rules, and is only counted."
	item, ok := named(f.rules.Items, f.name, func(i *model.Item) *model.About { return i.About })
	if ok {
		made = sentence(words.Capital(f.kind)+" "+item.Label, f.kind, count, f.whoField(lead, words.Spaced(item.Name)+" "+lead))
		made.Doc = item.Doc
	}
	made.Submit = words.Capital(f.kind)
	return made
}

// gameForm is there to ask first.
func (f forms) gameForm() (form, error) {
	at := slices.IndexFunc(gameTitles(), func(game option) bool { return game.Value == f.name })
	if at < 0 {
		return form{}, errNoForm
	}
	made := sentence("Change the game to "+gameTitles()[at].Label+"?", "rules "+f.name)
	made.Doc = "Everyone stays at the table, but any house rules are put aside, and what the new game has no place for is kept out of sight. Undo changes it back."
	made.Submit = "Change the game"
	return made, nil
}

func saveForm() form {
	return form{
		Fields: []field{typed("name", "", "")},
		spell: func(entered url.Values) (string, error) {
			return "save " + quoted(campaignFile(entered.Get("name"))), nil
		},
	}
}

// fightForm starts with everyone. If some have no initiative, it offers the game's own way to give them one.
func (f forms) fightForm() form {
	fighters := f.whoField("fighters", "with")
	fighters.choose(namesIn(f.view)...)
	made := sentence("Start a fight", "start fight", fighters)
	made.Submit = "Start"
	action := initiativeAction(f.rules)
	if action == nil || !slices.ContainsFunc(f.view.Cards, func(c runtime.Card) bool { return c.Initiative == "" }) {
		return made
	}
	first := field{Name: "first", Label: action.Label + " first", Doc: action.Doc, Control: checkbox, Ticked: true}
	start := made.spell
	made.Fields = append(made.Fields, first)
	made.spell = func(entered url.Values) (string, error) {
		line, err := start(entered)
		if first.text(entered) != "" {
			line = wordsOf(action.Phrases[0]) + "; " + line
		}
		return line, err
	}
	return made
}

// initiativeAction finds an action that sets initiatives and needs nothing typed, or gives nil.
func initiativeAction(rules *model.Ruleset) *model.Action {
	for _, action := range rules.Actions {
		if len(action.Phrases) > 0 && len(action.Params) == 0 && slices.ContainsFunc(action.Rules, setsInitiative) {
			return action
		}
	}
	return nil
}

func setsInitiative(rule *model.Rule) bool {
	for n := range rule.Do.All() {
		if n.Op == formula.OpSetInitiative {
			return true
		}
	}
	return false
}

// initiativeForm has a field for each of those who are selected, or for everyone.
func (f forms) initiativeForm() form {
	var fields []field
	for _, card := range f.view.Cards {
		if f.who == nil || slices.Contains(f.who, card.Name) {
			fields = append(fields, field{Name: "of-" + card.Name, Label: card.Name, Control: typing, Short: true, Example: card.Initiative, lead: spellWho(card.Name)})
		}
	}
	spell := func(entered url.Values) (string, error) {
		var scores []string
		for _, score := range fields {
			if score.text(entered) != "" {
				scores = append(scores, score.lead+" "+score.text(entered))
			}
		}
		if scores == nil {
			return "", errors.New("give someone a number, or dice to roll")
		}
		return "initiative " + strings.Join(scores, ", "), nil
	}
	return form{Title: "Initiative", Doc: "Numbers or dice; the highest goes first. Those left empty stay as they are.", Submit: "Set", Fields: fields, spell: spell}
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

// moveLine puts the one who is selected before or after the one who is named. Before a fight the order is only
// initiatives, so it changes as few of those as will do, by as little.
func (f forms) moveLine() (string, error) {
	order := slices.DeleteFunc(slices.Clone(inOrder(f.view)), func(c runtime.Card) bool { return slices.Contains(f.who, c.Name) })
	at := slices.IndexFunc(order, func(c runtime.Card) bool { return c.Name == f.name })
	switch {
	case len(f.who) != 1 || at < 0:
		return "", errNoForm
	case f.view.Round > 0:
		return "move " + spellWho(f.who...) + " " + f.kind + " " + spellWho(f.name), nil
	case f.kind == "after":
		at++
	}
	order = slices.Insert(order, at, runtime.Card{Name: f.who[0]})
	var scores []string
	below := math.Inf(-1)
	for i, card := range slices.Backward(order) {
		score := initiativeOf(card)
		isStillTied := score == below && i+1 < len(order) && card.ID != 0 && card.ID < order[i+1].ID && card.Initiative == order[i+1].Initiative
		switch {
		case score > below, isStillTied && (i > at || card.Initiative != ""), card.Initiative == "" && i > at:
			below = score
			continue
		case math.IsInf(below, -1):
			score = 1
		case card.Initiative == "" && (i == 0 || order[i-1].Initiative == ""):
			score = below + 1
		default:
			score = math.Round(10*below+1) / 10
		}
		scores, below = append(scores, spellWho(card.Name)+" "+strconv.FormatFloat(score, 'f', -1, 64)), score
	}
	slices.Reverse(scores)
	return "initiative " + strings.Join(scores, ", "), nil
}

// sidesForm starts with the party against the rest.
func (f forms) sidesForm(title, doc string) form {
	ours, theirs := f.whoField("one side", ""), f.whoField("against", "against")
	theirs.Name = "foes"
	members := f.partyMembers()
	if members == nil {
		members = f.who
	}
	ours.choose(members...)
	theirs.choose(slices.DeleteFunc(namesIn(f.view), func(name string) bool { return slices.Contains(members, name) })...)
	made := sentence(title, f.kind, ours, theirs)
	made.Doc, made.Submit = doc, words.Capital(f.kind)
	return made
}
