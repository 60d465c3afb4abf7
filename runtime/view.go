package runtime

import (
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// Party is the group of the players' characters.
const Party = view.Party

// The table as a screen draws it, and as show gives it to a program.
type (
	// A View is the table as one viewer may see it. What the viewer may not see is left empty.
	View = view.View
	// A Card is a character in a View, with its pools and tracked stats. From Sheet it has everything.
	Card = view.Card
	// A Stat is a value on a Card, or one of the table's own.
	Stat = view.Stat
	// A Status is a Condition on a Card, in words.
	Status = view.Status
	// A Feature is one that a character has, with its uses.
	Feature = view.Feature
	// An Item is some of an item, or of a thing that the GM made up.
	Item = view.Item
	// A Choice is an open question.
	Choice = view.Choice
	// An Offer is an answer to a Choice, as it is typed after choose.
	Offer = view.Offer
	// A Character is a sheet for a program: every stat by its name, with the value that is in effect.
	Character = view.Character
	// A Condition is one that is on.
	Condition = view.Condition
	// A Value is a number, a flag, a word, a character's name, a list of those, or nothing.
	Value = view.Value
)

// View is the table as the GM sees it.
func (t *Table) View() View {
	at := t.session.Position()
	v := at.Table().View
	v.CanUndo, v.CanRedo = t.session.CanUndo(), t.session.CanRedo()
	v.Waiting = t.Waiting()
	v.Dice = slices.Clone(at.Dice.Queue)
	return v
}

// Sheet is all of the character with that whole name, as the GM sees it.
func (t *Table) Sheet(name string) (sheet Card, found bool) {
	at := t.session.Position()
	person, found := at.State.Roster.Find(name)
	if !found {
		return Card{}, false
	}
	return view.SheetOf(at.Read(), person.ID), true
}
