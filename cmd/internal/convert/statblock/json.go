package statblock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// FromJSON reads one monster, a list of them, or a page of an API's results. more is set if that page is not the last.
func FromJSON(text string) (monsters []*Monster, more bool, err error) {
	entries, more, err := entriesOf(text)
	if err != nil {
		return nil, false, err
	}
	var faults []error
	for i, entry := range entries {
		m, err := readEntry(entry)
		m.Where = fmt.Sprintf("monster %d", i+1)
		if err != nil {
			faults = append(faults, m.fault(err))
		}
		monsters = append(monsters, m)
	}
	return monsters, more, errors.Join(faults...)
}

func entriesOf(text string) (entries []json.RawMessage, more bool, err error) {
	var whole json.RawMessage
	err = json.Unmarshal([]byte(text), &whole)
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(text[:broken.Offset], "\n")
		return nil, false, fmt.Errorf("line %d: this is not whole JSON (%w); save or download it again", line, err)
	}
	if whole[0] == '[' {
		err = json.Unmarshal(whole, &entries)
		return entries, false, err
	}
	var page struct {
		Results []json.RawMessage
		Next    string
	}
	err = json.Unmarshal(whole, &page)
	if err != nil {
		return nil, false, wrongShape(err)
	}
	if page.Results == nil {
		return []json.RawMessage{whole}, false, nil
	}
	return page.Results, page.Next != "", nil
}

func wrongShape(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case wrong.Field == "":
		return errors.New("this is not a monster as 5e-database or Open5e writes one")
	}
	return fmt.Errorf("its %s cannot be this %s; correct it", wrong.Field, wrong.Value)
}

func readEntry(entry json.RawMessage) (*Monster, error) {
	var r record
	err := json.Unmarshal(entry, &r)
	if r.Fields != nil {
		r = *r.Fields
	}
	m := r.monster()
	if err != nil {
		return m, wrongShape(err)
	}
	if r.SplitUp != nil {
		return m, errors.New("Open5e keeps this one's actions in another file; convert what its API gives instead")
	}
	return m, m.check()
}

// A record has the fields of 5e-database and of both versions of Open5e's API. They agree on most names, and a field
// that they fill differently has a type that reads each way.
type record struct {
	Name          string
	Size, Type    prose
	Challenge     prose      `json:"challenge_rating"`
	ArmorClass    armorClass `json:"armor_class"`
	HitPoints     int        `json:"hit_points"`
	HitDice       string     `json:"hit_dice"`
	HitPointsRoll string     `json:"hit_points_roll"`
	Speed         embedded[map[string]prose]

	abilityScores
	listedSaves
	defenceLists
	Proficiencies []struct {
		Value       int
		Proficiency struct{ Index string }
	}

	Traits           []feature
	SpecialAbilities embedded[[]feature] `json:"special_abilities"`
	Actions          embedded[[]feature]
	BonusActions     embedded[[]feature] `json:"bonus_actions"`
	Reactions        embedded[[]feature]
	LegendaryActions embedded[[]feature] `json:"legendary_actions"`

	// Version 2 of Open5e's API groups these.
	AbilityScores abilityScores `json:"ability_scores"`
	SavingThrows  abilityScores `json:"saving_throws"`
	Defences      defenceLists  `json:"resistances_and_immunities"`

	// Open5e's own data files wrap a record, and give its lists as JSON within text.
	Fields               *record
	SpeedText            embedded[map[string]prose] `json:"speed_json"`
	SpecialAbilitiesText embedded[[]feature]        `json:"special_abilities_json"`
	ActionsText          embedded[[]feature]        `json:"actions_json"`
	BonusActionsText     embedded[[]feature]        `json:"bonus_actions_json"`
	ReactionsText        embedded[[]feature]        `json:"reactions_json"`
	LegendaryActionsText embedded[[]feature]        `json:"legendary_actions_json"`
	SplitUp              *int                       `json:"ability_score_strength"`
}

