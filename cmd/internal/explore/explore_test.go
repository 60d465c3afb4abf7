package explore

import (
	"os"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang"
)

// Each invariant can be broken only by a line that the author must know how to write.
func TestTheAuthorReachesAllTheLanguage(t *testing.T) {
	game, err := os.ReadFile("../../../lang/testdata/keep.hcl")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ more, holds, needs string }{
		{"", `!shared.night`, "set night true"},
		{"", `!self.lingering`, " with element "},
		{"", `self.resist.steel < 9`, ", resist steel "},
		{"", `self.weapon.damage != "10d4"`, "equips claws"},
		{`stat "fist" { type = "dice" }`, `self.fist != "1d20"`, ", fist 1d20"},
		{`stat "spare" { type = "attack" }`, `self.spare == nil || self.spare == "punch"`, ", spare thing with bonus"},
		{"stat \"worst\" {}\noverride \"action.strike\" {\n rule \"note\" {\n when = attack.bonus == 4 && attack.damage == \"2d4+2\"\n do = add(target.worst, 1)\n}\n}", `self.worst == 0`, " with bite"},
		{"feature \"shrug\" { do = set(target.ac, -9) }", `self.ac > -5`, "uses shrug"},
		{"feature \"duck\" {\n during \"strike\" {\n as = \"target\"\n offer = \"Duck?\"\n do = set(self.ac, -9)\n}\n}", `self.ac > -5`, "choose "},
		{"item \"hat\" {}\non \"equip\" { do = item == \"hat\" ? set(self.ac, -9) : [] }", `self.ac > -5`, "equips hat"},
	} {
		house := "ruleset \"a\" { extends = \"keep.hcl\" }\n" + c.more + "\ninvariant \"bait\" { holds = " + c.holds + " }\n"
		rules, err := lang.Loader{Files: map[string][]byte{"keep.hcl": game, "a.hcl": []byte(house)}}.Load("a.hcl")
		if err != nil {
			t.Fatal(err)
		}
		report := Explore(t.Context(), rules, 300, 1)
		if !strings.Contains(report.Problem, "bait") || !strings.Contains(strings.Join(report.Script, "\n"), c.needs) {
			t.Errorf("%s: want a game with %q, got %+v", c.holds, c.needs, report)
		}
	}
}
