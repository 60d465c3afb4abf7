package runtime_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

const secrets = "testdata/secrets.hcl"

func ambush(t *testing.T, lines ...string) *runtime.Table {
	t.Helper()
	start := []string{"add Ana hp 40", "add Bo hp 40", "group party Ana and Bo", "add Ogre hp 7001 power 7002", "add Lurker hp 7003 power 7004; hide Lurker from the players"}
	return newTable(t, secrets, append(start, lines...)...)
}

func recent(t *testing.T, table *runtime.Table) string {
	t.Helper()
	steps, err := table.Players().Recent()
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
	seen := recent(t, table)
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
	contains(t, allSeen(t, table), "someone has Ana at difficulty …")
}

func TestWhatRulesMakeFromAFoeIsKeptBack(t *testing.T) {
	const game = `
ruleset "blows" {}
pool "hp" {}
stat "power" { default = 1 }
stat "nemesis" { type = "character" }
condition "winded" { manual = true }
action "strike" {
  phrases = ["{source} strikes {target} [{words}]"]
  param "source" { type = "character" }
  param "target" { type = "character" }
  param "words" { default = "" }
  rule "remember" { do = set(target.nemesis, source) }
  %s
}
%s`
	const shaken = `condition "shaken" {}` + "\n"
	const shake = shaken + `action "shake" {
  param "who" { type = "character" }
  param "how" { %s }
  do = gain(who, "shaken", { label = how })
}`
	for _, c := range []struct{ name, rules, blocks, want string }{
		{"typed words", `rule "a" { do = gain(target, "shaken", { label = words }) }`, shaken, `shaken "ouch"`},
		{"fixed words", `rule "a" { do = shake(target, "badly") }`, fmt.Sprintf(shake, `type = "text"`), `shaken "badly"`},
		{"a let", "let \"how\" {\n" + `type = "text"` + "\n" + `value = "by {source.power}"` + "\n}" + "\n" + `rule "a" { do = gain(target, "shaken", { label = how }) }`, shaken, "shaken"},
		{"an argument", `rule "a" { do = shake(target, "by {source.power}") }`, fmt.Sprintf(shake, `type = "text"`), "shaken"},
		{"a default", `rule "a" { do = shake(target) }`, fmt.Sprintf(shake, `default = "by {who.nemesis.power}"`), "shaken"},
		{"a param that is set", `rule "a" { do = [set(words, "by {source.power}"), gain(target, "shaken", { label = words })] }`, shaken, "shaken"},
		{"a label that is set", `rule "a" { do = [gain(target, "shaken"), set(target.shaken.label, "by {source.power}")] }`, shaken, "shaken"},
		{"a hook", `rule "a" { do = gain(target, "shaken") }`, "condition \"shaken\" {\n" + `on "gain" { do = set(label, "by {self.nemesis.power}") }` + "\n}", "shaken"},
		{"a derived stat", "", `stat "dread" { value = self.nemesis == nil ? 0 : self.nemesis.power }` + "\n" + `stat "awe" { value = self.dread + 1 }`, ""},
		{"a formula", "", `formula "worst" { value = "max(map(everyone, .power))" }` + "\n" + `stat "dread" { value = worst() }`, ""},
		{"a stat of one's own", "", `stat "twice" { value = self.power * 2 }`, "Twice"},
		{"a modified text", `rule "a" { do = gain(target, "marked") }`, `stat "mood" { default = "calm" }` + "\ncondition \"marked\" {\n" + `modify "mood" { to = "of {self.nemesis.power}" }` + "\n}", "marked"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "blows.hcl")
			must(t, os.WriteFile(path, fmt.Appendf(nil, game, c.rules, c.blocks), 0o600))
			table := newTable(t, path, "add Ana hp 40", "group party Ana", "add Ogre hp 9 power 7002", `inflict winded "stitch" on Ana`, `Ogre strikes Ana "ouch"`)
			whole, _ := table.Sheet("Ana")
			if isSecret := !strings.Contains(c.want, `"`) && c.want != "Twice"; isSecret {
				contains(t, fmt.Sprint(whole), "7002")
			}
			seen := allSeen(t, table)
			if strings.Contains(seen, "700") {
				t.Errorf("the players can find the Ogre's power in:\n%s", seen)
			}
			contains(t, seen, c.want)
			contains(t, seen, `winded "stitch"`)
		})
	}
}

