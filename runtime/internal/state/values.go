package state

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
)

// Values are stored by what they mean, not by position, so that they survive a change of rules: numbers, flags,
// text and lists as in JSON, a member of a set as its name, and the rest as a tagged object.
type tagged struct {
	Who   *int64 `json:"who,omitzero"`
	Over  int64  `json:"over,omitzero"`
	Until string `json:"until,omitzero"`
	N     int64  `json:"n,omitzero"`
	// Row and Cells are a row of a character's own.
	Row   string `json:"row,omitzero"`
	Cells named  `json:"cells,omitzero"`
}

var untilNames = []string{
	formula.TimeIsUp: "time", formula.TurnStarts: "turn_start", formula.TurnEnds: "turn_end", formula.SceneEnds: "scene_end", formula.Never: "never",
	formula.ThisTurnEnds: "this_turn_end", formula.RoundEnds: "round_end", formula.FightEnds: "fight_end",
}

// Marshal encodes a record of plain data, which cannot fail.
func Marshal[T any](v T) json.RawMessage {
	data, _ := json.Marshal(v) //nolint:errchkjson // see above
	return data
}

func encodeValue(v formula.Value, t formula.Type) json.RawMessage {
	switch {
	case t.List:
		entries := make([]json.RawMessage, len(v.List()))
		for i, entry := range v.List() {
			entries[i] = encodeValue(entry, t.Elem())
		}
		return Marshal(entries)
	case t.Kind == formula.Flag:
		return strconv.AppendBool(nil, v.True())
	case t.Kind == formula.Text, t.Kind == formula.Dice:
		return Marshal(v.Text())
	case t.Kind == formula.Name && v.IsOwnRow():
		return Marshal(tagged{Row: v.Text(), Cells: encodeFields(v.List(), t.Set.Columns)})
	case t.Kind == formula.Name && v.N == 0:
		return []byte("null")
	case t.Kind == formula.Name:
		return Marshal(t.Set.Members[v.Index()].Name)
	case t.Kind == formula.Character:
		return Marshal(tagged{Who: &v.N})
	case t.Kind == formula.Duration:
		return Marshal(tagged{Until: untilNames[v.Until()], N: v.N})
	case v.Denominator() != 1:
		return Marshal(tagged{N: v.N, Over: v.Denominator()})
	}
	return strconv.AppendInt(nil, v.N, 10)
}

// decodeValue reports whether all of the stored value fits the type. Of a list it gives the entries that do, and
// of a character's own row the cells.
func decodeValue(data json.RawMessage, t formula.Type) (formula.Value, bool) {
	var text string
	switch {
	case t.List:
		var entries []json.RawMessage
		var list []formula.Value
		err := json.Unmarshal(data, &entries)
		whole := err == nil
		for _, entry := range entries {
			v, fits := decodeValue(entry, t.Elem())
			whole = whole && fits
			if fits || v.IsOwnRow() {
				list = append(list, v)
			}
		}
		return formula.List(list), whole
	case t.Kind == formula.Flag:
		return formula.Bool(string(data) == "true"), string(data) == "true" || string(data) == "false"
	case t.Kind == formula.Text:
		err := json.Unmarshal(data, &text)
		return formula.String(text), err == nil
	case t.Kind == formula.Dice:
		return decodeDice(data)
	case t.Kind == formula.Name && t.Set.Open && bytes.HasPrefix(data, []byte("{")):
		return decodeRow(data, t.Set)
	case t.Kind == formula.Name:
		err := json.Unmarshal(data, &text)
		if err == nil {
			i, ok := t.Set.Find(text)
			if ok {
				return formula.Nth(i), true
			}
		}
		return formula.Value{}, string(data) == "null"
	case len(data) == 0 || data[0] != '{':
		n, err := strconv.ParseInt(string(data), 10, 64)
		return formula.Int(n), err == nil && t.Numeric()
	}
	return decodeTagged(data, t)
}

func decodeTagged(data json.RawMessage, t formula.Type) (formula.Value, bool) {
	var object tagged
	err := json.Unmarshal(data, &object)
	switch {
	case err != nil:
	case t.Kind == formula.Character && object.Who != nil:
		return formula.Int(*object.Who), true
	case t.Kind == formula.Fraction && object.Over > 0:
		return formula.Ratio(object.N, object.Over), true
	case t.Kind == formula.Duration && slices.Contains(untilNames, object.Until):
		return formula.Lasting(formula.Until(slices.Index(untilNames, object.Until)), object.N), true //nolint:gosec // a short list
	}
	return formula.Value{}, false
}

// decodeDice also takes a number, which is what a stat may have been before it was dice.
func decodeDice(data json.RawMessage) (formula.Value, bool) {
	text := strings.Trim(string(data), `"`)
	err := json.Unmarshal(data, &text)
	if err == nil && text == "" {
		return formula.Value{}, true
	}
	parsed, err := dice.Parse(text)
	if err != nil {
		return formula.Value{}, false
	}
	return formula.String(parsed.String()), true
}

// decodeRow gives a column that the row lacks its default. A row with a cell that has no place does not fit.
func decodeRow(data json.RawMessage, table *formula.Set) (formula.Value, bool) {
	var object tagged
	err := json.Unmarshal(data, &object)
	if err != nil || object.Row == "" {
		return formula.Value{}, false
	}
	cells := slices.Clone(table.Defaults)
	unfit := decodeFields(object.Cells, cells, table.Columns)
	return formula.OwnRow(object.Row, cells), len(unfit) == 0
}

// named is values by the names of their stats, details or parameters.
type named map[string]json.RawMessage

func encodeFields(values []formula.Value, fields []formula.Field) named {
	stored := make(named, len(fields))
	for i, f := range fields {
		stored[f.Name] = encodeValue(values[i], f.Type)
	}
	return stored
}

// decodeFields overwrites values with those that are stored and fit, and returns the others.
func decodeFields(stored named, values []formula.Value, fields []formula.Field) (unfit named) {
	unfit = named{}
	maps.Copy(unfit, stored)
	for i, f := range fields {
		data, ok := stored[f.Name]
		if ok {
			v, fits := decodeValue(data, f.Type)
			if fits {
				values[i] = v
				delete(unfit, f.Name)
			}
		}
	}
	return unfit
}
