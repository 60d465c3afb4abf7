package statblock

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestAttacksAreReadFromTheirWords(t *testing.T) {
	const start = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
	for text, want := range map[string]string{
		start + "5 (1d6 + 2) slashing damage.":                                                                           "4 [{1d6+2 slashing}] ",
		start + "1 piercing damage plus 7 (2d6) poison damage.":                                                          "4 [{1 piercing} {2d6 poison}] ",
		start + "4 (1d8) slashing damage, or 5 (1d10) slashing damage if used with two hands, plus 3 (1d6) fire damage.": "4 [{1d8 slashing} {1d6 fire}] or 5 (1d10) slashing damage if used with two hands.",
		start + "2 (1d4) piercing damage, and the target must save or take 7 (2d6) poison damage.":                       "4 [{1d4 piercing}] the target must save or take 7 (2d6) poison damage.",
		"Melee Weapon Attack: +5 to hit, 5 ft., one target, 7 (1d8+3) piercing damage + 3 (1d6) acid.":                   "5 [{1d8+3 piercing} {1d6 acid}] ",
		"Ranged Spell Attack: +4 to hit 20/60' one creature, in its space. 5 (2d4) cold or fire.":                        "4 [{2d4 cold}] or fire.",
		"+3 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2)":                                                           "3 [{1d8+2 }] ",
		start + "3 (1d6) ongoing fire damage.":                                                                           "4 [] 3 (1d6) ongoing fire damage.",
		start + "The target is held.":                                                                                    "4 [] The target is held.",
		"Melee Attack Roll: +9, reach 5 ft. 2 (1d4) Cold damage plus 2 (1d4) Cold damage if it had Advantage.":           "9 [{1d4 cold}] plus 2 (1d4) Cold damage if it had Advantage.",
	} {
		attacks, _ := (&Monster{Features: []Feature{{Section: Action, Name: "Blow", Text: text}}}).Attacks()
		if got := fmt.Sprintf("%d %v %s", attacks[0].Bonus, attacks[0].Damage, attacks[0].Rest); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestDefencesKeepTheirLimits(t *testing.T) {
	for line, want := range map[string]string{
		"cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks":       "{map[0:[cold fire] 1:[bludgeoning piercing slashing]] [] []}",
		"acid, piercing and slashing from nonmagical weapons that aren’t adamantine":    "{map[0:[acid] 3:[piercing slashing]] [] []}",
		"slashing from nonmagical/nonsilver weapons":                                    "{map[2:[slashing]] [] []}",
		"acid,bludgeoning,piercing,and slashing damage from nonmagical attacks,charmed": "{map[0:[acid] 1:[bludgeoning piercing slashing]] [charmed] []}",
		"bludgeoning, cold, and slashing from nonmagical attacks":                       "{map[0:[cold] 1:[bludgeoning slashing]] [] []}",
		"fire; nonmagic B/P/S attacks not made w/silvered weapons":                      "{map[0:[fire] 2:[bludgeoning piercing slashing]] [] []}",
		"acid, fire (only in its misty form); poison":                                   "{map[0:[poison]] [] [acid, fire (only in its misty form)]}",
		"one of acid, cold, or fire":                                                    "{map[] [] [one of acid, cold, or fire]}",
		"slashing from nonmagical attacks not made with cold iron":                      "{map[] [] [slashing from nonmagical attacks not made with cold iron]}",
		"Poison; Charmed, Exhaustion":                                                   "{map[0:[poison]] [charmed exhaustion] []}",
		"piercing from magic weapons wielded by the good":                               "{map[] [] [piercing from magic weapons wielded by the good]}",
	} {
		if got := fmt.Sprint(ReadDefences(line)); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestMultiattackGivesItsStrongestRoutine(t *testing.T) {
	attacks := []Attack{
		{Name: "Bite", Damage: []Damage{{Dice: "10"}}}, {Name: "Claws", Damage: []Damage{{Dice: "6"}}},
		{Name: "Heavy Sling", Damage: []Damage{{Dice: "5"}}, Ranged: true},
	}
	m := &Monster{Name: "Marsh Beast", Features: []Feature{{Section: Trait, Name: "Heads", Text: "It has five heads."}, {Section: Action, Name: "Roar (1/Day)", Text: ""}}}
	for text, want := range map[string]string{
		"The beast makes three attacks: one with its bite and two with its claws.": "map[Bite:1 Claws:2] true",
		"It attacks once with its bite and twice with its claws.":                  "map[Bite:1 Claws:2] true",
		"One Bite and two Claw attacks.":                                           "map[Bite:1 Claws:2] true",
		"It uses its sling three times.":                                           "map[Heavy Sling:3] false",
		"It makes two claw attacks or three sling attacks.":                        "map[Heavy Sling:3] false",
		"It makes one Bite attack, or she makes three Claw attacks.":               "map[Claws:3] false",
		"It makes two claw attacks, two bite attacks, or one of each.":             "map[Bite:2] false",
		"It makes two Claw or Bite attacks.":                                       "map[Bite:2] false",
		"It makes one bite attack. Alternatively, it makes four sling attacks.":    "map[Heavy Sling:4] false",
		"It uses Roar if it can, and then makes two melee attacks.":                "map[Bite:2] false",
		"It makes two attacks, only one of which can be a bite.":                   "map[Bite:1 Claws:1] false",
		"It makes two claw attacks. If both hit, it makes one bite attack.":        "map[Claws:2] false",
		"It makes two claw attacks, and can replace one with a bite attack.":       "map[Claws:2] false",
		"It makes as many bite attacks as it has heads.":                           "map[Bite:5] false",
		"It makes 1d4 + 1 bite attacks.":                                           "map[] false",
	} {
		routine, whole := m.Routine(Feature{Section: Action, Name: "Multiattack", Text: text}, attacks)
		if got := fmt.Sprint(routine, whole); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestRegenerationKeepsWhatStopsIt(t *testing.T) {
	const start = "The ram regains 10 hit points at the start of its turn"
	for text, want := range map[string]string{
		start + ". This stops working for a turn if the ram took fire damage since its last turn.":                                                                                    "{10 [fire] false true}",
		"Regains 10 hp at start of its turn. If it takes acid or fire this doesn't function at start of its next turn. Dies only if it starts turn with 0 hp and doesn't regenerate.": "{10 [acid fire] true true}",
		start + " if it has at least 1 hit point and isn't in sunlight. If it takes radiant damage, this trait doesn't function.":                                                     "{10 [radiant] false false}",
		start + " if it is under water.":                                               "{0 [] false false}",
		"While it stands on stone, it regains 10 hit points at the start of its turn.": "{0 [] false false}",
		start + ". If it takes cold damage, it regains only 5.":                        "{0 [] false false}",
	} {
		read, _ := (&Monster{Name: "Slate Ram"}).Regeneration(Feature{Section: Trait, Name: "Regeneration", Text: text})
		if got := fmt.Sprint(read); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

// told lists the fields of an effect or a power that are set.
func told(value any) string {
	var fields []string
	for field, v := range reflect.ValueOf(value).Fields() {
		switch {
		case field.Anonymous:
			fields = append(fields, told(v.Interface()))
		case v.Kind() == reflect.Bool && v.Bool():
			fields = append(fields, field.Name)
		case !v.IsZero() && (v.Kind() != reflect.Slice || v.Len() > 0):
			fields = append(fields, fmt.Sprintf("%s=%v", field.Name, v))
		}
	}
	return strings.Join(strings.Fields(strings.Join(fields, " ")), " ")
}

func TestPowersAreReadInEachBooksWording(t *testing.T) {
	const fire = "Ability=dex DC=13 Damage=[{6d6 fire}] Half "
	attacks := []Attack{{Name: "Horn"}}
	for _, c := range []struct {
		section          Section
		name, text, want string
	}{
		{Action, "Grit (Recharge 5-6)", "Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw, taking 21 (6d6) fire damage on a failed save, or half as much damage on a successful one.", fire + "Whole Recharge=5 Area=cone Feet=15"},
		{Action, "Grit (3/Day)", "Dexterity Saving Throw: DC 13, each creature in a 30-foot-long, 5-foot-wide Line. Failure: 21 (6d6) Fire damage. Success: Half damage.", fire + "Whole PerDay=3 Area=line Feet=30"},
		{Action, "Grit (Recharges after a Short or Long Rest)", "Each creature within 10' of it: 21 (6d6) fire (DC 13 Dex half).", fire + "Whole PerDay=1 ShortRest Area=sphere Feet=10"},
		{Action, "Grit", "Up to three creatures take 21 (6d6) fire damage, or half damage with a successful DC 13 Dexterity saving throw.", fire + "Whole Targets=3"},
		{Action, "Grit", "One creature makes a DC 13 DEX save. On a failure, it takes 21 (6d6) fire damage and is blinded until the end of the ram's next turn. On a success, it takes half the damage and isn't blinded.", fire + "Conditions=[blinded] Until=user_ends Whole"},
		{Action, "Bleat", "The target must succeed on a DC 11 Wisdom saving throw or be frightened for 1d4 minutes. If it fails by 5 or more, it is paralyzed.", "Ability=wis DC=11 Conditions=[frightened] Rounds=(1d4)*10"},
		{Action, "Bleat", "The target must succeed on a DC 11 Wisdom saving throw or be stunned until it hears a bell.", "Ability=wis DC=11"},
		{Action, "Crush", "One creature grappled by the ram must succeed on a DC 12 Strength saving throw or take 7 (2d6) bludgeoning damage.", "Ability=str DC=12 Damage=[{2d6 bludgeoning}] Provided"},
		{LegendaryAction, "Butt (Costs 2 Actions)", "The ram makes one horn attack.", "Whole Cost=2 Attack=Horn"},
		{Action, "Lick (2/Day)", "The ram touches a creature. The target regains 9 (2d8) hit points.", "PerDay=2 Targets=1 Heals=2d8"},
	} {
		p, isPower := (&Monster{Name: "Slate Ram"}).Power(Feature{Section: c.section, Name: c.name, Text: c.text}, attacks)
		if got := told(p); got != c.want || !isPower {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestARiderIsWhatEveryHitBrings(t *testing.T) {
	for text, want := range map[string]string{
		". If the target is a creature, it must succeed on a DC 11 Strength saving throw or be knocked prone.":                                                                                        "Ability=str DC=11 Conditions=[prone] Whole",
		", and the target is grappled (escape DC 14). Until this grapple ends, the target is restrained.":                                                                                             "Conditions=[grappled restrained] Escape=14 Whole",
		". The target must succeed on a DC 12 Constitution saving throw or be poisoned for 1 minute. It can repeat the saving throw at the end of each of its turns, ending the effect on a success.": "Ability=con DC=12 Conditions=[poisoned] Rounds=10 Repeats Whole",
		" plus 7 (2d6) poison damage, or half poison damage with a successful DC 15 Constitution saving throw.":                                                                                       "Ability=con DC=15 Damage=[{2d6 poison}] Half",
		". If the ram moved 20 feet first, the target must succeed on a DC 11 Strength saving throw or be knocked prone.":                                                                             "",
		", and each creature near the target must succeed on a DC 9 Dexterity saving throw or take 3 (1d6) fire damage.":                                                                              "",
		". After a kill, the ram must succeed on a DC 9 Wisdom saving throw or fall prone.":                                                                                                           "",
		". A creature that this leaves at 0 hit points is poisoned for 1 hour.":                                                                                                                       "",
	} {
		hit := "Melee Weapon Attack: +4 to hit. Hit: 4 (1d8) piercing damage" + text
		attacks, _ := (&Monster{Name: "Slate Ram", Features: []Feature{{Section: Action, Name: "Horn", Text: hit}}}).Attacks()
		if got := told(attacks[0].Rider); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOptionsShareTheirActionsLimit(t *testing.T) {
	const choice, hot, cold = "It uses one of the following breaths.", "A DC 10 Dex save.", "A DC 11 Con save."
	for _, features := range [][]Feature{
		{{Name: "Breaths (Recharge 6)", Text: choice + " Hot Breath. " + hot + " Cold Breath. " + cold}, {Name: "Roar", Text: hot}},
		{{Name: "Breaths (Recharge 6)", Text: choice}, {Name: "Hot Breath", Text: hot}, {Name: "Cold Breath", Text: cold}, {Name: "Roar", Text: hot}},
	} {
		got := fmt.Sprint((&Monster{Features: features}).Separated())
		if want := "[{ Hot Breath (Recharge 6) " + hot + " Breaths} { Cold Breath (Recharge 6) " + cold + " Breaths} { Roar " + hot + " }]"; got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestSpeedsAreInFeet(t *testing.T) {
	for speed, want := range map[string]string{
		"30 ft.": "30 true true", "30.0": "30 true true", "12 m": "40 true true", "7,5 m, fly 18 m": "25 true false", "fly 60 ft.": "0 true false", "slow": "0 false false",
	} {
		if got := fmt.Sprint((&Monster{Speed: speed}).Walk()); got != want {
			t.Errorf("%s: got %s, want %s", speed, got, want)
		}
	}
}

func TestEachFormatGivesTheSameMonster(t *testing.T) {
	const jab = "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 3 (1d4 + 1) piercing damage."
	const spit = "DC 11 Dexterity saving throw."
	for format, text := range map[string]string{
		"Open5e": `{"results": [{"name": "Imp", "size": {"name": "Small"}, "type": {"name": "Fiend"}, "armor_class": 13, "hit_points": 9, "hit_dice": "2d6+2",
			"speed": {"walk": 20.0, "unit": "feet"}, "challenge_rating": 0.5, "initiative_bonus": 3, "ability_scores": {"dexterity": 12},
			"saving_throws": {"dexterity": 3}, "skill_bonuses": {"sleight_of_hand": 5}, "resistances_and_immunities": {"damage_resistances_display": "cold; slashing from nonmagical attacks"},
			"actions": [{"name": "Spit", "desc": "` + spit + `", "order_in_statblock": 2, "usage_limits": {"type": "RECHARGE", "param": 5}}, {"name": "Jab", "desc": "` + jab + `", "order_in_statblock": 1}]}]}`,
		"5etools": `{"monster": [{"name": "Imp", "size": ["S"], "type": {"type": "fiend"}, "ac": [{"ac": 13, "from": ["hide"]}, {"ac": 16, "condition": "with a spell"}],
			"hp": {"average": 9, "formula": "2d6 + 2"}, "speed": {"walk": 20}, "cr": {"cr": "1/2"}, "initiative": {"proficiency": 1}, "dex": 12, "save": {"dex": "+3"},
			"skill": {"sleight of hand": "+5"}, "resist": ["cold", {"resist": ["slashing"], "note": "from nonmagical attacks", "cond": true}],
			"action": [{"name": "Jab", "entries": ["{@atk mw} {@hit 3} to hit, reach 5 ft., one target. {@h}3 ({@damage 1d4 + 1}) piercing damage."]},
			{"name": "Spit {@recharge 5}", "entries": ["{@dc 11} {@i {@skill Dex|phb|Dexterity}} saving throw."]}]}]}`,
		"Fantasy Statblocks": "# My notes\n```statblock\nname: Imp\nsize: Small\ntype: fiend\nalignment: evil\nac: 13\nhp: 9\nhit_dice: 2d6 + 2\nspeed: 20 ft.\nmodifier: 3\n" +
			"stats: [8, 12, 13, 10, 9, 15]\nsaves:\n  - dexterity: 3\nskillsaves:\n  - sleight of hand: 5\ndamage_resistances: cold; slashing from nonmagical attacks\ncr: 1/2\n" +
			"actions:\n  - name: Jab\n    desc: '" + jab + "'\n  - name: Spit (Recharge 5-6)\n    desc: DC 11 [[Abilities|Dexterity]] saving throw.\n```\nMore notes.\n",
		"Homebrewery": "{{monster,frame\n## Imp\n*Small fiend, evil*\n___\n**Armor Class** :: 13\n**Initiative** :: +3 (13)\n**Hit Points** :: 9 (2d6 + 2)\n**Speed** :: 20 ft.\n___\n" +
			"|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|\n|8 (-1)|12 (+1)|13 (+1)|10 (+0)|9 (-1)|15 (+2)|\n___\n**Saving Throws** :: Dex +3\n**Skills** :: Sleight of Hand +5\n" +
			"**Damage Resistances** :: cold; slashing from nonmagical attacks\n**Challenge** :: 1/2 (100 XP) {{bonus **Proficiency Bonus** +2}}\n___\n### Actions\n***Jab.*** " + jab +
			"\n:\n\\column\n***Spit (Recharge 5–6).*** " + spit + "\n}}\n\\page\nImps are found in cellars.\n",
	} {
		monsters, err := FromText(text)
		if strings.HasPrefix(text, `{"`) {
			monsters, _, err = FromJSON(text)
		}
		if err != nil || len(monsters) != 1 {
			t.Fatalf("%s: %d monsters, %v", format, len(monsters), err)
		}
		m := monsters[0]
		got := fmt.Sprintln(m.Name, m.Kind, m.Challenge, m.ArmorClass, m.HitPoints, m.HitPointRoll(), m.Speed, *m.Initiative, m.Scores["dex"], m.Saves, m.Skills, m.Resistances, m.Features)
		want := "Imp Small fiend 1/2 13 9 2d6+2 20 ft. 3 12 map[dex:3] map[sleight_of_hand:5] cold; slashing from nonmagical attacks [{action Jab " + jab + " } {action Spit (Recharge 5-6) " + spit + " }]\n"
		if got != want {
			t.Errorf("%s\n got %swant %s", format, got, want)
		}
	}
}

func TestEachLayoutGivesTheSameMonster(t *testing.T) {
	const tail = "Actions\nJab. Melee Weapon Attack: +3 to hit, reach 5 ft., one\ntarget. Hit: 3 (1d4 + 1)\npier-\ncing dam-\nage.\n"
	for _, text := range []string{
		"Imp King\nSmall fiend, evil\nArmor Class 13 (hide)\nHit Points 9 (2d6 + 2)\nSTR DEX CON INT WIS CHA\n8 (−1) 12 (+1) 13 (+1) 10 (+0) 9 (−1) 15 (+2)\nSaving Throws Dex +3\n",
		"Imp King\r\nArmor Class 13\r\nHit Points 9 (2d6+2)\r\nSTR\n8 (-1)\nDEX\n12 (+1)\nCON\n13 (+1)\nINT\n10 (+0)\nWIS\n9 (-1)\nCHA\n15 (+2)\nSaving Throws DEX +3\n",
		"Imp King\nSmall fiend\nArmor Class\n13 (hide)\nHit Points\n9 (2d6 + 2)\nSTR\n8 (-1)\nDEX\n12 (+1)\nCON\n13 (+1)\nINT\n10 (+0)\nWIS\n9 (-1)\nCHA\n15 (+2)\nSaving Throws\nDex +3\n",
		"> ## Imp King\n>*Small fiend*\n> ___\n> - **Armor Class** 13\n> - **Hit Points** 9 (2d6 + 2)\n>|STR|DEX|CON|INT|WIS|CHA|\n>|:-:|:-:|\n>|8 (-1)|12 (+1)|13 (+1)|10 (+0)|9 (-1)|15 (+2)|\n> - **Saving Throws** Dex +3\n",
		"Imp King\nSmall Fiend, Evil\nAC 13 Initiative +1 (11)\nHP 9 (2d6 + 2)\nMod Save\nStr 8 −1 −1 Dex 12 +1 +3 Con 13 +1 +1\nInt 10 +0 +0 Wis 9 −1 −1 Cha 15 +2 +2\n",
	} {
		monsters, err := FromText(text + tail + "\n" + text + tail)
		if err != nil || len(monsters) != 2 {
			t.Fatalf("%s: %d monsters, %v", text, len(monsters), err)
		}
		m := monsters[0]
		attacks, others := m.Attacks()
		got := fmt.Sprintln(m.Name, m.ArmorClass, m.HitPoints, m.HitPointRoll(), m.Scores, m.Saves["dex"], len(attacks), attacks[0].Name, attacks[0].Bonus, attacks[0].Damage, attacks[0].Rest, others)
		if want := "Imp King 13 9 2d6+2 map[cha:15 con:13 dex:12 int:10 str:8 wis:9] 3 1 Jab 3 [{1d4+1 piercing}]  []"; strings.TrimSpace(got) != want {
			t.Errorf("%s\n got %swant %s", text, got, want)
		}
	}
}

func TestABlockWithoutArmorIsNotTakenForPartOfTheLast(t *testing.T) {
	_, err := FromText("Imp\nArmor Class 13\nHit Points 9 (2d6 + 2)\nSly. It hides.\n\nRat\nHit Points 2 (1d4)\n")
	if err == nil || !strings.Contains(err.Error(), `line 1, "Imp": the stat block after it has no Armor Class`) {
		t.Errorf("got %v", err)
	}
}
