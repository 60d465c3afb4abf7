package lang_test

import (
	"cmp"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/help"
	"github.com/houserule-dev/houserule/rulesets"
)

// completeAtCaret lists what can be written at the ‸ in a house rule over smallGame.
func completeAtCaret(house string) (string, []lang.Completion) {
	if !strings.HasPrefix(house, "ruleset") {
		house = "ruleset \"a\" { extends = \"base.hcl\" }\n" + house
	}
	a, _ := atCaret(house)
	return strings.Replace(house, "‸", "", 1), a.Complete("a.hcl", caretIn(house))
}

func caretIn(text string) lang.Position {
	before, _, _ := strings.Cut(text, "‸")
	return lang.Position{Line: strings.Count(before, "\n") + 1, Column: utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1}
}

func labelsOf(list []lang.Completion) (labels []string) {
	for _, c := range list {
		labels = append(labels, c.Label)
	}
	return labels
}

// edited applies edits that do not overlap.
func edited(text string, edits ...lang.Edit) string {
	lines := strings.SplitAfter(text, "\n")
	slices.SortFunc(edits, func(a, b lang.Edit) int {
		return cmp.Or(b.At.Start.Line-a.At.Start.Line, b.At.Start.Column-a.At.Start.Column)
	})
	for _, e := range edits {
		start, end := e.At.Start, e.At.End
		joined := string([]rune(lines[start.Line-1])[:start.Column-1]) + e.Text + string([]rune(lines[end.Line-1])[end.Column-1:])
		lines = slices.Replace(lines, start.Line-1, end.Line, joined)
	}
	return strings.Join(lines, "")
}

