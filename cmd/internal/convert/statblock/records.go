package statblock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/houserule-dev/houserule/lang/words"
)

// ErrFormat is the error for a file that holds no monster in any format that is read here.
var ErrFormat = errors.New("this is not a format that convert knows; it reads .csv and .xlsx sheets, and for srd5e stat blocks " +
	"as text or Markdown, Fantasy Statblocks' YAML, and JSON from 5e-database, Open5e or 5etools")

// A record is a JSON or YAML object. The sources give one thing under several names and in several shapes (an Armor
// Class is a number, a text or a list of objects), so a record is asked for each name, and its values are put into
// the words of a printed stat block.
type record map[string]any

// FromJSON reads one monster, a list of them, a homebrew file or a page of an API's results. total is how many
// monsters the API has, if this page does not hold them all.
func FromJSON(text string) (monsters []*Monster, total int, err error) {
	var whole any
	err = json.Unmarshal([]byte(text), &whole)
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + strings.Count(text[:broken.Offset], "\n")
		return nil, 0, fmt.Errorf("line %d: this is not whole JSON (%w); save or download it again", line, err)
	}
	if err != nil {
		return nil, 0, err
	}
	file := asRecord(whole)
	entries := asList(whole)
	if listed := file.get("results", "monster"); listed != nil {
		entries = asList(listed)
	}
	if len(entries) > 0 && !slices.ContainsFunc(entries, isMonster) {
		return nil, 0, ErrFormat
	}
	for i, entry := range entries {
		m := readRecord(entry, file)
		m.where = fmt.Sprintf("monster %d", i+1)
		monsters = append(monsters, m)
	}
	if file.get("next", "previous") != nil {
		total = max(number(file.text("count")), len(monsters)+1)
	}
	return monsters, total, faults(monsters)
}

func isMonster(entry any) bool {
	r := asRecord(entry)
	return r.get("hit_points", "armor_class", "_copy") != nil || r.child("fields")["hit_points"] != nil ||
		r.child("hp").get("average", "special") != nil || r["hp"] != nil && len(asList(r["stats"])) == len(Abilities)
}

// fromYAML reads a block of Fantasy Statblocks that starts on some line of a file.
func fromYAML(text string, line int) (monsters []*Monster) {
	var whole any
	err := yaml.Unmarshal([]byte(strings.Repeat("\n", line-1)+text), &whole)
	if err != nil {
		reason := words.Line(strings.TrimPrefix(err.Error(), "yaml: "))
		return []*Monster{{where: fmt.Sprintf("line %d", line), fault: fmt.Errorf("this block is not valid YAML (%s); indent with spaces and not tabs, and put quotes around any text that has a colon", reason)}}
	}
	for _, entry := range asList(whole) {
		m := readRecord(entry, nil)
		m.where = fmt.Sprintf("line %d", line)
		monsters = append(monsters, m)
	}
	return monsters
}

func asRecord(value any) record {
	r, _ := value.(map[string]any)
	return r
}

// asList takes a lone value for a list of one.
func asList(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// get gives the first of some fields that is filled. Open5e's own data files hold lists as JSON within text.
func (r record) get(names ...string) any {
	for _, name := range names {
		value := r[name]
		if text, ok := r[name+"_json"].(string); ok && json.Unmarshal([]byte(text), &value) != nil {
			value = text
		}
		if value != nil && value != "" {
			return value
		}
	}
	return nil
}

func (r record) child(names ...string) record { return asRecord(r.get(names...)) }

func (r record) text(names ...string) string { return plain(prose(r.get(names...), "; ")) }

// prose puts a value into words, with a separator between the entries of a list.
func prose(value any, separator string) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return untag(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		var texts []string
		for _, entry := range value {
			texts = append(texts, prose(entry, separator))
		}
		return strings.Join(texts, separator)
	case map[string]any:
		return record(value).prose()
	}
	return fmt.Sprint(value)
}

