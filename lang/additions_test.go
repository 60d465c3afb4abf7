package lang_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

var (
	shelf     = os.DirFS("testdata/shelf")
	additions = os.DirFS("testdata/shelf/additions")
)

// overArena loads a house rule over the stand-in game, as check does.
func overArena(gained fs.FS, settings, body string) (*lang.Ruleset, error) {
	text := "ruleset \"mine\" {\nextends = \"arena\"\n" + settings + "\n}\n" + body
	return lang.Loader{Files: map[string][]byte{"mine.hcl": []byte(text)}, Lint: true, Tests: true}.WithBuiltins(shelf, gained).Load("mine.hcl")
}

// replies plays a script whose lines are joined by " / ".
func replies(t *testing.T, rules *lang.Ruleset, script string) (text string) {
	t.Helper()
	table := runtime.New(rules, runtime.Options{Seed: 1})
	for line := range strings.SplitSeq(script, " / ") {
		reply, err := table.Do(t.Context(), line)
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		text += reply.Text + "\n"
	}
	return text
}

func aboutOf(rules *lang.Ruleset, address string) *model.About {
	i := slices.IndexFunc(rules.Model().Index, func(a *model.About) bool { return a.Address == address })
	if i < 0 {
		return nil
	}
	return rules.Model().Index[i]
}

const (
	ownAction = "action %q {\n phrases = [%q]\n do = add(target.hp, -1)\n param \"target\" { type = \"character\" }\n}\n"
	attacks   = "action.attack | action.flurry"
	needAC    = attacks + " | ruleset.initiative | condition.hexed.modify.exposed | ac in template.troll"
	silvered  = `action.damage.param.silvered | action.damage.silver`
)

