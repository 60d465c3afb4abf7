package model

// An Event is a moment at which hooks run.
type Event int

// The events. Timer is the event of every blocks.
const (
	TurnStart Event = iota
	TurnEnd
	RoundEnd
	FightStart
	SceneEnd
	SessionEnd
	ItemUsed
	Gained
	Lost
	Expired
	Timer
	RoundStart
	Equipped
	Unequipped
	PlayOut
	TakeSides
	// OwnEvents is the first of the game's own events, which follow in the order of Ruleset.Events.
	OwnEvents
)

// EventNames spells the events before Timer.
var EventNames = []string{"turn_start", "turn_end", "round_end", "fight_start", "scene_end", "session_end", "item_used", "gain", "lose", "expire"}

// EventsByName has every event that an on block can name.
var EventsByName = func() map[string]Event {
	events := map[string]Event{"round_start": RoundStart, "equip": Equipped, "unequip": Unequipped, "play_out": PlayOut, "take_sides": TakeSides}
	for event := range Timer {
		events[EventNames[event]] = event
	}
	return events
}()

// EventName spells an event as an on block does.
func (r *Ruleset) EventName(event Event) string {
	for name, other := range EventsByName {
		if other == event {
			return name
		}
	}
	return r.Events[event-OwnEvents].Name
}

// A Hook is an on or every block.
type Hook struct {
	*About
	Body
	Interval int64
	Event    Event
	// Shared is set if it runs once, for the table, and not for each character.
	Shared bool
	// ItemSlot is where a hook on equipping has the item, and SideSlot where one on taking sides has the side.
	ItemSlot, SideSlot int
}
