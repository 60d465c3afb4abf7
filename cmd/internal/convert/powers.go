package convert

// This file gives a fifth edition monster its attacks, and the features of srd5e's chapter powers.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert/statblock"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

func (f *monsterTemplate) addFeatures() {
	attacks, others := f.monster.Attacks()
	var routine statblock.Routine
	var routineText string
	if at := slices.IndexFunc(others, statblock.Feature.IsMultiattack); at >= 0 {
		var whole bool
		routine, whole = f.monster.Routine(others[at], attacks)
		routineText = strings.ToLower(others[at].Text)
		if routine == nil {
			f.doubt("a multiattack kept as text")
			f.keep(others[at].Heading(), others[at].Text)
		} else if !whole {
			f.keep(others[at].Title()+inPart, others[at].Text)
		}
		others = slices.Delete(others, at, at+1)
	}
	f.addAttacks(attacks, routine)
	for _, feature := range others {
		if !f.addKnown(feature) && !f.addPower(feature, attacks, routineText) {
			f.keep(feature.Heading(), feature.Text)
		}
		if feature.HasAttackRoll() {
			f.doubt("an attack kept as text")
		}
	}
}

// inPart follows the name of something whose rule says less than its text.
const inPart = " (in part)"

func (f *monsterTemplate) addAttacks(attacks []statblock.Attack, routine statblock.Routine) {
	if attacks == nil {
		f.doubt("no attack")
		return
	}
	// The first is the one that is made when none is named, so it should be one that is always ready.
	slices.SortStableFunc(attacks, func(a, b statblock.Attack) int {
		return cmp.Compare(min(1, a.Recharge+a.PerDay), min(1, b.Recharge+b.PerDay))
	})
	var rows []string
	for _, a := range attacks {
		if a.LacksDamage() {
			f.doubt("an attack's damage that is only read out")
		} else if slices.ContainsFunc(a.Damage, func(d statblock.Damage) bool { return d.Type == "" }) {
			f.doubt("an attack's damage with no type")
		}
		if a.Rider.DoesSomething() || a.Uses != (statblock.Uses{}) {
			params := slices.Concat(cells{{"on_hit", attackName(a.Name)}}, effectParams(a.Rider, a.Rest), usesParams(a.Uses))
			f.grantCopy(a.Name+" hit", "power", params)
		}
		row := cells{{"name", attackName(a.Name)}, {"to_hit", strconv.Itoa(a.Bonus)}}
		row.damage(a.Damage)
		row.flag("ranged", a.Ranged)
		row.flag("magical", a.Magical)
		row.flag("spell", a.Spell)
		row.number("multiattack", routine[a.Name])
		if !a.Rider.Whole {
			row.text("effect", a.Rest)
		}
		rows = append(rows, inline(row))
	}
	f.set("attacks", column(rows))
}

func attackName(name string) string {
	return Literal(singleQuotes.Replace(strings.ToLower(name)))
}

// addKnown gives the rules for a feature that srd5e has its own for, and reports whether it is one.
func (f *monsterTemplate) addKnown(feature statblock.Feature) bool {
	count, headsLegendary := feature.LegendaryActions()
	regeneration, isRegeneration := f.monster.Regeneration(feature)
	common, isCommon := feature.Common()
	whole := true
	switch {
	case headsLegendary && count > 0:
		f.features = with(f.features, "legendary_actions", inline(cells{{"uses", strconv.Itoa(count)}}))
	case isRegeneration && regeneration.Amount == 0:
		f.doubt("regeneration kept as text")
		return false
	case isRegeneration:
		whole = f.addRegeneration(regeneration)
	case isCommon && f.addCommon(feature, common):
		whole = common.Whole
	case feature.IsSpellcasting():
		whole = f.addSpells(feature.Spellcasting())
	default:
		return false
	}
	if !whole {
		f.keep(feature.Title()+inPart, feature.Text)
	}
	return true
}

func (f *monsterTemplate) addRegeneration(r statblock.Regeneration) (whole bool) {
	f.set("regeneration", strconv.Itoa(r.Amount))
	if r.StoppedBy != nil {
		f.set("regeneration_stopped_by", names(r.StoppedBy))
	}
	if r.FromZero {
		f.set("regenerates_from_zero", "true")
	}
	if !r.Whole {
		f.doubt("regeneration with more in its text")
	}
	return r.Whole
}

// addCommon reports whether the rules have the feature, since house rules may leave out its chapter.
func (f *monsterTemplate) addCommon(feature statblock.Feature, c statblock.Common) bool {
	name := LabelFor(c.Kind)
	var params cells
	switch name {
	case "magic_weapons": // its attacks are marked
		return true
	case "magic_resistance":
		f.set(name, "true")
		return true
	case "legendary_resistance":
		params.number("uses", feature.Uses().PerDay)
	case "relentless":
		params.number("limit", c.Number)
	case "parry":
		params.number("by", c.Number)
	case "steadfast":
		params = cells{{"conditions", names(c.Conditions)}}
	}
	if c.Damage.Dice != "" {
		params.text("dice", c.Damage.Dice)
		params.text("type", c.Damage.Type)
	}
	switch {
	case !f.hasFeature(name):
		return false
	case name == "steadfast" || name == "heated_body": // which go by many names
		f.grantCopy(feature.Title(), name, params)
	default:
		f.features = with(f.features, name, inline(params))
	}
	return true
}