func TestCompletionKnowsWhereItIs(t *testing.T) {
	const traits = "hp, max_hp, last, burnt"
	for house, want := range map[string]string{ // a list that ends in … may have others between and after
		"‸": "option, unit, stat, pool, table, …",
		"stat \"s\" {\n  min = 1\n  ‸\n  max = 2\n}":          "default, value, type, values, label, …",
		"item \"i\" {\n  mo‸":                                 "label, do, rule, modify, …",
		"override \"action.hit.wound\" {\n ‸\n}":              "when, do, each, once, before, after, doc, book, ruling",
		"item \"open\" {\n do = say(\"\nstat \"s\" {\n  ‸\n}": "default, …",
		"# a ‸": "", "stat \"‸": "", "stat \"s\" { doc = \"It ‸\" }": "", "stat \"s\" { min = 1‸ }": "",

		inRule("‸"):                                                                 "add, gain, hit, target, weapon, floor, half, blade, options, …",
		inRule("add(target.hp, ‸"):                                                  "target, floor, roll, hit, …",
		inRule("add(target.‸"):                                                      traits,
		inRule("add(target.h‸p, 1)"):                                                traits,
		inRule("[\n say(\"🔥\"),\n add(target.‸\n]"):                                 traits,
		inRule("target.burnt ? add(target.‸"):                                       traits,
		inRule("\"if target.‸\""):                                                   traits,
		inRule("\"let n = target.‸"):                                                traits,
		inRule("\"any(everyone, .‸"):                                                traits,
		inRule("<<-EOT\n if true { add(target.‸\nEOT"):                              traits,
		inRule("say(\"{target} has {target.‸"):                                      traits,
		inRule("\"any(‸"):                                                           "target, everyone, …",
		inRule("lose(‸"):                                                            "target, …",
		"table \"t\" {\n rows = {\n  a = { ‸\n  b = { x = 1, y = 2 }\n }\n}":        "x, y",
		inRule("add(target.hp, weapon.‸"):                                           "reach",
		inRule("add(target.hp, options.‸)"):                                         "bonus",
		inRule("gain(target, \"‸"):                                                  "burnt",
		inRule("gain(target, ‸"):                                                    "burnt, target, …",
		inRule("\"gain(target, '‸"):                                                 "burnt",
		inRule("weapon == \"‸\" ? [] : []"):                                         "short, long",
		inRule("true ? hit(target, \"‸\")"):                                         "short, long",
		inRule("gain(target, \"burnt\", { ‸ })"):                                    "level, label, heat",
		inRule("gain(target, \"burnt\", \"‸\")"):                                    "3 rounds, until end of scene, until end of {target}'s next turn, …",
		inRule("gain(target, \"burnt\", \"2 ‸\")"):                                  "rounds, minutes, …",
		"item \"i\" { do = give(target, \"‸":                                        "i",
		"item \"i\" { do = add(target.‸":                                            "hp, max_hp, burnt",
		"item \"i\" {\n do = add(who.‸\n param \"who\" { type = \"character\" }\n}": "hp, max_hp, burnt",
		"stat \"broken\" { value = 1 + }\nitem \"i\" { do = lose(target, \"‸\") }":  "burnt",

		"condition \"burnt\" {\n every \"1 round\" { do = add(self.‸) }\n}": "hp, max_hp, burnt",

		"override \"‸":              "action.hit.wound, option.bonus, pool.hp, …",
		"override \"action.h‸\" {}": "action.hit, option.bonus, …",
		"ruleset \"a\" {\n extends = \"base.hcl\"\n disable = [\"pool.hp\", \"‸\n}": "condition.burnt, option.bonus, …",
		"ruleset \"a\" {\n extends = \"base.hcl\"\n options = { ‸ }\n}":             "bonus",
		"ruleset \"a\" { extends = \"‸":                                             strings.Join(append(rulesets.Names(), rulesets.Shelf()...), ", "),
		"override \"action.hit\" {\n rule \"r\" {\n  before = \"‸\"\n }\n}":         "wound",
		"override \"action.hit\" {\n rule \"r\" {\n  after = ‸":                     "wound",
		"override \"table.blade\" { rows = { ‸":                                     "short, long",
		"override \"table.blade\" {\n rows = {\n  bent = { ‸ }\n }\n}":              "reach",
		"stat \"s\" { type = \"list of ‸\" }":                                       "character, number, blade, …",
		"condition \"c\" {\n modify \"‸\" { by = 1 }\n}":                            "hp, max_hp",
		"condition \"c\" {\n on \"‸":                                                "turn_start, expire, …",
		"condition \"c\" { stacking = \"‸\" }":                                      "refresh, add, highest, replace, separate",
		"template \"t\" { stats = { hp = 1, ‸ } }":                                  "hp, max_hp",
		"action \"a\" {\n phrases = [\"do {‸}\"]\n param \"n\" { default = 1 }\n}":  "n",
	} {
		_, list := completeAtCaret(house)
		got := labelsOf(list)
		some, isPart := strings.CutSuffix(want, ", …")
		if isPart {
			got = slices.DeleteFunc(got, func(label string) bool { return !slices.Contains(strings.Split(some, ", "), label) })
		}
		if strings.Join(got, ", ") != some {
			t.Errorf("%s\ngot  %.300s\nwant %s", house, strings.Join(labelsOf(list), ", "), want)
		}
	}
}

func TestCompletionLeavesOutWhatCannotStand(t *testing.T) {
	for house, unwanted := range map[string]string{
		"‸": "ruleset", "stat \"s\" {\n ‸\n min = 1\n}": "min", "stat \"s\" { value = ‸ }": "gain",
		"threshold \"t\" { when = ‸ }": "roll", "invariant \"i\" { holds = ‸ }": "hit",
	} {
		_, list := completeAtCaret(house)
		if list == nil || slices.Contains(labelsOf(list), unwanted) {
			t.Errorf("%s: got %v, want some but not %s", house, labelsOf(list), unwanted)
		}
	}
}

