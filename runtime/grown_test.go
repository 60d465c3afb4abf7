package runtime_test

import (
	"encoding/json"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/runtime"
)

const grown = "testdata/grown.hcl"

// changesOfEachKind changes every kind of state that the game has, starting from Al and Bo the wolf.
var changesOfEachKind = []string{
	"set doom 2",
	"set candle 1/5",
	"set champion Bo",
	"set Al flame resist 2",
	"set Al ward cold 0",
	"set Al blade 2d6 + 1",
	"set Al moves wing buffet with damage 1d4, punch",
	"inflict burning on Al with element fire harm 1d4",
	"inflict burning on Al with element cold harm 2",
	"clear burning from Al with element fire",
	"inflict boosted 2 on Al; inflict boosted 3 on Al",
	"give cloak to Al; Al equips cloak",
	"start fight",
	"next round",
	"remove Bo",
	"wait 1 round",
}

func grownTable(t *testing.T, lines ...string) *runtime.Table {
	t.Helper()
	return newTable(t, grown, append([]string{"add Al", "add Bo as wolf"}, lines...)...)
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func asJSON(t *testing.T, reply runtime.Reply) string {
	t.Helper()
	data, err := json.Marshal(reply)
	must(t, err)
	return string(data)
}

func TestEachKindOfStateInPlay(t *testing.T) {
	for _, c := range []struct{ lines, test string }{
		{"set shared doom to 3", "shared.doom == 3 and Al.nerve == 2"},
		{"set doom 5", "Al.shaken.level == 2 and Bo.shaken.level == 2"},
		{"set candle 0; set candle 0", "shared.doom == 1"},
		{"set champion Bo; remove Bo", "shared.champion == nobody"},
		{"add Captain Doom", "Captain_Doom.hp == 10"},
		{"set Al resist fire 1; set Al cold resist 2", "Al.resist.fire == 1 and Al.resist.cold == 2 and Bo.resist.cold == 3"},
		{"set Al ward fire 0; set Al ward cold 0; set Al ward fire 0", "Al.hp == 8 and Al.max_ward.fire == 4"},
		{"give cloak to Bo; Bo equips cloak", "Bo.resist.fire == 3 and Bo.resist.cold == 4 and shared.doom == 1"},
		{"inflict attuned on Al with element cold; inflict attuned on Al with element cold", "Al.resist.cold == 4 and Al.resist.fire == 0"},
		{"inflict boosted 2 on Al; inflict boosted 3 on Al; inflict boosted 3 on Al; inflict shaken on Al", "Al.ac == 12"},
		{"inflict burning on Al with element fire harm 1; wait 1 round; inflict burning on Al with element cold harm 2; wait 1 round", "Al.hp == 6 and Al.burning.element == 'cold'"},
		{"dice 1 4 4 1; start fight", "acting == Bo and round_number == 1"},
		{"dice 1 4 4 1; start fight; next round", "acting == Al and round_number == 2"},
		{"dice 3 1; Bo strikes Al with bite", "Al.hp == 0"},
		{"set Al moves wing buffet with damage 3; set Al moves punch, wing buffet; Al strikes Bo with wing buffet", "Bo.hp == 7 and len(Al.moves) == 2"},
		{"wait 2 days 23 hours", "shared.candle == 1"},
		{"wait 100000 days", "shared.candle == 0 and shared.doom == 1"},
		{"remove all; wait 1 day", "shared.candle == 2"},
	} {
		play(t, grownTable(t), c.lines, "expect "+c.test)
	}
}

func TestANameFindsTheRowOfWhoeverActs(t *testing.T) {
	table := grownTable(t, "add Cy moves bite with bonus 1 damage 1, punch with bonus 2")
	for line, want := range map[string]string{
		"Bo suffers bite from Cy":  "1",
		"Cy suffers bite from Bo":  "4",
		"Cy suffers punch from Al": "0",
		"Cy mimics bite of Bo":     "4",
		"Cy practises punch":       "2",
		"Bo and Cy practises bite": "1",
		"Cy and Bo practises bite": "4",
	} {
		if got := play(t, table, line).Value.String(); got != want {
			t.Errorf("%s: the bonus is %s, want %s", line, got, want)
		}
	}
	if _, err := table.Do(t.Context(), "Cy suffers bite from Al"); err == nil {
		t.Error("Al, who has no bite, used Cy's")
	}
}

func TestAHiddenChangeIsNamedAsNoCause(t *testing.T) {
	table := newTable(t, "srd5e", "add Vex", "start fight", "Vex dodges")
	reply := play(t, table, "next round").Text
	contains(t, reply, "− dodging")
	lacks(t, reply, "fresh turn")
}

func TestTotalsMustFitTheTargets(t *testing.T) {
	table := newTable(t, "srd5e", "add 3 Orc")
	_, err := table.Do(t.Context(), "Orc * save dex dc 13 rolled 12, 18")
	if err == nil || !strings.Contains(err.Error(), "2 totals for 3 characters") {
		t.Errorf("got %v", err)
	}
}

func TestMisusesOfEachKindOfState(t *testing.T) {
	table := grownTable(t, "give cloak to Al", "inflict shaken on Al")
	for line, message := range map[string]string{
		"set Al doom 1":                           "type set doom VALUE",
		"add Cy doom 1":                           "type set doom VALUE",
		"eval doom":                               "write shared.doom",
		"set Al resist 1":                         "say which, as in resist fire",
		"add Cy resist 1":                         "say which, as in resist fire",
		"add Cy hp 3 resist fier 1":               "did you mean fire?",
		"set Al blade 1d":                         "not a whole number or dice",
		"inflict burning on Al":                   "burning needs its element",
		"inflict burning on Al with element fire": "with element VALUE harm VALUE",
		"Bo strikes Al with bit":                  "did you mean bite?",
		"set Al moves claw":                       "give punch; or to make one, follow its name with: with damage …",
		"set Al moves claw with bonus 1":          "claw needs its damage",
		"set Al moves claw with damag 1":          "did you mean damage?",
		"set Al moves punch with bonus 1d4":       "a fixed number",
		"Al equips cloak":                         "too shaky",
	} {
		_ = refuse(t, table, line, message)
	}
}

func TestAConditionThatLacksItsDetailsIsTheCommandsFault(t *testing.T) {
	table := newTable(t, "srd5e", "add Cy")
	_ = refuse(t, table, "Cy saves con dc 50 or under spell", "use inflict, and end with: with which VALUE")
}

func TestEachKindOfStateIsShown(t *testing.T) {
	table := grownTable(t, "set doom 2", "set Al ward fire 1", "inflict boosted 1 on Bo; inflict boosted 3 on Bo")
	play(t, table, "inflict burning on Al with element fire harm 1")
	lacks(t, play(t, table, "wait 1 round").Text, "ticks")
	contains(t, play(t, table, "why").Text, "ticks 0 → 1")

	contains(t, play(t, table, "show").Text, "Doom 2", "Candle 3/3", "burning [fire]")
	al := play(t, table, "show Al").Text
	contains(t, al, "Ward fire 1/4", "harm 1")
	lacks(t, al, "Ward cold", "Resist", "Doom", "ticks")
	contains(t, play(t, table, "show Bo").Text, "Resist cold 3", "Blade 1d4", "bite with bonus 4 damage 2d4+2", "passed over: boosted (+1")

	contains(t, asJSON(t, play(t, table, "show")), `"shared":{"candle":3,"champion":null,"doom":2,"max_candle":3}`,
		`"resist.cold":3`, `"blade":"1d4"`, `"blade":null`, `"moves":[{"bonus":4,"damage":"2d4+2","name":"bite"}]`, `"kind":"fire"`)

	contains(t, play(t, table, "set Bo ward cold 0", "why").Text, "threshold.breached", "Bo.ward.cold = 0")
	why := play(t, table, "set candle 0", "why").Text
	contains(t, why, "threshold.dark", "shared.candle = 0")
	lacks(t, why+play(t, table, "set doom -1").Text, "for shared", "shared's")
	lacks(t, play(t, table, "start fight", "wait 1 hour").Text, "initiative")
}

func TestEventsOfEachKindOfState(t *testing.T) {
	for _, c := range []struct{ before, line, want string }{
		{"remove all", "set candle 0", `{"type":"stat","shared":true,"stat":"candle","from":3,"to":0},
			{"type":"threshold","shared":true,"rule":"threshold.dark"},
			{"type":"stat","shared":true,"stat":"doom","from":0,"to":1,"rule":"threshold.dark"}`},
		{"", "set Bo cold resist 1", `{"type":"stat","who":"Bo","stat":"resist.cold","from":3,"to":1}`},
		{"", "set Bo blade 2d6", `{"type":"stat","who":"Bo","stat":"blade","from":"1d4","to":"2d6"}`},
		{"", "inflict burning on Al with element cold harm 1", `{"type":"condition","who":"Al","condition":"burning","name":"cold","from":0,"to":1}`},
		{"inflict burning on Al with element cold harm 1", "inflict burning on Al with element cold harm 1 ticks 1",
			`{"type":"detail","who":"Al","condition":"burning","name":"cold","detail":"ticks","from":0,"to":1,"hidden":true}`},
		{"", "size up Bo", `{"type":"result","who":"Bo","name":"standing","total":true,"rule":"action.standing"}`},
	} {
		table := grownTable(t)
		if c.before != "" {
			play(t, table, c.before)
		}
		wantEvents(t, c.line, play(t, table, c.line).Events, c.want)
	}
}

func TestEachKindOfStateIsKeptAndTakenBack(t *testing.T) {
	table := grownTable(t)
	must(t, table.Save(filepath.Join(t.TempDir(), "grown.campaign")))
	for _, line := range changesOfEachKind {
		before := snapshot(t, table)
		play(t, table, line)
		after := snapshot(t, table)
		table = reopen(t, table)
		if after == before || snapshot(t, table) != after {
			t.Errorf("%s: changed nothing, or was not kept", line)
		}
		play(t, table, "undo")
		if snapshot(t, table) != before {
			t.Errorf("%s: not taken back", line)
		}
		play(t, table, "redo")
		if snapshot(t, table) != after {
			t.Errorf("%s: not restored", line)
		}
	}
	must(t, table.Close())
}

func TestAmendPlaysEachKindOfStateAgain(t *testing.T) {
	amended, direct := grownTable(t, changesOfEachKind...), grownTable(t, "set doom 1")
	play(t, amended, "amend 3 set doom 1")
	play(t, direct, changesOfEachKind[1:]...)
	if got, want := snapshot(t, amended), snapshot(t, direct); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestEachKindOfStateOutlivesEditedRules(t *testing.T) {
	dir, original := t.TempDir(), string(contents(t, grown))
	table := newTable(t, file(t, dir, "grown.hcl", original), "add Al", "add Bo as wolf", "set doom 2", "set Al ward fire 0", "set candle 0")
	play(t, table, "inflict burning on Al with element fire harm 1d4")
	must(t, table.Save(filepath.Join(dir, "grown.campaign")))
	before := asJSON(t, play(t, table, "show"))
	const column = `column "bonus" { default = 0 }`
	for _, c := range []struct {
		edits []string
		test  string
	}{
		{[]string{"rows = { fire", "rows = { acid = { heat = 5 }, fire"}, "Bo.ward.acid == 7 and Bo.resist.cold == 3 and Al.ward.fire == 0 and Al.burning.element == 'fire'"},
		{[]string{"cold", "frost"}, "Bo.resist.frost == 0"},
		{[]string{"fire = {", "storm = {", `"fire"`, `"storm"`}, "Al.ward.storm == 4"},
		{[]string{`stat "champion"`, "stat \"luck\" {\n shared = true\n default = 4\n}\nstat \"champion\""}, "shared.luck == 4 and shared.doom == 3"},
		{[]string{"doom", "dread"}, "shared.dread == 0 and Al.nerve == 5"},
		{[]string{"bonus", "edge"}, "Bo.moves[0].edge == 0 and Bo.moves[0].damage == '2d4+2'"},
		{[]string{column, column + "\n" + `column "reach" { default = 5 }`}, "Bo.moves[0].reach == 5 and Bo.moves[0].bonus == 4"},
	} {
		file(t, dir, "grown.hcl", strings.NewReplacer(c.edits...).Replace(original))
		play(t, table, "reload")
		table = reopen(t, table)
		play(t, table, "expect "+c.test, "expect Al.hp == 9")
		play(t, table, "set all ac 1; set champion Al", "set all ac 10; set champion nobody") // so that all is stored afresh
		file(t, dir, "grown.hcl", original)
		if got := asJSON(t, play(t, table, "reload", "show")); got != before {
			t.Errorf("after %q and back:\n got %s\nwant %s", c.edits, got, before)
		}
	}
	file(t, dir, "grown.hcl", strings.NewReplacer("fire = {", "blaze = {", `"flame"`, `"fire"`).Replace(original))
	play(t, table, "reload", "expect Al.ward.blaze == 0 and Al.burning.element == 'blaze'") // by its old name, now an alias
	must(t, table.Close())
}

func TestAGameGainsItsFirstSharedStat(t *testing.T) {
	table := newTable(t, small, "add Al")
	play(t, table, "rules "+grown, "expect shared.candle == 3", "set doom 4", "rules "+small)
	lacks(t, asJSON(t, play(t, table, "show")), `"shared":`)
	play(t, table, "rules "+grown, "expect shared.doom == 4", "undo 4", "rules "+grown, "expect shared.doom == 0")
}

func TestRostersGiveRowsDiceAndOwnRows(t *testing.T) {
	dir, table := t.TempDir(), grownTable(t)
	play(t, table, "import "+file(t, dir, "a.csv", "name,resist fire,cold ward,blade,moves\nCy,2,1/5,1d8+1,claw with damage 1d6 bonus 1; punch\n"))
	play(t, table, "expect Cy.resist.fire == 2 and Cy.max_ward.cold == 5 and Cy.blade == '1d8+1' and Cy.moves[0].bonus == 1 and Cy.moves[1] == 'punch'")
	_ = refuse(t, table, "import "+file(t, dir, "b.csv", "name,doom\nDi,1\n"), "belongs to the table")
	_ = refuse(t, table, "import "+file(t, dir, "c.csv", "name,moves\nDi,claw\n"), `no move called "claw"`)
}

func TestExactOddsTellEachKindOfStateApart(t *testing.T) {
	table := grownTable(t)
	wantChance := func(line string, want float64) {
		odds := *play(t, table, "odds of "+line).Odds
		if got := chance(odds, "true").P; !odds.Exact || math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: %v, exact %v; want %v", line, got, odds.Exact, want)
		}
	}
	for line, want := range map[string]float64{
		"shared.doom == 1 after Al gambles on doom; size up Al":                    0.5,
		"max_roll(Al.blade) == 6 after Al gambles on blade; size up Al":            0.5,
		"Al.moves[0].bonus == 1 after Al gambles on move; size up Al":              0.5,
		"Al.resist.fire == 4 after Al gambles on copy; size up Al":                 0.5,
		"Al.resist.fire == 1 after Al gambles on row; size up Al":                  0.5,
		"Al.resist.fire == Al.resist.cold after repeat 2 times Al gambles on copy": 0.5,
		"acting == Al after start fight; size up Al":                               10.0 / 16, // a tie goes to whoever was added first
		"acting == Al after start fight; next round; size up Al":                   10.0 / 16,
		"shared.doom == 1 after wait 1d4 days; size up Al":                         0.5,
	} {
		wantChance(line, want)
	}
	play(t, table, "add Cy; dice 2 3 4; start fight")
	wantChance("acting == Al after Al gambles on order; size up Al; next turn", 0.5)
}

func TestOnlyWhyWorksOutAHiddenParam(t *testing.T) {
	table := newTable(t, "ffviii", ehlric, "inflict drowning on Ehlric")
	lacks(t, play(t, table, "wait 1 round").Text+play(t, table, "show Ehlric").Text, "next damage")
	contains(t, play(t, table, "why").Text, "× 2 = 10", "next damage 5 → 10")
}
