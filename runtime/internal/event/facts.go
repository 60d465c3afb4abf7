package event

import (
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/term"
)

// How the rules reached a result.
type (
	// Entered is an action, item, threshold, hook or answer starting. An action has Arguments; the others are
	// about the event's Who. Cause labels the condition or hook behind a timer or an event.
	Entered struct {
		Block     Source  `json:"block"`
		Arguments []Named `json:"arguments,omitzero"`
		Test      *Test   `json:"test,omitzero"`
		Cause     string  `json:"cause,omitzero"`
	}
	// Fired is a rule or a let running.
	Fired struct {
		Block Source `json:"block"`
		Test  *Test  `json:"test,omitzero"`
	}
	// Consulted is an option being read, with its Value, or a formula or table that carries a ruling.
	Consulted struct {
		Block Source `json:"block"`
		Value Value  `json:"value,omitzero"`
	}
	// Assigned is a param or a let getting a value with no arithmetic to show. If it has a Source, which names the
	// rule, the value replaces one that the reply may have shown.
	Assigned struct {
		Name   string `json:"name"`
		Value  Value  `json:"value"`
		From   Value  `json:"from,omitzero"`
		Source string `json:"source,omitzero"`
	}
	// Sum is arithmetic. Label is what receives it, if that is worth saying.
	Sum struct {
		Label string    `json:"label,omitzero"`
		Term  term.Term `json:"term"`
		Total Value     `json:"total"`
		// Source names the rule, if that is changing a figure which the action had already.
		Source string `json:"source,omitzero"`
		// Hidden is set if it is for a param that is only bookkeeping.
		Hidden bool `json:"hidden,omitzero"`
	}
	// Roll is dice rolled for their total.
	Roll struct {
		Result dice.Result `json:"result"`
	}
	// Faces is dice rolled for rules that look at each one.
	Faces struct {
		Notation string  `json:"notation"`
		Faces    []int64 `json:"faces"`
	}
	// Raised is a rolled amount being brought up to the least that is allowed.
	Raised struct {
		Label string `json:"label"`
		From  int64  `json:"from"`
		To    int64  `json:"to"`
	}
)

// Changes to a character.
type (
	// Stat is a change to the value in effect or, if Base is set, to a base that a modifier hides. Indirect marks
	// a stat that was not itself set: it is modified by, or worked out from, something that changed.
	Stat struct {
		Name     string `json:"name"`
		Label    string `json:"label"`
		From     Value  `json:"from"`
		To       Value  `json:"to"`
		Base     bool   `json:"base,omitzero"`
		Indirect bool   `json:"indirect,omitzero"`
		Hidden   bool   `json:"hidden,omitzero"`
	}
	// Condition is a change of level, label or duration. Level 0 is off, and 1 is on for a condition without levels.
	Condition struct {
		Held   Held   `json:"held"`
		From   int64  `json:"from"`
		To     int64  `json:"to"`
		Ruling string `json:"ruling,omitzero"`
		// After is how far into a long wait it happened.
		After string `json:"after,omitzero"`
	}
	// Detail is a change to a param of a condition that stays on.
	Detail struct {
		Held  Held   `json:"held"`
		Name  string `json:"name"`
		Label string `json:"label"`
		From  Value  `json:"from"`
		To    Value  `json:"to"`
		// Hidden is set for a param that is only bookkeeping.
		Hidden bool `json:"hidden,omitzero"`
	}
	// Granted is a feature being given or, if Revoked, taken away.
	Granted struct {
		Feature Feature `json:"feature"`
		Revoked bool    `json:"revoked,omitzero"`
	}
	// FeatureDetail is a change to the uses of a feature, or to one of its params.
	FeatureDetail struct {
		Feature Feature `json:"feature"`
		Name    string  `json:"name"`
		Label   string  `json:"label"`
		From    Value   `json:"from"`
		To      Value   `json:"to"`
		Hidden  bool    `json:"hidden,omitzero"`
	}
	// Item is a change to how many are carried.
	Item struct {
		Name  string `json:"name"`
		Label string `json:"label"`
		From  int64  `json:"from"`
		To    int64  `json:"to"`
	}
	// Equipped is an item being put on or taken off.
	Equipped struct {
		Name  string `json:"name"`
		Label string `json:"label"`
		Worn  bool   `json:"worn"`
	}
	// Jotted is a note being written on a sheet, or Erased.
	Jotted struct {
		Text   string `json:"text"`
		Erased bool   `json:"erased,omitzero"`
	}
)

