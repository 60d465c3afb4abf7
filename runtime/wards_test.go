package runtime_test

import (
	"strings"
	"testing"
)

func TestWards(t *testing.T) {
	for name, script := range map[string][]string{
		"immunity refuses the whole inflict": {
			"expect refused inflict cursed on Bo and Ana", "expect !Ana.cursed && !Bo.cursed",
		},
		"force overrules immunity": {"force inflict cursed on Ana", "expect Ana.cursed"},
		"a rule's gain says so and carries on": {
			"hex Ana and Bo", `expect said "Ana is immune to cursed"`, "expect !Ana.cursed && Bo.cursed && Ana.die == 5",
		},
		"a typed initiative is read, and thresholds see it": {
			"expect !has_initiative(Ana) && initiative(Ana) == 0",
			"initiative Ana 12.5", "expect has_initiative(Ana) && initiative(Ana) == 12.5 && Ana.leads",
		},
		"the ruleset's initiative is read until the fight ends": {
			"start fight", "expect has_initiative(Bo) && initiative(Bo) == 7", "end fight", "expect !has_initiative(Bo)",
		},
		"dice fill the count and the sides": {
			"add Cy luck 3d10", "expect Cy.luck == 3 && Cy.max_luck == 3 && Cy.die == 10",
			"set Cy luck 2/5d8+10", "expect Cy.luck == 2 && Cy.max_luck == 5 && Cy.die == 8",
			"set Cy max luck 6d6", "expect Cy.luck == 2 && Cy.max_luck == 6 && Cy.die == 6",
			"set Cy luck 4", "expect Cy.luck == 4 && Cy.max_luck == 6 && Cy.die == 6",
		},
		"a stat that a table names can have a formula as its default": {"set Bo edge 5", `expect said "2 → 5"`},
		"doubling leaves the modifier alone":                          {"set Bo blade 1d8+3", "expect max_roll(double_dice(Bo.blade)) == 19"},
	} {
		t.Run(name, func(t *testing.T) {
			newTable(t, "testdata/wards.hcl", append([]string{"add Ana wards cursed", "add Bo"}, script...)...)
		})
	}
}

func TestSheetHasEveryAttackInFull(t *testing.T) {
	sheet := play(t, newTable(t, "srd5e", "add Wolf as werewolf", "add Dragon as young green dragon"), "show all").Text
	contains(t, strings.Join(strings.Fields(sheet), " "), "Claws +4, 2d4+2 slashing", "Bite hit: on a hit with bite, DC 12 con, a humanoid is cursed with lycanthropy",
		"Bite +7, 2d10+4 piercing plus 2d6 poison", "Poison breath 1/1: recharge 5–6, 30-foot cone, DC 14 con, 12d6 poison, half on a save")
}

func TestSetTakesTheWholeNameOfAStat(t *testing.T) {
	newTable(t, "srd5e", "add Ana", "set Ana con mod 3", "set Ana con modifier to 4", "set Ana str 16", "set Ana str save 5",
		"set Ana regeneration stopped by fire", "expect Ana.con_mod == 4 && Ana.constitution == 10 && Ana.strength == 16",
		`expect Ana.save.str == "5" && has(Ana.regeneration_stopped_by, "fire")`)
}

func TestAnAttackExplainsItself(t *testing.T) {
	table := newTable(t, "srd5e", "add Bones as skeleton", "add Ana", "inflict restrained on Ana", "inflict prone on Ana")
	_ = refuse(t, table, "Bones attacks Ana with club", "give shortbow or shortsword")
	for line, want := range map[string]string{
		"Bones attacks Ana with shortbow rolled 2": "disadvantage: Ana is prone\nadvantage: Ana is restrained",
		"show Bones":  "1d6+2 piercing, ranged",
		"help attack": "action.attack",
	} {
		reply := play(t, table, line).Text
		if !strings.Contains(reply, want) || strings.Contains(reply, "true") || strings.Contains(reply, "action.damage") {
			t.Errorf("%s: want %q in:\n%s", line, want, reply)
		}
	}
}
