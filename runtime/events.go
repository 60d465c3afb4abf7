package runtime

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/term"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// An Event is one thing that a command did. Its Type says which of the other fields it has; docs/scripts.md lists
// them. More types and fields may be added.
type Event struct {
	Type string `json:"type"`
	// Who is empty for what belongs to the table, which is marked Shared.
	Who    string `json:"who,omitzero"`
	Shared bool   `json:"shared,omitzero"`

	// Stat, Condition, Feature, Detail, Item, Option and Name say what it is about.
	Stat      string `json:"stat,omitzero"`
	Condition string `json:"condition,omitzero"`
	Feature   string `json:"feature,omitzero"`
	Detail    string `json:"detail,omitzero"`
	Item      string `json:"item,omitzero"`
	Option    string `json:"option,omitzero"`
	Name      string `json:"name,omitzero"`
	// From and To are the values before and after a change.
	From *Value `json:"from,omitzero"`
	To   *Value `json:"to,omitzero"`

	// Dice and Faces are a roll, and Terms is arithmetic. Either comes to Total.
	Dice  string     `json:"dice,omitzero"`
	Faces []int64    `json:"faces,omitzero"`
	Terms *term.Term `json:"terms,omitzero"`
	Total *Value     `json:"total,omitzero"`

	Round   int64    `json:"round,omitzero"`
	Members []string `json:"members,omitzero"`

	// Rule is the address of the rule that caused it, if one did.
	Rule string `json:"rule,omitzero"`
	// Hidden marks a change that the rules keep out of replies.
	Hidden bool `json:"hidden,omitzero"`
	// Text is the event in words, which may change between releases.
	Text string `json:"text"`
}

// eventsOf lists what a command did. Where its record leaves some of the changes out, their net effect stands for all.
func eventsOf(record event.Record) (events []Event) {
	for _, e := range record.Events {
		public := eventOf(e)
		inNet := record.Partial && slices.Contains(netTypes, public.Type)
		if public.Type != "" && !inNet {
			events = append(events, public)
		}
	}
	for i := 0; record.Partial && i < len(record.Net); i++ {
		events = append(events, eventOf(record.Net[i]))
	}
	return events
}

// netTypes are the events that a record's net effect accounts for.
var netTypes = []string{"stat", "base", "condition", "feature", "detail", "item", "equipped", "added", "removed", "renamed", "turn", "time", "question", "sight", "note"}

