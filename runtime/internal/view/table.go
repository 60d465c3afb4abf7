// Package view owns the table as it can be seen: cards, the turn order, open questions and odds, as plain data, and
// how much of that the players may see. A terminal and a browser draw the same Card.
package view

import (
	"slices"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// Party is the group of the players' characters.
const Party = "party"

// A View is the table as one viewer may see it. What the viewer may not see is left empty. Its texts are worded for
// people, and may change between releases.
type View struct {
	// Round is 0 if there is no fight. Clock is the game time that has passed, if any has.
	Round int64
	Clock string
	// Cards has the fighters in turn order, and then the rest in the order of adding.
	Cards []Card
	// NextOrder names the fighters as they will go in the next round, if that is not as they go in this one.
	NextOrder []string
	Shared    []Stat
	// Kept is as a Card's, for the table's own stats.
	Kept []string
	// Groups has the members of each group, by its name.
	Groups map[string][]string
	// Choices has the oldest open question of each character, for up to 20 of them.
	Choices []Choice
	// Waiting is the command that waits for the first of those, or "". The View is then of the table so far.
	Waiting string
	// Dice is the faces that were typed, and that no roll has used yet.
	Dice             []int64
	CanUndo, CanRedo bool
}

// Acting is whose turn it is, or "".
func (v View) Acting() string {
	at := slices.IndexFunc(v.Cards, func(c Card) bool { return c.Acting })
	if at < 0 {
		return ""
	}
	return v.Cards[at].Name
}

// A Table is a View with what only show tells.
type Table struct {
	View
	// GroupNames is in the order of making.
	GroupNames []string
	Backlog    event.Backlog
	// Explanations is as a Card's, for the Shared stats.
	Explanations []string
}

// TableOf reads all that the GM has before them.
func TableOf(r *engine.Reader) Table {
	const questionsShown = 10
	s := r.State()
	t := Table{View: View{Round: s.Fight.Round, Groups: map[string][]string{}}, Backlog: r.Backlog(questionsShown)}
	t.Shared, t.Explanations = sheetStats(r, formula.Shared)
	if s.Clock > 0 {
		t.Clock = r.Value(formula.Int(s.Clock), formula.Of(formula.Duration)).Text
	}
	party, fighting := s.Roster.Members(Party), map[int64]bool{}
	for _, place := range s.Fight.Order {
		if !place.Gone {
			t.Cards = append(t.Cards, cardOf(r, place.Who, &place, party))
			fighting[place.Who] = true
		}
	}
	for _, id := range s.Everyone() {
		if !fighting[id] {
			t.Cards = append(t.Cards, cardOf(r, id, nil, party))
		}
	}
	t.NextOrder = nextOrder(s, func(int64) bool { return true })
	for _, group := range s.Roster.Groups {
		t.GroupNames = append(t.GroupNames, group.Name)
		for _, id := range group.Members {
			t.Groups[group.Name] = append(t.Groups[group.Name], s.Name(id))
		}
	}
	for _, q := range oldestQuestions(s, func(int64) bool { return true }) {
		t.Choices = append(t.Choices, choiceOf(r, q))
	}
	return t
}

// nextOrder tells of a move that had to wait, so that nobody gained or lost a turn by it.
func nextOrder(s *state.State, wanted func(id int64) bool) (names []string) {
	order := slices.DeleteFunc(slices.Clone(s.Fight.Order), func(p state.Place) bool { return p.Gone || !wanted(p.Who) })
	if slices.IsSortedFunc(order, state.ByInitiative) {
		return nil
	}
	slices.SortFunc(order, state.ByInitiative)
	for _, place := range order {
		names = append(names, s.Name(place.Who))
	}
	return names
}

// A Choice is an open question. Waiting counts the same character's later ones.
type Choice struct {
	// ID differs for every question that is ever asked, so that an answer which comes late can be told apart.
	ID string
	// Waits is set if a command is waiting for the answer.
	Waits     bool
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

// oldestQuestions has one for each character who is wanted: the one that choose answers.
func oldestQuestions(s *state.State, wanted func(id int64) bool) (oldest []state.Question) {
	const most = 20
	for _, q := range s.OpenQuestions() {
		isLater := slices.ContainsFunc(oldest, func(other state.Question) bool { return other.Who == q.Who })
		if !isLater && len(oldest) < most && wanted(q.Who) {
			oldest = append(oldest, q)
		}
	}
	return oldest
}

func choiceOf(r *engine.Reader, q state.Question) Choice {
	posed := r.Question(q)
	choice := Choice{ID: r.Identity(q), Waits: q.Waits, Who: posed.Who.Name, Text: words.Line(posed.Wording()), Waiting: -1}
	for _, other := range r.State().OpenQuestions() {
		if other.Who == q.Who {
			choice.Waiting++
		}
	}
	for _, answer := range r.Program().ChoiceOf(q).Answers {
		for _, text := range r.Offers(q, answer) {
			open := len(answer.Params) > 0 && text == answer.Phrases[0].Usage()
			choice.Offers = append(choice.Offers, Offer{text, answer.Phrases[0], open})
		}
	}
	return choice
}

// Questions poses the oldest open questions; a reply is not made to grow with a backlog.
func Questions(r *engine.Reader) (questions []event.Question) {
	const most = 20
	open := r.State().OpenQuestions()
	for _, q := range open[:min(most, len(open))] {
		questions = append(questions, r.Question(q))
	}
	return questions
}

// QuestionsFor poses all of one character's open questions.
func QuestionsFor(r *engine.Reader, id int64) (questions []event.Question) {
	for _, q := range r.State().OpenQuestions() {
		if q.Who == id {
			questions = append(questions, r.Question(q))
		}
	}
	return questions
}

// Option describes the option at a position as it now stands.
func Option(rules *model.Ruleset, index int) event.Option {
	declared := rules.Options[index]
	value := func(v formula.Value) event.Value { return engine.ValueOf(rules.Schema, v, declared.Type) }
	option := event.Option{Name: declared.Name, To: value(declared.Value), Default: value(declared.Default)}
	if declared.Type.Kind == formula.Name {
		option.Words = declared.Type.Set.Names()
	}
	return option
}

// Leftovers is what a table holds that the rules in force do not declare.
type Leftovers struct {
	// Values names stats, conditions, details and items.
	Values, Options []string
	Questions       int
}
