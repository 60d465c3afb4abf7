package web

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A panel is what the GM can do to the characters that are selected. With none, it is about whoever is acting.
type panel struct {
	Who      []string
	Title    string
	Selected bool
	Quick    quickBox
	// Moves are about turns and the party, and Sights about what the players see.
	Moves  []pick
	Sights []option
	// Sheet is set if the panel is about one character.
	Sheet *sheet
}

// A quickBox is the one field for harming and healing.
type quickBox struct {
	Action, Harm, Heal string
	Flavor             *field
}

func (f forms) panel() panel {
	selected := f.who != nil
	if !selected && f.actor() != "" {
		f.who = []string{f.actor()}
	}
	p := panel{Who: f.who, Title: words.And(f.who), Selected: selected, Quick: f.quickBox()}
	if f.who == nil {
		return p
	}
	cards := slices.DeleteFunc(slices.Clone(f.view.Cards), func(c runtime.Card) bool { return !slices.Contains(f.who, c.Name) })
	p.Moves, p.Sights = f.moves(cards), sights(cards, spellWho(f.who...))
	if len(f.who) == 1 {
		card, _ := f.sheet(f.who[0]) // it is in the view
		p.Sheet = &sheet{Card: card, Buttons: f.abilities(card), rules: f.rules}
	}
	return p
}

func (f forms) quickBox() quickBox {
	box := quickBox{Action: postAddress("quick", "", f.who)}
	harm, heal := quickActions(f.rules)
	if harm != nil {
		box.Harm = words.Capital(harm.Label)
	}
	if harm != nil && harm.flavor.Name != "" {
		box.Flavor = new(f.fieldFor(harm.flavor))
	}
	if heal != nil {
		box.Heal = words.Capital(heal.Label)
	}
	return box
}

func (f forms) moves(cards []runtime.Card) (moves []pick) {
	who, first := spellWho(f.who...), cards[0]
	fighters := slices.DeleteFunc(slices.Clone(inOrder(f.view)), func(c runtime.Card) bool { return !c.Fighting && f.view.Round > 0 })
	at := slices.IndexFunc(fighters, func(c runtime.Card) bool { return c.Name == first.Name })
	if len(cards) == 1 && at > 0 {
		moves = append(moves, pick{Label: "Earlier", Post: postAddress("before", fighters[at-1].Name, f.who)})
	}
	if len(cards) == 1 && at >= 0 && at < len(fighters)-1 {
		moves = append(moves, pick{Label: "Later", Post: postAddress("after", fighters[at+1].Name, f.who)})
		if first.Acting {
			moves = append(moves, pick{Label: "Delay", Line: who + " delays until after " + spellWho(fighters[at+1].Name)})
		}
	}
	moves = append(moves, f.pick("Initiative…", "", "initiative", ""))
	if first.Fighting {
		moves = append(moves, pick{Label: "Leave the fight", Line: who + " leaves"})
	} else if f.view.Round > 0 {
		moves = append(moves, pick{Label: "Join the fight", Line: who + " joins"})
	}
	others := slices.DeleteFunc(f.partyMembers(), func(name string) bool { return slices.Contains(f.who, name) })
	if first.InParty {
		moves = append(moves, pick{Label: "Leave the party", Line: partyLine(others)})
	} else {
		moves = append(moves, pick{Label: "Join the party", Line: partyLine(append(others, f.who...))})
	}
	moves = append(moves, f.pick("Note…", "", "note", ""))
	if len(cards) == 1 {
		moves = append(moves, f.pick("Rename…", "", "rename", ""))
	}
	return append(moves, pick{Label: "Remove", Line: "remove " + who})
}

// sights has a line for each amount that the players can be shown. The usual amount is a plain reveal.
func sights(cards []runtime.Card, who string) (options []option) {
	usual := func(c runtime.Card) string {
		if c.InParty {
			return "numbers"
		}
		return "health"
	}
	all := func(is func(runtime.Card) bool) bool {
		return !slices.ContainsFunc(cards, func(c runtime.Card) bool { return !is(c) })
	}
	// The long forms still work where a game has taken hide or reveal for an action of its own.
	options = []option{{Value: "hide " + who + " from the players", Label: "Nothing", Chosen: all(func(c runtime.Card) bool { return c.Sight == "hidden" })}}
	for _, sight := range []string{"name", "health", "numbers"} {
		line := "reveal " + sight + " of " + who
		if all(func(c runtime.Card) bool { return usual(c) == sight }) {
			line = "reveal " + who
		}
		line += " to the players"
		chosen := all(func(c runtime.Card) bool { return c.Sight == sight || c.Sight == "" && usual(c) == sight })
		options = append(options, option{Value: line, Label: words.Capital(sight), Chosen: chosen})
	}
	return options
}

// A quickAction needs only a character and a number. It may also take one word of some, such as a kind of damage.
type quickAction struct {
	*model.Action
	phrase              *command.Phrase
	who, amount, flavor command.Slot
}

// quickActions finds the two that a GM needs most: those that the game says harm and heal or, if it does not say, the
// first two. Either may be nil.
func quickActions(rules *model.Ruleset) (harm, heal *quickAction) {
	var all []*quickAction
	for _, action := range rules.Actions {
		quick := quickActionOf(action)
		switch {
		case quick == nil:
		case action == rules.Harms:
			harm = quick
		case action == rules.Heals:
			heal = quick
		default:
			all = append(all, quick)
		}
	}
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

// quickForm takes an amount and a way, harm or heal. A sign before the amount is a way too, and a plus wins, since
// Enter presses the button for harm.
func (f forms) quickForm() form {
	harm, heal := quickActions(f.rules)
	amount := field{Name: "amount", Label: "an amount", Required: true}
	spell := func(entered url.Values) (string, error) {
		text, way := amount.text(entered), entered.Get("way")
		var quick *quickAction
		switch isMinus := strings.HasPrefix(text, "-"); {
		case strings.HasPrefix(text, "+"), way == "heal" && !isMinus:
			quick = heal
		case way == "harm", way == "" && isMinus:
			quick = harm
		default:
			return "", errors.New("that could harm or heal; type the amount without a sign, and press one of the buttons")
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
	return form{Fields: []field{amount}, spell: spell}
}
