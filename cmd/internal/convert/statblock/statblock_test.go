package statblock

import (
	"fmt"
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
		start + "The target is held.":                                                                                    "4 [] The target is held.",
		"Melee Attack Roll: +9, reach 5 ft. 2 (1d4) Cold damage plus 2 (1d4) Cold damage if it had Advantage.":           "9 [{1d4 cold}] plus 2 (1d4) Cold damage if it had Advantage.",
	} {
		attacks, _ := (&Monster{Features: []Feature{{Action, "Blow", text}}}).Attacks()
		if got := fmt.Sprintf("%d %v %s", attacks[0].Bonus, attacks[0].Damage, attacks[0].Effect); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestDefencesKeepTheirLimits(t *testing.T) {
	for line, want := range map[string]string{
		"cold, fire; bludgeoning, piercing, and slashing from nonmagical attacks":    "{map[0:[cold fire] 1:[bludgeoning piercing slashing]] [] []}",
		"acid, piercing and slashing from nonmagical weapons that aren’t adamantine": "{map[0:[acid] 3:[piercing slashing]] [] []}",
		"slashing from nonmagical/nonsilver weapons":                                 "{map[2:[slashing]] [] []}",
		"Poison; Charmed, Exhaustion":                                                "{map[0:[poison]] [charmed exhaustion] []}",
		"piercing from magic weapons wielded by the good":                            "{map[] [] [piercing from magic weapons wielded by the good]}",
	} {
		if got := fmt.Sprint(ReadDefences(line)); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestMultiattackGivesItsFirstRoutine(t *testing.T) {
	attacks := []Attack{{Name: "Bite"}, {Name: "Claw"}, {Name: "Sling", Ranged: true}}
	for text, want := range map[string]string{
		"It makes three attacks: one with its bite and two with its claws.":  "Bite Claw Claw true",
		"It makes two claw attacks or three sling attacks.":                  "Claw Claw false",
		"It can use its Roar. It then makes two melee attacks.":              "Bite Bite false",
		"It makes two attacks, only one of which can be a bite.":             "Bite Claw false",
		"It makes two spear attacks, or one with its bite and one claw one.": "Bite Claw false",
		"It makes as many bite attacks as it has heads.":                     "false",
	} {
		routine, whole := Feature{Action, "Multiattack", text}.Routine(attacks)
		got := ""
		for _, a := range routine {
			got += a.Name + " "
		}
		got += fmt.Sprint(whole)
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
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
		got := fmt.Sprintln(m.Name, m.ArmorClass, m.HitPoints, m.HitPointRoll(), m.Scores, m.Saves["dex"], attacks, others)
		if want := "Imp King 13 9 2d6+2 map[cha:15 con:13 dex:12 int:10 str:8 wis:9] 3 [{Jab 3 false false [{1d4+1 piercing}] }] []"; strings.TrimSpace(got) != want {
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