func (f *monsterTemplate) hasFeature(name string) bool {
	i, found := f.rules.Schema.Features.Find(name)
	return found && i < len(f.rules.Features)
}

// addSpells gives a caster's figures, and those of its spells that the rules have. It reports whether that is all of them.
func (f *monsterTemplate) addSpells(s statblock.Spellcasting) (whole bool) {
	at := slices.IndexFunc(f.rules.Stats, isCalled("spells"))
	if at < 0 {
		return false
	}
	var figures, slots cells
	level, _ := strconv.Atoi(f.monster.Challenge) // which cantrips go by, if no other is given
	if s.Level > 0 || !slices.ContainsFunc(f.stats, func(e entry) bool { return e.name == "level" }) {
		figures.number("level", cmp.Or(s.Level, level))
	}
	figures.number("spell_mod", f.monster.Modifier(s.Ability))
	figures.number("spell_dc", s.DC)
	figures.number("spell_attack", cmp.Or(s.Attack, max(0, s.DC-8)))
	known := f.rules.Stats[at].Type.Set
	whole = s.Lists != nil && !s.Raised
	for _, list := range s.Lists {
		if list.Level >= 1 && list.Level <= len(slotLevels) {
			slots = with(slots, slotLevels[list.Level-1], strconv.Itoa(list.Slots))
		}
		for _, name := range list.Names {
			rows, all := spellsIn(known, strings.Fields(name))
			whole = whole && all
			for _, row := range rows {
				whole = f.addSpell(known.Members[row].Name, list) && whole
			}
		}
	}
	if slots != nil {
		figures = append(figures, entry{"slots", inline(slots)})
		isFighter := slices.ContainsFunc(f.monster.Features, statblock.Feature.IsMultiattack)
		if !isFighter && slices.ContainsFunc(f.rules.Stats, isCalled("battle_rank")) {
			figures.text("battle_rank", "back")
		}
	}
	if f.spells != nil {
		figures = append(figures, entry{"spells", names(f.spells)})
	}
	for _, figure := range figures {
		f.set(figure.name, figure.value)
	}
	return whole
}

var slotLevels = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"}

// spellsIn finds the spell that some words name, or the several where a source has left out the commas. If a word is part
// of none, it may be another book's spell that only sounds like these, so none is given.
func spellsIn(known *formula.Set, name []string) (rows []int, whole bool) {
	const longest = 6
	for len(name) > 0 {
		length := min(len(name), longest)
		row, found := known.Find(LabelFor(strings.Join(name[:length], " ")))
		for !found && length > 1 {
			length--
			row, found = known.Find(LabelFor(strings.Join(name[:length], " ")))
		}
		switch {
		case found:
			rows = append(rows, row)
		case name[0] == "the": // a footnote has begun
			return rows, false
		case name[0] != "and" && !strings.HasSuffix(name[0], "'s"): // the SRD leaves out whose spell it is
			return nil, false
		}
		name = name[length:]
	}
	return rows, true
}

// addSpell reports whether the rules have a way to give the spell.
func (f *monsterTemplate) addSpell(name string, list statblock.SpellList) bool {
	switch {
	case list.Innate && !f.hasFeature("innate_spell"):
		return false
	case list.Innate:
		params := cells{{"spell", Quote(name)}}
		params.number("uses", list.PerDay)
		f.grantCopy(name, "innate_spell", params)
	case !slices.Contains(f.spells, name):
		f.spells = append(f.spells, name)
	}
	return true
}

var takes = map[statblock.Section]string{
	statblock.Trait: "free", statblock.BonusAction: "bonus_action", statblock.Reaction: "reaction",
	statblock.LegendaryAction: "legendary", statblock.MythicAction: "legendary", statblock.LairAction: "lair",
}

