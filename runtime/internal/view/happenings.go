package view

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A Happening is what the players may know of one command. Its only dice and arithmetic are in the Remarks that the
// rules make public, since any term of a sum, even one about the party, may be a foe's number.
type Happening struct {
	Remarks []Remark
	Events  []event.Event
	Drifts  []Drift
}

// A Remark is a line that the rules tell the players. It may lack either of its parts.
type Remark struct {
	Who           event.Person
	Text, Numbers string
}

// A Drift is a change to a stat whose value the players do not see. Way is -1, 1, or 0 if it is no number.
type Drift struct {
	Who   event.Person
	Label string
	Way   int
}

// Happenings tells the players of the latest steps, whose records come oldest first. A character is told of only
// as far as it has been in sight ever since, so revealing someone does not give away what they did while hidden.
func (p Players) Happenings(records []event.Record) (told []Happening) {
	p.sights = maps.Clone(p.sights)
	for _, record := range slices.Backward(records) {
		record.Net = p.renamed(record.Net)
		if event.Has[event.RulesChanged](record.Net) { // such a record does not say who was hidden before
			break
		}
		arrivals := p.rewind(record)
		happening := p.happening(record)
		happening.Events = append(arrivals, happening.Events...)
		if happening.Remarks != nil || happening.Events != nil || happening.Drifts != nil {
			told = append(told, happening)
		}
	}
	slices.Reverse(told)
	return told
}

// renamed gives events the names that characters have now, since the GM may have changed one to keep it secret.
func (p Players) renamed(events []event.Event) []event.Event {
	events = slices.Clone(events)
	for i, e := range events {
		if p.r.State().Character(e.Who.ID) != nil {
			events[i].Who = p.r.Person(e.Who.ID)
		}
	}
	return events
}

// rewind lowers the sights to what they were before a step. Those whom the step revealed seem to arrive.
func (p *Players) rewind(record event.Record) (arrivals []event.Event) {
	for _, e := range record.Net {
		id := e.Who.ID
		switch f := e.What.(type) {
		case event.Removed:
			_, cameBack := p.sights[id]
			if !cameBack {
				p.sights[id] = p.settled(id, f.Sight)
			}
		case event.Shown:
			before := p.settled(id, f.From)
			if shows(p.sights[id], event.NameSight) && !shows(before, event.NameSight) {
				arrivals = append(arrivals, event.Event{Who: e.Who, What: event.Added{}})
			}
			if shows(p.sights[id], before) {
				p.sights[id] = before
			}
		default:
		}
	}
	return arrivals
}

// remark gives as much of one as the players may hear.
func (p Players) remark(whole event.Remark) Remark {
	if !p.sees(whole.Who.ID) {
		return Remark{}
	}
	remark := Remark{Who: event.Person{ID: whole.Who.ID, Name: p.nameOf(whole.Who)}, Text: p.withNames(whole.Text, whole.Named)}
	if shows(p.sights[whole.Who.ID], event.NumbersSight) {
		remark.Numbers = p.withNames(whole.Numbers, whole.Named)
	}
	return remark
}

// nameOf is what the players call someone now.
func (p Players) nameOf(who event.Person) string {
	switch {
	case !p.sees(who.ID):
		return "someone"
	case p.r.State().Character(who.ID) == nil:
		return who.Name
	}
	return p.r.State().Name(who.ID)
}

// withNames puts nameOf in place of each name that stands as a word of its own. It gives "" if a secret is still left.
func (p Players) withNames(text string, named []event.Person) string {
	var names []string
	called := map[string]string{}
	for _, who := range named {
		names, called[who.Name] = append(names, regexp.QuoteMeta(who.Name)), p.nameOf(who)
	}
	nameOrWord := regexp.MustCompile(strings.Join(append(names, `[\pL\pN]+`), "|"))
	nameOrWord.Longest()
	text = nameOrWord.ReplaceAllStringFunc(text, func(found string) string { return cmp.Or(called[found], found) })
	if p.hidden.namedIn(text) {
		return ""
	}
	return text
}

