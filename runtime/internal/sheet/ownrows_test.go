package sheet

import (
	"fmt"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/roster"
)

const armedGame = `
ruleset "armed" {}
table "damage_type" { rows = { plain = {}, slashing = {}, fire = {}, cold = {} } }
table "armoury" { rows = { bow = { ranged = true } } }
stat "attacks" {
  aliases = ["weapon", "attack"]
  type    = "list of attack"
}
table "attack" {
  open = true
  column "to_hit" { type = "number" }
  column "damage" { type = "dice" }
  column "type" {
    type    = "damage_type"
    default = "plain"
  }
  column "extra" {
    type    = "dice"
    default = null
  }
  column "extra_type" {
    type    = "damage_type"
    default = "plain"
  }
  column "ranged" { default = false }
}
`

func TestOwnRowsAreReadAsPeopleWriteThem(t *testing.T) {
	rules, err := lang.Loader{Files: map[string][]byte{"armed.hcl": []byte(armedGame)}}.Load("armed.hcl")
	if err != nil {
		t.Fatal(err)
	}
	const axe, jab = "axe with to hit 7 damage 1d8+4 type slashing", "fire jab with to hit -1 damage 3 type fire"
	for text, want := range map[string]string{
		"Name,Attacks\nA,Axe +7 (1d8+4 slashing)":                                             axe,
		"Name,Attacks\nA,\"Axe: +7 to hit, 8 (1d8 + 4) slashing damage\"":                     axe,
		"Name,Attacks\nA,\"Axe (+7, 1d8+4 slashing, versatile 1d10+4)\"":                      axe,
		"Name,Attacks\nA,Axe +7 1d8+4/1d10+4 slashing":                                        axe,
		"Name,Attacks\nA,\"Axe +7 (1d8+4 slashing)\nFire Jab −1 (3 fire)\"":                   axe + "|" + jab,
		"Name,Attacks\nA,\"Axe, +7, 1d8+4 slashing, Fire Jab, -1, 3 fire\"":                   axe + "|" + jab,
		"Name,Attacks\nA,Axe +1 +7 (1d8+4 slashing + 1d6 cold)":                               "axe +1 with to hit 7 damage 1d8+4 type slashing extra 1d6 extra type cold",
		"Name,Weapon,To Hit,Damage,Damage Type\nA,Axe,7,1d8+4,Slashing":                       axe,
		"Name,Weapon,Attack Bonus,Damage\nA,Axe; Fire Jab,+7; -1,1d8+4 slashing; 3 fire":      axe + "|" + jab,
		"Name,Weapon 1,To Hit 1,Damage 1,Weapon 2,To Hit 2,Damage 2\nA,,,,Fire Jab,-1,3 fire": jab,
		"Name,Attacks\nA,+1 Bow +5 (1d6)":                                                     "+1 bow with to hit 5 damage 1d6 ranged true",
		"Name,Attacks\nA,Axe (1d8+4 slashing)":                                                `row 2, column B (Attacks): "Axe" has no to hit`,
	} {
		entries, _, err := Read(text, rules.Model(), &roster.Roster{}, false)
		got := fmt.Sprint(err)
		if err == nil {
			stat, rows := entries[0].Stats[0], []string(nil)
			for _, row := range stat.Value.List() {
				text, table := row.Text()+" with", rules.Model().Stats[stat.Index].Type.Set
				for i, cell := range row.List() {
					if column := table.Columns[i]; !cell.Equal(table.Defaults[i]) {
						text += " " + strings.ReplaceAll(column.Name, "_", " ") + " " + rules.Model().Schema.Show(cell, column.Type, nil)
					}
				}
				rows = append(rows, text)
			}
			got = strings.Join(rows, "|")
		}
		if got != want && (err == nil || !strings.HasPrefix(got, want)) {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
