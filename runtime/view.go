package runtime

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A View is the table as one viewer may see it, for a screen to draw. What the viewer may not see is left empty. Its
// texts are worded for people, and may change between releases.
type View struct {
	// Round is 0 if there is no fight. Clock is the game time that has passed, if any has.
	Round int64
	Clock string
	// Cards has the fighters in turn order, and then the rest.
	Cards  []Card
	Shared []Stat
	// Groups has the members of each group, by its name.
	Groups map[string][]string
	// Choices has the oldest open question of each character, for up to 20 of them.
	Choices          []Choice
	CanUndo, CanRedo bool
}

// A Card is a character in a View, with its pools and tracked stats. From Sheet it has all its stats, and its Items
// and Notes.
type Card struct {
	Name, Initiative                    string
	Fighting, Acting, InParty, Defeated bool
	// Sight is what the players see of it: "hidden", "name", "health" or "numbers". The GM's view has "" for the usual.
	Sight string
	// Health is "defeated", or else by the main pool "unhurt", "hurt", "badly hurt" or "near defeat". In a game with
	// no pool it is "fresh" or "worn", by the tracked stats, or failing those "standing".
	Health   string
	Stats    []Stat
	Statuses []Status
	Items    []Item
	Notes    []string
}

// A Stat is a value on a Card, or one of the table's own.
type Stat struct {
	Name, Label string
	Value       Value
	// Max is the other half of a Pool.
	Pool bool
	Max  int64
	// Entries has each entry of a list whose entries can be long, and Rows the names of those that are rows.
	Entries, Rows []string
	// Why says how modifiers led to the value, if any did, or why it cannot be worked out.
	Why string
}

// A Status is a Condition on a Card. Text is its label and level, and Details its params.
type Status struct {
	Condition
	Text    string
	Details []string
}

// An Item is some of an item, or of a thing that the GM made up.
type Item struct {
	Name, Label string
	Count       int64
	Equipped    bool
}

// A Choice is an open question. Waiting counts the same character's later ones.
type Choice struct {
	Who, Text string
	Offers    []Offer
	Waiting   int
}

// An Offer is an answer as it is typed after choose. If it is Open, its Phrase has slots that must be filled first.
type Offer struct {
	Text   string
	Phrase *command.Phrase
	Open   bool
}

// View is the table as the GM sees it.
func (t *Table) View() View {
	v := viewOf(view.BoardOf(t.session.Position().Read()))
	v.CanUndo, v.CanRedo = t.session.CanUndo(), t.session.CanRedo()
	return v
}

// Sheet is all of the character with that whole name, as the GM sees it.
func (t *Table) Sheet(name string) (sheet Card, found bool) {
	at := t.session.Position()
	person, found := at.State.Roster.Find(name)
	if !found {
		return Card{}, false
	}
	return cardOf(view.SheetOf(at.Read(), person.ID)), true
}

func viewOf(board view.Board) View {
	v := View{Round: board.Round, Clock: board.Clock.Text, Shared: listedStats(board.Shared), Groups: map[string][]string{}}
	for _, card := range board.Cards {
		v.Cards = append(v.Cards, cardOf(card))
	}
	for _, group := range board.Groups {
		v.Groups[group.Name] = namesOf(group.Members)
	}
	for _, q := range board.Questions {
		choice := Choice{Who: q.Who.Name, Text: words.Line(render.Question(q.Question)), Waiting: q.Waiting}
		for _, offer := range q.Offers {
			choice.Offers = append(choice.Offers, Offer{offer.Text, offer.Answer.Phrases[0], offer.Open})
		}
		v.Choices = append(v.Choices, choice)
	}
	return v
}

func cardOf(c view.Card) Card {
	card := Card{
		Name: c.Who.Name, Initiative: c.Initiative, Fighting: c.Fighting, Acting: c.Acting, InParty: c.InParty, Defeated: c.Defeated,
		Sight: string(c.Sight), Health: render.Health(c.Health), Stats: listedStats(c.Stats), Notes: slices.Clone(c.Notes),
	}
	for _, h := range c.Conditions {
		status := Status{Condition: conditionOf(h.Held), Text: render.Condition(h.Held)}
		for _, detail := range h.Details {
			if detail.Listed {
				status.Details = append(status.Details, detail.Label+" "+detail.Value.Text)
			}
		}
		card.Statuses = append(card.Statuses, status)
	}
	for _, item := range c.Items {
		card.Items = append(card.Items, Item{item.Name, item.Label, item.Count, item.Worn})
	}
	return card
}

func listedStats(stats []view.Stat) (listed []Stat) {
	for _, s := range stats {
		if s.Problem != "" {
			s.Value.Text = "?"
		}
		if s.Listed {
			listed = append(listed, Stat{s.Name, s.Label, valueOf(s.Value), s.Shape == event.Pool, s.Max, s.Entries, s.Rows, render.Influences(s)})
		}
	}
	return listed
}
