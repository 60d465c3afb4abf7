package convert

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert/statblock"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

func (c *converter) isFifth() bool {
	game := c.Rules.Model().Layers[0]
	return game.Builtin && game.Name == "srd5e"
}

// isHeroClass reports whether a name is that of a class, whose template a monster must not replace.
func (c *converter) isHeroClass(name string) bool {
	rules := c.Rules.Model()
	at := slices.IndexFunc(rules.Stats, isCalled("class"))
	if !c.isFifth() || at < 0 || rules.Stats[at].Type.Set == nil {
		return false
	}
	_, found := rules.Stats[at].Type.Set.Find(name)
	return found
}

// A monsterTemplate is one monster on its way to being a template of srd5e.
type monsterTemplate struct {
	template
	monster *statblock.Monster
	rules   *model.Ruleset
	// spells lists those that it knows so far.
	spells []string
	// lastOptionOf names the action that the last power was a choice of.
	lastOptionOf string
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
	f := &monsterTemplate{template: template{name: m.Name, doc: describe(m)}, monster: m, rules: c.Rules.Model(), doubts: c.doubts}
	f.addFigures(c.Roll)
	f.addAbilities()
	f.addDefences("resistances", "Resists", m.Resistances)
	f.addDefences("immunities", "Immune to", m.Immunities+";"+m.ConditionImmunities)
	f.addDefences("vulnerabilities", "Vulnerable to", m.Vulnerabilities)
	f.addFeatures()
	c.AsText += len(f.traits)
	if _, _, whole := m.Walk(); !whole && m.Speed != "" {
		f.traits = slices.Insert(f.traits, 0, Literal("Speed: "+m.Speed))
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
	f.traits = append(f.traits, Literal(words.Clip(strings.TrimPrefix(heading+": "+text, ": "), longestProse)))
}

func (f *monsterTemplate) addFigures(roll bool) {
	m := f.monster
	if roll && m.HitPointRoll() != "" {
		f.set("hp", "roll("+Quote(m.HitPointRoll())+")")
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
		f.set("challenge", Literal(m.Challenge))
	}
	f.set("monster", "true")
	if kind := creatureType().FindString(m.Kind); kind != "" {
		f.set("kind_of_creature", Quote(strings.ToLower(kind)))
	}
}

var creatureType = words.Pattern(`(?i)aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead`)

func (f *monsterTemplate) addAbilities() {
	var saves, skills cells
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
	for _, skill := range slices.Sorted(maps.Keys(f.monster.Skills)) {
		skills = append(skills, entry{skill, strconv.Itoa(f.monster.Skills[skill])})
	}
	if skills != nil {
		f.set("skill", inline(skills))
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
