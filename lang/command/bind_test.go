package command_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
)

func set(noun string, names ...string) *formula.Set {
	s := &formula.Set{Name: noun}
	for _, name := range names {
		s.Add(formula.Member{Name: name})
	}
	return s
}

// binder reads the built-in commands of a small game.
func binder(t *testing.T, names *roster.Roster) (command.Binder, []*command.Phrase) {
	t.Helper()
	schema := &formula.Schema{Stats: set("stat", "grit"), Conditions: set("condition", "blind"), Items: set("item", "rope", "oil_flask"), Features: set("feature")}
	phrases, err := command.BuiltinPhrases(schema)
	if err != nil {
		t.Fatal(err)
	}
	return command.NewBinder(schema, names), phrases
}

// removed lists the ids that remove takes some text to mean, or gives the error.
func removed(t *testing.T, names *roster.Roster, who string) string {
	t.Helper()
	b, phrases := binder(t, names)
	steps, err := command.ParseAmong("remove "+who, names)
	if err != nil {
		return err.Error()
	}
	bound, err := b.Bind(steps[0].Words, phrases)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(bound.Arg("who").Who())
}

func TestAWholeNameWins(t *testing.T) {
	dragons := among("Black Dragon, Young", "Young Red Dragon", "Ana")
	bows := among("Bow", "Arrow", "Bow and Arrow", "Cid")
	longer := among("Bow", "Arrow", "Bow and Arrows", "Bow, Arrowsmith")
	for _, c := range []struct {
		names     *roster.Roster
		who, want string
	}{
		{dragons, "Black Dragon, Young", "[1]"},
		{dragons, "black dragon,young", "[1]"},
		{dragons, "Black Dragon, You", "[1]"},
		{dragons, "Ana, Black Dragon, Young, and Young Red Dragon", "[3 1 2]"},
		{dragons.With(4, "Black Dragon"), "Black Dragon, Young", "[1]"},
		{dragons.With(4, "Black Dragon"), "Black Dragon, Young Red Dragon, Ana", "[4 2 3]"},
		{dragons, "Black, Young", "[1 2]"},
		{dragons, "Black Dragon, Ana", "[1 3]"},
		{among("Dragon, Old 1", "Dragon, Old 2", "Old Tom"), "Dragon, Old *", "[1 2]"},
		{among("Dragon, Old 1", "Dragon, Old 2", "Old Tom"), "Dragon, Old", `Dragon, Old could be "Dragon, Old 1" or "Dragon, Old 2"; type more of the name`},
		{among("A,B,C", "A", "B", "C"), "A,B,C", "[1]"},
		{bows.Grouped([]roster.Group{{Name: "Cid, Bow", Members: []int64{2}}}), "Cid, Bow", "[2]"},
		{bows, "Bow and Arrow", "[3]"},
		{bows, "Bow, Arrow", "[1 2]"},
		{bows, `"Bow" and Arrow`, "[1 2]"},
		{bows, "Bow and Cid", "[1 4]"},
		{bows, "Cid and Bow and Arrow", "[4 3]"},
		{bows, "Bow and Ar", "Bow and Ar could be a list or the start of one name; type the names in full"},
		{longer, "Bow and Arrow", "[1 2]"},
		{longer, "Bow, Arrow", "[1 2]"},
		{longer, "Bow, Arrows", "[4]"},
		{among("Dan", "Daniel"), "Dan, Dani, Dan", "[1 2]"},
		{among("Goblin", "Goblin #2"), "Goblin #3", `no character named Goblin #3; did you mean "Goblin #2"?`},
	} {
		if got := removed(t, c.names, c.who); got != c.want {
			t.Errorf("%s among %q:\n got %s\nwant %s", c.who, c.names.Names(), got, c.want)
		}
	}
}

func TestAListOfSpeltNamesReadsBack(t *testing.T) {
	all := []string{"Sam Jr", "Bow", "Arrow", "Bow and Arrow", "A;B", "Ana #7", "Sword -1", "a - b - c - d - e - f - g", "Old, Tom", "Sam Jr."}
	var spelt []string
	for _, name := range all {
		spelt = append(spelt, roster.Spelt(name))
	}
	if got := removed(t, among(all...), strings.Join(spelt, ", ")); got != "[1 2 3 4 5 6 7 8 9 10]" {
		t.Errorf("%s: got %s", spelt, got)
	}
}

