package runtime_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/runtime"
)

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
