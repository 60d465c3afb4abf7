package web

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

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
