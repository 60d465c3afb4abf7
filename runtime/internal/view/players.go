package view

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Players reads the table as the players may see it. Each value starts empty and is given only the fields that are
// named here, so whatever a view or an event gains later stays secret until it is listed.
type Players struct {
	r      *engine.Reader
	party  []int64
	sights map[int64]event.Sight // never UsualSight
	hidden []string              // names, folded
}

// PlayersOf finds how much the players see of each character.
func PlayersOf(r *engine.Reader) Players {
	p := Players{r: r, party: partyOf(r.State()), sights: map[int64]event.Sight{}}
	for _, id := range r.State().Everyone() {
		c := r.State().Character(id)
		p.sights[id] = p.settled(id, event.Sight(c.Sight))
		if !shows(p.sights[id], event.NameSight) {
			p.hidden = append(p.hidden, words.Fold(c.Name))
		}
	}
	return p
}

func (p Players) settled(id int64, sight event.Sight) event.Sight {
	switch {
	case sight != event.UsualSight:
		return sight
	case slices.Contains(p.party, id):
		return event.NumbersSight
	}
	return event.HealthSight
}

// shows reports whether one settled sight takes in all of another. A sight that is not known shows nothing.
func shows(sight, wanted event.Sight) bool {
	rising := []event.Sight{event.NameSight, event.HealthSight, event.NumbersSight}
	return slices.Index(rising, sight) >= slices.Index(rising, wanted)
}

// Seen lists those whom the players know of.
func (p Players) Seen() (people []roster.Person) {
	for _, id := range p.r.State().Everyone() {
		if shows(p.sights[id], event.NameSight) {
			people = append(people, roster.Person{ID: id, Name: p.r.State().Name(id)})
		}
	}
	return people
}

// Playing finds a character that a player may take as their own.
func (p Players) Playing(name string) (id int64, ok bool) {
	person, found := p.r.State().Roster.Find(name)
	if !found || !p.plays(person.ID) {
		return 0, false
	}
	return person.ID, true
}

func (p Players) plays(id int64) bool {
	return shows(p.sights[id], event.NumbersSight) && slices.Contains(p.party, id)
}

// Board is everyone who is not hidden, and the party's questions.
func (p Players) Board() Board {
	whole := BoardOf(p.r)
	board := Board{Round: whole.Round, Clock: whole.Clock}
	acting := p.acting()
	for _, card := range whole.Cards {
		card.Acting = card.Who.ID == acting
		if shows(p.sights[card.Who.ID], event.NameSight) {
			board.Cards = append(board.Cards, p.card(card))
		}
	}
	for _, asking := range askings(p.r, p.plays) {
		question := event.Question{Who: asking.Who, Label: asking.Label, Text: p.wording(asking)}
		board.Questions = append(board.Questions, Asking{Question: question, Offers: asking.Offers, Waiting: asking.Waiting})
	}
	return board
}

// acting is whose turn it seems to be, or 0. A turn that was nobody's would give a hidden fighter away, so the one
// before it seems to go on or, at the top of a round, the one after it to have begun.
func (p Players) acting() int64 {
	fight := p.r.State().Fight
	at := slices.IndexFunc(fight.Order, func(s state.Place) bool { return s.Who == fight.Acting() })
	if at < 0 || shows(p.sights[fight.Acting()], event.NameSight) {
		return fight.Acting()
	}
	earlier := slices.Clone(fight.Order[:at])
	slices.Reverse(earlier)
	isFinal := func(h state.Held) bool { return p.r.Held(h).Final }
	for _, seat := range append(earlier, fight.Order[at:]...) {
		if !seat.Gone && shows(p.sights[seat.Who], event.NameSight) && !slices.ContainsFunc(p.r.State().Character(seat.Who).Held, isFinal) {
			return seat.Who
		}
	}
	return 0
}

// wording is a question's own words, its bearer's name, and any words of a closed list that it was given. Whatever
// else the rules put into it may be a foe's number or name, and is left as a gap.
func (p Players) wording(asking Asking) string {
	const gap = "…"
	question := p.r.Program().Rules.Choices[asking.open.Choice].Question
	if question == nil {
		return ""
	}
	parts := []*formula.Node{question}
	if question.Op == formula.OpFill {
		parts = question.Args
	}
	text := ""
	for _, part := range parts {
		isParam := part.Op == formula.OpVar && part.Index > 0 && part.Index <= len(asking.open.Args)
		switch {
		case part.Op == formula.OpConst && part.Type.Is(formula.Text):
			text += part.Value.Text()
		case part.Op == formula.OpVar && part.Index == 0:
			text += asking.Who.Name
		case isParam && part.Type.Is(formula.Name) && !part.Type.Set.Open:
			text += p.r.Value(asking.open.Args[part.Index-1], part.Type).Text
		default:
			text += gap
		}
	}
	if text == gap {
		return ""
	}
	return strings.ReplaceAll(text, gap+".", gap)
}

