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

// EventNames spells the language's events as an on block does. Timer has no name.
var EventNames = [OwnEvents]string{
	TurnStart: "turn_start", TurnEnd: "turn_end", RoundStart: "round_start", RoundEnd: "round_end", FightStart: "fight_start",
	SceneEnd: "scene_end", SessionEnd: "session_end", ItemUsed: "item_used", Gained: "gain", Lost: "lose", Expired: "expire",
	Equipped: "equip", Unequipped: "unequip", PlayOut: "play_out", TakeSides: "take_sides",
}

// EventName spells any event as an on block does.
func (r *Ruleset) EventName(event Event) string {
	if event < OwnEvents {
		return EventNames[event]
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
