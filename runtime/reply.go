package runtime

import (
	"slices"
	"strconv"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Reply is the answer to a command. A blank line or a comment gets the zero Reply.
type Reply struct {
	// Text is the reply as a person reads it, without colour.
	Text string `json:"text"`
	// Spans is Text in pieces, each with the style that a screen should give it.
	Spans []Span `json:"-"`
	// Events lists what the command did, in order. For undo, redo and amend it is how the table now differs.
	Events []Event `json:"events,omitzero"`
	// Characters comes with show.
	Characters []Character `json:"characters,omitzero"`
	// Shared comes with show, if the table has stats of its own.
	Shared map[string]Value `json:"shared,omitzero"`
	// Value comes with eval, roll, and an action that has a result.
	Value *Value `json:"value,omitzero"`
	// Odds comes with odds.
	Odds *Odds `json:"odds,omitzero"`
	// Simulation comes with simulate.
	Simulation *Simulation `json:"simulation,omitzero"`
	// Questions lists the 20 oldest open questions, after a command that changed the game or with show.
	Questions []Question `json:"questions,omitzero"`
	// Rules lists the address of each rule that the command ran.
	Rules []string `json:"rules,omitzero"`
	// Quit is set by quit.
	Quit bool `json:"quit,omitzero"`
}

// A Span is a piece of a reply. Its Style is "result", "gained", "good", "warning", "faint", or "" for ordinary text.
type Span struct{ Text, Style string }

// A Character is a sheet, with the values that are in effect.
type Character struct {
	Name       string           `json:"name"`
	Stats      map[string]Value `json:"stats"`
	Conditions []Condition      `json:"conditions"`
	Items      map[string]int64 `json:"items"`
	Equipped   []string         `json:"equipped,omitzero"`
	Notes      []string         `json:"notes,omitzero"`
}

// A Condition is one that is on.
type Condition struct {
	Name string `json:"name"`
	// Level is 0 for a condition without levels.
	Level int64  `json:"level,omitzero"`
	Label string `json:"label,omitzero"`
	// Left words how long it lasts, unless that is until it is cleared.
	Left string `json:"left,omitzero"`
	// Kind is the value that tells this copy from the others, if the condition has distinct ones.
	Kind string `json:"kind,omitzero"`
}

// A Question waits for: choose ANSWER for WHO.
type Question struct {
	Who     string   `json:"who"`
	Text    string   `json:"text"`
	Answers []string `json:"answers"`
}

// A Value is a number, a flag, a word, a character's name, a list of those, or nothing.
type Value struct{ text, json string }

func valueOf(v event.Value) Value { return Value{v.Text, v.JSON} }

// String words the value for a person.
func (v Value) String() string { return v.text }

// Number gives the value if it is a number.
func (v Value) Number() (n float64, ok bool) {
	n, err := strconv.ParseFloat(v.json, 64)
	return n, err == nil
}

// Flag gives the value if it is true or false.
func (v Value) Flag() (flag, ok bool) { return v.json == "true", v.json == "true" || v.json == "false" }

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return event.Value{JSON: v.json}.Data(), nil }

func replyOf(result commands.Result) Reply {
	reply := Reply{
		Text: words.Printable(result.Text.String()), Spans: spansOf(result.Text), Events: eventsOf(result.Record),
		Simulation: result.Simulation, Rules: result.Rules, Quit: result.Quit,
	}
	if result.Characters != nil {
		reply.Characters = make([]Character, len(result.Characters))
	}
	for i, c := range result.Characters {
		reply.Characters[i] = characterOf(c)
	}
	for _, q := range result.Questions {
		reply.Questions = append(reply.Questions, Question{q.Who.Name, words.Line(render.Question(q)), q.Answers})
	}
	if result.Shared != nil {
		reply.Shared = statsOf(result.Shared)
	}
	if result.Value != nil {
		reply.Value = new(valueOf(*result.Value))
	}
	if result.Odds != nil {
		reply.Odds = new(oddsOf(*result.Odds))
	}
	return reply
}

func spansOf(text render.Text) (spans []Span) {
	for i, line := range text {
		if i > 0 {
			spans = append(spans, Span{Text: "\n"})
		}
		for _, span := range line {
			spans = append(spans, Span{words.Printable(span.Text), string(span.Style)})
		}
	}
	return spans
}

func statsOf(stats []view.Stat) map[string]Value {
	values := make(map[string]Value, len(stats))
	for _, stat := range stats {
		if stat.Problem != "" {
			stat.Value.Text = "?"
		}
		values[stat.Name] = valueOf(stat.Value)
	}
	return values
}

func characterOf(c view.Character) Character {
	sheet := Character{Name: c.Who.Name, Stats: statsOf(c.Stats), Conditions: []Condition{}, Items: map[string]int64{}, Notes: slices.Clone(c.Notes)}
	for _, h := range c.Conditions {
		sheet.Conditions = append(sheet.Conditions, conditionOf(h.Held))
	}
	for _, item := range c.Items {
		sheet.Items[item.Name] = item.Count
		if item.Worn {
			sheet.Equipped = append(sheet.Equipped, item.Name)
		}
	}
	return sheet
}

func conditionOf(h event.Held) Condition {
	return Condition{h.Name, h.Level, words.Line(h.Note), render.TimeLeft(h.Left), words.Line(h.Kind)}
}
