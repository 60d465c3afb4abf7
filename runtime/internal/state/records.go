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
	"github.com/houserule-dev/houserule/lang/model"
)

// These records are the campaign format. A field can be added; changing one needs a new format version.
type (
	characterRecord struct {
		Name       string          `json:"name"`
		Stats      named           `json:"stats"`
		Conditions []heldRecord    `json:"conditions,omitzero"`
		Items      []stackRecord   `json:"items,omitzero"`
		Features   []featureRecord `json:"features,omitzero"`
		Initiative Score           `json:"initiative,omitzero"`
		Kept       *Kept           `json:"kept,omitzero"`
		Fired      []string        `json:"fired,omitzero"` // lacking before format 3
		Improvised
	}
	heldRecord struct {
		Name    string `json:"name"`
		Details named  `json:"details,omitzero"`
		Since   int64  `json:"since,omitzero"`
		Ends    Ending `json:"ends"`
		Kept    named  `json:"kept,omitempty"`
	}
	stackRecord struct {
		Name  string `json:"name"`
		Count int64  `json:"count"`
		Worn  bool   `json:"worn,omitzero"`
	}
	questionRecord struct {
		Choice string `json:"choice"`
		Who    int64  `json:"who"`
		Args   named  `json:"args,omitzero"`
		Step   int64  `json:"step,omitzero"`
	}
)

// Kept is what a character has that the rules in force do not declare. It comes back when they do.
type Kept struct {
	Stats      named           `json:"stats,omitzero"`
	Conditions []heldRecord    `json:"conditions,omitzero"`
	Items      []stackRecord   `json:"items,omitzero"`
	Features   []featureRecord `json:"features,omitzero"`
}

// A Leftover is one thing that is Kept. Stat is the stored value of a stat, and Count how many there are of an item.
type Leftover struct {
	Name        string
	Stat        json.RawMessage
	Count       int64
	IsCondition bool
}

// Undeclared lists all that a character has and the rules in force do not declare.
func (c *Character) Undeclared() []Leftover {
	left := c.Kept.all()
	var details []string
	for _, h := range c.Held {
		details = append(details, slices.Sorted(maps.Keys(h.kept))...)
	}
	for _, f := range c.Features {
		details = append(details, slices.Sorted(maps.Keys(f.kept))...)
	}
	for _, name := range details {
		left = append(left, Leftover{Name: name})
	}
	return left
}

func (k *Kept) all() (left []Leftover) {
	if k == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(k.Stats)) {
		left = append(left, Leftover{Name: name, Stat: k.Stats[name]})
	}
	for _, h := range k.Conditions {
		left = append(left, Leftover{Name: h.Name, IsCondition: true})
	}
	for _, f := range k.Features {
		left = append(left, Leftover{Name: f.Name})
	}
	for _, s := range k.Items {
		left = append(left, Leftover{Name: s.Name, Count: s.Count})
	}
	return left
}

func encodeCharacter(c *Character, rules *model.Ruleset) json.RawMessage {
	r := recordOf(c, rules)
	r.Fired = append([]string{}, c.keptFired...)
	i := 0
	for _, t := range rules.Thresholds {
		if t.Shared != (c.ID == formula.Shared) {
			continue
		}
		if i < len(c.Fired) && c.Fired[i] {
			r.Fired = append(r.Fired, ThresholdName(t))
		}
		i++
	}
	return Marshal(r)
}

// ThresholdName is what a threshold is stored as.
func ThresholdName(t *model.Threshold) string {
	if t.Table == nil {
		return t.Name
	}
	return t.Name + "." + t.Table.NameOf(t.Row)
}

func recordOf(c *Character, rules *model.Ruleset) characterRecord {
	r := characterRecord{Name: c.Name, Stats: make(named, len(c.Base)), Initiative: c.Initiative, Kept: c.Kept, Improvised: c.Improvised}
	for i, stat := range rules.Stats {
		if stat.Value == nil && stat.Shared == (c.ID == formula.Shared) {
			r.Stats[stat.Name] = encodeValue(c.Base[i], stat.Type)
		}
	}
	for _, h := range c.Held {
		details := encodeFields(h.Details, rules.Schema.Details[h.Condition])
		if h.StoredLevel != 0 {
			details["level"] = Marshal(h.StoredLevel)
		}
		r.Conditions = append(r.Conditions, heldRecord{rules.Conditions[h.Condition].Name, details, h.Since, h.Ends, h.kept})
	}
	for _, f := range c.Features {
		r.Features = append(r.Features, f.record(rules))
	}
	for _, s := range c.Items {
		r.Items = append(r.Items, stackRecord{rules.Items[s.Item].Name, s.Count, s.Worn})
	}
	return r
}