func TestWhatCompletionWrites(t *testing.T) {
	for _, c := range []struct{ house, label, want string }{
		{"item \"i\" { do = add(target.ma‸x, 1) }", "max_hp", "add(target.max_hp, 1)"},
		{"item \"i\" { do = ga‸ }", "gain", "do = gain($1) }"},
		{"item \"i\" { do = gain(target, bu‸) }", "burnt", `gain(target, "burnt")`},
		{"item \"i\" { do = gain(target, \"burnt\", \"until en‸\") }", "until end of fight", `"burnt", "until end of fight")`},
		{"template \"t\" { stats = { h‸ } }", "hp", "{ hp =  }"},
		{"stat \"s\" {\n  ty‸\n}", "type", "  type = \"$1\"\n"},
		{"stat \"s\" {\n  ty‸ = \"flag\"\n}", "type", "  type = \"flag\"\n"},
		{"\n\n\n‸", "stat", "\n\n\nstat \"${1:name}\" {"},
		{"override \"act‸ion.hit\" {}", "pool.hp", `override "pool.hp" {}`},
		{"override \"action.hit.w‸\"", "action.hit.wound", "override \"action.hit.wound\" {\n  do = add(target.hp, -1)$0\n}"},
		{"override \"‸", "action.hit", "#   action.hit.wound\n  $0\n}"},
	} {
		text, list := completeAtCaret(c.house)
		i := slices.Index(labelsOf(list), c.label)
		if i < 0 {
			t.Errorf("%s: %s is not among %v", c.house, c.label, labelsOf(list))
		} else if got := edited(text, lang.Edit{At: list[i].At, Text: list[i].Snippet}); !strings.Contains(got, c.want) {
			t.Errorf("%s:\ngot  %s\nwant %s", c.house, got, c.want)
		}
	}
}

var snippetMark = regexp.MustCompile(`\\(.)|\$0`)

// Until it is edited, the text that completion offers for an override is sound, and drops no rule.
func TestOriginalsCanStandAsOverrides(t *testing.T) {
	for _, game := range rulesets.Names() {
		head := "ruleset \"a\" { extends = \"" + game + "\" }\n"
		house := head
		for _, c := range loaderOf(head+`override "`).Analyze("a.hcl").Complete("a.hcl", lang.Position{Line: 2, Column: 11}) {
			house += `override "` + snippetMark.ReplaceAllString(c.Snippet, "$1") + "\n"
		}
		got, err := loaderOf(house).Load("a.hcl")
		if err != nil || strings.Count(house, "override \"") < 30 {
			t.Fatalf("%s: %.2000v", game, err)
		}
		want, _ := lang.Load(game)
		if len(got.Model().Index) != len(want.Model().Index) || got.Notes() != nil {
			t.Errorf("%s: %d blocks became %d %v", game, len(want.Model().Index), len(got.Model().Index), got.Notes())
		}
	}
}

func TestEveryWordOfTheLanguageHasHelp(t *testing.T) {
	for kind, settings := range vocabulary("") {
		if help.Block(kind).Text == "" {
			t.Errorf("lang/internal/help lacks the block %s", kind)
		}
		for _, name := range settings {
			if help.Setting(kind, name).Text == "" {
				t.Errorf("lang/internal/help lacks %s in %s", name, kind)
			}
		}
	}
	for _, name := range formula.Functions() {
		if help.Word(name).Text == "" {
			t.Errorf("lang/internal/help lacks the function %s", name)
		}
	}
}

// Wherever a shipped game uses a name, completion offers it, even with the rest of the line still to be typed.
func TestNamesInUseAreOffered(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6)) //nolint:gosec // seeded on purpose
	for _, game := range rulesets.Names() {
		whole := onDisk().Analyze(game + ".hcl")
		uses := whole.Uses()
		for range 12 {
			use := uses[random.IntN(len(uses))]
			at, lines := use.At.Start, strings.Split(whole.Files()[use.At.File], "\n")
			lines[at.Line-1] = string([]rune(lines[at.Line-1])[:at.Column-1])
			isPlainWord := strings.Contains(lines[at.Line-1], "phrases") && strings.HasSuffix(lines[at.Line-1], "[")
			if use.Symbol.Name == "#" || isPlainWord || use.Symbol.Kind == "chapter" {
				continue
			}
			offers := onDiskWith(use.At.File, strings.Join(lines, "\n")).Analyze(game+".hcl").Complete(use.At.File, at)
			if !slices.ContainsFunc(offers, func(c lang.Completion) bool { return strings.HasPrefix(c.Label, use.Symbol.Name) }) {
				t.Errorf("%s:%d: %s is not offered after: %s", use.At.File, at.Line, use.Symbol.Name, lines[at.Line-1])
			}
		}
	}
}