func (r record) prose() string {
	if types := r.get("resist", "immune", "vulnerable", "conditionImmune"); types != nil {
		note := r.text("note")
		if r["cond"] == true && !strings.HasPrefix(note, "from ") {
			note = "(" + cmp.Or(note, "at times") + ")"
		}
		return r.text("preNote") + " " + prose(types, ", ") + " " + note
	}
	if body := r.get("entries", "entry", "items"); body != nil {
		return strings.TrimPrefix(strings.TrimRight(r.text("name"), ".:")+". ", ". ") + prose(body, " ")
	}
	if main := r.get("name", "special", "average", "ac", "cr", "number", "value", "type"); main != nil {
		return prose(main, " ")
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(r)) {
		pairs = append(pairs, name+": "+prose(r[name], ", "))
	}
	return strings.Join(pairs, ", ")
}

var (
	// A tag of 5etools, such as {@damage 2d6} or {@spell fireball|phb}. Tags nest, so this finds an innermost one.
	tag        = words.Pattern(`\{@(\w+) ?([^{}|]*)(?:\|[^{}|]*(?:\|([^{}|]*))?[^{}]*)?\}`)
	tagWording = map[string]string{
		"h": "Hit: ", "dc": "DC %", "recharge": "(Recharge %-6)", "hit": "+%", "actSave": "% Saving Throw:", "actSaveFail": "Failure:",
		"actSaveSuccess": "Success:", "actSaveSuccessOrFail": "Failure or Success:", "actTrigger": "Trigger:", "actResponse": "Response:",
		"hom": "Hit or Miss: ", "m": "Miss: ",
	}
	attackKinds = strings.NewReplacer("m", "Melee ", "r", "Ranged ", "w", "Weapon ", "s", "Spell ", ",", "or ", " ", "")
	tagSlips    = strings.NewReplacer("+-", "-", "++", "+", "Recharge -6", "Recharge 6", "Recharge 6-6", "Recharge 6", " Weapon or ", " or ", " Spell or ", " or ")
)

func untag(text string) string {
	const deepest = 4
	for range deepest {
		text = tag().ReplaceAllStringFunc(text, func(whole string) string {
			parts := tag().FindStringSubmatch(whole)
			if parts[1] == "atk" || parts[1] == "atkr" {
				return tagSlips.Replace(attackKinds.Replace(parts[2])) + "Attack:"
			}
			return tagSlips.Replace(strings.ReplaceAll(cmp.Or(tagWording[parts[1]], "%"), "%", cmp.Or(parts[3], parts[2])))
		})
	}
	return text
}

var sizes = map[string]string{"T": "Tiny", "S": "Small", "M": "Medium", "L": "Large", "H": "Huge", "G": "Gargantuan"}

// readRecord reads a monster. file is the homebrew file around it, which holds its lair actions.
func readRecord(entry any, file record) *Monster {
	r := asRecord(entry)
	if fields := r.child("fields"); fields != nil {
		r = fields
	}
	defences := r
	if grouped := r.child("resistances_and_immunities"); grouped != nil {
		defences = grouped
	}
	size, _, _ := strings.Cut(r.text("size"), ";")
	m := &Monster{
		Name:       words.Line(r.text("name")),
		Kind:       plain(cmp.Or(sizes[size], size) + " " + strings.ToLower(r.text("type"))),
		Challenge:  challenge(r.text("challenge_rating", "cr")),
		ArmorClass: r.armorClass(),
		HitPoints:  leadingNumber(r.text("hit_points", "hp")),
		HitDice:    cmp.Or(r.text("hit_points_roll", "hit_dice"), r.child("hp").text("formula")),
		Speed:      r.speed(),
		// Open5e has sentences beside its lists, which lose such words as "nonmagical".
		Resistances:         defences.text("damage_resistances_display", "damage_resistances", "resist"),
		Immunities:          defences.text("damage_immunities_display", "damage_immunities", "immune"),
		Vulnerabilities:     defences.text("damage_vulnerabilities_display", "damage_vulnerabilities", "vulnerable"),
		ConditionImmunities: defences.text("condition_immunities_display", "condition_immunities", "conditionImmune"),
	}
	r.readAbilities(m)
	r.readFeatures(m, file)
	switch {
	case r["ability_score_strength"] != nil:
		m.fault = errors.New("Open5e keeps this one's actions in another file; convert what its API gives instead")
	case r.get("_copy", "extends", "monster", "creature") != nil:
		m.LeftOut = "as it only says how it differs from another"
	case r.child("hp")["special"] != nil && m.HitPoints < 1, r["summonedBySpell"] != nil, r["summonedByClass"] != nil:
		m.LeftOut = "as its figures depend on who calls it"
	}
	return m
}

