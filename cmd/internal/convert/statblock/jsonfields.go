package statblock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// prose reads text, a number, something with a name, or a list of those.
type prose string

func (p *prose) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case 'n':
		return nil
	case '"':
		return json.Unmarshal(data, (*string)(p))
	case '{':
		var named struct{ Name string }
		err := json.Unmarshal(data, &named)
		*p = prose(named.Name)
		return err
	case '[':
		var entries []prose
		err := json.Unmarshal(data, &entries)
		var texts []string
		for _, entry := range entries {
			texts = append(texts, string(entry))
		}
		*p = prose(strings.Join(texts, "; "))
		return err
	}
	*p = prose(data)
	return nil
}

// armorClass reads a number, or 5e-database's list. In that, a shield comes after the hide beneath it.
type armorClass int

func (a *armorClass) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*int)(a))
	}
	var entries []struct {
		Type  string
		Value int
	}
	err := json.Unmarshal(data, &entries)
	if err != nil {
		return errors.New("its armor_class is a list of something other than types and values; give one number")
	}
	for i, entry := range entries {
		if i == 0 || entry.Type == "armor" {
			*a = armorClass(entry.Value)
		}
	}
	return nil
}

// embedded reads a value, or text that holds its JSON or is empty.
type embedded[T any] struct{ value T }

func (e *embedded[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, &e.value)
	}
	var text string
	err := json.Unmarshal(data, &text)
	if err != nil || text == "" {
		return err
	}
	if !json.Valid([]byte(text)) {
		return errors.New("it has text where its speeds, traits or actions should be listed")
	}
	return e.UnmarshalJSON([]byte(strings.TrimSpace(text)))
}

// A feature has only the words of an action. Open5e's records of attacks often disagree with those, and are wrong.
type feature struct {
	Name, Desc string
	Type       string `json:"action_type"`
	Order      int    `json:"order_in_statblock"`
	Form       string `json:"limited_to_form"`
	Usage      usage
	Limits     usage `json:"usage_limits"`
}

type usage struct {
	Type         string
	Times, Param int
	Least        int `json:"min_value"`
}

func (u usage) String() string {
	n := cmp.Or(u.Times, u.Param, u.Least)
	kind := strings.ToLower(strings.ReplaceAll(u.Type, "_", " "))
	switch {
	case kind == "per day":
		return fmt.Sprintf("%d/Day", n)
	case kind == "recharge on roll" && n == 6:
		return "Recharge 6"
	case kind == "recharge on roll":
		return fmt.Sprintf("Recharge %d-6", n)
	default:
		return kind
	}
}

var actionTypes = map[string]Section{"BONUS_ACTION": BonusAction, "REACTION": Reaction, "LEGENDARY_ACTION": LegendaryAction}

func features(section Section, lists ...[]feature) (all []Feature) {
	listed := slices.Concat(lists...)
	slices.SortStableFunc(listed, func(a, b feature) int { return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Order, b.Order)) })
	for _, f := range listed {
		name := strings.TrimSuffix(plain(f.Name), ".")
		limit := cmp.Or(f.Usage.String(), f.Limits.String(), f.Form)
		if limit != "" && !strings.Contains(name, "(") {
			name += " (" + limit + ")"
		}
		all = append(all, Feature{cmp.Or(actionTypes[f.Type], section), name, plain(f.Desc)})
	}
	return all
}
