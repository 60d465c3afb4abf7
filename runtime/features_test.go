package runtime_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

const features = "testdata/features.hcl"

func TestFeaturesOnASheetAndAsEvents(t *testing.T) {
	table := newTable(t, features, "add D as drake", "add A", "grant late to D")
	reply := play(t, table, "dice 1", "D uses frost on A")
	at := slices.IndexFunc(reply.Events, func(e runtime.Event) bool { return e.Type == "detail" })
	if at < 0 {
		t.Fatalf("no detail among %+v", reply.Events)
	}
	contains(t, asJSON(t, reply), `"feature":"frost","detail":"uses_left","from":2,"to":1`)
	reply = play(t, table, "show D")
	contains(t, reply.Text, "has late", "Icy wind 1/2: dice 1d4")
	contains(t, asJSON(t, reply), `{"name":"frost","like":"blast","uses":2,"uses_left":1,"params":{"dice":"1d4"}}`, `"conditions":[]`)
	contains(t, play(t, table, "undo").Text, "icy wind uses 1 → 2")
	contains(t, play(t, table, "help mend").Text, "WHO uses mend on WHO", "restored by dawn")
}

func TestFeaturesOutliveEditedRules(t *testing.T) {
	dir, original := t.TempDir(), string(contents(t, features))
	table := newTable(t, file(t, dir, "features.hcl", original), "add D as drake", "add A", "grant mend to A with amount 7", "A uses mend", "D uses frost on A")
	must(t, table.Save(filepath.Join(dir, "features.campaign")))
	before := asJSON(t, play(t, table, "show"))
	for _, c := range []struct {
		edits []string
		test  string
	}{
		{[]string{"# Uses", `feature "first" {}`}, "A.features.mend.amount == 7 and not A.features.first and D.features.frost.uses_left == 1"},
		{[]string{"self.rank + spare", "3 + spare"}, "A.features.mend.uses_left == 2"},
		{[]string{"mend", "patch"}, "not A.features.patch"},
		{[]string{`feature "mend" {`, "feature \"patch\" {\naliases = [\"mend\"]"}, "A.features.patch.amount == 7 and A.features.patch.uses_left == 0"},
		{[]string{"target.life, amount)", "target.life, size)", `"amount" { default`, `"size" { default`, "amount = self", "size = self", "spends = amount", "spends = size"}, "A.features.mend.size == 3"},
		{[]string{"frost = {", "sleet = {"}, "D.features.blast and not D.features.sleet"},
	} {
		file(t, dir, "features.hcl", strings.NewReplacer(c.edits...).Replace(original))
		play(t, table, "reload")
		table = reopen(t, table)
		play(t, table, "expect "+c.test, "set all guard 1", "set all guard 0") // so that all is stored afresh
		file(t, dir, "features.hcl", original)
		if got := asJSON(t, play(t, table, "reload", "show")); got != before && !strings.Contains(c.edits[1], "aliases") {
			t.Errorf("after %q and back:\n got %s\nwant %s", c.edits, got, before)
		}
		if strings.Contains(c.edits[1], "aliases") { // it has been stored under its new name
			play(t, table, "grant mend to A with amount 7 uses left 0")
		}
	}
	must(t, table.Close())
}

func TestAnItemAndAFeatureOfOneName(t *testing.T) {
	rules := file(t, t.TempDir(), "both.hcl", string(contents(t, features))+`item "mend" { do = add(target.life, 1) }`)
	table := newTable(t, rules, "add A life 1/30", "add B life 1/30", "grant mend to A", "give 2 mend to B")
	play(t, table, "A uses mend", "B uses mend", "expect A.life == 4 and B.life == 2", "grant mend to B")
	_ = refuse(t, table, "B uses mend on A", "has both")
	play(t, table, "B uses feature mend on A", "expect A.life == 7 and carried(B, 'mend') == 1")
}

func TestStepsAndLayers(t *testing.T) {
	const game = `ruleset "game" { chapters = ["blows"] }
stat "marks" {}
condition "keen" {
  during "hit" "keen" {
    as    = "who"
    after = "dealt"
    do    = add(dealt, 10)
  }
}`
	const blows = `chapter "blows" {}
action "hit" {
  phrases = ["{who} hits"]
  param "who" { type = "character" }
  let "dealt" { value = 1 }
  rule "double" { do = set(dealt, 2 * dealt) }
  rule "mark" { do = set(who.marks, dealt) }
}`
	const own = "action \"hit\" {\nphrases = [\"{who} hits\"]\ndo = set(who.marks, 5)\nparam \"who\" { type = \"character\" }\n}"
	for _, c := range []struct{ disable, blocks, marks string }{
		{"", "", "22"},
		{`"action.hit.keen"`, "", "2"},
		{`"action.hit.double"`, "", "11"},
		{"", `override "action.hit.keen" { after = "double" }`, "12"},
		{"", `override "action.hit.keen" { do = add(dealt, 1) }`, "4"},
		{"", "override \"action.hit\" {\nrule \"more\" {\nbefore = \"keen\"\ndo = set(dealt, 3 * dealt)\n}\n}", "26"},
		{"", `override "action.hit" { do = set(who.marks, dealt) }`, "1"},
		{`"chapter.blows"`, own, "5"},
		{`"action.hit"`, "", ""},
		{`"chapter.blows"`, "", ""},
	} {
		house := "ruleset \"house\" {\nextends = \"game.hcl\"\ndisable = [" + c.disable + "]\n}\n" + c.blocks
		files := map[string][]byte{"game.hcl": []byte(game), filepath.Join("game", "blows.hcl"): []byte(blows), "house.hcl": []byte(house)}
		rules, err := lang.Loader{Files: files}.Load("house.hcl")
		if err != nil {
			t.Errorf("%s\n%v", house, err)
		} else if c.marks != "" {
			play(t, runtime.New(rules, runtime.Options{}), "add A", "inflict keen on A", "A hits", "expect A.marks == "+c.marks)
		}
	}
}

func TestCompletingFeatures(t *testing.T) {
	table := newTable(t, features, "add D as drake")
	for typed, want := range map[string]string{
		"grant me":                  "grant mend",
		"D uses fro":                "D uses frost",
		"grant mend to D with am":   "grant mend to D with amount",
		"D uses fire on D with d":   "D uses fire on D with dice",
		"eval D.fea":                "eval D.features",
		"eval D.features.qu":        "eval D.features.quick_ward",
		"eval D.features.mend.spar": "eval D.features.mend.spare",
	} {
		if got := table.Complete(typed); len(got) != 1 || strings.TrimSpace(got[0]) != want {
			t.Errorf("%q: got %q, want %s", typed, got, want)
		}
	}
}

func TestFeaturesInASpreadsheet(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out.csv")
	old := newTable(t, features, "add D as drake", "add A", "grant mend to A with amount 7", "A uses mend", "D uses frost on A", "export "+path)
	fresh := newTable(t, features, "import "+path)
	if got, want := asJSON(t, play(t, fresh, "show")), asJSON(t, play(t, old, "show")); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	edited := strings.Replace(string(contents(t, path)), "fire, frost", "frost, late", 1)
	table := newTable(t, features, "import "+file(t, dir, "edited.csv", edited))
	play(t, table, "expect not D.features.fire and D.features.late and D.features.frost.uses_left == 1")
	reply := play(t, table, "import "+file(t, dir, "party.csv", "Name,Features\nCy,\"Quick Ward, Darkvision\"\n"))
	contains(t, reply.Text, "lack: Darkvision")
	play(t, table, "expect Cy.features.quick_ward.uses_left == 3")
}
