package web

import (
	"cmp"
	"errors"
	"fmt"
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
	Selected bool
	// Harm and Heal share the one field for an amount, and Flavor is what else Harm may take.
	Harm, Heal *quickAction
	Flavor     *field
	// Moves are about turns and the party, and Sights about what the players see.
	Moves  []pick
	Sights []option
	// Sheet is set if the panel is about one character.
	Sheet *sheet
}

func (f forms) panel() panel {
	p := panel{Selected: f.who != nil}
	p.Harm, p.Heal = quickActions(f.rules)
	if p.Harm != nil && p.Harm.flavor.Name != "" {
		p.Flavor = new(f.fieldFor(p.Harm.flavor))
	}
	if !p.Selected && f.actor() != "" {
		f.who = []string{f.actor()}
	}
	if cards := where(f.view.Cards, f.isSelected); len(cards) > 0 {
		p.Who, p.Moves, p.Sights = f.who, f.moves(cards[0]), sights(cards)
	}
	if len(p.Who) == 1 {
		card := f.sheet(f.who[0])
		p.Sheet = &sheet{Card: card, Buttons: f.abilities(card), rules: f.rules}
	}
	return p
}

// moves goes by the first of those who are selected.
func (f forms) moves(card runtime.Card) (moves []pick) {
	who, party := spellWho(f.who...), "group "+runtime.Party+" "
	order := namesIn(where(inOrder(f.view), func(c runtime.Card) bool { return c.Fighting || f.view.Round == 0 }))
	at := slices.Index(order, card.Name)
	if len(f.who) == 1 && at > 0 {
		moves = append(moves, pick{Label: "Earlier", Post: postAddress("before", order[at-1], f.who)})
	}
	if len(f.who) == 1 && at >= 0 && at < len(order)-1 {
		moves = append(moves, pick{Label: "Later", Post: postAddress("after", order[at+1], f.who)})
		if card.Acting {
			moves = append(moves, pick{Label: "Delay", Line: who + " delays until after " + quoted(order[at+1])})
		}
	}
	if card.Fighting {
		moves = append(moves, pick{Label: "Leave the fight", Line: who + " leaves"})
	} else if f.view.Round > 0 {
		moves = append(moves, pick{Label: "Join the fight", Line: who + " joins"})
	}
	others := namesIn(where(f.view.Cards, func(c runtime.Card) bool { return c.InParty && !f.isSelected(c) }))
	switch {
	case !card.InParty:
		return append(moves, pick{Label: "Join the party", Line: party + spellWho(append(others, f.who...)...)})
	case others == nil:
		return append(moves, pick{Label: "Leave the party", Line: "ungroup " + runtime.Party})
	}
	return append(moves, pick{Label: "Leave the party", Line: party + spellWho(others...)})
}

