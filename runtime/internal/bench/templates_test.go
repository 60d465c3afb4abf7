//go:build linux

package bench

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// monster is as long, once converted, as the average one of the SRD.
const monster = `Cave Horror %d
Large monstrosity, unaligned
Armor Class 15 (natural armor)
Hit Points %d (10d10 + 30)
Speed 30 ft., climb 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 16 (+3) 6 (-2) 12 (+1) 7 (-2)
Saving Throws Con +6, Wis +4
Damage Resistances cold, fire
Challenge 5 (1,800 XP)
Keen Nose. The horror has advantage on Wisdom (Perception) checks that rely on smell, and knows the way to any water within a mile of it.
Stone Skin. While it stays still against bare rock, the horror cannot be told from it, and has advantage on its first attack against anyone who has not noticed it.
Actions
Multiattack. The horror makes two attacks: one with its bite and one with its claws.
Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 13 (2d8 + 4) piercing damage. The target must succeed on a DC 14 Strength saving throw or be knocked prone and dragged up to 10 feet.
Claws. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) slashing damage.
Howl (Recharge 5-6). Each creature within 30 feet of the horror that can hear it must make a DC 14 Constitution saving throw, taking 18 (4d8) thunder damage on a failed save, or half as much on a successful one. A creature that fails by 5 or more is also deafened for 1 minute, and can repeat the saving throw at the end of each of its turns. Loose stone falls from any ceiling in that area, which is difficult terrain until it is cleared.

`

func BenchmarkTemplates(b *testing.B) {
	program := buildHouserule(b)
	start := func(n int) func() {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, monster, i+1, 50+i%100)
		}
		rules := filepath.Join(b.TempDir(), "monsters.hcl")
		newJob(b, program, "convert", write(b, "monsters.txt", text.String()), "--rules", "srd5e", "-o", rules).run()
		return newJob(b, program, "run", "--rules", rules, write(b, "one.play", "add Foe as cave horror 1\n")).run
	}
	times := race(b, start(350), start(3500))
	b.ReportMetric(times[0]/1e6, "ms")
	b.ReportMetric(times[1]/times[0], "×for-10×-the-templates")
}