// Each of these was written before the game gained anything. It must load without a warning, play as it did, and cost
// the game only what is listed.
func TestHouseRulesSurviveWhatAGameGains(t *testing.T) {
	for name, c := range map[string]struct{ settings, body, script, leftOut string }{
		"nothing in common":            {"", `stat "luck" { manual = true }`, "expect A.luck == 0", ""},
		"a stat":                       {"", "stat \"ac\" {\n default = 3\n manual = true\n}", "inflict hexed on A / expect A.ac == 3", "stat.ac | " + needAC},
		"another spelling":             {"", `stat "AC" { manual = true }`, "expect A.AC == 0", "stat.ac | " + needAC},
		"a condition named as a stat":  {"", `condition "ac" { manual = true }`, "expect !A.ac", "stat.ac | " + needAC},
		"a stat named as a condition":  {"", `stat "prone" { manual = true }`, "expect A.prone == 0", "condition.prone"},
		"half of a gained pool":        {"", `stat "max_grit" { manual = true }`, "expect A.max_grit == 0", "pool.grit | formula.edge | on.breather | " + attacks},
		"half of its own pool":         {"", "pool \"load\" {\n default = 2\n manual = true\n}", "expect A.max_load == 2", "stat.max_load"},
		"the alias of a gained stat":   {"", `stat "armour_class" { manual = true }`, "set A armour class 4 / expect A.armour_class == 4", `the alias "armour class" of stat.ac`},
		"a gained alias":               {"", `stat "health" { manual = true }`, "set A health 4 / expect A.hp == 10", `the alias "health" of pool.hp`},
		"its own alias":                {"", `override "stat.guard" { aliases = ["ac"] }`, "set A ac 4 / expect A.guard == 4", "stat.ac | " + needAC},
		"an action":                    {"", fmt.Sprintf(ownAction, "attack", "jab {target}"), "jab A / expect A.hp == 9", attacks},
		"an action named as a formula": {"", fmt.Sprintf(ownAction, "edge", "jab {target}"), "jab A / expect A.hp == 9", "formula.edge | " + attacks},
		"a formula named as an action": {"", "formula \"flurry\" { value = 7 }\nstat \"x\" { value = flurry() }", "expect A.x == 7", "action.flurry"},
		"a phrase": {"", `override "action.strike" { phrases = ["hurt {target} {arm}"] }` + "\n" +
			"action \"tap\" {\n phrases = [\"hurt {target} {n}\"]\n do = add(target.hp, n)\n param \"target\" { type = \"character\" }\n param \"n\" { type = \"number\" }\n}",
			"set A hp 5 / hurt A 2 / expect A.hp == 7", ""},
		"the very phrase": {"", "action \"hug\" {\n phrases = [\"{x} goes for {y}\"]\n do = add(y.guard, 1)\n param \"x\" { type = \"character\" }\n param \"y\" { type = \"character\" }\n}",
			"A goes for A / expect A.guard == 1 && A.hp == 10", `the phrase "{attacker} goes for {target}" of action.attack`},
		"a template":         {"", `template "troll" { stats = { hp = 7 } }`, "add B as troll / expect B.hp == 7", "template.troll"},
		"a template's alias": {"", `template "ogre" { stats = { hp = 7 } }`, "add B as ogre / expect B.hp == 7", `the alias "ogre" of template.troll`},
		"a row":              {"", `override "table.weapon" { rows = { rocket = { reach = 4 } } }`, "strike A with rocket / expect A.hp == 6", `the row "rocket" of table.weapon | item.bomb`},
		"a row's alias":      {"", `override "table.weapon" { rows = { stick = { reach = 4 } } }`, "strike A with stick / expect A.hp == 6", `the alias "stick" of the row "club" of table.weapon`},
		"a range":            {"", `override "table.omen" { rows = { great = { from = 7, to = 9 } } }`, "expect omen[7] == 'great'", `the row "blessed" of table.omen`},
		"a column":           {"", "override \"table.weapon\" {\n column \"loud\" { default = 3 }\n}", "expect weapon.club.loud == 3", `table.weapon.column.loud | loud in the row "club" of table.weapon`},
		"a column that every row needs": {"", "override \"table.weapon\" {\n rows = { club = { cost = 1 }, pike = { cost = 2 }, sling = { cost = 3 } }\n}",
			"expect weapon.pike.cost == 2", `the row "rocket" of table.weapon | item.bomb`},
		"an option": {"", "option \"crit\" { default = true }\nstat \"x\" { value = options.crit }", "expect A.x", "option.crit | " + attacks},
		"an item":   {"", `item "bomb" { do = add(target.hp, -3) }`, "use bomb on A / expect A.hp == 7", "item.bomb"},
		"a rule":    {"", "override \"action.damage\" {\n rule \"silver\" { do = add(target.hp, -1) }\n}", "apply 1 to A / expect A.hp == 8", "action.damage.silver"},
		"a param named as a let": {"", "override \"action.damage\" {\n param \"before_hit\" { default = 2 }\n rule \"more\" { do = add(target.hp, -before_hit) }\n}",
			"apply 1 to A / expect A.hp == 7", "action.damage.before_hit | action.damage.tally"},
		"a param given by position": {"", "override \"action.damage\" {\n param \"twice\" { default = false }\n rule \"again\" {\n when = twice\n do = add(target.hp, -amount)\n}\n}\n" +
			`item "dart" { do = damage(target, 3, true) }`, "use dart on A / expect A.hp == 4", silvered},
		"a param that no call gives": {"", "override \"action.damage\" {\n param \"extra\" { default = 1 }\n rule \"more\" { do = add(target.hp, -extra) }\n}\n" +
			`item "dart" { do = damage(target, max(1, 3)) }`, "use dart on A / expect A.hp == 6", ""},
		"a hook's name": {"", `on "turn_end" "breather" { do = add(self.guard, 1) }`, "start fight / next turn / expect A.guard == 1", "on.breather"},
		"a hook's number": {"", "on \"turn_start\" { do = add(self.guard, 1) }\noverride \"on.turn_start_2\" { do = add(self.guard, 5) }",
			"start fight / expect A.guard == 5", ""},
		"a disabled condition": {`disable = ["condition.blind"]`, "", "apply 1 to A / expect A.hp == 9", "action.attack.blindness | blind in template.mole"},
		"a disabled anchor":    {`disable = ["action.damage.soak"]`, "", "set A guard 5 / apply 1 to A / expect A.hp == 9", ""},
		"a disabled action":    {`disable = ["action.strike"]`, "", "expect A.hp == 10", "item.bomb"},
		"a replaced do":        {"", `override "action.damage" { do = add(target.hp, -2 * amount) }`, "apply 1 to A / expect A.hp == 8", ""},
		"a changed type":       {"", "override \"action.strike.param.arm\" { values = [\"club\", \"pike\"] }", "strike A with club / expect A.hp == 8", "item.bomb"},
		"an override that an addition would break": {"", "table \"silvered\" { rows = { yes = { cost = 4 } } }\noverride \"action.damage.wound\" { do = add(target.hp, -silvered.yes.cost) }",
			"apply 1 to A / expect A.hp == 6", silvered},
	} {
		t.Run(name, func(t *testing.T) {
			released, err := overArena(fstest.MapFS{}, c.settings, c.body)
			if err != nil || released.Warnings() != nil {
				t.Fatalf("the released game must take it: %v", err)
			}
			replies(t, released, "add A / "+c.script)
			rules, err := overArena(additions, c.settings, c.body)
			if err != nil {
				t.Fatal(err)
			}
			replies(t, rules, "add A / "+c.script)
			want := slices.DeleteFunc(strings.Split(c.leftOut, " | "), func(s string) bool { return s == "" })
			if got := rules.Model().LeftOut; !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("left out %q, want %q", got, want)
			}
			wantsNote := len(want) > 0 && name != "a template" // any template may be replaced
			if rules.Warnings() != nil || (rules.Notes() != nil) != wantsNote {
				t.Errorf("warnings: %v\nnotes: %v", rules.Warnings(), rules.Notes())
			}
		})
	}
}

