package command_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/roster"
)

// among makes a roster whose ids count from 1.
func among(names ...string) *roster.Roster {
	r := &roster.Roster{}
	for i, name := range names {
		r = r.With(int64(i+1), name)
	}
	return r
}

var formNames = map[command.Form]string{
	command.Plain: "plain", command.WhatIf: "what if", command.Force: "force", command.Amend: "amend",
	command.Repeat: "repeat", command.Odds: "odds", command.Refused: "refused", command.Said: "said",
	command.Eval: "eval", command.Expect: "expect", command.Note: "note",
}

func outline(steps []*command.Step) (text string) {
	for _, step := range steps {
		text += fmt.Sprintf("(%s|%s|%s%s)", formNames[step.Form], step.Words, step.Expr, outline(step.Body))
	}
	return text
}

func TestParse(t *testing.T) {
	for line, want := range map[string]string{
		"  # only a comment":                    "",
		`heal "A;B" 5; next.`:                   `(plain|heal "A;B" 5|)(plain|next|)`,
		"What if force a; b":                    "(what if||(force||(plain|a|)(plain|b|)))",
		"amend 3 a":                             "(amend|3|(plain|a|))",
		"repeat 3 times a until x > 1":          "(repeat|3|x > 1(plain|a|))",
		"repeat a until end of scene until x":   "(repeat||x(plain|a until end of scene|))",
		"odds of A.hp after a":                  "(odds||A.hp(plain|a|))",
		"odds of d20 + 5 with advantage":        "(odds||d20 + 5 with advantage)",
		"repeat 1,000 times a":                  "(repeat|1,000|(plain|a|))",
		"expect refused a":                      "(refused||(plain|a|))",
		`expect said "x"`:                       `(said|"x"|)`,
		"eval count(everyone, #.hp > 0) # live": "(eval||count(everyone, #.hp > 0))",
		"note force; #2 fled.":                  "(note|force; #2 fled.|)",
	} {
		steps, err := command.Parse(line)
		if got := outline(steps); got != want || err != nil {
			t.Errorf("%s:\n got %s (%v)\nwant %s", line, got, err, want)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for line, want := range map[string]string{
		"force":                             "write force COMMAND",
		"odds of x":                         "write odds of EXPRESSION after COMMAND",
		"odds of 2d6 after":                 "or odds of DICE",
		"odds of 2d6zz":                     `no modifier called "zz"`,
		"repeat next":                       "write repeat N times COMMAND",
		strings.Repeat("force ", 101) + "a": "nested past the limit",
		strings.Repeat("a", 70_000):         "over the limit of 64 KiB",
	} {
		_, err := command.Parse(line)
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40s: got %v, want %s", line, err, want)
		}
	}
}

// Each line has a | where its comment starts, if it has one.
func TestANumberSignIsACommentOrPartOfAName(t *testing.T) {
	names := among("Goblin", "Goblin #2", "Wolf", "Wolf 1", "Red Wolf", "Ana", "Anaconda 1", "C#", "Kobold #1")
	for _, marked := range []string{
		"heal Goblin #2 5", "hit Goblin #3", "hit Wolf #1", "hit Kob #2", "hit Goblin #2, Goblin #3", "hit Goblin #1-3",
		"hit Ana until end of Goblin #2's next turn", "hit Unit#7", "hit C#", "add F# hp 5", "add #1 Fan",
		"add Orc #1 hp 5", "rename Ana to Ana #2", "force add Orc #1", "amend 2 add Orc #1", "repeat 2 times add Orc #1",
		"odds of x after hit Goblin #2", `hit "Ana #7"`,
		"add Orc #2; hit Orc #2", `add "Big Orc #2"; hit Big Orc #2`, "add 2 Ana; hit Ana #2", "add F#; hit F#",

		"|#2", "hit Goblin #2 |# ouch", "hit Goblin |# 2", "hit Goblin |#2nd try", "hit Ana |#7 halves", "hit Ana|# ouch",
		"hit Red Wolf |#1", "hit Wolf 1 |#2", "heal Goblin 5 |#2", "roll 2d6|#attack", "add Orc hp 5|# weak",
		"add Orc |#boss", "add Orc hp 9; hit Orc |#7 halves", "eval Ana.hp|#left", "eval Goblin |#2", "hit Ana; |#2",
	} {
		want, comment, _ := strings.Cut(marked, "|")
		if got := command.BareAmong(want+comment, names); got != strings.TrimSpace(want) {
			t.Errorf("%s: got %q", marked, got)
		}
	}
}

func TestALoggedLineKeepsItsNamesAtAnyTable(t *testing.T) {
	steps, err := command.ParseBare(command.BareAmong("hit Goblin #2 # ouch", among("Goblin #2")))
	if got := outline(steps); got != "(plain|hit Goblin #2|)" || err != nil {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestAnyMixOfMarksLeavesTheStartOfTheLine(t *testing.T) {
	pieces := []string{"add", "rename", "Goblin", "#2", "#", " ", " ", `"`, "“", ";", ",", "(", ")", "2", "force", "eval", "\xff"}
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // the same lines on every run
	for range 20_000 {
		line := ""
		for range random.IntN(12) {
			line += pieces[random.IntN(len(pieces))]
		}
		if bare := command.BareAmong(line, among("Goblin #2")); !strings.HasPrefix(strings.TrimSpace(line), bare) {
			t.Fatalf("%q became %q", line, bare)
		}
	}
}

func TestANameThatStartsLikeACommandIsQuoted(t *testing.T) {
	for _, keyword := range command.Keywords() {
		line := roster.Spelt(keyword+" Bob") + " leaves"
		steps, err := command.Parse(line)
		if err != nil || steps[0].Form != command.Plain {
			t.Errorf("%s: got %s (%v)", line, outline(steps), err)
		}
	}
}