func (p Players) happening(record event.Record) (h Happening) {
	for _, whole := range record.Public {
		remark := p.remark(whole)
		if p.changedSecret(record, whole.Who.ID) {
			remark.Numbers = ""
		}
		if remark.Text+remark.Numbers != "" {
			h.Remarks = append(h.Remarks, remark)
		}
	}
	for _, e := range record.Net {
		sight := p.sights[e.Who.ID]
		fact := p.fact(e.What, sight, p.plays(e.Who.ID))
		if fact != nil {
			h.Events = append(h.Events, event.Event{Who: e.Who, What: fact})
		}
		change, isStat := e.What.(event.Stat)
		if isStat && sight == event.HealthSight && p.tellsOfHealth(change) {
			h.Drifts = append(h.Drifts, Drift{e.Who, change.Label, wayOf(change)})
		}
	}
	ended, found := event.First[event.Ended](record.Events)
	if found {
		h.Events = append(h.Events, event.Event{What: event.Ended{Period: ended.Period}})
	}
	return h
}

// changedSecret reports whether a step changed a secret stat of someone's, which their dice would then give away.
func (p Players) changedSecret(record event.Record, id int64) bool {
	rules := p.r.Program().Rules
	return slices.ContainsFunc(record.Net, func(e event.Event) bool {
		change, _ := e.What.(event.Stat)
		i, isStat := rules.Schema.Stats.Find(change.Name)
		return isStat && e.Who.ID == id && rules.Stats[i].Secret
	})
}

// fact gives as much of a fact about a character as a sight shows, or nil. Items are told only of the players' own.
func (p Players) fact(whole event.Fact, sight event.Sight, isPlayers bool) event.Fact {
	if !shows(sight, event.NameSight) {
		return nil
	}
	numbers := shows(sight, event.NumbersSight)
	switch f := whole.(type) {
	case event.Added:
		return event.Added{}
	case event.Removed:
		return event.Removed{}
	case event.Turn:
		return event.Turn{Round: f.Round}
	case event.Stat:
		if numbers && p.isGlanced(f) && p.showsValue(f.Name, f.From.Text+" "+f.To.Text) {
			return event.Stat{Name: f.Name, Label: f.Label, From: f.From, To: f.To}
		}
	case event.FeatureDetail:
		if isPlayers && f.Name == "uses_left" && !f.Hidden && !f.Feature.Hidden {
			feature := event.Feature{Name: f.Feature.Name, Label: f.Feature.Label}
			return event.FeatureDetail{Feature: feature, Name: f.Name, Label: f.Label, From: f.From, To: f.To}
		}
	case event.Item:
		if isPlayers && !p.isSecretThing(f.Name) {
			return event.Item{Name: f.Name, Label: f.Label, From: f.From, To: f.To}
		}
	case event.Condition:
		switch {
		case p.isSecret(f.Held) || !shows(sight, event.HealthSight):
		case numbers:
			held := p.held(f.Held, sight)
			held.Left = event.Left{}
			return event.Condition{Held: held, From: f.From, To: f.To}
		case f.From == 0 || f.To == 0:
			return event.Condition{Held: p.held(f.Held, sight), From: min(f.From, 1), To: min(f.To, 1)}
		}
	default:
	}
	return nil
}

// isGlanced reports whether a change is to a stat that a Card has, and that cannot name anyone.
func (p Players) isGlanced(change event.Stat) bool {
	stat := p.shownStat(change.Name)
	return stat != nil && !change.Hidden && (stat.Maximum >= 0 || stat.Tracked) && stat.Type.Kind != formula.Character
}

func (p Players) tellsOfHealth(change event.Stat) bool {
	main := p.r.Program().Rules.Health
	if main >= 0 {
		return change.Name == p.r.Program().Rules.Stats[main].Name
	}
	return p.isGlanced(change)
}

func wayOf(change event.Stat) int {
	return cmp.Compare(change.To.Number(), change.From.Number())
}
