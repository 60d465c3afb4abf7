package command

import (
	"testing"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
)

func TestEveryEverydayPhraseIsWellFormed(t *testing.T) {
	schema := &formula.Schema{Stats: &formula.Set{}, Conditions: &formula.Set{}, Items: &formula.Set{}}
	for verb, texts := range everydayPhrases {
		if got := len(everydayVariants(verb, schema)()); got != len(texts) {
			t.Errorf("%s: only %d of %d phrases can be read", verb, got, len(texts))
		}
	}
}

func TestAStatThatLooksLikeANameEndsANameOnlyWithAValue(t *testing.T) {
	weapons := &formula.Set{Name: "weapon"}
	weapons.Add(formula.Member{Name: "sword"})
	stats := SheetOf("stat", []formula.Field{
		{Name: "grit", Type: formula.Of(formula.Number)}, {Name: "weapon", Type: weapons.Type()}, {Name: "extra", Type: formula.Of(formula.Flag)},
	})
	b := Binder{Schema: &formula.Schema{Stats: stats.Names}, Roster: &roster.Roster{}, Everyday: true}
	for _, c := range []struct {
		text, name string
		properties int
	}{
		{"Ultima Weapon grit 50", "Ultima Weapon", 1},
		{"Ultima Grits grit 3", "Ultima Grits", 1},
		{"Ultima Grit", "Ultima Grit", 0},
		{"Ultima Grit grit 3", "Ultima Grit", 1},
		{"Ana Grit 3", "Ana", 1},
		{"old grit eater", "old grit eater", 0},
		{"Grunt extra", "Grunt", 1},
		{"Ultima Weapons", "Ultima Weapons", 0},
		{"Big Weapon Sword Master", "Big Weapon Sword Master", 0},
		{"Ana weapon sword extra", "Ana", 2},
		{"Movie Extra", "Movie Extra", 0},
		{"Movie Extra grit 1", "Movie Extra", 1},
		{"Grunt grit 1 extra", "Grunt", 2},
	} {
		n, err := b.Newcomer(Split(c.text), stats, &formula.Set{})
		if err != nil || n.Name != c.name || len(n.Properties) != c.properties {
			t.Errorf("%s: got %q with %d stats (%v)", c.text, n.Name, len(n.Properties), err)
		}
	}
}
