package view

import (
	"slices"
	"strings"
	"unicode"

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
	hidden hiddenNames
}

// PlayersOf finds how much the players see of each character.
func PlayersOf(r *engine.Reader) Players {
	p := Players{r: r, party: r.State().Roster.Members(Party), sights: map[int64]event.Sight{}}
	var seen, unseen []string
	for _, id := range r.State().Everyone() {
		c := r.State().Character(id)
		p.sights[id] = p.settled(id, event.Sight(c.Sight))
		if p.sees(id) {
			seen = append(seen, c.Name)
		} else {
			unseen = append(unseen, c.Name)
		}
	}
	p.hidden = hiddenNamesOf(unseen, seen)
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

func (p Players) sees(id int64) bool { return shows(p.sights[id], event.NameSight) }

// Seen lists those whom the players know of.
func (p Players) Seen() (people []roster.Person) {
	for _, id := range p.r.State().Everyone() {
		if p.sees(id) {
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

// View is everyone who is not hidden, and the party's questions.
func (p Players) View() View {
	whole, s := TableOf(p.r), p.r.State()
	v := View{Round: whole.Round, Clock: whole.Clock, NextOrder: nextOrder(s, p.sees)}
	acting := p.acting()
	for _, card := range whole.Cards {
		card.Acting = card.ID == acting
		if p.sees(card.ID) {
			v.Cards = append(v.Cards, p.card(card))
		}
	}
	for _, q := range oldestQuestions(s, p.plays) {
		if p.isOnlookerOfHidden(q) {
			continue
		}
		choice := choiceOf(p.r, q)
		posed := event.Question{Who: p.r.Person(q.Who), Label: p.r.Question(q).Label, Text: p.wording(q)}
		v.Choices = append(v.Choices, Choice{ID: choice.ID, Waits: q.Waits, Who: choice.Who, Text: words.Line(posed.Wording()), Offers: choice.Offers, Waiting: choice.Waiting})
	}
	return v
}

// isOnlookerOfHidden reports whether a question offers to step into what someone hidden does, as a counterspell
// would. To ask it would tell that someone is there. One about what is done to the player is still theirs.
func (p Players) isOnlookerOfHidden(q state.Question) bool {
	isHidden := func(part state.Part) bool { return part.Node.Type.Is(formula.Character) && !p.sees(part.Value.N) }
	if q.Offer == nil || !slices.ContainsFunc(q.Offer.Parts, isHidden) {
		return false
	}
	return slices.ContainsFunc(p.r.Program().Rules.Actions, func(action *model.Action) bool {
		return slices.ContainsFunc(action.During, func(step *model.During) bool { return step.About == q.Offer.Block && step.As < 0 })
	})
}

// acting is whose turn it seems to be, or 0. A hidden fighter's seems to be that of a foe beside it in the order. It
// never seems to be a player's, who would then act.
func (p Players) acting() int64 {
	fight := p.r.State().Fight
	if fight.Acting() == 0 || p.sees(fight.Acting()) {
		return fight.Acting()
	}
	takesNoTurn := func(place state.Place) bool {
		isFinal := func(h state.Held) bool { return p.r.Held(h).Final }
		return place.Gone || !p.sees(place.Who) || slices.ContainsFunc(p.r.State().Character(place.Who).Held, isFinal)
	}
	earlier := slices.DeleteFunc(slices.Clone(fight.Order[:fight.Turn]), takesNoTurn)
	later := slices.DeleteFunc(slices.Clone(fight.Order[fight.Turn:]), takesNoTurn)
	for _, neighbour := range slices.Concat(earlier[max(0, len(earlier)-1):], later[:min(1, len(later))]) {
		if !slices.Contains(p.party, neighbour.Who) {
			return neighbour.Who
		}
	}
	return 0
}

// wording is a question's own words, with the names of those in sight and the words of closed lists.
// Whatever else the rules put into it may be a foe's number, and is left as a gap unless they call it public.
func (p Players) wording(q state.Question) string {
	const gap = "…"
	text, isPublic := "", p.r.Program().ChoiceOf(q).Public || q.Offer != nil && q.Offer.Block.Public
	for _, part := range p.r.Wording(q) {
		n, value := part.Node, p.r.Value(part.Value, part.Node.Type).Text
		isVariable := n.Op == formula.OpVar
		switch {
		case (isVariable || isPublic) && n.Type.Is(formula.Character) && !p.sees(part.Value.N):
			text += "someone"
		case n.Op.Fixed(),
			isPublic && !p.hidden.namedIn(value),
			isVariable && n.Type.Is(formula.Character),
			isVariable && n.Type.Is(formula.Name) && !n.Type.Set.Open && !NamesSecret(p.r.Program().Rules, value):
			text += value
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
	for _, item := range whole.Items {
		if !p.isSecretThing(item.Name) {
			sheet.Items = append(sheet.Items, Item{item.Name, item.Label, item.Count, item.Equipped})
		}
	}
	for _, f := range whole.Features { // without their params, which rules may have set from a foe
		sheet.Features = append(sheet.Features, Feature{
			Name: f.Name, Like: f.Like, Label: f.Label, Text: f.Text, Doc: f.Doc, Uses: f.Uses, UsesLeft: f.UsesLeft, Usable: f.Usable, Targeted: f.Targeted,
		})
	}
	sheet.Abilities = abilitiesOf(p.r, sheet)
	return sheet, true
}

func (p Players) card(whole Card) Card {
	sight := p.sights[whole.ID]
	card := Card{ID: whole.ID, Name: whole.Name, Sight: string(sight), Fighting: whole.Fighting, Acting: whole.Acting, InParty: whole.InParty}
	if !shows(sight, event.HealthSight) {
		return card
	}
	card.Health, card.Defeated = whole.Health, whole.Defeated
	for _, status := range whole.Statuses {
		isRepeat := slices.ContainsFunc(card.Statuses, func(s Status) bool { return s.Name == status.Name })
		if !p.isSecret(status.held) && (!isRepeat || shows(sight, event.NumbersSight)) {
			card.Statuses = append(card.Statuses, statusOf(p.held(status.held, sight)))
		}
	}
	if !shows(sight, event.NumbersSight) {
		return card
	}
	card.Initiative = whole.Initiative
	for _, s := range whole.Stats {
		if p.showsValue(s.Name, s.Value.String()+" "+s.Reads) {
			card.Stats = append(card.Stats, Stat{
				Name: s.Name, Label: s.Label, Value: s.Value, Text: s.Text, Pool: s.Pool, Main: s.Main, List: s.List, Tracked: s.Tracked,
				Max: s.Max, Entries: s.Entries, Rows: s.Rows, Reads: s.Reads, Section: s.Section, Idle: s.Idle, details: s.details, onCard: s.onCard,
			})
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
	if p.showsLabel(whole.Name) && !p.hidden.hintedAt(whole.Note) {
		held.Note = whole.Note
	}
	if p.showsKind(whole.Name) && !p.hidden.hintedAt(whole.Kind) {
		held.Kind = whole.Kind
	}
	for _, turn := range whole.Left.Turns {
		if p.sees(turn.Who.ID) {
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

// showsKind reports whether the rules let players tell a condition's distinct copies apart.
func (p Players) showsKind(condition string) bool {
	rules := p.r.Program().Rules
	i, found := rules.Schema.Conditions.Find(condition)
	return found && rules.Conditions[i].Public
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

// showsValue reports whether a stat that reads so is its bearer's to see.
func (p Players) showsValue(name, text string) bool {
	stat := p.shownStat(name)
	if stat != nil && stat.Type.Kind == formula.Text {
		return !p.hidden.hintedAt(text)
	}
	return stat != nil && !p.hidden.namedIn(text)
}

// isSecretThing reports whether something that is carried has a name that the GM made up after someone hidden.
func (p Players) isSecretThing(name string) bool {
	_, isDeclared := p.r.Program().Rules.Schema.Items.Find(name)
	return !isDeclared && p.hidden.hintedAt(name)
}

// isSecret reports whether the players are not to know that a condition or a marker is on.
func (p Players) isSecret(held event.Held) bool {
	rules := p.r.Program().Rules
	i, isDeclared := rules.Schema.Conditions.Find(held.Name)
	if isDeclared {
		return held.Hidden || rules.Conditions[i].Hidden // it may have been marked since an event told of it
	}
	return held.Hidden || p.hidden.hintedAt(held.Label)
}

// hiddenNames finds the text that would give a hidden character away. Both lists are folded.
type hiddenNames struct {
	// whole has Lurker for Lurker 2, unless one of the Lurkers is in sight.
	whole []string
	// parts has the words of those names that nobody in sight has too.
	parts []string
}

func hiddenNamesOf(hidden, seen []string) (names hiddenNames) {
	if hidden == nil {
		return names
	}
	inSight := spacedWords(strings.Join(seen, " ") + " the of and a an")
	for _, name := range hidden {
		family := spacedWords(strings.TrimRight(name, "0123456789"))
		if strings.Contains(inSight, family) || strings.TrimSpace(family) == "" {
			family = spacedWords(name)
		}
		if !slices.Contains(names.whole, family) {
			names.whole = append(names.whole, family)
		}
		for word := range strings.FieldsSeq(family) {
			if !strings.Contains(inSight, " "+word+" ") && strings.Trim(word, "0123456789") != "" && len(word) > 1 {
				names.parts = append(names.parts, " "+word+" ")
			}
		}
	}
	return names
}

// namedIn is for the rules' own words, where the fire of a hidden Fire Giant is only fire.
func (h hiddenNames) namedIn(text string) bool { return holdsAny(text, h.whole) }

// hintedAt is for what a person typed, who may call Count Strahd just Strahd.
func (h hiddenNames) hintedAt(text string) bool { return h.namedIn(text) || holdsAny(text, h.parts) }

func holdsAny(text string, names []string) bool {
	if names == nil {
		return false
	}
	text = spacedWords(text)
	return slices.ContainsFunc(names, func(name string) bool {
		const short = 3 // such a name is found inside too many words
		bare := strings.TrimSpace(name)
		return strings.Contains(text, name) || len(bare) > short && strings.Contains(text, bare)
	})
}

// spacedWords folds text, and puts one space around each word in place of any marks.
func spacedWords(text string) string {
	isMark := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	return " " + strings.Join(strings.FieldsFunc(words.Fold(text), isMark), " ") + " "
}