// sights has a line for each amount that the players can be shown. The usual amount is a plain reveal.
func sights(cards []runtime.Card) []option {
	usual := func(c runtime.Card) string { return map[bool]string{true: "numbers", false: "health"}[c.InParty] }
	now := func(c runtime.Card) string { return cmp.Or(c.Sight, usual(c)) }
	allHave := func(sightOf func(runtime.Card) string, sight string) bool {
		return !slices.ContainsFunc(cards, func(c runtime.Card) bool { return sightOf(c) != sight })
	}
	// The long forms still work where a game has taken hide or reveal for an action of its own.
	who := spellWho(namesIn(cards)...)
	options := []option{{Value: "hide " + who + " from the players", Label: "Nothing", Chosen: allHave(now, "hidden")}}
	for _, sight := range []string{"name", "health", "numbers"} {
		line := "reveal " + sight + " of " + who
		if allHave(usual, sight) {
			line = "reveal " + who
		}
		options = append(options, option{Value: line + " to the players", Label: words.Capital(sight), Chosen: allHave(now, sight)})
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
	harm, heal = quickActionOf(rules.Harms), quickActionOf(rules.Heals)
	if harm != nil || heal != nil {
		return harm, heal
	}
	all := append(where(rules.Actions, func(a *model.Action) bool { return quickActionOf(a) != nil }), nil, nil)
	return quickActionOf(all[0]), quickActionOf(all[1])
}

func quickActionOf(action *model.Action) *quickAction {
	if action == nil {
		return nil
	}
	for _, phrase := range action.Phrases {
		slots := slotsOf(phrase)
		needed := where(slots, func(s command.Slot) bool { return !s.Optional })
		who := first(needed, func(s command.Slot) bool { return s.Type.Kind == formula.Character })
		amount := first(needed, func(s command.Slot) bool { return s.Type.Numeric() })
		flavor := first(slots, func(s command.Slot) bool { return s.Optional && s.Type.Is(formula.Name) && !s.Type.Set.Open })
		if len(needed) == 2 && who.Name != "" && amount.Name != "" {
			return &quickAction{action, phrase, who, amount, flavor}
		}
	}
	return nil
}

// quickLine takes an amount and a way, harm or heal. A sign before the amount is a way too, and a plus wins, since
// Enter presses the button for harm.
func (f forms) quickLine(entered url.Values) (string, error) {
	quick, heal := quickActions(f.rules)
	amount, way, flavor := words.Line(strings.TrimSpace(entered.Get("amount"))), entered.Get("way"), words.Line(entered.Get("flavor"))
	switch isMinus := strings.HasPrefix(amount, "-"); {
	case strings.HasPrefix(amount, "+"), way == "heal" && !isMinus:
		quick, flavor = heal, ""
	case way != "harm" && (way != "" || !isMinus):
		return "", errors.New("that could harm or heal; type the amount without a sign, and press one of the buttons")
	}
	if quick == nil || f.who == nil {
		return "", errNoForm
	}
	return inPhrases(quick.phrase)(map[string]string{
		quick.who.Name: spellWho(f.who...), quick.amount.Name: strings.TrimLeft(amount, "+- "), quick.flavor.Name: flavor,
	})
}

// A sheet is one character in full, with a button for each thing that it can do.
type sheet struct {
	runtime.Card
	Buttons []pick
	// rules is set only for the GM, who can change the sheet.
	rules *model.Ruleset
}

// IsGMs reports whether the sheet can be changed.
func (s *sheet) IsGMs() bool { return s.rules != nil }

// Who is the sheet's character, as a selection.
func (s *sheet) Who() []string { return []string{s.Name} }

// Rule is the address of a condition's, a feature's or an item's rule, if it has one and the viewer is the GM.
func (s *sheet) Rule(kind, name string) string {
	if !s.IsGMs() || !slices.ContainsFunc(s.rules.Index, func(about *model.About) bool { return about.Kind == kind && about.Name == name }) {
		return ""
	}
	return kind + "." + name
}

// Setter is the address of the form that changes a stat, or "" if there is none.
func (s *sheet) Setter(stat runtime.Stat) string {
	if !s.IsGMs() || !isSettable(declared(s.rules.Stats, s.rules.Schema.Stats, stat.Name)) {
		return ""
	}
	return dialogAddress("set", stat.Name, s.Who())
}

// Clear is the line that takes one copy of a condition off.
func (s *sheet) Clear(status runtime.Status) string {
	what := words.Spaced(status.Name)
	if s.Rule("condition", status.Name) == "" { // it is a marker
		what = quoted(status.Name)
	}
	if status.Copy > 0 {
		what = fmt.Sprintf("copy %d of %s", status.Copy, what)
	}
	return "clear " + what + " from " + quoted(s.Name)
}

// Erase is the line that takes a note off, by its position on the sheet.
func (s *sheet) Erase(at int) string {
	return fmt.Sprintf("clear note %d from %s", at+1, quoted(s.Name))
}

// IsForWearing reports whether an item does anything when it is equipped.
func (s *sheet) IsForWearing(name string) bool {
	item := first(s.rules.Items, func(i *model.Item) bool { return i.Name == name })
	isItsStep := func(step *model.During) bool { return step.Parent == item.About }
	isJoined := func(action *model.Action) bool { return slices.ContainsFunc(action.During, isItsStep) }
	return item != nil && (len(item.Modifiers)+len(item.On) > 0 || slices.ContainsFunc(s.rules.Actions, isJoined))
}

// statGroups is stats by how they are drawn.
type statGroups struct{ Pools, Short, Long []runtime.Stat }

// groupStats leaves out the lists whose entries are buttons.
func groupStats(stats []runtime.Stat) (groups statGroups) {
	const longestShort = 12
	for _, stat := range stats {
		switch {
		case stat.HasButtons:
		case stat.Pool:
			groups.Pools = append(groups.Pools, stat)
		case len(stat.Reads) > longestShort || stat.Entries != nil:
			groups.Long = append(groups.Long, stat)
		default:
			groups.Short = append(groups.Short, stat)
		}
	}
	return groups
}

// Figures is what stands beside the pools on a card.
func (groups statGroups) Figures() []runtime.Stat {
	return where(slices.Concat(groups.Short, groups.Long), func(stat runtime.Stat) bool { return !stat.Tracked })
}

// fullness is how much of a bar to fill, of 100. It looks full only at the maximum, and empty only at 0 or below.
func fullness(pool runtime.Stat) int {
	now, _ := pool.Value.Number()
	switch {
	case now <= 0:
		return 0
	case now >= float64(pool.Max):
		return 100
	}
	return min(97, max(3, int(100*now/float64(pool.Max))))
}

// shownValue words a value for a sheet.
func shownValue(stat runtime.Stat) string {
	on, isFlag := stat.Value.Flag()
	switch {
	case !isFlag || stat.Reads != stat.Value.String():
		return stat.Reads
	case on:
		return "yes"
	}
	return "no"
}