// Sheet is all of a player's own character, but for the GM's notes.
func (p Players) Sheet(name string) (sheet Card, ok bool) {
	id, ok := p.Playing(name)
	if !ok {
		return Card{}, false
	}
	whole := SheetOf(p.r, id)
	sheet = p.card(whole)
	sheet.Acting, sheet.Items = id == p.acting(), whole.Items
	return sheet, true
}

func (p Players) card(whole Card) Card {
	sight := p.sights[whole.Who.ID]
	card := Card{Character: Character{Who: whole.Who, Sight: sight}, Fighting: whole.Fighting, Acting: whole.Acting, InParty: whole.InParty}
	if !shows(sight, event.HealthSight) {
		return card
	}
	card.Health, card.Defeated = whole.Health, whole.Defeated
	for _, condition := range whole.Conditions {
		held := Condition{Held: p.held(condition.Held, sight)}
		isRepeat := slices.ContainsFunc(card.Conditions, func(c Condition) bool { return c.Name == held.Name })
		if !p.isSecret(condition.Held) && (!isRepeat || shows(sight, event.NumbersSight)) {
			card.Conditions = append(card.Conditions, held)
		}
	}
	if !shows(sight, event.NumbersSight) {
		return card
	}
	card.Initiative = whole.Initiative
	for _, stat := range whole.Stats {
		if stat.Listed && stat.Problem == "" && p.shownStat(stat.Name) != nil && !p.namesHidden(stat.Value.Text) {
			card.Stats = append(card.Stats, Stat{Trait: stat.Trait, Listed: true, Entries: stat.Entries, Rows: stat.Rows})
		}
	}
	return card
}

// held never has a condition's details, which are often the numbers of whoever caused it.
func (p Players) held(whole event.Held, sight event.Sight) event.Held {
	held := event.Held{Name: whole.Name, Label: whole.Label}
	if !shows(sight, event.NumbersSight) {
		return held
	}
	held.Level = whole.Level
	held.Left = event.Left{Time: whole.Left.Time, Scene: whole.Left.Scene, Fight: whole.Left.Fight}
	if p.showsLabel(whole.Name) && !p.namesHidden(whole.Note) {
		held.Note = whole.Note
	}
	for _, turn := range whole.Left.Turns {
		if shows(p.sights[turn.Who.ID], event.NameSight) {
			held.Left.Turns = append(held.Left.Turns, turn)
		}
	}
	return held
}

// showsLabel reports whether a condition's label can only be a person's own words, or a rule's fixed ones.
func (p Players) showsLabel(condition string) bool {
	i, found := p.r.Program().Rules.Schema.Conditions.Find(condition)
	return found && !p.r.Program().Secrets().Labels[i]
}

// shownStat finds a stat that is its bearer's own to see, or gives nil.
func (p Players) shownStat(name string) *model.Stat {
	rules := p.r.Program().Rules
	i, found := rules.Schema.Stats.Find(name)
	if !found || rules.Stats[i].Hidden || p.r.Program().Secrets().Stats[i] {
		return nil
	}
	return rules.Stats[i]
}

// isSecret reports whether the players are not to know that a condition or a marker is on.
func (p Players) isSecret(held event.Held) bool {
	rules := p.r.Program().Rules
	i, isDeclared := rules.Schema.Conditions.Find(held.Name)
	if isDeclared {
		return held.Hidden || rules.Conditions[i].Hidden // it may have been marked since an event told of it
	}
	return held.Hidden || p.namesHidden(held.Label)
}

// namesHidden reports whether a value that is otherwise the players' own would give a hidden character away.
func (p Players) namesHidden(text string) bool {
	folded := " " + words.Fold(text) + " "
	return slices.ContainsFunc(p.hidden, func(name string) bool {
		const short = 3 // such a name is found inside too many words
		if len(name) <= short {
			return strings.Contains(strings.Map(spaceForMark, folded), " "+strings.Map(spaceForMark, name)+" ")
		}
		return strings.Contains(folded, name)
	})
}

func spaceForMark(r rune) rune {
	if strings.ContainsRune(`,.;:!?'’"()[]`, r) {
		return ' '
	}
	return r
}
