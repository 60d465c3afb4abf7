package convert

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert/statblock"
	"github.com/houserule-dev/houserule/lang/words"
)

func (c *converter) isFifth() bool {
	game := c.Rules.Model().Layers[0]
	return game.Builtin && game.Name == "srd5e"
}

func (c *converter) requireFifth() error {
	if !c.isFifth() {
		return errors.New("JSON and stat blocks are read as fifth edition monsters; give --rules srd5e, or for this game a .csv or .xlsx sheet")
	}
	return nil
}

// needsAttacks makes a clash of what would otherwise be monsters whose attacks no command uses.
const needsAttacks = `
# These monsters need srd5e's own attacks. This changes nothing, but house rules that replace those are told so.
override "action.attack.param.weapon" {}
`

// A monsterTemplate is one monster on its way to being a template of srd5e.
type monsterTemplate struct {
	template
	monster *statblock.Monster
	// traits holds what has no rule.
	traits []string
	// doubts holds what the GM should compare with the source.
	doubts []string
}

var scoreStats = map[string]string{"str": "strength", "dex": "dexterity", "con": "constitution", "int": "intelligence", "wis": "wisdom", "cha": "charisma"}

func (c *converter) fromMonster(m *statblock.Monster) *template {
	f := &monsterTemplate{template: template{name: m.Name, doc: describe(m)}, monster: m}
	f.addFigures(c.Roll)
	f.addAbilities()
	f.addDefences("resistances", "Resists", m.Resistances)
	f.addDefences("immunities", "Immune to", m.Immunities+";"+m.ConditionImmunities)
	f.addDefences("vulnerabilities", "Vulnerable to", m.Vulnerabilities)
	f.addFeatures()
	c.AsText += len(f.traits)
	for _, doubt := range f.doubts {
		c.doubts = append(c.doubts, words.Quote(m.Name)+" ("+doubt+")")
	}
	if walking().FindString(m.Speed) != m.Speed {
		f.traits = slices.Insert(f.traits, 0, literal("Speed: "+m.Speed))
	}
	if f.traits != nil {
		f.set("traits", column(f.traits))
	}
	return &f.template
}

func describe(m *statblock.Monster) string {
	var parts []string
	if m.Kind != "" {
		parts = append(parts, m.Kind)
	}
	if m.Challenge != "" {
		parts = append(parts, "CR "+m.Challenge)
	}
	return strings.Join(parts, ", ")
}

func (f *monsterTemplate) set(stat, value string) { f.stats = append(f.stats, entry{stat, value}) }

// longestProse keeps a line of the file within its limit, however it is escaped.
const longestProse = 5000

// keep notes something that has no rule.
func (f *monsterTemplate) keep(heading, text string) {
	f.traits = append(f.traits, literal(words.Clip(strings.TrimPrefix(heading+": "+text, ": "), longestProse)))
}

var walking = words.Pattern(`^(\d{1,4}) ?f(?:ee)?t\.?`)

func (f *monsterTemplate) addFigures(roll bool) {
	m := f.monster
	if roll && m.HitPointRoll() != "" {
		f.set("hp", "roll("+quote(m.HitPointRoll())+")")
	} else {
		f.set("hp", strconv.Itoa(m.HitPoints))
	}
	if count, sides := m.Dice(); count > 0 {
		f.set("hit_dice", strconv.Itoa(count))
		f.set("hit_die", strconv.Itoa(sides))
	}
	f.set("ac", strconv.Itoa(m.ArmorClass))
	if feet := walking().FindStringSubmatch(m.Speed); feet != nil {
		f.set("speed", feet[1])
	} else if m.Speed != "" {
		f.set("speed", "0")
	}
	if m.Challenge != "" {
		f.set("challenge", literal(m.Challenge))
	}
	f.set("monster", "true")
}

