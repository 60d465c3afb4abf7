package web

import (
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

// party is the group whose numbers the players see.
const party = "party"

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
		made = sentence("Make a group", "group", typed("name", party, ""), f.whoField("members", ""))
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

// isOneWord matches a name that add cannot take for a count, a stat or a template.
var isOneWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\p{Lu}\pL*$`) })

// addForm is for a template, or with no name for a character with the game's own defaults.
func (f forms) addForm() form {
	name := typed("name", "", "")
	count := field{Name: countField, Label: "how many", Control: typing, Example: "1"}
	unseen := field{Name: unseenField, Label: "hidden from the players", Control: checkbox}
	joins := field{Name: party, Label: "in the party", Control: checkbox}
	made := form{Title: "A new character", Submit: "Add", Doc: "What you leave empty takes the game's default, and can be set later."}
	var stats []field
	as := ""
	template, ok := named(f.rules.Templates, f.name, func(t *model.Template) *model.About { return t.About })
	if ok {
		name.Value, as = titled(words.Spaced(template.Name)), " as "+words.Spaced(template.Name)
		made.Title, made.Doc, made.Fields = name.Value, template.Doc, []field{count, name, unseen}
	} else {
		stats = f.statFields()
		made.Fields = slices.Concat([]field{name}, stats, []field{joins, unseen})
	}
	made.spell = func(entered url.Values) (string, error) {
		who := name.text(entered)
		_, isStat := f.rules.Schema.Stats.Find(who)
		if isStat || !isOneWord().MatchString(who) {
			who = quoted(who)
		}
		line := "add" + spellFields([]field{count}, entered) + " " + who + as + spellFields(stats, entered)
		if joins.text(entered) != "" {
			line += "; " + f.partyLine(append(f.partyMembers(), strings.Trim(who, `"`)))
		}
		return line, nil
	}
	return made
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
			fields = append(fields, field{Name: "stat-" + stat.Name, Label: stat.Label, Control: typing, Short: true, lead: words.Spoken(stat.Name)})
		}
	}
	return fields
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
		return "ungroup " + party
	}
	return "group " + party + " " + spellWho(members...)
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