func TestAdditionsAreTheGamesOwn(t *testing.T) {
	rules, err := lang.Loader{Lint: true}.WithBuiltins(shelf, additions).Load("arena")
	if err != nil || rules.Warnings() != nil || rules.Notes() != nil {
		t.Fatal(err, rules.Warnings())
	}
	text := replies(t, rules, "add A / add B as ogre, health 20 / A attacks B / B attacks A / why / hurt A 1 silvered / expect A.hp == 6 && B.hp == 20 / rules")
	if !strings.Contains(text, "action.attack.hit  arena/combat.hcl:") || strings.Contains(text, "replacing") || !strings.HasSuffix(text, "rules: arena (arena.hcl)\n") {
		t.Errorf("additions show as house rules:\n%s", text)
	}
	for address, gained := range map[string]bool{"stat.ac": true, "action.damage.silver": true, "pool.hp": false, "action.damage": false} {
		if about := aboutOf(rules, address); about.Gained != gained || about.Layer != 0 {
			t.Errorf("%s: gained %v, in layer %d", address, about.Gained, about.Layer)
		}
	}
}

func TestHouseRulesChangeAdditionsAsAnyRule(t *testing.T) {
	rules, err := overArena(additions, "options = { crit = 4 }\ndisable = [\"action.flurry\"]", `
override "stat.ac" { default = 5 }
override "table.weapon" { rows = { rocket = { bonus = 1 }, pike = { loud = true } } }
template "knight" { stats = { ac = 18 } }`)
	if err != nil || rules.Notes() != nil || aboutOf(rules, "action.flurry") != nil {
		t.Fatal(err)
	}
	replies(t, rules, "add A / add K as knight / K attacks A / A attacks K / expect A.hp == 6 && K.hp == 10 / expect weapon.rocket.bonus == 1 && weapon.rocket.reach == 20 && weapon.pike.loud && weapon.club.loud")
}

func TestMistakesBesideAdditionsAreReported(t *testing.T) {
	for body, want := range map[string]string{
		`stat "x" { value = self.ac + self.nope }`:                                  "nope",
		"stat \"ac\" { manual = true }\noverride \"action.flurry\" { doc = \"x\" }": "action.flurry is left out of the game",
	} {
		if _, err := overArena(additions, "", body); err == nil || strings.Count(err.Error(), ": error: ") != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want one error with %q, got %v", body, want, err)
		}
	}
	unsafe := fstest.MapFS{"arena/x.hcl": {Data: []byte("ruleset \"arena\" { disable = [\"item.potion\"] }\non \"turn_start\" { do = say(\"x\") }")}}
	_, err := lang.Loader{}.WithBuiltins(shelf, unsafe).Load("arena")
	if err == nil || !strings.Contains(err.Error(), "cannot give disable") || !strings.Contains(err.Error(), "name this block") {
		t.Errorf("got %v", err)
	}
}