// eventOf gives an event with no Type for one that only explains.
func eventOf(e event.Event) Event {
	var p Event
	switch f := e.What.(type) {
	case event.Fired, event.Consulted, event.Assigned:
	case event.Entered:
		if f.Block.Kind == "threshold" {
			return Event{Type: "threshold", Rule: f.Block.Address, Text: words.Line(render.Fired(e.Who, f.Block))}.about(e.Who)
		}
	case event.Sum:
		p = Event{Type: "sum", Terms: &f.Term, Total: new(view.ValueOf(f.Total)), Hidden: f.Hidden}
	case event.Roll:
		p = Event{Type: "roll", Dice: f.Result.Notation, Faces: f.Result.Faces(), Total: number(f.Result.Total)}
	case event.Faces:
		p = Event{Type: "roll", Dice: f.Notation, Faces: f.Faces, Total: number(f.Total())}
	case event.Raised:
		p = Event{Type: "raised", From: number(f.From), To: number(f.To)}
	case event.Stat:
		p = Event{Type: "stat", Stat: f.Name, From: new(view.ValueOf(f.From)), To: new(view.ValueOf(f.To)), Hidden: f.Hidden}
		if f.Base {
			p.Type = "base"
		}
	case event.Condition:
		p = Event{Type: "condition", Condition: f.Held.Name, Name: f.Held.Kind, From: number(f.From), To: number(f.To), Hidden: f.Held.Hidden}
	case event.Detail:
		p = Event{Type: "detail", Condition: f.Held.Name, Name: f.Held.Kind, Detail: f.Name, From: new(view.ValueOf(f.From)), To: new(view.ValueOf(f.To)), Hidden: f.Hidden || f.Held.Hidden}
	case event.Granted:
		p = Event{Type: "feature", Feature: f.Feature.Name, From: flag(f.Revoked), To: flag(!f.Revoked), Hidden: f.Feature.Hidden}
	case event.FeatureDetail:
		p = Event{Type: "detail", Feature: f.Feature.Name, Detail: f.Name, From: new(view.ValueOf(f.From)), To: new(view.ValueOf(f.To)), Hidden: f.Hidden || f.Feature.Hidden}
	case event.Item:
		p = Event{Type: "item", Item: f.Name, From: number(f.From), To: number(f.To)}
	case event.Equipped:
		p = Event{Type: "equipped", Item: f.Name, From: flag(!f.Worn), To: flag(f.Worn)}
	case event.Asked:
		p = Event{Type: "question", Name: f.Name}
	case event.Answered:
		p = Event{Type: "answer", Name: f.Answer}
	case event.Added:
		p = Event{Type: "added"}
	case event.Removed:
		p = Event{Type: "removed"}
	case event.Renamed:
		p = Event{Type: "renamed", Name: f.From}
	case event.Grouped:
		p = Event{Type: "group", Name: f.Name, Members: namesOf(f.Members)}
	case event.Initiative:
		p = Event{Type: "initiative", Members: namesOf(f.Members), To: new(view.ValueOf(f.Score))}
	case event.Order:
		p = Event{Type: "order", Members: namesOf(f.Members)}
	case event.Moved:
		p = Event{Type: "moved", Members: []string{f.Anchor.Name}}
	case event.Jotted:
		p = Event{Type: "note", Name: f.Text, From: flag(f.Erased), To: flag(!f.Erased)}
	case event.Shown:
		p = Event{Type: "sight", From: word(cmp.Or(f.From, "usual")), To: word(cmp.Or(f.To, "usual"))}
	case event.Joined:
		p = Event{Type: "joined"}
	case event.Withdrew:
		p = Event{Type: "left"}
	case event.Turn:
		p = Event{Type: "turn", Round: f.Round}
	case event.Skipped:
		p = Event{Type: "skipped"}
	case event.Tactic:
		p = Event{Type: "tactic", Name: f.Name}
	case event.Decided:
		p = Event{Type: "decided", Members: namesOf(f.Standing), Round: f.Round}
	case event.Time:
		p = Event{Type: "time", From: number(f.From), To: number(f.To)}
	case event.Ended:
		p = Event{Type: "ended", Name: string(f.Period)}
	case event.RulesChanged:
		p = Event{Type: "rules", Name: f.Name}
	case event.Option:
		p = Event{Type: "option", Option: f.Name, From: new(view.ValueOf(f.From)), To: new(view.ValueOf(f.To))}
	case event.Result:
		p = Event{Type: "result", Name: f.Name, Total: new(view.ValueOf(f.Value))}
	case event.Overruled:
		p = Event{Type: "overruled"}
	case event.Said, event.Refused, event.Noted, event.Limited, event.Absent, event.Queued, event.Imported:
		p = Event{Type: "said"}
	}
	if p.Type != "" {
		p.Rule = e.Rule
		p.Text = words.Printable(render.Sentence(e))
	}
	return p.about(e.Who)
}

func (e Event) about(who event.Person) Event {
	e.Shared = who.ID == formula.Shared
	if !e.Shared {
		e.Who = who.Name
	}
	return e
}

func literal(text, json string) *Value { return new(view.ValueOf(event.Value{Text: text, JSON: json})) }

func number(n int64) *Value { return literal(strconv.FormatInt(n, 10), strconv.FormatInt(n, 10)) }

func flag(on bool) *Value { return literal(strconv.FormatBool(on), strconv.FormatBool(on)) }

func word(sight event.Sight) *Value { return literal(string(sight), strconv.Quote(string(sight))) }

func namesOf(people []event.Person) []string {
	names := make([]string, len(people))
	for i, p := range people {
		names[i] = p.Name
	}
	return names
}
