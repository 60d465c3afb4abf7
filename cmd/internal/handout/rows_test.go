package handout

import (
	"os"
	"strings"
	"testing"
)

func keep(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../../lang/testdata/keep.hcl")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSharedStateRowsGroupsAndDice(t *testing.T) {
	page := handoutOf(t, keep(t))
	expect(t, page,
		"The target’s Part for the location goes down by “amount” − the target’s Resist for the element",
		"Roll the attack’s “damage”, and call the total", "a roll of the attacker’s Blade",
		"If it is not the attacker’s turn and the number of the round is above 1, the shared Alarm goes up by 1.",
		"While equipped, Resist for fire and black ice goes up by 3.",
		"When the character equips this item, Weapon becomes claw (with [AC]d4 as “damage”).",
		"When the character takes off this item, Blade becomes 1d4.",
		"AC goes up by 1. Of all “status” changes to it, only the best bonus and the worst penalty count.",
		"For each element, Resist goes up by 1.",
		"If “level” is above 1, Resist for the element goes down by 1.",
		"A character can have it once for each element. For the same element, only the highest level counts.",
		"this condition ends",
		"For each location, when Part for the location is 0",
		"At the start of each round, the character’s initiative becomes 1d10.",
		"At the end of each turn, if it is someone’s turn: the shared Alarm goes up by 1. This happens once for the whole table.",
		"A character can also have rows of their own.",
		"Night Yes or no. Shared by the whole table.",
		"Part There is one for each location. The maximum is max HP ÷ the location’s “share”, rounded up",
		"The default is kick (with damage 1d3).",
		"!a value that the rules work out", "!nothing happens", "!Resist fire", "!resist.", "!, where the location")
	for _, once := range []string{"Maimed", "There is one for each element", "Resist goes up by 1", "Resist for the element goes down", "goes up by 3"} {
		if n := strings.Count(page, once); n != 1 {
			t.Errorf("%q is there %d times", once, n)
		}
	}
}

func TestChangesToRowsAndItemHooks(t *testing.T) {
	page, err := Changes(load(t, keep(t), `disable = ["item.ring.on.sting"] |
override "pool.part" { min = -2 }
override "threshold.maimed" { when = self.part[location] < 0 }
override "item.ring.modify.resist" { row = "steel" }
override "condition.blessed.modify.ac" { group = "luck" }
override "table.element" { rows = { acid = {} } }`))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, page, "never below −2", "when Part for the location is below 0", "Resist for steel goes up by 3", "Resist for fire and black ice",
		"Of all “luck” changes", "The rule “sting” is not used.", "acid", "!Lingering", "!Alarm", "!There is one for each element")
}

func TestImmunityInitiativeAndSides(t *testing.T) {
	text, err := os.ReadFile("../../../runtime/testdata/wards.hcl")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, handoutOf(t, string(text)+`threshold "late" {
  when = !has_initiative(self)
  do   = set(self.blade, double_dice(self.blade))
}`),
		"True when the condition is on the Wards list; the character then cannot gain the condition.",
		"May be given as dice, whose sides go to Die.",
		"initiative is above 10", "has no initiative", "Blade with twice as many dice")
}
