package web

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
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
		span := fieldFor(command.Slot{Field: formula.Field{Name: "time", Type: formula.Of(formula.Duration)}}, f.view)
		made = sentence("Let time pass", "wait", span)
	case "roll":
		made = sentence("Roll dice", "roll", typed("dice", "2d6+3", ""))
		made.Doc, made.Submit = "The players do not see it.", "Roll"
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
		file := typed("file", "", "")
		file.Value, file.isText = "characters.xlsx", true
		made = sentence("Export the characters", "export", file)
		made.Doc = "A .csv or .xlsx file, in the table's folder."
	default:
		return form{}, errNoForm
	}
	return made, nil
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
	quick, _ := f.quickForm()
	after.Value, _ = quick.spell(url.Values{"amount": {"2d6"}}) // with nobody selected there is no example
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

func (forms) partyLine(members []string) string {
	if len(members) == 0 {
		return "ungroup " + runtime.Party
	}
	return "group " + runtime.Party + " " + spellWho(members...)
}

// carryForm gives or takes an item, or a thing if the rules have no such item.
func (f forms) carryForm() form {
	count := field{Name: "count", Label: "how many", Control: typing, Example: "1"}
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

// gameForm takes house rules, which name their own game, or else a built-in one.
func gameForm() form {
	return form{spell: func(entered url.Values) (string, error) {
		var files []string
		for _, file := range entered["file"] {
			files = append(files, quoted(file))
		}
		switch {
		case files != nil:
			return "rules " + strings.Join(files, " and "), nil
		case rulesets.Has(entered.Get("game")):
			return "rules " + entered.Get("game"), nil
		}
		return "", errors.New("choose a game, or some rule files")
	}}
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