type abilityScores struct{ Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma *int }

type listedSaves struct {
	Str *int `json:"strength_save"`
	Dex *int `json:"dexterity_save"`
	Con *int `json:"constitution_save"`
	Int *int `json:"intelligence_save"`
	Wis *int `json:"wisdom_save"`
	Cha *int `json:"charisma_save"`
}

// defenceLists has Open5e's sentences beside its lists, which lose such words as "nonmagical".
type defenceLists struct {
	Resistances         prose `json:"damage_resistances"`
	Immunities          prose `json:"damage_immunities"`
	Vulnerabilities     prose `json:"damage_vulnerabilities"`
	Conditions          prose `json:"condition_immunities"`
	ResistancesText     prose `json:"damage_resistances_display"`
	ImmunitiesText      prose `json:"damage_immunities_display"`
	VulnerabilitiesText prose `json:"damage_vulnerabilities_display"`
	ConditionsText      prose `json:"condition_immunities_display"`
}

func (s abilityScores) byAbility() map[string]int {
	return byAbility(s.Strength, s.Dexterity, s.Constitution, s.Intelligence, s.Wisdom, s.Charisma)
}

func byAbility(values ...*int) map[string]int {
	given := map[string]int{}
	for i, value := range values {
		if value != nil {
			given[Abilities[i]] = *value
		}
	}
	return given
}

func (r *record) monster() *Monster {
	lists := cmp.Or(r.Defences, r.defenceLists)
	return &Monster{
		Name:                strings.Join(strings.Fields(r.Name), " "),
		Kind:                plain(string(r.Size) + " " + strings.ToLower(string(r.Type))),
		Challenge:           cmp.Or(fractions[r.Challenge], strings.TrimSuffix(string(r.Challenge), ".0")),
		ArmorClass:          int(r.ArmorClass),
		HitPoints:           r.HitPoints,
		HitDice:             cmp.Or(r.HitPointsRoll, r.HitDice),
		Speed:               r.speed(),
		Scores:              cmp.Or(r.AbilityScores, r.abilityScores).byAbility(),
		Saves:               r.saves(),
		Resistances:         string(cmp.Or(lists.ResistancesText, lists.Resistances)),
		Immunities:          string(cmp.Or(lists.ImmunitiesText, lists.Immunities)),
		Vulnerabilities:     string(cmp.Or(lists.VulnerabilitiesText, lists.Vulnerabilities)),
		ConditionImmunities: string(cmp.Or(lists.ConditionsText, lists.Conditions)),
		Features: slices.Concat(
			features(Trait, r.Traits, r.SpecialAbilities.value, r.SpecialAbilitiesText.value),
			features(Action, r.Actions.value, r.ActionsText.value),
			features(BonusAction, r.BonusActions.value, r.BonusActionsText.value),
			features(Reaction, r.Reactions.value, r.ReactionsText.value),
			features(LegendaryAction, r.LegendaryActions.value, r.LegendaryActionsText.value)),
	}
}

var fractions = map[prose]string{"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}

func (r *record) saves() map[string]int {
	saves := byAbility(r.Str, r.Dex, r.Con, r.Int, r.Wis, r.Cha)
	maps.Copy(saves, r.SavingThrows.byAbility())
	for _, p := range r.Proficiencies {
		if ability, isSave := strings.CutPrefix(p.Proficiency.Index, "saving-throw-"); isSave {
			saves[ability] = p.Value
		}
	}
	return saves
}

func (r *record) speed() string {
	var speeds []string
	for _, way := range []string{"walk", "burrow", "climb", "fly", "swim"} {
		feet := strings.TrimSuffix(string(cmp.Or(r.Speed.value[way], r.SpeedText.value[way])), " ft.")
		if feet != "" {
			speeds = append(speeds, strings.TrimPrefix(way+" "+feet+" ft.", "walk "))
		}
	}
	return strings.Join(speeds, ", ")
}
