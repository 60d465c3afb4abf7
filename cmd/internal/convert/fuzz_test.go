package convert

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

func FuzzJSON(f *testing.F) {
	const jab = `[{"name": "Multiattack", "desc": "It makes two jab attacks."}, {"name": "Jab", "usage": {"type": "per day", "times": 2},
		"desc": "Melee Weapon Attack: +3 to hit. Hit: 3 (1d4 + 1) piercing damage plus 2 (1d4) fire damage."}]`
	fuzzBestiary(f, "b.json",
		`{"name": "Imp", "armor_class": [{"type": "armor", "value": 13}], "hit_points": 9, "hit_dice": "2d6", "strength": 8,
		"proficiencies": [{"value": 3, "proficiency": {"index": "saving-throw-dex"}}], "speed": {"walk": "20 ft."}, "actions": `+jab+`}`,
		`{"next": "2", "results": [{"name": "Imp", "armor_class": 13, "hit_points": 9, "challenge_rating": 0.5, "dexterity_save": 3,
		"damage_resistances": "cold; slashing from nonmagical attacks", "condition_immunities": [{"name": "Prone"}]}]}`,
		`{"monster": [{"name": "Imp", "ac": [13], "hp": {"average": 9}, "resist": [{"resist": ["cold"], "note": "at night", "cond": true}],
		"spellcasting": [{"name": "Spellcasting", "headerEntries": ["{@dc 12}"], "daily": {"1e": ["{@spell sleep}"]}, "spells": {"1": {"slots": 2, "spells": ["{@spell shield}"]}}}],
		"legendary": [{"name": "Spit {@recharge 5} (Costs 2 Actions)", "entries": ["A {@dc 11} Wisdom save or 3 ({@damage 1d6}) acid damage and stunned for 1d4 hours."]}]}]}`,
		`[{"fields": {"name": "Imp", "armor_class": 13, "hit_points": 9, "speed_json": "{\"walk\": 20}", "actions_json": ""}}]`)
}

func FuzzText(f *testing.F) {
	fuzzBestiary(f, "b.txt",
		"Imp King\nSmall fiend, evil\nArmor Class 13 (hide)\nHit Points 9 (2d6 + 2)\nSpeed 20 ft.\nSTR DEX CON INT WIS CHA\n"+
			"8 (−1) 12 (+1) 13 (+1) 10 (+0) 9 (−1) 15 (+2)\nSaving Throws Dex +3\nDamage Immunities fire; slashing from nonmagical attacks\n"+
			"Regeneration. It regains 2 hit points at the start of its turn. If it takes acid damage, this trait doesn't function.\n"+
			"Actions\nMultiattack. It makes two jab attacks.\nJab. Melee Weapon Attack: +3 to hit. Hit: 3 (1d4 + 1) pier-\ncing damage.\n",
		"```statblock\nname: Imp\nac: 13\nhp: 9\ntraits:\n  - [Relentless, It takes 7 damage or less.]\n  - [Parry, It adds 2 to its AC.]\nlair_actions:\n  - desc: DC 9 Str save or prone\n```\n",
		"{{monster\n## Wyrm\nAC 13\nHP 9\n### Actions\nBreaths (Recharge 5-6). It uses one of the following.\nHot Breath. A 15-foot cone: 7 (2d6) fire (DC 12 Dex half).\n"+
			"Tail. Melee Weapon Attack: +3 to hit. Hit: the target is grappled (escape DC 12).\nLegendary Actions\nIt can take 2 legendary actions.\nSwipe. It makes one tail attack.\n}}\n",
		"> ## Rat\nAC 10 Initiative +0 (10)\nHP 1 (1d4 - 1)\nImmunities Poison; Charmed\nActions\nBite. Melee Attack Roll: +2, reach 5 ft. Hit: 1 Piercing damage.\n")
}

func FuzzSheet(f *testing.F) {
	fuzzBestiary(f, "b.csv",
		"Name,Armor Class,Hit Points,STR,Saving Throws,Damage Resistances,Conditions\nGhoul,17 (hide),45 (6d10+12),18 (+4),Dex +5,cold; fire,prone\n",
		"name;as;hp;attacks\nBoss;goblin;2d6/20;jab with to hit 3 damage 1d4\n")
}

// fuzzBestiary holds that a file is converted, or refused in words about that file, and never about the HCL made of it.
func fuzzBestiary(f *testing.F, name string, seeds ...string) {
	f.Helper()
	rules, err := lang.Load("srd5e")
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range seeds {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	path := filepath.Join(f.TempDir(), name)
	f.Fuzz(func(t *testing.T, text string, roll bool) {
		err := os.WriteFile(path, []byte(text), 0o600)
		if err != nil {
			t.Fatal(err)
		}
		result, err := Convert(Job{Paths: []string{path}, Rules: rules, Name: "b", Extends: []string{"srd5e"}, Roll: roll})
		said := strings.Join(result.Notes, "\n")
		if err != nil {
			said = err.Error()
		}
		if said != words.Printable(said) || strings.Contains(said, "its templates do not fit") {
			t.Errorf("got %q", said)
		}
	})
}