func TestTheMessageNamesTheWordThatIsWrong(t *testing.T) {
	b, phrases := binder(t, among("Ash", "Bo", "Wolf 1", "Wolf 2").Grouped([]roster.Group{{Name: "party", Members: []int64{1, 2}}}))
	for line, want := range map[string]string{
		"give banjo to Ash":                 "no item called banjo; use rope or oil flask",
		"take 2 banjo from Ash":             "no item called banjo",
		"give rpoe to Ash":                  "no item called rpoe; did you mean rope?",
		"give rope to Zed":                  "no character named Zed",
		"give rope to Wolf 3":               "no character named Wolf 3, and Wolf could be Wolf 1 or Wolf 2",
		"give to Ash":                       "something is missing before to",
		"inflict blind banjo on Ash":        `"banjo on Ash" does not fit here`,
		"Ash joins at banjo":                `"banjo" is not a whole number or dice`,
		"party dances":                      `"dances" does not fit here`,
		"Ash and Bo dance":                  `"dance" does not fit here`,
		"party uses banjo":                  "no item called banjo",
		"party delays until after Ash":      "party is several characters",
		"Ash and Bo delays until after Ash": "only one character can stand here; write WHO delays",
		"wait banjo":                        `"banjo" is not a duration`,
		"dance":                             `there is no command called "dance"`,
	} {
		_, err := b.Bind(command.Split(line), phrases)
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s:\n got %v\nwant %s", line, err, want)
		}
	}
}

func TestAPhraseTakesItsLastPartsInAnyOrder(t *testing.T) {
	b, _ := binder(t, among("Wolf 1", "Wolf 10"))
	phrase, err := command.NewPhrase("hit {who} {n} [by {by}] [hard]", []command.Slot{
		{Field: formula.Field{Name: "who", Type: formula.Of(formula.Character)}},
		{Field: formula.Field{Name: "n", Type: formula.Of(formula.Number)}},
		{Field: formula.Field{Name: "by", Type: formula.Of(formula.Character), Optional: true}},
		{Field: formula.Field{Name: "hard", Type: formula.Of(formula.Flag), Optional: true}},
	})
	if err != nil {
		t.Fatal(err)
	}
	bound, err := b.Bind(command.Split("HIT wolf 1 2d6 + 4, hard by Wolf 10"), []*command.Phrase{phrase})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(bound.Arg("who").Who(), bound.Arg("n").Words, bound.Arg("by").Who(), bound.Arg("hard").Given); got != "[1] 2d6 + 4 [2] true" {
		t.Errorf("got %s", got)
	}
	if got := phrase.Usage(); got != "hit WHO N [by WHO] [hard]" {
		t.Errorf("usage is %s", got)
	}
}

func TestScores(t *testing.T) {
	b, _ := binder(t, among("Wolf 1", "Wolf 2", "Dragon, Old", "Ana"))
	scores, err := b.Scores(command.Split("Wolf 1, Wolf 2 15, Dragon, Old 9 and Ana 3,"))
	var got []string
	for _, score := range scores {
		got = append(got, fmt.Sprint(score.Arg("who").Who(), score.Arg("decimal").Words))
	}
	if err != nil || !slices.Equal(got, []string{"[1 2] 15", "[3] 9", "[4] 3"}) {
		t.Errorf("got %q (%v)", got, err)
	}
}

func TestNewcomer(t *testing.T) {
	b, _ := binder(t, among())
	stats := command.SheetOf("stat", []formula.Field{{Name: "grit", Type: formula.Of(formula.Number)}, {Name: "undead", Type: formula.Of(formula.Flag)}})
	for text, want := range map[string]string{
		"Old Tom grit 3 undead": "false Old Tom 2",
		"2 Orc as brute":        "true Orc 0",
		"D20 grit 1":            "false D20 1",
		"Orc #2 grit 1":         "false Orc #2 1",
		`"True Grit" grit 1`:    "false True Grit 1",
		"Bow and Arrow":         "add takes one name at a time",
		"Tom undaed":            "no stat called undaed; did you mean undead?",
		"Tom grit 1 grit 2":     "grit is given twice",
		"Tom grit undead":       "grit needs",
	} {
		n, err := b.Newcomer(command.Split(text), stats, set("template", "brute"))
		got := fmt.Sprintf("%v %s %d", n.Count.Given, n.Name, len(n.Properties))
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestComplete(t *testing.T) {
	b, phrases := binder(t, among("Bow and Arrow", "Goblin #2", "Ana"))
	for line, want := range map[string][]string{
		"give oi":                  {"give oil flask "},
		"give rope to bow":         {`give rope to "Bow and Arrow" `},
		`remove Ana, "Gob`:         {`remove Ana, "Goblin #2" `},
		"next; what if inflict bl": {"next; what if inflict blind "},
		"forc":                     {"force "},
		"eval Ana.gr":              {"eval Ana.grit"},
		"odds of bow":              {"odds of Bow_and_Arrow"},
	} {
		got := b.Complete(line, phrases, func(command.Verb) []string { return nil })
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
