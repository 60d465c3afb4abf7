package event

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// Facts has one of each type of fact.
var Facts = []Fact{
	Entered{}, Fired{}, Consulted{}, Assigned{}, Sum{}, Roll{}, Faces{}, Raised{}, Stat{},
	Condition{}, Detail{}, Item{}, Equipped{}, Added{}, Removed{}, Shown{}, Renamed{}, Grouped{}, Initiative{},
	Order{}, Joined{}, Withdrew{}, Turn{}, Skipped{}, Time{}, Ended{}, Said{}, Refused{},
	Overruled{}, Noted{}, Asked{}, Limited{}, Absent{}, Queued{}, Imported{}, RulesChanged{}, Option{}, Result{},
	Jotted{}, Moved{}, Tactic{}, Decided{}, Granted{}, FeatureDetail{}, Answered{},
}

// typeOf names a fact in a campaign.
func typeOf(fact Fact) string { return reflect.TypeOf(fact).Name() }

type stored[F any] struct {
	Type  string `json:"type"`
	Who   Person `json:"who,omitzero"`
	Rule  string `json:"rule,omitzero"`
	Depth int    `json:"depth,omitzero"`
	What  F      `json:"what"`
}

// MarshalJSON gives the form in which a campaign stores the event.
func (e Event) MarshalJSON() ([]byte, error) {
	return json.Marshal(stored[Fact]{typeOf(e.What), e.Who, e.Rule, e.Depth, e.What})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (e *Event) UnmarshalJSON(data []byte) error {
	var s stored[json.RawMessage]
	err := json.Unmarshal(data, &s)
	if err != nil {
		return err
	}
	for _, sample := range Facts {
		if typeOf(sample) == s.Type {
			fact := reflect.New(reflect.TypeOf(sample))
			err := json.Unmarshal(s.What, fact.Interface())
			*e = Event{s.Who, s.Rule, s.Depth, fact.Elem().Interface().(Fact)}
			return err
		}
	}
	return fmt.Errorf("there is no event of type %q", s.Type)
}

func (Entered) fact()       {}
func (Fired) fact()         {}
func (Consulted) fact()     {}
func (Assigned) fact()      {}
func (Sum) fact()           {}
func (Roll) fact()          {}
func (Faces) fact()         {}
func (Raised) fact()        {}
func (Stat) fact()          {}
func (Condition) fact()     {}
func (Detail) fact()        {}
func (Item) fact()          {}
func (Equipped) fact()      {}
func (Added) fact()         {}
func (Removed) fact()       {}
func (Shown) fact()         {}
func (Renamed) fact()       {}
func (Grouped) fact()       {}
func (Initiative) fact()    {}
func (Order) fact()         {}
func (Joined) fact()        {}
func (Withdrew) fact()      {}
func (Turn) fact()          {}
func (Skipped) fact()       {}
func (Time) fact()          {}
func (Ended) fact()         {}
func (Said) fact()          {}
func (Refused) fact()       {}
func (Overruled) fact()     {}
func (Noted) fact()         {}
func (Answered) fact()      {}
func (Asked) fact()         {}
func (Limited) fact()       {}
func (Absent) fact()        {}
func (Queued) fact()        {}
func (Imported) fact()      {}
func (RulesChanged) fact()  {}
func (Option) fact()        {}
func (Result) fact()        {}
func (Jotted) fact()        {}
func (Moved) fact()         {}
func (Tactic) fact()        {}
func (Decided) fact()       {}
func (Granted) fact()       {}
func (FeatureDetail) fact() {}