func TestALayerThatNeedsWhatAnotherDisplacesNamesIt(t *testing.T) {
	loader := lang.Loader{With: []string{"beasts.hcl"}, Files: map[string][]byte{
		"own.hcl":    []byte("ruleset \"own\" { extends = \"arena\" }\n" + fmt.Sprintf(ownAction, "attack", "jab {target}")),
		"beasts.hcl": []byte("ruleset \"beasts\" { extends = \"arena\" }\nitem \"claw\" { do = flurry(user, target) }"),
	}}
	_, err := loader.WithBuiltins(shelf, additions).Load("own.hcl")
	if err == nil || !strings.Contains(err.Error(), "own.hcl:2 and beasts.hcl:2 disagree on action.attack") {
		t.Errorf("got %v", err)
	}
	loader.Files["beasts.hcl"] = []byte("ruleset \"beasts\" { extends = \"arena\" }\noverride \"action.attack\" { do = say(\"x\") }")
	_, err = loader.WithBuiltins(shelf, additions).Load("own.hcl")
	if err == nil || !strings.Contains(err.Error(), "action.attack is left out of the game, since own.hcl:2 takes its name") {
		t.Errorf("got %v", err)
	}
}

func TestTheBaseLacksWhatWasLeftOut(t *testing.T) {
	rules, err := overArena(additions, "", `stat "ac" { manual = true }`)
	if err != nil {
		t.Fatal(err)
	}
	base, err := rules.Base()
	if err != nil || aboutOf(base, "stat.ac") != nil || aboutOf(base, "action.attack") != nil || aboutOf(base, "item.bomb") == nil {
		t.Errorf("the base is wrong (%v)", err)
	}
}

// A built-in file skips the look at its tokens, and a released game must not come to need what it has gained.
func TestTheRealAdditionsStandApart(t *testing.T) {
	for _, name := range rulesets.Names() {
		if _, err := (lang.Loader{}).WithBuiltins(rulesets.Files(), fstest.MapFS{}).Load(name); err != nil {
			t.Errorf("%s without its additions: %v", name, err)
		}
		paths, _ := fs.Glob(rulesets.Additions(), name+"/*.hcl")
		for _, path := range paths {
			data, _ := fs.ReadFile(rulesets.Additions(), path)
			if _, err := lang.Format(path, data); err != nil {
				t.Error(err)
			}
		}
	}
}

// Whatever a game gains, a house rule can have declared it already, or disabled what it reads.
func TestAnyAdditionGivesWay(t *testing.T) {
	tryAll := func(game string, games, gained fs.FS) {
		rules, err := lang.Loader{}.WithBuiltins(games, gained).Load(game)
		if err != nil {
			t.Fatal(err)
		}
		for _, house := range collisionsWith(rules.Model()) {
			loader := lang.Loader{Files: map[string][]byte{"a.hcl": house.over("a", `"`+game+`"`)}}
			if _, err := loader.WithBuiltins(games, fstest.MapFS{}).Load("a.hcl"); err != nil {
				continue // the released game would not have it either
			}
			rules, err := loader.WithBuiltins(games, gained).Load("a.hcl")
			if err != nil || rules.Warnings() != nil {
				t.Errorf("%s with %v: %v", game, house, err)
			}
		}
	}
	tryAll("arena", shelf, additions)
	for _, game := range rulesets.Names() {
		if _, err := fs.Stat(rulesets.Additions(), game); err == nil {
			tryAll(game, rulesets.Files(), rulesets.Additions())
		}
	}
}

// collisionsWith makes a seeded sample of house rules, of which each takes one gained name or disables one old block.
func collisionsWith(rules *model.Ruleset) (all []ruleFile) {
	const most = 25
	own := map[string]string{"table": "rows = { own = { x = 1 } }", "option": "default = 1", "formula": "value = 1", "action": `do = say("own")`}
	for _, about := range rules.Index {
		switch {
		case about.Parent != nil, about.Kind == "test":
		case about.Gained:
			all = append(all, body(fmt.Sprintf("%s %q { %s }", about.Kind, about.Name, own[about.Kind])))
		default:
			all = append(all, setting(fmt.Sprintf("disable = [%q]", about.Address)))
		}
	}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // seeded on purpose
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(most, len(all))]
}