// addPower reports whether the feature is a power. routine is the text of the monster's multiattack, in lower case.
func (f *monsterTemplate) addPower(feature statblock.Feature, attacks []statblock.Attack, routine string) bool {
	if feature.Name == "" && feature.Section == statblock.LairAction && !strings.Contains(feature.Text, "nitiative count") {
		feature.Name = "Lair Action"
	}
	p, isPower := f.monster.Power(feature, attacks)
	if !isPower {
		return false
	}
	params := effectParams(p.Effect, feature.Text)
	params.text("heals", p.Heals)
	if p.Attack != "" {
		params = append(params, entry{"strikes", attackName(p.Attack)})
	}
	kind := takes[feature.Section]
	if before, _, found := strings.Cut(routine, strings.ToLower(feature.Title())); kind == "" && found && addsToRoutine().MatchString(before) {
		kind = "free"
	}
	params.text("takes", kind)
	if p.Cost > 1 {
		params.number("cost", p.Cost)
	}
	if p.Recharge > 0 && feature.OptionOf != "" && feature.OptionOf == f.lastOptionOf {
		p.Uses = statblock.Uses{PerDay: 1} // the first option rolls for them all
	}
	params = append(params, usesParams(p.Uses)...)
	if f.lastOptionOf = feature.OptionOf; p.Uses != (statblock.Uses{}) {
		params.text("shares", strings.ToLower(feature.OptionOf))
	}
	params.text("area", p.Area)
	params.number("feet", p.Feet)
	if p.Targets > 1 || p.Heals != "" {
		params = append(params, entry{"reaches", strconv.Itoa(p.Targets)})
	}
	isPlayed := !p.Provided && (p.Damage != nil || slices.ContainsFunc(p.Conditions, hinders) || p.Attack != "" || p.Heals != "")
	params.flag("by_hand", !isPlayed)
	if !p.Whole {
		params.text("note", feature.Text)
	}
	f.grantCopy(feature.Title(), "power", params)
	f.grantTurns(kind)
	if !isPlayed {
		f.keep(feature.Title(), "the GM's to use")
	} else if !p.Whole {
		f.keep(feature.Title()+inPart, "the rest is read out when it is used")
	}
	return true
}

// hinders reports whether a condition changes a fight that is played out.
func hinders(condition string) bool { return condition != "charmed" && condition != "deafened" }

// addsToRoutine finds the words before a power that a multiattack uses as well as its attacks, and not in place of any.
var addsToRoutine = words.Pattern(`^(?:[\w'-]+ ){0,5}uses? (?:its |his |her )?$| and (?:can )?uses? (?:its )?$`)

// grantTurns gives what offers a legendary or a lair action at the right moment.
func (f *monsterTemplate) grantTurns(kind string) {
	name := kind + "_actions"
	if f.hasFeature(name) && !slices.ContainsFunc(f.features, func(e entry) bool { return e.name == name }) {
		f.features = append(f.features, entry{name, "{}"})
	}
}

// grantCopy gives a copy of a feature, under a name that neither the game nor this monster has used.
func (f *monsterTemplate) grantCopy(title, like string, params cells) {
	name := LabelFor(title)
	isTaken := func(e entry) bool { return e.name == name }
	for n := 2; name != like && f.hasFeature(name) || slices.ContainsFunc(f.features, isTaken); n++ {
		name = fmt.Sprintf("%s_%d", LabelFor(title), n)
	}
	// The label is how it is shown and typed, unless another of the monster's features has that one.
	if label := strings.ToLower(singleQuotes.Replace(title)); words.Fold(label) != words.Fold(name) && !slices.ContainsFunc(f.features, func(e entry) bool { return e.name == LabelFor(title) }) {
		params = slices.Insert(params, 0, entry{"label", Quote(label)})
	}
	if name != like {
		params = slices.Insert(params, 0, entry{"like", Quote(like)})
	}
	f.features = append(f.features, entry{name, inline(params)})
}

func effectParams(e statblock.Effect, text string) (params cells) {
	params.text("ability", e.Ability)
	params.number("dc", e.DC)
	params.damage(e.Damage)
	params.flag("for_half", e.Half)
	if len(e.Conditions) > 0 {
		params = append(params, entry{"inflicts", names(e.Conditions)})
	}
	params.text("rounds", e.Rounds)
	params.text("until", e.Until)
	params.flag("save_ends", e.Repeats)
	params.number("escape_dc", e.Escape)
	params.flag("drains", e.Drains)
	params.flag("magical", e.DC > 0 && isMagic().MatchString(text))
	return params
}

var isMagic = words.Pattern(`(?i)^[^.]*\bmagic|against this magic|\bmagically\b`)

func usesParams(u statblock.Uses) (params cells) {
	params.number("uses", max(u.PerDay, min(1, u.Recharge)))
	params.number("recharge", u.Recharge)
	params.flag("short_rest", u.ShortRest)
	return params
}

// cells are the entries of a map on one line. Its methods leave out a value that is the default.
type cells []entry

func (c *cells) text(name, value string) {
	if value != "" {
		*c = append(*c, entry{name, Literal(words.Clip(value, longestProse))})
	}
}

func (c *cells) number(name string, value int) {
	if value != 0 {
		*c = append(*c, entry{name, strconv.Itoa(value)})
	}
}

func (c *cells) flag(name string, value bool) {
	if value {
		*c = append(*c, entry{name, "true"})
	}
}

func (c *cells) damage(parts []statblock.Damage) {
	columns := [][2]string{{"damage", "type"}, {"extra", "extra_type"}}
	for i, part := range parts {
		c.text(columns[i][0], part.Dice)
		c.text(columns[i][1], part.Type)
	}
}
