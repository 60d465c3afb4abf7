package view

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Party is the group of the players' characters.
const Party = "party"

// A Board is the table as a screen draws it.
type Board struct {
	Round int64
	Clock event.Value
	// Cards has the fighters in turn order, and then the rest.
	Cards     []Card
	Shared    []Stat
	Groups    []event.Grouped
	Questions []Asking
}

// A Card is a character on a Board. Its Stats are its pools and tracked stats, unless it is a whole sheet.
type Card struct {
	Character
	Initiative                          string
	Fighting, Acting, InParty, Defeated bool
	Health                              Health
}

// An Asking is the oldest open question of a character, and how many more are Waiting behind it.
type Asking struct {
	event.Question
	Offers  []Offer
	Waiting int

	open state.Question
}

// An Offer is one way to give an answer. If it is Open, it is only a pattern, with values left to fill in.
type Offer struct {
	Text   string
	Answer *model.Answer
	Open   bool
}

// BoardOf reads all that the GM has before them.
func BoardOf(r *engine.Reader) Board {
	table, party := TableOf(r), partyOf(r.State())
	board := Board{Round: table.Round, Clock: table.Clock, Shared: table.Shared, Groups: table.Groups}
	for i, row := range slices.Concat(table.Fighters, table.Bystanders) {
		card := cardOf(r, row, party)
		card.Fighting = i < len(table.Fighters)
		board.Cards = append(board.Cards, card)
	}
	board.Questions = askings(r, func(int64) bool { return true })
	return board
}

// SheetOf reads one character in full.
func SheetOf(r *engine.Reader, id int64) Card {
	seats := r.State().Fight.Order
	seat := slices.IndexFunc(seats, func(s state.Place) bool { return s.Who == id && !s.Gone })
	score := r.State().Character(id).Initiative
	if seat >= 0 {
		score = seats[seat].Score
	}
	card := cardOf(r, rowOf(r, id, score), partyOf(r.State()))
	card.Fighting = seat >= 0
	card.Character = CharacterOf(r, id)
	return card
}

func partyOf(s *state.State) []int64 {
	at := s.Roster.Group(Party)
	if at < 0 {
		return nil
	}
	return s.Roster.Groups[at].Members
}

func cardOf(r *engine.Reader, row Row, party []int64) Card {
	id := row.Who.ID
	card := Card{
		Character:  Character{Who: row.Who, Sight: row.Sight},
		Initiative: row.Initiative, Acting: r.State().Fight.Acting() == id, InParty: slices.Contains(party, id), Defeated: r.Defeated(id),
	}
	card.Health = healthOf(r, row, card.Defeated)
	for _, i := range r.Program().StatsOf(id) {
		if r.Program().Rules.Stats[i].Maximum < 0 || r.Blank(id, i) {
			continue
		}
		pool := r.Trait(id, i)
		if pool.Max != 0 || i == r.Program().MainPool() {
			card.Stats = append(card.Stats, Stat{Trait: pool, Listed: true})
		}
	}
	for _, trait := range row.Tracked {
		if trait.Shape != event.Pool {
			card.Stats = append(card.Stats, Stat{Trait: trait, Listed: true})
		}
	}
	for _, held := range row.Conditions {
		card.Conditions = append(card.Conditions, Condition{Held: held})
	}
	return card
}

// askings poses the oldest question of each character who is wanted, as that is the one that choose answers.
func askings(r *engine.Reader, wanted func(id int64) bool) (all []Asking) {
	const most = 20
	for _, q := range r.State().Questions {
		at := slices.IndexFunc(all, func(a Asking) bool { return a.Who.ID == q.Who })
		switch {
		case at >= 0:
			all[at].Waiting++
		case len(all) < most && wanted(q.Who):
			all = append(all, askingOf(r, q))
		}
	}
	return all
}

func askingOf(r *engine.Reader, q state.Question) Asking {
	asking := Asking{Question: r.Question(q), open: q}
	for _, answer := range r.Program().Rules.Choices[q.Choice].Answers {
		for _, text := range r.Offers(q, answer) {
			open := len(answer.Params) > 0 && text == answer.Phrases[0].Usage()
			asking.Offers = append(asking.Offers, Offer{text, answer, open})
		}
	}
	return asking
}

// Health is how a character is doing, too roughly to give a number away.
type Health uint8

// The kinds of health. A game with a main pool has those from Unhurt to NearDefeat, one with only tracked stats has
// Fresh and Worn, and any other has Standing.
const (
	UnknownHealth Health = iota
	Unhurt
	Hurt
	BadlyHurt
	NearDefeat
	Fresh
	Worn
	Standing
	Defeated
)

func healthOf(r *engine.Reader, row Row, defeated bool) Health {
	stats := r.Program().Rules.Stats
	switch {
	case defeated:
		return Defeated
	case row.Pool != nil:
		return poolHealth(*row.Pool, stats[r.Program().MainPool()])
	case slices.ContainsFunc(row.Tracked, func(t event.Trait) bool { return isCounted(r, t) }):
		return Worn
	case slices.ContainsFunc(stats, func(s *model.Stat) bool { return s.Tracked && !s.Shared && !s.Hidden }):
		return Fresh
	}
	return Standing
}

// isCounted reports whether a tracked stat is one that starts at nothing, as marks on a track do.
func isCounted(r *engine.Reader, trait event.Trait) bool {
	i, _ := r.Program().Rules.Schema.Stats.Find(trait.Name)
	stat := r.Program().Rules.Stats[i]
	return !stat.Hidden && (stat.Default == nil || startsEmpty(stat))
}

func startsEmpty(stat *model.Stat) bool {
	if stat.Default == nil {
		return false
	}
	usual, fixed, _ := formula.Constant(stat.Default, stat.Slots) // one that fails is not fixed
	return fixed && usual.N == 0 && len(usual.List()) == 0
}

func poolHealth(pool event.Trait, declared *model.Stat) Health {
	if pool.Max <= 0 || pool.Problem != "" {
		return Standing
	}
	left := float64(pool.N) / float64(pool.Max)
	if startsEmpty(declared) { // it counts wounds
		left = 1 - left
	}
	switch {
	case left >= 1:
		return Unhurt
	case left > 0.5:
		return Hurt
	case left > 0.25:
		return BadlyHurt
	}
	return NearDefeat
}
