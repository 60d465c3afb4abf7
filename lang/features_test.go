package lang_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
)

// overFeats gives a Loader with feats.hcl, and the house rules a and b over it.
func overFeats(a, b ruleFile) lang.Loader {
	game, _ := os.ReadFile("testdata/feats.hcl")
	return lang.Loader{Tests: true, Files: map[string][]byte{"feats.hcl": game, "a.hcl": a.over("a", `"feats.hcl"`), "b.hcl": b.over("b", `"feats.hcl"`)}}
}

func TestRenamingReachesEveryMentionOfFeaturesAndSteps(t *testing.T) {
	house := ruleFile{`disable = ["condition.reeling.during.jab"]`, `override "action.jab.parried" { when = force > worth }`}
	for name := range strings.FieldsSeq("rested jab attacker victim force struck dealt press parry worth parried shield") {
		loader := overFeats(house, ruleFile{})
		a, game := loader.Analyze("a.hcl"), loader.Analyze("feats.hcl")
		i := slices.IndexFunc(a.Symbols(), func(s *lang.Symbol) bool { return s.Name == name && !strings.Contains(s.Address, ".during.") })
		edits := game.Rename(a.Symbols()[i].At, "renamed")
		edits = append(edits, slices.DeleteFunc(a.Rename(a.Symbols()[i].At, "renamed"), func(e lang.Edit) bool { return slices.Contains(edits, e) })...)
		for file, text := range a.Files() {
			text = edited(text, slices.DeleteFunc(slices.Clone(edits), func(e lang.Edit) bool { return e.At.File != file })...)
			loader.Files[file] = []byte(text)
			prose := strings.NewReplacer(`"a shield is a parry"`, "", "{self} parry", "")
			if left := regexp.MustCompile(`.*\b` + name + `\b.*`).FindString(prose.Replace(text)); left != "" {
				t.Errorf("%s is left in: %s", name, left)
			}
		}
		if _, err := loader.Load("a.hcl"); err != nil {
			t.Errorf("with %s renamed: %v", name, err)
		}
	}
}

func TestCompletionKnowsFeaturesAndSteps(t *testing.T) {
	during := func(line string) string { return "feature \"f\" {\n  during \"jab\" {\n    " + line + "\n  }\n}" }
	for house, want := range map[string]string{
		"feature \"f\" {\n  during \"‸\n}":                       "rest, jab, flurry",
		during(`after = "‸`):                                     "struck, dealt, parried, wound",
		during(`as = "‸`):                                        "attacker, victim, struck",
		during(`when = ‸`):                                       "attacker, dealt, self, uses_left",
		during(`when = action.‸`):                                "attacker, force, dealt",
		during(`when = self.‸`):                                  "hp, features",
		during(`when = self.features.‸`):                         "parry, f, shield",
		during(`when = self.features.shield.‸`):                  "worth, uses_left",
		during(`do = grant(self, "‸`):                            "parry, f",
		during(`do = grant(self, "parry", { ‸`):                  "worth, uses",
		during(`do = flurry(self, victim, { ‸`):                  "force",
		during(`do = announce(self, "‸`):                         "rested",
		during(`off‸`):                                           "offer, unasked, spends",
		"feature \"f\" {\n  restored_by = [\"‸\n}":               "turn_start, rested",
		"action \"a\" {\n  words_of = \"‸\n}":                    "jab",
		"template \"t\" {\n  features = { ‸\n}":                  "parry",
		"template \"t\" {\n  features = { parry = { ‸\n}":        "worth, like, when",
		"template \"t\" {\n  features = { own = { like = \"‸\n}": "parry",
		`override "action.jab.‸`:                                 "action.jab.parried",
	} {
		loader := overFeats(body(strings.Replace(house, "‸", "", 1)), ruleFile{})
		labels := labelsOf(loader.Analyze("a.hcl").Complete("a.hcl", caretIn(string(body(house).over("a", `"feats.hcl"`)))))
		for name := range strings.SplitSeq(want, ", ") {
			if !slices.Contains(labels, name) {
				t.Errorf("%s\n%s is not among %v", house, name, labels)
			}
		}
	}
}

func TestLayersDisagreeOnStepsAsOnRules(t *testing.T) {
	joins := func(name, settings string) ruleFile {
		return body("feature \"" + name + "\" {\n during \"rest\" " + settings + "\n}")
	}
	word := func(name string) ruleFile {
		return body("override \"action.jab\" {\n param \"" + name + "\" {\n type = \"flag\"\n words = \"high\"\n}\n}")
	}
	for name, c := range map[string]struct {
		a, b    ruleFile
		address string
		settled []ruleFile
	}{
		"a step whose owner is disabled": {setting(`disable = ["condition.reeling"]`), body(`override "condition.reeling.during.jab" { when = true }`), "condition.reeling",
			[]ruleFile{setting(`disable = ["condition.reeling"]`), body(`override "condition.reeling" {}`)}},
		"a named step whose owner is disabled": {setting(`disable = ["feature.parry", "condition.reeling"]`), body(`override "action.jab.parried" { spends = 2 }`), "feature.parry",
			[]ruleFile{setting(`disable = ["feature.parry"]`), body(`override "feature.parry" {}`)}},
		"a step whose action is disabled": {setting(`disable = ["action.rest"]`), joins("doze", `{ do = say("z") }`), "action.rest",
			[]ruleFile{setting(`disable = ["action.rest"]`), setting(`disable = ["feature.doze"]`), body(`override "action.rest" {}`)}},
		"a step's name": {joins("doze", `"nap" { do = say("z") }`), joins("snore", `"nap" { do = say("Z") }`), "action.rest.nap",
			[]ruleFile{setting(`disable = ["action.rest.nap"]`), body(`override "action.rest.nap" {}`)}},
		"an action that is replaced": {body(`override "action.jab" { do = say("x") }`), body(`override "action.jab.parried" { spends = 2 }`), "action.jab",
			[]ruleFile{setting(`disable = ["action.jab.parried"]`), body(`override "action.jab.parried" {}`)}},
		"a param in a template": {body(`override "template.guard" { features = { parry = { worth = 5 } } }`), body(`override "template.guard" { features = { parry = { worth = 6 } } }`), "features.parry.worth",
			[]ruleFile{body(`override "template.guard" { features = { parry = { worth = 7 } } }`)}},
		"the same words": {word("lofty"), word("raised"), "action.jab.param",
			[]ruleFile{setting(`disable = ["action.jab.param.lofty"]`), body(`override "action.jab.param.raised" { words = "raised" }`)}},
	} {
		for _, list := range []string{`["a.hcl", "b.hcl"]`, `["b.hcl", "a.hcl"]`} {
			loader := overFeats(c.a, c.b)
			loader.Files["c.hcl"] = ruleFile{}.over("c", list)
			if _, err := loader.Load("c.hcl"); err == nil || !strings.Contains(err.Error(), "disagree on "+c.address) {
				t.Errorf("%s, in %s: got %v", name, list, err)
			}
			for _, third := range c.settled {
				loader.Files["c.hcl"] = third.over("c", list)
				if _, err := loader.Load("c.hcl"); err != nil {
					t.Errorf("%s, in %s: %v does not settle it: %v", name, list, third, err)
				}
			}
		}
	}
}