// Who is at the table.
type (
	// Added is a newcomer, with its main pool and the stats that were typed for it.
	Added struct {
		Given []Trait `json:"given,omitzero"`
	}
	// Removed is a character leaving the table. In a net effect it has the Sight that the players last had of it.
	Removed struct {
		Sight Sight `json:"sight,omitzero"`
	}
	// Shown is a change to how much the players see of a character.
	Shown struct {
		From Sight `json:"from,omitzero"`
		To   Sight `json:"to,omitzero"`
	}
	// Renamed is a character getting the name that the event's Who has.
	Renamed struct {
		From string `json:"from"`
	}
	// Grouped is a group being named or, with no Members, forgotten.
	Grouped struct {
		Name    string   `json:"name"`
		Members []Person `json:"members,omitzero"`
	}
)

// Turns and time.
type (
	// Initiative is some characters getting a place in the order.
	Initiative struct {
		Members []Person `json:"members"`
		Score   Value    `json:"score"`
	}
	// Order is the turn order, whenever it has changed.
	Order struct {
		Members []Person `json:"members"`
	}
	// Moved is a fighter getting a place next to another, which may have to wait for the NextRound.
	Moved struct {
		Anchor    Person `json:"anchor"`
		After     bool   `json:"after,omitzero"`
		NextRound bool   `json:"next_round,omitzero"`
		Delayed   bool   `json:"delayed,omitzero"`
	}
	// Joined is a latecomer entering the fight.
	Joined struct{}
	// Withdrew is a character leaving the fight.
	Withdrew struct{}
	// Turn is a turn beginning. It is nobody's if whoever had it has left.
	Turn struct {
		Round int64 `json:"round"`
	}
	// Skipped is a turn being lost to the condition with that label.
	Skipped struct {
		Label string `json:"label"`
	}
	// Tactic is a turn being played by the tactic of that name or, with none, let go by because none fits.
	Tactic struct {
		Name  string `json:"name,omitzero"`
		Label string `json:"label,omitzero"`
	}
	// Decided is a side being defeated in a fight that was played out. Standing is who is left of the other.
	Decided struct {
		Standing []Person `json:"standing,omitzero"`
		Round    int64    `json:"round,omitzero"`
	}
	// Time is the clock moving, in milliseconds. Round is the length of a round.
	Time struct {
		From  int64 `json:"from"`
		To    int64 `json:"to"`
		Span  Value `json:"span"`
		Round int64 `json:"round"`
	}
	// Ended is the end of a fight, scene or session.
	Ended struct {
		Period Period `json:"period"`
	}
)

// A Period is a stretch of play that the GM ends.
type Period string

// The periods.
const (
	Fight   Period = "fight"
	Scene   Period = "scene"
	Session Period = "session"
)

// Changes to the rules in force.
type (
	// RulesChanged is the table moving to other rule files.
	RulesChanged struct {
		Name  string `json:"name"`
		Title string `json:"title"`
		File  string `json:"file"`
	}
	// Option is an option getting another value. Words lists what it can be, if it is a word.
	Option struct {
		Name    string   `json:"name"`
		From    Value    `json:"from"`
		To      Value    `json:"to"`
		Default Value    `json:"default"`
		Words   []string `json:"words,omitzero"`
	}
)

// What the table is told.
type (
	// Said is the rules' own words. After is how far into a long wait they came.
	Said struct {
		Text  string `json:"text"`
		After string `json:"after,omitzero"`
	}
	// Refused is a refusal under a timer, event or threshold, which stops only its own block.
	Refused Said
	// Overruled is a refusal that the GM forced.
	Overruled Said
	// Noted is a note in an imported script.
	Noted Said
	// Answered is an offer, or a choice that waits, being settled.
	Answered struct {
		Choice   Source `json:"choice"`
		Question string `json:"question"`
		Answer   string `json:"answer"`
	}
	// Asked is a question being opened.
	Asked struct {
		Choice Source `json:"choice"`
		Name   string `json:"name"`
	}
	// Result is what an action that was typed gave.
	Result struct {
		Name  string `json:"name"`
		Label string `json:"label"`
		Value Value  `json:"value"`
		// Evident is set when the events before it already show the number.
		Evident bool `json:"evident,omitempty"`
	}
	// Limited is a stat stopping short of what it was set to.
	Limited struct {
		Label string `json:"label"`
		At    int64  `json:"at"`
	}
	// Absent is the clearing of a condition that was not on.
	Absent struct {
		Held Held `json:"held"`
	}
	// Queued is the faces of real dice being given or, with none, forgotten.
	Queued struct {
		Faces []int64 `json:"faces,omitzero"`
	}
	// Imported is a roster or a script being played as one step.
	Imported struct {
		File string `json:"file"`
	}
)

// Total adds the faces up.
func (f Faces) Total() (total int64) {
	for _, face := range f.Faces {
		total += face
	}
	return total
}
