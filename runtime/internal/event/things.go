package event

import (
	"cmp"
	"encoding/json"
	"strconv"
)

// A Person is a character, under the name that it had at the time. The zero Person is nobody.
type Person struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// A Sight is how much the players see of a character.
type Sight string

// The sights. UsualSight is NumbersSight for the party, and HealthSight for anyone else.
const (
	UsualSight   Sight = ""
	NoSight      Sight = "hidden"
	NameSight    Sight = "name"
	HealthSight  Sight = "health"
	NumbersSight Sight = "numbers"
)

// A Value is a value of the rules language, as a person reads it and as a program does.
type Value struct {
	Text string `json:"text"`
	// JSON is empty for nobody and none, and in an explanation for a list or a text.
	JSON string `json:"json,omitzero"`
}

// Data is the value as JSON.
func (v Value) Data() json.RawMessage { return json.RawMessage(cmp.Or(v.JSON, "null")) }

// Number is the value if it is a number, and otherwise 0.
func (v Value) Number() float64 {
	n, _ := strconv.ParseFloat(v.JSON, 64)
	return n
}

// A Named is a value with what it is called.
type Named struct {
	Name  string `json:"name"`
	Value Value  `json:"value"`
}

// A Source is a block of a rule file.
type Source struct {
	Address string `json:"address"`
	Kind    string `json:"kind"`
	// At is the file and line. Replaces is where the block stood before a house rule changed it.
	At       string `json:"at"`
	Replaces string `json:"replaces,omitzero"`
	Book     string `json:"book,omitzero"`
	Ruling   string `json:"ruling,omitzero"`
	// House is set if a house rule declared or changed the block.
	House bool `json:"house,omitzero"`
}

// A Test is a when that was true, with the values that it read.
type Test struct {
	Text string  `json:"text"`
	Read []Named `json:"read,omitzero"`
}

// Shape tells how a stat is laid out on a sheet.
type Shape string

// The shapes.
const (
	Single Shape = ""
	Pool   Shape = "pool"
	Flag   Shape = "flag"
	List   Shape = "list"
)

// A Trait is one stat of one character. A pool has both its halves.
type Trait struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Shape Shape  `json:"shape,omitzero"`
	Value Value  `json:"value"`
	// N is the value of a number, or 1 for a flag that is set. Max is a pool's maximum.
	N   int64 `json:"n,omitzero"`
	Max int64 `json:"max,omitzero"`
	// Problem says why the value cannot be worked out.
	Problem string `json:"problem,omitzero"`
}

// A Held is one copy of a condition.
type Held struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Level is 0 for a condition without levels. Note is the label that it was given when it was put on.
	Level int64  `json:"level,omitzero"`
	Note  string `json:"note,omitzero"`
	// Kind is the value that tells this copy from the others, if the condition has distinct ones.
	Kind   string `json:"kind,omitzero"`
	Left   Left   `json:"left,omitzero"`
	Hidden bool   `json:"hidden,omitzero"`
	// Final marks one that takes away every turn until it is cleared.
	Final bool `json:"final,omitzero"`
}

// A Feature is one that a character has. Like names the feature behind a copy that has its own Name.
type Feature struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Like  string `json:"like,omitzero"`
	// One that is Counted has so many Uses, of which some are Left.
	Counted bool  `json:"counted,omitzero"`
	Uses    int64 `json:"uses,omitzero"`
	Left    int64 `json:"left,omitzero"`
	Hidden  bool  `json:"hidden,omitzero"`
}

// Wording is the label, with the uses if they are counted.
func (f Feature) Wording() string {
	if !f.Counted {
		return f.Label
	}
	return f.Label + " " + strconv.FormatInt(f.Left, 10) + "/" + strconv.FormatInt(f.Uses, 10)
}

// Left is what a condition is waiting for. It is zero for one that lasts until it is cleared.
type Left struct {
	Time  Value     `json:"time,omitzero"`
	Scene bool      `json:"scene,omitzero"`
	Fight bool      `json:"fight,omitzero"`
	Turns []TurnEnd `json:"turns,omitzero"`
}

// A TurnEnd is the start or the end of someone's next turn. Begun marks that the turn is under way.
type TurnEnd struct {
	Who   Person `json:"who"`
	End   bool   `json:"end,omitzero"`
	Begun bool   `json:"begun,omitzero"`
}

// A Question is an open choice, with the answers on offer as they would be typed.
type Question struct {
	Who Person `json:"who"`
	// Label names the choice, and Text is its question if it has one.
	Label   string   `json:"label"`
	Text    string   `json:"text,omitzero"`
	Answers []string `json:"answers,omitzero"`
	// Waits is set if a command is waiting for the answer.
	Waits   bool   `json:"waits,omitzero"`
	Problem string `json:"problem,omitzero"`
}

// A Backlog is the oldest question of each of the first few characters who have one, and how many there are in all.
type Backlog struct {
	First []Question `json:"first"`
	Total int        `json:"total"`
}
