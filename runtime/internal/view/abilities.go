package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// An Ability is something that a character can do from its sheet.
type Ability struct {
	// Kind is "action", "feature" or "item", and Name says which.
	Kind, Name    string
	Label, Detail string
	// Given has the params that are settled already, as they are typed.
	Given map[string]string
	// Uses words how many are left, if they are counted. Spent is set if that is none.
	Uses  string
	Spent bool
}

// abilitiesOf takes rows, features and items from the sheet alone, so a player's has nothing that the player may not
// see. Each entry of a list is one if an action can be done to someone with it, as with a weapon.
func abilitiesOf(r *engine.Reader, sheet Card) (abilities []Ability) {
	rules := r.Program().Rules
	var buttons []Ability // those that are always there and are done to nobody else, which come last
	for _, action := range rules.Actions {
		shown, _ := r.Formula(action.Button, sheet.ID)
		if !shown.True() || len(action.Phrases) == 0 {
			continue
		}
		ability := Ability{Kind: "action", Name: action.Name, Label: words.Capital(action.Label)}
		if isDoneToAnother(action) || !action.Button.Value.Op.Fixed() {
			abilities = append(abilities, ability)
		} else {
			buttons = append(buttons, ability)
		}
	}
	for at, stat := range sheet.Stats {
		i, _ := rules.Schema.Stats.Find(stat.Name)
		action, param := actionWith(rules, rules.Stats[i].Type)
		if action == nil || stat.Idle {
			continue
		}
		sheet.Stats[at].HasButtons = stat.Rows != nil
		for n, row := range stat.Rows {
			row = words.Spaced(row)
			abilities = append(abilities, Ability{Kind: "action", Name: action.Name, Label: words.Capital(row), Detail: stat.details[n], Given: map[string]string{param: row}})
		}
	}
	for _, feature := range sheet.Features {
		ability := Ability{Kind: "feature", Name: feature.Name, Label: words.Capital(feature.Label), Detail: strings.Join(feature.Details, ", ")}
		if feature.Uses != nil {
			ability.Uses, ability.Spent = fmt.Sprint(*feature.UsesLeft, "/", *feature.Uses), *feature.UsesLeft == 0
		}
		if feature.Usable {
			abilities = append(abilities, ability)
		}
	}
	for _, item := range sheet.Items {
		i, found := rules.Schema.Items.Find(item.Name)
		if found && len(rules.Items[i].Rules) > 0 {
			abilities = append(abilities, Ability{Kind: "item", Name: item.Name, Label: words.Capital(item.Label), Uses: fmt.Sprint("×", item.Count)})
		}
	}
	return append(abilities, buttons...)
}

// actionWith finds the first action that one character does to another with a row of some table, and the row's param.
func actionWith(rules *model.Ruleset, t formula.Type) (_ *model.Action, param string) {
	if t.Kind != formula.Name || len(t.Set.Columns) == 0 {
		return nil, ""
	}
	for _, action := range rules.Actions {
		if !isDoneToAnother(action) {
			continue
		}
		phrase := action.Phrases[0]
		row := slices.IndexFunc(phrase.Slots, func(s command.Slot) bool {
			return s.Type.Is(formula.Name) && s.Type.Set == t.Set && phrase.Gives(s.Name)
		})
		if row >= 0 {
			return action, phrase.Slots[row].Name
		}
	}
	return nil, ""
}

// isDoneToAnother reports whether an action's first phrase starts with who does it, and has a target.
func isDoneToAnother(action *model.Action) bool {
	if len(action.Phrases) == 0 {
		return false
	}
	text := action.Phrases[0].Text
	people := slices.DeleteFunc(slices.Clone(action.Params), func(p *model.Param) bool {
		return p.Type.Kind != formula.Character || !strings.Contains(text, "{"+p.Name+"}")
	})
	return len(people) > 1 && slices.ContainsFunc(people, func(p *model.Param) bool { return strings.HasPrefix(text, "{"+p.Name+"}") })
}
