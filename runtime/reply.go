package runtime

import (
	"encoding/json"
	"strconv"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Reply is the answer to a command. A blank line or a comment gets the zero Reply.
type Reply struct {
	// Text is the reply as a person reads it, without colour.
	Text string `json:"text"`
	// Characters comes with show.
	Characters []Character `json:"characters,omitzero"`
	// Value comes with eval and roll.
	Value *Value `json:"value,omitzero"`
	// Odds comes with odds.
	Odds *Odds `json:"odds,omitzero"`
	// Questions lists the 20 oldest open questions, after a command that changed the game or with show.
	Questions []Question `json:"questions,omitzero"`
	// Rules lists the address of each rule that the command ran.
	Rules []string `json:"rules,omitzero"`
	// Quit is set by quit.
	Quit bool `json:"quit,omitzero"`
}

// A Character is a sheet, with the values that are in effect.
type Character struct {
	Name       string           `json:"name"`
	Stats      map[string]Value `json:"stats"`
	Conditions []Condition      `json:"conditions"`
	Items      map[string]int64 `json:"items"`
	Equipped   []string         `json:"equipped,omitzero"`
}

// A Condition is one that is on.
type Condition struct {
	Name string `json:"name"`
	// Level is 0 for a condition without levels.
	Level int64  `json:"level,omitzero"`
	Label string `json:"label,omitzero"`
	// Left words how long it lasts, unless that is until it is cleared.
	Left string `json:"left,omitzero"`
}

// A Question waits for: choose ANSWER for WHO.
type Question struct {
	Who     string   `json:"who"`
	Text    string   `json:"text"`
	Answers []string `json:"answers"`
}

// A Value is a number, a flag, a word, a character's name, a list of those, or nothing.
type Value struct{ text, json string }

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
func (v Value) MarshalJSON() ([]byte, error) {
	if v.json == "" {
		return []byte("null"), nil
	}
	return []byte(v.json), nil
}

func valueOf(schema *formula.Schema, s *state.State, v formula.Value, t formula.Type) Value {
	value := Value{text: words.Printable(schema.Show(v, t, s.Name))}
	quoted := func(text string) string {
		data, _ := json.Marshal(text) //nolint:errchkjson // a string always encodes
		return string(data)
	}
	switch {
	case t.List:
		data := []byte{'['}
		for i, entry := range v.List() {
			if i > 0 {
				data = append(data, ',')
			}
			encoded, _ := valueOf(schema, s, entry, t.Elem()).MarshalJSON()
			data = append(data, encoded...)
		}
		value.json = string(append(data, ']'))
	case t.Numeric() && v.Denominator() != 1:
		value.json = strconv.FormatFloat(v.Float(), 'f', -1, 64)
	case t.Numeric(), t.Is(formula.Flag):
		value.json = value.text
	case t.Is(formula.Text), t.Is(formula.Duration), t.Is(formula.Character) && v.N != 0:
		value.json = quoted(value.text)
	case t.Is(formula.Name) && v.N != 0:
		value.json = quoted(t.Set.Members[v.Index()].Name)
	}
	return value
}

func characterOf(m *engine.Machine, id int64) Character {
	c := m.Characters[id]
	sheet := Character{Name: c.Name, Stats: make(map[string]Value, len(c.Base)), Conditions: []Condition{}, Items: map[string]int64{}}
	for i, stat := range m.Rules.Stats {
		sheet.Stats[stat.Name] = Value{text: "?"}
		if v, err := m.Read(id, i); err == nil {
			sheet.Stats[stat.Name] = valueOf(m.Rules.Schema, &m.State, v, stat.Type)
		}
	}
	for _, h := range c.Held {
		declared := m.Rules.Conditions[h.Condition]
		sheet.Conditions = append(sheet.Conditions, Condition{
			Name: declared.Name, Level: min(declared.MaxLevel, h.Details[formula.DetailLevel].N),
			Label: words.Line(h.Details[formula.DetailLabel].Text()), Left: m.TimeLeft(h.Ends),
		})
	}
	for _, s := range c.Items {
		if sheet.Items[m.Rules.Items[s.Item].Name] = s.Count; s.Worn {
			sheet.Equipped = append(sheet.Equipped, m.Rules.Items[s.Item].Name)
		}
	}
	return sheet
}

// questionsOf lists the oldest open questions; a reply is not made to grow with a backlog.
func questionsOf(m *engine.Machine) (questions []Question) {
	const most = 20
	for _, q := range m.Questions[:min(most, len(m.Questions))] {
		text, answers := m.Pose(q)
		questions = append(questions, Question{m.Name(q.Who), words.Line(text), answers})
	}
	return questions
}
