package convert

import (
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

// A monsterTemplate is one monster on its way to being a template of srd5e.
type monsterTemplate struct {
	template
	monster *statblock.Monster
	// traits holds what has no rule.
	traits []string
	// doubts is the converter's.
	doubts map[string][]string
}

// doubt names the monster in the summary, among others of which the same is to be said.
func (f *monsterTemplate) doubt(what string) {
	if name := words.Quote(f.name); !slices.Contains(f.doubts[what], name) {
		f.doubts[what] = append(f.doubts[what], name)
	}
}

func (c *converter) fromMonster(m *statblock.Monster) *template {
	f := &monsterTemplate{template: template{name: m.Name, doc: describe(m)}, monster: m, doubts: c.doubts}
	f.addFigures(c.Roll)
	f.addAbilities()
	f.addDefences("resistances", "Resists", m.Resistances)
	f.addDefences("immunities", "Immune to", m.Immunities+";"+m.ConditionImmunities)
	f.addDefences("vulnerabilities", "Vulnerable to", m.Vulnerabilities)
	f.addFeatures()
	c.AsText += len(f.traits)
	if _, _, whole := m.Walk(); !whole && m.Speed != "" {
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

func (f *monsterTemplate) set(stat, value string) { f.stats = with(f.stats, stat, value) }

// longestProse keeps a line of the file within its limit, however it is escaped.
const longestProse = 5000

// keep notes something that has no rule.
func (f *monsterTemplate) keep(heading, text string) {
	f.traits = append(f.traits, literal(words.Clip(strings.TrimPrefix(heading+": "+text, ": "), longestProse)))
}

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
	if feet, read, _ := m.Walk(); read {
		f.set("speed", strconv.Itoa(feet))
	} else if m.Speed != "" {
		f.doubt("a speed kept as text")
	}
	if m.Initiative != nil && *m.Initiative != m.Modifier("dex") {
		f.set("initiative_bonus", strconv.Itoa(*m.Initiative))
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
			f.doubt("a score below 0, left out")
		case listed:
			f.set(statblock.AbilityNames[ability], strconv.Itoa(score))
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
		f.doubt("a defence kept as text")
	}
}

func (f *monsterTemplate) addFeatures() {
	attacks, others := f.monster.Attacks()
	var routine statblock.Routine
	for _, feature := range others {
		isRuled := false
		regeneration, isRegeneration := f.monster.Regeneration(feature)
		switch {
		case feature.IsMultiattack() && routine == nil:
			routine, isRuled = f.monster.Routine(feature, attacks)
			if routine == nil {
				f.doubt("a multiattack kept as text")
			}
		case isRegeneration:
			isRuled = f.addRegeneration(regeneration)
		case strings.EqualFold(feature.Name, "Magic Resistance"):
			f.set("magic_resistance", "true")
			isRuled = true
		case feature.HasAttackRoll():
			f.doubt("an attack kept as text")
		}
		if !isRuled {
			f.keep(feature.Heading(), feature.Text)
		}
	}
	var rows []string
	for _, a := range attacks {
		rows = append(rows, attackRow(a, routine[a.Name]))
		if a.LacksDamage() {
			f.doubt("an attack's damage that is only read out")
		} else if slices.ContainsFunc(a.Damage, func(d statblock.Damage) bool { return d.Type == "" }) {
			f.doubt("an attack's damage with no type")
		}
	}
	if rows == nil {
		f.doubt("no attack")
		return
	}
	f.set("attacks", column(rows))
}

func (f *monsterTemplate) addRegeneration(r statblock.Regeneration) (whole bool) {
	if r.Amount == 0 {
		f.doubt("regeneration kept as text")
		return false
	}
	if !r.Whole {
		f.doubt("regeneration with more in its text")
	}
	f.set("regeneration", strconv.Itoa(r.Amount))
	if r.StoppedBy != nil {
		f.set("regeneration_stopped_by", names(r.StoppedBy))
	}
	if r.FromZero {
		f.set("regenerates_from_zero", "true")
	}
	return r.Whole
}

func attackRow(a statblock.Attack, times int) string {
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
	if times > 0 {
		cells = append(cells, entry{"multiattack", strconv.Itoa(times)})
	}
	if a.Rest != "" {
		cells = append(cells, entry{"effect", literal(words.Clip(a.Rest, longestProse))})
	}
	return inline(cells)
}
