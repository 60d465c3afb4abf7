package runtime_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

const secrets = "testdata/secrets.hcl"

func ambush(t *testing.T, lines ...string) *runtime.Table {
	t.Helper()
	start := []string{"add Ana hp 40", "add Bo hp 40", "group party Ana and Bo", "add Ogre hp 7001 power 7002", "add Lurker hp 7003 power 7004; hide Lurker from the players"}
	return newTable(t, secrets, append(start, lines...)...)
}

func lately(t *testing.T, table *runtime.Table) string {
	t.Helper()
	steps, err := table.Players().Lately()
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, step := range steps {
		for _, span := range step {
			text.WriteString(span.Text)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// allSeen is everything that the players can get.
func allSeen(t *testing.T, table *runtime.Table) string {
	t.Helper()
	view := table.Players().View()
	seen := lately(t, table)
	for _, choice := range view.Choices {
		seen += fmt.Sprintln(choice.Who, choice.Text)
	}
	view.Choices = nil
	seen += fmt.Sprintf("%+v", view)
	for _, name := range []string{"Ana", "Bo", "Ogre", "Lurker"} {
		sheet, _ := table.Players().Sheet(name)
		seen += fmt.Sprintf("%+v", sheet)
	}
	return seen
}

func cardOf(view runtime.View, name string) runtime.Card {
	for _, card := range view.Cards {
		if card.Name == name {
			return card
		}
	}
	return runtime.Card{}
}

func TestRulesCannotCarrySecretsToThePlayers(t *testing.T) {
	table := ambush(t)
	for _, line := range []string{
		"initiative Lurker 7005, Ogre 7006, Ana 3, Bo 2", "start fight", "next turn", "Ogre strikes Ana", "Lurker strikes Bo", "Ana strikes Ogre",
		"inflict held on Ana with by Lurker escape 7007", `inflict shaken "by Lurker" on Bo until end of Lurker's next turn`,
		`inflict shaken 7008 "canary" on Ogre for 7009 rounds`, "inflict doomed on all", "note on Ana: canary", "note canary", "roll 7010",
		`give 7011 "canary" to Ogre`, "choose yield for Bo", "undo", "redo", "amend 9 Lurker strikes Ana", "rename Lurker to Lurker Prime", "remove Lurker", "undo 2",
	} {
		play(t, table, line)
		seen := allSeen(t, table)
		for _, secret := range []string{"Lurker", "700", "701", "699", "canary", "doomed"} {
			if strings.Contains(seen, secret) {
				t.Fatalf("after %s, the players can find %s in:\n%s", line, secret, seen)
			}
		}
	}
	contains(t, allSeen(t, table), "… has Ana at difficulty …")
}

func TestSights(t *testing.T) {
	table := ambush(t, "set Ogre hp 3000", "inflict shaken 2 on Ogre")
	for _, step := range []struct{ line, want string }{
		{"reveal numbers of Ogre", "Ogre, badly hurt, [3000], [shaken 2]"},
		{"reveal Ogre", "Ogre, badly hurt, [], [shaken]"},
		{"reveal name of Ogre", "Ogre, , [], []"},
		{"hide Ogre", "Ogre, , [], []"}, // the game's own
		{"hide Ogre from the players", ", , [], []"},
		{"undo", "Ogre, , [], []"},
		{"reveal Ogre; group party Ana and Ogre", "Ogre, badly hurt, [3000], [shaken 2]"},
		{"reveal health of Ogre", "Ogre, badly hurt, [], [shaken]"},
	} {
		play(t, table, step.line)
		card := cardOf(table.Players().View(), "Ogre")
		var values, statuses []string
		for _, stat := range card.Stats {
			values = append(values, stat.Value.String())
		}
		for _, status := range card.Statuses {
			statuses = append(statuses, status.Text)
		}
		if got := fmt.Sprintf("%s, %s, %v, %v", card.Name, card.Health, values, statuses); got != step.want {
			t.Errorf("after %s the players see %q, want %q", step.line, got, step.want)
		}
	}
}

func TestRevealingTellsNothingOfThePast(t *testing.T) {
	table := ambush(t, "set Lurker hp 5", "inflict shaken on Lurker", "set Ogre hp 9", "reveal Lurker", "reveal numbers of Ogre", "set Ogre hp 8", "remove Ogre")
	want := "Ana arrives\nBo arrives\nOgre arrives\nOgre  HP falls\nLurker arrives\nOgre  HP 9 → 8\nOgre leaves the table\n"
	if got := lately(t, table); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestHealthInWords(t *testing.T) {
	for _, c := range []struct{ rules, lines, want string }{
		{"srd5e", "add A hp 40", "unhurt"}, {"srd5e", "add A hp 21/40", "hurt"}, {"srd5e", "add A hp 20/40", "badly hurt"},
		{"ffviii", "add A hp 10/40", "near defeat"}, {"nova", "add A npc health 1; apply 1 to A", "defeated"},
		{"fate", "add A", "fresh"}, {"fate", "add A; apply 1 to A; choose box 1", "worn"}, {"blades", "add A stress 2", "worn"},
	} {
		if got := newTable(t, c.rules, c.lines).Players().View().Cards[0].Health; got != c.want {
			t.Errorf("in %s, after %s: got %q, want %q", c.rules, c.lines, got, c.want)
		}
	}
}

func TestAPlayersAnswerCanDoNothingElse(t *testing.T) {
	table := ambush(t, "Ana strikes Ogre", "Ogre strikes Bo", "Ogre strikes Ana")
	before := table.Commands()
	for _, c := range [][2]string{
		{"Ogre", "yield"}, {"Lurker", "yield"}, {"Ana", "yield; remove Ogre"}, {"Ana", "yield #"}, {"Ana", "yield for Ogre"}, {"Ana", `plead "no`},
		{"Ana", "blame Lurker"}, {"Ana", "blame L"}, {"Ana", "yield\nremove Ogre"}, {"Ana", ""},
	} {
		_, _, err := table.Players().Answer(t.Context(), c[0], c[1])
		if err == nil || strings.Contains(err.Error(), "Lurker") || table.Commands() != before {
			t.Fatalf("%s answering %q gave %v", c[0], c[1], err)
		}
	}
	_, _, err := table.Players().Answer(t.Context(), "Ana", `plead "have mercy"`)
	if err != nil {
		t.Fatal(err)
	}
	if left := table.View().Choices; len(left) != 2 || left[0].Who != "Ogre" || left[1].Who != "Bo" {
		t.Errorf("the questions left are %v, want those of Ogre and Bo", left)
	}
}

func TestHidingIsSavedAndExported(t *testing.T) {
	options := runtime.Options{Folder: t.TempDir()}
	path := filepath.Join(options.Folder, "a.campaign")
	first := ambush(t, "reveal name of Ogre")
	err := first.Save(path)
	if err != nil || first.Close() != nil {
		t.Fatal(err)
	}
	reopened, err := runtime.Open(path, options)
	if err != nil {
		t.Fatal(err)
	}
	defer reopened.Close()
	play(t, reopened, "export all.csv")
	imported := runtime.New(first.Ruleset(), options)
	play(t, imported, "import all.csv")
	for _, table := range []*runtime.Table{reopened, imported} {
		if view := table.View(); cardOf(view, "Lurker").Sight != "hidden" || cardOf(view, "Ogre").Sight != "name" {
			t.Errorf("the sights are lost: %+v", view.Cards)
		}
	}
}

func TestAsideAnswersFromTheTableAsItWas(t *testing.T) {
	table := ambush(t)
	if table.Aside("set Ana hp 1") != nil || table.Aside("show") != nil {
		t.Error("a quick line was put aside")
	}
	answer := table.Aside("odds of Ana.hp after Ogre strikes Ana")
	play(t, table, "set Ana hp 10")
	reply, err := answer(t.Context())
	if err != nil || *reply.Odds.Mean != 37 {
		t.Errorf("got %+v, %v; want 40 − 3", reply.Odds, err)
	}
}