func decodeCharacter(id int64, data []byte, rules *model.Ruleset) (c *Character, _ Arrival, err error) {
	r := characterRecord{Kept: &Kept{}}
	err = json.Unmarshal(data, &r)
	if err != nil || r.Kept == nil {
		return nil, Arrival{}, ErrDamaged
	}
	r.promote(rules)
	c = &Character{ID: id, Name: r.Name, Initiative: r.Initiative, Improvised: r.Improvised, Base: make([]formula.Value, len(rules.Stats)), Kept: &Kept{}}
	given := make([]bool, len(rules.Stats))
	for _, stats := range []named{r.Stats, r.Kept.Stats} {
		for _, name := range slices.Sorted(maps.Keys(stats)) {
			fits := false
			i, ok := rules.Schema.Stats.Find(name)
			if ok && rules.Stats[i].Value == nil && rules.Stats[i].Shared == (id == formula.Shared) {
				var v formula.Value
				v, fits = decodeValue(stats[name], rules.Stats[i].Type)
				if fits || !given[i] && v.List() != nil {
					c.Base[i], given[i] = v, true
				}
			}
			if !fits {
				if c.Kept.Stats == nil {
					c.Kept.Stats = named{}
				}
				c.Kept.Stats[name] = stats[name]
			}
		}
	}
	c.decodeConditions(slices.Concat(r.Conditions, r.Kept.Conditions), rules)
	c.decodeFeatures(slices.Concat(r.Features, r.Kept.Features), rules)
	c.decodeItems(slices.Concat(r.Items, r.Kept.Items), rules)
	if c.Kept.all() == nil {
		c.Kept = nil
	}
	for _, name := range r.Fired {
		if !slices.ContainsFunc(rules.Thresholds, func(t *model.Threshold) bool { return ThresholdName(t) == name }) {
			c.keptFired = append(c.keptFired, name)
		}
	}
	return c, Arrival{id, given, r.Fired}, nil
}

func (c *Character) decodeConditions(records []heldRecord, rules *model.Ruleset) {
	for n, r := range records {
		i, ok := rules.Schema.Conditions.Find(r.Name)
		if !ok {
			c.Kept.Conditions = append(c.Kept.Conditions, r)
			continue
		}
		h := Held{Condition: i, Copy: n, Details: slices.Clone(rules.Conditions[i].Details), Since: r.Since, Ends: r.Ends}
		h.kept = decodeFields(r.Details, h.Details, rules.Schema.Details[i])
		maps.Copy(h.kept, decodeFields(r.Kept, h.Details, rules.Schema.Details[i]))
		c.Held = append(c.Held, h)
	}
	slices.SortStableFunc(c.Held, func(a, b Held) int { return a.Condition - b.Condition })
}

func (c *Character) decodeItems(records []stackRecord, rules *model.Ruleset) {
	for _, r := range records {
		i, declared := rules.Schema.Items.Find(r.Name)
		if declared {
			have := c.Carried(i)
			c.Carry(Stack{i, have.Count + r.Count, have.Worn || r.Worn})
		} else {
			c.Kept.Items = append(c.Kept.Items, r)
		}
	}
}

func (s *State) encodeQuestions(rules *model.Ruleset) json.RawMessage {
	records := []json.RawMessage{}
	for _, q := range s.Questions {
		name := rules.Choices[q.Choice].Name
		records = append(records, Marshal(questionRecord{name, q.Who, encodeFields(q.Args, rules.Schema.Choices[name].Params), q.Step}))
	}
	return Marshal(append(records, s.KeptQuestions...))
}

// OldestQuestion tells whose the first of some stored questions is, and of which choice.
func OldestQuestion(parts Parts) (who int64, choice string) {
	var records []questionRecord
	err := json.Unmarshal(parts["questions"], &records)
	if err != nil || len(records) == 0 {
		return 0, ""
	}
	return records[0].Who, records[0].Choice
}

func (s *State) decodeQuestions(data []byte, rules *model.Ruleset) error {
	var records []json.RawMessage
	err := json.Unmarshal(data, &records)
	s.Questions, s.KeptQuestions = nil, nil
	for _, record := range records {
		var r questionRecord
		err := json.Unmarshal(record, &r)
		if err != nil {
			return err
		}
		choice := rules.Schema.Choices[r.Choice]
		if choice != nil && s.Character(r.Who) != nil {
			q := Question{Choice: choice.Index, Who: r.Who, Args: make([]formula.Value, len(choice.Params)), Step: r.Step}
			unfit := decodeFields(r.Args, q.Args, choice.Params)
			if len(unfit) == 0 {
				s.Questions = append(s.Questions, q)
				continue
			}
		}
		s.KeptQuestions = append(s.KeptQuestions, record)
	}
	return err
}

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