func challenge(rating string) string {
	return cmp.Or(map[string]string{"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}[rating], strings.TrimSuffix(rating, ".0"))
}

// armorClass takes the first that is listed, which needs no spell or posture. 5e-database lists a shield after the
// hide beneath it.
func (r record) armorClass() (armor int) {
	for i, entry := range asList(r.get("armor_class", "ac")) {
		if i == 0 || asRecord(entry)["type"] == "armor" {
			armor = leadingNumber(prose(entry, ""))
		}
	}
	return armor
}

func (r record) speed() string {
	ways := r.child("speed")
	if ways == nil {
		return r.text("speed")
	}
	unit := " ft."
	if strings.HasPrefix(ways.text("unit"), "m") {
		unit = " m"
	}
	var speeds []string
	for _, way := range []string{"walk", "burrow", "climb", "fly", "swim"} {
		distance := ways.text(way)
		if _, err := strconv.ParseFloat(distance, 64); err == nil {
			distance += unit
		}
		if distance != "" && (way == "walk" || distance != "0"+unit) {
			speeds = append(speeds, strings.TrimPrefix(way+" "+distance, "walk "))
		}
	}
	return strings.Join(speeds, ", ")
}

func (r record) readAbilities(m *Monster) {
	listed := r.text("saving_throws", "saves", "save") + ", " + r.text("skill_bonuses", "skills", "skillsaves", "skill")
	for _, entry := range asList(r["proficiencies"]) {
		listed += ", " + asRecord(entry).text("proficiency") + " " + asRecord(entry).text("value")
	}
	m.Scores = map[string]int{}
	for i, ability := range Abilities {
		name := AbilityNames[ability]
		score := cmp.Or(r.text(name, ability), r.child("ability_scores").text(name))
		if stats := asList(r["stats"]); len(stats) == len(Abilities) {
			score = prose(stats[i], "")
		}
		if signed().MatchString(score) {
			m.Scores[ability] = leadingNumber(score)
		}
		listed += ", " + ability + " " + r.text(name+"_save")
	}
	m.readBonuses(listed)
	if bonus := cmp.Or(r.child("initiative").text("initiative"), r.text("initiative_bonus", "initiative", "modifier")); signed().MatchString(bonus) {
		m.Initiative = new(leadingNumber(bonus))
	} else if times := number(r.child("initiative").text("proficiency")); times > 0 {
		m.Initiative = new(m.Modifier("dex") + times*m.proficiency())
	}
}

var sectionFields = []struct {
	section Section
	names   []string
}{
	{Trait, []string{"traits", "special_abilities", "trait"}},
	{Action, []string{"actions", "action"}},
	{BonusAction, []string{"bonus_actions", "bonus"}},
	{Reaction, []string{"reactions", "reaction"}},
	{LegendaryAction, []string{"legendary_actions", "legendary"}},
	{MythicAction, []string{"mythic_actions", "mythic"}},
	{LairAction, []string{"lair_actions"}},
}

func (r record) readFeatures(m *Monster, file record) {
	if rules := r.text("legendary_desc", "legendary_description", "legendaryHeader"); rules != "" {
		m.Features = append(m.Features, Feature{Section: LegendaryAction, Text: rules})
	} else if count := r.text("legendaryActions"); count != "" {
		m.Features = append(m.Features, Feature{Section: LegendaryAction, Text: "It can take " + count + " legendary actions."})
	}
	for _, field := range sectionFields {
		entries := asList(r.get(field.names...))
		slices.SortStableFunc(entries, func(a, b any) int {
			return number(asRecord(a).text("order_in_statblock")) - number(asRecord(b).text("order_in_statblock"))
		})
		for _, entry := range entries {
			m.Features = append(m.Features, readFeature(field.section, entry))
		}
	}
	if spells := r.text("spells"); strings.Contains(spells, ":") && !strings.Contains(spells, "://") {
		m.Features = append(m.Features, Feature{Section: Trait, Name: "Spellcasting", Text: spells})
	}
	for _, entry := range asList(r["spellcasting"]) {
		m.Features = append(m.Features, Feature{Section: Trait, Name: asRecord(entry).text("name"), Text: asRecord(entry).spellList()})
	}
	for _, group := range asList(file["legendaryGroup"]) {
		if asRecord(group).text("name") != r.text("legendaryGroup") {
			continue
		}
		for _, entry := range asList(asRecord(group)["lairActions"]) {
			for _, item := range asList(asRecord(entry)["items"]) {
				m.Features = append(m.Features, readFeature(LairAction, item))
			}
		}
	}
}

// readFeature takes only the words of an action. Open5e's records of attacks often disagree with those, and are wrong.
func readFeature(section Section, entry any) Feature {
	r := asRecord(entry)
	if pair, ok := entry.([]any); ok && len(pair) > 1 {
		r = record{"name": pair[0], "desc": pair[1:]}
	}
	if r == nil {
		return Feature{Section: section, Text: plain(prose(entry, " "))}
	}
	name := strings.TrimRight(r.text("name"), ".:")
	cost := r.text("legendary_action_cost")
	section = cmp.Or(headings[strings.ToLower(plain(strings.ReplaceAll(prose(r["action_type"], ""), "_", " ")))+"s"], section)
	limits := []string{r.child("usage", "usage_limits").usage(), r.text("limited_to_form")}
	if spells := asList(r.child("spellcasting")["spells"]); len(spells) == 1 { // whose limit 5e-database has only here
		limits = append(limits, asRecord(spells[0]).child("usage").usage())
	}
	if section == LegendaryAction && number(cost) > 1 {
		limits = append(limits, "Costs "+cost+" Actions")
	}
	for _, limit := range limits {
		if limit != "" && !strings.Contains(strings.ToLower(name), strings.ToLower(limit)) {
			name += " (" + limit + ")"
		}
	}
	return Feature{Section: section, Name: name, Text: plain(prose(r.get("desc", "entries", "entry"), " "))}
}

func (r record) usage() string {
	n := r.text("times", "param", "min_value")
	switch kind := strings.ToLower(strings.ReplaceAll(prose(r["type"], ""), "_", " ")); kind {
	case "per day":
		return n + "/Day"
	case "recharge", "recharge on roll":
		return "Recharge " + strings.TrimPrefix(n+"-6", "6-")
	default:
		return plain(kind + " " + prose(r["rest_types"], " or "))
	}
}

// spellList words the spellcasting of 5etools as a book does.
func (r record) spellList() string {
	lines := []string{prose(r["headerEntries"], " ")}
	if r["will"] != nil {
		lines = append(lines, "At will: "+prose(r["will"], ", "))
	}
	daily, levels := r.child("daily"), r.child("spells")
	for _, times := range slices.Sorted(maps.Keys(daily)) {
		lines = append(lines, strings.TrimSuffix(times, "e")+"/day each: "+prose(daily[times], ", "))
	}
	for _, level := range slices.Sorted(maps.Keys(levels)) {
		heading := "Cantrips (at will): "
		if level != "0" {
			heading = fmt.Sprintf("Level %s (%d slots): ", level, number(levels.child(level).text("slots")))
		}
		lines = append(lines, heading+prose(levels.child(level)["spells"], ", "))
	}
	return plain(strings.Join(append(lines, prose(r["footerEntries"], " ")), " "))
}