func (f *monsterTemplate) addAbilities() {
	var saves []entry
	for _, ability := range statblock.Abilities {
		score, listed := f.monster.Scores[ability]
		switch {
		case score < 0:
			f.doubts = append(f.doubts, "its "+scoreStats[ability]+" is below 0, and is left out")
		case listed:
			f.set(scoreStats[ability], strconv.Itoa(score))
		}
		if save, listed := f.monster.Saves[ability]; listed && save != f.monster.Modifier(ability) {
			saves = append(saves, entry{ability, strconv.Itoa(save)})
		}
	}
	if saves != nil {
		f.set("save", inline(saves))
	}
}

var limits = []struct {
	limit         statblock.Limit
	prefix, words string
}{
	{statblock.Always, "", ""},
	{statblock.Nonmagical, "nonmagical_", " from nonmagical attacks"},
	{statblock.Silvered, "nonsilvered_", " from nonmagical attacks that aren't silvered"},
	{statblock.Adamantine, "nonadamantine_", " from nonmagical attacks that aren't adamantine"},
}

func (f *monsterTemplate) addDefences(stat, heading, line string) {
	d := statblock.ReadDefences(line)
	for _, l := range limits {
		switch types := d.Types[l.limit]; {
		case types == nil:
		case stat == "vulnerabilities" && l.limit != statblock.Always:
			d.Others = append(d.Others, words.And(types)+l.words)
		default:
			f.set(l.prefix+stat, names(types))
		}
	}
	if stat != "immunities" {
		d.Others = append(d.Others, d.Conditions...)
	} else if d.Conditions != nil {
		f.set("condition_immunities", names(d.Conditions))
	}
	if d.Others != nil {
		f.keep(heading, strings.Join(d.Others, "; "))
	}
}

func (f *monsterTemplate) addFeatures() {
	attacks, others := f.monster.Attacks()
	var routine []statblock.Attack
	regenerates, resistsMagic := false, false
	for _, feature := range others {
		isRuled := false
		regeneration, isRegeneration := feature.Regeneration()
		switch {
		case feature.IsMultiattack() && routine == nil:
			routine, isRuled = feature.Routine(attacks)
		case isRegeneration && !regenerates:
			f.addRegeneration(regeneration)
			regenerates, isRuled = true, regeneration.Whole
		case strings.EqualFold(feature.Name, "Magic Resistance"):
			resistsMagic, isRuled = true, true
		}
		if !isRuled {
			f.keep(feature.Heading(), feature.Text)
		}
	}
	if resistsMagic {
		f.set("magic_resistance", "true")
	}
	var rows []string
	for _, a := range attacks {
		rows = append(rows, attackRow(a, routine))
		if a.LacksDamage() {
			f.doubts = append(f.doubts, "the damage of "+words.Quote(a.Name)+" is only read out")
		}
	}
	if rows != nil {
		f.set("attacks", column(rows))
	}
}

func (f *monsterTemplate) addRegeneration(r statblock.Regeneration) {
	f.set("regeneration", strconv.Itoa(r.Amount))
	if r.StoppedBy != nil {
		f.set("regeneration_stopped_by", names(r.StoppedBy))
	}
	if r.FromZero {
		f.set("regenerates_from_zero", "true")
	}
}

func attackRow(a statblock.Attack, routine []statblock.Attack) string {
	cells := []entry{{"name", literal(singleQuotes.Replace(strings.ToLower(a.Name)))}, {"to_hit", strconv.Itoa(a.Bonus)}}
	columns := [][2]string{{"damage", "type"}, {"extra", "extra_type"}}
	for i, damage := range a.Damage {
		cells = append(cells, entry{columns[i][0], quote(damage.Dice)})
		if damage.Type != "" {
			cells = append(cells, entry{columns[i][1], quote(damage.Type)})
		}
	}
	if a.Ranged {
		cells = append(cells, entry{"ranged", "true"})
	}
	if a.Magical {
		cells = append(cells, entry{"magical", "true"})
	}
	times := 0
	for _, made := range routine {
		if made.Name == a.Name {
			times++
		}
	}
	if times > 0 {
		cells = append(cells, entry{"multiattack", strconv.Itoa(times)})
	}
	if a.Effect != "" {
		cells = append(cells, entry{"effect", literal(words.Clip(a.Effect, longestProse))})
	}
	return inline(cells)
}