func TestAMarkerWaitsForWhomItNames(t *testing.T) {
	table := ambush(t, `inflict "hunted by Lurker" on Ana`)
	if seen := allSeen(t, table); strings.Contains(seen, "Lurker") {
		t.Errorf("the players can find the Lurker in:\n%s", seen)
	}
	play(t, table, "reveal Lurker")
	contains(t, allSeen(t, table), "hunted by Lurker")
}

func TestAConditionThatIsMarkedHiddenLaterIsNotTold(t *testing.T) {
	path := filepath.Join(t.TempDir(), "omens.hcl")
	write := func(setting string) {
		must(t, os.WriteFile(path, fmt.Appendf(nil, "ruleset \"omens\" {}\ncondition \"doomed\" { %s = true }", setting), 0o600))
	}
	write("manual")
	rules, err := lang.Load(path)
	must(t, err)
	table := runtime.New(rules, runtime.Options{Folder: filepath.Dir(path)})
	play(t, table, "add Ana; inflict doomed on Ana")
	play(t, table, "clear doomed from Ana")
	contains(t, allSeen(t, table), "doomed")
	write("hidden")
	play(t, table, "reload")
	if seen := allSeen(t, table); strings.Contains(seen, "doomed") {
		t.Errorf("the players can find the condition in:\n%s", seen)
	}
}

func TestAnOldNameIsNotTold(t *testing.T) {
	table := ambush(t, "set Ogre hp 9", "rename Ogre to Stranger")
	if got, want := recent(t, table), "Ana arrives\nBo arrives\nStranger arrives\nStranger  HP falls\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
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
	if got := recent(t, table); got != want {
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

func TestBackgroundAnswersFromTheTableAsItWas(t *testing.T) {
	table := ambush(t)
	if table.Background("set Ana hp 1") != nil || table.Background("show") != nil {
		t.Error("a quick line was put in the background")
	}
	answer := table.Background("odds of Ana.hp after Ogre strikes Ana")
	play(t, table, "set Ana hp 10")
	reply, err := answer(t.Context())
	if err != nil || *reply.Odds.Mean != 37 {
		t.Errorf("got %+v, %v; want 40 − 3", reply.Odds, err)
	}
}

func TestASecretStatIsTheGMsAloneAndAGameNamesItsHealth(t *testing.T) {
	rules := file(t, t.TempDir(), "game.hcl", `
ruleset "game" { health = "hp" }
pool "mana" { default = 4 }
pool "hp" { default = 10 }
stat "failures" {
  secret  = true
  tracked = true
}
stat "peril" { value = self.failures + 1 }`)
	table := newTable(t, rules, "add Ana hp 2/10", "group party Ana", "Ana gains 7001 failures")
	contains(t, play(t, table, "show").Text, "HP 2/10", "Failures 7001")
	if seen := allSeen(t, table); strings.Contains(seen, "700") || strings.Contains(seen, "ailures") {
		t.Errorf("the players can find the secret in:\n%s", seen)
	}
	if got := table.Players().View().Cards[0].Health; got != "near defeat" {
		t.Errorf("Ana is %s", got)
	}
}

func TestAPublicConditionSaysWhichCopyItIs(t *testing.T) {
	table := newTable(t, "srd5e", "add Ana as wizard level 5", "add Orc hp 30 monster", "group party Ana", "Ana casts haste", "Orc casts blur without a slot")
	seen := allSeen(t, table)
	contains(t, seen, "under spell [haste]")
	if strings.Contains(seen, "blur") {
		t.Errorf("the players can find a foe's spell in:\n%s", seen)
	}
}
