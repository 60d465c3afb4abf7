package state

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
)

// These records are the campaign format. A field can be added; changing one needs a new format version.
type (
	characterRecord struct {
		Name       string        `json:"name"`
		Stats      named         `json:"stats"`
		Conditions []heldRecord  `json:"conditions,omitzero"`
		Items      []stackRecord `json:"items,omitzero"`
		Initiative Score         `json:"initiative,omitzero"`
		Kept       *Kept         `json:"kept,omitzero"`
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
	}
)

// Kept is what a character has that the rules in force do not declare. It comes back when they do.
type Kept struct {
	Stats      named         `json:"stats,omitzero"`
	Conditions []heldRecord  `json:"conditions,omitzero"`
	Items      []stackRecord `json:"items,omitzero"`
}

// Undeclared names all that a character has and the rules in force do not declare.
func (c *Character) Undeclared() []string {
	names := c.Kept.names()
	for _, h := range c.Held {
		names = append(names, slices.Sorted(maps.Keys(h.kept))...)
	}
	return names
}

func (k *Kept) names() []string {
	if k == nil {
		return nil
	}
	names := slices.Sorted(maps.Keys(k.Stats))
	for _, h := range k.Conditions {
		names = append(names, h.Name)
	}
	for _, s := range k.Items {
		names = append(names, s.Name)
	}
	return names
}

func encodeCharacter(c *Character, rules *model.Ruleset) json.RawMessage {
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
	for _, s := range c.Items {
		r.Items = append(r.Items, stackRecord{rules.Items[s.Item].Name, s.Count, s.Worn})
	}
	return Marshal(r)
}

// decodeCharacter also tells which stats the record had a value for.
func decodeCharacter(id int64, data []byte, rules *model.Ruleset) (c *Character, given []bool, err error) {
	r := characterRecord{Kept: &Kept{}}
	err = json.Unmarshal(data, &r)
	if err != nil || r.Kept == nil {
		return nil, nil, ErrDamaged
	}
	r.promote(rules)
	c = &Character{ID: id, Name: r.Name, Initiative: r.Initiative, Improvised: r.Improvised, Base: make([]formula.Value, len(rules.Stats)), Kept: &Kept{}}
	given = make([]bool, len(rules.Stats))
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
	c.decodeItems(slices.Concat(r.Items, r.Kept.Items), rules)
	if c.Kept.names() == nil {
		c.Kept = nil
	}
	return c, given, nil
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
		records = append(records, Marshal(questionRecord{name, q.Who, encodeFields(q.Args, rules.Schema.Choices[name].Params)}))
	}
	return Marshal(append(records, s.KeptQuestions...))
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
			q := Question{choice.Index, r.Who, make([]formula.Value, len(choice.Params))}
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
