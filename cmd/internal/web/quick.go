package web

import (
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// A quickAction needs only a character and a number. It may also take one word of some, such as a kind of damage.
type quickAction struct {
	*model.Action
	phrase              *command.Phrase
	who, amount, flavor command.Slot
}

// quickActions finds the two that a GM needs most: those that have "-" and "+" among their aliases or, in a game
// with no such aliases, the first two. Either may be nil.
func quickActions(rules *model.Ruleset) (harm, heal *quickAction) {
	var all []*quickAction
	for _, action := range rules.Actions {
		quick := quickActionOf(action)
		if quick != nil {
			all = append(all, quick)
		}
	}
	signed := func(sign string) *quickAction {
		at := slices.IndexFunc(all, func(q *quickAction) bool { return slices.Contains(q.Aliases, sign) })
		if at < 0 {
			return nil
		}
		return all[at]
	}
	harm, heal = signed("-"), signed("+")
	if harm != nil || heal != nil {
		return harm, heal
	}
	all = append(all, nil, nil)
	return all[0], all[1]
}

func quickActionOf(action *model.Action) *quickAction {
	for _, phrase := range action.Phrases {
		quick, needed := &quickAction{Action: action, phrase: phrase}, 0
		for _, slot := range slotsOf(phrase) {
			if !slot.Optional {
				needed++
			}
			switch {
			case slot.Optional && slot.Type.Is(formula.Name) && !slot.Type.Set.Open && quick.flavor.Name == "":
				quick.flavor = slot
			case slot.Optional:
			case slot.Type.Kind == formula.Character:
				quick.who = slot
			case slot.Type.Numeric():
				quick.amount = slot
			}
		}
		if needed == 2 && quick.who.Name != "" && quick.amount.Name != "" {
			return quick
		}
	}
	return nil
}

// quickForm takes an amount and a way, harm or heal. A sign before the amount decides the way.
func (f forms) quickForm() (form, error) {
	harm, heal := quickActions(f.rules)
	amount := field{Name: "amount", Label: "an amount", Required: true}
	spell := func(entered url.Values) (string, error) {
		text, quick := amount.text(entered), harm
		if strings.HasPrefix(text, "+") || entered.Get("way") == "heal" && !strings.HasPrefix(text, "-") {
			quick = heal
		}
		if quick == nil || f.who == nil {
			return "", errNoForm
		}
		values := url.Values{quick.amount.Name: {strings.TrimLeft(text, "+- ")}, quick.who.Name: {spellWho(f.who...)}}
		fields := []field{{Name: quick.amount.Name}, {Name: quick.who.Name}}
		if quick == harm && quick.flavor.Name != "" {
			values.Set(quick.flavor.Name, entered.Get("flavor"))
			fields = append(fields, field{Name: quick.flavor.Name})
		}
		return phraseSpeller([]*command.Phrase{quick.phrase}, fields)(values)
	}
	return form{Fields: []field{amount}, spell: spell}, nil
}
