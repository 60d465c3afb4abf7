package runtime_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

const keep = "../lang/testdata/keep.hcl"

func TestCompletingSharedStatsRowsAndDetails(t *testing.T) {
	table := newTable(t, keep, "add Ana", "add Rex as wolf")
	for typed, want := range map[string]string{ // what is added to the line
		"set al":                                 "arm",
		"set ni":                                 "ght",
		"set Ana al":                             "",
		"set Ana resist ":                        "black ice|fire|steel",
		"set Ana max part h":                     "ead",
		"add Bo res":                             "ist",
		"add Bo al":                              "",
		"add Bo hp 3 ward ":                      "black ice|fire|steel",
		"add Bo resist black ":                   "ice",
		"clear lingering from Ana with ":         "element|sting",
		"clear lingering from Ana with element ": "black ice|fire|steel",
		"inflict lingering on Ana with sting 3 e":     "lement",
		"inflict lingering on Ana with element fire ": "sting",
		"inflict blessed on Ana with ":                "",
		"Rex strikes Ana with b":                      "ite",
		"Rex strikes Ana with p":                      "unch",
		"eval shared.":                                "alarm|max_alarm|night",
		"eval Ana.a":                                  "c",
		"eval Ana.res":                                "ist",
		"eval Ana.resist.":                            "black_ice|fire|steel",
	} {
		var got []string
		for _, line := range table.Complete(typed) {
			got = append(got, strings.TrimSpace(strings.TrimPrefix(line, typed)))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %s", typed, got, want)
		}
	}
	if got := table.Complete("set "); !slices.Contains(got, "set alarm ") || !slices.Contains(got, "set Ana ") {
		t.Errorf("set offers %q", got)
	}
}

func TestRowsAreNamedAsTheyAreTyped(t *testing.T) {
	table := newTable(t, keep, "add Ana")
	for line, want := range map[string]string{
		"help resist fire": "one for each element: steel, fire and black ice",
		"help alarm":       "belongs to the table: set alarm VALUE",
		"help attack":      "NAME with bonus … damage …",
		"help lingering":   "inflict lingering on WHO with element … sting …",
		"help strike":      "punch or one of a character's own",
	} {
		contains(t, play(t, table, line).Text, want)
	}
	for line, want := range map[string]string{
		"set Ana resist fier 3": "did you mean fire?",
		"add Bo resist 3":       "for each element",
		"add Bo resist fire":    "resist fire needs a whole number",
		"set Ana resist fire x": "resist fire takes a whole number",
	} {
		_ = refuse(t, table, line, want)
	}
}

func TestTheWordsOfParamsAreCompletedAndExplained(t *testing.T) {
	table := newTable(t, "testdata/calls.hcl", "add Ana")
	if got := table.Complete("Ana flurries Ana +2 force f"); !slices.Equal(got, []string{"Ana flurries Ana +2 force from "}) {
		t.Errorf("got %q", got)
	}
	const usage = "WHO flurries WHO [+DICE] [[with] force] [from N up] [twice]"
	contains(t, play(t, table, "help flurry").Text, usage)
	_ = refuse(t, table, "Ana flurries Ana 7", usage)
}

func TestTemplatesCompleteOnlyWhereOneCanStand(t *testing.T) {
	rules, err := lang.Loader{Files: map[string][]byte{"a.hcl": []byte(`ruleset "a" {}
stat "valor" {}
template "vampire_bat_form" {}
template "vampire_spawn" {}
`)}}.Load("a.hcl")
	if err != nil {
		t.Fatal(err)
	}
	table := runtime.New(rules, runtime.Options{Seed: 1})
	for line, want := range map[string][]string{
		"add 2 vampire s":              {"add 2 vampire spawn as vampire spawn "},
		"add Al as ":                   {"add Al as vampire bat form ", "add Al as vampire spawn "},
		`add Al as "Vampire, B`:        {"add Al as vampire bat form "},
		"add Al as vampire spawn ":     {"add Al as vampire spawn valor "},
		"add Al as vampire bat form v": {"add Al as vampire bat form valor "},
		"add Al va":                    {"add Al valor "},
	} {
		if got := table.Complete(line); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestAMissedTemplateIsPointedOut(t *testing.T) {
	table := newTable(t, "srd5e")
	_ = refuse(t, table, "add Bo as bear hp 9", "use black bear or brown bear")
	for line, wantsNote := range map[string]bool{"add 2 dire wolves": true, "add Orc": true, "add Ogre hp 9": false, "add Ana": false, "add Troll as troll": false} {
		reply := play(t, table, line).Text
		if strings.Contains(reply, "no template was used") != wantsNote {
			t.Errorf("%s:\n%s", line, reply)
		}
	}
}
